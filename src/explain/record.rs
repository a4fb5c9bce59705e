//! A game as it was played, and where it turned.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Described, DescribedMove, Explainer};
use crate::error::{Result, invalid};
use crate::games::{Move, Position};
use crate::refusals::refuse;
use crate::render::{Document, With, with};
use crate::solve::Strength;

/// No worked example follows a longer game.
const MAX_EXAMPLE_LENGTH: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Side {
    First,
    Second,
}

impl Side {
    pub fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }

    /// Who makes the move with this index, counted from 0.
    pub fn at(index: usize) -> Self {
        if index.is_multiple_of(2) {
            Self::First
        } else {
            Self::Second
        }
    }
}

/// A start and the legal moves made since.
#[derive(Clone, Debug)]
pub struct Record {
    positions: Vec<Position>,
    moves: Vec<Move>,
}

impl Record {
    pub fn new(start: Position) -> Self {
        Self {
            positions: vec![start],
            moves: Vec::new(),
        }
    }

    pub fn replay(start: Position, moves: Vec<Move>) -> Result<Self> {
        let mut record = Self::new(start);
        for made in moves {
            if !record.now().moves().contains(&made) {
                refuse!("illegal-move", made, position = record.now());
            }
            record.push(made);
        }
        Ok(record)
    }

    pub fn start(&self) -> &Position {
        &self.positions[0]
    }

    pub fn now(&self) -> &Position {
        &self.positions[self.moves.len()]
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    pub fn to_move(&self) -> Side {
        Side::at(self.moves.len())
    }

    /// Makes a move that is known to be legal.
    pub fn push(&mut self, legal: Move) {
        self.positions.push(self.now().after(&legal));
        self.moves.push(legal);
    }

    /// Takes back all but the first `kept` moves.
    pub fn rewind(&mut self, kept: usize) {
        self.moves.truncate(kept);
        self.positions.truncate(kept + 1);
    }

    pub fn winner(&self) -> Option<Side> {
        let now = self.now();
        now.is_finished()
            .then(|| Side::at(self.moves.len() + usize::from(!now.is_misere())))
    }

    pub fn turns(&self) -> impl Iterator<Item = (&Position, &Move)> {
        self.positions.iter().zip(&self.moves)
    }
}

/// One move of a game, reviewed.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Turn {
    side: Side,
    position: Described,
    made: DescribedMove,
    /// Whether the mover had a winning move.
    won: bool,
    /// Only if the move that was made threw the win away.
    pub better: Option<DescribedMove>,
}

#[derive(Serialize)]
pub struct Refutation {
    pub made: DescribedMove,
    pub reply: Option<DescribedMove>,
}

impl Explainer<'_> {
    /// Each move in words, with whether it threw a win away and what would have kept it.
    pub fn review(&mut self, record: &Record) -> Result<Vec<Turn>> {
        let mut turns = Vec::new();
        for (index, (position, made)) in record.turns().enumerate() {
            let winning = self.solver.winning_moves(position)?;
            let better = winning.first().filter(|_| !winning.contains(made));
            turns.push(Turn {
                side: Side::at(index),
                position: self.describe(position)?,
                made: self.describe_move(position, made)?,
                won: !winning.is_empty(),
                better: better
                    .map(|better| self.describe_move(position, &better))
                    .transpose()?,
            });
        }
        Ok(turns)
    }

    /// As [`Self::review`], with each move's `number` and the `brief` reasoning for its position.
    pub fn review_with_reasons(&mut self, record: &Record) -> Result<Vec<With<Turn, Value>>> {
        let turns = (1..).zip(self.review(record)?).zip(record.turns());
        turns
            .map(|((number, turn), (position, _))| {
                Ok(with(
                    turn,
                    json!({ "number": number, "brief": self.brief(position)? }),
                ))
            })
            .collect()
    }

    /// A move, and how the opponent wins after it if it loses.
    pub fn refute(&mut self, position: &Position, made: &Move) -> Result<Refutation> {
        let next = position.after(made);
        let reply = self.solver.winning_moves(&next)?.first();
        Ok(Refutation {
            made: self.describe_move(position, made)?,
            reply: reply
                .map(|reply| self.describe_move(&next, &reply))
                .transpose()?,
        })
    }

    /// A whole game in which the side that can win does, against the opponent's `replies`.
    /// After those run out, the opponent holds out as well as it can.
    pub(super) fn follow_game(&mut self, start: &Position, replies: &[Move]) -> Result<Document> {
        let winner = if self.solver.is_won(start)? {
            Side::First
        } else {
            Side::Second
        };
        let mut record = Record::new(start.clone());
        let mut replies = (1..).zip(replies);
        while !record.now().is_finished() {
            let position = record.now();
            if record.moves().len() == MAX_EXAMPLE_LENGTH {
                invalid!(
                    "this game runs past {MAX_EXAMPLE_LENGTH} moves, too long to follow; start from a smaller position"
                );
            }
            let chosen = if record.to_move() == winner {
                self.solver
                    .winning_moves(position)?
                    .first()
                    .expect("the winner keeps the win")
            } else if let Some((number, reply)) = replies.next() {
                if !position.moves().contains(reply) {
                    let legal = self.game_phrase(position, "legal")?;
                    invalid!("reply {number}, `{reply}`, is illegal at `{position}`. {legal}");
                }
                reply.clone()
            } else {
                Strength::Perfect.choose(position, crate::random::DEFAULT_SEED, &mut self.solver)?
            };
            record.push(chosen);
        }
        if let Some((number, reply)) = replies.next() {
            invalid!(
                "the game is over before reply {number}, `{reply}`; remove it and any after it"
            );
        }
        let turns = self.review_with_reasons(&record)?;
        self.templates.document(
            "explanation.txt#whole-game",
            &json!({ "turns": turns, "winner": winner }),
        )
    }
}
