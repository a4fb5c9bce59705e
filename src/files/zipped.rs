//! Zip archives in memory.

use std::io::{Cursor, Read, Seek, Write};

use anyhow::{Context, Result, ensure};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

pub fn zipped(
    files: impl IntoIterator<Item = Result<(String, impl AsRef<[u8]>)>>,
) -> Result<Vec<u8>> {
    zipped_with_programs(files, |_, _| false)
}

/// `is_program` tells from a file's name and content whether it may be run.
pub fn zipped_with_programs(
    files: impl IntoIterator<Item = Result<(String, impl AsRef<[u8]>)>>,
    is_program: fn(&str, &[u8]) -> bool,
) -> Result<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_level(Some(2));
    for file in files {
        let (name, content) = file?;
        let may_run = is_program(&name, content.as_ref());
        archive.start_file(
            name,
            options.unix_permissions(if may_run { 0o755 } else { 0o644 }),
        )?;
        archive.write_all(content.as_ref())?;
    }
    Ok(archive.finish()?.into_inner())
}

/// The files that `is_wanted` by their names, which have `/` between folders and may lead anywhere.
pub fn unzipped(
    zip: impl Read + Seek,
    max_megabytes: u64,
    is_wanted: fn(&str) -> bool,
) -> Result<Vec<(String, Vec<u8>)>> {
    let damaged = "it is damaged, or is not a zip archive";
    let mut archive = ZipArchive::new(zip).ok().context(damaged)?;
    let (mut files, mut room) = (Vec::new(), max_megabytes << 20);
    for index in 0..archive.len() {
        let entry = archive.by_index(index).ok().context(damaged)?;
        let name = entry.name().unwrap_or_default().replace('\\', "/");
        if !name.ends_with('/') && is_wanted(&name) {
            let mut bytes = Vec::new();
            let read = entry.take(room).read_to_end(&mut bytes);
            room -= read.ok().context(damaged)? as u64;
            ensure!(room > 0, "it unpacks to more than {max_megabytes} MB");
            files.push((name, bytes));
        }
    }
    Ok(files)
}
