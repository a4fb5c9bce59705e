//! The folder of a class's marks.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::assignment::Assignment;
use crate::class::{ClassFolder, GRADES, Pages, RESULTS, Settings};
use crate::files::output::Output;
use crate::files::{interrupt, shown};
use crate::gradebook::{
    Answers, ClassList, MarkedClass, Submission, Summary, answer_notes, released_marks,
    share_versions, unmarked_parts,
};
use crate::render::Templates;

const REPORT: &str = "summary.html";

pub struct Marks<'a> {
    pub class: MarkedClass<'a>,
    pub summary: Summary,
    /// For the desk.
    pub list: ClassList,
}

/// Adds `given` to the record in `path`, and marks everybody from it.
pub fn mark_into<'a>(
    path: &Path,
    assignment: &'a mut Assignment,
    mut given: Vec<Submission<Answers>>,
    notes: Vec<String>,
    settings: &Settings,
    templates: &'a Templates,
) -> Result<Marks<'a>> {
    let output = Output::open(path, ".nim-course-mark", "marking into")?;
    let is_ours = ["to-check.csv", REPORT]
        .iter()
        .any(|name| path.join(name).exists());
    ensure!(
        is_ours || !path.join(GRADES).exists(),
        "{} holds grades that `mark` did not write; choose another --out",
        shown(path)
    );
    let from_released =
        |name: &str, text: &str, edits: &_| released_marks(name, text, assignment, edits);
    let mut folder = ClassFolder::open(output, assignment.subject(), settings, from_released)?;
    folder.notes.extend(notes);
    share_versions(assignment, &folder.record, &mut given);
    let assignment = &*assignment;
    folder.record.roster = assignment.people();
    let first_new = folder.record.submissions.len();
    let places = folder.take_in(given, settings, |record, student| {
        Ok(unmarked_parts(assignment, record, student))
    })?;

    let students = &folder.record.students();
    folder.notes.extend(answer_notes(
        &folder.record,
        assignment,
        students,
        &places,
        first_new,
    ));
    let (mut class, scores) = MarkedClass::mark(assignment, &folder.record, students, templates)?;
    folder.notes.append(&mut class.notes);
    let (scores, grades) = (&scores, &class.grades(students, &scores));
    interrupt::deferred(move || {
        folder.write_grades(students, scores, grades, settings)?;
        let pages = Pages {
            students,
            scores,
            grades,
            report: REPORT,
            templates,
        };
        pages.write(&mut folder, |place| {
            ensure!(!interrupt::is_pending(), "interrupted");
            class.feedback(place)
        })?;
        class.notes.clone_from(&folder.notes);
        let summary = class.summary(&pages.paths(), pages.attention(&folder), &shown(path));
        folder.output.put(RESULTS, serde_json::to_vec(&class)?)?;
        folder
            .output
            .put(REPORT, templates.render("assign/summary.html", &summary)?)?;
        let list = pages.list(&folder);
        folder.commit()?;
        Ok(Marks {
            class,
            summary,
            list,
        })
    })
}
