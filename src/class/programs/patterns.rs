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

#[derive(Clone, Serialize)]
pub struct Link<'a> {
    name: &'a str,
    page: &'a str,
}

#[derive(Serialize)]
pub struct SharedMistake<'a> {
    diagnosis: &'a Diagnosis,
    example: Option<&'a Counterexample>,
    board: Option<String>,
    students: Vec<Link<'a>>,
}

#[derive(Clone, Serialize)]
pub struct Group<'a> {
    title: &'a str,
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
    let languages = grader.class.languages;
    let used = BTreeSet::from_iter(names.filter_map(|name| languages.key_of(name)));
    let task = Task::of(grader.exercise, grader.class.templates).ok();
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

/// Students who share a diagnosis, the largest group first.
pub fn groups<'a>(class: &'a [Member], templates: &Templates) -> Result<Vec<SharedMistake<'a>>> {
    let mut by_id: BTreeMap<&str, SharedMistake> = BTreeMap::new();
    for member in class {
        let Some(diagnosis) = &member.result.diagnosis else {
            continue;
        };
        let group = by_id.entry(&diagnosis.id).or_insert(SharedMistake {
            diagnosis,
            example: member.result.counterexample.as_ref(),
            board: None,
            students: Vec::new(),
        });
        group.students.push(link(member));
    }
    let mut groups = Vec::from_iter(by_id.into_values());
    groups.sort_by_key(|it| Reverse(it.students.len()));
    for group in &mut groups {
        group.board = group.example.map(|it| board(it, templates)).transpose()?;
    }
    Ok(groups)
}

/// Students whose console games go wrong in the same way, the largest group first.
pub fn console_faults<'a>(class: &'a [Member]) -> Vec<Group<'a>> {
    let mut by_title: BTreeMap<&str, Vec<Link>> = BTreeMap::new();
    for member in class {
        if let Some(title) = &member.console_fault {
            by_title.entry(title).or_default().push(link(member));
        }
    }
    let groups = by_title.into_iter();
    largest_first(groups.map(|(title, students)| Group { title, students }))
}

/// Mistakes of both kinds in one list.
pub fn commonest<'a>(mistakes: &[SharedMistake<'a>], faults: &[Group<'a>]) -> Vec<Group<'a>> {
    let titled = |it: &SharedMistake<'a>| Group {
        title: &it.diagnosis.title,
        students: it.students.clone(),
    };
    largest_first(mistakes.iter().map(titled).chain(faults.iter().cloned()))
}

fn largest_first<'a>(groups: impl Iterator<Item = Group<'a>>) -> Vec<Group<'a>> {
    let mut groups = Vec::from_iter(groups);
    groups.sort_by_key(|it| Reverse(it.students.len()));
    groups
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
