//! The list of a class.

use std::collections::{HashMap, HashSet};

use anyhow::{Context, Result, bail};
use regex::regex;
use serde::Serialize;

use super::Spreadsheet;
use super::identity::{Identity, Person};
use super::table::{Row, Table};
use crate::text::{excerpt, join};

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Class"))]
pub struct Roster {
    /// In the file's order, and each id once.
    pub people: Vec<Person>,
    pub notes: Vec<String>,
}

pub fn read_roster(file: &Spreadsheet) -> Result<Roster> {
    let (table, _, people) = read_people(file)?;
    Ok(Roster {
        people: people.into_iter().map(|(_, person)| person).collect(),
        notes: table.notes,
    })
}

/// A list as a teacher pastes it: a name on each line, with or without an id or a header.
pub fn read_pasted(name: &str, text: &str) -> Result<Roster> {
    let lines = Vec::from_iter(text.lines().map(str::trim).filter(|it| !it.is_empty()));
    let mut first = Row::new(1);
    for cell in lines
        .first()
        .copied()
        .unwrap_or_default()
        .split(['\t', ',', ';'])
    {
        first.push(cell);
    }
    let has_header = Identity::find(&first, &[]).is_some();
    if has_header && first.filled() > 1 {
        return read_roster(&Spreadsheet {
            name: name.to_owned(),
            bytes: text.into(),
        });
    }
    let lines = &lines[has_header.into()..];
    let entries = lines.iter().flat_map(|it| entries_in(it, lines.len() == 1));
    let entries = without_shared_columns(entries.collect());
    let mut people: Vec<Person> = Vec::new();
    let mut seen = HashSet::new();
    for person in entries.iter().filter_map(|it| pasted_person(it)) {
        if !seen.insert(person.id.to_lowercase()) {
            bail!(
                "{name}: `{}` is there twice. If they are two pupils, add an initial to one",
                excerpt(&person.id, 60)
            );
        }
        people.push(person);
    }
    if people.is_empty() {
        bail!("{name}: there are no names");
    }
    Ok(Roster {
        people,
        notes: Vec::new(),
    })
}

/// A line names several people if it is an e-mail's list of addresses, or is all that was pasted.
fn entries_in(line: &str, is_alone: bool) -> Vec<&str> {
    let (field, address_end) = (regex!(r"^(?i:to|cc|bcc):"), regex!(r"@[^\s,;]+\s*[,;]"));
    let list = field.find(line).map_or(line, |it| &line[it.end()..]);
    let is_mail = is_alone || list != line || line.contains('<');
    let are_ids = Vec::from_iter(list.split([',', ';']).map(|it| is_id(it.trim())));
    let is_one_row = are_ids.contains(&true) && are_ids.contains(&false);
    if line.contains('\t') && list == line {
        vec![line]
    } else if is_mail && list.matches('@').count() > 1 {
        let ends = address_end.find_iter(list).map(|it| it.end());
        let cuts = Vec::from_iter([0].into_iter().chain(ends).chain([list.len()]));
        cuts.windows(2).map(|it| &list[it[0]..it[1]]).collect()
    } else if !is_alone || is_one_row {
        vec![list]
    } else if list.contains(';') {
        list.split(';').collect()
    } else if list.matches(',').count() > 1 {
        list.split(',').collect()
    } else {
        vec![list]
    }
}

/// A column such as the form, "7B", looks like ids until it repeats.
fn without_shared_columns(entries: Vec<&str>) -> Vec<String> {
    let rows = Vec::from_iter(entries.iter().map(|it| Vec::from_iter(it.split('\t'))));
    let is_shared = |at: usize| {
        let cells = rows
            .iter()
            .filter_map(|row| row.get(at).map(|it| it.trim()));
        let ids = Vec::from_iter(cells.filter(|it| is_id(it)));
        let kinds = HashSet::<&&str>::from_iter(&ids).len();
        ids.len() > 2 && ids.len() == rows.len() && kinds * 2 <= ids.len()
    };
    let widest = rows.iter().map(Vec::len).max().unwrap_or(0);
    let shared = Vec::from_iter((0..widest).map(|at| widest > 1 && is_shared(at)));
    let kept = |row: &Vec<&str>| {
        join(
            row.iter()
                .zip(&shared)
                .map(|(cell, &is_shared)| if is_shared { "" } else { cell }),
            "\t",
        )
    };
    rows.iter().map(kept).collect()
}

fn is_id(cell: &str) -> bool {
    cell.contains(|it: char| it.is_ascii_digit() || it == '@') && !cell.contains(' ')
}

/// A cell with a digit or an `@`, beside one with neither, is an id.
fn pasted_person(line: &str) -> Option<Person> {
    let bullet = regex!(r"^\s*([0-9]{1,3}[.)]|[-*•])\s+");
    let line = bullet.replace(line, "");
    let cells = line
        .split(|it| "\t,;".contains(it) || ("<>".contains(it) && line.contains('@')))
        .map(|it| it.trim().trim_matches('"').trim())
        .filter(|it| !it.is_empty());
    let (ids, words): (Vec<_>, Vec<_>) = cells.partition(|it| is_id(it));
    let between = if line.contains('\t') { " " } else { ", " };
    let name = join(words.join(between).split_whitespace(), " ");
    let id = ids.first().copied().unwrap_or(&name);
    (!id.is_empty()).then(|| Person {
        aliases: ids.iter().skip(1).map(|&it| it.to_owned()).collect(),
        ..Person::new(id, &name)
    })
}

/// Each student, with the index of their row.
pub(super) type People = Vec<(usize, Person)>;

/// Rows that are left out go into the table's notes.
pub(super) fn read_people(file: &Spreadsheet) -> Result<(Table, Identity, People)> {
    let is_header = |row: &Row, below: &[Row]| Identity::find(row, below).is_some();
    // "Name:" is a label above the table, unless no other row is a header.
    let is_plain = |row: &Row, below: &[Row]| {
        is_header(row, below) && !row.cells.iter().any(|cell| cell.ends_with(':'))
    };
    let read = |is_header| Table::read(file, "a column `id` or `name`", is_header);
    let mut table = read(&is_plain).or_else(|plain| read(&is_header).map_err(|_| plain))?;
    let identity = table.identity().with_context(|| file.name.clone())?;
    let (mut people, mut lines) = (Vec::new(), HashMap::new());
    for (at, row) in table.rows.iter().enumerate() {
        if identity.is_filler(row) {
            continue;
        }
        let is_total = row
            .cell(0)
            .split([' ', ':'])
            .next()
            .is_some_and(|word| word.eq_ignore_ascii_case("total"));
        let person = if is_total {
            None
        } else {
            identity.person(row).with_context(|| file.name.clone())?
        };
        let Some(person) = person else {
            table.notes.push(format!(
                "{}: line {} names no student, and was left out.",
                file.name, row.line
            ));
            continue;
        };
        if let Some(first) = lines.insert(person.id.to_lowercase(), row.line) {
            bail!(
                "{}: line {}: `{}` is also on line {first}; each student needs an id of their own",
                file.name,
                row.line,
                excerpt(&person.id, 60)
            );
        }
        people.push((at, person));
    }
    if people.is_empty() {
        bail!(
            "{}: there are no students below the header on line {}",
            file.name,
            table.header.line
        );
    }
    Ok((table, identity, people))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_read_as_teachers_paste_them() {
        for (text, expected) in [
            ("Ann Ash\r\n\r\n  Bo\u{a0} Birch \n", "Ann Ash|Bo Birch"),
            ("Name\nAsh, Ann\nBirch, Bo", "Ash, Ann|Birch, Bo"),
            ("1. Ann Ash\n2) Bo Birch\n• Cy", "Ann Ash|Bo Birch|Cy"),
            ("Ann, Bo, Cy", "Ann|Bo|Cy"),
            ("Ann\tAsh\nBo\tBirch", "Ann Ash|Bo Birch"),
            ("007\tAnn Ash\nBo Birch,s12", "Ann Ash (007)|Bo Birch (s12)"),
            ("Ann Ash <ann@a.example>", "Ann Ash (ann@a.example)"),
            ("First name\tSurname\tID\nAnn\tAsh\t7", "Ann Ash (7)"),
            ("Ash, Ann; Birch, Bo", "Ash, Ann|Birch, Bo"),
            ("Ash, Ann, s12", "Ash, Ann (s12)"),
            ("a@x.example, b@x.example", "a@x.example|b@x.example"),
            ("To: Ann <a@x>, Bo <b@x>\nCc: c@x", "Ann (a@x)|Bo (b@x)|c@x"),
            (
                r#""Ash, Ann" <a@x>; "Ng, Bo" <b@x>;"#,
                "Ash, Ann (a@x)|Ng, Bo (b@x)",
            ),
            ("Ann, a@x, a@home\nBo, b@x", "Ann (a@x)|Bo (b@x)"),
            (
                "Ann\t7B\ts1\nBo\t7B\ts2\nCy\t7B\ts3",
                "Ann (s1)|Bo (s2)|Cy (s3)",
            ),
        ] {
            let people = read_pasted("list", text).unwrap().people;
            assert_eq!(join(people.iter().map(Person::label), "|"), expected);
        }
        assert!(read_pasted("list", "Ann\nann").is_err() && read_pasted("list", " \n").is_err());
    }
}
