//! Failures that are the machine's and not the student's, told from what a program or compiler printed.

use std::collections::BTreeSet;
use std::path::Path;

use super::java;
use super::languages::Language;
use super::pattern::Pattern;
use super::process::IS_IN_PAGE;
use super::submission::File;
use crate::referee::{Cause, Fault};
use crate::text::excerpt;

const FULL_DISK: [&str; 3] = [
    "No space left on device",
    "Disk quota exceeded",
    "not enough space on the disk",
];
/// Starts the line with which a worker of the desk gives up on a program. A reason's name follows, and any detail.
const BEYOND_A_PAGE: &str = "[beyond a page] ";
const MAX_NAME_SHOWN: usize = 60;

#[derive(Default)]
pub struct MachineFaults {
    missing_library: Option<Pattern>,
    cannot_run: Vec<(Pattern, String)>,
    /// Java says that it finds no `main` whether there is none, or only one that is too new for it.
    has_only_new_mains: bool,
    /// The submission's files and folders, in lower case and without endings.
    own_names: BTreeSet<String>,
}

impl MachineFaults {
    pub fn new(language: &Language, files: &[File]) -> Self {
        let parts = files.iter().flat_map(|file| &file.path);
        let stems = parts.filter_map(|part| Path::new(part).file_stem());
        Self {
            missing_library: language.missing_library.clone(),
            cannot_run: language.cannot_run.clone(),
            has_only_new_mains: language.java_classes && java::has_only_new_mains(files),
            own_names: stems
                .map(|it| it.to_string_lossy().to_lowercase())
                .collect(),
        }
    }

    pub fn find(&self, output: &[u8]) -> Option<Fault> {
        if output.is_empty() {
            return None;
        }
        let output = String::from_utf8_lossy(output);
        let given_up =
            (output.lines()).find_map(|it| it.strip_prefix(BEYOND_A_PAGE).filter(|_| IS_IN_PAGE));
        let beyond = |reason: &str, detail: &str| Cause::BeyondAPage {
            reason: reason.to_owned(),
            detail: excerpt(detail, 200),
        };
        let cause = if let Some(line) = given_up {
            let (reason, detail) = line.split_once(' ').unwrap_or((line, ""));
            beyond(reason, detail)
        } else if let Some(name) = self.missing_library(&output).filter(|_| IS_IN_PAGE) {
            beyond("library", &name)
        } else if FULL_DISK.iter().any(|sign| output.contains(sign)) {
            Cause::DiskFull
        } else if let Some(name) = self.missing_library(&output) {
            Cause::NoLibrary { name }
        } else if self.has_only_new_mains && output.contains("Error: Main method") {
            Cause::CannotRun {
                reason: "java-main".into(),
                name: None,
            }
        } else {
            let mut known = self.cannot_run.iter();
            let (found, reason) =
                known.find_map(|it| Some((it.0.captures(&output)?, it.1.clone())))?;
            let name = found.name("name").map(|it| excerpt(it.as_str(), 60));
            Cause::CannotRun { reason, name }
        };
        Some(cause.into())
    }

    fn missing_library(&self, output: &str) -> Option<String> {
        let found = self
            .missing_library
            .as_ref()?
            .captures_iter(output)
            .last()?;
        let name = found.get(1)?.as_str();
        let slips = if name.len() < 6 { 1 } else { 2 };
        let wanted = name.to_lowercase();
        let is_misspelt = |own: &String| strsim::damerau_levenshtein(own, &wanted) <= slips;
        (name.len() <= MAX_NAME_SHOWN && !self.own_names.iter().any(is_misspelt))
            .then(|| name.to_owned())
    }
}

/// What the program itself printed.
pub fn own_output(output: &[u8]) -> &[u8] {
    let marker = BEYOND_A_PAGE.as_bytes();
    let find = || output.windows(marker.len()).position(|it| it == marker);
    &output[..IS_IN_PAGE.then(find).flatten().unwrap_or(output.len())]
}
