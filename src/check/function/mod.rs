//! Grading one function of a program.

#[derive(Clone, Default, clap::Args)]
pub struct CallFlags {}
