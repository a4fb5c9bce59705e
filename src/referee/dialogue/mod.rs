//! Judging a console game made for a human, by playing the human.

mod evidence;
mod fault;
mod host;
mod learn;
mod modes;
mod move_form;
mod openings;
mod pattern;
mod plan;
mod play;
mod played;
mod probe;
mod reading;
mod refusals;
mod script;
mod strategy;
mod strategy_plans;
mod strategy_stages;
mod talk;
mod text;

pub use fault::{DialogueFault, Said};
pub(super) use host::play_stages;
pub use pattern::Patterns;
pub(super) use played::Played;
pub use played::is_last_coin;
pub use script::Dialogue;
pub use strategy::ConsoleGames;
pub use talk::{last_words, transcript_of};

use super::Fault;
use super::exercise::MAX_COINS_IN_A_GAME;

/// A program that can be started afresh for each game.
pub trait Console: Sync {
    /// `seed` decides the program's own random choices, where its language allows that.
    fn open(&self, seed: u64) -> Box<dyn Conversation + '_>;

    /// How many games are worth playing together. It never changes a grade.
    fn games_at_once(&self) -> usize;

    /// Calls `game` with each number below `count`, and returns when all are done.
    fn side_by_side(&self, count: usize, game: &(dyn Fn(usize) + Sync));

    /// Whether a run has written a file, which later runs will find.
    fn has_saved_files(&self) -> bool {
        false
    }
}

/// One run of the program.
pub trait Conversation {
    /// Reads until the program waits for input or stops. Where waiting cannot be told from a
    /// pause for effect, `is_enough` says whether the text so far is all that is expected.
    fn listen(&mut self, is_enough: &dyn Fn(&str) -> bool) -> Heard;

    fn type_line(&mut self, line: &str);

    /// Gives the next turn as long as the program has to start.
    fn allow_training(&mut self) {}
}

pub struct Heard {
    pub text: String,
    /// Why the program no longer listens. Any exit is a crash here, and matters only mid-game.
    pub end: Option<Fault>,
    /// It ended with no sign of an error.
    pub is_quiet_exit: bool,
}
