//! The folder of a class's grades: its record, the teacher's edits, and the files that show it.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};
use jiff::civil::DateTime;

use super::gradebooks::{GRADES, Gradebooks};
use crate::files::output::Output;
use crate::files::{read_spreadsheet, shown};
use crate::gradebook::exports::{plain, points};
use crate::gradebook::{
    Directory, Edit, Grade, Part, Penalty, Person, Record, Score, Student, Subject, Submission,
    Work, listed, read_to_check, refuse_unknown,
};
use crate::random::fingerprint;
use crate::text::excerpt;

pub const RECORD: &str = "record.json";
const TO_CHECK: &str = "to-check.csv";
pub const RESULTS: &str = "results.json";
const MAX_LISTED: usize = 20;

/// What a command line, or the desk, says about the record.
#[derive(Default)]
pub struct Settings {
    pub gradebooks: Gradebooks,
    pub is_fresh: bool,
    /// The inner `None` clears it.
    pub due: Option<Option<DateTime>>,
    pub penalty: Option<Penalty>,
    pub extensions: Vec<(String, Option<DateTime>)>,
    /// The moments at which the newest work may have come.
    pub handed_in: Vec<DateTime>,
    /// The desk shows no 0 for missing work, so a pupil's first grade is no change there.
    pub is_at_desk: bool,
    /// What the teacher decided at the desk.
    pub edits: Vec<Edit>,
}

pub struct ClassFolder<W> {
    pub output: Output,
    pub record: Record<W>,
    pub notes: Vec<String>,
    /// The teacher's rows that have not been taken in yet.
    edits: Vec<Edit>,
    /// The ids of those whose earlier score the teacher was never shown.
    ungraded: Vec<String>,
}

impl<W: Work> ClassFolder<W> {
    /// `from_released` makes a record from the name and text of an older `results.json`.
    pub fn open(
        mut output: Output,
        subject: Subject,
        settings: &Settings,
        from_released: impl FnOnce(&str, &str, &[Edit]) -> Result<Record<W>>,
    ) -> Result<Self> {
        let (mut notes, mut edits) = (Vec::new(), Vec::new());
        if settings.is_fresh {
            let pages = output.has_no_manifest().then_some("feedback");
            for name in [RECORD, GRADES, TO_CHECK, RESULTS].into_iter().chain(pages) {
                output.set_aside(name)?;
            }
            return Ok(Self {
                ungraded: Vec::new(),
                output,
                record: Record::new(subject),
                notes,
                edits,
            });
        }
        let read = |name| {
            let path = output.path(name);
            let text = path.exists().then(|| fs::read_to_string(&path)).transpose();
            anyhow::Ok(
                text.with_context(|| format!("cannot read {}", shown(&path)))?
                    .map(|text| (shown(&path), text)),
            )
        };
        let edited = |name| {
            output
                .is_edited(name)
                .then(|| read_spreadsheet(&output.path(name)))
                .transpose()
        };
        if let Some(file) = edited(TO_CHECK)? {
            edits = read_to_check(&file, &mut notes)?;
        }
        let record = match read(RECORD)? {
            Some((name, text)) => Record::from_json(&name, &text, subject)?,
            None if !output.has_no_manifest() => bail!(
                "{} is gone; put it back, or add --fresh to start again",
                shown(&output.path(RECORD))
            ),
            None => match read(RESULTS)? {
                Some((name, text)) => from_released(&name, &text, &edits)?,
                None => Record::new(subject),
            },
        };
        if let Some(file) = edited(GRADES)? {
            edits.extend(record.read_grades(&file, &mut notes)?);
        }
        edits.extend_from_slice(&settings.edits);
        for copy in ["to-check.xlsx", "grades.xlsx"]
            .into_iter()
            .filter(|it| output.path(it).exists())
        {
            notes.push(format!("{copy} is not read. If it holds your marks, save it as CSV, under the name that it had."));
        }
        let students = settings.is_at_desk.then(|| record.students());
        let missing = students
            .into_iter()
            .flatten()
            .filter(|it| it.submissions.is_empty());
        Ok(Self {
            ungraded: missing.map(|it| it.person.id).collect(),
            output,
            record,
            notes,
            edits,
        })
    }

    /// Takes in the teacher's rows and then the new work, since the rows are about the work that was
    /// there before. Returns the place of each submission in the record.
    pub fn take_in(
        &mut self,
        given: Vec<Submission<W>>,
        settings: &Settings,
        parts: impl Fn(&Record<W>, &Student) -> Result<Vec<Part>>,
    ) -> Result<Vec<usize>> {
        if !self.record.submissions.is_empty() {
            self.take_in_edits(&parts)?;
        }
        let places = self.record.add(given);
        self.take_in_edits(&parts)?;
        refuse_unknown(&self.edits)?;
        self.set_deadline(settings, &places)?;
        Ok(places)
    }

    fn take_in_edits(
        &mut self,
        parts: &impl Fn(&Record<W>, &Student) -> Result<Vec<Part>>,
    ) -> Result<()> {
        // Who is who comes first, since the other rows may be about the work that it moves.
        let (who, others): (Vec<_>, Vec<_>) = self.edits.drain(..).partition(Edit::says_who);
        for edits in [who, others].into_iter().filter(|it| !it.is_empty()) {
            let (students, scores) = self.scores(parts)?;
            self.edits = self
                .record
                .take_in(edits, &students, &scores, &mut self.notes)?;
        }
        Ok(())
    }

    /// The students as the record now has them, and the score of each.
    pub fn scores(
        &self,
        parts: impl Fn(&Record<W>, &Student) -> Result<Vec<Part>>,
    ) -> Result<(Vec<Student>, Vec<Score>)> {
        let students = self.record.students();
        let parts = students.iter().map(|it| parts(&self.record, it));
        let scores = (self.record).scores(&students, parts.collect::<Result<Vec<_>>>()?);
        Ok((students, scores))
    }

    fn set_deadline(&mut self, settings: &Settings, places: &[usize]) -> Result<()> {
        let students = self.record.students();
        let people = Vec::from_iter(students.iter().map(Student::known_as));
        let (directory, deadline) = (Directory::new(&people), &mut self.record.deadline);
        deadline.due = settings.due.unwrap_or(deadline.due);
        deadline.penalty = settings.penalty.unwrap_or(deadline.penalty);
        for (id, until) in &settings.extensions {
            let &[found] = directory.identify(&Person::new(id, "")).owners() else {
                bail!("--extension: there is no one student `{}`", excerpt(id, 80));
            };
            let key = students[found].key().to_owned();
            deadline
                .extensions
                .retain(|id, _| !students[found].keys().contains(id));
            deadline.extensions.extend(until.map(|until| (key, until)));
        }
        let has_due = deadline.due.is_some();
        if !settings.handed_in.is_empty()
            && self.record.date_newest(places, &settings.handed_in) == 0
        {
            self.notes
                .push("--handed-in dates only the newest work, and none of that was given.".into());
        }
        let counted = students.iter().filter_map(|it| self.record.first_sent(it));
        let undated = counted
            .filter(|it| it.origin.times().is_empty() && !it.origin.says_if_late())
            .count();
        if has_due && undated > 0 {
            self.notes.push(format!("No date came with the work of {undated} of the students, which counts as on time. For late work, give --handed-in."));
        }
        Ok(())
    }

    /// Writes the gradebooks and `to-check.csv`.
    pub fn write_grades(
        &mut self,
        students: &[Student],
        scores: &[Score],
        grades: &[Grade],
        settings: &Settings,
    ) -> Result<()> {
        let mut changes = Vec::new();
        for grade in grades {
            let words = |score: Option<f64>| score.map_or("no grade".into(), points);
            let earlier = self.record.show(&grade.person.id, grade.score);
            if earlier.is_some()
                && earlier != grade.score
                && !self.ungraded.contains(&grade.person.id)
            {
                changes.push(format!(
                    "{} from {} to {}",
                    grade.person.label(),
                    words(earlier),
                    words(grade.score)
                ));
            }
        }
        if !changes.is_empty() {
            let changes = listed(&changes, MAX_LISTED);
            self.notes.push(format!("Changed by this run: {changes}."));
        }
        self.record.shown_grades = plain(grades);
        let title = self.record.title().to_owned();
        self.notes.extend(settings.gradebooks.write(
            &mut self.output,
            &title,
            grades,
            &mut self.record.upload,
        )?);
        let to_check = self.record.ask_teacher(students, scores);
        self.output.put(TO_CHECK, to_check)
    }

    pub fn commit(mut self) -> Result<()> {
        self.output.put(RECORD, serde_json::to_vec(&self.record)?)?;
        self.output.commit()
    }
}

/// Tells a file or folder from any other, wherever the command is run.
pub fn source_of(path: &Path) -> u64 {
    let whole = path.canonicalize().unwrap_or(path.to_owned());
    fingerprint(whole.as_os_str().as_encoded_bytes())
}
