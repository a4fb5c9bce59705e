//! The one result of a grading, from which every view is made.

use serde::{Deserialize, Serialize};

use super::diagnosis::Diagnosis;
use super::dialogue::DialogueFault;
use super::exercise::Exercise;
use super::judge::{Exchange, Verdict};
use super::stage::{LostGame, StageResult};
use super::{Fault, Feedback, Pace, Reached, Unclear};
use crate::error::Result;
use crate::explain::{Record, Side};
use crate::games::{Move, Position};
use crate::render::Templates;

const FORMAT_VERSION: u32 = 1;
const MAX_MOVES_LISTED: usize = 100;

#[derive(Clone, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Report {
    pub(super) version: u32,
    pub exercise: String,
    pub seed: u64,
    /// `None` after a fault of ours or when it is unclear, which must never read as a zero.
    pub score: Option<u32>,
    pub max_score: u32,
    pub verdict: Verdict,
    pub questions: usize,
    pub pace: Pace,
    /// How a function's results were read, if a function was graded.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub returns: Option<String>,
    pub feedback: Feedback,
    /// The protections that were in force against the program.
    pub confinement: Vec<String>,
    pub stages: Vec<StageResult>,
    pub counterexample: Option<Counterexample>,
    pub diagnosis: Option<Diagnosis>,
    pub lost_game: Option<ShownGame>,
    /// What stopped the program, at the counterexample or before it could be asked.
    pub fault: Option<Fault>,
    /// What went wrong in a console game, with the transcript.
    pub dialogue: Option<DialogueFault>,
    #[serde(default, skip_serializing_if = "Reached::is_unknown")]
    pub reached: Reached,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unclear: Option<Unclear>,
    /// The name of another exercise, whose game the program plainly plays.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fits: Option<String>,
    /// It was right on the positions of the seed given, and often wrong on those of `seed`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub fails_fresh_positions: bool,
    /// Every answer, if one was wrong.
    #[serde(skip)]
    pub answers: Vec<Exchange>,
    /// Whether `--position` would ask the counterexample again.
    #[serde(skip)]
    pub is_repeatable: bool,
}

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Counterexample {
    pub input: String,
    pub answer: Option<String>,
    /// `None` where the feedback may not give them away.
    pub winning_moves: Option<Vec<Move>>,
    pub position: Position,
    /// Whether it failed again when asked again; `None` if it was not asked.
    pub confirmed: Option<bool>,
    #[serde(skip)]
    pub made: Option<Move>,
}

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ShownGame {
    start: Position,
    /// The side that the program played.
    pub side: Side,
    moves: Vec<Move>,
}

impl Report {
    /// For a program that could not be run at all.
    pub fn unrun(exercise: &Exercise, seed: u64, fault: Fault) -> Self {
        let verdict = Verdict::from(fault.kind);
        Self {
            verdict,
            score: (verdict != Verdict::GraderError).then_some(0),
            fault: Some(fault),
            ..Self::skipped(exercise, seed)
        }
    }

    pub(super) fn skipped(exercise: &Exercise, seed: u64) -> Self {
        Self {
            stages: exercise.stages.iter().map(StageResult::skipped).collect(),
            ..Self::blank(exercise, seed)
        }
    }

    pub(super) fn blank(exercise: &Exercise, seed: u64) -> Self {
        Self {
            version: FORMAT_VERSION,
            exercise: exercise.name.clone(),
            seed,
            max_score: exercise.max_score(),
            is_repeatable: true,
            ..Self::default()
        }
    }
}

impl From<Exchange> for Counterexample {
    fn from(exchange: Exchange) -> Self {
        let answer = exchange.answer();
        Self {
            input: exchange.position.line(),
            answer: exchange.made.as_ref().map(Move::to_string).or(answer),
            winning_moves: Some(exchange.winning.iter().take(MAX_MOVES_LISTED).collect()),
            confirmed: None,
            position: exchange.position,
            made: exchange.made,
        }
    }
}

impl ShownGame {
    pub fn record(&self) -> crate::error::Result<Record> {
        Record::replay(self.start.clone(), self.moves.clone())
    }
}

impl From<LostGame> for ShownGame {
    fn from(LostGame { record, side }: LostGame) -> Self {
        Self {
            start: record.start().clone(),
            side,
            moves: record.moves().to_vec(),
        }
    }
}

impl Report {
    /// Gives every fault its message.
    pub fn with_faults_worded(mut self, templates: &Templates) -> Self {
        let word = |fault: &mut Option<Fault>| *fault = fault.take().map(|it| it.worded(templates));
        word(&mut self.fault);
        if let Some(dialogue) = &mut self.dialogue {
            word(&mut dialogue.fault);
        }
        for said in self.unclear.iter_mut().flat_map(|it| &mut it.transcript) {
            if let Some(fault) = said.end.take() {
                said.text = fault.worded(templates).message;
            }
        }
        self
    }

    /// Why there is no score, or what stopped the program.
    pub fn reason(&self) -> Option<String> {
        match (&self.unclear, &self.fits) {
            (Some(_), Some(name)) => {
                Some(format!("It plays the game of another exercise, {name}."))
            }
            (Some(unclear), None) => Some(unclear.message.clone()),
            (None, _) => self.fault.as_ref().map(|fault| fault.message.clone()),
        }
    }

    /// A name for what its console game got wrong, unless the counterexample shows that already.
    pub fn console_fault_title(&self, templates: &Templates) -> Result<Option<String>> {
        let is_shown = |it: &DialogueFault| it.may_be_a_move() && self.counterexample.is_some();
        let lapse = self.dialogue.as_ref().filter(|it| !is_shown(it));
        lapse.map(|it| it.title(templates)).transpose()
    }
}
