//! Questions about reasoning, which an author writes and the solver judges.

mod choice;
mod counterexample;
mod formula;
mod numbers;
mod order;
mod proof;
mod range;
mod rule;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub use choice::{Choice, Offer};
pub use counterexample::{Counterexample, Need};
pub use numbers::{Numbers, Slip};
pub use order::{Order, Step};
pub use proof::Proof;
pub use range::Range;
pub use rule::{Rule, Says};

use crate::error::Result;
use crate::explain::Explainer;
use crate::questions::{Finding, Marked};
use crate::render::Document;
use crate::solve::Solver;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Check {
    Numbers(Numbers),
    Choice(Choice),
    Counterexample(Counterexample),
    Rule(Rule),
    Order(Order),
    Proof(Proof),
}

pub trait Judge {
    /// Refuses a question that has no right answer, or whose answer is not what its author says.
    fn verify(&self, solver: &mut Solver) -> Result<()>;

    /// What follows the author's prompt.
    fn asking(&self, _: &mut Explainer) -> Result<Document> {
        Ok(Document::default())
    }

    /// A right answer, as it is typed.
    fn key(&self, solver: &mut Solver) -> Result<String>;

    /// The same in words.
    fn answer(&self, explainer: &mut Explainer) -> Result<Document>;

    /// Its `part` is one of `templates/checks.txt`.
    fn finding(&self, answer: &str, explainer: &mut Explainer) -> Result<Finding>;

    fn mark(&self, answer: &str, explainer: &mut Explainer) -> Result<Marked> {
        let finding = self.finding(answer, explainer)?;
        finding.worded_by("checks.txt", &finding.details, explainer.templates)
    }

    /// The letters of what is offered, or the names of a position's numbers.
    fn labels(&self) -> Vec<String> {
        Vec::new()
    }

    /// Every right answer, for a platform that compares text. None if it must be marked by hand.
    fn spellings(&self, _: &mut Solver) -> Result<Vec<String>> {
        Ok(Vec::new())
    }
}

impl Check {
    pub fn judge(&self) -> &dyn Judge {
        match self {
            Self::Numbers(judge) => judge,
            Self::Choice(judge) => judge,
            Self::Counterexample(judge) => judge,
            Self::Rule(judge) => judge,
            Self::Order(judge) => judge,
            Self::Proof(judge) => judge,
        }
    }
}

fn worded(part: &str, data: &impl Serialize, explainer: &Explainer) -> Result<Document> {
    explainer
        .templates
        .document(&format!("checks.txt#{part}"), data)
}

/// An author's text, fit to stand inside a template's line.
fn one_line(text: &str) -> String {
    crate::text::excerpt(&crate::text::join(text.split_whitespace(), " "), usize::MAX)
}

fn letter(index: usize) -> String {
    char::from(b'A' + index as u8).into()
}
