//! From a folder or a platform's archive to each student's files.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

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

pub fn collect(source: &Path, _roster: Option<&Path>, _languages: &Languages) -> Result<Intake> {
    let unreadable = || format!("cannot read the folder {}", source.display());
    let mut students = Vec::new();
    for entry in source.read_dir().with_context(unreadable)? {
        let path = entry.with_context(unreadable)?.path();
        let name = if path.is_dir() {
            path.file_name()
        } else {
            path.file_stem()
        };
        let id = name.unwrap_or_default().to_string_lossy().into_owned();
        if !id.starts_with('.') {
            students.push(Student {
                name: id.clone(),
                id,
                work: Ok(path),
                notes: Vec::new(),
            });
        }
    }
    students.sort_by(|one, other| one.id.cmp(&other.id));
    if let Some(pair) = students.windows(2).find(|pair| pair[0].id == pair[1].id) {
        bail!("two submissions have the id {}", pair[0].id);
    }
    Ok(Intake {
        students,
        notes: Vec::new(),
    })
}
