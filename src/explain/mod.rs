//! Reasoning as data, handed to the templates that word it.

#[cfg(feature = "sheets")]
pub mod arguments;
mod backward;
mod chart;
mod copy;
#[cfg(feature = "sheets")]
pub mod counting;
mod describe;
pub mod fill;
pub mod invent;
mod misread;
mod plot;
mod record;
mod sum;
#[cfg(test)]
mod tests;
#[cfg(feature = "sheets")]
pub mod tree;
mod valuation;
#[cfg(feature = "sheets")]
pub mod value;

use serde::Serialize;
use serde_json::{Value, json};

pub use chart::gathered;
pub use describe::{Described, DescribedMove};
pub use misread::as_typed;
pub use record::{Record, Refutation, Side, Turn};

use self::copy::Shortcut;
use crate::error::Result;
use crate::games::{MAX_LISTED, Method, Move, Position};
use crate::render::{Document, Templates};
use crate::solve::Solver;

/// A solver that can say why.
pub struct Explainer<'a> {
    pub templates: &'a Templates,
    pub solver: Solver,
    /// Explains by a chart even where the game has a formula, for readers who know none yet.
    pub works_backwards: bool,
}

/// A position solved, for the template of its `method`.
#[derive(Serialize)]
pub struct Analysis {
    position: Described,
    rules: String,
    misere: bool,
    pub won: bool,
    /// The first few.
    pub winning: Vec<DescribedMove>,
    winning_count: Value,
    pub method: &'static str,
    /// The method's own figures, which only its template reads.
    pub working: Value,
    next_working: Option<Value>,
    /// A reason so plain that the method is not needed.
    shortcut: Option<Shortcut>,
    /// A winning move after which copying the opponent wins.
    pairing: Option<DescribedMove>,
}

impl<'a> Explainer<'a> {
    pub fn new(templates: &'a Templates) -> Self {
        Self {
            templates,
            solver: Solver::default(),
            works_backwards: false,
        }
    }

    pub fn analyse(&mut self, position: &Position) -> Result<Analysis> {
        let winning = self.solver.winning_moves(position)?;
        let Method { name, working } = self.method(position)?;
        let mut named = Vec::new();
        for chosen in winning.iter().take(MAX_LISTED) {
            named.push(self.describe_move(position, &chosen)?);
        }
        let next = winning
            .first()
            .map(|chosen| position.after(&chosen))
            .filter(|next| !next.is_finished());
        let next_method = next.and_then(|next| next.rules.method(&next.state, next.ending));
        let pairing = copy::pairing_move(position, name, &winning);
        Ok(Analysis {
            position: self.describe(position)?,
            rules: self.game_phrase(position, "rules")?,
            misere: position.is_misere(),
            won: self.solver.is_won(position)?,
            winning: named,
            winning_count: exact(winning.count()),
            method: name,
            working,
            next_working: next_method.map(|method| method.working),
            shortcut: Shortcut::of(position, name),
            pairing: pairing
                .map(|made| self.describe_move(position, &made))
                .transpose()?,
        })
    }

    fn method(&mut self, position: &Position) -> Result<Method> {
        if position.is_finished() {
            return Ok(Method {
                name: "finished",
                working: Value::Null,
            });
        }
        if !self.works_backwards {
            if let Some(method) = position.rules.method(&position.state, position.ending) {
                return Ok(method);
            }
            if !position.is_misere() && !position.parts().is_empty() {
                return self.add_values(position);
            }
        }
        Ok(Method {
            name: "backward",
            working: self.work_backwards(position)?,
        })
    }

    /// One part of the position's method: `reasoning`, `hints`, `working` or `brief`.
    pub fn method_part(&mut self, position: &Position, part: &str) -> Result<Document> {
        let analysis = self.analyse(position)?;
        self.part_of(&analysis, part)
    }

    pub fn part_of(&self, analysis: &Analysis, part: &str) -> Result<Document> {
        self.templates
            .document(&method_template(analysis, part), analysis)
    }

    /// The reasoning in one sentence.
    pub fn brief(&mut self, position: &Position) -> Result<String> {
        let analysis = self.analyse(position)?;
        self.templates
            .phrase(&method_template(&analysis, "brief"), &analysis)
    }

    /// The reasoning, then the verdict.
    pub fn solution(&mut self, position: &Position) -> Result<Document> {
        let analysis = self.analyse(position)?;
        self.solution_of(&analysis)
    }

    pub fn solution_of(&self, analysis: &Analysis) -> Result<Document> {
        let mut document = self.part_of(analysis, "reasoning")?;
        document.append(
            self.templates
                .document("explanation.txt#verdict", analysis)?,
        );
        Ok(document)
    }

    pub fn board(&self, position: &Position) -> Result<Document> {
        let data = json!({ "position": self.describe(position)? });
        self.templates.document("explanation.txt#board", &data)
    }

    /// The rules and the board.
    pub fn introduction(&self, position: &Position) -> Result<Document> {
        let data = json!({ "position": self.describe(position)?, "rules": self.game_phrase(position, "rules")? });
        self.templates
            .document("explanation.txt#introduction", &data)
    }

    /// The explanation and, given the opponent's replies, a whole game.
    pub fn example(&mut self, position: &Position, replies: Option<&[Move]>) -> Result<Document> {
        let mut document = self.explain(position)?;
        if let Some(replies) = replies {
            document.append(self.follow_game(position, replies)?);
        }
        Ok(document)
    }

    /// The whole explanation, as a teacher would give it at the board.
    pub fn explain(&mut self, position: &Position) -> Result<Document> {
        let mut document = self.introduction(position)?;
        document.append(self.solution(position)?);
        Ok(document)
    }
}

/// A JSON value holds only 64 bits, so a larger count is given as its digits.
fn exact(count: u128) -> Value {
    u64::try_from(count).map_or_else(|_| count.to_string().into(), Value::from)
}

fn method_template(analysis: &Analysis, part: &str) -> String {
    format!("methods/{}.txt#{part}", analysis.method)
}
