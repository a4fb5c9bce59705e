//! One question on one student's sheet.

mod typed;

use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Value, json};

pub(super) use typed::ways_to_type;

use super::Group;
use crate::checks::Check;
use crate::error::{Result, invalid};
use crate::explain::{Analysis, Explainer, Record};
use crate::games::{Move, Position, nim_sum, zeckendorf};
use crate::questions::{Kind, Question, Worded};
use crate::render::{Document, With, with};
use crate::solve::Solver;
use crate::text::name_of;

/// A key says how many more there are.
const MAX_MOVES_IN_A_KEY: usize = 60;

/// A prompt without what a sheet says once for several questions.
pub(super) struct Task {
    pub prompt: Document,
    /// Empty if the prompt gives none.
    pub rules: String,
    /// Of a term that the prompt uses, or empty.
    pub definition: String,
}

/// Written as a whole number where it is one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
pub struct Points(pub f64);

impl Points {
    pub fn rounded(points: f64) -> Self {
        Self((points * 100.0).round() / 100.0)
    }
}

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let Self(points) = Self::rounded(self.0);
        if points.fract() == 0.0 {
            serializer.serialize_i64(points as i64)
        } else {
            serializer.serialize_f64(points)
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Item {
    pub id: String,
    pub kind: Kind,
    /// An essay has none, and a check need have none.
    pub position: Option<Position>,
    pub points: Points,
    /// Which `[[questions]]` table it came from, counted from 1.
    #[serde(default)]
    pub group: usize,
    /// For `find-mistake`: the game from `position`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub moves: Vec<Move>,
    /// For `table`: the positions to label.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cells: Vec<Position>,
    /// The teacher's own words: all of an essay question, or a lead-in to any other.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub prompt: String,
    /// The teacher's model answer, in place of any that is worked out.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub solution: String,
    /// For practice, in place of the usual ones.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hints: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub check: Option<Check>,
}

impl Item {
    /// With no place on a sheet yet.
    pub fn of(group: &Group, drawn: Option<Position>) -> Self {
        Self {
            id: String::new(),
            kind: group.kind,
            position: drawn.or_else(|| group.position.clone()),
            points: group.points(),
            group: 0,
            moves: Vec::new(),
            cells: Vec::new(),
            prompt: group.prompt.clone(),
            solution: group.solution.clone(),
            hints: group.hints.clone(),
            check: group.check(),
        }
    }

    /// What its controls offer: a table's positions, a game's moves, or a check's letters or names.
    pub fn labels(&self) -> Vec<String> {
        let moves = (1..=self.moves.len()).map(|number| number.to_string());
        let own = self.check.iter().flat_map(|it| it.judge().labels());
        self.cells
            .iter()
            .map(Position::label)
            .chain(moves)
            .chain(own)
            .collect()
    }

    pub fn validate(&self) -> Result<()> {
        if !(0.0..=1000.0).contains(&self.points.0) {
            invalid!("`points` must lie between 0 and 1000");
        }
        if let Some(check) = &self.check {
            return check.judge().verify(&mut Solver::default());
        }
        match self.kind {
            Kind::Essay => Ok(()),
            kind if kind.is_check() => invalid!("the question has no `check`"),
            Kind::FindMistake => self.record().map(drop),
            Kind::Table if self.cells.is_empty() => invalid!("the table has no `cells`"),
            _ => self.start().map(drop),
        }
    }

    /// What is asked, whatever its place on the sheet.
    pub fn content(&self) -> String {
        json!([
            self.kind,
            self.position,
            self.moves,
            self.cells,
            self.prompt,
            self.solution
        ])
        .to_string()
            + &self
                .check
                .as_ref()
                .map(|it| json!(it).to_string())
                .unwrap_or_default()
    }

    pub fn start(&self) -> Result<&Position> {
        self.position
            .as_ref()
            .map_or_else(|| invalid!("the question has no `position`"), Ok)
    }

    pub(super) fn record(&self) -> Result<Record> {
        Record::replay(self.start()?.clone(), self.moves.clone())
    }

    /// The question as the course would ask it, if it is of one of the course's kinds.
    pub fn question(&self) -> Option<Question> {
        Some(Question {
            kind: Some(self.kind).filter(|kind| kind.is_about_one_position())?,
            position: self.position.clone()?,
        })
    }

    /// Only the prompt may reach a student before marking.
    pub fn word(&self, explainer: &mut Explainer) -> Result<Worded> {
        self.word_for(false, explainer)
    }

    /// In practice, a game is played where it is asked.
    pub fn word_for(&self, is_practice: bool, explainer: &mut Explainer) -> Result<Worded> {
        let mut worded = match (&self.check, self.question()) {
            (Some(check), _) => self.word_check(check, explainer)?,
            (_, Some(question)) => question.word(explainer)?,
            _ if self.kind == Kind::Essay => self.parts(&Value::Null, explainer)?,
            _ => {
                let data = with(
                    self.analyse(explainer)?,
                    json!({ "is_practice": is_practice }),
                );
                self.parts(&data, explainer)?
            }
        };
        let mut prompt = Document::of_own_words(&self.prompt);
        prompt.append(worded.prompt);
        worded.prompt = prompt;
        if !self.solution.is_empty() {
            worded.solution = Document::of_own_words(&self.solution);
        }
        Ok(worded)
    }

    fn word_check(&self, check: &Check, explainer: &mut Explainer) -> Result<Worded> {
        let mut prompt = Document::default();
        if let Some(position) = &self.position {
            prompt = explainer.board(position)?;
        }
        prompt.append(check.judge().asking(explainer)?);
        Ok(Worded {
            prompt,
            hints: Document::default(),
            answer: check.judge().answer(explainer)?,
            solution: Document::default(),
        })
    }

    /// How to write the answer, in a sentence that gives nothing away.
    pub fn how_to_answer(&self, explainer: &Explainer) -> Result<String> {
        let how_to_move = self
            .position
            .as_ref()
            .map(|position| explainer.game_phrase(position, "how-to-move"))
            .transpose()?;

        explainer.templates.phrase(
            &format!("questions/how-to-answer.txt#{}", name_of(self.kind)),
            &json!({ "how_to_move": how_to_move, "labels": self.labels() }),
        )
    }

    /// Takes `prompt` apart. What a teacher's own template words differently stays in it.
    pub(super) fn task(&self, prompt: &Document, explainer: &mut Explainer) -> Result<Task> {
        let says =
            |document: &Document, text: &str| document.lines().any(|line| line.contains(text));
        let rules = match &self.position {
            Some(position) => explainer.game_phrase(position, "rules")?,
            None => String::new(),
        };
        let mut task = Document::of_own_words(&self.prompt);
        let templates = explainer.templates;
        if rules.is_empty() || self.check.is_some() || !says(prompt, &rules) {
            task = prompt.clone();
        } else {
            let mut data = json!(self.analyse(explainer)?);
            (data["rules"], data["is_task"]) = ("".into(), true.into());
            // A teacher's template may use working that only a whole question has.
            match templates.document(&self.kind.template("prompt"), &data) {
                Ok(asked) => task.append(asked),
                Err(_) => task = prompt.clone(),
            }
        }
        let if_left_out = |text: String| match says(prompt, &text) && !says(&task, &text) {
            true => text,
            false => String::new(),
        };
        Ok(Task {
            rules: if_left_out(rules),
            definition: if_left_out(templates.phrase("questions/grundy.txt#definition", &())?),
            prompt: task,
        })
    }

    /// The right answers, in the form that [`Self::how_to_answer`] asks for.
    pub(super) fn key(&self, explainer: &mut Explainer) -> Result<Document> {
        if let Some(check) = &self.check {
            let is_open = check.judge().spellings(&mut explainer.solver)?.is_empty();
            let data =
                json!({ "key": check.judge().key(&mut explainer.solver)?, "is_open": is_open });
            return explainer
                .templates
                .document("questions/key.txt#check", &data);
        }
        let data = match self.kind {
            Kind::Essay => json!({ "has_solution": !self.solution.is_empty() }),
            Kind::Move | Kind::AllMoves => self.winning_moves_as_typed(explainer)?,
            Kind::Outcome | Kind::FirstOrSecond => {
                json!({ "won": explainer.solver.is_won(self.start()?)? })
            }
            Kind::NimSum => json!({ "number": nim_sum(&self.start()?.state) }),
            Kind::Grundy => json!({ "number": explainer.solver.grundy(self.start()?)? }),
            Kind::Zeckendorf => json!({ "terms": zeckendorf(self.start()?.state[0]) }),
            _ => json!(self.analyse(explainer)?),
        };
        let name = format!("questions/key.txt#{}", name_of(self.kind));
        explainer.templates.document(&name, &data)
    }

    fn winning_moves_as_typed(&self, explainer: &mut Explainer) -> Result<Value> {
        let position = self.start()?;
        let winning = explainer.solver.winning_moves(position)?;
        let mut moves = Vec::new();
        for won in winning.iter().take(MAX_MOVES_IN_A_KEY) {
            let ways = ways_to_type(position, &won, explainer)?;
            let typed = ways.into_iter().next().unwrap_or_else(|| won.to_string());
            // Splitting either of two equal heaps is written alike.
            if !moves.contains(&typed) {
                moves.push(typed);
            }
        }
        let more = winning.count().saturating_sub(MAX_MOVES_IN_A_KEY as u128);
        Ok(json!({ "moves": moves, "more": (more > 0).then(|| more.to_string()) }))
    }

    fn parts(&self, data: &impl Serialize, explainer: &Explainer) -> Result<Worded> {
        let part = |part| (explainer.templates).document(&self.kind.template(part), data);
        Ok(Worded {
            prompt: part("prompt")?,
            hints: part("hints")?,
            answer: part("answer")?,
            solution: part("solution")?,
        })
    }

    /// The data for the templates of a game to review, a table, or a game to win.
    pub(super) fn analyse(&self, explainer: &mut Explainer) -> Result<With<Analysis, Value>> {
        let start = self.start()?;
        let mut cells = Vec::new();
        for cell in &self.cells {
            cells.push(json!({
            "label": cell.label(),
            "outcome": explainer.solver.outcome(cell)?,
            "brief": explainer.brief(cell)?,
            "position": explainer.describe(cell)?,
            }));
        }
        let turns = explainer.review_with_reasons(&self.record()?)?;
        let more = json!({ "brief": explainer.brief(start)?, "turns": turns, "cells": cells });
        Ok(with(explainer.analyse(start)?, more))
    }
}
