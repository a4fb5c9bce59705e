//! A prepared program, and the way in which it is asked.

use super::console::ProcessConsole;
use super::function::Function;
use super::{Checker, Program};
use crate::referee::{Console, Limits, Pace, Player, Reply};
use crate::render::Templates;

pub struct Entrant {
    program: Option<Program>,
    function: Option<Function>,
    limits: Limits,
    templates: Templates,
}

impl Entrant {
    /// With both, the function is asked and the program is played at the console.
    pub(super) fn new(
        program: Option<Program>,
        function: Option<Function>,
        checker: &Checker,
    ) -> Self {
        Self {
            program,
            function,
            limits: checker.exercise.limits,
            templates: checker.templates.clone(),
        }
    }

    pub(super) fn function(&self) -> Option<&Function> {
        self.function.as_ref()
    }

    pub fn player(&self) -> Box<dyn Player> {
        let player: Box<dyn Player> = match (&self.function, &self.program) {
            (Some(function), _) => Box::new(function.player(self.limits, &self.templates)),
            (None, Some(program)) => Box::new(program.player(self.limits)),
            (None, None) => unreachable!("one is prepared"),
        };
        Box::new(EntrantPlayer {
            player,
            console: (self.program.clone()).map(|it| ProcessConsole::new(it, self.limits)),
            templates: self.templates.clone(),
        })
    }
}

/// A player whose faults have their messages, and whose program may also be a console game.
struct EntrantPlayer {
    player: Box<dyn Player>,
    console: Option<ProcessConsole>,
    templates: Templates,
}

impl Player for EntrantPlayer {
    fn ask(&mut self, line: &str) -> Reply {
        (self.player.ask(line)).map_err(|fault| fault.worded(&self.templates))
    }

    fn ask_all(&mut self, lines: &[String]) -> Vec<Reply> {
        let replies = self.player.ask_all(lines).into_iter();
        Vec::from_iter(replies.map(|it| it.map_err(|fault| fault.worded(&self.templates))))
    }

    fn returns(&self) -> Option<&'static str> {
        self.player.returns()
    }

    fn pace(&self) -> Pace {
        self.player.pace()
    }

    fn console(&self) -> Option<&dyn Console> {
        Some(self.console.as_ref()?)
    }
}
