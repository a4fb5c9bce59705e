//! A process at the teacher's desk: a worker in a sandboxed frame, reached through
//! `src/web/desk/engine/processes.js`. The engine is put aside while it waits for one.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;
use std::time::Duration;

use serde::Serialize;

use super::{Launch, Limit, Output, Usage, Waiting};

const CHUNK_BYTES: usize = 16 << 10;

#[link(wasm_import_module = "process")]
unsafe extern "C" {
    fn start(command: *const u8, length: usize) -> u32;
    fn send_input(id: u32, bytes: *const u8, length: usize);
    safe fn close_input(id: u32);
    safe fn wait_for_news(id: u32, milliseconds: f64);
    fn take_output(id: u32, is_error: bool, bytes: *mut u8, room: usize) -> usize;
    /// Negative until it ends.
    safe fn exit_code(id: u32) -> i32;
    safe fn is_waiting(id: u32) -> bool;
    safe fn seconds_used(id: u32) -> f64;
    safe fn end(id: u32);
}

#[derive(Serialize)]
struct Command<'a> {
    tool: &'a Path,
    args: Vec<String>,
    folder: Option<&'a Path>,
    env: &'a BTreeMap<String, String>,
    seed: u32,
    max_bytes: u64,
}

#[derive(Clone, Copy)]
pub struct ExitStatus(i32);

impl ExitStatus {
    pub fn success(self) -> bool {
        self.0 == 0
    }

    pub fn code(self) -> Option<i32> {
        Some(self.0)
    }
}

pub struct Process(u32);

impl Process {
    pub const IS_MEASURED: bool = true;

    pub fn spawn(launch: &Launch, memory_limit: u64) -> io::Result<Self> {
        let command = serde_json::to_vec(&Command {
            tool: &launch.executable,
            args: launch
                .arguments
                .iter()
                .map(|it| it.display().to_string())
                .collect(),
            folder: launch.folder.as_deref(),
            env: &launch.env,
            seed: launch.seed,
            max_bytes: memory_limit,
        })?;
        // SAFETY: the page only reads these bytes, before it returns.
        Ok(Self(unsafe { start(command.as_ptr(), command.len()) }))
    }

    pub fn send(&mut self, bytes: &[u8]) {
        // SAFETY: as above.
        unsafe { send_input(self.0, bytes.as_ptr(), bytes.len()) }
    }

    pub fn close_input(&mut self) {
        close_input(self.0);
    }

    /// Appends what the program has printed, waiting up to `pause` for something.
    pub fn read(&mut self, pause: Duration, output: &mut Output) {
        if !pause.is_zero() {
            wait_for_news(self.0, pause.as_secs_f64() * 1000.0);
        }
        for (is_error, bytes) in [(false, &mut output.stdout), (true, &mut output.stderr)] {
            bytes.reserve(CHUNK_BYTES);
            // SAFETY: the page writes at most the room that was reserved, and tells how much.
            unsafe {
                let count = take_output(
                    self.0,
                    is_error,
                    bytes.as_mut_ptr().add(bytes.len()),
                    CHUNK_BYTES,
                );
                bytes.set_len(bytes.len() + count);
            }
        }
    }

    pub fn status(&mut self) -> Option<ExitStatus> {
        Some(ExitStatus(exit_code(self.0))).filter(|it| it.0 >= 0)
    }

    /// The worker itself holds a program to its memory.
    pub fn usage(&self) -> Option<Usage> {
        Some(Usage {
            processor: Duration::from_secs_f64(seconds_used(self.0)),
            memory: 0,
            is_asleep: false,
        })
    }

    pub fn waiting(&self) -> Waiting {
        if is_waiting(self.0) {
            Waiting::Yes
        } else {
            Waiting::No
        }
    }

    pub fn excess(&self) -> Option<Limit> {
        None
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        end(self.0);
    }
}
