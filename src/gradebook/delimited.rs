//! CSV and its relatives. Each cell keeps its place in the text, so that it alone can be replaced.

use anyhow::{Result, bail};

use super::table::{MAX_COLUMNS, Row};
use crate::text::join;

/// The rows that hold something.
pub struct Rows<'a> {
    text: &'a str,
    delimiter: u8,
    at: usize,
    line: usize,
}

impl<'a> Rows<'a> {
    pub fn new(text: &'a str, delimiter: u8) -> Self {
        Self {
            text,
            delimiter,
            at: 0,
            line: 1,
        }
    }

    fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    fn take(&mut self) -> Option<u8> {
        let byte = self.peek()?;
        self.at += 1;
        if byte == b'\n' || (byte == b'\r' && self.peek() != Some(b'\n')) {
            self.line += 1;
        }
        Some(byte)
    }

    fn is_at_end_of_cell(&self) -> bool {
        self.peek()
            .is_none_or(|byte| [self.delimiter, b'\r', b'\n'].contains(&byte))
    }

    fn skip_spaces(&mut self) {
        while self.peek() == Some(b' ') {
            self.at += 1;
        }
    }

    fn cell(&mut self) -> Result<String> {
        self.skip_spaces();
        let (start, line) = (self.at, self.line);
        if self.peek() == Some(b'"') {
            self.at += 1;
            loop {
                match self.take() {
                    Some(b'"') if self.peek() == Some(b'"') => self.at += 1,
                    Some(b'"') => break,
                    Some(_) => {}
                    None => bail!("line {line}: a quotation mark is never closed"),
                }
            }
            let inside = &self.text[start + 1..self.at - 1];
            self.skip_spaces();
            if self.is_at_end_of_cell() {
                return Ok(inside.replace("\"\"", "\""));
            }
            if self.line != line {
                bail!("line {line}: a quotation mark is never closed");
            }
        }
        while !self.is_at_end_of_cell() {
            self.at += 1;
        }
        Ok(self.text[start..self.at].to_owned())
    }

    fn row(&mut self) -> Result<Row> {
        let mut row = Row::new(self.line);
        loop {
            let start = self.at;
            row.push(&self.cell()?);
            row.spans.push(start..self.at);
            if row.cells.len() > MAX_COLUMNS {
                bail!(
                    "line {}: there are more than {MAX_COLUMNS} columns",
                    row.line
                );
            }
            if self.take() != Some(self.delimiter) {
                return Ok(row);
            }
        }
    }
}

impl Iterator for Rows<'_> {
    type Item = Result<Row>;

    fn next(&mut self) -> Option<Result<Row>> {
        while self.at < self.text.len() {
            match self.row() {
                Ok(row) if row.filled() == 0 => {}
                row => return Some(row),
            }
        }
        None
    }
}

/// Text that a spreadsheet will not take for a formula.
pub fn inert(text: &str) -> String {
    let line = text.replace(char::is_control, " ");
    let mut safe = String::new();
    // Where Excel splits at semicolons, it starts a cell after each, whatever the quoting.
    for part in line.split_inclusive(';') {
        let start = part.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '"');
        if start.starts_with(FORMULA_SIGNS) {
            safe.push('\'');
        }
        safe.push_str(part);
    }
    safe
}

pub const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

pub fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

/// A whole file, with the byte-order mark by which Excel knows UTF-8.
pub fn csv(rows: impl IntoIterator<Item = impl AsRef<[String]>>) -> String {
    let cell = |text: &String| match inert(text) {
        text if text.contains([',', ';', '"']) => quoted(&text),
        text => text,
    };
    let lines = (rows.into_iter()).map(|row| join(row.as_ref().iter().map(cell), ",") + "\r\n");
    format!("\u{feff}{}", String::from_iter(lines))
}
