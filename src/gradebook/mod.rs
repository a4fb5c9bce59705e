//! A class on paper: rosters and answers in, who is who, the record, and gradebooks out. Bytes in, bytes out.

mod answer_notes;
mod answers;
pub mod brightspace;
mod class_list;
mod codes;
pub mod dates;
mod deadline;
mod deciding;
mod delimited;
mod edits;
pub mod exports;
mod file_names;
mod identity;
mod marks;
mod matching;
mod moodle;
pub mod platforms;
mod program;
mod progress;
mod record;
mod released;
mod responses;
mod roster;
mod score;
mod similar;
mod students;
mod table;

mod to_check;
mod totals;
mod versions;
mod worksheet;
mod xlsx;

pub use answers::{Answers, SavedFile, read_saved};
pub use class_list::ClassList;
pub use codes::{Coded, codes_in_prose, read_codes};
pub use deadline::{Deadline, Late, Penalty};
pub use deciding::refuse_unknown;
#[cfg(test)]
pub use delimited::csv;
pub use edits::{Edit, read_to_check};
pub use exports::{Grade, Upload};
pub use file_names::file_names;
pub use identity::Person;
pub use marks::{MarkedClass, Summary, unmarked_parts};
pub use matching::{Directory, Match};
pub use platforms::Platform;
pub use program::{Graded, Program, RELEASED_RESULT, SourceFile, program_parts, result_key};
pub use progress::{Lesson, LessonQuestion, QuestionName, lesson_parts, read_progress};
pub use record::{Decision, Origin, Record, Subject, Submission, Work};
pub use released::{released_marks, released_programs};
pub use responses::read_responses;
pub use roster::{Roster, read_pasted, read_roster};
pub use score::{Part, Score, Scored};
pub use similar::alike;
pub use students::Student;
pub use table::Spreadsheet;
pub use totals::{Piece, totals};
pub use worksheet::{Worksheet, listed};

pub use answer_notes::answer_notes;

pub use versions::share_versions;
