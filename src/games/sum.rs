//! A sum of games: a move is made in one of them. It is the game's number, then the move there.
//!
//! The state gives each game in turn: how many numbers it has, then those numbers.

use std::sync::Arc;

use serde::Serialize;

use super::family::Start;
use super::{
    Board, Difficulty, Ending, Family, Formulas, Game, Move, MoveSet, Position, Rules, Ruleset,
    Space, State, Teaching, layouts,
};
use crate::error::Result;
use crate::refusals::refuse;
use crate::text::join;

pub static FAMILY: Family = Family {
    name: "sum",
    example: "takeaway 9 max=3 + kayles 5 + nim 4",
    start,
    layout: &layouts::Parts,
    question_spaces: |difficulty, game| {
        let coins = if game.ending == Ending::Misere { 6 } else { 12 };
        Ok(vec![match difficulty {
            Difficulty::Easy => Space::coins(1, 6),
            Difficulty::Medium => Space::coins(3, coins),
            Difficulty::Hard => Space::coins(2, coins - 2).in_heaps(1, 2),
        }])
    },
    has_difficulties: false,
    ..Family::USUAL
};

/// Each game as it was given, for its rules.
#[derive(Serialize)]
struct Sum(#[serde(serialize_with = "rules_keys")] Vec<Position>);

fn rules_keys<S: serde::Serializer>(
    parts: &[Position],
    to: S,
) -> std::result::Result<S::Ok, S::Error> {
    to.collect_seq(parts.iter().map(Position::rules_key))
}

/// The numbers of a sum, from those of each of its games.
pub fn packed<Part: AsRef<[u64]>>(parts: impl IntoIterator<Item = Part>) -> State {
    let mut numbers = Vec::new();
    for part in parts {
        numbers.push(part.as_ref().len() as u64);
        numbers.extend(part.as_ref());
    }
    numbers
}

/// Stops early at a count that is too large.
fn unpacked(mut numbers: &[u64]) -> impl Iterator<Item = &[u64]> {
    std::iter::from_fn(move || {
        let (&count, rest) = numbers.split_first()?;
        let part;
        (part, numbers) = rest.split_at_checked(usize::try_from(count).ok()?)?;
        Some(part)
    })
}

fn start(game: &Game, numbers: &[u64]) -> Result<Start> {
    let lines: Vec<&[u64]> = unpacked(numbers).collect();
    if lines.len() != game.parts.len() || packed(&lines) != numbers {
        refuse!("sum-line", count = game.parts.len());
    }
    let parts = game.parts.iter().zip(lines);
    let parts = parts.map(|(part, line)| part.position_from_line(line));
    let parts = parts.collect::<Result<Vec<_>>>()?;
    let state = packed(parts.iter().map(|part| &part.state));
    Ok((Arc::new(Sum(parts)), state))
}

impl Sum {
    fn each<'a>(&'a self, state: &'a [u64]) -> impl Iterator<Item = (&'a dyn Ruleset, &'a [u64])> {
        self.0.iter().map(|part| &*part.rules).zip(unpacked(state))
    }
}

impl Rules for Sum {
    fn arguments(&self, state: &[u64]) -> String {
        join(self.parts(state), " + ")
    }

    fn moves(&self, state: &[u64]) -> MoveSet {
        let mut moves = MoveSet::default();
        for (number, (rules, own)) in (1..).zip(self.each(state)) {
            moves.add_led_by(number, rules.moves(own));
        }
        moves
    }

    fn respell(&self, state: &[u64], given: Move) -> Move {
        let part = (1..)
            .zip(self.each(state))
            .find(|(number, _)| given.0.first() == Some(number));
        match part {
            Some((number, (rules, own))) => rules
                .respell(own, Move(given.0[1..].to_vec()))
                .led_by(number),
            None => given,
        }
    }

    fn after(&self, state: &[u64], legal: &[u64]) -> State {
        packed((1..).zip(self.each(state)).map(|(number, (rules, own))| {
            if number == legal[0] {
                rules.after(own, &legal[1..])
            } else {
                own.to_vec()
            }
        }))
    }

    fn size(&self, state: &[u64]) -> u128 {
        self.each(state).map(|(rules, own)| rules.size(own)).sum()
    }

    fn board(&self, state: &[u64]) -> Board {
        Board::Sum {
            parts: self
                .each(state)
                .map(|(rules, own)| rules.board(own))
                .collect(),
        }
    }

    fn canonical(&self, state: State) -> State {
        packed(
            self.each(&state)
                .map(|(rules, own)| rules.canonical(own.to_vec())),
        )
    }

    fn parts(&self, state: &[u64]) -> Vec<Position> {
        let parts = self.0.iter().zip(unpacked(state));
        parts
            .map(|(part, own)| part.with_state(own.to_vec()))
            .collect()
    }
}

impl Formulas for Sum {
    fn splits_tried(&self, state: &[u64]) -> u64 {
        self.each(state)
            .map(|(rules, own)| rules.splits_tried(own))
            .sum()
    }
}

impl Teaching for Sum {
    fn can_occur(&self, state: &[u64]) -> bool {
        self.each(state).all(|(rules, own)| rules.can_occur(own))
    }

    fn chart_place(&self, state: &[u64]) -> (u64, String) {
        let labels = self
            .each(state)
            .map(|(rules, own)| rules.chart_place(own).1);
        (0, join(labels, " + "))
    }
}
