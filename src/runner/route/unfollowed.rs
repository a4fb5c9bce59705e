//! What the transcript of a game that could not be followed still shows.

use std::collections::BTreeSet;

use crate::referee::{Said, names_a_computer};
use crate::runner::function::without_comments;
use crate::runner::submission::File;

const TURNS: usize = 4;

/// Its pile falls only by what is typed, and its text never speaks of a computer.
pub fn is_for_two_people(file: &File, said: &[Said]) -> bool {
    let counts_down = |turns: &[BTreeSet<usize>]| {
        let falls_from = |pile: &usize| (1..TURNS).all(|at| turns[at].contains(&(pile - at)));
        turns[0].range(2 * TURNS..).any(falls_from)
    };
    replies(said).windows(TURNS).any(counts_down) && !names_a_computer(&without_comments(file))
}

/// Its largest number rises by more than is typed, so its functions take a count and no pile.
pub fn counts_up(said: &[Said]) -> bool {
    let largest = Vec::from_iter(replies(said).iter().filter_map(|it| it.last().copied()));
    let rises = |turns: &[usize]| turns.is_sorted_by(|one, next| one.saturating_add(1) < *next);
    largest.windows(TURNS - 1).any(rises)
}

/// The numbers that were printed between one take of 1 and the next.
fn replies(said: &[Said]) -> Vec<BTreeSet<usize>> {
    let numbers = |lines: &[Said]| {
        let pieces = (lines.iter()).flat_map(|it| it.text.split(|it: char| !it.is_ascii_digit()));
        pieces.filter_map(|it| it.parse().ok()).collect()
    };
    let replies = said.split(|it| it.typed && it.text == "1");
    replies.map(numbers).collect()
}
