//! Turns one directive into HTML.

mod arguments;
mod blocks;
mod math;
mod value;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, bail};

use crate::exercise::Generator;
use crate::explain::Explainer;
use crate::materials::{self, builtin_toml, shown};
use crate::render::Templates;
use crate::suggest::unknown;
use arguments::Arguments;

const KINDS: [&str; 7] = [
    "example",
    "table",
    "value",
    "exercises",
    "board",
    "working",
    "math",
];

/// What a directive becomes.
pub enum Expansion {
    /// Markdown for the middle of a sentence, on one line.
    Inline(String),
    /// One HTML element with no blank line in it. It must stand on a line of its own.
    Block(String),
}

/// An exercise set's file: what errors call it, and its text.
struct SetFile {
    path: String,
    text: String,
}

/// Expands the directives of one book, chapter by chapter.
pub struct Expander {
    templates: Templates,
    sets: BTreeMap<String, SetFile>,
    generator: Generator,
}

impl Expander {
    /// Files in the two folders, where these exist, override the built-in ones.
    pub fn load(templates: &Path, exercises: &Path) -> Result<Self> {
        let mut sets = BTreeMap::new();
        for (name, text) in builtin_toml("exercises/sets") {
            sets.insert(
                name.to_owned(),
                SetFile {
                    path: format!("the built-in set `{name}`"),
                    text: text.to_owned(),
                },
            );
        }
        // The course keeps its sets in `sets/`, but a book with a few need not.
        for (file, text) in materials::read_folder(exercises, &["toml"])? {
            let name = file.trim_end_matches(".toml");
            let name = name.strip_prefix("sets/").unwrap_or(name);
            if !name.starts_with("programs/") && name != "languages" {
                sets.insert(
                    name.to_owned(),
                    SetFile {
                        path: shown(&exercises.join(&file)),
                        text,
                    },
                );
            }
        }
        let templates = Templates::with_overrides(materials::template_overrides(templates)?);
        Ok(Self {
            templates,
            sets,
            generator: Generator::default(),
        })
    }

    /// `chapter` is the chapter's path below the book's `src`.
    pub fn expand(&mut self, _chapter: &Path, kind: &str, text: &str) -> Result<Expansion> {
        let explainer = &mut Explainer::new(&self.templates);
        let arguments = || Arguments::parse(text);
        Ok(match kind {
            "example" => Expansion::Block(blocks::example(explainer, arguments()?)?),
            "table" => Expansion::Block(blocks::table(explainer, arguments()?)?),
            "board" => Expansion::Block(blocks::board(explainer, arguments()?)?),
            "working" => Expansion::Block(blocks::working(explainer, arguments()?)?),
            "exercises" => Expansion::Block(blocks::exercises(
                explainer,
                &mut self.generator,
                &self.sets,
                arguments()?,
            )?),
            "value" => Expansion::Inline(inert(&value::value(explainer, text)?, "&<>")),
            "math" => Expansion::Inline(inert(&math::mathml(text)?, "")),
            _ => bail!(unknown("directive", kind, KINDS)),
        })
    }
}

/// Writes as entities the characters that Markdown would act on, and those in `also`.
fn inert(text: &str, also: &str) -> String {
    let written = |letter: char| match letter {
        '\n' => " ".to_owned(),
        _ if "*_`[]\\|~".contains(letter) || also.contains(letter) => {
            format!("&#{};", u32::from(letter))
        }
        _ => letter.to_string(),
    };
    text.chars().map(written).collect()
}
