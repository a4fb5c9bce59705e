//! A written proof, which its writer marks against a short list of points.

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Judge, one_line, worded};
use crate::error::{Result, invalid};
use crate::explain::Explainer;
use crate::questions::{Finding, Status};
use crate::render::Document;
use crate::solve::Solver;
use crate::text::join;

const MAX_POINTS: usize = 8;
const MIN_WORDS: usize = 6;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Proof {
    /// With none, the one point is to say what the model answer says.
    pub checklist: Vec<String>,
}

impl Judge for Proof {
    fn verify(&self, _: &mut Solver) -> Result<()> {
        if self.checklist.len() > MAX_POINTS {
            invalid!("a `checklist` may have at most {MAX_POINTS} points");
        }
        Ok(())
    }

    fn key(&self, _: &mut Solver) -> Result<String> {
        Ok(format!(
            "{}\n[{}]",
            "word ".repeat(MIN_WORDS),
            join(self.labels(), " ")
        ))
    }

    fn answer(&self, explainer: &mut Explainer) -> Result<Document> {
        let points = Vec::from_iter(self.checklist.iter().map(|it| one_line(it)));
        worded("checklist", &json!({ "points": points }), explainer)
    }

    /// The answer is the proof, and then on a line of its own the points that are ticked: `[1 3]`.
    fn finding(&self, answer: &str, _: &mut Explainer) -> Result<Finding> {
        let (text, ticks) = answer
            .strip_suffix(']')
            .and_then(|it| it.rsplit_once("\n["))
            .unwrap_or((answer, ""));
        if text.split_whitespace().count() < MIN_WORDS {
            return Ok(Finding::unclear("no-proof"));
        }
        let labels = self.labels();
        let ticked = labels
            .iter()
            .filter(|label| ticks.split(' ').any(|it| it == *label))
            .count();
        let status = match ticked {
            0 => Status::Wrong,
            _ if ticked < labels.len() => Status::PartlyRight,
            _ => Status::Right,
        };
        Ok(Finding::new(status, "self-marked")
            .about(json!({ "ticked": ticked, "count": labels.len() })))
    }

    fn labels(&self) -> Vec<String> {
        (1..=self.checklist.len().max(1))
            .map(|it| it.to_string())
            .collect()
    }
}
