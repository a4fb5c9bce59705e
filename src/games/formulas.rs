//! Closed forms, which spare the solver a search. A game need have none.

use super::values::{Period, Recipe, Sequence};
use super::{Ending, MoveSet};
use crate::error::Result;

pub trait Formulas {
    /// Refuses a position of normal play that is past what the closed forms below can do.
    fn check_reach(&self, _state: &[u64]) -> Result<()> {
        Ok(())
    }

    /// How many splits the closed forms below try in listing moves, which is what they cost.
    fn splits_tried(&self, _state: &[u64]) -> u64 {
        0
    }

    /// Every winning move of an unfinished game, where a closed form gives them.
    fn winning_moves(&self, state: &[u64], ending: Ending) -> Option<MoveSet> {
        (ending == Ending::Normal).then(|| self.moves_to(state, 0))?
    }

    /// Every move that leaves the Grundy value `wanted`, where a closed form gives them. They
    /// come in any order, until [`Formulas::in_order`].
    fn moves_to(&self, _state: &[u64], _wanted: u64) -> Option<MoveSet> {
        None
    }

    /// What [`Formulas::moves_to`] found, in the order in which it is to be listed.
    fn in_order(&self, moves: MoveSet) -> MoveSet {
        moves
    }

    /// The Grundy value, where a closed form gives it.
    fn grundy(&self, _state: &[u64]) -> Option<u64> {
        None
    }

    /// The period of the Grundy values of single heaps, if `max_work` steps prove one.
    fn period(&self, _state: &[u64], max_work: u64) -> Option<Period> {
        self.sequence()?.with_period(max_work).period
    }

    /// The same for the outcomes of misère play.
    fn misere_period(&self, _state: &[u64]) -> Option<Period> {
        None
    }

    /// The values of single heaps, where they are computed as a table.
    fn sequence(&self) -> Option<&Sequence> {
        None
    }

    /// What may be done to one heap of that table.
    fn recipe(&self) -> Option<&Recipe> {
        Some(&self.sequence()?.recipe)
    }
}
