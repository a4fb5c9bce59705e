//! Records made from the folders of b5298eb, which kept only `results.json`.

use anyhow::{Result, bail};
use serde::Deserialize;

use super::identity::is_digits;
use super::{
    Answers, Decision, Edit, Graded, Origin, Person, Program, RELEASED_RESULT, Record, Student,
    Subject, Submission,
};
use crate::assignment::{Assignment, Points};
use crate::random::fingerprint;
use crate::referee::Report;
use crate::text::version::parse_json;

#[derive(Deserialize)]
struct Results<Student> {
    /// Only `class` wrote this.
    exercise: Option<String>,
    students: Vec<Student>,
}

#[derive(Deserialize)]
struct Marked {
    id: String,
    score: f64,
    missing: bool,
    questions: Vec<MarkedAnswer>,
}

#[derive(Deserialize)]
struct MarkedAnswer {
    id: String,
    answer: String,
    score: f64,
    max_score: Points,
    by_hand: bool,
}

#[derive(Deserialize)]
struct Checked {
    id: String,
    name: String,
    notes: Vec<String>,
    page: String,
    result: Report,
}

fn exercise_of(name: &str, text: &str) -> Result<Option<String>> {
    Ok(parse_json::<Results<serde::de::IgnoredAny>>(name, text)?.exercise)
}

fn origin() -> Origin {
    Origin {
        place: "the earlier results".into(),
        ..Origin::default()
    }
}

/// That release did not store the questions beside the marks, so `to_check` helps to tell them.
pub fn released_marks(
    name: &str,
    text: &str,
    assignment: &Assignment,
    to_check: &[Edit],
) -> Result<Record<Answers>> {
    let subject = assignment.subject();
    let refusal = subject.refusal("", name);
    let item = |student: &str, id: &str| {
        let sheet = assignment
            .students
            .iter()
            .find(|sheet| sheet.id == student)?;
        sheet.questions.iter().find(|item| item.id == id)
    };
    let asks_another = |edit: &Edit| {
        let position = item(&edit.id, &edit.part).and_then(|item| item.position.as_ref());
        position.is_some_and(|it| !edit.asked.is_empty() && edit.asked != it.to_string())
    };
    if exercise_of(name, text)?.is_some() || to_check.iter().any(asks_another) {
        bail!(refusal);
    }
    let (mut record, mut given) = (Record::new(subject), Vec::new());
    for student in parse_json::<Results<Marked>>(name, text)?.students {
        for marked in &student.questions {
            if item(&student.id, &marked.id)
                .is_none_or(|item| Points::rounded(item.points.0) != marked.max_score)
            {
                bail!(refusal);
            }
            // Otherwise `to-check.csv` has them, with any changes since.
            record
                .decisions
                .extend((marked.by_hand && to_check.is_empty()).then(|| Decision {
                    student: student.id.clone(),
                    part: marked.id.clone(),
                    work: marked.answer.clone(),
                    points: Some(marked.score),
                    comment: String::new(),
                }));
        }
        record.show(&student.id, Some(student.score));
        let answers = Answers::typed(student.questions.into_iter().map(|it| (it.id, it.answer)));
        given.extend(
            (!student.missing)
                .then(|| Submission::new(Person::new(&student.id, ""), origin(), answers)),
        );
    }
    record.add(given);
    Ok(record)
}

/// `page` gives the text of a student's page, from its path.
pub fn released_programs(
    name: &str,
    text: &str,
    subject: Subject,
    page: impl Fn(&str) -> String,
) -> Result<Record<Program>> {
    let exercise = exercise_of(name, text)?.unwrap_or_default();
    if subject.stamps.get("exercise") != Some(&exercise) {
        bail!(subject.refusal(&exercise, name));
    }
    let students = parse_json::<Results<Checked>>(name, text)?.students;
    let is_absent = |student: &Checked| {
        let message = student
            .result
            .fault
            .as_ref()
            .map(|fault| fault.message.as_str());
        matches!(
            message,
            Some("Nothing was handed in." | "No submission is surely this student's.")
        )
    };
    let is_stranger = |student: &Checked| {
        student
            .notes
            .iter()
            .any(|it| it.starts_with("not ") && it.contains("the roster"))
    };
    let had_roster = students.iter().any(is_absent);
    let (mut record, mut given) = (Record::new(subject), Vec::new());
    for student in students {
        let mut person = Person::new(&student.id, &student.name);
        // Only Canvas runs a name together in lower case.
        if is_digits(&person.id) && person.name.chars().all(char::is_lowercase) {
            person.canvas_id = Some(person.id.clone());
        }
        record.show(&student.id, student.result.score.map(f64::from));
        if had_roster && !is_stranger(&student) {
            record.roster.push(person.clone());
            record
                .provisional
                .extend((!is_absent(&student)).then(|| person.id.clone()));
        }
        if is_absent(&student) {
            continue;
        }
        let page = page(&student.page);
        let body = page
            .split_once("</h1>")
            .and_then(|(_, rest)| rest.rsplit_once("</main>"));
        let steps = Vec::from_iter(body.map(|(body, _)| body.to_owned()));
        let origin = Origin {
            is_late: student.notes.iter().any(|it| it == "late"),
            ..origin()
        };
        let program = Program {
            fingerprint: fingerprint(&format!("{RELEASED_RESULT} {}", student.id)),
            notes: student
                .notes
                .into_iter()
                .filter(|it| !it.contains("the roster"))
                .collect(),
            results: [(
                RELEASED_RESULT.into(),
                Graded {
                    feedback: student.result.feedback,
                    result: student.result,
                    comment: String::new(),
                    steps,
                },
            )]
            .into(),
            ..Program::default()
        };
        given.push(Submission::new(person, origin, program));
    }
    record.add(given);
    Ok(record)
}

impl Record<Program> {
    /// That release kept no files. So the first program that is given with just the result that it
    /// stored is taken for the same work, which is neither newer nor later than it was.
    /// Returns whether that was so for anybody.
    pub fn recognise_released(&mut self, students: &[Student]) -> bool {
        let outline = |Graded { result, .. }: &Graded| {
            let failure = result.counterexample.as_ref().map(|it| it.input.clone());
            (result.score, result.verdict, failure)
        };
        let mut is_any = false;
        for places in students.iter().map(|it| &it.submissions) {
            let results = |at: usize| &self.submissions[at].work.results;
            let released = |&at: &usize| Some((at, outline(results(at).get(RELEASED_RESULT)?)));
            let is_open = (places.iter()).all(|&at| self.submissions[at].repeats.is_none());
            let Some((first, released)) = places.iter().find_map(released).filter(|_| is_open)
            else {
                continue;
            };
            let is_same = |&&at: &&usize| {
                at != first && results(at).values().any(|it| outline(it) == released)
            };
            if let Some(&at) = places.iter().find(is_same) {
                self.submissions[at].repeats = Some(first);
                self.submissions[at].origin.dated.clear();
                is_any = true;
            }
        }
        is_any
    }
}
