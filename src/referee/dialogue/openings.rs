//! Further games before full marks. A first move often has code of its own, a learner is weakest in
//! the positions that seldom come up, and a random move may be illegal only now and then.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::plan::{Plan, Style, open_moves};
use super::played::Played;
use super::strategy_plans::{Plans, Purpose};
use crate::explain::Side;
use crate::games::State;
use crate::random::Random;
use crate::referee::Exchange;

pub const MAX_BATCHES: u64 = 20;
const STARTS_IN_A_BATCH: usize = 10;
const LOST_STARTS_WANTED: usize = 4;
/// A program that has had more starts than this draws them by lot.
const MAX_FIXED_STARTS: usize = 4;
/// A toss may give the first move to the computer, so the human's is tried a few times.
const TRIES_OF_A_FIRST_MOVE: u64 = 3;
const MAX_FIRST_MOVES: usize = 30;
const TURNS_AFTER_A_FIRST_MOVE: usize = 3;
/// One illegal take among equally likely ones then goes unseen about once in a hundred programs.
const LOST_MOVES_FOR_EACH_TAKE: usize = 5;
const MAX_TAKES: usize = 30;

type Games<'a> = Vec<(&'a Played, &'a Plan)>;

/// `played` are the plans of the `games`.
pub fn missing(games: &[Played], played: &Plans, batch: u64) -> Plans {
    let all = games.iter().zip(played.iter().map(|it| &it.1));
    let own = all.filter(|(game, _)| !game.has_typed_start && game.computer.is_some());
    let starts = BTreeSet::from_iter(own.clone().map(|it| &it.0.record.start().state));
    let (opened, answered): (Games, Games) = own.partition(|it| it.0.computer == Some(Side::First));
    let is_fixed = starts.len() <= MAX_FIXED_STARTS;
    let mut plans = match is_fixed {
        false => other_starts(&opened),
        true if batch < TRIES_OF_A_FIRST_MOVE => other_first_moves(&answered),
        true => Vec::new(),
    };
    if is_fixed && plans.is_empty() {
        plans = other_positions(games, played, [opened.first(), answered.first()]);
    }
    if plans.is_empty() {
        plans = more_defeats(games, played);
    }
    let mut random = Random::new(plans.first().map_or(0, |it| it.seed) ^ batch, "openings");
    let with_new_lots = |plan| Plan {
        seed: random.between(0, u64::MAX),
        // The game that it is modelled on may have ended at an illegal move.
        probe: None,
        types_the_last_move: false,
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

/// More games like the one in which the computer was lost longest, if its take then varies.
fn more_defeats(games: &[Played], played: &Plans) -> Vec<Plan> {
    fn lost(game: &Played) -> impl Iterator<Item = &Exchange> {
        (game.exchanges.iter()).filter(|it| it.is_lost() && it.position.layout().is_pile())
    }
    let all = Vec::from_iter(games.iter().flat_map(lost));
    let takes = all
        .iter()
        .map(|it| it.position.moves().iter().take(MAX_TAKES).count());
    let is_wanted = all.len() < LOST_MOVES_FOR_EACH_TAKE * takes.max().unwrap_or(0)
        && all.iter().any(|it| it.made != all[0].made);
    let longest = games.iter().zip(played).max_by_key(|it| lost(it.0).count());
    let plan = longest.filter(|_| is_wanted).map(|(_, (_, like))| Plan {
        style: Style::Perfect,
        ..like.clone()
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

/// Games that steer for positions that the computer has not faced, while the latest still find some.
/// `models` are a game that it opened and one that it did not.
fn other_positions(
    games: &[Played],
    plans: &Plans,
    models: [Option<&(&Played, &Plan)>; 2],
) -> Vec<Plan> {
    let faced = |games: &[Played]| {
        let moves = games.iter().flat_map(Played::judged);
        BTreeSet::from_iter(moves.map(|it| &it.position.state)).len()
    };
    let is_exploring = |it: &(Purpose, Plan)| matches!(it.1.style, Style::Exploring(_));
    let is_done = plans.iter().rposition(is_exploring).is_some_and(|last| {
        faced(&games[..=last]) == faced(&games[..(last + 1).saturating_sub(STARTS_IN_A_BATCH)])
    });
    let explored = Arc::new(explored(games));
    let plan = |(_, like): &(&Played, &Plan)| Plan {
        style: Style::Exploring(Arc::clone(&explored)),
        ..(*like).clone()
    };
    let models = models.into_iter().flatten().filter(|_| !is_done);
    models.cycle().take(STARTS_IN_A_BATCH).map(plan).collect()
}

/// The positions that the computer has faced, with every one that could follow its reply.
fn explored(games: &[Played]) -> BTreeSet<State> {
    let mut moves = Vec::from_iter(games.iter().flat_map(Played::judged));
    moves.sort_by_key(|it| it.position.size());
    let mut explored = BTreeSet::new();
    for exchange in moves {
        let left = exchange.made.as_ref().map(|it| exchange.position.after(it));
        if left.is_none_or(|it| open_moves(&it, &explored).is_empty()) {
            explored.insert(exchange.position.state.clone());
        }
    }
    explored
}
