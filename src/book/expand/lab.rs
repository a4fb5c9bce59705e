//! The `lab` directive: a programming exercise, with all that the page needs to grade it.

use std::path::Path;

use anyhow::{Result, bail, ensure};

use super::{Arguments, Expander};
use crate::explain::Explainer;
use crate::files::exercise_file::ExerciseFile;
use crate::files::shown_stem;
use crate::random::DEFAULT_SEED;
use crate::referee::Exercise;
use crate::starters::lab::{LANGUAGES, lab_html};
use crate::text::{excerpt, unknown};

impl Expander {
    pub(super) fn lab(
        &self,
        explainer: &mut Explainer,
        mut arguments: Arguments,
    ) -> Result<String> {
        let language = arguments.take_choice("language", &LANGUAGES)?;
        let seed = arguments.take_number("seed")?.unwrap_or(DEFAULT_SEED);
        let exercise = self.lab_exercise(&arguments.rest()?)?;
        lab_html(&exercise, language, seed, &self.python, explainer)
    }

    fn lab_exercise(&self, wanted: &str) -> Result<Exercise> {
        ensure!(
            !wanted.is_empty(),
            "`lab` needs the name of a programming exercise; `nim-check list` shows them"
        );
        let mut all = self.programs.iter();
        let Some((name, file)) = all.find(|(name, _)| name.eq_ignore_ascii_case(wanted)) else {
            if wanted.to_lowercase().ends_with(".toml") {
                let (name, file) = (shown_stem(Path::new(wanted)), excerpt(wanted, 400));
                return ExerciseFile::of_game(name, file, wanted.parse()?).for_student(None);
            }
            let names = self.programs.keys().map(String::as_str);
            bail!(unknown("programming exercise", wanted, names));
        };
        let file = ExerciseFile::of(file.clone())?;
        ensure!(
            !file.is_personal(),
            "`{}` gives each student their own rules, and a lab is the same for every reader",
            excerpt(name, 100)
        );
        file.for_student(None)
    }
}
