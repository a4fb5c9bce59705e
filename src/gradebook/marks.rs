//! A class's marks, and the files that report them.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::Serialize;
use serde_json::{Value, json};

use super::{Answers, Grade, Part, Record, Score, Scored, Student, Work};
use crate::assignment::{Assignment, Item, Points};
use crate::explain::Explainer;
use crate::questions::{Kind, Status};
use crate::render::{Templates, with};
use crate::text::version::VERSION;
use crate::text::{excerpt, join};

/// As JSON, it is `results.json`.
#[derive(Serialize)]
pub struct MarkedClass<'a> {
    version: u64,
    #[serde(skip)]
    assignment: &'a Assignment,
    #[serde(skip)]
    templates: &'a Templates,
    students: Vec<MarkedSheet<'a>>,
    pub notes: Vec<String>,
}

#[derive(Serialize)]
struct MarkedSheet<'a> {
    id: &'a str,
    name: &'a str,
    score: Points,
    max_score: Points,
    /// The same as `score`, unless there is no grade to give yet.
    grade: Option<Points>,
    /// Nothing was handed in.
    missing: bool,
    /// How many answers still wait for the teacher. They count as 0 until then.
    to_check: usize,
    questions: Vec<MarkedAnswer>,
}

#[derive(Serialize)]
struct MarkedAnswer {
    id: String,
    answer: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    working: String,
    status: Status,
    score: Points,
    max_score: Points,
    by_hand: bool,
    #[serde(skip)]
    item: Item,
    #[serde(skip)]
    feedback: String,
    /// The student may still hand it in, or has and we could not read it.
    #[serde(skip)]
    is_owed: bool,
    #[serde(skip)]
    is_waiting: bool,
}

impl MarkedAnswer {
    fn needs_teacher(&self) -> bool {
        matches!(self.status, Status::Unclear | Status::ByHand)
    }
}

/// The questions of the student's sheet with their answers, before any is marked.
pub fn unmarked_parts(
    assignment: &Assignment,
    record: &Record<Answers>,
    student: &Student,
) -> Vec<Part> {
    let Some(own) = student.place.map(|place| &assignment.students[place]) else {
        return Vec::new();
    };
    let answers = record.answers(student, own);
    let part = |item: &Item| Part {
        name: item.id.clone(),
        asked: (item.position.as_ref())
            .map_or_else(|| excerpt(&item.prompt, 80), ToString::to_string),
        answer: answers.given.get(&item.id).cloned().unwrap_or_default(),
        working: answers.working.get(&item.id).cloned().unwrap_or_default(),
        out_of: item.points,
        ..Part::default()
    };
    record
        .sheet_answered(student, own)
        .questions
        .iter()
        .map(part)
        .collect()
}

/// Data for the templates that sum up a class.
#[derive(Serialize)]
pub struct Summary {
    title: String,
    students: Vec<Value>,
    questions: Vec<Value>,
    notes: Vec<String>,
    attention: Value,
    folder: String,
}

impl<'a> MarkedClass<'a> {
    /// The marks of those who have a sheet, and a score for each of `students`.
    pub fn mark(
        assignment: &'a Assignment,
        record: &Record<Answers>,
        students: &[Student],
        templates: &'a Templates,
    ) -> Result<(Self, Vec<Score>)> {
        let mut parts = Vec::from_iter(
            students
                .iter()
                .map(|it| unmarked_parts(assignment, record, it)),
        );
        let (mut marks, mut without_column) = (Vec::new(), BTreeMap::<&str, usize>::new());
        for ((sheet, student), parts) in assignment.students.iter().zip(students).zip(&mut parts) {
            let (mut explainer, answers) =
                (Explainer::new(templates), record.answers(student, sheet));
            let is_missing = student.submissions.is_empty();
            let mut questions = Vec::new();
            for (item, part) in record
                .sheet_answered(student, sheet)
                .questions
                .iter()
                .zip(parts)
            {
                let mark = item.mark(&part.answer, &mut explainer)?;
                let has_column = answers.given.contains_key(&item.id);
                if !has_column && !is_missing && item.kind != Kind::Essay {
                    *without_column.entry(&item.id).or_default() += 1;
                }
                let marked = MarkedAnswer {
                    id: item.id.clone(),
                    answer: part.answer.clone(),
                    working: part.working.clone(),
                    status: if is_missing {
                        Status::Blank
                    } else {
                        mark.status
                    },
                    score: Points::rounded(mark.credit * item.points.0),
                    max_score: item.points,
                    by_hand: false,
                    item: item.clone(),
                    feedback: mark.feedback.html(templates)?,
                    is_owed: answers.is_empty() || !has_column,
                    is_waiting: false,
                };
                (part.points, part.needs_teacher) = (Some(marked.score), marked.needs_teacher());
                questions.push(marked);
            }
            marks.push(questions);
        }
        let scores = record.scores(students, parts);
        let mut unheaded = Vec::from_iter(without_column.keys());
        // So that q10 comes after q9.
        unheaded.sort_by_key(|id| id.len());
        let ids = join(unheaded, ", ");
        let mut notes = Vec::from_iter(without_column.values().max().map(|count| {
            format!(
                "No column was found for {ids}. That counts as blank for {count} of the students: \
                 head each column with its question, such as `q2`, and mark again."
            )
        }));
        let mut sheets = Vec::new();
        for ((sheet, score), mut questions) in assignment.students.iter().zip(&scores).zip(marks) {
            for (marked, scored) in questions.iter_mut().zip(&score.parts) {
                marked.score = scored.given.unwrap_or(marked.score);
                (marked.by_hand, marked.is_waiting) = (scored.given.is_some(), scored.is_waiting);
            }
            if score.is_missing {
                let outcome = match score.points {
                    Some(points) => format!("who scores {}", points.0),
                    None => "who has no grade while a submission is unmatched".into(),
                };
                notes.push(format!(
                    "Missing: nothing came from {} ({}), {outcome}.",
                    excerpt(&sheet.name, 80),
                    excerpt(&sheet.id, 80)
                ));
            }
            let earned = || Points::rounded(questions.iter().map(|marked| marked.score.0).sum());
            sheets.push(MarkedSheet {
                id: &sheet.id,
                name: &sheet.name,
                score: score.points.unwrap_or_else(earned),
                max_score: sheet.max_score(),
                grade: score.points,
                missing: score.is_missing,
                to_check: score.to_check,
                questions,
            });
        }
        Ok((
            Self {
                version: VERSION,
                assignment,
                templates,
                students: sheets,
                notes,
            },
            scores,
        ))
    }

    pub fn grades(&self, students: &[Student], scores: &[Score]) -> Vec<Grade> {
        let grade = |(student, score): (&Student, &Score)| {
            let mut details = vec![("to_check".to_owned(), score.to_check.to_string())];
            details.extend(score.parts.iter().map(Scored::column));
            Grade::new(student, score, "", details)
        };
        let marked = students.iter().zip(scores).take(self.students.len());
        marked.map(grade).collect()
    }

    pub fn summary(&self, pages: &[String], attention: Value, folder: &str) -> Summary {
        let rows = self
            .students
            .iter()
            .zip(pages)
            .map(|(student, page)| json!(with(student, json!({ "page": page }))));
        Summary {
            title: self.assignment.title.clone(),
            students: rows.collect(),
            questions: self.by_question(),
            notes: self.notes.clone(),
            attention,
            folder: folder.to_owned(),
        }
    }

    /// The page for the student with the sheet at `place`.
    pub fn feedback(&self, place: usize) -> Result<String> {
        let student = &self.students[place];
        let mut explainer = Explainer::new(self.templates);
        let mut questions = Vec::new();
        for marked in &student.questions {
            let mut worded = marked.item.word(&mut explainer)?;
            worded.answer.append(worded.solution);
            let is_shown = marked.status != Status::Right
                && (marked.by_hand || !marked.is_owed)
                && (marked.item.kind != Kind::Essay || marked.by_hand);
            questions.push(json!({
                "marked": marked,
                "is_waiting": marked.is_waiting && marked.needs_teacher(),
                "prompt": worded.prompt.html(self.templates)?,
                "feedback": marked.feedback,
                "solution": is_shown.then(|| worded.answer.html(self.templates)).transpose()?,
            }));
        }
        let title = format!("{}: {}", self.assignment.title, student.name);
        Ok(self.templates.render(
            "assign/feedback.html",
            &json!({ "title": title, "student": student, "questions": questions }),
        )?)
    }

    /// How each question went, among those who handed something in.
    fn by_question(&self) -> Vec<Value> {
        let present: Vec<&MarkedSheet> = self
            .students
            .iter()
            .filter(|student| !student.missing)
            .collect();
        let Some(first) = present.first() else {
            return Vec::new();
        };
        let summarise = |(place, question): (usize, &MarkedAnswer)| {
            let all = || {
                present
                    .iter()
                    .filter_map(|student| student.questions.get(place))
            };
            let count = |status| all().filter(|marked| marked.status == status).count();
            json!({
                "id": question.id,
                "kind": question.item.kind,
                "game": question.item.position.as_ref().map(|position| position.family.name),
                "mean": Points(all().map(|marked| marked.score.0).sum::<f64>() / present.len() as f64),
                "max_score": question.max_score,
                "right": count(Status::Right),
                "partly_right": count(Status::PartlyRight),
                "wrong": count(Status::Wrong),
                "blank": count(Status::Blank),
                "for_teacher": all().filter(|marked| marked.needs_teacher()).count(),
            })
        };
        first.questions.iter().enumerate().map(summarise).collect()
    }
}
