//! What a game must say about itself. Everything else derives from `moves` and `after`.

use serde::Serialize;
use serde_json::{Value, json};

use super::{Board, Formulas, Move, MoveSet, Position, Teaching, total};
use crate::text::join;

/// The numbers that change during a game: the line that the player protocol sends.
pub type State = Vec<u64>;

pub trait Rules {
    /// The notation between the game's name and its ending: the numbers, and then any settings.
    fn arguments(&self, state: &[u64]) -> String {
        join(state, " ")
    }

    fn moves(&self, state: &[u64]) -> MoveSet;

    /// A move that can be written in two ways, in the way that [`Rules::moves`] lists it.
    fn respell(&self, _state: &[u64], given: Move) -> Move {
        given
    }

    /// The state after a move from [`Rules::moves`].
    fn after(&self, state: &[u64], legal: &[u64]) -> State;

    /// At least as many moves as the game can still last, not counting splits that take nothing.
    /// The default is for a state that only counts coins, of which every other move takes some.
    fn size(&self, state: &[u64]) -> u128 {
        total(state)
    }

    fn board(&self, state: &[u64]) -> Board;

    /// Whether shuffling the numbers of a state changes the game.
    fn order_matters(&self) -> bool {
        true
    }

    /// One state for all those that differ only in the order of their heaps.
    fn canonical(&self, mut state: State) -> State {
        if !self.order_matters() {
            state.sort_unstable();
        }
        state
    }

    /// The games of a sum, each under normal play.
    fn parts(&self, _state: &[u64]) -> Vec<Position> {
        Vec::new()
    }
}

/// A whole game. Nothing implements this by hand.
pub trait Ruleset: Rules + Formulas + Teaching + Send + Sync {
    /// Every field of the game's type that is not marked `#[serde(skip)]`. Templates see them, and
    /// they key the search's memory, so a new setting cannot be left out of that by mistake.
    fn settings(&self) -> Value;
}

impl<Game: Rules + Formulas + Teaching + Serialize + Send + Sync> Ruleset for Game {
    fn settings(&self) -> Value {
        json!(self)
    }
}
