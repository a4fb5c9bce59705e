//! A teacher's own game, from its TOML file to notation that needs no file.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::{Spanned, Value};

use crate::error::{Result, invalid};
use crate::games::{Game, graph, map_text, to_word};
use crate::text::{join, toml_file};

/// Past this, a code written without quotation marks has lost digits.
const MAX_UNQUOTED_CODE_LENGTH: usize = 16;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GameFile {
    #[serde(default, rename = "version")]
    _version: serde::de::IgnoredAny,
    title: Option<String>,
    #[serde(default)]
    misere: bool,
    start: Option<Value>,
    subtraction: Option<Vec<u64>>,
    octal: Option<Value>,
    strip: Option<Strip>,
    graph: Option<BTreeMap<Spanned<String>, Value>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Strip {
    length: u64,
    #[serde(default)]
    corners: Vec<u64>,
}

pub fn is_a_game(file: &toml::Table) -> bool {
    ["subtraction", "octal", "strip", "graph"]
        .iter()
        .any(|key| file.contains_key(*key))
}

/// `name` is how the user knows the file.
pub fn notation(name: &str, text: &str) -> Result<String> {
    let file: GameFile = toml_file::parse(name, text)?;
    file.notation().map_err(|error| error.at(name))
}

impl GameFile {
    fn notation(self) -> Result<String> {
        let mut start = self
            .start
            .as_ref()
            .map(|start| words(start, "start"))
            .transpose()?;
        let mut notation = match (self.subtraction, self.octal, self.strip, self.graph) {
            (Some(set), None, None, None) if set.is_empty() => {
                invalid!("`subtraction` needs at least one number")
            }
            (Some(set), None, None, None) => format!("subtraction set={}", join(set, ",")),
            (None, Some(code), None, None) => format!("octal code={}", octal_code(&code)?),
            (None, None, Some(Strip { length, corners }), None) => {
                let corners = if corners.is_empty() {
                    "none".to_owned()
                } else {
                    join(corners, ",")
                };
                format!("strip length={length} corners={corners}")
            }
            (None, None, None, Some(graph)) => {
                let positions = in_file_order(&graph)?;
                let Some((first, _)) = positions.first() else {
                    invalid!("[graph] has no positions; write each as in `A = [\"B\", \"C\"]`");
                };
                start = start.or_else(|| Some(vec![(*first).to_owned()]));
                let positions = positions
                    .iter()
                    .map(|(name, options)| (*name, options.iter().map(String::as_str)));
                format!("graph map={}", map_text(positions))
            }
            _ => invalid!(
                "a game file needs exactly one of `subtraction = [1, 3, 4]`, `octal = \"0.77\"`, [strip] and [graph]"
            ),
        };
        if let Some(title) = self.title.filter(|title| !title.trim().is_empty()) {
            notation += &format!(" title={}", to_word(title.trim()));
        }
        if let Some(start) = start.filter(|start| !start.is_empty()) {
            notation += &format!(
                " start={}",
                join(start.iter().map(|word| to_word(word)), ",")
            );
        }
        if self.misere {
            notation += " misere";
        }
        // Any fault in the rules is reported now, with the name of the file.
        let game: Game = notation.parse()?;
        if game.setting("map").is_some() {
            graph::numbers(&game)?;
        }

        match game.usual_start()?.as_slice() {
            [] => game.position(&[1])?,
            start => game.position(start)?,
        };
        Ok(notation)
    }
}

fn octal_code(code: &Value) -> Result<String> {
    let code = match code {
        Value::String(code) => code.split_whitespace().collect(),
        Value::Float(code) if code.fract() == 0.0 => format!("{code}.0"),
        Value::Float(code) if code.to_string().len() <= MAX_UNQUOTED_CODE_LENGTH => {
            code.to_string()
        }
        _ => String::new(),
    };
    if code.is_empty() {
        invalid!("`octal` is a code in quotation marks, such as \"0.77\"");
    }
    Ok(code)
}

fn in_file_order(graph: &BTreeMap<Spanned<String>, Value>) -> Result<Vec<(&str, Vec<String>)>> {
    let mut entries: Vec<_> = graph.iter().collect();
    entries.sort_by_key(|(name, _)| name.span().start);
    let read = |(name, options): (_, &Value)| {
        let name: &str = Spanned::<String>::get_ref(name);
        let is_misplaced =
            matches!(name, "title" | "start" | "misere" | "version") && !options.is_array();
        if is_misplaced {
            invalid!("`{name}` must stand above the line [graph]");
        }
        Ok((name, words(options, name)?))
    };
    entries.into_iter().map(read).collect()
}

/// A name or a number, or a list of them.
fn words(value: &Value, key: &str) -> Result<Vec<String>> {
    let word = |item: &Value| match item {
        Value::String(name) if !name.is_empty() => Ok(name.clone()),
        Value::Integer(number) => Ok(number.to_string()),
        _ => invalid!(
            "`{}` must be a list of names or whole numbers, such as [\"B\", \"C\"] or [3, 4]",
            crate::text::excerpt(key, 40)
        ),
    };
    match value {
        Value::Array(items) => items.iter().map(word).collect(),
        item => Ok(vec![word(item)?]),
    }
}
