//! Judges a player: stages, scores and counterexamples. It knows nothing of processes.

mod contest;
mod diagnosis;
mod dialogue;
mod examiner;
mod exercise;
mod fault;
mod feedback;
mod grading;
mod judge;
mod level;
mod player;
mod positions;
pub mod protocol;
mod reached;
mod relay;
mod report;
mod rubric;
mod shrink;
mod spot_check;
mod stage;
#[cfg(test)]
mod tests;
mod unclear;

pub use contest::{Contender, Contest, DescribedContest, Forfeit};
pub use diagnosis::Diagnosis;
pub use dialogue::{
    Console, ConsoleGames, Conversation, Dialogue, Heard, Patterns, Said, is_last_coin, last_words,
    transcript_of,
};
pub use exercise::{Exercise, Method, StageKind};
pub use fault::{Cause, Ending, Fault, FaultKind};
pub use feedback::Feedback;
pub use grading::grade;
pub use judge::{Exchange, Verdict};
pub use level::{Level, names_a_computer};
pub use player::{Limits, Pace, Player, Reply};
pub use positions::reachable;
pub use reached::{Gap, Interface, Reached};
pub use relay::{Relay, Relayed, Step};
pub use report::{Counterexample, Report};
pub use spot_check::{ask_each, fits};
pub use stage::StageStatus;
pub use unclear::{Doubt, Tried, Unclear};
