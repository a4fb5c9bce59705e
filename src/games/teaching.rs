//! What a game says for the sake of lessons and questions.

use serde_json::Value;

use super::{Ending, Hurdle, MoveSet};
use crate::text::join;

/// A working lists no more moves, or heaps, than this.
pub const MAX_LISTED: usize = 12;

pub trait Teaching {
    /// How a teacher would work the position out. Without one, it is worked backwards.
    fn method(&self, _state: &[u64], _ending: Ending) -> Option<Method> {
        None
    }

    /// What makes the position hard for a person, given its winning moves. A game that says
    /// nothing must not claim [`has_difficulties`](super::Family::has_difficulties).
    fn hurdles(&self, _state: &[u64], _ending: Ending, _winning: &MoveSet) -> Vec<Hurdle> {
        Vec::new()
    }

    /// Whether play from some opening can lead here.
    fn can_occur(&self, _state: &[u64]) -> bool {
        true
    }

    /// Whether it is one pile with a fixed limit, which can be told as a count up to a target.
    fn can_count_up(&self) -> bool {
        false
    }

    /// How many rows or terms its working has. Equally hard questions have the same number.
    fn steps(&self, state: &[u64]) -> usize {
        state.len()
    }

    /// Where the position stands in a chart: the number of its row, and its label there.
    fn chart_place(&self, state: &[u64]) -> (u64, String) {
        (0, join(state, " "))
    }
}

/// The working for a position: the name of a `methods/` template, and its figures.
pub struct Method {
    pub name: &'static str,
    pub working: Value,
}
