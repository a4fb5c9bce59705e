//! Which file defines a call's function, and what to say when none does.

use std::collections::BTreeSet;

use regex::regex;

use super::Call;
use super::syntax::Term;
use crate::referee::{Cause, Fault};
use crate::runner::submission::File;
use crate::runner::{Languages, prefer};

const MAX_NAMES_OFFERED: usize = 3;
const NOT_FUNCTIONS: [&str; 6] = ["if", "for", "while", "switch", "catch", "main"];

pub(super) fn names_defined_in(file: &File) -> impl Iterator<Item = &str> {
    // A name that looks defined: after `def`, `function` or a type, or given a function as its value.
    let defined = regex!(
        r"(?:def|function)\s+(\w+)|(\w+)\s*\([^(){};]*\)\s*(?:throws[^{;]*)?\{|(\w+)\s*=\s*(?:lambda|function|async|[\w(), ]+=>)"
    );
    (defined.captures_iter(file.text()))
        .filter_map(|found| Some(found.iter().skip(1).flatten().next()?.as_str()))
        .filter(|name| !NOT_FUNCTIONS.contains(name))
}

impl Call {
    /// The files that define the function, and its class if the call names one.
    pub(super) fn defining_files(&self, files: &[File], languages: &Languages) -> Vec<usize> {
        let defines = |at: &usize| {
            languages.of_file(&files[*at].path).is_some()
                && names_defined_in(&files[*at]).any(|it| it == self.name)
        };
        let mut found: Vec<usize> = (0..files.len()).filter(defines).collect();
        for term in self.terms() {
            if let Term::Name(class) | Term::Call(None, class, _) = term {
                let has_class = |at: &usize| {
                    let mut after = files[*at].text().split("class ").skip(1);
                    after.any(|it| {
                        it.split(|it: char| it != '_' && !it.is_alphanumeric())
                            .next()
                            == Some(class)
                    })
                };
                prefer(&mut found, has_class);
            }
        }
        found
    }

    /// Explains a failure to compile a program that compiles without the harness.
    pub(in crate::runner) fn blame(&self, failure: Fault, defined: &BTreeSet<String>) -> Fault {
        if !defined.contains(&self.name) {
            return missing(&self.name, defined);
        }
        let mut lines = failure.output.lines();
        let is_about_function = |line: &&str| line.contains("error: ") && line.contains(&self.name);
        let error = lines
            .clone()
            .find(is_about_function)
            .and_then(|line| line.split("error: ").last());
        let error = error.or_else(|| lines.find(|line| line.contains("undefined reference")));
        self.unfit(error.unwrap_or_default().to_owned())
    }

    pub(in crate::runner) fn unfit(&self, output: String) -> Fault {
        let call = self.text.clone();
        Fault::from(Cause::UnfitCall { call }).with_output(output)
    }
}

pub(super) fn missing(name: &str, defined: &BTreeSet<String>) -> Fault {
    let mut nearest: Vec<&String> = defined
        .iter()
        .filter(|other| *other != name && other.len() <= 100)
        .collect();
    nearest.sort_by_cached_key(|other| {
        strsim::damerau_levenshtein(&other.to_lowercase(), &name.to_lowercase())
    });
    Cause::NoSuchFunction {
        name: name.to_owned(),
        is_nested: defined.contains(name),
        nearest: Vec::from_iter(nearest.into_iter().take(MAX_NAMES_OFFERED).cloned()),
    }
    .into()
}
