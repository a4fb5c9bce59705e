//! The kinds of position, one file each. Games with the same layout share its ranges, its way of
//! typing a move and its starters. Nothing outside `games` tells one from another by name.

mod bar;
mod first_move;
mod heaps;
mod layout;
mod node;
mod pair;
mod parts;
mod pile;
mod rows;
mod shrinking;
mod signature;
mod slide;
mod squares;
mod stairs;

use serde::Serialize;

pub use bar::Bar;
pub use first_move::FirstMove;
pub use heaps::Heaps;
pub use layout::{Arrangement, Charting, Layout, Ranges, Typing};
pub use node::Node;
pub use pair::Pair;
pub use parts::Parts;
pub use pile::{Limit, Pile};
pub use rows::Rows;
pub use signature::{Meaning, Meant, NoMove, Signature, Variable};
pub use slide::Slide;
pub use squares::Squares;
pub use stairs::Stairs;

use super::graph::{Drawing, Sizes, Spot};

/// What there is to see, as data for the `figures/` templates.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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
    /// Heaps that can split.
    Rows {
        rows: Vec<u64>,
        piece: Piece,
    },
    /// Two heaps, as the column and the row of a queen, counted from 0.
    Queen {
        heaps: Vec<u64>,
    },
    /// The coins on each stair, from the bottom.
    Stairs {
        stairs: Vec<u64>,
    },
    /// The squares that hold coins, which slide toward square 1.
    Slide {
        coins: Vec<u64>,
    },
    /// The length of each row of squares, from the top.
    Bar {
        rows: Vec<u64>,
    },
    /// `at` and `name` are the position's. A graph that is not whole shows only the next move.
    Graph {
        at: u64,
        name: String,
        spots: Vec<Spot>,
        is_whole: bool,
        /// Only once it is laid out, since that is much data.
        drawing: Option<Drawing>,
    },
    Sum {
        parts: Vec<Board>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Piece {
    Pin,
    Coin,
}

impl Board {
    /// Works out where a page draws each part, where its script cannot.
    pub fn lay_out(&mut self) {
        match self {
            Self::Graph {
                spots,
                is_whole: true,
                drawing,
                ..
            } => *drawing = Some(Drawing::of(spots, Sizes::BOARD)),
            Self::Sum { parts } => parts.iter_mut().for_each(Self::lay_out),
            _ => {}
        }
    }
}
