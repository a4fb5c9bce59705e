#[cfg(target_os = "linux")]
mod forking;
mod machine;
mod preloading;
mod preparing;
mod projects;
mod running;

use super::{Languages, Program, Submission};
use crate::referee::Fault;

fn message(fault: &Fault) -> String {
    let templates = crate::files::builtin::templates_with(Default::default());
    fault.clone().worded(&templates).message
}

fn prepared(submission: &Submission) -> Result<Program, Fault> {
    let languages = Languages::load(None).unwrap();
    Program::prepare(submission, &languages, &Default::default())
}
