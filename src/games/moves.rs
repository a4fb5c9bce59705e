//! Moves, and sets of them that may be far too large to list.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{LARGEST_NUMBER, join, whole_number};
use crate::error::Error;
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

impl FromStr for Move {
    type Err = Error;

    /// Reads the protocol's form.
    fn from_str(text: &str) -> Result<Self, Error> {
        text.split_whitespace()
            .map(|word| whole_number(word, LARGEST_NUMBER))
            .collect::<Result<_, _>>()
            .map(Self)
    }
}

impl<'de> Deserialize<'de> for Move {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?
            .parse()
            .map_err(serde::de::Error::custom)
    }
}

impl Serialize for Move {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// The moves `stem, low` to `stem, high`.
#[derive(Clone, Debug, Serialize)]
struct Run {
    stem: Vec<u64>,
    low: u64,
    high: u64,
}

impl Run {
    fn count(&self) -> u128 {
        u128::from(self.high - self.low) + 1
    }

    fn ending_in(&self, last: u64) -> Move {
        Move([self.stem.as_slice(), &[last]].concat())
    }

    fn contains(&self, numbers: &[u64]) -> bool {
        numbers
            .split_last()
            .is_some_and(|(last, stem)| stem == self.stem && (self.low..=self.high).contains(last))
    }
}

/// Moves kept as runs, so that a heap of 10^18 is never enumerated.
#[derive(Clone, Debug, Default, Serialize)]
pub struct MoveSet(Vec<Run>);

impl MoveSet {
    /// The moves `stem, low` to `stem, high`; none if `low` is above `high`.
    pub fn add_run(&mut self, stem: &[u64], low: u64, high: u64) {
        if low <= high {
            self.0.push(Run {
                stem: stem.to_vec(),
                low,
                high,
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
        self.0.iter().map(Run::count).sum()
    }

    pub fn contains(&self, candidate: &Move) -> bool {
        self.0.iter().any(|run| run.contains(&candidate.0))
    }

    pub fn first(&self) -> Option<Move> {
        self.nth(0)
    }

    pub fn nth(&self, mut index: u128) -> Option<Move> {
        for run in &self.0 {
            if index < run.count() {
                return Some(run.ending_in(run.low + index as u64));
            }
            index -= run.count();
        }
        None
    }

    pub fn iter(&self) -> impl Iterator<Item = Move> {
        self.0
            .iter()
            .flat_map(|run| (run.low..=run.high).map(|last| run.ending_in(last)))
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
        let alone = |Move(mut stem)| {
            stem.pop().map(|last| Run {
                stem,
                low: last,
                high: last,
            })
        };
        Self(moves.into_iter().filter_map(alone).collect())
    }
}
