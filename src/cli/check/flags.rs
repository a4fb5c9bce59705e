//! Flags that several of `nim-check`'s commands have.

use std::path::{Path, PathBuf};
use std::sync::Once;

use anyhow::Result;
use clap::Args;

use crate::class::programs::Setup;
use crate::cli::templates;
use crate::files::notices::tell;
use crate::parallel::processors;
use crate::random::DEFAULT_SEED;
use crate::referee::Interface;
use crate::render::Templates;
use crate::runner::{CallFlags, Confinement, Languages, RouteFlags};

/// For every command that runs a program.
#[derive(Args, Clone)]
pub struct ProgramFlags {
    /// How to reach the program
    #[arg(long, value_enum, value_name = "WAY")]
    interface: Option<Interface>,
    /// The file that starts the program, or that holds its function
    #[arg(long, value_name = "FILE")]
    entry: Option<String>,
    /// Grade one function of the program, such as 'pick(coins, max)' or 'pick(heaps)'
    #[arg(long, value_name = "CALL")]
    call: Option<String>,
    /// What the function returns: take, left, heap,take, take,heap, heap,left, heaps, from,to or move
    #[arg(long, value_name = "WHAT")]
    returns: Option<String>,
    /// The number that the function gives the first heap: 0 or 1
    #[arg(long, value_name = "N")]
    first_heap: Option<u8>,
    /// Another number gives other positions
    #[arg(long, default_value_t = DEFAULT_SEED)]
    pub seed: u64,
    /// A TOML file of further languages
    #[arg(long, value_name = "FILE")]
    pub languages: Option<PathBuf>,
}

#[derive(Args, Clone, Copy)]
pub struct Jobs {
    /// How many programs run at once [default: one for each processor]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
}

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

impl ProgramFlags {
    pub fn route(&self) -> RouteFlags {
        RouteFlags {
            interface: self.interface,
            entry: self.entry.clone(),
            function: CallFlags {
                call: self.call.clone(),
                returns: self.returns.clone(),
                first_heap: self.first_heap,
            },
        }
    }

    pub fn setup(&self) -> Result<Setup> {
        Ok(Setup {
            templates: templates()?,
            languages: self.languages()?,
            route: self.route(),
            seed: self.seed,
        })
    }

    pub fn languages(&self) -> Result<Languages> {
        Languages::load(self.languages.as_deref())
    }
}

impl Jobs {
    pub fn count(self) -> usize {
        self.jobs.map_or_else(processors, usize::from)
    }
}

impl ConfinementFlags {
    pub fn confinement(&self, private: &[&Path]) -> Result<Confinement> {
        Confinement::new(private, self.allow_unconfined)
    }
}

impl OptionalConfinement {
    /// Only once, since `watch` grades again at every save.
    pub fn warn_if_off(&self, templates: &Templates) -> Result<()> {
        static WARNED: Once = Once::new();
        if !self.confine {
            let warning = templates.phrase("check/watch.txt#not-confined", &())?;
            WARNED.call_once(|| tell(&warning));
        }
        Ok(())
    }

    pub fn confinement(&self, private: &[&Path]) -> Result<Confinement> {
        match self.confine {
            true => self.flags.confinement(private),
            false => Ok(Confinement::default()),
        }
    }
}
