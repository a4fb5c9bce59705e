//! A game at one moment.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::words::to_word;
use super::{Board, Family, Layout, Move, MoveSet, Ruleset, State};
use crate::text::join;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The player who cannot move loses.
    Normal,
    /// The player who cannot move wins.
    Misere,
}

impl Ending {
    /// The pile that a player should leave last: nothing, or the one losing coin.
    pub fn last_pile(self) -> u64 {
        u64::from(self == Self::Misere)
    }

    pub fn other(self) -> Self {
        match self {
            Self::Normal => Self::Misere,
            Self::Misere => Self::Normal,
        }
    }
}

/// How many times a position of so many numbers counts toward a limit on positions.
pub fn weight(numbers: usize) -> usize {
    numbers.div_ceil(10)
}

/// A position of any game, read from and displayed in the course's notation.
///
/// ```
/// let position: nim_course::Position = "TakeAway misère max=3 23".parse().unwrap();
/// assert_eq!(position.to_string(), "takeaway 23 max=3 misere");
/// ```
#[derive(Clone)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
pub struct Position {
    pub(crate) family: &'static Family,
    pub(crate) rules: Arc<dyn Ruleset>,
    pub(crate) state: State,
    pub(crate) ending: Ending,
    /// The name that a teacher gave the game.
    pub(crate) title: Option<Arc<str>>,
}

/// The parts of a position's notation.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FormFields {
    pub game: &'static str,
    pub numbers: String,
    pub settings: BTreeMap<String, String>,
}

impl Position {
    /// The position after a move, or `None` if the move is illegal here.
    pub fn play(&self, chosen: &Move) -> Option<Self> {
        Some(self.after(&self.legal(chosen.clone())?))
    }

    /// The move as the rules list it, if it is legal.
    pub(crate) fn legal(&self, given: Move) -> Option<Move> {
        Some(self.rules.respell(&self.state, given)).filter(|made| self.moves().contains(made))
    }

    /// Whether the player to move has no move.
    pub fn is_finished(&self) -> bool {
        self.moves().is_empty()
    }

    /// Whether play from some opening can lead here. The notation allows more: in Fibonacci Nim,
    /// any limit with any pile.
    pub fn can_occur(&self) -> bool {
        self.rules.can_occur(&self.state)
    }

    pub(crate) fn moves(&self) -> MoveSet {
        self.rules.moves(&self.state)
    }

    /// The position after a move that is known to be legal.
    pub(crate) fn after(&self, legal: &Move) -> Self {
        self.with_state(self.rules.after(&self.state, &legal.0))
    }

    pub(crate) fn with_state(&self, state: State) -> Self {
        Self {
            family: self.family,
            rules: self.rules.clone(),
            state,
            ending: self.ending,
            title: self.title.clone(),
        }
    }

    /// The games of a sum; none for any other game.
    pub(crate) fn parts(&self) -> Vec<Self> {
        self.rules.parts(&self.state)
    }

    /// The same for two states that differ only in the order of their heaps.
    pub(crate) fn canonical_state(&self) -> State {
        self.rules.canonical(self.state.clone())
    }

    /// The notation between the game's name and its ending.
    fn arguments(&self) -> String {
        let arguments = self.rules.arguments(&self.state);
        match &self.title {
            Some(title) => format!("{arguments} title={}", to_word(title)),
            None => arguments,
        }
    }

    pub(crate) fn board(&self) -> Board {
        self.rules.board(&self.state)
    }

    pub(crate) fn layout(&self) -> &'static dyn Layout {
        self.family.layout
    }

    /// The heaps, or the pile as the one heap; none in a game without heaps.
    pub(crate) fn heaps(&self) -> &[u64] {
        match self.layout() {
            layout if layout.is_pile() => &self.state[..1],
            layout if layout.counts_coins() => &self.state,
            _ => &[],
        }
    }

    /// Which row of a chart holds it.
    pub(crate) fn chart_row(&self) -> u64 {
        self.rules.chart_place(&self.state).0
    }

    /// What a chart calls it.
    pub(crate) fn label(&self) -> String {
        self.rules.chart_place(&self.state).1
    }

    /// For a move in a sum: the number of the game that it is in, that game, and the move there.
    pub(crate) fn part_moved_in(&self, made: &Move) -> Option<(u64, Self, Move)> {
        let (&number, inner) = made.0.split_first()?;
        let (_, part) = (1..).zip(self.parts()).find(|(own, _)| *own == number)?;
        Some((number, part, Move(inner.to_vec())))
    }

    pub(crate) fn size(&self) -> u128 {
        self.rules.size(&self.state)
    }

    /// Whether a pile has fewer coins than a move may take.
    pub(crate) fn is_below_its_limit(&self) -> bool {
        self.layout().is_pile() && matches!(self.state[..], [coins, limit] if coins < limit)
    }

    pub(crate) fn is_misere(&self) -> bool {
        self.ending == Ending::Misere
    }

    /// The line that the player protocol sends.
    pub(crate) fn line(&self) -> String {
        join(&self.state, " ")
    }

    /// The parts of the notation, for a form in which a reader changes them.
    pub(crate) fn form_fields(&self) -> FormFields {
        let (arguments, is_sum) = (self.arguments(), !self.parts().is_empty());
        let (settings, numbers): (Vec<&str>, Vec<&str>) = arguments
            .split(' ')
            .partition(|word| word.contains('=') && !is_sum);
        let settings = settings.iter().filter_map(|word| word.split_once('='));
        FormFields {
            game: self.family.name,
            numbers: join(numbers, " "),
            settings: settings
                .map(|(key, value)| (key.into(), value.into()))
                .collect(),
        }
    }

    /// Equal for two positions exactly when the same rules and ending govern them.
    pub(crate) fn rules_key(&self) -> String {
        format!(
            "{} {} {:?}",
            self.family.name,
            self.rules.settings(),
            self.ending
        )
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ending = if self.is_misere() { " misere" } else { "" };
        if self.parts().is_empty() {
            write!(f, "{} ", self.family.name)?;
        }
        write!(f, "{}{ending}", self.arguments())
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Position {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?
            .parse()
            .map_err(serde::de::Error::custom)
    }
}
