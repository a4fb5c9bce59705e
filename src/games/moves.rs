//! Moves, and sets of them that may be far too large to list.

use std::fmt;

use serde::{Serialize, Serializer};

use super::join;
use crate::random::Random;

/// A move. It displays in the player protocol's form, such as `1 2`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Move(pub(crate) Vec<u64>);

impl Move {
    /// The numbers of the move, as the player protocol writes them.
    pub fn numbers(&self) -> &[u64] {
        &self.0
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&join(&self.0, " "))
    }
}

impl Serialize for Move {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Moves that differ only in their last number, which counts up from that of `first`.
#[derive(Clone, Debug)]
struct Run {
    first: Vec<u64>,
    count: u64,
}

impl Run {
    fn nth(&self, index: u64) -> Move {
        let mut numbers = self.first.clone();
        *numbers.last_mut().expect("a move has a number") += index;
        Move(numbers)
    }

    fn contains(&self, numbers: &[u64]) -> bool {
        let (Some((low, stem)), Some((last, other))) =
            (self.first.split_last(), numbers.split_last())
        else {
            return false;
        };
        stem == other
            && last
                .checked_sub(*low)
                .is_some_and(|index| index < self.count)
    }
}

/// Moves kept as runs, so that a heap of 10^18 is never enumerated.
#[derive(Clone, Debug, Default)]
pub struct MoveSet(Vec<Run>);

impl MoveSet {
    /// The moves `stem, low` to `stem, high`; none if `low` is above `high`.
    pub fn add_run(&mut self, stem: &[u64], low: u64, high: u64) {
        if low <= high {
            let first = [stem, &[low]].concat();
            self.0.push(Run {
                first,
                count: high - low + 1,
            });
        }
    }

    /// For a single pile: take from `low` to `high`.
    pub fn takes(low: u64, high: u64) -> Self {
        let mut moves = Self::default();
        moves.add_run(&[], low, high);
        moves
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn count(&self) -> u128 {
        self.0.iter().map(|run| u128::from(run.count)).sum()
    }

    pub fn contains(&self, candidate: &Move) -> bool {
        self.0.iter().any(|run| run.contains(&candidate.0))
    }

    pub fn first(&self) -> Option<Move> {
        self.nth(0)
    }

    pub fn nth(&self, mut index: u128) -> Option<Move> {
        for run in &self.0 {
            if index < u128::from(run.count) {
                return Some(run.nth(index as u64));
            }
            index -= u128::from(run.count);
        }
        None
    }

    pub fn iter(&self) -> impl Iterator<Item = Move> {
        self.0
            .iter()
            .flat_map(|run| (0..run.count).map(|index| run.nth(index)))
    }

    pub fn choose(&self, random: &mut Random) -> Option<Move> {
        if self.is_empty() {
            return None;
        }
        self.nth(random.below(self.count()))
    }
}

impl FromIterator<Move> for MoveSet {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        Self(
            moves
                .into_iter()
                .map(|Move(first)| Run { first, count: 1 })
                .collect(),
        )
    }
}
