//! A header and the rows below it, from a file of any kind that a spreadsheet saves.

use std::ops::Range;

use anyhow::{Context, Result, bail};

use super::delimited::Rows;
use super::identity::Identity;
use super::xlsx;
use crate::text::encoding::decode;
use crate::text::excerpt;

const MAX_MEGABYTES: usize = 20;
const MAX_ROWS: usize = 50_000;
pub const MAX_COLUMNS: usize = 2_000;
pub const MAX_CELLS: usize = 2_000_000;
const ROWS_SEARCHED: usize = 30;

/// A file's bytes, and how its owner knows it.
pub struct Spreadsheet {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Spreadsheet {
    pub const MAX_BYTES: usize = MAX_MEGABYTES << 20;
}

#[derive(Default)]
pub struct Row {
    /// The line of a text file, or the row of a workbook, counted from 1.
    pub line: usize,
    /// What the user saw, without spaces at either end.
    pub cells: Vec<String>,
    /// Where each cell stands in `Source::text`, with its quotation marks.
    pub spans: Vec<Range<usize>>,
}

impl Row {
    pub(super) fn new(line: usize) -> Self {
        Self {
            line,
            ..Self::default()
        }
    }

    pub(super) fn push(&mut self, text: &str) {
        let is_unseen = |letter: char| {
            letter.is_whitespace() || "\u{feff}\u{200b}\u{200e}\u{200f}\u{1a}".contains(letter)
        };
        self.cells.push(
            text.trim_matches(is_unseen)
                .replace("\r\n", "\n")
                .replace('\u{a0}', " "),
        );
    }

    /// Empty where the row ends early.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    /// In a header, the first column whose [`heading_key`] is `key`.
    pub fn column(&self, key: &str) -> Option<usize> {
        self.cells.iter().position(|it| heading_key(it) == key)
    }

    pub fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }
}

/// A text file as it was saved.
pub struct Source {
    pub text: String,
    /// Whether a copy in UTF-8 needs the mark by which Excel knows that.
    pub needs_mark: bool,
    pub delimiter: u8,
}

pub struct Table {
    pub header: Row,
    /// Without empty rows, and without repeats of the header.
    pub rows: Vec<Row>,
    /// What the user should know about how the file was read.
    pub notes: Vec<String>,
    /// `None` for a workbook.
    pub source: Option<Source>,
}

/// Tells a header from a title, given a row and some of the rows below it.
pub type IsHeader<'a> = &'a dyn Fn(&Row, &[Row]) -> bool;

impl Table {
    /// `wanted` describes the header for an error, such as "the columns `id` and `name`".
    pub fn read(file: &Spreadsheet, wanted: &str, is_header: IsHeader) -> Result<Self> {
        let bytes = &file.bytes;
        let table = match bytes.as_slice() {
            _ if bytes.len() > Spreadsheet::MAX_BYTES => {
                bail!("{}: the file is larger than {MAX_MEGABYTES} MB", file.name)
            }
            [b'P', b'K', 3, 4, ..] => Self::from_workbook(bytes, wanted, is_header),
            [0xd0, 0xcf, 0x11, 0xe0, ..] => bail!(
                "{}: this is an old .xls workbook, or has a password; save it as .xlsx or CSV, with no password",
                file.name
            ),
            _ => Self::from_text(bytes, wanted, is_header),
        };
        let mut table = table.with_context(|| file.name.clone())?;
        for note in &mut table.notes {
            *note = format!("{}: {note}", file.name);
        }
        Ok(table)
    }

    /// For a table whose header was found by its ids or names.
    pub fn identity(&self) -> Result<Identity> {
        Identity::find(&self.header, &self.rows).context("found no column `id` or `name`")
    }

    fn from_workbook(bytes: &[u8], wanted: &str, is_header: IsHeader) -> Result<Self> {
        let sheets = xlsx::sheets(bytes)?;
        let complaint = no_header(wanted, sheets.iter().find_map(|(_, rows)| rows.first()));
        let mut fitting = sheets.into_iter().filter_map(|(name, rows)| {
            Some((excerpt(&name, 40), find_header(&rows, is_header)?, rows))
        });
        let (name, at, rows) = fitting.next().context(complaint)?;
        let mut table = Self::below(at, rows);
        table.notes.extend(
            fitting
                .map(|(other, ..)| format!("the sheet `{name}` was read, and `{other}` was not.")),
        );
        Ok(table)
    }

    fn from_text(bytes: &[u8], wanted: &str, is_header: IsHeader) -> Result<Self> {
        let decoded = decode(bytes);
        let text = &decoded.text;
        if text.contains('\0') || text.starts_with("%PDF") {
            bail!("this is not a spreadsheet; save it as CSV or .xlsx");
        }
        if decoded.is_damaged && bytes.starts_with("\u{feff}".as_bytes()) {
            let lines = bytes.split(|&byte| byte == b'\n');
            let line = 1 + lines
                .take_while(|line| str::from_utf8(line).is_ok())
                .count();
            bail!("line {line}: the file mixes two encodings; save it again as UTF-8");
        }
        let top = |delimiter| -> Vec<Row> {
            Rows::new(text, delimiter)
                .take(2 * ROWS_SEARCHED)
                .map_while(Result::ok)
                .collect()
        };
        // A `sep=` line is passed over like a title: the header shows the delimiter as well.
        let readings = b"|\t;,".iter().filter_map(|&delimiter| {
            let rows = top(delimiter);
            let at = find_header(&rows, is_header)?;
            Some((rows[at].filled(), delimiter, at))
        });
        let Some((_, delimiter, at)) = readings.max_by_key(|reading| reading.0) else {
            let first = Rows::new(text, b',').next().transpose()?;
            bail!(no_header(wanted, first.as_ref()));
        };
        let (mut rows, mut cells) = (Vec::new(), 0);
        for row in Rows::new(text, delimiter) {
            let row = row?;
            cells += row.cells.len();
            rows.push(row);
            check_size(rows.len(), cells)?;
        }
        let mut table = Self::below(at, rows);
        let width = table.header.cells.len();
        let overflows = |row: &&Row| row.cells.iter().skip(width).any(|cell| !cell.is_empty());
        if let Some(row) = table.rows.iter().find(overflows) {
            bail!(
                "line {}: there are {} cells, but the header has {width}; put quotation marks around a cell that holds {:?}",
                row.line,
                row.cells.len(),
                char::from(delimiter)
            );
        }
        if decoded.is_guessed() {
            let name = decoded.encoding.name().replace("windows", "Windows");
            table.notes.push(format!(
                "read as {name}. If names look wrong, save it as UTF-8."
            ));
        }
        table.source = Some(Source {
            needs_mark: decoded.text.as_bytes() != bytes,
            text: decoded.text,
            delimiter,
        });
        Ok(table)
    }

    fn below(at: usize, mut rows: Vec<Row>) -> Self {
        let header = rows.remove(at);
        rows.drain(..at);
        // Text pasted from Markdown ends with its fence.
        rows.retain(|row| row.cells != header.cells && row.cells != ["```"]);
        Self {
            header,
            rows,
            notes: Vec::new(),
            source: None,
        }
    }
}

pub(super) fn check_size(rows: usize, cells: usize) -> Result<()> {
    if rows > MAX_ROWS || cells > MAX_CELLS {
        bail!("there are more than {MAX_ROWS} rows or {MAX_CELLS} cells");
    }
    Ok(())
}

/// A title such as "Student" looks like a header of one column, so a wider one comes first.
fn find_header(rows: &[Row], is_header: IsHeader) -> Option<usize> {
    (0..rows.len().min(ROWS_SEARCHED))
        .filter(|&at| is_header(&rows[at], &rows[at + 1..]))
        .min_by_key(|&at| rows[at].filled() == 1)
}

fn no_header(wanted: &str, first: Option<&Row>) -> String {
    first.map_or("the file is empty".into(), |row| {
        format!(
            "found no header with {wanted}; line {} reads `{}`",
            row.line,
            excerpt(&row.cells.join(","), 80)
        )
    })
}

/// A heading without its letter case, spaces and punctuation, for comparing.
pub fn heading_key(heading: &str) -> String {
    heading
        .to_lowercase()
        .replace(|letter: char| !letter.is_alphanumeric(), "")
}
