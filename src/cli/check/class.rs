//! `nim-check class`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::Args;
use serde_json::json;

use super::exercises::find_exercise;
use crate::check::{CallFlags, ConfinementFlags, Languages};
use crate::class::{Grader, Jobs, Store, in_parallel, intake, write_results};
use crate::cli::{Format, print, show, templates};
use crate::materials::{read_text, shown};
use crate::random::DEFAULT_SEED;
use crate::referee::Feedback;
use crate::sheets::{Gradebooks, file_names};

#[derive(Args)]
pub struct Class {
    /// A name from `nim-check list`, or the path of an exercise's TOML file
    exercise: String,
    /// The platform's archive as downloaded, or a folder with a file or folder for each student
    #[arg(value_name = "ZIP_OR_DIR")]
    submissions: PathBuf,
    /// Where the grades and reports go. Run again with the same folder to resume
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// A list of the students, so that those who sent nothing are listed too
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    #[command(flatten)]
    gradebooks: Gradebooks,
    #[command(flatten)]
    function: CallFlags,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    confinement: ConfinementFlags,
    /// Another number asks other positions
    #[arg(long, default_value_t = DEFAULT_SEED)]
    seed: u64,
    /// Give away less in the students' pages than the exercise does
    #[arg(long, value_enum, default_value = "full")]
    feedback: Feedback,
    /// A TOML file of further languages
    #[arg(long, value_name = "FILE")]
    languages: Option<PathBuf>,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

pub fn class(arguments: &Class) -> Result<ExitCode> {
    let exercise = find_exercise(&arguments.exercise)?;
    let (templates, languages) = (
        templates()?,
        Languages::load(arguments.languages.as_deref())?,
    );
    arguments.function.check(&exercise)?;
    arguments.gradebooks.check()?;
    if is_inside(&arguments.out, &arguments.submissions) {
        bail!(
            "--out is inside {}, where it would be taken for a student; choose a folder beside it",
            shown(&arguments.submissions)
        );
    }
    let mut private = vec![arguments.submissions.as_path(), &arguments.out];
    private.push(arguments.exercise.as_ref());
    private.extend(arguments.roster.as_deref());
    private.extend(arguments.gradebooks.worksheet.as_deref());
    let confinement = arguments.confinement.confinement(&private)?;
    let intake = intake::collect(
        &arguments.submissions,
        arguments.roster.as_deref(),
        &languages,
    )?;
    let store = Store::open(&arguments.out)?;
    let feedback = exercise.feedback.min(arguments.feedback);
    let conditions = json!([
        build_stamp(),
        exercise.source,
        templates.overrides_stamp,
        arguments.languages.as_deref().map(read_text).transpose()?,
        format!("{:?}", arguments.function),
        arguments.seed,
        feedback,
        confinement.protections(),
    ]);
    let grader = Grader {
        exercise: &exercise,
        flags: &arguments.function,
        languages: &languages,
        confinement: &confinement,
        templates: &templates,
        seed: arguments.seed,
        feedback,
        conditions: conditions.to_string(),
        store: &store,
    };
    let stems = file_names(intake.students.iter().map(|student| student.id.as_str()));
    let students: Vec<_> = intake.students.iter().zip(&stems).collect();
    let class = in_parallel(&students, arguments.jobs, |(student, stem)| {
        grader.grade(student, stem)
    })?;
    let mut overview = write_results(&grader, &class, &arguments.gradebooks, intake.notes.clone())?;
    if arguments.format == Format::Json {
        print(std::fs::read_to_string(arguments.out.join("results.json"))?)?;
    } else {
        overview["folder"] = shown(&arguments.out).into();
        show(
            &templates.document("class/summary.txt#summary", &overview)?,
            &templates,
        )?;
    }
    Ok(ExitCode::SUCCESS)
}

pub fn is_inside(inner: &Path, outer: &Path) -> bool {
    let existing = std::path::absolute(inner)
        .ok()
        .and_then(|path| path.ancestors().find_map(|above| above.canonicalize().ok()));
    existing
        .zip(outer.canonicalize().ok())
        .is_some_and(|(inner, outer)| inner.starts_with(outer))
}

/// Tells one build of the checker from another, which may grade differently.
fn build_stamp() -> String {
    let program = std::env::current_exe().and_then(std::fs::metadata);
    format!(
        "{} {:?}",
        env!("CARGO_PKG_VERSION"),
        program.ok().map(|file| (file.len(), file.modified().ok()))
    )
}
