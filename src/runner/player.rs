//! The player protocol over a real process, adapting to the program's habits.
//!
//! Questions go one at a time, and the next line that is not ignored is the answer. No line is
//! dropped for arriving early or late, so replies do not depend on timing. Extra lines are looked
//! for only at fixed points, after waiting for the program to ask for input.
//!
//! A program that has behaved is sent batches ahead, which is several times as fast. A batch
//! counts only if it goes perfectly; otherwise it is asked again, one line at a time.

use std::time::Duration;

use super::banner::Banner;
use super::batches::{Batches, Spoilt};
use super::process::ExitStatus;
use super::run::{Outcome, Question, Run};
use super::session::Limit;
use super::{Program, process};
use crate::referee::protocol::{self, Line};
use crate::referee::{Cause, Fault, FaultKind, Limits, Pace, Player, Reply};

/// Extra lines are looked for after each of this many first answers, and then once in as many.
const CHECK_PERIOD: usize = 32;
/// A smaller batch would save less than checking it costs.
const BATCH: std::ops::RangeInclusive<usize> = 32..=1024;
/// How long before input is closed on a silent program that is seen to wait for more.
const PATIENCE: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, PartialEq)]
enum Habit {
    /// No run has answered twice yet.
    Unknown,
    Resident,
    /// Resident, and prints more after some answers, which must be cleared each time.
    Talkative,
    RunPerQuestion,
    /// Our own harness, which prints one line for each question.
    Orderly,
}

pub struct ProcessPlayer {
    // Before `program`, so that the process ends before its files are removed.
    run: Option<Run>,
    program: Program,
    limits: Limits,
    habit: Habit,
    banner: Banner,
    /// For a program that reads all its input first, and answers every line of it.
    batches: Option<Batches>,
    answers: usize,
    /// The questions and batches put so far. It seeds each run, since the count of starts may depend on timing.
    asked: u32,
    /// Answers since the output was last known to be in step with the questions.
    unchecked: usize,
    /// The time charged to runs that have ended.
    spent: Duration,
    /// Until a batch goes wrong. It needs a system that shows when a program waits for input.
    sends_ahead: bool,
}

impl Player for ProcessPlayer {
    fn ask(&mut self, line: &str) -> Reply {
        let answer = self.exchange(line)?;
        if self.is_check_due(&answer) && self.suspect_answers() > 0 {
            return self.ask(line);
        }
        Ok(answer)
    }

    fn ask_all(&mut self, lines: &[String]) -> Vec<Reply> {
        let mut replies = Vec::with_capacity(lines.len());
        while let Some(line) = lines.get(replies.len()) {
            let rest = &lines[replies.len()..];
            if let Some(answers) = self.ask_ahead(rest).or_else(|| self.ask_batch(rest)) {
                replies.extend(answers.into_iter().map(Ok));
                continue;
            }
            let reply = self.exchange(line);
            let is_last = replies.len() + 1 == lines.len();
            let is_due = reply
                .as_ref()
                .map(|answer| is_last || self.is_check_due(answer))
                .ok();
            replies.push(reply);
            match is_due {
                Some(true) => {
                    replies.truncate(replies.len().saturating_sub(self.suspect_answers()))
                }
                Some(false) => {}
                None => break,
            }
        }
        replies
    }

    fn pace(&self) -> Pace {
        match self.habit {
            Habit::RunPerQuestion if self.batches.is_some() => Pace::RunPerBatch,
            Habit::RunPerQuestion => Pace::RunPerQuestion,
            _ => Pace::Resident,
        }
    }
}

impl ProcessPlayer {
    pub fn new(program: Program, limits: Limits) -> Self {
        Self {
            run: None,
            program,
            limits,
            habit: Habit::Unknown,
            banner: Banner::Unknown,
            batches: None,
            answers: 0,
            asked: 0,
            unchecked: 0,
            spent: Duration::ZERO,
            sends_ahead: process::Process::IS_MEASURED,
        }
    }

    pub fn of_harness(program: Program, limits: Limits) -> Self {
        let mut player = Self::new(program, limits);
        (player.habit, player.banner) = (Habit::Orderly, Banner::None);
        player
    }

    /// Lets our own harness work on without waiting. `lines` must be asked next, unless it is retired.
    pub fn send_ahead(&mut self, lines: &[String]) {
        let lines = &lines[..lines.len().min(*BATCH.end())];
        if let Some(run) = &mut self.run
            && self.sends_ahead
            && run.sent_ahead == 0
            && lines.len() > 1
        {
            run.session.send(&lines.join("\n"));
            run.sent_ahead = lines.len();
        }
    }

    /// The answers to the first few of `lines`, if they can be had in one batch.
    fn ask_ahead(&mut self, lines: &[String]) -> Option<Vec<String>> {
        let is_in_step = self.habit == Habit::Resident && self.unchecked == 0;
        let run = self
            .run
            .as_mut()
            .filter(|_| self.sends_ahead && is_in_step && lines.len() >= *BATCH.start())?;
        let time_left =
            seconds(self.limits.total_seconds).saturating_sub(self.spent + run.charge());
        let answers = run.put_ahead(
            &lines[..lines.len().min(*BATCH.end())],
            seconds(self.limits.move_seconds),
            time_left,
        );
        match &answers {
            Some(answers) => self.answers += answers.len(),
            // The time of a batch that is thrown away is not charged.
            None => (self.sends_ahead, self.run) = (false, None),
        }
        answers
    }

    /// The answers to the first few of `lines` from one run, or `None` to have the first asked alone.
    fn ask_batch(&mut self, lines: &[String]) -> Option<Vec<String>> {
        while self.spent <= seconds(self.limits.total_seconds) {
            let batches = self.batches.as_mut()?;
            let size = batches.size().min(lines.len());
            if size == 1 {
                batches.went_well();
                break;
            }
            let time = batches.start_time + seconds(self.limits.move_seconds);
            match self.run_batch(&lines[..size], time) {
                Ok((answers, _)) => {
                    self.batches.as_mut()?.went_well();
                    return Some(answers);
                }
                Err(how) => self.batches.as_mut()?.went_wrong(size, &how),
            }
        }
        None
    }

    /// The answers, and the time that they took. A spoilt batch is not charged.
    fn run_batch(
        &mut self,
        lines: &[String],
        time: Duration,
    ) -> Result<(Vec<String>, Duration), Spoilt> {
        self.asked += 1;
        let session = self.program.start(&self.limits, self.asked);
        let mut run = Run::new(session.map_err(|_| Spoilt::Miscounted)?);
        let answers = run.put_all(lines, time, &mut self.banner)?;
        self.spent += run.charge();
        Ok((answers, run.session.spent()))
    }

    /// Finds out whether a program that answers at the end of its input answers every line of it.
    fn try_batches(&mut self, line: &str) {
        let time = seconds(self.limits.start_seconds + self.limits.move_seconds);
        // Not two, which an answer and one stray line would match.
        if let Ok((_, taken)) = self.run_batch(&[line; 3].map(str::to_owned), time) {
            self.batches = Some(Batches::new(2 * taken));
        }
    }

    fn exchange(&mut self, line: &str) -> Reply {
        let running = self.run.as_ref().map_or(Duration::ZERO, Run::charge);
        let total = self.limits.total_seconds;
        if self.spent + running > seconds(total) {
            self.retire();
            let seconds = total.to_string();
            return Err(Cause::AnswersOverTime { seconds }.into());
        }
        self.asked += 1;
        let mut outcome = self.put(line, self.habit == Habit::RunPerQuestion, PATIENCE)?;

        let mut reads_all = false;
        if self.habit == Habit::Unknown {
            match outcome {
                Outcome::Ended {
                    was_waiting: false, ..
                } if self.answers_in_run() == 1 => {
                    self.retire();
                    outcome = self.put(line, true, PATIENCE)?;
                }
                // It may only have been slow, so it gets longer before that is taken as its habit.
                Outcome::AnswerAtEnd(_, delay) => {
                    self.retire();
                    let patience = (2 * delay).min(seconds(self.limits.start_seconds));
                    outcome = self.put(line, false, patience)?;
                    reads_all = true;
                }
                _ => {}
            }
        }

        let fault = match outcome {
            Outcome::Answer(answer) => {
                if self.habit == Habit::Unknown && self.answers_in_run() > 1 {
                    self.habit = Habit::Resident;
                }
                self.answers += 1;
                self.unchecked += 1;
                return Ok(answer);
            }
            Outcome::AnswerAtEnd(answer, _) => {
                if self.habit == Habit::Unknown {
                    self.habit = Habit::RunPerQuestion;
                }
                self.retire();
                if reads_all {
                    self.try_batches(line);
                }
                return Ok(answer);
            }
            Outcome::Ended {
                status,
                was_waiting,
            } => self.explain_end(status, was_waiting),
            Outcome::Over(_) if self.run.as_mut().is_some_and(Run::has_gone_on) => {
                (self.sends_ahead, self.run) = (false, None);
                return self.exchange(line);
            }
            Outcome::Over(limit) => limit.fault(&self.limits),
        };
        // A function may leak memory, since no game calls it as often as we do.
        if self.habit == Habit::Orderly
            && fault.kind == FaultKind::Memory
            && self.answers_in_run() > 0
        {
            self.retire();
            return self.exchange(line);
        }
        let output = self.run.as_ref().map(|run| match run.session.stderr_end() {
            [] => self.program.end_of(run.session.unfinished_line()),
            stderr => self.program.end_of(stderr),
        });
        self.retire();
        Err(fault.with_output(output.unwrap_or_default()))
    }

    /// Puts a question to the current run, or to a new one. `is_only` closes the input after it.
    fn put(&mut self, line: &str, is_only: bool, patience: Duration) -> Result<Outcome, Fault> {
        let run = match &mut self.run {
            Some(run) => run,
            none => none.insert(Run::new(self.program.start(&self.limits, self.asked)?)),
        };
        let is_new = self.habit == Habit::Unknown && run.answers == 0;
        let start = if run.answers == 0 {
            self.limits.start_seconds
        } else {
            0.0
        };
        let time = seconds(start + self.limits.move_seconds);
        Ok(run.put(
            &Question {
                line,
                time,
                patience,
                is_only,
                is_new,
            },
            &mut self.banner,
        ))
    }

    fn answers_in_run(&self) -> usize {
        self.run.as_ref().map_or(0, |run| run.answers)
    }

    fn is_check_due(&self, answer: &str) -> bool {
        if self.habit == Habit::Orderly {
            return false;
        }
        self.habit == Habit::Talkative
            || self.answers <= CHECK_PERIOD
            || self.unchecked >= CHECK_PERIOD
            || protocol::read(answer) == Line::Unreadable
    }

    /// Clears any extra lines, and tells how many of the latest answers they may have displaced.
    fn suspect_answers(&mut self) -> usize {
        let unchecked = std::mem::take(&mut self.unchecked);
        let Some(run) = &mut self.run else { return 0 };
        let (has_extra, is_certain) = run.settle(seconds(self.limits.move_seconds));
        if !has_extra {
            return 0;
        }
        if !is_certain {
            // Only a run of its own can then tie an answer to its question.
            self.habit = Habit::RunPerQuestion;
            self.retire();
        } else if self.habit != Habit::Unknown {
            self.habit = Habit::Talkative;
        }
        if unchecked > 1 { unchecked } else { 0 }
    }

    pub fn retire(&mut self) {
        self.spent += self.run.take().as_ref().map_or(Duration::ZERO, Run::charge);
        self.unchecked = 0;
    }

    fn explain_end(&self, status: ExitStatus, was_waiting: bool) -> Fault {
        let stderr = self
            .run
            .as_ref()
            .map_or(&[][..], |run| run.session.stderr_end());
        if let Some(fault) = self.program.machine_fault(stderr) {
            return fault;
        }
        if !status.success() && self.program.ran_out_of_memory(stderr) {
            return Limit::Memory.fault(&self.limits);
        }
        // A program that has never answered may read all its input first, and fail only then.
        if was_waiting && (status.success() || self.answers > 0) {
            return Cause::WaitedForInput.into();
        }
        let ending = process::ending(status);
        Cause::Ended {
            ending,
            was_waiting,
        }
        .into()
    }
}

fn seconds(count: f64) -> Duration {
    Duration::try_from_secs_f64(count.max(0.0)).unwrap_or(Duration::MAX)
}
