//! The folder of a class's progress through the lessons.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::saved_files::read_saved_files;
use super::{ClassFolder, Settings};
use crate::explain::Explainer;
use crate::files::output::Output;
use crate::gradebook::{
    ClassList, Directory, Grade, Lesson, Person, Record, Score, Scored, Student, Subject,
    lesson_parts, read_progress,
};
use crate::render::Templates;

/// The key by which a record's subject shows that it is of this kind.
pub const PROGRESS: &str = "progress";

pub struct Course<'a> {
    pub title: &'a str,
    pub lessons: &'a [Lesson],
    pub templates: &'a Templates,
}

impl Course<'_> {
    /// Adds `people` and the files at `given` to the record in `path`, and marks every answer again.
    pub fn mark_into(
        &self,
        path: &Path,
        people: &[Person],
        given: &[PathBuf],
        settings: &Settings,
    ) -> Result<ClassList> {
        let subject = Subject {
            title: self.title.to_owned(),
            stamps: [(PROGRESS.to_owned(), String::new())].into(),
        };
        let output = Output::open(path, ".nim-course-progress", "marking into")?;
        let mut folder = ClassFolder::open(output, subject, settings, |name, _, _| {
            bail!("{name} is not about progress")
        })?;
        folder.record.add_people(people);
        let directory = Directory::new(&folder.record.roster);
        let paths = given.iter().map(PathBuf::as_path);
        let given = read_saved_files(paths, &directory, &mut folder.notes, |file| {
            read_progress(file, &directory)
        })?;
        let parts = |record: &Record<_>, student: &Student| {
            lesson_parts(
                self.lessons,
                record,
                student,
                &mut Explainer::new(self.templates),
            )
        };
        folder.take_in(given, settings, parts)?;

        let (students, scores) = folder.scores(parts)?;
        let grade = |(student, score): (&Student, &Score)| {
            let lessons = score.parts.iter().map(Scored::column);
            Grade::new(student, score, "", lessons.collect())
        };
        let grades = Vec::from_iter(students.iter().zip(&scores).map(grade));
        folder.write_grades(&students, &scores, &grades, settings)?;
        let list = folder
            .record
            .class_list(&students, &scores, &[], &folder.notes);
        folder.commit()?;
        Ok(list)
    }
}
