//! How a move is typed.

use serde::Deserialize;

use crate::games::Move;
use crate::text::join;

/// What a dialogue calls its first heap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "Written")]
pub enum FirstHeap {
    Zero,
    #[default]
    One,
    Letter(u8),
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "0, 1, \"A\" or \"a\"")]
enum Written {
    Number(i64),
    Text(String),
}

impl TryFrom<Written> for FirstHeap {
    type Error = &'static str;

    fn try_from(written: Written) -> Result<Self, Self::Error> {
        match written {
            Written::Number(0) => Ok(Self::Zero),
            Written::Number(1) => Ok(Self::One),
            Written::Text(text) if text.eq_ignore_ascii_case("a") => {
                Ok(Self::Letter(text.as_bytes()[0]))
            }
            _ => Err("`first-heap` must be 0 or 1, or the letter \"A\" or \"a\""),
        }
    }
}

impl FirstHeap {
    pub fn letter(self) -> Option<char> {
        match self {
            Self::Letter(letter) => Some(letter.into()),
            _ => None,
        }
    }

    /// `place` counts from 1, and may be that of no heap.
    fn name_of(self, place: i64) -> String {
        match self {
            Self::Zero => (place - 1).to_string(),
            Self::One => place.to_string(),
            Self::Letter(first) => char::from(first + (place - 1).rem_euclid(26) as u8).to_string(),
        }
    }

    /// `name` is a number, or a letter's place in the alphabet.
    pub fn place_of(self, name: i64) -> i64 {
        name.saturating_add((self == Self::Zero).into())
    }
}

/// What is typed for `{take}`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Amount {
    #[default]
    Take,
    /// The heap's new size.
    WhatIsLeft,
    Called(Calling),
}

/// In a game that counts up, how a move from 4 to 7 is typed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Calling {
    /// `5 6 7`.
    All,
    /// `7`.
    Last,
    /// `3`, and then each number on a line of its own.
    HowManyThenEach,
}

impl Calling {
    pub const WAYS: [Self; 3] = [Self::All, Self::Last, Self::HowManyThenEach];

    pub fn lines(self, count: i64, take: i64) -> Vec<String> {
        let called = count + 1..=count + take;
        match self {
            Self::All => vec![join(called, " ")],
            Self::Last => vec![(count + take).to_string()],
            Self::HowManyThenEach => [take]
                .into_iter()
                .chain(called)
                .map(|it| it.to_string())
                .collect(),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct MoveForm {
    /// With the slots `{heap}` and `{take}`.
    pub lines: Vec<String>,
    pub first_heap: FirstHeap,
    /// For heaps that have names of their own.
    pub names: Vec<String>,
    pub amount: Amount,
}

impl MoveForm {
    /// `numbers` are those of a protocol answer, legal or not.
    pub fn typed(&self, numbers: &[i64]) -> Vec<String> {
        let (heap, take) = match *numbers {
            [heap, take] => (heap, take),
            _ => (1, numbers[0]),
        };
        let own = (1..).zip(&self.names).find(|(place, _)| *place == heap);
        let name = own.map_or(self.first_heap.name_of(heap), |(_, name)| name.clone());
        let fill = |line: &String| {
            line.replace("{heap}", &name)
                .replace("{take}", &take.to_string())
        };
        self.lines.iter().map(fill).collect()
    }

    pub fn calling(&self) -> Option<Calling> {
        match self.amount {
            Amount::Called(calling) => Some(calling),
            _ => None,
        }
    }

    pub fn numbers_its_heaps(&self) -> bool {
        self.first_heap.letter().is_none() && self.names.is_empty()
    }

    /// `3--1` is no move at all.
    pub fn allows_a_minus(&self) -> bool {
        !self.lines.concat().contains('-')
    }

    /// The line that names the heap, or else the amount.
    pub fn line_of(&self, is_heap: bool) -> usize {
        let is_wanted = |line: &String| line.contains("{heap}") == is_heap;
        self.lines.iter().position(is_wanted).unwrap_or(0)
    }
}

/// Signed, since the moves that are typed need not be legal.
pub fn numbers_of(made: &Move) -> Vec<i64> {
    made.0.iter().map(|&number| number as i64).collect()
}
