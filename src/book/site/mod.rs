//! Building a course into a site, then saving or serving it.

mod course;
mod http;
mod interrupt;
mod log;
mod publish;
mod render;
mod serve;
mod watch;

use std::collections::BTreeMap;

pub use course::Course;
pub use publish::build;
pub use serve::Preview;

/// A finished site: each file's content by its path, with `/` between folders.
type Site = BTreeMap<String, Vec<u8>>;
