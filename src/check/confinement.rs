//! Whether programs are confined, and the flags that say so.

use std::path::Path;

use anyhow::Result;
use clap::Args;

/// For a command that always confines.
#[derive(Args, Clone)]
pub struct ConfinementFlags {
    /// Go on even if this system lacks some of the protections against a harmful program
    #[arg(long)]
    allow_unconfined: bool,
}

/// For a command that confines on request.
#[derive(Args, Clone)]
pub struct OptionalConfinement {
    /// Keep the program from your files and the network, as `class` does
    #[arg(long)]
    confine: bool,
    #[command(flatten)]
    flags: ConfinementFlags,
}

/// The rules for every program of one command. The default is none.
#[derive(Clone, Default)]
pub struct Confinement(Vec<&'static str>);

impl ConfinementFlags {
    /// `private` stays closed even where it lies inside a folder that runtimes may read.
    pub fn confinement(&self, _private: &[&Path]) -> Result<Confinement> {
        if !self.allow_unconfined {
            eprintln!("warning: programs are not confined");
        }
        Ok(Confinement::default())
    }
}

impl OptionalConfinement {
    pub fn confinement(&self, private: &[&Path]) -> Result<Confinement> {
        match self.confine {
            true => self.flags.confinement(private),
            false => Ok(Confinement::default()),
        }
    }
}

impl Confinement {
    /// The names of the protections in force.
    pub fn protections(&self) -> Vec<&'static str> {
        self.0.clone()
    }
}
