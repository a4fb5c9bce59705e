//! Programs that were handed in as codes, pasted into a form or a message.

use std::collections::BTreeMap;
use std::fs;

use anyhow::{Context, Result};
use serde::Deserialize;

use super::archive::Unpacker;
use super::items::{Item, Kind};
use super::platforms::HandIn;
use crate::gradebook::{Coded, Directory, SavedFile, Submission};
use crate::text::version::parse_json;

/// What a lab puts in its code.
#[derive(Deserialize)]
struct SavedProgram {
    file: String,
    code: String,
}

/// The newest from each student.
pub fn hand_ins(
    codes: Vec<Coded>,
    unpacker: &mut Unpacker,
    directory: &Directory,
    notes: &mut Vec<String>,
) -> Result<Vec<HandIn>> {
    let mut found: Vec<Submission<SavedProgram>> = Vec::new();
    let read = |file: &SavedFile| {
        let program = parse_json("", &file.text).ok();
        file.submission(program.context("it is not a program's code")?, directory)
    };
    for code in codes {
        let place = code.place.clone();
        match code.submission(String::new(), read) {
            Ok(submission) => found.push(submission),
            Err(error) => notes.push(format!("{place} was not graded: {error:#}.")),
        }
    }
    found.sort_by_key(|it| it.origin.upload);
    let newest = BTreeMap::from_iter(found.into_iter().map(|it| (it.claim.clone(), it)));
    let mut hand_ins = Vec::new();
    for (claim, Submission { origin, work, .. }) in newest {
        let path = unpacker.new_path();
        fs::write(&path, work.code).context("cannot unpack to the temporary folder")?;
        let name = work.file.rsplit(['/', '\\']).next().unwrap_or_default();
        hand_ins.push(HandIn {
            claim,
            origin,
            items: vec![Item::new(name, Kind::File(path))],
            ..HandIn::default()
        });
    }
    Ok(hand_ins)
}
