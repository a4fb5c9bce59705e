//! Answers in a spreadsheet or a form's export.

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use jiff::civil::DateTime;

use super::dates::column_readings;
use super::identity::{Identity, is_microsoft_form};
use super::table::{Row, Table, heading_key};
use super::{Answers, Origin, Spreadsheet, Submission, Work};

const TIMES: [&str; 8] = [
    "completiontime",
    "timestamp",
    "completed",
    "submitted",
    "handedin",
    "zeitstempel",
    "horodateur",
    "marcatemporal",
];

/// `q3`, from "Q3", "Question 3: who wins?", "Response 3" or "3.".
fn question_id(heading: &str) -> Option<String> {
    let heading = heading.to_lowercase();
    let rest = ["question", "response", "answer", "q", ""]
        .iter()
        .find_map(|word| heading.strip_prefix(word))?;
    let rest = rest.trim_start_matches([' ', '.', '_', '#']);
    let digits = rest.split(|letter: char| !letter.is_ascii_digit()).next()?;
    let is_about_it = ["[score]", "[feedback]"]
        .iter()
        .any(|suffix| heading.ends_with(suffix));
    digits
        .parse::<u8>()
        .ok()
        .filter(|_| !is_about_it)
        .map(|number| format!("q{number}"))
}

/// The moments that each row's time stamp could mean.
pub(super) fn row_times(table: &Table) -> Vec<Vec<DateTime>> {
    let timed = TIMES.iter().find_map(|key| table.header.column(key));
    let timed = timed.or(is_microsoft_form(&table.header, &table.rows).then_some(2));
    let times = table
        .rows
        .iter()
        .map(|row| timed.map_or("", |at| row.cell(at)));
    column_readings(&Vec::from_iter(times))
}

pub fn read_responses(
    file: &Spreadsheet,
    notes: &mut Vec<String>,
) -> Result<Vec<Submission<Answers>>> {
    let is_header = |row: &Row, below: &[Row]| {
        Identity::find(row, below).is_some()
            && row.cells.iter().any(|cell| question_id(cell).is_some())
    };
    let mut table = Table::read(file, "the columns `id,q1,q2,…`", &is_header)?;
    let identity = table.identity()?;
    if table.rows.is_empty() {
        bail!(
            "{}: there are no answers below the header on line {}",
            file.name,
            table.header.line
        );
    }
    let headings = Vec::from_iter(table.header.cells.iter().map(|it| heading_key(it)));
    let mut columns = BTreeMap::new();
    for (column, heading) in table.header.cells.iter().enumerate() {
        // Moodle writes the question's text under `Question 1`, beside `Response 1`.
        let number = headings[column].strip_prefix("question");
        let is_text = number.is_some_and(|number| headings.contains(&format!("response{number}")));
        if let Some(id) = question_id(heading).filter(|_| !is_text)
            && columns.insert(id.clone(), column).is_some()
        {
            bail!(
                "{}: line {}: two columns are about {id}; remove or rename one",
                file.name,
                table.header.line
            );
        }
    }
    notes.append(&mut table.notes);
    let submission = |(row, stamped): (&Row, _)| {
        let answers = columns
            .iter()
            .map(|(id, &column)| (id.clone(), row.cell(column).to_owned()));
        let place = format!("{}, line {}", file.name, row.line);
        Submission::new(
            identity.claim(row),
            Origin {
                place,
                stamped,
                ..Origin::default()
            },
            Answers::typed(answers),
        )
    };
    let rows = table.rows.iter().zip(row_times(&table));
    let given = rows
        .filter(|(row, _)| !identity.is_filler(row))
        .map(submission);
    Ok(given
        .filter(|it| !it.claim.name.is_empty() || !it.work.is_empty())
        .collect())
}
