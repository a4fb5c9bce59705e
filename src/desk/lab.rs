//! A lab's console game or function, which only the whole checker can reach.

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::Desk;
use crate::explain::Explainer;
use crate::referee::{Exercise, Fault, Report};
use crate::runner::{Checker, Confinement, Submission};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LabProgram {
    name: String,
    /// The text of the exercise's file.
    exercise: String,
    seed: String,
    /// Among the given files.
    file: String,
    /// The way from the page to the lessons.
    root: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Checked {
    report: Report,
    /// The report as HTML.
    steps: Vec<String>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LabQuestion {
    program: LabProgram,
    line: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LabReply {
    answer: Option<String>,
    fault: Option<Fault>,
}

impl LabProgram {
    fn with_checker<T>(
        &self,
        desk: &Desk,
        work: impl FnOnce(&Checker, &Submission) -> Result<T>,
    ) -> Result<T> {
        let exercise = Exercise::parse(&self.name, &self.name, &self.exercise)?;
        let (mut setup, confinement) = (desk.setup()?, Confinement::of_page());
        setup.seed = (self.seed.parse()).context("the seed is not a whole number")?;
        let checker = setup.checker(&exercise, &confinement);
        work(&checker, &Submission::Path(self.file.clone().into()))
    }
}

pub fn check(desk: &mut Desk, program: LabProgram) -> Result<Checked> {
    program.with_checker(desk, |checker, submission| {
        let (exercise, explainer) = (checker.exercise, &mut Explainer::new(checker.templates));
        let mut report = checker.grade(submission)?.limited_to(exercise.feedback);
        // A reader who checks their own program has no use for the list.
        report.confinement.clear();
        let worded = report.worded_in_page(exercise, &program.root, explainer)?;
        let steps = worded.html_steps(checker.templates)?;
        Ok(Checked { report, steps })
    })
}

pub fn ask(desk: &mut Desk, LabQuestion { program, line }: LabQuestion) -> Result<LabReply> {
    program.with_checker(desk, |checker, submission| {
        let reply = (checker.entrant(submission)?).and_then(|it| it.player().ask(&line));
        Ok(LabReply {
            fault: reply.clone().err(),
            answer: reply.ok(),
        })
    })
}
