//! Work handed in as a code: a saved file, compressed so that it can be pasted into any form.

use std::io::Read;

use anyhow::{Context, Result, ensure};
use data_encoding::BASE64URL_NOPAD;
use flate2::read::ZlibDecoder;

use super::identity::Identity;
use super::responses::row_times;
use super::table::{Row, Table};
use super::{SavedFile, Spreadsheet, Submission};
use crate::text::encoding::decode;
use crate::text::toml_file::MAX_FILE_BYTES;

const PREFIX: &str = "NIMW1-";

pub struct Coded {
    pub place: String,
    file: Result<SavedFile>,
}

impl Coded {
    /// One that came in no form's row.
    pub fn alone(place: String, text: Result<String>) -> Self {
        let file = text.map(|text| SavedFile {
            text,
            ..SavedFile::default()
        });
        Self { place, file }
    }

    /// What `read` makes of the saved file, which was found at `path`.
    pub fn submission<W>(
        self,
        path: String,
        read: impl FnOnce(&SavedFile) -> Result<Submission<W>>,
    ) -> Result<Submission<W>> {
        let mut submission = read(&SavedFile { path, ..self.file? })?;
        submission.origin.place = self.place;
        Ok(submission)
    }
}

/// The codes in a form's spreadsheet, or anywhere in a file that is no table.
pub fn read_codes(file: &Spreadsheet, notes: &mut Vec<String>) -> Vec<Coded> {
    let has_code = |row: &Row| row.cells.iter().any(|cell| cell.contains(PREFIX));
    let is_header =
        |row: &Row, below: &[Row]| !has_code(row) && Identity::find(row, below).is_some();
    let table = Table::read(file, "", &is_header)
        .or_else(|_| Table::read(file, "", &|row, _| !has_code(row)));
    let Some(table) = table.ok().filter(|it| it.rows.iter().any(has_code)) else {
        return codes_in_prose(&file.name, &decode(&file.bytes).text);
    };
    let (identity, mut found) = (table.identity().ok(), Vec::new());
    for (row, stamped) in table.rows.iter().zip(row_times(&table)) {
        let place = format!("{}, line {}", file.name, row.line);
        notes.extend((!has_code(row)).then(|| format!("{place} holds no code, and was left out.")));
        for text in row.cells.iter().flat_map(|cell| codes_in(cell)) {
            let mut coded = Coded::alone(place.clone(), text);
            if let Ok(file) = &mut coded.file {
                file.sender = identity.as_ref().map(|it| it.claim(row));
                file.stamped.clone_from(&stamped);
            }
            found.push(coded);
        }
    }
    found
}

/// The codes anywhere in the text of the file `name`.
pub fn codes_in_prose(name: &str, text: &str) -> Vec<Coded> {
    let coded = |(number, text)| Coded::alone(format!("{name}, code {number}"), text);
    (1..).zip(codes_in(text)).map(coded).collect()
}

fn codes_in(text: &str) -> impl Iterator<Item = Result<String>> {
    text.split(PREFIX).skip(1).map(unpacked)
}

/// A code may have been broken into lines. It marks its own end, so what follows does no harm.
fn unpacked(rest: &str) -> Result<String> {
    let letters = rest.bytes().filter(|it| !it.is_ascii_whitespace());
    let mut letters =
        Vec::from_iter(letters.take_while(|it| it.is_ascii_alphanumeric() || b"-_".contains(it)));
    letters.resize(letters.len().next_multiple_of(4), b'A');
    let bytes = BASE64URL_NOPAD.decode(&letters)?;
    let mut text = String::new();
    let mut reader = ZlibDecoder::new(&bytes[..]).take(MAX_FILE_BYTES as u64 + 1);
    let is_whole = reader
        .read_to_string(&mut text)
        .ok()
        .filter(|_| text.ends_with('}'));
    ensure!(
        text.len() <= MAX_FILE_BYTES,
        "the code holds more than 1 MB"
    );
    is_whole.context("the code was cut short or altered; ask for it again")?;
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAVED: &str = r#"{"id":"Zoë","answers":{"q1":"take 2","q2":"N"}}"#;

    fn code() -> String {
        let mut bytes = Vec::new();
        let mut encoder =
            flate2::read::ZlibEncoder::new(SAVED.as_bytes(), flate2::Compression::best());
        encoder.read_to_end(&mut bytes).unwrap();
        format!("{PREFIX}{}", BASE64URL_NOPAD.encode(&bytes))
    }

    #[test]
    fn a_code_is_found_in_prose_and_over_lines() {
        let code = code();
        let text = format!(
            "Hi Miss {}\r\n {} thanks\n<p>{code}</p>",
            &code[..30],
            &code[30..]
        );
        assert_eq!(
            Vec::from_iter(codes_in(&text).map(Result::unwrap)),
            [SAVED; 2]
        );
    }

    #[test]
    fn a_damaged_code_is_refused_or_still_says_the_same() {
        let code = code();
        for place in PREFIX.len()..code.len() {
            let other = if &code[place..=place] == "x" {
                "y"
            } else {
                "x"
            };
            for damaged in [
                code[..place].to_owned(),
                format!("{}{other}{}", &code[..place], &code[place + 1..]),
            ] {
                let read = codes_in(&damaged).next().unwrap();
                assert!(read.map_or(true, |text| text == SAVED), "{damaged}");
            }
        }
    }
}
