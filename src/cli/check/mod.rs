//! `nim-check`.

mod class;
mod exercises;
mod export;
mod flags;
mod init;
mod list;
mod r#match;
mod person;
mod progress;
mod repeat;
mod run;
mod task_folder;
mod tournament;
mod watch;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use self::run::{Run, run};
use super::Format;
use super::help::{Completions, examples};

/// Grades a program by playing Nim and its relatives against it.
#[derive(Parser)]
#[command(name = "nim-check", version)]
#[command(after_help = examples(&[
    "nim-check init random-player",
    "nim-check run nim player.py",
]))]
pub(super) struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Show the ladder of programming exercises, and your progress
    #[command(after_help = examples(&["nim-check list"]))]
    List {
        #[arg(long, value_enum, default_value = "text")]
        format: Format,
    },
    /// Write an exercise's task and a starter program
    #[command(after_help = examples(&["nim-check init random-player --lang python"]))]
    Init(init::Init),
    /// Grade a program whenever it is saved, and give hints
    #[command(after_help = examples(&["nim-check watch nim player.py", "nim-check watch"]))]
    #[command(mut_args = watch::made_optional)]
    Watch(Run),
    /// Grade one program
    #[command(after_help = examples(&[
        "nim-check run nim player.py",
        "nim-check run fibonacci -- ruby player.rb",
        "nim-check run takeaway game.py --call \"pick(coins, max)\" --returns take",
    ]))]
    Run(Run),
    /// Grade a whole class, from a platform's archive or a folder
    #[command(after_help = examples(&["nim-check class nim submissions.zip"]))]
    Class(class::Class),
    /// Play two programs against each other, or play one yourself
    #[command(after_help = examples(&[
        "nim-check match nim mine.py yours.py",
        "nim-check match nim mine.py",
    ]))]
    Match(r#match::Match),
    /// Play a class's programs against each other, for standings and replays
    #[command(after_help = examples(&["nim-check tournament nim submissions.zip --out cup"]))]
    Tournament(tournament::Tournament),
    /// Write an autograder for Gradescope or Classroom 50
    #[command(after_help = examples(&["nim-check export gradescope nim --out autograder.zip"]))]
    Export(export::Export),
    /// Print a script with which a shell completes these commands
    #[command(after_help = Completions::examples("nim-check"))]
    Completions(Completions),
    /// What an exported autograder runs
    #[command(hide = true)]
    Autograde(export::Autograde),
}

pub fn main() -> ExitCode {
    super::finish(match super::start::<Arguments>().command {
        Command::List { format } => list::list(format),
        Command::Init(arguments) => init::init(&arguments),
        Command::Watch(arguments) => watch::watch(arguments),
        Command::Run(arguments) => return super::finish(run(arguments)),
        Command::Class(arguments) => class::class(&arguments),
        Command::Match(arguments) => r#match::play(&arguments),
        Command::Tournament(arguments) => tournament::tournament(&arguments),
        Command::Export(arguments) => export::export(&arguments),
        Command::Completions(arguments) => arguments.print::<Arguments>(),
        Command::Autograde(arguments) => export::autograde(&arguments),
    })
}
