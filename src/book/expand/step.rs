//! The `step` directive: one small function to write, checked against its model solution.

use std::collections::BTreeMap;

use anyhow::{Result, bail, ensure};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Arguments, Expander};
use crate::referee::Limits;
use crate::render::Document;
use crate::starters::lab::LANGUAGES;
use crate::text::{toml_file, unknown};

const MAX_CALLS: usize = 20;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Step {
    #[serde(default, rename = "version")]
    _version: IgnoredAny,
    title: String,
    task: String,
    #[serde(default)]
    hints: Vec<String>,
    /// Each is read as Python and as JavaScript.
    calls: Vec<String>,
    python: Code,
    javascript: Code,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Code {
    starter: String,
    solution: String,
}

impl Expander {
    pub(super) fn step(&self, arguments: Arguments) -> Result<String> {
        let name = arguments.rest()?;
        let Some(file) = self.steps.get(&name) else {
            let names = self.steps.keys().map(String::as_str);
            bail!(unknown("step", &name, names));
        };
        let step: Step = toml_file::parse(&file.label, &file.text)?;
        ensure!(
            (1..=MAX_CALLS).contains(&step.calls.len()),
            "{}: `calls` needs from 1 to {MAX_CALLS} calls, such as \"last([3, 4, 5])\"",
            file.label
        );
        let code = || LANGUAGES.into_iter().zip([&step.python, &step.javascript]);
        let starters = BTreeMap::from_iter(code().map(|(language, it)| (language, &it.starter)));
        let solutions = BTreeMap::from_iter(code().map(|(language, it)| (language, &it.solution)));
        let setup = json!({
            "name": format!("step-{name}"),
            "limits": Limits::default(),
            "language": LANGUAGES[0],
            "starters": starters,
            "solutions": solutions,
            "calls": step.calls,
            "python": self.python,
        });
        let html = |words: &String| Document::of_own_words(words).html_steps(&self.templates);
        let data = json!({
            "name": name,
            "title": step.title,
            "setup": setup.to_string(),
            "task": html(&step.task)?,
            "hints": step.hints.iter().map(html).collect::<Result<Vec<_>, _>>()?,
            "solutions": solutions,
        });
        Ok(self.templates.html("page/step.html", &data)?)
    }
}
