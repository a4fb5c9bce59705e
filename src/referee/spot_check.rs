//! A few questions outside a grading: is this a player at all, and of which game?

use std::collections::BTreeMap;

use super::exercise::{Stage, StageKind};
use super::judge::{Exchange, Verdict};
use super::positions::Chooser;
use super::{Exercise, Player};
use crate::error::Result;
use crate::games::{Game, Position};
use crate::random::Random;
use crate::solve::{Outcome, Solver};

const FIRST_QUESTIONS: usize = 5;
const SMALL_QUESTIONS: usize = 150;
const FRESH_QUESTIONS: usize = 16;
/// This many wrong answers are no rare bug.
const FRESH_FAILURES: usize = 3;
const MAX_FAULTS: usize = 6;
/// Another game is tried only on positions that are quick to solve under any rules.
const MAX_COMPARED: u128 = 200;
/// How many mistakes a random player would make where another game is said to fit.
const STRENGTH_TO_FIT: f64 = 5.0;

impl Exercise {
    fn smallest_of(&self, stage: &Stage, most: usize, random: Random) -> Result<Vec<Position>> {
        let solver = &mut Solver::default();
        let mut questions = Chooser::new(&self.game, stage, solver, random).questions()?;
        questions.truncate(most);
        Ok(questions)
    }

    /// The first positions that a grading asks, or like ones if it starts with a game.
    pub fn first_questions(&self, seed: u64) -> Result<Vec<Position>> {
        let random = Random::new(seed, "stage 1");
        self.smallest_of(&self.stages[0], FIRST_QUESTIONS, random)
    }

    /// The smallest positions that the exercise asks one by one.
    pub fn small_questions(&self, seed: u64) -> Result<Vec<Position>> {
        let every = (self.stages.iter()).find(|it| it.kind == StageKind::EveryPosition);
        let stage = every.unwrap_or(&self.stages[0]);
        self.smallest_of(stage, SMALL_QUESTIONS, Random::new(seed, "small"))
    }

    /// Whether a player often fails on positions of another seed, as a table of recorded answers would.
    pub fn fails_fresh_positions(&self, player: &mut dyn Player, seed: u64) -> Result<bool> {
        let is_drawn = |stage: &&Stage| {
            stage.kind != StageKind::EveryPosition
                && !stage.kind.is_dialogue()
                && !stage.positions.is_empty()
        };
        let Some(stage) = self
            .stages
            .iter()
            .rfind(is_drawn)
            .filter(|it| it.share.is_none())
        else {
            return Ok(false);
        };
        let solver = &mut Solver::default();
        let mut chooser = Chooser::new(&self.game, stage, solver, Random::new(seed, "fresh"));
        let positions = (0..FRESH_QUESTIONS).map(|index| chooser.sample(index, Outcome::N));
        let exchanges = ask_each(player, positions.collect::<Result<_>>()?)?;
        let failures = exchanges
            .iter()
            .filter(|it| !stage.kind.accepts(it))
            .count();
        Ok(failures >= FRESH_FAILURES || exchanges.len() < FRESH_QUESTIONS)
    }
}

/// The answers, up to the first hang or the sixth crash.
pub fn ask_each(player: &mut dyn Player, positions: Vec<Position>) -> Result<Vec<Exchange>> {
    let (mut solver, mut exchanges) = (Solver::default(), Vec::<Exchange>::new());
    let lines: Vec<String> = positions.iter().map(Position::line).collect();
    for _ in 0..MAX_FAULTS {
        let asked = exchanges.len();
        let replies = player.ask_all(&lines[asked..]);
        for (position, reply) in positions[asked..].iter().zip(replies) {
            let winning = solver.winning_moves(position)?;
            exchanges.push(Exchange::judge(position.clone(), winning, reply));
        }
        if exchanges.len() == lines.len()
            || exchanges
                .last()
                .is_some_and(|it| it.verdict != Verdict::Crash)
        {
            break;
        }
    }
    Ok(exchanges)
}

/// Whether these answers are plainly those of a player of `game`: all right, and not by luck.
pub fn fits(answers: &[(Position, String)], game: &Game) -> bool {
    let (mut solver, mut chances) = (Solver::default(), BTreeMap::new());
    for (asked, answer) in answers.iter().filter(|(it, _)| it.size() <= MAX_COMPARED) {
        let Some(position) = in_game(asked, game) else {
            return false;
        };
        let Ok(winning) = solver.winning_moves(&position) else {
            continue;
        };
        let exchange = Exchange::judge(position, winning, Ok(answer.clone()));
        if exchange.is_lost() {
            // A faulty fallback may go with any game, but one that only our rules allow does not.
            let is_ours = answer.parse().is_ok_and(|it| asked.legal(it).is_some());
            if is_ours && exchange.made.is_none() {
                return false;
            }
            continue;
        }
        if exchange.verdict != Verdict::Correct {
            return false;
        }
        chances.insert(exchange.position.state.clone(), 1.0 - exchange.luck());
    }
    chances.values().sum::<f64>() >= STRENGTH_TO_FIT
}

/// What a program written for `game` would make of the position's line.
fn in_game(position: &Position, game: &Game) -> Option<Position> {
    let (state, layout) = (&position.state, game.layout());
    match layout.limit_key() {
        _ if layout.is_pile() != position.layout().is_pile() => None,
        Some(key) if game.setting(key).is_none() => game
            .position_from_line(state)
            .ok()
            .filter(|_| state.len() == 2),
        _ if layout.is_pile() => game.position(&state[..1]).ok(),
        _ => game
            .position(state)
            .ok()
            .filter(|_| game.family.name == position.family.name),
    }
}
