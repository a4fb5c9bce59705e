//! A class as the desk lists it: each student's parts, and the work whose owner is in question.

use serde::Serialize;

use super::students::unmatched_sender;
use super::{Record, Score, Student, Work};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ClassList {
    pupils: Vec<Pupil>,
    claims: Vec<Claim>,
    pub notes: Vec<String>,
    due: Option<String>,
    penalty: f64,
    is_penalty_daily: bool,
    out_of: Option<f64>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Pupil {
    id: String,
    name: String,
    /// Their feedback, from the folder of marks.
    page: Option<String>,
    is_late: bool,
    notes: Vec<String>,
    #[serde(flatten)]
    score: Score,
}

/// A submission that nobody owns yet, or whose owner the teacher has named.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Claim {
    submission: usize,
    place: String,
    id: String,
    name: String,
    notes: Vec<String>,
    whose: Option<Vec<String>>,
}

impl<W: Work> Record<W> {
    pub fn class_list(
        &self,
        students: &[Student],
        scores: &[Score],
        pages: &[String],
        notes: &[String],
    ) -> ClassList {
        let pupil = |(at, (student, score)): (usize, (&Student, &Score))| Pupil {
            id: student.person.id.clone(),
            name: student.person.name.clone(),
            page: pages.get(at).cloned(),
            is_late: score.late.is_some(),
            notes: student.notes.clone(),
            score: score.clone(),
        };
        let claims = self
            .submissions
            .iter()
            .enumerate()
            .filter_map(|(at, submission)| {
                let unmatched = unmatched_sender(students, at);
                (unmatched.is_some() || submission.whose.is_some()).then(|| Claim {
                    submission: at,
                    place: submission.origin.place.clone(),
                    id: submission.claim.id.clone(),
                    name: submission.claim.name.clone(),
                    notes: unmatched.map(|it| it.notes.clone()).unwrap_or_default(),
                    whose: submission.whose.clone(),
                })
            });
        let all = students.iter().zip(scores).enumerate();
        ClassList {
            pupils: all
                .filter(|(_, (it, _))| !it.is_unmatched)
                .map(pupil)
                .collect(),
            claims: claims.collect(),
            notes: notes.to_vec(),
            due: self.deadline.due.map(|due| due.date().to_string()),
            penalty: self.deadline.penalty.percent,
            is_penalty_daily: self.deadline.penalty.is_daily,
            out_of: self.upload.maximum,
        }
    }
}
