//! Systems on which programs cannot be confined.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use super::Shortfall;

pub struct Policy;

#[derive(Clone)]
pub struct Cell;

impl Policy {
    pub fn new(_private: &[&Path]) -> Self {
        Self
    }

    pub fn shortfalls(&self) -> Vec<Shortfall> {
        vec![Shortfall {
            cause: "confinement needs Linux on x86-64 or ARM64",
            lost: &[
                "files",
                "network",
                "environment",
                "signals",
                "processes",
                "memory",
                "disk",
            ],
        }]
    }

    pub fn cell(self: &Arc<Self>, _: &Path, _: Option<&Path>, _: &[PathBuf]) -> Cell {
        Cell
    }
}

impl Cell {
    pub fn can_read(&self, _path: &Path) -> bool {
        true
    }

    pub fn set_environment(&self, _command: &mut Command) {}

    #[cfg(unix)]
    pub fn enclose(
        &self,
        _: &mut Command,
        _: Option<std::os::fd::OwnedFd>,
    ) -> std::io::Result<Lifeline> {
        Ok(Lifeline)
    }

    #[cfg(unix)]
    pub fn ruleset(
        &self,
        _: Option<std::os::fd::BorrowedFd>,
    ) -> std::io::Result<Option<std::os::fd::OwnedFd>> {
        Ok(None)
    }
}

#[cfg(unix)]
pub struct Lifeline;

#[cfg(unix)]
pub struct Ward;

#[cfg(unix)]
impl Ward {
    pub fn new(_: &Cell, _: rustix::process::Pid, _: Lifeline, _: u64) -> Arc<Self> {
        Arc::new(Self)
    }

    pub fn excess(&self) -> Option<super::Excess> {
        None
    }
}
