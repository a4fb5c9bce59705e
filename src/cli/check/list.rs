//! `nim-check list`.

use std::process::ExitCode;

use anyhow::Result;
use serde_json::json;

use super::exercises::builtin_exercises;
use crate::cli::{Format, print, print_json, templates};
use crate::referee::Exercise;

pub fn list(format: Format) -> Result<ExitCode> {
    let mut exercises = Vec::new();
    for (name, text) in builtin_exercises() {
        let exercise = Exercise::parse(name, name, text)?;
        exercises.push(json!({ "name": name, "title": exercise.title, "game": exercise.game, "max_score": exercise.max_score() }));
    }
    exercises.sort_by(|one, other| one["name"].as_str().cmp(&other["name"].as_str()));
    let listing = json!({ "exercises": exercises });
    match format {
        Format::Json => print_json(&listing)?,
        Format::Text => print(templates()?.render("check/list.txt", &listing)?)?,
    }
    Ok(ExitCode::SUCCESS)
}
