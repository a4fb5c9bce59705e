//! How far some answers are better than luck.

use std::collections::{BTreeMap, BTreeSet};

use super::case::Case;

/// Luck seldom gives a result that is this many standard deviations above its mean.
const MAX_DEVIATIONS_BY_LUCK: f64 = 3.0;
/// However few the answers, closing this share of the gap from luck to perfection is not chance.
const MAX_SHARE_BY_LUCK: f64 = 0.4;
/// One lucky move among very many must not prove skill by itself.
const LEAST_LUCK: f64 = 0.2;

/// How many different positions the answers are to. Console games repeat the same few.
pub fn count_positions<'a>(cases: impl IntoIterator<Item = &'a Case<'a>>) -> usize {
    let states = cases.into_iter().map(|case| &case.position().state);
    states.collect::<BTreeSet<_>>().len()
}

/// The wins that it found, less those that luck would give.
pub fn wins_beyond_luck<'a>(cases: impl IntoIterator<Item = &'a Case<'a>>) -> f64 {
    let won = cases.into_iter().filter(|case| !case.is_lost());
    won.map(|case| f64::from(case.is_right()) - case.exchange.luck())
        .sum()
}

/// Whether a random player is too unlikely to be right in all of these.
pub fn is_beyond_luck<'a>(right: impl IntoIterator<Item = &'a Case<'a>>, chance: f64) -> bool {
    let won = right.into_iter().filter(|case| !case.is_lost());
    won.map(|case| case.exchange.luck().max(LEAST_LUCK))
        .product::<f64>()
        < chance
}

/// Whether a random player might have found as many of the wins. Each position counts once,
/// since a fixed habit is as lucky the tenth time as the first.
pub fn may_be_luck<'a>(cases: impl IntoIterator<Item = &'a Case<'a>>) -> bool {
    let mut by_position: BTreeMap<_, Vec<&Case>> = BTreeMap::new();
    for case in cases.into_iter().filter(|case| !case.is_lost()) {
        let answers = by_position.entry(&case.position().state).or_default();
        answers.push(case);
    }
    let (mut gained, mut possible, mut variance) = (0.0, 0.0, 0.0);
    for answers in by_position.into_values() {
        let luck = answers[0].exchange.luck();
        gained += wins_beyond_luck(answers.iter().copied()) / answers.len() as f64;
        possible += 1.0 - luck;
        variance += luck * (1.0 - luck);
    }
    gained <= (MAX_DEVIATIONS_BY_LUCK * f64::sqrt(variance)).min(MAX_SHARE_BY_LUCK * possible)
}
