//! Writing a set of new files, without harm to any that exist.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::files::shown;

/// For a command that writes one file, and has `--force`.
pub fn ensure_new(path: &Path, is_forced: bool) -> Result<()> {
    ensure!(
        is_forced || path.symlink_metadata().is_err(),
        "{} exists; choose another name, or add --force to replace it",
        shown(path)
    );
    Ok(())
}

/// Writes every file, or none. `advice` says what to do if one is there already.
pub fn write_new(files: &[(PathBuf, impl AsRef<[u8]>)], advice: &str) -> Result<()> {
    if let Some((path, _)) = files
        .iter()
        .find(|(path, _)| path.symlink_metadata().is_ok())
    {
        bail!(
            "{} is already there, so nothing was written; {advice}",
            shown(path)
        );
    }
    let (mut new_folders, mut created) = (Vec::new(), Vec::new());
    let mut write = || -> Result<()> {
        for (path, content) in files {
            let folder = path.parent().unwrap_or(path);
            new_folders.splice(..0, folder.ancestors().take_while(|it| !it.exists()));
            fs::create_dir_all(folder)
                .with_context(|| format!("cannot make the folder {}", shown(folder)))?;
            let failure = || format!("cannot write {}", shown(path));
            let mut file = File::create_new(path).with_context(failure)?;
            created.push(path);
            file.write_all(content.as_ref()).with_context(failure)?;
        }
        Ok(())
    };
    write().inspect_err(|_| {
        created.iter().for_each(|path| drop(fs::remove_file(path)));
        new_folders
            .iter()
            .for_each(|path| drop(fs::remove_dir(path)));
    })
}
