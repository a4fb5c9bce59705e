//! What students have in common: their mistakes, and programs that are alike.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use serde_json::{Value, json};

use super::Grader;
use super::overview::Member;
use crate::explain::Explainer;
use crate::games::Move;
use crate::gradebook::{SourceFile, alike};
use crate::referee::Counterexample;
use crate::starters::Task;

/// A group's members share one submission, which is compared once.
pub fn alike_groups(class: &[Member], grader: &Grader) -> Vec<Vec<Value>> {
    let mut seen = BTreeSet::new();
    let compared = Vec::from_iter(class.iter().filter(|it| seen.insert(it.counted)));
    let names = compared
        .iter()
        .flat_map(|it| &it.sources)
        .map(|it| std::path::Path::new(&it.name));
    let languages = BTreeSet::from_iter(names.filter_map(|name| grader.languages.key_of(name)));
    let task = Task::of(grader.exercise, grader.templates).ok();
    let starters = languages
        .iter()
        .filter_map(|key| grader.languages.starter_file(key, task.as_ref()?).ok());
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

fn link(member: &Member) -> Value {
    json!({ "name": member.student.person.name, "page": member.page })
}

/// Students who share a diagnosis, the largest group first.
pub fn groups(class: &[Member], grader: &Grader) -> Result<Vec<Value>> {
    let mut by_id: BTreeMap<&str, Vec<&Member>> = BTreeMap::new();
    for member in class {
        if let Some(diagnosis) = &member.result.diagnosis {
            by_id.entry(&diagnosis.id).or_default().push(member);
        }
    }
    let mut groups: Vec<Vec<&Member>> = by_id.into_values().collect();
    groups.sort_by_key(|members| std::cmp::Reverse(members.len()));
    let describe = |members: Vec<&Member>| {
        let result = members[0].result;
        let board = result
            .counterexample
            .as_ref()
            .map(|it| board(it, grader))
            .transpose()?;
        let students = Vec::from_iter(members.into_iter().map(link));
        Ok(
            json!({ "diagnosis": result.diagnosis, "example": result.counterexample, "board": board, "students": students }),
        )
    };
    groups.into_iter().map(describe).collect()
}

/// Students whose console games go wrong in the same way, the largest group first.
pub fn console_faults(class: &[Member]) -> Vec<Value> {
    let mut by_title: BTreeMap<&str, Vec<Value>> = BTreeMap::new();
    for member in class {
        if let Some(title) = &member.console_fault {
            by_title.entry(title).or_default().push(link(member));
        }
    }
    let mut groups = Vec::from_iter(by_title);
    groups.sort_by_key(|(_, students)| std::cmp::Reverse(students.len()));
    let describe = |(title, students)| json!({ "title": title, "students": students });
    groups.into_iter().map(describe).collect()
}

/// The position with the move that was made and the one that wins, as HTML.
fn board(example: &Counterexample, grader: &Grader) -> Result<String> {
    let (explainer, position) = (Explainer::new(grader.templates), &example.position);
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
    let document = grader
        .templates
        .document("class/summary.txt#board", &data)?;
    Ok(document
        .html_steps(grader.templates)?
        .iter()
        .map(|step| format!("<div>{step}</div>"))
        .collect())
}
