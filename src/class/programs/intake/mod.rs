//! From a folder or a platform's archive to each student's files.
//!
//! `items` and `archive` list what is there, `class_folder` finds the level at which the students
//! are, `platforms` says whose each item is, and `staging` lays out their files.

mod archive;
mod blackboard;

mod class_folder;
mod items;
mod pasted;
mod platforms;

mod refusal;
mod staging;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use self::archive::Unpacker;
use self::items::{Item, Kind, listed, shortened};
use self::refusal::Problem;
pub use self::refusal::Refusal;
use self::staging::Staged;
use crate::files::{codes_at, shown};
use crate::gradebook::{Directory, Match, Origin, Person, Platform};
use crate::render::Templates;
use crate::runner::{Languages, Scratch};

/// Unpacked files last as long as this does.
pub struct Intake {
    /// In order of id, and each id once.
    pub students: Vec<Student>,
    /// What the teacher should know that is about no one student.
    pub notes: Vec<String>,
    _unpacked: Scratch,
}

#[derive(Clone)]
pub struct Student {
    /// Who the names in the folder or archive say that it is.
    pub claim: Person,
    /// The roster's, where the claim is surely one student's and has no platform's id.
    pub id: String,
    pub name: String,
    pub origin: Origin,
    /// The file or folder to grade, or the reason why there is none.
    pub work: Result<PathBuf, String>,
    /// That reason is a doubt of ours, and no fault of the student's.
    pub is_unsettled: bool,
    /// Such as "late", or which of several attempts was graded.
    pub notes: Vec<String>,
}

/// `roster` is the file that `people` came from, which is nobody's work.
pub fn collect(
    source: &Path,
    roster: Option<&Path>,
    people: &[Person],
    languages: &Languages,
    templates: &Templates,
) -> Result<Intake> {
    let (directory, mut notes) = (Directory::new(people), Vec::new());
    let scratch = Scratch::new().context("cannot make a temporary folder")?;
    let mut unpacker = Unpacker::new(scratch.path())?;
    let codes = codes_at(source, &mut notes);
    let hand_ins = if codes.is_empty() {
        let mut finder = class_folder::Finder {
            unpacker: &mut unpacker,
            languages,
            directory: &directory,
            notes: &mut notes,
        };
        let mut items = open(source, &mut finder, templates).with_context(|| shown(source))?;
        items.retain(|item| !roster.is_some_and(|roster| is_same_file(item, roster)));

        platforms::hand_ins(items, languages, templates, &directory, &mut notes)?
    } else {
        pasted::hand_ins(codes, &mut unpacker, &directory, &mut notes)?
    };
    ensure!(
        !hand_ins.is_empty(),
        "{} holds no submissions{}",
        shown(source),
        notes
            .iter()
            .map(|note| format!("\n{note}"))
            .collect::<String>()
    );

    let mut staged = hand_ins
        .into_iter()
        .map(|hand_in| staging::stage(hand_in, &mut unpacker, languages, templates))
        .collect::<Result<Vec<_>>>()
        .with_context(|| shown(source))?;
    let found = directory.identify_all(&Vec::from_iter(staged.iter().map(|it| &it.student.claim)));
    for (Staged { student, .. }, found) in staged.iter_mut().zip(found) {
        if let Match::Id(owner) | Match::Name(owner) = found {
            if matches!(student.origin.platform, None | Some(Platform::Brightspace)) {
                student.id.clone_from(&people[owner].id);
            }
            if people[owner].is_named() {
                student.name.clone_from(&people[owner].name);
            }
        }
    }
    staged.sort_by(|one, other| one.student.id.cmp(&other.student.id));
    let same_ids = staged.chunk_by(|one, other| one.student.id == other.student.id);
    let students = same_ids
        .map(|it| one_student(it, templates))
        .collect::<Result<_>>()?;
    Ok(Intake {
        students,
        notes,
        _unpacked: scratch,
    })
}

fn open(
    source: &Path,
    finder: &mut class_folder::Finder,
    templates: &Templates,
) -> Result<Vec<Item>> {
    let kind = source.metadata().context("cannot read it")?;
    let items = if kind.is_dir() {
        items::in_folder(source)?
    } else if kind.is_file() {
        match finder.unpacker.class(source)? {
            Ok(items) => items,
            Err(why) => {
                let name = "it".to_owned();
                let problem = Problem::Unusable { name, why }.worded(templates)?;
                bail!("{problem}; give a folder, or a zip archive as downloaded")
            }
        }
    } else {
        bail!("it is neither a folder nor a zip archive");
    };
    finder.students(items)
}

fn is_same_file(item: &Item, other: &Path) -> bool {
    matches!(&item.kind, Kind::File(path)
        if path.file_name() == other.file_name() && path.canonicalize().ok() == other.canonicalize().ok())
}

/// Of several hand-ins with one id, a program is graded only if it is the only one.
fn one_student(same_id: &[Staged], templates: &Templates) -> Result<Student> {
    let programs: Vec<_> = same_id.iter().filter(|it| it.has_program).collect();
    let chosen = programs.first().copied().unwrap_or(&same_id[0]);
    let mut student = chosen.student.clone();
    if same_id.len() > 1 {
        let all = listed(same_id.iter().map(|it| it.student.origin.place.as_str()));
        if programs.len() == 1 {
            student.notes.push(format!(
                "of {all}, only {} holds a program",
                shortened(&student.origin.place)
            ));
        } else {
            student.is_unsettled = programs.len() > 1;
            student.work = Err(Refusal::SameId { places: all }.worded(templates)?);
        }
    }
    Ok(student)
}
