//! The `value` directive: a computed figure inside a sentence.

use anyhow::{Result, bail};
use serde_json::{Value, json};

use super::arguments::Arguments;
use super::tree::GameGraph;
use crate::explain::Explainer;
use crate::games::{MAX_NUMBER, Position, columns, whole_number, zeckendorf_working};
use crate::solve::Table;
use crate::text::unknown;

const MAX_LISTED: usize = 200;

type Compute = fn(&mut Explainer, &str) -> Result<Value>;

/// Each name is also a part of `templates/values.txt`, which words what the function computes.
const VALUES: &[(&[&str], Compute)] = &[
    (&["outcome", "winner", "grundy"], verdict),
    (
        &[
            "move",
            "moves",
            "move-count",
            "take",
            "takes",
            "after",
            "leaves",
            "position",
            "rules",
        ],
        analysis,
    ),
    (&["why"], reason),
    (&["nim-sum", "binary", "powers"], heaps),
    (&["zeckendorf", "fibonacci-numbers"], fibonacci),
    (
        &[
            "losing",
            "losing-count",
            "winning-count",
            "position-count",
            "values",
            "largest-value",
        ],
        table,
    ),
    (&["period", "preperiod", "proof-length"], period),
    (&["label-period", "label-preperiod"], label_period),
    (&["hard-piles"], hard_piles),
    (&["differences", "first-difference"], differences),
    (&["totals"], super::counting::totals),
    (&["games", "nodes", "pruned-nodes"], tree),
    (&["reachable"], reachable),
    (&["calc"], calc),
];

pub fn value(explainer: &mut Explainer, text: &str) -> Result<String> {
    let (name, rest) = text
        .trim()
        .split_once(char::is_whitespace)
        .unwrap_or((text.trim(), ""));
    let name = name.to_lowercase();
    let Some((_, compute)) = VALUES
        .iter()
        .find(|(names, _)| names.contains(&name.as_str()))
    else {
        bail!(unknown(
            "value",
            &name,
            VALUES.iter().flat_map(|(names, _)| names.iter().copied())
        ));
    };
    let data = compute(explainer, rest)?;
    let words = explainer
        .templates
        .phrase(&format!("values.txt#{name}"), &data)?;
    if words.is_empty() {
        bail!(
            "`{}` has no `{name}`, so the sentence around it cannot be true; check the numbers",
            crate::text::excerpt(rest.trim(), 80)
        );
    }
    Ok(words)
}

/// With `after=`, the position that those moves lead to.
fn position(explainer: &Explainer, text: &str) -> Result<Position> {
    let mut arguments = Arguments::parse(text)?;
    let moves = arguments.take_moves("after")?.unwrap_or_default();
    let mut position = arguments.position()?;
    for chosen in moves {
        let Some(next) = position.play(&chosen) else {
            bail!(
                "`{chosen}` is illegal at `{position}`. {}",
                explainer.game_phrase(&position, "legal")?
            );
        };
        position = next;
    }
    Ok(position)
}

fn verdict(explainer: &mut Explainer, text: &str) -> Result<Value> {
    let (position, solver) = (position(explainer, text)?, &mut explainer.solver);
    Ok(json!({ "won": solver.is_won(&position)?, "grundy": solver.grundy(&position)? }))
}

fn analysis(explainer: &mut Explainer, text: &str) -> Result<Value> {
    Ok(json!(explainer.analyse(&position(explainer, text)?)?))
}

fn reason(explainer: &mut Explainer, text: &str) -> Result<Value> {
    Ok(json!({ "brief": explainer.brief(&position(explainer, text)?)? }))
}

fn tree(explainer: &mut Explainer, text: &str) -> Result<Value> {
    Ok(json!(GameGraph::of(position(explainer, text)?)?.counts()?))
}

fn reachable(explainer: &mut Explainer, text: &str) -> Result<Value> {
    Ok(json!({ "positions": GameGraph::of(position(explainer, text)?)?.nodes.len() }))
}

fn heaps(_: &mut Explainer, text: &str) -> Result<Value> {
    let position: Position = format!("nim {}", text.trim().trim_start_matches("nim")).parse()?;
    Ok(columns(&position.state))
}

fn fibonacci(_: &mut Explainer, text: &str) -> Result<Value> {
    let number = text.trim().trim_start_matches("fibonacci").trim();
    Ok(zeckendorf_working(whole_number(number, MAX_NUMBER)?))
}

/// `None`, which the templates take for "no such value", if there are too many for a sentence.
fn labels<'a>(positions: impl Iterator<Item = &'a Position>) -> Option<Vec<String>> {
    let labels: Vec<String> = positions.map(|position| position.label()).collect();
    (labels.len() <= MAX_LISTED).then_some(labels)
}

fn table(_: &mut Explainer, text: &str) -> Result<Value> {
    let mut arguments = Arguments::parse(text)?;
    let from = arguments.take_number("from")?.unwrap_or(0);
    let mut table = arguments.table(Table::of)?;
    table.rows.retain(|row| row.position.state[0] >= from);
    Ok(json!({
        "losing": labels(table.losing()),
        "losing_count": table.losing().count(),
        "count": table.rows.len(),
        "values": (table.rows.len() <= MAX_LISTED).then(|| table.rows.iter().map(|row| row.grundy).collect::<Option<Vec<_>>>()),
        "largest_value": table.rows.iter().filter_map(|row| row.grundy).max(),
    }))
}

fn period(_: &mut Explainer, text: &str) -> Result<Value> {
    Ok(json!({ "period": Arguments::parse(text)?.table(Table::with_period)?.period }))
}

fn label_period(_: &mut Explainer, text: &str) -> Result<Value> {
    Ok(json!({ "period": Table::with_period(text, None)?.label_period() }))
}

fn hard_piles(explainer: &mut Explainer, text: &str) -> Result<Value> {
    let mut arguments = Arguments::parse(text)?;
    let Some(wanted) = arguments.take("hurdle")? else {
        bail!(
            "`hard-piles` needs the way in which they are hard, such as `hurdle=obvious-move-fails`"
        );
    };
    let table = arguments.table(Table::of)?;
    let mut hard = Vec::new();
    for position in table
        .rows
        .iter()
        .map(|row| &row.position)
        .filter(|position| !position.is_finished())
    {
        let winning = explainer.solver.winning_moves(position)?;
        if position
            .rules
            .hurdles(&position.state, position.ending, &winning)
            .iter()
            .any(|hurdle| hurdle.name == wanted)
        {
            hard.push(position);
        }
    }
    Ok(json!({ "positions": labels(hard.into_iter()) }))
}

/// The positions whose outcomes differ between two tables: `strip / strip corners=none`.
fn differences(_: &mut Explainer, text: &str) -> Result<Value> {
    let Some((one, other)) = text.split_once(" / ").or(text.split_once('/')) else {
        bail!("`differences` compares two tables, as in `strip / strip corners=none`");
    };
    let read = |text| Arguments::parse(text)?.table(Table::of);
    let (one, other) = (read(one)?, read(other)?);
    if one.rows.len() != other.rows.len() {
        bail!(
            "the two tables must have the same positions, but have {} and {}",
            one.rows.len(),
            other.rows.len()
        );
    }
    let pairs = || one.rows.iter().zip(&other.rows);
    let differing = pairs().filter(|(row, twin)| row.outcome != twin.outcome);
    let first =
        pairs().find(|(row, twin)| (row.outcome, row.grundy) != (twin.outcome, twin.grundy));
    Ok(json!({
        "positions": labels(differing.map(|(row, _)| &row.position)),
        "first": labels(first.map(|(row, _)| &row.position).into_iter()),
    }))
}

fn calc(explainer: &mut Explainer, text: &str) -> Result<Value> {
    if text.len() > 200
        || !text
            .chars()
            .all(|letter| "0123456789+-*/%() ".contains(letter))
    {
        bail!("`calc` takes a short sum of whole numbers with + - * // % ** and brackets");
    }
    Ok(json!({ "result": explainer.templates.whole_number(text)? }))
}
