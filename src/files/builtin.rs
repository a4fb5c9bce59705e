//! The files that `build.rs` embeds, by their path in the repository.

use crate::render::{Sources, Templates};

#[cfg(not(target_os = "wasi"))]
static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/builtin.rs"));

/// Where the desk puts them, so that a change of wording needs no new build of its engine.
pub const AT_THE_DESK: &str = "/builtin";

#[cfg(target_os = "wasi")]
static FILES: std::sync::LazyLock<Vec<(&str, &[u8])>> = std::sync::LazyLock::new(|| {
    let folder = std::path::Path::new(AT_THE_DESK);
    let mut names = super::list(folder).expect("the desk supplies them");
    names.sort();
    let read = |name: std::path::PathBuf| {
        let bytes = std::fs::read(folder.join(&name)).expect("it was just listed");
        (&*name.display().to_string().leak(), &*bytes.leak())
    };
    names.into_iter().map(read).collect()
});

pub fn files() -> impl Iterator<Item = (&'static str, &'static [u8])> {
    FILES.iter().copied()
}

/// The files below `folder`, in order of name, with paths relative to it.
pub fn files_under(folder: &str) -> impl Iterator<Item = (&'static str, &'static [u8])> {
    files().filter_map(move |(path, bytes)| {
        Some((path.strip_prefix(folder)?.strip_prefix('/')?, bytes))
    })
}

/// As [`files_under`], for the files that are text.
pub fn texts_under(folder: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
    files_under(folder).filter_map(|(path, bytes)| Some((path, str::from_utf8(bytes).ok()?)))
}

/// A package from which `nim-check` alone can be built.
#[cfg(feature = "check")]
pub fn checker_source() -> impl Iterator<Item = (&'static str, &'static [u8])> {
    files().filter(|(path, _)| !path.starts_with("book/"))
}

/// The built-in templates, except where `overrides` has its own.
pub fn templates_with(overrides: Sources) -> Templates {
    let builtin = texts_under("templates").map(|(name, text)| (name.to_owned(), text.to_owned()));
    Templates::new(builtin.collect(), overrides)
}

/// The course's lessons and `book.toml`, by their paths in the repository.
#[cfg(feature = "course")]
pub fn book() -> anyhow::Result<Vec<(std::path::PathBuf, Vec<u8>)>> {
    use std::{fs, path::Path};
    let Some(folder) = option_env!("NIM_COURSE_BOOK").map(Path::new) else {
        let embedded = files().filter(|(path, _)| path.starts_with("book/"));
        return Ok(embedded
            .map(|(path, bytes)| (path.into(), bytes.into()))
            .collect());
    };
    let is_source = |name: &Path| !super::is_hidden(name) && !name.ends_with("__pycache__");
    let read = |name| Ok((Path::new("book").join(&name), fs::read(folder.join(&name))?));
    let names = super::list_where(folder, is_source)?;
    names.into_iter().map(read).collect()
}
