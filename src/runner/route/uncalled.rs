//! A Python game that is defined and never called, because its author started it from IDLE's shell.

use anyhow::Result;

use super::work::Work;
use crate::referee::ConsoleGames;
use crate::runner::Program;
use crate::runner::console::ProcessConsole;
use crate::runner::function::Source;

const MAX_CALLS: usize = 3;

pub struct Uncalled {
    pub call: String,
    pub games: ConsoleGames,
    pub console: ProcessConsole,
}

/// `None` unless just one such function plays against the computer.
pub fn find(work: &Work, entry: usize) -> Result<Option<Uncalled>> {
    let (checker, file) = (work.checker, &work.files[entry]);
    let language = checker.languages.of_file(&file.path);
    let source = Source::of([file].into_iter());
    let names: Vec<&str> = source.uncalled_games().collect();
    if !language.is_some_and(|it| it.python_packages) || names.len() > MAX_CALLS {
        return Ok(None);
    }
    let mut found = Vec::new();
    for name in names {
        let (call, mut files) = (format!("{name}()"), work.files.clone());
        let called = &mut files[entry];
        for bytes in [&mut called.bytes].into_iter().chain(&mut called.declared) {
            bytes.extend(format!("\n\n{call}\n").bytes());
        }
        let Ok(program) = Program::of_file(files, entry, checker.languages, checker.confinement)
        else {
            return Ok(None);
        };
        let console = ProcessConsole::new(program, checker.graded().limits);
        if let Ok(games) = ConsoleGames::begin(checker.graded(), &console, checker.seed)? {
            found.push(Uncalled {
                call,
                games,
                console,
            });
        }
    }
    Ok(found.pop().filter(|_| found.is_empty()))
}
