//! A game that takes its start from the command line.

use anyhow::Result;

use super::work::{Start, Work};
use crate::referee::{Console, ConsoleGames, Conversation, Heard};
use crate::runner::Program;
use crate::runner::console::ProcessConsole;

/// Like a shell, it reads a line of arguments before it starts the program.
pub struct CommandLine {
    console: ProcessConsole,
    prompt: String,
}

struct Command<'a> {
    line: &'a CommandLine,
    seed: u64,
    run: Option<Box<dyn Conversation + 'a>>,
}

/// `built` is the program, if it need not be compiled again.
pub fn find(
    work: &Work,
    start: Start,
    built: Option<&Program>,
) -> Result<Option<(ConsoleGames, CommandLine)>> {
    let exercise = work.checker.graded();
    let program = built.cloned().or_else(|| work.program(start).ok());
    let (Some(program), Some(file)) = (program, work.name(start)) else {
        return Ok(None);
    };
    let line = CommandLine {
        console: ProcessConsole::new(program, exercise.limits),
        prompt: format!("$ {file}"),
    };
    let games = ConsoleGames::begin_from_a_line(exercise, &line, work.checker.seed)?;
    Ok(games.map(|games| (games, line)))
}

impl Console for CommandLine {
    fn open(&self, seed: u64) -> Box<dyn Conversation + '_> {
        Box::new(Command {
            line: self,
            seed,
            run: None,
        })
    }

    fn games_at_once(&self) -> usize {
        self.console.games_at_once()
    }

    fn has_saved_files(&self) -> bool {
        self.console.has_saved_files()
    }

    fn side_by_side(&self, count: usize, game: &(dyn Fn(usize) + Sync)) {
        self.console.side_by_side(count, game);
    }
}

impl Conversation for Command<'_> {
    fn listen(&mut self, is_enough: &dyn Fn(&str) -> bool) -> Heard {
        match &mut self.run {
            Some(run) => run.listen(is_enough),
            None => Heard {
                text: self.line.prompt.clone(),
                end: None,
                is_quiet_exit: false,
            },
        }
    }

    fn type_line(&mut self, line: &str) {
        match &mut self.run {
            Some(run) => run.type_line(line),
            None => {
                let arguments = Vec::from_iter(line.split_whitespace());
                self.run = Some(self.line.console.open_with(&arguments, self.seed));
            }
        }
    }

    fn allow_training(&mut self) {
        self.run.iter_mut().for_each(|it| it.allow_training());
    }
}
