//! How a program was reached, and what that way in could not test.

use serde::{Deserialize, Serialize};

use super::dialogue::Played;
use crate::text::excerpt;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Interface {
    /// The protocol, or else a move function and a console game.
    #[default]
    Auto,
    /// One position on each line, and one move in answer.
    Protocol,
    /// One function of the program.
    Function,
    /// A game made for a person.
    Console,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Gap {
    /// Whatever the program does besides choosing a move.
    RestOfProgram,
    /// It talks to a person too, but that game could not be followed.
    UnfollowedGame,
    Winner,
    LostPositions,
    /// Positions of the exercise that the program's own games never have.
    OtherPositions,
    /// Positions that the game deals with itself, in which its function was not asked.
    Spared,
    DumbGames,
    EasierLevels,
    /// The person was never left with fewer coins than the limit.
    Overdrawing,
    /// Nothing calls the game, so the checker did.
    Start,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "object"))]
pub struct Reached {
    /// `Auto` until a way in has been found.
    pub interface: Interface,
    pub file: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub call: Option<String>,
    /// The other way in, where both worked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub also: Option<Interface>,
    /// Whether the console game's dialogue was learned, and the lines that set up its first game.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_learned: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub typed: Vec<String>,
    /// The start of the first game, if it was given on the command line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub arguments: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub untested: Vec<Gap>,
    /// The flags that pin what the checker chose by itself, quoted for a shell.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub flags: Option<String>,
}

impl Reached {
    pub fn is_unknown(&self) -> bool {
        self.interface == Interface::Auto && self.file.is_none()
    }

    pub fn lacks_its_game(&self) -> bool {
        self.untested.contains(&Gap::UnfollowedGame)
    }

    pub(super) fn note_games(&mut self, games: &[Played], has_levels: bool) {
        let typed = games
            .iter()
            .find(|it| it.computer.is_some())
            .into_iter()
            .flat_map(|it| &it.setup);
        self.typed = typed.map(|line| excerpt(line, 60)).collect();
        let mut moves = games.iter().flat_map(|it| &it.exchanges).peekable();
        if moves.peek().is_some() && moves.all(|it| !it.is_lost()) {
            self.untested.push(Gap::LostPositions);
        }
        if games.iter().any(|it| it.is_dumb) {
            self.untested.push(Gap::DumbGames);
        }
        self.untested
            .extend(has_levels.then_some(Gap::EasierLevels));
    }
}
