//! A process with the standard library alone, for Windows: a thread for each pipe.

use std::io::{self, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::thread;
use std::time::Duration;

use super::{Launch, Output, Usage, Waiting};

/// How long after the exit its last output may take to cross the threads.
const LAST_OUTPUT: Duration = Duration::from_millis(200);
/// The chunks that may be under way. Beyond them the program blocks, which bounds our memory.
const BACKLOG: usize = 16;

enum Chunk {
    Stdout(Vec<u8>),
    Stderr(Vec<u8>),
}

pub struct Process {
    child: Child,
    input: Option<Sender<Vec<u8>>>,
    chunks: Receiver<Chunk>,
    has_ended: bool,
}

impl Process {
    pub const IS_MEASURED: bool = false;

    pub fn spawn(launch: &Launch, _memory_limit: u64) -> io::Result<Self> {
        let mut child = launch.command(None).spawn()?;
        let (input, lines) = mpsc::channel::<Vec<u8>>();
        if let Some(mut stdin) = child.stdin.take() {
            thread::spawn(move || lines.iter().try_for_each(|line| stdin.write_all(&line)));
        }
        let (sender, chunks) = mpsc::sync_channel(BACKLOG);
        forward(child.stdout.take(), sender.clone(), Chunk::Stdout);
        forward(child.stderr.take(), sender, Chunk::Stderr);
        Ok(Self {
            child,
            input: Some(input),
            chunks,
            has_ended: false,
        })
    }

    pub fn send(&mut self, bytes: &[u8]) {
        if let Some(input) = &self.input {
            let _ = input.send(bytes.to_vec());
        }
    }

    #[cfg(windows)]
    pub fn excess(&self) -> Option<super::Limit> {
        None
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// Appends what the program has printed, waiting up to `pause` for something.
    pub fn read(&mut self, pause: Duration, output: &mut Output) {
        match self
            .chunks
            .recv_timeout(if self.has_ended { LAST_OUTPUT } else { pause })
        {
            Ok(Chunk::Stdout(bytes)) => output.stdout.extend(bytes),
            Ok(Chunk::Stderr(bytes)) => output.stderr.extend(bytes),
            Err(mpsc::RecvTimeoutError::Disconnected) => thread::sleep(pause),
            Err(mpsc::RecvTimeoutError::Timeout) => {}
        }
    }

    pub fn status(&mut self) -> Option<ExitStatus> {
        let status = self.child.try_wait().ok()??;
        self.has_ended = true;
        Some(status)
    }

    pub fn usage(&self) -> Option<Usage> {
        None
    }

    pub fn waiting(&self) -> Waiting {
        Waiting::Unknown
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if cfg!(windows) && self.status().is_none() {
            let mut kill_tree = Command::new("taskkill");
            kill_tree.args(["/T", "/F", "/PID", &self.child.id().to_string()]);
            let _ = kill_tree
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .status();
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn forward(
    stream: Option<impl Read + Send + 'static>,
    sender: SyncSender<Chunk>,
    chunk: fn(Vec<u8>) -> Chunk,
) {
    let Some(mut stream) = stream else { return };
    thread::spawn(move || {
        let mut buffer = vec![0; 64 << 10];
        while let Ok(count @ 1..) = stream.read(&mut buffer) {
            if sender.send(chunk(buffer[..count].to_vec())).is_err() {
                break;
            }
        }
    });
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn both_streams_and_the_exit_come_through() {
        let launch = Launch {
            executable: "sh".into(),
            arguments: vec!["-c".into(), "cat; echo log >&2; exit 3".into()],
            ..Launch::default()
        };
        let mut process = Process::spawn(&launch, 0).unwrap();
        assert_eq!(process.usage().is_some(), Process::IS_MEASURED);
        assert_eq!(process.waiting(), Waiting::Unknown);
        process.send(b"3 4 5\n");
        process.close_input();
        let mut output = Output::default();
        while process.status().is_none() {
            process.read(Duration::from_millis(5), &mut output);
        }
        for _ in 0..BACKLOG {
            process.read(Duration::ZERO, &mut output);
        }
        assert_eq!(process.status().unwrap().code(), Some(3));
        assert_eq!(
            (&*output.stdout, &*output.stderr),
            (&b"3 4 5\n"[..], &b"log\n"[..])
        );
    }
}
