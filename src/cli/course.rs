//! `nim-course`.

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// An open course on Nim and its relatives.
#[derive(Parser)]
#[command(name = "nim-course", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {}

pub fn main() -> ExitCode {
    let _ = Arguments::parse();
    super::finish(Ok(ExitCode::SUCCESS))
}
