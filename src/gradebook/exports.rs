//! Grades as the files that a spreadsheet or a learning platform takes.

use serde::{Deserialize, Serialize};

use super::delimited::csv;
use super::{Person, Score, Student};
use crate::text::join;

/// The assignment as the platform has it.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Upload {
    pub column: Option<String>,
    pub maximum: Option<f64>,
}

#[derive(Clone)]
pub struct Grade {
    pub person: Person,
    /// Nothing came, so a 0 is true only if no work has gone astray.
    pub is_missing: bool,
    /// It may be a classmate's work, so it goes into no upload.
    pub is_doubted: bool,
    /// `None` leaves the cell empty: the student has not been graded.
    pub score: Option<f64>,
    pub max_score: f64,
    /// One or two sentences for the student.
    pub comment: String,
    /// Further columns for `grades.csv`, the same for every student.
    pub details: Vec<(String, String)>,
}

impl Grade {
    /// `comment` is ours, which the teacher's own score or words replace.
    pub fn new(
        student: &Student,
        score: &Score,
        comment: &str,
        details: Vec<(String, String)>,
    ) -> Self {
        let own = join(
            score
                .all_parts()
                .map(|it| &it.comment)
                .filter(|it| !it.is_empty()),
            " ",
        );
        let is_ours =
            own.is_empty() && score.total.given.is_none() && score.parts[0].given.is_none();
        Self {
            person: student.person.clone(),
            is_missing: score.is_missing && score.all_parts().all(|it| it.given.is_none()),
            is_doubted: student.is_doubted,
            score: score.points.map(|it| it.0),
            max_score: score.total.part.out_of.0,
            comment: if is_ours { comment.to_owned() } else { own },
            details,
        }
    }

    pub(super) fn out_of(&self, maximum: f64) -> Option<f64> {
        let scale = if self.max_score > 0.0 {
            maximum / self.max_score
        } else {
            1.0
        };
        Some(self.score.filter(|_| !self.is_doubted)? * scale)
    }
}

/// At most two decimals, which is what the platforms show.
pub fn points(score: f64) -> String {
    // Adding zero turns the -0 of an empty sum into 0.
    ((score * 100.0).round() / 100.0 + 0.0).to_string()
}

pub fn plain(grades: &[Grade]) -> String {
    let mut header = Vec::from(["id", "name", "score", "max_score"].map(String::from));
    let details = grades.iter().take(1).flat_map(|first| &first.details);
    header.extend(details.map(|(column, _)| column.clone()));
    let row = |grade: &Grade| {
        let score = grade.score.map(points).unwrap_or_default();
        let mut row = vec![
            grade.person.id.clone(),
            grade.person.name.clone(),
            score,
            points(grade.max_score),
        ];
        row.extend(grade.details.iter().map(|(_, cell)| cell.clone()));
        row
    };
    csv([header].into_iter().chain(grades.iter().map(row)))
}

/// Canvas tries `ID`, the two SIS ids and the name, in that order.
pub fn canvas(column: &str, maximum: f64, grades: &[Grade]) -> String {
    let top = [
        [
            "Student",
            "ID",
            "SIS User ID",
            "SIS Login ID",
            "Section",
            column,
        ],
        ["Points Possible", "", "", "", "", &points(maximum)],
    ];
    // A student with no score is left out, since an empty cell would erase a grade.
    let rows = grades.iter().filter_map(|grade| {
        let person = &grade.person;
        // Any other number under `ID`, or Canvas's under the rest, might be a classmate's.
        let (own, other) = person
            .canvas_id
            .as_deref()
            .map_or(("", person.id.as_str()), |own| (own, ""));
        let score = points(grade.out_of(maximum)?);
        Some([&person.name, own, other, other, "", &score].map(String::from))
    });
    csv(top.map(|row| row.map(String::from)).into_iter().chain(rows))
}

/// For a mail merge. Each grade comes with the path of its student's page.
pub fn mail_merge<'a>(grades: impl Iterator<Item = (&'a Grade, String)>) -> String {
    let header = [
        "id",
        "name",
        "email",
        "score",
        "max_score",
        "comment",
        "attachment",
    ];
    let rows = grades.map(|(grade, page)| {
        let (person, score) = (&grade.person, grade.score.map(points).unwrap_or_default());

        [
            &person.id,
            &person.name,
            person.email(),
            &score,
            &points(grade.max_score),
            &grade.comment,
            &page,
        ]
        .map(String::from)
    });
    csv([header.map(String::from)].into_iter().chain(rows))
}

/// For a mail merge that sends each student their own sheet, which is at the path given.
pub fn sheets_to_send<'a>(people: impl Iterator<Item = (&'a Person, String)>) -> String {
    let rows = people.map(|(person, sheet)| {
        [&person.id, &person.name, person.email(), &sheet].map(String::from)
    });
    let header = ["id", "name", "email", "attachment"].map(String::from);
    csv([header].into_iter().chain(rows))
}
