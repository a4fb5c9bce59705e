//! Finding the files that students saved from a page, and the codes that they pasted in place of one.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::time::SystemTime;

use anyhow::{Context, Result, bail, ensure};
use zip::ZipArchive;

use super::source_of;
use crate::files::{PROSE, codes_at, has_extension, is_hidden, list_where, read_text, shown};
use crate::gradebook::{Coded, Directory, SavedFile, Submission, codes_in_prose};
use crate::text::encoding::decode;
use crate::text::excerpt;
use crate::text::toml_file::MAX_FILE_BYTES;

const MAX_FILES: usize = 20_000;
const MAX_ZIP_MEGABYTES: usize = 200;

struct Found {
    /// The way to it from within what the teacher gave.
    name: String,
    source: u64,
    modified: Option<SystemTime>,
    content: Coded,
}

/// Otherwise it can only be a spreadsheet with a column for each question.
pub fn holds_saved_files(path: &Path) -> bool {
    path.is_dir()
        || has_extension(path, &["json", "zip"])
        || !codes_at(path, &mut Vec::new()).is_empty()
}

/// Each student's from the oldest. One that `read` refuses gets a note.
pub fn read_saved_files<'a, W>(
    paths: impl Iterator<Item = &'a Path>,
    directory: &Directory,
    notes: &mut Vec<String>,
    mut read: impl FnMut(&SavedFile) -> Result<Submission<W>>,
) -> Result<Vec<Submission<W>>> {
    let (mut files, mut submissions) = (Vec::new(), Vec::new());
    for path in paths {
        let found = if has_extension(path, &["zip"]) {
            in_zip(path, notes)?
        } else {
            on_disk(path, notes)?
        };
        ensure!(
            !found.is_empty(),
            "{} holds no saved answers (.json files)",
            shown(path)
        );
        files.extend(found);
    }
    files.sort_by_cached_key(|file| {
        (
            copy_number(&file.name, directory),
            file.modified,
            file.name.clone(),
        )
    });
    for file in files {
        let place = file.content.place.clone();
        match file.content.submission(file.name, &mut read) {
            Ok(mut saved) => {
                saved.origin.source = file.source;
                submissions.push(saved);
            }
            Err(error) => notes.push(format!("{place} was not marked: {error:#}.")),
        }
    }
    Ok(submissions)
}

/// A browser adds ` (1)` to a repeated download, and Canvas `-1`.
fn copy_number(name: &str, directory: &Directory) -> u64 {
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    let in_brackets = stem
        .strip_suffix(')')
        .and_then(|rest| rest.rsplit_once('('));
    let after_id = stem
        .rsplit_once("answers-")
        .filter(|(_, id)| !directory.knows(id))
        .and_then(|(_, id)| id.rsplit_once('-'));
    in_brackets
        .or(after_id)
        .and_then(|(_, number)| number.parse().ok())
        .unwrap_or(0)
}

fn left_out(place: &str) -> String {
    format!("{place} is not a file of saved answers, and was left out.")
}

/// A platform's download may keep each student's file in a folder of its own.
fn on_disk(top: &Path, notes: &mut Vec<String>) -> Result<Vec<Found>> {
    let mut named = vec![(top.to_owned(), top.file_name().unwrap_or_default().into())];
    if top.is_dir() {
        let mut seen = 0;
        let names = list_where(top, |name| {
            seen += 1;
            seen <= MAX_FILES && !is_hidden(name) && !top.join(name).is_symlink()
        })?;
        ensure!(
            seen <= MAX_FILES,
            "{} holds more than {MAX_FILES} files",
            shown(top)
        );
        named = names.into_iter().map(|it| (top.join(&it), it)).collect();
    }
    let mut files = Vec::new();
    for (path, name) in named {
        let contents = match has_extension(&path, &["json"]) {
            true => vec![Coded::alone(shown(&path), read_text(&path))],
            false => codes_at(&path, notes),
        };
        notes.extend(contents.is_empty().then(|| left_out(&shown(&path))));
        files.extend(contents.into_iter().map(|content| Found {
            name: name.to_string_lossy().into_owned(),
            source: source_of(&path),
            modified: path.metadata().and_then(|it| it.modified()).ok(),
            content,
        }));
    }
    Ok(files)
}

fn in_zip(path: &Path, notes: &mut Vec<String>) -> Result<Vec<Found>> {
    let zip = shown(path);
    let file = File::open(path).with_context(|| format!("cannot read {zip}"))?;
    let Ok(mut archive) = ZipArchive::new(std::io::BufReader::new(file)) else {
        bail!("{zip} is damaged, or is not a zip archive");
    };
    ensure!(
        archive.len() <= MAX_FILES,
        "{zip} holds more than {MAX_FILES} files"
    );
    let (mut files, mut unpacked) = (Vec::new(), 0);
    for index in 0..archive.len() {
        let name = archive
            .by_index_data(index)?
            .name()
            .unwrap_or_default()
            .replace('\\', "/");
        let place = format!("{zip}, {}", excerpt(&name, 300));
        if name.ends_with('/')
            || name
                .split('/')
                .any(|part| part.starts_with('.') || part == "__MACOSX")
        {
            continue;
        }
        let is_prose = has_extension(Path::new(&name), &PROSE);
        if !is_prose && !has_extension(Path::new(&name), &["json"]) {
            notes.push(left_out(&place));
            continue;
        }
        let mut read = || {
            let mut bytes = Vec::new();
            archive
                .by_index(index)?
                .take(MAX_FILE_BYTES as u64 + 1)
                .read_to_end(&mut bytes)?;
            unpacked += bytes.len();
            ensure!(
                bytes.len() <= MAX_FILE_BYTES,
                "the file is larger than 1 MB"
            );
            Ok(decode(&bytes).text)
        };
        let text = read();
        ensure!(
            unpacked <= MAX_ZIP_MEGABYTES << 20,
            "{zip} unpacks to more than {MAX_ZIP_MEGABYTES} MB"
        );
        let source = source_of(path) ^ crate::random::fingerprint(&name);
        let contents = match text {
            Ok(text) if is_prose => codes_in_prose(&place, &text),
            text => vec![Coded::alone(place.clone(), text)],
        };
        notes.extend(contents.is_empty().then(|| left_out(&place)));
        files.extend(contents.into_iter().map(|content| Found {
            name: name.clone(),
            source,
            modified: None,
            content,
        }));
    }
    Ok(files)
}
