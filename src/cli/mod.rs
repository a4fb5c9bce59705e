//! The three programs. Their interface is the command line; nothing here is a Rust API.

#[cfg(feature = "course")]
mod assign;
#[cfg(feature = "check")]
pub mod check;
#[cfg(feature = "course")]
mod copy;
#[cfg(feature = "course")]
pub mod course;
mod flags;
mod help;
#[cfg(feature = "course")]
mod mark;
mod new_files;
mod own_course;
#[cfg(feature = "course")]
mod play;
#[cfg(feature = "course")]
pub mod preprocessor;
mod record_flags;
#[cfg(feature = "course")]
mod site;
#[cfg(feature = "course")]
mod solve;
mod terminal;
#[cfg(feature = "course")]
mod total;
#[cfg(feature = "course")]
mod verify;

use std::path::Path;
use std::process::{ExitCode, Termination};
use std::sync::Once;

use anyhow::Context;

use crate::files::builtin::templates_with;
use crate::files::notices::{tell, warn};
use crate::files::wording::{in_language, misspellings};
use crate::files::{shown, template_overrides};
use crate::render::{Sources, Templates};
use terminal::{print, print_json, prompt, show, show_part};

/// Exit 2 is for bad usage, bad input and our own faults.
const FAULT: u8 = 2;

/// Exit 1 is for a grade below full marks, or a claim that does not verify.
const FALLS_SHORT: u8 = 1;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

/// The built-in wording, except where the course in the current folder has its own.
fn templates() -> anyhow::Result<Templates> {
    Ok(templates_with(overrides(None)?))
}

/// The templates in `folder`, or else those of the course in the current folder.
fn overrides(folder: Option<&Path>) -> anyhow::Result<Sources> {
    static WARNED: Once = Once::new();
    let folder = match folder {
        Some(folder) if !folder.is_dir() => anyhow::bail!("there is no folder {}", shown(folder)),
        Some(folder) => Some(folder.to_owned()),
        None => own_course::folder("templates")?,
    };
    let Some(folder) = folder else {
        return Ok(Sources::new());
    };
    let own = template_overrides(&folder)?;
    WARNED.call_once(|| misspellings(&folder, &own).iter().for_each(warn));
    Ok(in_language(own, own_course::language()?.as_deref()))
}

/// Begins a program, and reads its command line.
fn start<Arguments: clap::Parser>() -> Arguments {
    // A write past a limit on file size then fails as on a full disk, and does not kill us.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(
        signal_hook::consts::SIGXFSZ,
        std::sync::Arc::new(std::sync::atomic::AtomicBool::new(false)),
    );
    Arguments::try_parse().unwrap_or_else(|usage| {
        if finish(usage.print().context(terminal::CANNOT_WRITE)) != ExitCode::SUCCESS {
            std::process::exit(FAULT.into());
        }
        std::process::exit(usage.exit_code())
    })
}

/// Turns a command's result into its message and exit code.
fn finish(result: anyhow::Result<impl Termination>) -> ExitCode {
    result.map(Termination::report).unwrap_or_else(|error| {
        tell(format_args!("error: {error:#}"));
        ExitCode::from(FAULT)
    })
}
