//! A submission's source files, each loaded in the harness that lists what it defines.

use std::path::PathBuf;

use super::super::outline::Outline;
use super::super::source::Source;
use super::super::trial::Bench;
use super::super::unit::{Builder, Unit};
use super::WHILE_GUESSING;
use crate::referee::{Fault, FaultKind};
use crate::runner::submission::{self, File};
use crate::runner::{Confinement, Languages};

const MAX_MODULES: usize = 8;
const MAX_COMPILATIONS: usize = 3;

pub struct Functions {
    pub(super) units: Vec<(Unit, Outline)>,
    pub(super) source: Source,
    pub(super) pinned: Option<PathBuf>,
}

impl Functions {
    /// `None` if no harness can discover in this language. `entry` pins the file.
    pub fn load(
        files: &[File],
        entry: Option<usize>,
        languages: &Languages,
        confinement: &Confinement,
    ) -> Result<Option<Self>, Fault> {
        let builder = Builder {
            files,
            languages,
            confinement,
        };

        let harness_of = |at: usize| {
            languages
                .of_file(&files[at].path)?
                .function
                .as_ref()?
                .steps
                .as_deref()
        };
        let main = (entry.or_else(|| submission::entry(files, languages).ok()))
            .or_else(|| (0..files.len()).find(|&at| harness_of(at).is_some()));
        let Some((main, harness)) = main.zip(main.and_then(harness_of)) else {
            return Ok(None);
        };
        let source = Source::of(builder.code(main));
        let is_other = |at: &usize| {
            entry.is_none()
                && *at != main
                && languages.are_alike(&files[*at], &files[main])
                && !files[*at].stem().to_lowercase().contains("test")
        };
        let mut starts = vec![builder.start_of(main)];
        starts.extend((0..files.len()).filter(is_other));
        let is_linked = builder.is_linked(main);
        let mut builds = if is_linked {
            MAX_COMPILATIONS
        } else {
            MAX_MODULES
        };
        let mut units: Vec<(Unit, Outline)> = Vec::new();
        let mut own_error = None;
        for (number, start) in starts.into_iter().enumerate() {
            let path = &files[start].path;
            let is_built = is_linked && units.iter().any(|(unit, _)| unit.sources.contains(path));
            let may_lead_to_others = number == 0 && (is_linked || entry.is_some());
            if builds == 0 || is_built || !(may_lead_to_others || source.defines_anything(path)) {
                continue;
            }
            builds -= 1;
            match builder.build(start, harness, None) {
                Ok(Ok(unit)) => {
                    let outline = Bench::new(&unit.program, WHILE_GUESSING).outline()?;
                    units.extend(outline.map(|outline| (unit, outline)));
                }
                // An error in the program is its verdict, whatever a spare file holds.
                Err(failure)
                    if number == 0 && (is_linked || failure.kind == FaultKind::CompileError) =>
                {
                    return Err(failure);
                }
                Err(failure) if failure.kind == FaultKind::Grader => return Err(failure),
                Err(failure) => drop(own_error.get_or_insert(failure)),
                Ok(Err(_)) => {}
            }
        }
        if let Some(failure) = own_error.filter(|_| units.is_empty()) {
            return Err(failure);
        }
        let pinned = entry.map(|at| files[at].path.clone());
        Ok(Some(Self {
            units,
            source,
            pinned,
        }))
    }
}
