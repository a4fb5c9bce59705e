//! A submission's copy in a scratch folder, where it is compiled and run.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::{fs, io};

use super::excerpt::Excerpts;
use super::languages::{Language, Languages};
use super::machine::MachineFaults;
use super::places::Places;
use super::process::Scratch;
use super::submission::{self, File};
use super::{Confinement, java, project, python};
use crate::referee::{Cause, Fault, FaultKind};

pub struct Workspace<'a> {
    pub files: Vec<File>,
    /// The entry point and the files that are compiled with it, as indices of `files`.
    pub entry: usize,
    pub sources: Vec<usize>,
    pub language: &'a Language,
    pub places: Places<'a>,
    pub excerpts: Excerpts,
    pub machine_faults: MachineFaults,
    pub scratch: Scratch,
    languages: &'a Languages,
    copy: PathBuf,
}

impl<'a> Workspace<'a> {
    pub fn new(
        mut files: Vec<File>,
        entry: usize,
        languages: &'a Languages,
        confinement: &Confinement,
    ) -> Result<Self, Fault> {
        let language = languages.of_entry(&files[entry])?;
        if files[entry].text().trim().is_empty() {
            let name = files[entry].name();
            return Err(Cause::EmptyFile { name }.into());
        }
        let sources = submission::sources(&files, entry, languages);
        let mut excerpts = Excerpts::default();
        let mut class = None;
        if language.java_classes {
            name_after_classes(&mut files, &sources, &mut excerpts);
            class = java::names(files[entry].text()).main_class;
        }

        let scratch = Scratch::new().map_err(no_scratch)?;
        let (copy, build) = (scratch.path().join("source"), scratch.path().join("build"));
        fs::create_dir(&build).map_err(no_scratch)?;
        write(&files, &copy)?;
        write(&language.preload.loaded, scratch.path())?;
        for folder in [&copy, &build] {
            // Tools may print a path with its links resolved.
            for path in folder.canonicalize().iter().chain([folder]) {
                excerpts.replace(format!("file://{}/", path.display()), "");
                excerpts.replace(format!("{}{MAIN_SEPARATOR}", path.display()), "");
            }
        }
        let start = copy.join(&files[entry].path);
        let depth = language
            .python_packages
            .then(|| python::package_depth(&files, entry))
            .flatten();
        let folder = start
            .ancestors()
            .nth(1 + depth.unwrap_or(0))
            .unwrap_or(&copy);
        let module = depth.and(start.strip_prefix(folder).ok()).map(|path| {
            path.with_extension("")
                .to_string_lossy()
                .replace(['/', MAIN_SEPARATOR], ".")
        });
        let header_folders = project::header_folders(&files, entry, language);
        let places = Places {
            language,
            of_call: Vec::new(),
            folder: folder.to_owned(),
            module,
            header_folders: header_folders.iter().map(|it| copy.join(it)).collect(),
            entry: start,
            sources: sources
                .iter()
                .map(|&at| copy.join(&files[at].path))
                .collect(),
            class: class.unwrap_or_else(|| files[entry].stem()),
            build,
            scratch: scratch.path().to_owned(),
            confinement: confinement.clone(),
        };
        Ok(Self {
            machine_faults: MachineFaults::new(language, &files),
            files,
            entry,
            sources,
            language,
            languages,
            places,
            excerpts,
            scratch,
            copy,
        })
    }

    /// Puts `files` in place of the student's own of those names.
    pub fn replace_sources(&self, files: &[File]) -> Result<(), Fault> {
        write(files, &self.copy)
    }

    pub fn add_to_build(&self, files: &[File]) -> Result<(), Fault> {
        write(files, &self.places.build)
    }

    /// Compiles the program to be run whole: with its language's preload if that works, and else
    /// untouched, so that any error is the student's own.
    pub fn compile_whole(&mut self) -> Result<(), Fault> {
        let Language {
            preload, compile, ..
        } = self.language;
        let used = project::used_by(&self.files, self.entry, self.languages);
        if self.language.java_classes {
            // As with `javac Main.java`, a broken class that nothing uses does no harm.
            let paths = used.iter().map(|&at| self.copy.join(&self.files[at].path));
            self.places.sources = paths.collect();
        }
        let rewritten = used
            .iter()
            .filter_map(|&at| preload.rewritten(&self.files[at]));
        let rewritten: Vec<File> = rewritten.collect();
        if preload.compile.is_some() || !rewritten.is_empty() {
            self.replace_sources(&rewritten)?;
            match self.compile(preload.compile.as_ref().unwrap_or(compile)) {
                Err(failure) if is_error_in_code(&failure) => self.replace_sources(&self.files)?,
                other => return other,
            }
        }
        self.compile(compile).or_else(|failure| {
            if failure.kind == FaultKind::CompileError {
                self.try_compiler()?;
            }
            Err(failure)
        })
    }

    /// Fails if the compiler cannot even compile its language's sample.
    fn try_compiler(&self) -> Result<(), Fault> {
        let language = self.language;
        let Some(sample) = &language.sample else {
            return Ok(());
        };
        let entry = self
            .places
            .build
            .join("sample")
            .with_extension(&language.extensions[0]);
        fs::write(&entry, sample).map_err(no_scratch)?;
        let places = Places {
            sources: vec![entry.clone()],
            entry,
            header_folders: Vec::new(),
            ..self.places.clone()
        };
        let compiled = places.compile(&language.compile, &self.excerpts);
        compiled.map_err(|failure| {
            let language = language.name.clone();
            Fault::from(Cause::BrokenCompiler { language }).with_output(failure.output)
        })
    }

    pub fn compile(&self, command: &[String]) -> Result<(), Fault> {
        let compiled = self.places.compile(command, &self.excerpts);
        compiled.map_err(
            |failure| match self.machine_faults.find(failure.output.as_bytes()) {
                Some(fault) => fault.with_output(failure.output),
                None => failure,
            },
        )
    }
}

/// A compiler that ran out of time would do so again.
pub fn is_error_in_code(failure: &Fault) -> bool {
    failure.kind == FaultKind::CompileError && !failure.output.is_empty()
}

pub fn no_scratch(error: io::Error) -> Fault {
    let error = error.to_string();
    Cause::CannotCopy { error }.into()
}

/// Gives each Java file the name of its public type, as `javac` demands.
fn name_after_classes(files: &mut [File], sources: &[usize], excerpts: &mut Excerpts) {
    for &at in sources {
        let stem = java::names(files[at].text()).public_type;
        let name = format!("{}.java", stem.unwrap_or_else(|| files[at].stem()));
        let path = files[at].path.with_file_name(&name);
        if files.iter().all(|file| file.path != path) {
            excerpts.replace(format!("{name}:"), format!("{}:", files[at].name()));
            files[at].path = path;
        }
    }
}

fn write(files: &[File], folder: &Path) -> Result<(), Fault> {
    files
        .iter()
        .try_for_each(|file| {
            let path = folder.join(&file.path);
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            fs::write(path, file.to_save())
        })
        .map_err(no_scratch)
}
