//! Grading on a hosted platform: the zip that a teacher uploads, and the results that it writes.

mod bundle;
mod checker;
mod results;

use serde::{Deserialize, Serialize};

use crate::referee::Feedback;
use crate::runner::RouteFlags;

pub use bundle::bundle;
pub use checker::CheckerProgram;
pub use results::results;

pub const SETTINGS: &str = "settings.json";
pub const EXERCISE: &str = "exercise.toml";
pub const LANGUAGES: &str = "languages/languages.toml";
pub const WORDING: &str = "wording";

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Platform {
    Gradescope,
    Classroom50,
}

/// The teacher's choices, which travel as data so that none of them is ever read by a shell.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    pub version: u64,
    pub platform: Platform,
    pub exercise: String,
    pub function: RouteFlags,
    pub seed: u64,
    pub feedback: Feedback,
}
