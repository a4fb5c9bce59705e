//! What the teacher gets: the results, the gradebooks, and the report on the class.

use std::collections::BTreeSet;

use anyhow::Result;
use serde::Serialize;
use serde_json::{Value, json};

use super::Grader;
use super::patterns::{alike_groups, commonest};
use super::run::Outcome;
use crate::assignment::Points;
use crate::class::{ClassFolder, Pages, RESULTS};
use crate::gradebook::{
    ClassList, Grade, Program, Score, Scored, SourceFile, Student, program_parts,
};
use crate::referee::Report;
use crate::text::{excerpt, name_of};

pub const REPORT: &str = "report.html";
const BANDS: u64 = 10;

/// `results.json`.
#[derive(Serialize)]
struct Results<'a> {
    version: u32,
    exercise: &'a str,
    seed: u64,
    students: Vec<Entry<'a>>,
}

#[derive(Serialize)]
struct Entry<'a> {
    id: &'a str,
    name: &'a str,
    notes: &'a [String],
    page: &'a str,
    result: &'a Report,
    /// The final one, after the rubric, lateness and the teacher's word.
    score: Option<Points>,
    #[serde(skip_serializing_if = "Option::is_none")]
    game: Option<&'a str>,
}

/// One student, with all that is known of them.
pub struct Member<'a> {
    pub student: &'a Student,
    outcome: &'a Outcome,
    pub result: &'a Report,
    /// The title of its game's fault, unless that is the computer's own move.
    pub console_fault: Option<String>,
    score: &'a Score,
    pub page: String,
    /// The place of the work that counts, and its files.
    pub counted: Option<usize>,
    pub sources: Vec<SourceFile>,
}

/// Writes every file, and returns the data for a summary of the class, and the desk's list.
pub fn write_results(
    grader: &Grader,
    mut folder: ClassFolder<Program>,
    students: &[Student],
    outcomes: &[Outcome],
) -> Result<(Value, ClassList)> {
    let (exercise, templates, record) = (
        grader.exercise,
        &grader.class.setup.templates,
        &folder.record,
    );
    let program = |student| record.counted_work(student);
    let parts = (students.iter().zip(outcomes))
        .map(|(student, it)| program_parts(exercise, program(student), Some(&it.graded.result)));
    let scores = &record.scores(students, parts);
    let has_decisions = !record.decisions.is_empty()
        || !exercise.rubric.is_empty()
        || scores
            .iter()
            .any(|it| it.penalty.points() != Some(Points(0.0)));
    let grades = &Vec::from_iter(
        (0..students.len())
            .map(|at| grade(&students[at], &outcomes[at], &scores[at], has_decisions)),
    );
    let pages = Pages {
        students,
        scores,
        grades,
        report: REPORT,
        templates,
    };
    let member = |(at, page): (usize, String)| {
        let result = &outcomes[at].graded.result;
        Ok(Member {
            student: &students[at],
            outcome: &outcomes[at],
            result,
            console_fault: result.console_fault_title(templates)?,
            score: &scores[at],
            page,
            counted: record.counted(&students[at]),
            sources: program(&students[at])
                .map(|it| it.sources.clone())
                .unwrap_or_default(),
        })
    };
    let class = pages.paths().into_iter().enumerate().map(member);
    let class: Vec<Member> = class.collect::<Result<_>>()?;

    folder.notes.extend(warnings(&class));
    folder.write_grades(students, scores, grades, grader.class.settings)?;
    pages.write(&mut folder, |at| {
        let Member {
            student,
            outcome,
            result,
            sources,
            ..
        } = &class[at];
        let code = templates.render(
            "class/student.html#code",
            &json!({ "files": sources, "ran": result.reached.file }),
        )?;
        let steps = Vec::from_iter(outcome.graded.steps.iter().chain([&code]));
        Ok(templates.render(
            "check/page.html",
            &json!({ "title": excerpt(&student.person.name, 200), "steps": steps }),
        )?)
    })?;
    for (member, own) in class.iter().zip(pages.stems()) {
        for file in &member.sources {
            folder
                .output
                .put(&format!("sources/{own}/{}", file.name), &file.text)?;
        }
    }
    let results = Results {
        version: 1,
        exercise: &exercise.name,
        seed: grader.class.setup.seed,
        students: class.iter().map(entry).collect(),
    };
    folder.output.put(RESULTS, serde_json::to_vec(&results)?)?;

    let mut totals = Vec::from_iter(grades.iter().filter_map(|it| it.score));
    totals.sort_by(f64::total_cmp);
    let max_score = grades
        .iter()
        .map(|it| it.max_score as u64)
        .max()
        .unwrap_or(1);
    let commonest = commonest(&class, templates)?;
    let overview = json!({
    "title": exercise.title,
    "seed": grader.class.setup.seed,
    "max_score": max_score,
    "students": class.iter().map(row).collect::<Vec<_>>(),
    "full_marks": grades.iter().filter(|it| it.score == Some(it.max_score)).count(),
    "recalled": outcomes.iter().filter(|it| it.is_recalled).count(),
    "median": (!totals.is_empty()).then(|| Points((totals[totals.len() / 2] + totals[(totals.len() - 1) / 2]) / 2.0)),
    "bands": bands(&Vec::from_iter(totals.iter().map(|&it| it as u64)), max_score),
    "commonest": commonest,
    "groups": Vec::from_iter(commonest.iter().filter(|it| it.diagnosis.is_some())),
    "alike": alike_groups(&class, grader),
    "attention": pages.attention(&folder),
    "course_url": exercise.course_address(),
    "is_local_course": exercise.is_local_course(),
    "notes": folder.notes,
    "confinement": grader.class.confinement.protections(),
    });
    folder
        .output
        .put(REPORT, templates.render("class/report.html", &overview)?)?;
    let list = pages.list(&folder);
    folder.commit()?;
    Ok((overview, list))
}

fn entry<'a>(member: &'a Member) -> Entry<'a> {
    Entry {
        id: &member.student.person.id,
        name: &member.student.person.name,
        notes: &member.outcome.notes,
        page: &member.page,
        result: member.result,
        score: member.score.points,
        game: member.outcome.own_game.as_deref(),
    }
}

fn row(member: &Member) -> Value {
    let (person, result, score) = (&member.student.person, member.result, member.score);
    json!({
    "id": person.id,
    "name": person.name,
    "notes": member.outcome.notes,
    "page": member.page,
    "score": score.points,
    "is_decided": score.total.given.or(score.parts[0].given).is_some(),
    "verdict": result.verdict,
    "cause": result.diagnosis.as_ref().map(|it| &it.title).or(member.console_fault.as_ref()),
    "position": result.counterexample.as_ref().map(|it| &it.input),
    "reason": result.reason(),
    "file": result.reached.file,
    "interface": Some(result.reached.interface).filter(|_| !result.reached.is_unknown()),
    "call": result.reached.call,
    })
}

/// What a teacher should know before trusting the grades.
fn warnings(class: &[Member]) -> impl Iterator<Item = String> {
    let named = move |is_one: &dyn Fn(&Report) -> bool| {
        let found = class.iter().filter(|it| is_one(it.result));
        Vec::from_iter(found.map(|it| excerpt(&it.student.person.name, 100)))
    };
    let recorded = named(&|it| it.fails_fresh_positions).into_iter();
    let recorded = recorded.map(|name| {
        format!("{name} was right on the usual positions and wrong on new ones, as a table of recorded answers would be. The score is for the new ones.")
    });
    let fitting = BTreeSet::from_iter(class.iter().filter_map(|it| it.result.fits.as_deref()));
    let misplaced = fitting.into_iter().filter_map(move |other| {
        let count = named(&|it| it.fits.as_deref() == Some(other)).len();
        (2 * count > class.len()).then(|| {
            format!("Most of these programs play the game of `{other}`. Is that the exercise that was set?")
        })
    });
    let unplayed = named(&|it| it.score.is_some() && it.reached.lacks_its_game());
    let unplayed = (!unplayed.is_empty()).then(|| {
        format!("Play these games once yourself: {}. The checker could not follow them, so it graded the move function alone, and a fault in the game cost nothing.", unplayed.join("; "))
    });
    recorded.chain(misplaced).chain(unplayed)
}

/// With `has_decisions`, further columns show how the final score came about.
fn grade(student: &Student, outcome: &Outcome, score: &Score, has_decisions: bool) -> Grade {
    let result = &outcome.graded.result;
    let diagnosis = result.diagnosis.as_ref().map(|it| it.id.clone());
    let mut details = vec![
        ("verdict".to_owned(), name_of(result.verdict)),
        ("diagnosis".to_owned(), diagnosis.unwrap_or_default()),
        ("notes".to_owned(), outcome.notes.join("; ")),
    ];
    details.extend(outcome.own_game.clone().map(|it| ("game".to_owned(), it)));
    if has_decisions {
        let shown = score.parts.iter().chain([&score.penalty]);
        details.extend(shown.map(Scored::column));
    }
    Grade::new(student, score, &outcome.graded.comment, details)
}

/// Ten bands of scores, or one for each score where there are fewer, and full marks by themselves.
fn bands(scores: &[u64], max_score: u64) -> Vec<Value> {
    let width = max_score.div_ceil(BANDS);
    let lows = (0..max_score)
        .step_by(width as usize)
        .map(|low| (low, (low + width).min(max_score) - 1));
    let count = |low, high| {
        scores
            .iter()
            .filter(|score| (low..=high).contains(*score))
            .count()
    };
    lows.chain([(max_score, max_score)])
        .map(|(low, high)| json!({ "low": low, "high": high, "count": count(low, high) }))
        .collect()
}
