//! A student's answers to an assignment, and the files in which they save them.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use anyhow::{Context, Result, bail};
use jiff::civil::DateTime;
use serde::{Deserialize, Serialize};

use super::platforms::{google_upload, part};
use super::progress::PROGRESS_FORMAT;
use super::{Directory, Origin, Person, Platform, Record, Student, Subject, Submission, Work};
use crate::assignment::{Assignment, Dealer, Sheet};
use crate::random::fingerprint;
use crate::text::version::Versioned;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Answers {
    /// By question id, such as `q1`. A question that had no column has no entry.
    pub given: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub working: BTreeMap<String, String>,
    /// The sheet that they were given on, where a saved file tells. It may not be the student's own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sheet: Option<Sheet>,
}

impl Answers {
    pub fn typed(given: impl Iterator<Item = (String, String)>) -> Self {
        Self {
            given: given.collect(),
            ..Self::default()
        }
    }
}

impl Work for Answers {
    const ALLOWS_GUESTS: bool = false;
    const OFFERS_COMMENTS: bool = false;

    fn tag(&self) -> u64 {
        let stamp = self.sheet.as_ref().map(Sheet::stamp);
        fingerprint(&serde_json::json!([self.given, self.working, stamp]).to_string())
    }

    fn is_empty(&self) -> bool {
        self.given.values().all(|answer| answer.trim().is_empty())
    }
}

impl Record<Answers> {
    /// The sheet that the student's newest answers were given on.
    pub fn sheet_answered<'a>(&'a self, student: &Student, own: &'a Sheet) -> &'a Sheet {
        let counted = self.counted_work(student);
        counted.and_then(|it| it.sheet.as_ref()).unwrap_or(own)
    }

    /// The newest answer to each question of that sheet that is not blank.
    pub fn answers(&self, student: &Student, own: &Sheet) -> Answers {
        let (stamp, mut merged) = (
            self.sheet_answered(student, own).stamp(),
            Answers::default(),
        );
        let works = self.sent_by(student).map(|it| &it.work);
        for work in works.filter(|it| it.sheet.as_ref().unwrap_or(own).stamp() == stamp) {
            for (all, newer) in [
                (&mut merged.given, &work.given),
                (&mut merged.working, &work.working),
            ] {
                for (id, text) in newer {
                    let kept = all.entry(id.clone()).or_default();
                    if !text.trim().is_empty() {
                        kept.clone_from(text);
                    }
                }
            }
        }
        merged
    }
}

impl Assignment {
    pub fn subject(&self) -> Subject {
        let stamps = self
            .students
            .iter()
            .map(|sheet| (format!("sheet {}", sheet.id), sheet.stamp()));
        Subject {
            title: self.title.clone(),
            stamps: stamps.collect(),
        }
    }

    /// In the order of the sheets.
    pub fn people(&self) -> Vec<Person> {
        let person = |sheet: &Sheet| Person {
            name: sheet.name.clone(),
            aliases: sheet.aliases.clone(),
            canvas_id: sheet.canvas_id.clone(),
            ..Person::new(&sheet.id, &sheet.name)
        };
        self.students.iter().map(person).collect()
    }
}

/// What a student saved or copied from a page, as it reached the teacher.
#[derive(Default)]
pub struct SavedFile {
    /// The way to it within what the teacher gave, which may say who sent it.
    pub path: String,
    /// What a form's row says of it.
    pub sender: Option<Person>,
    pub stamped: Vec<DateTime>,
    pub text: String,
}

/// What every kind of saved file has.
#[derive(Deserialize)]
struct Signature {
    #[serde(default)]
    id: String,
    #[serde(default)]
    name: String,
    /// Milliseconds by the student's own clock, which order their files but make nobody late.
    saved: Option<u64>,
}

impl SavedFile {
    /// `work`, as from whoever the file and its sender say.
    pub fn submission<W>(&self, work: W, directory: &Directory) -> Result<Submission<W>> {
        let signed: Signature = serde_json::from_str(&self.text)
            .ok()
            .context("it does not say whose it is")?;
        let (mut claim, mut origin) = (Person::new(&signed.id, &signed.name), Origin::default());
        origin.stamped.clone_from(&self.stamped);
        if let Some(sender) = &self.sender {
            claim.aliases.extend(sender.ids().map(str::to_owned));
            if sender.is_named() {
                claim.name.clone_from(&sender.name);
            }
        }
        for name in self.path.split(['/', '\\']) {
            let named =
                Platform::of(&[name]).and_then(|platform| Some((platform, platform.parse(name)?)));
            // A name that only looks like a platform's says nothing about the sender.
            if let Some((platform, found)) = named.filter(|(platform, found)| {
                *platform != Platform::Canvas || part(found, "name") != "answers"
            }) {
                let sender = platform.claim(part(&found, "id"), part(&found, "name"));
                if sender.is_named() {
                    (claim.name, claim.canvas_id) = (sender.name, sender.canvas_id);
                }
                // The sheets' own ids stay, whatever the platform's are.
                origin = Origin {
                    platform: None,
                    ..platform.origin(&found)
                };
            } else if let Some((sender, _)) =
                google_upload(name).filter(|(sender, _)| directory.knows(sender))
            {
                sender.clone_into(&mut claim.name);
            }
        }
        origin.upload = signed.saved;
        Ok(Submission::new(claim, origin, work))
    }
}

/// The file that a student saves from their sheet.
#[derive(Deserialize)]
struct Saved {
    id: String,
    stamp: String,
    answers: BTreeMap<String, String>,
    #[serde(default)]
    working: BTreeMap<String, String>,
}

/// `dealer` is the assignment's, for a student who came by the link and typed another id.
pub fn read_saved<'a>(
    file: &SavedFile,
    assignment: &Assignment,
    dealer: &mut LazyCell<Option<Dealer<'a>>, impl FnOnce() -> Option<Dealer<'a>>>,
    directory: &Directory,
) -> Result<Submission<Answers>> {
    let not_ours = "it was not saved from a sheet";
    let saved: Option<Saved> = serde_json::from_str(&file.text).ok();
    if !file.text.contains(PROGRESS_FORMAT) {
        serde_json::from_str::<Versioned>(&file.text)
            .ok()
            .context(not_ours)?
            .check()?;
    }
    let saved = saved.context(not_ours)?;
    let listed = assignment
        .students
        .iter()
        .find(|it| it.id == saved.id)
        .cloned();
    let sheet = listed.or_else(|| dealer.as_mut()?.deal(&saved.id, "").ok());
    if sheet.as_ref().is_some_and(|it| !it.has_stamp(&saved.stamp)) {
        bail!("it answers another assignment's questions");
    }
    file.submission(
        Answers {
            given: saved.answers,
            working: saved.working,
            sheet,
        },
        directory,
    )
}
