//! Reading the line with which a harness replies.

use data_encoding::HEXLOWER;
use regex::regex;

use crate::referee::protocol::{self, Line};
use crate::text::join;

/// A result is flattened to these.
#[derive(Clone, Debug, PartialEq)]
pub enum Part {
    Number(i64),
    Text(String),
    /// No result, in the language's own word for that.
    Nothing(String),
    /// The function ended the program.
    Exit,
    Other(String),
}

/// What one call showed.
#[derive(Clone, Debug, Default)]
pub struct Shown {
    /// With any out-parameters.
    pub result: Vec<Part>,
    /// Whatever held the position, after the call.
    pub holder: Vec<Part>,
    /// Further places, which discovery watches.
    pub watched: Vec<Vec<Part>>,
}

impl Part {
    pub fn is_nothing(&self) -> bool {
        matches!(self, Self::Nothing(_) | Self::Exit)
    }

    /// Text gives each number in it, and with `first_heap` a heap's letter too.
    pub fn numbers(&self, first_heap: Option<i64>) -> Vec<Option<i64>> {
        let text = match self {
            Self::Number(number) => return vec![Some(*number)],
            Self::Text(text) => text,
            _ => return vec![None],
        };
        let pattern = regex!(r"-?[0-9]+(\.[0-9]+)?|\p{L}+");
        let tokens: Vec<&str> = pattern.find_iter(text).map(|it| it.as_str()).collect();
        let is_word = |token: &str| token.starts_with(char::is_alphabetic);
        // In a sentence, a small `a` is an article.
        let is_sentence = tokens.iter().any(|it| is_word(it) && it.len() > 1);
        let read = |token: &&str| match token.as_bytes() {
            [letter @ b'A'..=b'H'] => first_heap.map(|it| Some(it + i64::from(letter - b'A'))),
            [letter @ b'a'..=b'h'] if !is_sentence => {
                first_heap.map(|it| Some(it + i64::from(letter - b'a')))
            }
            _ if is_word(token) => None,
            _ => Some(token.strip_suffix(".0").unwrap_or(token).parse().ok()),
        };
        let numbers: Vec<Option<i64>> = tokens.iter().filter_map(read).collect();
        if numbers.is_empty() {
            vec![None]
        } else {
            numbers
        }
    }

    fn read(word: &str) -> Option<Self> {
        Some(match word.split_at_checked(1)? {
            ("\"", digits) => Self::Text(from_hex(digits)),
            ("~", digits) => Self::Nothing(from_hex(digits)),
            ("'", digits) => Self::Other(from_hex(digits)),
            _ if word == "exit" => Self::Exit,
            _ => Self::Number(word.parse().ok().or_else(|| match protocol::read(word) {
                Line::Numbers(saturated) => saturated.first().copied(),
                _ => None,
            })?),
        })
    }
}

pub fn from_hex(digits: &str) -> String {
    let bytes = HEXLOWER.decode(digits.as_bytes()).unwrap_or_default();
    String::from_utf8_lossy(&bytes).into_owned()
}

/// The values of a reply, or `None` if it tells why there are none.
pub fn values(line: &str) -> Option<Vec<Vec<Part>>> {
    if let Some(digits) = line.trim().strip_prefix("value ") {
        return Some(vec![vec![Part::Other(from_hex(digits))]]);
    }
    let parts = |value: &str| match value.split_whitespace().map(Part::read).collect() {
        // A teacher's own harness may decorate its numbers, as a player may.
        None => match protocol::read(value) {
            Line::Numbers(numbers) => Some(numbers.into_iter().map(Part::Number).collect()),
            _ => None,
        },
        parts => parts,
    };
    line.split('|').map(parts).collect()
}

/// A result that is no move, as the student would write it.
pub fn described(parts: &[Part]) -> String {
    let word = |part: &Part| match part {
        Part::Number(number) => number.to_string(),
        Part::Text(text) => format!("{text:?}"),
        Part::Nothing(text) | Part::Other(text) => text.clone(),
        Part::Exit => "exit".to_owned(),
    };
    match parts {
        [only] => word(only),
        _ => format!("[{}]", join(parts.iter().map(word), ", ")),
    }
}
