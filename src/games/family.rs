//! One row of the catalogue: a game's name, its settings and how it starts.

use std::sync::Arc;

use serde::Serialize;

use super::{Difficulty, Game, Layout, Ruleset, Space, State, layouts};
use crate::error::{Result, invalid};

/// The rules that a game's settings give, and the state that its numbers give.
pub type Start = (Arc<dyn Ruleset>, State);

pub struct Family {
    pub name: &'static str,
    /// The `KEY=VALUE` settings that it takes, in the order in which they are printed.
    pub keys: &'static [&'static str],
    /// A whole position, to show beside an error.
    pub example: &'static str,
    /// Where the playground begins, if the example is lost or too small to explore.
    pub playground_start: Option<&'static str>,
    /// Whether a board offers to deal a chosen number of heaps.
    pub deals_heaps: bool,
    pub start: fn(&Game, &[u64]) -> Result<Start>,
    pub layout: &'static dyn Layout,
    /// Where questions of each difficulty are looked for.
    pub question_spaces: fn(Difficulty, &Game) -> Result<Vec<Space>>,
    /// Whether its hurdles sort the positions there. If not, every one of them suits.
    pub has_difficulties: bool,
    /// A kind of question that only this game has.
    pub own_question: Option<&'static str>,
    /// The lessons' figures that draw only this game.
    pub own_figures: &'static [&'static str],
    /// Whether `templates/starters/methods` spells out its rules.
    pub has_method_starters: bool,
    /// The sizes, up to a bound, beside which programs tend to slip.
    pub landmarks: fn(u64) -> Vec<u64>,
    /// Reads the words of the notation that are neither settings nor the ending.
    pub read_numbers: fn(&Game, &[&str]) -> Result<Vec<u64>>,
}

impl Family {
    /// What most games have. Each gives at least its own name, example, start, layout and questions.
    pub const USUAL: Self = Self {
        name: "",
        keys: &[],
        example: "",
        playground_start: None,
        deals_heaps: false,
        start: |game, _| invalid!("`{game}` has no rules"),
        layout: &layouts::Heaps,
        question_spaces: |_, _| Ok(Vec::new()),
        has_difficulties: true,
        own_question: None,
        own_figures: &[],
        has_method_starters: false,
        landmarks: |_| Vec::new(),
        read_numbers: super::notation::plain_numbers,
    };

    pub fn traits(&self) -> Traits {
        Traits {
            is_pile: self.layout.is_pile(),
            has_limit: self.layout.limit_key().is_some(),
            has_parts: self.layout.has_parts(),
            splits_heaps: self.layout.splits_heaps(),
            has_numbered_places: self.layout.places_in_a_move() > 0,
            move_ends_with_a_take: self.layout.move_ends_with_a_take(),
            move_names_its_end: self.layout.move_names_its_end(),
        }
    }
}

/// What templates and scripts ask of a game, in place of its name. [`Layout`] explains each.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Traits {
    is_pile: bool,
    has_limit: bool,
    has_parts: bool,
    splits_heaps: bool,
    has_numbered_places: bool,
    move_ends_with_a_take: bool,
    move_names_its_end: bool,
}

pub fn powers_of_two(bound: u64) -> Vec<u64> {
    (0..63)
        .map(|power| 1 << power)
        .take_while(|&size| size <= bound)
        .collect()
}

pub fn powers_of_two_and_ten(bound: u64) -> Vec<u64> {
    let tens = (1..19)
        .map(|power| 10u64.pow(power))
        .take_while(|&size| size <= bound);
    powers_of_two(bound).into_iter().chain(tens).collect()
}
