//! The form in which a reader invents a game, and the game file that says the same.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::games::{
    Board, Game, MAX_NUMBER, MAX_TITLE_LENGTH, Position, map_text, to_word, whole_number,
};
use crate::refusals::{filled, refuse};
use crate::text::{excerpt, join};

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum DraftKind {
    Subtraction,
    Octal,
    Strip,
    Graph,
}

/// Every field as it was typed. Each kind has its own start, so that changing kind loses nothing.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Draft {
    pub title: String,
    pub kind: DraftKind,
    pub set: String,
    pub heaps: String,
    pub code: String,
    pub rows: String,
    pub length: String,
    pub corners: String,
    pub coins: String,
    pub graph: String,
    pub token: String,
    pub misere: bool,
}

/// What is wrong, and the name of the field that it is in.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DraftFault {
    pub field: &'static str,
    pub message: String,
}

pub struct Invention {
    pub game: Game,
    pub start: Position,
    /// The text of its game file.
    pub file: String,
}

/// The same rules, said in two ways.
struct Rules {
    notation: String,
    toml: String,
    /// A start that any such rules allow, as it would be typed.
    any_start: String,
}

type Checked<T> = std::result::Result<T, DraftFault>;

/// The core's messages name the notation's settings, which the form does not show.
pub fn in_field(field: &'static str) -> impl Fn(Error) -> DraftFault {
    move |error| {
        let mut message = error.to_string();
        for key in ["set", "code", "length", "corners", "start"] {
            message = (message.replace(&format!("`{key}=`: "), ""))
                .replace(&format!("`{key}=`"), &filled(&format!("field-{key}"), &[]));
        }
        DraftFault { field, message }
    }
}

impl Draft {
    /// The name of the field that holds the start, and its text.
    pub fn start(&self) -> (&'static str, &str) {
        match self.kind {
            DraftKind::Subtraction => ("heaps", &self.heaps),
            DraftKind::Octal => ("rows", &self.rows),
            DraftKind::Strip => ("coins", &self.coins),
            DraftKind::Graph => ("token", &self.token),
        }
    }

    pub fn read(&self) -> Checked<Invention> {
        let rules = self.rules()?;
        let (mut notation, mut file) = (rules.notation, String::from("version = 1\n"));
        let title = self.title().map_err(in_field("title"))?;
        if !title.is_empty() {
            notation += &format!(" title={}", to_word(&title));
            file += &format!("title = {}\n", quoted(&title));
        }
        let (field, typed) = self.start();
        let (word, value) = match (self.kind, typed.trim()) {
            (DraftKind::Graph, "") => (to_word(&rules.any_start), quoted(&rules.any_start)),
            (DraftKind::Graph, name) => (to_word(name), quoted(name)),
            _ => list(&some_numbers(typed).map_err(in_field(field))?),
        };
        notation += &format!(" start={word}");
        file += &format!("start = {value}\n");
        if self.misere {
            notation += " misere";
            file += "misere = true\n";
        }
        Ok(Invention {
            game: notation.parse().map_err(in_field(field))?,
            start: notation.parse().map_err(in_field(field))?,
            file: file + &rules.toml,
        })
    }

    fn title(&self) -> Result<String> {
        let title = join(self.title.split_whitespace(), " ");
        if excerpt(&title, MAX_TITLE_LENGTH) != title {
            refuse!("long-title", most = MAX_TITLE_LENGTH);
        }
        Ok(title)
    }

    fn rules(&self) -> Checked<Rules> {
        match self.kind {
            DraftKind::Subtraction => subtraction(&self.set).map_err(in_field("set")),
            DraftKind::Octal => octal(&self.code).map_err(in_field("code")),
            DraftKind::Strip => {
                // Without its corners, a strip can be faulty only in its length.
                strip(&self.length, "").map_err(in_field("length"))?;
                strip(&self.length, &self.corners).map_err(in_field("corners"))
            }
            DraftKind::Graph => graph(&self.graph).map_err(in_field("graph")),
        }
    }
}

impl Invention {
    /// Whether its positions are too many to chart. Only a strip's can be.
    pub fn has_many_positions(&self) -> bool {
        const MAX_CELLS: u64 = 500;
        let Board::Strip { coins, length, .. } = self.start.board() else {
            return false;
        };
        let (coins, mut placings) = (coins.len() as u64, 1);
        (0..coins.min(length - coins)).any(|placed| {
            placings = placings * (length - placed) / (placed + 1);
            placings > MAX_CELLS
        })
    }
}

impl Rules {
    fn checked(notation: String, toml: String, any_start: &str) -> Result<Self> {
        format!("{notation} start={}", to_word(any_start)).parse::<Position>()?;
        Ok(Self {
            notation,
            toml,
            any_start: any_start.to_owned(),
        })
    }
}

fn subtraction(typed: &str) -> Result<Rules> {
    let (word, value) = list(&some_numbers(typed)?);
    let toml = format!("subtraction = {value}\n");
    Rules::checked(format!("subtraction set={word}"), toml, "1")
}

fn octal(typed: &str) -> Result<Rules> {
    let code: String = typed.split_whitespace().collect();
    let is_in_a_code = |letter: char| letter.is_ascii_digit() || ".·".contains(letter);
    if code.is_empty() || !code.chars().all(is_in_a_code) {
        refuse!("code-letters");
    }
    let toml = format!("octal = {}\n", quoted(&code));
    Rules::checked(format!("octal code={code}"), toml, "1")
}

fn strip(length: &str, corners: &str) -> Result<Rules> {
    let length = whole_number(length.trim(), MAX_NUMBER)?;
    let (word, value) = list(&numbers(corners)?);
    let word = if word.is_empty() { "none" } else { &word };
    let toml = format!("\n[strip]\nlength = {length}\ncorners = {value}\n");
    Rules::checked(format!("strip length={length} corners={word}"), toml, "1")
}

/// Lines such as `A: B, C`. A name that has no line of its own is an end of the game.
fn graph(typed: &str) -> Result<Rules> {
    let typed = typed.replace("->", ":").replace('→', ":");
    let mut positions: Vec<(&str, Vec<&str>)> = Vec::new();
    for (number, line) in (1..).zip(typed.lines().map(str::trim)) {
        let (name, options) = line.split_once(':').unwrap_or((line, ""));
        if line.is_empty() {
            continue;
        }
        if name.is_empty() || name.contains(',') || options.contains(':') {
            refuse!("graph-line", number);
        }
        let options = options.split(',').map(str::trim);
        positions.push((name.trim(), options.filter(|it| !it.is_empty()).collect()));
    }
    let mut known: BTreeSet<String> = positions.iter().map(|it| it.0.to_lowercase()).collect();
    for (_, options) in &mut positions {
        *options = options.iter().flat_map(|it| names(it, &known)).collect();
    }
    let mut ends: Vec<&str> = positions.iter().flat_map(|it| it.1.clone()).collect();
    ends.retain(|name| known.insert(name.to_lowercase()));
    positions.extend(ends.into_iter().map(|name| (name, Vec::new())));
    let Some(&(first, _)) = positions.first() else {
        refuse!("no-lines");
    };
    let mut toml = String::from("\n[graph]\n");
    for (name, options) in &positions {
        let is_bare = name.chars().all(|letter| letter.is_ascii_alphanumeric());
        let key = if is_bare { name } else { &*quoted(name) };
        let options = join(options.iter().map(|option| quoted(option)), ", ");
        toml += &format!("{key} = [{options}]\n");
    }
    Rules::checked(format!("graph map={}", map_text(positions)), toml, first)
}

/// `B C` is two names with no comma between them, but `Far end` is one.
fn names<'a>(typed: &'a str, with_lines: &BTreeSet<String>) -> Vec<&'a str> {
    let has_line = |name: &str| with_lines.contains(&name.to_lowercase());
    let is_short = |word: &str| word.chars().filter(|it| !it.is_ascii_digit()).count() <= 1;
    let words: Vec<_> = typed.split_whitespace().collect();
    if !has_line(typed) && words.iter().all(|word| is_short(word) || has_line(word)) {
        words
    } else {
        vec![typed]
    }
}

fn numbers(typed: &str) -> Result<Vec<u64>> {
    let words = typed.split(|letter: char| letter.is_whitespace() || ",{}[]".contains(letter));
    let number = |word: &str| match word.len() {
        3 if word.starts_with('0') => refuse!("thousands"),
        _ => whole_number(word, MAX_NUMBER),
    };
    words.filter(|word| !word.is_empty()).map(number).collect()
}

fn some_numbers(typed: &str) -> Result<Vec<u64>> {
    match numbers(typed)? {
        numbers if numbers.is_empty() => refuse!("no-numbers"),
        numbers => Ok(numbers),
    }
}

/// As a word of the notation, and as a TOML array.
fn list(numbers: &[u64]) -> (String, String) {
    (join(numbers, ","), format!("[{}]", join(numbers, ", ")))
}

/// A JSON string is a TOML string too, since no title or name holds a control character.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
