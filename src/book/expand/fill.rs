//! The `fill` directive: a table of Grundy values, or of P and N, for the reader to fill in.

use std::collections::BTreeSet;

use anyhow::{Result, bail};
use serde::Serialize;
use serde_json::{Value, json};

use super::Arguments;
use super::chart::{MAX_CHARTED, reachable};
use crate::explain::Explainer;
use crate::explain::fill::{label, options};
use crate::games::{Arrangement, Drawing, Place, Position, Sizes};
use crate::solve::{Row, Table};
use crate::text::join;

pub fn fill(explainer: &mut Explainer, mut arguments: Arguments) -> Result<String> {
    let show = arguments.take_choice("show", &["grundy", "outcome"])?;
    let mut rows = arguments.table(Table::of)?.rows;
    if show == "outcome" {
        let positions = rows.into_iter().map(|row| row.position).collect();
        rows = reachable(&mut explainer.solver, positions)?;
    } else {
        check(&rows)?;
    }
    // The keyboard goes from box to box in an order in which they can be solved.
    let first = rows[0].position.clone();
    let arrangement = first.layout().arrangement(&first)?;
    if !matches!(arrangement, Arrangement::Grid) {
        rows.sort_by_key(|row| row.position.size());
    }
    // A pile with a changing limit has a row for each limit.
    let is_in_rows = first.layout().is_pile()
        && (rows.iter()).any(|row| row.position.chart_row() != first.chart_row());
    if is_in_rows {
        rows.sort_by_key(|row| (row.position.chart_row(), row.position.state[0]));
    }
    let (layout, spots) = match arrangement {
        Arrangement::List => ("list", None),
        Arrangement::Grid => ("grid", None),
        Arrangement::Arrows(spots) => ("graph", Some(spots)),
    };
    let drawing = spots.as_ref().map(|it| Drawing::of(it, Sizes::WITH_BOXES));
    let mut cells = Vec::new();
    for row in &rows {
        let position = &row.position;
        let phrase =
            |part| (show == "outcome" && is_in_rows).then(|| explainer.game_phrase(position, part));
        let at = spots
            .iter()
            .flatten()
            .position(|it| it.number == position.state[0]);
        cells.push(Cell {
            position,
            state: &position.state,
            label: label(position, &position.state),
            value: row.grundy.map_or(json!(row.outcome), Value::from),
            next: (show == "outcome").then(|| next_states(position)),
            row: phrase("chart-row").transpose()?,
            words: phrase("position").transpose()?,
            place: drawing.as_ref().zip(at).map(|(it, at)| it.places[at]),
            leads_to: spots.is_some().then(|| leads_to(position)),
        });
    }
    let data = json!({
    "title": explainer.game_phrase(&first, "title")?,
    "moves": explainer.game_phrase(&first, "moves")?,
    "rules": explainer.game_phrase(&rows[rows.len() - 1].position, "rules")?,
    "show": show,
    "layout": layout,
    "drawing": drawing,
    "side": rows.len().isqrt(),
    "cells": cells,
    });
    Ok(explainer.templates.html("page/fill.html", &data)?)
}

fn check(rows: &[Row]) -> Result<()> {
    if rows.len() > MAX_CHARTED {
        bail!(
            "a table to fill in may have at most {MAX_CHARTED} positions, and this one has {}",
            rows.len()
        );
    }
    let states: BTreeSet<_> = rows.iter().map(|row| &row.position.state).collect();
    for row in rows {
        let position = &row.position;
        if position.is_misere() {
            bail!("misère play has no Grundy values to fill in");
        }
        if row.grundy.is_none() {
            bail!("the Grundy value of `{position}` is out of reach");
        }
        let reached = options(position).concat();
        if let Some(outside) = reached.into_iter().find(|state| !states.contains(state)) {
            bail!(
                "this table cannot be filled in from itself: `{position}` leads to `{}`, which is not in it",
                position.with_state(outside)
            );
        }
    }
    Ok(())
}

#[derive(Serialize)]
struct Cell<'a> {
    position: &'a Position,
    state: &'a [u64],
    label: String,
    /// A Grundy value, or P or N.
    value: Value,
    next: Option<String>,
    row: Option<String>,
    /// Where the label alone does not tell the position.
    words: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<Place>,
    #[serde(skip_serializing_if = "Option::is_none")]
    leads_to: Option<Vec<String>>,
}

/// The states one move away, as in `2 3,1 3`.
fn next_states(position: &Position) -> String {
    let moves = position.moves();
    let states = BTreeSet::from_iter(moves.iter().map(|legal| position.after(&legal).state));
    join(states.iter().rev().map(|state| join(state, " ")), ",")
}

fn leads_to(position: &Position) -> Vec<String> {
    let reached = options(position).concat();
    reached.iter().map(|next| label(position, next)).collect()
}
