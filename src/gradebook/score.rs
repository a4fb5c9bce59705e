//! One student's final score: the marks, the teacher's decisions, and lateness.

use serde::Serialize;

use super::exports::points;
use super::{Decision, Late, Record, Student, Work};
use crate::assignment::Points;
use crate::random::fingerprint;

/// The parts that every piece of work has, besides its own.
pub const TOTAL: &str = "total";
pub const LATE: &str = "late";

/// Something that the teacher can give points for: a question, a program, a row of a rubric.
#[derive(Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Part {
    pub name: String,
    pub asked: String,
    /// The work, or a short name for it that changes when it does.
    pub answer: String,
    pub working: String,
    #[cfg_attr(test, ts(as = "f64"))]
    pub out_of: Points,
    /// Ours, if we can give any.
    #[cfg_attr(test, ts(as = "Option<f64>"))]
    pub points: Option<Points>,
    pub needs_teacher: bool,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PupilPart"))]
pub struct Scored {
    #[serde(flatten)]
    pub part: Part,
    /// The teacher's points.
    #[cfg_attr(test, ts(as = "Option<f64>"))]
    pub given: Option<Points>,
    pub comment: String,
    /// A decision about work that has since changed.
    #[cfg_attr(test, ts(skip))]
    pub lapsed: Option<Decision>,
    pub has_lapsed: bool,
    pub is_waiting: bool,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Score {
    /// `None` while there is no grade to give.
    #[cfg_attr(test, ts(as = "Option<f64>"))]
    pub points: Option<Points>,
    pub parts: Vec<Scored>,
    /// Its points are those taken off.
    pub penalty: Scored,
    pub total: Scored,
    #[cfg_attr(test, ts(skip))]
    pub late: Option<Late>,
    pub is_missing: bool,
    /// How many parts wait for the teacher.
    pub to_check: usize,
    pub has_lapsed: bool,
}

impl Scored {
    pub fn points(&self) -> Option<Points> {
        self.given.or(self.part.points)
    }

    /// Its heading and its cell in `grades.csv`.
    pub fn column(&self) -> (String, String) {
        let cell = self.points().map(|it| points(it.0));
        (self.part.name.clone(), cell.unwrap_or_default())
    }
}

impl Score {
    pub fn all_parts(&self) -> impl Iterator<Item = &Scored> {
        self.parts.iter().chain([&self.penalty, &self.total])
    }
}

impl<W: Work> Record<W> {
    /// A score for each student, given the parts of each one's work.
    pub fn scores(
        &self,
        students: &[Student],
        parts: impl IntoIterator<Item = Vec<Part>>,
    ) -> Vec<Score> {
        let is_any_unmatched = students.iter().any(|it| it.is_unmatched);
        let score = |(student, parts)| self.score(student, parts, is_any_unmatched);
        students.iter().zip(parts).map(score).collect()
    }

    fn score(&self, student: &Student, parts: Vec<Part>, is_any_unmatched: bool) -> Score {
        let decisions =
            Vec::from_iter(self.decisions.iter().filter(|it| student.is_subject_of(it)));
        let is_missing = student.submissions.is_empty();
        let out_of = Points::rounded(parts.iter().map(|part| part.out_of.0).sum());
        let answer = name_for_all(&parts);
        let whole = |name: &str, asked: &str, points, needs_teacher| {
            let (name, asked, answer) = (name.to_owned(), asked.to_owned(), answer.clone());
            decide(
                Part {
                    name,
                    asked,
                    answer,
                    working: String::new(),
                    out_of,
                    points,
                    needs_teacher,
                },
                &decisions,
            )
        };
        let parts = Vec::from_iter(parts.into_iter().map(|part| decide(part, &decisions)));

        let extension = student
            .keys()
            .iter()
            .find_map(|key| self.deadline.extensions.get(key));
        let late = self
            .first_sent(student)
            .and_then(|sent| self.deadline.lateness(&sent.origin, extension.copied()));
        let cost = late.map_or(Some(0.0), |late| self.deadline.cost(late, out_of.0));
        let asked = "How many points come off for lateness?";
        let penalty = whole(LATE, asked, cost.map(Points::rounded), cost.is_none());

        let sum: Option<f64> = parts.iter().map(|part| Some(part.points()?.0)).sum();
        let points = sum
            .zip(penalty.points())
            .map(|(sum, penalty)| Points::rounded((sum - penalty.0).max(0.0)));
        // The work that nobody owns yet may be this student's.
        let is_held =
            is_missing && is_any_unmatched && parts.iter().all(|part| part.given.is_none());
        let total = whole(TOTAL, "The final score", points.filter(|_| !is_held), false);
        let all = || parts.iter().chain([&penalty, &total]);
        Score {
            points: total.points(),
            to_check: all()
                .filter(|part| part.is_waiting && total.given.is_none())
                .count(),
            has_lapsed: total.given.is_none() && all().any(|part| part.lapsed.is_some()),
            is_missing,
            late,
            parts,
            penalty,
            total,
        }
    }
}

fn decide(part: Part, decisions: &[&Decision]) -> Scored {
    let about_it = || decisions.iter().copied().filter(|it| it.part == part.name);
    let standing = about_it().rfind(|it| it.work == part.answer);
    let has_content = |it: &&Decision| it.points.is_some() || !it.comment.is_empty();
    let given = standing.and_then(|it| it.points).map(Points);
    let lapsed = (about_it().next_back()).filter(|it| standing.is_none() && has_content(it));
    Scored {
        given,
        comment: standing.map(|it| it.comment.clone()).unwrap_or_default(),
        lapsed: lapsed.cloned(),
        has_lapsed: lapsed.is_some(),
        is_waiting: (part.needs_teacher && given.is_none()) || lapsed.is_some(),
        part,
    }
}

fn name_for_all(parts: &[Part]) -> String {
    match parts {
        [first, rest @ ..] if rest.iter().all(|part| part.answer == first.answer) => {
            first.answer.clone()
        }
        _ => {
            let answers = serde_json::json!(Vec::from_iter(parts.iter().map(|part| &part.answer)));
            format!("answers #{:08x}", fingerprint(&answers.to_string()) as u32)
        }
    }
}
