//! Reading a move as a person writes it: "1 2", "take 2 from heap 1", "3 -> 1" or "1 4 5".

use serde_json::json;

use super::LONGEST_ANSWER;
use crate::explain::Explainer;
use crate::games::{Board, Move, Position};

#[derive(Debug, PartialEq, Eq)]
pub enum Misread {
    Unreadable,
    Illegal,
    /// It could mean either of these.
    Ambiguous(Move, Move),
}

impl Misread {
    /// What to tell the person, so that the next try succeeds.
    pub fn word(&self, position: &Position, explainer: &Explainer) -> crate::error::Result<String> {
        let (part, meanings) = match self {
            Self::Unreadable => ("unreadable", Vec::new()),
            Self::Illegal => ("illegal", Vec::new()),
            Self::Ambiguous(one, other) => (
                "ambiguous",
                vec![
                    explainer.describe_move(position, one)?,
                    explainer.describe_move(position, other)?,
                ],
            ),
        };
        let data = json!({
            "meanings": meanings,
            "legal": explainer.game_phrase(position, "legal")?,
            "how_to_move": explainer.game_phrase(position, "how-to-move")?,
        });
        explainer
            .templates
            .phrase(&format!("play.txt#{part}"), &data)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Token<'a> {
    Number(u64),
    /// "second", "2nd".
    Ordinal(u64),
    Word(&'a str),
}

const NUMBER_WORDS: [&str; 13] = [
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "eleven", "twelve",
];
const ORDINAL_WORDS: [&str; 8] = [
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth",
];

pub fn read_move(position: &Position, text: &str) -> Result<Move, Misread> {
    let text = text.to_lowercase();
    let text = ["-->", "->", "=>", "→", "⇒"]
        .iter()
        .fold(text, |text, arrow| text.replace(arrow, " to "));
    let tokens = tokens(&text).ok_or(Misread::Unreadable)?;
    let numbers: Vec<u64> = tokens
        .iter()
        .filter_map(|token| {
            if let Token::Number(number) = token {
                Some(*number)
            } else {
                None
            }
        })
        .collect();
    let is_bare = numbers.len() == tokens.len();
    let mut meant = match position.rules.board(&position.state) {
        Board::Strip { coins, .. } => match numbers.as_slice() {
            [_, _] => vec![Move(numbers)],
            [from] => position
                .moves()
                .iter()
                .filter(|legal| legal.0[0] == *from)
                .collect(),
            squares if squares.len() == coins.len() => {
                leading_to(position, position.moves().iter(), squares)
            }
            _ => return Err(Misread::Unreadable),
        },
        Board::Pile { .. } if is_bare && numbers.len() == 1 => vec![Move(numbers)],
        Board::Pile { coins, .. } => {
            let takes = Clues::gather(&tokens)?.takes(&[coins])?;
            takes
                .into_iter()
                .map(|(_, take)| Move(vec![take]))
                .collect()
        }
        Board::Heaps { .. } if is_bare && numbers.len() == 2 => vec![Move(numbers)],
        Board::Heaps { heaps }
            if numbers.len() == heaps.len() && heaps.len() > 1 && lists_what_is_left(&tokens) =>
        {
            heaps_leading_to(position, &numbers)
        }
        Board::Heaps { heaps } => {
            let takes = Clues::gather(&tokens)?.takes(&heaps)?;
            takes
                .into_iter()
                .map(|(heap, take)| Move(vec![heap, take]))
                .collect()
        }
    };
    let legal = position.moves();
    meant.retain(|candidate| legal.contains(candidate));
    let first = meant.first().ok_or(Misread::Illegal)?;
    let result = |chosen: &Move| sorted(&position.after(chosen).state);
    match meant.iter().find(|other| result(other) != result(first)) {
        Some(other) => Err(Misread::Ambiguous(first.clone(), other.clone())),
        None => Ok(first.clone()),
    }
}

/// `None` for what is no one move: a sign, a fraction, a number too large to hold, a hedge.
fn tokens(text: &str) -> Option<Vec<Token<'_>>> {
    let letters: Vec<char> = text.chars().take(LONGEST_ANSWER + 1).collect();
    let is_inexact = |pair: &[char]| "-−./".contains(pair[0]) && pair[1].is_ascii_digit();
    if letters.len() > LONGEST_ANSWER || letters.windows(2).any(is_inexact) {
        return None;
    }
    let words = text
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty());
    let words = words.filter(|word| {
        ![
            "the", "coin", "coins", "number", "and", "i", "would", "away",
        ]
        .contains(word)
    });
    let place_in = |list: &[&str], word| {
        list.iter()
            .position(|known| *known == word)
            .map(|index| index as u64)
    };
    words
        .map(|word| {
            let digits = word.trim_end_matches(|letter: char| !letter.is_ascii_digit());
            Some(match &word[digits.len()..] {
                "not" | "or" | "don" | "dont" => return None,
                _ if digits.is_empty() => (place_in(&NUMBER_WORDS, word).map(Token::Number))
                    .or(place_in(&ORDINAL_WORDS, word).map(|index| Token::Ordinal(index + 1)))
                    .unwrap_or(Token::Word(word)),
                "" => Token::Number(digits.parse().ok()?),
                "st" | "nd" | "rd" | "th" => Token::Ordinal(digits.parse().ok()?),
                _ => return None,
            })
        })
        .collect()
}

fn lists_what_is_left(tokens: &[Token]) -> bool {
    let rest = match tokens {
        [Token::Word("leave" | "leaving" | "to" | "nim"), rest @ ..] => rest,
        _ => tokens,
    };
    rest.iter().all(|token| matches!(token, Token::Number(_)))
}

fn sorted(numbers: &[u64]) -> Vec<u64> {
    let mut numbers = numbers.to_vec();
    numbers.sort_unstable();
    numbers
}

fn leading_to(position: &Position, moves: impl Iterator<Item = Move>, left: &[u64]) -> Vec<Move> {
    let mut moves: Vec<Move> = moves
        .filter(|legal| sorted(&position.after(legal).state) == sorted(left))
        .collect();
    moves.sort_by_key(|legal| position.after(legal).state != left);
    moves
}

fn heaps_leading_to(position: &Position, left: &[u64]) -> Vec<Move> {
    let taken = position
        .size()
        .checked_sub(left.iter().map(|&heap| u128::from(heap)).sum());
    let Some(taken) = taken.and_then(|taken| u64::try_from(taken).ok()) else {
        return Vec::new();
    };
    let legal = position.moves();
    let moves = (1..=left.len() as u64).map(|heap| Move(vec![heap, taken]));
    leading_to(
        position,
        moves.filter(|candidate| legal.contains(candidate)),
        left,
    )
}

/// What a sentence says about a move.
#[derive(Default)]
struct Clues {
    take: Option<u64>,
    left: Option<u64>,
    heap_number: Option<u64>,
    heap_size: Option<u64>,
    /// "from 3" may give the heap's number or its size.
    heap_either: Option<u64>,
    takes_all: bool,
}

impl Clues {
    fn gather(tokens: &[Token]) -> Result<Self, Misread> {
        let mut clues = Self {
            takes_all: tokens.contains(&Token::Word("all")),
            ..Self::default()
        };
        let word = |index: Option<usize>| match index.and_then(|index| tokens.get(index)) {
            Some(Token::Word(word)) => *word,
            _ => "",
        };
        for (index, token) in tokens.iter().enumerate() {
            let (before, after) = (word(index.checked_sub(1)), word(Some(index + 1)));
            let is_heap = |word| matches!(word, "heap" | "pile" | "row" | "stack");
            let (slot, number) = match *token {
                Token::Word(_) => continue,
                Token::Ordinal(number) => (&mut clues.heap_number, number),
                Token::Number(number) => match (before, after) {
                    ("leave" | "leaving" | "leaves" | "to", _) | (_, "left") => {
                        (&mut clues.left, number)
                    }
                    ("take" | "takes" | "remove" | "all", _) => (&mut clues.take, number),
                    _ if is_heap(before) => (&mut clues.heap_number, number),
                    ("of" | "with", _) | (_, "to") => (&mut clues.heap_size, number),
                    ("from", _) if is_heap(after) => (&mut clues.heap_size, number),
                    ("from", _) => (&mut clues.heap_either, number),
                    _ => (&mut clues.take, number),
                },
            };
            if slot.replace(number).is_some() {
                return Err(Misread::Unreadable);
            }
        }
        Ok(clues)
    }

    /// Each heap, counted from 1, that fits every clue, with the number taken from it.
    fn takes(&self, heaps: &[u64]) -> Result<Vec<(u64, u64)>, Misread> {
        let left = self.left.or(self.takes_all.then_some(0));
        if self.take.is_none() && left.is_none() {
            return Err(Misread::Unreadable);
        }
        let fitting = (1..).zip(heaps).filter_map(|(number, &size)| {
            let take = self.take.or_else(|| size.checked_sub(left?))?;
            let fits = self.heap_number.is_none_or(|named| named == number)
                && self.heap_size.is_none_or(|named| named == size)
                && self
                    .heap_either
                    .is_none_or(|named| named == number || named == size)
                && left.is_none_or(|left| size.checked_sub(take) == Some(left));
            fits.then_some((number, take))
        });
        Ok(fitting.collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(position: &str, text: &str) -> Result<String, Misread> {
        read_move(&position.parse().unwrap(), text).map(|read| read.to_string())
    }

    #[test]
    fn a_move_can_be_written_in_many_ways() {
        let ways: [(&str, &str, &[&str]); 3] = [
            (
                "nim 3 4 5",
                "1 2",
                &[
                    "1 2",
                    "(1, 2)",
                    "Take 2 from heap 1.",
                    "heap 1, take two",
                    "3 -> 1",
                    "3→1",
                    "1 4 5",
                    "5, 4, 1",
                    "leave 1 4 5",
                    "take 2 coins from the first heap",
                    "2 from the heap of 3",
                    "reduce heap 1 to 1",
                    "take 2 from heap #1, leaving 1",
                    "take 2 from the 3-heap",
                    "heap 1 from 3 to 1",
                ],
            ),
            (
                "takeaway 23 max=3",
                "2",
                &[
                    "2",
                    "take 2",
                    "2 coins",
                    "leave 21",
                    "23 -> 21",
                    "take two, leaving 21",
                ],
            ),
            (
                "strip 1 2 4",
                "1 3",
                &["1 3", "1->3", "jump from 1 to 3", "2 3 4", "move coin 1"],
            ),
        ];
        for (position, expected, texts) in ways {
            for text in texts {
                assert_eq!(read(position, text).as_deref(), Ok(expected), "{text}");
            }
        }
    }

    #[test]
    fn nothing_unclear_is_guessed() {
        for text in ["take 2 from 3", "take 2"] {
            assert!(
                matches!(read("nim 3 4 5", text), Err(Misread::Ambiguous(..))),
                "{text}"
            );
        }
        for text in [
            "",
            "hello",
            "-1",
            "1.5",
            "1 or 2",
            "1 2 3 4",
            "99999999999999999999999",
        ] {
            assert_eq!(
                read("takeaway 23 max=3", text),
                Err(Misread::Unreadable),
                "{text}"
            );
        }
        for text in ["0", "4", "take 2, leaving 20", "22 -> 21"] {
            assert_eq!(
                read("takeaway 23 max=3", text),
                Err(Misread::Illegal),
                "{text}"
            );
        }
    }
}
