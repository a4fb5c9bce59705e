//! Grundy's game: split a heap into two unequal heaps. No period of its values is known.

use std::sync::Arc;

use serde::Serialize;

use super::Valued;
use super::rows::{Rows, Splitting, question_spaces};
use crate::error::Result;
use crate::games::family::powers_of_two_and_ten;
use crate::games::values::{Recipe, Sequence};
use crate::games::{Family, MoveSet, Piece, layouts};

pub static FAMILY: Family = Family {
    name: "grundy",
    example: "grundy 8",
    playground_start: Some("grundy 13"),
    start: |_, heaps| {
        let sequence = Sequence::of(Recipe::UnequalSplits);
        let rules = Rows(Grundy { sequence });
        Ok((Arc::new(rules), heaps.to_vec()))
    },
    layout: &layouts::Rows(Piece::Coin),
    question_spaces,
    landmarks: powers_of_two_and_ten,
    ..Family::USUAL
};

#[derive(Serialize)]
struct Grundy {
    #[serde(skip)]
    sequence: Arc<Sequence>,
}

fn largest_smaller_piece(heap: u64) -> u64 {
    heap.saturating_sub(1) / 2
}

impl Splitting for Grundy {
    const PIECE: Piece = Piece::Coin;

    fn add_moves(&self, number: u64, heap: u64, moves: &mut MoveSet) {
        moves.add_run(&[number, 0], 1, largest_smaller_piece(heap));
    }

    fn valued<'a>(&self, heaps: &'a [u64]) -> Result<Valued<'a>> {
        Valued::by_table(&self.sequence, heaps)
    }

    fn add_moves_to(&self, valued: &Valued, number: u64, aim: u64, moves: &mut MoveSet) {
        let heap = valued.heaps[number as usize - 1];
        for part in 1..=largest_smaller_piece(heap) {
            if valued.sum(&[part, heap - part]) == aim {
                moves.add(&[number, 0, part]);
            }
        }
    }

    fn splits_tried(&self, _: &Valued, heap: u64) -> u64 {
        largest_smaller_piece(heap)
    }
}
