//! Ending a confined program: when it takes too much, and when the checker goes.

use std::collections::BTreeSet;
use std::io::{self, ErrorKind};
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, Once, OnceLock, PoisonError, Weak};
use std::time::{Duration, Instant};
use std::{fs, thread};

use rustix::process::Pid;

use super::super::linux::{self, Member};
use super::super::{Limit, MAX_DISK_MB, MAX_FILES, MAX_TASKS};
use super::{Sandbox, checked};

const ROUND: Duration = Duration::from_millis(25);
/// With many programs alive, the rounds are spaced out as far as this.
const SLOWEST_ROUND: Duration = Duration::from_millis(250);
const ROUNDS_PER_DISK_CHECK: u64 = 4;
const F_SETSIG: libc::c_int = 10;

static WARDS: Mutex<Vec<Weak<Watchdog>>> = Mutex::new(Vec::new());

/// A pipe whose two ends only the checker holds. When either closes, as it does even if the
/// checker is killed, the other has the kernel send SIGKILL to the program's process group.
pub struct KillSwitch([OwnedFd; 2]);

impl KillSwitch {
    pub(super) fn new() -> io::Result<Self> {
        let (reader, writer) = io::pipe()?;
        Ok(Self([reader.into(), writer.into()]))
    }

    /// For the group's leader to call between fork and exec.
    pub(super) fn tie(&self) -> impl Fn() -> io::Result<()> + use<> {
        let ends = self.0.each_ref().map(AsRawFd::as_raw_fd);
        move || {
            let settings = [
                (libc::F_SETOWN, -rustix::process::getpid().as_raw_pid()),
                (F_SETSIG, libc::SIGKILL),
                (libc::F_SETFL, libc::O_ASYNC),
            ];
            for end in ends {
                for (command, value) in settings {
                    // SAFETY: these commands take a number.
                    checked(unsafe { libc::fcntl(end, command, value) }.into())?;
                }
            }
            Ok(())
        }
    }
}

/// A running program, watched even while nobody is asking it anything.
pub struct Watchdog {
    leader: Pid,
    scratch: PathBuf,
    memory_limit: u64,
    kill_switch: Mutex<Option<KillSwitch>>,
    excess: OnceLock<Limit>,
}

impl Watchdog {
    pub fn new(
        sandbox: &Sandbox,
        leader: Pid,
        kill_switch: KillSwitch,
        memory_limit: u64,
    ) -> Arc<Self> {
        static START: Once = Once::new();
        START.call_once(|| drop(thread::spawn(patrol)));
        let watchdog = Arc::new(Self {
            leader,
            scratch: sandbox
                .scratch
                .canonicalize()
                .unwrap_or(sandbox.scratch.clone()),
            memory_limit,
            kill_switch: Mutex::new(Some(kill_switch)),
            excess: OnceLock::new(),
        });
        // Runs too short to meet a round must not fill the disk between them.
        if watchdog.fills_disk(&[]) {
            watchdog.end(Limit::Disk);
        }
        let mut wards = WARDS.lock().unwrap_or_else(PoisonError::into_inner);
        wards.push(Arc::downgrade(&watchdog));
        watchdog
    }

    /// Why the program was ended, if it was.
    pub fn excess(&self) -> Option<Limit> {
        self.excess.get().copied()
    }

    fn end(&self, excess: Limit) {
        let _ = self.excess.set(excess);
        *self
            .kill_switch
            .lock()
            .unwrap_or_else(PoisonError::into_inner) = None;
    }

    fn inspect(&self, checks_disk: bool) {
        let family = linux::family(self.leader, MAX_TASKS + 1);
        if family.iter().map(|it| it.threads.len()).sum::<usize>() > MAX_TASKS {
            self.end(Limit::Tasks);
        } else if family.iter().filter_map(resident).sum::<u64>() > self.memory_limit {
            self.end(Limit::Memory);
        } else if checks_disk && self.fills_disk(&family) {
            self.end(Limit::Disk);
        }
    }

    fn fills_disk(&self, family: &[Member]) -> bool {
        let mut tally = Tally::default();
        let counted = tally.add_folder(&self.scratch).and_then(|()| {
            let mut threads = family.iter().filter_map(live_thread);
            threads.try_for_each(|thread| tally.add_deleted(thread, &self.scratch))
        });
        counted.is_none()
    }
}

fn patrol() {
    for round in 0.. {
        let began = Instant::now();
        let mut wards = WARDS.lock().unwrap_or_else(PoisonError::into_inner);
        wards.retain(|watchdog| watchdog.strong_count() > 0);
        let listed = wards.clone();
        drop(wards);
        for watchdog in listed.iter().filter_map(Weak::upgrade) {
            watchdog.inspect(round % ROUNDS_PER_DISK_CHECK == 0);
        }
        thread::sleep((began.elapsed() * 4).clamp(ROUND, SLOWEST_ROUND));
    }
}

/// A process outlives its first thread, whose entries in /proc are then empty.
fn live_thread(member: &Member) -> Option<&PathBuf> {
    member.threads.iter().find(|it| !linux::is_gone(it))
}

fn resident(member: &Member) -> Option<u64> {
    let sizes = fs::read_to_string(live_thread(member)?.join("statm")).ok()?;
    let pages: u64 = sizes.split(' ').nth(1)?.parse().ok()?;
    Some(pages * rustix::param::page_size() as u64)
}

/// A program's files. Each method gives `None` once they are too many or too large.
#[derive(Default)]
struct Tally {
    names: usize,
    bytes: u64,
    inodes: BTreeSet<u64>,
}

impl Tally {
    fn add(&mut self, inode: u64, bytes: u64) -> Option<()> {
        self.names += 1;
        if self.inodes.insert(inode) {
            self.bytes += bytes;
        }
        (self.names <= MAX_FILES && self.bytes < MAX_DISK_MB << 20).then_some(())
    }

    fn add_folder(&mut self, top: &Path) -> Option<()> {
        let mut unvisited = vec![top.to_owned()];
        while let Some(folder) = unvisited.pop() {
            let entries = match fs::read_dir(folder) {
                Ok(entries) => entries,
                // A path too long to open could hide anything.
                Err(error) if error.kind() == ErrorKind::InvalidFilename => return None,
                Err(_) => continue,
            };
            for entry in entries.flatten() {
                let Ok(file) = entry.metadata() else { continue };
                self.add(file.ino(), file.len())?;
                if file.is_dir() {
                    unvisited.push(entry.path());
                }
            }
        }
        Some(())
    }

    /// Files that have lost their names, but are still open or mapped.
    fn add_deleted(&mut self, thread: &Path, scratch: &Path) -> Option<()> {
        for entry in fs::read_dir(thread.join("fd"))
            .into_iter()
            .flatten()
            .flatten()
        {
            let file = fs::metadata(entry.path()).ok();
            if let Some(file) = file.filter(|it| it.is_file() && it.nlink() == 0) {
                self.add(file.ino(), file.len())?;
            }
        }
        let maps = fs::read(thread.join("maps")).unwrap_or_default();
        let scratch = scratch.to_string_lossy();
        for line in String::from_utf8_lossy(&maps).lines() {
            if line.ends_with("(deleted)") && line.contains(&*scratch) {
                let inode = line.split(' ').nth(4).and_then(|it| it.parse().ok());
                // The size of a file that is only mapped is out of our sight.
                if let Some(inode) = inode.filter(|it| !self.inodes.contains(it)) {
                    self.add(inode, (MAX_DISK_MB << 20) / 2)?;
                }
            }
        }
        Some(())
    }
}
