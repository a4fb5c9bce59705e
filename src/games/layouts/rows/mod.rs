//! Heaps that can split, so that their number changes.

mod sentence;

use super::shrinking::smaller_heaps;
use super::{Charting, Layout, Ranges, Signature, Typing};
use crate::games::typed_move::leaving::sorted;
use crate::games::typed_move::{Readings, Sentence};
use crate::games::{Game, Move, Piece, Position, Space, State};

pub struct Rows(pub Piece);

impl Layout for Rows {
    fn name(&self) -> &'static str {
        "rows"
    }

    fn is_list_of_heaps(&self) -> bool {
        true
    }

    fn splits_heaps(&self) -> bool {
        true
    }

    fn least_heap(&self) -> u64 {
        1
    }
}

impl Ranges for Rows {
    fn has_form(&self, space: Space, _: &Game, position: &Position) -> bool {
        position.state.len() as u64 <= space.heap_counts().1
    }

    fn smaller(&self, position: &Position) -> Vec<State> {
        smaller_heaps(&position.state, 1)
    }
}

impl Typing for Rows {
    fn read(&self, position: &Position, text: &str) -> Readings {
        // "13 = 5 + 8"
        let is_equation = text
            .trim()
            .starts_with(|first: char| first.is_ascii_digit());
        let text = text.replacen('=', " into ", is_equation.into());
        sentence::meanings(position, Sentence::read(position, &text)?)
    }

    fn spellings(&self, position: &Position, legal: &Move) -> Vec<String> {
        let [row, take, left] = [0, 1, 2].map(|place| legal.0[place]);
        sentence::spellings(row, position.state[row as usize - 1], take, left, self.0)
    }
}

impl Charting for Rows {
    fn cells_of(&self, state: State) -> Vec<State> {
        sorted(&state).into_iter().map(|row| vec![row]).collect()
    }
}

impl Signature for Rows {
    fn list_names(&self) -> &'static [&'static str] {
        match self.0 {
            Piece::Coin => &["heaps", "rows"],
            Piece::Pin => &["rows", "heaps"],
        }
    }

    fn move_widths(&self, _: &Game) -> Vec<usize> {
        vec![3]
    }

    fn places_in_a_move(&self) -> usize {
        1
    }
}
