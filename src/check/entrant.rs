//! The one way from an exercise, a submission and the flags to something that plays.

use anyhow::bail;

use super::console::WithConsole;
use super::function::{Call, CallFlags, FunctionPlayer};
use super::{Confinement, Languages, Program, Submission};
use crate::referee::{Exercise, Fault, Limits, Player};

/// A prepared program, and the way in which it is asked.
pub struct Entrant {
    program: Program,
    /// The program as it was written, if the exercise has a dialogue.
    console: Option<Program>,
    call: Option<Call>,
    limits: Limits,
}

impl Entrant {
    /// The outer error is a mistake in the flags or the exercise. The inner one is a verdict.
    pub fn prepare(
        exercise: &Exercise,
        submission: &Submission,
        flags: &CallFlags,
        languages: &Languages,
        confinement: &Confinement,
    ) -> anyhow::Result<Result<Self, Fault>> {
        let call = Call::of(exercise, flags)?;
        let program = match (&call, submission) {
            (None, _) => Program::prepare(submission, languages, confinement),
            (Some(call), Submission::Path(path)) => {
                Program::for_call(path, call, languages, confinement)
            }
            (Some(call), Submission::Command(_)) => bail!(
                "to call `{}`, give the program's file or folder in place of `-- COMMAND`",
                call.text
            ),
        };
        Ok(program.and_then(|program| {
            let console = exercise.dialogue.as_ref().map(|_| match call {
                Some(_) => Program::prepare(submission, languages, confinement),
                None => Ok(program.clone()),
            });
            Ok(Self {
                console: console.transpose()?,
                program,
                call,
                limits: exercise.limits,
            })
        }))
    }

    pub fn player(&self) -> Box<dyn Player> {
        let (program, limits) = (self.program.clone(), self.limits);
        let player: Box<dyn Player> = match &self.call {
            Some(call) => Box::new(FunctionPlayer::new(program, call.clone(), limits)),
            None => Box::new(program.player(limits)),
        };
        match &self.console {
            Some(program) => Box::new(WithConsole::new(player, program.clone(), self.limits)),
            None => player,
        }
    }
}
