//! Listing every position of a space.

use super::{Space, Span};
use crate::error::{Error, Result};
use crate::games::{Game, Position, State};
use crate::random::Random;

/// The most positions that are ever listed in full.
const MAX_LISTED: usize = 200_000;
/// A larger space gives questions from a sample.
const MAX_FOR_QUESTIONS: usize = 25_000;
const MAX_SUMS_FOR_QUESTIONS: usize = 2000;
const SAMPLE: usize = 1500;

/// Whether `1 2` and `2 1` are listed as two positions or as one, in games where they are alike.
#[derive(Clone, Copy, PartialEq)]
pub enum HeapOrder {
    Matters,
    Ignored,
}

impl Space {
    /// Every position in the space, finished ones included.
    pub fn all(&self, game: &Game, order: HeapOrder) -> Result<Vec<Position>> {
        positions(game, &self.all_lines(game, order)?)
    }

    pub fn all_lines(&self, game: &Game, order: HeapOrder) -> Result<Vec<State>> {
        self.lines(game, order, MAX_LISTED)?.ok_or_else(|| {
            Error::TooLarge(format!(
                "that is more than {MAX_LISTED} positions, too many to list"
            ))
        })
    }

    /// Every position, or if those are too many a sample, which is always the same.
    pub fn plenty(&self, game: &Game) -> Result<Vec<Position>> {
        let most = match game.parts.is_empty() {
            true => MAX_FOR_QUESTIONS,
            false => MAX_SUMS_FOR_QUESTIONS,
        };
        if let Some(lines) = self.lines(game, HeapOrder::Ignored, most)? {
            return positions(game, &lines);
        }
        let mut random = Random::new(0, "plenty");
        (0..SAMPLE)
            .map(|_| self.sample(game, &mut random))
            .collect()
    }

    /// `None` if there are more than `room`.
    pub fn lines(&self, game: &Game, order: HeapOrder, room: usize) -> Result<Option<Vec<State>>> {
        let mut list = List {
            lines: Vec::new(),
            order,
            room,
            overflows: false,
        };
        game.layout().list(*self, game, &mut list)?;
        Ok((!list.overflows).then_some(list.lines))
    }
}

fn positions(game: &Game, lines: &[State]) -> Result<Vec<Position>> {
    let position = |line: &State| game.position_from_line(line);
    lines.iter().map(position).collect()
}

pub struct List {
    pub lines: Vec<State>,
    pub order: HeapOrder,
    pub room: usize,
    pub overflows: bool,
}

impl List {
    pub fn add(&mut self, line: State) {
        // Long lines fill it sooner, which bounds its memory.
        self.overflows |= self.lines.len() >= self.room * 20 / line.len().max(20);
        if !self.overflows {
            self.lines.push(line);
        }
    }

    /// Every line of so many `heaps` with so many `coins`. If their order is ignored, they rise.
    pub fn add_heaps(&mut self, space: Space, order: HeapOrder) {
        let (Span(fewest, most), rise) = (
            space.heap_counts(),
            (order == HeapOrder::Ignored).then_some(0),
        );
        (fewest..=most).for_each(|count| self.add_every(&vec![space.coins; count as usize], rise));
    }

    /// Every line with a number from each span. With `rise`, each is at least that far above the last.
    pub fn add_every(&mut self, spans: &[Span], rise: Option<u64>) {
        self.finish(&mut Vec::new(), spans, rise);
    }

    fn finish(&mut self, line: &mut State, spans: &[Span], rise: Option<u64>) {
        let Some((&Span(low, high), rest)) = spans.split_first() else {
            return self.add(line.clone());
        };
        let floor = rise.zip(line.last()).map_or(0, |(rise, last)| last + rise);
        for number in low.max(floor)..=high {
            if self.overflows {
                return;
            }
            line.push(number);
            self.finish(line, rest, rise);
            line.pop();
        }
    }
}
