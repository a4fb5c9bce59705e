//! Students' files as the record takes them, and the copies from which they can be graded again.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::grading::Work;
use super::intake::{Refusal, Student};
use super::run::open_folder;
use crate::class::{ClassFolder, Settings};
use crate::files::output::Output;
use crate::files::slashed;
use crate::gradebook::{Program, SourceFile};
use crate::random::fingerprint;
use crate::referee::Exercise;
use crate::render::Templates;
use crate::runner::{Languages, read_submission};

pub const COPIES: &str = ".nim-check/work";
/// Past this, a student's further files are graded but not shown.
const MAX_SOURCE_BYTES: usize = 256 << 10;

fn name_of_copy(program: u64) -> String {
    format!("{COPIES}/{program:016x}")
}

/// Each file's name and bytes.
type Files = Vec<(String, Vec<u8>)>;

pub fn read_program(
    student: &Student,
    languages: &Languages,
    templates: &Templates,
) -> Result<(Program, Files)> {
    let mut program = Program {
        notes: student.notes.clone(),
        is_unsettled: student.is_unsettled,
        ..Program::default()
    };
    let read = |path: PathBuf| {
        read_submission(&path, languages).map_err(|fault| fault.worded(templates).message)
    };
    let (mut files, mut listing, mut room) = (Files::new(), String::new(), MAX_SOURCE_BYTES);
    match student.work.clone().and_then(read) {
        Err(reason) => (listing, program.refusal) = (reason.clone(), Some(reason)),
        Ok(found) => {
            let has_source = found.iter().any(|file| languages.is_source(&file.path));
            program.refusal = (!has_source)
                .then(|| Refusal::NoProgram.worded(templates))
                .transpose()?;
            for file in found {
                let name = slashed(&file.path);
                listing += &format!("{name}/{:x}\n", fingerprint(&file.bytes));
                if languages.is_source(&file.path) && file.bytes.len() <= room {
                    room -= file.bytes.len();
                    program.sources.push(SourceFile {
                        name: name.clone(),
                        text: file.text().to_owned(),
                    });
                }
                files.push((name, file.to_save().to_vec()));
            }
        }
    }
    program.fingerprint = fingerprint(&listing);
    Ok((program, files))
}

/// Drafts a copy of the files, if there is none yet.
pub fn keep_copy(
    student: &Student,
    languages: &Languages,
    templates: &Templates,
    output: &mut Output,
) -> Result<()> {
    let (program, files) = read_program(student, languages, templates)?;
    let copy = name_of_copy(program.fingerprint);
    if output.path(&copy).exists() {
        return Ok(());
    }
    files
        .iter()
        .try_for_each(|(name, bytes)| output.put(&format!("{copy}/{name}"), bytes))
}

/// `None` for work from b5298eb, which kept no copies.
pub fn copy_of(program: &Program, output: &Output) -> Option<Work> {
    let path = output.path(&name_of_copy(program.fingerprint));
    path.exists()
        .then_some(Ok(path))
        .or(program.refusal.clone().map(Err))
}

/// The program that counts for each student of the class in `folder` who has one.
pub fn counted_programs(folder: &Path, exercise: &Exercise) -> Result<Vec<Student>> {
    let ClassFolder { record, output, .. } = &open_folder(folder, exercise, &Settings::default())?;
    let counted = record.students().into_iter().filter_map(|student| {
        let submission = &record.submissions[record.counted(&student)?];
        Some(Student {
            work: Ok(copy_of(&submission.work, output)?.ok()?),
            claim: submission.claim.clone(),
            origin: submission.origin.clone(),
            id: student.person.id,
            name: student.person.name,
            is_unsettled: false,
            notes: Vec::new(),
        })
    });
    Ok(counted.collect())
}
