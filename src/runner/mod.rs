//! Students' programs as real processes: finding, compiling and running them.
//!
//! From the bottom up: `process` owns a process, `session` reads it against the limits, and
//! `run` and `player` speak the protocol. `program` turns a submission into something to start.

mod banner;
mod batches;
mod confinement;
mod console;
mod entrant;
mod excerpt;
mod function;
mod java;
mod languages;
mod machine;
mod pattern;
mod places;
mod player;
mod preload;
#[allow(unsafe_code)]
mod process;
mod program;
mod project;
mod python;
mod route;
mod run;
mod session;
mod silences;

mod starter;
mod submission;
#[cfg(test)]
mod tests;
mod unchanged;
mod workspace;

pub use confinement::Confinement;
pub use entrant::Entrant;
pub use function::CallFlags;
pub use languages::Languages;
pub use process::{Scratch, become_user};
pub use program::{Program, Submission};
pub use route::{Checker, RouteFlags};

pub use submission::{
    MAX_ENTRIES, MAX_MEGABYTES, is_environment, is_ignored, read as read_submission,
};

/// Keeps only the better items, if there are any.
fn prefer<T>(items: &mut Vec<T>, is_better: impl Fn(&T) -> bool) {
    if items.iter().any(&is_better) {
        items.retain(is_better);
    }
}
