//! What a page can ask of the core. Each call is a function from a request to a reply, and
//! `src/web/engine/types.d.ts` is generated from their types.

mod abi;
mod board;
mod lab;
mod lesson;
mod sheet;
#[cfg(test)]
pub mod typescript;

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub use board::check_fits_a_board;

use crate::error::{Error, Result, invalid};
use crate::explain::Explainer;
use crate::questions::Generator;
use crate::refusals::{self, worded};
use crate::render::{Sources, Templates};
use crate::solve::Solver;

macro_rules! calls {
    ($($name:ident = $answer:path,)+) => {
        fn respond(name: &str, request: Value, page: &mut Page) -> Result<Value> {
            match name {
                $(stringify!($name) => written($answer(page, read(request)?)?),)+
                _ => invalid!("the engine has no call `{name}`"),
            }
        }

        #[cfg(test)]
        fn declare_calls(types: &mut typescript::Types) {
            $(types.add_call(stringify!($name), $answer);)+
        }
    };
}

calls! {
    catalogue = board::catalogue,
    game = board::game,
    read_move = board::read_typed_move,
    reply = board::reply,
    hints = board::hints,
    maths = board::maths,
    review = board::review,
    replay_code = board::replay_code,
    example = lesson::example,
    questions = lesson::questions,
    another = lesson::another,
    mark = lesson::mark,
    fill_hint = lesson::fill_hint,
    invent = lesson::invent,

    solve = lesson::solve,
    sheet_deal = sheet::deal,
    sheet_mark = sheet::mark,
    lab_begin = lab::begin,
    lab_go_on = lab::go_on,
    lab_find_answer = lab::find_answer,
    lab_position = lab::position,
    lab_move = lab::legal_move,
}

/// The request of `start`, which comes before any other.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct TemplateSources {
    builtin: Sources,
    overrides: Sources,
}

#[derive(Default)]
struct Engine {
    templates: Option<Rc<Templates>>,
    grading: Option<lab::Underway>,
    generator: Generator,
    /// Kept between calls, so that a game is searched once and not at every move.
    solver: Solver,
}

/// What a call has to work with.
struct Page<'a> {
    templates: &'a Rc<Templates>,
    explainer: Explainer<'a>,
    generator: &'a Generator,
    grading: &'a mut Option<lab::Underway>,
}

impl Engine {
    fn answer(&mut self, message: &[u8]) -> String {
        match self.run(message) {
            Ok(result) => json!({ "result": result }),
            Err(error) => {
                // A search that passed its limit would leave none for the next game.
                self.solver = Solver::default();
                json!({ "error": error.to_string() })
            }
        }
        .to_string()
    }

    /// A message is `{"NAME": REQUEST}`.
    fn run(&mut self, message: &[u8]) -> Result<Value> {
        let mut calls: BTreeMap<String, Value> = parsed(message)?;
        let (name, request) = calls.pop_first().unwrap_or_default();
        if name == "start" {
            let TemplateSources { builtin, overrides } = read(request)?;
            refusals::reword(overrides.get(refusals::TEMPLATE).map_or("", String::as_str));
            self.templates = Some(Rc::new(Templates::new(builtin, overrides)));
            return Ok(Value::Null);
        }
        let Some(templates) = &self.templates else {
            invalid!("the engine has not been started")
        };
        let solver = std::mem::take(&mut self.solver);
        let mut page = Page {
            templates,
            explainer: Explainer {
                solver,
                ..Explainer::new(templates)
            },
            generator: &self.generator,
            grading: &mut self.grading,
        };
        let result = respond(&name, request, &mut page);
        self.solver = page.explainer.solver;
        result
    }
}

/// By way of a [`Value`], so that each type's reader is compiled once.
fn parsed<T: DeserializeOwned>(json: &[u8]) -> Result<T> {
    read(serde_json::from_slice(json).map_err(|error| Error::Invalid(error.to_string()))?)
}

fn read<Request: DeserializeOwned>(request: Value) -> Result<Request> {
    serde_json::from_value(request).map_err(|error| Error::Invalid(error.to_string()))
}

fn written(reply: impl Serialize) -> Result<Value> {
    serde_json::to_value(reply).map_err(|_| Error::TooLarge(worded!("too-many-moves")))
}
