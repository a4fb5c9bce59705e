//! Telling a game for two people, which is no rival to a game against the computer beside it.

use std::collections::BTreeSet;

use crate::referee::{Said, names_a_computer};
use crate::runner::function::without_comments;
use crate::runner::submission::File;

const TURNS: usize = 4;

/// Its pile falls only by what is typed, and its text never speaks of a computer.
pub fn is_for_two_people(file: &File, said: &[Said]) -> bool {
    let numbers = |lines: &[Said]| -> BTreeSet<usize> {
        let pieces = (lines.iter()).flat_map(|it| it.text.split(|it: char| !it.is_ascii_digit()));
        pieces.filter_map(|it| it.parse().ok()).collect()
    };
    let replies = said.split(|it| it.typed && it.text == "1").map(numbers);
    let replies: Vec<_> = replies.collect();
    let counts_down = |turns: &[BTreeSet<usize>]| {
        let falls_from = |pile: &usize| (1..TURNS).all(|at| turns[at].contains(&(pile - at)));
        turns[0].range(2 * TURNS..).any(falls_from)
    };
    replies.windows(TURNS).any(counts_down) && !names_a_computer(&without_comments(file))
}
