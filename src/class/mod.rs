//! A whole class: from the platform's archive to the gradebook.

mod grading;
pub mod intake;
mod overview;
mod store;
mod workers;

pub use grading::{Graded, Grader};
pub use overview::write_results;
pub use store::Store;
pub use workers::{Jobs, in_parallel};
