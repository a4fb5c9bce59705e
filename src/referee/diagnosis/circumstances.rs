//! Programs that are right, except in one kind of position.

use std::collections::BTreeSet;

use super::Finding;
use super::case::Case;
use super::kinds::{is_misere_nim, is_pile};
use super::skill::{count_positions, wins_beyond_luck};

/// Outside the circumstance, it must be right this many times more than by luck.
const MIN_SKILFUL_ANSWERS: f64 = 6.0;
/// Failures that fall anywhere must be less likely than this to fall only there.
const MAX_CHANCE_OF_COINCIDENCE: f64 = 0.002;
/// Most mistakes in misère Nim lie in its endgame, so less evidence will do for that.
const MAX_CHANCE_IN_THE_ENDGAME: f64 = 0.05;
const MIN_WRONG_OPENINGS: usize = 3;
const MAX_SPECIAL_SIZES: usize = 2;

/// The wins that it missed or, if it missed none, its failures when lost.
fn main_failures<'a>(cases: &'a [Case]) -> Vec<&'a Case<'a>> {
    let failures = cases.iter().filter(|case| !case.is_right());
    let (lost, won): (Vec<_>, Vec<_>) = failures.partition(|case| case.is_lost());
    if won.is_empty() { lost } else { won }
}

pub fn fails_when_lost(cases: &[Case]) -> bool {
    cases.iter().any(|case| case.is_lost() && !case.is_right())
}

/// The sizes of pile at which it fails, if they are one or two and it is right at others.
pub fn only_sizes(cases: &[Case]) -> Vec<u64> {
    let failures = main_failures(cases);
    let sizes: BTreeSet<u64> = failures.iter().map(|case| case.coins()).collect();
    let (there, elsewhere): (Vec<&Case>, Vec<&Case>) =
        (cases.iter()).partition(|case| sizes.contains(&case.coins()));
    let is_special = is_pile(cases[0].position())
        && sizes.len() <= MAX_SPECIAL_SIZES
        && (failures.len() >= 3 * sizes.len() || failures.len() == there.len())
        // Failing at the largest size that was asked may be only the beginning.
        && elsewhere.iter().any(|case| Some(&case.coins()) > sizes.last())
        && wins_beyond_luck(elsewhere) >= MIN_SKILFUL_ANSWERS;
    sizes.into_iter().filter(|_| is_special).collect()
}

/// Only a game at the console shows which move was its first.
pub fn opening(cases: &[Case]) -> Option<Finding> {
    let (first, later): (Vec<&Case>, Vec<&Case>) =
        (cases.iter()).partition(|case| case.exchange.take_before.is_none());
    let is_shown = first.iter().filter(|case| !case.is_right()).count() >= MIN_WRONG_OPENINGS
        && first.iter().all(|case| case.exchange.made.is_some())
        && later.iter().all(|case| case.is_right())
        && wins_beyond_luck(later) >= MIN_SKILFUL_ANSWERS;
    is_shown.then(|| Finding::pattern("wrong-opening"))
}

pub fn special_size(cases: &[Case]) -> Option<Finding> {
    let sizes = only_sizes(cases);
    (!sizes.is_empty()).then(|| Finding {
        sizes,
        ..Finding::pattern("wrong-at-one-size")
    })
}

/// A kind of position that holds every missed win.
pub fn of_missed_wins(cases: &[Case]) -> Option<Finding> {
    let won: Vec<&Case> = cases.iter().filter(|case| !case.is_lost()).collect();
    let missed = || won.iter().copied().filter(|case| !case.is_right());
    let holds_by = |is_of_the_kind: &dyn Fn(&Case) -> bool, chance: f64| {
        let (there, elsewhere): (Vec<&Case>, Vec<&Case>) =
            won.iter().partition(|case| is_of_the_kind(case));
        let share = count_positions(there) as f64 / count_positions(won.iter().copied()) as f64;
        elsewhere.iter().all(|case| case.is_right())
            && wins_beyond_luck(elsewhere) >= MIN_SKILFUL_ANSWERS
            && share.powf(count_positions(missed()) as f64) < chance
    };
    let holds_all = |kind: &dyn Fn(&Case) -> bool| holds_by(kind, MAX_CHANCE_OF_COINCIDENCE);
    let position = cases[0].position();
    let heaps = missed()
        .map(|case| case.heaps().len())
        .min()?
        .saturating_sub(1);
    let id = if is_misere_nim(position)
        && holds_by(&has_one_large_heap_at_most, MAX_CHANCE_IN_THE_ENDGAME)
    {
        "wrong-in-the-misere-endgame"
    } else if holds_all(&|case| case.is_endgame()) {
        "misses-the-last-move"
    } else if is_pile(position) && holds_all(&|case| case.smallest_winning_take() == Some(1)) {
        "wrong-beside-a-losing-pile"
    } else if is_pile(position) && holds_all(&needs_the_largest_take) {
        return Some(Finding::cause("limit-off-by-one"));
    } else if heaps >= 3 && holds_all(&|case| case.heaps().len() > heaps) {
        "right-with-few-heaps"
    } else if holds_all(&|case| case.heaps().contains(&0)) {
        "trips-on-empty-heaps"
    } else {
        return None;
    };
    Some(Finding {
        heaps,
        ..Finding::pattern(id)
    })
}

fn has_one_large_heap_at_most(case: &Case) -> bool {
    case.heaps().iter().filter(|&&heap| heap > 1).count() <= 1
}

fn needs_the_largest_take(case: &Case) -> bool {
    let moves = case.position().moves();
    moves.nth(moves.count() - 1) == case.exchange.winning.first()
}
