//! `nim-course`.

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use super::site;

/// An open course on Nim and its relatives.
#[derive(Parser)]
#[command(name = "nim-course", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Read the course in a browser; it is rebuilt as you edit it
    Serve(site::Serve),
    /// Build the course into a folder of web pages
    Build(site::Build),
}

pub fn main() -> ExitCode {
    super::finish(match Arguments::parse().command {
        Command::Serve(arguments) => site::serve(&arguments),
        Command::Build(arguments) => site::build(&arguments),
    })
}
