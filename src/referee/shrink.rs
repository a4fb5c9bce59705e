//! Making a failure as small as it will go, and making sure of it.

use super::Pace;
use super::examiner::Examiner;
use super::exercise::Exercise;
use super::judge::{Exchange, Verdict};
use super::positions::smallness;
use crate::error::Result;
use crate::games::{Position, State};

/// What shrinking may spend. An answer costs 1, and whatever restarts the program costs more.
const BUDGET: usize = 1500;
const COST_OF_A_RESTART: usize = 50;
/// A program that chooses at random may need a few tries to repeat itself.
const CONFIRMING_TRIES: usize = 20;

impl Examiner<'_> {
    /// A smaller position that fails in the same way, among those that the exercise could ask.
    pub async fn shrink(&mut self, exercise: &Exercise, mut failure: Exchange) -> Result<Exchange> {
        // Each further timeout would keep the student waiting, and the stages ask smallest first.
        if self.has_given_up() || is_costly(&failure) {
            return Ok(failure);
        }
        let mut asked: std::collections::HashSet<State> = self
            .exchanges
            .iter()
            .map(|exchange| exchange.position.state.clone())
            .collect();
        let mut spent = 0;
        'smaller: loop {
            for candidate in smaller(exercise, &failure.position) {
                if spent >= BUDGET {
                    break;
                }
                if !self.is_within_reach(&candidate) || !asked.insert(candidate.state.clone()) {
                    continue;
                }
                let exchange = self.ask_aside(candidate).await?;
                spent += self.cost(&exchange);
                if exchange.verdict == failure.verdict {
                    failure = exchange;
                    continue 'smaller;
                }
            }
            return Ok(failure);
        }
    }

    /// Whether the program fails again when it is asked again; `None` if it was not asked.
    pub async fn confirm(&mut self, failure: &Exchange) -> Result<Option<bool>> {
        let has_ever_answered = self.exchanges.iter().any(|exchange| exchange.reply.is_ok());
        if is_costly(failure) && !has_ever_answered {
            return Ok(None);
        }
        let tries = if is_costly(failure) || self.player.pace() == Pace::RunPerQuestion {
            1
        } else {
            CONFIRMING_TRIES
        };
        for _ in 0..tries {
            if self.ask_aside(failure.position.clone()).await?.verdict != Verdict::Correct {
                return Ok(Some(true));
            }
        }
        Ok(Some(false))
    }

    fn cost(&self, exchange: &Exchange) -> usize {
        match exchange.reply {
            _ if is_costly(exchange) => BUDGET,
            Ok(_) if self.player.pace() == Pace::Resident => 1,
            _ => COST_OF_A_RESTART,
        }
    }
}

fn is_costly(exchange: &Exchange) -> bool {
    exchange.reply.is_err() && exchange.verdict != Verdict::Crash
}

/// Positions below `position`, the boldest first.
fn smaller(exercise: &Exercise, position: &Position) -> Vec<Position> {
    let lines = position.layout().smaller(position);
    let positions = lines
        .iter()
        .filter_map(|line| exercise.game.position_from_line(line).ok());
    positions
        .filter(|candidate| {
            !candidate.is_finished()
                && smallness(candidate) < smallness(position)
                && exercise.could_ask(candidate)
        })
        .collect()
}
