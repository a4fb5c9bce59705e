//! Ways to make a line of numbers smaller.

use crate::games::{Position, State};

pub fn after_a_move(position: &Position) -> Vec<State> {
    let moves = position.moves();
    moves
        .spread()
        .map(|legal| position.after(&legal).state)
        .collect()
}

pub fn without(state: &[u64], place: usize) -> State {
    [&state[..place], &state[place + 1..]].concat()
}

pub fn halved(state: &[u64], least: u64) -> State {
    state.iter().map(|number| least.max(number / 2)).collect()
}

/// The line with each of several smaller numbers at `place`.
pub fn lowered(state: &[u64], place: usize, least: u64) -> impl Iterator<Item = State> {
    let sizes = sizes_below(state[place]).filter(move |&size| size >= least);
    sizes.map(move |size| [&state[..place], &[size], &state[place + 1..]].concat())
}

/// Every heap halved, and then [`each_heap`].
pub fn smaller_heaps(heaps: &[u64], least: u64) -> Vec<State> {
    let mut lines = vec![halved(heaps, least)];
    lines.extend(each_heap(heaps, least));
    lines
}

/// Each heap in turn, dropped or made smaller.
pub fn each_heap(heaps: &[u64], least: u64) -> impl Iterator<Item = State> {
    (0..heaps.len()).flat_map(move |place| {
        let dropped = (heaps.len() > 1).then(|| without(heaps, place));
        dropped.into_iter().chain(lowered(heaps, place, least))
    })
}

/// Failures are scattered, so each size is tried with its two neighbours.
pub fn sizes_below(number: u64) -> impl Iterator<Item = u64> {
    let cuts = std::iter::successors(Some(number), |cut| (*cut > 1).then_some(cut / 2));
    cuts.flat_map(move |cut| [0, 1, 2].map(|more| number - cut + more))
        .filter(move |&size| size < number)
}
