//! The `desk` and `homework` directives. Their scripts are loaded only by the pages that have one.

use anyhow::Result;
use serde_json::json;

use super::progress::{Placed, lessons};
use super::{Expander, data_script};
use crate::render::Sources;

impl Expander {
    pub(super) fn desk(&self, placed: &[Placed]) -> Result<String> {
        self.with_setup("page/worksheets.html", &self.own_files, placed)
    }

    pub(super) fn homework(&self) -> Result<String> {
        let mut files = self.own_files.clone();
        // They hold the essays' model answers.
        files.retain(|name, _| !name.starts_with("assignments/"));
        self.with_setup("page/homework.html", &files, &[])
    }

    /// The setup follows the template's own block, which a teacher may have replaced.
    fn with_setup(&self, template: &str, files: &Sources, placed: &[Placed]) -> Result<String> {
        let lessons = Vec::from_iter(lessons(placed).map(|(_, lesson)| lesson));
        let setup = json!({ "python": self.python, "files": files, "lessons": lessons });
        Ok(self.templates.html(template, &())? + &data_script("nim-desk-setup", &setup))
    }
}
