//! What can be read off a program's text, in any of the languages: where a function is, which
//! names it uses, and how it is called. These are hints for guessing, and no parse.

mod callers;
mod reach;
mod variables;

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

pub use reach::Reach;
pub use variables::HUGE;

use super::tokens::{Token, closing, is_name, tokens, word};
use crate::runner::prefer;
use crate::runner::submission::File;
use crate::text::join;

/// How many lines after a call are searched for a test of its result.
const GUARD_LINES: usize = 6;
const NOT_NAMES: [&str; 9] = [
    "if",
    "for",
    "while",
    "switch",
    "catch",
    "function",
    "return",
    "synchronized",
    "with",
];
struct Definition {
    name: String,
    class: Option<String>,
    file: PathBuf,
    /// From its name to its end.
    tokens: Range<usize>,
    body: usize,
}

#[derive(Default)]
pub struct Source {
    tokens: Vec<Token>,
    definitions: Vec<Definition>,
    /// Where each word is.
    places: BTreeMap<String, Vec<usize>>,
}

fn is_indented(file: &File) -> bool {
    file.path.extension().is_some_and(|it| it == "py")
}

/// The names and strings of a file, with spaces between.
pub fn without_comments(file: &File) -> String {
    let tokens = tokens(file.text(), is_indented(file), 0).into_iter();
    join(tokens.map(|it| it.text.replace("\\n", " ")), " ")
}

impl Source {
    pub fn of<'a>(files: impl Iterator<Item = &'a File>) -> Self {
        let mut source = Self::default();
        for file in files {
            let is_indented = is_indented(file);
            let start = source.tokens.len();
            let line = source
                .tokens
                .last()
                .map_or(0, |it| it.line + GUARD_LINES + 1);
            source.tokens.extend(tokens(file.text(), is_indented, line));
            let mut classes: Vec<(String, usize)> = Vec::new();
            for at in start..source.tokens.len() {
                classes.retain(|&(_, end)| at < end);
                let name = source.word(at).to_owned();
                let before = source.before(at, 1);
                let is_class = matches!(before, "class" | "struct" | "enum" | "interface");
                let body = match is_indented {
                    true => source.indented_body(at),
                    false => source.braced_body(at, is_class),
                };
                match body.filter(|_| is_name(&name)) {
                    Some(body) if is_class => classes.push((name, body.end)),
                    Some(body) => source.definitions.push(Definition {
                        name,
                        class: match before {
                            "::" => Some(source.before(at, 2).to_owned()),
                            _ => classes.last().map(|(class, _)| class.clone()),
                        },
                        file: file.path.clone(),
                        tokens: at..body.end,
                        body: body.start,
                    }),
                    None => {}
                }
            }
        }
        for (at, token) in source.tokens.iter().enumerate() {
            source
                .places
                .entry(token.text.clone())
                .or_default()
                .push(at);
        }
        source
    }

    fn word(&self, at: usize) -> &str {
        word(&self.tokens, at)
    }

    /// The word `count` places before `at`.
    fn before(&self, at: usize, count: usize) -> &str {
        self.word(at.wrapping_sub(count))
    }

    fn places(&self, word: &str) -> impl Iterator<Item = usize> + use<'_> {
        self.places.get(word).into_iter().flatten().copied()
    }

    fn indented_body(&self, name: usize) -> Option<Range<usize>> {
        let is_lambda = (self.word(name + 1), self.word(name + 2)) == ("=", "lambda");
        if !is_lambda && !matches!(self.before(name, 1), "def" | "class") {
            return None;
        }
        let tokens = &self.tokens;
        let is_first = |at: &usize| *at == 0 || tokens[at - 1].line < tokens[*at].line;
        let indent = tokens[(0..=name).rfind(is_first)?].column;
        let start = closing(tokens, name + 1).min(tokens.len());
        let mut firsts = (start + 1..tokens.len()).filter(is_first);
        let end = firsts.find(|&at| tokens[at].column <= indent);
        Some(start..end.unwrap_or(tokens.len()))
    }

    fn braced_body(&self, name: usize, is_class: bool) -> Option<Range<usize>> {
        let tokens = &self.tokens;
        let mut at = name + 1;
        let is_value = self.word(at) == "=" || self.word(at) == ":";
        if !is_class {
            at += usize::from(is_value);
            while is_value && matches!(self.word(at), "async" | "function") {
                at += 1;
            }
            let is_bare_arrow = is_value && self.word(at + 1) == "=>";
            let is_excluded = NOT_NAMES.contains(&self.word(name)) || self.before(name, 1) == "new";
            if is_excluded || !(is_bare_arrow || self.word(at) == "(") {
                return None;
            }
            let needs_arrow = is_value && self.word(at - 1) != "function";
            at = closing(tokens, at) + 1;
            if needs_arrow && self.word(at) != "=>" {
                return None;
            }
            if is_value && self.word(at) == "=>" && self.word(at + 1) != "{" {
                let end =
                    (at..tokens.len()).find(|&it| self.word(it) == ";" || tokens[it].column == 0);
                return Some(at..end.unwrap_or(tokens.len()));
            }
            if !matches!(
                self.word(at),
                "{" | "=>" | "->" | "const" | "throws" | "override" | "noexcept"
            ) {
                return None;
            }
        }
        let open = (at..tokens.len()).find(|&it| matches!(self.word(it), "{" | ";" | ")"))?;
        (self.word(open) == "{").then(|| open..closing(tokens, open))
    }

    fn definitions_named(&self, name: &str) -> Vec<&Definition> {
        Vec::from_iter(self.definitions.iter().filter(|it| it.name == name))
    }

    /// Those in `class` if there are any, since others of the name are then beside the point.
    fn definitions_of(&self, class: Option<&str>, name: &str) -> Vec<&Definition> {
        let mut found = self.definitions_named(name);
        prefer(&mut found, |it| it.class.as_deref() == class);
        found
    }

    pub fn file_of(&self, class: Option<&str>, name: &str) -> Option<&Path> {
        Some(&self.definitions_of(class, name).first()?.file)
    }

    pub fn defines_anything(&self, file: &Path) -> bool {
        (self.definitions.iter()).any(|it| it.file == file && it.name != "main")
    }

    pub fn has(&self, word: &str) -> bool {
        self.places.contains_key(word)
    }
}
