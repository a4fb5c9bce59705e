//! From a folder or a platform's archive to each student's files.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::check::Languages;

/// Unpacked files last as long as this does.
pub struct Intake {
    /// In order of id, and each id once.
    pub students: Vec<Student>,
    /// What the teacher should know that is about no one student.
    pub notes: Vec<String>,
}

pub struct Student {
    pub id: String,
    pub name: String,
    /// The file or folder to grade, or the reason why there is none.
    pub work: Result<PathBuf, String>,
    /// Such as "late", or which of several attempts was graded.
    pub notes: Vec<String>,
}

pub fn collect(_source: &Path, _roster: Option<&Path>, _languages: &Languages) -> Result<Intake> {
    todo!()
}
