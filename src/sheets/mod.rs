//! A teacher's spreadsheets: rosters in, gradebooks out.

mod file_names;
mod gradebook;

pub use file_names::file_names;
pub use gradebook::{Grade, Gradebooks};
