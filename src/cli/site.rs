//! `nim-course build` and `nim-course serve`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::{env, thread};

use anyhow::Result;
use clap::Args;

use crate::book::shown_relative;
use crate::book::site::{self, Course};
use crate::files::notices::{tell, warn};

#[derive(Args)]
pub struct Build {
    /// Where to put the site: a new or empty folder, or an earlier build
    #[arg(long, value_name = "SITE", default_value = "site")]
    out: PathBuf,
    #[command(flatten)]
    source: Source,
}

#[derive(Args)]
pub struct Serve {
    /// The port on 127.0.0.1; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 3000)]
    port: u16,
    /// Open the course in a browser
    #[arg(long)]
    open: bool,
    #[command(flatten)]
    source: Source,
}

#[derive(Args)]
struct Source {
    /// A course or an mdBook folder [default: the current folder, or else the built-in course]
    dir: Option<PathBuf>,
    /// Copy npm's `pyodide` package from this folder into the site, so that Python works offline
    #[arg(long, value_name = "DIR")]
    pyodide: Option<PathBuf>,
}

pub fn build(arguments: &Build) -> Result<()> {
    let course = Course::find(arguments.source.dir.as_deref())?;
    site::build(&course, &arguments.out, arguments.source.pyodide.clone())?;
    tell(format_args!(
        "Built {}. Open this file in a browser:",
        course.name()
    ));
    super::print(shown_relative(&arguments.out.join("index.html")))
}

pub fn serve(arguments: &Serve) -> Result<()> {
    let course = Course::find(arguments.source.dir.as_deref())?;
    let name = course.name();
    let pyodide = arguments.source.pyodide.clone();
    site::serve(&course, arguments.port, pyodide, |url| {
        tell(format_args!(
            "Serving {name} until you press Ctrl-C. Open this address in a browser:"
        ));
        super::print(&url)?;
        if arguments.open {
            // Some browsers do not return until they are closed.
            thread::spawn(move || open(&url));
        }
        Ok(())
    })
}

fn open(url: &str) {
    let (program, flags): (OsString, &[&str]) = match env::var_os("BROWSER") {
        Some(browser) if !browser.is_empty() => (browser, &[]),
        _ if cfg!(windows) => ("cmd".into(), &["/C", "start"]),
        _ if cfg!(target_os = "macos") => ("open".into(), &[]),
        _ => ("xdg-open".into(), &[]),
    };
    let mut command = Command::new(program);
    command
        .args(flags)
        .arg(url)
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    if !command.status().is_ok_and(|status| status.success()) {
        warn(format_args!(
            "could not start a browser; open {url} yourself"
        ));
    }
}
