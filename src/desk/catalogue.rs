//! What a teacher can choose from.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::wording::for_the_form;
use super::{Desk, Nothing};
use crate::assignment::{Dealer, Plan};
use crate::files::builtin::AT_THE_DESK;
use crate::files::course_file::CourseFile;
use crate::files::exercise_file::ExerciseFile;
use crate::files::{builtin_toml, shown};
use crate::questions::Pools;
use crate::text::excerpt;

/// The page has put the course's own files among the built-in ones.
fn ready_file(kind: &str, name: &str) -> PathBuf {
    Path::new(AT_THE_DESK).join(format!("exercises/{kind}/{name}.toml"))
}

pub fn plan_at(path: &Path) -> Result<Plan> {
    let mut file = CourseFile::read(path)?;
    file.label = shown(path.file_name().unwrap_or_default().as_ref());
    file.plan()
}

pub fn ready_plan(name: &str) -> Result<Plan> {
    plan_at(&ready_file("assignments", name))
}

pub fn ready_exercise(name: &str) -> Result<ExerciseFile> {
    let path = ready_file("programs", name);
    ensure!(
        path.is_file(),
        "this course has no exercise `{}`",
        excerpt(name, 100)
    );
    ExerciseFile::of(CourseFile::read(&path)?)
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Catalogue {
    assignments: Vec<Ready>,
    /// In teaching order.
    exercises: Vec<Ready>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Ready {
    name: String,
    title: String,
}

/// A file of the course that does not work is not offered.
pub fn catalogue(_: &mut Desk, _: Nothing) -> Result<Catalogue> {
    let assignments = builtin_toml("exercises/assignments").filter_map(|(name, _)| {
        Some(Ready {
            name: name.to_owned(),
            title: ready_plan(name).ok()?.title,
        })
    });
    let mut exercises = Vec::from_iter(
        builtin_toml("exercises/programs")
            .filter_map(|(name, _)| ready_exercise(name).ok()?.for_anybody().ok()),
    );
    exercises.sort_by_key(|it| it.rung.unwrap_or(u16::MAX));
    Ok(Catalogue {
        assignments: assignments.collect(),
        exercises: exercises
            .into_iter()
            .map(|it| Ready {
                name: it.name,
                title: it.title,
            })
            .collect(),
    })
}

/// Groups of questions, each as an assignment's file has it.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Groups {
    #[cfg_attr(test, ts(type = "object[]"))]
    groups: Vec<Value>,
}

/// For each group, why it cannot be dealt, if it cannot.
pub fn choices(_: &mut Desk, Groups { groups }: Groups) -> Result<Vec<Option<String>>> {
    let pools = Pools::default();
    let check = |group: Value| {
        let plan: Plan = serde_json::from_value(json!({ "title": "", "questions": [group] }))?;
        Dealer::with_pools(&plan.checked()?, 1, &pools)?.versions(3)?;
        anyhow::Ok(())
    };
    let fault = |error: anyhow::Error| for_the_form(&format!("{error:#}")).replace("Group 1: ", "");
    Ok(groups
        .into_iter()
        .map(|it| check(it).err().map(fault))
        .collect())
}
