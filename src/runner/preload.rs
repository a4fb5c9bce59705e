//! A language's `preload` table: what makes a program's pauses instant and its chance repeatable.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::languages::read_named;
use super::pattern::Pattern;
use super::submission::File;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Preload {
    /// For each place in the scratch folder, the name of the file to put there.
    files: BTreeMap<PathBuf, String>,
    pub env: BTreeMap<String, String>,
    rewrite: Vec<(Pattern, String)>,
    /// Tried before the language's own command.
    pub compile: Option<Vec<String>>,
    /// It answers `NIM_CHECK_FORKS` by making a copy of the interpreter for each run.
    pub forks: bool,
    #[serde(skip)]
    pub loaded: Vec<File>,
}

impl Preload {
    /// Reads the files from `folder`, or else from the built-in ones.
    pub fn load(&mut self, folder: Option<&Path>) -> Result<()> {
        for (path, name) in &self.files {
            let is_name = |part| matches!(part, Component::Normal(_));
            ensure!(
                path.components().all(is_name),
                "{} must lie inside the scratch folder",
                path.display()
            );
            let text = read_named(name, folder, "exercises/harness/preload")?;
            let text = text.with_context(|| format!("there is no file {name}"))?;
            self.loaded.push(File::new(path, text));
        }
        Ok(())
    }

    /// `file` with its sleeps and random numbers redirected, if it has any.
    pub fn rewritten(&self, file: &File) -> Option<File> {
        let mut text = file.text().to_owned();
        for (pattern, replacement) in &self.rewrite {
            text = pattern.replace_all(&text, replacement).into_owned();
        }
        (text != file.text()).then(|| File::new(&file.path, text))
    }
}
