//! What a program prints between two inputs, with its wording parted from its numbers.

use std::collections::{BTreeMap, BTreeSet};

use super::colours::is_colour;
use crate::referee::dialogue::text::{Reading, Token, sentences, tokens};

/// Words are cut this short, so that singular and plural are worded alike.
const STEM_LENGTH: usize = 3;

#[derive(Clone, Default)]
pub struct Screen {
    pub text: String,
    pub lines: Vec<Line>,
    pub phrases: Vec<Phrase>,
}

#[derive(Clone)]
pub struct Line {
    /// The stems of its words, without labels and drawings.
    pub words: BTreeSet<String>,
    /// Those of them that stand in sentences before its numbers, as when a line break is missing.
    preface: BTreeSet<String>,
    pub numbers: Vec<i64>,
    /// How often each character comes that could be a drawn coin.
    pub marks: BTreeMap<char, i64>,
}

/// A sentence.
#[derive(Clone)]
pub struct Phrase {
    /// Its stems, with `#` for a number and `@` for a letter that stands alone.
    pub wording: String,
    pub numbers: Vec<Number>,
    pub letters: Vec<i64>,
}

#[derive(Clone)]
pub struct Number {
    pub value: i64,
    /// The wording just before it and just after it.
    pub before: String,
    pub after: String,
}

/// The words of the last question on a screen.
#[derive(Clone, Default, PartialEq)]
pub struct Prompt(BTreeSet<String>);

impl Screen {
    pub fn new(text: &str) -> Self {
        Self {
            text: text.to_owned(),
            lines: text.lines().map(Line::new).collect(),
            phrases: sentences(text).iter().map(|it| Phrase::new(it)).collect(),
        }
    }

    pub fn append(&mut self, other: Self) {
        self.text = format!("{}\n{}", self.text, other.text);
        self.lines.extend(other.lines);
        self.phrases.extend(other.phrases);
    }

    pub fn prompt(&self) -> Prompt {
        let worded = self.lines.iter().rfind(|line| !line.words.is_empty());
        Prompt(worded.map(|line| line.words.clone()).unwrap_or_default())
    }

    /// The last question just as it was printed, in which "Name 1?" is not "Name 2?".
    pub fn question(&self) -> &str {
        let mut lines = self
            .text
            .lines()
            .zip(&self.lines)
            .filter(|(_, line)| !line.words.is_empty());
        lines.by_ref().last().map_or("", |(text, _)| text.trim())
    }
}

impl Prompt {
    /// A prompt may lose or gain a few words during a game.
    pub fn is_like(&self, other: &Self) -> bool {
        let shared = self.0.intersection(&other.0).count();
        let fewest = self.0.len().min(other.0.len());
        self == other
            || (shared > 0
                && 5 * shared >= 3 * fewest
                && 3 * shared >= self.0.union(&other.0).count())
    }
}

impl Line {
    fn new(text: &str) -> Self {
        let (text, mut marks) = (&with_gaps_blanked(text), BTreeMap::new());
        // The label of `1: 1 1 1` is no coin.
        let is_label = |it: &&str| it.trim().parse::<u8>().is_ok();
        let label = text.split_once(':').map(|it| it.0).filter(is_label);
        let letters: Vec<char> = text[label.map_or(0, str::len)..].chars().collect();
        for run in letters.chunk_by(|one, next| one.is_alphanumeric() && next.is_alphanumeric()) {
            if !run[0].is_whitespace() && run.iter().all(|letter| *letter == run[0]) {
                *marks.entry(run[0]).or_default() += run.len() as i64;
            }
        }
        let (mut words, mut numbers) = (BTreeSet::new(), Vec::new());
        for token in tokens(text) {
            match &token {
                Token::Number(number) => numbers.push(*number),
                Token::Word(word)
                    if is_label_or_drawing(word)
                        || token.number(Reading::OtherLanguage).is_some() => {}
                Token::Word(word) => drop(words.insert(stem(word))),
            }
        }
        let before_numbers = text.split(char::is_numeric).next().unwrap_or_default();
        let preface = before_numbers.rsplit_once(['.', '!']);
        Self {
            words,
            preface: preface.map_or_else(BTreeSet::new, |it| stems(it.0)),
            numbers,
            marks,
        }
    }

    pub fn is_blank(&self) -> bool {
        self.marks.is_empty() && self.words.is_empty() && self.numbers.is_empty()
    }

    /// Whether it has these words, and no others but a preface.
    pub fn is_worded(&self, words: &BTreeSet<String>) -> bool {
        words.is_subset(&self.words)
            && (self.words.difference(words)).all(|it| self.preface.contains(it))
    }

    /// Its marks besides `mark`, labels apart.
    pub fn decoration(&self, mark: char) -> BTreeSet<char> {
        let marks = self.marks.keys().copied();
        marks
            .filter(|other| *other != mark && !other.is_alphanumeric())
            .collect()
    }
}

impl Phrase {
    /// Without its numbers, since a list of them may have any length.
    pub fn words(&self) -> String {
        self.wording.split([' ', '#']).collect()
    }

    fn new(sentence: &[Token]) -> Self {
        let has_number = sentence
            .iter()
            .any(|it| it.number(Reading::OtherLanguage).is_some());
        let value = |at: usize| {
            let is_article = !has_number && at + 1 < sentence.len();
            sentence[at].number(if is_article {
                Reading::LastResort
            } else {
                Reading::OtherLanguage
            })
        };
        let stems: Vec<String> = (0..sentence.len())
            .map(|at| match &sentence[at] {
                _ if value(at).is_some() => "#".to_owned(),
                Token::Word(word) if !is_label_or_drawing(word) => stem(word),
                _ => "@".to_owned(),
            })
            .collect();
        let number = |at: usize| {
            Some(Number {
                value: value(at)?,
                before: stems[at.saturating_sub(1)..at].concat(),
                after: stems[at + 1..stems.len().min(at + 3)].concat(),
            })
        };
        Self {
            wording: stems.join(" "),
            numbers: (0..sentence.len()).filter_map(number).collect(),
            letters: sentence.iter().filter_map(Token::letter).collect(),
        }
    }
}

/// `XXX00` as `XXX..`, where a 0 stands for a coin that is gone.
fn with_gaps_blanked(line: &str) -> String {
    let blanked = |word: &str| {
        let (row, coins) = (word.trim(), word.trim().trim_matches('0'));
        let is_drawn = row.len() > 1 && coins.chars().all(|it| it == 'X' || it == 'x');
        word.replace('0', if is_drawn { "." } else { "0" })
    };
    line.split_inclusive(' ').map(blanked).collect()
}

fn stems(text: &str) -> BTreeSet<String> {
    let stemmed = |token| match token {
        Token::Word(word) => Some(stem(&word)),
        Token::Number(_) => None,
    };
    tokens(text).into_iter().filter_map(stemmed).collect()
}

fn stem(word: &str) -> String {
    word.chars().take(STEM_LENGTH).collect()
}

/// A colour, one letter, or a row of one letter such as `OOOO`.
pub fn is_label_or_drawing(word: &str) -> bool {
    is_colour(word) || (word.chars()).all(|letter| word.starts_with(letter) && letter.is_ascii())
}
