//! Telling one question of the set-up from another, and reading its menu.

use super::screen::Screen;
use crate::text::{has_word, words};

const WHO: &str = "who qui quem quien quién chi wer wie kto кто";
const STARTS: &str = "start starts begin* first commence premier começa* comeca* primeiro empieza comienza primero \
    inizia primo fängt zuerst eerst* zaczyna начина* первы*";
const SECOND: &str = "second deuxième segundo secondo zweite* tweede drugi втор*";
const FIRST: &str = "first premier primeiro primero primo erste* eerste pierwszy перв*";
const GOES: [&str; 4] = ["go", "goes", "move", "play"];
pub const MAX_CHOICES: usize = 5;

/// Just as it was printed, so that "Name 1?" is not "Name 2?".
pub struct Question {
    pub text: String,
    /// Its heading and options. Every menu of a program may end in "Your choice:".
    menu: Vec<String>,
}

impl Question {
    pub fn on(screen: &Screen) -> Self {
        let lines: Vec<&str> = screen.text.lines().map(str::trim).collect();
        let options: Vec<&str> = menu(&lines).into_iter().map(|it| it.1).collect();
        let above = lines.iter().take_while(|it| !options.contains(it));
        // What ends in another way may be a complaint about the last answer.
        let heading = above
            .last()
            .filter(|it| !options.is_empty() && it.ends_with(['?', ':']));
        Self {
            text: screen.question().to_owned(),
            menu: heading
                .into_iter()
                .chain(&options)
                .map(|it| (*it).to_owned())
                .collect(),
        }
    }

    /// A question that is asked again may leave out its menu, or the menu's heading.
    pub fn is_same(&self, again: &Self) -> bool {
        self.text == again.text && self.menu.ends_with(&again.menu)
    }
}

/// As in "Who starts?", "Do you want to begin?" and "F for the first turn, S for the second".
pub fn asks_who_starts(lines: &[&str]) -> bool {
    let goes_first = |two: &[String]| GOES.contains(&two[0].as_str()) && two[1] == "first";
    let asks = |line: &&str| {
        (has_word(line, STARTS) && (has_word(line, WHO) || line.contains('?')))
            || words(line).windows(2).any(goes_first)
    };
    let end = lines[lines.len().saturating_sub(3)..].join(" ");
    lines.iter().rev().take(2).any(asks) || first_and_second(&end).is_some()
}

/// Those two words, as the text has them.
pub fn first_and_second(text: &str) -> Option<[String; 2]> {
    let find = |list| words(text).into_iter().find(|it| has_word(it, list));
    Some([find(FIRST)?, find(SECOND)?])
}

pub fn has_a_menu(text: &str) -> bool {
    !menu(&Vec::from_iter(text.lines().map(str::trim))).is_empty()
}

/// Each key, with its line, among lines such as `1. Play`, `[b] Quit`, `(ai) Computer`,
/// `2 - Two players` and `Play alone (3)`.
pub fn menu<'a>(lines: &[&'a str]) -> Vec<(String, &'a str)> {
    let key = |line: &&str| {
        let mut letters = line
            .trim_start_matches(|it: char| !it.is_alphanumeric())
            .chars();
        let (key, rest) = (letters.next()?, letters.as_str());
        let is_marked = rest
            .trim_start()
            .starts_with(['.', ')', ']', '-', ':', '=', '>']);
        let is_key = (is_marked || (key.is_ascii_digit() && rest.starts_with([' ', '\t'])))
            && key.is_ascii();
        (is_key && rest.chars().filter(|it| it.is_alphabetic()).count() > 1)
            .then(|| key.to_string())
    };
    let long_key = |line: &&str| {
        let (key, _) = line.strip_prefix(['(', '['])?.split_once([')', ']'])?;
        let is_key = (2..=3).contains(&key.len()) && key.chars().all(char::is_alphabetic);
        is_key.then(|| key.to_owned())
    };
    let last_key = |line: &&str| match line.as_bytes() {
        [.., word, b' ', b'(', key @ b'0'..=b'9', b')'] if word.is_ascii_alphabetic() => {
            Some(char::from(*key).to_string())
        }
        _ => None,
    };
    let keys = lines
        .iter()
        .filter_map(|it| Some((key(it).or(long_key(it)).or(last_key(it))?, *it)));
    let mut keys: Vec<_> = keys.take(MAX_CHOICES + 1).collect();
    // Such a key mostly quits.
    keys.sort_by_key(|(key, _)| key == "0");
    if keys.len() > 1 { keys } else { Vec::new() }
}

/// As in `1. 19`, `2. 21`, `3. 25`, where each start may have rules of its own.
pub fn menu_of_numbers<'a>(lines: &[&'a str]) -> Vec<(String, &'a str)> {
    let option = |line: &&'a str| {
        let (key, number) = line.split_once(['.', ')'])?;
        number.trim().parse::<u32>().ok()?;
        Some((key.to_owned(), *line))
    };
    let options = Vec::from_iter(lines.iter().filter_map(option).take(MAX_CHOICES + 1));
    let is_counted = (1..)
        .zip(&options)
        .all(|(at, it): (u8, _)| it.0 == at.to_string());
    if is_counted && options.len() > 1 {
        options
    } else {
        Vec::new()
    }
}
