//! What makes a position hard for a person.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
}

/// One reason why a position is not easy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hurdle {
    pub difficulty: Difficulty,
    pub name: &'static str,
}

impl Hurdle {
    /// Counting by hand or pairing up is not enough: the method is needed.
    pub const NEEDS_METHOD: Self = Self {
        difficulty: Difficulty::Medium,
        name: "needs-method",
    };
    pub const OBVIOUS_MOVE_FAILS: Self = Self::hard("obvious-move-fails");
    pub const ENDING_MATTERS: Self = Self::hard("ending-matters");
    pub const LIMIT_BITES: Self = Self::hard("limit-bites");
    pub const MANY_PARTS: Self = Self::hard("many-parts");
    /// Some winning move makes a heap's value larger, which no move in Nim does.
    pub const VALUE_CAN_RISE: Self = Self::hard("value-can-rise");

    pub const fn hard(name: &'static str) -> Self {
        Self {
            difficulty: Difficulty::Hard,
            name,
        }
    }

    /// The hurdles whose conditions hold.
    pub fn among<const N: usize>(candidates: [(bool, Self); N]) -> Vec<Self> {
        candidates
            .into_iter()
            .filter(|(holds, _)| *holds)
            .map(|(_, hurdle)| hurdle)
            .collect()
    }
}
