//! The solver behind an open course on Nim and its relatives.
//!
//! Read a [`Position`] from the course's notation, and [`solve()`] it. The rest of the package is
//! used through its programs: `nim-course`, `nim-check` and `mdbook-nim`.

// Each partial build leaves unused the core that only the other programs call.
#![cfg_attr(
    not(all(feature = "course", feature = "check")),
    allow(dead_code, unused_imports)
)]
#![deny(unsafe_code)]

// In layers: each module uses only those above it, which tests/suite/layers.rs checks.
mod error;

mod refusals;

mod random;

mod text;

mod games;

mod solve;

mod render;

mod explain;

mod questions;

mod checks;

mod assignment;

mod practice;

mod referee;

#[cfg(any(feature = "sheets", feature = "programs"))]
mod starters;

#[cfg(feature = "gradebook")]
mod gradebook;

mod wasm;

// I/O starts here.
#[cfg(any(feature = "sheets", feature = "programs"))]
mod files;

#[cfg(any(feature = "sheets", feature = "programs"))]
mod parallel;

#[cfg(feature = "programs")]
mod runner;

#[cfg(any(feature = "sheets", feature = "programs"))]
mod class;

#[cfg(all(feature = "sheets", feature = "programs"))]
mod desk;

#[cfg(feature = "course")]
mod book;

#[cfg(any(feature = "course", feature = "check"))]
#[doc(hidden)]
pub mod cli;

#[cfg(test)]
mod tests;

pub use error::Error;
pub use games::{Move, Position};
pub use solve::{Outcome, Solution, solve};
