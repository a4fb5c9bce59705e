//! Which variables change, and the values of those that do not.

use super::super::syntax::Term;
use super::super::tokens::{closing, is_name};
use super::Source;

/// What stands for the infinite bounds of an alpha-beta search.
pub const HUGE: i64 = 1_000_000_000;

impl Source {
    /// Whether the game may give the variable another value than the one it starts with.
    pub fn varies(&self, name: &str) -> bool {
        let mut values: Vec<Option<Term>> = Vec::new();
        for at in self.places(name) {
            match self.change_at(at) {
                Some("=") => values.push(self.literal_at(at + 2)),
                Some(_) => return true,
                None => {}
            }
        }
        values.iter().any(|it| it.is_none() || *it != values[0])
    }

    /// Whether it is given one value and keeps it. A struct's field may be filled without its name.
    pub fn is_constant(&self, name: &str) -> bool {
        !self.varies(name) && self.places(name).any(|at| self.change_at(at).is_some())
    }

    /// The operator that changes the variable named at `at`.
    pub(super) fn change_at(&self, at: usize) -> Option<&str> {
        let mut next = at + 1;
        let is_item = self.word(next) == "[";
        while self.word(next) == "[" {
            next = closing(&self.tokens, next) + 1;
        }
        // In Python `a, b = ...`, and in JavaScript `[a, b] = ...`.
        let mut last = next;
        while self.word(last) == "," && is_name(self.word(last + 1)) {
            last += if self.word(last + 2) == "." { 4 } else { 2 };
        }
        let is_listed = last > next || self.before(at, 1) == ",";
        last += usize::from(is_listed && self.word(last) == "]");
        let is_growing = matches!(
            self.word(next + 1),
            "append" | "push" | "push_back" | "add" | "put"
        );
        match (self.before(at, 1), self.word(last)) {
            (_, "=") if !is_item && last == next => Some("="),
            (_, sign @ ("-=" | "+=" | "^=" | "*=" | "--" | "++")) if last == next => Some(sign),
            (_, "=") | (">>" | "&" | "--" | "++", _) => Some("?"),
            (_, ".") if is_growing => Some("?"),
            _ => None,
        }
    }

    /// The constant that is the whole of the expression at `at`.
    fn literal_at(&self, at: usize) -> Option<Term> {
        let sign = if self.word(at) == "-" { -1 } else { 1 };
        let at = at + usize::from(matches!(self.word(at), "-" | "+"));
        let word = self.word(at);
        let term = match (word, self.word(at + 2)) {
            ("Infinity" | "inf" | "INT_MAX", _)
            | (_, "inf" | "'inf'" | "\"inf\"" | "MAX_VALUE") => {
                return Some(Term::Number(sign * HUGE));
            }
            ("INT_MIN", _) | (_, "'-inf'" | "\"-inf\"" | "MIN_VALUE") => {
                return Some(Term::Number(-HUGE));
            }
            _ => match Term::constant(word) {
                Some(Term::Text(text)) if text.contains(['"', '\'', '\\']) || text.len() >= 40 => {
                    return None;
                }
                Some(constant) => constant,
                None => Term::Number(sign * word.parse::<i64>().ok()?),
            },
        };
        let goes_on =
            ["+", "-", "*", "/", "%", ".", "if", "?", "<<", "^"].contains(&self.word(at + 1));
        Some(term).filter(|_| !goes_on || self.tokens[at].line < self.tokens[at + 1].line)
    }

    /// The constant at `at`, even through a name that never has another value.
    pub(super) fn constant_at(&self, at: usize) -> Option<Term> {
        self.literal_at(at).or_else(|| {
            let at = at + if self.word(at + 1) == "." { 2 } else { 0 };
            let name = self.word(at);
            let is_whole = !matches!(
                self.word(at + 1),
                "(" | "[" | "." | "+" | "-" | "*" | "/" | "%"
            );
            let set = self
                .places(name)
                .find(|&it| self.change_at(it) == Some("="))?;
            self.literal_at(set + 2)
                .filter(|_| is_whole && is_name(name) && !self.varies(name))
        })
    }
}
