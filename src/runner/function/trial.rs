//! Putting guessed calls to a harness, which mostly survives their failures.

use std::time::Duration;

use super::Call;
use super::outline::Outline;
use super::probes::Probe;
use super::question::Question;
use super::reply::{self, Shown};
use super::returns::Returns;
use crate::games::Move;
use crate::referee::{Fault, Limits};
use crate::runner::Program;
use crate::runner::session::{Event, Session};

const MAX_LOADING_TIME: Duration = Duration::from_secs(4);
/// Java's first calls load classes and start its compiler.
const MAX_CALL_TIME: Duration = Duration::from_millis(400);
const PAUSE: Duration = Duration::from_millis(10);

#[derive(Clone)]
pub enum Outcome {
    Shown(Shown),
    Failed,
    /// It failed as it would if given arguments of the wrong type.
    Unfit,
    ReadInput,
    Slow,
}

/// One program in its harness, started again whenever a call ends it.
pub struct Bench<'a> {
    // Before `program`, so that the process ends before its files are removed.
    session: Option<Session>,
    program: &'a Program,
    /// The function whose top-level trial runs are not to be loaded.
    name: &'a str,
}

impl<'a> Bench<'a> {
    pub fn new(program: &'a Program, name: &'a str) -> Self {
        let session = None;
        Self {
            session,
            program,
            name,
        }
    }

    /// `None` if the program cannot be loaded.
    pub fn outline(&mut self) -> Result<Option<Outline>, Fault> {
        let line = self.exchange("outline", MAX_LOADING_TIME)?;
        Ok(line.ok().and_then(|line| Outline::read(&line)))
    }

    /// Undoes, as far as the harness can, what earlier calls did to the program's globals.
    pub fn reset(&mut self) -> Result<(), Fault> {
        self.exchange("try reset", MAX_LOADING_TIME).map(drop)
    }

    pub fn ask(
        &mut self,
        call: &Call,
        question: &Question,
        probe: &Probe,
    ) -> Result<Outcome, Fault> {
        if self.session.is_none() {
            self.reset()?;
        }
        let line = format!("try {}", question.line(&call.setting, &probe.state));
        let line = match self.exchange(&line, MAX_CALL_TIME)? {
            Ok(line) => line,
            Err(outcome) => return Ok(outcome),
        };
        let word = line.split(' ').next().unwrap_or_default();
        // After these, a harness ends.
        if matches!(word, "input" | "missing" | "unset") || line.starts_with("unfit ") {
            self.session = None;
        }
        Ok(match word {
            "input" | "asked" => Outcome::ReadInput,
            "slow" => Outcome::Slow,
            "unfit" => Outcome::Unfit,
            _ => reply::values(&line)
                .map_or(Outcome::Failed, |it| Outcome::Shown(question.shown(it))),
        })
    }

    fn exchange(&mut self, line: &str, time: Duration) -> Result<Result<String, Outcome>, Fault> {
        let session = match &mut self.session {
            Some(session) => session,
            none => none.insert(self.program.start(&Limits::default(), 0)?),
        };
        session.begin_turn(time);
        session.send(&format!("{line} for:{}", self.name));
        let outcome = loop {
            match session.next(PAUSE) {
                Event::Line(line) => return Ok(Ok(line)),
                Event::Quiet => {}
                Event::Ended(_) => break Outcome::Failed,
                Event::Over(_) => break Outcome::Slow,
            }
        };
        self.session = None;
        Ok(Err(outcome))
    }
}

impl Call {
    /// The move that was shown, if it is legal.
    pub(super) fn legal_move(
        &self,
        returns: Returns,
        probe: &Probe,
        shown: &Shown,
    ) -> Option<Move> {
        let numbers = returns.numbers(self.source_of_move(returns, &probe.state, shown))?;
        probe.legal(&self.answer(returns, &probe.state, &numbers).ok()?)
    }
}
