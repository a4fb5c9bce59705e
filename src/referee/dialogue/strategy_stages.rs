//! Scoring a stage of positions on those moves of the console games that lie in its ranges.

use std::collections::BTreeMap;

use super::evidence::{ENOUGH_STRENGTH, strength};
use crate::error::Result;
use crate::games::Position;
use crate::referee::Exercise;
use crate::referee::exercise::{Stage, StageKind};
use crate::referee::judge::Exchange;
use crate::referee::stage::{StageResult, skill};

pub fn positions_stage(
    exercise: &Exercise,
    stage: &Stage,
    exchanges: &[Exchange],
) -> Result<StageResult> {
    let particular = stage.particular_positions(&exercise.game)?;
    let is_in = |stage: &Stage, position: &Position| {
        stage.positions.iter().any(|space| space.bounds(position))
    };
    let is_small = |position: &Position| {
        exercise
            .stages
            .iter()
            .any(|it| it.kind == StageKind::EveryPosition && is_in(it, position))
    };
    let is_asked = |exchange: &&Exchange| match stage.kind {
        _ if particular
            .iter()
            .any(|it| it.state == exchange.position.state) =>
        {
            true
        }
        StageKind::Protocol => exchange.reply.is_ok(),
        StageKind::Legal => !stage.positions.is_empty(),
        StageKind::SampledPositions => {
            is_in(stage, &exchange.position) && !is_small(&exchange.position)
        }
        _ => is_in(stage, &exchange.position),
    };
    let asked: Vec<Exchange> = exchanges.iter().filter(is_asked).cloned().collect();
    let mut is_always_right = BTreeMap::new();
    for exchange in &asked {
        *is_always_right
            .entry(&exchange.position.state)
            .or_insert(true) &= stage.kind.accepts(exchange);
    }
    let mut result = StageResult::skipped(stage);
    (result.trials, result.planned) = (is_always_right.len(), is_always_right.len());
    result.passed = is_always_right.values().filter(|&&it| it).count();
    let needs_strength = stage.kind.needs_winning_moves() && !stage.positions.is_empty();
    let is_tested = match stage.kind {
        StageKind::Legal => asked.iter().any(Exchange::is_lost),
        _ => result.trials > 0 && (!needs_strength || strength(asked.iter()) >= ENOUGH_STRENGTH),
    };
    if is_tested || result.passed < result.trials {
        result.conclude(
            result.passed == result.trials || stage.has_its_share(&asked),
            skill(stage.kind, &asked),
        );
    } else {
        result.untested = true;
    }
    Ok(result)
}
