//! What the referee needs from whatever it grades.

use serde::{Deserialize, Serialize};

use super::Fault;

/// The line that a player answered with, or why there is none.
pub type Reply = Result<String, Fault>;

/// Something that answers positions. After a fault it must be ready to be asked again.
pub trait Player {
    /// Sends one protocol line, and returns the next line that is not to be ignored.
    fn ask(&mut self, line: &str) -> Reply;

    /// Asks lines that do not depend on each other's answers, which allows sending ahead.
    /// The replies are in order, and stop after the first fault.
    fn ask_all(&mut self, lines: &[String]) -> Vec<Reply> {
        let mut replies = Vec::with_capacity(lines.len());
        for line in lines {
            replies.push(self.ask(line));
            if replies.last().is_some_and(Result::is_err) {
                break;
            }
        }
        replies
    }

    /// Whether these questions can be put now. If not, the grading pauses until they can.
    fn is_ready_for(&mut self, _lines: &[String]) -> bool {
        true
    }

    /// What `--returns` says, if the player is a function.
    fn returns(&self) -> Option<&'static str> {
        None
    }

    /// How costly a question is, as far as the questions so far have shown.
    fn pace(&self) -> Pace {
        Pace::Resident
    }

    /// The same program as a console game, for an exercise with a dialogue.
    fn console(&self) -> Option<&dyn super::Console> {
        None
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Pace {
    /// One run of the program answers every question.
    #[default]
    Resident,
    /// The program must be started for each question, so it is asked fewer.
    RunPerQuestion,
    /// It reads all its input first. It is asked every position, but each move of a game costs a start.
    RunPerBatch,
}

/// The `[limits]` table of an exercise file.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Limits {
    /// Processor time for one answer.
    pub move_seconds: f64,
    /// Extra time for the first answer of each run.
    pub start_seconds: f64,
    /// Processor time for all the answers together.
    pub total_seconds: f64,
    pub memory_mb: u64,
    /// What may be printed on stdout, besides the answer, between two answers.
    pub output_kb: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            move_seconds: 2.0,
            start_seconds: 5.0,
            total_seconds: 60.0,
            memory_mb: 512,
            output_kb: 1024,
        }
    }
}
