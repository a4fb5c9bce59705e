//! Choosing one of a few answers, or the faulty line of a proof.

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::formula::Formula;
use super::{Judge, Range, letter, one_line, worded};
use crate::error::{Result, invalid};
use crate::explain::Explainer;
use crate::games::vocabulary::{VOCABULARY, words};
use crate::questions::Finding;
use crate::render::Document;
use crate::solve::Solver;

const OFFERS: std::ops::RangeInclusive<usize> = 2..=12;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Choice {
    pub offers: Vec<Offer>,
    /// They are the numbered lines of a proof.
    pub is_proof: bool,
    /// A computed value, which the right offer `is`. Empty if the offers say for themselves.
    pub answer: String,
    pub range: Range,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Offer {
    text: String,
    why: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    is: Option<String>,
    /// It is right if this holds of the whole range.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    when: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    faulty: bool,
    /// On the author's word, for a question about ideas.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    right: bool,
}

impl Choice {
    fn is_right(&self, offer: &Offer, solver: &mut Solver) -> Result<bool> {
        Ok(match (self.is_proof, &offer.when) {
            (true, None) => offer.faulty,
            (true, Some(_)) => {
                invalid!("a line takes no `when`; give the wrong one `faulty = true`")
            }
            _ if offer.faulty => invalid!("only a line of a proof can be `faulty`"),
            (_, Some(when)) => {
                let condition = Formula::condition(when, &self.range.names)?;
                self.range
                    .smallest(solver, |subject| Ok(!condition.holds(subject)?))?
                    .is_none()
            }
            _ if self.answer.is_empty() => offer.right,
            _ if offer.right => {
                invalid!("the `answer` says which option is right, so none takes `right`")
            }
            _ => offer
                .is
                .as_ref()
                .unwrap_or(&offer.text)
                .eq_ignore_ascii_case(&self.answer),
        })
    }

    fn right(&self, solver: &mut Solver) -> Result<usize> {
        let mut right = Vec::new();
        for (index, offer) in self.offers.iter().enumerate() {
            right.extend(self.is_right(offer, solver)?.then_some(index));
        }
        match right[..] {
            [only] => Ok(only),
            _ if self.is_proof => invalid!("exactly one line must have `faulty = true`"),
            [] if !self.answer.is_empty() => invalid!(
                "the answer is `{}`, and no option `is` that",
                one_line(&self.answer)
            ),
            _ => invalid!("exactly one option must be right, and {} are", right.len()),
        }
    }

    /// "B", "line 3", or the offer's own text.
    fn read(&self, answer: &str) -> Option<usize> {
        let mut said = words(answer).unwrap_or_default();
        said.retain(|word| !VOCABULARY.list.has("label", word));
        let by_label = self
            .labels()
            .iter()
            .position(|label| said == [label.to_lowercase()]);
        by_label.or(self
            .offers
            .iter()
            .position(|it| it.text.eq_ignore_ascii_case(answer)))
    }

    fn describe(&self, index: usize) -> serde_json::Value {
        let Offer { text, why, .. } = &self.offers[index];
        json!({ "label": self.labels()[index], "text": one_line(text), "why": one_line(why), "is_proof": self.is_proof })
    }
}

impl Judge for Choice {
    fn verify(&self, solver: &mut Solver) -> Result<()> {
        if !OFFERS.contains(&self.offers.len()) {
            invalid!(
                "give from {} to {} `{}`",
                OFFERS.start(),
                OFFERS.end(),
                if self.is_proof { "lines" } else { "options" }
            );
        }
        self.right(solver).map(drop)
    }

    fn asking(&self, explainer: &mut Explainer) -> Result<Document> {
        let offers = Vec::from_iter((0..self.offers.len()).map(|index| self.describe(index)));
        worded("offers", &json!({ "offers": offers }), explainer)
    }

    fn key(&self, solver: &mut Solver) -> Result<String> {
        Ok(self.labels().swap_remove(self.right(solver)?))
    }

    fn answer(&self, explainer: &mut Explainer) -> Result<Document> {
        worded(
            "chosen",
            &self.describe(self.right(&mut explainer.solver)?),
            explainer,
        )
    }

    fn finding(&self, answer: &str, explainer: &mut Explainer) -> Result<Finding> {
        let Some(said) = self.read(answer) else {
            return Ok(Finding::unclear("no-label").about(json!({ "labels": self.labels() })));
        };
        let finding = match said == self.right(&mut explainer.solver)? {
            true => Finding::right("right"),
            false if self.is_proof => Finding::wrong("sound-line"),
            false => Finding::wrong("wrong"),
        };
        Ok(finding.about(self.describe(said)))
    }

    fn labels(&self) -> Vec<String> {
        let label = |index: usize| {
            if self.is_proof {
                (index + 1).to_string()
            } else {
                letter(index)
            }
        };
        (0..self.offers.len().min(*OFFERS.end()))
            .map(label)
            .collect()
    }

    fn spellings(&self, solver: &mut Solver) -> Result<Vec<String>> {
        Ok(vec![self.key(solver)?])
    }
}
