//! Telling a folder or zip that holds the class from one that holds a single student's work.

use anyhow::{Result, ensure};
use regex::Regex;

use super::archive::{MAX_FOLDERS_DEEP, MAX_NESTING, Unpacker};
use super::items::{Item, Kind, in_folder, listed, shortened};
use super::platforms::platform_of;
use crate::gradebook::Directory;
use crate::gradebook::platforms::google_upload;
use crate::runner::Languages;

/// Found in a program's folder, and hardly ever a student's id.
const PROJECT_STEMS: [&str; 9] = [
    "player", "main", "__main__", "src", "test", "tests", "cargo", "makefile", "pom",
];
const MAX_FILES_COMPARED: usize = 12;

pub struct Finder<'a> {
    pub unpacker: &'a mut Unpacker,
    pub languages: &'a Languages,
    pub directory: &'a Directory<'a>,
    pub notes: &'a mut Vec<String>,
}

impl Finder<'_> {
    /// The items of the level at which the students are.
    pub fn students(&mut self, top: Vec<Item>) -> Result<Vec<Item>> {
        let (mut level, mut way, mut beside, mut zips) = (top.clone(), Vec::new(), Vec::new(), 0);
        while way.len() < MAX_FOLDERS_DEEP && platform_of(&level).is_none() {
            let (holders, others): (Vec<_>, Vec<_>) = level
                .into_iter()
                .partition(|it| it.may_hold_program(self.languages));
            let Ok([only]) = <[Item; 1]>::try_from(holders) else {
                break;
            };
            if self.directory.knows(only.stem()) {
                break;
            }
            way.push(only.name.clone());
            beside.extend(others);
            let is_zip = only.has_extension("zip");
            level = match only.kind {
                Kind::Folder(path) => in_folder(&path)?,
                Kind::Listed(items) => items,
                Kind::File(path) if is_zip => {
                    zips += 1;
                    ensure!(
                        zips <= MAX_NESTING,
                        "its zips are nested more than {MAX_NESTING} deep"
                    );
                    self.unpacker.class(&path)?.unwrap_or_default()
                }
                _ => break,
            };
            // Beside a plain folder, a document may be another student's hand-in.
            let is_alone = beside
                .iter()
                .all(|it| is_paperwork(it) || matches!(it.kind, Kind::Remark(_)));
            if platform_of(&level).is_some() || (is_alone && self.is_class(&level)) {
                self.notes.push(format!(
                    "The students were found inside {}.",
                    shortened(&way.join("/"))
                ));
                let (remarks, files): (Vec<_>, Vec<_>) = beside
                    .into_iter()
                    .partition(|it| matches!(it.kind, Kind::Remark(_)));
                if !files.is_empty() {
                    let names = listed(files.iter().map(|it| it.name.as_str()));
                    self.notes
                        .push(format!("Not graded, since it lies outside that: {names}."));
                }
                level.extend(remarks);
                return Ok(level);
            }
        }
        Ok(top)
    }

    fn is_class(&self, items: &[Item]) -> bool {
        let is_known = |it: &Item| {
            self.directory.knows(it.stem())
                || google_upload(&it.name).is_some_and(|(sender, _)| self.directory.knows(sender))
        };
        if items.iter().any(is_known) {
            return true;
        }
        let holders: Vec<_> = items
            .iter()
            .filter(|it| it.may_hold_program(self.languages))
            .collect();
        let is_project_part = |item: &Item| {
            let stem = item.stem().to_lowercase();
            PROJECT_STEMS.contains(&stem.as_str()) || stem.starts_with("test_")
        };
        holders.len() > MAX_FILES_COMPARED
            || (holders.len() > 1
                && !items.iter().any(is_project_part)
                && !use_each_other(&holders))
    }
}

fn is_paperwork(item: &Item) -> bool {
    item.stem().eq_ignore_ascii_case("readme")
        || item.has_extension("csv")
        || item.has_extension("xlsx")
}

/// Whether one file imports another, or uses it as a class.
fn use_each_other(items: &[&Item]) -> bool {
    let texts: Vec<_> = items.iter().map(|it| it.peek()).collect();
    items.iter().any(|used| {
        let stem = regex::escape(used.stem());
        let pattern = format!(r"(?m)(?:^\s*(?:import|from|#include|mod)|\brequire|\bnew|\}} from)\W+{stem}\b|\b{stem}\.\w\w+\(");
        Regex::new(&pattern).is_ok_and(|pattern| {
            items.iter().zip(&texts).any(|(user, text)| user.name != used.name && pattern.is_match(text))
        })
    })
}
