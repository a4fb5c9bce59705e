//! A class's programs, from what was handed in to the folder of grades.

use std::path::Path;

use anyhow::Result;
use serde_json::{Value, json};

use super::copies::keep_copy;
use super::overview::write_results;
use super::run::{HIDDEN, open_folder};
use super::{Grader, Setup, intake};
use crate::class::Settings;
use crate::files::exercise_file::ExerciseFile;
use crate::gradebook::{ClassList, Roster, Student};
use crate::referee::Feedback;
use crate::runner::Confinement;
use crate::text::excerpt;

pub struct ClassGrading<'a> {
    pub file: &'a ExerciseFile,
    pub setup: &'a Setup,
    pub confinement: &'a Confinement,
    /// The most that the students' pages may give away.
    pub feedback: Feedback,
    /// Tells this checker and its languages from others, which may grade differently.
    pub build: String,
    pub settings: &'a Settings,
    pub jobs: usize,
}

impl ClassGrading<'_> {
    /// Returns the data for a summary, and the desk's list. `roster_file` is nobody's work.
    pub fn grade_into(
        &self,
        out: &Path,
        roster: Roster,
        roster_file: Option<&Path>,
        submissions: Option<&Path>,
    ) -> Result<(Value, ClassList)> {
        let (file, languages, templates) =
            (self.file, &self.setup.languages, &self.setup.templates);
        let exercise = &file.for_anybody()?;
        let mut folder = open_folder(out, exercise, self.settings)?;
        folder.record.add_people(&roster.people);
        folder.notes.extend(roster.notes);
        let people = &folder.record.roster;
        let collect = |path| intake::collect(path, roster_file, people, languages, templates);
        let intake = submissions.map(collect).transpose()?;
        let feedback = exercise.feedback.min(self.feedback);
        let conditions = json!([
            self.build,
            templates.overrides_stamp,
            format!("{:?}", self.setup.route),
            self.setup.seed,
            feedback,
            self.confinement.protections()
        ]);
        let grader = Grader {
            class: self,
            exercise,
            feedback,
            conditions: &conditions.to_string(),
            store: &out.join(HIDDEN),
        };
        let given = grader.take_in(&mut folder, intake.as_ref().zip(submissions))?;
        let (students, outcomes) = grader.grade_class(&mut folder, &given)?;
        // Only now, so that a run stopped while it grades leaves no draft.
        for student in intake.iter().flat_map(|it| &it.students) {
            keep_copy(student, languages, templates, &mut folder.output)?;
        }
        if file.is_personal() {
            folder.notes.extend(rules_in_doubt(&students));
        }
        write_results(&grader, folder, &students, &outcomes)
    }
}

/// Where each student has their own rules, those come from their id on the roster.
fn rules_in_doubt(students: &[Student]) -> Vec<String> {
    if students.iter().all(|it| it.place.is_none()) {
        return vec![
            "Each student's rules come from the id in the name of their submission. If the tasks \
             were made with other ids, grade again with --roster and the same list."
                .into(),
        ];
    }
    let note = |student: &Student| {
        format!(
            "{} is not matched to the roster, and so may have been graded by the wrong rules.",
            excerpt(&student.person.name, 100)
        )
    };
    students
        .iter()
        .filter(|it| it.place.is_none())
        .map(note)
        .collect()
}
