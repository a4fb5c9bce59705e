//! Reading a line of a player's output.

use std::borrow::Cow;

use crate::games::Move;

const NO_MOVE: &str = ": 0 0";

#[derive(Debug, PartialEq, Eq)]
pub enum Line {
    /// Blank, a comment, or a prompt alone: the answer is still to come.
    Ignored,
    /// Whole numbers. One too large to hold saturates, since it is illegal either way.
    Numbers(Vec<i64>),
    Unreadable,
}

pub fn read(line: &str) -> Line {
    // Nearly every line is bare numbers.
    if let Ok(numbers) = line.split(' ').map(str::parse).collect() {
        return Line::Numbers(numbers);
    }
    let is_padding = |letter: char| letter.is_whitespace() || letter == '\u{feff}';
    let plain = without_colours(line);
    let line = plain.trim_matches(is_padding);
    if line.starts_with('#') {
        return Line::Ignored;
    }
    let answer = line.rsplit([':', '?', '>']).next().unwrap_or(line);
    let answer = answer.trim_matches(is_padding);
    // A prompt has no newline, so a comment printed next shares its line.
    if answer.is_empty() || is_comment_after_prompt(line) {
        return Line::Ignored;
    }
    let numbers: Option<Vec<i64>> = answer
        .split(|letter| is_padding(letter) || "()[]{},".contains(letter))
        .filter(|word| !word.is_empty())
        .map(whole_number)
        .collect();
    match numbers {
        Some(numbers) if !numbers.is_empty() => Line::Numbers(numbers),
        _ => Line::Unreadable,
    }
}

/// The move, legal or not, unless a number is negative.
pub fn as_move(numbers: &[i64]) -> Option<Move> {
    let numbers = numbers.iter().map(|&it| it.try_into().ok());
    numbers.collect::<Option<_>>().map(Move)
}

/// The answer that stands for a change which no move can make. `words` begin with the heaps that
/// it left, if those are the fault: all before a colon is a prompt, and `0 0` is illegal.
pub fn no_move(words: &str) -> String {
    format!("{words}{NO_MOVE}")
}

/// The heaps that such an answer left, if it changed more than one of `heaps`.
pub fn left_by_several_takes(answer: &str, heaps: &[u64]) -> Option<Vec<i64>> {
    let (list, _) = (answer.strip_suffix(NO_MOVE)?.strip_prefix('['))?.split_once(']')?;
    let left: Vec<i64> = list.split(", ").map(whole_number).collect::<Option<_>>()?;
    let changes = (heaps.iter().zip(&left)).filter(|(had, has)| had.cast_signed() != **has);
    (changes.count() > 1).then_some(left)
}

/// `text` without the codes that colour a terminal, clear it or move its cursor.
pub fn without_colours(text: &str) -> Cow<'_, str> {
    let Some((before, coded)) = text.split_once('\x1b') else {
        return text.into();
    };
    let pieces = coded.split('\x1b').map(|piece| {
        let end = match piece.strip_prefix('[') {
            Some(code) => code.trim_start_matches(|it| matches!(it, ' '..='?')),
            None => piece.trim_start_matches(['(', ')']),
        };
        end.get(1..).unwrap_or(end)
    });
    Cow::Owned([before].into_iter().chain(pieces).collect())
}

fn is_comment_after_prompt(line: &str) -> bool {
    line.split([':', '?', '>'])
        .skip(1)
        .any(|rest| rest.trim_start().starts_with('#'))
}

fn whole_number(word: &str) -> Option<i64> {
    use std::num::IntErrorKind::{NegOverflow, PosOverflow};
    match word.parse::<i64>() {
        Ok(number) => Some(number),
        Err(error) if *error.kind() == PosOverflow => Some(i64::MAX),
        Err(error) if *error.kind() == NegOverflow => Some(i64::MIN),
        Err(_) => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decoration_around_an_answer_is_ignored() {
        for line in [
            "1 2",
            "\u{feff} 1\t2 \r",
            "(1, 2)",
            "[1,2]",
            "Heaps (1-3)? 1 2",
            "Position: My move: 1 2",
            "> 1 2",
            "\x1b[2J\x1b[?25l\x1b[1;32m1 \x1b[0m2\x1b(B\x1b[m",
        ] {
            assert_eq!(read(line), Line::Numbers(vec![1, 2]), "{line:?}");
        }
    }

    #[test]
    fn lines_without_an_answer_are_skipped() {
        for line in ["", " \r", "# xor: 3", "Enter 3 heaps:", "Heaps? # xor: 3"] {
            assert_eq!(read(line), Line::Ignored, "{line:?}");
        }
    }

    #[test]
    fn anything_else_is_unreadable() {
        for line in ["None", "2.0", "take 2", "[]"] {
            assert_eq!(read(line), Line::Unreadable, "{line:?}");
        }
        assert_eq!(read("-1"), Line::Numbers(vec![-1]));
        assert_eq!(read(&"9".repeat(30)), Line::Numbers(vec![i64::MAX]));
    }
}
