//! `nim-check list`: the ladder, and how far up it the student is.

use anyhow::Result;
use serde_json::json;

use super::exercises::ladder;
use super::progress::Progress;
use crate::cli::{Format, print, print_json, templates};
use crate::referee::Exercise;

pub fn list(format: Format) -> Result<()> {
    let (ladder, progress) = (ladder()?, Progress::load());
    let row = |exercise: &Exercise| {
        json!({
            "name": exercise.name,
            "title": exercise.title,
            "game": exercise.game,
            "rung": exercise.rung,
            "lesson": exercise.lesson,
            "max_score": exercise.max_score(),
            "best_score": progress.best(exercise),
            "done": progress.is_done(exercise),
        })
    };
    let listing = json!({
        "version": 1,
        "exercises": ladder.iter().map(row).collect::<Vec<_>>(),
        "next": progress.next(&ladder).map(|exercise| &exercise.name),
    });
    match format {
        Format::Json => print_json(&listing),
        Format::Text => print(templates()?.render("check/list.txt", &listing)?.trim_end()),
    }
}
