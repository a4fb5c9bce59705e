//! The chart that stands beside a board: every position that its game can reach.

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use serde_json::{Value, json};

use crate::explain::Explainer;
use crate::games::Position;
use crate::solve::{Row, Solver};

pub const MAX_CHARTED: usize = 500;

/// `starts`, and all that they lead to, solved and in the order of their numbers.
pub fn reachable(solver: &mut Solver, starts: Vec<Position>) -> Result<Vec<Row>> {
    let mut found = BTreeMap::new();
    let mut waiting = starts;
    while let Some(position) = waiting.pop() {
        if found.contains_key(&position.state) {
            continue;
        }
        let moves = position.moves();
        waiting.extend((moves.iter().take(MAX_CHARTED + 1)).map(|legal| position.after(&legal)));
        found.insert(position.state.clone(), position);
        if found.len() > MAX_CHARTED {
            bail!("this chart may have at most {MAX_CHARTED} positions, and the game reaches more");
        }
    }
    let solved = |position| Ok(Row::without_value(position, solver)?);
    found.into_values().map(solved).collect()
}

/// The rows of the `chart` figure.
pub fn rows_from(explainer: &mut Explainer, start: &Position) -> Result<Vec<Value>> {
    let mut solved = reachable(&mut explainer.solver, vec![start.clone()])?;
    solved.sort_by_key(|row| row.position.chart_row());
    let cell = |row: &Row| {
        json!({
            "position": row.position,
            "label": row.position.label(),
            "outcome": row.outcome,
            "current": row.position.state == start.state,
        })
    };
    Ok(explainer.chart_rows(&solved, cell)?)
}
