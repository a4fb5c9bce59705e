//! `nim-check export`, and the command that the exported scripts run.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use serde_json::json;

use super::exercises::find_shared_exercise;
use super::flags::{ConfinementFlags, ProgramFlags};
use crate::class::programs::Setup;
use crate::class::programs::autograder::{self, CheckerProgram, Platform, Settings};
use crate::cli::new_files::ensure_new;
use crate::cli::{overrides, print_json, show_part, templates};
use crate::files::builtin::templates_with;
use crate::files::{read_text, shown, template_overrides, write_whole};
use crate::referee::{Exercise, Feedback};
use crate::runner::{Checker, Languages, Submission};
use crate::text::version::{VERSION, parse_json};

#[derive(Args)]
pub struct Export {
    #[arg(value_enum)]
    platform: Platform,
    /// A name from `nim-check list`, or the path of an exercise's TOML file
    exercise: String,
    /// The zip to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
    /// The checker to carry in place of this one: the wheel for Linux, or the nim-check in its archive
    #[arg(long, value_name = "FILE")]
    checker: Option<PathBuf>,
    /// Carry no checker, so that the platform always builds one
    #[arg(long, conflicts_with = "checker")]
    source_only: bool,
    #[command(flatten)]
    running: ProgramFlags,
    /// Give away less than the exercise does
    #[arg(long, value_enum, default_value = "full")]
    feedback: Feedback,
}

#[derive(Args)]
pub struct Autograde {
    /// The unpacked zip
    bundle: PathBuf,
    submission: PathBuf,
    /// Become this user and group after reading the zip's files
    #[arg(long, value_name = "ID")]
    user: Option<u32>,
    #[command(flatten)]
    confinement: ConfinementFlags,
}

pub fn export(arguments: &Export) -> Result<()> {
    let exercise = find_shared_exercise(&arguments.exercise, "export")?;
    arguments.running.route().check(&exercise)?;
    arguments.running.languages()?;
    ensure_new(&arguments.out, arguments.force)?;
    let settings = Settings {
        version: VERSION,
        platform: arguments.platform,
        exercise: exercise.name.clone(),
        function: arguments.running.route(),
        seed: arguments.running.seed,
        feedback: exercise.feedback.min(arguments.feedback),
    };
    let program = match &arguments.checker {
        Some(path) => Some(CheckerProgram::read(path)?),
        None if cfg!(target_os = "linux") && !arguments.source_only => Some(CheckerProgram::own()?),
        None => None,
    };
    let carried = match &program {
        Some(program) if program.is_portable() => "portable",
        Some(_) => "local",
        None => "source",
    };
    let languages = arguments.running.languages.as_deref();
    let zip = autograder::bundle(&exercise, &settings, overrides(None)?, languages, program)?;
    write_whole(&arguments.out, &zip)?;
    let templates = templates()?;
    let data = json!({ "platform": arguments.platform, "file": shown(&arguments.out), "points": exercise.max_score(), "carried": carried });
    show_part("class/autograder.txt#exported", &data, &templates)?;
    // A part of its own, so that a course with its own wording of the other still says it.
    show_part("class/autograder.txt#checker", &data, &templates)
}

pub fn autograde(arguments: &Autograde) -> Result<()> {
    let file = |name| arguments.bundle.join(name);
    let path = file(autograder::SETTINGS);
    let settings: Settings = parse_json(&shown(&path), &read_text(&path)?)?;
    let source = read_text(&file(autograder::EXERCISE))?;
    let exercise = Exercise::parse(&settings.exercise, autograder::EXERCISE, &source)?;
    let languages = Some(file(autograder::LANGUAGES)).filter(|path| path.is_file());
    let setup = Setup {
        languages: Languages::load(languages.as_deref())?,
        templates: templates_with(template_overrides(&file(autograder::WORDING))?),
        route: settings.function,
        seed: settings.seed,
    };
    if let Some(id) = arguments.user {
        crate::runner::become_user(id)?;
    }
    let confinement = arguments.confinement.confinement(&[&arguments.bundle])?;
    let submission = Submission::Path(arguments.submission.clone());
    let checker = Checker {
        asks_fresh_positions: true,
        ..setup.checker(&exercise, &confinement)
    };
    let report = checker.grade(&submission)?;
    let report = report.limited_to(exercise.feedback.min(settings.feedback));
    let results = autograder::results(settings.platform, &exercise, &report, &setup.templates)?;
    print_json(&results)
}
