//! Choosing the positions that a stage asks.

use std::collections::BTreeSet;

use super::exercise::{MAX_TRIALS, Stage, StageKind};
use crate::error::{Result, invalid};
use crate::games::{Game, HeapOrder, Position, Space, State};
use crate::random::Random;
use crate::solve::{Outcome, Solver};

const SAMPLING_TRIES: usize = 200;

pub struct Chooser<'a> {
    pub game: &'a Game,
    pub stage: &'a Stage,
    pub solver: &'a mut Solver,
    pub random: Random,
}

/// Orders positions from the one that is quickest to understand.
pub fn smallness(position: &Position) -> (u128, usize, State) {
    (
        position.size(),
        position.state.len(),
        position.state.clone(),
    )
}

/// How much a position gives a search to do. A large limit makes work too, even on a small pile.
pub fn work(position: &Position) -> u128 {
    let numbers = position.state.iter().map(|&number| u128::from(number));
    position.size().max(numbers.sum())
}

/// Every unfinished position that can arise from `start`, itself included.
pub fn reachable(start: Position) -> Result<Vec<Position>> {
    let mut seen = BTreeSet::from([start.state.clone()]);
    let (mut found, mut unvisited) = (Vec::new(), vec![start]);
    let mut moves_tried = 0;
    while let Some(position) = unvisited.pop() {
        for legal in position.moves().iter() {
            let next = position.after(&legal);
            moves_tried += 1;
            if seen.len() > MAX_TRIALS || moves_tried > 20 * MAX_TRIALS {
                invalid!("too many positions can arise from that start; choose a smaller one");
            }
            if seen.insert(next.state.clone()) {
                unvisited.push(next);
            }
        }
        found.extend(Some(position).filter(|it| !it.is_finished()));
    }
    Ok(found)
}

impl<'a> Chooser<'a> {
    pub fn new(game: &'a Game, stage: &'a Stage, solver: &'a mut Solver, random: Random) -> Self {
        Self {
            game,
            stage,
            solver,
            random,
        }
    }

    /// The positions of a stage that plays no games: different, unfinished, and smallest first.
    pub fn questions(&mut self) -> Result<Vec<Position>> {
        let count = self.stage.count();
        let mut positions = Vec::new();
        match self.stage.kind {
            _ if self.stage.positions.is_empty() => {}
            StageKind::EveryPosition => {
                for space in &self.stage.positions {
                    positions.extend(space.all(self.game, HeapOrder::Matters)?);
                }
            }
            // Won positions only: a program that fails when lost still speaks the protocol.
            StageKind::Protocol => {
                for index in 0..count {
                    positions.push(self.sample(index, Outcome::N)?);
                }
            }
            _ => {
                for index in 0..count.div_ceil(3) {
                    let lost = self.sample(index, Outcome::P)?;
                    let won = self.sample(index, Outcome::N)?;
                    let base = if self.random.chance(1, 2) {
                        &lost
                    } else {
                        &won
                    };
                    positions.extend(self.neighbour(self.space(index), base)?);
                    positions.extend([lost, won]);
                }
                positions.truncate(count);
                if self.stage.kind == StageKind::SampledPositions {
                    positions.extend(self.beside_landmarks()?);
                }
            }
        }
        positions.extend(self.stage.particular_positions(self.game)?);
        positions.retain(|position| !position.is_finished());
        positions.sort_by_cached_key(smallness);
        positions.dedup_by(|one, other| one.state == other.state);
        if positions.is_empty() {
            invalid!("every position in the stage's ranges is a finished game");
        }
        Ok(positions)
    }

    fn space(&self, index: usize) -> Space {
        self.stage.positions[index % self.stage.positions.len()]
    }

    /// An unfinished position with the wanted outcome, or failing that with the other.
    pub fn sample(&mut self, index: usize, wanted: Outcome) -> Result<Position> {
        let space = self.space(index);
        let mut fallback = None;
        for attempt in 0..SAMPLING_TRIES {
            let mut position = space.sample(self.game, &mut self.random)?;
            // Large lost positions are too rare to draw, but every winning move leaves one.
            if wanted == Outcome::P
                && attempt >= 20
                && let Some(winning) = self
                    .solver
                    .winning_moves(&position)?
                    .choose(&mut self.random)
            {
                position = position.after(&winning);
            }
            if position.is_finished() || !space.bounds(&position) {
                continue;
            }
            if self.solver.outcome(&position)? == wanted {
                return Ok(position);
            }
            fallback = Some(position);
        }
        match fallback {
            Some(position) => Ok(position),
            None => invalid!("every position in the stage's ranges is a finished game"),
        }
    }

    /// A position one step from `base`, or with the limit just at or below the winning take.
    fn neighbour(&mut self, space: Space, base: &Position) -> Result<Option<Position>> {
        let layout = self.game.layout();
        let mut line = base.state.clone();
        let winning = self.solver.winning_moves(base)?.first();
        match (space.limit_span(self.game), winning) {
            _ if !layout.counts_coins() => return Ok(None),
            (Some(span), Some(winning)) => {
                line[1] = (winning.numbers()[0] - self.random.between(0, 1)).clamp(span.0, span.1);
            }
            _ => {
                let place = self.place_of_coins(&line);
                let least = layout.least_heap();
                line[place] = (line[place] + 2 * self.random.between(0, 1))
                    .saturating_sub(1)
                    .clamp(least, space.coins.1.max(least));
            }
        }
        Ok(Some(self.game.position_from_line(&line)?))
    }

    fn place_of_coins(&mut self, line: &[u64]) -> usize {
        if self.game.layout().is_pile() {
            0
        } else {
            self.random.index(line.len())
        }
    }

    /// Positions with a heap at, or next to, a special number or the top of its range.
    fn beside_landmarks(&mut self) -> Result<Vec<Position>> {
        let layout = self.game.layout();
        let mut positions = Vec::new();
        for space in self
            .stage
            .positions
            .iter()
            .filter(|_| layout.counts_coins())
        {
            let landmarks = (self.game.family.landmarks)(space.coins.1)
                .into_iter()
                .chain([space.coins.1]);
            let sizes =
                landmarks.flat_map(|landmark| [landmark.saturating_sub(1), landmark, landmark + 1]);
            for size in sizes.filter(|&size| space.coins.contains(size)) {
                let mut line = space.sample(self.game, &mut self.random)?.state;
                if layout.is_pile() && space.limit_span(self.game).is_none() {
                    line.truncate(1);
                }
                let place = self.place_of_coins(&line);
                line[place] = size;
                positions.push(self.game.position_from_line(&line)?);
            }
        }
        Ok(positions)
    }
}
