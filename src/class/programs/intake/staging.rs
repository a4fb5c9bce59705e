//! One student's files, with their zips opened, as a folder that can be graded.

use std::collections::{BTreeMap, HashSet};
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::Student;
use super::archive::{Allowance, MAX_FOLDERS_DEEP, MAX_NESTING, Unpacker};
use super::items::{Item, Kind, in_folder, shortened};
use super::platforms::HandIn;
use super::refusal::{Problem, Refusal, Unusable};
use crate::files::shown;
use crate::render::Templates;
use crate::runner::{Languages, MAX_ENTRIES, MAX_MEGABYTES, is_ignored};

const OTHER_ARCHIVES: [&str; 7] = ["rar", "7z", "tar", "gz", "tgz", "bz2", "xz"];
const MAX_NAME_LENGTH: usize = 255;
const MAX_PATH_LENGTH: usize = 700;
const MAX_PROBLEMS_SHOWN: usize = 5;

pub struct Staged {
    pub student: Student,
    pub has_program: bool,
}

pub fn stage(
    hand_in: HandIn,
    unpacker: &mut Unpacker,
    languages: &Languages,
    templates: &Templates,
) -> Result<Staged> {
    let HandIn {
        claim,
        origin,
        items,
        mut notes,
        refusal,
    } = hand_in;
    let is_unsettled = matches!(
        refusal,
        Some(Refusal::SeveralCopies { .. } | Refusal::SeveralAttempts { .. })
    );
    let own_path = match &items[..] {
        [
            Item {
                name,
                kind: Kind::File(path) | Kind::Folder(path),
            },
        ] if path.is_dir() || path.file_name() == Some(OsStr::new(name)) => Some(path.clone()),
        _ => None,
    };
    let mut found = Found {
        refusal,
        ..Found::default()
    };
    found.gather(items, unpacker, languages)?;
    let has_program = found.files.keys().any(|path| languages.is_source(path));
    if found.problems.len() > MAX_PROBLEMS_SHOWN {
        let count = found.problems.drain(MAX_PROBLEMS_SHOWN..).count();
        found.problems.push(Problem::More { count });
    }
    let problems = found.problems.iter().map(|it| it.worded(templates));
    let problems = problems.collect::<Result<Vec<_>>>()?;
    let work = if let Some(refusal) = found.refusal {
        Err(refusal.worded(templates)?)
    } else if !has_program && !problems.is_empty() {
        Err(Refusal::Unreadable { problems }.worded(templates)?)
    } else {
        notes.extend(problems);
        Ok(match own_path {
            Some(path) if !found.has_zips && !unpacker.holds(&path) => path,
            _ => lay_out(&found.files, unpacker, &mut notes)?,
        })
    };
    Ok(Staged {
        student: Student {
            id: claim.id.clone(),
            name: claim.name.clone(),
            claim,
            origin,
            work,
            is_unsettled,
            notes,
        },
        has_program,
    })
}

#[derive(Default)]
struct Found {
    /// Where each file's bytes are, by its path in the submission.
    files: BTreeMap<PathBuf, PathBuf>,
    /// Zips not opened yet, as in `files`.
    zips: Vec<(PathBuf, PathBuf)>,
    has_zips: bool,
    /// The names of source files outside the zips now being opened.
    outer_sources: HashSet<String>,
    entries: usize,
    bytes: u64,
    problems: Vec<Problem>,
    refusal: Option<Refusal>,
}

impl Found {
    fn gather(
        &mut self,
        items: Vec<Item>,
        unpacker: &mut Unpacker,
        languages: &Languages,
    ) -> Result<()> {
        for item in items {
            // The student's own folder is the submission, and its name is no part of any path.
            match item.kind {
                Kind::Folder(path) => self.walk(in_folder(&path)?, Path::new(""))?,
                Kind::Listed(items) => self.walk(items, Path::new(""))?,
                _ => self.walk(vec![item], Path::new(""))?,
            }
        }
        let mut allowance = Allowance::of_student();
        for _ in 0..MAX_NESTING {
            let sources = self.files.keys().filter(|path| languages.is_source(path));
            self.outer_sources = sources
                .filter_map(|path| Some(path.file_name()?.to_str()?.to_owned()))
                .collect();
            let zips = std::mem::take(&mut self.zips);
            let is_alone = zips.len() == 1;
            for (name, path) in zips {
                if self.refusal.is_some() {
                    return Ok(());
                }
                self.has_zips = true;
                match unpacker.student(&path, &mut allowance)? {
                    _ if allowance.is_exceeded => self.refuse_as_too_large(),
                    Ok(items) if is_alone => self.walk(items, name.parent().unwrap_or(&name))?,
                    Ok(items) => self.walk(items, &name.with_extension(""))?,
                    Err(why) => self.problem(&name, why),
                }
            }
        }
        if !self.zips.is_empty() {
            self.refusal
                .get_or_insert(Refusal::TooDeep { most: MAX_NESTING });
        }
        Ok(())
    }

    fn walk(&mut self, items: Vec<Item>, folder: &Path) -> Result<()> {
        for item in items
            .into_iter()
            .filter(|it| !is_ignored(OsStr::new(&it.name)) && !it.is_environment())
        {
            self.entries += 1;
            if self.entries > MAX_ENTRIES || self.refusal.is_some() {
                self.refuse_as_too_large();
                break;
            }
            let path = folder.join(&item.name);
            let is_unfit = item.name.len() > MAX_NAME_LENGTH
                || path.as_os_str().len() > MAX_PATH_LENGTH
                || path.iter().count() > MAX_FOLDERS_DEEP
                || item.name.contains(['\0', '\\'])
                || (cfg!(windows) && item.name.contains([':', '*', '?', '"', '<', '>', '|']));
            let is_zip = item.has_extension("zip");
            let is_other_archive = OTHER_ARCHIVES.iter().any(|it| item.has_extension(it));
            match item.kind {
                Kind::Remark(problem) => self.problems.push(problem),
                Kind::Unusable(why) => self.problem(&path, why),
                _ if is_unfit => self.problem(&path, Unusable::UnfitName),
                Kind::Folder(inner) => self.walk(in_folder(&inner)?, &path)?,
                Kind::Listed(items) => self.walk(items, &path)?,
                Kind::File(bytes) if is_zip => self.zips.push((path, bytes)),
                Kind::File(_) if is_other_archive => self.problem(&path, Unusable::OtherArchive),
                Kind::File(_) if self.outer_sources.contains(&item.name) => {
                    self.problem(&path, Unusable::AlsoOutside)
                }
                Kind::File(_) if self.files.contains_key(&path) => {
                    self.problem(&path, Unusable::Twice)
                }
                Kind::File(bytes) => {
                    self.bytes += bytes
                        .metadata()
                        .with_context(|| format!("cannot read {}", shown(&bytes)))?
                        .len();
                    self.files.insert(path, bytes);
                    if self.bytes > MAX_MEGABYTES << 20 {
                        self.refuse_as_too_large();
                    }
                }
            }
        }
        Ok(())
    }

    fn problem(&mut self, path: &Path, why: Unusable) {
        let name = shortened(&path.to_string_lossy());
        self.problems.push(Problem::Unusable { name, why });
    }

    fn refuse_as_too_large(&mut self) {
        self.refusal.get_or_insert(Refusal::TooLarge {
            megabytes: MAX_MEGABYTES,
            files: MAX_ENTRIES,
        });
    }
}

fn lay_out(
    files: &BTreeMap<PathBuf, PathBuf>,
    unpacker: &mut Unpacker,
    notes: &mut Vec<String>,
) -> Result<PathBuf> {
    let unwritable = "cannot unpack to the temporary folder";
    let folder = unpacker.new_path();
    fs::create_dir(&folder).context(unwritable)?;
    for (name, bytes) in files {
        let path = folder.join(name);
        // The disk is asked, since it may take two spellings for one name.
        if path.exists()
            || path
                .ancestors()
                .take(name.iter().count())
                .any(Path::is_file)
        {
            notes.push(format!(
                "{} clashes with another file, and was left out",
                shortened(&name.to_string_lossy())
            ));
            continue;
        }
        fs::create_dir_all(path.parent().unwrap_or(&folder)).context(unwritable)?;
        if unpacker.holds(bytes) {
            fs::rename(bytes, &path).context(unwritable)?;
        } else {
            fs::copy(bytes, &path).with_context(|| format!("cannot copy {}", shown(bytes)))?;
        }
    }
    Ok(folder)
}
