//! Questions and answers within one run of a program.

use std::time::Duration;

use super::banner::Banner;
use super::batches::Spoilt;
use super::process::{ExitStatus, IS_IN_PAGE, Waiting};
use super::session::{Event, FREE_START, Limit, Session};
use crate::referee::protocol::{self, Line};

const PAUSE: Duration = Duration::from_millis(5);
/// Answers to a batch are left to gather, since waking for each costs more than making it.
/// In a page, none could arrive meanwhile.
const GATHERING: Duration = Duration::from_micros(if IS_IN_PAGE { 0 } else { 400 });
const SHORTEST_PAUSE: Duration = Duration::from_micros(20);
/// How long before input is closed on a new program that may or may not be waiting for more.
const PATIENCE_UNSEEN: Duration = Duration::from_secs(1);

pub struct Question<'a> {
    pub line: &'a str,
    pub time: Duration,
    /// How long the program may wait for more input before its input is closed.
    pub patience: Duration,
    /// The input is closed straight after the line.
    pub is_only: bool,
    /// The program may be one that answers only when its input ends.
    pub is_new: bool,
}

pub struct Run {
    pub session: Session,
    pub answers: usize,
    /// How many of the next questions it has been sent already.
    pub sent_ahead: usize,
    /// A limit broken after an answer, which the next question is told of.
    broken: Option<Limit>,
}

pub enum Outcome {
    Answer(String),
    /// It answered once its input was closed, this long after the question.
    AnswerAtEnd(String, Duration),
    Ended {
        status: ExitStatus,
        was_waiting: bool,
    },
    Over(Limit),
}

impl Run {
    pub fn new(session: Session) -> Self {
        Self {
            session,
            answers: 0,
            sent_ahead: 0,
            broken: None,
        }
    }

    pub fn put(&mut self, question: &Question, banner: &mut Banner) -> Outcome {
        if let Some(limit) = self.broken {
            return Outcome::Over(limit);
        }
        let session = &mut self.session;
        session.begin_turn(question.time);
        if self.answers == 0
            && let Some(answer) = banner.pass(session, question.time / 2)
        {
            self.answers += 1;
            return Outcome::Answer(answer);
        }
        let asked = session.turn_length();
        if self.sent_ahead == 0 {
            session.send(question.line);
        } else {
            self.sent_ahead -= 1;
            if session.unfinished_line().is_empty() {
                std::thread::sleep(GATHERING);
            }
        }
        if question.is_only {
            session.close_input();
        }
        let (mut is_closed, mut was_waiting) = (question.is_only, false);
        loop {
            match session.next(PAUSE) {
                Event::Line(text) => match protocol::read(&text) {
                    Line::Ignored => {}
                    // A farewell at the end of input is not the missing answer.
                    Line::Unreadable if was_waiting && !question.is_new => {}
                    _ if is_closed => {
                        return Outcome::AnswerAtEnd(text, session.turn_length() - asked);
                    }
                    _ => {
                        self.answers += 1;
                        return Outcome::Answer(text);
                    }
                },
                Event::Quiet if !is_closed && session.turn_length() > asked + question.patience => {
                    let waiting = session.waiting();
                    was_waiting = waiting == Waiting::Yes;
                    let is_suspected =
                        question.is_new && session.turn_length() > asked + PATIENCE_UNSEEN;
                    if was_waiting || (waiting != Waiting::No && is_suspected) {
                        session.close_input();
                        is_closed = true;
                    }
                }
                Event::Quiet => {}
                Event::Ended(status) => {
                    return Outcome::Ended {
                        status,
                        was_waiting,
                    };
                }
                Event::Over(limit) => return Outcome::Over(limit),
            }
        }
    }

    /// Whether it has answered and gone on to a later question, which is then to blame for a fault.
    pub fn has_gone_on(&mut self) -> bool {
        self.sent_ahead > 0 && self.session.has_line()
    }

    /// One line of numbers for each of `lines`, and nothing else; `None` if anything else happens.
    pub fn put_ahead(
        &mut self,
        lines: &[String],
        time_each: Duration,
        time_in_all: Duration,
    ) -> Option<Vec<String>> {
        let session = &mut self.session;
        let deadline = session.worked() + time_in_all;
        let mut answers = Vec::with_capacity(lines.len());
        session.begin_turn(time_each);
        session.send(&lines.join("\n"));
        while answers.len() < lines.len() {
            if session.unfinished_line().is_empty() {
                std::thread::sleep(GATHERING);
            }
            match session.next(PAUSE) {
                Event::Line(text) => match protocol::read(&text) {
                    Line::Ignored => {}
                    Line::Numbers(_) if session.worked() <= deadline => {
                        answers.push(text);
                        session.begin_turn(time_each);
                    }
                    _ => return None,
                },
                Event::Quiet if session.waiting() == Waiting::No => {}
                _ => return None,
            }
        }
        self.answers += answers.len();
        (self.settle(time_each) == (false, true) && self.broken.is_none()).then_some(answers)
    }

    /// Gives a new run all of `lines` and the end of its input, and reads one answer for each.
    pub fn put_all(
        &mut self,
        lines: &[String],
        time: Duration,
        banner: &mut Banner,
    ) -> Result<Vec<String>, Spoilt> {
        let session = &mut self.session;
        session.begin_turn(time);
        banner.pass(session, time / 2);
        session.send(&lines.join("\n"));
        session.close_input();
        let mut printed = Vec::with_capacity(lines.len());
        loop {
            match session.next(PAUSE) {
                Event::Line(text) if protocol::read(&text) != Line::Ignored => printed.push(text),
                Event::Line(_) | Event::Quiet => {}
                Event::Ended(status) if status.success() || printed.len() >= lines.len() => break,
                Event::Ended(_) => return Err(Spoilt::Crashed(printed.len())),
                Event::Over(_) => return Err(Spoilt::Stopped(printed.len())),
            }
        }
        if printed.len() > lines.len() {
            printed.retain(|text| protocol::read(text) != Line::Unreadable);
        }
        // A farewell could make up for a missing answer, and put the rest out of step.
        let ends_well = printed
            .last()
            .is_some_and(|it| protocol::read(it) != Line::Unreadable);
        (printed.len() == lines.len() && ends_well)
            .then_some(printed)
            .ok_or(Spoilt::Miscounted)
    }

    pub fn charge(&self) -> Duration {
        // Sleep is only sampled, so marks must not hang on it, unless it kept an answer from coming.
        let time = match self.session.is_out_of_time() {
            true => self.session.spent(),
            false => self.session.worked(),
        };
        time.saturating_sub(FREE_START)
    }

    /// Reads on until the program wants input. Tells whether it printed extra lines, and whether
    /// it is certain that no more will follow.
    pub fn settle(&mut self, time: Duration) -> (bool, bool) {
        self.session.begin_turn(time);
        let mut has_extra = false;
        let mut pause = Duration::ZERO;
        loop {
            match self.session.next(pause) {
                Event::Line(text) => has_extra |= protocol::read(&text) != Line::Ignored,
                Event::Quiet => match self.session.waiting() {
                    Waiting::Yes | Waiting::WithTimer => break,
                    Waiting::Unknown if pause == PAUSE => return (has_extra, false),
                    Waiting::Unknown => pause = PAUSE,
                    Waiting::No => pause = (2 * pause).clamp(SHORTEST_PAUSE, PAUSE),
                },
                Event::Ended(_) => break,
                Event::Over(limit) => {
                    self.broken = Some(limit);
                    break;
                }
            }
        }
        (has_extra, true)
    }
}
