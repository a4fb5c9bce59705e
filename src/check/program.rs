//! From a submission to a command that can be started any number of times.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use super::excerpt::Excerpts;
use super::function::{Call, Harness};
use super::languages::Languages;
use super::places::{Places, settings};
use super::platform::{self, Launch, Scratch};
use super::player::ProcessPlayer;
use super::session::Session;
use super::submission::{self, File};
use super::{Confinement, fault, java};
use crate::referee::{Fault, FaultKind, Limits, Player};

pub enum Submission {
    /// A source file, or a folder that holds a program.
    Path(PathBuf),
    /// A command to run as it is, in the current folder.
    Command(Vec<OsString>),
}

/// A compiled program. Its files last as long as it or any of its players.
#[derive(Clone)]
pub struct Program(Arc<Prepared>);

struct Prepared {
    launch: Launch,
    excerpts: Excerpts,
    out_of_memory: Vec<String>,
    callable_names: BTreeSet<String>,
    scratch: Option<Scratch>,
}

impl Program {
    pub fn prepare(
        submission: &Submission,
        languages: &Languages,
        confinement: &Confinement,
    ) -> Result<Self, Fault> {
        let prepared = match submission {
            Submission::Path(path) => from_files(
                submission::read(path, languages)?,
                None,
                languages,
                confinement,
            ),
            Submission::Command(command) => from_command(command, languages, confinement),
        };
        Ok(Self(Arc::new(prepared?)))
    }

    /// The program inside the harness that makes `call`.
    pub(super) fn for_call(
        path: &Path,
        call: &Call,
        languages: &Languages,
        confinement: &Confinement,
    ) -> Result<Self, Fault> {
        let files = submission::read(path, languages)?;
        Ok(Self(Arc::new(from_files(
            files,
            Some(call),
            languages,
            confinement,
        )?)))
    }

    pub(super) fn callable_names(&self) -> &BTreeSet<String> {
        &self.0.callable_names
    }

    pub fn player(&self, limits: Limits) -> impl Player + use<> {
        ProcessPlayer::new(self.clone(), limits)
    }

    pub(super) fn start(&self, limits: &Limits) -> Result<Session, Fault> {
        self.launch(self.0.launch.clone(), limits)
    }

    /// Also shows a prompt with no newline, which C holds back unless its input is a terminal.
    pub(super) fn start_unbuffered(&self, limits: &Limits) -> Result<Session, Fault> {
        let mut launch = self.0.launch.clone();
        launch.env.extend(launch.pipe_env.clone());
        if let Some(stdbuf) = platform::find_executable("stdbuf".as_ref())
            .filter(|_| launch.terminal && cfg!(target_os = "linux"))
            .filter(|stdbuf| {
                launch
                    .cell
                    .as_ref()
                    .is_none_or(|cell| cell.can_read(stdbuf))
            })
        {
            let program = std::mem::replace(&mut launch.executable, stdbuf);
            launch.arguments.splice(..0, ["-o0".into(), program.into()]);
        }
        self.launch(launch, limits)
    }

    fn launch(&self, mut launch: Launch, limits: &Limits) -> Result<Session, Fault> {
        if self.0.scratch.is_some() {
            // The rest of the memory is for the runtime itself.
            let heap_mb = (limits.memory_mb / 4 * 3).max(16).to_string();
            for argument in &mut launch.arguments {
                if let Some(text) = argument.to_str() {
                    *argument = text.replace("{heap-mb}", &heap_mb).into();
                }
            }
        }
        Session::start(&launch, limits.memory_mb, limits.output_kb)
    }

    pub(super) fn end_of(&self, output: &[u8]) -> String {
        self.0.excerpts.end_of(output)
    }

    pub(super) fn ran_out_of_memory(&self, stderr: &[u8]) -> bool {
        let stderr = String::from_utf8_lossy(stderr);
        self.0
            .out_of_memory
            .iter()
            .any(|sign| stderr.contains(sign))
    }
}

fn from_command(
    command: &[OsString],
    languages: &Languages,
    confinement: &Confinement,
) -> Result<Prepared, Fault> {
    let [name, arguments @ ..] = command else {
        return Err(fault(FaultKind::Grader, "The command is empty."));
    };
    let mut executable = platform::find_executable(name).ok_or_else(|| {
        let message = format!("There is no command {} that can be run.", name.display());
        fault(FaultKind::Grader, message)
    })?;
    let language = languages.run_by(name);
    let signs = languages
        .all()
        .flat_map(|language| language.out_of_memory.clone());
    let scratch = confinement
        .is_on()
        .then(Scratch::new)
        .transpose()
        .map_err(no_scratch)?;
    let mut cell = None;
    if let Some(scratch) = &scratch {
        let named = arguments.iter().map(PathBuf::from);
        let mut granted: Vec<_> = named.filter(|path| path.is_file()).collect();
        if let Some(language) = language {
            granted.extend_from_slice(&language.readable);
            // A version manager's shim cannot do its work when confined.
            if *name == *language.run[0] {
                executable = language.tool(&language.run[0])?;
            }
        }
        cell = confinement.cell(scratch.path(), Some(&executable), &granted);
    }
    Ok(Prepared {
        launch: Launch {
            cell,
            executable,
            arguments: arguments.to_vec(),
            ..language.map_or(
                Launch {
                    terminal: true,
                    ..Launch::default()
                },
                settings,
            )
        },
        excerpts: Excerpts::default(),
        out_of_memory: signs.collect(),
        callable_names: BTreeSet::new(),
        scratch,
    })
}

fn from_files(
    mut files: Vec<File>,
    call: Option<&Call>,
    languages: &Languages,
    confinement: &Confinement,
) -> Result<Prepared, Fault> {
    let defining = call.and_then(|call| call.only_file_to_load(&files, languages));
    let (entry, language) = defining.map_or_else(|| submission::entry(&files, languages), Ok)?;
    if files[entry].text().trim().is_empty() {
        return Err(fault(
            FaultKind::NoProgram,
            format!("{} is empty.", files[entry].name()),
        ));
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
    fs::create_dir(&build)
        .and_then(|()| write(&files, &copy))
        .map_err(no_scratch)?;
    for folder in [&copy, &build] {
        // Tools may print a path with its links resolved.
        for path in folder.canonicalize().iter().chain([folder]) {
            excerpts.replace(format!("file://{}/", path.display()), "");
            excerpts.replace(format!("{}{MAIN_SEPARATOR}", path.display()), "");
        }
    }

    let mut places = Places {
        of_call: Vec::new(),
        entry: copy.join(&files[entry].path),
        sources: sources
            .iter()
            .map(|&at| copy.join(&files[at].path))
            .collect(),
        class: class.unwrap_or_else(|| files[entry].stem()),
        build,
        scratch: scratch.path().to_owned(),
        confinement: confinement.clone(),
    };
    let mut callable_names = BTreeSet::new();
    let run = if let Some(call) = call {
        let harness = Harness::of(language, languages)?;
        callable_names = Call::names_defined_in(sources.iter().map(|&at| &files[at]));
        places.of_call = call.placeholders(harness, &files)?;
        let adapt = |&at: &usize| harness.adapt(&files[at], at == entry);
        let adapted: Vec<File> = sources.iter().map(adapt).collect();
        write(&adapted, &copy)
            .and_then(|()| write(&harness.files, &places.build))
            .map_err(no_scratch)?;
        let command = harness.compile.as_ref().unwrap_or(&language.compile);
        if let Err(failure) = places.compile(command, language, &excerpts) {
            // The student's own errors come first, and must not quote the harness.
            write(&files, &copy).map_err(no_scratch)?;
            let command = harness.check.as_ref().unwrap_or(&language.compile);
            places.compile(command, language, &excerpts)?;
            return Err(call.blame(failure, &callable_names));
        }
        &harness.run
    } else {
        places.compile(&language.compile, language, &excerpts)?;
        &language.run
    };
    Ok(Prepared {
        launch: places.launch(run, language)?,
        callable_names,
        excerpts,
        out_of_memory: language.out_of_memory.clone(),
        scratch: Some(scratch),
    })
}

fn no_scratch(error: io::Error) -> Fault {
    fault(
        FaultKind::Grader,
        format!("Cannot copy the program: {error}."),
    )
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

fn write(files: &[File], folder: &Path) -> io::Result<()> {
    files.iter().try_for_each(|file| {
        let path = folder.join(&file.path);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, &file.bytes)
    })
}
