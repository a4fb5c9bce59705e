//! Ranges of positions, to list in full or to sample.

mod listing;
mod span;

use serde::{Deserialize, Serialize};

use super::notation::MAX_NUMBERS;
use super::{Game, MAX_NUMBER, Position, State};
use crate::error::{Result, invalid};
use crate::random::Random;
pub use listing::{HeapOrder, List};
pub use span::Span;

const TINY: u64 = 7;
const USUAL_COUNT: u64 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Space {
    /// How many heaps, rows or stairs there are.
    #[serde(alias = "rows", alias = "stairs")]
    pub heaps: Option<Span>,
    /// The coins in each heap, or on the strip. In a graph, the most moves that can be left.
    #[serde(alias = "pins", alias = "moves")]
    pub coins: Span,
    /// The most that may be taken, unless the game's notation fixes it.
    #[serde(alias = "limit")]
    pub max: Option<Span>,
    /// The furthest square, where the strip has no end.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub squares: Option<u64>,
}

impl Space {
    pub const fn coins(low: u64, high: u64) -> Self {
        Self {
            heaps: None,
            coins: Span(low, high),
            max: None,
            squares: None,
        }
    }

    pub const fn in_heaps(self, low: u64, high: u64) -> Self {
        Self {
            heaps: Some(Span(low, high)),
            ..self
        }
    }

    pub const fn with_max(self, low: u64, high: u64) -> Self {
        Self {
            max: Some(Span(low, high)),
            ..self
        }
    }

    pub const fn on_squares(self, last: u64) -> Self {
        Self {
            squares: Some(last),
            ..self
        }
    }

    pub const fn only_coins(self) -> Self {
        Self::coins(self.coins.0, self.coins.1)
    }

    /// Refuses ranges that the game has no use for, which would otherwise be ignored.
    pub fn check(&self, game: &Game) -> Result<()> {
        let (name, usable) = (game.family.name, game.layout().usable(*self, game));
        if usable.heaps != self.heaps {
            invalid!("{name} has no `heaps` to vary");
        }
        if self.heap_counts().0 == 0 || self.heap_counts().1 > MAX_NUMBERS as u64 {
            invalid!("`heaps` must lie between 1 and {MAX_NUMBERS}");
        }
        if usable.squares != self.squares {
            invalid!("{name} has no `squares` to vary");
        }
        if self.squares > Some(MAX_NUMBER) {
            invalid!("`squares` may be at most 10^18");
        }
        game.layout().check(*self, game)?;
        if usable.max != self.max {
            invalid!("`{}` has no maximum to vary", game.shown());
        }
        if self.max.is_some_and(|span| span.0 == 0) {
            invalid!("`max` must be at least 1");
        }
        self.sample(game, &mut Random::new(0, "check")).map(drop)
    }

    /// `max`, if the game has a limit that its notation leaves open.
    pub fn limit_span(&self, game: &Game) -> Option<Span> {
        let key = game.layout().limit_key()?;
        self.max.filter(|_| game.setting(key).is_none())
    }

    pub fn sample(&self, game: &Game, random: &mut Random) -> Result<Position> {
        game.position_from_line(&game.layout().sample(*self, game, random)?)
    }

    /// Whether the position is in the space, or differs from one that is only by having fewer coins.
    pub fn leads_to(&self, game: &Game, position: &Position) -> bool {
        game.layout().has_form(*self, game, position) && self.bounds(position)
    }

    pub fn bounds(&self, position: &Position) -> bool {
        position.layout().bounds(*self, &position.state)
    }

    pub fn widest(&self, game: &Game) -> Result<usize> {
        game.layout().widest(*self, game)
    }

    pub fn longest_game(&self, game: &Game) -> Result<u128> {
        game.layout().longest_game(*self, game)
    }
}

/// For the layouts whose numbers are heaps.
impl Space {
    pub(super) fn heap_counts(self) -> Span {
        self.heaps.unwrap_or(Span(1, 1))
    }

    pub(super) fn draw_heaps(self, random: &mut Random) -> State {
        let count = self.heap_counts().draw(random);
        (0..count).map(|_| self.coins.draw(random)).collect()
    }

    pub(super) fn most_coins(self) -> u128 {
        u128::from(self.coins.1) * u128::from(self.heap_counts().1)
    }

    pub(super) fn cut_down(self) -> Self {
        let high = self.coins.1.min(TINY).max(self.coins.0.min(2 * TINY));
        Self {
            coins: Span(self.coins.0.min(high), high),
            squares: self.squares.map(|last| last.min(3 * TINY)),
            ..self
        }
    }
}

/// How far a table goes: as far as `to=`, or else as the given position.
pub struct Extent {
    /// Of coins on a strip, or of stairs.
    pub count: u64,
    last: Option<u64>,
}

impl Extent {
    pub fn of(game: &Game, numbers: &[u64], to: Option<u64>) -> Result<Self> {
        let numbers = match numbers {
            [] => &game.usual_start()?,
            given => given,
        };
        let count = match numbers {
            [] => USUAL_COUNT,
            _ => game.position(numbers)?.state.len() as u64,
        };
        let last = to.or(numbers.iter().max().copied());
        Ok(Self { count, last })
    }

    pub fn last_or(&self, usual: u64) -> u64 {
        self.last.unwrap_or(usual).min(MAX_NUMBER)
    }
}
