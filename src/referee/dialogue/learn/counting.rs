//! Games that count up to a goal, such as 21. What is still to be counted is their pile.

use std::collections::BTreeSet;

use super::clues::View;
use super::fit::Log;
use super::screen::Screen;

/// A smaller number may be the most that a move can add.
const GOALS: std::ops::RangeInclusive<i64> = 15..=1000;
/// A game's end cannot tell two goals apart that are this close, and the wrong one spoils every move.
const TOO_CLOSE: i64 = 5;
/// For a game that names no goal. Its ends must then fall on the very number.
const USUAL_GOALS: [i64; 3] = [21, 31, 100];

/// A game that shows only its totals has at most this many in a turn.
const MAX_TOTALS: usize = 2;

/// The goal and the computer's take, if it opens by calling out 1, 2, 3…, of which 1 is no start.
pub fn counted_aloud(view: &View, in_a_turn: usize, opening: &Screen) -> Option<(i64, i64)> {
    let (goal, shown) = (view.goal()?, view.positions(opening, Some(1)));
    let is_from_one = (1..).zip(&shown).all(|(said, left)| *left == [goal - said]);
    let is_aloud = in_a_turn.max(shown.len()) > MAX_TOTALS;
    (is_from_one && is_aloud && !shown.is_empty()).then_some((goal, shown.len() as i64))
}

/// Each count that rises through the game, with each goal that it may have.
pub fn counts_in(log: &Log) -> Vec<View> {
    let greeting = (log.greeting.earlier.lines.iter()).chain(&log.greeting.last.lines);
    let named = BTreeSet::from_iter(greeting.flat_map(|it| &it.numbers).copied());
    let is_alone = |goal: &i64| named.range(goal - TOO_CLOSE..=goal + TOO_CLOSE).count() == 1;
    let mut goals = Vec::from_iter(named.range(GOALS).copied().filter(is_alone));
    goals.extend(
        log.greeting
            .typed
            .iter()
            .flatten()
            .filter(|it| !named.contains(it)),
    );
    let is_named = !goals.is_empty();
    goals.extend(USUAL_GOALS.into_iter().filter(|_| !is_named));
    let lines = || log.turns.iter().flat_map(|it| &it.screen.lines);
    let mut views = Vec::new();
    for words in BTreeSet::from_iter(lines().map(|it| &it.words)) {
        let worded = lines().filter(|it| it.words == *words);
        let counts = Vec::from_iter(worded.filter_map(|it| it.numbers.last()));
        if counts.is_sorted() && counts.first() != counts.last() {
            views.extend(goals.iter().map(|&goal| View::Count {
                words: words.clone(),
                goal,
                is_named,
            }));
        }
    }
    views
}
