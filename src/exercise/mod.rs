//! Questions: their kinds, their seeded generation, and reading an answer.

mod mark;
mod pool;
mod question;
mod reading;
mod set;
#[cfg(test)]
mod tests;

pub use pool::sameness;
pub use question::{Kind, Question};
pub use reading::read_move;
pub use set::{Generator, Request, Set};
