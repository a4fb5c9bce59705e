//! A class's record: everything that was handed in, and everything that the teacher decided.
//! Nothing is ever taken out of it. The files of a class's folder are views of it.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use anyhow::{Result, bail};
use jiff::civil::DateTime;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Deadline, Directory, Match, Person, Platform, Upload};
use crate::random::fingerprint;
use crate::text::excerpt;
use crate::text::version::{VERSION, parse_json};

/// What students hand in: answers, or a program.
pub trait Work: Clone + Default + Serialize + DeserializeOwned {
    /// Whether it can be graded for somebody who is not on the roster.
    const ALLOWS_GUESTS: bool;
    /// Whether `to-check.csv` has the column `comment` before the teacher has made one.
    const OFFERS_COMMENTS: bool;

    /// The same exactly when the work is.
    fn tag(&self) -> u64;
    fn is_empty(&self) -> bool;
}

#[derive(Default, Serialize, Deserialize)]
pub struct Record<W> {
    version: u64,
    subject: Subject,
    pub roster: Vec<Person>,
    /// Those on it who are known only from the results of b5298eb, perhaps under a platform's id.
    pub(super) provisional: BTreeSet<String>,
    /// In order of arrival.
    pub submissions: Vec<Submission<W>>,
    /// Of two about the same work, the later stands.
    pub decisions: Vec<Decision>,
    pub deadline: Deadline,
    pub upload: Upload,
    /// The submission that each file last held for each student.
    last_seen: BTreeMap<String, usize>,
    /// Each score that `grades.csv` has shown, by id, ending with the one that it shows now.
    pub(super) shown: BTreeMap<String, Vec<Option<f64>>>,
    /// `grades.csv` as it was last written.
    pub shown_grades: String,
    /// The student, question and answer of each row that `to-check.csv` has had.
    pub(super) offered: BTreeSet<[String; 3]>,
}

/// The exercise or assignment that is being graded.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Subject {
    pub title: String,
    /// What tells it from another. A later run may add to these, but not change one.
    pub stamps: BTreeMap<String, String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Submission<W> {
    pub claim: Person,
    pub origin: Origin,
    pub work: W,
    /// The ids of those whose it is, if the teacher has said. With none, it is set aside.
    pub whose: Option<Vec<String>>,
    /// The place of the result from b5298eb whose files it is taken to be.
    pub(super) repeats: Option<usize>,
    /// Counts the runs that brought anything new.
    batch: usize,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Origin {
    /// The file or line, as the teacher knows it.
    pub place: String,
    /// The same for everything from one file or folder.
    pub source: u64,
    pub platform: Option<Platform>,
    /// The moments that its own time stamp could mean.
    pub stamped: Vec<DateTime>,
    /// The same for a date that the teacher gave.
    pub dated: Vec<DateTime>,
    /// A number that grows with each upload.
    pub upload: Option<u64>,
    /// The platform says so.
    pub is_late: bool,
    /// The path under which the platform takes feedback on it.
    pub feedback_name: Option<String>,
}

/// Points or a comment for one part of one student's work, which lapse when that work changes.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Decision {
    pub student: String,
    pub part: String,
    pub work: String,
    pub points: Option<f64>,
    pub comment: String,
}

impl Subject {
    /// `name` is how the user knows the record that `text` holds.
    fn check_continues(&self, name: &str, text: &str) -> Result<()> {
        #[derive(Deserialize)]
        struct Head {
            subject: Subject,
        }
        let earlier = parse_json::<Head>(name, text)?.subject;
        let mut lost = earlier
            .stamps
            .iter()
            .filter(|(key, stamp)| self.stamps.get(*key) != Some(stamp));
        let is_only_smaller = earlier
            .stamps
            .keys()
            .any(|key| self.stamps.contains_key(key))
            && lost.clone().all(|(key, _)| !self.stamps.contains_key(key));
        match lost.next() {
            Some((key, _)) if is_only_smaller => bail!(
                "{name} has marks for the {}, which is gone; put it back with `assign --add`, or add --fresh",
                excerpt(key, 80)
            ),
            Some(_) => bail!(self.refusal(&earlier.title, name)),
            None => Ok(()),
        }
    }

    pub fn refusal(&self, earlier_title: &str, name: &str) -> String {
        let which = match earlier_title == self.title || earlier_title.is_empty() {
            true => "another exercise or assignment, or other questions under this title".into(),
            false => format!(
                "another exercise or assignment, \"{}\"",
                excerpt(earlier_title, 100)
            ),
        };
        format!(
            "{name} holds the grades of {which}; choose another --out, or add --fresh to set them aside"
        )
    }
}

impl Origin {
    pub fn times(&self) -> &[DateTime] {
        if self.stamped.is_empty() {
            &self.dated
        } else {
            &self.stamped
        }
    }

    pub fn says_if_late(&self) -> bool {
        self.is_late || self.platform == Some(Platform::Canvas)
    }

    /// Whether its own stamps show that it was made before the other.
    pub(super) fn is_before(&self, other: &Self) -> bool {
        match (
            self.upload.zip(other.upload),
            self.stamped.last().zip(other.stamped.first()),
        ) {
            (Some((one, other)), _) => one < other,
            (_, Some((one, other))) => one < other,
            _ => false,
        }
    }
}

impl<W> Submission<W> {
    pub fn new(claim: Person, origin: Origin, work: W) -> Self {
        Self {
            claim,
            origin,
            work,
            whose: None,
            repeats: None,
            batch: 0,
        }
    }
}

impl<W: Work> Record<W> {
    pub fn new(subject: Subject) -> Self {
        Self {
            version: VERSION,
            subject,
            ..Self::default()
        }
    }

    /// Refuses the record of anything but `subject`.
    pub fn from_json(name: &str, text: &str, subject: Subject) -> Result<Self> {
        subject.check_continues(name, text)?;
        Ok(Self {
            subject,
            ..parse_json(name, text)?
        })
    }

    pub fn title(&self) -> &str {
        &self.subject.title
    }

    /// Nobody is dropped, since a later list may hold only the late students.
    pub fn add_people(&mut self, people: &[Person]) {
        let earlier = self.roster.clone();
        let directory = Directory::new(&earlier);
        let places: HashMap<_, _> = earlier
            .iter()
            .map(|it| it.id.to_lowercase())
            .zip(0..)
            .collect();
        let listed = BTreeSet::from_iter(people.iter().map(|it| it.id.to_lowercase()));
        let is_unlisted = |place: usize| !listed.contains(&earlier[place].id.to_lowercase());
        // An address that was under the wrong student goes to the right one.
        let claimed = BTreeSet::from_iter(people.iter().flat_map(Person::ids));
        for known in &mut self.roster {
            known
                .aliases
                .retain(|alias| !claimed.contains(alias.as_str()));
        }
        for person in people {
            let place = match (
                places.get(&person.id.to_lowercase()),
                directory.identify(person),
            ) {
                (Some(&place), _) => place,
                // Another platform's list of the same class.
                (None, Match::Id(place)) if is_unlisted(place) => place,
                (None, Match::Name(place))
                    if is_unlisted(place) && self.provisional.contains(&earlier[place].id) =>
                {
                    place
                }
                _ => {
                    self.roster.push(person.clone());
                    continue;
                }
            };
            self.provisional.remove(&earlier[place].id);
            self.roster[place].learn_from(person);
        }
    }

    /// Takes in what is new, and returns the place of each in `submissions`.
    ///
    /// Work that is given again is not new, so an old download never undoes a later one. But when
    /// a file that held other work goes back to the earlier, that is new.
    pub fn add(&mut self, given: Vec<Submission<W>>) -> Vec<usize> {
        let identity = |it: &Submission<W>| {
            let Origin {
                stamped, upload, ..
            } = &it.origin;
            // The same for both meanings of `1/5`, which a later export may tell apart.
            let time = stamped.first().map(|it| {
                (
                    it.year(),
                    it.month().min(it.day()),
                    it.month().max(it.day()),
                    it.time(),
                )
            });
            (it.claim.clone(), it.work.tag(), time, *upload)
        };
        let mut known: BTreeMap<_, _> = self.submissions.iter().map(identity).zip(0..).collect();
        let (first_new, batch) = (self.submissions.len(), self.last_batch() + 1);
        let mut places = Vec::new();
        let mut newest: HashMap<String, usize> = HashMap::new();
        let mut last = BTreeMap::new();
        for (index, submission) in given.into_iter().enumerate() {
            let claim = fingerprint(&serde_json::json!(submission.claim).to_string());
            let key = format!("{:x}/{claim:x}", submission.origin.source);
            let place = *known
                .entry(identity(&submission))
                .or_insert(self.submissions.len());
            if place == self.submissions.len() {
                // A platform vouches that it is the sender whom the teacher has already named.
                let same_sender = self.submissions.iter().rfind(|it| {
                    submission.origin.platform.is_some() && it.claim == submission.claim
                });
                let whose = same_sender
                    .and_then(|it| it.whose.clone())
                    .filter(|ids| !ids.is_empty());
                self.submissions.push(Submission {
                    batch,
                    whose,
                    ..submission
                });
            } else {
                let origin = &mut self.submissions[place].origin;
                origin.is_late = submission.origin.is_late;
                if submission.origin.stamped.len() == 1 {
                    origin.stamped = submission.origin.stamped;
                }
            }
            if place >= first_new {
                newest
                    .entry(key.clone())
                    .and_modify(|it| *it = place.max(*it))
                    .or_insert(place);
            }
            last.insert(key, index);
            places.push(place);
        }
        for (key, index) in last {
            let place = &mut places[index];
            let rivals = [self.last_seen.get(&key), newest.get(&key)]
                .into_iter()
                .flatten();
            if rivals.max().is_some_and(|rival| rival > place) {
                let again = Submission {
                    batch,
                    ..self.submissions[*place].clone()
                };
                *place = self.submissions.len();
                self.submissions.push(again);
            }
            self.last_seen.insert(key, *place);
        }
        places
    }

    fn last_batch(&self) -> usize {
        self.submissions.last().map_or(0, |it| it.batch)
    }

    /// Dates those of `places` that came in the newest batch, and returns how many they are.
    pub fn date_newest(&mut self, places: &[usize], times: &[DateTime]) -> usize {
        let batch = self.last_batch();
        let newest = places.iter().filter(|&&place| {
            self.submissions[place].batch == batch && self.submissions[place].repeats.is_none()
        });
        let newest = Vec::from_iter(newest.copied());
        for &place in &newest {
            self.submissions[place].origin.dated = times.to_vec();
        }
        newest.len()
    }

    /// Notes a score that `grades.csv` shows, so that a teacher's edit can be told from it.
    /// Returns the one that it showed before.
    pub fn show(&mut self, id: &str, score: Option<f64>) -> Option<f64> {
        let shown = self.shown.entry(id.to_owned()).or_default();
        let before = shown.last().copied().flatten();
        shown.retain(|earlier| *earlier != score);
        shown.push(score);
        before
    }
}
