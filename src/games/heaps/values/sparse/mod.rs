//! Long tables of Grundy values for take-and-break games, by the sparse-space method
//! (Berlekamp, Conway and Guy, *Winning Ways*, chapter 4).
//!
//! In many games a mask sorts the values into common ones and rare ones, in such a way that two
//! common values add up to a rare one. A split is then worth a common value only if one of its
//! parts is rare, and such splits are few. The other splits are tried just until every rare value
//! below the first missing common one has turned up, beginning with a list of likely parts, the
//! probes. The mask and the probes decide the speed, never the values.

mod space;
mod splits;
#[cfg(test)]
mod tests;

use super::{LEAVES_NOTHING, LEAVES_ONE_ROW, LEAVES_TWO_ROWS};
use space::Space;
use splits::Splits;

/// Below this many heaps, looking for a mask costs more than it saves.
const FIRST_REVIEW: usize = 128;
/// One heap in this many reorders the probes. It is a prime that divides few periods.
const LEARN_EVERY: usize = 127;
/// The steps that a heap costs before any move is tried.
const HEAP_STEPS: u64 = 30;

/// The Grundy values of a take-and-break game's heaps, from heap 0 up.
#[derive(Debug, Clone)]
pub struct Sparse {
    /// The numbers of coins whose taking may leave nothing, one heap, and two heaps.
    emptying: Vec<usize>,
    shrinking: Vec<usize>,
    splitting: Vec<usize>,
    unequal: bool,
    values: Vec<u32>,
    /// One flag a value, for the options of the next heap. The length is a power of two above
    /// every value so far, so no nim-sum falls outside.
    options: Vec<u8>,
    /// The splits of `coins` coins are at `coins % len`, where every digit that needs them finds them.
    recent: Vec<Splits>,
    /// None while no mask pays.
    space: Option<Space>,
    next_review: usize,
    work: u64,
}

impl Sparse {
    /// `digits[k]` is the octal digit for taking k coins; `digits[0]` is 0 or 4.
    /// With `unequal` a heap never splits into equal parts (Grundy's game is `[4]` with `unequal`).
    pub fn new(digits: &[u8], unequal: bool) -> Self {
        let with = |flag: u8, least: usize| -> Vec<usize> {
            (least..digits.len())
                .filter(|&taken| digits[taken] & flag != 0)
                .collect()
        };
        Self {
            emptying: with(LEAVES_NOTHING, 1),
            shrinking: with(LEAVES_ONE_ROW, 1),
            splitting: with(LEAVES_TWO_ROWS, 0),
            unequal,
            values: Vec::new(),
            options: vec![0; 8],
            recent: vec![Splits::default(); digits.len().next_power_of_two()],
            space: None,
            next_review: FIRST_REVIEW,
            work: 0,
        }
    }

    /// Computes on until there are `count` values or `work()` has passed `max_work`.
    /// It may be called again and again.
    pub fn extend(&mut self, count: usize, max_work: u64) {
        while self.values.len() < count && self.work <= max_work {
            let heap = self.values.len();
            if heap == self.next_review && !self.splitting.is_empty() {
                self.review_space();
            }
            let value = self.value_of(heap);
            self.values.push(value as u32);
            if let Some(space) = &mut self.space {
                space.note(heap, value as u32);
            }
            if value == self.options.len() {
                self.options.resize(2 * value, 0);
                self.recent.fill_with(Splits::default);
            }
        }
    }

    pub fn values(&self) -> &[u32] {
        &self.values
    }

    /// Steps so far: about a nanosecond each in a release build, and the same on every platform
    /// and however the calls were cut up.
    pub fn work(&self) -> u64 {
        self.work
    }

    fn review_space(&mut self) {
        self.space = Space::best(
            &self.values,
            self.options.len(),
            &self.splitting,
            &mut self.work,
        );
        // These were begun with the old mask's rare heaps.
        self.recent.fill_with(Splits::default);
        self.next_review += self.next_review / 2;
    }

    fn value_of(&mut self, heap: usize) -> usize {
        let Self {
            values,
            options,
            recent,
            work,
            ..
        } = self;
        options.fill(0);
        options[0] = u8::from(self.emptying.binary_search(&heap).is_ok());
        for &taken in &self.shrinking {
            if taken < heap {
                options[values[heap - taken] as usize] = 1;
            }
        }
        let mut splitting = &self.splitting[..];
        while let [fewer @ .., most] = splitting
            && most + 2 > heap
        {
            splitting = fewer;
        }
        let slot = recent.len() - 1;
        for &taken in splitting {
            let (coins, splits) = (heap - taken, &mut recent[(heap - taken) & slot]);
            if splits.coins() != coins {
                splits.begin(coins, self.unequal, options.len());
                *work += match &self.space {
                    Some(space) => splits.try_rare(values, space),
                    None => splits.try_in_order(values, coins),
                };
            }
        }
        let sets = 1 + splitting.len();
        *work += HEAP_STEPS + (self.shrinking.len() + sets * options.len() / 8) as u64;

        let mut least = 0;
        loop {
            least = least_missing(least, options, |word| {
                let mut found = 0;
                for &taken in splitting {
                    found |= recent[(heap - taken) & slot].word(word);
                }
                found
            });
            let space = match &mut self.space {
                Some(space) if least < options.len() && space.is_rare(heap, least as u32) => space,
                _ => return least,
            };
            // The digits take turns, as a value that one of them never gives may be easy for another.
            'search: loop {
                let mut tried = 0;
                for &taken in splitting {
                    let splits = &mut recent[(heap - taken) & slot];
                    let steps = splits.try_more(values, space);
                    *work += steps + 1;
                    tried += steps;
                    if splits.has(least) {
                        // Some values come of only a few parts, which are needed again and again.
                        if heap.is_multiple_of(LEARN_EVERY)
                            && let Some(part) = splits.part_giving(values, space, least)
                            && 2 * part + slot < heap
                        {
                            space.promote(part, values[part]);
                        }
                        break 'search;
                    }
                }
                if tried == 0 {
                    return least;
                }
            }
        }
    }
}

/// The least value that neither `flags` nor `more_flags` holds, given that it is `from` or more.
/// Flags are read in words of eight.
fn least_missing(from: usize, flags: &[u8], more_flags: impl Fn(usize) -> u64) -> usize {
    let words = flags.as_chunks().0;
    let mut word = from / 8;
    while word < words.len() {
        let found = u64::from_le_bytes(words[word]) | more_flags(word);
        let missing = found ^ u64::from_le_bytes([1; 8]);
        if missing != 0 {
            return 8 * word + missing.trailing_zeros() as usize / 8;
        }
        word += 1;
    }
    flags.len()
}
