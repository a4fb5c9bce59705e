//! Saves a site to a folder, removing only what an earlier build put there.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::{Course, Options, Site};
use crate::book::{files, shown_relative};
use crate::files::{interrupt, lock, resolved, stays_inside};

const MANIFEST: &str = ".nim-course-site.json";
const VERSION: u32 = 1;
/// Starts the name of every draft folder, such as a killed build leaves.
const DRAFTS: &str = ".nim-course-";
const LOCKED_DRAFT: &str = ".nim-course-draft";

/// Marks a folder as a site of ours.
#[derive(Serialize, Deserialize)]
struct Manifest {
    version: u32,
    files: BTreeSet<String>,
}

pub fn build(course: &Course, out: &Path, pyodide: Option<PathBuf>) -> Result<()> {
    let out = resolved(out);
    for input in course.inputs().iter().map(|input| resolved(input)) {
        ensure!(
            !input.starts_with(&out) && !out.starts_with(&input),
            "the site in {} would mix with the course's source, {}; choose another folder with --out",
            shown_relative(&out),
            shown_relative(&input)
        );
    }
    earlier_files(&out)?;
    let site = course.render(&Options {
        is_served: false,
        pyodide,
    })?;
    interrupt::deferred(|| save(&site, &out))
}

fn earlier_files(out: &Path) -> Result<BTreeSet<String>> {
    let manifest = out.join(MANIFEST);
    if manifest.exists() {
        let is_sound = |it: &Manifest| {
            it.version == VERSION && it.files.iter().map(Path::new).all(stays_inside)
        };
        return match serde_json::from_slice(&files::read(&manifest)?) {
            Ok(earlier) if is_sound(&earlier) => Ok(earlier.files),
            _ => bail!(
                "{} is damaged or comes from a newer nim-course; remove the site, or choose another folder with --out",
                shown_relative(&manifest)
            ),
        };
    }
    if out.exists() {
        let mut entries = fs::read_dir(out)
            .with_context(|| format!("cannot use {} as a folder", shown_relative(out)))?;
        ensure!(
            entries.all(|entry| entry.is_ok_and(|it| is_draft(&it.path()))),
            "{} is not empty, and is not a site that nim-course built; choose another folder with --out",
            shown_relative(out)
        );
    }
    Ok(BTreeSet::new())
}

/// b5298eb ended a draft's name with six random letters.
fn is_draft(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    path.is_dir()
        && (name == LOCKED_DRAFT
            || name
                .strip_prefix(DRAFTS)
                .is_some_and(|rest| rest.len() == 6))
}

fn save(site: &Site, out: &Path) -> Result<()> {
    let drafts = out.join(LOCKED_DRAFT);
    files::create_folder(&drafts)?;
    let busy = || {
        format!(
            "another run is building in {}; wait for it, or stop it",
            shown_relative(out)
        )
    };
    let _lock = lock(&drafts.join(".lock"), busy)?;
    let saved = replace(site, out, &drafts);
    for entry in fs::read_dir(out)?
        .flatten()
        .filter(|it| is_draft(&it.path()))
    {
        let _ = fs::remove_dir_all(entry.path());
    }
    saved
}

fn replace(site: &Site, out: &Path, drafts: &Path) -> Result<()> {
    let old = &earlier_files(out)?;
    if let Some(name) = site
        .keys()
        .find(|name| !old.contains(*name) && *name != MANIFEST && out.join(name).is_file())
    {
        bail!(
            "{} is not ours, and the site now has such a file; move it away",
            shown_relative(&out.join(name))
        );
    }
    // Everything is written before anything is replaced, so a full disk spares the old site.
    for (name, content) in site {
        files::write(&drafts.join(name), content)?;
    }
    let place = |name: &str| {
        let target = out.join(name);
        target.parent().map_or(Ok(()), files::create_folder)?;
        fs::rename(drafts.join(name), &target)
            .with_context(|| format!("cannot write {}", shown_relative(&target)))
    };
    let record = |files: BTreeSet<String>| {
        let json = serde_json::to_vec_pretty(&Manifest {
            version: VERSION,
            files,
        })?;
        files::write(&drafts.join(MANIFEST), &json)?;
        place(MANIFEST)
    };

    let new: BTreeSet<String> = site
        .keys()
        .filter(|name| *name != MANIFEST)
        .cloned()
        .collect();
    record(old | &new)?;
    for stale in old
        .difference(&new)
        .map(|name| out.join(name))
        .filter(|file| file.is_file())
    {
        fs::remove_file(&stale)
            .with_context(|| format!("cannot remove {}", shown_relative(&stale)))?;
        // As far up as the folders are empty.
        let _ = stale.ancestors().skip(1).try_for_each(fs::remove_dir);
    }
    new.iter().try_for_each(|name| place(name))?;
    record(new)
}
