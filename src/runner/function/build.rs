//! One function of a program, ready to be called.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::completion::completed;
use super::outline::{Kind, Outline};
use super::returns::Returns;
use super::source::Source;
use super::syntax::Term;
use super::trial::Bench;
use super::unit::{Builder, Unit};
use super::{Call, Harness};
use crate::referee::{Cause, Fault};
use crate::runner::submission::{self, File};
use crate::runner::{Confinement, Languages, Program};

#[derive(Clone)]
pub struct Function {
    pub(super) program: Program,
    pub call: Call,
    pub(super) callable_names: BTreeSet<String>,
    /// Whether its harness reads a call's steps, and not only its arguments.
    pub(super) takes_steps: bool,
    file: PathBuf,
}

impl Function {
    pub fn prepare(
        files: Vec<File>,
        call: &Call,
        languages: &Languages,
        confinement: &Confinement,
    ) -> Result<Self, Fault> {
        let defining = call.defining_files(&files, languages);
        let entry = match (defining.as_slice(), submission::entry(&files, languages)) {
            (&[only], _) => only,
            // Java's classes need no `main` to be compiled together.
            (&[first, ..], Err(_))
                if languages
                    .of_file(&files[first].path)
                    .is_some_and(|it| it.java_classes) =>
            {
                first
            }
            (_, entry) => entry?,
        };
        Self::prepare_in(files, entry, call, languages, confinement)
    }

    /// The function in `files[entry]`, or in what that is compiled with or imports.
    #[allow(clippy::needless_pass_by_value)]
    pub fn prepare_in(
        files: Vec<File>,
        mut entry: usize,
        call: &Call,
        languages: &Languages,
        confinement: &Confinement,
    ) -> Result<Self, Fault> {
        let language = languages.of_entry(&files[entry])?;
        let harness = Harness::of(language, languages)?;
        if call.terms().any(|it| matches!(it, Term::Out(_))) && !harness.is_compiled() {
            return Err(Cause::NoOutParameters.into());
        }
        let builder = Builder {
            files: &files,
            languages,
            confinement,
        };
        entry = builder.start_of(entry);
        let is_plain = call.plain_arguments().is_some();
        if let Some(steps) = &harness.steps {
            let built = builder.build(entry, steps, Some(call)).flatten();
            let found = match &built {
                Ok(unit) => Bench::new(&unit.program, &call.name).outline()?,
                Err(_) => None,
            };
            // Only the compiler knows every way to call C and C++: macros, templates, defaults.
            let is_known = found.as_ref().is_some_and(|it| call.is_known_to(it));
            if !(is_plain && harness.is_compiled()) || is_known {
                let (unit, source) = (built?, Source::of(builder.code(entry)));
                let (call, owner) = match found {
                    Some(outline) => completed(call, &unit.program, &outline, &source)?,
                    None => (call.clone(), None),
                };
                let file = source.file_of(owner.as_deref(), &call.name);
                return Ok(Self::new(&unit, call, file));
            }
        } else if !is_plain {
            let language = language.name.clone();
            return Err(Cause::OnlyPlainCalls { language }.into());
        }
        let unit = builder.build(entry, harness, Some(call))??;
        Ok(Self {
            takes_steps: false,
            ..Self::new(&unit, call.clone(), None)
        })
    }

    pub(super) fn new(unit: &Unit, call: Call, defined_in: Option<&Path>) -> Self {
        // A module is loaded alone, so only that file leads back to it.
        let is_compiled_with =
            |file: &&Path| unit.is_linked && unit.sources.iter().any(|it| it == file);
        Self {
            program: unit.program.clone(),
            file: defined_in
                .filter(is_compiled_with)
                .unwrap_or(&unit.file)
                .to_owned(),
            call,
            callable_names: unit.callable_names.clone(),
            takes_steps: true,
        }
    }

    pub fn file(&self) -> &Path {
        &self.file
    }

    pub fn call_text(&self) -> String {
        self.call.text.clone()
    }

    /// The words of a command that pin this call.
    pub fn flags(&self) -> Vec<String> {
        let returns = self.call.returns;
        let mut words = vec!["--call".to_owned(), self.call_text()];
        if returns.to_string() != Returns::usual(self.call.setting.layout).to_string() {
            words.extend(["--returns".to_owned(), returns.to_string()]);
        }
        if returns.first_heap != 1 {
            words.extend(["--first-heap".to_owned(), returns.first_heap.to_string()]);
        }
        words
    }

    /// How many heaps it takes, if it cannot take any number.
    pub fn only_heaps(&self) -> Option<usize> {
        self.call
            .heap_count()
            .filter(|_| self.call.setting.layout.is_list_of_heaps())
    }
}

impl Call {
    /// Whether the outline has a function that fits, with nothing of a type that it cannot show.
    fn is_known_to(&self, outline: &Outline) -> bool {
        let count = self.plain_arguments().unwrap_or_default().len();
        outline.callables().any(|it| {
            let is_plain = it.parameters.iter().all(|it| it.kind != Kind::Other);
            it.name == self.name
                && it.takes(count)
                && (it.kind != Kind::Other && is_plain || it.owner.is_some())
        })
    }
}
