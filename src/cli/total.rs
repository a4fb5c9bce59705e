//! `nim-course total`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use serde_json::json;

use super::flags::{GradebookFlags, positive};
use super::{Format, print_json, show_part, templates};
use crate::assignment::Points;
use crate::class::GRADES;
use crate::files::output::Output;
use crate::files::{read_spreadsheet, roster_if_given, shown};
use crate::gradebook::{Grade, Piece, Roster, Upload, totals};

const HIDDEN: &str = ".nim-course-total";

#[derive(Args)]
pub struct Total {
    /// The folders that `mark` and `class` wrote, each with its weight if that is not 1
    #[arg(required = true, value_name = "DIR[=WEIGHT]", value_parser = piece)]
    pieces: Vec<(PathBuf, f64)>,
    /// Where the totals go
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// A list of the students, with any other ids that they have
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    #[command(flatten)]
    gradebooks: GradebookFlags,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

fn piece(text: &str) -> Result<(PathBuf, f64)> {
    match text
        .rsplit_once('=')
        .filter(|_| !PathBuf::from(text).exists())
    {
        Some((path, weight)) => Ok((path.into(), positive(weight.trim_end_matches('%'))?)),
        None => Ok((text.into(), 1.0)),
    }
}

pub fn total(arguments: &Total) -> Result<()> {
    let out = &arguments.out;
    let gradebooks = arguments.gradebooks.open(out)?;
    ensure!(
        out.join(HIDDEN).exists() || !out.join(GRADES).exists(),
        "{} holds grades that `total` did not write; choose another --out",
        shown(out)
    );
    let read = |(path, weight): &(PathBuf, f64)| {
        let inside = [path.join(GRADES), path.join("marks").join(GRADES)]
            .into_iter()
            .find(|it| it.exists());
        ensure!(
            inside.is_some() || path.is_file(),
            "{} has no {GRADES}; give a folder that `mark` or `class` wrote",
            shown(path)
        );
        Piece::read(
            &read_spreadsheet(inside.as_ref().unwrap_or(path))?,
            shown(path),
            *weight,
        )
    };
    let pieces = arguments
        .pieces
        .iter()
        .map(read)
        .collect::<Result<Vec<_>>>()?;
    let Roster { people, mut notes } = roster_if_given(arguments.roster.as_deref())?;
    let grades = totals(people, &pieces, &mut notes);

    let (mut output, mut upload) = (Output::open(out, HIDDEN, "writing in")?, Upload::default());
    notes.extend(gradebooks.write(&mut output, "Total", &grades, &mut upload)?);
    output.commit()?;
    let student = |it: &Grade| json!({ "id": it.person.id, "name": it.person.name, "score": it.score.map(Points) });
    let summary = json!({
        "version": 1, "folder": shown(out), "students": Vec::from_iter(grades.iter().map(student)), "notes": notes,
        "is_scaled": upload.maximum.is_some(),
    });
    match arguments.format {
        Format::Json => print_json(&summary),
        Format::Text => show_part("assign/terminal.txt#totalled", &summary, &templates()?),
    }
}
