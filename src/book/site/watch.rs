//! Notices changes to files by polling, which works alike on every system and file share.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::PathBuf;
use std::thread::sleep;
use std::time::{Duration, SystemTime};

const POLL: Duration = Duration::from_millis(200);
/// An editor may save in several steps.
const SETTLE: Duration = Duration::from_millis(40);

type Snapshot = BTreeMap<PathBuf, (u64, Option<SystemTime>)>;

pub struct Watch {
    inputs: Vec<PathBuf>,
    seen: Snapshot,
}

impl Watch {
    pub fn start(inputs: Vec<PathBuf>) -> Self {
        Self {
            seen: snapshot(&inputs),
            inputs,
        }
    }

    /// Waits a moment, then looks.
    pub fn sees_a_change(&self) -> bool {
        sleep(POLL);
        let has_changed = snapshot(&self.inputs) != self.seen;
        if has_changed {
            sleep(SETTLE);
        }
        has_changed
    }
}

fn snapshot(inputs: &[PathBuf]) -> Snapshot {
    let mut files = Snapshot::new();
    let mut visited = HashSet::new();
    let mut pending = inputs.to_vec();
    while let Some(path) = pending.pop() {
        let Ok(metadata) = path.metadata() else {
            continue;
        };
        if !metadata.is_dir() {
            files.insert(path, (metadata.len(), metadata.modified().ok()));
        } else if path.canonicalize().is_ok_and(|real| visited.insert(real)) {
            let entries = fs::read_dir(path).into_iter().flatten().flatten();
            let content = entries.filter(|entry| !is_litter(&entry.file_name().to_string_lossy()));
            pending.extend(content.map(|entry| entry.path()));
        }
    }
    files
}

/// What editors and tools leave beside the real files.
fn is_litter(name: &str) -> bool {
    name.starts_with(['.', '#']) || name.ends_with('~') || name == "__pycache__"
}
