//! `nim-course new`: a copy of the course, for a teacher to edit.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;

use super::original::{ARCHIVE, Original};
use crate::cli::new_files::write_new;
use crate::cli::print;
use crate::files::shown;

const ADVICE: &str = "choose a new or empty folder";

#[derive(Args)]
pub struct New {
    /// A new or empty folder
    dir: PathBuf,
}

pub fn new(arguments: &New) -> Result<()> {
    let folder = &arguments.dir;
    ensure_empty(folder)?;
    let original = Original::of_this_release()?;
    let archive = (ARCHIVE.to_owned(), original.zipped()?);
    let files = original.0.into_iter().chain([archive]);
    let files = Vec::from_iter(files.map(|(path, content)| (folder.join(path), content)));
    write_new(&files, ADVICE)?;
    print(format_args!(
        "Copied the course to {}. Its README.md says what to edit.\n\
         To see your changes as you make them, go into that folder and run: nim-course serve",
        shown(folder)
    ))
}

/// Hidden entries, such as `.git`, do not count.
fn ensure_empty(folder: &Path) -> Result<()> {
    if folder.symlink_metadata().is_err() {
        return Ok(());
    }
    ensure!(
        folder.is_dir(),
        "{} is not a folder; {ADVICE}",
        shown(folder)
    );
    let failure = || format!("cannot read the folder {}", shown(folder));
    for entry in fs::read_dir(folder).with_context(failure)? {
        let name = entry.with_context(failure)?.file_name();
        if !name.as_encoded_bytes().starts_with(b".") {
            bail!(
                "{} is not empty, so nothing was written; {ADVICE}",
                shown(folder)
            );
        }
    }
    Ok(())
}
