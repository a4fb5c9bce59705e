//! The teacher's own Canvas export or Moodle grading worksheet, filled in.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, bail};

use super::delimited::{inert, quoted};
use super::exports::{Grade, points};
use super::identity::{Identity, is_digits};
use super::roster::{People, read_people};
use super::table::{Row, Source, Table, heading_key};
use super::{Directory, Match, Spreadsheet, Upload, moodle};
use crate::text::excerpt;

const MAX_LISTED: usize = 40;

pub struct Worksheet {
    source: Source,
    table: Table,
    people: People,
    column: usize,
    comments: Option<usize>,
    identity: Identity,
    maximum: Option<f64>,
    has_decimal_comma: bool,
}

impl Worksheet {
    pub fn read(file: &Spreadsheet, column: Option<&str>) -> Result<Self> {
        let (mut table, identity, people) = read_people(file)?;
        let Some(source) = table.source.take() else {
            bail!(
                "{}: --worksheet takes the CSV file as downloaded, not a workbook",
                file.name
            );
        };

        let (header, rows) = (&table.header, &table.rows);
        let (column, maximum) = if identity.is_moodle {
            let Some(at) = moodle::maximum_column(header, rows) else {
                bail!(
                    "{}: found no maximum grade; in Moodle, set the assignment's grade type to Point and download it again",
                    file.name
                );
            };
            (at - 1, rows[0].cell(at))
        } else {
            let at = choose_column(header, &identity, column).with_context(|| file.name.clone())?;
            let points = rows.iter().find(|row| Identity::is_points_possible(row));
            (
                at,
                points.map_or(maximum_in(header.cell(at)), |row| row.cell(at)),
            )
        };
        if !maximum.is_empty() && moodle::number(maximum).is_none() {
            bail!(
                "{}: `{}` takes no points: its maximum is `{}`",
                file.name,
                excerpt(header.cell(column), 80),
                excerpt(maximum, 40)
            );
        }
        Ok(Self {
            comments: moodle::comment_column(header).filter(|_| identity.is_moodle),
            has_decimal_comma: maximum.rfind(',') > maximum.rfind('.'),
            maximum: moodle::number(maximum).filter(|&maximum| maximum > 0.0),
            identity,
            source,
            table,
            people,
            column,
        })
    }

    fn heading(&self) -> &str {
        self.table.header.cell(self.column)
    }

    /// What `canvas.csv` must agree with, if this is Canvas's own export.
    pub fn canvas_column(&self) -> Option<Upload> {
        let column = Some(self.heading().to_owned());
        self.identity.is_canvas.then_some(Upload {
            column,
            maximum: self.maximum,
        })
    }

    /// Gives each grade the id of its row, if this is Canvas's export, and takes back every 0 for
    /// missing work while some work has no row.
    pub fn lend_canvas_ids(&self, grades: &mut [Grade]) {
        if !self.identity.is_canvas {
            return;
        }
        let mut ids: BTreeMap<String, Vec<_>> = BTreeMap::new();
        for (owner, (grade, _)) in self.owners(grades) {
            ids.entry(grade.person.id.clone())
                .or_default()
                .push(self.people[owner].1.canvas_id.clone());
        }
        let is_any_astray = grades
            .iter()
            .any(|it| !it.is_missing && !ids.contains_key(&it.person.id));
        for grade in grades {
            match ids.get(&grade.person.id).map(Vec::as_slice) {
                Some([id]) if !(grade.is_missing && is_any_astray) => {
                    grade.person.canvas_id.clone_from(id)
                }
                _ => grade.score = None,
            }
        }
    }

    /// For each row, the one grade that is surely its student's, and whether only a name says so.
    fn owners<'a>(&self, grades: &'a [Grade]) -> BTreeMap<usize, (&'a Grade, bool)> {
        let people = Vec::from_iter(self.people.iter().map(|(_, it)| it.clone()));
        let grades = Vec::from_iter(grades.iter().filter(|it| !it.is_doubted));
        let found = Directory::new(&people)
            .identify_all(&Vec::from_iter(grades.iter().map(|it| &it.person)));
        let mut claims: BTreeMap<usize, Vec<_>> = BTreeMap::new();
        for (grade, found) in grades.into_iter().zip(found) {
            for &owner in found.owners() {
                claims
                    .entry(owner)
                    .or_default()
                    .push((grade, matches!(found, Match::Name(_))));
            }
        }
        claims.retain(|_, claims| claims.len() == 1);
        claims
            .into_iter()
            .map(|(owner, claims)| (owner, claims[0]))
            .collect()
    }

    /// The filled copy, which will be called `file`, and what the teacher should be told.
    /// `out_of` is the platform's maximum, for a worksheet that does not give it.
    pub fn fill(
        &self,
        grades: &[Grade],
        out_of: Option<f64>,
        file: &str,
    ) -> (Vec<u8>, Vec<String>) {
        let (people, owners) = (&self.people, self.owners(grades));
        let placed = BTreeSet::from_iter(owners.values().map(|(grade, _)| &grade.person.id));
        let rowless = Vec::from_iter(grades.iter().filter(|it| !placed.contains(&it.person.id)));
        let is_any_astray = rowless.iter().any(|it| !it.is_missing);
        let maximum = self.maximum.or(out_of);
        let mut changes: BTreeMap<usize, Vec<(usize, String)>> = BTreeMap::new();
        let (mut held, mut by_name, mut excused, mut replaced) = (vec![], vec![], vec![], vec![]);
        let mut scaled = None;
        for (&owner, &(grade, is_by_name)) in &owners {
            let Some(score) = grade.out_of(maximum.unwrap_or(grade.max_score)) else {
                continue;
            };
            let (student, at) = (grade.person.label(), people[owner].0);
            let row = &self.table.rows[at];
            if row.cell(self.column).eq_ignore_ascii_case("EX") {
                excused.push(student);
                continue;
            }
            if grade.is_missing && is_any_astray {
                held.push(student);
                continue;
            }
            scaled = scaled.or(maximum
                .filter(|&own| own != grade.max_score)
                .map(|own| (grade.max_score, own)));
            let cells = self.cells(score, &grade.comment);
            let differs = |old: &str, new: &str| {
                old != new && moodle::number(old).is_none_or(|old| Some(old) != moodle::number(new))
            };
            if cells.iter().any(|(column, new)| {
                !row.cell(*column).is_empty() && differs(row.cell(*column), new)
            }) {
                replaced.push(student.clone());
            }
            by_name.extend(is_by_name.then_some(student));
            changes.insert(at, cells);
        }
        let mut notes = vec![format!(
            "filled {} of {} rows in the column `{}`",
            changes.len(),
            people.len(),
            excerpt(self.heading(), 80)
        )];
        notes.extend(scaled.map(|(from, to)| {
            format!("scores out of {from} were scaled to the worksheet's maximum of {to}")
        }));
        if self.identity.is_moodle && self.comments.is_none() {
            notes.push("found no column for feedback comments, so none were written".into());
        }
        if maximum.is_none() {
            notes.push(
                "found no maximum, so the scores were not scaled; give it with --out-of".into(),
            );
        }
        let gradeless = (0..people.len()).filter(|owner| !owners.contains_key(owner));
        let gradeless = gradeless.map(|owner| people[owner].1.label()).collect();
        for (what, students) in [
            (
                "no row was found for",
                rowless.iter().map(|it| it.person.label()).collect(),
            ),
            ("left empty, since work without a row may be theirs", held),
            ("no grade was found for", gradeless),
            ("matched by name alone, so please check", by_name),
            ("left as excused", excused),
            ("an earlier grade or comment was replaced for", replaced),
        ] {
            if !students.is_empty() {
                notes.push(format!("{what}: {}", listed(&students, MAX_LISTED)));
            }
        }
        let notes = notes.iter().map(|note| format!("{file}: {note}."));
        (
            self.changed(&changes),
            self.table.notes.iter().cloned().chain(notes).collect(),
        )
    }

    /// The new cells of one row, from left to right.
    fn cells(&self, score: f64, comment: &str) -> Vec<(usize, String)> {
        let mark = if self.has_decimal_comma { "," } else { "." };
        let mut cells = vec![(self.column, points(score).replace('.', mark))];
        if let Some(column) = self
            .comments
            .filter(|&at| at > self.column && !comment.is_empty())
        {
            // Moodle shows a comment as HTML.
            let html = comment
                .replace('&', "&amp;")
                .replace('<', "&lt;")
                .replace('>', "&gt;");
            cells.push((column, inert(&html)));
        }
        cells
    }

    fn changed(&self, changes: &BTreeMap<usize, Vec<(usize, String)>>) -> Vec<u8> {
        let (old, delimiter) = (&self.source.text, char::from(self.source.delimiter));
        let (mut new, mut copied) = (String::new(), 0);
        for (&at, cells) in changes {
            let spans = &self.table.rows[at].spans;
            let mut last = spans.len() - 1;
            for (column, text) in cells {
                let end = spans[spans.len() - 1].end;
                let span = spans.get(*column).cloned().unwrap_or(end..end);
                new.push_str(&old[copied..span.start]);
                // A row may end before its header does.
                new.extend(std::iter::repeat_n(delimiter, column.saturating_sub(last)));
                (copied, last) = (span.end, last.max(*column));
                if old[span].starts_with('"') || text.contains([delimiter, '"']) {
                    new.push_str(&quoted(text));
                } else {
                    new.push_str(text);
                }
            }
        }
        let mark = if self.source.needs_mark {
            "\u{feff}"
        } else {
            ""
        };
        [mark, &new, &old[copied..]].concat().into_bytes()
    }
}

fn choose_column(header: &Row, identity: &Identity, wanted: Option<&str>) -> Result<usize> {
    let mut choices: Vec<usize> = (0..header.cells.len())
        .filter(|&at| !identity.holds(at) && !header.cell(at).is_empty())
        .collect();
    if identity.is_canvas {
        choices.retain(|&at| assignment_title(header.cell(at)).is_some());
    }
    let fits = |at: &usize, wanted: &str| {
        let heading = header.cell(*at);
        [
            Some(heading),
            assignment_title(heading),
            heading.split(" [Total Pts:").next(),
            heading.split(" Points Grade <").next(),
        ]
        .iter()
        .flatten()
        .any(|name| name.to_lowercase() == wanted.trim().to_lowercase())
    };
    let is_fitting = |at: &usize| match wanted {
        Some(wanted) => fits(at, wanted),
        None if identity.is_canvas => true,
        None => ["grade", "score"].contains(&heading_key(header.cell(*at)).as_str()),
    };
    let fitting = Vec::from_iter(choices.iter().copied().filter(is_fitting));
    let name = |&at: &usize| format!("`{}`", excerpt(header.cell(at), 80));
    let names = |columns: &[usize]| listed(&Vec::from_iter(columns.iter().map(name)), MAX_LISTED);
    match (fitting.as_slice(), wanted) {
        ([only], _) => Ok(*only),
        _ if choices.is_empty() => bail!(
            "there is no column for grades; create the assignment, and download the file again"
        ),
        ([], Some(wanted)) => bail!(
            "there is no column `{}`; give --column one of: {}",
            excerpt(wanted, 80),
            names(&choices)
        ),
        _ => bail!(
            "which column takes the grades? Give --column one of: {}",
            names(if fitting.is_empty() {
                &choices
            } else {
                &fitting
            })
        ),
    }
}

/// Canvas heads an assignment's column "Title (123)".
fn assignment_title(heading: &str) -> Option<&str> {
    let (title, id) = heading.strip_suffix(')')?.rsplit_once(" (")?;
    is_digits(id).then_some(title)
}

/// Blackboard heads a column `HW [Total Pts: 4 Score]`, and Brightspace `HW <Numeric MaxPoints:4>`.
fn maximum_in(heading: &str) -> &str {
    if heading.contains(" Percentage]") {
        return "100";
    }
    let after = ["Total Pts:", "MaxPoints:"]
        .iter()
        .find_map(|lead| heading.split_once(lead));
    let rest = after.map_or("", |(_, rest)| {
        rest.trim_start_matches(" up to").trim_start()
    });
    rest.split([' ', ']', '>']).next().unwrap_or_default()
}

/// For a note: the first `most`, and how many more there are.
pub fn listed(items: &[String], most: usize) -> String {
    match items.split_at_checked(most) {
        Some((first, rest)) if !rest.is_empty() => {
            format!("{}; and {} more", first.join("; "), rest.len())
        }
        _ => items.join("; "),
    }
}
