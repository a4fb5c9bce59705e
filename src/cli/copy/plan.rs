//! What an update does to each file of the copy in the current folder.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::{fs, io};

use anyhow::{Context, Result};

use super::original::Original;
use crate::cli::own_course;
use crate::files::shown;

#[derive(Default)]
pub struct Plan<'a> {
    pub added: Vec<(PathBuf, &'a [u8])>,
    pub replaced: Vec<(PathBuf, &'a [u8])>,
    pub removed: Vec<PathBuf>,
    /// The teacher's files, of which ours have changed too.
    pub kept: Vec<Kept<'a>>,
    /// Whether the folder has any file, besides the licences, that a copy has.
    pub is_a_copy: bool,
}

pub struct Kept<'a> {
    pub path: PathBuf,
    pub before: Option<&'a [u8]>,
    pub now: Option<&'a [u8]>,
}

/// Git, or an editor that only saved a file, may have changed its line endings or added a mark.
fn is_same(one: Option<&[u8]>, other: Option<&[u8]>) -> bool {
    let plain = |bytes: &[u8]| {
        let unmarked = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        Vec::from_iter(unmarked.iter().copied().filter(|&byte| byte != b'\r'))
    };
    one.map(plain) == other.map(plain)
}

/// Our folders, and where `book.toml` may have put them.
fn own_folders() -> Result<[(&'static str, PathBuf); 3]> {
    let named =
        |key: &'static str| anyhow::Ok((key, own_course::folder(key)?.unwrap_or(key.into())));
    Ok([
        named("templates")?,
        named("exercises")?,
        ("book/src", "book/src".into()),
    ])
}

/// The folder that a file belongs in, and the file.
fn place_of(name: &str, folders: &[(&str, PathBuf)]) -> (PathBuf, PathBuf) {
    let inside = folders.iter().find_map(|(ours, theirs)| {
        let below = name.strip_prefix(ours)?.strip_prefix('/')?;
        Some((theirs.clone(), theirs.join(below)))
    });
    inside.unwrap_or((".".into(), name.into()))
}

impl<'a> Plan<'a> {
    pub fn between(earlier: &'a Original, current: &'a Original) -> Result<Self> {
        let (mut plan, folders) = (Self::default(), own_folders()?);
        for name in BTreeSet::from_iter(earlier.0.keys().chain(current.0.keys())) {
            let [before, now] = [earlier, current].map(|it| it.0.get(name).map(Vec::as_slice));
            let (folder, path) = place_of(name, &folders);
            let own = match fs::read(&path) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => None,
                read => Some(read.with_context(|| format!("cannot read {}", shown(&path)))?),
            };
            let own = own.as_deref();
            let is_ours = own.is_some() && (is_same(own, before) || is_same(own, now));
            plan.is_a_copy |= is_ours && !name.starts_with("LICENSE");
            match (own, now) {
                _ if is_same(before, now) || is_same(own, now) => {}
                (None, Some(now)) if before.is_none() && folder.is_dir() => {
                    plan.added.push((path, now));
                }
                // What the teacher has deleted stays deleted.
                (None, _) => {}
                (Some(_), _) if !is_ours => plan.kept.push(Kept { path, before, now }),
                (Some(_), Some(now)) => plan.replaced.push((path, now)),
                (Some(_), None) => plan.removed.push(path),
            }
        }
        Ok(plan)
    }
}
