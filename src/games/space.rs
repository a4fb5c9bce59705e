//! Ranges of positions, to list in full or to sample.

use serde::{Deserialize, Serialize};

use super::notation::MOST_NUMBERS;
use super::{Game, LARGEST_NUMBER, Position, Shape, State};
use crate::error::{Error, Result, invalid};
use crate::random::Random;

/// The most positions that are ever listed in full.
const MOST_LISTED: usize = 200_000;

/// The numbers from one to another, both included. In TOML: `[1, 7]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "[u64; 2]", into = "[u64; 2]")]
pub struct Span(pub u64, pub u64);

impl TryFrom<[u64; 2]> for Span {
    type Error = String;

    fn try_from([low, high]: [u64; 2]) -> std::result::Result<Self, String> {
        if low > high {
            Err(format!("the smaller number comes first: [{high}, {low}]"))
        } else if high > LARGEST_NUMBER {
            Err(format!("{high} is too large; the limit is 10^18"))
        } else {
            Ok(Self(low, high))
        }
    }
}

impl From<Span> for [u64; 2] {
    fn from(Span(low, high): Span) -> Self {
        [low, high]
    }
}

impl Span {
    pub fn contains(self, number: u64) -> bool {
        (self.0..=self.1).contains(&number)
    }

    /// Half the draws are even over the span, and half are even over its orders of magnitude.
    fn draw(self, random: &mut Random) -> u64 {
        let Self(low, high) = self;
        let bits = |number: u64| u64::from(u64::BITS - number.leading_zeros());
        if high < 64 || random.chance(1, 2) {
            return random.between(low, high);
        }
        let ceiling = (1 << random.between(bits(low), bits(high))) - 1;
        random.between(low.max(ceiling / 2), high.min(ceiling))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Space {
    /// How many heaps there are.
    pub heaps: Option<Span>,
    /// The coins in each heap, or on the strip.
    pub coins: Span,
    /// The most that may be taken, unless the game's notation fixes it.
    #[serde(alias = "limit")]
    pub max: Option<Span>,
}

/// Whether `1 2` and `2 1` are listed as two positions or as one.
#[derive(Clone, Copy, PartialEq)]
pub enum HeapOrder {
    Matters,
    Ignored,
}

impl Space {
    pub const fn coins(low: u64, high: u64) -> Self {
        Self {
            heaps: None,
            coins: Span(low, high),
            max: None,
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

    /// Refuses ranges that the game has no use for, which would otherwise be ignored.
    pub fn check(&self, game: &Game) -> Result<()> {
        let shape = game.shape()?;
        let name = game.family.name;
        match self.heaps {
            Some(_) if shape != Shape::Heaps => invalid!("{name} has no `heaps` to vary"),
            Some(Span(low, high)) if low == 0 || high > MOST_NUMBERS as u64 => {
                invalid!("`heaps` must lie between 1 and {MOST_NUMBERS}")
            }
            _ => {}
        }
        match shape {
            Shape::Squares { length } if self.coins.0 == 0 || self.coins.1 > length => {
                invalid!("`coins` counts the coins on the strip, from 1 to {length}")
            }
            _ if self.max.is_some() && self.limit_span(game, shape).is_none() => {
                invalid!("`{game}` has no maximum to vary")
            }
            _ if self.max.is_some_and(|span| span.0 == 0) => invalid!("`max` must be at least 1"),
            _ => self.sample(game, &mut Random::new(0, "check")).map(drop),
        }
    }

    pub fn limit_span(&self, game: &Game, shape: Shape) -> Option<Span> {
        let is_free = matches!(shape, Shape::LimitedPile { key } if game.setting(key).is_none());
        self.max.filter(|_| is_free)
    }

    fn heap_counts(&self) -> Span {
        self.heaps.unwrap_or(Span(1, 1))
    }

    /// Every position in the space, finished ones included.
    pub fn all(&self, game: &Game, order: HeapOrder) -> Result<Vec<Position>> {
        let shape = game.shape()?;
        let mut lines = Vec::new();
        match shape {
            Shape::Heaps => {
                let Span(fewest, most) = self.heap_counts();
                let rise = (order == HeapOrder::Ignored).then_some(0);
                for count in fewest..=most {
                    extend(
                        &mut Vec::new(),
                        &vec![self.coins; count as usize],
                        rise,
                        &mut lines,
                    )?;
                }
            }
            Shape::Squares { length } => {
                for count in self.coins.0..=self.coins.1.min(length) {
                    let spans: Vec<Span> = (1..=count)
                        .map(|nth| Span(nth, length - count + nth))
                        .collect();
                    extend(&mut Vec::new(), &spans, Some(1), &mut lines)?;
                }
            }
            Shape::Pile | Shape::LimitedPile { .. } => {
                let spans: Vec<Span> = [self.coins]
                    .into_iter()
                    .chain(self.limit_span(game, shape))
                    .collect();
                extend(&mut Vec::new(), &spans, None, &mut lines)?;
            }
        }
        lines
            .iter()
            .map(|line| game.position_from_line(line))
            .collect()
    }

    pub fn sample(&self, game: &Game, random: &mut Random) -> Result<Position> {
        let shape = game.shape()?;
        let line = match shape {
            Shape::Heaps => {
                let count = self.heap_counts().draw(random);
                (0..count).map(|_| self.coins.draw(random)).collect()
            }
            Shape::Squares { length } => {
                let mut squares: State = (1..=length).collect();
                random.shuffle(&mut squares);
                squares.truncate(self.coins.draw(random) as usize);
                squares
            }
            Shape::Pile | Shape::LimitedPile { .. } => {
                let spans = [self.coins].into_iter().chain(self.limit_span(game, shape));
                spans.map(|span| span.draw(random)).collect()
            }
        };
        game.position_from_line(&line)
    }

    /// Whether the position is in the space, or differs from one that is only by having fewer coins.
    pub fn leads_to(&self, game: &Game, position: &Position) -> bool {
        let Ok(shape) = game.shape() else {
            return false;
        };
        let state = &position.state;
        let has_same_form = match (shape, self.limit_span(game, shape)) {
            (Shape::Heaps, _) => self.heap_counts().contains(state.len() as u64),
            (Shape::Squares { .. }, _) => self.coins.contains(state.len() as u64),
            (_, Some(span)) => span.contains(state[1]),
            (_, None) => game
                .position(&state[..1])
                .is_ok_and(|usual| usual.state == *state),
        };
        has_same_form && self.bounds(position, shape)
    }

    /// Whether no number of the position is above its range. Moves only make heaps smaller.
    pub fn bounds(&self, position: &Position, shape: Shape) -> bool {
        match (shape, position.state.as_slice()) {
            (Shape::Squares { .. }, _) => true,
            (Shape::LimitedPile { .. }, &[coins, limit]) => {
                coins <= self.coins.1 && limit <= self.max.unwrap_or(self.coins).1
            }
            (_, heaps) => heaps.iter().all(|&heap| heap <= self.coins.1),
        }
    }
}

/// Adds every way to finish `line` with a number from each span. With `rise`, each number is at
/// least that far above the one before.
fn extend(
    line: &mut State,
    spans: &[Span],
    rise: Option<u64>,
    lines: &mut Vec<State>,
) -> Result<()> {
    let Some((&Span(low, high), rest)) = spans.split_first() else {
        if lines.len() == MOST_LISTED {
            return Err(Error::TooLarge(format!(
                "that is more than {MOST_LISTED} positions, too many to list"
            )));
        }
        lines.push(line.clone());
        return Ok(());
    };
    let floor = rise.zip(line.last()).map_or(0, |(rise, last)| last + rise);
    for number in low.max(floor)..=high {
        line.push(number);
        extend(line, rest, rise, lines)?;
        line.pop();
    }
    Ok(())
}
