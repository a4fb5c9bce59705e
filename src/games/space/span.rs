//! A range of numbers.

use serde::{Deserialize, Serialize};

use crate::games::MAX_NUMBER;
use crate::random::Random;

/// The numbers from one to another, both included. In TOML: `[1, 7]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "[u64; 2]")]
pub struct Span(pub u64, pub u64);

impl TryFrom<[u64; 2]> for Span {
    type Error = String;

    fn try_from([low, high]: [u64; 2]) -> Result<Self, String> {
        if low > high {
            Err(format!("the smaller number comes first: [{high}, {low}]"))
        } else if high > MAX_NUMBER {
            Err(format!("{high} is too large; the limit is 10^18"))
        } else {
            Ok(Self(low, high))
        }
    }
}

impl From<Span> for [u64; 2] {
    fn from(Span(low, high): Span) -> Self {
        [low, high]
    }
}

impl Span {
    pub fn contains(self, number: u64) -> bool {
        (self.0..=self.1).contains(&number)
    }

    /// Half the draws are even over the span, and half are even over its orders of magnitude.
    pub fn draw(self, random: &mut Random) -> u64 {
        let Self(low, high) = self;
        let bits = |number: u64| u64::from(u64::BITS - number.leading_zeros());
        if high < 64 || random.chance(1, 2) {
            return random.between(low, high);
        }
        let ceiling = (1 << random.between(bits(low), bits(high))) - 1;
        random.between(low.max(ceiling / 2), high.min(ceiling))
    }
}
