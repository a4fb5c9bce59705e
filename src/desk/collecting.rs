//! Taking in files and the teacher's decisions, and marking the class again from its record.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::piece::Piece;
use super::setting::deal_to;
use super::wording::for_the_form;
use super::{Desk, piece_folder};
use crate::assignment::Assignment;
use crate::class::programs::ClassGrading;
use crate::class::progress;
use crate::class::sheets::{self, Takers, read_answers};
use crate::class::{Gradebooks, Settings};
use crate::files::exercise_file::ExerciseFile;
use crate::files::{codes_at, has_extension, list};
use crate::gradebook::{ClassList, Edit, Lesson, Penalty, Person, Roster, Upload, dates};
use crate::referee::Feedback;
use crate::runner::Confinement;
use crate::starters::lab::has_lab;

/// Where a piece keeps the teacher's own gradebook, so that every run fills it in.
const WORKSHEET: &str = "worksheet";
const WORKSHEET_COLUMN: &str = "worksheet-column.txt";

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Collecting {
    /// To be added to the class.
    pub people: Vec<Person>,
    decisions: Vec<Decided>,
    terms: Option<Terms>,
    /// The day on which the given work came, if it does not say.
    handed_in: String,
    /// The given file is the teacher's gradebook, and nobody's work.
    is_worksheet: bool,
    /// Its column for the grades, or empty.
    column: String,
    lessons: Vec<Lesson>,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(test, derive(ts_rs::TS))]
enum Decided {
    Mark {
        id: String,
        part: String,
        points: String,
        comment: String,
    },
    Owner {
        submission: usize,
        id: String,
    },
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Terms {
    due: String,
    penalty: f64,
    is_penalty_daily: bool,
    out_of: Option<f64>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Overview {
    title: String,
    about: About,
    /// The way from the piece's folder to its grades.
    grades: &'static str,
    pub class: ClassList,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[cfg_attr(test, derive(ts_rs::TS))]
enum About {
    Sheets {
        /// As pupils' pages get it. An earlier release kept none.
        plan: Option<String>,
        seed: String,
        has_names: bool,
        /// The essays' model answers, by question.
        solutions: BTreeMap<String, String>,
    },
    Programs {
        exercise: String,
        has_lab: bool,
        has_tournament: bool,
    },
    Progress,
}

pub fn collect(desk: &mut Desk, asked: Collecting) -> Result<Overview> {
    collect_for(desk, Piece::read()?, asked)
}

pub fn collect_for(desk: &mut Desk, piece: Piece, asked: Collecting) -> Result<Overview> {
    let mut given = Vec::new();
    for entry in fs::read_dir(".")? {
        given.push(PathBuf::from(entry?.file_name()));
    }
    given.retain(|it| !has_extension(it, &["toml"]));
    given.sort();
    let kept = piece_folder().join(WORKSHEET);
    let column = piece_folder().join(WORKSHEET_COLUMN);
    if let Some(file) = given.pop_if(|_| asked.is_worksheet) {
        let _ = fs::remove_dir_all(&kept);
        fs::create_dir(&kept)?;
        fs::rename(&file, kept.join(&file))?;
        fs::write(&column, asked.column.trim())?;
    }
    let worksheet = list(&kept)
        .unwrap_or_default()
        .pop()
        .map(|it| kept.join(it));
    let upload = Upload {
        column: fs::read_to_string(column).ok().filter(|it| !it.is_empty()),
        maximum: asked.terms.as_ref().and_then(|it| it.out_of),
    };
    let grades = piece.grades();
    let out = piece_folder().join(grades);
    let run = Run {
        desk,
        settings: asked.settings(Gradebooks::open(worksheet.as_deref(), upload, &out)?),
        people: asked.people,
        given,
        out,
    };
    let (title, about, mut class) = match piece {
        Piece::Sheets(assignment) => run.mark(assignment)?,
        Piece::Programs(file) => run.grade(&file)?,
        Piece::Progress(title) => {
            let course = progress::Course {
                title: &title,
                lessons: &asked.lessons,
                templates: desk.templates,
            };
            let class = course.mark_into(&run.out, &run.people, &run.given, &run.settings)?;
            (title, About::Progress, class)
        }
    };
    class.notes = class.notes.iter().map(|it| for_the_form(it)).collect();
    class.notes.retain(|it| !it.is_empty());
    Ok(Overview {
        title,
        about,
        grades,
        class,
    })
}

impl Collecting {
    fn settings(&self, gradebooks: Gradebooks) -> Settings {
        let edit = |decided: &Decided| match decided {
            Decided::Mark {
                id,
                part,
                points,
                comment,
            } => Edit::mark(id, part, points, comment),
            Decided::Owner { submission, id } => Edit::owner(*submission, id),
        };
        let terms = self.terms.as_ref();
        Settings {
            due: terms.map(|it| dates::readings(&it.due).pop()),
            penalty: terms.map(|it| Penalty {
                percent: it.penalty.clamp(0.0, 100.0),
                is_daily: it.is_penalty_daily,
            }),
            handed_in: dates::readings(&self.handed_in),
            edits: self.decisions.iter().map(edit).collect(),
            is_at_desk: true,
            gradebooks,
            ..Settings::default()
        }
    }
}

struct Run<'a> {
    desk: &'a Desk,
    settings: Settings,
    people: Vec<Person>,
    given: Vec<PathBuf>,
    out: PathBuf,
}

impl Run<'_> {
    fn mark(self, mut assignment: Assignment) -> Result<(String, About, ClassList)> {
        let mut notes = Vec::new();
        if !self.people.is_empty() {
            notes.extend(deal_to(&mut assignment, Takers::People(self.people))?);
        }
        let questions = assignment
            .students
            .iter()
            .take(1)
            .flat_map(|it| &it.questions);
        let about = About::Sheets {
            plan: assignment.plan.as_ref().map(|it| it.for_students()),
            seed: assignment.seed.to_string(),
            has_names: assignment.students.iter().any(|it| !it.name.is_empty()),
            solutions: questions
                .map(|it| (it.id.clone(), it.solution.clone()))
                .collect(),
        };
        // One stray file among thirty must not keep the others from being marked.
        let mut given = Vec::new();
        let (saved, others): (Vec<_>, Vec<_>) = self
            .given
            .into_iter()
            .partition(|it| has_extension(it, &["json"]));
        for paths in [&saved[..]].into_iter().chain(others.chunks(1)) {
            match read_answers(paths, &assignment, &mut notes) {
                Ok(found) => given.extend(found),
                Err(error) => notes.push(format!("Not marked: {error:#}.")),
            }
        }
        let title = assignment.title.clone();
        let (settings, templates) = (&self.settings, self.desk.templates);
        let marks = sheets::mark_into(
            &self.out,
            &mut assignment,
            given,
            notes,
            settings,
            templates,
        )?;
        Ok((title, about, marks.list))
    }

    fn grade(self, file: &ExerciseFile) -> Result<(String, About, ClassList)> {
        let grading = ClassGrading {
            file,
            setup: &self.desk.setup()?,
            confinement: &Confinement::of_page(),
            feedback: Feedback::Full,
            build: format!("desk {}", env!("CARGO_PKG_VERSION")),
            settings: &self.settings,
            jobs: 1,
        };
        let (mut sources, files): (Vec<_>, Vec<_>) = self
            .given
            .into_iter()
            .partition(|it| !codes_at(it, &mut Vec::new()).is_empty());
        sources.extend(as_one_source(files)?);
        let roster = Roster {
            people: self.people,
            notes: Vec::new(),
        };
        let grade = |roster, source| grading.grade_into(&self.out, roster, None, source);
        let mut class = grade(roster, sources.first().map(PathBuf::as_path))?.1;
        for source in sources.iter().skip(1) {
            let earlier = std::mem::replace(&mut class, grade(Roster::default(), Some(source))?.1);
            class.notes.extend(earlier.notes);
        }
        let exercise = file.for_anybody()?;
        let about = About::Programs {
            has_lab: !file.is_personal() && has_lab(&exercise, self.desk.templates),
            has_tournament: !file.is_personal() && !exercise.is_all_dialogue(),
            exercise: exercise.name,
        };
        Ok((exercise.title, about, class))
    }
}

/// One folder with all of them in it. `class` itself tells a class's zip or folder from one student's.
fn as_one_source(files: Vec<PathBuf>) -> Result<Option<PathBuf>> {
    if files.is_empty() {
        return Ok(None);
    }
    let folder = PathBuf::from("What you dropped");
    fs::create_dir(&folder)?;
    for file in files {
        fs::rename(&file, folder.join(&file))?;
    }
    Ok(Some(folder))
}
