//! Reading a move as a person writes it: "1 2", "take 2 from heap 1", "3 -> 1" or "1 4 5".

pub(super) mod clues;
pub(super) mod leaving;
#[cfg(test)]
mod tests;
pub(super) mod tokens;
pub mod vocabulary;

use super::{Move, Position};
use tokens::{Token, lists_what_is_left, numbers, tokens};
use vocabulary::without_working;

pub const MAX_ANSWER_LENGTH: usize = 2000;
pub const ARROWS: [&str; 5] = ["-->", "->", "=>", "→", "⇒"];

#[derive(Debug, PartialEq, Eq)]
pub enum Misread {
    Unreadable,
    Illegal,
    /// It could mean either of these.
    Ambiguous(Move, Move),
}

/// The moves that a text could mean.
pub type Readings = Result<Vec<Move>, Misread>;

pub fn read_move(position: &Position, text: &str) -> Result<Move, Misread> {
    if text.chars().nth(MAX_ANSWER_LENGTH).is_some() {
        return Err(Misread::Unreadable);
    }
    // The working may follow a heading, as in "heap 1: 3 ⊕ 2 = 1, so take 2".
    let (heading, rest) = text
        .split_once(':')
        .filter(|(_, rest)| without_working(rest) != *rest)
        .unwrap_or(("", text));
    let colon = if heading.is_empty() { "" } else { ": " };
    let meant = legal_meanings(
        position,
        &format!("{heading}{colon}{}", without_working(rest)).to_lowercase(),
    )?;
    let first = meant.first().ok_or(Misread::Illegal)?;
    let result = |chosen: &Move| position.after(chosen).canonical_state();
    match meant.iter().find(|other| result(other) != result(first)) {
        Some(other) => Err(Misread::Ambiguous(first.clone(), other.clone())),
        None => Ok(first.clone()),
    }
}

/// Bare numbers are a move in the protocol's form or, if that is illegal, what the move leaves.
pub fn legal_meanings(position: &Position, text: &str) -> Readings {
    let legal = |meant: Vec<Move>| -> Vec<Move> {
        meant
            .into_iter()
            .filter_map(|candidate| position.legal(candidate))
            .collect()
    };
    let meant = legal(position.layout().read(position, text)?);
    let is_bare = |tokens: Vec<Token>| tokens.len() > 1 && numbers(&tokens).len() == tokens.len();
    if meant.is_empty() && position.parts().is_empty() && tokens(text).is_some_and(is_bare) {
        let left = position.layout().read(position, &format!("leave {text}"));
        return Ok(legal(left.unwrap_or_default()));
    }
    Ok(meant)
}

fn without_arrows(text: &str) -> String {
    (ARROWS.iter()).fold(text.to_owned(), |text, arrow| text.replace(arrow, " to "))
}

/// A move's text, taken apart.
pub struct Sentence {
    pub tokens: Vec<Token>,
    pub numbers: Vec<u64>,
    /// It has the form of the whole position after the move, as in "leave 1 4 5".
    pub lists_all: bool,
}

impl Sentence {
    pub fn read(position: &Position, text: &str) -> Result<Self, Misread> {
        let tokens = tokens(&without_arrows(text)).ok_or(Misread::Unreadable)?;
        let numbers = numbers(&tokens);
        Ok(Self {
            lists_all: numbers.len() == position.state.len() && lists_what_is_left(&tokens),
            tokens,
            numbers,
        })
    }

    /// Whether it is `count` numbers and nothing else, as the player protocol writes a move.
    pub fn is_bare(&self, count: usize) -> bool {
        self.numbers.len() == count && self.tokens.len() == count
    }
}
