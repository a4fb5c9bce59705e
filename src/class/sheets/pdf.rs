//! PDFs, through the `typst` program. It is given the words as data, so none can become markup.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail};
use serde_json::json;

use super::folder::{CLASS_PAGES, Outputs, write};
use crate::assignment::Printer;
use crate::files::builtin;
use crate::parallel::on_threads;
use crate::render::Document;
use crate::text::{excerpt, join};

const TEMPLATE: &str = "assign/print.typ";
/// Typst keeps a whole document in memory, so a larger class is printed in parts.
const STUDENTS_IN_A_FILE: usize = 300;

pub fn require_typst() -> Result<()> {
    if Command::new("typst").arg("--version").output().is_err() {
        bail!(
            "--pdf needs the `typst` program, which is not on the PATH. Install it (see https://typst.app), \
                 or leave out --pdf and print the HTML sheets from a browser"
        );
    }
    Ok(())
}

pub fn print(draft: &Path, outputs: &Outputs) -> Result<()> {
    let built_in = builtin::texts_under("templates").find(|(name, _)| *name == TEMPLATE);
    let own = outputs.overrides.get(TEMPLATE).map(String::as_str);
    let template = own.or(built_in.map(|(_, text)| text));
    write(draft, "print.typ", template.unwrap_or_default())?;
    let students = &outputs.assignment.students;
    let mut printer = Printer::new(outputs.assignment, outputs.templates, Document::blocks);
    for (number, part) in (1..).zip(students.chunks(STUDENTS_IN_A_FILE)) {
        let ending = match students.len() > STUDENTS_IN_A_FILE {
            true => format!("-{number}.pdf"),
            false => ".pdf".to_owned(),
        };
        let mut commands = Vec::new();
        for (index, (printout, page)) in CLASS_PAGES.into_iter().enumerate() {
            let sheets = part.iter().map(|sheet| printer.data(sheet, printout));
            let data = json!({
                "printout": printout,
                "paper": outputs.assignment.paper.unwrap_or_default(),
                "is_one_sided": outputs.assignment.is_one_sided,
                "sheets": sheets.collect::<Result<Vec<_>, _>>()?,
            });
            write(draft, &format!("{index}.json"), data.to_string())?;
            let (input, pdf) = (format!("data={index}.json"), page.replace(".html", &ending));
            let mut typst = Command::new("typst");
            typst.current_dir(draft);
            typst.args(["compile", "--input", &input, "print.typ", &pdf]);
            commands.push(typst);
        }
        // All three run at once, and all have ended before any error is told.
        for output in on_threads(commands.len(), commands, |mut typst| typst.output()) {
            let output = output.context("cannot run typst")?;
            if !output.status.success() {
                let complaint = String::from_utf8_lossy(&output.stderr);
                let lines = complaint.lines().take(12).map(|line| excerpt(line, 200));
                let lines = join(lines, "\n");
                bail!("typst could not print templates/{TEMPLATE}:\n{lines}");
            }
        }
    }
    for scratch in ["print.typ", "0.json", "1.json", "2.json"] {
        let _ = std::fs::remove_file(draft.join(scratch));
    }
    Ok(())
}
