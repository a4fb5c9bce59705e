//! What students have in common: their mistakes, and programs that are alike.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use serde::Serialize;
use serde_json::json;

use super::Grader;
use super::overview::Member;
use crate::explain::Explainer;
use crate::games::Move;
use crate::gradebook::{SourceFile, alike};
use crate::referee::{Counterexample, Diagnosis};
use crate::render::Templates;
use crate::starters::Task;

#[derive(Serialize)]
pub struct Link<'a> {
    name: &'a str,
    page: &'a str,
}

/// With no diagnosis, it is a fault of the game at the console.
#[derive(Serialize)]
pub struct SharedMistake<'a> {
    title: &'a str,
    pub diagnosis: Option<&'a Diagnosis>,
    example: Option<&'a Counterexample>,
    board: Option<String>,
    students: Vec<Link<'a>>,
}

/// A group's members share one submission, which is compared once.
pub fn alike_groups<'a>(class: &'a [Member], grader: &Grader) -> Vec<Vec<Link<'a>>> {
    let mut seen = BTreeSet::new();
    let compared = Vec::from_iter(class.iter().filter(|it| seen.insert(it.counted)));
    let names = compared
        .iter()
        .flat_map(|it| &it.sources)
        .map(|it| std::path::Path::new(&it.name));
    let languages = &grader.class.setup.languages;
    let used = BTreeSet::from_iter(names.filter_map(|name| languages.key_of(name)));
    let task = Task::of(grader.exercise, &grader.class.setup.templates).ok();
    let starters = used
        .iter()
        .filter_map(|key| languages.starter_file(key, task.as_ref()?).ok());
    let starters = Vec::from_iter(starters.map(|it| SourceFile {
        name: it.name,
        text: it.text,
    }));
    let groups = alike(
        &Vec::from_iter(compared.iter().map(|it| it.sources.as_slice())),
        &starters,
    );
    groups
        .iter()
        .map(|group| group.iter().map(|&at| link(compared[at])).collect())
        .collect()
}

fn link<'a>(member: &'a Member) -> Link<'a> {
    Link {
        name: &member.student.person.name,
        page: &member.page,
    }
}

/// Students who share a diagnosis or a fault at the console, the largest group first.
pub fn commonest<'a>(class: &'a [Member], templates: &Templates) -> Result<Vec<SharedMistake<'a>>> {
    let mut by_id: BTreeMap<(bool, &str), SharedMistake> = BTreeMap::new();
    for member in class {
        let diagnosed = (member.result.diagnosis.iter()).map(|it| (&it.id, &it.title, Some(it)));
        let faults = member.console_fault.iter().map(|it| (it, it, None));
        for (id, title, diagnosis) in diagnosed.chain(faults) {
            let group = by_id
                .entry((diagnosis.is_none(), id))
                .or_insert(SharedMistake {
                    title,
                    diagnosis,
                    example: diagnosis.and(member.result.counterexample.as_ref()),
                    board: None,
                    students: Vec::new(),
                });
            group.students.push(link(member));
        }
    }
    let mut groups = Vec::from_iter(by_id.into_values());
    groups.sort_by_key(|it| Reverse(it.students.len()));
    for group in &mut groups {
        group.board = group.example.map(|it| board(it, templates)).transpose()?;
    }
    Ok(groups)
}

/// The position with the move that was made and the one that wins, as HTML.
fn board(example: &Counterexample, templates: &Templates) -> Result<String> {
    let (explainer, position) = (Explainer::new(templates), &example.position);
    let described = |chosen: Option<Move>| {
        let legal = chosen.and_then(|it| position.legal(it));
        legal
            .map(|legal| explainer.describe_move(position, &legal))
            .transpose()
    };
    let data = json!({
    "position": explainer.describe(position)?,
    "answer": example.answer,
    "made": described(example.answer.as_ref().and_then(|it| it.parse().ok()))?,
    "winning": described(example.winning_moves.iter().flatten().next().cloned())?,
    });
    let document = templates.document("class/summary.txt#board", &data)?;
    Ok(document
        .html_steps(templates)?
        .iter()
        .map(|step| format!("<div>{step}</div>"))
        .collect())
}
