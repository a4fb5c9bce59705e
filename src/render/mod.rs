//! Turns data into words and pictures, through the files of `templates/`.

mod document;
mod filters;

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

use minijinja::syntax::SyntaxConfig;
use minijinja::value::{Serde, Value};
use minijinja::{AutoEscape, Environment, ErrorKind, Template, UndefinedBehavior};
use serde::Serialize;

pub use document::Document;

use crate::error::{Error, Result};

const MAX_STEPS: u64 = 50_000_000;
const MAX_MEGABYTES: usize = 256;

/// The template that says which language the others are in.
pub const LANGUAGE: &str = "language.txt";

/// Template texts, by their path below `templates/`.
pub type Sources = BTreeMap<String, String>;

#[derive(Clone)]
pub struct Templates {
    environment: Environment<'static>,
    builtin: Arc<Sources>,
    /// Changes when the overriding files do.
    pub overrides_stamp: u64,
    pub is_reworded: bool,
}

impl Templates {
    /// A name such as `games/nim.txt#rules` means the part of that file after the line
    /// `--- rules ---`. A file or part that `overrides` lacks comes from `builtin`, so that a
    /// teacher's copy keeps working when a later release adds one.
    pub fn new(builtin: Sources, overrides: Sources) -> Self {
        let overrides_stamp = crate::random::fingerprint(&serde_json::json!(overrides).to_string());
        let is_reworded = !overrides.is_empty();
        let mut environment = Environment::new();
        let syntax = SyntaxConfig::builder()
            .trim_blocks(true)
            .lstrip_blocks(true)
            .build();
        environment.set_syntax(syntax.expect("the delimiters are the usual ones"));
        environment.set_undefined_behavior(UndefinedBehavior::SemiStrict);
        // Only a teacher's own templates can run away.
        environment.set_fuel(is_reworded.then_some(MAX_STEPS));
        environment.set_auto_escape_callback(|name| {
            let file = name.split('#').next().unwrap_or(name);
            match file.rsplit('.').next() {
                Some("html" | "xml") => AutoEscape::Html,
                _ => AutoEscape::None,
            }
        });
        let builtin = Arc::new(builtin);
        let usual = Arc::clone(&builtin);
        environment
            .set_loader(move |name| Ok(find(&overrides, name).or_else(|| find(&usual, name))));
        filters::add_to(&mut environment);
        Self {
            environment,
            builtin,
            overrides_stamp,
            is_reworded,
        }
    }

    /// The built-in templates with other overrides.
    pub fn overridden_by(&self, overrides: Sources) -> Self {
        Self::new(Sources::clone(&self.builtin), overrides)
    }

    pub fn render(&self, name: &str, data: &impl Serialize) -> Result<String> {
        self.render_value(name, Value::from(Serde(data)))
    }

    /// Apart, so that it is compiled once and not for each type of data.
    fn render_value(&self, name: &str, data: Value) -> Result<String> {
        let rendered = self
            .environment
            .get_template(name)
            .and_then(|template| render_within_limit(&template, data))
            .map(|(text, _)| text);
        rendered.map_err(|error| {
            // The innermost error is the one with the faulty line.
            let mut cause = std::error::Error::source(&error);
            let mut message = error.to_string();
            while let Some(inner) = cause {
                message = inner.to_string();
                cause = inner.source();
            }
            Error::Template(format!("template {name}: {message}"))
        })
    }

    /// The value of a sum written as in a template.
    pub fn whole_number(&self, sum: &str) -> Result<i64> {
        let value = self
            .environment
            .compile_expression(sum)
            .and_then(|expression| expression.eval(()));
        match value.map(i64::try_from) {
            Ok(Ok(number)) => Ok(number),
            _ => crate::error::invalid!("`{}` does not come to a whole number", sum.trim()),
        }
    }

    /// A few words or a sentence, on one line.
    pub fn phrase(&self, name: &str, data: &impl Serialize) -> Result<String> {
        self.render(name, data).map(on_one_line)
    }

    pub fn document(&self, name: &str, data: &impl Serialize) -> Result<Document> {
        Ok(Document::parse(&self.render(name, data)?))
    }

    /// A document as a whole page, in one file.
    pub fn page(&self, title: &str, document: &Document) -> Result<String> {
        self.render(
            "check/page.html",
            &serde_json::json!({ "title": title, "steps": document.html_steps(self)? }),
        )
    }

    /// Markup with no blank or indented line, either of which would end it inside Markdown.
    pub fn html(&self, name: &str, data: &impl Serialize) -> Result<String> {
        self.render(name, data).map(without_gaps)
    }
}

fn on_one_line(text: String) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

fn without_gaps(text: String) -> String {
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    Vec::from_iter(lines).join("\n")
}

/// What a template writes, up to the limit.
struct Output(Vec<u8>);

impl io::Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > MAX_MEGABYTES << 20 {
            return Err(io::Error::other(format!(
                "it writes more than {MAX_MEGABYTES} MB"
            )));
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The text, and the steps that it took if they were counted.
fn render_within_limit(
    template: &Template,
    data: Value,
) -> std::result::Result<(String, u64), minijinja::Error> {
    let mut output = Output(Vec::new());
    match template.render_captured_to(data, &mut output) {
        Ok(captured) => Ok((
            String::from_utf8(output.0).expect("a template writes only text"),
            captured.state().fuel_levels().map_or(0, |(used, _)| used),
        )),
        Err(error) if error.kind() == ErrorKind::OutOfFuel => Err(minijinja::Error::new(
            ErrorKind::InvalidOperation,
            format!(
                "line {} is still running after {MAX_STEPS} steps",
                error.line().unwrap_or(1)
            ),
        )),
        Err(error) => Err(error),
    }
}

/// The name in a line such as `--- rules ---`.
pub fn part_name(line: &str) -> Option<&str> {
    line.trim_end().strip_prefix("--- ")?.strip_suffix(" ---")
}

fn find(sources: &Sources, name: &str) -> Option<String> {
    let (file, wanted) = name
        .split_once('#')
        .map_or((name, None), |(file, part)| (file, Some(part)));
    let source = sources.get(file)?.trim_start_matches('\u{feff}');
    let Some(wanted) = wanted else {
        return Some(source.replace("\r\n", "\n"));
    };
    let start = source
        .lines()
        .position(|line| part_name(line) == Some(wanted))?
        + 1;
    let body: Vec<&str> = source
        .lines()
        .skip(start)
        .take_while(|line| part_name(line).is_none())
        .collect();
    // A comment in place of the earlier lines keeps the line numbers of errors true.
    Some(format!(
        "{{#{}#}}\n{}",
        "\n".repeat(start - 1),
        body.join("\n").trim_end()
    ))
}

/// A template's data, and some more fields beside its own.
#[derive(Serialize)]
pub struct With<Data, More> {
    #[serde(flatten)]
    data: Data,
    #[serde(flatten)]
    more: More,
}

pub fn with<Data, More>(data: Data, more: More) -> With<Data, More> {
    With { data, more }
}
