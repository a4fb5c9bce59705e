//! `nim-check class`.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use clap::Args;
use serde_json::json;

use super::exercises::find_file;
use super::flags::{ConfinementFlags, Jobs, ProgramFlags};
use crate::class::RESULTS;
use crate::class::programs::ClassGrading;
use crate::cli::record_flags::RecordFlags;
use crate::cli::{Format, print, show_part};
use crate::files::{read_text, resolved, roster_if_given, shown};
use crate::referee::Feedback;
use crate::render::with;

#[derive(Args)]
pub struct Class {
    /// A name from `nim-check list`, or the path of an exercise's TOML file
    exercise: String,
    /// The platform's archive as downloaded, or a folder with a file or folder for each student. With none, only your edits in --out are taken in
    #[arg(value_name = "ZIP_OR_DIR", required_unless_present = "out")]
    submissions: Option<PathBuf>,
    /// Where the grades and reports go [default: NAME-graded, beside the submissions]. A later run adds to what is there
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// A list of the students, so that those who sent nothing are listed too
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    #[command(flatten)]
    record: RecordFlags,
    #[command(flatten)]
    running: ProgramFlags,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    confinement: ConfinementFlags,
    /// Give away less in the students' pages than the exercise does
    #[arg(long, value_enum, default_value = "full")]
    feedback: Feedback,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

pub fn class(arguments: &Class) -> Result<()> {
    let file = find_file(&arguments.exercise)?;
    let exercise = file.for_anybody()?;
    let setup = arguments.running.setup()?;
    setup.route.check(&exercise)?;
    let submissions = arguments.submissions.as_deref();
    let out = (arguments.out.clone())
        .or(submissions.map(folder_beside))
        .unwrap_or_default();
    let settings = arguments.record.settings(&out)?;
    match submissions {
        Some(path) => ensure_outside(&out, path)?,
        None if !out.join(RESULTS).exists() => {
            bail!("{} holds no grades yet; give the submissions", shown(&out))
        }
        None => {}
    }
    let roster = arguments.roster.as_deref();
    let private = [
        Some(out.as_path()),
        Some(arguments.exercise.as_ref()),
        submissions,
        roster,
        arguments.record.gradebooks.worksheet.as_deref(),
    ];
    let confinement = arguments
        .confinement
        .confinement(&Vec::from_iter(private.into_iter().flatten()))?;

    let languages_file = arguments.running.languages.as_deref();
    let grading = ClassGrading {
        file: &file,
        setup: &setup,
        confinement: &confinement,
        feedback: arguments.feedback,
        build: json!([build_stamp(), languages_file.map(read_text).transpose()?]).to_string(),
        settings: &settings,
        jobs: arguments.jobs.count(),
    };
    let people = roster_if_given(roster)?;
    let (overview, _) = grading.grade_into(&out, people, roster, submissions)?;
    if arguments.format == Format::Json {
        return print(std::fs::read_to_string(out.join(RESULTS))?);
    }
    let overview = with(overview, json!({ "folder": shown(&out) }));
    show_part("class/summary.txt#summary", &overview, &setup.templates)
}

fn folder_beside(submissions: &Path) -> PathBuf {
    // `.` and `..` have no name of their own.
    let named = submissions.file_name().map(|_| submissions.to_owned());
    let path = named
        .or(submissions.canonicalize().ok())
        .unwrap_or_default();
    let name = if path.is_file() {
        path.file_stem()
    } else {
        path.file_name()
    };
    let mut name = name.unwrap_or_default().to_owned();
    name.push("-graded");
    path.with_file_name(name)
}

pub fn ensure_outside(out: &Path, submissions: &Path) -> Result<()> {
    ensure!(
        !(submissions.canonicalize()).is_ok_and(|outer| resolved(out).starts_with(outer)),
        "--out is inside {}, where it would be taken for a student; choose a folder beside it",
        shown(submissions)
    );
    Ok(())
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
