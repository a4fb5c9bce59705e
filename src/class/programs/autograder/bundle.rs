//! The files of an autograder zip.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;

use super::{CheckerProgram, EXERCISE, LANGUAGES, Platform, SETTINGS, Settings, WORDING};
use crate::files::languages_file::harnesses;
use crate::files::zipped::zipped_with_programs;
use crate::files::{builtin, read_text};
use crate::referee::Exercise;
use crate::render::Sources;

const PROGRAM: &str = "bin/nim-check";

/// The checker's source goes in even beside `program`, for a platform on which that does not run.
pub fn bundle(
    exercise: &Exercise,
    settings: &Settings,
    overrides: Sources,
    languages_file: Option<&Path>,
    program: Option<CheckerProgram>,
) -> Result<Vec<u8>> {
    let mut files = BTreeMap::from([
        (SETTINGS.to_owned(), serde_json::to_vec_pretty(settings)?),
        (EXERCISE.to_owned(), exercise.source.clone().into_bytes()),
    ]);
    let other_entry = match settings.platform {
        Platform::Gradescope => "autograder.py",
        Platform::Classroom50 => "run_autograder",
    };
    for (name, script) in builtin::texts_under("templates/autograder") {
        if name != other_entry {
            // A checkout on Windows may have changed the line ends.
            files.insert(name.to_owned(), script.replace("\r\n", "\n").into_bytes());
        }
    }
    for (path, bytes) in builtin::checker_source() {
        files.insert(format!("checker/{path}"), bytes.to_vec());
    }
    files.extend(program.map(|it| (PROGRAM.to_owned(), it.0)));
    for (name, text) in overrides {
        files.insert(format!("{WORDING}/{name}"), text.into_bytes());
    }
    if let Some(path) = languages_file {
        for (name, text) in harnesses(path, false)? {
            files.insert(format!("languages/{name}"), text.into_bytes());
        }
        files.insert(LANGUAGES.to_owned(), read_text(path)?.into_bytes());
    }
    zipped_with_programs(files.into_iter().map(Ok), |name, bytes| {
        name == PROGRAM || (!name.contains('/') && bytes.starts_with(b"#!"))
    })
}
