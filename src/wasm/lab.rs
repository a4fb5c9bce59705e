//! The referee, as a lab uses it. An `exercise` is JSON inside a string, since a script would
//! round its largest numbers. The `lab` directive has already checked it.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{Page, parsed};
use crate::error::{Result, invalid};
use crate::explain::{Described, DescribedMove, Explainer};
use crate::games::{MoveSet, Position};
use crate::referee::protocol::{self, Line};
use crate::referee::{Exchange, Exercise, Relay, Relayed, Report, Step};

pub struct Underway {
    relay: Relay,
    exercise: Rc<Exercise>,
    root: String,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Grading {
    name: String,
    exercise: String,
    seed: String,
    /// The way from the page to the lessons.
    root: String,
    replies: Vec<Relayed>,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GradingStep {
    /// What to ask next.
    lines: Vec<String>,
    report: Option<Report>,
    /// The report as HTML.
    steps: Vec<String>,
}

pub fn begin(page: &mut Page, asked: Grading) -> Result<GradingStep> {
    let Ok(seed) = asked.seed.parse() else {
        invalid!("the seed is not a whole number");
    };
    let mut exercise: Exercise = parsed(asked.exercise.as_bytes())?;
    exercise.name = asked.name;
    let exercise = Rc::new(exercise);
    *page.grading = Some(Underway {
        relay: Relay::new(Rc::clone(&exercise), seed, Rc::clone(page.templates)),
        exercise,
        root: asked.root,
    });
    go_on(page, asked.replies)
}

pub fn go_on(page: &mut Page, replies: Vec<Relayed>) -> Result<GradingStep> {
    let Some(mut grading) = page.grading.take() else {
        invalid!("no grading is under way");
    };
    Ok(match grading.relay.go_on(replies)? {
        Step::Ask(lines) => {
            *page.grading = Some(grading);
            GradingStep {
                lines,
                ..GradingStep::default()
            }
        }
        Step::Done(report) => {
            let report = report.limited_to(grading.exercise.feedback);
            let explainer = &mut Explainer::new(page.templates);
            let worded = report.worded_in_page(&grading.exercise, &grading.root, explainer)?;
            GradingStep {
                lines: Vec::new(),
                report: Some(report),
                steps: worded.html_steps(page.templates)?,
            }
        }
    })
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Output {
    printed: String,
    only_numbers: bool,
}

/// The first of the printed lines that is meant as an answer.
pub fn find_answer(_: &mut Page, output: Output) -> Result<Option<String>> {
    let is_answer = |line: &&str| match protocol::read(line) {
        Line::Ignored => false,
        Line::Unreadable => !output.only_numbers,
        Line::Numbers(_) => true,
    };
    Ok(output.printed.split('\n').find(is_answer).map(String::from))
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Asked {
    exercise: String,
    line: String,
}

/// The position that a line of the protocol stands for.
pub fn position(page: &mut Page, asked: Asked) -> Result<Described> {
    let exercise: Exercise = parsed(asked.exercise.as_bytes())?;
    page.explainer.describe(&exercise.position_on(&asked.line)?)
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Answered {
    position: Position,
    answer: String,
}

pub fn legal_move(
    page: &mut Page,
    Answered { position, answer }: Answered,
) -> Result<Option<DescribedMove>> {
    let made = Exchange::judge(position.clone(), MoveSet::default(), Ok(answer)).made;
    made.map(|made| page.explainer.describe_move(&position, &made))
        .transpose()
}
