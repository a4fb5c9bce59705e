//! The silver dollar game: slide a coin toward square 1, without passing another.
//!
//! The gaps in front of the coins, read from the far end, are the stairs of Staircase Nim.

use std::sync::Arc;

use serde::Serialize;

use super::family::Start;
use super::staircase::Staircase;
use super::{
    Board, Difficulty, Ending, Family, Formulas, Game, Hurdle, Method, Move, MoveSet, Rules, Space,
    State, Teaching, layouts,
};
use crate::error::Result;
use crate::refusals::refuse;
use crate::text::join;

pub static FAMILY: Family = Family {
    name: "silver-dollar",
    example: "silver-dollar 2 5 7 12",
    start,
    layout: &layouts::Slide,
    question_spaces: |difficulty, _| {
        Ok(vec![match difficulty {
            Difficulty::Easy => Space::coins(2, 2).on_squares(12),
            Difficulty::Medium => Space::coins(3, 4).on_squares(14),
            Difficulty::Hard => Space::coins(4, 5).on_squares(14),
        }])
    },
    ..Family::USUAL
};

/// The state is the squares that hold coins, in rising order.
#[derive(Serialize)]
struct SilverDollar;

fn start(_: &Game, numbers: &[u64]) -> Result<Start> {
    let mut coins = numbers.to_vec();
    coins.sort_unstable();
    if coins.first() == Some(&0) {
        refuse!("square-zero");
    }
    if let Some(pair) = coins.windows(2).find(|pair| pair[0] == pair[1]) {
        refuse!("shared-square", square = pair[0]);
    }
    Ok((Arc::new(SilverDollar), coins))
}

/// Each coin's square, and the first square to which it could slide.
fn reaches(coins: &[u64]) -> impl Iterator<Item = (u64, u64)> {
    let blockers = [0].iter().chain(coins);
    coins
        .iter()
        .zip(blockers)
        .map(|(&square, blocker)| (square, blocker + 1))
}

fn gaps(coins: &[u64]) -> State {
    let mut gaps: State = reaches(coins)
        .map(|(square, first)| square - first)
        .collect();
    gaps.reverse();
    gaps
}

impl Rules for SilverDollar {
    fn moves(&self, coins: &[u64]) -> MoveSet {
        let mut moves = MoveSet::default();
        for (square, first) in reaches(coins) {
            moves.add_run(&[square], first, square - 1);
        }
        moves
    }

    fn after(&self, coins: &[u64], legal: &[u64]) -> State {
        let moved = |&square: &u64| if square == legal[0] { legal[1] } else { square };
        coins.iter().map(moved).collect()
    }

    fn size(&self, coins: &[u64]) -> u128 {
        Staircase.size(&gaps(coins))
    }

    fn board(&self, coins: &[u64]) -> Board {
        Board::Slide {
            coins: coins.to_vec(),
        }
    }
}

impl Formulas for SilverDollar {
    fn grundy(&self, coins: &[u64]) -> Option<u64> {
        Staircase.grundy(&gaps(coins))
    }

    fn moves_to(&self, coins: &[u64], wanted: u64) -> Option<MoveSet> {
        let slide = |on_stairs: Move| {
            let square = coins[coins.len() - on_stairs.0[0] as usize];
            Move(vec![square, square - on_stairs.0[1]])
        };
        Some(
            Staircase
                .moves_to(&gaps(coins), wanted)?
                .iter()
                .map(slide)
                .collect(),
        )
    }
}

impl Teaching for SilverDollar {
    fn method(&self, coins: &[u64], ending: Ending) -> Option<Method> {
        (ending == Ending::Normal).then(|| Method {
            name: "gaps",
            working: Staircase::working(&gaps(coins)),
        })
    }

    fn hurdles(&self, coins: &[u64], ending: Ending, winning: &MoveSet) -> Vec<Hurdle> {
        let on_stairs = |slide: Move| {
            let stair = coins.iter().filter(|&&square| square >= slide.0[0]).count();
            Move(vec![stair as u64, slide.0[0] - slide.0[1]])
        };
        Staircase.hurdles(
            &gaps(coins),
            ending,
            &winning.iter().map(on_stairs).collect(),
        )
    }

    fn chart_place(&self, coins: &[u64]) -> (u64, String) {
        (coins[coins.len() - 1], join(coins, " "))
    }
}
