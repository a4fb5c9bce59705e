//! A local preview that follows the course as it is edited.

use std::io::ErrorKind;
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, anyhow, bail};
use tiny_http::Server;

use super::http::{self, LastBuild};
use super::{Course, Options};
use crate::files::notices::tell;
use crate::files::stamps::Stamps;

const POLL: Duration = Duration::from_millis(200);
/// An editor may save in several steps.
const SETTLE: Duration = Duration::from_millis(40);

/// Serves until the program is stopped. `announce` is given the address after the first build.
pub fn serve(
    course: &Course,
    port: u16,
    pyodide: Option<PathBuf>,
    announce: impl FnOnce(String) -> Result<()>,
) -> Result<()> {
    let listener = match TcpListener::bind((Ipv4Addr::LOCALHOST, port)) {
        Err(error) if error.kind() == ErrorKind::AddrInUse => bail!(
            "port {port} is busy: another program is using it. Choose another with --port, or use --port 0 for any free one"
        ),
        bound => bound
            .with_context(|| format!("cannot listen on port {port}; choose another with --port"))?,
    };
    let address = listener.local_addr()?;
    let mut inputs = course.inputs();
    let mut seen = stamps(&inputs);
    let options = Options {
        is_served: true,
        pyodide,
    };
    let first = last_build(course, &options)?;
    let server = Server::from_listener(listener, None).map_err(|error| anyhow!(error))?;
    announce(format!("http://{address}/"))?;

    let latest = Arc::new(Mutex::new(first));
    let shared = Arc::clone(&latest);
    // Pages are served on the side, so that a panic in a build ends the program.
    let requests = thread::spawn(move || {
        for request in server.incoming_requests() {
            let last_build = shared
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .clone();
            thread::spawn(move || http::respond(request, &last_build));
        }
    });
    while !requests.is_finished() {
        thread::sleep(POLL);
        if stamps(&inputs) == seen {
            continue;
        }
        thread::sleep(SETTLE);
        // Before the build, so that an edit made during it is noticed too.
        inputs = course.inputs();
        seen = stamps(&inputs);
        let outcome = last_build(course, &options);
        match &outcome {
            Ok(_) => tell("Rebuilt."),
            Err(error) => tell(format_args!(
                "error: {error:#}\nStill serving the last good build."
            )),
        }
        let mut latest = latest.lock().unwrap_or_else(PoisonError::into_inner);
        match outcome {
            Ok(last_build) => *latest = last_build,
            Err(error) => latest.error = Some(format!("{error:#}")),
        }
    }
    bail!("the server can accept no more connections")
}

/// Without what editors and tools leave beside the real files.
fn stamps(inputs: &[PathBuf]) -> Stamps {
    Stamps::of(inputs, usize::MAX, |path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        !(name.starts_with(['.', '#']) || name.ends_with('~') || name == "__pycache__")
    })
}

fn last_build(course: &Course, options: &Options) -> Result<LastBuild> {
    let site = Arc::new(course.render(options)?);
    // The time, not a count, so that an open page also reloads after a restart.
    let id = SystemTime::UNIX_EPOCH
        .elapsed()
        .unwrap_or_default()
        .as_nanos()
        .to_string();
    Ok(LastBuild {
        site,
        id,
        error: None,
    })
}
