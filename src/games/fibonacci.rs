//! Fibonacci Nim: take up to twice the last take. The opener may take all but one coin.

use std::iter::successors;
use std::sync::Arc;

use serde::Serialize;
use serde_json::{Value, json};

use super::family::Start;
use super::numbers::MAX_LIMIT;
use super::{
    Board, Difficulty, Ending, Family, Formulas, Game, Hurdle, Method, MoveSet, Rules, Space,
    State, Teaching, layouts, take,
};
use crate::error::Result;

pub static FAMILY: Family = Family {
    name: "fibonacci",
    keys: &["limit"],
    example: "fibonacci 15",
    playground_start: Some("fibonacci 100"),
    start,
    layout: &layouts::Pile(layouts::Limit::TwiceLastTake),
    question_spaces: |difficulty, game| {
        Ok(match difficulty {
            // A misère opening is no puzzle: take all but one.
            _ if game.ending == Ending::Misere => vec![Space::coins(4, 99).with_max(2, 12)],
            Difficulty::Easy => vec![Space::coins(3, 90)],
            Difficulty::Medium => vec![Space::coins(12, 99).with_max(2, 12)],
            Difficulty::Hard => vec![Space::coins(12, 240), Space::coins(12, 150).with_max(2, 20)],
        })
    },
    own_question: Some("zeckendorf"),
    landmarks: fibonacci_numbers,
    own_figures: &["terms"],
    ..Family::USUAL
};

/// The state is the coins and the limit.
#[derive(Serialize)]
struct Fibonacci {
    /// The pile, if the game was given from its opening, which is then printed without a limit.
    #[serde(skip)]
    opening: Option<u64>,
}

fn start(game: &Game, numbers: &[u64]) -> Result<Start> {
    let coins = game.pile(numbers)?;
    let limit = game.positive("limit", MAX_LIMIT)?;
    let rules = Fibonacci {
        opening: limit.is_none().then_some(coins),
    };
    Ok((
        Arc::new(rules),
        vec![coins, limit.unwrap_or(coins.saturating_sub(1))],
    ))
}

/// 1, 2, 3, 5, 8, … up to `bound`.
pub fn fibonacci_numbers(bound: u64) -> Vec<u64> {
    successors(Some((1u64, 2u64)), |&(this, next)| {
        Some((next, this.checked_add(next)?))
    })
    .map(|(this, _)| this)
    .take_while(|&number| number <= bound)
    .collect()
}

/// The one sum of Fibonacci numbers, no two of them neighbours, that makes `number`; largest first.
pub fn zeckendorf(mut number: u64) -> Vec<u64> {
    let mut terms = Vec::new();
    for term in fibonacci_numbers(number).into_iter().rev() {
        if term <= number {
            number -= term;
            terms.push(term);
        }
    }
    terms
}

pub fn zeckendorf_working(number: u64) -> Value {
    json!({ "counted": number, "terms": zeckendorf(number), "fibonacci_numbers": fibonacci_numbers(number) })
}

/// Under misère play nobody wants the last coin, so the game is the normal one on all the others.
fn terms_in_play(coins: u64, ending: Ending) -> Vec<u64> {
    zeckendorf(coins - ending.last_pile())
}

impl Rules for Fibonacci {
    fn arguments(&self, state: &[u64]) -> String {
        if self.opening == Some(state[0]) {
            state[0].to_string()
        } else {
            format!("{} limit={}", state[0], state[1])
        }
    }

    fn moves(&self, state: &[u64]) -> MoveSet {
        MoveSet::takes(1, state[0].min(state[1]))
    }

    fn after(&self, state: &[u64], legal: &[u64]) -> State {
        vec![state[0] - legal[0], 2 * legal[0]]
    }

    fn size(&self, state: &[u64]) -> u128 {
        state[0].into()
    }

    fn board(&self, state: &[u64]) -> Board {
        Board::Pile {
            coins: state[0],
            limit: state[1],
        }
    }
}

impl Formulas for Fibonacci {
    fn winning_moves(&self, state: &[u64], ending: Ending) -> Option<MoveSet> {
        // A take wins when it removes the last few terms, and the next is over twice as large.
        let mut terms = terms_in_play(state[0], ending);
        let (mut tail, mut winning) = (0, Vec::new());
        while let Some(term) = terms.pop() {
            tail += term;
            if tail <= state[1] && terms.last().is_none_or(|&next| next > 2 * tail) {
                winning.push(take(tail));
            }
        }
        Some(winning.into_iter().collect())
    }
}

impl Teaching for Fibonacci {
    fn method(&self, state: &[u64], ending: Ending) -> Option<Method> {
        let working = zeckendorf_working(state[0] - ending.last_pile());
        Some(Method {
            name: "zeckendorf",
            working,
        })
    }

    fn hurdles(&self, state: &[u64], ending: Ending, winning: &MoveSet) -> Vec<Hurdle> {
        let (terms, limit) = (terms_in_play(state[0], ending), state[1]);
        let smallest = terms.last().copied().unwrap_or(0);
        let down_to_fibonacci = terms.iter().skip(1).sum();
        let is_tempting = (1..=limit).contains(&down_to_fibonacci);
        let is_close = smallest == limit || smallest == limit + 1;
        Hurdle::among([
            (
                terms.len() > 2 || (terms.len() == 2 && smallest > limit),
                Hurdle::NEEDS_METHOD,
            ),
            (
                is_tempting && !winning.contains(&take(down_to_fibonacci)),
                Hurdle::OBVIOUS_MOVE_FAILS,
            ),
            (terms.len() > 1 && is_close, Hurdle::LIMIT_BITES),
        ])
    }

    fn can_occur(&self, state: &[u64]) -> bool {
        // A limit is twice the last take, or else the opener's.
        state[1].is_multiple_of(2) || state[1] + 1 == state[0]
    }

    fn steps(&self, state: &[u64]) -> usize {
        zeckendorf(state[0]).len()
    }

    fn chart_place(&self, state: &[u64]) -> (u64, String) {
        (0, state[0].to_string())
    }
}
