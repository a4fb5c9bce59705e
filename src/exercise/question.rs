//! One question, and the words that go with it.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Request;
use crate::error::{Result, invalid};
use crate::explain::Explainer;
use crate::games::{Game, Position, columns, zeckendorf_working};
use crate::render::Document;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Outcome,
    FirstOrSecond,
    Move,
    AllMoves,
    NimSum,
    Zeckendorf,
}

impl Kind {
    /// One question in this many is about a lost position. With two answers to choose from,
    /// guessing must not pay.
    pub(super) fn one_lost_in(self) -> u64 {
        match self {
            Self::Outcome | Self::FirstOrSecond => 2,
            Self::Move | Self::AllMoves | Self::NimSum | Self::Zeckendorf => 4,
        }
    }

    pub(super) fn check_suits(self, game: &Game) -> Result<()> {
        let needed = match self {
            Self::NimSum => "nim",
            Self::Zeckendorf => "fibonacci",
            _ => return Ok(()),
        };
        if game.to_string() != needed {
            invalid!("the kind {} needs `game = \"{needed}\"`", json!(self));
        }
        Ok(())
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Question {
    pub kind: Kind,
    pub position: Position,
}

/// Everything that a learner may be shown about a question.
pub struct Worded {
    pub prompt: Document,
    /// One step for each hint, the gentlest first.
    pub hints: Document,
    pub answer: Document,
    pub solution: Document,
}

impl Question {
    /// The solved position, and for a sum the working that the question asks for.
    pub(super) fn analyse(&self, explainer: &mut Explainer) -> Result<Value> {
        let mut analysis = explainer.analyse(&self.position)?;
        match self.kind {
            Kind::NimSum => analysis["working"] = columns(&self.position.state),
            Kind::Zeckendorf => analysis["working"] = zeckendorf_working(self.position.state[0]),
            _ => {}
        }
        Ok(analysis)
    }

    pub(super) fn template(&self, part: &str) -> String {
        format!(
            "questions/{}.txt#{part}",
            json!(self.kind).as_str().unwrap_or_default()
        )
    }

    pub fn html(&self, request: &Request, explainer: &mut Explainer) -> Result<String> {
        let templates = explainer.templates;
        let worded = self.word(explainer)?;
        let data = json!({
            "kind": self.kind,
            "position": self.position,
            "request": json!(request).to_string(),
            "difficulty": request.difficulty,
            "prompt": worded.prompt.html_steps(templates)?,
            "hints": worded.hints.html_steps(templates)?,
            "answer": worded.answer.html_steps(templates)?,
            "solution": worded.solution.html_steps(templates)?,
        });
        templates.html("page/question.html", &data)
    }

    pub fn word(&self, explainer: &mut Explainer) -> Result<Worded> {
        let analysis = self.analyse(explainer)?;
        let templates = explainer.templates;
        let part = |part| templates.document(&self.template(part), &analysis);
        let (hints, solution) = match self.kind {
            Kind::NimSum | Kind::Zeckendorf => (part("hints")?, part("solution")?),
            _ => (
                explainer.method_part(&self.position, "hints")?,
                explainer.solution(&self.position)?,
            ),
        };
        Ok(Worded {
            prompt: part("prompt")?,
            hints,
            answer: part("answer")?,
            solution,
        })
    }
}
