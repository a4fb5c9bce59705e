//! A few dozen tiny positions, solved, on which a guess at a call is tried.

use std::collections::BTreeSet;

use super::call::Setting;
use crate::games::{Move, MoveSet, Position, Space};
use crate::random::Random;
use crate::referee::{Exercise, protocol};
use crate::solve::Solver;

/// This many come first, all won and of middling size, so that a wrong guess is soon dropped.
pub const OPENING: usize = 6;
const WON: usize = 32;
/// Won by ending the game, or all but: even a clamp finds these.
const NEARLY_OVER: usize = 6;
const LOST: usize = 10;
const SAMPLES: usize = 60;
const MAX_LIMIT: u64 = 5;
const MAX_HEAP: u64 = 7;

/// The ranges of an exercise's stages.
pub struct Ranges(Vec<Space>);

#[derive(Clone)]
pub struct Probe {
    pub position: Position,
    pub state: Vec<i64>,
    pub winning: MoveSet,
    /// The moves that would win if the game had the other ending.
    pub otherwise_winning: MoveSet,
}

impl Ranges {
    pub fn of(exercise: &Exercise) -> Self {
        let mut spaces: Vec<Space> = Vec::new();
        for stage in &exercise.stages {
            spaces.extend(&stage.positions);
            if exercise.game.layout().is_list_of_heaps() {
                for position in stage
                    .particular_positions(&exercise.game)
                    .unwrap_or_default()
                {
                    let count = position.state.len() as u64;
                    spaces.push(Space::coins(1, MAX_HEAP).in_heaps(count, count));
                }
            }
        }
        if spaces.is_empty() {
            spaces.push(Space::coins(1, MAX_HEAP));
        }
        Self(spaces)
    }

    pub fn has_heaps(&self, count: usize) -> bool {
        let counts = |space: &Space| space.heaps.map_or(1..=1, |it| it.0..=it.1);
        self.0.iter().any(|it| counts(it).contains(&(count as u64)))
    }
}

impl Probe {
    /// The move, if these numbers are a legal one here.
    pub fn legal(&self, numbers: &[i64]) -> Option<Move> {
        let given = protocol::as_move(numbers)?;
        let fits = self.position.moves().has_width(given.0.len());
        fits.then(|| self.position.legal(given))?
    }

    pub fn is_right(&self, made: &Move) -> bool {
        self.winning.is_empty() || self.winning.contains(made)
    }

    pub fn is_nearly_over(&self) -> bool {
        let last = u128::from(self.position.ending.last_pile());
        let ends = |made: Move| self.position.after(&made).size() <= last;
        self.winning.first().is_some_and(ends)
    }
}

impl Setting {
    /// The numbers of heaps with which to try a function, the likeliest first.
    pub fn heap_counts(&self) -> Vec<Option<usize>> {
        let counts = [3, 4, 2, 5, 1, 6, 7, 8].into_iter();
        let counts = counts.filter(|&it| self.layout.is_plain_heaps() && self.ranges.has_heaps(it));
        let counts: Vec<_> = counts.map(Some).collect();
        if counts.is_empty() {
            vec![None]
        } else {
            counts
        }
    }

    /// Always the same for one exercise. A game with few tiny positions repeats them.
    pub fn probes(&self, heaps: Option<usize>) -> Vec<Probe> {
        let mut random = Random::new(0, "probes");
        let mut solver = Solver::default();
        let mut solved = |position: Position| {
            let other = Position {
                ending: position.ending.other(),
                ..position.clone()
            };
            Some(Probe {
                state: position.state.iter().map(|&it| it.cast_signed()).collect(),
                winning: solver.winning_moves(&position).ok()?,
                otherwise_winning: solver.winning_moves(&other).unwrap_or_default(),
                position,
            })
        };
        let tiny = self.tiny_positions(heaps, &mut random);
        let pool: Vec<Probe> = tiny.into_iter().filter_map(&mut solved).collect();
        let some = |count: usize, is_wanted: &dyn Fn(&Probe) -> bool| -> Vec<Probe> {
            pool.iter()
                .filter(|it| is_wanted(it))
                .cycle()
                .take(count)
                .cloned()
                .collect()
        };
        let is_test = |it: &Probe| (1..it.position.moves().count()).contains(&it.winning.count());
        let mut won = some(WON, &|it| is_test(it) && !it.is_nearly_over());
        won.sort_by_key(|it| it.position.size());
        let middle = (won.len() / 4..won.len()).step_by(2).take(OPENING);
        let mut probes: Vec<Probe> = middle.map(|at| won[at].clone()).collect();
        won.extend(some(NEARLY_OVER, &|it| is_test(it) && it.is_nearly_over()));
        won.extend(some(LOST, &|it| it.winning.is_empty()));
        won.sort_by_key(|it| it.position.size());
        probes.extend(won);
        probes
    }

    /// Those met in random games from small starts, shuffled.
    fn tiny_positions(&self, heaps: Option<usize>, random: &mut Random) -> Vec<Position> {
        let mut seen = BTreeSet::new();
        let mut found = Vec::new();
        let spaces = self
            .ranges
            .0
            .iter()
            .map(|&space| self.narrowed(space, heaps));
        for space in spaces.cycle().take(SAMPLES) {
            let Ok(mut position) = space.sample(&self.game, random) else {
                continue;
            };
            while let Some(made) = position.moves().choose(random) {
                let next = position.after(&made);
                if seen.insert(position.state.clone()) {
                    found.push(position);
                }
                position = next;
            }
        }
        // Small enough for a search that remembers nothing.
        let largest = match self.layout.limit_key() {
            Some(_) if found.len() < SAMPLES => 18,
            Some(_) => 14,
            None if self.layout.is_pile() => 24,
            None => 10,
        };
        found.sort_by_key(Position::size);
        let tiny = found.partition_point(|it| it.size() <= largest);
        found.truncate(if self.layout.is_pile() {
            tiny
        } else {
            tiny.max(SAMPLES)
        });
        random.shuffle(&mut found);
        found.truncate(3 * SAMPLES);
        found
    }

    fn narrowed(&self, mut space: Space, heaps: Option<usize>) -> Space {
        if self.layout.is_pile() {
            space.coins = Space::coins(8, 24).coins;
        } else if self.layout.counts_coins() {
            let largest = if heaps == Some(1) { 24 } else { MAX_HEAP };
            space.coins = Space::coins(1, largest).coins;
        } else {
            space = self.layout.tiny(space);
        }
        if let Some(limit) = space.max.as_mut().filter(|it| it.0 < it.1) {
            (limit.0, limit.1) = (2, MAX_LIMIT);
        }
        match (heaps, space.heaps) {
            (Some(count), _) => space.in_heaps(count as u64, count as u64),
            (None, Some(span)) if self.layout.is_list_of_heaps() => {
                space.in_heaps(span.0.min(4), span.1.min(4))
            }
            _ => space,
        }
    }
}
