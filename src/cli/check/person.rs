//! A person at the keyboard, as a player.

use anyhow::Result;

use crate::cli::{print, prompt};
use crate::explain::Explainer;
use crate::games::{Game, Move};
use crate::referee::{Fault, FaultKind, Player, Reply};

pub struct Person<'a> {
    pub game: &'a Game,
    pub explainer: Explainer<'a>,
    /// Set when the person has left, or the terminal has failed.
    pub stopped: Option<Result<()>>,
}

impl Player for Person<'_> {
    fn ask(&mut self, line: &str) -> Reply {
        match self.choose(line) {
            Ok(Some(chosen)) => return Ok(chosen.to_string()),
            stopped => self.stopped = Some(stopped.map(drop)),
        }
        Err(Fault::told(FaultKind::NoProgram, String::new()))
    }
}

impl Person<'_> {
    fn choose(&mut self, line: &str) -> Result<Option<Move>> {
        let position = self
            .game
            .position_from_line(line.parse::<Move>()?.numbers())?;
        let words = self
            .explainer
            .templates
            .phrase("check/match.txt#prompt", &())?;
        while let Some(typed) = prompt(&words)? {
            if ["quit", "exit", "q"].contains(&typed.trim().to_lowercase().as_str()) {
                break;
            }
            match self.explainer.read_move(&position, &typed) {
                Ok(legal) => return Ok(Some(legal)),
                Err(misread) => print(self.explainer.advise(&position, &misread)? + "\n")?,
            }
        }
        Ok(None)
    }
}
