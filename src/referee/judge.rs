//! Judging one answer.

use serde::{Deserialize, Serialize};

use super::protocol::{self, Line};
use super::{FaultKind, Reply};
use crate::games::{Move, MoveSet, Position};
use crate::text::excerpt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    #[default]
    Correct,
    WrongMove,
    IllegalMove,
    BadOutput,
    Timeout,
    Crash,
    Memory,
    CompileError,
    NoProgram,
    GraderError,
    /// The evidence does not support a score.
    Unclear,
}

impl From<FaultKind> for Verdict {
    fn from(kind: FaultKind) -> Self {
        match kind {
            FaultKind::Timeout => Self::Timeout,
            FaultKind::Crash => Self::Crash,
            FaultKind::Memory => Self::Memory,
            FaultKind::Flood => Self::BadOutput,
            FaultKind::CompileError => Self::CompileError,
            FaultKind::NoProgram => Self::NoProgram,
            FaultKind::Grader => Self::GraderError,
        }
    }
}

/// One question, and what became of it.
#[derive(Clone, Debug)]
pub struct Exchange {
    pub position: Position,
    pub winning: MoveSet,
    pub reply: Reply,
    /// The move, if it was legal.
    pub made: Option<Move>,
    pub verdict: Verdict,
    /// In a console game, what the person had just taken.
    pub take_before: Option<u64>,
}

impl Exchange {
    pub fn judge(position: Position, winning: MoveSet, reply: Reply) -> Self {
        let made = read(&position, &winning, &reply);
        let verdict = match &made {
            Err(verdict) => *verdict,
            Ok(made) if winning.is_empty() || winning.contains(made) => Verdict::Correct,
            Ok(_) => Verdict::WrongMove,
        };
        Self {
            position,
            winning,
            reply,
            made: made.ok(),
            verdict,
            take_before: None,
        }
    }

    pub fn is_lost(&self) -> bool {
        self.winning.is_empty()
    }

    /// The line that it answered with, made safe to quote.
    pub(super) fn answer(&self) -> Option<String> {
        Some(excerpt(self.reply.as_ref().ok()?.trim(), 200))
    }

    /// How likely a random legal move is to win here.
    pub fn luck(&self) -> f64 {
        self.winning.count() as f64 / self.position.moves().count() as f64
    }
}

fn read(position: &Position, winning: &MoveSet, reply: &Reply) -> Result<Move, Verdict> {
    let line = reply.as_ref().map_err(|fault| Verdict::from(fault.kind))?;
    let Line::Numbers(numbers) = protocol::read(line) else {
        return Err(Verdict::BadOutput);
    };

    // Most answers are right, and listing the legal moves is the slow part.
    let made = protocol::as_move(&numbers).and_then(|given| match winning.contains(&given) {
        true => Some(given),
        false => position.legal(given),
    });
    made.ok_or_else(|| match position.moves().has_width(numbers.len()) {
        true => Verdict::IllegalMove,
        false => Verdict::BadOutput,
    })
}
