//! Marking one answer on a sheet.

use serde_json::json;

use super::{Item, Replay};
use crate::error::Result;
use crate::explain::{Explainer, as_typed};
use crate::questions::{Finding, Kind, Marked, Status, marked_parts, read_number, tidied};
use crate::solve::{Outcome, Solver, Strength};

fn right_if(is_right: bool, wrong: &'static str) -> Finding {
    match is_right {
        true => Finding::right("right-sum"),
        false => Finding::wrong(wrong),
    }
}

impl Item {
    /// There, a blank or illegal answer gets advice and costs nothing.
    pub fn mark_in_practice(&self, answer: &str, explainer: &mut Explainer) -> Result<Marked> {
        match self.question() {
            Some(question) => question.mark(answer, explainer),
            None if answer.trim().is_empty() => self.mark("?", explainer),
            None => self.mark(answer, explainer),
        }
    }

    pub fn mark(&self, answer: &str, explainer: &mut Explainer) -> Result<Marked> {
        let answer = &tidied(answer);
        if let Some(check) = self.check.as_ref().filter(|_| !answer.is_empty()) {
            return check.judge().mark(answer, explainer);
        }
        let finding = match (self.question(), self.kind) {
            // An essay may well have been handed in on paper.
            (_, Kind::Essay) => Finding::new(Status::ByHand, "by-hand"),
            _ if answer.is_empty() => Finding::new(Status::Blank, "blank"),
            (Some(question), _) => {
                let mut marked = question.mark_for(answer, true, explainer)?;
                if marked.is_illegal {
                    marked.status = Status::Wrong;
                }
                return Ok(marked);
            }
            (None, Kind::FindMistake | Kind::Table) if self.repeats_key(answer, explainer)? => {
                Finding::right("right-sum")
            }
            (None, Kind::FindMistake) => self.mark_mistake(answer, explainer)?,
            (None, Kind::Table) => self.mark_table(answer, explainer)?,
            (None, _) => self.mark_replay(answer, explainer)?,
        };
        finding.worded((), explainer.templates)
    }

    /// Whether the answer is the key's own, or the part in bold that names a move.
    fn repeats_key(&self, answer: &str, explainer: &mut Explainer) -> Result<bool> {
        let part = self.kind.template("answer");
        let key = explainer
            .templates
            .phrase(&part, &self.analyse(explainer)?)?;
        let numbered = marked_parts(&key, "**")
            .filter(|it| it.contains(|letter: char| letter.is_ascii_digit()));
        Ok(numbered
            .chain([key.as_str()])
            .any(|it| as_typed(it) == as_typed(answer)))
    }

    /// For `find-mistake`: the number of the move that threw the win away.
    pub fn mistake(&self, explainer: &mut Explainer) -> Result<Option<usize>> {
        let turns = explainer.review(&self.record()?)?;
        Ok(turns
            .iter()
            .position(|turn| turn.better.is_some())
            .map(|index| index + 1))
    }

    fn mark_mistake(&self, answer: &str, explainer: &mut Explainer) -> Result<Finding> {
        let Some(said) = read_number(answer) else {
            return Ok(Finding::unclear("no-move-number"));
        };
        let mistake = self.mistake(explainer)?;
        Ok(right_if(
            mistake.is_some_and(|number| number as u64 == said),
            "wrong-mistake",
        ))
    }

    /// The P cells count as much as the N cells, so that writing only N earns nothing.
    fn mark_table(&self, answer: &str, explainer: &mut Explainer) -> Result<Finding> {
        let letters = answer
            .chars()
            .filter(|letter| !letter.is_whitespace() && !",;|-/.".contains(*letter));
        let said: Option<Vec<Outcome>> = letters
            .map(|letter| match letter.to_ascii_uppercase() {
                'P' => Some(Outcome::P),
                'N' => Some(Outcome::N),
                _ => None,
            })
            .collect();
        let Some(said) = said.filter(|said| said.len() == self.cells.len()) else {
            return Ok(Finding::unclear("no-table").about(self.cells.len()));
        };
        let truth = self
            .cells
            .iter()
            .map(|cell| explainer.solver.outcome(cell))
            .collect::<Result<Vec<_>>>()?;
        let missed = |letter| {
            let cells = || {
                truth
                    .iter()
                    .zip(&said)
                    .filter(move |(right, _)| **right == letter)
            };
            cells().filter(|(right, said)| right != said).count() as f64
                / cells().count().max(1) as f64
        };
        let credit = (1.0 - missed(Outcome::P) - missed(Outcome::N)).max(0.0);
        let wrong = (truth.iter().zip(&said))
            .filter(|(right, said)| right != said)
            .count();
        let finding = match credit > 0.0 && wrong > 0 {
            true => Finding::new(Status::PartlyRight, "wrong-table").worth(credit),
            false => right_if(wrong == 0, "wrong-table"),
        };
        Ok(finding.about(wrong))
    }

    fn mark_replay(&self, answer: &str, explainer: &mut Explainer) -> Result<Finding> {
        let Ok(Some(replay)) = Replay::read(answer) else {
            return Ok(Finding::unclear("no-replay-code"));
        };
        let start = self.start()?;
        let fault = if (replay.start.rules_key(), &replay.start.state)
            != (start.rules_key(), &start.state)
        {
            Some("other-start")
        } else if replay.strength != Strength::Perfect {
            Some("weak-opponent")
        } else {
            match replay.verify(&mut explainer.solver) {
                Ok(Ok(record)) => (record.winner() != Some(replay.side)).then_some("lost"),
                Ok(Err(_)) => Some("not-real"),
                // One student's game that is past a limit must not stop the marking of the class.
                Err(_) => {
                    explainer.solver = Solver::default();
                    return Ok(Finding::unclear("no-replay-code"));
                }
            }
        };
        let details = json!({ "fault": fault, "name": replay.name, "helped": replay.helped });
        let finding = match fault {
            None => Finding::right("right-replay"),
            Some(_) => Finding::wrong("wrong-replay"),
        };
        Ok(finding.about(details))
    }
}
