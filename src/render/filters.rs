//! What templates can use besides Jinja's own filters.

use std::cell::Cell;

use minijinja::value::{Kwargs, Serde, Value};
use minijinja::{Environment, Error, ErrorKind, State};

use super::document::FIGURE_MARK;
use crate::games::{CATALOGUE, Drawing, Sizes, Spot};
use crate::text::join;

const MAX_DRAWING_DEPTH: usize = 8;

thread_local! {
    /// A drawing is rendered afresh, so the template engine cannot see one that draws itself.
    static DEPTH: Cell<usize> = const { Cell::new(0) };
}

pub fn add_to(environment: &mut Environment<'static>) {
    environment.add_function("figure", figure);
    environment.add_function("drawing", drawing);
    environment.add_function("graph_drawing", graph_drawing);
    environment.add_function("traits", traits);
    environment.add_filter("commented", commented);
    environment.add_filter("paint", paint);
    environment.add_filter("printable", |text: &str| crate::text::excerpt(text, 400));
    environment.add_filter("coded", coded);
    environment.add_filter("counted", counted);
    environment.add_filter("listed", listed);
    environment.add_filter("word", word);
    environment.add_filter("sentence", sentence);
    environment.add_filter("grouped", grouped);
    environment.add_filter("left", |text: Value, width: u16| {
        format!("{:<1$}", text.to_string(), width.into())
    });
    environment.add_filter("right", |text: Value, width: u16| {
        format!("{:>1$}", text.to_string(), width.into())
    });
    environment.add_filter("xor", |one: u64, other: u64| one ^ other);
}

/// `traits(position.game).is_pile`.
fn traits(game: &str) -> Result<Value, Error> {
    let family = CATALOGUE.iter().find(|it| it.name == game);
    let missing = || Error::new(ErrorKind::InvalidOperation, format!("no game is `{game}`"));
    Ok(Serde(family.ok_or_else(missing)?.traits()).into())
}

/// `figure("columns", data, extra=…)` places `figures/columns.html`, or its `.txt` in a terminal.
fn figure(name: &str, data: &Value, extras: Kwargs) -> Result<String, Error> {
    Ok(format!(
        "\n{FIGURE_MARK}{name} {}\n",
        merged(data, &extras)?
    ))
}

/// As `figure`, but inside an HTML template or another figure.
fn drawing(state: &State, name: &str, data: &Value, extras: Kwargs) -> Result<Value, Error> {
    let extension = if state.name().ends_with(".txt") {
        "txt"
    } else {
        "html"
    };
    let data = merged(data, &extras)?;
    let template = state.get_template(&figure_file(state.env(), name, extension, &data))?;
    if DEPTH.get() == MAX_DRAWING_DEPTH {
        let message = format!("drawings are nested more than {MAX_DRAWING_DEPTH} deep");
        return Err(Error::new(ErrorKind::InvalidOperation, message));
    }
    DEPTH.set(DEPTH.get() + 1);
    let drawn = super::render_within_limit(&template, Serde(&data).into());
    DEPTH.set(DEPTH.get() - 1);
    let (text, steps) = drawn?;
    state.consume_fuel(steps)?;
    Ok(Value::from_safe_string(text))
}

/// A kind of board that has no figure yet gets the plain one.
pub fn figure_file(
    environment: &Environment,
    name: &str,
    extension: &str,
    data: &serde_json::Value,
) -> String {
    let own = format!("figures/{name}.{extension}");
    let is_missing = || {
        environment
            .get_template(&own)
            .is_err_and(|it| it.kind() == ErrorKind::TemplateNotFound)
    };
    if data["kind"] == name && is_missing() {
        format!("figures/plain.{extension}")
    } else {
        own
    }
}

fn merged(data: &Value, extras: &Kwargs) -> Result<serde_json::Value, Error> {
    let to_json = |value: &Value| {
        serde_json::to_value(value)
            .map_err(|error| Error::new(ErrorKind::BadSerialization, error.to_string()))
    };
    let serde_json::Value::Object(mut fields) = to_json(data)? else {
        return Err(Error::new(
            ErrorKind::InvalidOperation,
            "a figure's data must be a map",
        ));
    };
    for key in extras.args() {
        fields.insert(key.to_owned(), to_json(&extras.get(key)?)?);
    }
    Ok(fields.into())
}

/// Where a graph's positions and arrows go.
fn graph_drawing(spots: &Value) -> Result<Value, Error> {
    let spots: Vec<Spot> = serde_json::to_value(spots)
        .and_then(serde_json::from_value)
        .map_err(|error| Error::new(ErrorKind::InvalidOperation, error.to_string()))?;
    Ok(Serde(Drawing::of(&spots, Sizes::FIGURE)).into())
}

/// Lines that each start with `mark`. What is in backticks stays together, and `opener` starts a line.
fn commented(text: &str, mark: &str, opener: Option<&str>) -> String {
    const WIDTH: usize = 68;
    let (mut comment, mut length, mut is_code) = (mark.to_owned(), 0, false);
    let words = text.split(|letter: char| {
        is_code ^= letter == '`';
        letter.is_whitespace() && !is_code
    });
    for word in words.filter(|word| !word.is_empty()) {
        if length + word.chars().count() > WIDTH || opener == Some(word) {
            comment += &format!("\n{mark}");
            length = 0;
        }
        comment += &format!(" {word}");
        length += word.chars().count() + 1;
    }
    comment
}

/// Colour for a terminal, which is dropped again wherever the text goes to a pipe or a file.
pub fn paint(text: &str, style: &str) -> String {
    let code = match style {
        "good" => "1;32",
        "bad" => "1;31",
        "faint" => "2",
        _ => "1",
    };
    format!("\u{1b}[{code}m{text}\u{1b}[0m")
}

/// "1 coin", "3 coins".
fn counted(number: i128, one: &str, many: Option<&str>) -> String {
    match (number, many) {
        (1, _) => format!("1 {one}"),
        (_, Some(many)) => format!("{number} {many}"),
        (_, None) => format!("{number} {one}s"),
    }
}

/// "3, 4 and 5".
fn listed(state: &State, items: Vec<Value>, conjunction: Option<&str>) -> Result<String, Error> {
    let Some((last, others @ [_, ..])) = items.split_last() else {
        return Ok(join(items, ""));
    };
    let conjunction = match conjunction {
        Some(given) => given.to_owned(),
        None => (state.get_template(&format!("{}#and", super::LANGUAGE))?).render(())?,
    };
    Ok(format!(
        "{} {} {last}",
        join(others, ", "),
        conjunction.trim()
    ))
}

/// The reader's word for one of our names, such as `first`.
fn word(state: &State, name: &str) -> Result<String, Error> {
    let part = state.get_template(&format!("{}#{name}", super::LANGUAGE))?;
    Ok(part.render(())?.trim().to_owned())
}

/// A capital first letter, and the rest untouched.
fn sentence(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map_or_else(String::new, |first| {
        first.to_uppercase().chain(letters).collect()
    })
}

/// "4,676".
fn grouped(number: &Value) -> String {
    let digits = number.to_string();
    let groups = digits
        .as_bytes()
        .rchunks(3)
        .rev()
        .map(String::from_utf8_lossy);
    join(groups, ",")
}

/// Text as HTML, in which `backticks` mark code.
fn coded(text: &str) -> Value {
    let parts = text
        .split('`')
        .map(|part| minijinja::HtmlEscape(part).to_string());
    let marked = parts.enumerate().map(|(index, part)| {
        if index % 2 == 1 {
            format!("<code>{part}</code>")
        } else {
            part
        }
    });
    Value::from_safe_string(marked.collect())
}
