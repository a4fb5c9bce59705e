//! Building a course into a site, then saving or serving it.

mod course;
mod http;
mod log;
mod publish;
mod render;
mod serve;

use std::collections::BTreeMap;

pub use course::Course;
pub use publish::build;
pub use serve::serve;

/// A finished site: each file's content by its path, with `/` between folders.
type Site = BTreeMap<String, Vec<u8>>;

/// What the command line adds to `book.toml`.
struct Options {
    /// Whether the site is for our own server, at the top of its address.
    is_served: bool,
    pyodide: Option<std::path::PathBuf>,
}
