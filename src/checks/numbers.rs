//! A question whose answer is a number, or a list of them.

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Judge, one_line, worded};
use crate::error::{Result, invalid};
use crate::explain::Explainer;
use crate::games::vocabulary::VOCABULARY;
use crate::questions::{Finding, read_number, read_numbers};
use crate::render::Document;
use crate::solve::Solver;
use crate::text::join;

/// In a list, as in "41 to 46".
const MAX_RUN: u64 = 200;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Numbers {
    pub answer: String,
    pub wrong: Vec<Slip>,
    pub is_list: bool,
    pub in_order: bool,
}

/// A likely wrong answer, and the reason to give for it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Slip {
    answer: String,
    why: String,
}

impl Numbers {
    fn read(&self, text: &str) -> Option<Vec<u64>> {
        if !self.is_list {
            return Some(vec![read_number(&without_grouping(text))?]);
        }
        // "1-5" may or may not be a run.
        let is_plain = !text.contains(['-', '–', '…']) && !text.contains("..");
        let words = Vec::from_iter(
            text.split(' ')
                .filter(|word| !VOCABULARY.list.has("between", word)),
        );
        let mut numbers: Vec<u64> = Vec::new();
        for part in words.split(|word| VOCABULARY.list.has("run", word)) {
            let more = read_numbers(&part.join(" ")).filter(|_| is_plain)?;
            if let Some(&from) = numbers.last() {
                more[0].checked_sub(from + 1).filter(|&gap| gap < MAX_RUN)?;
                numbers.extend(from + 1..more[0]);
            }
            numbers.extend(more);
        }
        if !self.in_order {
            numbers.sort_unstable();
        }
        Some(numbers)
    }

    fn right(&self) -> Result<Vec<u64>> {
        let written = one_line(&self.answer);
        match self.read(&self.answer) {
            Some(numbers) => Ok(numbers),
            None if self.is_list => {
                invalid!("the `answer` must be a list of numbers, and is `{written}`")
            }
            None => invalid!("the `answer` must be one number, and is `{written}`"),
        }
    }
}

/// "1,600" is one number.
fn without_grouping(text: &str) -> String {
    let mut groups = text.split(',');
    let is_digits = |group: &str| group.bytes().all(|it| it.is_ascii_digit());
    let is_grouped =
        groups.next().is_some_and(is_digits) && groups.all(|it| it.len() == 3 && is_digits(it));
    if is_grouped {
        text.replace(',', "")
    } else {
        text.to_owned()
    }
}

impl Judge for Numbers {
    fn verify(&self, _: &mut Solver) -> Result<()> {
        let right = self.right()?;
        for Slip { answer, .. } in &self.wrong {
            match self.read(answer) {
                None => invalid!(
                    "`{}`, under `wrong`, would not be read as an answer",
                    one_line(answer)
                ),
                Some(numbers) if numbers == right => invalid!(
                    "`{}` is under `wrong`, but is the right answer",
                    one_line(answer)
                ),
                Some(_) => {}
            }
        }
        Ok(())
    }

    fn key(&self, _: &mut Solver) -> Result<String> {
        Ok(join(self.right()?, ", "))
    }

    fn answer(&self, explainer: &mut Explainer) -> Result<Document> {
        worded(
            "answer",
            &json!({ "text": one_line(&self.answer) }),
            explainer,
        )
    }

    fn finding(&self, answer: &str, _: &mut Explainer) -> Result<Finding> {
        let Some(said) = self.read(answer) else {
            return Ok(Finding::unclear("no-numbers").about(json!({ "is_list": self.is_list })));
        };
        let right = self.right()?;
        if said == right {
            return Ok(Finding::right("right").about(json!({ "why": "" })));
        }
        let slip = self
            .wrong
            .iter()
            .find(|slip| self.read(&slip.answer).as_ref() == Some(&said));
        if slip.is_some() || !self.is_list {
            return Ok(
                Finding::wrong("wrong").about(json!({ "why": slip.map(|it| one_line(&it.why)) }))
            );
        }
        let sound = match self.in_order {
            true => said
                .iter()
                .zip(&right)
                .take_while(|(one, other)| one == other)
                .count(),
            false => said.iter().take_while(|it| right.contains(it)).count(),
        };
        let data = json!({
            "in_order": self.in_order,
            "sound": sound,
            "stranger": said.get(sound),
            "is_short": said.len() < right.len(),
        });
        Ok(Finding::wrong("wrong-list").about(data))
    }

    fn spellings(&self, _: &mut Solver) -> Result<Vec<String>> {
        let right = self.right()?;
        Ok([", ", ",", " "]
            .map(|between| join(&right, between))
            .to_vec())
    }
}
