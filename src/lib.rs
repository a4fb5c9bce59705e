//! The solver behind an open course on Nim and its relatives.

#[cfg(feature = "course")]
mod book;
#[cfg(any(feature = "course", feature = "check"))]
mod builtin;
#[cfg(feature = "check")]
mod check;
#[cfg(any(feature = "course", feature = "check"))]
#[doc(hidden)]
pub mod cli;
mod referee;
mod suggest;
