//! A student's progress through the lessons, as work that is handed in and marked again.

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::{Directory, Part, Record, SavedFile, Student, Submission, Work};
use crate::assignment::Points;
use crate::explain::Explainer;
use crate::practice::Asked;
use crate::questions::{Kind, Question, Status};
use crate::random::fingerprint;

pub const PROGRESS_FORMAT: &str = "nim-course-progress";
const PROGRESS_VERSION: u64 = 3;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Progress {
    questions: Vec<Answered>,
}

/// Whether the file calls it right is not even read.
#[derive(Clone, Serialize, Deserialize)]
struct Answered {
    #[serde(flatten)]
    name: QuestionName,
    answer: String,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct QuestionName {
    pub set: String,
    #[cfg_attr(test, ts(type = "string"))]
    pub kind: Kind,
    pub position: String,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Lesson {
    pub title: String,
    pub questions: Vec<LessonQuestion>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LessonQuestion {
    pub name: QuestionName,
    /// As its page has it.
    pub request: String,
}

impl Lesson {
    /// A question that has left its set is known by its kind and position.
    fn is_right(&self, given: &Answered, explainer: &mut Explainer) -> Result<bool> {
        let Answered { name, answer } = given;
        let marked = if let Some(known) = self.questions.iter().find(|it| it.name == *name) {
            serde_json::from_str::<Asked>(&known.request)?
                .mark(answer, explainer)
                .ok()
        } else if self.questions.iter().any(|it| it.name.set == name.set)
            && name.kind.is_about_one_position()
        {
            let question = name.position.parse().map(|position| Question {
                kind: name.kind,
                position,
            });
            question.and_then(|it| it.mark(answer, explainer)).ok()
        } else {
            None
        };
        Ok(marked.is_some_and(|it| it.status == Status::Right))
    }
}

impl Work for Progress {
    const ALLOWS_GUESTS: bool = true;
    const OFFERS_COMMENTS: bool = true;

    fn tag(&self) -> u64 {
        fingerprint(&serde_json::json!(self).to_string())
    }

    fn is_empty(&self) -> bool {
        self.questions.is_empty()
    }
}

pub fn read_progress(file: &SavedFile, directory: &Directory) -> Result<Submission<Progress>> {
    #[derive(Deserialize)]
    struct Head {
        format: String,
        version: u64,
    }
    let head = serde_json::from_str(&file.text)
        .ok()
        .filter(|it: &Head| it.format == PROGRESS_FORMAT);
    let version = head.context("it is not a file of progress")?.version;
    ensure!(
        version <= PROGRESS_VERSION,
        "it comes from a newer copy of the course"
    );
    let mut progress: Progress = serde_json::from_str(&file.text)
        .ok()
        .context("it is damaged")?;
    progress.questions.retain(|it| !it.answer.is_empty());
    file.submission(progress, directory)
}

/// For each lesson, how many of its questions have a right answer in any of the student's files.
pub fn lesson_parts(
    lessons: &[Lesson],
    record: &Record<Progress>,
    student: &Student,
    explainer: &mut Explainer,
) -> Result<Vec<Part>> {
    let answered = Vec::from_iter(record.sent_by(student).flat_map(|it| &it.work.questions));
    let mut parts = Vec::new();
    for lesson in lessons {
        let mut solved: Vec<&QuestionName> = Vec::new();
        for given in &answered {
            if solved.len() < lesson.questions.len()
                && !solved.contains(&&given.name)
                && lesson.is_right(given, explainer)?
            {
                solved.push(&given.name);
            }
        }
        parts.push(Part {
            name: lesson.title.clone(),
            out_of: Points(lesson.questions.len() as f64),
            points: Some(Points(solved.len() as f64)),
            ..Part::default()
        });
    }
    Ok(parts)
}
