//! Each student's page, for the teacher to leaf through and to hand back, and who needs attention.

use std::collections::{BTreeSet, HashMap};
use std::io::{Cursor, Write};

use anyhow::Result;
use serde::Serialize;
use serde_json::{Value, json};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::ClassFolder;
use crate::gradebook::{ClassList, Grade, Score, Student, Work, exports, file_names};
use crate::render::Templates;

pub struct Pages<'a> {
    pub students: &'a [Student],
    pub scores: &'a [Score],
    /// For the first of `students`, who each get a page.
    pub grades: &'a [Grade],
    /// The teacher's page about the whole class.
    pub report: &'static str,
    pub templates: &'a Templates,
}

/// In the order in which the report lists them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Concern {
    Unmatched,
    Changed,
    Unclear,
    /// The newest submission holds nothing, and an earlier one counts.
    Empty,
    Zero,
    Late,
    Missing,
}

impl Pages<'_> {
    pub fn stems(&self) -> Vec<String> {
        file_names(self.grades.iter().map(|it| it.person.id.as_str()))
    }

    /// From the report.
    pub fn paths(&self) -> Vec<String> {
        self.stems()
            .iter()
            .map(|stem| format!("feedback/{stem}.html"))
            .collect()
    }

    pub fn list<W: Work>(&self, folder: &ClassFolder<W>) -> ClassList {
        folder
            .record
            .class_list(self.students, self.scores, &self.paths(), &folder.notes)
    }

    /// Data for `class/attention.html`.
    pub fn attention<W: Work>(&self, folder: &ClassFolder<W>) -> Value {
        let paths = self.paths();
        let mut listed = Vec::new();
        for (place, (student, score)) in self.students.iter().zip(self.scores).enumerate() {
            let is_zero = score.points.is_some_and(|it| it.0 == 0.0)
                && !score.is_missing
                && score.to_check == 0;
            let concerns = [
                (Concern::Unmatched, student.is_unmatched),
                (Concern::Changed, score.has_lapsed),
                (Concern::Unclear, score.to_check > 0 && !score.has_lapsed),
                (
                    Concern::Empty,
                    folder.record.counted(student).as_ref() != student.submissions.last(),
                ),
                (Concern::Zero, is_zero && !student.is_unmatched),
                (Concern::Late, score.late.is_some()),
                (
                    Concern::Missing,
                    score.is_missing && score.total.given.is_none(),
                ),
            ];
            let concerns = Vec::from_iter(concerns.into_iter().filter(|it| it.1).map(|it| it.0));
            if let Some(&first) = concerns.first() {
                let waiting = Vec::from_iter(
                    score
                        .all_parts()
                        .filter(|it| it.is_waiting)
                        .map(|it| &it.part.name),
                );
                listed.push((first, json!({
                    "place": place, "id": student.person.id, "name": student.person.name, "page": paths.get(place), "notes": student.notes,
                    "concerns": concerns, "waiting": waiting, "points": score.points, "is_set": score.total.given.is_some(), "late": score.late, "penalty": score.penalty.points(),
                })));
            }
        }
        listed.sort_by_key(|it| it.0);
        json!({
            "students": Vec::from_iter(listed.into_iter().map(|it| it.1)),
            "unmatched": self.students.iter().filter(|it| it.is_unmatched).count(),
            "changed": self.scores.iter().filter(|it| it.has_lapsed).count(),
            "late": self.scores.iter().filter(|it| it.late.is_some()).count(),
            "missing": self.scores.iter().filter(|it| it.is_missing).count(),
            "due": folder.record.deadline.due.map(|due| due.strftime("%Y-%m-%d %H:%M").to_string()),
            "is_scaled": folder.record.upload.maximum.is_some(),
            "out_of": crate::assignment::Points(folder.record.upload.maximum.unwrap_or(self.grades.first().map_or(0.0, |it| it.max_score))),
            "has_zip": !self.feedback_names(folder).is_empty(),
        })
    }

    fn is_handed_back(&self, place: usize) -> bool {
        !self.students[place].is_unmatched && self.grades[place].score.is_some()
    }

    /// A platform gives a file to whoever uploaded the work, so shared or reassigned work gets none.
    fn feedback_names<'a, W: Work>(&self, folder: &'a ClassFolder<W>) -> HashMap<usize, &'a str> {
        let mut owners: HashMap<usize, usize> = HashMap::new();
        for &at in self.students.iter().flat_map(|it| &it.submissions) {
            *owners.entry(at).or_default() += 1;
        }
        let mut taken = BTreeSet::new();
        let name = |place: usize| {
            let own = self.students[place]
                .submissions
                .iter()
                .rev()
                .filter(|at| owners[at] == 1);
            let mut own = own
                .map(|&at| &folder.record.submissions[at])
                .filter(|it| it.whose.is_none());
            let name = own.find_map(|it| it.origin.feedback_name.as_deref())?;
            taken.insert(name).then_some((place, name))
        };
        (0..self.grades.len())
            .filter(|&place| self.is_handed_back(place))
            .filter_map(name)
            .collect()
    }

    /// `page` makes one student's page. They are written one at a time, since a large class's come
    /// to hundreds of megabytes.
    pub fn write<W: Work>(
        &self,
        folder: &mut ClassFolder<W>,
        mut page: impl FnMut(usize) -> Result<String>,
    ) -> Result<()> {
        let stems = self.stems();
        let names: HashMap<_, _> = (self.feedback_names(folder).into_iter())
            .map(|(place, name)| (place, name.to_owned()))
            .collect();
        let (mut zip, mut sent) = (ZipWriter::new(Cursor::new(Vec::new())), Vec::new());
        for (place, stem) in stems.iter().enumerate() {
            let decisions = self
                .templates
                .render("class/student.html#decisions", &self.scores[place])?;
            let own = below_heading(&page(place)?, &decisions);
            let neighbour = |at: Option<usize>| Some(format!("{}.html", stems.get(at?)?));
            let links = json!({
                "report": format!("../{}", self.report), "previous": neighbour(place.checked_sub(1)), "next": neighbour(Some(place + 1)),
                "number": place + 1, "count": stems.len(),
            });
            let links = self.templates.render("class/student.html#links", &links)?;
            folder.output.put(
                &format!("feedback/{stem}.html"),
                below_heading(&own, &links),
            )?;
            if let Some(name) = names.get(&place) {
                zip.start_file(name, SimpleFileOptions::default())?;
                zip.write_all(own.as_bytes())?;
            }
            if self.is_handed_back(place) {
                let path = format!("hand-back/{stem}.html");
                folder.output.put(&path, own)?;
                sent.push((&self.grades[place], path));
            }
        }
        if !names.is_empty() {
            folder
                .output
                .put("feedback.zip", zip.finish()?.into_inner())?;
        }
        folder
            .output
            .put("mail-merge.csv", exports::mail_merge(sent.into_iter()))
    }
}

/// Put in by text, so that a teacher's own page from before these parts existed shows them too.
fn below_heading(page: &str, more: &str) -> String {
    let heading_end = ["</h1>", "<body>"]
        .iter()
        .find_map(|tag| Some(page.find(tag)? + tag.len()));
    let (top, rest) = page.split_at(heading_end.unwrap_or(0));
    [top, more, rest].concat()
}
