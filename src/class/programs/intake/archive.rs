//! Zip archives, within limits. Entries are unpacked under numbers, so their names never steer a write.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs::{DirBuilder, File};
use std::io::{BufReader, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use zip::{CompressionMethod, ZipArchive};

use super::items::{Item, Kind, is_clutter, shortened};
use super::refusal::{Problem, Unusable};
use crate::files::shown;
use crate::runner::{MAX_ENTRIES, MAX_MEGABYTES, is_ignored};

/// Zips within zips: around the class, and again within one student's work.
pub const MAX_NESTING: usize = 3;
pub const MAX_FOLDERS_DEEP: usize = 40;
const MAX_CLASS_GIGABYTES: u64 = 4;
const MAX_CLASS_ENTRIES: usize = 200_000;
const METHODS: [CompressionMethod; 2] = [CompressionMethod::Stored, CompressionMethod::Deflated];

/// The outer error stops the run. The inner one is the archive's own.
type Unpacked = Result<Result<Vec<Item>, Unusable>>;
type Archive = ZipArchive<BufReader<File>>;

/// What one student's archives may still unpack to.
pub struct Allowance {
    bytes: u64,
    entries: usize,
    pub is_exceeded: bool,
}

impl Allowance {
    pub fn of_student() -> Self {
        Self {
            bytes: MAX_MEGABYTES << 20,
            entries: MAX_ENTRIES,
            is_exceeded: false,
        }
    }

    fn take(&mut self, bytes: u64, entries: usize) -> bool {
        self.is_exceeded |= bytes > self.bytes || entries > self.entries;
        self.bytes = self.bytes.saturating_sub(bytes);
        self.entries = self.entries.saturating_sub(entries);
        !self.is_exceeded
    }
}

pub struct Unpacker {
    folder: PathBuf,
    paths_given: usize,
    bytes: u64,
}

impl Unpacker {
    pub fn new(scratch: &Path) -> Result<Self> {
        let folder = scratch.join("submissions");
        #[cfg_attr(not(unix), allow(unused_mut))]
        let mut builder = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder
            .create(&folder)
            .context("cannot make a temporary folder")?;
        Ok(Self {
            folder,
            paths_given: 0,
            bytes: 0,
        })
    }

    pub fn new_path(&mut self) -> PathBuf {
        self.paths_given += 1;
        self.folder.join(self.paths_given.to_string())
    }

    pub fn holds(&self, path: &Path) -> bool {
        path.starts_with(&self.folder)
    }

    pub fn class(&mut self, path: &Path) -> Unpacked {
        let mut allowance = Allowance {
            bytes: MAX_CLASS_GIGABYTES << 30,
            entries: MAX_CLASS_ENTRIES,
            is_exceeded: false,
        };
        let items = self.unpack(path, &mut allowance, is_clutter)?;
        if allowance.is_exceeded {
            bail!(
                "the archive unpacks to over {MAX_CLASS_GIGABYTES} GB or {MAX_CLASS_ENTRIES} entries; grade the class in parts"
            );
        }
        Ok(items)
    }

    pub fn student(&mut self, path: &Path, allowance: &mut Allowance) -> Unpacked {
        self.unpack(path, allowance, |name| {
            is_clutter(name) || is_ignored(OsStr::new(name))
        })
    }

    fn unpack(
        &mut self,
        path: &Path,
        allowance: &mut Allowance,
        is_skipped: fn(&str) -> bool,
    ) -> Unpacked {
        let file = File::open(path).with_context(|| format!("cannot read {}", shown(path)))?;
        let Ok(mut archive) = ZipArchive::new(BufReader::new(file)) else {
            return Ok(Err(Unusable::NoZip));
        };
        let too_large = || Ok(Err(Unusable::TooLarge));
        if archive.len() > MAX_CLASS_ENTRIES {
            allowance.is_exceeded = true;
            return too_large();
        }
        let mut root = Tree::default();
        if archive.has_duplicate_names() {
            root.remark(Problem::SameNames);
        }
        // The sizes that an archive claims allow a quick refusal, but only real bytes are trusted.
        let (mut wanted, mut claimed) = (Vec::new(), 0u64);
        for index in 0..archive.len() {
            let Ok(entry) = archive.by_index_data(index) else {
                return Ok(Err(Unusable::Damaged));
            };
            let name = entry.name().unwrap_or_default().replace('\\', "/");
            let parts: Vec<&str> = name
                .split('/')
                .filter(|it| !["", "."].contains(it))
                .collect();
            let kept = parts
                .iter()
                .position(|it| is_skipped(it))
                .unwrap_or(parts.len());
            let folders = &parts[..kept.min(MAX_FOLDERS_DEEP)];
            if parts.is_empty() {
                continue;
            } else if is_absolute(&name) || parts.contains(&"..") {
                let owner = if is_absolute(&name) { &[] } else { folders };
                root.below(owner).remark(Problem::LeadsOut {
                    name: shortened(&name),
                });
            } else if kept < parts.len() || name.ends_with('/') {
                root.below(folders);
            } else if entry.encrypted() {
                return Ok(Err(Unusable::Encrypted));
            } else if parts.len() > MAX_FOLDERS_DEEP {
                root.below(folders).remark(Problem::TooDeep);
            } else if entry.is_symlink() {
                root.add(&parts.join("/"), Kind::Unusable(Unusable::Link));
            } else if !METHODS.contains(&entry.compression()) {
                root.add(&parts.join("/"), Kind::Unusable(Unusable::Compression));
            } else {
                claimed = claimed.saturating_add(entry.size());
                wanted.push((index, parts.join("/")));
            }
        }
        allowance.is_exceeded |= claimed > allowance.bytes;
        if !allowance.take(0, wanted.len()) {
            return too_large();
        }
        for (index, name) in wanted {
            let kind = self.extract(&mut archive, index, allowance)?;
            if allowance.is_exceeded {
                return too_large();
            }
            root.add(&name, kind);
        }
        Ok(Ok(root.into_items()))
    }

    /// Failing to read is the entry's fault. Failing to write is ours, and stops the run.
    fn extract(
        &mut self,
        archive: &mut Archive,
        index: usize,
        allowance: &mut Allowance,
    ) -> Result<Kind> {
        let Ok(mut entry) = archive.by_index(index) else {
            return Ok(Kind::Unusable(Unusable::Damaged));
        };
        let unwritable = "cannot unpack to the temporary folder";
        let path = self.new_path();
        let mut file = File::create_new(&path).context(unwritable)?;
        let mut buffer = [0; 32 << 10];
        loop {
            match entry.read(&mut buffer) {
                Ok(0) => return Ok(Kind::File(path)),
                Ok(count) if allowance.take(count as u64, 0) => {
                    self.bytes += count as u64;
                    ensure!(
                        self.bytes <= MAX_CLASS_GIGABYTES << 30,
                        "the submissions unpack to over {MAX_CLASS_GIGABYTES} GB; grade the class in parts"
                    );
                    file.write_all(&buffer[..count]).context(unwritable)?;
                }
                _ => return Ok(Kind::Unusable(Unusable::Damaged)),
            }
        }
    }
}

fn is_absolute(name: &str) -> bool {
    matches!(name.as_bytes(), [b'/', ..] | [b'a'..=b'z' | b'A'..=b'Z', b':', ..])
}

#[derive(Default)]
struct Tree {
    folders: BTreeMap<String, Tree>,
    leaves: Vec<Item>,
}

impl Tree {
    fn below(&mut self, folders: &[&str]) -> &mut Self {
        folders.iter().fold(self, |tree, &name| {
            tree.folders.entry(name.to_owned()).or_default()
        })
    }

    fn add(&mut self, path: &str, kind: Kind) {
        let mut folders: Vec<_> = path.split('/').collect();
        let name = folders.pop().unwrap_or_default();
        self.below(&folders).leaves.push(Item::new(name, kind));
    }

    fn remark(&mut self, problem: Problem) {
        self.leaves.push(Item::new("", Kind::Remark(problem)));
    }

    fn into_items(self) -> Vec<Item> {
        let mut items = self.leaves;
        let folders = self.folders.into_iter();
        items.extend(folders.map(|(name, tree)| Item::new(&name, Kind::Listed(tree.into_items()))));
        items.sort_by(|one, other| one.name.cmp(&other.name));
        items
    }
}
