//! Grading a program that cannot be called, because it is the caller: it asks for its next line.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use serde::Deserialize;

use super::grading::examine;
use super::{Cause, Exercise, Fault, Pace, Player, Reply, Report};
use crate::error::Result;
use crate::games::Position;
use crate::render::Templates;

/// One reply, and what was then known of the program's pace.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Relayed {
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<String>", optional))]
    pub answer: String,
    #[cfg_attr(test, ts(optional))]
    pub fault: Option<Fault>,
    /// The fault is that the program ended calmly.
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub has_exited: bool,
    pub pace: Pace,
}

pub enum Step {
    /// Reply to these in order, stopping after a fault.
    Ask(Vec<String>),
    Done(Box<Report>),
}

/// A grading that pauses whenever it lacks a reply. The same replies lead to the same report,
/// whether they come singly or all at once.
pub struct Relay {
    mailbox: Rc<RefCell<Mailbox>>,
    grading: Pin<Box<dyn Future<Output = Result<Report>>>>,
}

#[derive(Default)]
struct Mailbox {
    unanswered: Vec<String>,
    replies: VecDeque<Relayed>,
    pace: Pace,
}

impl Relay {
    /// The exercise must have no dialogue.
    pub fn new(exercise: Rc<Exercise>, seed: u64, templates: Rc<Templates>) -> Self {
        let mailbox = Rc::<RefCell<Mailbox>>::default();
        let mut player = mailbox.clone();
        let grading =
            async move { examine::<false>(&exercise, &mut player, seed, &templates).await };
        Self {
            mailbox,
            grading: Box::pin(grading),
        }
    }

    /// Not to be called again after an error or [`Step::Done`].
    pub fn go_on(&mut self, replies: Vec<Relayed>) -> Result<Step> {
        self.mailbox.borrow_mut().replies.extend(replies);
        let context = &mut Context::from_waker(Waker::noop());
        Ok(match self.grading.as_mut().poll(context) {
            Poll::Ready(report) => Step::Done(Box::new(report?)),
            Poll::Pending => Step::Ask(std::mem::take(&mut self.mailbox.borrow_mut().unanswered)),
        })
    }
}

impl Player for Rc<RefCell<Mailbox>> {
    fn is_ready_for(&mut self, lines: &[String]) -> bool {
        let Mailbox {
            unanswered,
            replies,
            ..
        } = &mut *self.borrow_mut();
        let is_ready = replies.len() >= lines.len() || replies.iter().any(|it| it.fault.is_some());
        if !is_ready {
            *unanswered = lines[replies.len()..].to_vec();
        }
        is_ready
    }

    fn ask(&mut self, _line: &str) -> Reply {
        let reply = self.borrow_mut().replies.pop_front();
        let reply = reply.expect("the examiner waits until the player is ready");
        self.borrow_mut().pace = reply.pace;
        let cause = reply.has_exited.then(|| Box::new(Cause::EXITED));
        (reply.fault).map_or(Ok(reply.answer), |fault| Err(Fault { cause, ..fault }))
    }

    fn pace(&self) -> Pace {
        self.borrow().pace
    }
}

impl Exercise {
    /// The unfinished position that a line of the protocol stands for.
    pub fn position_on(self, line: &str) -> Result<Position> {
        let only = self.only(line)?;
        Ok(only.stages[0].particular_positions(&only.game)?.remove(0))
    }
}
