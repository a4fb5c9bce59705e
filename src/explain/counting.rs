//! Take-away, shown as a total that counts up: the total is the number of coins that have gone.

use anyhow::{Result, bail};
use serde::Serialize;
use serde_json::{Value, json};

use super::arguments::Arguments;
use crate::explain::Explainer;
use crate::games::Position;

const MAX_TARGET: u64 = 200;

#[derive(Serialize)]
pub struct Count {
    target: u64,
    most: u64,
    misere: bool,
}

impl Count {
    pub fn of(start: &Position) -> Result<Self> {
        let (&[coins, limit], true) = (&start.state[..], start.rules.can_count_up()) else {
            bail!("only `takeaway` with no `step=` can count up, as in `takeaway 21 max=3`");
        };
        if !(1..=MAX_TARGET).contains(&coins) {
            bail!("a game can count up to a total from 1 to {MAX_TARGET}, and not to {coins}");
        }
        Ok(Self {
            target: coins,
            most: limit,
            misere: start.is_misere(),
        })
    }
}

/// The totals on which a player should stop.
pub fn totals(explainer: &mut Explainer, text: &str) -> Result<Value> {
    let start = Arguments::parse(text)?.position()?;
    let Count { target, .. } = Count::of(&start)?;
    let mut totals = Vec::new();
    for total in 1..=target {
        let mut state = start.state.clone();
        state[0] = target - total;
        if !explainer.solver.is_won(&start.with_state(state))? {
            totals.push(total);
        }
    }
    Ok(json!({ "totals": totals }))
}
