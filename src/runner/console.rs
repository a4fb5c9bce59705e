//! A console game as a real process: one run for each game, and one line each time it waits.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use super::Program;
use super::process::{self, Waiting};
use super::session::{Event, FREE_START, Limit, Session};
use super::silences::Silences;
use crate::referee::{Cause, Console, Conversation, Fault, Heard, Limits};

const SHORTEST_PAUSE: Duration = Duration::from_micros(100);
const MAX_PAUSE: Duration = Duration::from_millis(5);
/// How long a program may sleep for effect in one turn, on top of its time to think.
const SLEEP_ALLOWED: Duration = Duration::from_secs(8);
/// A program that has slept this long in one game has many games played at once.
const NOTICEABLE_SLEEP: Duration = Duration::from_millis(150);
const SLEEPERS_AT_ONCE: usize = 21;
const OTHERS_AT_ONCE: usize = 2;
/// Where waiting cannot be seen for certain, the silence that stands for it: after a prompt,
/// after a whole line, and while something expected is still missing.
const SILENCE_AFTER_PROMPT: Duration = Duration::from_millis(20);
const SILENCE_AFTER_LINE: Duration = Duration::from_millis(250);
const SILENCE_WHEN_INCOMPLETE: Duration = Duration::from_secs(3);

pub struct ProcessConsole {
    program: Program,
    limits: Limits,
    /// One at first, so that a hang costs only one wait.
    games_at_once: AtomicUsize,
    /// The processor time of the runs that have ended.
    spent_ms: AtomicU64,
    silences: Silences,
    /// Before any game.
    last_write: Option<SystemTime>,
}

impl Console for ProcessConsole {
    fn open(&self, seed: u64) -> Box<dyn Conversation + '_> {
        self.open_with(&[], seed)
    }

    fn games_at_once(&self) -> usize {
        // Runs share a folder, so one would spoil the file that another is using.
        match self.has_saved_files() {
            true => 1,
            false => self.games_at_once.load(Relaxed),
        }
    }

    fn has_saved_files(&self) -> bool {
        self.program.last_write() != self.last_write
    }

    fn side_by_side(&self, count: usize, game: &(dyn Fn(usize) + Sync)) {
        if process::IS_IN_PAGE {
            return (0..count).for_each(game);
        }
        thread::scope(|scope| {
            for index in 0..count {
                scope.spawn(move || game(index));
            }
        });
    }
}

struct ProcessConversation<'a> {
    console: &'a ProcessConsole,
    session: Result<Session, Fault>,
    /// Extra time, for the first turn only.
    start_seconds: f64,
    /// How much of the unfinished line has been handed out already.
    prompt_length: usize,
    /// It has said nothing for so long that it was taken to be waiting.
    was_silent: bool,
}

impl Conversation for ProcessConversation<'_> {
    fn listen(&mut self, is_enough: &dyn Fn(&str) -> bool) -> Heard {
        let mut text = String::new();
        let session = match &mut self.session {
            Ok(session) => session,
            Err(fault) => {
                return Heard {
                    text,
                    end: Some(fault.clone()),
                    is_quiet_exit: false,
                };
            }
        };
        let (program, limits) = (&self.console.program, &self.console.limits);
        let seconds = limits.move_seconds + std::mem::take(&mut self.start_seconds);
        let thinking = Duration::from_secs_f64(seconds);
        let deadline = session.computed() + thinking;
        session.begin_turn(thinking + SLEEP_ALLOWED);
        let (mut pause, mut silent_since) = (SHORTEST_PAUSE, Instant::now());
        let mut seen = self.prompt_length;
        let logged = session.stderr_end().len();
        let mut is_quiet_exit = false;
        let end = loop {
            match session.next(pause) {
                _ if session.computed() > deadline => break Some(Limit::Time.fault(limits)),
                Event::Line(line) => {
                    let known = std::mem::take(&mut self.prompt_length);
                    text.push_str(line.get(known..).unwrap_or(&line));
                    text.push('\n');
                    (pause, silent_since, seen) = (SHORTEST_PAUSE, Instant::now(), 0);
                }
                Event::Quiet => {
                    let waiting = session.waiting();
                    let length = session.unfinished_line().len();
                    if std::mem::replace(&mut seen, length) != length || waiting == Waiting::No {
                        silent_since = Instant::now();
                    }
                    let silence = silent_since.elapsed();
                    let needed = || {
                        let prompt = prompt(session, self.prompt_length);
                        let all = format!("{text}{prompt}");
                        if all.is_empty() || !is_enough(&all) {
                            SILENCE_WHEN_INCOMPLETE
                        } else if prompt.is_empty() {
                            SILENCE_AFTER_LINE
                        } else {
                            SILENCE_AFTER_PROMPT
                        }
                    };
                    if waiting == Waiting::Yes
                        || (silence > SILENCE_AFTER_PROMPT && silence > needed())
                    {
                        let is_silent = waiting == Waiting::Unknown
                            && text.is_empty()
                            && length == self.prompt_length;
                        self.was_silent |= is_silent;
                        let has_hung = is_silent && self.console.silences.add();
                        break has_hung.then(|| Limit::Time.fault(limits));
                    }
                    pause = (2 * pause).min(MAX_PAUSE);
                }
                Event::Ended(status) => {
                    if let Some(fault) = program.machine_fault(session.stderr_end()) {
                        break Some(fault);
                    }
                    if program.ran_out_of_memory(session.stderr_end()) {
                        break Some(Limit::Memory.fault(limits));
                    }
                    // A C program that returns nothing from `main` exits with any code.
                    is_quiet_exit = status.success()
                        || (status.code().is_some() && session.stderr_end().len() == logged);
                    let ending = process::ending(status);
                    break Some(Cause::EndedInGame { ending }.into());
                }
                Event::Over(limit) => break Some(limit.fault(limits)),
            }
        };
        if end.is_none() {
            text.push_str(&prompt(session, self.prompt_length));
            self.prompt_length = session.unfinished_line().len();
        }
        if self.was_silent && !text.is_empty() {
            self.console.silences.note_broken();
        }
        let end = end.map(|it| it.with_output(program.end_of(session.stderr_end())));
        Heard {
            text,
            end,
            is_quiet_exit,
        }
    }

    fn allow_training(&mut self) {
        self.start_seconds = self.console.limits.start_seconds;
    }

    fn type_line(&mut self, line: &str) {
        if let Ok(session) = &mut self.session {
            session.send(line);
        }
    }
}

fn prompt(session: &Session, known: usize) -> String {
    String::from_utf8_lossy(session.unfinished_line().get(known..).unwrap_or_default()).into_owned()
}

impl Drop for ProcessConversation<'_> {
    fn drop(&mut self) {
        if let Ok(session) = &self.session {
            let charge = session.computed().saturating_sub(FREE_START);
            self.console
                .spent_ms
                .fetch_add(charge.as_millis() as u64, Relaxed);
            let count = if session.slept() > NOTICEABLE_SLEEP {
                SLEEPERS_AT_ONCE
            } else {
                OTHERS_AT_ONCE
            };
            self.console.games_at_once.fetch_max(count, Relaxed);
        }
    }
}

impl ProcessConsole {
    pub fn new(program: Program, limits: Limits) -> Self {
        Self {
            last_write: program.last_write(),
            program,
            limits,
            games_at_once: AtomicUsize::new(1),
            spent_ms: AtomicU64::new(0),
            silences: Silences::default(),
        }
    }

    pub fn open_with(&self, arguments: &[&str], seed: u64) -> Box<dyn Conversation + '_> {
        let total = self.limits.total_seconds;
        let session = if self.spent_ms.load(Relaxed) as f64 > total * 1000.0 {
            Err(Cause::GamesOverTime {
                seconds: total.to_string(),
            }
            .into())
        } else {
            let seed = (seed % u64::from(i32::MAX as u32)) as u32;
            self.program.start_unbuffered(arguments, &self.limits, seed)
        };
        Box::new(ProcessConversation {
            console: self,
            session,
            start_seconds: self.limits.start_seconds,
            prompt_length: 0,
            was_silent: false,
        })
    }
}
