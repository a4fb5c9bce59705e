//! Running one stage, and what it is worth.

use serde::{Deserialize, Serialize};

use super::Pace;
use super::examiner::Examiner;
use super::exercise::{Stage, StageKind};
use super::judge::{Exchange, Verdict};
use super::positions::Chooser;
use crate::error::Result;
use crate::explain::{Record, Side};
use crate::games::{Game, Position};
use crate::random::Random;
use crate::solve::{Outcome, Strength};

/// A stage with any failure earns at most this share of its points.
const SHARE_WHEN_FAILED: f64 = 0.75;
/// Skill below this may be luck. Ignoring it keeps a random player's grade steady.
const NOISE: f64 = 0.25;
/// For a program that must be started afresh for each question.
const FEW_POSITIONS: usize = 40;
const FEW_GAMES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum StageStatus {
    Passed,
    Failed,
    /// Not run, because of an earlier failure.
    Skipped,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StageResult {
    pub kind: StageKind,
    pub status: StageStatus,
    pub score: u32,
    pub max_score: u32,
    /// Positions asked, or games played, and how many of them went right.
    pub trials: usize,
    pub passed: usize,
    /// How many trials there would have been, had nothing cut the stage short.
    pub planned: usize,
    /// Nothing could test it, so its score is the share that the other stages earned.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub untested: bool,
    /// Only in a stage that asks for a share of them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wins: Option<Wins>,
}

/// Counts of positions in which some move wins.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Wins {
    pub found: usize,
    pub needed: usize,
    pub possible: usize,
}

/// A game that the player could have won, and lost.
pub struct LostGame {
    pub record: Record,
    pub side: Side,
}

impl StageResult {
    pub fn skipped(stage: &Stage) -> Self {
        let max_score = stage.points.into();
        Self {
            kind: stage.kind,
            status: StageStatus::Skipped,
            score: 0,
            max_score,
            trials: 0,
            passed: 0,
            planned: 0,
            untested: false,
            wins: None,
        }
    }

    /// `merit` is from 0 to 1, and counts only if the stage is failed.
    pub(super) fn conclude(&mut self, is_passed: bool, merit: f64) {
        (self.status, self.score) = match is_passed {
            true => (StageStatus::Passed, self.max_score),
            false => (
                StageStatus::Failed,
                (SHARE_WHEN_FAILED * merit * f64::from(self.max_score)) as u32,
            ),
        };
    }
}

/// Gives each untested stage its share, and adds up the scores.
pub(super) fn total_score(stages: &mut [StageResult]) -> u32 {
    let (untested, tested): (Vec<_>, Vec<_>) = stages.iter_mut().partition(|it| it.untested);
    for stage in untested {
        // Points for merely legal moves say nothing of strategy.
        let is_alike =
            |it: &StageResult| it.kind.needs_winning_moves() == stage.kind.needs_winning_moves();
        let has_alike = tested.iter().any(|it| is_alike(it));
        let models = || tested.iter().filter(|it| !has_alike || is_alike(it));
        let earned: u64 = models().map(|it| u64::from(it.score)).sum();
        let possible: u64 = models().map(|it| u64::from(it.max_score)).sum();
        stage.score = (u64::from(stage.max_score) * earned / possible.max(1)) as u32;
    }
    stages.iter().map(|it| it.score).sum()
}

impl Stage {
    /// Whether every move is legal, and enough of the won positions are won.
    pub(super) fn has_its_share(&self, asked: &[Exchange]) -> bool {
        let won = || asked.iter().filter(|it| !it.is_lost());
        let right = won().filter(|it| it.verdict == Verdict::Correct).count();
        self.share
            .is_some_and(|share| right as f64 >= share * won().count() as f64)
            && asked.iter().all(|it| it.made.is_some())
    }
}

impl StageKind {
    pub(super) fn accepts(self, exchange: &Exchange) -> bool {
        match exchange.verdict {
            Verdict::Correct => true,
            Verdict::WrongMove => !self.needs_winning_moves(),
            Verdict::IllegalMove => self == Self::Protocol,
            _ => false,
        }
    }
}

impl Examiner<'_> {
    pub async fn run_stage(
        &mut self,
        game: &Game,
        stage: &Stage,
        random: Random,
        lost_games: &mut Vec<LostGame>,
    ) -> Result<StageResult> {
        self.begin_stage();
        let first = self.exchanges.len();
        let mut result = StageResult::skipped(stage);
        let share_asked = if stage.kind.plays_games() {
            self.play_games(game, stage, random, &mut result, lost_games)
                .await?
        } else {
            self.ask_positions(game, stage, random, &mut result).await?
        };
        let asked = &self.exchanges[first..];
        let is_passed = result.passed == result.planned || stage.has_its_share(asked);
        let skill = if is_passed {
            1.0
        } else {
            skill(stage.kind, asked)
        };
        result.conclude(is_passed, share_asked * skill);
        Ok(result)
    }

    /// Returns the share of the scored positions that were asked.
    async fn ask_positions(
        &mut self,
        game: &Game,
        stage: &Stage,
        random: Random,
        result: &mut StageResult,
    ) -> Result<f64> {
        let mut positions = Chooser::new(game, stage, &mut self.solver, random).questions()?;
        if self.player.pace() == Pace::RunPerQuestion {
            positions = thin_out(positions);
        }
        let first = self.exchanges.len();
        result.planned = positions.len();
        let winnable = self.ask_all(positions).await?;
        let asked = &self.exchanges[first..];
        result.trials = asked.len();
        result.passed = asked
            .iter()
            .filter(|exchange| stage.kind.accepts(exchange))
            .count();
        let is_win = |it: &&Exchange| !it.is_lost() && it.verdict == Verdict::Correct;
        result.wins = stage.share.map(|share| Wins {
            found: asked.iter().filter(is_win).count(),
            needed: (share * winnable as f64).ceil() as usize,
            possible: winnable,
        });
        Ok(if stage.kind.needs_winning_moves() {
            asked.iter().filter(|exchange| !exchange.is_lost()).count() as f64
                / winnable.max(1) as f64
        } else {
            result.trials as f64 / result.planned as f64
        })
    }

    /// Returns the share of the games that were started.
    async fn play_games(
        &mut self,
        game: &Game,
        stage: &Stage,
        random: Random,
        result: &mut StageResult,
        lost_games: &mut Vec<LostGame>,
    ) -> Result<f64> {
        let is_slow = self.player.pace() != Pace::Resident;
        result.planned = if is_slow {
            stage.count().min(FEW_GAMES)
        } else {
            stage.count()
        };
        let opponent = if stage.kind == StageKind::RandomOpponent {
            Strength::Random
        } else {
            Strength::Perfect
        };
        let mut chooser = Chooser::new(game, stage, &mut self.solver, random);
        let mut starts = Vec::new();
        for index in 0..result.planned {
            // The player moves first and second by turns, and can win three games of each four.
            let (side, can_win) = (Side::at(index), index / 2 % 4 != 3);
            let outcome = if can_win == (side == Side::First) {
                Outcome::N
            } else {
                Outcome::P
            };
            starts.push((side, chooser.sample(index / 2, outcome)?));
        }
        let mut random = chooser.random;
        starts.retain(|(_, start)| self.is_within_reach(start));
        for (side, start) in starts {
            if !self.can_start_game() {
                break;
            }
            let first = self.exchanges.len();
            let mut record = Record::new(start);
            self.play(&mut record, side, opponent, &mut random, usize::MAX)
                .await?;
            let mut verdicts = self.exchanges[first..]
                .iter()
                .map(|exchange| exchange.verdict);
            let is_clean = verdicts.all(|verdict| verdict == Verdict::Correct);
            result.trials += 1;
            result.passed += usize::from(is_clean && record.winner().is_some());
            if !is_clean && record.winner().is_some_and(|winner| winner != side) {
                lost_games.push(LostGame { record, side });
            }
        }
        Ok(result.trials as f64 / result.planned as f64)
    }
}

/// The smallest positions, and an even spread of the rest.
fn thin_out(mut positions: Vec<Position>) -> Vec<Position> {
    if positions.len() > FEW_POSITIONS {
        let rest = positions.split_off(FEW_POSITIONS / 2);
        let stride = rest.len().div_ceil(FEW_POSITIONS / 2);
        positions.extend(rest.into_iter().rev().step_by(stride).rev());
    }
    positions
}

/// From 0 for what a random legal player would get right, to 1 for everything.
pub(super) fn skill(kind: StageKind, exchanges: &[Exchange]) -> f64 {
    let (mut right, mut possible) = (0.0, 0.0);
    for exchange in exchanges {
        if kind.needs_winning_moves() && exchange.is_lost() {
            continue;
        }
        let luck = if kind.needs_winning_moves() {
            exchange.luck()
        } else {
            0.0
        };
        right += f64::from(kind.accepts(exchange)) - luck;
        possible += 1.0 - luck;
    }
    if possible > 0.0 {
        ((right / possible - NOISE) / (1.0 - NOISE)).max(0.0)
    } else {
        0.0
    }
}
