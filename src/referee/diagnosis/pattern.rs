//! What can be said of a program's failures without guessing at their cause.

use std::collections::BTreeMap;

use super::case::Case;
use super::kinds::{is_fibonacci, is_takeaway};
use super::skill::{count_positions, is_beyond_luck, may_be_luck, wins_beyond_luck};
use super::{Finding, circumstances};
use crate::referee::judge::Verdict;

pub const NO_SKILL: &str = "no-better-than-chance";
/// A pattern needs at least this many answers behind it.
const MIN_ANSWERS: usize = 10;
/// Or fewer, in which a random player has only this chance of being right throughout.
const MAX_CHANCE_OF_LUCK: f64 = 0.000_01;
/// Fibonacci Nim needs a table only up to here for small piles, so a failure past it is the table's.
const PAST_SMALL_PILES: u64 = 200;
/// A threshold on all the coins must account for this much more than one on the largest heap.
const CLEARLY_MORE: f64 = 1.25;
/// The share of the gap from luck to perfection that makes a player skilful.
const MOSTLY_RIGHT: f64 = 0.6;
const MAX_CUTS: usize = 40;

/// The size below which no win is missed, if many are from there on.
pub struct Threshold {
    pub size: u64,
    skill_below: f64,
}

pub fn threshold<'a>(cases: &[Case<'a>], measure: fn(&Case<'a>) -> u64) -> Option<Threshold> {
    let won = || cases.iter().filter(|case| !case.is_lost());
    let size = won().filter(|case| !case.is_right()).map(measure).min()?;
    let (below, above): (Vec<&Case>, Vec<&Case>) = won().partition(|case| measure(case) < size);
    // To find the last move takes no table.
    below.iter().find(|case| !case.is_endgame())?;
    let skill_below = wins_beyond_luck(below.iter().copied());
    let is_skilful = skill_below >= MIN_ANSWERS as f64
        || (is_beyond_luck(below, MAX_CHANCE_OF_LUCK) && may_be_luck(above.iter().copied()));
    let missed = above.iter().filter(|case| !case.is_right()).count();
    // In a sample, the sizes just below the first miss may never have been asked.
    let right = cases.iter().filter(|case| case.is_right());
    let size = right.map(measure).filter(|it| *it < size).max()? + 1;
    (is_skilful && missed >= 3 && 5 * missed >= above.len())
        .then_some(Threshold { size, skill_below })
}

/// Whether `aspect` ever differs between two answers in one position.
pub fn varies<T: PartialEq>(cases: &[Case], aspect: fn(&Case) -> T) -> bool {
    let mut first = BTreeMap::new();
    cases.iter().any(|case| {
        let state = &case.position().state;
        *first.entry(state).or_insert_with(|| aspect(case)) != aspect(case)
    })
}

pub fn describe(cases: &[Case]) -> Option<Finding> {
    let won = || cases.iter().filter(|case| !case.is_lost());
    if won().count() < MIN_ANSWERS {
        return None;
    }
    if let Some(finding) = circumstances::opening(cases).or(circumstances::special_size(cases)) {
        return Some(finding);
    }
    if won().all(Case::is_right) {
        return Some(Finding::pattern("fails-when-lost"));
    }
    for (verdict, id) in [
        (Verdict::Crash, "right-or-crashes"),
        (Verdict::Timeout, "right-or-hangs"),
    ] {
        let is_such = |case: &Case| case.is_right() || case.exchange.verdict == verdict;
        if cases.iter().all(is_such) && right_when_small(cases).is_none() {
            return Some(Finding {
                lists_broken_rules: true,
                ..Finding::pattern(id)
            });
        }
    }
    let is_legal = cases.iter().all(|case| case.exchange.made.is_some());
    let overdraws = (cases.iter()).all(|case| case.is_right() || case.takes_more_than_is_left());
    let overshoots = (cases.iter()).all(|case| case.is_right() || case.takes_more_than_the_limit());
    let overshoots_when_lost = overshoots && circumstances::fails_when_lost(cases);
    let rest = || Finding {
        lists_broken_rules: true,
        ..Finding::pattern(match may_be_luck(cases) {
            true if is_legal => NO_SKILL,
            true => "chance-and-illegal",
            false if varies(cases, |case| case.is_lost() || case.is_right()) => "changes-its-mind",
            false => "partly-right",
        })
    };
    let finding = (overdraws.then(|| Finding::cause("takes-more-than-is-left")))
        .or_else(|| right_when_small(cases))
        .or_else(|| circumstances::of_missed_wins(cases).filter(|_| !overshoots_when_lost))
        .or_else(|| overshoots.then(|| Finding::cause("takes-more-than-the-limit")))
        .or_else(|| skilful_at_the_end(cases));
    Some(finding.unwrap_or_else(rest))
}

/// A table runs out at some size of heap, and a search at some number of coins in all.
fn right_when_small(cases: &[Case]) -> Option<Finding> {
    let by_heap = threshold(cases, Case::coins);
    let by_total = threshold(cases, Case::coins_in_all).filter(|total| {
        (by_heap.as_ref()).is_none_or(|heap| total.skill_below > CLEARLY_MORE * heap.skill_below)
    });
    let (finding, size) = match (by_total, by_heap) {
        (Some(total), _) => (Finding::pattern("right-near-the-end"), total.size),
        (None, Some(pile)) if is_fibonacci(cases[0].position()) && pile.size > PAST_SMALL_PILES => {
            (Finding::cause("short-fibonacci-table"), pile.size)
        }
        (None, heap) => (Finding::pattern("right-when-small"), heap?.size),
    };
    Some(Finding {
        threshold: Some(size),
        ..finding
    })
}

/// Unlike a threshold, this allows for a few slips among the small positions.
fn skilful_at_the_end(cases: &[Case]) -> Option<Finding> {
    // With a larger limit, the end is as near from a larger pile.
    let distance = |case: &Case| match is_takeaway(case.position()) {
        true => case.coins().div_ceil(case.limit().max(1)),
        false => case.coins_in_all(),
    };
    let mut won = Vec::from_iter(cases.iter().filter(|case| !case.is_lost()));
    won.sort_by_key(|case| distance(case));
    let cuts = (1..won.len()).filter(|&at| distance(won[at - 1]) < distance(won[at]));
    let is_the_turning_point = |at: usize| {
        let (near, far) = (won[..at].iter().copied(), won[at..].iter().copied());
        let possible: f64 = near.clone().map(|case| 1.0 - case.exchange.luck()).sum();
        wins_beyond_luck(near.clone()) >= (MOSTLY_RIGHT * possible).max(MIN_ANSWERS as f64)
            && count_positions(near) >= MIN_ANSWERS
            && count_positions(far.clone()) >= MIN_ANSWERS
            && may_be_luck(far)
    };
    (cuts.take(MAX_CUTS).any(is_the_turning_point)).then(|| Finding::pattern("skilful-at-the-end"))
}
