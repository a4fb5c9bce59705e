//! Tolerant patterns: a few words, found in order within one sentence.

use serde::Deserialize;

use super::text::{MAX_SENTENCE_LENGTH, Reading, Sentence, Token, tokens};
use crate::error::{Error, Result, invalid};
use crate::text::{excerpt, unknown};

const SLOTS: [&str; 6] = ["take", "heap", "coins", "max", "heaps", "player"];

enum Part {
    /// Any one of these, of which `R2` is two tokens. One marked `true` need only begin the same.
    Choice(Vec<(Sentence, bool)>),
    Slot(&'static str),
}

/// The numbers that a pattern's slots took.
#[derive(Default)]
pub struct Found {
    slots: Vec<(&'static str, i64)>,
    /// How many words lay between the pattern's own.
    pub skipped: usize,
    /// The number of the sentence.
    pub place: usize,
}

impl Found {
    pub fn all(&self, slot: &str) -> Vec<i64> {
        let named = self.slots.iter().filter(|(name, _)| *name == slot);
        named.map(|(_, number)| *number).collect()
    }

    pub fn one(&self, slot: &str) -> Option<i64> {
        self.all(slot).first().copied()
    }
}

struct Pattern {
    text: String,
    parts: Vec<Part>,
}

impl Pattern {
    fn parse(text: String) -> Result<Self> {
        let parts: Vec<Part> = text.split_whitespace().map(part).collect::<Result<_>>()?;
        if parts.is_empty() || parts.len() > MAX_SENTENCE_LENGTH {
            invalid!("a pattern needs from 1 to {MAX_SENTENCE_LENGTH} words");
        }
        Ok(Self { text, parts })
    }

    fn has(&self, slot: &str) -> bool {
        let is_slot = |part: &Part| matches!(part, Part::Slot(name) if *name == slot);
        self.parts.iter().any(is_slot)
    }

    fn tightest(&self, sentence: &[Token]) -> Option<Found> {
        let matches = |reading| {
            (0..sentence.len())
                .filter(move |&start| self.parts[0].length(&sentence[start..], reading) > 0)
                .filter_map(move |start| self.match_from(&sentence[start..], reading))
        };
        let sure = matches(Reading::English).chain(matches(Reading::OtherLanguage));
        (sure.min_by_key(|found| found.skipped))
            .or_else(|| matches(Reading::LastResort).min_by_key(|found| found.skipped))
    }

    fn match_from(&self, mut rest: &[Token], reading: Reading) -> Option<Found> {
        let mut found = Found::default();
        let you = Token::Word("you".into());
        for (index, part) in self.parts.iter().enumerate() {
            let gap = (0..rest.len()).find(|&gap| part.length(&rest[gap..], reading) > 0)?;
            // In "I'm sorry, you can't take 5" it is not the computer who takes.
            if index == 1 && rest[..gap].contains(&you) {
                return None;
            }
            found.skipped += gap;
            let matched;
            (matched, rest) = rest[gap..].split_at(part.length(&rest[gap..], reading));
            if let Part::Slot(name) = *part {
                let numbers = matched.iter().filter_map(|it| value(name, it, reading));
                found.slots.extend(numbers.map(|number| (name, number)));
            }
        }
        Some(found)
    }
}

fn value(slot: &str, token: &Token, reading: Reading) -> Option<i64> {
    match slot {
        "heap" if reading == Reading::LastResort => {
            token.letter().or(token.number(Reading::English))
        }
        "take" | "coins" => token.number(reading),
        _ => token.number(Reading::English),
    }
}

impl Part {
    /// How many tokens it matches at the start of `rest`.
    fn length(&self, rest: &[Token], reading: Reading) -> usize {
        let is_same = |wanted: &Token, token: &Token, is_stem| match (wanted, token) {
            (Token::Word(stem), Token::Word(word)) if is_stem => word.starts_with(stem),
            _ => {
                wanted == token
                    || (wanted.number(Reading::English))
                        .is_some_and(|it| Some(it) == token.number(Reading::English))
            }
        };
        match self {
            Self::Slot(name) => {
                let numbers = rest
                    .iter()
                    .take_while(|it| value(name, it, reading).is_some());
                numbers
                    .take(if *name == "heaps" { usize::MAX } else { 1 })
                    .count()
            }
            Self::Choice(choices) => {
                let fitting = choices.iter().find(|(wanted, is_stem)| {
                    wanted.len() <= rest.len()
                        && (wanted.iter().zip(rest))
                            .all(|(wanted, token)| is_same(wanted, token, *is_stem))
                });
                fitting.map_or(0, |(wanted, _)| wanted.len())
            }
        }
    }
}

fn part(word: &str) -> Result<Part> {
    let word = word.trim_end_matches(['.', ',', ':', '!', '?']);
    if let Some(name) = word.strip_prefix('{').and_then(|it| it.strip_suffix('}')) {
        return match SLOTS.iter().find(|slot| **slot == name) {
            Some(slot) => Ok(Part::Slot(slot)),
            None => Err(Error::Invalid(unknown("slot", name, SLOTS))),
        };
    }
    let choice = |text: &str| {
        let stem = text.strip_suffix('*').unwrap_or(text);
        let is_word = stem
            .chars()
            .all(|it| it.is_alphanumeric() || "'-_".contains(it));
        match tokens(stem) {
            tokens if is_word && !tokens.is_empty() => Ok((tokens, stem != text)),
            _ => invalid!(
                "`{}` cannot be in a pattern, which holds only words, choices such as `takes|took`, \
                 beginnings such as `remov*`, and slots such as `{{take}}`",
                excerpt(word, 40)
            ),
        }
    };
    let choices: Result<_> = word.split('|').map(choice).collect();
    choices.map(Part::Choice)
}

/// One pattern, or a list in order of preference.
#[derive(Default, Deserialize)]
#[serde(try_from = "Written")]
pub struct Patterns(Vec<Pattern>);

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "a pattern in quotation marks, or a list of them"
)]
enum Written {
    One(String),
    Many(Vec<String>),
}

impl TryFrom<Written> for Patterns {
    type Error = Error;

    fn try_from(written: Written) -> Result<Self> {
        let texts = match written {
            Written::One(text) => vec![text],
            Written::Many(texts) => texts,
        };
        let patterns: Result<_> = texts.into_iter().map(Pattern::parse).collect();
        patterns.map(Self)
    }
}

impl Patterns {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn all_have(&self, slot: &str) -> bool {
        !self.is_empty() && self.0.iter().all(|pattern| pattern.has(slot))
    }

    /// Whether each pattern has all the slots of one of `sets`.
    pub fn all_have_one_of(&self, sets: &[&[&str]]) -> bool {
        let has_set = |pattern: &Pattern| {
            sets.iter()
                .any(|set| set.iter().all(|slot| pattern.has(slot)))
        };
        self.0.iter().all(has_set)
    }

    pub fn written(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|pattern| &*pattern.text)
    }

    pub fn texts(&self) -> impl Iterator<Item = String> {
        self.written().map(|text| excerpt(text, 200))
    }

    /// One match for each sentence that has any, by the first pattern that fits it.
    pub fn find(&self, sentences: &[Sentence]) -> Vec<Found> {
        let in_sentence = |(place, sentence): (usize, &Sentence)| {
            let found = self.0.iter().find_map(|it| it.tightest(sentence))?;
            Some(Found { place, ..found })
        };
        sentences
            .iter()
            .enumerate()
            .filter_map(in_sentence)
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::super::text::sentences;
    use super::*;

    fn take(text: &str) -> Option<i64> {
        let written = Written::One("computer|I take*|took {take}".into());
        let found = Patterns::try_from(written).unwrap().find(&sentences(text));
        found.last()?.one("take")
    }

    #[test]
    fn case_spacing_colour_and_number_words_make_no_difference() {
        for text in [
            "COMPUTER   TAKES:3",
            "You took 1. The computer then took three coins, leaving 4!",
            "I'll take... \u{1b}[1;31m3\u{1b}[0m",
            "Computer (player 2) takes 3-4=-1",
        ] {
            assert_eq!(take(text), Some(3), "{text:?}");
        }
        assert_eq!(take("Computer takes -1"), Some(-1));
    }

    #[test]
    fn a_take_may_be_a_word_of_another_language() {
        for (text, number) in [
            ("Computer takes una cerilla, 5 left", 1),
            ("Computer takes zwei", 2),
            ("Computer takes a stick", 1),
            ("Computer takes a total of 3.0 sticks", 3),
        ] {
            assert_eq!(take(text), Some(number), "{text:?}");
        }
    }

    #[test]
    fn a_match_stays_within_a_sentence() {
        assert_eq!(take("Computer is ready. You take 3"), None);
    }

    #[test]
    fn a_refusal_is_no_move() {
        let patterns = Patterns::try_from(Written::One("computer|I take* {take}".into())).unwrap();
        let takes = |text| {
            Vec::from_iter(
                patterns
                    .find(&sentences(text))
                    .iter()
                    .filter_map(|found| found.one("take")),
            )
        };
        assert_eq!(
            takes("I only let you take 1 to 3. I'm sorry, you can't take 5."),
            [0; 0]
        );
        assert_eq!(takes("You took 1, so I take 3, leaving you 4."), [3]);
    }
}
