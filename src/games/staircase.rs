//! Staircase Nim: move coins from one stair to the next one down. From the first they leave the game.

use std::sync::Arc;

use serde::Serialize;
use serde_json::{Value, json};

use super::family::{Start, powers_of_two};
use super::nim::Nim;
use super::{
    Board, Difficulty, Ending, Family, Formulas, Game, Hurdle, MAX_LISTED, MAX_NUMBER, Method,
    MoveSet, Rules, Space, State, Teaching, columns, layouts, nim_sum, total,
};
use crate::error::{Error, Result};
use crate::refusals::worded;
use crate::text::join;

pub static FAMILY: Family = Family {
    name: "staircase",
    example: "staircase 2 1 4 3",
    start,
    layout: &layouts::Stairs,
    question_spaces: |difficulty, game| {
        let most = if game.ending == Ending::Misere { 2 } else { 6 };
        Ok(vec![match difficulty {
            Difficulty::Easy => Space::coins(0, 6).in_heaps(2, 2),
            Difficulty::Medium => Space::coins(0, most).in_heaps(3, 4),
            Difficulty::Hard => Space::coins(1, most.min(5)).in_heaps(4, 5),
        }])
    },
    landmarks: powers_of_two,
    ..Family::USUAL
};

/// The state is the coins on each stair, from the bottom.
#[derive(Serialize)]
pub struct Staircase;

fn start(_: &Game, stairs: &[u64]) -> Result<Start> {
    // Every coin can come to lie on one stair.
    if total(stairs) > MAX_NUMBER.into() {
        return Err(Error::TooLarge(worded!("staircase-too-large")));
    }
    Ok((Arc::new(Staircase), stairs.to_vec()))
}

fn odd_stairs(stairs: &[u64]) -> Vec<u64> {
    stairs.iter().step_by(2).copied().collect()
}

impl Staircase {
    /// The game of Nim that hides in the position, and what its first winning move does there.
    pub fn working(stairs: &[u64]) -> Value {
        let first_win = Self.moves_to(stairs, 0).and_then(|winning| winning.first());
        let turn = first_win.map(|won| {
            let odd = (won.0[0] as usize - 1) & !1;
            json!({ "stair": odd + 1, "from": stairs[odd], "to": Self.after(stairs, &won.0)[odd] })
        });
        let total = nim_sum(odd_stairs(stairs));
        let aim = |(stair, pair): (usize, &[u64])| {
            let (from, to, spare) = (pair[0], pair[0] ^ total, pair.get(1).copied());
            let mover = if to < from {
                Some(stair)
            } else {
                (to - from <= spare.unwrap_or(0)).then_some(stair + 1)
            };
            json!({ "stair": stair, "from": from, "to": to, "spare": spare, "mover": mover })
        };
        let pairs = (1..)
            .step_by(2)
            .zip(stairs.chunks(2))
            .filter(|_| total != 0);
        json!({
            "stairs": stairs,
            "columns": columns(&odd_stairs(stairs)),
            "turn": turn,
            "aims": Vec::from_iter(pairs.take(MAX_LISTED).map(aim)),
        })
    }
}

impl Rules for Staircase {
    fn moves(&self, stairs: &[u64]) -> MoveSet {
        Nim.moves(stairs)
    }

    fn after(&self, stairs: &[u64], legal: &[u64]) -> State {
        let (mut stairs, from) = (stairs.to_vec(), legal[0] as usize - 1);
        stairs[from] -= legal[1];
        if from > 0 {
            stairs[from - 1] += legal[1];
        }
        stairs
    }

    fn size(&self, stairs: &[u64]) -> u128 {
        (1..)
            .zip(stairs)
            .map(|(number, &coins)| number * u128::from(coins))
            .sum()
    }

    fn board(&self, stairs: &[u64]) -> Board {
        Board::Stairs {
            stairs: stairs.to_vec(),
        }
    }
}

impl Formulas for Staircase {
    fn grundy(&self, stairs: &[u64]) -> Option<u64> {
        Some(nim_sum(odd_stairs(stairs)))
    }

    fn moves_to(&self, stairs: &[u64], wanted: u64) -> Option<MoveSet> {
        let change = self.grundy(stairs)? ^ wanted;
        let mut moves = MoveSet::default();
        for (number, pair) in (1..).step_by(2).zip(stairs.chunks(2)) {
            let (coins, aim, above) =
                (pair[0], pair[0] ^ change, pair.get(1).copied().unwrap_or(0));
            if aim < coins {
                moves.add(&[number, coins - aim]);
            } else if (1..=above).contains(&(aim - coins)) {
                moves.add(&[number + 1, aim - coins]);
            }
        }
        Some(moves)
    }
}

impl Teaching for Staircase {
    fn method(&self, stairs: &[u64], ending: Ending) -> Option<Method> {
        (ending == Ending::Normal).then(|| Method {
            name: "stairs",
            working: Self::working(stairs),
        })
    }

    fn hurdles(&self, stairs: &[u64], _: Ending, winning: &MoveSet) -> Vec<Hurdle> {
        let is_long = stairs.len() > 2;
        let even_stair_wins = winning.iter().any(|won| won.0[0].is_multiple_of(2));
        Hurdle::among([
            (is_long, Hurdle::NEEDS_METHOD),
            (stairs.len() > 4, Hurdle::MANY_PARTS),
            (is_long && even_stair_wins, Hurdle::VALUE_CAN_RISE),
        ])
    }

    fn chart_place(&self, stairs: &[u64]) -> (u64, String) {
        (stairs[0], join(stairs, " "))
    }
}
