//! One grade from several pieces of work.

use anyhow::{Result, bail};

use super::edits::number;
use super::exports::points;
use super::table::{Row, Table};
use super::{Directory, Grade, Match, Person, Spreadsheet};
use crate::text::excerpt;

const FULL_MARKS: f64 = 100.0;

pub struct Piece {
    pub name: String,
    pub weight: f64,
    /// Each student's share of the maximum, if they have a grade.
    shares: Vec<(Person, Option<f64>)>,
}

impl Piece {
    /// From a `grades.csv`.
    pub fn read(file: &Spreadsheet, name: String, weight: f64) -> Result<Self> {
        let is_header = |row: &Row, _: &[Row]| {
            ["id", "score", "maxscore"]
                .iter()
                .all(|key| row.column(key).is_some())
        };
        let table = Table::read(
            file,
            "the columns `id`, `score` and `max_score`",
            &is_header,
        )?;
        let identity = table.identity()?;
        let columns = ["score", "maxscore"].map(|key| table.header.column(key).unwrap_or_default());
        let waiting = table.header.column("tocheck");
        let is_waiting = |row: &Row| waiting.is_some_and(|at| !["", "0"].contains(&row.cell(at)));
        let share = |row: &Row| match columns.map(|at| number(row.cell(at))) {
            _ if row.cell(columns[0]).is_empty() || is_waiting(row) => {
                Ok((identity.claim(row), None))
            }
            [Some(score), Some(most)] if most > 0.0 && (0.0..=most).contains(&score) => {
                Ok((identity.claim(row), Some(score / most)))
            }
            _ => bail!(
                "{}, line {}: `{}` is not a score from 0 to `max_score`",
                file.name,
                row.line,
                excerpt(row.cell(columns[0]), 40)
            ),
        };
        Ok(Self {
            name,
            weight,
            shares: table.rows.iter().map(share).collect::<Result<_>>()?,
        })
    }
}

/// Weighted means out of 100. Whoever lacks a grade in any piece has no total.
pub fn totals(mut people: Vec<Person>, pieces: &[Piece], notes: &mut Vec<String>) -> Vec<Grade> {
    // For each piece and each person, the shares that are theirs.
    let mut found: Vec<Vec<Vec<Option<f64>>>> = Vec::new();
    for piece in pieces {
        let matches = Directory::new(&people)
            .identify_all(&Vec::from_iter(piece.shares.iter().map(|it| &it.0)));
        let mut theirs = vec![Vec::new(); people.len()];
        for ((person, share), matched) in piece.shares.iter().zip(matches) {
            let (name, who) = (&piece.name, person.label());
            match matched {
                Match::Unknown => {
                    people.push(person.clone());
                    theirs.push(vec![*share]);
                }
                Match::Doubt(_) => notes.push(format!(
                    "{name}: {who} could be more than one student, and was left out."
                )),
                Match::Name(owner) => notes.push(format!(
                    "{name}: {who} was taken by name as {}.",
                    people[owner].label()
                )),
                _ => {}
            }
            matched
                .owners()
                .iter()
                .for_each(|&owner| theirs[owner].push(*share));
        }
        found.push(theirs);
    }
    let weights: f64 = pieces.iter().map(|piece| piece.weight).sum();
    let grade = |(place, person): (usize, Person)| {
        let share = |theirs: &Vec<Vec<Option<f64>>>| {
            theirs
                .get(place)
                .filter(|it| it.len() == 1)
                .and_then(|it| it[0])
        };
        let shares = Vec::from_iter(pieces.iter().zip(found.iter().map(share)));
        let weighted: Option<f64> = shares
            .iter()
            .map(|(piece, share)| Some(piece.weight * (*share)?))
            .sum();
        if let Some((piece, _)) = shares.iter().find(|(_, share)| share.is_none()) {
            notes.push(format!(
                "{} has no final grade in {}, and so no total.",
                person.label(),
                piece.name
            ));
        }
        let detail = |(piece, share): &(&Piece, Option<f64>)| {
            (
                piece.name.clone(),
                share.map(|it| points(it * FULL_MARKS)).unwrap_or_default(),
            )
        };
        Grade {
            person,
            is_missing: false,
            is_doubted: false,
            score: weighted.map(|sum| FULL_MARKS * sum / weights),
            max_score: FULL_MARKS,
            comment: String::new(),
            details: shares.iter().map(detail).collect(),
        }
    };
    people.into_iter().enumerate().map(grade).collect()
}
