//! The record, student by student: whose each submission is, and which of them counts.

use std::collections::{BTreeSet, HashMap};

use super::{Decision, Directory, Match, Person, Platform, Record, Submission, Work};
use crate::text::{excerpt, join};

#[derive(Default)]
pub struct Student {
    /// With the id that the gradebook knows, which is the platform's where that has its own.
    pub person: Person,
    /// The place on the roster.
    pub place: Option<usize>,
    /// Places in the record, from the oldest work to the newest.
    pub submissions: Vec<usize>,
    /// Its submissions wait for the teacher to say whose they are.
    pub is_unmatched: bool,
    /// They may be a classmate's, or from nobody at all.
    pub is_doubted: bool,
    pub notes: Vec<String>,
    /// The ids under which decisions about the student are kept, the lasting one first.
    keys: Vec<String>,
}

impl Student {
    fn new(person: &Person, place: Option<usize>) -> Self {
        Self {
            person: person.clone(),
            place,
            keys: vec![person.id.clone()],
            ..Self::default()
        }
    }

    pub fn key(&self) -> &str {
        &self.keys[0]
    }

    pub fn keys(&self) -> &[String] {
        &self.keys
    }

    /// All by which a teacher's own cell or flag may name the student.
    pub fn known_as(&self) -> Person {
        // A doubted submission's fields are somebody else's.
        let mut person = match self.is_doubted {
            true => Person::new(&self.person.id, ""),
            false => self.person.clone(),
        };
        person.aliases.extend_from_slice(&self.keys);
        person
    }

    pub(super) fn is_subject_of(&self, decision: &Decision) -> bool {
        self.keys.contains(&decision.student)
    }

    fn note(&mut self, text: String) {
        if !self.notes.contains(&text) {
            self.notes.push(text);
        }
    }
}

/// Whoever sent the submission at `place`, if the teacher has yet to say who that is.
pub fn unmatched_sender(students: &[Student], place: usize) -> Option<&Student> {
    (students.iter()).find(|it| it.is_unmatched && it.submissions.contains(&place))
}

/// The students, while they are being listed.
struct List<'a> {
    roster: &'a [Person],
    students: Vec<Student>,
    /// By id in lower case.
    places: HashMap<String, usize>,
}

impl List<'_> {
    /// Somebody who is not on the roster, under an id that nobody on it has.
    fn guest(&mut self, id: &str, submission: &Submission<impl Work>) -> usize {
        let mut person = Person {
            id: id.to_owned(),
            ..submission.claim.clone()
        };
        let is_taken = |id: &str| {
            self.places
                .get(&id.to_lowercase())
                .is_some_and(|&at| at < self.roster.len())
        };
        while person.id.is_empty() || is_taken(&person.id) {
            person.id = format!("{} ({}?)", person.id, person.name)
                .trim()
                .to_owned();
        }
        let place = *self
            .places
            .entry(person.id.to_lowercase())
            .or_insert(self.students.len());
        if place == self.students.len() {
            self.students.push(Student::new(&person, None));
        }
        place
    }

    /// A submission that the roster does not settle stands by itself, with a note on both sides.
    fn stranger(&mut self, submission: &Submission<impl Work>, candidates: &[usize]) -> usize {
        let place = self.guest(&submission.claim.id, submission);
        let student = &mut self.students[place];
        student.is_unmatched = !self.roster.is_empty();
        student.is_doubted |= !candidates.is_empty();
        let labels = join(
            candidates.iter().take(8).map(|&at| self.roster[at].label()),
            ", or ",
        );
        match (student.is_unmatched, candidates.is_empty()) {
            (true, true) => student.note("not on the roster".into()),
            (true, false) => student.note(format!(
                "not matched, since what it says leaves doubt: it could be from {labels}"
            )),
            _ => {}
        }
        for &candidate in candidates {
            let place = excerpt(&submission.origin.place, 160);
            self.students[candidate].note(format!("{place} may be this student's"));
        }
        place
    }

    /// Keeps what a platform's gradebook will ask for, and what the teacher may have used as an id.
    fn learn_ids(&mut self, owner: usize, submission: &Submission<impl Work>) {
        let (claim, student) = (&submission.claim, &mut self.students[owner]);
        if student.person.canvas_id.is_none() {
            student.person.canvas_id.clone_from(&claim.canvas_id);
        }
        if !student.person.is_named() && claim.is_named() {
            student.person.name.clone_from(&claim.name);
        }
        if claim.id.is_empty()
            || *self.places.entry(claim.id.to_lowercase()).or_insert(owner) != owner
        {
            return;
        }
        if !student.keys.contains(&claim.id) {
            student.keys.push(claim.id.clone());
        }
        let has_own_ids = submission
            .origin
            .platform
            .is_some_and(|it| it != Platform::Brightspace);
        if has_own_ids && submission.whose.is_none() {
            student.person.id.clone_from(&claim.id);
        }
    }
}

impl<W: Work> Record<W> {
    /// Those on the roster in its order, and then the others.
    pub fn students(&self) -> Vec<Student> {
        let roster = self.roster.as_slice();
        let mut list = List {
            roster,
            students: (roster.iter().zip(0..))
                .map(|(it, place)| Student::new(it, Some(place)))
                .collect(),
            places: roster
                .iter()
                .map(|it| it.id.to_lowercase())
                .zip(0..)
                .collect(),
        };
        let nobody = Person::default();
        let claims = self.submissions.iter().map(|it| {
            if it.whose.is_some() {
                &nobody
            } else {
                &it.claim
            }
        });
        let found = Directory::new(roster).identify_all(&Vec::from_iter(claims));
        let mut owned = Vec::new();
        for (place, (submission, found)) in self.submissions.iter().zip(found).enumerate() {
            let owners: BTreeSet<usize> = match (&submission.whose, &found) {
                (Some(ids), _) => {
                    let owner = |id: &String| {
                        list.places
                            .get(&id.to_lowercase())
                            .copied()
                            .unwrap_or_else(|| list.guest(id, submission))
                    };
                    ids.iter().map(owner).collect()
                }
                (None, Match::Doubt(candidates)) => [list.stranger(submission, candidates)].into(),
                (None, Match::Unknown) => [list.stranger(submission, &[])].into(),
                (None, found) => found.owners().iter().copied().collect(),
            };
            for &owner in &owners {
                let student = &mut list.students[owner];
                let is_newer =
                    |&other: &usize| submission.origin.is_before(&self.submissions[other].origin);
                let repeated = student
                    .submissions
                    .iter()
                    .position(|&at| Some(at) == submission.repeats);
                let later = repeated
                    .map(|at| at + 1)
                    .or(student.submissions.iter().position(is_newer));
                student
                    .submissions
                    .insert(later.unwrap_or(student.submissions.len()), place);
                match found {
                    Match::Name(_) => student.note("matched to the roster by name".into()),
                    Match::Group(_) => student.note(format!(
                        "the work of the group {}",
                        excerpt(&submission.claim.name, 80)
                    )),
                    _ if owners.len() > 1 => student.note("work shared with a group".into()),
                    _ => {}
                }
            }
            if owners.len() == 1 && !matches!(found, Match::Group(_)) {
                owned.extend(owners.first().map(|&owner| (owner, submission)));
            }
        }
        // Last, so that no id is taken that somebody else turns out to have.
        for (owner, submission) in owned {
            list.learn_ids(owner, submission);
        }
        list.students
    }

    /// The place of the newest submission that holds anything, or else of the newest.
    pub fn counted(&self, student: &Student) -> Option<usize> {
        let places = student.submissions.iter().copied();
        let filled = places
            .clone()
            .rfind(|&place| !self.submissions[place].work.is_empty());
        filled.or(places.last())
    }

    pub fn counted_work(&self, student: &Student) -> Option<&W> {
        self.counted(student).map(|at| &self.submissions[at].work)
    }

    /// From the oldest to the newest.
    pub fn sent_by(&self, student: &Student) -> impl Iterator<Item = &Submission<W>> {
        student.submissions.iter().map(|&at| &self.submissions[at])
    }

    /// When the work that counts first came: sending it again makes nobody late.
    pub fn first_sent(&self, student: &Student) -> Option<&Submission<W>> {
        let tag = self.counted_work(student)?.tag();
        let same = || self.sent_by(student).filter(|it| it.work.tag() == tag);
        let has_time =
            |it: &&Submission<W>| it.origin.says_if_late() || !it.origin.times().is_empty();
        same().find(has_time).or_else(|| same().next())
    }
}
