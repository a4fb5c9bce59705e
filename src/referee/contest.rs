//! Games between two players.

use serde::Serialize;

use super::examiner::MAX_SLOW_FAULTS;
use super::exercise::MAX_COINS_IN_A_GAME;
use super::judge::Exchange;
use super::positions::Chooser;
use super::{Exercise, Fault, FaultKind, Player, Reply, Verdict};
use crate::error::{Result, invalid};
use crate::explain::{Described, Explainer, Record, Side, Turn};
use crate::games::{Move, MoveSet, Position};
use crate::random::Random;
use crate::solve::{Outcome, Solver};

/// One game, played out or forfeited.
#[derive(Serialize)]
pub struct Contest {
    pub start: Position,
    pub moves: Vec<Move>,
    pub winner: Side,
    /// Why the loser made no legal move, if that is how the game ended.
    pub forfeit: Option<Forfeit>,
    #[serde(skip)]
    pub record: Record,
}

#[derive(Clone, Serialize)]
pub struct Forfeit {
    pub verdict: Verdict,
    pub answer: Option<String>,
    pub fault: Option<Fault>,
}

/// For the `game` figure, which follows the loser's `side`, and for `check/match.txt#ending`.
#[derive(Serialize)]
pub struct DescribedContest {
    start: Described,
    turns: Vec<Turn>,
    side: Side,
    names: [String; 2],
    order: [String; 2],
    winner: String,
    loser: String,
    forfeit: Option<Forfeit>,
}

impl Exercise {
    /// Starts like those of the exercise's own games, all different while that can be, and one in
    /// four of them lost for the first player.
    pub fn starts(&self, count: usize, seed: u64) -> Result<Vec<Position>> {
        let ranged = || self.stages.iter().filter(|it| !it.positions.is_empty());
        let Some(stage) = (ranged().find(|it| it.kind.plays_games())).or(ranged().next()) else {
            invalid!(
                "`{}` has no ranges of positions to start games from",
                self.name
            );
        };
        let solver = &mut Solver::default();
        let mut chooser = Chooser::new(&self.game, stage, solver, Random::new(seed, "starts"));
        let mut starts: Vec<Position> = Vec::new();
        for index in 0..count {
            let wanted = if index % 4 == 3 {
                Outcome::P
            } else {
                Outcome::N
            };
            let mut start = chooser.sample(index, wanted)?;
            for _ in 0..20 {
                if starts.iter().any(|earlier| earlier.state == start.state) {
                    start = chooser.sample(index, wanted)?;
                }
            }
            starts.push(start);
        }
        Ok(starts)
    }
}

impl Contest {
    /// `players` are in the order in which they move. `watch` sees each move as it is made.
    pub fn play(
        start: &Position,
        players: [&mut dyn Player; 2],
        mut watch: impl FnMut(&Record) -> Result<()>,
    ) -> Result<Self> {
        if start.is_finished() || start.size() > MAX_COINS_IN_A_GAME.into() {
            invalid!(
                "a game must start with a move to make, and with at most {MAX_COINS_IN_A_GAME} coins"
            );
        }
        let mut record = Record::new(start.clone());
        let (winner, forfeit) = loop {
            if let Some(winner) = record.winner() {
                break (winner, None);
            }
            let turn = record.moves().len();
            let reply = players[turn % 2].ask(&record.now().line());
            // Only legality matters here, so nothing is solved.
            let exchange = Exchange::judge(record.now().clone(), MoveSet::default(), reply);
            let Some(made) = exchange.made else {
                let forfeit = Forfeit {
                    verdict: exchange.verdict,
                    answer: exchange.answer(),
                    fault: exchange.reply.err(),
                };
                break (Side::at(turn + 1), Some(forfeit));
            };
            record.push(made);
            watch(&record)?;
        };
        Ok(Self {
            start: start.clone(),
            moves: record.moves().to_vec(),
            winner,
            forfeit,
            record,
        })
    }

    /// `names` are in the order of play.
    pub fn describe(
        &self,
        names: [&str; 2],
        explainer: &mut Explainer,
    ) -> Result<DescribedContest> {
        let [winner, loser] =
            [self.winner, self.winner.other()].map(|side| names[side as usize].to_owned());
        Ok(DescribedContest {
            start: explainer.describe(&self.start)?,
            turns: explainer.review(&self.record)?,
            side: self.winner.other(),
            names: [loser.clone(), winner.clone()],
            order: names.map(String::from),
            winner,
            loser,
            forfeit: self.forfeit.clone(),
        })
    }
}

/// A player for many games. One that keeps its opponents waiting forfeits the rest at once.
pub struct Contender {
    player: Box<dyn Player>,
    slow_faults: Vec<Fault>,
}

impl Contender {
    pub fn new(player: Box<dyn Player>) -> Self {
        Self {
            player,
            slow_faults: Vec::new(),
        }
    }
}

impl Player for Contender {
    fn ask(&mut self, line: &str) -> Reply {
        if let Some(fault) = self.slow_faults.get(MAX_SLOW_FAULTS - 1) {
            return Err(fault.clone());
        }
        let reply = self.player.ask(line);
        if let Err(fault) = &reply
            && fault.kind != FaultKind::Crash
        {
            self.slow_faults.push(fault.clone());
        }
        reply
    }
}
