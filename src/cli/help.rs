//! What the three programs say of themselves: examples in `--help`, and shell completions.

use anyhow::Result;
use clap::builder::StyledStr;
use clap::builder::styling::Styles;
use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::print;

/// The last section of a command's help.
pub fn examples(lines: &[&str]) -> StyledStr {
    let style = *Styles::default().get_header();
    let plural = if lines.len() == 1 { "" } else { "s" };
    format!("{style}Example{plural}:{style:#}\n  {}", lines.join("\n  ")).into()
}

#[derive(Args)]
pub struct Completions {
    #[arg(value_enum)]
    shell: Shell,
}

impl Completions {
    pub fn examples(program: &str) -> StyledStr {
        examples(&[
            &format!(
                "{program} completions bash > ~/.local/share/bash-completion/completions/{program}"
            ),
            &format!("{program} completions fish > ~/.config/fish/completions/{program}.fish"),
            &format!("{program} completions zsh > ~/.zfunc/_{program}"),
        ])
    }

    pub fn print<Program: CommandFactory>(&self) -> Result<()> {
        let mut program = Program::command();
        let name = program.get_name().to_owned();
        // The generator would panic on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, &name, &mut script);
        // clap_complete 4.6 spells a name's hyphen in two ways for bash, which then finds no option.
        let script = String::from_utf8_lossy(&script)
            .replace(&name.replace('-', "__subcmd__"), &name.replace('-', "__"));
        print(script.trim_end())
    }
}

#[cfg(all(test, feature = "course", feature = "check"))]
mod tests {
    use clap::Command;

    use super::*;
    use crate::cli::{check, course, preprocessor};

    /// The words of each example, up to any redirection.
    fn examples_of(command: &Command) -> Vec<Vec<String>> {
        let help = command.clone().render_long_help().to_string();
        let lines = help.lines().skip_while(|line| !line.starts_with("Example"));
        let words = |line: &str| {
            let words = shlex::split(line).unwrap_or_else(|| panic!("bad quotes in {line}"));
            words.into_iter().take_while(|it| !it.starts_with('>'))
        };
        lines.skip(1).map(|line| words(line).collect()).collect()
    }

    #[test]
    fn every_command_has_examples_that_parse() {
        for program in [
            course::Arguments::command(),
            check::Arguments::command(),
            preprocessor::Arguments::command(),
        ] {
            let shown = program.get_subcommands().filter(|it| !it.is_hide_set());
            for command in shown.chain([&program]) {
                let (name, examples) = (command.get_name(), examples_of(command));
                assert!(!examples.is_empty(), "`{name}` has no example");
                for words in examples {
                    assert_eq!(words[0], program.get_name());
                    assert!(name == words[0] || name == words[1], "{name}: {words:?}");
                    if let Err(error) = program.clone().try_get_matches_from(&words) {
                        panic!("{words:?}: {error}");
                    }
                }
            }
        }
    }
}
