//! Closed forms where a game has them, the Sprague–Grundy theorem for sums, and otherwise search.

use super::Outcome;
use super::search::{Goal, MAX_POSITIONS, MAX_WORK, Memory};
use crate::error::{Error, Result};
use crate::games::{MoveSet, Position, nim_sum};
use crate::refusals::worded;
use crate::text::excerpt;

/// A Grundy value needs every move of every position, so it is searched only this far from the end.
const GRUNDY_REACH: u128 = 200;
const MAX_SPLITS_IN_ALL: u64 = 500_000_000;

/// Remembers what it has searched. Its limits hold for its whole life.
#[derive(Default)]
pub struct Solver {
    outcomes: Memory,
    grundy_values: Memory,
    splits_tried: u64,
}

impl Solver {
    pub fn outcome(&mut self, position: &Position) -> Result<Outcome> {
        let value = (self.value_by_theory(position)?)
            .or_else(|| self.outcomes.value(position, Goal::Outcome));
        match value {
            Some(0) => Ok(Outcome::P),
            Some(_) => Ok(Outcome::N),
            None => Err(past_limit(position)),
        }
    }

    /// For the player to move.
    pub fn is_won(&mut self, position: &Position) -> Result<bool> {
        Ok(self.outcome(position)? == Outcome::N)
    }

    pub fn winning_moves(&mut self, position: &Position) -> Result<MoveSet> {
        let winning = self.winning_moves_in_any_order(position)?;
        Ok(position.rules.in_order(winning))
    }

    /// Far quicker for long rows, whose splits are found a period apart.
    pub fn winning_moves_in_any_order(&mut self, position: &Position) -> Result<MoveSet> {
        if position.is_finished() {
            return Ok(MoveSet::default());
        }
        let is_by_theory = self.value_by_theory(position)?.is_some();
        if is_by_theory {
            self.count_splits(position)?;
        }
        if let Some(winning) = position
            .rules
            .winning_moves(&position.state, position.ending)
        {
            return Ok(winning);
        }
        let parts = position.parts();
        if is_by_theory && !parts.is_empty() {
            return self.winning_moves_of_sum(&parts);
        }
        self.moves_where(position, |solver, next| {
            let reply = solver.outcome(next).map_err(|_| past_limit(position))?;
            Ok(reply == Outcome::P)
        })
    }

    /// One position has a limit of its own, but a long game or an exercise has thousands.
    fn count_splits(&mut self, position: &Position) -> Result<()> {
        self.splits_tried += position.rules.splits_tried(&position.state);
        if self.splits_tried > MAX_SPLITS_IN_ALL {
            return Err(Error::TooLarge(worded!(
                "too-many-splits-in-all",
                most = MAX_SPLITS_IN_ALL
            )));
        }
        Ok(())
    }

    /// `None` under misère play, or where the value is out of reach.
    pub fn grundy(&mut self, position: &Position) -> Result<Option<u64>> {
        if position.is_misere() {
            return Ok(None);
        }
        if let Some(value) = self.value_by_theory(position)? {
            return Ok(Some(value));
        }
        if self.outcome(position)? == Outcome::P {
            return Ok(Some(0));
        }
        let is_in_reach = position.size() <= GRUNDY_REACH;
        Ok(is_in_reach
            .then(|| self.grundy_values.value(position, Goal::Grundy))
            .flatten())
    }

    /// The Grundy value of each game of a sum.
    pub fn values_of(&mut self, parts: &[Position]) -> Result<Vec<u64>> {
        parts.iter().map(|part| self.value_of_part(part)).collect()
    }

    fn value_of_part(&mut self, part: &Position) -> Result<u64> {
        self.grundy(part)?.ok_or_else(|| {
            Error::TooLarge(worded!(
                "value-out-of-reach",
                game = excerpt(&part.to_string(), 80),
                most = GRUNDY_REACH
            ))
        })
    }

    /// The Grundy value under normal play, if the position as a whole need not be searched.
    fn value_by_theory(&mut self, position: &Position) -> Result<Option<u64>> {
        if position.is_misere() {
            return Ok(None);
        }
        position.rules.check_reach(&position.state)?;
        Ok(match position.parts().as_slice() {
            [] => position.rules.grundy(&position.state),
            parts => Some(nim_sum(self.values_of(parts)?)),
        })
    }

    fn winning_moves_of_sum(&mut self, parts: &[Position]) -> Result<MoveSet> {
        let values = self.values_of(parts)?;
        let (total, mut winning) = (nim_sum(&values), MoveSet::default());
        for ((number, part), value) in (1..).zip(parts).zip(values).filter(|_| total != 0) {
            let aim = value ^ total;
            let moves = match part.rules.moves_to(&part.state, aim) {
                Some(moves) => part.rules.in_order(moves),
                None if aim == 0 => self.winning_moves(part)?,
                None => {
                    self.moves_where(part, |solver, next| Ok(solver.value_of_part(next)? == aim))?
                }
            };
            winning.add_led_by(number, moves);
        }
        Ok(winning)
    }

    /// The moves that leave a position which passes `test`.
    fn moves_where(
        &mut self,
        position: &Position,
        test: impl Fn(&mut Self, &Position) -> Result<bool>,
    ) -> Result<MoveSet> {
        let moves = position.moves();
        if moves.count() > MAX_POSITIONS as u128 {
            return Err(past_limit(position));
        }
        let mut passed = MoveSet::default();
        for candidate in moves.iter() {
            if test(self, &position.after(&candidate))? {
                passed.add(candidate.numbers());
            }
        }
        Ok(passed)
    }
}

fn past_limit(position: &Position) -> Error {
    Error::TooLarge(worded!(
        "search-limit",
        position = excerpt(&position.to_string(), 80),
        most = MAX_POSITIONS,
        steps = MAX_WORK
    ))
}
