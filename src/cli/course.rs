//! `nim-course`.

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use super::help::{Completions, examples};
use super::{assign, copy, mark, play, site, solve, total, verify};

/// An open course on Nim and its relatives.
#[derive(Parser)]
#[command(name = "nim-course", version)]
#[command(after_help = examples(&[
    "nim-course serve --open",
    "nim-course solve nim 3 4 5",
]))]
pub(super) struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Read the course in a browser; it is rebuilt as you edit it
    #[command(after_help = examples(&[
        "nim-course serve --open",
        "nim-course serve my-course --port 8000",
    ]))]
    Serve(site::Serve),
    /// Build the course into a folder of web pages
    #[command(after_help = examples(&["nim-course build my-course --out site"]))]
    Build(site::Build),
    /// Make a copy of the course to edit: lessons, exercises and wording
    #[command(after_help = examples(&["nim-course new my-course"]))]
    New(copy::New),
    /// Bring your copy of the course up to date, and keep your own changes
    #[command(after_help = examples(&[
        "nim-course update my-course --dry-run",
        "nim-course update my-course",
    ]))]
    Update(copy::Update),
    /// Say who wins a position, with every winning move and the reasoning
    #[command(after_help = examples(&[
        "nim-course solve nim 3 4 5",
        "nim-course solve takeaway 23 max=3 misere --format json",
    ]))]
    Solve(solve::Solve),
    /// List the winning and losing positions of a game
    #[command(after_help = examples(&["nim-course table takeaway max=3 misere --to 30"]))]
    Table(solve::Tabulate),
    /// Play a game in the terminal
    #[command(after_help = examples(&["nim-course play fibonacci 36 --opponent strong"]))]
    Play(play::Play),
    /// Check the replay code of a game against the computer
    #[command(after_help = examples(&["nim-course verify NIM1-LMRGM2LCN5XGCY3DNEQDGNRCFQ…"]))]
    Verify(verify::Verify),
    /// Make a different worksheet for every student, with keys and a quiz
    #[command(after_help = examples(&[
        "nim-course assign --list",
        "nim-course assign one-pile --roster class.csv --out homework",
    ]))]
    Assign(assign::Assign),
    /// Make an assignment into a package for a learning platform
    #[command(after_help = examples(&["nim-course export scorm one-pile --out one-pile.zip"]))]
    Export(assign::Export),
    /// Mark the answers to an assignment
    #[command(after_help = examples(&["nim-course mark homework answers.csv"]))]
    Mark(mark::Mark),
    /// Add up several pieces of work, with weights
    #[command(after_help = examples(&["nim-course total homework=2 graded=3 --out term"]))]
    Total(total::Total),
    /// Print a script with which a shell completes these commands
    #[command(after_help = Completions::examples("nim-course"))]
    Completions(Completions),
}

pub fn main() -> ExitCode {
    super::finish(match super::start::<Arguments>().command {
        Command::Serve(arguments) => site::serve(&arguments),
        Command::Build(arguments) => site::build(&arguments),
        Command::New(arguments) => copy::new(&arguments),
        Command::Update(arguments) => copy::update(&arguments),
        Command::Solve(arguments) => solve::solve(&arguments),
        Command::Table(arguments) => solve::table(&arguments),
        Command::Play(arguments) => play::play(&arguments),
        Command::Assign(arguments) => assign::assign(&arguments),
        Command::Export(arguments) => assign::export(&arguments),
        Command::Mark(arguments) => mark::mark(&arguments),
        Command::Total(arguments) => total::total(&arguments),
        Command::Verify(arguments) => return super::finish(verify::verify(&arguments)),
        Command::Completions(arguments) => arguments.print::<Arguments>(),
    })
}
