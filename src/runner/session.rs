//! One run of a program: its lines as they come, held to the limits. It knows no protocol.

use std::time::{Duration, Instant};

pub use super::process::Limit;
use super::process::{self, ExitStatus, Launch, Output, Process, Waiting};
use crate::referee::{Cause, Fault, Limits};

/// How often the system is asked what the program has used.
const INSPECTION_PERIOD: Duration = Duration::from_millis(20);
/// A longer gap means that the checker itself was held up.
const MAX_GAP: Duration = Duration::from_millis(100);
/// A turn this long is no quick exchange, so any sleep in it is the program's own.
const LONG_TURN: Duration = Duration::from_millis(500);
/// The share of wall time that always counts, and the share where nothing else can be measured.
const WALL_SHARE: f64 = 0.1;
const WALL_SHARE_UNMEASURED: f64 = 0.7;
/// The share of sleep that counts. No round number of seconds then falls on the usual limit.
const SLEEP_SHARE: f64 = 0.75;
/// What each run may spend on starting without it counting toward the total.
pub const FREE_START: Duration = Duration::from_millis(500);
const STDERR_KEPT: usize = 128 << 10;
/// Logging belongs on stderr, so it may hold this many times the limit on stdout.
const STDERR_FACTOR: u64 = 64;

pub enum Event {
    /// A line of stdout. The last may have had no newline.
    Line(String),
    /// Nothing was printed during the pause.
    Quiet,
    /// The program has ended, and every line has been read.
    Ended(ExitStatus),
    Over(Limit),
}

impl Limit {
    pub fn fault(self, limits: &Limits) -> Fault {
        Fault::from(match self {
            Self::Time => Cause::NoAnswerInTime {
                seconds: limits.move_seconds.to_string(),
            },
            Self::Memory => Cause::OverMemory {
                megabytes: limits.memory_mb,
            },
            Self::Tasks => Cause::TooManyTasks {
                most: process::MAX_TASKS,
            },
            Self::Disk => Cause::FilledFolder {
                megabytes: process::MAX_DISK_MB,
                files: process::MAX_FILES,
            },
            Self::Output => Cause::KeptPrinting,
        })
    }
}

pub struct Session {
    process: Process,
    output: Output,
    /// How much of `output.stdout` has been handed out, and how much searched for a newline.
    taken: usize,
    searched: usize,
    stderr_start: Vec<u8>,
    status: Option<ExitStatus>,
    /// The limit that the run has broken in this turn.
    over: Option<Limit>,
    memory_limit: u64,
    output_limit: u64,
    clock: Clock,
    turn: Turn,
}

/// The program is charged for computing and for sleeping, but not for queueing for a processor.
struct Clock {
    inspected: Instant,
    /// `None` where the system does not tell.
    processor: Option<Duration>,
    asleep: Duration,
    wall: Duration,
}

struct Turn {
    began: Instant,
    /// The reading of the clock at which time is up.
    deadline: Duration,
    stdout: u64,
    stderr: u64,
}

impl Session {
    pub fn start(launch: &Launch, memory_mb: u64, output_kb: u64) -> Result<Self, Fault> {
        let memory_limit = memory_mb.saturating_mul(1 << 20);
        let process = Process::spawn(launch, memory_limit).map_err(|error| {
            let name = launch.executable.file_name().unwrap_or_default();
            let (name, error) = (name.display().to_string(), error.to_string());
            Cause::CannotStart { name, error }
        })?;
        let now = Instant::now();
        Ok(Self {
            process,
            output: Output::default(),
            taken: 0,
            searched: 0,
            stderr_start: Vec::new(),
            status: None,
            over: None,
            memory_limit,
            output_limit: output_kb.saturating_mul(1 << 10),
            clock: Clock {
                inspected: now,
                processor: Process::IS_MEASURED.then_some(Duration::ZERO),
                asleep: Duration::ZERO,
                wall: Duration::ZERO,
            },
            turn: Turn {
                began: now,
                deadline: Duration::ZERO,
                stdout: 0,
                stderr: 0,
            },
        })
    }

    /// Gives the program `time`, and its limit on output afresh.
    pub fn begin_turn(&mut self, time: Duration) {
        let deadline = self.spent().saturating_add(time);
        self.over = None;
        self.turn = Turn {
            began: Instant::now(),
            deadline,
            stdout: 0,
            stderr: 0,
        };
    }

    /// The wall time since the turn began.
    pub fn turn_length(&self) -> Duration {
        self.turn.began.elapsed()
    }

    /// The time charged to this run so far.
    pub fn spent(&self) -> Duration {
        self.charged_with(self.clock.asleep.mul_f64(SLEEP_SHARE))
    }

    /// As `spent`, without sleep.
    pub fn worked(&self) -> Duration {
        self.charged_with(Duration::ZERO)
    }

    pub fn is_out_of_time(&self) -> bool {
        self.spent() > self.turn.deadline
    }

    fn charged_with(&self, asleep: Duration) -> Duration {
        let Clock {
            processor, wall, ..
        } = self.clock;
        match processor {
            Some(processor) => (processor + asleep).max(wall.mul_f64(WALL_SHARE)),
            None => wall.mul_f64(WALL_SHARE_UNMEASURED),
        }
    }

    pub fn slept(&self) -> Duration {
        self.clock.asleep
    }

    /// Processor time, or zero where the system does not tell.
    pub fn computed(&self) -> Duration {
        self.clock.processor.unwrap_or_default()
    }

    /// Never blocks, and never fails: a program that does not listen shows it by not answering.
    pub fn send(&mut self, line: &str) {
        self.process.send(format!("{line}\n").as_bytes());
    }

    pub fn close_input(&mut self) {
        self.process.close_input();
    }

    /// `Yes` means that it wants input, and that all it printed before has been handed out
    /// or is in `unfinished_line`.
    pub fn waiting(&mut self) -> Waiting {
        let waiting = self.process.waiting();
        if self.read(Duration::ZERO) {
            Waiting::No
        } else {
            waiting
        }
    }

    /// What follows the last line handed out, such as a prompt.
    pub fn unfinished_line(&self) -> &[u8] {
        &self.output.stdout[self.taken..]
    }

    /// Whether a whole line has been printed and not yet handed out.
    pub fn has_line(&mut self) -> bool {
        self.read(Duration::ZERO);
        self.unfinished_line().contains(&b'\n')
    }

    pub fn drop_unfinished_line(&mut self) {
        self.output.stdout.truncate(self.taken);
        self.searched = self.taken;
    }

    pub fn stderr_start(&self) -> &[u8] {
        &self.stderr_start
    }

    pub fn stderr_end(&self) -> &[u8] {
        &self.output.stderr
    }

    /// After `Ended` or `Over`, it says the same again.
    pub fn next(&mut self, pause: Duration) -> Event {
        let event = self.over.map_or_else(|| self.advance(pause), Event::Over);
        if let Event::Over(limit) = event {
            self.over = Some(limit);
        }
        event
    }

    fn advance(&mut self, pause: Duration) -> Event {
        loop {
            if let Some(line) = self.take_line() {
                self.turn.stdout += line.len() as u64 + 1;
                return match self.turn.stdout > self.output_limit {
                    true => Event::Over(Limit::Output),
                    false => Event::Line(line),
                };
            }
            if self.turn.stdout + self.unfinished_line().len() as u64 > self.output_limit
                || self.turn.stderr > self.output_limit.saturating_mul(STDERR_FACTOR)
            {
                return Event::Over(Limit::Output);
            }
            if let Some(status) = self.status {
                if self.read(Duration::ZERO) {
                    continue;
                }
                if self.unfinished_line().is_empty() {
                    return self
                        .process
                        .excess()
                        .map_or(Event::Ended(status), Event::Over);
                }
                self.output.stdout.push(b'\n');
                continue;
            }
            let is_quiet = !self.read(pause);
            let is_due = self.clock.inspected.elapsed() >= INSPECTION_PERIOD;
            if is_due && let Some(limit) = self.inspect(is_quiet) {
                return Event::Over(limit);
            }
            if is_quiet || is_due {
                self.status = self.process.status();
            }
            if is_quiet && self.status.is_none() {
                return Event::Quiet;
            }
        }
    }

    fn take_line(&mut self) -> Option<String> {
        let stdout = &mut self.output.stdout;
        let Some(length) = stdout[self.searched..]
            .iter()
            .position(|&byte| byte == b'\n')
        else {
            stdout.drain(..self.taken);
            (self.taken, self.searched) = (0, stdout.len());
            return None;
        };
        let end = self.searched + length;
        let line = String::from_utf8_lossy(&stdout[self.taken..end]).into_owned();
        (self.taken, self.searched) = (end + 1, end + 1);
        Some(line)
    }

    /// Whether anything was printed within `pause`.
    fn read(&mut self, pause: Duration) -> bool {
        let before = (self.output.stdout.len(), self.output.stderr.len());
        let began = Instant::now();
        self.process.read(pause, &mut self.output);
        self.clock.wall += began.elapsed().min(MAX_GAP);

        let stderr = &mut self.output.stderr;
        let logged = stderr.len() - before.1;
        self.turn.stderr += logged as u64;
        if self.stderr_start.len() < STDERR_KEPT {
            self.stderr_start.extend(&stderr[before.1..]);
        }
        if stderr.len() > 2 * STDERR_KEPT {
            stderr.drain(..stderr.len() - STDERR_KEPT);
        }
        logged > 0 || self.output.stdout.len() > before.0
    }

    fn inspect(&mut self, is_quiet: bool) -> Option<Limit> {
        let gap = self.clock.inspected.elapsed().min(MAX_GAP);
        self.clock.inspected = Instant::now();
        if let Some(usage) = self.process.usage() {
            if usage.memory > self.memory_limit {
                return Some(Limit::Memory);
            }
            self.clock.processor = self.clock.processor.max(Some(usage.processor));
            // On a busy machine a program may wait long for our next line, which is no sleep.
            if usage.is_asleep
                && (is_quiet || self.turn_length() > LONG_TURN)
                && self.process.waiting() != Waiting::Yes
            {
                self.clock.asleep += gap.min(self.turn_length());
            }
        }
        self.is_out_of_time().then_some(Limit::Time)
    }
}
