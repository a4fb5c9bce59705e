//! Grading one student of a class, unless that has been done already.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::ClassGrading;
use crate::explain::Explainer;
use crate::files::write_whole;
use crate::gradebook::Graded;
use crate::random::fingerprint;
use crate::referee::{Cause, Exercise, Fault, FaultKind, Feedback, Report};
use crate::runner::{Checker, Submission};

const KEPT_VERSION: u32 = 1;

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
    /// Where each result is kept as soon as it is known, so that a stopped run can go on.
    pub store: &'a Path,
}

/// One student's result, and the fingerprint of everything that it depends on.
#[derive(Serialize, Deserialize)]
struct Kept {
    version: u32,
    fingerprint: String,
    #[serde(flatten)]
    graded: Graded,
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
        let path = self.store.join(format!("{stem}.json"));
        if let Ok(kept) = serde_json::from_slice::<Kept>(&fs::read(&path).unwrap_or_default())
            && kept.version == KEPT_VERSION
            && kept.fingerprint == fingerprint
            && kept.graded.result.score.is_some()
        {
            return Ok((kept.graded, true));
        }
        let mut report = catch_unwind(AssertUnwindSafe(|| self.report(work)))
            .unwrap_or_else(|_| Ok(self.unrun(Cause::CheckerFailed.into())))?;
        let templates = &self.class.setup.templates;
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
        let kept = Kept {
            version: KEPT_VERSION,
            fingerprint,
            graded,
        };
        write_whole(&path, &serde_json::to_vec(&kept)?)?;
        Ok((kept.graded, false))
    }

    fn report(&self, work: &Work) -> Result<Report> {
        let path = match work {
            Ok(path) => path.clone(),
            Err(reason) => return Ok(self.unrun(Fault::told(FaultKind::NoProgram, reason.clone()))),
        };
        let checker = Checker {
            asks_fresh_positions: true,
            ..(self.class.setup).checker(self.exercise, self.class.confinement)
        };
        let graded = checker.grade(&Submission::Path(path));
        Ok(graded.unwrap_or_else(|error| {
            self.unrun(Fault::told(FaultKind::Grader, format!("{error:#}")))
        }))
    }

    fn unrun(&self, fault: Fault) -> Report {
        let fault = fault.worded(&self.class.setup.templates);
        Report::unrun(self.exercise, self.class.setup.seed, fault)
    }
}
