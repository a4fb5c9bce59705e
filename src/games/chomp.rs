//! Chomp: bite a square of a bar, with every square below it and to its right. The top left
//! square is poisoned. No formula is known, so it is searched.

use std::sync::Arc;

use serde::Serialize;

use super::family::Start;
use super::notation::{MAX_NUMBERS, plain_numbers};
use super::{
    Board, Difficulty, Ending, Family, Formulas, Game, Hurdle, MAX_NUMBER, MoveSet, Rules, Space,
    State, Teaching, layouts, total, whole_number,
};
use crate::error::Result;
use crate::refusals::{refuse, worded};
use crate::text::{excerpt, join};

pub static FAMILY: Family = Family {
    name: "chomp",
    example: "chomp 4 4 4",
    start,
    layout: &layouts::Bar,
    question_spaces: |difficulty, _| {
        Ok(vec![match difficulty {
            Difficulty::Easy => Space::coins(1, 8).in_heaps(2, 2),
            Difficulty::Medium => Space::coins(1, 5).in_heaps(3, 3),
            Difficulty::Hard => Space::coins(1, 5).in_heaps(4, 4),
        }])
    },
    read_numbers,
    ..Family::USUAL
};

/// The state is the length of each row that has squares, from the one with the poison.
#[derive(Serialize)]
struct Chomp;

/// The rows' lengths, or `3x4` for 3 rows of 4.
fn read_numbers(game: &Game, words: &[&str]) -> Result<Vec<u64>> {
    let typed = words.join(" ");
    let sides = typed
        .split_once(['x', 'X', '×'])
        .filter(|(rows, _)| rows.starts_with(|first: char| first.is_ascii_digit()));
    let Some((rows, columns)) = sides else {
        return plain_numbers(game, words);
    };
    let side = |text: &str, largest| {
        whole_number(text.trim(), largest)
            .map_err(|error| error.at(worded!("in-bar", bar = excerpt(&typed, 40))))
    };
    match (side(rows, MAX_NUMBERS as u64)?, side(columns, MAX_NUMBER)?) {
        (0, _) | (_, 0) => refuse!("empty-bar"),
        (rows, columns) => Ok(vec![columns; rows as usize]),
    }
}

fn start(_: &Game, rows: &[u64]) -> Result<Start> {
    if let Some(above) = rows.windows(2).position(|pair| pair[0] < pair[1]) {
        refuse!("row-order", row = above + 2, above = above + 1);
    }
    if rows[0] == 0 {
        refuse!("no-poison");
    }
    let rows = rows.iter().copied().take_while(|&row| row > 0);
    Ok((Arc::new(Chomp), rows.collect()))
}

impl Rules for Chomp {
    fn moves(&self, rows: &[u64]) -> MoveSet {
        let mut moves = MoveSet::default();
        for (number, &length) in (1..).zip(rows) {
            moves.add_run(&[number], if number == 1 { 2 } else { 1 }, length);
        }
        moves
    }

    fn after(&self, rows: &[u64], legal: &[u64]) -> State {
        let (above, bitten) = rows.split_at(legal[0] as usize - 1);
        let bitten = bitten.iter().map(|&length| length.min(legal[1] - 1));
        let left = above.iter().copied().chain(bitten);
        left.filter(|&length| length > 0).collect()
    }

    fn size(&self, rows: &[u64]) -> u128 {
        total(rows) - 1
    }

    fn board(&self, rows: &[u64]) -> Board {
        Board::Bar {
            rows: rows.to_vec(),
        }
    }
}

impl Formulas for Chomp {}

impl Teaching for Chomp {
    fn hurdles(&self, rows: &[u64], _: Ending, _: &MoveSet) -> Vec<Hurdle> {
        // Two rows have a rule of their own, and an L is two heaps of Nim.
        let has_no_rule = rows.len() > 2 && rows[1] > 1;
        Hurdle::among([
            (has_no_rule, Hurdle::NEEDS_METHOD),
            (has_no_rule && rows.len() > 3, Hurdle::MANY_PARTS),
        ])
    }

    fn chart_place(&self, rows: &[u64]) -> (u64, String) {
        (rows[0], join(rows, " "))
    }
}
