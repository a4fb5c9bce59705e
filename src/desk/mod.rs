//! The engine of the teacher's desk: the commands' own code, compiled for WASI and run in a page
//! on files in memory. A piece of work is a folder, just as the commands write it.
//!
//! `src/web/desk/engine/types.d.ts` is generated from the calls' types.

// Nothing native calls this, but compiling it keeps it under the same lints.
#![cfg_attr(not(target_os = "wasi"), allow(dead_code))]

mod catalogue;
mod collecting;
mod downloads;
mod lab;
mod piece;
mod setting;
mod showing;
mod wording;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;
use std::{env, fs};

use anyhow::{Result, bail};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::class::programs::Setup;
use crate::files::builtin::templates_with;
use crate::files::template_overrides;
use crate::random::DEFAULT_SEED;
use crate::render::{Sources, Templates};
use crate::runner::Languages;

/// The page puts these there before a call, and takes the piece and the reply back after it.
const PIECE: &str = "/piece";
const REQUEST: &str = "/request.json";
const REPLY: &str = "/reply.json";
/// The teacher's files, in a folder that has a new name each time, so that each is a new source.
const GIVEN: &str = "/given";
/// The course's own templates.
const WORDING: &str = "/wording";

macro_rules! calls {
    ($($name:ident = $answer:path,)+) => {
        fn respond(name: &str, request: Value, desk: &mut Desk) -> Result<Value> {
            match name {
                $(stringify!($name) => Ok(json!($answer(desk, serde_json::from_value(request)?)?)),)+
                _ => bail!("the desk has no call `{name}`"),
            }
        }

        #[test]
        fn the_desks_types_are_current() {
            let mut types = crate::wasm::typescript::Types::new();
            $(types.add_call(stringify!($name), $answer);)+
            expect_test::expect_file!["../web/desk/engine/types.d.ts"].assert_eq(&types.text());
        }
    };
}

calls! {
    catalogue = catalogue::catalogue,
    choices = catalogue::choices,
    read_class = setting::read_class,
    set = setting::set,
    open = piece::open,
    collect = collecting::collect,
    download = downloads::download,
    print = showing::print,
    lab = showing::lab,
    lab_check = lab::check,
    lab_ask = lab::ask,
    verify = showing::verify,
    tournament = showing::tournament,
}

/// What a call has to work with.
struct Desk {
    templates: &'static Templates,
    overrides: &'static Sources,
}

impl Desk {
    fn setup(&self) -> Result<Setup> {
        Ok(Setup {
            templates: self.templates.clone(),
            languages: Languages::load(None)?,
            route: Default::default(),
            seed: DEFAULT_SEED,
        })
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Nothing {}

fn piece_folder() -> &'static Path {
    Path::new(PIECE)
}

/// A request is `{"NAME": REQUEST}`.
fn run() -> Result<Value> {
    static WORDS: LazyLock<(Templates, Sources)> = LazyLock::new(|| {
        let overrides = template_overrides(WORDING.as_ref()).expect("the page supplies them");
        (templates_with(overrides.clone()), overrides)
    });
    for folder in fs::read_dir(GIVEN)? {
        env::set_current_dir(folder?.path())?;
    }
    let mut calls: BTreeMap<String, Value> = serde_json::from_slice(&fs::read(REQUEST)?)?;
    let (name, request) = calls.pop_first().unwrap_or_default();
    respond(
        &name,
        request,
        &mut Desk {
            templates: &WORDS.0,
            overrides: &WORDS.1,
        },
    )
}

// Exporting a name counts as unsafe, though nothing here is.
#[allow(unsafe_code)]
#[cfg_attr(target_os = "wasi", unsafe(no_mangle))]
extern "C" fn nim_desk() {
    let reply = match run() {
        Ok(result) => json!({ "result": result }),
        Err(error) => json!({ "error": wording::for_the_form(&format!("{error:#}")) }),
    };
    fs::write(REPLY, reply.to_string()).expect("memory takes any file");
}
