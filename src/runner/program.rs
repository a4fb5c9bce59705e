//! From a submission to a command that can be started any number of times.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::SystemTime;

use super::Confinement;
use super::excerpt::Excerpts;
use super::languages::Languages;
use super::machine::MachineFaults;
use super::places::settings;
use super::player::ProcessPlayer;
use super::process::{self, Forks, Launch, Scratch};
use super::session::Session;
use super::submission::{self, File};
use super::workspace::{Workspace, no_scratch};
use crate::referee::{Cause, Fault, Limits, Player};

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
    machine_faults: MachineFaults,
    // Before `scratch`, so that the processes end before their files are removed.
    forks: Option<Arc<Forks>>,
    /// A protocol program is usually started only once, which is quicker without a copy.
    expects_restart: AtomicBool,
    scratch: Option<Scratch>,
}

impl Program {
    pub fn prepare(
        submission: &Submission,
        languages: &Languages,
        confinement: &Confinement,
    ) -> Result<Self, Fault> {
        match submission {
            Submission::Path(path) => {
                let files = submission::read(path, languages)?;
                let entry = submission::entry(&files, languages)?;
                Self::of_file(files, entry, languages, confinement)
            }
            Submission::Command(command) => {
                from_command(command, languages, confinement).map(|it| Self(Arc::new(it)))
            }
        }
    }

    /// The program that starts at `files[entry]`.
    pub(super) fn of_file(
        files: Vec<File>,
        entry: usize,
        languages: &Languages,
        confinement: &Confinement,
    ) -> Result<Self, Fault> {
        let mut workspace = Workspace::new(files, entry, languages, confinement)?;
        let language = workspace.language;
        workspace.compile_whole()?;
        let program = Self::in_workspace(workspace, &language.run)?;
        program.0.expects_restart.store(false, Relaxed);
        Ok(program)
    }

    /// `run` is the command that starts what has been compiled there.
    pub(super) fn in_workspace(workspace: Workspace, run: &[String]) -> Result<Self, Fault> {
        // A confined copy could not open its own terminal by a name such as /dev/stdout.
        let names_device = workspace.files.iter().any(|it| it.text().contains("/dev/"));
        Ok(Self(Arc::new(Prepared {
            forks: (workspace.language.preload.forks && !names_device).then(Arc::default),
            expects_restart: true.into(),
            launch: workspace.places.launch(run)?,
            excerpts: workspace.excerpts,
            out_of_memory: workspace.language.out_of_memory.clone(),
            machine_faults: workspace.machine_faults,
            scratch: Some(workspace.scratch),
        })))
    }

    pub fn player(&self, limits: Limits) -> impl Player + use<> {
        ProcessPlayer::new(self.clone(), limits)
    }

    /// `seed` decides the program's random numbers.
    pub(super) fn start(&self, limits: &Limits, seed: u32) -> Result<Session, Fault> {
        let mut launch = self.0.launch.clone();
        if self.0.expects_restart.swap(true, Relaxed) {
            launch.forks = self.0.forks.clone();
        }
        self.launch(launch, limits, seed)
    }

    /// Also shows a prompt with no newline, which C holds back unless its input is a terminal.
    pub(super) fn start_unbuffered(
        &self,
        arguments: &[&str],
        limits: &Limits,
        seed: u32,
    ) -> Result<Session, Fault> {
        let mut launch = self.0.launch.clone();
        launch.unbuffered = true;
        launch
            .arguments
            .extend(arguments.iter().map(OsString::from));
        // A copy has the arguments of its parent.
        launch.forks = self.0.forks.clone().filter(|_| arguments.is_empty());
        if cfg!(target_os = "linux")
            && launch.terminal
            && launch.pipe_env.is_empty()
            && let Some(stdbuf) = process::find_executable("stdbuf".as_ref())
            && launch.sandbox.iter().all(|it| it.can_read(&stdbuf))
        {
            let program = std::mem::replace(&mut launch.executable, stdbuf);
            launch.arguments.splice(..0, ["-o0".into(), program.into()]);
        }
        self.launch(launch, limits, seed)
    }

    fn launch(&self, mut launch: Launch, limits: &Limits, seed: u32) -> Result<Session, Fault> {
        launch.seed = seed;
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

    /// When a file in the folder where it runs was last written.
    pub(super) fn last_write(&self) -> Option<SystemTime> {
        let entries = self.0.launch.folder.as_ref()?.read_dir().ok()?;
        let files = entries
            .filter_map(|it| it.ok()?.metadata().ok())
            .filter(|it| it.is_file());
        files.filter_map(|it| it.modified().ok()).max()
    }

    pub(super) fn end_of(&self, output: &[u8]) -> String {
        self.0.excerpts.end_of(super::machine::own_output(output))
    }

    /// The fault, if a run that ended with this on stderr failed for the machine's sake.
    pub fn machine_fault(&self, stderr: &[u8]) -> Option<Fault> {
        let fault = self.0.machine_faults.find(stderr)?;
        Some(fault.with_output(self.end_of(stderr)))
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
    let no_command = |name| Cause::NoCommand { name };
    let (name, arguments) = command.split_first().ok_or(no_command(None))?;
    let mut executable = process::find_executable(name)
        .ok_or_else(|| no_command(Some(name.display().to_string())))?;
    let language = languages.run_by(name);
    let signs = languages
        .all()
        .flat_map(|language| language.out_of_memory.clone());
    let scratch = confinement
        .is_on()
        .then(Scratch::new)
        .transpose()
        .map_err(no_scratch)?;
    let mut sandbox = None;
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
        sandbox = confinement.sandbox(scratch.path(), Some(&executable), &granted);
    }
    Ok(Prepared {
        launch: Launch {
            sandbox,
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
        // A command's own files are unknown, so a missing library cannot be told from one of them.
        machine_faults: MachineFaults::default(),
        forks: None,
        expects_restart: false.into(),
        scratch,
    })
}
