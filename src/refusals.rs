//! The words in which a reader's typed position or game is refused, from `templates/web/refusals.txt`.
//!
//! The rules refuse it long before any template is at hand, and their errors are public, so a
//! page installs a teacher's own lines once.

use std::cell::RefCell;
use std::fmt::Display;

pub const TEMPLATE: &str = "web/refusals.txt";
const USUAL: &str = include_str!("../templates/web/refusals.txt");

thread_local! {
    static OWN: RefCell<String> = const { RefCell::new(String::new()) };
}

pub fn reword(own: &str) {
    OWN.set(own.trim_start_matches('\u{feff}').to_owned());
}

fn line<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    let mut lines = text.lines().filter_map(|line| line.split_once('='));
    Some(lines.find(|(own, _)| own.trim() == key)?.1.trim())
}

/// The line for `key`, with each `{name}` filled in. A value's own braces are left alone.
pub fn filled(key: &str, values: &[(&str, &dyn Display)]) -> String {
    let fill = |piece: &str| {
        let (name, rest) = piece.split_once('}')?;
        let (_, value) = values.iter().find(|(own, _)| *own == name)?;
        Some(format!("{value}{rest}"))
    };
    OWN.with_borrow(|own| {
        let text = line(own, key).or(line(USUAL, key)).unwrap_or(key);
        let mut pieces = text.split('{');
        let first = pieces.next().unwrap_or_default().to_owned();
        pieces.fold(first, |done, piece| {
            done + &fill(piece).unwrap_or_else(|| format!("{{{piece}"))
        })
    })
}

/// `worded!("key", name, other = value)`.
macro_rules! worded {
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
    ($key:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::refusals::filled(
            $key,
            &[$((stringify!($name), &$crate::refusals::worded!(@value $name $($value)?))),*],
        )
    };
}
pub(crate) use worded;

/// Returns an `Error::Invalid` in those words.
macro_rules! refuse {
    ($($words:tt)*) => {
        return Err($crate::error::Error::Invalid($crate::refusals::worded!($($words)*)))
    };
}
pub(crate) use refuse;

#[cfg(test)]
mod tests {
    #[test]
    fn a_teachers_line_counts_and_a_readers_braces_stay_text() {
        super::reword("\u{feff}too-large={limit} < {shown} {x}\r\n");
        let shown = "{limit}";
        assert_eq!(worded!("too-large", shown, limit = 9), "9 < {limit} {x}");
        assert_eq!(worded!("no-number"), "a number is missing");
    }
}
