//! Octal games. The code's digit in place k says what a move that takes k pins from a row may leave
//! of it: add 1 for nothing, 2 for one row, and 4 for two.

use std::sync::Arc;

use serde::Serialize;

use super::Valued;
use super::rows::{Rows, Splitting, question_spaces};
use crate::error::{Error, Result};
use crate::games::family::{Start, powers_of_two_and_ten};
use crate::games::values::{
    LEAVES_NOTHING, LEAVES_ONE_ROW, LEAVES_TWO_ROWS, Period, Recipe, Sequence,
};
use crate::games::{Family, MoveSet, Piece, layouts};
use crate::refusals::{refuse, worded};
use crate::text::{excerpt, join};

const ROWS: Family = Family {
    layout: &layouts::Rows(Piece::Pin),
    question_spaces,
    landmarks: powers_of_two_and_ten,
    ..Family::USUAL
};

pub static FAMILY: Family = Family {
    name: "octal",
    keys: &["code"],
    example: "octal 13 code=0.07",
    start: |game, rows| match game.setting("code") {
        Some(code) => start(code, true, rows),
        None => refuse!("no-code"),
    },
    ..ROWS
};

pub static KAYLES: Family = Family {
    name: "kayles",
    example: "kayles 1 11",
    start: |_, rows| start("0.77", false, rows),
    ..ROWS
};

pub static DAWSON: Family = Family {
    name: "dawson",
    example: "dawson 10",
    start: |_, rows| start("0.137", false, rows),
    ..ROWS
};

const MAX_DIGITS: usize = 30;

#[derive(Serialize)]
struct Octal {
    /// From the digit before the point, for moves that take nothing.
    digits: Vec<u8>,
    code: String,
    #[serde(skip)]
    prints_code: bool,
    #[serde(skip)]
    sequence: Arc<Sequence>,
}

fn start(code: &str, prints_code: bool, rows: &[u64]) -> Result<Start> {
    let digits = read_code(code).map_err(|error| error.at("`code=`"))?;
    let octal = Octal {
        code: code_of(&digits),
        sequence: Sequence::of(Recipe::Octal(digits.clone())),
        digits,
        prints_code,
    };
    Ok((Arc::new(Rows(octal)), rows.to_vec()))
}

pub fn code_of(digits: &[u8]) -> String {
    match digits {
        [first] => format!("{first}.0"),
        digits => format!("{}.{}", digits[0], join(&digits[1..], "")),
    }
}

fn read_code(code: &str) -> Result<Vec<u8>> {
    let shown = excerpt(code, 40);
    let (first, later) = match code.split_once(['.', '·']) {
        Some(("" | "0", later)) => (0, later),
        Some(("4", later)) => (LEAVES_TWO_ROWS, later),
        Some(_) => refuse!("code-start", shown),
        None => refuse!("code-point", shown),
    };
    let mut digits = vec![first];
    for letter in later.trim_end_matches('0').chars() {
        match letter.to_digit(8) {
            Some(digit) => digits.push(digit as u8),
            None => refuse!("code-digits", shown),
        }
    }
    if digits == [0] {
        refuse!("code-no-move", shown);
    }
    if digits.len() > MAX_DIGITS + 1 {
        let message = worded!("code-too-long", most = MAX_DIGITS);
        return Err(Error::TooLarge(message));
    }
    Ok(digits)
}

impl Octal {
    /// Each number that the row is long enough to give, with its digit and the pins that it leaves.
    fn takes(&self, row: u64) -> impl Iterator<Item = (u64, u8, u64)> {
        (0..=row)
            .zip(&self.digits)
            .map(move |(take, &digit)| (take, digit, row - take))
    }
}

/// The pins at each end of a row of `rest` that lie outside the period, and the period, if using it
/// saves work.
fn periodic_middle(period: Option<Period>, rest: u64) -> Option<(u64, u64)> {
    let Period { length, start, .. } = period?;
    let edge = start.max(1);
    (rest > 2 * (edge + length)).then_some((edge, length))
}

impl Splitting for Octal {
    const PIECE: Piece = Piece::Pin;

    fn arguments(&self) -> String {
        if self.prints_code {
            format!(" code={}", self.code)
        } else {
            String::new()
        }
    }

    fn sequence(&self) -> Option<&Sequence> {
        Some(&self.sequence)
    }

    fn add_moves(&self, number: u64, row: u64, moves: &mut MoveSet) {
        for (take, digit, rest) in self.takes(row) {
            let allows = |flag: u8| digit & flag != 0;
            let stem = [number, take];
            match (allows(LEAVES_ONE_ROW), allows(LEAVES_TWO_ROWS)) {
                _ if rest == 0 && allows(LEAVES_NOTHING) => moves.add_run(&stem, 0, 0),
                _ if rest == 0 => {}
                (true, true) => moves.add_run(&stem, 0, rest),
                (true, false) => {
                    moves.add_run(&stem, 0, 0);
                    moves.add_run(&stem, rest, rest);
                }
                (false, true) => moves.add_run(&stem, 1, rest - 1),
                (false, false) => {}
            }
        }
    }

    fn valued<'a>(&self, rows: &'a [u64]) -> Result<Valued<'a>> {
        Valued::by_table(&self.sequence, rows)
    }

    fn add_moves_to(&self, valued: &Valued, number: u64, aim: u64, moves: &mut MoveSet) {
        for (take, digit, rest) in self.takes(valued.heaps[number as usize - 1]) {
            let stem = [number, take];
            let fits = |part: &u64| valued.sum(&[*part, rest - part]) == aim;
            let whole = if rest == 0 {
                LEAVES_NOTHING
            } else {
                LEAVES_ONE_ROW
            };
            if digit & whole != 0 && fits(&0) {
                moves.add_every(&stem, 0, rest, rest.max(1));
            }
            if digit & LEAVES_TWO_ROWS == 0 {
                continue;
            }
            let Some((edge, length)) = periodic_middle(valued.period, rest) else {
                for part in (1..rest).filter(fits) {
                    moves.add_run(&stem, part, part);
                }
                continue;
            };
            for part in (1..edge).chain(rest - edge + 1..rest).filter(fits) {
                moves.add_run(&stem, part, part);
            }
            // While both pieces are in the period, moving one period across changes neither value.
            for part in (edge..edge + length).filter(fits) {
                moves.add_every(&stem, part, rest - edge, length);
            }
        }
    }

    fn splits_tried(&self, valued: &Valued, row: u64) -> u64 {
        self.takes(row)
            .filter(|(_, digit, _)| digit & LEAVES_TWO_ROWS != 0)
            .map(|(.., rest)| {
                periodic_middle(valued.period, rest)
                    .map_or(rest, |(edge, length)| 2 * edge + length)
            })
            .sum()
    }
}
