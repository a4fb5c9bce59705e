//! Working out a start that is never shown, so that the human's first move need not be made blind.

use std::collections::BTreeSet;

use super::Way;
use super::reader::Start;
use super::rules::heaps_of;
use super::training::Trainer;
use super::trial::{GAMES, play};
use crate::error::Result;
use crate::referee::dialogue::evidence::trial_plans;
use crate::referee::dialogue::fault::Problem;

/// A start that is drawn by lot is seldom the same so often.
const RUNS: u64 = 4;

/// The blind move is always a take of 1, and another may be the only way to beat the computer.
pub fn without_a_blind_move(trainer: &Trainer, way: Way) -> Result<Way> {
    let rules = trainer.rules;
    if rules.has_heaps || !way.steps.last().is_some_and(|it| it.is_move) {
        return Ok(way);
    }
    let faced = |seed| {
        let (run, _) = way.open(trainer.console, rules, &rules.usual, seed);
        let opened = way.reader.open(&run.greeting, rules)?;
        opened.reply.map(|_| heaps_of(&opened.start)[0])
    };
    let [Some(pile)] = Vec::from_iter(BTreeSet::from_iter((0..RUNS).map(faced)))[..] else {
        return Ok(way);
    };
    let mut sighted = way.clone();
    let blind = sighted.steps.pop();
    sighted.prompts.moves.extend(blind.and_then(|it| it.prompt));
    sighted.reader.start = Start::Fixed(vec![pile + 1]);
    for plan in trial_plans(rules, GAMES) {
        if play(trainer, &sighted, &plan)?
            .problem()
            .is_some_and(Problem::is_ours)
        {
            return Ok(way);
        }
    }
    Ok(sighted)
}
