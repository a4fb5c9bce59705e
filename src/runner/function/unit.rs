//! An entry point, with the files that go with it, compiled inside a harness.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::defined::names_defined_in;
use super::native::Entries;
use super::{Call, Harness};
use crate::referee::{Fault, FaultKind};
use crate::runner::submission::{self, File};
use crate::runner::workspace::{Workspace, is_error_in_code};
use crate::runner::{Confinement, Languages, Program, project};

const MAX_ATTEMPTS: usize = 3;

#[derive(Clone)]
pub struct Unit {
    pub program: Program,
    /// The entry point, as the student names it.
    pub file: PathBuf,
    /// The files that are compiled together.
    pub sources: Vec<PathBuf>,
    pub is_linked: bool,
    pub callable_names: BTreeSet<String>,
}

/// What every build of a submission shares.
#[derive(Clone, Copy)]
pub struct Builder<'a> {
    pub files: &'a [File],
    pub languages: &'a Languages,
    pub confinement: &'a Confinement,
}

impl Builder<'_> {
    /// The outer error is the student's or the machine's. The inner one is the harness's alone.
    pub fn build(
        self,
        entry: usize,
        harness: &Harness,
        call: Option<&Call>,
    ) -> Result<Result<Unit, Fault>, Fault> {
        let mut workspace =
            Workspace::new(self.files.to_vec(), entry, self.languages, self.confinement)?;
        if let Some(call) = call {
            workspace.places.of_call = call.placeholders(harness, &workspace.files);
        }
        let sources = || workspace.sources.iter();
        let names = sources().flat_map(|&at| names_defined_in(&workspace.files[at]));
        let callable_names = names.map(str::to_owned).collect();
        let paths = sources().map(|&at| self.files[at].path.clone()).collect();
        workspace.add_to_build(&harness.files)?;
        let mut compiled = self.compile(&workspace, harness, true);
        if workspace.language.java_classes
            && harness.is_seeded
            && compiled.as_ref().is_err_and(is_error_in_code)
        {
            self.leave_out_unused(&mut workspace, call);
            compiled = self.compile(&workspace, harness, false);
        }
        if let Err(failure) = compiled {
            if failure.kind == FaultKind::Grader {
                return Err(failure);
            }
            // The student's own errors come first, and must not quote the harness.
            workspace.replace_sources(&workspace.files)?;
            let check = harness.check.as_ref();
            workspace.compile(check.unwrap_or(&workspace.language.compile))?;
            return Ok(Err(match call {
                Some(call) => call.blame(failure, &callable_names),
                None => failure,
            }));
        }
        Ok(Ok(Unit {
            program: Program::in_workspace(workspace, &harness.run)?,
            file: self.files[entry].path.clone(),
            sources: paths,
            is_linked: self.is_linked(entry),
            callable_names,
        }))
    }

    /// Compiles again without any entry that the compiler refuses, since they come from no true parse.
    fn compile(
        self,
        workspace: &Workspace,
        harness: &Harness,
        may_seed: bool,
    ) -> Result<(), Fault> {
        let Workspace {
            files,
            sources,
            entry,
            language,
            ..
        } = workspace;
        let mut entries = harness
            .entries
            .map(|dialect| Entries::new(dialect, files, sources, self.languages));
        let mut attempts = 0;
        loop {
            let adapt = |&at: &usize| {
                let seeded =
                    (may_seed && harness.is_seeded).then(|| language.preload.rewritten(&files[at]));
                let mut file = harness.adapt(
                    seeded.flatten().as_ref().unwrap_or(&files[at]),
                    at == *entry,
                );
                file.bytes
                    .extend(entries.iter().flat_map(|it| it.after(at).into_bytes()));
                file
            };
            workspace.replace_sources(&Vec::from_iter(sources.iter().map(adapt)))?;
            let mut compiled =
                workspace.compile(harness.compile.as_ref().unwrap_or(&language.compile));
            if let Some(command) = &harness.recompile
                && compiled.as_ref().is_err_and(is_error_in_code)
            {
                compiled = workspace.compile(command);
            }
            attempts += 1;
            let (Err(failure), Some(entries)) = (&compiled, &mut entries) else {
                return compiled;
            };
            if attempts == MAX_ATTEMPTS || !entries.drop_those_in(&failure.output) {
                return compiled;
            }
        }
    }

    /// As with `javac Main.java`, a broken class that nothing uses does no harm.
    fn leave_out_unused(self, workspace: &mut Workspace, call: Option<&Call>) {
        let Workspace {
            files,
            entry,
            language,
            sources,
            places,
            ..
        } = workspace;
        if language.is_entry(files[*entry].text()) {
            let mut starts = call.map_or(Vec::new(), |it| it.defining_files(files, self.languages));
            starts.push(*entry);
            let used = BTreeSet::from_iter(
                starts
                    .iter()
                    .flat_map(|&at| project::used_by(files, at, self.languages)),
            );
            let mut is_used = sources.iter().map(|at| used.contains(at));
            places.sources.retain(|_| is_used.next() == Some(true));
        }
    }

    /// The source files and headers in the language of `entry`.
    pub fn code(&self, entry: usize) -> impl Iterator<Item = &File> {
        self.files
            .iter()
            .filter(move |file| match self.languages.of_file(&file.path) {
                Some(_) => self.languages.are_alike(file, &self.files[entry]),
                None => self.languages.is_source(&file.path),
            })
    }

    /// The file to build from, so as to reach `file`: the program that it is part of, or itself.
    pub fn start_of(&self, file: usize) -> usize {
        let is_part =
            |main: usize| submission::sources(self.files, main, self.languages).contains(&file);
        match submission::entry(self.files, self.languages) {
            Ok(main) if self.is_linked(file) && is_part(main) => main,
            _ => file,
        }
    }

    /// Whether the language's files are built into one program, and not loaded one by one.
    pub fn is_linked(&self, entry: usize) -> bool {
        let language = self.languages.of_file(&self.files[entry].path);
        language.is_some_and(|it| {
            it.java_classes || it.function.as_ref().is_some_and(Harness::is_compiled)
        })
    }
}
