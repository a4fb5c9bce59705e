//! Moves that differ in one number.

use serde::{Serialize, Serializer};
use serde_json::json;

use super::Move;

/// The most numbers in a move. A move in a sum of games that split has four.
const WIDEST: usize = 5;

/// The moves `stem, n, rest` for each `n` from `low` to `high` that `steps` allows. Searches make
/// millions of these, so they hold nothing on the heap.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(
    test,
    derive(ts_rs::TS),
    ts(type = "{ stem: number[], low: number, high: number, rest: (number | null)[] }")
)]
pub struct Run {
    /// The first move, padded with 0.
    first: [u64; WIDEST],
    width: u8,
    /// A bit for each place at which `n` stands.
    varied: u8,
    high: u64,
    steps: Steps,
}

#[derive(Clone, Copy, Debug)]
pub enum Steps {
    Every(u64),
    /// `low` plus any choice among the bits of `high - low`.
    Bits,
}

impl Run {
    pub fn new(stem: &[u64], low: u64, high: u64, steps: Steps) -> Self {
        let mut first = [0; WIDEST];
        first[..stem.len()].copy_from_slice(stem);
        first[stem.len()] = low;
        Self {
            first,
            width: stem.len() as u8 + 1,
            varied: 1 << stem.len(),
            high,
            steps,
        }
    }

    /// With one more number at the end of each move; `None` is `n` again.
    pub fn followed_by(mut self, last: Option<u64>) -> Self {
        self.first[self.width()] = last.unwrap_or(self.low());
        self.varied |= u8::from(last.is_none()) << self.width;
        self.width += 1;
        self
    }

    pub fn led_by(mut self, number: u64) -> Self {
        self.first.copy_within(..WIDEST - 1, 1);
        self.first[0] = number;
        self.varied <<= 1;
        self.width += 1;
        self
    }

    pub fn width(&self) -> usize {
        self.width.into()
    }

    pub fn first(&self) -> &[u64] {
        &self.first[..self.width()]
    }

    fn stem_length(&self) -> usize {
        self.varied.trailing_zeros() as usize
    }

    fn low(&self) -> u64 {
        self.first[self.stem_length()]
    }

    /// Each number of a move, or `None` where it is `n`.
    fn pattern(&self) -> impl Iterator<Item = Option<u64>> {
        let fixed =
            |(place, &number): (usize, &u64)| (self.varied >> place & 1 == 0).then_some(number);
        self.first().iter().enumerate().map(fixed)
    }

    pub fn count(&self) -> u64 {
        let span = self.high - self.low();
        match self.steps {
            Steps::Every(1) => span + 1,
            Steps::Every(step) => span / step + 1,
            Steps::Bits => 1 << span.count_ones(),
        }
    }

    pub fn nth(&self, index: u64) -> Move {
        let above_low = match self.steps {
            Steps::Every(step) => index * step,
            Steps::Bits => (0..u64::BITS)
                .map(|place| 1 << place)
                .filter(|bit| (self.high - self.low()) & bit != 0)
                .enumerate()
                .filter(|(place, _)| index >> place & 1 == 1)
                .map(|(_, bit)| bit)
                .sum(),
        };
        Move(
            self.pattern()
                .map(|fixed| fixed.unwrap_or(self.low() + above_low))
                .collect(),
        )
    }

    pub fn contains(&self, numbers: &[u64]) -> bool {
        let (low, Some(&number)) = (self.low(), numbers.get(self.stem_length())) else {
            return false;
        };
        (low..=self.high).contains(&number)
            && (self.pattern().map(|fixed| fixed.unwrap_or(number))).eq(numbers.iter().copied())
            && match self.steps {
                Steps::Every(step) => (number - low).is_multiple_of(step),
                Steps::Bits => (number - low) & !(self.high - low) == 0,
            }
    }
}

/// Without `steps`: a page is sent only legal moves, whose runs have no gaps.
impl Serialize for Run {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let rest: Vec<_> = self.pattern().skip(self.stem_length() + 1).collect();
        let stem = &self.first[..self.stem_length()];
        json!({ "stem": stem, "rest": rest, "low": self.low(), "high": self.high })
            .serialize(serializer)
    }
}
