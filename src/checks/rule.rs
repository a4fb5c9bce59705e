//! Guessing the rule. A guess is tried on every position of a range, from the smallest.

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::formula::{Fact, Fault, Formula};
use super::{Judge, Range, one_line, worded};
use crate::error::{Result, invalid};
use crate::explain::Explainer;
use crate::questions::Finding;
use crate::render::{Document, with};
use crate::solve::Solver;
use crate::text::join;

/// Of the positions that a guess picks out, to show how it was read.
const MAX_SHOWN: usize = 6;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rule {
    /// One right rule.
    pub answer: String,
    pub says: Says,
    pub range: Range,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Says {
    /// Which positions lose.
    #[default]
    Losing,
    Value,
}

impl Rule {
    fn read(&self, text: &str) -> std::result::Result<Formula, Fault> {
        let guess = Formula::read(text, &self.range.names)?;
        Some(guess)
            .filter(|it| it.is_condition() == (self.says == Says::Losing))
            .ok_or(Fault::NoFormula)
    }

    fn smallest_failure(&self, guess: &Formula, solver: &mut Solver) -> Result<Option<Vec<u64>>> {
        let fact = if self.says == Says::Losing {
            Fact::Loses
        } else {
            Fact::Value
        };
        let truth = Formula::Solved(
            fact,
            (0..self.range.names.len()).map(Formula::Name).collect(),
        );
        self.range.smallest(solver, |subject| {
            Ok(guess.value(subject)? != truth.value(subject)?)
        })
    }
}

impl Judge for Rule {
    fn verify(&self, solver: &mut Solver) -> Result<()> {
        self.range.position(&self.range.all()?[0])?;
        let Ok(rule) = self.read(&self.answer) else {
            invalid!(
                "the `answer` must be a rule as a reader would type it, and `{}` cannot be read",
                one_line(&self.answer)
            )
        };
        match self.smallest_failure(&rule, solver)? {
            Some(numbers) => invalid!("the `answer` fails at `{}`", self.range.position(&numbers)?),
            None => Ok(()),
        }
    }

    fn asking(&self, explainer: &mut Explainer) -> Result<Document> {
        self.range.rules(explainer)
    }

    fn key(&self, _: &mut Solver) -> Result<String> {
        Ok(one_line(&self.answer))
    }

    fn answer(&self, explainer: &mut Explainer) -> Result<Document> {
        worded(
            "rule",
            &json!({ "text": one_line(&self.answer) }),
            explainer,
        )
    }

    fn finding(&self, answer: &str, explainer: &mut Explainer) -> Result<Finding> {
        let (names, is_value) = (&self.range.names, self.says == Says::Value);
        let guess = match self.read(answer) {
            Ok(guess) => guess,
            Err(fault) => {
                let data = json!({ "why": fault, "names": names, "is_value": is_value });
                return Ok(Finding::unclear("no-rule").about(data));
            }
        };
        let all = self.range.all()?;
        let Some(numbers) = self.smallest_failure(&guess, &mut explainer.solver)? else {
            return Ok(Finding::right("right-rule").about(json!({ "count": all.len() })));
        };
        let facts = self.range.facts(&numbers, explainer)?;
        let mut guessed = |numbers: &[u64]| {
            guess
                .value(&mut self.range.subject(numbers, &mut explainer.solver))
                .ok()
                .flatten()
        };
        let first_guessed = guessed(&numbers).map(|it| it.to_string());
        let picked = all
            .iter()
            .filter(|numbers| !is_value && guessed(numbers) == Some(1));
        let shown = |numbers: &Vec<u64>| match numbers.len() {
            2.. => format!("({})", join(numbers, ", ")),
            _ => join(numbers, ""),
        };
        let picked = Vec::from_iter(picked.take(MAX_SHOWN + 1).map(shown));
        let more = json!({ "guessed": first_guessed, "picked": picked, "most_shown": MAX_SHOWN });
        let part = if is_value {
            "wrong-formula"
        } else {
            "wrong-rule"
        };
        Ok(Finding::wrong(part).about(with(facts, more)))
    }

    fn labels(&self) -> Vec<String> {
        self.range.names.clone()
    }
}
