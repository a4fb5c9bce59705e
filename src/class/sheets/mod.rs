//! Assignments as files: writing the sheets, keys and quizzes, and marking a class.

mod answers;
mod dealing;
mod folder;
mod marks;
mod on_screen;
mod pdf;

pub use answers::read_answers;
pub use dealing::{Takers, add_sheets, quiz_variants};
pub use folder::{Outputs, RECORD, open_folder, paper_in, read_assignment, taken_entry};
pub use marks::mark_into;
pub use on_screen::{SheetScripts, scorm_package};
