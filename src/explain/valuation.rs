//! Where a Grundy value comes from.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::Explainer;
use super::backward::{distinct_moves, have_own_places, reachable};
use crate::error::Result;
use crate::games::{MAX_LISTED, Position};
use crate::render::with;
use crate::solve::Row;

/// The methods whose own working gives the value. Any other position is valued by a chart.
const VALUING_METHODS: [&str; 6] = ["xor", "mod", "heap-values", "stairs", "gaps", "sum"];
const MAX_CHART: usize = 60;
const MAX_MOVES_VALUED: u128 = 100;

impl Explainer<'_> {
    /// The value of each position on the way to the end, if `method` gives none and they are few.
    pub(super) fn value_chart(
        &mut self,
        position: &Position,
        method: &str,
    ) -> Result<Option<Value>> {
        let positions =
            (!VALUING_METHODS.contains(&method)).then(|| reachable(position, MAX_CHART));
        let Some(positions) = positions.flatten().filter(|it| have_own_places(it)) else {
            return Ok(None);
        };
        let mut rows = Vec::new();
        for position in positions {
            rows.push(Row::solved(position, &mut self.solver)?);
        }
        self.chart(&rows, Some(position)).map(Some)
    }

    /// The last step to `value`: the values one move away, and the moves if they are few.
    pub fn mex_working(&mut self, position: &Position, method: &str, value: u64) -> Result<Value> {
        let is_short = position.moves().count() <= MAX_MOVES_VALUED;
        let moves = is_short.then(|| distinct_moves(position)).flatten();
        let valued: Option<Vec<_>> = moves.and_then(|moves| {
            let valued = |legal| Some((self.solver.grundy(&position.after(&legal)).ok()??, legal));
            moves.into_iter().map(valued).collect()
        });
        let mut options = Vec::new();
        for (value, legal) in valued.iter().filter(|it| it.len() <= MAX_LISTED).flatten() {
            options.push(with(
                self.describe_move(position, legal)?,
                json!({ "value": value }),
            ));
        }
        let is_merged = (options.len() as u128) < position.moves().count();
        Ok(json!({
            "value": value,
            "reached": valued.map(|valued| BTreeSet::from_iter(valued.into_iter().map(|it| it.0))),
            "options": options,
            "is_merged": is_merged,
            "chart": self.value_chart(position, method)?,
        }))
    }
}
