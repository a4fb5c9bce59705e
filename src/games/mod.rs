//! The rules of every game, one file each, and the catalogue that names them.

mod chomp;
mod family;
mod fibonacci;
mod files;
mod formulas;
mod game;
mod graph;
mod half;
mod heaps;
mod hurdle;
mod layouts;
mod losing_piles;
mod mex;
mod move_set;
mod moves;
mod nim;
mod notation;
mod numbers;
pub mod own;
mod position;
mod rules;
mod run;
mod silver_dollar;
mod space;
mod staircase;
mod strip;
mod sum;
mod takeaway;
mod teaching;
mod typed_move;
mod words;
mod wythoff;

pub use family::{Family, Traits};
pub use fibonacci::{zeckendorf, zeckendorf_working};
pub use files::reading_files;
pub use formulas::Formulas;
pub use game::{Game, MAX_TITLE_LENGTH};
pub use graph::{Drawing, Place, Sizes, Spot, map_text};
pub use heaps::values;
pub use hurdle::{Difficulty, Hurdle};
pub use layouts::{Arrangement, Board, FirstMove, Layout, Meaning, Meant, NoMove, Piece, Variable};
pub use mex::mex;
pub use move_set::MoveSet;
pub use moves::{Move, take};
pub use nim::{columns, nim_sum};
pub use numbers::{MAX_NUMBER, total, whole_number};
pub use position::{Ending, FormFields, Position, weight};
pub use rules::{Rules, Ruleset, State};
pub use space::{HeapOrder, Space};
pub use teaching::{MAX_LISTED, Method, Teaching};
pub use typed_move::{MAX_ANSWER_LENGTH, Misread, read_move};
pub use words::{from_word, to_word};

pub static CATALOGUE: &[&Family] = &[
    &nim::FAMILY,
    &takeaway::FAMILY,
    &half::FAMILY,
    &fibonacci::FAMILY,
    &strip::FAMILY,
    &heaps::subtraction::FAMILY,
    &heaps::octal::KAYLES,
    &heaps::octal::DAWSON,
    &heaps::octal::FAMILY,
    &heaps::grundy::FAMILY,
    &heaps::lasker::FAMILY,
    &wythoff::FAMILY,
    &staircase::FAMILY,
    &silver_dollar::FAMILY,
    &chomp::FAMILY,
    &graph::FAMILY,
    &sum::FAMILY,
];

pub use typed_move::vocabulary;
