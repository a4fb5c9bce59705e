//! A prepared program, and the way in which it is asked.

use super::console::WithConsole;
use super::function::Function;
use super::{Checker, Program};
use crate::referee::{Limits, Pace, Player, Reply};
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
            (None, program) => Box::new(
                program
                    .as_ref()
                    .expect("one is prepared")
                    .player(self.limits),
            ),
        };
        let player = Box::new(Worded(player, self.templates.clone()));
        match &self.program {
            Some(program) => Box::new(WithConsole::new(player, program.clone(), self.limits)),
            None => player,
        }
    }
}

/// A player whose faults have their messages.
struct Worded(Box<dyn Player>, Templates);

impl Player for Worded {
    fn ask(&mut self, line: &str) -> Reply {
        self.0.ask(line).map_err(|fault| fault.worded(&self.1))
    }

    fn ask_all(&mut self, lines: &[String]) -> Vec<Reply> {
        let replies = self.0.ask_all(lines).into_iter();
        Vec::from_iter(replies.map(|it| it.map_err(|fault| fault.worded(&self.1))))
    }

    fn returns(&self) -> Option<&'static str> {
        self.0.returns()
    }

    fn pace(&self) -> Pace {
        self.0.pace()
    }
}
