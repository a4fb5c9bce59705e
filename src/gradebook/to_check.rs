//! `to-check.csv`: the questions that we put to the teacher.

use super::delimited::csv;
use super::exports::points;
use super::students::unmatched_sender;
use super::{Record, Score, Scored, Student, Work};
use crate::text::{excerpt, join};

const MAX_SUGGESTED: usize = 10;
pub const COLUMNS: [&str; 8] = [
    "id", "name", "question", "asked", "answer", "out_of", "points", "comment",
];
/// Ends `asked` once it is answered. Only in such a row does an empty cell take the answer back.
pub const DECIDED: &str = " (decided)";
/// The `question` of a row that asks whose a submission is, and the answer that sets it aside.
pub const WHO: &str = "who";
pub const NOBODY: &str = "nobody";
/// Starts the `answer` of such a row, before its place in the record, counted from 1.
pub const SUBMISSION: &str = "submission ";

impl<W: Work> Record<W> {
    /// What was decided stays on the list, so that it can be changed.
    pub fn ask_teacher(&mut self, students: &[Student], scores: &[Score]) -> String {
        let mut rows = vec![COLUMNS.map(String::from)];
        rows.extend(self.who_rows(students));
        for (student, score) in students.iter().zip(scores) {
            let is_listed =
                |it: &&Scored| it.is_waiting || it.given.is_some() || !it.comment.is_empty();
            for scored in score.all_parts().filter(is_listed) {
                let part = &scored.part;
                self.offered
                    .insert([student.key(), &part.name, &part.answer].map(String::from));
                rows.push([
                    student.person.id.clone(),
                    student.person.name.clone(),
                    part.name.clone(),
                    asked(scored),
                    part.answer.clone(),
                    points(part.out_of.0),
                    scored
                        .given
                        .map(|given| points(given.0))
                        .unwrap_or_default(),
                    scored.comment.clone(),
                ]);
            }
        }
        // Scripts and the released wording take `points` for the last column of a sheet's list.
        let has_comments = W::OFFERS_COMMENTS || rows[1..].iter().any(|row| !row[7].is_empty());
        csv(rows.iter().map(|row| &row[..7 + usize::from(has_comments)]))
    }

    fn who_rows(&self, students: &[Student]) -> Vec<[String; 8]> {
        let absent = students.iter().filter(|it| it.submissions.is_empty());
        let absent = join(absent.take(MAX_SUGGESTED).map(|it| it.person.label()), ", ");
        let absent = if absent.is_empty() {
            absent
        } else {
            format!(" Nothing came from: {absent}.")
        };
        let row = |(place, submission): (usize, &super::Submission<W>)| {
            let unmatched = || unmatched_sender(students, place);
            let (ids, why) = match &submission.whose {
                Some(ids) if ids.is_empty() => (NOBODY.to_owned(), String::new()),
                Some(ids) => (ids.join("; "), String::new()),
                None => (
                    String::new(),
                    format!(" It is {}.{absent}", unmatched()?.notes.join("; ")),
                ),
            };
            let asked = format!(
                "Whose is the work from \"{}\"?{why} Under id, put the student's id, a group's ids with ; between them, or {NOBODY}.{}",
                submission.claim.label(),
                if ids.is_empty() { "" } else { DECIDED }
            );
            let answer = format!("{SUBMISSION}{}: {}", place + 1, submission.origin.place);
            Some([&ids, "", WHO, &asked, &answer, "", "", ""].map(String::from))
        };
        self.submissions
            .iter()
            .enumerate()
            .filter_map(row)
            .collect()
    }
}

fn asked(scored: &Scored) -> String {
    let Some(lapsed) = &scored.lapsed else {
        let is_decided = scored.given.is_some() || !scored.comment.is_empty();
        return format!(
            "{}{}",
            scored.part.asked,
            if is_decided { DECIDED } else { "" }
        );
    };
    let given = lapsed.points.map_or("no points".into(), points);
    let comment = match lapsed.comment.as_str() {
        "" => String::new(),
        comment => format!(" and wrote \"{comment}\""),
    };
    let before = match lapsed.work.as_str() {
        "" => "nothing".to_owned(),
        work => format!("\"{}\"", excerpt(work, 200)),
    };
    let ours = scored
        .part
        .points
        .map(|it| format!(" Until you answer, it counts as {}.", points(it.0)));
    format!(
        "The work has changed. For {before} you gave {given}{comment}.{} ({})",
        ours.unwrap_or_default(),
        scored.part.asked
    )
}
