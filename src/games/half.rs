//! Half: take from 1 to half the pile, rounded down. A last single coin must be taken.

use std::iter::successors;
use std::sync::Arc;

use serde::Serialize;
use serde_json::json;

use super::family::powers_of_two;
use super::losing_piles::ladder;
use super::{
    Board, Difficulty, Ending, Family, Formulas, Hurdle, Method, MoveSet, Rules, Space, State,
    Teaching, layouts, take,
};

pub static FAMILY: Family = Family {
    name: "half",
    example: "half 20",
    start: |game, numbers| Ok((Arc::new(Half), vec![game.pile(numbers)?])),
    layout: &layouts::Pile(layouts::Limit::Implied),
    question_spaces: |difficulty, _| {
        Ok(match difficulty {
            Difficulty::Easy => vec![Space::coins(2, 16)],
            Difficulty::Medium => vec![Space::coins(17, 300)],
            Difficulty::Hard => vec![Space::coins(17, 1100)],
        })
    },
    landmarks: |bound| {
        powers_of_two(bound)
            .into_iter()
            .flat_map(|size| [size, size + size / 2])
            .collect()
    },
    ..Family::USUAL
};

#[derive(Serialize)]
struct Half;

fn limit(coins: u64) -> u64 {
    if coins == 1 { 1 } else { coins / 2 }
}

/// The losing piles in order. Each is twice the one before, plus 1, except that in normal play
/// the forced last coin makes 2 follow 0.
fn rung(index: u64, ending: Ending) -> u64 {
    match ending {
        Ending::Misere => (2 << index) - 1,
        Ending::Normal if index == 0 => 0,
        Ending::Normal => (3 << (index - 1)) - 1,
    }
}

fn rung_index(coins: u64, ending: Ending) -> u64 {
    (1..)
        .take_while(|&index| rung(index, ending) <= coins)
        .count() as u64
}

fn above_rung(coins: u64, ending: Ending) -> u64 {
    coins - rung(rung_index(coins, ending), ending)
}

impl Rules for Half {
    fn moves(&self, state: &[u64]) -> MoveSet {
        MoveSet::takes(1, limit(state[0]))
    }

    fn after(&self, state: &[u64], legal: &[u64]) -> State {
        vec![state[0] - legal[0]]
    }

    fn board(&self, state: &[u64]) -> Board {
        Board::Pile {
            coins: state[0],
            limit: limit(state[0]),
        }
    }
}

impl Formulas for Half {
    fn winning_moves(&self, state: &[u64], ending: Ending) -> Option<MoveSet> {
        let surplus = above_rung(state[0], ending);
        Some(MoveSet::takes(surplus.max(1), surplus))
    }

    fn grundy(&self, state: &[u64]) -> Option<u64> {
        // An odd pile has the value of its half, rounded down; an even one, from 4 on, its half.
        let mut coins = state[0];
        while coins > 1 && coins % 2 == 1 {
            coins /= 2;
        }
        Some(if coins <= 2 { coins % 2 } else { coins / 2 })
    }

    fn moves_to(&self, state: &[u64], wanted: u64) -> Option<MoveSet> {
        // The piles of one value: the smallest, and then twice each plus 1. Apart from those, 0.
        let smallest = match wanted {
            0 => Some(2),
            1 => Some(1),
            _ => wanted.checked_mul(2),
        };
        let piles = successors(smallest, |pile| pile.checked_mul(2)?.checked_add(1));
        let piles = piles.chain((wanted == 0).then_some(0));
        let takes = piles.filter_map(|pile| state[0].checked_sub(pile));
        Some(
            takes
                .filter(|coins| (1..=limit(state[0])).contains(coins))
                .map(take)
                .collect(),
        )
    }
}

impl Teaching for Half {
    fn method(&self, state: &[u64], ending: Ending) -> Option<Method> {
        let band = |index| (rung(index, ending).into(), rung(index, ending).into());
        let ladder = ladder(state[0], rung_index(state[0], ending), band);
        Some(Method {
            name: "doubling",
            working: json!({ "ladder": ladder }),
        })
    }

    fn hurdles(&self, state: &[u64], ending: Ending, _: &MoveSet) -> Vec<Hurdle> {
        let coins = state[0];
        let is_long = coins > 16;
        Hurdle::among([
            (is_long, Hurdle::NEEDS_METHOD),
            (
                is_long && above_rung(coins, ending) == limit(coins),
                Hurdle::LIMIT_BITES,
            ),
            (
                is_long && above_rung(coins, ending.other()) == 0,
                Hurdle::ENDING_MATTERS,
            ),
        ])
    }
}
