//! A process in a group of its own, read with `poll` on the caller's thread.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::process::{Child, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::io::{FdFlags, fcntl_setfd, ioctl_fionbio};
use rustix::process::{Pid, Resource, Rlimit, Signal, kill_process_group, setrlimit, setsid};
use rustix::{pty, termios};

use super::confine::Ward;
use super::interrupt::{Cleanup, Leftover};
#[cfg(target_os = "linux")]
use super::linux;
use super::{Excess, Launch, Output, Usage, Waiting};

/// Once both streams have closed, the exit is usually this near.
const EXIT_PAUSE: Duration = Duration::from_micros(500);

pub struct Process {
    child: Child,
    /// `None` once the program and its children have been killed.
    alive: Option<Cleanup>,
    ward: Option<Arc<Ward>>,
    stdin: Option<File>,
    unsent: Vec<u8>,
    is_closing: bool,
    stdout: Option<File>,
    stderr: Option<File>,
    buffer: Box<[u8]>,
}

impl Process {
    pub const IS_MEASURED: bool = cfg!(target_os = "linux");

    #[cfg_attr(not(target_os = "linux"), allow(unused_variables))]
    pub fn spawn(launch: &Launch, memory_limit: u64) -> io::Result<Self> {
        // A terminal is inheritable for a moment, in which no other program may start.
        static SPAWNING: Mutex<()> = Mutex::new(());
        let spawning = SPAWNING.lock().unwrap_or_else(PoisonError::into_inner);
        let (ours, theirs) = launch.terminal.then(terminal).and_then(Result::ok).unzip();
        let cell = launch.cell.as_ref();
        let ruleset = cell
            .map(|cell| cell.ruleset(theirs.as_ref().map(AsFd::as_fd)))
            .transpose()?
            .flatten();
        let mut command = launch.command(theirs.map(Stdio::from));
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
            linux::restrain_self(memory_limit);
            Ok(())
        };
        // SAFETY: `prepare` makes system calls only, and neither allocates nor locks.
        unsafe { command.pre_exec(prepare) };
        let lifeline = cell
            .map(|cell| cell.enclose(&mut command, ruleset))
            .transpose()?;
        let mut child = command.spawn()?;
        drop(spawning);

        let process = Self {
            alive: Some(Cleanup::register(Leftover::Program(Pid::from_child(
                &child,
            )))),
            ward: cell.zip(lifeline).map(|(cell, lifeline)| {
                Ward::new(cell, Pid::from_child(&child), lifeline, memory_limit)
            }),
            stdin: child.stdin.take().map(OwnedFd::from).map(File::from),
            unsent: Vec::new(),
            is_closing: false,
            stdout: ours
                .or(child.stdout.take().map(OwnedFd::from))
                .map(File::from),
            stderr: child.stderr.take().map(OwnedFd::from).map(File::from),
            buffer: vec![0; 64 << 10].into(),
            child,
        };
        for stream in [&process.stdin, &process.stdout, &process.stderr]
            .into_iter()
            .flatten()
        {
            ioctl_fionbio(stream, true)?;
        }
        Ok(process)
    }

    pub fn send(&mut self, bytes: &[u8]) {
        self.unsent.extend(bytes);
        self.flush();
    }

    pub fn close_input(&mut self) {
        self.is_closing = true;
        self.flush();
    }

    fn flush(&mut self) {
        if let Some(stdin) = self.stdin.as_mut().filter(|_| !self.unsent.is_empty()) {
            match stdin.write(&self.unsent) {
                Ok(count) => drop(self.unsent.drain(..count)),
                Err(error) if is_passing(&error) => {}
                Err(_) => self.stdin = None,
            }
        }
        if self.stdin.is_none() || (self.is_closing && self.unsent.is_empty()) {
            self.stdin = None;
            self.unsent.clear();
        }
    }

    /// Appends what the program has printed, waiting up to `pause` for something.
    pub fn read(&mut self, pause: Duration, output: &mut Output) {
        self.flush();
        loop {
            let streams = [&self.stdout, &self.stderr].into_iter().flatten();
            let mut polled: Vec<_> = streams.map(|it| PollFd::new(it, PollFlags::IN)).collect();
            if polled.is_empty() {
                return std::thread::sleep(pause.min(EXIT_PAUSE));
            }
            let _ = poll(&mut polled, Timespec::try_from(pause).ok().as_ref());
            let ready: Vec<bool> = polled.iter().map(|it| !it.revents().is_empty()).collect();
            let mut ready = ready.into_iter();
            let (mut has_read, mut has_closed) = (false, false);
            for (stream, bytes) in [
                (&mut self.stdout, &mut output.stdout),
                (&mut self.stderr, &mut output.stderr),
            ] {
                let Some(file) = stream else { continue };
                if ready.next() != Some(true) {
                    continue;
                }
                match file.read(&mut self.buffer) {
                    Ok(count @ 1..) => {
                        bytes.extend(&self.buffer[..count]);
                        has_read = true;
                    }
                    Err(error) if is_passing(&error) => {}
                    // A terminal reports its end as an error.
                    Ok(0) | Err(_) => (*stream, has_closed) = (None, true),
                }
            }
            if has_read || !has_closed {
                return;
            }
        }
    }

    /// How the program ended, if it has. Its children end with it.
    pub fn status(&mut self) -> Option<ExitStatus> {
        let status = self.child.try_wait().ok()??;
        self.kill();
        Some(status)
    }

    pub fn excess(&self) -> Option<Excess> {
        self.ward.as_ref()?.excess()
    }

    pub fn usage(&self) -> Option<Usage> {
        #[cfg(target_os = "linux")]
        return linux::usage(Pid::from_child(&self.child));
        #[cfg(not(target_os = "linux"))]
        None
    }

    pub fn waiting(&self) -> Waiting {
        match &self.stdin {
            #[cfg(target_os = "linux")]
            Some(stdin) => linux::waiting(Pid::from_child(&self.child), stdin),
            _ => Waiting::Unknown,
        }
    }

    fn kill(&mut self) {
        if let Some(_cleanup) = self.alive.take() {
            kill_family(Pid::from_child(&self.child));
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
        // On macOS a process cannot finish dying while its terminal holds unread output.
        self.stdout = None;
        let _ = self.child.wait();
    }
}

pub fn kill_family(leader: Pid) {
    #[cfg(target_os = "linux")]
    linux::kill_descendants(leader);
    let _ = kill_process_group(leader, Signal::KILL);
}

fn is_passing(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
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
