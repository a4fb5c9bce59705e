//! A program's streams, read with `poll` on the caller's thread.

use std::io::{self, ErrorKind, Read, Write};
use std::process::ExitStatus;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::leader::{Leader, Streams};
use super::{Launch, Limit, Output, Usage, Waiting};
#[cfg(target_os = "linux")]
use super::{forks::Fork, linux};

/// Once both streams have closed, the exit is usually this near.
const EXIT_PAUSE: Duration = Duration::from_micros(500);

pub struct Process {
    life: Life,
    streams: Streams,
    unsent: Vec<u8>,
    is_closing: bool,
    buffer: Box<[u8]>,
    #[cfg(target_os = "linux")]
    reader: Option<std::path::PathBuf>,
}

enum Life {
    Own(Leader),
    #[cfg(target_os = "linux")]
    Forked(Fork),
}

impl Process {
    pub const IS_MEASURED: bool = cfg!(target_os = "linux");

    pub fn spawn(launch: &Launch, memory_limit: u64) -> io::Result<Self> {
        #[cfg(target_os = "linux")]
        if let Some(forks) = &launch.forks
            && let Some((fork, streams)) = forks.fork(launch, memory_limit)
        {
            return Ok(Self::new(Life::Forked(fork), streams));
        }
        let (leader, streams) = Leader::spawn(launch, memory_limit, None)?;
        Ok(Self::new(Life::Own(leader), streams))
    }

    fn new(life: Life, streams: Streams) -> Self {
        Self {
            life,
            streams,
            unsent: Vec::new(),
            is_closing: false,
            buffer: vec![0; 64 << 10].into(),
            #[cfg(target_os = "linux")]
            reader: None,
        }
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
        if let Some(stdin) = self
            .streams
            .stdin
            .as_mut()
            .filter(|_| !self.unsent.is_empty())
        {
            match stdin.write(&self.unsent) {
                Ok(count) => drop(self.unsent.drain(..count)),
                Err(error) if is_passing(&error) => {}
                Err(_) => self.streams.stdin = None,
            }
        }
        if self.streams.stdin.is_none() || (self.is_closing && self.unsent.is_empty()) {
            self.streams.stdin = None;
            self.unsent.clear();
        }
    }

    /// Appends what the program has printed, waiting up to `pause` for something.
    pub fn read(&mut self, pause: Duration, output: &mut Output) {
        self.flush();
        loop {
            let streams = [&self.streams.stdout, &self.streams.stderr]
                .into_iter()
                .flatten();
            let mut polled: Vec<_> = streams.map(|it| PollFd::new(it, PollFlags::IN)).collect();
            if polled.is_empty() {
                return std::thread::sleep(pause.min(EXIT_PAUSE));
            }
            let _ = poll(&mut polled, Timespec::try_from(pause).ok().as_ref());
            let ready: Vec<bool> = polled.iter().map(|it| !it.revents().is_empty()).collect();
            let mut ready = ready.into_iter();
            let (mut has_read, mut has_closed) = (false, false);
            for (stream, bytes) in [
                (&mut self.streams.stdout, &mut output.stdout),
                (&mut self.streams.stderr, &mut output.stderr),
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
        match &mut self.life {
            Life::Own(leader) => leader.status(),
            #[cfg(target_os = "linux")]
            Life::Forked(fork) => fork.status(),
        }
    }

    pub fn excess(&self) -> Option<Limit> {
        match &self.life {
            Life::Own(leader) => leader.excess(),
            #[cfg(target_os = "linux")]
            Life::Forked(fork) => fork.leader()?.excess(),
        }
    }

    pub fn usage(&self) -> Option<Usage> {
        #[cfg(target_os = "linux")]
        return match &self.life {
            Life::Own(leader) => linux::usage(leader.pid()),
            Life::Forked(fork) => fork.usage(),
        };
        #[cfg(not(target_os = "linux"))]
        None
    }

    pub fn waiting(&mut self) -> Waiting {
        #[cfg(target_os = "linux")]
        {
            let (leader, is_own) = match &self.life {
                Life::Own(leader) => (Some(leader), true),
                Life::Forked(fork) => (fork.leader(), false),
            };
            if let (Some(leader), Some(stdin)) = (leader, &self.streams.stdin) {
                return linux::waiting(leader.pid(), stdin, is_own, &mut self.reader);
            }
        }
        Waiting::Unknown
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        match &mut self.life {
            Life::Own(leader) => leader.kill(),
            #[cfg(target_os = "linux")]
            Life::Forked(_) => {}
        }
        // On macOS a process cannot finish dying while its terminal holds unread output.
        self.streams.stdout = None;
    }
}

fn is_passing(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}
