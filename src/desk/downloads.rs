//! The files that are made only when the teacher asks for one.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde::Deserialize;

use super::piece::Piece;
use super::{Desk, piece_folder};
use crate::assignment::quiz::quizzes;
use crate::assignment::{Assignment, Dealer, Plan, Printer, Printout};
use crate::class::sheets::{SheetScripts, quiz_variants, scorm_package};
use crate::files::list;
use crate::files::zipped::zipped;
use crate::gradebook::file_names;
use crate::runner::Languages;
use crate::starters::Task;
use crate::starters::lab::LANGUAGES;

/// Where the page finds the file.
const MADE: &str = "/made";

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Download {
    /// The whole piece, as a zip of its folder.
    Everything,
    OwnSheets,
    MoodleQuiz,
    CanvasQuiz,
    Scorm,
    Task,
    HandBack,
}

pub fn download(desk: &mut Desk, wanted: Download) -> Result<()> {
    let bytes = match wanted {
        Download::Everything => zipped_folder(piece_folder())?,
        Download::HandBack => {
            let grades = piece_folder().join(Piece::read()?.grades());
            zipped_folder(&grades.join("hand-back"))?
        }
        Download::OwnSheets => own_sheets(desk, &Piece::assignment()?)?,
        Download::MoodleQuiz => quiz_files(desk).map(|[moodle, _]| moodle)?,
        Download::CanvasQuiz => quiz_files(desk).map(|[_, canvas]| canvas)?,
        Download::Scorm => {
            let assignment = Piece::assignment()?;
            let plan = plan_of(&assignment)?;
            scorm_package(plan, assignment.seed, desk.templates, desk.overrides)?
        }
        Download::Task => task(desk)?,
    };
    Ok(fs::write(MADE, bytes)?)
}

fn quiz_files(desk: &Desk) -> Result<[Vec<u8>; 2]> {
    let assignment = Piece::assignment()?;
    let variants = quiz_variants(&mut Dealer::new(plan_of(&assignment)?, assignment.seed)?)?;
    Ok(quizzes(&assignment, &variants, desk.templates)?.map(|(_, bytes)| bytes))
}

fn plan_of(assignment: &Assignment) -> Result<&Plan> {
    assignment
        .plan
        .as_ref()
        .context("an earlier release made these sheets, and did not keep what they were dealt from")
}

fn zipped_folder(folder: &Path) -> Result<Vec<u8>> {
    zipped(
        list(folder)?
            .into_iter()
            .map(|name| Ok((name.display().to_string(), fs::read(folder.join(name))?))),
    )
}

fn own_sheets(desk: &Desk, assignment: &Assignment) -> Result<Vec<u8>> {
    let sheets = &assignment.students;
    let scripts = SheetScripts::new(sheets.len(), desk.overrides);
    let mut printer = Printer::of_html(assignment, desk.templates);
    let stems = file_names(sheets.iter().map(|it| it.id.as_str()));
    zipped(sheets.iter().zip(stems).map(|(sheet, stem)| {
        let section = printer.section(sheet, Printout::Sheet)?;
        let page = printer.page(
            &section,
            Printout::Sheet,
            assignment.paper.unwrap_or_default(),
            true,
        )?;
        Ok((
            format!("{stem}.html"),
            scripts.own_page(&page, assignment, sheet),
        ))
    }))
}

/// The task sheet and a starter, in each language that the desk grades and the exercise allows.
fn task(desk: &Desk) -> Result<Vec<u8>> {
    let exercise = Piece::exercise()?.for_student(None).ok();
    let exercise = exercise
        .context("each pupil has their own rules; `nim-check init --roster` makes their tasks")?;
    let (task, languages) = (Task::of(&exercise, desk.templates)?, Languages::load(None)?);
    let mut files = Vec::new();
    for language in LANGUAGES {
        if let Ok(starter) = languages.starter_file(language, &task) {
            let sheet = task.text(
                &starter.name,
                &format!("{} {}", exercise.name, starter.name),
            )?;
            files.extend([
                (format!("{language}/TASK.txt"), sheet),
                (format!("{language}/{}", starter.name), starter.text),
            ]);
        }
    }
    zipped(files.into_iter().map(Ok))
}
