//! C and C++ have no reflection, so each source file is followed by an entry for each thing that
//! it defines. exercises/harness/entries.h receives them.

mod c;
mod cpp;
mod declarations;
mod declarator;
mod directives;

use std::collections::BTreeSet;

use regex::regex;

use self::declarations::{Declarations, Scope};
use crate::runner::submission::File;
use crate::runner::{Languages, project};

#[derive(Clone, Copy, PartialEq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Dialect {
    C,
    Cpp,
}

/// One line of code, in which `#` stands for its number.
struct Entry {
    /// The file that declares the thing.
    file: usize,
    name: String,
    code: String,
}

impl Entry {
    fn new(scope: &Scope, name: &str, code: String) -> Self {
        let (file, name) = (scope.file, name.to_owned());
        Self { file, name, code }
    }
}

/// Each with the source file that it follows, unless it has been dropped.
pub struct Entries(Vec<(Option<usize>, Entry)>);

impl Entries {
    pub fn new(dialect: Dialect, files: &[File], sources: &[usize], languages: &Languages) -> Self {
        let seen_by = |&source: &usize| (source, project::used_by(files, source, languages));
        let seen: Vec<(usize, BTreeSet<usize>)> = sources.iter().map(seen_by).collect();
        let mut declarations = Declarations::default();
        for &file in BTreeSet::from_iter(seen.iter().flat_map(|(_, it)| it)) {
            declarations.read(file, files[file].text());
        }
        let entries = match dialect {
            Dialect::C => c::entries(&declarations),
            Dialect::Cpp => cpp::entries(&declarations),
        };
        let source_of =
            |entry: &Entry| Some(seen.iter().find(|(_, it)| it.contains(&entry.file))?.0);
        Self(entries.into_iter().map(|it| (source_of(&it), it)).collect())
    }

    /// The text to add to a source file. The compiler reports an error in it at `nim-entry:NUMBER`.
    pub fn after(&self, source: usize) -> String {
        let own = (1..)
            .zip(&self.0)
            .filter(|(_, (it, _))| *it == Some(source));
        let lines = own.map(|(number, (_, entry)): (usize, _)| {
            let code = entry.code.replace('#', &number.to_string());
            format!("\n\n#line {number} \"nim-entry\"\n{code}")
        });
        lines.collect::<String>() + "\n"
    }

    /// Whether the compiler's errors named any.
    pub fn drop_those_in(&mut self, errors: &str) -> bool {
        let blamed = regex!(r"nim-entry:([0-9]+)|undefined reference to .(?:\w+::)*(\w+)")
            .captures_iter(errors)
            .filter_map(|it| it.get(1).or(it.get(2)));
        let blamed: BTreeSet<&str> = blamed.map(|it| it.as_str()).collect();
        let mut has_dropped = false;
        for (number, (source, entry)) in (1..).zip(&mut self.0) {
            if blamed.contains(usize::to_string(&number).as_str())
                || blamed.contains(entry.name.as_str())
            {
                has_dropped |= source.take().is_some();
            }
        }
        has_dropped
    }
}
