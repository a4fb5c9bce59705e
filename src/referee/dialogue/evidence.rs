//! Playing many games at the console, and weighing what they show.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;

use super::Console;
use super::fault::{DialogueFault, Problem};
use super::learn::Rules;
use super::plan::{Plan, Style};
use super::played::Played;
use super::script::Opening;
use crate::error::Result;
use crate::explain::{Explainer, Side};
use crate::referee::diagnosis::{diagnose, illegal_when_dumb};
use crate::referee::exercise::StageKind;
use crate::referee::grading::smallest_failure;
use crate::referee::judge::{Exchange, Verdict};
use crate::referee::positions::smallness;
use crate::referee::stage::LostGame;
use crate::referee::{Exercise, Report};
use crate::render::Templates;

/// A random player is right in positions of this `strength` less than once in fifty tries.
pub const ENOUGH_STRENGTH: f64 = 3.0;

/// The games in order, up to the first that hangs or floods.
pub fn play_all(
    console: &dyn Console,
    plans: &[Plan],
    play: &(dyn Fn(&Plan) -> Result<Played> + Sync),
) -> Result<Vec<Played>> {
    let (mut games, mut waiting) = (Vec::new(), plans);
    while !waiting.is_empty() {
        let batch;
        (batch, waiting) = waiting.split_at(console.games_at_once().clamp(1, waiting.len()));
        let slots: Vec<_> = batch.iter().map(|_| OnceLock::new()).collect();
        console.side_by_side(batch.len(), &|index| {
            slots[index].get_or_init(|| play(&batch[index]));
        });
        // In order, so that the grade does not depend on how many were played at once.
        for played in slots.into_iter().filter_map(OnceLock::into_inner) {
            games.push(played?);
            if games.last().is_some_and(Played::is_stuck) {
                return Ok(games);
            }
        }
    }
    Ok(games)
}

/// Games from which to tell one level from another.
pub fn trial_plans(rules: &Rules, count: usize) -> Vec<Plan> {
    let plan = |index: usize| {
        let mut state = rules.usual.state.clone();
        state[0] += index as u64 % 3;
        let opening = Opening::new(rules.usual.with_state(state), true);
        Plan::new(opening, Style::Random, 100 + index as u64)
    };
    (0..count).map(plan).collect()
}

/// In won positions: 1 if every move wins, and about 0 for a random player.
pub fn skill_above_luck<'a>(exchanges: impl Iterator<Item = &'a Exchange>) -> f64 {
    let (mut right, mut possible) = (0.0, 0.0);
    for exchange in exchanges.filter(|it| !it.is_lost()) {
        right += f64::from(exchange.verdict == Verdict::Correct) - exchange.luck();
        possible += 1.0 - exchange.luck();
    }
    if possible > 0.0 {
        right / possible
    } else {
        0.0
    }
}

/// How many mistakes a random player would make in the different won positions among these.
pub fn strength<'a>(exchanges: impl Iterator<Item = &'a Exchange>) -> f64 {
    let won = exchanges.filter(|it| !it.is_lost());
    let chances: BTreeMap<_, _> = won
        .map(|it| (&it.position.state, 1.0 - it.luck()))
        .collect();
    chances.values().sum()
}

/// A game that was not followed, if there are too many such to trust the rest.
pub fn lost_track(games: &[Played]) -> Option<&Played> {
    let started = games
        .iter()
        .filter(|it| it.problem() != Some(Problem::RefusesStart));
    let lost: Vec<&Played> = games
        .iter()
        .filter(|it| it.problem() == Some(Problem::LostTrack))
        .collect();
    // What went unread may be the very mistake, so full marks need nearly every game.
    let share = if games.iter().all(Played::is_clean) {
        0.15
    } else {
        0.4
    };
    match started.count() {
        0 => games.first(),
        count => lost
            .first()
            .copied()
            .filter(|_| lost.len() as f64 > share * count as f64),
    }
}

/// Adds the smallest wrong move and its cause, unless the report has one, and the smallest lapse.
pub fn add_findings(
    report: &mut Report,
    exercise: &Exercise,
    games: &[&Played],
    exchanges: &[Exchange],
    templates: &Templates,
) -> Result<()> {
    report.questions += exchanges.len();
    if let Some(failure) =
        smallest_failure(exercise, exchanges).filter(|_| report.counterexample.is_none())
    {
        if exercise.needs_winning_moves() {
            let explainer = &mut Explainer::new(templates);
            let mut diagnose = |it| diagnose(it, &exercise.lesson, exercise.method, explainer);
            let one_side = one_flawed_side(games);
            report.diagnosis = match &one_side {
                Some((side, flawed)) => diagnose(flawed)?
                    .map(|it| it.only_on(*side, templates))
                    .transpose()?,
                None => diagnose(exchanges)?,
            };
            let is_known = report.diagnosis.as_ref().is_some_and(|it| it.known);
            if !is_known && games.iter().all(|it| it.is_dumb || it.is_clean()) {
                report.diagnosis = Some(illegal_when_dumb(exchanges, &exercise.lesson, templates)?);
            }
        }
        let misses_a_win = |it: &&&Played| it.judged().any(|it| it.verdict == Verdict::WrongMove);
        let lost = games.iter().filter(misses_a_win).filter_map(|it| {
            let side = it
                .computer
                .filter(|&side| it.record.winner() == Some(side.other()))?;
            Some(LostGame {
                record: it.record.clone(),
                side,
            })
        });
        report.lost_game = lost
            .min_by_key(|it| it.record.moves().len())
            .map(Into::into);
        report.verdict = failure.verdict;
        report.fault = failure.reply.clone().err();
        report.counterexample = Some(failure.clone().into());
        report.is_repeatable = false;
        report.answers = exchanges.to_vec();
    }
    report.dialogue = smallest_lapse(games);
    if let Some(lapse) = report
        .dialogue
        .as_ref()
        .filter(|_| report.counterexample.is_none())
    {
        (report.verdict, report.fault) = (lapse.verdict(), lapse.fault.clone());
    }
    if report.verdict != Verdict::Correct {
        report.score = report.score.map(|score| score.min(report.max_score - 1));
    }
    Ok(())
}

/// The computer's side and its moves on it, if on the other it never errs, even in the same positions.
/// Taken together, the two sides would make a steady mistake look like a toss.
fn one_flawed_side(games: &[&Played]) -> Option<(Side, Vec<Exchange>)> {
    let side = games.iter().find(|it| !it.is_clean())?.computer?;
    let on = |side| {
        let games = games.iter().filter(move |it| it.computer == Some(side));
        games.flat_map(|it| it.judged())
    };
    let is_right = |it: &Exchange| it.verdict == Verdict::Correct;
    let failed = BTreeSet::from_iter(
        on(side)
            .filter(|it| !is_right(it))
            .map(|it| &it.position.state),
    );
    let same = on(side.other()).filter(|it| failed.contains(&it.position.state));
    let is_told_apart = on(side.other()).all(is_right) && strength(same) >= ENOUGH_STRENGTH;
    is_told_apart.then(|| (side, on(side).cloned().collect()))
}

fn smallest_lapse(games: &[&Played]) -> Option<DialogueFault> {
    // A game that fails anyway may have failed after a refusal by chance.
    let fails_anyway = games
        .iter()
        .any(|it| it.problem() == Some(Problem::Stopped));
    let is_shown = |it: &&DialogueFault| {
        !(it.problem.is_ours() || (fails_anyway && it.problem == Problem::FailsAfterRefusing))
    };
    let lapses = (games.iter().filter_map(|it| it.lapse.as_ref())).filter(is_shown);
    let order = |lapse: &&DialogueFault| {
        let is_about_the_end = lapse.problem.stage() == Some(StageKind::AnnouncesWinner);
        (
            is_about_the_end,
            smallness(&lapse.position),
            lapse.transcript.len(),
        )
    };
    let mut smallest = lapses.clone().min_by_key(order)?.clone();
    for other in lapses.filter_map(DialogueFault::mishandled) {
        if Some(other) != smallest.mishandled() && !smallest.also.contains(&other) {
            smallest.also.push(other);
        }
    }
    Some(smallest)
}
