//! Questions: their kinds, their seeded generation, and reading an answer.

mod generator;
mod mark;
mod own_words;
mod pool;
mod pools;
mod question;
mod reading;
#[cfg(test)]
mod tests;

pub use generator::{Generator, Request, in_group};
pub use mark::{Finding, Marked, Status};
pub use pool::{Pool, Sort, sameness, shuffle_heaps};
pub use pools::Pools;
pub use question::{Kind, Question, Worded};
pub use reading::{read_number, read_numbers, tidied};

pub use own_words::marked_parts;
