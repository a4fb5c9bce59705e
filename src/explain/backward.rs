//! Backward induction, for the games that have no formula.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::chart::cell;
use super::{Explainer, Refutation};
use crate::error::Result;
use crate::games::{MAX_LISTED, Move, Position};
use crate::render::with;
use crate::solve::{Outcome, Row};

/// Past this many positions a chart is no help to a reader.
const MAX_CHART: usize = 250;
/// A longer chart that does not fall into rows gives only its P-positions.
const MAX_UNBROKEN_CHART: usize = 30;
const MAX_MOVES_COMPARED: u128 = 1000;

impl Explainer<'_> {
    pub(super) fn work_backwards(&mut self, position: &Position) -> Result<Value> {
        let (mut chart, mut losing, mut is_sorted) = (None, None, false);
        if let Some(positions) = reachable(position, MAX_CHART) {
            let is_jumble = positions.len() > MAX_UNBROKEN_CHART && is_one_row_of_lists(&positions);
            let is_clear = have_own_places(&positions);
            is_sorted = positions
                .iter()
                .any(|it| !it.rules.order_matters() && it.state.len() > 1);
            let mut rows = Vec::new();
            for position in positions {
                rows.push(Row::without_value(position, &mut self.solver)?);
            }
            chart = Some(self.chart(&rows, Some(position))?);
            if is_jumble || !is_clear {
                losing = Some(self.losing_chart(&rows, position, is_clear)?);
            }
        }
        let best = self.solver.winning_moves(position)?.first();
        let replies = best
            .map(|best| self.options(&position.after(&best)))
            .transpose()?;
        Ok(json!({
            "chart": chart,
            "losing": losing,
            "is_sorted": is_sorted,
            "here": self.options(position)?,
            "next": replies,
        }))
    }

    /// The P-positions alone, in words unless their labels tell them apart.
    fn losing_chart(&self, rows: &[Row], current: &Position, by_label: bool) -> Result<Value> {
        let mut cells = Vec::new();
        for row in rows.iter().filter(|row| row.outcome == Outcome::P) {
            let label = if by_label {
                row.position.label()
            } else {
                self.describe(&row.position)?.words
            };
            cells.push(cell(row, label, Some(current)));
        }
        // Empty piles differ only in their limits, which go unsaid.
        cells.dedup();
        Ok(json!({ "rows": [{ "title": null, "cells": cells }] }))
    }

    /// The first few moves, each with its outcome and with the reply that would punish it.
    fn options(&mut self, position: &Position) -> Result<Value> {
        let moves = position.moves();
        let (mut listed, count) = match distinct_moves(position) {
            Some(distinct) => {
                let count = distinct.len() as u128;
                (distinct, count)
            }
            None => (moves.iter().take(MAX_LISTED).collect(), moves.count()),
        };
        listed.truncate(MAX_LISTED);
        // A list that is cut short must still show the win.
        let winning = self.solver.winning_moves(position)?;
        if let Some(best) = winning
            .first()
            .filter(|_| !listed.iter().any(|it| winning.contains(it)))
        {
            listed.pop();
            listed.push(best);
        }
        let mut options = Vec::new();
        for candidate in listed {
            let Refutation { made, reply } = self.refute(position, &candidate)?;
            let sequel = json!({ "wins": winning.contains(&candidate), "reply": reply });
            options.push(with(made, sequel));
        }
        Ok(json!({ "count": count as u64, "is_merged": count < moves.count(), "options": options }))
    }
}

/// One move to each position, whatever the order of its heaps, unless there are too many.
pub(super) fn distinct_moves(position: &Position) -> Option<Vec<Move>> {
    let (moves, mut seen) = (position.moves(), BTreeSet::new());
    let is_new = |legal: &Move| seen.insert(position.after(legal).canonical_state());
    (moves.count() <= MAX_MOVES_COMPARED).then(|| moves.iter().filter(is_new).collect())
}

/// Not so where a label leaves out a limit that changes.
pub(super) fn have_own_places(positions: &[Position]) -> bool {
    let places = positions.iter().map(|it| it.rules.chart_place(&it.state));
    BTreeSet::from_iter(places).len() == positions.len()
}

fn is_one_row_of_lists(positions: &[Position]) -> bool {
    positions
        .iter()
        .all(|it| it.chart_row() == positions[0].chart_row())
        && positions.iter().any(|it| it.label().contains(' '))
}

/// Every position that the game can still reach, nearest the end first, if there are at most
/// `most`. Those that differ only in the order of their heaps are one.
pub(super) fn reachable(start: &Position, most: usize) -> Option<Vec<Position>> {
    let mut seen = BTreeSet::from([start.canonical_state()]);
    let mut found = vec![start.with_state(start.canonical_state())];
    let mut done = 0;
    while let Some(position) = found.get(done).cloned() {
        done += 1;
        for legal in position.moves().iter() {
            let next = position.after(&legal).canonical_state();
            if seen.insert(next.clone()) {
                found.push(position.with_state(next));
            }
            if found.len() > most {
                return None;
            }
        }
    }
    found.sort_by(|one, other| (one.size(), &other.state).cmp(&(other.size(), &one.state)));
    if start.layout().is_pile() {
        // Each limit has a row, and the limit of the last turns comes first.

        found.sort_by_key(|it| Reverse(it.chart_row().abs_diff(start.chart_row())));
    }
    Some(found)
}
