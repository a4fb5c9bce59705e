//! Starting a process in a group of its own, and ending the whole group.

use std::fs::File;
use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::process::{Child, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, PoisonError};

use rustix::fs::{Mode, OFlags};
use rustix::io::{FdFlags, fcntl_setfd, ioctl_fionbio};
use rustix::process::{Pid, Resource, Rlimit, Signal, kill_process_group, setrlimit, setsid};
use rustix::{pty, termios};

use super::interrupt::{Cleanup, Leftover};
#[cfg(target_os = "linux")]
use super::linux;
use super::sandbox::Watchdog;
use super::{Launch, Limit};

/// A terminal is inheritable for a moment, in which no program may start.
static SPAWNING: Mutex<()> = Mutex::new(());

pub struct Leader {
    child: Child,
    /// `None` once the program and its children have been killed.
    alive: Option<Cleanup>,
    watchdog: Option<Arc<Watchdog>>,
}

/// Our ends of a program's streams, which never block. Each is `None` once closed.
pub struct Streams {
    pub stdin: Option<File>,
    pub stdout: Option<File>,
    pub stderr: Option<File>,
}

impl Streams {
    pub fn new(
        stdin: Option<OwnedFd>,
        stdout: Option<OwnedFd>,
        stderr: Option<OwnedFd>,
    ) -> io::Result<Self> {
        for stream in [&stdin, &stdout, &stderr].into_iter().flatten() {
            ioctl_fionbio(stream, true)?;
        }
        Ok(Self {
            stdin: stdin.map(File::from),
            stdout: stdout.map(File::from),
            stderr: stderr.map(File::from),
        })
    }
}

impl Leader {
    /// With a `channel` for its stdin, the program must itself notice when the checker has gone.
    #[cfg_attr(not(target_os = "linux"), allow(unused_variables))]
    pub fn spawn(
        launch: &Launch,
        memory_limit: u64,
        channel: Option<OwnedFd>,
    ) -> io::Result<(Self, Streams)> {
        let (ours, theirs) = terminal_for(launch).unzip();
        let sandbox = launch.sandbox.as_ref();
        let ruleset = sandbox
            .map(|sandbox| sandbox.ruleset(theirs.as_ref().map(AsFd::as_fd)))
            .transpose()?
            .flatten();
        let mut command = launch.command(theirs.map(Stdio::from));
        let ends_with_thread = channel.is_none();
        if let Some(channel) = channel {
            command.stdin(channel);
        }
        let prepare = move || {
            setsid()?;
            let _ = setrlimit(
                Resource::Core,
                Rlimit {
                    current: Some(0),
                    maximum: Some(0),
                },
            );
            #[cfg(target_os = "linux")]
            linux::restrain_self(memory_limit, ends_with_thread);
            Ok(())
        };
        // SAFETY: `prepare` makes system calls only, and neither allocates nor locks.
        unsafe { command.pre_exec(prepare) };
        let kill_switch = sandbox
            .map(|sandbox| sandbox.enclose(&mut command, ruleset))
            .transpose()?;
        let spawning = SPAWNING.lock().unwrap_or_else(PoisonError::into_inner);
        let mut child = command.spawn()?;
        drop(spawning);

        let pid = Pid::from_child(&child);
        let streams = Streams::new(
            child.stdin.take().map(OwnedFd::from),
            ours.or(child.stdout.take().map(OwnedFd::from)),
            child.stderr.take().map(OwnedFd::from),
        );
        let leader = Self {
            alive: Some(Cleanup::register(Leftover::Program(pid))),
            watchdog: (sandbox.zip(kill_switch)).map(|(sandbox, kill_switch)| {
                Watchdog::new(sandbox, pid, kill_switch, memory_limit)
            }),
            child,
        };
        Ok((leader, streams?))
    }

    pub fn pid(&self) -> Pid {
        Pid::from_child(&self.child)
    }

    /// How the program ended, if it has. Its children end with it.
    pub fn status(&mut self) -> Option<ExitStatus> {
        let status = self.child.try_wait().ok()??;
        self.kill();
        Some(status)
    }

    pub fn excess(&self) -> Option<Limit> {
        self.watchdog.as_ref()?.excess()
    }

    pub fn kill(&mut self) {
        if let Some(_cleanup) = self.alive.take() {
            kill_family(self.pid());
        }
    }
}

impl Drop for Leader {
    fn drop(&mut self) {
        self.kill();
        let _ = self.child.wait();
    }
}

pub fn kill_family(leader: Pid) {
    #[cfg(target_os = "linux")]
    linux::kill_descendants(leader);
    let _ = kill_process_group(leader, Signal::KILL);
}

/// `None` if the program's stdout is to be a pipe.
pub fn terminal_for(launch: &Launch) -> Option<(OwnedFd, OwnedFd)> {
    let _spawning = SPAWNING.lock().unwrap_or_else(PoisonError::into_inner);
    launch.terminal.then(terminal)?.ok()
}

/// Our end and the program's end of a terminal that passes bytes unchanged.
fn terminal() -> io::Result<(OwnedFd, OwnedFd)> {
    let ours = pty::openpt(pty::OpenptFlags::RDWR | pty::OpenptFlags::NOCTTY)?;
    fcntl_setfd(&ours, FdFlags::CLOEXEC)?;
    pty::grantpt(&ours)?;
    pty::unlockpt(&ours)?;
    let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
    let theirs = rustix::fs::open(pty::ptsname(&ours, Vec::new())?, flags, Mode::empty())?;
    let mut settings = termios::tcgetattr(&theirs)?;
    settings.make_raw();
    termios::tcsetattr(&theirs, termios::OptionalActions::Now, &settings)?;
    Ok((ours, theirs))
}
