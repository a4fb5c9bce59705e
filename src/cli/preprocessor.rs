//! `mdbook-nim`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::{Parser, Subcommand};

use super::help::{Completions, examples};
use crate::book::{install, preprocess, shown_relative};

/// An mdBook preprocessor that computes examples, tables and exercises for Nim and its relatives.
///
/// Run `mdbook-nim install` once in your book. From then on, mdBook runs this program itself.
#[derive(Parser)]
#[command(name = "mdbook-nim", version)]
#[command(after_help = examples(&["mdbook-nim install"]))]
pub(super) struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Add the preprocessor and its styles to a book, or bring them up to date
    #[command(after_help = examples(&["mdbook-nim install my-book"]))]
    Install {
        /// The folder that holds book.toml
        #[arg(default_value = ".")]
        dir: PathBuf,
    },
    /// Tell mdBook whether a renderer is supported (all are)
    #[command(after_help = examples(&["mdbook-nim supports html"]))]
    Supports { renderer: String },
    /// Print a script with which a shell completes these commands
    #[command(after_help = Completions::examples("mdbook-nim"))]
    Completions(Completions),
}

pub fn main() -> ExitCode {
    super::finish(run(super::start()))
}

fn run(arguments: Arguments) -> Result<()> {
    match arguments.command {
        None => {
            ensure!(
                !io::stdin().is_terminal(),
                "mdBook runs this program for you; to set a book up, run `mdbook-nim install`"
            );
            preprocess::answer_mdbook(io::stdin().lock(), io::stdout().lock())
        }
        // Expansions are Markdown with HTML in it, which every renderer has to accept.
        Some(Command::Supports { .. }) => Ok(()),
        Some(Command::Completions(arguments)) => arguments.print::<Arguments>(),
        Some(Command::Install { dir }) => {
            let written = install::install(&dir)?;
            let mut report: Vec<_> = written
                .iter()
                .map(|file| format!("Wrote {}", shown_relative(&dir.join(file))))
                .collect();
            if report.is_empty() {
                report.push("Already up to date.".to_owned());
            }
            super::print(report.join("\n"))
        }
    }
}
