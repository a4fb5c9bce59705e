//! The Grundy values of single heaps, computed as far as they are needed and then remembered.

mod period;
mod sparse;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

pub use period::{Period, Proof};
use sparse::Sparse;

pub const MAX_VALUES: u64 = 1 << 20;
/// In the steps of [`Sparse::work`]. It allows a million values of 0.6.
const MAX_WORK: u64 = 4_000_000_000;
/// It allows the proofs for 0.16 and 0.56.
pub const MAX_WORK_FOR_A_PERIOD: u64 = 500_000_000;
const FIRST_COUNT: usize = 64;
/// Of long sequences, and of short ones. Enough for every game of a sum.
const MAX_REMEMBERED: usize = 10;
const MAX_SHORT_LENGTH: usize = 1 << 14;

/// The flags of an octal digit: what a move may leave of its row, or heap.
pub const LEAVES_NOTHING: u8 = 1;
pub const LEAVES_ONE_ROW: u8 = 2;
pub const LEAVES_TWO_ROWS: u8 = 4;

/// What may be done to one heap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Recipe {
    /// Take one of these numbers, which rise.
    Subtraction(Vec<u64>),
    /// The digit for taking 0, 1, 2, … coins.
    Octal(Vec<u8>),
    UnequalSplits,
}

/// The values from heap 0 up, as far as they are known.
#[derive(Default)]
pub struct Values {
    table: Vec<u32>,
    pub period: Option<Period>,
}

impl Values {
    pub fn get(&self, heap: u64) -> Option<u64> {
        let place = self.period.map_or(heap, |period| period.reduce(heap));
        let value = self.table.get(usize::try_from(place).ok()?)?;
        Some((*value).into())
    }

    /// How many were computed one by one.
    pub fn count(&self) -> u64 {
        self.table.len() as u64
    }
}

pub struct Sequence {
    pub recipe: Recipe,
    progress: Mutex<Progress>,
    /// Outside the lock, which is held while values are computed.
    is_long: AtomicBool,
}

struct Progress {
    known: Arc<Values>,
    /// Only for games whose heaps split.
    sparse: Option<Sparse>,
}

impl Sequence {
    /// Every position of a game is read afresh from its notation, so the last few are kept.
    pub fn of(recipe: Recipe) -> Arc<Self> {
        static RECENT: Mutex<Vec<Arc<Sequence>>> = Mutex::new(Vec::new());
        let mut recent = RECENT.lock().unwrap_or_else(PoisonError::into_inner);
        let sequence = match recent.iter().position(|known| known.recipe == recipe) {
            Some(place) => recent.remove(place),
            None => Arc::new(Self::new(recipe)),
        };
        recent.insert(0, sequence.clone());
        forget_surplus(&mut recent);
        sequence
    }

    fn new(recipe: Recipe) -> Self {
        let sparse = match &recipe {
            Recipe::Subtraction(_) => None,
            Recipe::Octal(digits) => Some(Sparse::new(digits, false)),
            Recipe::UnequalSplits => Some(Sparse::new(&[4], true)),
        };
        let known = Arc::default();
        Self {
            recipe,
            progress: Mutex::new(Progress { known, sparse }),
            is_long: AtomicBool::new(false),
        }
    }

    /// The values, as far as `heap` unless that is out of reach.
    pub fn up_to(&self, heap: u64) -> Arc<Values> {
        if heap < MAX_VALUES {
            self.compute(heap, MAX_WORK)
        } else {
            self.with_period(MAX_WORK_FOR_A_PERIOD)
        }
    }

    /// The values, with their period if `max_work` proves one.
    pub fn with_period(&self, max_work: u64) -> Arc<Values> {
        match self.proof() {
            Some(_) => self.compute(MAX_VALUES - 1, max_work),
            None => self.compute(0, max_work),
        }
    }

    /// The argument that could prove a period, and the largest take.
    fn proof(&self) -> Option<(Proof, u64)> {
        match &self.recipe {
            Recipe::Subtraction(takes) => Some((Proof::Window, *takes.last()?)),
            Recipe::Octal(digits) => Some((Proof::GuySmith, digits.len() as u64 - 1)),
            Recipe::UnequalSplits => None,
        }
    }

    fn compute(&self, heap: u64, max_work: u64) -> Arc<Values> {
        let mut progress = self.progress.lock().unwrap_or_else(PoisonError::into_inner);
        let Progress { known, sparse } = &mut *progress;
        while known.get(heap).is_none() && sparse.as_ref().is_none_or(|it| it.work() <= max_work) {
            let count = next_count(known.table.len());
            self.is_long
                .store(count > MAX_SHORT_LENGTH, Ordering::Relaxed);
            let table = match (&self.recipe, sparse.as_mut()) {
                (Recipe::Subtraction(takes), _) => subtraction_values(&known.table, takes, count),
                (_, sparse) => sparse.map_or_else(Vec::new, |sparse| {
                    sparse.extend(count, max_work);
                    sparse.values().to_vec()
                }),
            };
            let period = self
                .proof()
                .and_then(|(proof, take)| Period::proved_by(&table, proof, take));
            *known = Arc::new(Values { table, period });
        }
        known.clone()
    }
}

/// Long and short are counted apart, or a few cheap games would push out a dear one.
fn forget_surplus(recent: &mut Vec<Arc<Sequence>>) {
    let mut kept = [0, 0];
    recent.retain(|known| {
        let alike = &mut kept[usize::from(known.is_long.load(Ordering::Relaxed))];
        *alike += 1;
        *alike <= MAX_REMEMBERED
    });
}

/// A period is looked for at each power of two, and where values are dear at three counts between.
fn next_count(count: usize) -> usize {
    let doubled = (count + 1).next_power_of_two().max(FIRST_COUNT);
    match doubled / 8 {
        step if step >= 1 << 16 => (count + 1).next_multiple_of(step),
        _ => doubled,
    }
}

/// There are at most 127 takes, so the values of a heap's options fit in one word.
fn subtraction_values(known: &[u32], takes: &[u64], count: usize) -> Vec<u32> {
    let mut values = known.to_vec();
    for heap in known.len()..count {
        let left = takes
            .iter()
            .map_while(|&take| heap.checked_sub(take as usize));
        let reached = left.fold(0u128, |reached, left| reached | 1 << values[left]);
        values.push(reached.trailing_ones());
    }
    values
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_sequences_do_not_push_out_a_long_one() {
        let computed = |recipe, heap| {
            let sequence = Arc::new(Sequence::new(recipe));
            sequence.up_to(heap);
            sequence
        };
        let mut recent: Vec<_> = (1..30)
            .map(|take| computed(Recipe::Subtraction(vec![take]), 100))
            .collect();
        recent.push(computed(Recipe::Octal(vec![0, 1, 6]), 20_000));
        forget_surplus(&mut recent);
        assert_eq!(recent.len(), MAX_REMEMBERED + 1);
        assert_eq!(recent[MAX_REMEMBERED].recipe, Recipe::Octal(vec![0, 1, 6]));
    }
}
