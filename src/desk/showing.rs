//! Pages for the desk to show. Each call returns HTML.

use anyhow::{Result, ensure};
use serde::Deserialize;

use super::catalogue::ready_exercise;
use super::piece::Piece;
use super::{Desk, Nothing, piece_folder};
use crate::assignment::verifying::Verified;
use crate::assignment::{Printer, Printout};
use crate::class::programs::{MAX_ENTRANTS, counted_programs, round_robin};
use crate::explain::Explainer;
use crate::random::DEFAULT_SEED;
use crate::runner::Confinement;
use crate::starters::lab::{LANGUAGES, lab_html};

/// As many as `nim-check tournament` plays unless it is told otherwise.
const STARTS: usize = 4;

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Printed {
    Sheet,
    Key,
    Solutions,
}

pub fn print(desk: &mut Desk, wanted: Printed) -> Result<String> {
    let assignment = Piece::assignment()?;
    let printout = match wanted {
        Printed::Sheet => Printout::Sheet,
        Printed::Key => Printout::Key,
        Printed::Solutions => Printout::Solutions,
    };
    let mut printer = Printer::of_html(&assignment, desk.templates);
    Ok(printer.whole_class(printout, assignment.paper.unwrap_or_default())?)
}

/// The page fills in where Python comes from.
pub fn lab(desk: &mut Desk, exercise: String) -> Result<String> {
    let exercise = ready_exercise(&exercise)?.for_student(None)?;
    lab_html(
        &exercise,
        LANGUAGES[0],
        DEFAULT_SEED,
        &(),
        &mut Explainer::new(desk.templates),
    )
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReplayCode {
    title: String,
    code: String,
}

pub fn verify(desk: &mut Desk, ReplayCode { title, code }: ReplayCode) -> Result<String> {
    let explainer = &mut Explainer::new(desk.templates);
    let worded = Verified::of(&code, explainer)?.worded(explainer)?;
    Ok(desk.templates.page(&title, &worded)?)
}

pub fn tournament(desk: &mut Desk, _: Nothing) -> Result<String> {
    let exercise = &Piece::exercise()?.for_student(None)?;
    let entrants = counted_programs(piece_folder(), exercise)?;
    ensure!(
        (2..=MAX_ENTRANTS).contains(&entrants.len()),
        "a tournament takes from 2 to {MAX_ENTRANTS} programs, and there are {}",
        entrants.len()
    );
    let (setup, confinement) = (desk.setup()?, Confinement::of_page());
    let checker = setup.checker(exercise, &confinement);
    let starts = exercise.starts(STARTS, DEFAULT_SEED)?;
    let standings = round_robin(&entrants, &starts, 1, &checker)?;
    let view = standings.view(&exercise.title, &mut Explainer::new(desk.templates))?;
    Ok(desk.templates.render("tournament/page.html", &view)?)
}
