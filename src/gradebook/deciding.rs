//! Turning the teacher's rows into decisions.

use std::collections::HashMap;

use anyhow::{Context, Result, bail};

use super::delimited::inert;
use super::edits::number;
use super::exports::points;
use super::identity::plain_id;
use super::table::heading_key;
use super::to_check::{NOBODY, SUBMISSION};
use super::{Decision, Directory, Edit, Person, Record, Score, Scored, Student, Work};
use crate::assignment::Points;
use crate::text::{excerpt, join};

/// The class as it stands, for finding what a row is about.
struct Class<'a> {
    students: &'a [Student],
    scores: &'a [Score],
    directory: Directory<'a>,
}

impl Class<'_> {
    fn find(&self, id: &str, name: &str) -> Option<usize> {
        let exact = self
            .students
            .iter()
            .position(|it| it.person.id == id && (name.is_empty() || it.person.name == name));
        exact.or(
            match self.directory.identify(&Person::new(id, name)).owners() {
                &[only] => Some(only),
                _ => None,
            },
        )
    }
}

impl<W: Work> Record<W> {
    /// Turns rows into decisions about the work as it stands, and returns those that name nobody.
    pub fn take_in(
        &mut self,
        edits: Vec<Edit>,
        students: &[Student],
        scores: &[Score],
        notes: &mut Vec<String>,
    ) -> Result<Vec<Edit>> {
        let people = Vec::from_iter(students.iter().map(Student::known_as));
        let class = Class {
            students,
            scores,
            directory: Directory::new(&people),
        };
        let (mut unknown, mut made) = (Vec::new(), HashMap::<_, (Decision, String)>::new());
        for edit in edits {
            if edit.says_who() {
                self.say_whose(&edit, &class)?;
                continue;
            }
            if edit.is_unanswered() {
                continue;
            }
            let Some(found) = class.find(&edit.id, &edit.name) else {
                let says_something = !edit.points.is_empty()
                    || edit.comment.as_ref().is_some_and(|it| !it.is_empty());
                unknown.extend(says_something.then_some(edit));
                continue;
            };
            let Some(decision) = self.decision(&edit, found, &class, notes)? else {
                continue;
            };
            let key = (found, decision.part.clone(), decision.work.clone());
            match made.get(&key) {
                Some(_) if decision.points.is_none() && decision.comment.is_empty() => continue,
                Some((other, place))
                    if other
                        .points
                        .zip(decision.points)
                        .is_some_and(|(one, other)| one != other) =>
                {
                    bail!(
                        "{}: this gives other points than {place}; mend or remove one",
                        edit.place
                    )
                }
                _ => made.insert(key, (decision.clone(), edit.place)),
            };
            self.decisions.push(decision);
        }
        Ok(unknown)
    }

    /// `None` if the row says nothing new.
    fn decision(
        &self,
        edit: &Edit,
        found: usize,
        class: &Class,
        notes: &mut Vec<String>,
    ) -> Result<Option<Decision>> {
        let (student, score) = (&class.students[found], &class.scores[found]);
        let is_meant = |it: &&Scored| heading_key(&it.part.name) == heading_key(&edit.part);
        let scored = score.all_parts().find(is_meant).with_context(|| {
            let names = join(
                score
                    .all_parts()
                    .map(|it| excerpt(&it.part.name, 40))
                    .take(30),
                ", ",
            );
            format!(
                "{}: there is no question `{}`; give one of: {names}",
                edit.place,
                excerpt(&edit.part, 40)
            )
        })?;
        let (part, out_of) = (&scored.part, scored.part.out_of.0);
        let given = number(&edit.points).filter(|given| (0.0..=out_of).contains(given));
        if given.is_none() && !edit.points.is_empty() {
            bail!(
                "{}: `{}` is not a score from 0 to {}",
                edit.place,
                excerpt(&edit.points, 40),
                points(out_of)
            );
        }
        // A copy of the file from an earlier run speaks of the work that it shows.
        let is_earlier = |[key, name, answer]: &&[String; 3]| {
            student.keys().contains(key) && *name == part.name && edit.is_about(answer)
        };
        let earlier = (!edit.is_about(&part.answer))
            .then(|| self.offered.iter().find(is_earlier))
            .flatten();
        let work = earlier.map_or(&part.answer, |[.., answer]| answer);
        let is_same =
            |it: &&Decision| student.is_subject_of(it) && it.part == part.name && it.work == *work;
        let (old_points, old_comment) = self
            .decisions
            .iter()
            .rfind(is_same)
            .map_or((None, ""), |it| (it.points, &it.comment));
        let decision = Decision {
            student: student.key().to_owned(),
            part: part.name.clone(),
            work: work.clone(),
            points: given.map(|given| Points::rounded(given).0),
            comment: edit.comment.clone().unwrap_or(old_comment.to_owned()),
        };
        let who = student.person.label();
        match (old_points, decision.points) {
            (old, new) if old == new && inert(old_comment) == inert(&decision.comment) => return Ok(None),
            _ if earlier.is_some() => notes.push(format!("{}: this is about earlier work of {who}, and does not count for the newest.", edit.place)),
(Some(old), None) => notes.push(format!("{}: the {} points that you gave {who} were taken back.", edit.place, points(old))),
            (_, Some(new)) if edit.is_in_grades => notes.push(format!(
                "{}: your score of {} for {who} was taken in. To change it or take it back, use to-check.csv.", edit.place, points(new))),
            _ => {}
        }
        Ok(Some(decision))
    }

    fn say_whose(&mut self, edit: &Edit, class: &Class) -> Result<()> {
        let numbered = edit.answer.as_deref().and_then(|cell| {
            cell.strip_prefix(SUBMISSION)?
                .split(':')
                .next()?
                .parse::<usize>()
                .ok()
        });
        // A row that the teacher adds names the student who has the work now.
        let counted = || self.counted(&class.students[class.find(edit.answer.as_deref()?, "")?]);
        let place = numbered
            .and_then(|number| number.checked_sub(1))
            .or_else(counted);
        let submission = place
            .and_then(|place| self.submissions.get_mut(place))
            .with_context(|| {
                format!(
                    "{}: under `answer`, give the id of the student who has this work now",
                    edit.place
                )
            })?;
        let key = |id: &str| match class
            .find(plain_id(id), "")
            .map(|found| &class.students[found])
        {
            Some(student) if student.place.is_some() || W::ALLOWS_GUESTS => {
                Ok(student.key().to_owned())
            }
            _ => bail!(
                "{}: `{}` is no student's id; give one from the roster, or `{NOBODY}`",
                edit.place,
                excerpt(id, 80)
            ),
        };
        let ids = edit
            .id
            .split(';')
            .map(str::trim)
            .filter(|id| !id.is_empty());
        submission.whose = match edit.id.as_str() {
            "" if edit.is_unanswered() => return Ok(()),
            "" => None,
            id if id.eq_ignore_ascii_case(NOBODY) => Some(Vec::new()),
            _ => Some(ids.map(key).collect::<Result<_>>()?),
        };
        Ok(())
    }
}

/// Stops at a row that names nobody, since its points would be lost.
pub fn refuse_unknown(edits: &[Edit]) -> Result<()> {
    match edits.first() {
        Some(edit) => bail!(
            "{}: there is no one student `{}`, or the id and the name disagree; mend or remove the row",
            edit.place,
            Person::new(&edit.id, &edit.name).label()
        ),
        None => Ok(()),
    }
}
