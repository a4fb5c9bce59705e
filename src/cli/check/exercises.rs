//! Finding an exercise by its name or its path.

use std::path::Path;

use anyhow::{Result, bail};

use crate::cli::own_course::ReadyFiles;
use crate::files::course_file::CourseFile;
use crate::files::exercise_file::ExerciseFile;
use crate::files::{has_extension, shown};
use crate::referee::Exercise;
use crate::text::unknown;

/// The exercises that have a name.
pub fn ready_exercises() -> Result<ReadyFiles> {
    ReadyFiles::of("programs")
}

/// `student` is an id, for an exercise that gives each student their own rules.
pub fn find_exercise(name: &str, student: Option<&str>) -> Result<Exercise> {
    find_file(name)?.for_student(student)
}

/// For a command, such as `tournament`, in which everybody must have the same rules.
pub fn find_shared_exercise(name: &str, command: &str) -> Result<Exercise> {
    let file = find_file(name)?;
    if file.is_personal() {
        bail!(
            "`{command}` needs the same rules for everybody, and this exercise gives each student \
             their own; grade it with `nim-check class`"
        );
    }
    file.for_student(None)
}

pub fn find_file(name: &str) -> Result<ExerciseFile> {
    let ready = ready_exercises()?;
    if let Some(entry) = ready.choose(name) {
        return ExerciseFile::of(entry.read()?);
    }
    let path = Path::new(name);
    if has_extension(path, &["toml"]) {
        return ExerciseFile::of(CourseFile::read(path)?);
    }
    if path.exists() {
        bail!(
            "the exercise comes before the program: `nim-check run EXERCISE {}`",
            shown(path)
        );
    }
    bail!(unknown("exercise", name, ready.names()))
}

/// The named exercises in teaching order.
pub fn ladder() -> Result<Vec<Exercise>> {
    let mut ladder = ready_exercises()?
        .entries()
        .map(|entry| ExerciseFile::of(entry.read()?)?.for_anybody())
        .collect::<Result<Vec<_>>>()?;
    ladder.sort_by_key(|exercise| exercise.rung.unwrap_or(u16::MAX));
    Ok(ladder)
}
