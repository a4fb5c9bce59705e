//! Closed forms where a game has them, and a bounded search where it has not.

use std::collections::HashMap;

use super::Outcome;
use crate::error::{Error, Result};
use crate::games::{MoveSet, Position, State};

const MOST_POSITIONS: usize = 1_000_000;
/// Counted in numbers handled, so that a move among many coins costs more than one among few.
const MOST_WORK: u64 = 15_000_000;
/// A Grundy value needs every move of every position, so it is searched only this far from the end.
const GRUNDY_REACH: u128 = 200;
const MOST_GRUNDY_WORK: u64 = 6_000_000;

/// Remembers what it has searched. Its limits hold for its whole life.
#[derive(Default)]
pub struct Solver {
    outcomes: Memory,
    grundy_values: Memory,
}

#[derive(Default)]
struct Memory {
    by_rules: HashMap<String, HashMap<State, u64>>,
    work: u64,
}

/// What a search computes. In both cases 0 means that the player to move loses.
#[derive(Clone, Copy, PartialEq)]
enum Goal {
    Outcome,
    Grundy,
}

/// A position whose moves are being tried. These are kept on the heap, as games can be long.
struct Frame {
    state: State,
    moves: MoveSet,
    seen: Vec<u64>,
}

impl Solver {
    pub fn outcome(&mut self, position: &Position) -> Result<Outcome> {
        match self.outcomes.value(position, Goal::Outcome) {
            Some(0) => Ok(Outcome::P),
            Some(_) => Ok(Outcome::N),
            None => Err(past_limit(position)),
        }
    }

    pub fn winning_moves(&mut self, position: &Position) -> Result<MoveSet> {
        let moves = position.moves();
        if moves.is_empty() {
            return Ok(moves);
        }
        if let Some(winning) = position
            .rules
            .winning_moves(&position.state, position.ending)
        {
            return Ok(winning);
        }
        if moves.count() > MOST_POSITIONS as u128 {
            return Err(past_limit(position));
        }
        let mut winning = Vec::new();
        for candidate in moves.iter() {
            let reply = self
                .outcome(&position.after(&candidate))
                .map_err(|_| past_limit(position))?;
            if reply == Outcome::P {
                winning.push(candidate);
            }
        }
        Ok(winning.into_iter().collect())
    }

    /// `None` under misère play, or where the value is out of reach.
    pub fn grundy(&mut self, position: &Position) -> Result<Option<u64>> {
        if position.is_misere() {
            return Ok(None);
        }
        if self.outcome(position)? == Outcome::P {
            return Ok(Some(0));
        }
        if position.size() > GRUNDY_REACH {
            return Ok(position.rules.grundy(&position.state));
        }
        Ok(self.grundy_values.value(position, Goal::Grundy))
    }
}

fn past_limit(position: &Position) -> Error {
    Error::TooLarge(format!(
        "`{}` has no formula, and searching it passes the limit of {MOST_POSITIONS} positions or \
         {MOST_WORK} steps; try smaller numbers",
        crate::suggest::excerpt(&position.to_string(), 80)
    ))
}

impl Goal {
    fn at_once(self, game: &Position, state: &[u64], moves: &MoveSet) -> Option<u64> {
        if moves.is_empty() {
            return Some(u64::from(game.is_misere()));
        }
        match self {
            Self::Outcome => Some(u64::from(
                !game.rules.winning_moves(state, game.ending)?.is_empty(),
            )),
            Self::Grundy => game.rules.grundy(state),
        }
    }

    /// The frame's value, once enough of its moves have been tried.
    fn settled(self, frame: &mut Frame) -> Option<u64> {
        if self == Self::Outcome && frame.seen.last() == Some(&0) {
            return Some(1);
        }
        (frame.seen.len() as u128 == frame.moves.count()).then(|| mex(&mut frame.seen))
    }

    fn most_work(self) -> u64 {
        match self {
            Self::Outcome => MOST_WORK,
            Self::Grundy => MOST_GRUNDY_WORK,
        }
    }
}

/// The smallest number that is not among `values`.
fn mex(values: &mut Vec<u64>) -> u64 {
    values.sort_unstable();
    values.dedup();
    (0..)
        .zip(values.iter())
        .take_while(|(wanted, value)| wanted == *value)
        .count() as u64
}

impl Memory {
    /// `None` if a limit is passed.
    fn value(&mut self, root: &Position, goal: Goal) -> Option<u64> {
        let moves = root.moves();
        if let Some(value) = goal.at_once(root, &root.state, &moves) {
            return Some(value);
        }
        let known = self.by_rules.entry(root.rules_key()).or_default();
        if let Some(&value) = known.get(&root.state) {
            return Some(value);
        }
        let mut stack = vec![Frame {
            state: root.state.clone(),
            moves,
            seen: Vec::new(),
        }];
        loop {
            if self.work > goal.most_work() || known.len() + stack.len() > MOST_POSITIONS {
                return None;
            }
            let frame = stack.last_mut()?;
            if let Some(value) = goal.settled(frame) {
                known.insert(stack.pop()?.state, value);
                match stack.last_mut() {
                    Some(parent) => parent.seen.push(value),
                    None => return Some(value),
                }
                continue;
            }
            let next = frame.moves.nth(frame.seen.len() as u128)?;
            let state = root.rules.after(&frame.state, next.numbers());
            self.work += state.len() as u64;
            if let Some(&value) = known.get(&state) {
                frame.seen.push(value);
                continue;
            }
            self.work += 4 * state.len() as u64;
            let moves = root.rules.moves(&state);
            match goal.at_once(root, &state, &moves) {
                Some(value) => frame.seen.push(value),
                None => stack.push(Frame {
                    state,
                    moves,
                    seen: Vec::new(),
                }),
            }
        }
    }
}
