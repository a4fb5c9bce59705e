//! Printing and prompting: in colour on a terminal, plain in a pipe, and never with a panic.

use std::fmt::Display;
use std::io::{self, BufRead, Read, Write};

use anyhow::{Context, Result, bail};

use crate::render::{Document, Templates};

const MAX_LINE_LENGTH: u64 = 64 * 1024;
pub const CANNOT_WRITE: &str = "cannot write the output";

/// Unlike with `println!`, a closed pipe or a full disk is an ordinary error.
pub fn print(text: impl Display) -> Result<()> {
    writeln!(anstream::stdout().lock(), "{text}").context(CANNOT_WRITE)
}

pub fn print_json(value: &impl serde::Serialize) -> Result<()> {
    let mut output = io::BufWriter::new(io::stdout().lock());
    serde_json::to_writer(&mut output, value).context(CANNOT_WRITE)?;
    writeln!(output)
        .and_then(|()| output.flush())
        .context(CANNOT_WRITE)
}

pub fn show(document: &Document, templates: &Templates) -> Result<()> {
    print(document.styled_steps(templates)?.join("\n\n"))
}

/// Shows the document that a template, or a part of one, makes of `data`.
pub fn show_part(name: &str, data: &impl serde::Serialize, templates: &Templates) -> Result<()> {
    show(&templates.document(name, data)?, templates)
}

/// A line typed by the user; `None` at the end of input.
pub fn prompt(words: &str) -> Result<Option<String>> {
    let mut output = io::stdout();
    write!(output, "{words} ")
        .and_then(|()| output.flush())
        .context(CANNOT_WRITE)?;
    let mut line = Vec::new();
    let length = io::stdin()
        .lock()
        .take(MAX_LINE_LENGTH)
        .read_until(b'\n', &mut line)
        .context("cannot read your move")?;
    if length as u64 == MAX_LINE_LENGTH {
        bail!("a move may be at most {MAX_LINE_LENGTH} characters long");
    }
    print("")?;
    Ok((length > 0).then(|| String::from_utf8_lossy(&line).into_owned()))
}
