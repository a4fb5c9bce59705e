//! A lab: a programming exercise, with all that a page needs to grade it.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use serde_json::{Value, json};

use super::Task;
use crate::explain::Explainer;
use crate::games::Position;
use crate::random::{DEFAULT_SEED, Random};
use crate::referee::{Exercise, Feedback, Method, reachable};
use crate::render::{Document, Templates};
use crate::solve::Outcome;

pub const LANGUAGES: [&str; 2] = ["python", "javascript"];
const OPENING_SAMPLES: usize = 30;
/// How much larger a heap a learner is shown than it trained on.
const UNSEEN_COINS: u64 = 2;

#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
enum Kind {
    Protocol,
    Function,
    Console,
}

/// What plots a learner's progress.
#[derive(Serialize)]
struct Curve {
    /// Its first stage asks the positions of the training, and its second those of a bigger heap.
    exercise: String,
    start: String,
    bigger: String,
}

/// Whether a lab can offer the exercise's starter.
pub fn has_lab(exercise: &Exercise, templates: &Templates) -> bool {
    Task::of(exercise, templates).is_ok_and(|task| !task.has_outs)
}

/// `python` tells the page where to get it.
pub fn lab_html(
    exercise: &Exercise,
    language: &str,
    seed: u64,
    python: &impl Serialize,
    explainer: &mut Explainer,
) -> Result<String> {
    let templates = explainer.templates;
    let task = Task::of(exercise, templates)?;
    ensure!(
        !task.has_outs,
        "this exercise's call has out-parameters, which only C and C++ have"
    );
    let kind = match (&exercise.dialogue, &exercise.call) {
        (Some(_), _) => Kind::Console,
        (None, Some(_)) => Kind::Function,
        (None, None) => Kind::Protocol,
    };
    let is_protocol = matches!(kind, Kind::Protocol);
    let mut starters = BTreeMap::new();
    for language in LANGUAGES {
        let starter = task.starter(&format!("starters/{language}.txt"), None)?;
        starters.insert(language, format!("{}\n", starter.trim_end()));
    }
    let hints = (exercise.hints.iter())
        .filter(|_| exercise.feedback == Feedback::Full)
        .map(|hint| Document::of_own_words(hint).html_steps(templates))
        .collect::<Result<Vec<_>, _>>()?;
    let mut setup = json!({
        "name": exercise.name,
        "kind": kind,
        "exercise": for_the_engine(exercise)?.to_string(),
        "seed": seed.to_string(),
        "limits": exercise.limits,
        "max_score": exercise.max_score(),
        "language": language,
        "starters": starters,
        "opening": opening(exercise, explainer)?.line(),
        "python": python,
    });
    if !is_protocol {
        setup["desk_exercise"] = exercise.source.clone().into();
    } else if exercise.method == Some(Method::Learning) {
        setup["curve"] = json!(curve(exercise)?);
    }
    let data = json!({
        "name": exercise.name,
        "title": exercise.title,
        "setup": setup.to_string(),
        "task": task.in_page()?,
        "hints": hints,
    });
    Ok(templates.html("page/lab.html", &data)?)
}

/// The exercise's file as JSON, without the words that the page already has.
fn for_the_engine(exercise: &Exercise) -> Result<Value> {
    let mut table: toml::Table = toml::from_str(exercise.source.trim_start_matches('\u{feff}'))?;
    table.retain(|key, _| !["task", "hints", "dialogue"].contains(&key));
    table.insert("title".into(), exercise.title.clone().into());
    Ok(json!(table))
}

fn curve(exercise: &Exercise) -> Result<Option<Curve>> {
    let is_heaps = exercise.game.layout().is_plain_heaps();
    let Some(start) = exercise.training_start().filter(|_| is_heaps) else {
        return Ok(None);
    };
    let (mut bigger, last) = (start.to_vec(), start.len() - 1);
    bigger[last] += UNSEEN_COINS;
    let bigger = exercise.game.position_from_line(&bigger)?;
    let unseen = reachable(bigger.clone())?.into_iter();
    let unseen = unseen.filter(|it| it.state[last] > start[last]);
    let mut probe = for_the_engine(exercise)?;
    probe["stages"] = json!([
        { "kind": "every-position", "points": 1, "share": 1.0, "within": start },
        { "kind": "every-position", "points": 1, "share": 1.0, "lines": Vec::from_iter(unseen.map(|it| it.line())) },
    ]);
    Ok(Some(Curve {
        exercise: probe.to_string(),
        start: exercise.game.position_from_line(start)?.line(),
        bigger: bigger.line(),
    }))
}

/// Where a game against the program starts: long enough to be a game, and won for whoever opens.
fn opening(exercise: &Exercise, explainer: &mut Explainer) -> Result<Position> {
    let stages = &exercise.stages;
    let stage = stages.iter().find(|stage| stage.kind.plays_games());
    let stage = stage.or(stages.iter().find(|stage| stage.share.is_some()));
    let stage = stage.unwrap_or(&stages[0]);
    let mut random = Random::new(DEFAULT_SEED, "opening");
    let mut candidates = stage.particular_positions(&exercise.game)?;
    if let Some(space) = stage.positions.first() {
        for _ in 0..OPENING_SAMPLES {
            candidates.push(space.sample(&exercise.game, &mut random)?);
        }
    }
    candidates.retain(|position| !position.is_finished());
    candidates.sort_by_cached_key(Position::size);
    candidates.drain(..candidates.len() * 2 / 3);
    for position in &candidates {
        if explainer.solver.outcome(position)? == Outcome::N {
            return Ok(position.clone());
        }
    }
    candidates
        .pop()
        .context("every position in the exercise's ranges is a finished game")
}
