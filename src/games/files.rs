//! How the notation comes to read a game file, though the core does no I/O.
//!
//! Only a teacher's own text may name a file. A replay code or a link must not, so the reader is
//! lent for the length of one call rather than installed.

use std::cell::RefCell;
use std::rc::Rc;

use crate::error::Result;
use crate::refusals::refuse;
use crate::text::excerpt;

/// Turns the path of a game file into notation that needs no file.
type Reader = Rc<dyn Fn(&str) -> Result<String>>;

thread_local! {
    static READER: RefCell<Option<Reader>> = const { RefCell::new(None) };
}

pub fn reading_files<T>(
    reader: impl Fn(&str) -> Result<String> + 'static,
    parse: impl FnOnce() -> T,
) -> T {
    let outer = READER.replace(Some(Rc::new(reader)));
    let parsed = parse();
    READER.set(outer);
    parsed
}

pub(super) fn read(path: &str) -> Result<String> {
    match READER.with_borrow(Clone::clone) {
        Some(reader) => reader(path),
        None => refuse!("no-files-here", path = excerpt(path, 80)),
    }
}
