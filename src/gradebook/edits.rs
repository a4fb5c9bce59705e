//! What the teacher has typed into `to-check.csv` and `grades.csv`.

use std::collections::BTreeSet;

use anyhow::Result;

use super::delimited::inert;
use super::exports::points;
use super::identity::{plain_id, unguarded};
use super::score::TOTAL;
use super::table::{Row, Table, heading_key};
use super::to_check::{COLUMNS, DECIDED, SUBMISSION, WHO};
use super::{Directory, Person, Record, Spreadsheet, Work};
use crate::text::{excerpt, join};

/// One row of either file.
#[derive(Clone, Default)]
pub struct Edit {
    pub(super) place: String,
    pub(super) id: String,
    pub(super) name: String,
    pub part: String,
    pub asked: String,
    /// `None` where the row does not say which work it is about.
    pub(super) answer: Option<String>,
    pub(super) points: String,
    pub(super) comment: Option<String>,
    pub(super) is_in_grades: bool,
}

/// The header's columns with this key. A teacher may have added a second `comment`.
fn columns(header: &Row, key: &str) -> Vec<usize> {
    (0..header.cells.len())
        .filter(|&at| heading_key(header.cell(at)) == key)
        .collect()
}

fn read(file: &Spreadsheet, points: &str) -> Result<(Table, Vec<Edit>)> {
    let is_header = |row: &Row, _: &[Row]| row.column("id").and(row.column(points)).is_some();
    let table = Table::read(
        file,
        &format!("the columns `id` and `{points}`"),
        &is_header,
    )?;
    let keys = [
        "id", "name", "question", "asked", "answer", points, "comment",
    ];
    let columns = keys.map(|key| columns(&table.header, key));
    let edit = |row: &Row| {
        let [id, name, part, asked, answer, points, comment] = columns.each_ref().map(|found| {
            let cells = found
                .iter()
                .map(|&at| row.cell(at))
                .filter(|cell| !cell.is_empty());
            (!found.is_empty()).then(|| join(cells, " "))
        });
        Edit {
            place: format!("{}, line {}", file.name, row.line),
            id: plain_id(&id.unwrap_or_default()).to_owned(),
            name: unguarded(&name.unwrap_or_default()).to_owned(),
            part: part.filter(|part| !part.is_empty()).unwrap_or(TOTAL.into()),
            // Our own rows always say what was asked.
            answer: answer
                .filter(|it| !it.is_empty() || asked.as_ref().is_some_and(|it| !it.is_empty())),
            asked: asked.unwrap_or_default(),
            points: points.unwrap_or_default(),
            comment: comment.map(|comment| unguarded(&comment).to_owned()),
            is_in_grades: false,
        }
    };
    let edits = table.rows.iter().map(edit).collect();
    Ok((table, edits))
}

pub fn read_to_check(file: &Spreadsheet, notes: &mut Vec<String>) -> Result<Vec<Edit>> {
    let (table, edits) = read(file, "points")?;
    let is_ours = |heading: &&String| {
        heading.is_empty() || COLUMNS.map(heading_key).contains(&heading_key(heading))
    };
    for heading in table
        .header
        .cells
        .iter()
        .filter(|heading| !is_ours(heading))
    {
        notes.push(format!(
            "{}: your column `{}` was not taken in. It is in the copy under kept/.",
            file.name,
            excerpt(heading, 60)
        ));
    }
    Ok(edits)
}

pub(super) fn number(cell: &str) -> Option<f64> {
    cell.replace(',', ".").parse().ok()
}

impl Edit {
    /// Points and a comment typed at the desk. With both empty, the decision is taken back.
    pub fn mark(id: &str, part: &str, points: &str, comment: &str) -> Self {
        Self {
            place: excerpt(&format!("{id}, {part}"), 200),
            id: id.to_owned(),
            part: part.to_owned(),
            points: points.trim().to_owned(),
            comment: Some(comment.trim().to_owned()),
            ..Self::default()
        }
    }

    /// Says whose the submission is at this place in the record: an id, `nobody`, or nothing.
    pub fn owner(submission: usize, id: &str) -> Self {
        Self {
            answer: Some(format!("{SUBMISSION}{}", submission + 1)),
            ..Self::mark(id, WHO, "", "")
        }
    }

    pub fn says_who(&self) -> bool {
        self.part.eq_ignore_ascii_case(WHO)
    }

    /// An open question of ours, perhaps in a copy from before it was answered.
    pub(super) fn is_unanswered(&self) -> bool {
        let is_blank = self.points.is_empty() && self.comment.as_ref().is_none_or(String::is_empty);
        is_blank && !self.asked.is_empty() && !self.asked.ends_with(DECIDED)
    }

    /// As `answer` reads once it has been through a spreadsheet.
    pub(super) fn is_about(&self, answer: &str) -> bool {
        let plain = |text: &str| {
            inert(text).replace(|letter: char| letter.is_whitespace() || letter == '\'', "")
        };
        self.answer
            .as_ref()
            .is_some_and(|cell| plain(cell) == plain(answer))
    }
}

impl<W: Work> Record<W> {
    /// The columns of `grades.csv`, besides `score`, that hold a value which we did not write there.
    fn other_changes<'a>(&self, table: &'a Table) -> Vec<&'a String> {
        let ours = Spreadsheet {
            name: String::new(),
            bytes: self.shown_grades.clone().into(),
        };
        let Ok((ours, _)) = read(&ours, "score") else {
            return Vec::new();
        };
        let plain = |cell: &str| number(cell).map_or(cell.to_owned(), points);
        let cells = |table: &Table, at| {
            BTreeSet::from_iter(
                table
                    .rows
                    .iter()
                    .map(|row| (plain(row.cell(0)), plain(row.cell(at)))),
            )
        };
        let is_changed =
            |&(at, heading): &(usize, &String)| match ours.header.column(&heading_key(heading)) {
                Some(own) => {
                    at > 0 && heading != "score" && !cells(table, at).is_subset(&cells(&ours, own))
                }
                None => table.rows.iter().any(|row| !row.cell(at).is_empty()),
            };
        table
            .header
            .cells
            .iter()
            .enumerate()
            .filter(is_changed)
            .map(|(_, heading)| heading)
            .collect()
    }

    /// The scores in `grades.csv` that are not the ones that we wrote.
    pub fn read_grades(&self, file: &Spreadsheet, notes: &mut Vec<String>) -> Result<Vec<Edit>> {
        let (table, mut edits) = read(file, "score")?;
        for heading in self.other_changes(&table) {
            notes.push(format!(
                "{}: what you wrote under `{}` was not taken in. It is in the copy under kept/.",
                file.name,
                excerpt(heading, 60)
            ));
        }
        // Excel drops the zeros that start an id.
        let ids = Vec::from_iter(self.shown.keys().map(|id| Person::new(id, "")));
        let directory = Directory::new(&ids);
        edits.retain_mut(|edit| {
            let found = directory.identify(&Person::new(&edit.id, ""));
            let shown = found.owners().first().map_or(&[][..], |&at| &self.shown[&ids[at].id]);
            let score = number(&edit.points);
            let is_unchanged = shown.last() == Some(&score) && (score.is_some() || edit.points.is_empty());
            // It may be an older copy, saved over the new one.
            let is_doubtful = score.is_none() || shown.contains(&score) || shown.is_empty();
            if !is_unchanged && is_doubtful {
                notes.push(format!(
                    "{}: the score `{}` for {} was not taken in, since it is no new number for a known student. To set it, use to-check.csv.",
                    edit.place, excerpt(&edit.points, 40), excerpt(&edit.id, 80)));
            }
            (edit.is_in_grades, edit.comment) = (true, None);
            !is_unchanged && !is_doubtful
        });
        Ok(edits)
    }
}
