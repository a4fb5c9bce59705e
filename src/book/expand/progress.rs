//! The `progress` directive: the exercise sets of the chapters before it.

use std::path::Path;

use anyhow::Result;
use serde_json::json;

use super::Page;
use crate::render::Templates;

/// An exercise set, where it stands in the book.
pub struct Placed {
    pub name: String,
    pub count: usize,
    pub page: Page,
}

pub fn progress(templates: &Templates, here: &Page, placed: &[Placed]) -> Result<String> {
    let sets: Vec<_> = placed
        .iter()
        .map(|set| json!({ "name": set.name, "count": set.count, "lesson": set.page.title, "link": link(&here.path, &set.page.path) }))
        .collect();
    Ok(templates.html("page/progress.html", &json!({ "sets": sets }))?)
}

fn link(from: &Path, to: &Path) -> String {
    let up = "../".repeat(from.components().count() - 1);
    up + &to
        .with_extension("html")
        .to_string_lossy()
        .replace('\\', "/")
}
