//! Files and folders, seen alike whether they lie on disk or came from an archive.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use unicode_normalization::UnicodeNormalization;

use super::refusal::{Problem, Unusable};
use crate::files::{read_up_to, shown};
use crate::runner::{Languages, is_environment};
use crate::text::excerpt;

const CLUTTER: [&str; 5] = [
    "__MACOSX",
    "__pycache__",
    "node_modules",
    "Thumbs.db",
    "desktop.ini",
];
const MAX_NAMES_SHOWN: usize = 8;
const MAX_BYTES_PEEKED: usize = 64 << 10;

#[derive(Clone)]
pub struct Item {
    pub name: String,
    pub kind: Kind,
}

#[derive(Clone)]
pub enum Kind {
    /// Where the bytes are. That file's own name may be another.
    File(PathBuf),
    /// A folder on disk, listed only when needed.
    Folder(PathBuf),
    /// A folder of an archive.
    Listed(Vec<Item>),
    Unusable(Unusable),
    /// A remark on an archive that is nobody's file.
    Remark(Problem),
}

impl Item {
    pub fn new(name: &str, kind: Kind) -> Self {
        Self {
            name: name.nfc().collect(),
            kind,
        }
    }

    fn is_folder(&self) -> bool {
        matches!(self.kind, Kind::Folder(_) | Kind::Listed(_))
    }

    /// Whether it is a virtual environment of Python's, whatever its name.
    pub fn is_environment(&self) -> bool {
        match &self.kind {
            Kind::Folder(folder) => is_environment(folder),
            Kind::Listed(items) => items.iter().any(|item| item.name == "pyvenv.cfg"),
            _ => false,
        }
    }

    pub fn has_extension(&self, wanted: &str) -> bool {
        let extension = Path::new(&self.name).extension();
        !self.is_folder() && extension.is_some_and(|it| it.eq_ignore_ascii_case(wanted))
    }

    pub fn is_source(&self, languages: &Languages) -> bool {
        !self.is_folder() && languages.is_source(Path::new(&self.name))
    }

    pub fn may_hold_program(&self, languages: &Languages) -> bool {
        self.is_folder() || self.has_extension("zip") || self.is_source(languages)
    }

    /// A folder keeps its whole name, since `ada.lovelace` has no extension.
    pub fn stem(&self) -> &str {
        match self.name.rsplit_once('.') {
            Some((stem, _)) if !self.is_folder() => stem.strip_suffix(".tar").unwrap_or(stem),
            _ => &self.name,
        }
    }

    /// The start of a file, as a clue. An unreadable file gives none.
    pub fn peek(&self) -> String {
        let Kind::File(path) = &self.kind else {
            return String::new();
        };
        let bytes = read_up_to(path, MAX_BYTES_PEEKED).unwrap_or_default();
        String::from_utf8_lossy(&bytes).nfc().collect()
    }
}

/// Left by operating systems and tools, and never a student's name.
pub fn is_clutter(name: &str) -> bool {
    name.starts_with('.') || CLUTTER.contains(&name)
}

/// In order of name, without clutter.
pub fn in_folder(folder: &Path) -> Result<Vec<Item>> {
    let unreadable = || format!("cannot read {}", shown(folder));
    let mut items = Vec::new();
    for entry in folder.read_dir().with_context(unreadable)? {
        let entry = entry.with_context(unreadable)?;
        let kind = match entry.file_type().with_context(unreadable)? {
            it if it.is_dir() => Kind::Folder(entry.path()),
            it if it.is_file() => Kind::File(entry.path()),
            it if it.is_symlink() => Kind::Unusable(Unusable::Link),
            _ => Kind::Unusable(Unusable::Special),
        };
        let name = entry.file_name();
        // Stray bytes are spelt out, so that two such names do not become one.
        let name = name.to_str().map_or_else(
            || name.as_encoded_bytes().escape_ascii().to_string(),
            str::to_owned,
        );
        if !is_clutter(&name) {
            items.push(Item::new(&name, kind));
        }
    }
    items.sort_by(|one, other| one.name.cmp(&other.name));
    Ok(items)
}

/// A name made fit for a reason or a note.
pub fn shortened(name: &str) -> String {
    excerpt(name, 160)
}

/// The same for several.
pub fn listed<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let mut names = names.into_iter();
    let first = names.by_ref().take(MAX_NAMES_SHOWN);
    let mut shown: Vec<_> = first.map(shortened).collect();
    shown.extend(names.next().map(|_| "…".to_owned()));
    shown.join(", ")
}
