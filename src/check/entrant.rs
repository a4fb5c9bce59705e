//! The one way from an exercise, a submission and the flags to something that plays.

use super::function::CallFlags;
use super::{Languages, Program, Submission};
use crate::referee::{Exercise, Fault, Limits, Player};

/// A prepared program, and the way in which it is asked.
pub struct Entrant {
    program: Program,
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
        Ok(Program::prepare(submission, languages).map(|program| Self { program, limits }))
    }

    pub fn player(&self) -> Box<dyn Player> {
        Box::new(self.program.player(self.limits))
    }
}
