//! Putting the steps of a proof in order. Any order is right in which each follows what it needs.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Judge, letter, one_line, worded};
use crate::error::{Result, invalid};
use crate::explain::Explainer;
use crate::games::vocabulary::{VOCABULARY, words};
use crate::questions::Finding;
use crate::random::Random;
use crate::render::Document;
use crate::solve::Solver;
use crate::text::join;

const STEPS: std::ops::RangeInclusive<usize> = 3..=12;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Order {
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    text: String,
    /// The numbers of the steps that it needs. Without this, it needs the one before.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    after: Option<Vec<usize>>,
    /// What the reader is told when it comes too soon.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    why: String,
}

impl Order {
    fn needs(&self, index: usize) -> Vec<usize> {
        match &self.steps[index].after {
            Some(numbers) => numbers
                .iter()
                .map(|number| number.wrapping_sub(1))
                .collect(),
            None => Vec::from_iter(index.checked_sub(1)),
        }
    }

    /// The place of the first step that comes too soon.
    fn first_slip(&self, order: &[usize]) -> Option<usize> {
        (0..order.len()).find(|&at| {
            !self
                .needs(order[at])
                .iter()
                .all(|need| order[..at].contains(need))
        })
    }

    /// The order in which the steps are offered: always the same, never a right one, and with no neighbours kept.
    fn shuffled(&self) -> Vec<usize> {
        let mut random = Random::new(1, &self.steps[0].text);
        let mut order = Vec::from_iter(0..self.steps.len());
        let keeps_a_pair = |order: &[usize]| order.windows(2).any(|pair| pair[0] + 1 == pair[1]);
        while self.first_slip(&order).is_none() || keeps_a_pair(&order) {
            random.shuffle(&mut order);
        }
        order
    }

    fn describe(&self, index: usize) -> Value {
        let label = self
            .shuffled()
            .iter()
            .position(|&it| it == index)
            .map(letter);
        json!({ "label": label, "text": one_line(&self.steps[index].text), "why": one_line(&self.steps[index].why) })
    }

    fn read(&self, answer: &str) -> Option<Vec<usize>> {
        let mut words = words(&answer.replace(['>', '→'], " "))?;
        words.retain(|word| !VOCABULARY.list.has("label", word));
        let shuffled = self.shuffled();
        let step = |letter: u8| {
            shuffled
                .get(usize::from(letter.checked_sub(b'a')?))
                .copied()
        };
        let order: Vec<usize> = words.concat().bytes().map(step).collect::<Option<_>>()?;
        let is_whole =
            order.len() == shuffled.len() && shuffled.iter().all(|it| order.contains(it));
        is_whole.then_some(order)
    }
}

impl Judge for Order {
    fn verify(&self, _: &mut Solver) -> Result<()> {
        let count = self.steps.len();
        if !STEPS.contains(&count) {
            invalid!("give from {} to {} `steps`", STEPS.start(), STEPS.end());
        }
        if let Some(index) = self.first_slip(&Vec::from_iter(0..count)) {
            invalid!(
                "step {} can come `after` only the steps above it, counted from 1",
                index + 1
            );
        }
        if (0..count).all(|index| self.needs(index).is_empty()) {
            invalid!("no step needs another, so every order would be right");
        }
        Ok(())
    }

    fn asking(&self, explainer: &mut Explainer) -> Result<Document> {
        let offers = Vec::from_iter(
            self.shuffled()
                .into_iter()
                .map(|index| self.describe(index)),
        );
        worded("offers", &json!({ "offers": offers }), explainer)
    }

    fn key(&self, _: &mut Solver) -> Result<String> {
        let shuffled = self.shuffled();
        let places =
            (0..shuffled.len()).filter_map(|index| shuffled.iter().position(|&it| it == index));
        Ok(join(places.map(letter), " "))
    }

    fn answer(&self, explainer: &mut Explainer) -> Result<Document> {
        let offers = Vec::from_iter((0..self.steps.len()).map(|index| self.describe(index)));
        worded(
            "order",
            &json!({ "offers": offers, "key": self.key(&mut explainer.solver)? }),
            explainer,
        )
    }

    fn finding(&self, answer: &str, _: &mut Explainer) -> Result<Finding> {
        let Some(order) = self.read(answer) else {
            return Ok(Finding::unclear("no-order").about(json!({ "count": self.steps.len() })));
        };
        match self.first_slip(&order) {
            None => Ok(Finding::right("right").about(json!({ "why": "" }))),
            Some(at) => Ok(Finding::wrong("wrong-order")
                .about(json!({ "sound": at, "step": self.describe(order[at]) }))),
        }
    }

    fn labels(&self) -> Vec<String> {
        (0..self.steps.len()).map(letter).collect()
    }

    fn spellings(&self, solver: &mut Solver) -> Result<Vec<String>> {
        let is_the_only =
            (1..self.steps.len()).all(|index| self.needs(index).contains(&(index - 1)));
        let key = self.key(solver)?;
        let ways = [" ", "", ",", ", "].map(|between| key.replace(' ', between));
        Ok(if is_the_only {
            ways.to_vec()
        } else {
            Vec::new()
        })
    }
}
