//! Tolerant patterns: a few words, found in order within one sentence.

use serde::Deserialize;

use crate::error::{Error, Result, invalid};
use crate::suggest::{excerpt, unknown};

const SLOTS: [&str; 6] = ["take", "heap", "coins", "max", "heaps", "player"];
const NUMBER_WORDS: &str = "zero one two three four five six seven eight nine ten eleven twelve \
    thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty";
/// Matching is quadratic in a sentence's length, and no announcement is this long.
const LONGEST_SENTENCE: usize = 100;

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Word(String),
    Number(i64),
}

pub type Sentence = Vec<Token>;

/// Without colours and other terminal codes.
pub fn plain(text: &str) -> String {
    let mut pieces = text.split('\u{1b}');
    let mut kept = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let end = piece.split_once(|letter: char| letter.is_ascii_alphabetic());
        kept.push_str(end.map_or("", |(_, rest)| rest));
    }
    kept
}

pub fn sentences(text: &str) -> Vec<Sentence> {
    plain(text)
        .replace("...", " ")
        .split(['\n', '\r', '.', '!', '?'])
        .map(tokens)
        .filter(|sentence| !sentence.is_empty())
        .collect()
}

fn tokens(text: &str) -> Sentence {
    let letters: Vec<char> = text.to_lowercase().chars().collect();
    let class = |letter: &char| (letter.is_ascii_digit(), letter.is_alphabetic());
    let (mut found, mut is_negative) = (Vec::new(), false);
    for run in letters.chunk_by(|one, next| class(one) == class(next)) {
        let run: String = run.iter().collect();
        if run.starts_with(|letter: char| letter.is_ascii_digit()) {
            let number = run.parse().unwrap_or(i64::MAX);
            found.push(Token::Number(if is_negative { -number } else { number }));
        } else if run.starts_with(char::is_alphabetic) {
            found.push(match NUMBER_WORDS.split(' ').position(|word| word == run) {
                Some(number) => Token::Number(number as i64),
                None => Token::Word(run.clone()),
            });
        }
        is_negative = run.ends_with(" -");
    }
    found.truncate(LONGEST_SENTENCE);
    found
}

enum Part {
    /// Any one of these. A word marked `true` need only begin the same.
    Choice(Vec<(Token, bool)>),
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
        if parts.is_empty() || parts.len() > LONGEST_SENTENCE {
            invalid!("a pattern needs from 1 to {LONGEST_SENTENCE} words");
        }
        Ok(Self { text, parts })
    }

    fn has(&self, slot: &str) -> bool {
        let is_slot = |part: &Part| matches!(part, Part::Slot(name) if *name == slot);
        self.parts.iter().any(is_slot)
    }

    fn tightest(&self, sentence: &[Token]) -> Option<Found> {
        (0..sentence.len())
            .filter(|&start| self.parts[0].fits(&sentence[start]))
            .filter_map(|start| self.match_from(&sentence[start..]))
            .min_by_key(|found| found.skipped)
    }

    fn match_from(&self, mut rest: &[Token]) -> Option<Found> {
        let mut found = Found::default();
        let you = Token::Word("you".into());
        for (index, part) in self.parts.iter().enumerate() {
            let gap = rest.iter().position(|token| part.fits(token))?;
            // In "I'm sorry, you can't take 5" it is not the computer who takes.
            if index == 1 && rest[..gap].contains(&you) {
                return None;
            }
            found.skipped += gap;
            rest = &rest[gap..];
            let mut length = 1;
            if let Part::Slot(name) = *part {
                if name == "heaps" {
                    length = rest.iter().take_while(|token| part.fits(token)).count();
                }
                for token in &rest[..length] {
                    if let Token::Number(number) = token {
                        found.slots.push((name, *number));
                    }
                }
            }
            rest = &rest[length..];
        }
        Some(found)
    }
}

impl Part {
    fn fits(&self, token: &Token) -> bool {
        match self {
            Self::Slot(_) => matches!(token, Token::Number(_)),
            Self::Choice(choices) => choices.iter().any(|choice| match (choice, token) {
                ((Token::Word(stem), true), Token::Word(word)) => word.starts_with(stem),
                ((wanted, _), _) => wanted == token,
            }),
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
        match &tokens(stem)[..] {
            [token] if stem.chars().all(char::is_alphanumeric) => Ok((token.clone(), stem != text)),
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

    pub fn texts(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|pattern| excerpt(&pattern.text, 200))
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
