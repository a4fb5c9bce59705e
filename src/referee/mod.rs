//! Judges a player: stages, scores and counterexamples. It knows nothing of processes.

mod player;
pub mod protocol;

pub use player::{Fault, FaultKind, Limits, Pace, Player, Reply};
