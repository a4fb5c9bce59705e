//! Beginning the games of a program that is given its start as arguments.

use super::ConsoleGames;
use crate::error::Result;
use crate::referee::dialogue::learn::Rules;
use crate::referee::dialogue::script::Dialogue;
use crate::referee::{Console, Exercise};

const WAYS_TO_NAME_THE_SIDES: [[&str; 2]; 2] = [["1", "0"], ["1", "2"]];

impl ConsoleGames {
    /// As `begin`, for a console whose first line must be the start, perhaps after who moves first. A
    /// level or a depth that the checker made up there would give a false grade.
    pub fn begin_from_a_line(
        exercise: &Exercise,
        console: &dyn Console,
        seed: u64,
    ) -> Result<Option<Self>> {
        let rules = Rules::of(exercise)?;
        let lines = || rules.iter().flat_map(Rules::start_lines);
        let plain = lines().map(|line| Dialogue::with_setup((*line).to_owned(), None));
        let sided = WAYS_TO_NAME_THE_SIDES.into_iter().flat_map(|sides| {
            lines().map(move |line| Dialogue::with_setup(format!("{{first}} {line}"), Some(sides)))
        });
        for dialogue in plain.chain(sided) {
            let Ok(all) = Self::learn_by(exercise, console, &dialogue)? else {
                continue;
            };
            if dialogue.sets("first") && !all.learned.lets_either_side_start() {
                continue;
            }
            let all = all.with_first_games(exercise, console, seed)?;
            if all.games.iter().any(|it| it.has_typed_start) {
                return Ok(Some(all));
            }
        }
        Ok(None)
    }
}
