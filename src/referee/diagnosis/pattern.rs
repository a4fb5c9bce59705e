//! What can be said of a program's failures without guessing at their cause.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::Finding;
use super::case::Case;
use crate::referee::judge::Verdict;

/// A pattern needs at least this many answers behind it.
const FEWEST_ANSWERS: usize = 10;
/// Fibonacci Nim needs a table only up to here for small piles, so a failure past it is the table's.
const PAST_SMALL_PILES: u64 = 200;
/// How the languages say that a recursion went too deep.
const TOO_DEEP: [&str; 4] = [
    "RecursionError",
    "StackOverflowError",
    "call stack size",
    "overflowed its stack",
];

fn pattern(id: &'static str, details: Value) -> Option<Finding> {
    Some(Finding {
        id,
        known: false,
        lesson: None,
        details,
    })
}

fn failures<'a>(cases: &'a [Case]) -> impl Iterator<Item = &'a Case<'a>> {
    cases.iter().filter(|case| !case.is_right())
}

/// Right in every answer that it finished, and out of time, memory or stack only on larger positions.
pub fn slow_search(cases: &[Case]) -> Option<Finding> {
    let is_exhausted = |case: &Case| match &case.exchange.reply {
        Err(fault) => {
            matches!(case.exchange.verdict, Verdict::Timeout | Verdict::Memory)
                || TOO_DEEP.iter().any(|sign| fault.output.contains(sign))
        }
        Ok(_) => false,
    };
    let smallest = failures(cases).map(|case| case.position().size()).min()?;
    let is_smaller = |case: &&Case| case.position().size() < smallest;
    // A program that falls silent when lost also times out, but never finishes a lost position.
    let has_answered_when_lost = cases.iter().filter(is_smaller).any(Case::is_lost);
    let answered = cases.iter().filter(|case| case.is_right()).count();
    let is_slow =
        failures(cases).all(is_exhausted) && answered >= FEWEST_ANSWERS && has_answered_when_lost;
    let details = json!({ "answered": answered, "size": smallest as u64 });
    is_slow.then_some(Finding {
        id: "slow-search",
        known: true,
        lesson: None,
        details,
    })
}

/// The size of heap below which there is no failure, if failures are common from there on.
pub fn threshold(cases: &[Case]) -> Option<u64> {
    let threshold = failures(cases).map(Case::coins).min()?;
    let (below, above): (Vec<&Case>, Vec<&Case>) = cases
        .iter()
        .filter(|case| !case.is_lost())
        .partition(|case| case.coins() < threshold);
    let skill_below: f64 = below.iter().map(|case| 1.0 - case.exchange.luck()).sum();
    let failures_above = above.iter().filter(|case| !case.is_right()).count();
    (skill_below >= FEWEST_ANSWERS as f64
        && failures_above >= 3
        && 5 * failures_above >= above.len())
    .then_some(threshold)
}

pub fn describe(cases: &[Case]) -> Option<Finding> {
    let (lost, won): (Vec<&Case>, Vec<&Case>) = cases.iter().partition(|case| case.is_lost());
    if won.len() < FEWEST_ANSWERS {
        return None;
    }
    let right = |cases: &[&Case]| cases.iter().filter(|case| case.is_right()).count();
    let mut details = json!({ "won": won.len(), "won_right": right(&won), "lost": lost.len(), "lost_right": right(&lost) });
    if right(&won) == won.len() {
        return pattern("fails-when-lost", details);
    }
    let luck: f64 = won.iter().map(|case| case.exchange.luck()).sum();
    let is_legal = cases.iter().all(|case| case.exchange.made.is_some());
    if is_legal && right(&won) as f64 - luck < 0.1 * (won.len() as f64 - luck) {
        return pattern("no-better-than-chance", details);
    }
    if let Some(threshold) = threshold(cases) {
        details["threshold"] = threshold.into();
        if cases[0].position().family.name == "fibonacci" && threshold > PAST_SMALL_PILES {
            return Some(Finding {
                id: "short-fibonacci-table",
                known: true,
                lesson: None,
                details,
            });
        }
        return pattern("right-when-small", details);
    }
    if failures(cases).count() >= FEWEST_ANSWERS {
        let fewest_heaps = failures(cases).map(|case| case.heaps().len()).min()?;
        if fewest_heaps > 3 && cases.iter().any(|case| case.heaps().len() < fewest_heaps) {
            details["heaps"] = (fewest_heaps - 1).into();
            return pattern("right-with-few-heaps", details);
        }
        if failures(cases).all(|case| case.heaps().contains(&0)) {
            return pattern("trips-on-empty-heaps", details);
        }
    }
    let mut was_right = BTreeMap::new();
    let is_fickle = cases.iter().any(|case| {
        *was_right
            .entry(&case.position().state)
            .or_insert(case.is_right())
            != case.is_right()
    });
    pattern(
        if is_fickle {
            "changes-its-mind"
        } else {
            "partly-right"
        },
        details,
    )
}
