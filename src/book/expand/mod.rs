//! Turns one directive into HTML.

use std::path::Path;

use anyhow::{Result, bail};

/// What a directive becomes.
pub enum Expansion {
    /// Markdown for the middle of a sentence, on one line.
    Inline(String),
    /// One HTML element with no blank line in it. It must stand on a line of its own.
    Block(String),
}

/// Expands the directives of one book, chapter by chapter.
pub struct Expander {}

impl Expander {
    /// Files in the two folders, where these exist, override the built-in ones.
    pub fn load(_templates: &Path, _exercises: &Path) -> Result<Self> {
        Ok(Self {})
    }

    /// `chapter` is the chapter's path below the book's `src`.
    pub fn expand(&mut self, _chapter: &Path, kind: &str, arguments: &str) -> Result<Expansion> {
        match kind {
            "value" => Ok(Expansion::Inline(arguments.to_owned())),
            "example" => Ok(Expansion::Block(format!("<div class=\"nim-example\">\n<p>{arguments}</p>\n</div>"))),
            _ => bail!(crate::suggest::unknown("directive", kind, ["example", "value"])),
        }
    }
}
