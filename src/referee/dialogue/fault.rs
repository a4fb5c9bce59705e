//! What went wrong in a dialogue, other than the computer's choice of move.

use serde::{Deserialize, Serialize};

use super::probe::Probe;
use crate::error::Result;
use crate::games::Position;
use crate::referee::exercise::StageKind;
use crate::referee::{Fault, FaultKind, Verdict};
use crate::render::Templates;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Problem {
    /// It ended, hung or flooded.
    Stopped,
    NoStart,
    NoMove,
    NoTurn,
    NoWinner,
    WrongWinner,
    EndsEarly,
    RefusesLegal,
    AcceptsIllegal,
    StopsAtIllegal,
    /// It lets an empty heap be chosen, and then refuses every amount.
    TrapsAtEmptyHeap,
    /// It refuses an illegal move, and then crashes at a legal one or does not hear it.
    FailsAfterRefusing,
    /// The two questions of a move cannot be told apart.
    SameQuestions,
    IllegalComputerMove,
    /// The computer says that it takes some, and the pile stays as it was.
    UnplayedMove,
    /// The computer started from a lost position, or gave away a won one.
    WrongStarter,
    /// It asked again for a start that it was given. That is no fault.
    RefusesStart,
    /// What it printed does not agree with the game as the checker followed it.
    LostTrack,
}

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "object"))]
pub struct DialogueFault {
    pub problem: Problem,
    /// Where the game stood.
    pub position: Position,
    /// The kind of illegal move that was tried.
    pub tried: Option<Probe>,
    /// The patterns that were looked for.
    pub expected: Vec<String>,
    pub transcript: Vec<Said>,
    pub fault: Option<Fault>,
    /// The other illegal moves that it mishandled, in other games.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub also: Vec<Mishandled>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Mishandled {
    pub problem: Problem,
    pub tried: Probe,
    /// It went on printing for ever.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub floods: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Said {
    /// By the checker, and not printed by the program.
    pub typed: bool,
    pub text: String,
    /// Why the run ended, for a last line that is still to be worded.
    #[serde(skip)]
    pub end: Option<Fault>,
}

impl Problem {
    /// The one stage that this counts against, or `None` if it counts wherever it happens.
    pub(super) fn stage(self) -> Option<StageKind> {
        match self {
            Self::NoWinner | Self::WrongWinner => Some(StageKind::AnnouncesWinner),
            Self::RefusesLegal => Some(StageKind::AcceptsLegal),
            Self::IllegalComputerMove | Self::UnplayedMove => Some(StageKind::ComputerStrategy),
            Self::WrongStarter => Some(StageKind::ChoosesWhoStarts),
            _ => None,
        }
    }

    /// Whether it came of an illegal move that was tried.
    pub(super) fn follows_a_probe(self) -> bool {
        matches!(
            self,
            Self::AcceptsIllegal
                | Self::StopsAtIllegal
                | Self::TrapsAtEmptyHeap
                | Self::FailsAfterRefusing
        )
    }

    /// Whether the way in which the run ended is part of it.
    pub(super) fn is_a_stop(self) -> bool {
        matches!(
            self,
            Self::Stopped | Self::StopsAtIllegal | Self::FailsAfterRefusing
        )
    }

    /// Whether it says only that the checker could not play or follow the game.
    pub(super) fn is_ours(self) -> bool {
        matches!(self, Self::RefusesStart | Self::LostTrack)
    }
}

impl DialogueFault {
    /// Whether it may be the computer's move that failed.
    pub fn may_be_a_move(&self) -> bool {
        matches!(
            self.problem,
            Problem::IllegalComputerMove | Problem::UnplayedMove | Problem::Stopped
        )
    }

    pub(super) fn mishandled(&self) -> Option<Mishandled> {
        self.tried.map(|tried| Mishandled {
            problem: self.problem,
            tried,
            floods: (self.fault.as_ref()).is_some_and(|it| it.kind == FaultKind::Flood),
        })
    }

    pub fn title(&self, templates: &Templates) -> Result<String> {
        templates.phrase("check/dialogue-title.txt", self)
    }

    pub fn verdict(&self) -> Verdict {
        match (&self.fault, self.problem) {
            (Some(fault), _) => fault.kind.into(),
            (_, Problem::AcceptsIllegal | Problem::IllegalComputerMove | Problem::UnplayedMove) => {
                Verdict::IllegalMove
            }
            (_, Problem::WrongStarter) => Verdict::WrongMove,
            _ => Verdict::BadOutput,
        }
    }
}
