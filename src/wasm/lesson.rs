//! The calls of a lesson's examples, questions and forms. Text in their replies is HTML.

use serde::{Deserialize, Serialize};

use super::board::At;
use super::{Page, parsed};
use crate::assignment::Group;
use crate::practice::{self, Asked, Method};

use crate::error::Result;
use crate::explain::fill::{FillHint, hint};
use crate::explain::invent::{Studied, study};
use crate::games::own::Draft;
use crate::games::{Move, Position, State};
use crate::questions::{Status, sameness};
use crate::solve::Summary;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Example {
    position: Position,
    replies: Option<Vec<Move>>,
}

pub fn example(page: &mut Page, asked: Example) -> Result<Vec<String>> {
    let document = page
        .explainer
        .example(&asked.position, asked.replies.as_deref())?;
    document.html_steps(page.templates)
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Questions {
    #[cfg_attr(test, ts(type = "object[]"))]
    groups: Vec<Group>,
    method: Method,
    seed: u64,
}

/// A set's `<li>` elements.
pub fn questions(page: &mut Page, set: Questions) -> Result<Vec<String>> {
    let asked = practice::deal(&set.groups, set.method, set.seed, page.generator)?;
    asked
        .iter()
        .map(|it| it.html(&mut page.explainer))
        .collect()
}

/// A question's `request` is JSON inside a string, since a script would round its largest numbers.
fn asked(request: &str) -> Result<Asked> {
    parsed(request.as_bytes())
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Another {
    request: String,
    seed: u64,
    seen: Vec<String>,
}

pub fn another(
    page: &mut Page,
    Another {
        request,
        seed,
        seen,
    }: Another,
) -> Result<String> {
    let seen = seen.iter().filter_map(|notation| notation.parse().ok());
    let mut used = seen.map(|position| sameness(&position)).collect();
    practice::another(asked(&request)?, seed, &mut used, page.generator)?.html(&mut page.explainer)
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Answer {
    request: String,
    answer: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Marked {
    status: Status,
    feedback: String,
}

pub fn mark(page: &mut Page, Answer { request, answer }: Answer) -> Result<Marked> {
    let marked = asked(&request)?.mark(&answer, &mut page.explainer)?;
    Ok(Marked {
        status: marked.status,
        feedback: marked.feedback.html(page.templates)?,
    })
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Filling {
    position: Position,
    found: Vec<State>,
}

pub fn fill_hint(page: &mut Page, Filling { position, found }: Filling) -> Result<FillHint> {
    hint(&mut page.explainer, &position, &found)
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Inventing {
    draft: Draft,
    looks: usize,
}

pub fn invent(page: &mut Page, Inventing { draft, looks }: Inventing) -> Result<Studied> {
    study(page.templates, &draft, looks)
}

/// As `nim-course solve --format json`.
pub fn solve(_: &mut Page, At { position }: At) -> Result<Summary> {
    Summary::of(position)
}
