//! Students' programs as real processes: finding, compiling and running them.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::referee::{Fault, FaultKind, Limits, Player, Reply};

pub enum Submission {
    Path(PathBuf),
    Command(Vec<OsString>),
}

pub struct Languages;

impl Languages {
    pub fn load(_extra: Option<&Path>) -> anyhow::Result<Self> {
        Ok(Self)
    }
}

pub struct Program;

impl Program {
    pub fn prepare(_: &Submission, _: &Languages) -> Result<Program, Fault> {
        Ok(Self)
    }

    pub fn player(&self, _: Limits) -> impl Player {
        Self
    }
}

impl Player for Program {
    fn ask(&mut self, _: &str) -> Reply {
        Err(Fault {
            kind: FaultKind::Grader,
            message: "This build cannot run programs.".into(),
            output: String::new(),
        })
    }
}
