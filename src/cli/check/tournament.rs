//! `nim-check tournament`.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::Args;
use serde::Serialize;
use serde_json::json;

use super::class::ensure_outside;
use super::exercises::find_shared_exercise;
use super::flags::{ConfinementFlags, Jobs, ProgramFlags};
use crate::class::programs::{MAX_ENTRANTS, Standing, intake, round_robin};
use crate::cli::{Format, print_json, show_part};
use crate::explain::Explainer;
use crate::files::{roster_if_given, shown, write_whole};
use crate::games::Position;
use crate::gradebook::Directory;
use crate::render::with;

const PAGE: &str = "tournament.html";
const RESULTS: &str = "tournament.json";

#[derive(Args)]
pub struct Tournament {
    /// A name from `nim-check list`, or the path of an exercise's TOML file
    exercise: String,
    /// The platform's archive as downloaded, or a folder with a file or folder for each student
    #[arg(value_name = "ZIP_OR_DIR")]
    submissions: PathBuf,
    /// Where tournament.html and tournament.json go
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Replace an earlier tournament in that folder
    #[arg(long)]
    force: bool,
    /// How many starts each pair plays, each from both sides
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u16).range(1..=100))]
    starts: u16,
    /// A list of the students, for their names
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    #[command(flatten)]
    running: ProgramFlags,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    confinement: ConfinementFlags,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

/// `tournament.json`.
#[derive(Serialize)]
struct Results<'a> {
    version: u32,
    exercise: &'a str,
    seed: u64,
    starts: &'a [Position],
    standings: &'a [Standing<'a>],
    notes: &'a [String],
    confinement: Vec<String>,
}

pub fn tournament(arguments: &Tournament) -> Result<()> {
    let exercise = find_shared_exercise(&arguments.exercise, "tournament")?;
    if exercise.is_all_dialogue() {
        bail!(
            "`{}` is a console game, and those cannot play each other",
            exercise.name
        );
    }
    let setup = arguments.running.setup()?;
    let (templates, languages) = (&setup.templates, &setup.languages);
    setup.route.check(&exercise)?;
    let starts = exercise.starts(arguments.starts.into(), arguments.running.seed)?;
    check_out(arguments)?;
    let mut private = vec![arguments.submissions.as_path(), &arguments.out];
    private.extend(arguments.roster.as_deref());
    private.push(arguments.exercise.as_ref());
    let confinement = arguments.confinement.confinement(&private)?;
    let roster = arguments.roster.as_deref();
    let people = roster_if_given(roster)?.people;
    let mut intake = intake::collect(
        &arguments.submissions,
        roster,
        &people,
        languages,
        templates,
    )?;
    // They are told to the teacher, and not shown to the class with no wins.
    let directory = Directory::new(&people);
    let present = BTreeSet::from_iter(
        intake
            .students
            .iter()
            .flat_map(|it| directory.identify(&it.claim).owners().to_vec()),
    );
    let absent = (0..people.len()).filter(|place| !present.contains(place));
    intake.notes.extend(
        absent.map(|place| format!("No program is surely from {}.", people[place].label())),
    );
    let count = intake.students.len();
    if !(2..=MAX_ENTRANTS).contains(&count) {
        bail!(
            "a tournament takes from 2 to {MAX_ENTRANTS} entrants, and {} has {count}",
            shown(&arguments.submissions)
        );
    }
    fs::create_dir_all(&arguments.out)
        .with_context(|| format!("cannot write in {}", shown(&arguments.out)))?;

    let checker = setup.checker(&exercise, &confinement);
    let standings = round_robin(&intake.students, &starts, arguments.jobs.count(), &checker)?;
    let results = Results {
        version: 1,
        exercise: &exercise.name,
        seed: arguments.running.seed,
        starts: &starts,
        standings: &standings.rows,
        notes: &intake.notes,
        confinement: confinement.protections(),
    };
    let view = standings.view(&exercise.title, &mut Explainer::new(templates))?;
    let page = arguments.out.join(PAGE);
    write_whole(
        &page,
        templates.render("tournament/page.html", &view)?.as_bytes(),
    )?;
    write_whole(&arguments.out.join(RESULTS), &serde_json::to_vec(&results)?)?;
    if arguments.format == Format::Json {
        return print_json(&results);
    }
    let view = with(view, json!({ "page": shown(&page), "notes": intake.notes }));
    show_part("tournament/summary.txt#summary", &view, templates)
}

fn check_out(arguments: &Tournament) -> Result<()> {
    ensure_outside(&arguments.out, &arguments.submissions)?;
    for file in [PAGE, RESULTS].map(|name| arguments.out.join(name)) {
        if file.exists() && !arguments.force {
            bail!(
                "{} exists; choose another folder, or add --force to replace it",
                shown(&file)
            );
        }
    }
    Ok(())
}
