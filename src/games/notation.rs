//! Reading `GAME NUMBER… KEY=VALUE… [misere]`, and sums of those.

use super::numbers::number_list;
use super::{CATALOGUE, Ending, Family, Game, MAX_NUMBER, Position, files, sum};
use crate::error::{Error, Result, invalid};
use crate::refusals::{refuse, worded};
use crate::text::{closest, excerpt, unknown};

pub const MAX_NUMBERS: usize = 1000;
pub const MAX_PARTS: usize = 10;
const MAX_NOTATION_LENGTH: usize = 32 * 1024;
/// Settings that hold a teacher's own words, whose letter case is kept.
const WORDED_KEYS: [&str; 3] = ["map", "title", "start"];
/// Settings that hold a list, which may go on after a comma and a space.
const LIST_KEYS: [&str; 2] = ["corners=", "set="];

impl Game {
    /// Reads notation in which the numbers are optional.
    pub fn with_numbers(notation: &str) -> Result<(Self, Vec<u64>)> {
        check_length(notation)?;
        let words: Vec<&str> = notation.split_whitespace().collect();
        let (game, numbers) = match words.as_slice() {
            // A page's form puts the name of the game before whatever is typed.
            [name, words @ ..] if name.eq_ignore_ascii_case(sum::FAMILY.name) => read_sum(words)?,
            words if words.contains(&"+") => read_sum(words)?,
            words => read_one(words)?,
        };
        if numbers.len() > MAX_NUMBERS {
            let message = worded!("too-many-numbers", most = MAX_NUMBERS);
            return Err(Error::TooLarge(message));
        }
        Ok((game, numbers))
    }
}

impl std::str::FromStr for Position {
    type Err = Error;

    fn from_str(notation: &str) -> Result<Self> {
        let (game, numbers) = Game::with_numbers(notation)?;
        if !numbers.is_empty() {
            return game.position(&numbers);
        }
        let starts = game.parts.iter().map(Game::usual_start);
        let starts = starts.collect::<Result<Vec<_>>>()?;
        match game.parts.as_slice() {
            [] => game.position(&game.usual_start()?),
            _ => game.position(&sum::packed(starts)),
        }
    }
}

fn check_length(notation: &str) -> Result<()> {
    if notation.len() > MAX_NOTATION_LENGTH {
        let message = worded!("too-long", most = MAX_NOTATION_LENGTH);
        return Err(Error::TooLarge(message));
    }
    Ok(())
}

fn read_sum(words: &[&str]) -> Result<(Game, Vec<u64>)> {
    let terms: Vec<&[&str]> = words.split(|word| *word == "+").collect();
    if terms.len() < 2 || terms.iter().any(|term| term.is_empty()) {
        refuse!("sum-side", example = sum::FAMILY.example);
    }
    if terms.len() > MAX_PARTS {
        return Err(Error::TooLarge(worded!("sum-too-long", most = MAX_PARTS)));
    }
    let in_game = |number: usize| move |error: Error| error.at(worded!("in-sum", number));
    let (mut sum, mut lines) = (Game::new(&sum::FAMILY), Vec::new());
    for (number, term) in (1..).zip(terms) {
        let (mut part, numbers) = read_one(term).map_err(in_game(number))?;
        // The ending belongs to the whole sum, wherever the word stands.
        if std::mem::replace(&mut part.ending, Ending::Normal) == Ending::Misere {
            sum.ending = Ending::Misere;
        }
        sum.parts.push(part);
        lines.push(numbers);
    }
    check_length(&sum.to_string())?;
    if lines.iter().all(Vec::is_empty) {
        return Ok((sum, Vec::new()));
    }
    for ((number, part), line) in (1..).zip(&sum.parts).zip(&mut lines) {
        if line.is_empty() {
            *line = part.usual_start().map_err(in_game(number))?;
        }
        part.position(line).map_err(in_game(number))?;
    }
    Ok((sum, sum::packed(lines)))
}

fn read_one(words: &[&str]) -> Result<(Game, Vec<u64>)> {
    // A path may hold spaces.
    let before_settings = words.iter().take_while(|word| !word.contains('='));
    let is_file = |word: &&str| word.to_lowercase().ends_with(".toml");
    let text = match before_settings.into_iter().position(is_file) {
        Some(last) => files::read(&words[..=last].join(" "))? + " " + &words[last + 1..].join(" "),
        None => words.join(" "),
    };
    check_length(&text)?;
    let words = split(&text);
    let Some((name, words)) = words.split_first() else {
        refuse!("no-game", example = CATALOGUE[0].example);
    };
    let mut game = Game::new(family(&name.to_lowercase())?);
    let mut position = Vec::new();
    for word in words {
        if let Some((key, value)) = word.split_once('=') {
            let (key, value) = (key.to_lowercase(), value.trim_end_matches(','));
            if WORDED_KEYS.contains(&key.as_str()) {
                // Printed with a final `=`, the setting would swallow the word after it.
                if !value.is_empty() || key == "map" {
                    game.set(&key, &value.replace('=', "%3D"))?;
                }
            } else {
                game.set(&key, &value.to_lowercase())?;
            }
        } else if is_misere(word.to_lowercase().trim_end_matches(',')) {
            game.ending = Ending::Misere;
        } else {
            position.push(word.as_str());
        }
    }
    let numbers = (game.family.read_numbers)(&game, &position)?;
    Ok((game, numbers))
}

pub fn is_misere(word: &str) -> bool {
    ["misere", "misère", "mise\u{300}re"].contains(&word)
}

/// The numbers of a position, in every game but a graph.
pub fn plain_numbers(game: &Game, words: &[&str]) -> Result<Vec<u64>> {
    let mut numbers = Vec::new();
    for word in words {
        if word.trim_start_matches('+').contains('+') {
            refuse!("sum-space", word = excerpt(word, 40));
        }
        if word.starts_with(char::is_alphabetic) {
            return Err(unknown_word(game.family, &word.to_lowercase()));
        }
        numbers.extend(number_list(word, MAX_NUMBER)?);
    }
    Ok(numbers)
}

fn unknown_word(family: &Family, word: &str) -> Error {
    let shown = excerpt(word.trim_end_matches(','), 40);
    let stem = word.trim_end_matches(|letter: char| !letter.is_alphabetic());
    let advice = match closest(stem, family.keys.iter().copied().chain(["misere"])) {
        Some("misere") => worded!("meant-misere"),
        Some(key) => worded!("meant-setting", key),
        None => worded!("looks-like", example = family.example),
    };
    Error::Invalid(worded!("unknown-word", shown, advice))
}

fn family(name: &str) -> Result<&'static Family> {
    let name = name.trim_end_matches(',');
    let named = || {
        CATALOGUE
            .iter()
            .filter(|family| family.name != sum::FAMILY.name)
    };
    match named().find(|family| family.name == name) {
        Some(family) => Ok(family),
        None => invalid!(
            "{}",
            unknown(&worded!("game"), name, named().map(|family| family.name))
        ),
    }
}

/// Words, with `max = 3` and `corners=6, 7` each kept as one.
fn split(notation: &str) -> Vec<String> {
    let is_open_list = |word: &str| {
        let starts_with = |key: &&str| {
            word.get(..key.len())
                .is_some_and(|own| own.eq_ignore_ascii_case(key))
        };
        word.ends_with(',') && LIST_KEYS.iter().any(starts_with)
    };
    let mut words: Vec<String> = Vec::new();
    for word in notation.replace('−', "-").split_whitespace() {
        let is_number = word.starts_with(|first: char| first.is_ascii_digit());
        match words.last_mut() {
            Some(last) if word.starts_with('=') || last.ends_with('=') => last.push_str(word),
            Some(last) if is_number && is_open_list(last) => last.push_str(word),
            _ => words.push(word.to_owned()),
        }
    }
    words
}
