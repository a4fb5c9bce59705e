//! Systems on which programs cannot be confined.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use super::Shortfall;

pub struct Policy;

#[derive(Clone)]
pub struct Sandbox;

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

    pub fn sandbox(self: &Arc<Self>, _: &Path, _: Option<&Path>, _: &[PathBuf]) -> Sandbox {
        Sandbox
    }
}

impl Sandbox {
    pub fn can_read(&self, _path: &Path) -> bool {
        true
    }

    pub fn set_environment(&self, _command: &mut Command) {}

    #[cfg(unix)]
    pub fn enclose(
        &self,
        _: &mut Command,
        _: Option<std::os::fd::OwnedFd>,
    ) -> std::io::Result<KillSwitch> {
        Ok(KillSwitch)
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
pub struct KillSwitch;

#[cfg(unix)]
pub struct Watchdog;

#[cfg(unix)]
impl Watchdog {
    pub fn new(_: &Sandbox, _: rustix::process::Pid, _: KillSwitch, _: u64) -> Arc<Self> {
        Arc::new(Self)
    }

    pub fn excess(&self) -> Option<super::Limit> {
        None
    }
}
