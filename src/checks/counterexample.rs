//! Finding a position that breaks a claim. The solver judges whichever is offered.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::formula::{Fact, Formula, Subject};
use super::{Judge, Range, one_line, worded};
use crate::error::{Error, Result, invalid};
use crate::explain::Explainer;
use crate::games::vocabulary::{VOCABULARY, words};
use crate::questions::Finding;
use crate::render::{Document, With, with};
use crate::solve::Solver;
use crate::text::join;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Counterexample {
    pub needs: Vec<Need>,
    /// Where the answer's own example is looked for. A reader's may lie outside it.
    pub range: Range,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Need {
    that: String,
    /// What the reader is told when it is not met.
    #[serde(rename = "else")]
    otherwise: String,
}

impl Counterexample {
    fn conditions(&self) -> Result<Vec<Formula>> {
        self.needs
            .iter()
            .map(|need| Formula::condition(&need.that, &self.range.names))
            .collect()
    }

    fn smallest(&self, solver: &mut Solver) -> Result<Vec<u64>> {
        let conditions = self.conditions()?;
        let found = self.range.smallest(solver, |subject| {
            Ok(first_unmet(&conditions, subject)?.is_none())
        })?;
        match found {
            Some(numbers) => Ok(numbers),
            None => invalid!("no position in the `range` meets all the `needs`"),
        }
    }

    /// The facts that these conditions asked of the solver, and no others.
    fn facts(
        &self,
        numbers: &[u64],
        conditions: &[Formula],
        explainer: &mut Explainer,
    ) -> Result<With<Value, Value>> {
        let asks = |fact| conditions.iter().any(|it| it.asks(fact));
        let told = json!({
            "tells_outcome": asks(Fact::Loses),
            "tells_value": asks(Fact::Value),
            "tells_moves": asks(Fact::Moves),
        });
        Ok(with(self.range.facts(numbers, explainer)?, told))
    }

    /// "1, 3, 4", "heaps of 1, 3 and 4", or "a = 1, b = 3, c = 4" in any order.
    fn read(&self, answer: &str) -> Option<Vec<u64>> {
        let (names, words) = (&self.range.names, words(answer)?);
        let words = Vec::from_iter(words.iter().map(String::as_str));
        let (mut rest, mut numbers, mut place) = (&words[..], Vec::new(), None);
        while let [word, more @ ..] = rest {
            let name = names.iter().position(|it| it.to_lowercase() == *word);
            rest = match (VOCABULARY.cardinal(rest), name, more) {
                (Some((number, length)), ..) => {
                    numbers.push((place.take().unwrap_or(numbers.len()), number));
                    &rest[length..]
                }
                (_, Some(index), ["=", more @ ..]) => {
                    place = Some(index);
                    more
                }
                _ if VOCABULARY.list.has("position", word) => more,
                _ => return None,
            };
        }
        numbers.sort_unstable();
        let is_whole = numbers.iter().map(|it| it.0).eq(0..names.len());
        is_whole.then(|| numbers.into_iter().map(|it| it.1).collect())
    }

    fn judge(&self, numbers: &[u64], explainer: &mut Explainer) -> Result<Finding> {
        let conditions = self.conditions()?;
        let unmet = first_unmet(
            &conditions,
            &mut self.range.subject(numbers, &mut explainer.solver),
        )?;
        let Some(index) = unmet else {
            let facts = self.facts(numbers, &conditions, explainer)?;
            return Ok(Finding::right("right-example").about(facts));
        };
        let facts = self.facts(numbers, &conditions[index..=index], explainer)?;
        let why = json!({ "why": one_line(&self.needs[index].otherwise) });
        Ok(Finding::wrong("wrong-example").about(with(facts, why)))
    }
}

fn first_unmet(conditions: &[Formula], subject: &mut Subject) -> Result<Option<usize>> {
    for (index, condition) in conditions.iter().enumerate() {
        if !condition.holds(subject)? {
            return Ok(Some(index));
        }
    }
    Ok(None)
}

impl Judge for Counterexample {
    fn verify(&self, solver: &mut Solver) -> Result<()> {
        if self.needs.is_empty() {
            invalid!("give the `needs` that a position must meet");
        }
        self.range.position(&self.smallest(solver)?).map(drop)
    }

    fn asking(&self, explainer: &mut Explainer) -> Result<Document> {
        self.range.rules(explainer)
    }

    fn key(&self, solver: &mut Solver) -> Result<String> {
        Ok(join(self.smallest(solver)?, ", "))
    }

    fn answer(&self, explainer: &mut Explainer) -> Result<Document> {
        let numbers = self.smallest(&mut explainer.solver)?;
        worded(
            "example",
            &self.facts(&numbers, &self.conditions()?, explainer)?,
            explainer,
        )
    }

    fn finding(&self, answer: &str, explainer: &mut Explainer) -> Result<Finding> {
        let Some(numbers) = self.read(answer) else {
            return Ok(Finding::unclear("no-position").about(json!({ "names": self.range.names })));
        };
        if let Err(Error::Invalid(_)) = self.range.position(&numbers) {
            let data = json!({ "named": self.range.named(&numbers) });
            return Ok(Finding::unclear("impossible").about(data));
        }
        self.judge(&numbers, explainer).or_else(|error| {
            // A search that passed its limit would leave none for the next answer.
            explainer.solver = Solver::default();
            Ok(Finding::unclear("cannot-judge").about(json!({ "cause": error.to_string() })))
        })
    }

    fn labels(&self) -> Vec<String> {
        self.range.names.clone()
    }
}
