//! Games on several heaps, of which a move changes one. The value of a position is the nim-sum of
//! the values of its heaps.

pub mod grundy;
pub mod lasker;
pub mod octal;
mod rows;
pub mod subtraction;
pub mod values;
mod working;

use super::values::{MAX_VALUES, Period, Sequence};
use super::{Hurdle, MoveSet, nim_sum};
use crate::error::{Error, Result};
use crate::refusals::worded;

fn largest(heaps: &[u64]) -> u64 {
    heaps.iter().copied().max().unwrap_or(0)
}

/// A position whose heaps can all be valued.
pub struct Valued<'a> {
    heaps: &'a [u64],
    value: Box<dyn Fn(u64) -> u64>,
    period: Option<Period>,
}

impl<'a> Valued<'a> {
    fn by_table(sequence: &Sequence, heaps: &'a [u64]) -> Result<Self> {
        let heap = largest(heaps);
        let values = sequence.up_to(heap);
        if values.get(heap).is_none() {
            let count = if heap < MAX_VALUES {
                values.count()
            } else {
                MAX_VALUES
            };
            return Err(Error::TooLarge(worded!("heap-out-of-reach", heap, count)));
        }
        Ok(Self {
            heaps,
            period: values.period,
            value: Box::new(move |heap| values.get(heap).expect("no move makes a heap larger")),
        })
    }

    fn sum(&self, heaps: &[u64]) -> u64 {
        nim_sum(heaps.iter().map(|&heap| (self.value)(heap)))
    }

    fn grundy(&self) -> u64 {
        self.sum(self.heaps)
    }

    /// Each heap's number and size, and the value that it must get for the whole to be `wanted`.
    fn aims(&self, wanted: u64) -> impl Iterator<Item = (u64, u64, u64)> {
        let change = self.grundy() ^ wanted;
        (1..)
            .zip(self.heaps)
            // No move keeps the value.
            .filter(move |_| change != 0)
            .map(move |(number, &heap)| (number, heap, (self.value)(heap) ^ change))
    }

    fn a_rise_wins(&self, winning: &MoveSet) -> bool {
        let mut aims = self.aims(0);
        aims.any(|(number, heap, aim)| aim > (self.value)(heap) && winning.has_one_led_by(number))
    }
}

/// `valued` is `None` under misère play.
fn hurdles(
    heaps: &[u64],
    is_small: bool,
    valued: Option<Valued>,
    winning: &MoveSet,
) -> Vec<Hurdle> {
    // Two equal heaps need only copying.
    let is_small = is_small || matches!(heaps, [one, other] if one == other);
    let some_rise_wins = valued.is_some_and(|valued| valued.a_rise_wins(winning));
    Hurdle::among([
        (!is_small, Hurdle::NEEDS_METHOD),
        (!is_small && heaps.len() > 2, Hurdle::MANY_PARTS),
        (!is_small && some_rise_wins, Hurdle::VALUE_CAN_RISE),
    ])
}
