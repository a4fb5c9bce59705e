//! Lasker's Nim: take any number from one heap, or split a heap in two.

use std::sync::Arc;

use serde::Serialize;

use super::Valued;
use super::rows::{Rows, Splitting, question_spaces};
use super::working::Source;
use crate::error::Result;
use crate::games::family::powers_of_two;
use crate::games::{Family, MoveSet, Piece, layouts};

pub static FAMILY: Family = Family {
    name: "lasker",
    example: "lasker 2 5 7",
    start: |_, heaps| Ok((Arc::new(Rows(Lasker)), heaps.to_vec())),
    layout: &layouts::Rows(Piece::Coin),
    question_spaces,
    landmarks: powers_of_two,
    own_figures: &["splits"],
    ..Family::USUAL
};

/// The heap whose value is `4 q + r`, other than 0, has `4 q + OFFSETS[r]` coins.
const OFFSETS: [i128; 4] = [-1, 1, 2, 4];

#[derive(Serialize)]
struct Lasker;

/// The heap itself, except that 3 and 4 change places, and 7 and 8, and so on. So it is also the
/// heap that has a given value.
fn value(heap: u64) -> u64 {
    match heap % 4 {
        0 => heap.saturating_sub(1),
        3 => heap + 1,
        _ => heap,
    }
}

/// Adds the splits whose smaller piece, at most `most`, is `low` plus any choice among `bits`.
fn add_splits(stem: &[u64], low: i128, bits: u64, most: u64, moves: &mut MoveSet) {
    let high = low + i128::from(bits);
    if low >= 1 && high <= most.into() {
        moves.add_bit_choices(stem, low as u64, bits);
    } else if high >= 1 && low <= most.into() {
        let top = 1 << bits.ilog2();
        add_splits(stem, low, bits ^ top, most, moves);
        add_splits(stem, low + i128::from(top), bits ^ top, most, moves);
    }
}

impl Splitting for Lasker {
    const PIECE: Piece = Piece::Coin;
    const SOURCE: Source<'static> = Source::Formula;

    fn add_moves(&self, number: u64, heap: u64, moves: &mut MoveSet) {
        moves.add_run(&[number, 0], 1, heap / 2);
        moves.add_followed(&[number], heap, Some(0));
    }

    fn valued<'a>(&self, heaps: &'a [u64]) -> Result<Valued<'a>> {
        Ok(Valued {
            heaps,
            value: Box::new(value),
            period: None,
        })
    }

    fn add_moves_to(&self, valued: &Valued, number: u64, aim: u64, moves: &mut MoveSet) {
        let heap = valued.heaps[number as usize - 1];
        if value(aim) < heap {
            moves.add(&[number, heap - value(aim), 0]);
        }
        // Given the last two bits of one piece's value, the higher bits of the two values have a
        // known sum and a known nim-sum. That fixes the bits that they share; each other bit of the
        // nim-sum may go to either piece.
        let differing = aim & !3;
        for (last_bits, offset) in (0..).zip(OFFSETS) {
            let other_offset = OFFSETS[(last_bits ^ aim & 3) as usize];
            let twice_shared = i128::from(heap) - offset - other_offset - i128::from(differing);
            let shared = twice_shared / 2;
            if twice_shared >= 0 && twice_shared % 8 == 0 && shared as u64 & differing == 0 {
                add_splits(&[number, 0], shared + offset, differing, heap / 2, moves);
            }
        }
    }

    fn splits_tried(&self, _: &Valued, _: u64) -> u64 {
        0
    }
}
