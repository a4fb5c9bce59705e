//! Games that count up, in which the human types the numbers that they call out.

use super::screen::Screen;
use crate::text::join;

/// No computer calls out more numbers than this in a turn.
const MAX_CALLED: i64 = 10;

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
