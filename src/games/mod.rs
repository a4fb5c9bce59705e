//! The rules of every game, one file each, and the catalogue that names them.

mod fibonacci;
mod half;
mod moves;
mod nim;
mod notation;
mod position;
mod rules;
mod space;
mod strip;
mod takeaway;

pub use fibonacci::{zeckendorf, zeckendorf_working};
pub use moves::{Move, MoveSet};
pub use nim::columns;
pub use notation::{Game, LARGEST_NUMBER, join, whole_number};
pub use position::{Ending, Position};
pub use rules::{Board, Difficulty, Family, Hurdle, Method, Shape, State};
pub use space::{HeapOrder, Space};

pub static CATALOGUE: &[&Family] = &[
    &nim::FAMILY,
    &takeaway::FAMILY,
    &half::FAMILY,
    &fibonacci::FAMILY,
    &strip::FAMILY,
];
