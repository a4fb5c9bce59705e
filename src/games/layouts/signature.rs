//! What a function that plays a game is given, and what it may give back.

use serde::Serialize;

use super::first_move::{FirstMove, by_size};
use crate::error::Result;
use crate::games::Game;

pub trait Signature {
    /// The names for the position as a list, the most natural first. None if it is not one.
    fn list_names(&self) -> &'static [&'static str];

    /// The names for single numbers of the position.
    fn number_names(&self) -> &'static [(&'static str, Variable)] {
        &[]
    }

    /// What a result may mean. The first is the protocol's own answer.
    fn meanings(&self) -> &'static [Meaning] {
        &[Meaning::Move]
    }

    /// How many numbers a move has: in a sum, a move in each of its games.
    fn move_widths(&self, _game: &Game) -> Vec<usize> {
        vec![2]
    }

    /// How many numbers at the start of a move are places, which a program may count from 0.
    fn places_in_a_move(&self) -> usize {
        0
    }

    /// The protocol's move for taking from the heap with this number, or why there is none.
    fn taking(&self, _state: &[i64], heap: i64, take: i64) -> Meant {
        Ok(vec![heap, take])
    }

    /// The same for the move that leaves `after`, which has as many numbers as `state`.
    fn leaving(&self, state: &[i64], after: &[i64]) -> Meant {
        taken_from_one(self, state, after)
    }

    /// The template that holds a starter's first move, if one is written for this layout alone.
    fn own_starter(&self, _game: &Game) -> Option<&'static str> {
        None
    }

    /// Whether a starter can give this result.
    fn starter_can_return(&self, meaning: Meaning) -> bool {
        matches!(
            meaning,
            Meaning::Move | Meaning::HeapTake | Meaning::TakeHeap
        )
    }

    /// Says how a starter finds a legal move.
    fn first_move(&self, game: &Game, search: &mut FirstMove) -> Result<()> {
        by_size(game, search)
    }
}

/// The numbers of a move, legal or not, or why a result is no move at all.
pub type Meant = std::result::Result<Vec<i64>, NoMove>;

/// `templates/check/faults.txt` words each.
#[derive(Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum NoMove {
    NotWhole { text: String },
    WrongLength { after: Vec<i64>, length: usize },
    NoCoin { coin: i64 },
    Unchanged { after: Vec<i64> },
    SeveralChanges { after: Vec<i64> },
    NothingBelow { after: Vec<i64> },
}

/// Each place, counted from 1, whose number differs, and how much it lost.
pub fn losses(state: &[i64], after: &[i64]) -> Vec<(i64, i64)> {
    let pairs = (1..).zip(state.iter().zip(after));
    let lost = pairs.map(|(place, (old, new))| (place, old.saturating_sub(*new)));
    lost.filter(|&(_, lost)| lost != 0).collect()
}

pub fn taken_from_one(layout: &(impl Signature + ?Sized), state: &[i64], after: &[i64]) -> Meant {
    match losses(state, after)[..] {
        [(heap, take)] => layout.taking(state, heap, take),
        [] => Err(NoMove::Unchanged {
            after: after.into(),
        }),
        _ => Err(NoMove::SeveralChanges {
            after: after.into(),
        }),
    }
}

/// Something that the position decides.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Variable {
    List,
    Length,
    /// One number of the protocol's line.
    Part(usize),
    /// The largest legal take, in a game whose line does not hold it.
    LargestTake,
    /// Half of the limit: in Fibonacci Nim, the take before this one.
    HalfLimit,
    /// One item of the list, counted from 0.
    Heap(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meaning {
    Take,
    Left,
    HeapTake,
    TakeHeap,
    HeapLeft,
    LeftHeap,
    Heaps,
    FromTo,
    Move,
}

impl Meaning {
    pub fn name(self) -> &'static str {
        match self {
            Self::Take => "take",
            Self::Left => "left",
            Self::HeapTake => "heap,take",
            Self::TakeHeap => "take,heap",
            Self::HeapLeft => "heap,left",
            Self::LeftHeap => "left,heap",
            Self::Heaps => "heaps",
            Self::FromTo => "from,to",
            Self::Move => "move",
        }
    }

    /// Whether it is the new position, which a function may leave in place of the old.
    pub fn is_position(self) -> bool {
        matches!(self, Self::Left | Self::Heaps)
    }
}
