//! The best score on each named exercise, kept in the user's data folder.

use std::collections::BTreeMap;
use std::env;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::exercises::ready_exercises;
use crate::files::notices::warn;
use crate::files::{read_text, shown, write_whole};
use crate::referee::{Exercise, Report};
use crate::text::version::{VERSION, parse_json};

const FOLDER_VARIABLE: &str = "NIM_CHECK_DATA";
const FILE: &str = "progress.json";

#[derive(Default, Serialize, Deserialize)]
pub struct Progress {
    version: u64,
    best_scores: BTreeMap<String, u32>,
    /// Fields that a later release added, which must survive a save.
    #[serde(flatten)]
    others: BTreeMap<String, Value>,
}

impl Progress {
    /// Empty, with a warning, if the file cannot be used.
    pub fn load() -> Self {
        let loaded = folder().and_then(|folder| Self::read(&folder.join(FILE)));
        loaded.unwrap_or_else(|error| {
            warn(format_args!("your scores are not shown: {error:#}"));
            Self::default()
        })
    }

    pub fn best(&self, exercise: &Exercise) -> Option<u32> {
        self.best_scores.get(&exercise.name).copied()
    }

    pub fn is_done(&self, exercise: &Exercise) -> bool {
        self.best(exercise) >= Some(exercise.max_score())
    }

    /// The first unfinished rung above the highest finished one, or else the lowest gap.
    pub fn next<'a>(&self, ladder: &'a [Exercise]) -> Option<&'a Exercise> {
        let highest = ladder.iter().rposition(|it| self.is_done(it));
        self.next_after(ladder, highest).map(|at| &ladder[at])
    }

    /// The place of the first unfinished rung above `at`, or else below it.
    pub fn next_after(&self, ladder: &[Exercise], at: Option<usize>) -> Option<usize> {
        let (above, below) = (at.map_or(0, |at| at + 1)..ladder.len(), 0..at.unwrap_or(0));
        above.chain(below).find(|&at| !self.is_done(&ladder[at]))
    }

    fn read(path: &Path) -> Result<Self> {
        if !path.exists() {
            return Ok(Self::default());
        }
        parse_json(&shown(path), &read_text(path)?)
            .map_err(|error| anyhow::anyhow!("{error}; delete it to start afresh"))
    }
}

/// Keeps the score if `asked_for` is an exercise's name, not a path. A failure is only a warning.
pub fn record(asked_for: &str, report: &Report) {
    if let (Ok(ready), Some(score)) = (ready_exercises(), report.score)
        && let Some(entry) = ready.get(asked_for)
        && let Err(error) = save(&entry.name, score)
    {
        warn(format_args!("this score was not saved: {error:#}"));
    }
}

fn save(name: &str, score: u32) -> Result<()> {
    let folder = folder()?;
    let path = folder.join(FILE);
    let failure = || format!("cannot write {}", shown(&path));
    fs::create_dir_all(&folder).with_context(failure)?;
    // Two terminals may finish grading at once.
    let lock = File::create(folder.join("progress.lock")).with_context(failure)?;
    lock.lock().with_context(failure)?;

    let mut progress = Progress::read(&path)?;
    if progress.best_scores.get(name) >= Some(&score) {
        return Ok(());
    }
    progress.version = VERSION;
    progress.best_scores.insert(name.to_owned(), score);
    // Renaming would replace even a read-only file.
    let is_read_only = path.metadata().is_ok_and(|it| it.permissions().readonly());
    ensure!(!is_read_only, "{} is read-only", shown(&path));
    write_whole(
        &path,
        (serde_json::to_string_pretty(&progress)? + "\n").as_bytes(),
    )
}

fn folder() -> Result<PathBuf> {
    if let Some(chosen) = env::var_os(FOLDER_VARIABLE).filter(|it| !it.is_empty()) {
        return Ok(chosen.into());
    }
    let (variable, below_home) = if cfg!(windows) {
        ("APPDATA", "AppData/Roaming")
    } else if cfg!(target_os = "macos") {
        ("XDG_DATA_HOME", "Library/Application Support")
    } else {
        ("XDG_DATA_HOME", ".local/share")
    };
    let in_home = env::home_dir().map(|home| home.join(below_home));
    // A relative path would land in the student's folder.
    [env::var_os(variable).map(PathBuf::from), in_home]
        .into_iter()
        .flatten()
        .find(|base| base.is_absolute())
        .map(|base| base.join("nim-check"))
        .with_context(|| format!("there is no home folder; set {FOLDER_VARIABLE} to a folder"))
}
