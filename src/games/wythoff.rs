//! Wythoff's game: take any number from one of two heaps, or the same number from both.

use std::sync::Arc;

use serde::Serialize;
use serde_json::json;

use super::fibonacci::fibonacci_numbers;
use super::{
    Board, Difficulty, Ending, Family, Formulas, Hurdle, Method, Move, MoveSet, Rules, Space,
    State, Teaching, layouts,
};
use crate::refusals::refuse;
use crate::text::join;

pub static FAMILY: Family = Family {
    name: "wythoff",
    example: "wythoff 5 8",
    playground_start: Some("wythoff 11 8"),
    start: |_, heaps| match heaps {
        [_, _] => Ok((Arc::new(Wythoff), heaps.to_vec())),
        _ => {
            refuse!("two-heaps")
        }
    },
    layout: &layouts::Pair,
    question_spaces: |difficulty, _| {
        Ok(vec![match difficulty {
            Difficulty::Easy => Space::coins(1, MAX_EASY_HEAP),
            Difficulty::Medium => Space::coins(2, 40),
            Difficulty::Hard => Space::coins(6, 60),
        }])
    },
    landmarks: fibonacci_numbers,
    own_figures: &["queen-lines"],
    ..Family::USUAL
};

const MAX_EASY_HEAP: u64 = 13;
const MAX_PAIRS_SHOWN: u64 = 16;

#[derive(Serialize)]
struct Wythoff;

/// ⌊n √5⌋. Floating point is wrong long before 10^18.
fn times_root_five(number: u64) -> u64 {
    (5 * u128::from(number).pow(2)).isqrt() as u64
}

/// The losing pair whose heaps differ by `difference`: the smaller is ⌊difference × φ⌋.
fn losing_pair(difference: u64) -> [u64; 2] {
    let smaller = (difference + times_root_five(difference)) / 2;
    [smaller, smaller + difference]
}

/// The losing pair that starts with `heap`, if any does: its difference is `heap` ÷ φ, rounded up.
fn pair_starting_near(heap: u64) -> [u64; 2] {
    losing_pair(over_phi(heap) + 1)
}

/// ⌊n ÷ φ⌋.
fn over_phi(number: u64) -> u64 {
    (times_root_five(number) - number) / 2
}

/// The other heap of the one losing pair in which `heap` stands.
fn partner(heap: u64) -> u64 {
    match pair_starting_near(heap) {
        [smaller, larger] if smaller == heap => larger,
        _ => over_phi(heap),
    }
}

impl Rules for Wythoff {
    fn moves(&self, heaps: &[u64]) -> MoveSet {
        let mut moves = MoveSet::default();
        moves.add_followed(&[], heaps[0], Some(0));
        moves.add_run(&[0], 1, heaps[1]);
        moves.add_followed(&[], heaps[0].min(heaps[1]), None);
        moves
    }

    fn after(&self, heaps: &[u64], legal: &[u64]) -> State {
        vec![heaps[0] - legal[0], heaps[1] - legal[1]]
    }

    fn board(&self, heaps: &[u64]) -> Board {
        Board::Queen {
            heaps: heaps.to_vec(),
        }
    }

    fn order_matters(&self) -> bool {
        false
    }
}

impl Formulas for Wythoff {
    fn winning_moves(&self, heaps: &[u64], ending: Ending) -> Option<MoveSet> {
        let (one, other) = (heaps[0], heaps[1]);
        let from_both = one
            .min(other)
            .saturating_sub(losing_pair(one.abs_diff(other))[0]);
        let takes = [
            [one.saturating_sub(partner(other)), 0],
            [0, other.saturating_sub(partner(one))],
            [from_both, from_both],
        ];
        let winning = takes.into_iter().filter(|take| *take != [0, 0]);
        (ending == Ending::Normal).then(|| winning.map(|take| Move(take.to_vec())).collect())
    }
}

impl Teaching for Wythoff {
    fn method(&self, heaps: &[u64], ending: Ending) -> Option<Method> {
        let difference = heaps[0].abs_diff(heaps[1]);
        let pairs = (0..MAX_PAIRS_SHOWN).map(losing_pair);
        let pairs = pairs.take_while(|pair| pair[0] <= heaps[0].max(heaps[1]));
        let search = |heap: u64| {
            let [smaller, larger] = pair_starting_near(heap);
            json!({ "first_try": larger - smaller, "starts": smaller, "found": heap.abs_diff(partner(heap)) })
        };
        let working = json!({
            "searches": [search(heaps[0]), search(heaps[1])],
            "pairs": pairs.collect::<Vec<_>>(),
            "partners": [partner(heaps[0]), partner(heaps[1])],
            "difference": difference,
            "diagonal": losing_pair(difference),
        });
        (ending == Ending::Normal).then_some(Method {
            name: "golden",
            working,
        })
    }

    fn hurdles(&self, heaps: &[u64], _: Ending, winning: &MoveSet) -> Vec<Hurdle> {
        let is_long = heaps[0].max(heaps[1]) > MAX_EASY_HEAP;
        let only_both_win = !winning.is_empty() && winning.iter().all(|won| won.0[0] == won.0[1]);
        Hurdle::among([
            (is_long, Hurdle::NEEDS_METHOD),
            (
                is_long && only_both_win,
                Hurdle::hard("only-the-diagonal-wins"),
            ),
        ])
    }

    fn chart_place(&self, heaps: &[u64]) -> (u64, String) {
        (heaps[0], join(heaps, " "))
    }
}
