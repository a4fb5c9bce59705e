//! The command that a student can paste to see one failure again.

use std::ffi::OsString;

use crate::text::shell::quoted;

/// Where the position goes in the command.
const PLACE: &str = "{position}";
/// Options that would change what the repeated command shows.
const LEFT_OUT: [&str; 4] = ["--position", "--format", "--seed", "--html"];

/// This run's own command line, asking only `{position}`.
pub fn command_for_one_position(
    arguments: impl Iterator<Item = OsString>,
    implied: &[String],
) -> String {
    let mut arguments = arguments
        .skip(2)
        .map(|argument| argument.to_string_lossy().into_owned());
    let mut words = vec!["nim-check run".to_owned()];
    words.extend(implied.iter().map(|argument| quoted(argument)));
    while let Some(argument) = arguments.next().filter(|argument| argument != "--") {
        match argument.split_once('=') {
            None if LEFT_OUT.contains(&argument.as_str()) => drop(arguments.next()),
            Some((option, _)) if LEFT_OUT.contains(&option) => {}
            _ => words.push(quoted(&argument)),
        }
    }
    words.push(format!("--position \"{PLACE}\""));
    let command: Vec<String> = arguments.map(|argument| quoted(&argument)).collect();
    if !command.is_empty() {
        words.push(format!("-- {}", command.join(" ")));
    }
    words.join(" ")
}
