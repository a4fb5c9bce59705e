//! Computers that are smart in some games and dumb in others, by the toss of a coin.

use std::collections::{BTreeMap, BTreeSet};

use super::evidence::{ENOUGH_STRENGTH, skill_above_luck, strength};
use super::played::Played;
use crate::referee::judge::{Exchange, Verdict};
use crate::solve::{Outcome, Solver};

/// The skill of a computer that chooses at random, give or take luck, and of one that thinks.
pub const DUMB: std::ops::Range<f64> = -0.3..0.3;
pub const SMART: f64 = 0.6;
/// Each mode must come up in this share of the games.
const SMALLEST_SHARE: f64 = 0.2;
/// That of a computer which is perfect in so many games, and random in the rest.
const LEAST_MIXED_SKILL: f64 = SMALLEST_SHARE;
/// A random player is not as right, or as wrong, in this many positions that it has met before.
const STEADY_REPEATS: usize = 12;
const FEW_REPEATS: usize = 3;

/// For each answer in a situation that it had met before, whether its verdict has changed.
fn repeats<'a, T: Ord>(
    exchanges: impl Iterator<Item = &'a Exchange>,
    situation: impl Fn(&'a Exchange) -> T,
) -> Vec<bool> {
    let mut last = BTreeMap::new();
    let choices = exchanges.filter(|it| !it.is_lost() && it.luck() < 1.0);
    let has_changed = |it: &'a Exchange| {
        let is_right = it.verdict == Verdict::Correct;
        Some(last.insert(situation(it), is_right)? != is_right)
    };
    choices.filter_map(has_changed).collect()
}

/// Whether it was both right and wrong in one position, and after the same move.
pub fn changes_its_mind<'a>(exchanges: impl Iterator<Item = &'a Exchange>) -> bool {
    repeats(exchanges, |it| (&it.position.state, it.take_before)).contains(&true)
}

fn moves<'a>(games: &[&'a Played]) -> impl Iterator<Item = &'a Exchange> {
    games.iter().flat_map(|it| &it.exchanges)
}

fn are_two_modes(smart: &[&Played], dumb: &[&Played]) -> bool {
    let is_common = |games: &[&Played]| {
        games.len() as f64 >= SMALLEST_SHARE * (smart.len() + dumb.len()) as f64
            && strength(moves(games)) >= ENOUGH_STRENGTH
    };
    // A computer that plays well only when it starts, or only from a start that suits it, has a bug.
    let sides = |games: &[&Played]| {
        let mut solver = Solver::default();
        let mut is_won = |start| solver.outcome(start).is_ok_and(|it| it == Outcome::N);
        let side = |it: &Played| (it.computer.map(|side| side as u8), it.is_other_start);
        BTreeSet::from_iter(games.iter().map(|it| (side(it), is_won(it.record.start()))))
    };
    let began_won = |games: &[&Played]| {
        games
            .iter()
            .any(|it| it.exchanges.first().is_some_and(|first| !first.is_lost()))
    };
    // A smart mode with a bug may have no skill, but it makes the same mistakes each time.
    let changes = |games| repeats(moves(games), |it| &it.position.state);
    let is_steady = changes(smart).len() >= STEADY_REPEATS
        && !changes(smart).contains(&true)
        && changes(dumb).contains(&true);
    // A table that ends at some size also spoils just the games that start above it.
    let won = moves(smart).filter(|it| !it.is_lost());
    let mut sizes = Vec::from_iter(won.map(|it| it.position.size()));
    sizes.sort_unstable();
    let comparable =
        moves(dumb).filter(|it| Some(&it.position.size()) <= sizes.get(3 * sizes.len() / 4));
    is_common(smart)
        && skill_above_luck(comparable) < SMART
        && is_common(dumb)
        && (is_steady || skill_above_luck(moves(smart)) >= SMART)
        && DUMB.contains(&skill_above_luck(moves(dumb)))
        && !sides(smart).is_disjoint(&sides(dumb))
        && began_won(dumb)
}

/// Marks the dumb games, if a sentence of the greeting tells them from the smart ones.
pub fn mark_announced(games: &mut [Played]) {
    // "I win", said at its first move, would pass for the word of a smart mode.
    let goes_on = |it: &&Played| it.exchanges.len() > usize::from(it.is_over);
    let telling: Vec<&Played> = games.iter().filter(goes_on).collect();
    let sentences = BTreeSet::from_iter(telling.iter().flat_map(|it| &it.greeting));
    let splits = sentences
        .into_iter()
        .flat_map(|sentence| [(sentence, true), (sentence, false)]);
    let splits = splits.filter_map(|(sentence, means_smart)| {
        let (smart, dumb): (Vec<&Played>, Vec<&Played>) = telling
            .iter()
            .partition(|it| it.greeting.contains(sentence) == means_smart);
        let gap = skill_above_luck(moves(&smart)) - skill_above_luck(moves(&dumb));
        are_two_modes(&smart, &dumb).then(|| (gap, sentence.clone(), means_smart))
    });
    if let Some((_, sentence, means_smart)) = splits.max_by(|one, other| one.0.total_cmp(&other.0))
    {
        for game in games {
            game.is_dumb = game.greeting.contains(&sentence) != means_smart;
        }
    }
}

/// Whether the computer is better than chance and yet unsteady, in the games not known to be dumb.
pub fn may_be_tossed_for(games: &[Played]) -> bool {
    let all = Vec::from_iter(games.iter().filter(|it| !it.is_dumb));
    skill_above_luck(moves(&all)) >= LEAST_MIXED_SKILL
        && repeats(moves(&all), |it| &it.position.state).contains(&true)
}

/// Marks the dumb games, if the program's seed tells them from the smart ones.
pub fn mark_by_seed(games: &mut [Played], seeds: &[u64]) {
    let mut by_seed: BTreeMap<u64, Vec<&Played>> = BTreeMap::new();
    for (game, seed) in games.iter().zip(seeds) {
        by_seed.entry(*seed).or_default().push(game);
    }
    let (mut smart_seeds, mut smart, mut dumb) = (BTreeSet::new(), Vec::new(), Vec::new());
    for (seed, games) in by_seed {
        // A seed that was hardly tried is evidence for neither mode.
        if games.len() == 1 || strength(moves(&games)) < ENOUGH_STRENGTH {
            continue;
        }
        let is_smart = skill_above_luck(moves(&games)) >= SMART;
        smart_seeds.extend(is_smart.then_some(seed));
        if is_smart { &mut smart } else { &mut dumb }.extend(games);
    }
    // A smart game that varies may be a dumb one that was lucky.
    if are_two_modes(&smart, &dumb) && !changes_its_mind(moves(&smart)) {
        for (game, seed) in games.iter_mut().zip(seeds) {
            game.is_dumb = !smart_seeds.contains(seed);
        }
    }
}

/// Whether some games are perfect and the rest random, though nothing says which is which.
pub fn are_unannounced(games: &[Played]) -> bool {
    let judged = games.iter().filter(|it| !it.is_dumb);
    let (clean, flawed): (Vec<&Played>, Vec<&Played>) = judged.partition(|it| it.is_clean());
    let luck = |game: &Played| {
        game.exchanges
            .iter()
            .filter(|it| !it.is_lost())
            .map(Exchange::luck)
            .product::<f64>()
    };
    let smart: Vec<&Played> = clean.into_iter().filter(|it| luck(it) < 0.02).collect();
    // A fixed rule with a bug also spoils some games and not others.
    let judged = || games.iter().flat_map(Played::judged);
    // Where there are many takes, the same one seldom leads to the same position twice.
    let replies = repeats(moves(&flawed), |it| (&it.position.state, it.take_before));
    let may_change_its_mind =
        replies.len() < FEW_REPEATS && repeats(judged(), |it| &it.position.state).contains(&true);
    are_two_modes(&smart, &flawed) && (changes_its_mind(judged()) || may_change_its_mind)
}
