//! The three programs. Their interface is the command line; nothing here is a Rust API.

#[cfg(feature = "check")]
pub mod check;
#[cfg(feature = "course")]
pub mod course;
#[cfg(feature = "course")]
pub mod preprocessor;
#[cfg(feature = "course")]
mod site;

use std::io::{self, Write};
use std::process::ExitCode;

/// Exit 2 is for bad usage, bad input and our own faults.
const FAULT: u8 = 2;

/// Turns a command's result into its message and exit code.
fn finish(result: anyhow::Result<ExitCode>) -> ExitCode {
    result.unwrap_or_else(|error| {
        // With stderr closed too there is nobody left to tell.
        let _ = writeln!(io::stderr(), "error: {error:#}");
        ExitCode::from(FAULT)
    })
}
