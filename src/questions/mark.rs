//! Marking an answer, with a reason for each mistake.

use std::collections::BTreeSet;

use serde::Serialize;
use serde_json::{Value, json};

use super::reading::{read_moves, read_number, read_numbers, read_outcome, says_no_move};
use super::{Kind, Question};
use crate::error::{Result, invalid};
use crate::explain::Explainer;
use crate::games::{Misread, Move, State, nim_sum, zeckendorf};
use crate::render::{Document, Templates, with};

/// No answer is long enough to name more.
const MAX_MOVES_ASKED: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Right,
    PartlyRight,
    Wrong,
    Blank,
    /// Unreadable or ambiguous. In practice it costs no attempt; on a sheet the teacher decides.
    Unclear,
    /// An essay, which the teacher scores.
    ByHand,
}

pub struct Marked {
    pub status: Status,
    /// The share of full marks that it earns.
    pub credit: f64,
    /// An unclear answer that is a plain move, but not an allowed one.
    pub is_illegal: bool,
    pub feedback: Document,
}

/// A mark before it is worded: by this `part` of a template, which reads `details`.
pub struct Finding {
    status: Status,
    credit: f64,
    is_illegal: bool,
    part: &'static str,
    pub details: Value,
}

impl Finding {
    pub fn new(status: Status, part: &'static str) -> Self {
        Self {
            status,
            credit: f64::from(status == Status::Right),
            is_illegal: false,
            part,
            details: Value::Null,
        }
    }

    pub fn right(part: &'static str) -> Self {
        Self::new(Status::Right, part)
    }

    pub fn wrong(part: &'static str) -> Self {
        Self::new(Status::Wrong, part)
    }

    pub fn unclear(part: &'static str) -> Self {
        Self::new(Status::Unclear, part)
    }

    pub fn about(self, details: impl Serialize) -> Self {
        Self {
            details: json!(details),
            ..self
        }
    }

    pub fn worth(self, credit: f64) -> Self {
        Self { credit, ..self }
    }

    /// `question` is whatever else the wording may use.
    pub fn worded(self, question: impl Serialize, templates: &Templates) -> Result<Marked> {
        let data = with(question, json!({ "details": self.details }));
        self.worded_by("marking.txt", &data, templates)
    }

    pub fn worded_by(
        &self,
        file: &str,
        data: &impl Serialize,
        templates: &Templates,
    ) -> Result<Marked> {
        Ok(Marked {
            status: self.status,
            credit: self.credit,
            is_illegal: self.is_illegal,
            feedback: templates.document(&format!("{file}#{}", self.part), data)?,
        })
    }
}

impl Question {
    pub fn mark(&self, answer: &str, explainer: &mut Explainer) -> Result<Marked> {
        self.mark_for(answer, false, explainer)
    }

    /// A sheet has no hints to point to.
    pub fn mark_for(
        &self,
        answer: &str,
        is_on_sheet: bool,
        explainer: &mut Explainer,
    ) -> Result<Marked> {
        let answer = super::tidied(answer);
        let answer = &self.plain_form(&answer, explainer)?.unwrap_or(answer);
        let mut finding = self.judge(answer, explainer)?;
        if finding.status == Status::Unclear
            && let Some(plain) = self.quoted_from_solution(answer, explainer)?
        {
            finding = self.judge(&plain, explainer)?;
        }
        let more = json!({ "kind": self.kind, "is_on_sheet": is_on_sheet, "brief": explainer.brief(&self.position)? });
        finding.worded(with(self.analyse(explainer)?, more), explainer.templates)
    }

    fn judge(&self, answer: &str, explainer: &mut Explainer) -> Result<Finding> {
        Ok(match self.kind {
            Kind::Outcome | Kind::FirstOrSecond => self.mark_outcome(answer, explainer)?,
            Kind::Move | Kind::AllMoves => self.mark_moves(answer, explainer)?,
            Kind::NimSum => self.mark_nim_sum(answer),
            Kind::Zeckendorf => self.mark_zeckendorf(answer),
            Kind::Grundy => self.mark_grundy(answer, explainer)?,
            other => invalid!("the kind {} needs more than a position", json!(other)),
        })
    }

    fn mark_outcome(&self, answer: &str, explainer: &mut Explainer) -> Result<Finding> {
        Ok(match read_outcome(answer) {
            None => Finding::unclear("no-outcome"),
            Some(said) if said == explainer.solver.outcome(&self.position)? => {
                Finding::right("right")
            }
            Some(_) => Finding::wrong("wrong-outcome"),
        })
    }

    fn mark_moves(&self, answer: &str, explainer: &mut Explainer) -> Result<Finding> {
        let position = &self.position;
        let winning = explainer.solver.winning_moves(position)?;
        if says_no_move(answer) {
            return Ok(if winning.is_empty() {
                Finding::right("right")
            } else {
                Finding::wrong("missed-win")
            });
        }
        let read: std::result::Result<Vec<Move>, Misread> = match self.kind {
            Kind::Move => explainer.read_move(position, answer).map(|only| vec![only]),
            _ => read_moves(position, answer, |text| explainer.read_move(position, text)),
        };
        let given = match read {
            Ok(given) => given,
            Err(misread) => {
                let is_illegal = misread == Misread::Illegal;
                let details = json!({ "advice": explainer.advise(position, &misread)?, "is_illegal": is_illegal });
                return Ok(Finding {
                    is_illegal,
                    ..Finding::unclear("no-move").about(details)
                });
            }
        };
        // Taking the same from either of two equal heaps is one idea, so naming one will do.
        let idea = |chosen: &Move| position.after(chosen).canonical_state();
        let found: BTreeSet<State> = given
            .iter()
            .filter(|chosen| winning.contains(chosen))
            .map(idea)
            .collect();
        // Each losing move cancels a winning one, so that listing everything does not pay.
        let ideas: BTreeSet<State> = winning
            .iter()
            .take(MAX_MOVES_ASKED)
            .map(|won| idea(&won))
            .collect();
        let losing: BTreeSet<&Move> = given
            .iter()
            .filter(|chosen| !winning.contains(chosen))
            .collect();
        let credit = found.len().saturating_sub(losing.len()) as f64 / ideas.len().max(1) as f64;
        let tally = json!({ "found": found.len(), "credit": credit });
        if let Some(losing) = given.iter().find(|chosen| !winning.contains(chosen)) {
            let status = if found.is_empty() {
                Status::Wrong
            } else {
                Status::PartlyRight
            };
            let details = with(explainer.refute(position, losing)?, &tally);
            return Ok(Finding::new(status, "refuted").about(details).worth(credit));
        }
        let is_complete = self.kind == Kind::Move || ideas.is_subset(&found);
        Ok(if is_complete {
            let made = explainer.describe_move(position, &given[0])?;
            Finding::right("right-move").about(json!({ "made": made }))
        } else {
            Finding::new(Status::PartlyRight, "more-moves")
                .about(tally)
                .worth(credit)
        })
    }

    fn mark_grundy(&self, answer: &str, explainer: &mut Explainer) -> Result<Finding> {
        let Some(said) = read_number(answer) else {
            return Ok(Finding::unclear("no-number"));
        };
        let value = self.grundy(&mut explainer.solver)?;
        if said == value {
            return Ok(Finding::right("right-sum"));
        }
        let position = &self.position;
        let moves = position.moves();
        let has_value_said =
            |legal: &Move| explainer.solver.grundy(&position.after(legal)) == Ok(Some(said));
        let reaching = moves.iter().take(MAX_MOVES_ASKED).find(has_value_said);
        let reaching = reaching.map(|legal| explainer.describe_move(position, &legal));
        let is_too_large = said > value;
        let details = json!({ "said": said, "reaching": reaching.transpose()?, "is_too_large": is_too_large });
        Ok(Finding::wrong("wrong-grundy").about(details))
    }

    fn mark_nim_sum(&self, answer: &str) -> Finding {
        let sum = nim_sum(&self.position.state);
        let Some(said) = read_number(answer) else {
            return Finding::unclear("no-number");
        };
        if said == sum {
            Finding::right("right-sum")
        } else if said.to_string() == format!("{sum:b}") {
            Finding::unclear("no-number")
        } else {
            let is_plain_sum = u128::from(said) == self.position.size();
            let column = 1_u64 << (said ^ sum).ilog2();
            Finding::wrong("wrong-nim-sum")
                .about(json!({ "is_plain_sum": is_plain_sum, "column": column }))
        }
    }

    fn mark_zeckendorf(&self, answer: &str) -> Finding {
        let number = self.position.state[0];
        let Some(mut terms) = read_numbers(answer) else {
            return Finding::unclear("no-sum");
        };
        terms.sort_unstable_by(|one, other| other.cmp(one));
        if terms == zeckendorf(number) {
            return Finding::right("right-sum");
        }
        let stranger = terms.iter().find(|&&term| zeckendorf(term).len() != 1);
        let total = terms
            .iter()
            .fold(0u64, |total, term| total.saturating_add(*term));
        let too_close = terms
            .windows(2)
            .find(|pair| zeckendorf(pair[0] + pair[1]) != *pair);
        Finding::wrong("wrong-zeckendorf")
            .about(json!({ "stranger": stranger, "total": total, "too_close": too_close }))
    }
}
