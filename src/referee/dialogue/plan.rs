//! The games that a stage plays: where each starts, and how the human behaves.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::played::is_last_coin;
use super::probe::Probe;
use super::script::{Dialogue, Opening};
use crate::error::{Result, invalid};
use crate::explain::Record;
use crate::games::{Game, Move, Position, State};
use crate::random::Random;
use crate::referee::exercise::{Stage, StageKind};
use crate::referee::positions::Chooser;
use crate::solve::{Outcome, Solver};

const SAMPLING_TRIES: usize = 500;
const MAX_MOVES_EXPLORED: usize = 100;

#[derive(Clone)]
pub enum Style {
    Perfect,
    Random,
    /// The least and the most that the rules allow.
    Extreme,
    /// Away from these positions, which lead to nothing new.
    Exploring(Arc<BTreeSet<State>>),
}

#[derive(Clone)]
pub struct Plan {
    pub opening: Opening,
    pub style: Style,
    pub probe: Option<Probe>,
    pub seed: u64,
    /// Another round has the program's same lots, and other moves of the human's.
    pub round: u64,
    /// The game is left after this many of the computer's moves, unless it is losing, which is rare.
    pub max_turns: usize,
    /// An illegal move must be met with the question again, and not just go unplayed.
    pub must_ask_again: bool,
    /// The computer hangs when it is lost, so the game is left before it comes to that.
    pub spares_the_computer: bool,
    /// Many programs hang once the game is over, so only a few games have the human's last move.
    pub types_the_last_move: bool,
}

impl Plan {
    pub fn new(opening: Opening, style: Style, seed: u64) -> Self {
        Self {
            opening,
            style,
            probe: None,
            seed,
            round: 0,
            max_turns: usize::MAX,
            must_ask_again: true,
            spares_the_computer: false,
            types_the_last_move: false,
        }
    }

    pub fn human(&self) -> Random {
        Random::new(self.seed ^ self.round, "human")
    }

    /// The human's next move in an unfinished game.
    pub fn choose(
        &self,
        record: &Record,
        solver: &mut Solver,
        random: &mut Random,
    ) -> Result<Move> {
        let legal = record.now().moves();
        let wished = match (&self.opening.first_move, &self.style) {
            (_, Style::Exploring(explored)) => {
                let mut moves = open_moves(record.now(), explored);
                random.shuffle(&mut moves);
                moves.pop()
            }
            (Some(first), _) if record.moves().is_empty() && legal.contains(first) => {
                Some(first.clone())
            }
            // If a lost human always took 1, a computer that always takes the most would win.
            (_, Style::Perfect) => solver
                .winning_moves(record.now())?
                .choose(random)
                .or(legal.first().filter(|_| self.probe.is_some())),
            (_, Style::Extreme) if record.moves().len() < 2 => legal.first(),
            (_, Style::Extreme) if random.chance(3, 4) => legal.nth(legal.count() - 1),
            _ => None,
        };
        Ok(wished
            .or_else(|| legal.choose(random))
            .expect("the game is not finished"))
    }
}

/// The human's moves that may lead the computer to something new.
pub fn open_moves(now: &Position, explored: &BTreeSet<State>) -> Vec<Move> {
    let is_open = |left: &Position| {
        !left.is_finished() && !is_last_coin(left) && !explored.contains(&left.state)
    };
    let moves = now.moves();
    let moves = moves.iter().take(MAX_MOVES_EXPLORED);
    moves.filter(|it| is_open(&now.after(it))).collect()
}

pub fn plans(dialogue: &Dialogue, game: &Game, stage: &Stage, random: Random) -> Result<Vec<Plan>> {
    let solver = &mut Solver::default();
    let mut chooser = Chooser::new(game, stage, solver, random);
    let mut plans = Vec::new();
    for position in stage.particular_positions(game)? {
        let Some(opening) = dialogue.opening_for(game, &position) else {
            invalid!("this dialogue cannot put the computer to move in `{position}`");
        };
        plans.push(Plan::new(opening, Style::Perfect, 0));
    }
    let has_heaps = game.layout().is_plain_heaps();
    // A computer that is smart only by chance needs more games for the same evidence.
    let has_modes = stage.kind == StageKind::ComputerStrategy && !dialogue.smart.is_empty();
    for index in (0..stage.count() << u8::from(has_modes)).filter(|_| !stage.positions.is_empty()) {
        let is_probing = stage.kind == StageKind::RefusesIllegal;
        let probe = is_probing.then(|| Probe::for_game(index, has_heaps));
        let is_human_first = index % 2 == 1 || probe == Some(Probe::WholePile);
        let (style, can_human_win) = match stage.kind {
            StageKind::AcceptsLegal => (Style::Extreme, true),
            StageKind::RefusesIllegal => (Style::Perfect, true),
            StageKind::ChoosesWhoStarts => (Style::Perfect, true),
            StageKind::ComputerStrategy if index / 2 % 3 == 1 => (Style::Random, false),
            StageKind::ComputerStrategy => (Style::Perfect, index / 2 % 4 == 3),
            _ => (Style::Perfect, index / 2 % 2 == 1),
        };
        let outcome = if can_human_win == is_human_first {
            Outcome::N
        } else {
            Outcome::P
        };
        let mut start = chooser.sample(index / 2, outcome)?;
        // A sample may come from the middle of a game, with a limit that cannot be typed.
        if game.layout().limit_key().is_some() && !dialogue.sets("max") {
            start = game.position(&start.state[..1]).unwrap_or(start);
        }
        let opening = Opening::new(start, is_human_first);
        let opening = match probe {
            Some(Probe::OverTheCoins) if !has_heaps => {
                short_of_coins(game, stage, &mut chooser.random)?.unwrap_or(opening)
            }
            _ => opening,
        };
        let seed = chooser.random.between(0, u64::MAX);
        plans.push(Plan {
            probe,
            ..Plan::new(opening, style, seed)
        });
    }
    Ok(plans)
}

/// An opening that leaves the human fewer coins than the limit, which good play seldom does.
fn short_of_coins(game: &Game, stage: &Stage, random: &mut Random) -> Result<Option<Opening>> {
    let is_short = |position: &Position| position.state[0] > 0 && position.is_below_its_limit();
    for space in stage.positions.iter().cycle().take(SAMPLING_TRIES) {
        let start = space.sample(game, random)?;
        let is_human_first = is_short(&start);
        let is_forced =
            !start.is_finished() && start.moves().iter().all(|it| is_short(&start.after(&it)));
        if is_human_first || is_forced {
            return Ok(Some(Opening::new(start, is_human_first)));
        }
    }
    Ok(None)
}
