//! Telling what kind of work a folder holds, and opening one that the teacher brings.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

use super::catalogue::ready_exercise;
use super::{Desk, Nothing, piece_folder};
use crate::assignment::Assignment;
use crate::class::progress::PROGRESS;
use crate::class::sheets::{self, read_assignment};
use crate::class::{RECORD, RESULTS};
use crate::files::exercise_file::ExerciseFile;
use crate::files::zipped::unzipped;
use crate::files::{has_extension, list, shown, stays_inside};
use crate::gradebook::Subject;
use crate::text::version::parse_json;

const MAX_MEGABYTES: u64 = 300;
/// The desk makes these again when they are asked for.
const REMADE: [&str; 3] = ["sheets", "keys", "quiz"];
const MARKERS: [&str; 3] = [sheets::RECORD, RECORD, RESULTS];

pub enum Piece {
    Sheets(Assignment),
    Programs(ExerciseFile),
    /// With its title.
    Progress(String),
}

/// What a record says that it is about, or else the results of b5298eb.
#[derive(Deserialize)]
struct Head {
    subject: Option<Subject>,
    exercise: Option<String>,
}

impl Piece {
    pub fn read() -> Result<Self> {
        let folder = piece_folder();
        let name = MARKERS.into_iter().find(|it| folder.join(it).is_file());
        let name = name.context("this is not a saved piece of work")?;
        if name == sheets::RECORD {
            return read_assignment(folder).map(Self::Sheets);
        }
        match parse_json(name, &fs::read_to_string(folder.join(name))?)? {
            Head {
                subject: Some(it), ..
            } if it.stamps.contains_key(PROGRESS) => Ok(Self::Progress(it.title)),
            Head { subject, exercise } => {
                let exercise = subject
                    .and_then(|mut it| it.stamps.remove("exercise"))
                    .or(exercise);
                let exercise = exercise.context("these marks need their assignment; open the folder that holds `assignment.json`")?;
                ready_exercise(&exercise).map(Self::Programs)
            }
        }
    }

    pub fn assignment() -> Result<Assignment> {
        match Self::read()? {
            Self::Sheets(assignment) => Ok(assignment),
            _ => bail!("this work has no sheets"),
        }
    }

    pub fn exercise() -> Result<ExerciseFile> {
        match Self::read()? {
            Self::Programs(file) => Ok(file),
            _ => bail!("this work has no programs"),
        }
    }

    /// The way from the piece's folder to its grades.
    pub fn grades(&self) -> &'static str {
        if let Self::Sheets(_) = self {
            "marks/"
        } else {
            ""
        }
    }
}

/// Makes the piece from the zip, or the folder, that was given.
pub fn open(_: &mut Desk, _: Nothing) -> Result<()> {
    let files = match &list(".".as_ref())?[..] {
        [only] if has_extension(only, &["zip"]) => in_zip(only).with_context(|| shown(only))?,
        names => names
            .iter()
            .map(|it| Ok((it.clone(), fs::read(it)?)))
            .collect::<Result<_>>()?,
    };
    let markers = files
        .iter()
        .map(|it| &it.0)
        .filter(|path| MARKERS.iter().any(|it| path.ends_with(it)));
    let mut tops = Vec::from_iter(markers.filter_map(|it| it.parent()));
    tops.sort_by_key(|it| it.iter().count());
    let top = tops.first().context(
        "this is not work that the desk saved, nor a folder that `assign` or `class` wrote",
    )?;
    ensure!(
        tops.iter().all(|it| it.starts_with(top)),
        "this holds several pieces of work; open one at a time"
    );
    for (path, bytes) in &files {
        if let Some(inner) = path
            .strip_prefix(top)
            .ok()
            .filter(|path| !REMADE.iter().any(|it| path.starts_with(it)))
        {
            let path = piece_folder().join(inner);
            fs::create_dir_all(path.parent().unwrap_or(&path))?;
            fs::write(path, bytes)?;
        }
    }
    Piece::read().map(drop)
}

fn in_zip(path: &Path) -> Result<Vec<(PathBuf, Vec<u8>)>> {
    let is_wanted = |name: &str| stays_inside(name.as_ref()) && !name.starts_with("__MACOSX");
    let files = unzipped(File::open(path)?, MAX_MEGABYTES, is_wanted)?;
    Ok(files.into_iter().map(|it| (it.0.into(), it.1)).collect())
}
