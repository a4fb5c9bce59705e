//! `nim-check watch`: grading on every save, with hints on request.

use std::io::{self, BufRead};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::Arg;
use clap::builder::Resettable;
use serde_json::{Value, json};

use super::exercises::{find_exercise, ladder};
use super::progress::Progress;
use super::task_folder::{Contents, Kit, TASK_FILE};
use super::{Run, run};
use crate::class::programs::Setup;
use crate::cli::{Format, print};
use crate::files::notices::tell;
use crate::files::shown;
use crate::files::stamps::Stamps;
use crate::referee::{Exercise, Feedback};
use crate::runner::{Languages, MAX_ENTRIES, is_environment, is_ignored};
use crate::text::printable;
use crate::text::shell::quoted;

const PAUSE: Duration = Duration::from_millis(150);

struct Tutor {
    arguments: Run,
    exercise: Exercise,
    setup: Setup,
    watched: Vec<PathBuf>,
    hints_shown: usize,
    /// The files as they were last graded.
    graded: Stamps,
    /// The exercise that `n` moves on to, while the program has full marks.
    next: Option<Exercise>,
}

/// Lets `watch` go without the exercise and the program that `run` needs.
pub fn made_optional(argument: Arg) -> Arg {
    match argument.get_id().as_str() {
        "exercise" => argument
            .required(false)
            .default_value("")
            .hide_default_value(true)
            .help("A name from `nim-check list`, or the path of an exercise's TOML file [default: that of this folder, if `init` made it]"),
        "program" => argument.required_unless_present(Resettable::Reset),
        _ => argument,
    }
}

pub fn watch(arguments: Run) -> Result<()> {
    let mut tutor = if arguments.exercise.is_empty() {
        let contents = Contents::read(Path::new(""))?.context(
            "this is not a folder made by `nim-check init`; go to one, or name the exercise and the program, as in `nim-check watch nim player.py`",
        )?;
        Tutor::in_folder(&arguments, contents)?
    } else {
        Tutor::new(arguments.clone())?
    };
    let mut latest = tutor.graded.clone();
    tutor.follow_up(run(tutor.arguments.clone())?)?;
    let keys = typed_lines();
    loop {
        let is_asked_for = match keys.recv_timeout(PAUSE).as_deref() {
            Ok("q" | "quit") | Err(RecvTimeoutError::Disconnected) => return Ok(()),
            Ok("r" | "run") => true,
            Ok("h" | "hint") => tutor.hint().map(|()| false)?,
            Ok("n" | "next") if tutor.next.is_some() => match tutor.moved_on(&arguments) {
                Ok(next) => {
                    tutor = next;
                    true
                }
                Err(error) => tutor.carry_on(error).map(|()| false)?,
            },
            Ok(_) => tutor.prompt().map(|()| false)?,
            Err(RecvTimeoutError::Timeout) => false,
        };
        // An editor may empty or remove the file before it writes, so wait until it is still.
        let earlier = std::mem::replace(&mut latest, tutor.stamps());
        if is_asked_for
            || (latest == earlier && latest != tutor.graded && latest != Stamps::default())
        {
            // Taken before the grading, so that a save made during it is not missed.
            tutor.graded = latest.clone();
            tutor.regrade()?;
        }
    }
}

/// The program, or else the files that its command names.
fn watched(arguments: &Run) -> Result<Vec<PathBuf>> {
    ensure!(
        arguments.program.is_some() || !arguments.command.is_empty(),
        "name the program after the exercise, as in `nim-check watch nim player.py`"
    );
    let named = arguments.command.iter().map(PathBuf::from);
    let mut paths: Vec<_> = named.filter(|path| path.is_file()).collect();
    paths.extend(arguments.program.clone());
    ensure!(
        !paths.is_empty(),
        "the command names no file to watch; use `nim-check run` for it"
    );
    Ok(paths)
}

/// In a folder only source counts, not an editor's backups or a report written there.
fn stamps(watched: &[PathBuf], languages: &Languages) -> Stamps {
    Stamps::of(watched, MAX_ENTRIES, |path| {
        let is_project = path.is_dir() && !is_environment(path);
        !is_ignored(path.file_name().unwrap_or_default())
            && (is_project || languages.is_source(path))
    })
}

fn typed_lines() -> Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let lines = io::stdin().lock().split(b'\n').map_while(Result::ok);
        lines
            .map(|line| String::from_utf8_lossy(&line).trim().to_lowercase())
            .try_for_each(|line| sender.send(line))
    });
    receiver
}

impl Tutor {
    fn new(arguments: Run) -> Result<Self> {
        let exercise = find_exercise(&arguments.exercise, arguments.student.as_deref())?;
        let setup = arguments.running.setup()?;
        let watched = watched(&arguments)?;
        Ok(Self {
            graded: stamps(&watched, &setup.languages),
            hints_shown: 0,
            next: None,
            arguments,
            exercise,
            setup,
            watched,
        })
    }

    /// What was `typed` overrides what the folder says.
    fn in_folder(typed: &Run, mut contents: Contents) -> Result<Self> {
        contents.student.take_if(|_| typed.student.is_some());
        contents
            .languages
            .take_if(|_| typed.running.languages.is_some());
        let (implied, mut typed) = (contents.arguments(), typed.clone());
        let languages = &mut typed.running.languages;
        *languages = languages.take().or(contents.languages.map(PathBuf::from));
        let arguments = Run {
            exercise: contents.exercise,
            program: Some(contents.program.into()),
            student: typed.student.or(contents.student),
            implied,
            ..typed
        };
        Self::new(arguments)
    }

    fn moved_on(&self, typed: &Run) -> Result<Self> {
        let next = self.next.as_ref().context("there is no next exercise")?;
        let kit = Kit {
            language: self
                .language()
                .context("the program is in no language that has a starter")?,
            languages: &self.setup.languages,
            languages_file: self.arguments.running.languages.as_deref(),
            templates: &self.setup.templates,
        };
        let folder = Path::new("..").join(&next.name);
        let (contents, is_new) = kit.take_up(next, &folder)?;
        let data = json!({
            "title": next.title,
            "is_new": is_new,
            "task": shown(&folder.join(TASK_FILE)),
            "program": shown(contents.program.as_ref()),
        });
        self.say("moved-on", &data)?;
        Self::in_folder(typed, contents)
    }

    fn language(&self) -> Option<&str> {
        self.stamps()
            .paths()
            .find_map(|path| self.setup.languages.key_of(path))
    }

    fn stamps(&self) -> Stamps {
        stamps(&self.watched, &self.setup.languages)
    }

    fn regrade(&mut self) -> Result<()> {
        tell(format!("\n{}\n", self.worded("again", &json!({}))?));
        self.next = None;
        match run(self.arguments.clone()) {
            Ok(code) => self.follow_up(code),
            Err(error) => self.carry_on(error),
        }
    }

    /// The next save may mend it.
    fn carry_on(&self, error: anyhow::Error) -> Result<()> {
        if is_closed_pipe(&error) {
            return Err(error);
        }
        tell(format!("error: {error:#}"));
        self.prompt()
    }

    fn follow_up(&mut self, code: ExitCode) -> Result<()> {
        if code == ExitCode::SUCCESS && self.arguments.position.is_none() {
            self.name_next_rung()?;
        }
        self.prompt()
    }

    fn name_next_rung(&mut self) -> Result<()> {
        let starter = self
            .language()
            .and_then(|it| self.setup.languages.starter(it).ok());
        let can_call = starter.is_none_or(|starter| starter.can_call);
        let is_this = |it: &Exercise| it.name.eq_ignore_ascii_case(&self.arguments.exercise);
        let mut ladder = ladder()?;
        // Only those that the student's language can do.
        ladder.retain(|it| can_call || it.call.is_none() || is_this(it));
        let Some(at) = ladder.iter().position(is_this) else {
            return Ok(());
        };
        let next = Progress::load().next_after(&ladder, Some(at));
        let next = next.map(|at| ladder.swap_remove(at));
        // Only a folder that `init` wrote supplies arguments.
        let is_in_a_folder = !self.arguments.implied.is_empty();
        let data = json!({
            "next": next.as_ref().map(|next| json!({ "name": next.name, "title": next.title })),
            "language": self.language().map(quoted),
            "can_move_on": is_in_a_folder,
        });
        self.next = next.filter(|_| is_in_a_folder);
        self.say("next", &data)
    }

    fn hints(&self) -> &[String] {
        match self.exercise.feedback.min(self.arguments.feedback) {
            Feedback::Full => &self.exercise.hints,
            _ => &[],
        }
    }

    /// Earlier hints come again, since reports will have pushed them off the screen.
    fn hint(&mut self) -> Result<()> {
        let count = self.hints().len();
        self.hints_shown = count.min(self.hints_shown + 1);
        let hints = self.hints()[..self.hints_shown].iter();
        let hints: Vec<_> = hints.map(|hint| printable(hint)).collect();
        self.say("hints", &json!({ "hints": hints, "count": count }))?;
        self.prompt()
    }

    fn prompt(&self) -> Result<()> {
        let watched: Vec<_> = self.watched.iter().map(|path| shown(path)).collect();
        let data = json!({ "watched": watched, "has_hints": !self.hints().is_empty(), "can_move_on": self.next.is_some() });
        tell(format!("\n{}", self.worded("prompt", &data)?));
        Ok(())
    }

    /// With `--format json`, stdout holds only the reports, one on each line.
    fn say(&self, part: &str, data: &Value) -> Result<()> {
        let text = format!("\n{}", self.worded(part, data)?);
        match self.arguments.format {
            Format::Text => print(text)?,
            Format::Json => tell(text),
        }
        Ok(())
    }

    fn worded(&self, part: &str, data: &Value) -> Result<String> {
        let name = format!("check/watch.txt#{part}");
        let templates = &self.setup.templates;
        Ok(templates.document(&name, data)?.text(templates)?)
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let cause = error.downcast_ref::<io::Error>();
    cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
