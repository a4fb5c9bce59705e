//! A game with its settings and ending, but no position: `takeaway max=3 misere`.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize, Serializer};

use super::words::from_word;
use super::{Ending, Family, Layout, Position, whole_number};
use crate::error::{Error, Result, invalid};
use crate::refusals::{refuse, worded};
use crate::text::{excerpt, join, unknown};

/// What a game file adds to any game: its name, and the position to use when none is given.
const SHARED_KEYS: [&str; 2] = ["title", "start"];
pub const MAX_TITLE_LENGTH: usize = 100;

#[derive(Clone, Deserialize)]
#[serde(try_from = "String")]
pub struct Game {
    pub family: &'static Family,
    pub ending: Ending,
    /// The games of a sum.
    pub parts: Vec<Game>,
    settings: Vec<(&'static str, String)>,
}

impl Game {
    pub(super) fn new(family: &'static Family) -> Self {
        Self {
            family,
            ending: Ending::Normal,
            parts: Vec::new(),
            settings: Vec::new(),
        }
    }

    pub(super) fn set(&mut self, key: &str, value: &str) -> Result<()> {
        let own = self.family.keys.iter().copied();
        let keys = || own.clone().chain(SHARED_KEYS);
        let Some(key) = keys().find(|known| *known == key) else {
            invalid!(
                "{}",
                unknown(&worded!("setting-of", game = self.family.name), key, own)
            );
        };
        if self.setting(key).is_some() {
            refuse!("setting-twice", key);
        }
        self.settings.push((key, value.to_owned()));
        self.settings
            .sort_by_key(|(key, _)| keys().position(|known| known == *key));
        Ok(())
    }

    /// Its notation, short enough for a message.
    pub fn shown(&self) -> String {
        excerpt(&self.to_string(), 200)
    }

    pub fn title(&self) -> Option<String> {
        // It is cut after control characters are spelt out, so that it reads back the same.
        let spelt_out = excerpt(from_word(self.setting("title")?).trim(), usize::MAX);
        let title = excerpt(&spelt_out, MAX_TITLE_LENGTH);
        (!title.is_empty()).then_some(title)
    }

    /// The numbers of the position that `start=` gives; none without it.
    pub fn usual_start(&self) -> Result<Vec<u64>> {
        let words = Vec::from_iter(self.setting("start"));
        (self.family.read_numbers)(self, &words).map_err(|error| error.at("`start=`"))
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
            0 => refuse!("setting-zero", key),
            number => Ok(Some(number)),
        }
    }

    /// The one number of a game that is played on a single pile.
    pub fn pile(&self, numbers: &[u64]) -> Result<u64> {
        let Family { name, example, .. } = self.family;
        match numbers {
            [coins] => Ok(*coins),
            _ => {
                refuse!("one-pile", name, example)
            }
        }
    }

    pub fn layout(&self) -> &'static dyn Layout {
        self.family.layout
    }

    pub fn position(&self, numbers: &[u64]) -> Result<Position> {
        let Family { name, example, .. } = self.family;
        if numbers.is_empty() {
            refuse!("no-position", name, example);
        }
        let (rules, state) = (self.family.start)(self, numbers)?;
        Ok(Position {
            family: self.family,
            rules,
            state,
            ending: self.ending,
            title: self.title().map(Into::into),
        })
    }

    /// The position for a line of the player protocol.
    pub fn position_from_line(&self, line: &[u64]) -> Result<Position> {
        match (self.layout().limit_key(), line) {
            (Some(key), [coins, limit]) => {
                let mut game = self.clone();
                game.settings.retain(|(known, _)| *known != key);
                // An opening with one coin or none has a limit of 0, which cannot be set.
                if *limit > 0 || *coins > 1 {
                    game.set(key, &limit.to_string())?;
                }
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
            invalid!("give the game without a position here: `{}`", game.shown());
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

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.parts.as_slice() {
            [] => f.write_str(self.family.name)?,
            parts => f.write_str(&join(parts, " + "))?,
        }
        for (key, value) in &self.settings {
            write!(f, " {key}={}", excerpt(value, usize::MAX))?;
        }
        f.write_str(if self.ending == Ending::Misere {
            " misere"
        } else {
            ""
        })
    }
}
