//! Reading `GAME NUMBER… KEY=VALUE… [misere]`.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize, Serializer};

use super::{CATALOGUE, Ending, Family, Position, Shape};
use crate::error::{Error, Result, invalid};
use crate::suggest::{closest, excerpt, unknown};

pub const LARGEST_NUMBER: u64 = 1_000_000_000_000_000_000;
/// Twice the largest take, since that is the limit which it leaves in Fibonacci Nim.
pub const LARGEST_LIMIT: u64 = 2 * LARGEST_NUMBER;
pub const MOST_NUMBERS: usize = 1000;
const LONGEST_NOTATION: usize = 32 * 1024;

/// A game with its settings and ending, but no position: `takeaway max=3 misere`.
#[derive(Clone, Deserialize)]
#[serde(try_from = "String")]
pub struct Game {
    pub family: &'static Family,
    pub ending: Ending,
    settings: Vec<(&'static str, String)>,
}

impl Game {
    /// Reads notation in which the numbers are optional.
    pub fn with_numbers(notation: &str) -> Result<(Self, Vec<u64>)> {
        if notation.len() > LONGEST_NOTATION {
            let message = format!("a position may be at most {LONGEST_NOTATION} characters long");
            return Err(Error::TooLarge(message));
        }
        let words = split(notation);
        let Some((name, words)) = words.split_first() else {
            invalid!("no game is named; try `{}`", CATALOGUE[0].example);
        };
        let mut game = Self {
            family: family(name)?,
            ending: Ending::Normal,
            settings: Vec::new(),
        };
        let mut numbers = Vec::new();
        for word in words {
            if let Some((key, value)) = word.split_once('=') {
                game.set(key, value.trim_end_matches(','))?;
            } else if word.starts_with(|first: char| first.is_alphabetic()) {
                game.ending = game.read_ending(word.trim_end_matches(','))?;
            } else if word == "+" {
                invalid!("sums of games cannot be solved; give one game at a time");
            } else {
                numbers.extend(number_list(word, LARGEST_NUMBER)?);
            }
        }
        if numbers.len() > MOST_NUMBERS {
            let message = format!("a position may have at most {MOST_NUMBERS} numbers");
            return Err(Error::TooLarge(message));
        }
        Ok((game, numbers))
    }

    fn read_ending(&self, word: &str) -> Result<Ending> {
        if ["misere", "misère", "mise\u{300}re"].contains(&word) {
            return Ok(Ending::Misere);
        }
        let shown = excerpt(word, 40);
        let stem = word.trim_end_matches(|letter: char| !letter.is_alphabetic());
        match closest(stem, self.family.keys.iter().copied().chain(["misere"])) {
            Some("misere") => invalid!("unknown word `{shown}`; did you mean `misere`?"),
            Some(key) => invalid!("unknown word `{shown}`; did you mean `{key}=NUMBER`?"),
            None => invalid!(
                "unknown word `{shown}`; a position looks like `{}`",
                self.family.example
            ),
        }
    }

    fn set(&mut self, key: &str, value: &str) -> Result<()> {
        let keys = self.family.keys;
        let Some(&key) = keys.iter().find(|known| **known == key) else {
            invalid!(
                "{}",
                unknown(
                    &format!("{} setting", self.family.name),
                    key,
                    keys.iter().copied()
                )
            );
        };
        if self.setting(key).is_some() {
            invalid!("`{key}=` is given twice");
        }
        self.settings.push((key, value.to_owned()));
        self.settings
            .sort_by_key(|(key, _)| keys.iter().position(|known| known == key));
        Ok(())
    }

    pub fn setting(&self, key: &str) -> Option<&str> {
        self.settings
            .iter()
            .find(|(known, _)| *known == key)
            .map(|(_, value)| value.as_str())
    }

    /// A setting that is a number from 1 to `largest`.
    pub fn positive(&self, key: &str, largest: u64) -> Result<Option<u64>> {
        let Some(text) = self.setting(key) else {
            return Ok(None);
        };
        match whole_number(text, largest).map_err(|error| error.at(format_args!("`{key}=`")))? {
            0 => invalid!("`{key}=` must be at least 1"),
            number => Ok(Some(number)),
        }
    }

    /// The one number of a game that is played on a single pile.
    pub fn pile(&self, numbers: &[u64]) -> Result<u64> {
        let Family { name, example, .. } = self.family;
        match numbers {
            [coins] => Ok(*coins),
            _ => {
                invalid!("{name} is played on one pile, so it takes one number, as in `{example}`")
            }
        }
    }

    pub fn shape(&self) -> Result<Shape> {
        (self.family.shape)(self)
    }

    pub fn position(&self, numbers: &[u64]) -> Result<Position> {
        if numbers.is_empty() {
            let Family { name, example, .. } = self.family;
            invalid!("the position is missing after `{name}`; try `{example}`");
        }
        Ok(Position::new(
            self.family,
            (self.family.start)(self, numbers)?,
            self.ending,
        ))
    }

    /// The position for a line of the player protocol.
    pub fn position_from_line(&self, line: &[u64]) -> Result<Position> {
        match (self.shape()?, line) {
            (Shape::LimitedPile { key }, [coins, limit]) => {
                let mut game = self.clone();
                game.settings.retain(|(known, _)| *known != key);
                game.set(key, &limit.to_string())?;
                game.position(&[*coins])
            }
            _ => self.position(line),
        }
    }
}

impl FromStr for Game {
    type Err = Error;

    fn from_str(notation: &str) -> Result<Self> {
        let (game, numbers) = Self::with_numbers(notation)?;
        if !numbers.is_empty() {
            invalid!("give the game without a position here: `{game}`");
        }
        Ok(game)
    }
}

impl TryFrom<String> for Game {
    type Error = Error;

    fn try_from(notation: String) -> Result<Self> {
        notation.parse()
    }
}

impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.family.name)?;
        for (key, value) in &self.settings {
            write!(f, " {key}={}", excerpt(value, 200))?;
        }
        f.write_str(if self.ending == Ending::Misere {
            " misere"
        } else {
            ""
        })
    }
}

fn family(name: &str) -> Result<&'static Family> {
    let name = name.trim_end_matches(',');
    match CATALOGUE.iter().find(|family| family.name == name) {
        Some(family) => Ok(family),
        None => invalid!(
            "{}",
            unknown("game", name, CATALOGUE.iter().map(|family| family.name))
        ),
    }
}

/// Words in lower case, with `max = 3` and `corners=6, 7` each kept as one.
fn split(notation: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    for word in notation.to_lowercase().replace('−', "-").split_whitespace() {
        let is_number = word.starts_with(|first: char| first.is_ascii_digit());
        match words.last_mut() {
            Some(last) if word.starts_with('=') || last.ends_with('=') => last.push_str(word),
            Some(last) if is_number && last.ends_with(',') && last.starts_with("corners=") => {
                last.push_str(word);
            }
            _ => words.push(word.to_owned()),
        }
    }
    words
}

pub fn number_list(text: &str, largest: u64) -> Result<Vec<u64>> {
    let items = || text.split(',').filter(|item| !item.is_empty());
    if items()
        .skip(1)
        .any(|item| item.len() == 3 && item.starts_with('0'))
    {
        let (shown, plain) = (excerpt(text, 40), excerpt(&text.replace(',', ""), 40));
        invalid!(
            "commas separate numbers, so `{shown}` is unclear; for one number write `{plain}`"
        );
    }
    items().map(|item| whole_number(item, largest)).collect()
}

pub fn whole_number(text: &str, largest: u64) -> Result<u64> {
    let shown = excerpt(text, 40);
    if text.is_empty() {
        invalid!("a number is missing");
    }
    if !text.bytes().all(|byte| byte.is_ascii_digit()) {
        invalid!("`{shown}` is not a whole number of 0 or more, written in digits");
    }
    text.parse()
        .ok()
        .filter(|number| *number <= largest)
        .ok_or_else(|| {
            let limit = match largest {
                LARGEST_NUMBER => "10^18".to_owned(),
                LARGEST_LIMIT => "2 × 10^18".to_owned(),
                other => other.to_string(),
            };
            Error::TooLarge(format!("{shown} is too large; the limit is {limit}"))
        })
}

pub fn join<T: ToString>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    items
        .into_iter()
        .map(|item| item.to_string())
        .collect::<Vec<_>>()
        .join(separator)
}
