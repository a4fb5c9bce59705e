//! Whole numbers: their limits, their sums, and reading them from text.

use crate::error::{Error, Result};
use crate::refusals::{refuse, worded};
use crate::text::excerpt;

pub const MAX_NUMBER: u64 = 1_000_000_000_000_000_000;
/// Twice the largest take, since that is the limit which it leaves in Fibonacci Nim.
pub const MAX_LIMIT: u64 = 2 * MAX_NUMBER;

pub fn total(numbers: &[u64]) -> u128 {
    numbers.iter().map(|&number| u128::from(number)).sum()
}

pub fn number_list(text: &str, largest: u64) -> Result<Vec<u64>> {
    let items = || text.split(',').filter(|item| !item.is_empty());
    if items()
        .skip(1)
        .any(|item| item.len() == 3 && item.starts_with('0'))
    {
        let (shown, plain) = (excerpt(text, 40), excerpt(&text.replace(',', ""), 40));
        refuse!("unclear-commas", shown, plain);
    }
    items().map(|item| whole_number(item, largest)).collect()
}

pub fn whole_number(text: &str, largest: u64) -> Result<u64> {
    let shown = excerpt(text, 40);
    if text.is_empty() {
        refuse!("no-number");
    }
    if !text.bytes().all(|byte| byte.is_ascii_digit()) {
        refuse!("not-whole", shown);
    }
    text.parse()
        .ok()
        .filter(|number| *number <= largest)
        .ok_or_else(|| {
            let limit = match largest {
                MAX_NUMBER => "10^18".to_owned(),
                MAX_LIMIT => "2 × 10^18".to_owned(),
                other => other.to_string(),
            };
            Error::TooLarge(worded!("too-large", shown, limit))
        })
}
