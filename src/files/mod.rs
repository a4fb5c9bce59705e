//! Reading and writing files: the built-in ones, and a teacher's own that take their place.

pub mod builtin;
pub mod course_file;
pub mod exercise_file;
pub mod game_file;
#[cfg(feature = "sheets")]
#[cfg_attr(target_os = "wasi", path = "no_interrupt.rs")]
pub mod interrupt;
#[cfg(feature = "check")]
pub mod languages_file;
pub mod notices;
pub mod output;
pub mod stamps;
#[cfg(feature = "sheets")]
pub mod web;
pub mod wording;
pub mod zipped;

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::gradebook::{Coded, Roster, Spreadsheet, codes_in_prose, read_codes, read_roster};
use crate::render::Sources;
use crate::text::encoding::decode;
use crate::text::toml_file::MAX_FILE_BYTES;
use crate::text::{excerpt, join};

/// A file, and eight folders above it.
const MAX_PATH_PARTS: usize = 9;

/// The kinds of file in which a code may stand anywhere.
pub const PROSE: [&str; 4] = ["txt", "html", "htm", "eml"];
/// The kinds of template that a teacher can replace.
pub const TEMPLATE_EXTENSIONS: [&str; 6] = ["txt", "html", "css", "js", "xml", "typ"];

/// A path as it is safe to print.
pub fn shown(path: &Path) -> String {
    excerpt(&path.display().to_string(), 400)
}

/// The name of what a file holds, such as an exercise, as it is safe to print.
pub fn shown_stem(path: &Path) -> String {
    excerpt(&path.file_stem().unwrap_or_default().to_string_lossy(), 100)
}

/// A relative path with `/` between its folders, on every system.
pub fn slashed(path: &Path) -> String {
    join(path.iter().map(|part| part.to_string_lossy()), "/")
}

/// One byte more than `limit` at most, so that the caller can refuse a file without holding it.
pub fn read_up_to(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", shown(path)))?;
    Ok(bytes)
}

pub fn read_text(path: &Path) -> Result<String> {
    let bytes = read_up_to(path, MAX_FILE_BYTES)?;
    if bytes.len() > MAX_FILE_BYTES {
        bail!("{}: the file is larger than 1 MB", shown(path));
    }
    Ok(decode(&bytes).text)
}

pub fn read_spreadsheet(path: &Path) -> Result<Spreadsheet> {
    Ok(Spreadsheet {
        name: shown(path),
        bytes: read_up_to(path, Spreadsheet::MAX_BYTES)?,
    })
}

pub fn is_hidden(path: &Path) -> bool {
    (path.file_name()).is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

pub fn has_extension(path: &Path, any_of: &[&str]) -> bool {
    let own = path.extension().unwrap_or_default();
    any_of.iter().any(|it| own.eq_ignore_ascii_case(it))
}

/// The work that was pasted into a form or a message. A file that cannot be read has none.
pub fn codes_at(path: &Path, notes: &mut Vec<String>) -> Vec<Coded> {
    let is_prose = has_extension(path, &PROSE);
    let may_hold = is_prose || has_extension(path, &["csv", "tsv", "xlsx"]);
    match may_hold.then(|| read_spreadsheet(path)) {
        Some(Ok(file)) if is_prose => codes_in_prose(&file.name, &decode(&file.bytes).text),
        Some(Ok(file)) => read_codes(&file, notes),
        _ => Vec::new(),
    }
}

/// The files below `folder` with one of the `extensions`, by their paths from there.
/// A folder that does not exist has none.
pub fn read_folder(folder: &Path, extensions: &[&str]) -> Result<Sources> {
    let mut sources = Sources::new();
    if let Ok(false) = folder.try_exists() {
        return Ok(sources);
    }
    let is_wanted = |name: &Path| !is_hidden(name) && name.iter().count() <= MAX_PATH_PARTS;
    for name in list_where(folder, is_wanted)? {
        if extensions
            .iter()
            .any(|it| name.extension() == Some(it.as_ref()))
        {
            sources.insert(slashed(&name), read_text(&folder.join(name))?);
        }
    }
    Ok(sources)
}

pub fn template_overrides(folder: &Path) -> Result<Sources> {
    read_folder(folder, &TEMPLATE_EXTENSIONS)
}

/// A copy of the course holds every template, and a page needs only those that were edited.
pub fn edited_templates(mut overrides: Sources) -> Sources {
    for (name, text) in builtin::texts_under("templates") {
        if overrides.get(name).is_some_and(|own| own == text) {
            overrides.remove(name);
        }
    }
    overrides
}

/// The built-in TOML files directly in `folder`, by their names without the extension.
pub fn builtin_toml(folder: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
    builtin::texts_under(folder)
        .filter_map(|(file, text)| Some((file.strip_suffix(".toml")?, text)))
}

/// Writes a report. A slip such as `--html player.py` must not cost the student their program.
pub fn write_page(path: &Path, page: &str) -> Result<()> {
    let is_page = has_extension(path, &["html", "htm"]);
    if !is_page && path.is_file() {
        bail!(
            "{} exists and is not a web page; choose a name that ends in .html",
            shown(path)
        );
    }
    fs::write(path, page).with_context(|| format!("cannot write {}", shown(path)))
}

/// Writes a file in one step, so that a kill or a full disk never leaves half of it. One that was
/// there keeps its permissions, and a link to it stays a link.
pub fn write_whole(path: &Path, content: &[u8]) -> Result<()> {
    let old = path.metadata().ok().filter(|it| it.is_file());
    let target = old
        .as_ref()
        .and_then(|_| path.canonicalize().ok())
        .unwrap_or(path.to_owned());
    let mut draft = target.clone().into_os_string();
    draft.push(".part");
    let write = || {
        let mut file = File::create(&draft)?;
        file.write_all(content)?;
        if let Some(old) = &old {
            if file.metadata()?.permissions() != old.permissions() {
                file.set_permissions(old.permissions())?;
            }
            file.sync_all()?;
        }
        fs::rename(&draft, &target)
    };
    write()
        .inspect_err(|_| drop(fs::remove_file(&draft)))
        .with_context(|| format!("cannot write {}", shown(path)))
}

pub fn roster_at(path: &Path) -> Result<Roster> {
    read_roster(&read_spreadsheet(path)?)
}

/// With no file, it has nobody on it.
pub fn roster_if_given(path: Option<&Path>) -> Result<Roster> {
    path.map_or_else(|| Ok(Roster::default()), roster_at)
}

/// The files below `folder`, relative to it.
pub fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    list_where(folder, |_| true)
}

/// As [`list`], without the files and whole folders that `keeps` turns down.
pub fn list_where(folder: &Path, mut keeps: impl FnMut(&Path) -> bool) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    let mut pending = vec![PathBuf::new()];
    while let Some(below) = pending.pop() {
        let full = folder.join(&below);
        let failure = || format!("cannot read the folder {}", shown(&full));
        for entry in fs::read_dir(&full).with_context(failure)? {
            let name = below.join(entry.with_context(failure)?.file_name());
            match (keeps(&name), folder.join(&name).is_dir()) {
                (true, true) => pending.push(name),
                (true, false) => files.push(name),
                (false, _) => {}
            }
        }
    }
    Ok(files)
}

/// The absolute path without links or `..`, for a file that need not exist yet.
pub fn resolved(path: &Path) -> PathBuf {
    let mut real = PathBuf::new();
    for part in std::path::absolute(path)
        .as_deref()
        .unwrap_or(path)
        .components()
    {
        if part == Component::ParentDir {
            real.pop();
        } else {
            real.push(part);
        }
        if real.has_root() {
            real = real.canonicalize().unwrap_or(real);
        }
    }
    real
}

/// Whether `path`, joined to any folder, stays inside it.
pub fn stays_inside(path: &Path) -> bool {
    path.components()
        .all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
}

/// Holds the lock until it is dropped; the system lets go of it even after a kill.
/// `busy` is the refusal if another run has it.
pub fn lock(path: &Path, busy: impl FnOnce() -> String) -> Result<File> {
    let file = File::create(path).with_context(|| format!("cannot write {}", shown(path)))?;
    // A network drive may have no locks, which is no reason not to work.
    if let Err(fs::TryLockError::WouldBlock) = file.try_lock() {
        bail!(busy());
    }
    Ok(file)
}
