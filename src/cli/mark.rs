//! `nim-course mark`.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;

use super::record_flags::RecordFlags;
use super::{Format, overrides, print_json, show_part};
use crate::class::RESULTS;
use crate::class::sheets::{mark_into, read_answers, read_assignment};
use crate::files::builtin::templates_with;
use crate::files::shown;

#[derive(Args)]
pub struct Mark {
    /// The folder that `assign` wrote
    dir: PathBuf,
    /// Spreadsheets with the columns id,q1,q2,…; or the files that students saved, or folders or zips of them. With none, only your edits are taken in
    responses: Vec<PathBuf>,
    /// Where the marks go [default: DIR/marks]. A later run adds to what is there
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    record: RecordFlags,
    /// A folder of templates that override the built-in ones
    #[arg(long, value_name = "DIR")]
    templates: Option<PathBuf>,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

pub fn mark(arguments: &Mark) -> Result<()> {
    let mut assignment = read_assignment(&arguments.dir)?;
    let templates = templates_with(overrides(arguments.templates.as_deref())?);
    let folder = arguments
        .out
        .clone()
        .unwrap_or_else(|| arguments.dir.join("marks"));
    if arguments.responses.is_empty() && !folder.join(RESULTS).exists() {
        bail!(
            "{} holds no answers yet; give a spreadsheet or saved files",
            shown(&folder)
        );
    }
    let settings = arguments.record.settings(&folder)?;
    let mut notes = Vec::new();
    let given = read_answers(&arguments.responses, &assignment, &mut notes)?;
    let marks = mark_into(
        &folder,
        &mut assignment,
        given,
        notes,
        &settings,
        &templates,
    )?;
    match arguments.format {
        Format::Json => print_json(&marks.class),
        Format::Text => show_part("assign/terminal.txt#marked", &marks.summary, &templates),
    }
}
