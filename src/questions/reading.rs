//! Reading answers as people write them. What is unclear is never guessed.

use crate::games::vocabulary::{VOCABULARY, is_working, without_working, words};
use crate::games::{MAX_ANSWER_LENGTH, MAX_NUMBER, Misread, Move, Position};
use crate::solve::Outcome;

/// An answer as it was meant, after a keyboard or a spreadsheet has had its way: `３` or `3.0` is 3.
pub fn tidied(text: &str) -> String {
    let narrow = |letter: char| match letter {
        '！'..='～' => char::from_u32(u32::from(letter) - 0xfee0).unwrap_or(letter),
        _ => letter,
    };
    let text: String = text.trim().chars().map(narrow).collect();
    let is_zeros = |rest: &str| !rest.is_empty() && rest.bytes().all(|digit| digit == b'0');
    match text.split_once('.') {
        Some((whole, rest)) if is_zeros(rest) && whole.parse::<u64>().is_ok() => whole.to_owned(),
        _ => text,
    }
}

/// The words of a short answer, without its working and the words that carry no meaning in one.
fn gist(text: &str) -> Option<Vec<String>> {
    let mut words = words(without_working(text)).filter(|_| text.len() <= MAX_ANSWER_LENGTH)?;
    words.retain(|word| !VOCABULARY.verdict.has("filler", word));
    Some(words)
}

pub fn read_outcome(text: &str) -> Option<Outcome> {
    let (known, mut gist) = (&VOCABULARY.verdict, gist(text)?);
    let is_said = |gist: &[String], meaning| known.has(meaning, &gist.join(" "));
    if !is_said(&gist, "n") {
        gist.pop_if(|last| known.has("wins", last));
    }
    [("n", Outcome::N), ("p", Outcome::P)]
        .into_iter()
        .find_map(|(meaning, outcome)| is_said(&gist, meaning).then_some(outcome))
}

pub fn says_no_move(text: &str) -> bool {
    gist(text).is_some_and(|gist| VOCABULARY.verdict.has("no-move", &gist.join(" ")))
}

/// Several moves, apart by `;`, a new line, "and" or "or"; or by commas or spaces where that is clear.
pub fn read_moves(
    position: &Position,
    text: &str,
    read_move: impl Fn(&str) -> Result<Move, Misread>,
) -> Result<Vec<Move>, Misread> {
    if text.chars().nth(MAX_ANSWER_LENGTH).is_some() {
        return Err(Misread::Unreadable);
    }
    let width = position
        .moves()
        .first()
        .map_or(1, |example| example.numbers().len());
    let text = ands_between_moves(&without_working(text).to_lowercase());
    let mut moves = Vec::new();
    for part in text
        .split([';', '\n'])
        .filter(|part| !part.trim().is_empty())
    {
        let words: Vec<&str> = part
            .split(|letter: char| " ,()".contains(letter))
            .filter(|word| !word.is_empty())
            .collect();
        match read_move(part) {
            Ok(only) => moves.push(only),
            Err(whole)
                if words.iter().all(|word| word.parse::<u64>().is_ok()) && words.len() > width =>
            {
                if !words.len().is_multiple_of(width) {
                    return Err(whole);
                }
                for numbers in words.chunks(width) {
                    moves.push(read_move(&numbers.join(" "))?);
                }
            }
            Err(whole) => {
                let pieces: Result<Vec<_>, _> = part.split(',').map(&read_move).collect();
                moves.extend(pieces.map_err(|_| whole)?);
            }
        }
    }
    if moves.is_empty() {
        Err(Misread::Unreadable)
    } else {
        Ok(moves)
    }
}

/// Puts `;` for each "and", except inside a move, as in "into 3 and 5".
fn ands_between_moves(text: &str) -> String {
    let mut words: Vec<&str> = text.split(' ').collect();
    let is_number = |word: &str| word.starts_with(|first: char| first.is_ascii_digit());
    for place in 1..words.len().saturating_sub(1) {
        let lead = words[..place].iter().rposition(|word| !is_number(word));
        let meaning = lead.and_then(|lead| VOCABULARY.r#move.starting(&words[lead..=lead]));
        let is_in_list =
            matches!(meaning, Some(("into" | "pin" | "leave", _))) && words[place] != "or";
        if VOCABULARY.list.has("between", words[place])
            && !(is_in_list && is_number(words[place + 1]))
        {
            words[place] = ";";
        }
    }
    words.join(" ")
}

/// The terms of a sum. Of an equation, the side with the sum counts, or else the last.
pub fn read_numbers(text: &str) -> Option<Vec<u64>> {
    let sides: Vec<&str> = without_working(text).trim().split('=').collect();
    let is_sum = |side: &&str| side.contains('+') && sides.len() == 2 && !text.contains(['⊕', '^']);
    let chosen = sides.iter().rposition(is_sum).unwrap_or(sides.len() - 1);
    let is_idle = |(place, side): (usize, &&str)| {
        place == chosen || terms(side).is_some() || (is_working(side) && !side.contains("not"))
    };
    let is_whole = text.len() <= MAX_ANSWER_LENGTH && sides.iter().enumerate().all(is_idle);
    terms(sides[chosen]).filter(|terms| is_whole && !terms.is_empty())
}

/// One number, which may end an equation.
pub fn read_number(text: &str) -> Option<u64> {
    let result = text
        .rsplit_once('=')
        .filter(|(sum, _)| terms(sum).is_some());
    match read_numbers(result.map_or(text, |(_, result)| result))?[..] {
        [only] => Some(only),
        _ => None,
    }
}

fn terms(text: &str) -> Option<Vec<u64>> {
    let words = words(text)?;
    let words = Vec::from_iter(words.iter().map(String::as_str));
    let (mut rest, mut terms) = (words.as_slice(), Vec::new());
    while let [word, ..] = rest {
        let mut length = 1;
        if *word != "+" && !VOCABULARY.number.has("filler", word) {
            let term;
            (term, length) = VOCABULARY
                .cardinal(rest)
                .or(VOCABULARY.ordinal(word).map(|it| (it, 1)))?;
            terms.push(Some(term).filter(|&term| term <= MAX_NUMBER)?);
        }
        rest = &rest[length..];
    }
    Some(terms)
}
