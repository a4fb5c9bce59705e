//! Questions: their kinds, their seeded generation, and reading an answer.

mod pool;
mod question;
mod reading;
mod set;
#[cfg(test)]
mod tests;

pub use question::{Kind, Question};
pub use reading::read_move;
pub use set::{Generator, Set};
