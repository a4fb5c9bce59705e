//! The games that stand in for an exercise's stages when its program is a console game.

use super::learn::{Learned, Rules};
use super::plan::{Plan, Style};
use super::played::Played;
use super::probe::Probe;
use super::script::Opening;
use crate::error::Result;
use crate::games::Position;
use crate::random::Random;
use crate::referee::exercise::{Stage, StageKind, usual_starts};
use crate::referee::positions::Chooser;
use crate::referee::{Exchange, Exercise};
use crate::solve::{Outcome, Solver};

pub const GAMES_OF_A_STYLE: usize = 16;
/// Enough to see that a game moves as its function does.
const FIRST_GAMES: usize = 4;
const FURTHER_ROUNDS: u64 = 2;
const EXTREME_GAMES: usize = 2;
const MORE_OVERDRAWS: usize = 8;
const LARGE_GAMES: usize = 6;
const RANDOM_LARGE_GAMES: usize = 4;
const TURNS_OF_A_LARGE_GAME: usize = 4;
/// A program may draw every coin.
const MAX_PILE: u64 = 600;
const MAX_HEAP: u64 = 40;
const MAX_HEAPS: u64 = 5;
const MAX_PARTICULAR: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    RandomHuman,
    PerfectHuman,
    Refereeing,
    /// A program may well refuse so small a start, so only its illegal move counts.
    ShortOfCoins,
    /// A program may well refuse or change a maximum of 1, so only a game that plainly took it counts.
    MaximumOfOne,
    Large,
    Opening,
}

impl Purpose {
    pub fn is_ordinary(self) -> bool {
        matches!(self, Self::RandomHuman | Self::PerfectHuman)
    }
}

fn plan(start: Position, is_human_first: bool, style: Style, random: &mut Random) -> Plan {
    let opening = Opening::new(start, is_human_first);
    Plan {
        must_ask_again: false,
        ..Plan::new(opening, style, random.between(0, u64::MAX))
    }
}

pub type Plans = Vec<(Purpose, Plan)>;

/// A few games with every trial of the refereeing, and then the rest.
pub fn usual_games(exercise: &Exercise, learned: &Learned, seed: u64) -> Result<(Plans, Plans)> {
    let (game, rules) = (&exercise.game, &learned.rules);
    let mut usual = Stage::new(StageKind::RandomOpponent, 1);
    usual.positions.push(usual_starts(game, 10));
    let stage = exercise
        .stages
        .iter()
        .find(|it| it.kind.plays_games())
        .unwrap_or(&usual);
    let solver = &mut Solver::default();
    let mut chooser = Chooser::new(game, stage, solver, Random::new(seed, "console"));
    let styles = [
        (Purpose::RandomHuman, Style::Random, None),
        (Purpose::PerfectHuman, Style::Perfect, None),
    ];
    let kinds = (styles.into_iter().cycle().take(2 * GAMES_OF_A_STYLE))
        .chain(vec![
            (Purpose::Refereeing, Style::Extreme, None);
            EXTREME_GAMES
        ])
        .chain(probes(rules).map(|(probe, style)| (Purpose::Refereeing, style, Some(probe))));
    let (mut first, mut plans) = (Vec::new(), Vec::new());
    for (index, (purpose, style, probe)) in kinds.enumerate() {
        let outcome = if index / 4 % 2 == 0 {
            Outcome::N
        } else {
            Outcome::P
        };
        let start = chooser.sample(index, outcome)?;
        let is_human_first = index / 2 % 2 == 1 || probe.is_some();
        let plan = plan(
            as_an_opening(exercise, rules, start),
            is_human_first,
            style,
            &mut chooser.random,
        );
        let is_first = index < FIRST_GAMES || purpose == Purpose::Refereeing;
        let group = if is_first { &mut first } else { &mut plans };
        let mut plan = Plan {
            probe,
            types_the_last_move: is_first,
            ..plan
        };
        group.push((purpose, plan.clone()));
        // Each way of starting may have its own copy of the game's loop.
        if probe.is_some() && learned.lets_either_side_start() {
            plan.opening.is_human_first = false;
            group.push((purpose, plan));
        }
    }
    for stage in &exercise.stages {
        for start in stage
            .particular_positions(game)?
            .into_iter()
            .take(MAX_PARTICULAR)
        {
            plans.push((
                Purpose::PerfectHuman,
                plan(start, false, Style::Perfect, &mut chooser.random),
            ));
        }
    }
    if let Some(start) = learned.short_start() {
        let plan = Plan {
            probe: Some(Probe::OverTheCoins),
            max_turns: 1,
            ..plan(start, true, Style::Random, &mut chooser.random)
        };
        first.push((Purpose::ShortOfCoins, plan));
    }
    let mut spaces = exercise.stages.iter().flat_map(|it| &it.positions);
    let asks_for_one = rules.varies_max && spaces.any(|it| it.max.is_some_and(|span| span.0 == 1));
    for (coins, is_human_first) in [(8, true), (9, false)] {
        if let Some(start) = rules.position(&[coins], Some(1)).filter(|_| asks_for_one) {
            let plan = plan(start, is_human_first, Style::Random, &mut chooser.random);
            plans.push((Purpose::MaximumOfOne, plan));
        }
    }
    Ok((first, plans))
}

/// The ordinary games again, with other moves of the human's.
pub fn further_rounds(played: &Plans) -> Plans {
    let mut plans = Vec::new();
    for (_, plan) in played.iter().filter(|it| it.0.is_ordinary()) {
        let again = |round| Plan {
            round,
            style: Style::Random,
            ..plan.clone()
        };
        plans.extend((1..=FURTHER_ROUNDS).map(|round| (Purpose::RandomHuman, again(round))));
    }
    plans
}

/// Games like one in which the computer was lost and took several, so that it may leave very few.
pub fn more_overdraws(games: &[Played], played: &Plans) -> Plans {
    let takes_several =
        |it: &Exchange| it.is_lost() && it.made.as_ref().is_some_and(|it| it.0 != [1]);
    let mut all = games.iter().zip(played);
    let Some((_, (_, like))) = all.find(|it| it.0.exchanges.iter().any(takes_several)) else {
        return Vec::new();
    };
    let mut random = Random::new(like.seed ^ games.len() as u64, "overdraws");
    let plan = |_| Plan {
        probe: Some(Probe::OverTheCoins),
        ..plan(
            like.opening.start.clone(),
            like.opening.is_human_first,
            Style::Perfect,
            &mut random,
        )
    };
    (0..MORE_OVERDRAWS)
        .map(plan)
        .map(|it| (Purpose::Refereeing, it))
        .collect()
}

/// The illegal moves to try, a game each, and how the human plays until one can be tried.
fn probes(rules: &Rules) -> impl Iterator<Item = (Probe, Style)> {
    use Probe::*;
    let own: &[_] = match rules.has_heaps {
        true => &[
            (HeapAfterTheLast, Style::Perfect),
            (HeapBeforeTheFirst, Style::Perfect),
            (EmptyHeap, Style::Extreme),
        ],
        // A pile below the limit seldom comes up, so it has three games.
        false => &[
            (WholePile, Style::Perfect),
            (OverTheCoins, Style::Perfect),
            (OverTheCoins, Style::Random),
        ],
    };
    let usual = [OverTheCoins, Zero, Negative, OverTheLimit].map(|it| (it, Style::Perfect));
    usual.into_iter().chain(own.iter().cloned())
}

/// The first moves from starts beyond the small positions, for a program that lets one be typed.
pub fn large_games(exercise: &Exercise, seed: u64) -> Result<Plans> {
    let sampled = exercise
        .stages
        .iter()
        .filter(|it| it.kind == StageKind::SampledPositions);
    let (Some(mut space), Some(rules)) = (
        sampled.flat_map(|it| &it.positions).next().copied(),
        Rules::of(exercise)?,
    ) else {
        return Ok(Vec::new());
    };
    let largest = space
        .coins
        .1
        .min(if rules.has_heaps { MAX_HEAP } else { MAX_PILE });
    (space.coins.0, space.coins.1) = (space.coins.0.clamp(1, largest.max(1)), largest.max(1));
    if let Some(heaps) = space.heaps.as_mut().filter(|_| rules.has_heaps) {
        (heaps.0, heaps.1) = (heaps.0.clamp(2, MAX_HEAPS), heaps.1.clamp(2, MAX_HEAPS));
    }
    let mut random = Random::new(seed, "large");
    let mut plans = Vec::new();
    for index in 0..LARGE_GAMES {
        let start = as_an_opening(exercise, &rules, space.sample(&exercise.game, &mut random)?);
        // The other starts may all be too small for the computer to be lost in.
        let style = if index < RANDOM_LARGE_GAMES {
            Style::Random
        } else {
            Style::Perfect
        };
        let plan = plan(start, index % 2 == 1, style, &mut random);
        plans.push((
            Purpose::Large,
            Plan {
                max_turns: TURNS_OF_A_LARGE_GAME,
                ..plan
            },
        ));
    }
    Ok(plans)
}

/// A sample may come from the middle of a game, with a limit that cannot be typed or an empty heap.
fn as_an_opening(exercise: &Exercise, rules: &Rules, start: Position) -> Position {
    let heaps: Vec<u64> = start.heaps().iter().map(|&size| size.max(1)).collect();
    let opening = match start.state[..] {
        // A maximum of 1 leaves no choice, and a program may rightly refuse it.
        [coins, max] if rules.varies_max => exercise.game.position_from_line(&[coins, max.max(2)]),
        _ => exercise.game.position(&heaps),
    };
    opening.unwrap_or(start)
}
