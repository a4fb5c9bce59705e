//! Answers given in the course's own words, however a teacher has reworded them.

use serde_json::json;

use super::{Kind, Question};
use crate::error::Result;
use crate::explain::{Explainer, as_typed};
use crate::games::{nim_sum, zeckendorf};
use crate::solve::Outcome;
use crate::text::{join, name_of};

/// A key lists no more.
const MAX_MOVES_WORDED: usize = 20;

/// The parts of a template's text that stand between two of `mark`.
pub fn marked_parts<'a>(text: &'a str, mark: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(mark).skip(1).step_by(2)
}

impl Question {
    /// The plain form of `answer`, such as `N` or `1 2`, if it repeats a key or a solution.
    pub(super) fn plain_form(
        &self,
        answer: &str,
        explainer: &mut Explainer,
    ) -> Result<Option<String>> {
        let answer = as_typed(answer);
        let wordings = self.wordings(explainer)?.into_iter();
        let mut meant = wordings
            .filter(|(words, _)| as_typed(words) == answer)
            .map(|(_, plain)| plain);
        let first = meant.next().filter(|_| !answer.is_empty());
        Ok(first.filter(|first| meant.all(|other| other == *first)))
    }

    /// The plain form of an answer that is copied from the hints or the solution, and that holds
    /// the verdict, a winning move or the number asked for.
    pub(super) fn quoted_from_solution(
        &self,
        answer: &str,
        explainer: &mut Explainer,
    ) -> Result<Option<String>> {
        let (worded, answer) = (self.word(explainer)?, as_typed(answer));
        let padded = |text: &str| format!(" {} ", as_typed(text).replace([',', '.', ':'], ""));
        let lines = Vec::from_iter(worded.solution.lines().chain(worded.hints.lines()));
        // Only whole sentences, since a part of one may say the opposite.
        let text = format!(
            ". {}. ",
            join(lines.iter().map(|line| as_typed(line)), ". ")
        );
        if answer.is_empty()
            || ![". ", ": "]
                .iter()
                .any(|before| text.contains(&format!("{before}{answer}. ")))
        {
            return Ok(None);
        }
        let is_won = explainer.solver.outcome(&self.position)? == Outcome::N;
        let is_verdict = lines
            .iter()
            .flat_map(|line| marked_parts(line, "**"))
            .any(|bold| {
                padded(&answer).contains(&padded(bold))
                    && bold.contains(if is_won { "N-" } else { "P-" })
            });
        let mut wordings = self.wordings(explainer)?.into_iter();
        Ok(match self.kind {
            Kind::Outcome | Kind::FirstOrSecond => {
                is_verdict.then(|| if is_won { "N" } else { "P" }.into())
            }
            Kind::Move | Kind::AllMoves if is_verdict && !is_won => Some("none".into()),
            Kind::Move | Kind::AllMoves => {
                let is_said = |(words, plain): &(String, String)| {
                    (plain != "none") == is_won && padded(&answer).contains(&padded(words))
                };
                let last_clause = explainer.read_move(
                    &self.position,
                    answer.rsplit(", ").next().unwrap_or_default(),
                );
                let winning = explainer.solver.winning_moves(&self.position)?;
                let in_clause = last_clause
                    .ok()
                    .filter(|it| winning.contains(it))
                    .map(|it| it.to_string());
                wordings.find(is_said).map(|(_, plain)| plain).or(in_clause)
            }
            _ => wordings
                .map(|(_, plain)| plain)
                .find(|plain| padded(&answer).ends_with(&padded(plain))),
        })
    }

    /// Each wording with its plain form: the wrong verdict's too, so that it is marked wrong.
    fn wordings(&self, explainer: &mut Explainer) -> Result<Vec<(String, String)>> {
        let templates = explainer.templates;
        let mut worked = self.analyse(explainer)?;
        let key = templates.phrase(&self.kind.template("answer"), &worked)?;
        let advice = format!("questions/how-to-answer.txt#{}", name_of(self.kind));
        let advice = templates.phrase(&advice, &json!({ "how_to_move": "" }))?;
        let mut verdict = |is_won: bool, plain: &str| -> Result<Vec<(String, String)>> {
            worked.analysis.won = is_won;
            let text = templates.phrase(&self.kind.template("answer"), &worked)?;
            // A word that the advice quotes means the verdict whose key uses it.
            let words = as_typed(&text);
            let is_used =
                |quoted: &&str| words.split([' ', ':']).any(|word| word == as_typed(quoted));
            let parts = marked_parts(&text, "**").chain(marked_parts(&advice, "`").filter(is_used));
            Ok(parts
                .chain([text.as_str()])
                .map(|it| (it.to_owned(), plain.to_owned()))
                .collect())
        };
        Ok(match self.kind {
            Kind::Outcome | Kind::FirstOrSecond => {
                [verdict(true, "N")?, verdict(false, "P")?].concat()
            }
            Kind::Move | Kind::AllMoves => {
                let mut wordings = verdict(false, "none")?;
                wordings.extend(
                    marked_parts(&advice, "`")
                        .filter(|it| it.chars().any(char::is_alphabetic))
                        .last()
                        .map(|it| (it.to_owned(), "none".to_owned())),
                );
                let winning = explainer.solver.winning_moves(&self.position)?;
                let listed = Vec::from_iter(winning.iter().take(MAX_MOVES_WORDED));
                for won in &listed {
                    let made = explainer.describe_move(&self.position, won)?;
                    wordings.push((
                        format!("{}, leaving {}", made.words, made.to.words),
                        won.to_string(),
                    ));
                    wordings.push((made.words, won.to_string()));
                }
                let is_new = wordings
                    .iter()
                    .all(|(words, _)| as_typed(words) != as_typed(&key));
                let asked = if self.kind == Kind::Move {
                    1
                } else {
                    listed.len()
                };
                wordings.extend(is_new.then(|| (key, join(listed.iter().take(asked), "; "))));
                wordings
            }
            Kind::Zeckendorf => vec![(key, join(zeckendorf(self.position.state[0]), " + "))],
            Kind::NimSum => vec![(key, nim_sum(&self.position.state).to_string())],
            _ => vec![(key, self.grundy(&mut explainer.solver)?.to_string())],
        })
    }
}
