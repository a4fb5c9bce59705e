//! Games that count up to a goal, such as 21. What is still to be counted is their pile.

use std::collections::BTreeSet;

use super::clues::View;
use super::fit::Log;

const GOALS: std::ops::RangeInclusive<i64> = 10..=1000;
/// A game's end cannot tell two goals apart that are this close, and the wrong one spoils every move.
const TOO_CLOSE: i64 = 5;

/// Each count that rises through the game, with each goal that its greeting names.
pub fn counts_in(log: &Log) -> Vec<View> {
    let greeting = (log.greeting.earlier.lines.iter()).chain(&log.greeting.last.lines);
    let named = BTreeSet::from_iter(greeting.flat_map(|it| &it.numbers).copied());
    let is_alone = |goal: &i64| named.range(goal - TOO_CLOSE..=goal + TOO_CLOSE).count() == 1;
    let lines = || log.turns.iter().flat_map(|it| &it.screen.lines);
    let mut views = Vec::new();
    for words in BTreeSet::from_iter(lines().map(|it| &it.words)) {
        let worded = lines().filter(|it| it.words == *words);
        let counts = Vec::from_iter(worded.filter_map(|it| it.numbers.last()));
        if counts.is_sorted() && counts.first() != counts.last() {
            let goals = named.range(GOALS).copied().filter(is_alone);
            views.extend(goals.map(|goal| View::Count {
                words: words.clone(),
                goal,
            }));
        }
    }
    views
}
