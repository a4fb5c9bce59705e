//! The TOML file of an assignment, an exercise, a set or a step.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::builtin::templates_with;
use super::{game_file, read_text, shown, shown_stem};
use crate::assignment::Plan;
use crate::explain::Explainer;

#[derive(Clone)]
pub struct CourseFile {
    pub name: String,
    /// Game files are looked for beside it. Empty for one that is built in.
    pub path: PathBuf,
    /// What errors call it.
    pub label: String,
    pub text: String,
}

impl CourseFile {
    pub fn read(path: &Path) -> Result<Self> {
        Ok(Self {
            name: shown_stem(path),
            path: path.to_owned(),
            label: shown(path),
            text: read_text(path)?,
        })
    }

    pub fn built_in(name: &str, label: String, text: &str) -> Self {
        Self {
            name: name.to_owned(),
            path: PathBuf::new(),
            label,
            text: text.to_owned(),
        }
    }

    #[cfg(feature = "sheets")]
    pub fn plan(&self) -> Result<Plan> {
        let templates = templates_with(Default::default());
        let read = || Plan::read(&self.label, &self.text, &mut Explainer::new(&templates));
        game_file::beside(&self.path, read)
    }
}
