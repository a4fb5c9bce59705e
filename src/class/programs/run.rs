//! One run of `class`: what is new goes into the record, and only what needs it is graded.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use anyhow::{Result, bail};

use super::copies::{COPIES, copy_of, read_program};
use super::grading::Work;
use super::intake::{Intake, Refusal};
use super::overview::REPORT;
use super::{Grader, run_jobs};
use crate::class::{ClassFolder, GRADES, RECORD, RESULTS, Settings, source_of};
use crate::files::output::Output;
use crate::files::shown;
use crate::gradebook::{
    Graded, Origin, Program, RELEASED_RESULT, Record, Student, Subject, Submission, file_names,
    program_parts, released_programs, result_key,
};
use crate::referee::{Exercise, Verdict};
use crate::text::excerpt;

pub const HIDDEN: &str = ".nim-check";

/// A student with the result that counts.
pub struct Outcome {
    pub graded: Graded,
    pub is_recalled: bool,
    /// Where each student has their own rules.
    pub own_game: Option<String>,
    pub notes: Vec<String>,
}

pub fn open_folder(
    path: &Path,
    exercise: &Exercise,
    settings: &Settings,
) -> Result<ClassFolder<Program>> {
    let outputs = [RECORD, GRADES, "canvas.csv", REPORT, RESULTS, "feedback"];
    let is_ours =
        path.join(HIDDEN).is_dir() || (path.join(RECORD).exists() && path.join(REPORT).exists());
    if let Some(taken) = outputs
        .iter()
        .find(|name| !is_ours && path.join(name).exists())
    {
        bail!(
            "{} was not written by `nim-check class`; choose another folder for --out",
            shown(&path.join(taken))
        );
    }
    let mut output = Output::open(path, HIDDEN, "grading into")?;
    output.leave(COPIES);
    let stamps = [
        ("exercise", exercise.name.clone()),
        ("game", exercise.game.to_string()),
    ];
    let subject = Subject {
        title: exercise.title.clone(),
        stamps: stamps.map(|(key, stamp)| (key.to_owned(), stamp)).into(),
    };
    let page = |name: &str| {
        let is_inside = crate::files::stays_inside(Path::new(name));
        fs::read_to_string(path.join(name))
            .ok()
            .filter(|_| is_inside)
            .unwrap_or_default()
    };
    let earlier = subject.clone();
    ClassFolder::open(output, subject, settings, |name, text, _| {
        released_programs(name, text, earlier, page)
    })
}

/// One student's grading. Without `work`, the record's result stands.
struct Job {
    stem: String,
    counted: Option<usize>,
    work: Option<Work>,
    own_exercise: Option<Exercise>,
}

impl Grader<'_> {
    fn own_exercise(&self, student: &Student) -> Result<Option<Exercise>> {
        let file = self.class.file;
        let own = || file.for_student(Some(student.key()));
        file.is_personal().then(own).transpose()
    }

    fn stored<'a>(program: &'a Program, exercise: &Exercise) -> Option<&'a Graded> {
        program
            .results
            .get(&result_key(exercise))
            .or(program.results.get(RELEASED_RESULT))
    }

    /// Returns where the work lies that this run was given, by its place in the record.
    pub fn take_in(
        &self,
        folder: &mut ClassFolder<Program>,
        intake: Option<(&Intake, &Path)>,
    ) -> Result<HashMap<usize, Work>> {
        let (mut given, mut works) = (Vec::new(), Vec::new());
        if let Some((intake, path)) = intake {
            folder.notes.extend_from_slice(&intake.notes);
            let source = source_of(path);
            for student in &intake.students {
                let program = read_program(
                    student,
                    &self.class.setup.languages,
                    &self.class.setup.templates,
                )?
                .0;
                let origin = Origin {
                    source,
                    ..student.origin.clone()
                };
                given.push(Submission::new(student.claim.clone(), origin, program));
                works.push(student.work.clone());
            }
        }
        let parts = |record: &Record<Program>, student: &Student| {
            let own = self.own_exercise(student)?;
            let exercise = own.as_ref().unwrap_or(self.exercise);
            let program = record.counted_work(student);
            let stored = program.and_then(|it| Self::stored(it, exercise));
            Ok(program_parts(
                exercise,
                program,
                stored.map(|it| &it.result),
            ))
        };
        let places = folder.take_in(given, self.class.settings, parts)?;
        Ok(places.into_iter().zip(works).collect())
    }

    /// The students in order of id, and the result that counts for each.
    pub fn grade_class(
        &self,
        folder: &mut ClassFolder<Program>,
        given: &HashMap<usize, Work>,
    ) -> Result<(Vec<Student>, Vec<Outcome>)> {
        loop {
            let mut students = folder.record.students();
            students.sort_by(|one, other| one.person.id.cmp(&other.person.id));
            let outcomes = self.grade_each(folder, &students, given)?;
            if !folder.record.recognise_released(&students) {
                return Ok((students, outcomes));
            }
        }
    }

    /// Grades those whose work was given, and those who have no result for this text of the exercise.
    fn grade_each(
        &self,
        folder: &mut ClassFolder<Program>,
        students: &[Student],
        given: &HashMap<usize, Work>,
    ) -> Result<Vec<Outcome>> {
        let (record, templates, mut jobs) =
            (&folder.record, &self.class.setup.templates, Vec::new());
        let stems = file_names(students.iter().map(|it| it.person.id.as_str()));
        for (student, stem) in students.iter().zip(stems) {
            let (counted, own_exercise) = (record.counted(student), self.own_exercise(student)?);
            let exercise = own_exercise.as_ref().unwrap_or(self.exercise);
            let work = match counted.map(|at| (given.get(&at), &record.submissions[at].work)) {
                None if student.notes.is_empty() => Some(Err(Refusal::Nothing.worded(templates)?)),
                None => Some(Err(Refusal::Unmatched.worded(templates)?)),
                Some((Some(work), _)) => Some(work.clone()),
                Some((None, program)) => match (
                    Self::stored(program, exercise),
                    copy_of(program, &folder.output),
                ) {
                    (Some(stored), copy) => copy.filter(|_| {
                        stored.result.verdict == Verdict::GraderError
                            || stored.feedback > self.feedback
                    }),
                    (None, Some(copy)) => Some(copy),
                    (None, None) => bail!(
                        "the files of {} are no longer in {HIDDEN}; give their work again",
                        student.person.label()
                    ),
                },
            };
            jobs.push(Job {
                stem,
                counted,
                work,
                own_exercise,
            });
        }
        let results = run_jobs(&jobs, self.class.jobs, |job| {
            let grader = Grader {
                exercise: job.own_exercise.as_ref().unwrap_or(self.exercise),
                ..*self
            };
            let program = job
                .counted
                .map_or(0, |at| record.submissions[at].work.fingerprint);
            job.work
                .as_ref()
                .map(|work| grader.grade(work, program, &job.stem))
                .transpose()
        })?;
        let outcomes = students.iter().zip(jobs).zip(results);
        Ok(outcomes
            .map(|((student, job), result)| {
                self.settle(&mut folder.record, student, job, result, given)
            })
            .collect())
    }

    fn settle(
        &self,
        record: &mut Record<Program>,
        student: &Student,
        job: Job,
        result: Option<(Graded, bool)>,
        given: &HashMap<usize, Work>,
    ) -> Outcome {
        let exercise = job.own_exercise.as_ref().unwrap_or(self.exercise);
        let (mut graded, is_recalled) = result.unzip();
        let mut notes = Vec::new();
        if let Some(at) = job.counted {
            let program = &mut record.submissions[at].work;
            notes.clone_from(&program.notes);
            let stored = Self::stored(program, exercise).cloned();
            let had_score = stored.as_ref().is_some_and(|it| it.result.score.is_some());
            if graded
                .take_if(|it| had_score && it.result.score.is_none())
                .is_some()
            {
                notes.push("this run could give no score, so the earlier one stands".into());
            }
            program
                .results
                .extend(graded.clone().map(|graded| (result_key(exercise), graded)));
            graded = graded.or(stored);
            let place = |at: usize| excerpt(&record.submissions[at].origin.place, 160);
            match student.submissions.last() {
                Some(&last) if last != at => notes.push(format!(
                    "{} came later but holds no program, so the earlier work counts",
                    place(last)
                )),
                _ if !given.contains_key(&at)
                    && student.submissions.iter().any(|it| given.contains_key(it)) =>
                {
                    notes.push(format!(
                        "this run was given older work, so {} still counts",
                        place(at)
                    ));
                }
                _ => {}
            }
        }
        notes.extend_from_slice(&student.notes);
        let graded = graded.expect("a student with no stored result was graded");
        Outcome {
            graded,
            is_recalled: is_recalled.unwrap_or(true),
            own_game: job.own_exercise.map(|it| it.game.to_string()),
            notes,
        }
    }
}
