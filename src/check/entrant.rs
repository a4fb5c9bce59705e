//! The one way from an exercise, a submission and the flags to something that plays.

use super::console::WithConsole;
use super::function::CallFlags;
use super::{Languages, Program, Submission};
use crate::referee::{Exercise, Fault, Limits, Player};

/// A prepared program, and the way in which it is asked.
pub struct Entrant {
    program: Program,
    /// The program as it was written, if the exercise has a dialogue.
    console: Option<Program>,
    limits: Limits,
}

impl Entrant {
    /// The outer error is a mistake in the flags or the exercise. The inner one is a verdict.
    pub fn prepare(
        exercise: &Exercise,
        submission: &Submission,
        _flags: &CallFlags,
        languages: &Languages,
    ) -> anyhow::Result<Result<Self, Fault>> {
        let limits = exercise.limits;
        Ok(Program::prepare(submission, languages).map(|program| Self {
            console: exercise.dialogue.as_ref().map(|_| program.clone()),
            program,
            limits,
        }))
    }

    pub fn player(&self) -> Box<dyn Player> {
        let player = Box::new(self.program.player(self.limits));
        match &self.console {
            Some(program) => Box::new(WithConsole::new(player, program.clone(), self.limits)),
            None => player,
        }
    }
}
