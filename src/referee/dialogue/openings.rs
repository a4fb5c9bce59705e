//! Short games for a program that chooses its own start. Its first move often has code of its own.

use std::collections::BTreeSet;

use super::plan::{Plan, Style};
use super::played::Played;
use super::strategy_plans::{Plans, Purpose};
use crate::explain::Side;
use crate::random::Random;

pub const MAX_BATCHES: u64 = 20;
const STARTS_IN_A_BATCH: usize = 10;
const LOST_STARTS_WANTED: usize = 4;
/// A program that has had more starts than this draws them by lot.
const MAX_FIXED_STARTS: usize = 4;
/// A toss may give the first move to the computer, so the human's is tried a few times.
const TRIES_OF_A_FIRST_MOVE: u64 = 3;
const MAX_FIRST_MOVES: usize = 30;
const TURNS_AFTER_A_FIRST_MOVE: usize = 3;

type Games<'a> = Vec<(&'a Played, &'a Plan)>;

/// `plans` are those of the `games`.
pub fn missing(games: &[Played], plans: &Plans, batch: u64) -> Plans {
    let all = games.iter().zip(plans.iter().map(|it| &it.1));
    let own = all.filter(|(game, _)| !game.has_typed_start && game.computer.is_some());
    let starts = BTreeSet::from_iter(own.clone().map(|it| &it.0.record.start().state));
    let (opened, answered): (Games, Games) = own.partition(|it| it.0.computer == Some(Side::First));
    let plans = match starts.len() > MAX_FIXED_STARTS {
        true => other_starts(&opened),
        false if batch < TRIES_OF_A_FIRST_MOVE => other_first_moves(&answered),
        false => Vec::new(),
    };
    let mut random = Random::new(plans.first().map_or(0, |it| it.seed) ^ batch, "openings");
    let with_new_lots = |plan| Plan {
        seed: random.between(0, u64::MAX),
        // The game that it is modelled on may have ended at an illegal move.
        probe: None,
        ..plan
    };
    let plans = plans.into_iter().map(with_new_lots);
    plans.map(|plan| (Purpose::Opening, plan)).collect()
}

/// A start that is drawn by lot is seldom lost, so the computer opens until a few have been.
fn other_starts(opened: &Games) -> Vec<Plan> {
    let firsts = opened.iter().filter_map(|it| it.0.exchanges.first());
    let is_wanted = firsts.filter(|it| it.is_lost()).count() < LOST_STARTS_WANTED;
    let plan = opened.first().filter(|_| is_wanted).map(|(_, like)| Plan {
        max_turns: 0,
        style: Style::Perfect,
        ..(*like).clone()
    });
    plan.map_or(Vec::new(), |plan| vec![plan; STARTS_IN_A_BATCH])
}

/// One game for each first move that the human has not made yet.
fn other_first_moves(answered: &Games) -> Vec<Plan> {
    let Some((game, like)) = answered.first() else {
        return Vec::new();
    };
    let made = Vec::from_iter(answered.iter().filter_map(|it| it.0.record.moves().first()));
    let moves = game.record.start().moves();
    let plan = |first| {
        let mut plan = (*like).clone();
        (plan.opening.first_move, plan.max_turns) = (Some(first), TURNS_AFTER_A_FIRST_MOVE);
        plan
    };
    let firsts = moves.iter().take(MAX_FIRST_MOVES);
    firsts.filter(|it| !made.contains(&it)).map(plan).collect()
}
