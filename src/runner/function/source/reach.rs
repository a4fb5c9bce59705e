//! What one function does with a name.

use std::collections::BTreeSet;
use std::ops::Range;

use super::super::syntax::Term;
use super::super::tokens::{closing, is_name};
use super::Source;

/// The code that a function runs: its own, and that of every function that it names.
pub struct Reach<'a> {
    source: &'a Source,
    /// The function's own comes first.
    ranges: Vec<Range<usize>>,
}

impl Source {
    pub fn reach(&self, class: Option<&str>, name: &str) -> Reach<'_> {
        let own = self.definitions_of(class, name);
        let mut ranges: Vec<_> = own.iter().map(|it| it.tokens.clone()).collect();
        let mut seen = BTreeSet::from([name]);
        let mut next = 0;
        while let Some(range) = ranges.get(next).cloned() {
            for word in range.map(|at| self.word(at)) {
                if is_name(word) && seen.insert(word) {
                    let called = self.definitions_of(class, word);
                    ranges.extend(called.iter().map(|it| it.tokens.clone()));
                }
            }
            next += 1;
        }
        Reach {
            source: self,
            ranges,
        }
    }
}

impl Reach<'_> {
    fn places<'a>(&'a self, word: &str) -> impl Iterator<Item = usize> + use<'a> {
        let is_inside = |at: &usize| self.ranges.iter().any(|range| range.contains(at));
        self.source.places(word).filter(is_inside)
    }

    pub fn mentions(&self, word: &str) -> bool {
        self.places(word).next().is_some()
    }

    /// Whether a parameter is named anywhere but in a function's head.
    pub fn uses_parameter(&self, name: &str) -> bool {
        let definitions = &self.source.definitions;
        let is_in_head = |at: usize| {
            definitions
                .iter()
                .any(|it| (it.tokens.start..it.body).contains(&at))
        };
        self.ranges.is_empty() || !self.places(name).all(is_in_head)
    }

    pub fn changes(&self, name: &str) -> bool {
        self.places(name)
            .any(|at| self.source.change_at(at).is_some())
    }

    /// Whether the first thing done with the variable is to give it a value.
    pub fn sets_first(&self, name: &str) -> bool {
        let source = self.source;
        let is_declared = |at: usize| {
            let line = source.tokens[at].line;
            source
                .places("global")
                .any(|it| source.tokens[it].line == line)
        };
        let first = self.places(name).find(|&at| !is_declared(at));
        first.is_some_and(|at| source.change_at(at) == Some("="))
    }

    /// Whether something is divided by it, as by a maximum.
    pub fn divides_by(&self, name: &str) -> bool {
        let before = |at, count| self.source.before(at, count);
        self.places(name)
            .any(|at| before(at, 1) == "%" || (before(at, 2), before(at, 1)) == ("%", "("))
    }

    /// The constants that the variable is tested against, as a level or a player is.
    pub fn compared_with(&self, name: &str) -> Vec<Term> {
        let source = self.source;
        let mut found = Vec::new();
        for at in self.places(name) {
            match (source.word(at + 1), source.word(at + 2)) {
                ("==" | "===" | "!=" | "!==", _) => found.extend(source.constant_at(at + 2)),
                (".", "equals" | "equalsIgnoreCase") => found.extend(source.constant_at(at + 4)),
                (")", "{") if source.before(at, 2) == "switch" => {
                    let block = at + 2..closing(&source.tokens, at + 2);
                    let cases = block.filter(|&it| source.word(it) == "case");
                    found.extend(cases.filter_map(|it| source.constant_at(it + 1)));
                }
                _ => {}
            }
        }
        found
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        let words = self
            .ranges
            .iter()
            .cloned()
            .flatten()
            .map(|at| self.source.word(at));
        words
            .filter(|word| !word.starts_with(['"', '\'']))
            .collect::<BTreeSet<_>>()
            .into_iter()
    }

    /// The program's words that this code does not use.
    pub fn words_outside(&self) -> impl Iterator<Item = &str> {
        let words = self.source.places.keys().map(String::as_str);
        words.filter(|word| !word.starts_with(['"', '\'']) && !self.mentions(word))
    }
}
