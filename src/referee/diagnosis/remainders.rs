//! Take-away players that go by a remainder, but by the wrong one.

use std::collections::{BTreeMap, BTreeSet};

use super::Finding;
use super::case::Case;
use super::kinds::is_takeaway;
use super::skill::count_positions;

const MAX_PERIOD: u64 = 100;
const MIN_POSITIONS: usize = 10;
const MIN_TARGETS: usize = 3;
/// A list that was typed by hand has a slip or two.
const ANSWERS_PER_EXCEPTION: usize = 10;

/// The pile and the take, away from the end, if the maximum is always the same.
fn takes<'a>(cases: &'a [Case<'a>]) -> Option<Vec<(&'a Case<'a>, u64)>> {
    let is_fit = |case: &Case| is_takeaway(case.position()) && case.limit() == cases[0].limit();
    let early = cases
        .iter()
        .filter(|case| !case.is_endgame() && case.coins() > case.limit());
    let takes = Vec::from_iter(early.filter_map(|case| Some((case, case.heap_and_take()?.1))));
    let misses_a_win = takes
        .iter()
        .any(|(case, _)| !case.is_lost() && !case.is_right());
    (cases.iter().all(is_fit) && misses_a_win).then_some(takes)
}

/// It leaves piles that lie the wrong distance apart.
pub fn wrong_period(cases: &[Case]) -> Option<Finding> {
    let (takes, round) = (takes(cases)?, cases[0].limit().saturating_add(1));
    let fits = |&(period, rest): &(u64, u64)| {
        // From such a pile, or one too far above it, it has nothing to aim for.
        let aimed = takes.iter().filter(|(case, _)| {
            (1..round).contains(&((case.coins() % period + period - rest) % period))
        });
        let left = |(case, take): &(&Case, u64)| case.coins().saturating_sub(*take);
        let (hits, misses): (Vec<(&Case, u64)>, Vec<_>) =
            aimed.copied().partition(|it| left(it) % period == rest);
        count_positions(hits.iter().map(|it| it.0)) >= MIN_POSITIONS
            && BTreeSet::from_iter(hits.iter().map(left)).len() >= MIN_TARGETS
            && hits.iter().any(|it| it.1 != hits[0].1)
            && misses.len() <= hits.len() / ANSWERS_PER_EXCEPTION
    };
    let periods = (3..=round.saturating_add(1).min(MAX_PERIOD)).rev();
    let mut aims = periods.flat_map(|period| (0..period).map(move |rest| (period, rest)));
    let (period, _) = aims.find(fits).filter(|it| it.0 != round)?;
    Some(Finding {
        period,
        right_period: round,
        lesson: Some("one-pile"),
        ..Finding::pattern("wrong-period")
    })
}

/// It has one take for each remainder, and some of those are wrong.
pub fn wrong_table(cases: &[Case]) -> Option<Finding> {
    let (takes, round) = (takes(cases)?, cases[0].limit().saturating_add(1));
    let mut rows: BTreeMap<u64, Vec<(&Case, u64)>> = BTreeMap::new();
    for it in takes.iter().filter(|it| !it.0.is_lost()) {
        rows.entry(it.0.coins() % round).or_default().push(*it);
    }
    let is_steady = |row: &Vec<(&Case, u64)>| {
        count_positions(row.iter().map(|it| it.0)) >= MIN_TARGETS
            && row.iter().all(|it| it.1 == row[0].1)
    };
    // Two takes could as well go by odd and even.
    let different = BTreeSet::from_iter(rows.values().map(|row| row[0].1));
    let wrong = rows.iter().filter(|(_, row)| !row[0].0.is_right());
    (different.len() > 2 && rows.values().all(is_steady)).then(|| Finding {
        sizes: wrong.map(|it| *it.0).collect(),
        lesson: Some("one-pile"),
        ..Finding::pattern("wrong-table")
    })
}
