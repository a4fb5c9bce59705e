//! A language's `function` table.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use regex::{NoExpand, Regex};
use serde::Deserialize;

use super::native::Dialect;
use crate::referee::{Cause, Fault};
use crate::runner::languages::{Language, Languages, read_named};
use crate::runner::submission::File;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::runner) struct Harness {
    harness: Vec<String>,
    append: Option<String>,
    #[serde(default)]
    rewrite: BTreeMap<String, String>,
    /// Whether the source is first rewritten as the language's `preload` says.
    #[serde(default, rename = "seeded")]
    pub is_seeded: bool,
    pub compile: Option<Vec<String>>,
    /// Tried when `compile` fails.
    pub recompile: Option<Vec<String>>,
    pub check: Option<Vec<String>>,
    pub run: Vec<String>,
    /// A second harness, which lists what a program defines and runs any call.
    pub steps: Option<Box<Harness>>,
    /// For a language without reflection: the dialect in which its members are listed for it.
    pub entries: Option<Dialect>,
    #[serde(skip)]
    pub files: Vec<File>,
    #[serde(skip)]
    rewrites: Vec<(Regex, String)>,
}

impl Harness {
    pub fn of<'a>(language: &'a Language, languages: &Languages) -> Result<&'a Self, Fault> {
        language.function.as_ref().ok_or_else(|| {
            let able = languages.all().filter(|each| each.function.is_some());
            Cause::NoHarness {
                language: language.name.clone(),
                able: Vec::from_iter(able.map(|each| each.name.clone())),
            }
            .into()
        })
    }

    /// Reads the harness's files from `folder`, or else from the built-in ones.
    pub fn load(&mut self, folder: Option<&Path>) -> Result<()> {
        ensure!(!self.run.is_empty(), "`run` is empty");
        ensure!(
            self.append.iter().all(|name| self.harness.contains(name)),
            "`append` must be one of the `harness` files"
        );
        for name in &self.harness {
            let text = read_named(name, folder, "exercises/harness")?;
            let text = text.with_context(|| format!("there is no harness file {name}"))?;
            let name = Path::new(name).file_name().unwrap_or_default();
            self.files.push(File::new(name, text));
        }
        for (pattern, text) in &self.rewrite {
            self.rewrites.push((Regex::new(pattern)?, text.clone()));
        }
        self.steps.as_mut().map_or(Ok(()), |it| it.load(folder))
    }

    /// Whether the call is compiled in, which out-parameters need.
    pub fn is_compiled(&self) -> bool {
        let mut words = self.compile.iter().flatten();
        words.any(|word| word.contains("{arguments}"))
    }

    /// A source file as it is compiled. Its lines keep their numbers.
    pub fn adapt(&self, file: &File, is_entry: bool) -> File {
        let mut text = file.text().to_owned();
        for (pattern, replacement) in &self.rewrites {
            text = pattern.replace_all(&text, NoExpand(replacement)).into();
        }
        for (name, tail) in self.harness.iter().zip(&self.files) {
            if is_entry && self.append.as_ref() == Some(name) {
                text = format!("{text}\n\n{}", tail.text());
            }
        }
        File::new(&file.path, text)
    }
}
