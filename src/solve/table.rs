//! Every position of a game up to some size, solved.

use serde::Serialize;

use super::{Outcome, Solver};
use crate::error::{Error, Result};
use crate::games::{Game, HeapOrder, Position, Shape, Space};

const LARGEST_PILE: u64 = 1_000_000;
const USUAL_LAST_PILE: u64 = 20;
const USUAL_STRIP_COINS: u64 = 3;

pub struct Table {
    pub rows: Vec<Row>,
    /// The proved period, and the first pile of the periodic part.
    pub period: Option<(u64, u64)>,
    /// Whether row `n` is the pile of `n` coins.
    pub is_by_pile: bool,
}

#[derive(Serialize)]
pub struct Row {
    pub position: Position,
    pub outcome: Outcome,
    pub grundy: Option<u64>,
}

impl Table {
    /// A number in the notation stands for `to`; on a strip, the numbers say how many coins there are.
    pub fn of(notation: &str, to: Option<u64>) -> Result<Self> {
        let (game, numbers) = Game::with_numbers(notation)?;
        let is_by_pile = !matches!(game.shape()?, Shape::Squares { .. });
        let positions = if is_by_pile {
            piles(&game, &numbers, to)?
        } else {
            strips(&game, &numbers, to)?
        };
        let first = positions.first().filter(|_| is_by_pile);
        let period = first.and_then(|first| first.rules.period(&first.state, first.ending));
        let mut solver = Solver::default();
        let solved = |position: Position| {
            Ok(Row {
                outcome: solver.outcome(&position)?,
                grundy: solver.grundy(&position)?,
                position,
            })
        };
        Ok(Self {
            rows: positions.into_iter().map(solved).collect::<Result<_>>()?,
            period,
            is_by_pile,
        })
    }

    pub fn losing(&self) -> impl Iterator<Item = &Position> {
        self.rows
            .iter()
            .filter(|row| row.outcome == Outcome::P)
            .map(|row| &row.position)
    }
}

fn piles(game: &Game, numbers: &[u64], to: Option<u64>) -> Result<Vec<Position>> {
    let last = match (numbers, to) {
        ([], to) => to.unwrap_or(USUAL_LAST_PILE),
        ([last], None) => *last,
        _ => crate::error::invalid!(
            "a table runs over single piles: give `{game}` and the last pile, once"
        ),
    };
    if last > LARGEST_PILE {
        return Err(Error::TooLarge(format!(
            "a table goes up to a pile of {LARGEST_PILE} at most"
        )));
    }
    (0..=last).map(|coins| game.position(&[coins])).collect()
}

fn strips(game: &Game, numbers: &[u64], to: Option<u64>) -> Result<Vec<Position>> {
    if to.is_some() {
        crate::error::invalid!(
            "a strip's table has every position, so it has no last pile; set `length=` instead"
        );
    }
    let coins = if numbers.is_empty() {
        USUAL_STRIP_COINS
    } else {
        game.position(numbers)?.state.len() as u64
    };
    let space = Space::coins(coins, coins);
    space.check(game)?;
    space.all(game, HeapOrder::Ignored)
}
