//! The assignment as a platform's quiz: a pool of variants for each group of questions.

use std::collections::{BTreeMap, HashSet};
use std::io::{Cursor, Write};

use anyhow::Result;
use serde_json::{Value, json};
use zip::write::SimpleFileOptions;

use super::item::ways_to_type;
use super::{Assignment, Item, Sheet};
use crate::explain::Explainer;
use crate::games::{Move, zeckendorf};
use crate::questions::Kind;
use crate::random::fingerprint;
use crate::render::{Document, Templates};
use crate::text::join;

/// Up to this many winning moves may be listed in any order; more must be in rising order.
const MAX_IN_ANY_ORDER: usize = 5;
const MAX_WINNING_MOVES: u128 = 200;

/// Each platform's file, by its name.
pub fn quizzes(
    assignment: &Assignment,
    variants: &[Sheet],
    templates: &Templates,
) -> Result<[(&'static str, Vec<u8>); 2]> {
    let (title, mut explainer) = (&assignment.title, Explainer::new(templates));
    let instructions = Document::of_own_words(&assignment.instructions).plain_html(templates)?;
    let mut pools: BTreeMap<usize, Vec<Value>> = BTreeMap::new();
    let mut seen = HashSet::new();
    for item in variants.iter().flat_map(|sheet| &sheet.questions) {
        if seen.insert((item.group, item.content())) {
            pools
                .entry(item.group)
                .or_default()
                .push(question(item, &mut explainer)?);
        }
    }
    let drawn = |group| {
        variants[0]
            .questions
            .iter()
            .filter(|item| item.group == group)
            .count()
    };
    let pools: Vec<Value> = pools.into_iter().map(|(group, questions)| json!({ "number": group, "draw": drawn(group), "questions": questions })).collect();
    let id = format!(
        "nim{:016x}",
        fingerprint(&json!([title, pools]).to_string())
    );
    let quiz = json!({ "id": id, "title": title, "instructions": instructions, "max_score": variants[0].max_score(), "pools": pools });
    let moodle = templates.render("assign/moodle.xml", &quiz)?;
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, part) in [
        ("imsmanifest.xml".to_owned(), "manifest"),
        (format!("{id}/{id}.xml"), "assessment"),
        (format!("{id}/assessment_meta.xml"), "meta"),
    ] {
        archive.start_file(name, SimpleFileOptions::default())?;
        archive.write_all(
            templates
                .render(&format!("assign/qti.xml#{part}"), &quiz)?
                .as_bytes(),
        )?;
    }
    Ok([
        ("moodle.xml", moodle.into_bytes()),
        ("canvas-qti.zip", archive.finish()?.into_inner()),
    ])
}

fn question(item: &Item, explainer: &mut Explainer) -> Result<Value> {
    let templates = explainer.templates;
    let (mut worded, mut choices) = (item.word(explainer)?, Vec::new());
    if matches!(item.kind, Kind::Outcome | Kind::FirstOrSecond) {
        let is_won = explainer.solver.is_won(item.start()?)?;
        let labels = if item.kind == Kind::Outcome {
            ["N", "P"]
        } else {
            ["first", "second"]
        };
        choices.extend(
            labels
                .iter()
                .zip([is_won, !is_won])
                .map(|(text, is_right)| json!({ "text": text, "is_right": is_right })),
        );
    } else {
        worded
            .prompt
            .append(Document::parse(&item.how_to_answer(explainer)?));
    }
    worded.answer.append(worded.solution);
    Ok(json!({
        "points": item.points,
        "text": worded.prompt.plain_html(templates)?,
        "feedback": worded.answer.plain_html(templates)?,
        "choices": choices,
        "accepted": accepted(item, explainer)?,
    }))
}

/// The spellings that a platform should accept, since it compares text. None for a question
/// that has choices or is marked by hand.
fn accepted(item: &Item, explainer: &mut Explainer) -> Result<Vec<String>> {
    if let Some(check) = &item.check {
        let mut ways = check.judge().spellings(&mut explainer.solver)?;
        ways.dedup();
        return Ok(ways);
    }
    let Some(position) = &item.position else {
        return Ok(Vec::new());
    };

    let mut ways = match item.kind {
        Kind::Move | Kind::AllMoves => moves(item, explainer)?,
        Kind::NimSum | Kind::Grundy => Vec::from_iter(
            explainer
                .solver
                .grundy(position)?
                .map(|value| value.to_string()),
        ),
        Kind::FindMistake => item
            .mistake(explainer)?
            .iter()
            .flat_map(|number| [number.to_string(), format!("move {number}")])
            .collect(),
        Kind::Zeckendorf => orders(&zeckendorf(position.state[0]))
            .iter()
            .flat_map(|terms| [" + ", "+"].map(|between| join(terms, between)))
            .collect(),
        Kind::Table => {
            let letters = item
                .cells
                .iter()
                .map(|cell| explainer.solver.outcome(cell))
                .collect::<Result<Vec<_>, _>>()?;
            [" ", "", ",", ", "]
                .map(|between| join(&letters, between))
                .into()
        }
        _ => Vec::new(),
    };
    let mut seen = HashSet::new();
    ways.retain(|way| seen.insert(way.clone()));
    Ok(ways)
}

fn moves(item: &Item, explainer: &mut Explainer) -> Result<Vec<String>> {
    let position = item.start()?;
    let winning = explainer.solver.winning_moves(position)?;
    if winning.is_empty() {
        return Ok(["none", "no move wins", "no winning move"]
            .map(String::from)
            .to_vec());
    }
    if winning.count() > MAX_WINNING_MOVES {
        anyhow::bail!(
            "`{position}` has over {MAX_WINNING_MOVES} winning moves, too many for a key; choose smaller positions"
        );
    }
    let winning: Vec<Move> = winning.iter().collect();
    let spelt = winning
        .iter()
        .map(|won| ways_to_type(position, won, explainer));
    let spelt = spelt.collect::<Result<Vec<_>, _>>()?;
    let mut ways = Vec::new();
    if item.kind == Kind::AllMoves && winning.len() > 1 {
        let as_numbers: Vec<String> = winning.iter().map(Move::to_string).collect();
        let as_shown: Vec<String> = (spelt.iter().zip(&as_numbers))
            .map(|(ways, numbers)| ways.first().unwrap_or(numbers).clone())
            .collect();
        for written in [as_numbers, as_shown] {
            let apart =
                |moves: &Vec<String>| ["; ", ";", ", ", ","].map(|between| moves.join(between));
            ways.extend(orders(&written).iter().flat_map(apart));
        }
    } else {
        for (won, spelt) in winning.iter().zip(spelt) {
            ways.extend([" ", ",", ", "].map(|between| join(won.numbers(), between)));
            ways.extend(spelt);
        }
    }
    Ok(ways)
}

/// Every order of a few parts, or of many only the one given.
fn orders<T: Clone>(parts: &[T]) -> Vec<Vec<T>> {
    if !(2..=MAX_IN_ANY_ORDER).contains(&parts.len()) {
        return vec![parts.to_vec()];
    }
    let starting_with = |first: usize| {
        let others = [&parts[..first], &parts[first + 1..]].concat();
        orders(&others)
            .into_iter()
            .map(move |rest| [&parts[first..=first], &rest].concat())
    };
    (0..parts.len()).flat_map(starting_with).collect()
}
