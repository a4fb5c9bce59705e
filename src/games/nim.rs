//! Nim: take any number of coins from one heap.

use std::borrow::Borrow;
use std::collections::BTreeSet;
use std::sync::Arc;

use serde::Serialize;
use serde_json::{Value, json};

use super::family::powers_of_two;
use super::{
    Board, Difficulty, Ending, Family, Formulas, Hurdle, Method, Move, MoveSet, Rules, Space,
    State, Teaching, layouts,
};

pub static FAMILY: Family = Family {
    name: "nim",
    example: "nim 3 4 5",
    deals_heaps: true,
    start: |_, heaps| Ok((Arc::new(Nim), heaps.to_vec())),
    layout: &layouts::Heaps,
    question_spaces: |difficulty, _| {
        Ok(match difficulty {
            Difficulty::Easy => vec![Space::coins(1, 9).in_heaps(2, 4)],
            Difficulty::Medium => vec![Space::coins(1, 15).in_heaps(3, 3)],
            Difficulty::Hard => vec![Space::coins(1, 15).in_heaps(3, 5)],
        })
    },
    own_question: Some("nim-sum"),
    has_method_starters: true,
    landmarks: powers_of_two,
    own_figures: &["bundles"],
    ..Family::USUAL
};

#[derive(Serialize)]
pub struct Nim;

pub fn nim_sum(heaps: impl IntoIterator<Item: Borrow<u64>>) -> u64 {
    heaps.into_iter().fold(0, |sum, heap| sum ^ heap.borrow())
}

fn count(heaps: &[u64], test: impl Fn(u64) -> bool) -> usize {
    heaps.iter().filter(|&&heap| test(heap)).count()
}

/// With at most one heap above 1, misère play parts from normal play.
fn is_misere_endgame(heaps: &[u64], ending: Ending) -> bool {
    ending == Ending::Misere && count(heaps, |heap| heap > 1) <= 1
}

impl Rules for Nim {
    fn moves(&self, heaps: &[u64]) -> MoveSet {
        let mut moves = MoveSet::default();
        for (number, &heap) in (1..).zip(heaps) {
            moves.add_run(&[number], 1, heap);
        }
        moves
    }

    fn after(&self, heaps: &[u64], legal: &[u64]) -> State {
        let mut heaps = heaps.to_vec();
        heaps[legal[0] as usize - 1] -= legal[1];
        heaps
    }

    fn board(&self, heaps: &[u64]) -> Board {
        Board::Heaps {
            heaps: heaps.to_vec(),
        }
    }

    fn order_matters(&self) -> bool {
        false
    }
}

impl Formulas for Nim {
    fn winning_moves(&self, heaps: &[u64], ending: Ending) -> Option<MoveSet> {
        let (sum, large) = (nim_sum(heaps), count(heaps, |heap| heap > 1));
        let winning = (1..).zip(heaps).filter_map(|(number, &heap)| {
            let balanced = heap ^ sum;
            // If only single coins would be left, misère play wants one more or one fewer.
            let others_are_single = large == usize::from(heap > 1);
            let left = balanced ^ u64::from(ending == Ending::Misere && others_are_single);
            (left < heap).then(|| Move(vec![number, heap - left]))
        });
        Some(winning.collect())
    }

    fn moves_to(&self, heaps: &[u64], wanted: u64) -> Option<MoveSet> {
        let change = nim_sum(heaps) ^ wanted;
        let shrinking = (1..).zip(heaps).filter(|&(_, &heap)| heap ^ change < heap);
        Some(
            shrinking
                .map(|(number, &heap)| Move(vec![number, heap - (heap ^ change)]))
                .collect(),
        )
    }

    fn grundy(&self, heaps: &[u64]) -> Option<u64> {
        Some(nim_sum(heaps))
    }
}

impl Teaching for Nim {
    fn method(&self, heaps: &[u64], ending: Ending) -> Option<Method> {
        if !is_misere_endgame(heaps, ending) {
            return Some(Method {
                name: "xor",
                working: columns(heaps),
            });
        }
        let working = json!({
            "singles": count(heaps, |heap| heap == 1),
            "large": heaps.iter().find(|&&heap| heap > 1),
        });
        Some(Method {
            name: "singles",
            working,
        })
    }

    fn hurdles(&self, heaps: &[u64], ending: Ending, winning: &MoveSet) -> Vec<Hurdle> {
        // Equal heaps cancel by copying, which needs no binary.
        let mut unpaired = BTreeSet::new();
        for &heap in heaps.iter().filter(|&&heap| heap > 0) {
            if !unpaired.remove(&heap) {
                unpaired.insert(heap);
            }
        }
        let needs_binary = unpaired.len() > 2;
        let largest = heaps.iter().max();
        let is_obvious = |chosen: Move| {
            Some(&heaps[chosen.0[0] as usize - 1]) == largest && chosen.0[1] == nim_sum(heaps)
        };
        let no_obvious_win = !winning.is_empty() && !winning.iter().any(is_obvious);
        Hurdle::among([
            (needs_binary, Hurdle::NEEDS_METHOD),
            (needs_binary && no_obvious_win, Hurdle::OBVIOUS_MOVE_FAILS),
            (is_misere_endgame(heaps, ending), Hurdle::ENDING_MATTERS),
        ])
    }
}

/// The heaps in binary, one under the other, with the 1s of each column counted.
pub fn columns(heaps: &[u64]) -> Value {
    let width = heaps
        .iter()
        .max()
        .map_or(1, |&largest| largest.max(1).ilog2() + 1);
    let places: Vec<u64> = (0..width).rev().map(|power| 1 << power).collect();
    let bits = |number: u64| -> Vec<u8> {
        places
            .iter()
            .map(|place| u8::from(number & place != 0))
            .collect()
    };
    let row = |number: u64| json!({ "number": number, "bits": bits(number) });
    let sum = nim_sum(heaps);
    json!({
        "places": places,
        "heaps": heaps,
        "rows": heaps.iter().map(|&heap| row(heap)).collect::<Vec<_>>(),
        "sum": row(sum),
        "odd_places": places.iter().filter(|&place| sum & place != 0).collect::<Vec<_>>(),
    })
}
