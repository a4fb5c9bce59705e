//! What a teacher should know about the answers that a run brought.

use std::collections::BTreeMap;

use super::{Answers, Record, Student, Submission};
use crate::assignment::Assignment;
use crate::text::{excerpt, join};

/// What the teacher should know of the submissions at `given`, of which those from `first_new` on are new.
pub fn answer_notes(
    record: &Record<Answers>,
    assignment: &Assignment,
    students: &[Student],
    given: &[usize],
    first_new: usize,
) -> Vec<String> {
    let mut notes = Vec::new();

    for student in students {
        let who = excerpt(&student.person.id, 80);
        let sheet = student.place.map(|place| &assignment.students[place]);
        if let Some(own) = sheet {
            let answered = record.sheet_answered(student, own);
            let owner = assignment
                .students
                .iter()
                .find(|it| it.id.eq_ignore_ascii_case(&answered.id));
            if owner.is_some_and(|it| it.id != own.id) && answered.stamp() != own.stamp() {
                notes.push(format!(
                    "\"{who}\" answered the sheet of \"{}\", and was marked on its questions.",
                    excerpt(&answered.id, 80)
                ));
            }
        }
        let mut earlier: BTreeMap<&String, (&String, &String)> = BTreeMap::new();
        for &at in &student.submissions {
            let Submission {
                claim,
                origin,
                work,
                ..
            } = &record.submissions[at];
            let place = &origin.place;
            let Some(sheet) = sheet else {
                let why = if student.is_doubted {
                    format!(": it is {}", student.notes.join("; "))
                } else {
                    String::new()
                };
                notes.push(format!("{place}: unknown student \"{}\", who was not marked{why}. Say who it is in to-check.csv.", claim.label()));
                continue;
            };
            let (blank, filled): (Vec<_>, Vec<_>) = work
                .given
                .iter()
                .partition(|(_, answer)| answer.trim().is_empty());
            let replaced = filled
                .iter()
                .find_map(|(id, answer)| earlier.get(id).filter(|old| old.0 != *answer));
            let kept = join(
                blank
                    .iter()
                    .map(|it| it.0)
                    .filter(|id| earlier.contains_key(id))
                    .map(|id| excerpt(id, 20)),
                ", ",
            );
            let stray = filled
                .iter()
                .find(|(id, _)| sheet.questions.iter().all(|item| item.id != **id));
            if at >= first_new {
                notes.extend(replaced.map(|(_, old)| {
                    format!("{place}: repeated student \"{who}\"; this was marked, and not {old}.")
                }));
            }
            if given.contains(&at) {
                notes.extend((!kept.is_empty()).then(|| {
                    format!(
                        "{place}: \"{who}\" left {kept} blank, so the earlier answer still counts."
                    )
                }));
                notes.extend(stray.map(|(id, _)| {
                    format!("{place}: the sheet has no question {}.", excerpt(id, 20))
                }));
                if claim.is_named()
                    && !claim.id.is_empty()
                    && student.notes.iter().any(|it| it.contains("by name"))
                    && student.person.ids().all(|id| id != claim.id)
                {
                    notes.push(format!(
                        "{place}: \"{}\" is no known id, and was taken by name as \"{who}\".",
                        excerpt(&claim.id, 80)
                    ));
                }
            }
            earlier.extend(filled.into_iter().map(|(id, answer)| (id, (answer, place))));
        }
    }
    notes
}
