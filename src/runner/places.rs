//! A language's commands, filled in for one submission.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use super::Confinement;
use super::excerpt::Excerpts;
use super::languages::Language;
use super::process::{self, Launch};
use super::session::{Event, Session};
use crate::referee::{Cause, Fault};

const COMPILE_TIME: Duration = Duration::from_secs(60);
const COMPILE_MEMORY_MB: u64 = 2048;
const COMPILE_OUTPUT_KB: u64 = 1024;

pub fn settings(language: &Language) -> Launch {
    Launch {
        terminal: language.terminal,
        env: language.env.clone(),
        pipe_env: language.pipe_env.clone(),
        ..Launch::default()
    }
}

/// What the placeholders in a language's commands stand for.
#[derive(Clone)]
pub struct Places<'a> {
    pub language: &'a Language,
    pub entry: PathBuf,
    pub sources: Vec<PathBuf>,
    pub header_folders: Vec<PathBuf>,
    /// Where commands run.
    pub folder: PathBuf,
    /// The dotted name of an entry point that must be run as part of its package.
    pub module: Option<String>,
    pub build: PathBuf,
    pub scratch: PathBuf,
    pub confinement: Confinement,
    pub class: String,
    pub of_call: Vec<(&'static str, String)>,
}

impl Places<'_> {
    pub fn compile(&self, command: &[String], excerpts: &Excerpts) -> Result<(), Fault> {
        if command.is_empty() {
            return Ok(());
        }
        let mut launch = self.untried_launch(command)?;
        launch.terminal = false;
        if let Err(failure) = compile(&launch, excerpts) {
            self.try_confined(&launch, &command[0])?;
            return Err(failure);
        }
        if launch.sandbox.is_some() {
            self.language.trust_confined(&command[0]);
            process::make_executable(&self.executable());
        }
        Ok(())
    }

    fn executable(&self) -> PathBuf {
        self.build.join(format!("player{EXE_SUFFIX}"))
    }

    pub fn launch(&self, command: &[String]) -> Result<Launch, Fault> {
        let launch = self.untried_launch(command)?;
        self.try_confined(&launch, &command[0])?;
        Ok(launch)
    }

    fn untried_launch(&self, command: &[String]) -> Result<Launch, Fault> {
        let (tool, language) = (&command[0], self.language);
        let installed = (!tool.contains('{'))
            .then(|| language.tool(tool))
            .transpose()?;
        let mut launch = Launch {
            sandbox: self.confinement.sandbox(
                &self.scratch,
                installed.as_deref(),
                &language.readable,
            ),
            executable: installed.unwrap_or_else(|| self.fill_word(tool).into()),
            arguments: command[1..]
                .iter()
                .flat_map(|word| self.fill(word))
                .collect(),
            folder: Some(self.folder.clone()),
            ..settings(language)
        };
        for (name, value) in &language.preload.env {
            let mut value = self.fill_word(value);
            // The user's own search path stays in force, behind ours.
            let inherited = std::env::var_os(name).filter(|_| launch.sandbox.is_none());
            let theirs = language.env.get(name).map(OsString::from).or(inherited);
            if let Some(theirs) = theirs.filter(|_| name.ends_with("PATH")) {
                value.push(if cfg!(windows) { ";" } else { ":" });
                value.push(theirs);
            }
            launch
                .env
                .insert(name.clone(), value.to_string_lossy().into());
        }
        Ok(launch)
    }

    /// Runs the tool's probe, so that a tool that confinement breaks costs nobody marks.
    fn try_confined(&self, launch: &Launch, tool: &str) -> Result<(), Fault> {
        if launch.sandbox.is_some()
            && let Some(probe) = self.language.untried_probe(tool)
        {
            let trial = Launch {
                arguments: probe.iter().map(OsString::from).collect(),
                folder: Some(self.build.clone()),
                terminal: false,
                ..launch.clone()
            };
            let fault = Fault::from(Cause::ToolFailsConfined { name: tool.into() });
            compile(&trial, &Excerpts::default()).map_err(|it| fault.with_output(it.output))?;
            self.language.trust_confined(tool);
        }
        Ok(())
    }

    fn fill(&self, word: &str) -> Vec<OsString> {
        match (word, &self.module) {
            ("{sources}", _) => self.sources.iter().map(OsString::from).collect(),
            ("{includes}", _) => {
                let mut words = vec!["-idirafter".into(), self.scratch.join("include").into()];
                for folder in &self.header_folders {
                    // Elsewhere, a header of the student's must not hide one of the system's.
                    let is_public = folder.ends_with("include") || folder.ends_with("inc");
                    let flags: &[&str] = if is_public {
                        &["-I"]
                    } else {
                        &["-iquote", "-idirafter"]
                    };
                    words.extend(flags.iter().flat_map(|flag| [flag.into(), folder.into()]));
                }
                words
            }
            ("{script}", Some(module)) => vec!["-m".into(), module.into()],
            ("{script}", None) => vec![self.entry.clone().into()],
            _ => vec![self.fill_word(word)],
        }
    }

    fn fill_word(&self, word: &str) -> OsString {
        let mut filled = OsString::new();
        for piece in word.split_inclusive('}') {
            let (before, placeholder) = piece.split_at(piece.rfind('{').unwrap_or(0));
            filled.push(before);
            match placeholder {
                "{entry}" => filled.push(&self.entry),
                "{build}" => filled.push(&self.build),
                "{scratch}" => filled.push(&self.scratch),
                "{executable}" => filled.push(self.executable()),
                "{class}" => filled.push(&self.class),
                other => {
                    let known = self.of_call.iter().find(|(name, _)| *name == other);
                    filled.push(known.map_or(other, |(_, value)| value));
                }
            }
        }
        filled
    }
}

fn compile(launch: &Launch, excerpts: &Excerpts) -> Result<(), Fault> {
    let mut session = Session::start(launch, COMPILE_MEMORY_MB, COMPILE_OUTPUT_KB)?;
    session.close_input();
    session.begin_turn(COMPILE_TIME);
    let mut output = Vec::new();
    let cause = loop {
        match session.next(Duration::from_millis(20)) {
            Event::Line(line) => output.extend(line.bytes().chain([b'\n'])),
            Event::Quiet => {}
            Event::Ended(status) if status.success() => return Ok(()),
            Event::Ended(_) => break Cause::DoesNotCompile,
            Event::Over(_) => break Cause::CompilerOverLimit,
        }
    };
    output.extend(session.stderr_start());
    Err(Fault::from(cause).with_output(excerpts.start_of(&output)))
}
