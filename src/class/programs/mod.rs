//! A whole class: from the platform's archive to the gradebook.

#[cfg(feature = "check")]
pub mod autograder;
mod class_grading;
mod copies;
mod grading;
pub mod intake;
mod overview;
mod patterns;
mod run;
mod setup;
mod tournament;
mod workers;

pub use class_grading::ClassGrading;
pub use copies::counted_programs;
use grading::Grader;
pub use setup::Setup;
pub use tournament::{MAX_ENTRANTS, Standing, round_robin};
use workers::run_jobs;
