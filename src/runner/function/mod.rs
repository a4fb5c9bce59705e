//! Grading one function of a program, through a harness written in the program's language.
//!
//! `syntax` and `call` read a call, `question` puts it to a harness, and `reply`, `returns` and
//! `answer` make a move of the result. `discovery` finds the call when none is given.

mod answer;
mod build;
mod call;
mod completion;
mod defined;
mod discovery;
mod harness;
mod native;
mod outline;
mod placeholders;
mod player;
mod probes;
mod question;
mod reply;
mod returns;
mod source;
mod syntax;
mod tokens;
mod trial;
mod unit;

pub(super) use build::Function;
pub use call::{Call, CallFlags};
pub(super) use discovery::{Candidate, Discovery, Evidence, Functions};
pub(super) use harness::Harness;
pub(super) use source::{Source, without_comments};
