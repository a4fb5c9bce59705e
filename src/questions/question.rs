//! One question, and the words that go with it.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::error::{Result, invalid};
use crate::explain::{Analysis, Explainer};
use crate::games::{CATALOGUE, Ending, Family, Game, Position, columns, zeckendorf_working};
use crate::render::Document;
use crate::solve::Solver;
use crate::text::name_of;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Outcome,
    FirstOrSecond,
    Move,
    AllMoves,
    NimSum,
    Zeckendorf,
    Grundy,
    FindMistake,
    Table,
    WinGame,
    Essay,
    Number,
    List,
    Choice,
    Counterexample,
    Rule,
    Order,
    FaultyLine,
    Proof,
}

impl Kind {
    /// Whether a position is all that it needs.
    pub fn is_about_one_position(self) -> bool {
        self < Self::FindMistake
    }

    /// Whether an author writes it.
    pub fn is_check(self) -> bool {
        self > Self::Essay
    }

    /// One question in this many is about a lost position. With two answers to choose from,
    /// guessing must not pay.
    pub fn one_lost_in(self) -> u64 {
        match self {
            Self::Outcome | Self::FirstOrSecond => 2,
            _ => 4,
        }
    }

    pub fn template(self, part: &str) -> String {
        format!("questions/{}.txt#{part}", name_of(self))
    }

    pub fn check_suits(self, game: &Game) -> Result<()> {
        if self == Self::Grundy && game.ending == Ending::Misere {
            invalid!("misère play has no Grundy values");
        }
        let is_its_own = |family: &&&Family| family.own_question == Some(&name_of(self));
        let Some(needed) = CATALOGUE.iter().find(is_its_own).map(|family| family.name) else {
            return Ok(());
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

#[derive(Serialize)]
pub(super) struct Worked {
    #[serde(flatten)]
    pub analysis: Analysis,
    #[serde(skip_serializing_if = "Option::is_none")]
    mex: Option<Value>,
}

impl Question {
    /// The solved position, and for a sum the working that the question asks for.
    pub(super) fn analyse(&self, explainer: &mut Explainer) -> Result<Worked> {
        let (mut analysis, mut mex) = (explainer.analyse(&self.position)?, None);
        match self.kind {
            Kind::NimSum => analysis.working = columns(&self.position.state),
            Kind::Zeckendorf => analysis.working = zeckendorf_working(self.position.state[0]),
            Kind::Grundy => {
                let value = self.grundy(&mut explainer.solver)?;
                mex = Some(explainer.mex_working(&self.position, analysis.method, value)?);
            }
            _ => {}
        }
        Ok(Worked { analysis, mex })
    }

    pub(super) fn grundy(&self, solver: &mut Solver) -> Result<u64> {
        let position = &self.position;
        let Some(value) = solver.grundy(position)? else {
            invalid!("the Grundy value of `{position}` is out of reach; choose smaller positions");
        };
        Ok(value)
    }

    pub fn word(&self, explainer: &mut Explainer) -> Result<Worded> {
        let worked = self.analyse(explainer)?;
        let templates = explainer.templates;
        let part = |part| templates.document(&self.kind.template(part), &worked);
        let (hints, solution) = match self.kind {
            Kind::NimSum | Kind::Zeckendorf | Kind::Grundy => (part("hints")?, part("solution")?),
            _ => (
                explainer.part_of(&worked.analysis, "hints")?,
                explainer.solution_of(&worked.analysis)?,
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
