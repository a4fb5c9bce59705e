//! The bent strip: step a coin forward, or jump it over one coin that is not on a corner.

use std::sync::Arc;

use serde::Serialize;

use super::family::Start;
use super::numbers::number_list;
use super::{
    Board, Ending, Family, Formulas, Game, Hurdle, Move, MoveSet, Rules, Space, State, Teaching,
    layouts,
};
use crate::error::Result;
use crate::refusals::{refuse, worded};
use crate::text::join;

pub static FAMILY: Family = Family {
    name: "strip",
    keys: &["length", "corners"],
    example: "strip 1 2 3",
    playground_start: Some("strip 1 2 4"),
    start,
    layout: &layouts::Squares,
    question_spaces: |_, game| {
        let coins = match game.usual_start()?.len() {
            0 => USUAL_COINS,
            count => count as u64,
        };
        Ok(vec![Space::coins(coins, coins)])
    },
    ..Family::USUAL
};

const USUAL_COINS: u64 = 3;
const USUAL_LENGTH: u64 = 10;
const USUAL_CORNERS: [u64; 2] = [5, 6];
const MAX_LENGTH: u64 = 1000;

/// The state is the squares that hold coins, in rising order.
#[derive(Serialize)]
struct Strip {
    length: u64,
    corners: Vec<u64>,
}

fn start(game: &Game, numbers: &[u64]) -> Result<Start> {
    let strip = Strip::read(game)?;
    let mut coins = numbers.to_vec();
    coins.sort_unstable();
    strip.check_squares(&worded!("coin"), &coins)?;
    Ok((Arc::new(strip), coins))
}

pub fn length(game: &Game) -> Result<u64> {
    Ok(Strip::read(game)?.length)
}

fn usual_corners(length: u64) -> Vec<u64> {
    USUAL_CORNERS
        .into_iter()
        .filter(|&corner| corner <= length)
        .collect()
}

impl Strip {
    fn read(game: &Game) -> Result<Self> {
        let length = game.positive("length", MAX_LENGTH)?.unwrap_or(USUAL_LENGTH);
        let mut corners = match game.setting("corners") {
            None => usual_corners(length),
            Some("none") => Vec::new(),
            Some(list) => number_list(list, MAX_LENGTH).map_err(|error| error.at("`corners=`"))?,
        };
        corners.sort_unstable();
        let strip = Self { length, corners };
        strip.check_squares(&worded!("corner"), &strip.corners)?;
        Ok(strip)
    }

    fn check_squares(&self, what: &str, squares: &[u64]) -> Result<()> {
        if let Some(square) = squares
            .iter()
            .find(|square| !(1..=self.length).contains(square))
        {
            refuse!("off-strip", what, square, length = self.length);
        }
        match squares.windows(2).find(|pair| pair[0] == pair[1]) {
            Some(pair) => refuse!("twice-on-strip", square = pair[0], what),
            None => Ok(()),
        }
    }

    /// A coin either steps or, if a coin is in its way, jumps: it never has two moves.
    fn landing(&self, coins: &[u64], from: u64) -> Option<u64> {
        let is_free = |square: u64| square <= self.length && coins.binary_search(&square).is_err();
        if is_free(from + 1) {
            Some(from + 1)
        } else {
            (is_free(from + 2) && !self.corners.contains(&(from + 1))).then_some(from + 2)
        }
    }
}

impl Rules for Strip {
    fn arguments(&self, coins: &[u64]) -> String {
        let mut text = join(coins, " ");
        if self.length != USUAL_LENGTH {
            text += &format!(" length={}", self.length);
        }
        if self.corners != usual_corners(self.length) {
            let list = if self.corners.is_empty() {
                "none".to_owned()
            } else {
                join(&self.corners, ",")
            };
            text += &format!(" corners={list}");
        }
        text
    }

    fn moves(&self, coins: &[u64]) -> MoveSet {
        coins
            .iter()
            .filter_map(|&from| Some(Move(vec![from, self.landing(coins, from)?])))
            .collect()
    }

    fn after(&self, coins: &[u64], legal: &[u64]) -> State {
        let moved = |&square: &u64| if square == legal[0] { legal[1] } else { square };
        let mut coins: State = coins.iter().map(moved).collect();
        coins.sort_unstable();
        coins
    }

    fn size(&self, coins: &[u64]) -> u128 {
        let last_squares = (1..=self.length).rev();
        coins
            .iter()
            .rev()
            .zip(last_squares)
            .map(|(coin, last)| u128::from(last - coin))
            .sum()
    }

    fn board(&self, coins: &[u64]) -> Board {
        Board::Strip {
            coins: coins.to_vec(),
            length: self.length,
            corners: self.corners.clone(),
        }
    }
}

impl Formulas for Strip {}

impl Teaching for Strip {
    fn hurdles(&self, coins: &[u64], _: Ending, winning: &MoveSet) -> Vec<Hurdle> {
        let is_long = self.size(coins) > 6;
        let only_jumps_win =
            !winning.is_empty() && winning.iter().all(|won| won.0[1] - won.0[0] == 2);
        let straight = Self {
            length: self.length,
            corners: Vec::new(),
        };
        let corner_blocks = straight.moves(coins).count() != self.moves(coins).count();
        Hurdle::among([
            (is_long, Hurdle::NEEDS_METHOD),
            (is_long && only_jumps_win, Hurdle::OBVIOUS_MOVE_FAILS),
            (is_long && corner_blocks, Hurdle::hard("corner-matters")),
        ])
    }

    fn chart_place(&self, coins: &[u64]) -> (u64, String) {
        (coins[0], join(coins, " "))
    }
}
