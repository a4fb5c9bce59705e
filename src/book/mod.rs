//! The mdBook side: directives, installing, building and serving.

mod assets;
mod expand;
mod files;
#[cfg(all(test, feature = "check"))]
mod fuzzing;
pub mod install;
mod origin;
pub mod preprocess;
mod pyodide;
mod renumber;
mod settings;
pub mod site;
mod splice;
mod unindexed;

use std::path::Path;

use anyhow::{Context, Result};
use mdbook_preprocessor::config::{Config, HtmlConfig};

use crate::files::resolved;

fn html_config(config: &Config) -> Result<HtmlConfig> {
    Ok(config
        .get("output.html")
        .context("book.toml")?
        .unwrap_or_default())
}

/// A path for a message: relative to the current folder, if it lies below that.
pub fn shown_relative(path: &Path) -> String {
    let path = resolved(path);
    let below = path.strip_prefix(resolved(Path::new("."))).ok();
    let short = below
        .filter(|below| !below.as_os_str().is_empty())
        .unwrap_or(&path);
    crate::text::excerpt(&short.to_string_lossy(), 500)
}
