//! A folder that a command writes again and again, and that a teacher works in too.
//!
//! New files are drafted in a hidden folder, and one rename commits them all. A run that is killed
//! before it changes nothing, and one killed after it is finished by the next. A file that is not
//! as we last wrote it is never replaced: it is moved to `kept/`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::notices::tell;
use super::{list, lock, shown, slashed, stays_inside, write_whole};
use crate::random::fingerprint;
use crate::text::version::{VERSION, parse_json};
use crate::text::{excerpt, join};

const DRAFT: &str = "draft";
const LOCK: &str = "lock";
/// The manifest of a run that is committed, and of the last one that is in place.
const READY: &str = "ready";
const WRITTEN: &str = "written";
const MAX_NAMED: usize = 6;
const CHUNK_BYTES: usize = 1 << 20;

pub struct Output {
    folder: PathBuf,
    hidden: PathBuf,
    lock: Option<File>,
    /// The folders that opening made, the innermost first.
    made: Vec<PathBuf>,
    old: Manifest,
    new: Manifest,
}

#[derive(Default, Serialize, Deserialize)]
struct Manifest {
    version: u64,
    /// A fingerprint of each file, by its path in the folder.
    files: BTreeMap<String, u64>,
    /// Files that go to `kept` even if they are ours.
    set_aside: BTreeSet<String>,
    kept: String,
}

impl Output {
    /// `hidden` names the command's own folder in it. `doing` is what another run would be doing.
    pub fn open(folder: &Path, hidden: &str, doing: &str) -> Result<Self> {
        let hidden = folder.join(hidden);
        let is_new = |it: &&Path| !it.as_os_str().is_empty() && !it.exists();
        let made = hidden
            .ancestors()
            .take_while(is_new)
            .map(Path::to_owned)
            .collect();
        fs::create_dir_all(&hidden)
            .with_context(|| format!("cannot write in {}", shown(folder)))?;
        let busy = || {
            format!(
                "another run is {doing} {}; wait for it, or stop it",
                shown(folder)
            )
        };
        let mut output = Self {
            lock: Some(lock(&hidden.join(LOCK), busy)?),
            old: Manifest::read(&hidden.join(WRITTEN))?,
            new: Manifest::default(),
            folder: folder.to_owned(),
            hidden,
            made,
        };
        if output.hidden.join(READY).exists() {
            output.new = Manifest::read(&output.hidden.join(READY))?;
            output.put_in_place()?;
        }
        output.remove_draft();
        Ok(output)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    /// Whether the file is there, and is not as we last wrote it.
    pub fn is_edited(&self, name: &str) -> bool {
        fingerprint_of(&self.path(name)).is_ok_and(|found| self.old.files.get(name) != Some(&found))
    }

    /// The folder in which to write files that are too large to hold, or that another program makes.
    pub fn draft(&self) -> PathBuf {
        self.hidden.join(DRAFT)
    }

    pub fn put(&mut self, name: &str, content: impl AsRef<[u8]>) -> Result<()> {
        ensure!(
            stays_inside(Path::new(name)),
            "`{}` cannot be a file's name",
            excerpt(name, 200)
        );
        let (content, path) = (content.as_ref(), self.draft().join(name));
        let new = content.chunks(CHUNK_BYTES).fold(0, with_chunk);
        self.new.files.insert(name.to_owned(), new);
        if fingerprint_of(&self.path(name)).ok() == Some(new) {
            return Ok(());
        }
        fs::create_dir_all(path.parent().unwrap_or(&path))
            .and_then(|()| fs::write(&path, content))
            .with_context(|| format!("cannot write {}", shown(&self.path(name))))
    }

    /// Leaves the files whose paths start so. Any other that this run does not write is removed.
    pub fn leave(&mut self, start: &str) {
        let files = self
            .old
            .files
            .iter()
            .filter(|(name, _)| name.starts_with(start));
        self.new
            .files
            .extend(files.map(|(name, print)| (name.clone(), *print)));
    }

    /// Moves a file, or each file of a folder, to `kept/` when the run is committed.
    pub fn set_aside(&mut self, name: &str) -> Result<()> {
        let path = self.path(name);
        if path.is_dir() {
            let inside = list(&path)?.into_iter();
            let names = inside.map(|file| format!("{name}/{}", slashed(&file)));
            self.new.set_aside.extend(names);
        } else {
            self.new.set_aside.insert(name.to_owned());
        }
        Ok(())
    }

    /// Whether b5298eb, which kept no manifest, may have written what is there.
    pub fn has_no_manifest(&self) -> bool {
        self.old.files.is_empty()
    }

    pub fn commit(&mut self) -> Result<()> {
        fs::create_dir_all(self.draft())?;
        for file in list(&self.draft())? {
            let (name, path) = (slashed(&file), self.draft().join(&file));
            if !self.new.files.contains_key(&name) {
                self.new.files.insert(name.clone(), fingerprint_of(&path)?);
            }
            // The records and grades lie at the top, and must outlast a power cut.
            if !name.contains('/') {
                File::options()
                    .append(true)
                    .open(&path)?
                    .sync_all()
                    .with_context(|| format!("cannot write {name}"))?;
            }
        }
        let mut names = (1..).map(|number| format!("kept/{number}"));
        let free = names.find(|name| !self.path(name).exists());
        self.new.kept = free.unwrap_or_default();
        self.new.version = VERSION;
        write_whole(&self.hidden.join(READY), &serde_json::to_vec(&self.new)?)?;
        self.put_in_place()
    }

    /// Any step may have been done already, by a run that was killed.
    fn put_in_place(&mut self) -> Result<()> {
        let (old, new, mut kept) = (&self.old, &self.new, Vec::new());
        let names = BTreeSet::from_iter(
            old.files
                .keys()
                .chain(new.files.keys())
                .chain(&new.set_aside),
        );
        for name in names {
            let (path, draft) = (self.path(name), self.draft().join(name));
            let is_drafted = draft.exists();
            if new.files.contains_key(name) && !is_drafted {
                continue;
            }
            let failure = || {
                format!(
                    "cannot replace {}; if it is open, close it and run again",
                    shown(&path)
                )
            };
            if path.is_file() {
                let found = fingerprint_of(&path).with_context(failure)?;
                let is_ours = [old, new]
                    .iter()
                    .any(|it| it.files.get(name) == Some(&found));
                if !is_ours || new.set_aside.contains(name) {
                    move_file(&path, &self.path(&new.kept).join(name)).with_context(failure)?;
                    kept.push(excerpt(name, 80));
                } else if !is_drafted {
                    fs::remove_file(&path).with_context(failure)?;
                }
            }
            if is_drafted {
                move_file(&draft, &path).with_context(failure)?;
            } else {
                let mut above = path.ancestors().skip(1).take(name.matches('/').count());
                above.all(|folder| fs::remove_dir(folder).is_ok());
            }
        }
        if !kept.is_empty() {
            kept.sort_by_key(|name| name.contains('/'));
            let more = kept.len().saturating_sub(MAX_NAMED);
            let more = (more > 0).then(|| format!("and {more} more"));
            let names = join(kept.into_iter().take(MAX_NAMED).chain(more), ", ");
            tell(format!(
                "{} has a copy of what you changed, or what this run replaced: {names}.",
                shown(&self.path(&new.kept))
            ));
        }
        fs::rename(self.hidden.join(READY), self.hidden.join(WRITTEN))?;
        self.old = std::mem::take(&mut self.new);
        Ok(())
    }

    fn remove_draft(&self) {
        if !self.hidden.join(READY).exists() {
            let _ = fs::remove_dir_all(self.draft());
        }
    }
}

impl Drop for Output {
    /// A first run that fails leaves no folder.
    fn drop(&mut self) {
        self.remove_draft();
        if self
            .hidden
            .read_dir()
            .is_ok_and(|entries| entries.count() == 1)
        {
            let _ = fs::remove_file(self.hidden.join(LOCK));
            self.lock = None;
            let _ = self.made.iter().try_for_each(fs::remove_dir);
        }
    }
}

impl Manifest {
    fn read(path: &Path) -> Result<Self> {
        let text = match fs::read_to_string(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Self::default()),
            text => text.with_context(|| format!("cannot read {}", shown(path)))?,
        };
        let manifest: Self = parse_json(&shown(path), &text)?;
        let names = manifest.files.keys().chain(&manifest.set_aside);
        let is_sound = names
            .chain([&manifest.kept])
            .all(|name| stays_inside(Path::new(name)));
        ensure!(is_sound, "{} is damaged; remove it", shown(path));
        Ok(manifest)
    }
}

fn move_file(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to.parent().unwrap_or(to))?;
    fs::rename(from, to)
}

fn with_chunk(so_far: u64, chunk: &[u8]) -> u64 {
    so_far.rotate_left(7) ^ fingerprint(chunk)
}

fn fingerprint_of(path: &Path) -> io::Result<u64> {
    let (mut file, mut chunk, mut so_far) = (File::open(path)?, Vec::new(), 0);
    while file
        .by_ref()
        .take(CHUNK_BYTES as u64)
        .read_to_end(&mut chunk)?
        > 0
    {
        so_far = with_chunk(so_far, &chunk);
        chunk.clear();
    }
    Ok(so_far)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn run(folder: &Path, files: &[(&str, &str)]) -> Result<()> {
        let mut output = Output::open(folder, ".ours", "writing in")?;
        files
            .iter()
            .try_for_each(|(name, text)| output.put(name, text))?;
        output.commit()
    }

    #[test]
    fn a_commit_that_stops_half_way_is_finished_by_the_next_run_and_keeps_later_edits() {
        let folder = tempfile::tempdir().unwrap();
        let (path, read) = (folder.path(), |name| {
            fs::read_to_string(folder.path().join(name)).unwrap()
        });
        run(
            path,
            &[
                ("a", "1"),
                ("c", "1"),
                ("old/gone", "1"),
                ("old/edited", "1"),
            ],
        )
        .unwrap();
        fs::write(path.join("old/edited"), "mine").unwrap();
        fs::create_dir_all(path.join("b/in the way")).unwrap();
        run(path, &[("a", "2"), ("b", "2"), ("c", "2")]).unwrap_err();
        assert_eq!([read("a"), read("c")], ["2", "1"]);

        fs::remove_dir_all(path.join("b")).unwrap();
        fs::write(path.join("c"), "mine too").unwrap();
        drop(Output::open(path, ".ours", "writing in").unwrap());
        assert_eq!([read("a"), read("b"), read("c")], ["2", "2", "2"]);
        assert_eq!(
            [read("kept/1/old/edited"), read("kept/1/c")],
            ["mine", "mine too"]
        );
        assert!(!path.join("old").exists() && !path.join(".ours/draft").exists());
    }
}
