//! File operations whose errors name the file.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use super::shown_relative;

pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", shown_relative(path)))
}

pub fn create_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path)
        .with_context(|| format!("cannot create the folder {}", shown_relative(path)))
}

/// Writes a file, with the folders on the way.
pub fn write(path: &Path, content: &[u8]) -> Result<()> {
    path.parent().map_or(Ok(()), create_folder)?;
    fs::write(path, content).with_context(|| format!("cannot write {}", shown_relative(path)))
}
