//! Known wrong strategies and convention slips. `templates/check/misconceptions.txt` words each.

mod conventions;
mod disguises;
mod fallbacks;
mod habits;
mod nim;
mod piles;
mod values;
mod wythoff;

use super::case::{Case, Fit, Scratch};
use crate::games::Position;

type Test = fn(&Case, &mut Scratch) -> Fit;

pub struct Misconception {
    pub id: &'static str,
    /// The lesson that mends it, if that is not the exercise's own.
    pub lesson: Option<&'static str>,
    pub applies: fn(&Position) -> bool,
    pub fit: Test,
    pub is_about_lost_positions: bool,
    /// A program with a wrong formula often has a right rule for the game's last move as well.
    pub is_a_formula: bool,
    /// It also fits programs that others describe better, so it is named only if none does.
    pub is_vague: bool,
}

const fn known(id: &'static str, applies: fn(&Position) -> bool, fit: Test) -> Misconception {
    Misconception {
        id,
        lesson: None,
        applies,
        fit,
        is_about_lost_positions: false,
        is_a_formula: false,
        is_vague: false,
    }
}

const fn formula(id: &'static str, applies: fn(&Position) -> bool, fit: Test) -> Misconception {
    Misconception {
        is_a_formula: true,
        ..known(id, applies, fit)
    }
}

impl Misconception {
    const fn vague(self) -> Self {
        Self {
            is_vague: true,
            ..self
        }
    }

    const fn mended_in(self, lesson: &'static str) -> Self {
        Self {
            lesson: Some(lesson),
            ..self
        }
    }

    const fn when_lost(self) -> Self {
        Self {
            is_about_lost_positions: true,
            ..self
        }
        .mended_in("write-a-player")
    }
}

/// Where two fit equally well, the earlier is named.
pub fn all_misconceptions() -> impl Iterator<Item = &'static Misconception> {
    [
        fallbacks::ALL,
        conventions::ALL,
        habits::ALL,
        piles::ALL,
        nim::ALL,
        values::ALL,
        wythoff::ALL,
        disguises::ALL,
        habits::LAST_RESORT,
    ]
    .into_iter()
    .flatten()
}
