//! Every position of a game up to some size, solved.

use serde::Serialize;

use super::{Outcome, Solver};
use crate::error::{Error, Result, invalid};
use crate::games::values::{MAX_WORK_FOR_A_PERIOD, Period};
use crate::games::{Game, HeapOrder, Position};

const MAX_PILE: u64 = 1_000_000;
const USUAL_LAST_PILE: u64 = 20;

pub struct Table {
    pub rows: Vec<Row>,
    /// Only if it is proved.
    pub period: Option<Period>,
    /// Whether row `n` is the pile of `n` coins.
    pub is_by_pile: bool,
}

#[derive(Serialize)]
pub struct Row {
    pub position: Position,
    pub outcome: Outcome,
    pub grundy: Option<u64>,
}

impl Row {
    pub fn solved(position: Position, solver: &mut Solver) -> Result<Self> {
        let mut row = Self::without_value(position, solver)?;
        row.grundy = solver.grundy(&row.position)?;
        Ok(row)
    }

    pub fn without_value(position: Position, solver: &mut Solver) -> Result<Self> {
        Ok(Self {
            outcome: solver.outcome(&position)?,
            grundy: None,
            position,
        })
    }
}

impl Table {
    /// On piles, a number in the notation stands for `to`. In other games a position gives the
    /// number of coins or stairs.
    pub fn of(notation: &str, to: Option<u64>) -> Result<Self> {
        let table = Self::with_effort(notation, to, 0)?;
        Ok(Self {
            period: None,
            ..table
        })
    }

    /// The same, and its period if one can be proved, which may take half a second.
    pub fn with_period(notation: &str, to: Option<u64>) -> Result<Self> {
        Self::with_effort(notation, to, MAX_WORK_FOR_A_PERIOD)
    }

    /// `max_work` is what may be spent past the table's end, to prove a period.
    pub fn with_effort(notation: &str, to: Option<u64>, max_work: u64) -> Result<Self> {
        let (game, numbers) = Game::with_numbers(notation)?;
        let space = game.layout().table(&game, &numbers, to)?;
        let is_by_pile = space.is_none();
        let positions = match space {
            None => piles(&game, &numbers, to)?,
            Some(space) => {
                space.check(&game)?;
                space.all(&game, HeapOrder::Matters)?
            }
        };
        let mut solver = Solver::default();
        let last = positions.last().filter(|_| is_by_pile);
        if let Some(last) = last.filter(|last| !last.is_misere()) {
            last.rules.check_reach(&last.state)?;
        }
        let period = last.and_then(|last| match last.is_misere() {
            true => last.rules.misere_period(&last.state),
            false => last.rules.period(&last.state, max_work),
        });
        let solved = |position| Row::solved(position, &mut solver);
        Ok(Self {
            rows: positions.into_iter().map(solved).collect::<Result<_>>()?,
            period,
            is_by_pile,
        })
    }

    /// The period of the labels P and N, if that of the values is proved.
    pub fn label_period(&self) -> Option<Period> {
        let (period, rules) = (self.period?, &self.rows.last()?.position.rules);
        // Take-away has no recipe, and only one P-position in its period, however long that is.
        Some(match rules.recipe() {
            Some(_) => period.of_labels(|heap| rules.grundy(&[heap]) == Some(0)),
            None => period,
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
        _ => invalid!(
            "a table runs over single piles: give `{}` and the last pile, once",
            game.shown()
        ),
    };
    if last > MAX_PILE {
        return Err(Error::TooLarge(format!(
            "a table goes up to a pile of {MAX_PILE} at most"
        )));
    }
    let empty = game.position(&[0])?;
    let pile = |coins| match empty.state.as_slice() {
        [_] => Ok(empty.with_state(vec![coins])),
        // The limit may depend on the pile.
        _ => game.position(&[coins]),
    };
    (0..=last).map(pile).collect()
}
