//! An exercise as a student first meets it: the task sheet and the starter.

mod callee;
mod console;
#[cfg(feature = "sheets")]
pub mod lab;
mod outline;
mod sentences;

use std::path::{Component, Path};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use crate::explain::Explainer;
use crate::games::Position;
use crate::random::{DEFAULT_SEED, Random};
use crate::referee::{Exercise, Feedback, Method, StageKind};
use crate::render::{Sources, Templates, with};
use crate::solve::Outcome;
use crate::text::{excerpt, printable};
use callee::{USUAL_CLASS, is_a_name};
use console::ConsoleGame;

const EXAMPLE_OUTCOMES: [Outcome; 3] = [Outcome::N, Outcome::N, Outcome::P];
const METHOD_STARTERS: [&str; 2] = ["starters/python.txt", "starters/javascript.txt"];
const SAMPLES: usize = 60;
const MAX_ANSWERS_SHOWN: usize = 3;

pub struct Task<'a> {
    templates: &'a Templates,
    facts: Value,
    is_a_function: bool,
    /// Out-parameters, which only C and C++ have.
    has_outs: bool,
    /// Whether Python and JavaScript start from the outline of the exercise's `method`.
    has_method_starter: bool,
    /// The class that the exercise's call names.
    owner: Option<String>,
    /// The file that the exercise names.
    entry: Option<String>,
}

impl<'a> Task<'a> {
    pub fn of(exercise: &Exercise, templates: &'a Templates) -> Result<Self> {
        let mut explainer = Explainer::new(templates);
        let positions = example_positions(exercise, &mut explainer)?;
        let first = positions
            .first()
            .context("every position in the exercise's ranges is a finished game")?;
        let shows_wins = exercise.needs_winning_moves() && exercise.feedback == Feedback::Full;
        let examples = positions
            .iter()
            .map(|position| example(position, shows_wins, &mut explainer))
            .collect::<Result<Vec<_>>>()?;
        let stages = exercise.stages.iter();
        let stages = stages.map(|stage| {
            let percent = stage.share.map(|share| (100.0 * share).round() as u8);
            json!({ "kind": stage.kind, "points": stage.points, "percent": percent })
        });
        let stages: Vec<Value> = stages.collect();
        let chooses_who_starts =
            (exercise.stages.iter()).any(|it| it.kind == StageKind::ChoosesWhoStarts);
        let talk = (exercise.dialogue.as_ref())
            .map(|it| ConsoleGame::of(exercise, it, chooses_who_starts, templates));
        let (callee, function) = outline::function(exercise)?;
        let java_file = (exercise.entry.as_deref()).and_then(|it| it.strip_suffix(".java"));
        let class_name = (callee.owner.as_deref().filter(|_| callee.maker.is_none()))
            .or(java_file.filter(|it| is_a_name(it)))
            .unwrap_or(USUAL_CLASS);
        let has_method_starter = has_method_starter(exercise);
        let facts = json!({
            "exercise": exercise.name,
            "method": exercise.method.filter(|_| has_method_starter),
            "training_start": exercise.training_start(),
            "title": excerpt(&exercise.title, 100),
            "task": printable(&exercise.task),
            "lesson": format!("{}{}.html", exercise.course_address(), excerpt(&exercise.lesson, 100)),
            "is_local_course": exercise.is_local_course(),
            "shape": exercise.game.layout().name(),
            "family": exercise.game.family.name,
            "function": function,
            "class_name": class_name,
            "talk": talk.transpose()?,
            "chooses_who_starts": chooses_who_starts,
            "console": exercise.dialogue.as_ref().map(|dialogue| dialogue.outline()),
            "position": explainer.describe(first)?,
            "rules": explainer.game_phrase(first, "rules")?,
            "protocol": explainer.game_phrase(first, "protocol")?,
            "examples": examples,
            "must_win": exercise.needs_winning_moves(),
            "shows_wins": shows_wins,
            "has_hints": exercise.feedback == Feedback::Full && !exercise.hints.is_empty(),
            "stages": stages,
            "rubric": exercise.rubric.iter().map(|it| json!({ "name": printable(&it.name), "points": it.points, "description": printable(&it.description) })).collect::<Vec<_>>(),
            "max_score": exercise.max_score(),
            "move_seconds": exercise.limits.move_seconds.to_string(),
        });
        Ok(Self {
            templates,
            facts,
            is_a_function: exercise.call.is_some(),
            has_outs: !callee.outs.is_empty(),
            has_method_starter,
            owner: callee.owner,
            entry: exercise.entry.clone(),
        })
    }

    pub fn is_a_function(&self) -> bool {
        self.is_a_function
    }

    /// What the starter's file is called, in a language where it is usually `usual`.
    pub fn file_name(&self, usual: &str) -> Result<String> {
        let extension = usual.rsplit('.').next().unwrap_or(usual);
        ensure!(
            !self.has_outs || matches!(extension, "c" | "cpp"),
            "this exercise's call has out-parameters, which only C and C++ have; choose one with --lang"
        );
        ensure!(
            self.owner.is_none() || extension != "c",
            "this exercise calls a method, and C has no classes; choose another language with --lang"
        );
        if let Some(entry) = &self.entry {
            let (path, shown) = (Path::new(entry), excerpt(entry, 80));
            ensure!(
                (path.components()).all(|it| matches!(it, Component::Normal(_))),
                "`entry` must be a file within the submission, and `{shown}` is not"
            );
            ensure!(
                path.extension().is_some_and(|it| it == extension),
                "this exercise grades the file `{shown}`; choose its language with --lang"
            );
            return Ok(entry.clone());
        }
        Ok(match &self.owner {
            Some(class) if extension == "java" => format!("{class}.java"),
            _ => usual.to_owned(),
        })
    }

    /// `target` is what follows `nim-check run` to grade the file `program`.
    pub fn text(&self, program: &str, target: &str) -> Result<String> {
        let facts = with(&self.facts, json!({ "program": program, "target": target }));
        let sheet = self.templates.document("check/task.txt#sheet", &facts)?;
        Ok(sheet.text(self.templates)?)
    }

    /// The task as a lab shows it, in steps of HTML.
    #[cfg(feature = "sheets")]
    pub fn in_page(&self) -> Result<Vec<String>> {
        let sheet = self.templates.document("check/task.txt#lab", &self.facts)?;
        Ok(sheet.html_steps(self.templates)?)
    }

    /// `name` is a template's, unless `source` gives the text of a teacher's file.
    pub fn starter(&self, name: &str, source: Option<&str>) -> Result<String> {
        Ok(match source {
            Some(source) => {
                let own = Sources::from([(name.to_owned(), source.to_owned())]);
                self.templates
                    .overridden_by(own)
                    .render(name, &self.facts)?
            }
            None if self.has_method_starter && METHOD_STARTERS.contains(&name) => {
                let name = name.replace("starters/", "starters/methods/");
                self.templates.render(&name, &self.facts)?
            }
            None => self.templates.render(name, &self.facts)?,
        })
    }
}

/// The outlines speak the protocol.
fn has_method_starter(exercise: &Exercise) -> bool {
    let can_begin = |method| method == Method::Search || exercise.training_start().is_some();
    exercise.method.is_some_and(can_begin)
        && exercise.game.family.has_method_starters
        && exercise.call.is_none()
        && exercise.dialogue.is_none()
}

/// Two won positions and a lost one, where the exercise's first ranges have them.
fn example_positions(exercise: &Exercise, explainer: &mut Explainer) -> Result<Vec<Position>> {
    let mut random = Random::new(DEFAULT_SEED, "examples");
    let mut candidates = Vec::new();
    for stage in &exercise.stages {
        if let Some(space) = stage.positions.first() {
            for _ in 0..SAMPLES {
                candidates.push(space.sample(&exercise.game, &mut random)?);
            }
        }
        candidates.extend(stage.particular_positions(&exercise.game)?);
    }
    let mut chosen: Vec<Position> = Vec::new();
    for wanted in EXAMPLE_OUTCOMES {
        for candidate in candidates.iter().filter(|it| !it.is_finished()) {
            let is_new = chosen.iter().all(|other| other.state != candidate.state);
            // A fixed order of outcomes would itself give answers away.
            let any_will_do = exercise.feedback != Feedback::Full;
            if is_new && (any_will_do || explainer.solver.outcome(candidate)? == wanted) {
                chosen.push(candidate.clone());
                break;
            }
        }
    }
    Ok(chosen)
}

fn example(position: &Position, shows_wins: bool, explainer: &mut Explainer) -> Result<Value> {
    let winning = explainer.solver.winning_moves(position)?;
    let is_won = shows_wins && !winning.is_empty();
    let right = if is_won { winning } else { position.moves() };
    let answers = right.iter().take(MAX_ANSWERS_SHOWN);
    let answers = answers.map(|answer| explainer.describe_move(position, &answer));
    Ok(json!({
        "position": explainer.describe(position)?,
        "won": is_won,
        "answers": answers.collect::<Result<Vec<_>, _>>()?,
        "has_more": right.count() > MAX_ANSWERS_SHOWN as u128,
    }))
}
