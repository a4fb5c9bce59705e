//! An exercise's game in the terms of a screen: heaps, and takes that need not be legal.

use super::clues::Heaps;
use crate::error::Result;
use crate::games::{Game, Move, Position};
use crate::referee::Exercise;
use crate::referee::dialogue::played::is_last_coin;
use crate::referee::protocol::as_move;
use crate::text::join;

/// Many courses start from the year's number.
const MAX_START: u128 = 3000;
/// Where the maximum is large, the pile is three times that, so that a game has a few turns.
pub const USUAL_PILE: u64 = 21;
const MAX_TAKE: u64 = 100;
/// The most coins that games often let a person ask for.
const USUAL_CAPS: [i64; 2] = [100, 50];

#[derive(Clone)]
pub struct Rules {
    game: Game,
    /// A move names a heap.
    pub has_heaps: bool,
    /// The fewest and the most heaps that the exercise has.
    pub heap_counts: (usize, usize),
    /// The maximum is part of the start.
    pub varies_max: bool,
    pub has_max: bool,
    /// The start that is typed while learning, and when a program refuses another.
    pub usual: Position,
}

impl Rules {
    /// `None` for a game that cannot be played at the console.
    pub fn of(exercise: &Exercise) -> Result<Option<Self>> {
        let (game, layout) = (&exercise.game, exercise.game.layout());
        if !layout.is_pile() && !layout.is_plain_heaps() {
            return Ok(None);
        }
        let spaces = exercise.stages.iter().flat_map(|stage| &stage.positions);
        let heap_counts = spaces
            .map(|it| {
                it.heaps
                    .map_or((1, 1), |span| (span.0 as usize, span.1 as usize))
            })
            .reduce(|one, other| (one.0.min(other.0), one.1.max(other.1)))
            .unwrap_or((1, usize::MAX));
        let has_heaps = layout.is_plain_heaps() && heap_counts.1 > 1;
        let varies_max = !has_heaps && game.position(&[USUAL_PILE]).is_err();
        let has_max = layout.limit_key() == Some("max");
        let usual = match (has_heaps, varies_max) {
            (true, _) => game.position(&resized(&[3, 4, 5], heap_counts))?,
            (_, true) => game.position_from_line(&[USUAL_PILE, 3])?,
            _ => {
                let largest_take = game.position(&[USUAL_PILE])?.state.get(1).copied();
                let largest_take = largest_take.filter(|_| has_max).unwrap_or(0);
                game.position(&[USUAL_PILE.max(3 * largest_take.min(MAX_TAKE))])?
            }
        };
        Ok(Some(Self {
            game: game.clone(),
            has_heaps,
            heap_counts,
            varies_max,
            has_max,
            usual,
        }))
    }

    /// The ways to give a whole start on one line.
    pub fn start_lines(&self) -> &'static [&'static str] {
        match (self.has_heaps, self.varies_max) {
            (true, _) => &["{heaps}"],
            (_, true) => &["{coins} {max}", "{max} {coins}"],
            _ => &["{coins}"],
        }
    }

    /// A start that is fit to play from.
    pub fn position(&self, heaps: &[i64], max: Option<u64>) -> Option<Position> {
        let heaps: Vec<u64> = heaps
            .iter()
            .map(|&size| size.try_into().ok())
            .collect::<Option<_>>()?;
        let position = match self.varies_max {
            true => self.game.position_from_line(&[heaps[0], max?]),
            false => self.game.position(&heaps),
        };
        position
            .ok()
            .filter(|it| it.size() <= MAX_START && !it.is_finished())
    }

    /// `start`, and what to offer a program that refuses so large a pile.
    pub fn with_smaller_starts(&self, start: &Position) -> Vec<Position> {
        let (pile, max) = (start.state[0] as i64, start.state.get(1).copied());
        let caps = USUAL_CAPS
            .into_iter()
            .filter(|cap| !self.has_heaps && pile > *cap);
        let smaller = caps.filter_map(|cap| self.position(&[cap - 1 - pile % (cap / 3)], max));
        [start.clone()].into_iter().chain(smaller).collect()
    }

    /// A start with fewer coins than the limit, which a good computer never leaves.
    pub fn short_start(&self) -> Option<Position> {
        (self.position(&[2], Some(3))).filter(|it| !self.has_heaps && it.is_below_its_limit())
    }
}

pub fn allows(position: &Position, heap: i64, take: i64) -> bool {
    legal(position, heap, take).is_some()
}

/// The heaps cut short or repeated, since a program need take no more or fewer than its exercise has.
pub fn resized<T: Copy>(heaps: &[T], (fewest, most): (usize, usize)) -> Vec<T> {
    let count = heaps.len().max(fewest).min(most);
    heaps.iter().copied().cycle().take(count).collect()
}

pub fn heaps_of(position: &Position) -> Heaps {
    position.heaps().iter().map(|&size| size as i64).collect()
}

/// The numbers of the protocol's answer. `heap` counts from 0.
fn numbers(position: &Position, heap: i64, take: i64) -> Vec<i64> {
    let names_heap = position.moves().has_width(2);
    names_heap
        .then_some(heap.saturating_add(1))
        .into_iter()
        .chain([take])
        .collect()
}

pub fn answer(position: &Position, heap: i64, take: i64) -> String {
    join(numbers(position, heap, take), " ")
}

pub fn heap_and_take(numbers: &[i64]) -> (i64, i64) {
    match *numbers {
        [heap, take] => (heap - 1, take),
        _ => (0, numbers[0]),
    }
}

pub fn legal(position: &Position, heap: i64, take: i64) -> Option<Move> {
    position.legal(as_move(&numbers(position, heap, take))?)
}

/// The position after a take, even one that the rules forbid.
pub fn after_any(position: &Position, heap: i64, take: i64) -> Position {
    if let Some(made) = legal(position, heap, take) {
        return position.after(&made);
    }
    let mut state = position.state.clone();
    if let Some(size) = usize::try_from(heap).ok().and_then(|at| state.get_mut(at)) {
        *size = size.saturating_add_signed(take.saturating_neg());
    }
    position.with_state(state)
}

/// Whether one move can settle the game. Programs word that move apart, or leave it out.
pub fn is_nearly_over(position: &Position) -> bool {
    let is_over = |position: &Position| position.is_finished() || is_last_coin(position);
    is_over(position)
        || position
            .moves()
            .spread()
            .any(|made| is_over(&position.after(&made)))
}
