//! Everything that differs between operating systems.
//!
//! Unix adds a terminal and process groups to what the standard library offers, and Linux can
//! also see what a program is doing. At the teacher's desk, a process is a worker of the page.

#[cfg(target_os = "linux")]
mod forks;
#[cfg(unix)]
mod interrupt;
#[cfg(unix)]
mod leader;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "wasi")]
mod page;
#[cfg(any(windows, test))]
mod portable;
#[cfg_attr(
    not(all(
        target_os = "linux",
        any(target_arch = "x86_64", target_arch = "aarch64")
    )),
    path = "sandbox/unsupported.rs"
)]
mod sandbox;
#[cfg(unix)]
mod unix;
mod user;

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
#[cfg(not(target_os = "wasi"))]
pub use std::process::ExitStatus;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::Duration;
use std::{env, io};

use crate::referee::Ending;

#[cfg(target_os = "linux")]
pub use forks::Forks;
#[cfg(target_os = "wasi")]
pub use page::{ExitStatus, Process};
#[cfg(windows)]
pub use portable::Process;
pub use sandbox::{Policy, Sandbox};
#[cfg(unix)]
pub use unix::Process;
pub use user::become_user;

pub const IS_IN_PAGE: bool = cfg!(target_os = "wasi");
/// The processes and threads that a confined program may have at once.
pub const MAX_TASKS: usize = 128;
/// What its scratch folder may hold, with the submission itself.
pub const MAX_DISK_MB: u64 = 128;
pub const MAX_FILES: usize = 8192;

/// Elsewhere every run is started afresh.
#[cfg(not(target_os = "linux"))]
#[derive(Default)]
pub struct Forks {}

/// Something that this system lacks, and the protections that depend on it.
pub struct Shortfall {
    pub cause: &'static str,
    pub lost: &'static [&'static str],
}

/// What a program was ended for taking too much of.
#[derive(Clone, Copy)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
pub enum Limit {
    Time,
    Memory,
    Output,
    Tasks,
    Disk,
}

/// How to start a program.
#[derive(Clone, Default)]
pub struct Launch {
    pub executable: PathBuf,
    pub arguments: Vec<OsString>,
    pub folder: Option<PathBuf>,
    /// Whether stdout should be a terminal, on which most runtimes flush every line.
    pub terminal: bool,
    pub env: BTreeMap<String, String>,
    /// Added to `env` when stdout is a pipe after all.
    pub pipe_env: BTreeMap<String, String>,
    /// Adds `pipe_env` in any case, so that a prompt with no newline is shown.
    pub unbuffered: bool,
    pub sandbox: Option<Sandbox>,
    /// Decides the program's random numbers.
    pub seed: u32,
    /// Where a run may be had without starting the interpreter again.
    #[cfg_attr(not(target_os = "linux"), allow(dead_code))]
    pub forks: Option<Arc<Forks>>,
}

#[derive(Default)]
pub struct Output {
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

/// Whether a program has read all its input and is blocked for want of more.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
pub enum Waiting {
    Yes,
    /// It listens for input, but a timer may wake it first. Node keeps one for its own use.
    WithTimer,
    No,
    Unknown,
}

/// What a program and its children have used.
#[derive(Debug)]
pub struct Usage {
    pub processor: Duration,
    /// Resident bytes.
    pub memory: u64,
    /// No thread is running or ready to run.
    pub is_asleep: bool,
}

impl Launch {
    fn command(&self, terminal: Option<Stdio>) -> Command {
        let mut command = Command::new(&self.executable);
        if let Some(sandbox) = &self.sandbox {
            sandbox.set_environment(&mut command);
        }
        command
            .args(&self.arguments)
            .stdin(Stdio::piped())
            .stderr(Stdio::piped());
        command
            .env("TERM", "dumb")
            .env("NO_COLOR", "1")
            .env("NIM_CHECK_SEED", self.seed.to_string())
            .env_remove("FORCE_COLOR");
        command.envs(&self.env);
        if self.unbuffered || terminal.is_none() {
            command.envs(&self.pipe_env);
        }
        command.stdout(terminal.unwrap_or_else(Stdio::piped));
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        command
    }
}

/// A private folder, removed when dropped, and on Unix when the checker is interrupted.
pub struct Scratch {
    folder: tempfile::TempDir,
    #[cfg(unix)]
    _cleanup: interrupt::Cleanup,
}

impl Scratch {
    pub fn new() -> io::Result<Self> {
        #[cfg(target_os = "wasi")]
        let _ = tempfile::env::override_temp_dir(Path::new("/tmp"));
        let folder = tempfile::Builder::new().prefix("nim-check-").tempdir()?;
        Ok(Self {
            #[cfg(unix)]
            _cleanup: interrupt::Cleanup::register(interrupt::Leftover::Folder(
                folder.path().into(),
            )),
            folder,
        })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

/// The absolute path of a command: on the PATH, unless `name` is itself a path.
pub fn find_executable(name: &OsStr) -> Option<PathBuf> {
    if IS_IN_PAGE {
        return (name == "python3" || name == "node").then(|| name.into());
    }
    let places = match Path::new(name).components().count() {
        1 => env::split_paths(&env::var_os("PATH")?)
            .map(|folder| folder.join(name))
            .collect(),
        _ => vec![PathBuf::from(name)],
    };
    let suffixes: &[&str] = if cfg!(windows) {
        &[".exe", ".cmd", ".bat", ""]
    } else {
        &[""]
    };
    let mut paths = places.iter().flat_map(|place| {
        suffixes.iter().map(move |suffix| {
            let mut path = place.clone();
            path.as_mut_os_string().push(suffix);
            path
        })
    });
    std::path::absolute(paths.find(|path| is_executable(path))?).ok()
}

fn is_executable(path: &Path) -> bool {
    #[cfg(unix)]
    if rustix::fs::access(path, rustix::fs::Access::EXEC_OK).is_err() {
        return false;
    }
    path.is_file()
}

/// Does for a confined linker what it may not do itself.
#[cfg_attr(not(unix), allow(unused_variables))]
pub fn make_executable(path: &Path) {
    #[cfg(unix)]
    if path.symlink_metadata().is_ok_and(|file| file.is_file()) {
        let _ = rustix::fs::chmod(path, rustix::fs::Mode::RWXU);
    }
}

pub fn ending(status: ExitStatus) -> Ending {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return match signal {
            libc::SIGSEGV | libc::SIGBUS => Ending::Segmentation,
            libc::SIGFPE => Ending::Arithmetic,
            libc::SIGILL | libc::SIGTRAP => Ending::NoReturn,
            libc::SIGXFSZ => Ending::FileTooLarge,
            // The second is how confinement aborts a program that may not signal itself.
            libc::SIGABRT | libc::SIGSYS => Ending::Aborted,
            _ => Ending::Signal(signal),
        };
    }
    match status.code() {
        Some(0) | None => Ending::Exited,
        Some(code) => Ending::ExitCode(code),
    }
}
