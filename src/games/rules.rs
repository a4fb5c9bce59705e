//! What a game must say about itself. Everything else derives from `moves` and `after`.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Ending, Game, Move, MoveSet, Space};
use crate::error::Result;

/// The numbers that change during a game: the line that the player protocol sends.
pub type State = Vec<u64>;

/// The rules that a game's settings give, and the state that its numbers give.
pub type Start = (Arc<dyn Rules>, State);

/// One row of the catalogue.
pub struct Family {
    pub name: &'static str,
    /// The `KEY=VALUE` settings that it takes, in the order in which they are printed.
    pub keys: &'static [&'static str],
    /// A whole position, to show beside an error.
    pub example: &'static str,
    pub start: fn(&Game, &[u64]) -> Result<Start>,
    pub shape: fn(&Game) -> Result<Shape>,
    /// Where questions of each difficulty are looked for.
    pub question_spaces: fn(Difficulty, Ending) -> Vec<Space>,
    /// The sizes, up to a bound, beside which programs tend to slip.
    pub landmarks: fn(u64) -> Vec<u64>,
}

/// How the numbers of a state are arranged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Heaps,
    Pile,
    /// A pile, then the most that may be taken, which the notation calls `key`.
    LimitedPile {
        key: &'static str,
    },
    /// Different squares of a strip, in rising order.
    Squares {
        length: u64,
    },
}

pub trait Rules: Send + Sync {
    /// The notation between the game's name and its ending.
    fn arguments(&self, state: &[u64]) -> String;

    fn moves(&self, state: &[u64]) -> MoveSet;

    /// The state after a move from [`Rules::moves`].
    fn after(&self, state: &[u64], legal: &[u64]) -> State;

    /// The most moves that the game can still last.
    fn size(&self, state: &[u64]) -> u128;

    fn board(&self, state: &[u64]) -> Board;

    /// What the game's templates need to know besides the board.
    fn settings(&self) -> Value {
        Value::Null
    }

    /// Every winning move of an unfinished game, where a closed form gives them.
    fn winning_moves(&self, _state: &[u64], _ending: Ending) -> Option<MoveSet> {
        None
    }

    /// The Grundy value, where a closed form gives it.
    fn grundy(&self, _state: &[u64]) -> Option<u64> {
        None
    }

    /// A proved period of the game's table, and the first heap from which it holds.
    fn period(&self, _state: &[u64], _ending: Ending) -> Option<(u64, u64)> {
        None
    }

    /// How a teacher would work the position out. Without one, it is worked backwards.
    fn method(&self, _state: &[u64], _ending: Ending) -> Option<Method> {
        None
    }

    /// What makes the position hard for a person, given its winning moves.
    fn hurdles(&self, state: &[u64], ending: Ending, winning: &MoveSet) -> Vec<Hurdle>;

    /// How many rows or terms its working has. Equally hard questions have the same number.
    fn steps(&self, state: &[u64]) -> usize {
        state.len()
    }

    /// Where the position stands in a chart: the number of its row, and its label there.
    fn chart_place(&self, state: &[u64]) -> (u64, String) {
        (0, super::join(state, " "))
    }
}

/// What there is to see, as data for the `figures/` templates.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Board {
    Heaps {
        heaps: Vec<u64>,
    },
    /// `limit` is the most that may be taken now.
    Pile {
        coins: u64,
        limit: u64,
    },
    Strip {
        coins: Vec<u64>,
        length: u64,
        corners: Vec<u64>,
    },
}

/// The working for a position: the name of a `methods/` template, and its figures.
pub struct Method {
    pub name: &'static str,
    pub working: Value,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
}

/// One reason why a position is not easy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hurdle {
    pub difficulty: Difficulty,
    pub name: &'static str,
}

impl Hurdle {
    /// Counting by hand or pairing up is not enough: the method is needed.
    pub const NEEDS_METHOD: Self = Self::medium("needs-method");
    pub const OBVIOUS_MOVE_FAILS: Self = Self::hard("obvious-move-fails");
    pub const ENDING_MATTERS: Self = Self::hard("ending-matters");
    pub const LIMIT_BITES: Self = Self::hard("limit-bites");

    pub const fn medium(name: &'static str) -> Self {
        Self {
            difficulty: Difficulty::Medium,
            name,
        }
    }

    pub const fn hard(name: &'static str) -> Self {
        Self {
            difficulty: Difficulty::Hard,
            name,
        }
    }

    /// The hurdles whose conditions hold.
    pub fn among<const N: usize>(candidates: [(bool, Self); N]) -> Vec<Self> {
        candidates
            .into_iter()
            .filter(|(holds, _)| *holds)
            .map(|(_, hurdle)| hurdle)
            .collect()
    }
}

pub fn take(coins: u64) -> Move {
    Move(vec![coins])
}

pub fn powers_of_two(bound: u64) -> Vec<u64> {
    (0..63)
        .map(|power| 1 << power)
        .take_while(|&size| size <= bound)
        .collect()
}

pub fn powers_of_two_and_ten(bound: u64) -> Vec<u64> {
    let tens = (1..19)
        .map(|power| 10u64.pow(power))
        .take_while(|&size| size <= bound);
    powers_of_two(bound).into_iter().chain(tens).collect()
}
