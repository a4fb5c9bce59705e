//! Games that count up, in which the human types the numbers that they call out.

use super::screen::Screen;
use crate::text::join;

/// No computer calls out more numbers than this in a turn.
const MAX_CALLED: i64 = 10;

/// How a move from 4 to 7 is typed.
#[derive(Clone, Copy, PartialEq)]
pub enum Calling {
    /// `5 6 7`.
    All,
    /// `7`.
    Last,
    /// `3`, and then each number on a line of its own.
    HowManyThenEach,
}

impl Calling {
    pub const WAYS: [Self; 3] = [Self::All, Self::Last, Self::HowManyThenEach];

    pub fn lines(self, count: i64, take: i64) -> Vec<String> {
        let called = count + 1..=count + take;
        match self {
            Self::All => vec![join(called, " ")],
            Self::Last => vec![(count + take).to_string()],
            Self::HowManyThenEach => [take]
                .into_iter()
                .chain(called)
                .map(|it| it.to_string())
                .collect(),
        }
    }
}

/// Where the count stands on `screen`, before it is known which line shows it. The human has just
/// called `called`. What `greeting` said already, such as "1 to 3", is no count.
pub fn count_on(screen: &Screen, called: i64, greeting: &Screen) -> i64 {
    let is_new = |line: &&str| !greeting.text.lines().any(|it| it == *line);
    let news = Screen::new(&join(screen.text.lines().filter(is_new), "\n"));
    let numbers = news
        .lines
        .iter()
        .filter_map(|it| it.numbers.last().copied());
    numbers
        .filter(|&it| it <= called + MAX_CALLED)
        .fold(called, i64::max)
}
