//! Grading one student of a class, unless that has been done already.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;

use anyhow::Result;

use super::ClassGrading;
use super::store::Store;
use crate::explain::Explainer;
use crate::gradebook::Graded;
use crate::random::fingerprint;
use crate::referee::{Cause, Exercise, Fault, FaultKind, Feedback, Report};
use crate::runner::{Checker, Submission};

/// The file or folder to grade, or the reason why there is none.
pub type Work = std::result::Result<PathBuf, String>;

#[derive(Clone, Copy)]
pub struct Grader<'a> {
    pub class: &'a ClassGrading<'a>,
    /// One student's own, or else what the class has in common.
    pub exercise: &'a Exercise,
    /// How much the students' pages give away. The teacher's files hold everything.
    pub feedback: Feedback,
    /// Everything besides the exercise and a student's own files that a result or its page depends on.
    pub conditions: &'a str,
    pub store: &'a Store,
}

impl Grader<'_> {
    /// An error here is one that no student's result could survive, such as a full disk.
    /// The result comes with whether it was only recalled.
    pub fn grade(&self, work: &Work, program: u64, stem: &str) -> Result<(Graded, bool)> {
        let depends_on = [
            self.conditions,
            &self.exercise.source,
            work.as_ref().err().map_or("", String::as_str),
        ];
        let fingerprint = format!("{program:016x}{:016x}", fingerprint(&depends_on.join("\n")));
        if let Some(graded) = self.store.recall(stem, &fingerprint) {
            return Ok((graded, true));
        }
        let mut report =
            catch_unwind(AssertUnwindSafe(|| self.report(work))).unwrap_or_else(|_| {
                Ok(self.unrun(Fault::new(FaultKind::Grader, Cause::CheckerFailed)))
            })?;
        let templates = self.class.templates;
        report.confinement = self.class.confinement.protections();
        // Its thousands of answers have done their work, and a class keeps every result.
        let mut result = report.clone();
        result.answers = Vec::new();
        let report = report.limited_to(self.feedback);
        let worded = report.worded(self.exercise, None, &mut Explainer::new(templates))?;
        let graded = Graded {
            result,
            comment: templates.phrase("class/summary.txt#comment", &report)?,
            steps: worded.html_steps(templates)?,
            feedback: self.feedback,
        };
        self.store.keep(stem, fingerprint, &graded)?;
        Ok((graded, false))
    }

    fn report(&self, work: &Work) -> Result<Report> {
        let path = match work {
            Ok(path) => path.clone(),
            Err(reason) => return Ok(self.unrun(Fault::told(FaultKind::NoProgram, reason.clone()))),
        };
        let checker = Checker {
            exercise: self.exercise,
            one_position: None,
            flags: self.class.flags,
            languages: self.class.languages,
            confinement: self.class.confinement,
            templates: self.class.templates,
            seed: self.class.seed,
            asks_fresh_positions: true,
        };
        let graded = checker.grade(&Submission::Path(path));
        Ok(graded.unwrap_or_else(|error| {
            self.unrun(Fault::told(FaultKind::Grader, format!("{error:#}")))
        }))
    }

    fn unrun(&self, fault: Fault) -> Report {
        let fault = fault.worded(self.class.templates);
        Report::unrun(self.exercise, self.class.seed, fault)
    }
}
