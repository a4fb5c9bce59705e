//! An assignment's folder, written whole or not at all.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::{SheetScripts, pdf};
use crate::assignment::quiz::quizzes;
use crate::assignment::{Assignment, Paper, Printer, Printout, Sheet};
use crate::files::output::Output;
use crate::files::{interrupt, read_up_to, shown};
use crate::gradebook::{exports, file_names};
use crate::render::{Sources, Templates};
use crate::text::encoding::decode;

pub const RECORD: &str = "assignment.json";
/// What `assign` writes in the folder.
const ENTRIES: [&str; 4] = ["sheets", "keys", "quiz", RECORD];
pub(super) const CLASS_PAGES: [(Printout, &str); 3] = [
    (Printout::Sheet, "sheets/class.html"),
    (Printout::Key, "keys/key.html"),
    (Printout::Solutions, "keys/solutions.html"),
];
const MAX_RECORD_BYTES: u64 = 200 << 20;

pub struct Outputs<'a> {
    pub assignment: &'a Assignment,
    /// Further sheets, from which the quizzes' pools are filled.
    pub quiz_variants: &'a [Sheet],
    pub templates: &'a Templates,
    pub overrides: &'a Sources,
    pub with_pdf: bool,
}

pub fn open_folder(folder: &Path) -> Result<Output> {
    Output::open(folder, ".nim-course-assign", "writing in")
}

/// b5298eb left the size of the paper only in the sheets.
pub fn paper_in(folder: &Path) -> Paper {
    let start = read_up_to(&folder.join(CLASS_PAGES[0].1), 64 << 10).unwrap_or_default();
    match String::from_utf8_lossy(&start).contains("size: letter") {
        true => Paper::Letter,
        false => Paper::A4,
    }
}

/// Something in `folder` that writing an assignment would replace.
pub fn taken_entry(folder: &Path) -> Option<PathBuf> {
    ENTRIES
        .iter()
        .rev()
        .map(|entry| folder.join(entry))
        .find(|path| path.exists())
}

pub fn read_assignment(folder: &Path) -> Result<Assignment> {
    let path = folder.join(RECORD);
    let failure = || {
        format!(
            "cannot read {}; give the folder that `nim-course assign` wrote",
            shown(&path)
        )
    };
    if fs::metadata(&path).with_context(failure)?.len() > MAX_RECORD_BYTES {
        bail!("{} is larger than 200 MB", shown(&path));
    }
    Ok(Assignment::from_json(
        &shown(&path),
        &decode(&fs::read(&path).with_context(failure)?).text,
    )?)
}

pub(super) fn write(folder: &Path, name: &str, content: impl AsRef<[u8]>) -> Result<()> {
    let path = folder.join(name);
    let written = fs::create_dir_all(path.parent().unwrap_or(folder))
        .and_then(|()| fs::write(&path, content));
    written.with_context(|| format!("cannot write {name}"))
}

fn append(folder: &Path, name: &str, text: &str) -> Result<()> {
    let file = File::options().append(true).open(folder.join(name));
    file.and_then(|mut file| file.write_all(text.as_bytes()))
        .with_context(|| format!("cannot write {name}"))
}

impl Outputs<'_> {
    /// With `is_another`, it takes the place of another assignment, which may be needed for marking.
    pub fn write_to(&self, mut output: Output, is_another: bool) -> Result<()> {
        // Nothing tells what b5298eb wrote from what the teacher added.
        let replaced = if output.has_no_manifest() {
            &ENTRIES[..]
        } else {
            &[RECORD]
        };
        if is_another {
            replaced
                .iter()
                .try_for_each(|entry| output.set_aside(entry))?;
        }
        interrupt::deferred(move || {
            self.write_draft(&output.draft())?;
            output.commit()
        })
    }

    fn write_draft(&self, draft: &Path) -> Result<()> {
        if self.with_pdf {
            pdf::require_typst()?;
        }
        self.write_pages(draft)?;
        for (name, bytes) in quizzes(self.assignment, self.quiz_variants, self.templates)? {
            write(draft, &format!("quiz/{name}"), bytes)?;
        }
        if self.with_pdf {
            pdf::print(draft, self)?;
        }
        let people = self.assignment.people();
        let sheets = file_names(people.iter().map(|it| it.id.as_str()))
            .into_iter()
            .map(|stem| format!("sheets/students/{stem}.html"));
        write(
            draft,
            "mail-merge.csv",
            exports::sheets_to_send(people.iter().zip(sheets)),
        )?;
        write(draft, RECORD, serde_json::to_vec_pretty(self.assignment)?)
    }

    /// A student at a time, since a large class's solutions come to hundreds of megabytes.
    fn write_pages(&self, draft: &Path) -> Result<()> {
        let students = &self.assignment.students;
        let stems = file_names(students.iter().map(|sheet| sheet.id.as_str()));
        let mut printer = Printer::of_html(self.assignment, self.templates);
        let scripts = SheetScripts::new(students.len(), self.overrides);
        let (paper, mut ends) = (self.assignment.paper.unwrap_or_default(), Vec::new());
        for (printout, name) in CLASS_PAGES {
            let [start, end] = printer.class_frame(printout, paper)?;
            write(draft, name, start)?;
            ends.push((name, end));
        }
        for (sheet, stem) in students.iter().zip(stems) {
            ensure!(!interrupt::is_pending(), "interrupted");
            for (printout, name) in CLASS_PAGES {
                let section = printer.section(sheet, printout)?;
                append(draft, name, &section)?;
                if printout == Printout::Sheet {
                    let own = printer.page(&section, printout, paper, true)?;
                    let own = scripts.own_page(&own, self.assignment, sheet);
                    write(draft, &format!("sheets/students/{stem}.html"), own)?;
                }
            }
        }
        ends.iter()
            .try_for_each(|(name, end)| append(draft, name, end))
    }
}
