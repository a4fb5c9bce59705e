//! Setting a piece of work for a class.

use std::path::Path;

use anyhow::{Context, Result};
use serde::Deserialize;

use super::catalogue::{plan_at, ready_exercise, ready_plan};
use super::collecting::{Collecting, Overview, collect_for};
use super::piece::Piece;
use super::wording::for_the_form;
use super::{Desk, piece_folder};
use crate::assignment::{Assignment, Dealer, Paper, Plan};
use crate::class::sheets::{RECORD, Takers, add_sheets, open_folder};
use crate::files::{has_extension, read_text, roster_at};
use crate::gradebook::{Roster, read_pasted};
use crate::random::DEFAULT_SEED;

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum ClassSource {
    Pasted(String),
    File(String),
}

pub fn read_class(_: &mut Desk, source: ClassSource) -> Result<Roster> {
    match source {
        ClassSource::Pasted(text) => read_pasted("The list", &text),
        ClassSource::File(name) if has_extension(name.as_ref(), &["txt"]) => {
            read_pasted(&name, &read_text(name.as_ref())?)
        }
        ClassSource::File(name) => roster_at(name.as_ref()),
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(test, derive(ts_rs::TS))]
enum Chosen {
    Ready(String),
    Built(#[cfg_attr(test, ts(type = "object"))] Plan),
    /// An assignment's TOML file.
    File(String),
    Exercise(String),
    /// With its title.
    Progress(String),
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Setting {
    chosen: Chosen,
    /// For a class with no list.
    versions: usize,
    seed: u64,
    #[cfg_attr(test, ts(type = "string"))]
    paper: Paper,
    collecting: Collecting,
}

pub fn set(desk: &mut Desk, asked: Setting) -> Result<Overview> {
    let plan = match asked.chosen {
        Chosen::Ready(name) => ready_plan(&name)?,
        Chosen::Built(plan) => plan.checked()?,
        Chosen::File(name) => plan_at(Path::new(&name))?,
        Chosen::Exercise(name) => {
            let piece = Piece::Programs(ready_exercise(&name)?);
            return collect_for(desk, piece, asked.collecting);
        }
        Chosen::Progress(title) => {
            return collect_for(desk, Piece::Progress(title), asked.collecting);
        }
    };
    let seed = plan.seed.unwrap_or(asked.seed.max(DEFAULT_SEED));
    let mut assignment = Assignment::new(&plan, seed, Vec::new());
    assignment.paper = Some(asked.paper);
    let mut notes = Vec::new();
    if asked.collecting.people.is_empty() {
        notes.extend(deal_to(&mut assignment, Takers::Versions(asked.versions))?);
    }
    let mut overview = collect_for(desk, Piece::Sheets(assignment), asked.collecting)?;
    overview.class.notes.append(&mut notes);
    Ok(overview)
}

/// Adds sheets, and writes `assignment.json` as `assign` does. Returns what the teacher should be told.
pub fn deal_to(assignment: &mut Assignment, takers: Takers) -> Result<Option<String>> {
    let plan = assignment.plan.as_ref().context(
        "an earlier release made these sheets, and did not keep what they were dealt from; add pupils with `nim-course assign --add`",
    )?;
    let note = add_sheets(
        &mut Dealer::new(plan, assignment.seed)?,
        takers,
        &mut assignment.students,
    )?;
    let mut output = open_folder(piece_folder())?;
    output.put(RECORD, serde_json::to_vec_pretty(assignment)?)?;
    output.commit()?;
    Ok(note.map(|it| for_the_form(&it)))
}
