//! The course's files as a release hands them out. A copy keeps them, to tell what its owner has changed.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::Path;
use std::{fs, io};

use anyhow::{Context, Result, ensure};

use crate::files::zipped::{unzipped, zipped};
use crate::files::{TEMPLATE_EXTENSIONS, builtin, slashed, stays_inside};
use crate::text::version::{VERSION, parse_json};

pub const ARCHIVE: &str = ".nim-course/original.zip";
const HEAD: &str = "version.json";
const MAX_MEGABYTES: u64 = 64;
/// That release kept no archive in its copies.
const B5298EB: &[u8] = include_bytes!("b5298eb.zip");

/// By their paths in a copy, with `/` between folders.
pub struct Original(pub BTreeMap<String, Vec<u8>>);

impl Original {
    pub fn of_this_release() -> Result<Self> {
        let readme = ("README.md", &include_bytes!("readme.md")[..]);
        let files = builtin::files().filter(|(path, _)| belongs_in_a_copy(path));
        let files = (files.chain([readme])).map(|(path, bytes)| (path.to_owned(), bytes.into()));
        let book = builtin::book()?.into_iter();
        let book = book.map(|(path, bytes)| (slashed(&path), bytes));
        Ok(Self(files.chain(book).collect()))
    }

    /// What the copy in the current folder was made from, or last brought up to.
    pub fn of_this_copy() -> Result<Self> {
        match fs::read(ARCHIVE) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Self::unzipped(B5298EB),
            read => (read.map_err(Into::into).and_then(|it| Self::unzipped(&it))).with_context(|| {
                format!("cannot read {ARCHIVE}; without that file, more of your files are kept as they are")
            }),
        }
    }

    fn unzipped(bytes: &[u8]) -> Result<Self> {
        let mut files = BTreeMap::from_iter(unzipped(Cursor::new(bytes), MAX_MEGABYTES, |_| true)?);
        ensure!(
            files.keys().map(Path::new).all(stays_inside),
            "it is damaged"
        );
        if let Some(head) = files.remove(HEAD) {
            parse_json::<serde::de::IgnoredAny>(HEAD, &String::from_utf8_lossy(&head))?;
        }
        Ok(Self(files))
    }

    pub fn zipped(&self) -> Result<Vec<u8>> {
        let head = (
            HEAD.to_owned(),
            format!("{{\"version\": {VERSION}}}").into_bytes(),
        );
        zipped([head].into_iter().chain(self.0.clone()).map(Ok))
    }
}

/// Only the files that take the place of ours, so that no edit is made in vain.
fn belongs_in_a_copy(path: &str) -> bool {
    match path.split_once('/') {
        Some(("templates", name)) => name
            .rsplit_once('.')
            .is_some_and(|(_, extension)| TEMPLATE_EXTENSIONS.contains(&extension)),
        Some(("exercises", name)) => name != "languages.toml" && !name.starts_with("harness/"),
        Some(_) => false,
        None => path.starts_with("LICENSE"),
    }
}
