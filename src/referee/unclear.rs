//! A grading that gives no score, because the evidence does not support one.

use serde::{Deserialize, Serialize};

use super::dialogue::Said;
use super::{Exercise, Report, Verdict};
use crate::error::Result;
use crate::render::Templates;

/// `templates/check/unclear.txt` words each, and says what would settle it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Doubt {
    NoWayIn,
    UnknownDialogue,
    LostTrack,
    /// It fell silent or flooded, and no move of the computer's accounts for that.
    Hangs,
    /// The computer opens just when that wins, and does not say that it chooses.
    MaySkipItsTurn,
    TooFewMoves,
    /// A learner made no mistake, in the few of its positions that the games reached.
    UnprovenLearner,
    /// It may have learned from the checker's own games.
    SavesBetweenGames,
    NeverSmart,
    SmartByChance,
    SeveralFiles,
    SeveralFunctions,
    /// The function fails only where its caller may step in.
    MayBeHelper,
    /// The function has no skill, and the game around it could not be followed.
    MayNotBePlayer,
    /// The function has skill and the game showed none, after a menu that may hide a harder level.
    MayBeEasyLevel,
}

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "object"))]
pub struct Unclear {
    pub reason: Doubt,
    pub message: String,
    /// The one flag or key that would give a grade.
    pub settle: String,
    /// The flags that pin each candidate, quoted for a shell.
    pub candidates: Vec<String>,
    pub tried: Vec<Tried>,
    /// The exercise's patterns that were looked for.
    pub expected: Vec<String>,
    pub transcript: Vec<Said>,
}

/// One way in, and the files or functions on which it was tried.
#[derive(Clone, Serialize, Deserialize)]
pub struct Tried {
    pub interface: super::Interface,
    pub on: Vec<String>,
}

impl Unclear {
    pub fn new(reason: Doubt, transcript: Vec<Said>) -> Self {
        Self {
            reason,
            message: String::new(),
            settle: String::new(),
            candidates: Vec::new(),
            tried: Vec::new(),
            expected: Vec::new(),
            transcript,
        }
    }
}

impl Report {
    pub fn unclear(
        exercise: &Exercise,
        seed: u64,
        mut unclear: Unclear,
        templates: &Templates,
    ) -> Result<Self> {
        #[derive(Serialize)]
        struct Facts<'a> {
            unclear: &'a Unclear,
            has_heaps: bool,
            has_max: bool,
        }
        let layout = exercise.game.layout();
        let facts = Facts {
            unclear: &unclear,
            has_heaps: !layout.is_pile(),
            has_max: layout.limit_key().is_some(),
        };
        let [message, settle] = ["message", "settle"]
            .map(|part| templates.phrase(&format!("check/unclear.txt#{part}"), &facts));
        (unclear.message, unclear.settle) = (message?, settle?);
        Ok(Self {
            verdict: Verdict::Unclear,
            unclear: Some(unclear),
            ..Self::skipped(exercise, seed)
        })
    }
}
