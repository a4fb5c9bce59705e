//! What programs are graded with, whatever the exercise.

use crate::referee::Exercise;
use crate::render::Templates;
use crate::runner::{Checker, Confinement, Languages, RouteFlags};

pub struct Setup {
    pub templates: Templates,
    pub languages: Languages,
    pub route: RouteFlags,
    pub seed: u64,
}

impl Setup {
    pub fn checker<'a>(
        &'a self,
        exercise: &'a Exercise,
        confinement: &'a Confinement,
    ) -> Checker<'a> {
        Checker {
            exercise,
            one_position: None,
            flags: &self.route,
            languages: &self.languages,
            confinement,
            templates: &self.templates,
            seed: self.seed,
            asks_fresh_positions: false,
        }
    }
}
