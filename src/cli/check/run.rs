//! `nim-check run`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::Args;

use super::exercises::find_exercise;
use super::flags::{OptionalConfinement, ProgramFlags};
use super::{progress, repeat};
use crate::cli::{FALLS_SHORT, Format, print_json, show};
use crate::explain::Explainer;
use crate::files::{shown, write_page};
use crate::referee::{Feedback, Verdict};
use crate::runner::{Checker, Submission};

#[derive(Args, Clone)]
pub struct Run {
    /// A name from `nim-check list`, or the path of an exercise's TOML file
    pub exercise: String,
    /// The program's source file, or the folder that holds it
    #[arg(
        value_name = "FILE_OR_DIR",
        required_unless_present = "command",
        conflicts_with = "command"
    )]
    pub program: Option<PathBuf>,
    /// A command that runs the program
    #[arg(last = true)]
    pub command: Vec<OsString>,
    #[command(flatten)]
    pub running: ProgramFlags,
    #[command(flatten)]
    pub confinement: OptionalConfinement,
    /// The student's id, where the exercise gives each student their own rules
    #[arg(long, value_name = "ID")]
    pub student: Option<String>,
    /// Ask only this line, such as "3 4 5"
    #[arg(long, value_name = "LINE")]
    pub position: Option<String>,
    /// Give away less than the exercise does
    #[arg(long, value_enum, default_value = "full")]
    pub feedback: Feedback,
    /// Also write the report as one web page, with games to replay
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    #[arg(long, value_enum, default_value = "text")]
    pub format: Format,
    /// The arguments that `watch` found in its folder, and which the command line therefore lacks.
    #[arg(skip)]
    pub implied: Vec<String>,
}

pub fn run(arguments: Run) -> Result<ExitCode> {
    let find = || find_exercise(&arguments.exercise, arguments.student.as_deref());
    let whole = find()?;
    let one_position = match &arguments.position {
        Some(line) => Some(find()?.only(line)?),
        None => None,
    };
    let exercise = one_position.as_ref().unwrap_or(&whole);
    let setup = arguments.running.setup()?;
    let templates = &setup.templates;
    let command = repeat::command_for_one_position(std::env::args_os(), &arguments.implied);
    let private = Vec::from_iter(arguments.program.as_deref());
    let confinement = arguments.confinement.confinement(&private)?;
    let submission = match arguments.program {
        Some(path) if !path.exists() => bail!("there is no file or folder {}", shown(&path)),
        Some(path) => Submission::Path(path),
        None => Submission::Command(arguments.command),
    };
    let checker = Checker {
        one_position: one_position.as_ref(),
        ..setup.checker(&whole, &confinement)
    };
    checker.check_entry(&submission)?;
    arguments.confinement.warn_if_off(templates)?;
    let report = checker.grade(&submission)?;
    let report = report.limited_to(exercise.feedback.min(arguments.feedback));
    if arguments.position.is_none() {
        progress::record(&arguments.exercise, &report);
    }
    if arguments.format == Format::Json {
        print_json(&report)?;
    }
    if let Some(fault) = report
        .fault
        .as_ref()
        .filter(|_| report.verdict == Verdict::GraderError)
    {
        bail!("{} The program was not graded.", fault.message);
    }
    let worded = report.worded(exercise, Some(&command), &mut Explainer::new(templates))?;
    if arguments.format == Format::Text {
        show(&worded, templates)?;
    }
    if let Some(path) = &arguments.html {
        let title = templates.phrase("check/stages.txt#page-title", &())?;
        write_page(path, &templates.page(&title, &worded)?)?;
    }
    Ok(if report.verdict == Verdict::Correct {
        ExitCode::SUCCESS
    } else {
        ExitCode::from(FALLS_SHORT)
    })
}
