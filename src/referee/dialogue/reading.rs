//! What a turn's output announces.

use std::cmp::Reverse;

use super::pattern::Sentence;
use super::script::Dialogue;

/// Stand for the winner where the players have no numbers.
pub const COMPUTER: i64 = -1;
const HUMAN: i64 = -2;

pub fn has_move(dialogue: &Dialogue, heard: &[Sentence]) -> bool {
    !dialogue.computer_move.find(heard).is_empty()
}

/// "You took the last coin, so I win" fits both sides' patterns: the closer fit counts.
pub fn winner_in(dialogue: &Dialogue, heard: &[Sentence]) -> Option<i64> {
    let sides = [
        (&dialogue.computer_wins, COMPUTER),
        (&dialogue.human_wins, HUMAN),
        (&dialogue.player_wins, HUMAN),
    ];
    let (found, side) = sides
        .into_iter()
        .flat_map(|(patterns, side)| patterns.find(heard).into_iter().map(move |it| (it, side)))
        .min_by_key(|(found, _)| (found.skipped, Reverse(found.place)))?;
    found.one("player").or(Some(side))
}
