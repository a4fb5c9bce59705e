//! The table of languages, and the tools that they need.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::OnceLock;

use anyhow::{Context, ensure};
use serde::Deserialize;

use super::function::Harness;
use super::pattern::Pattern;
use super::preload::Preload;
use super::process;
use super::submission::File;
use crate::files::{builtin, read_text};
use crate::referee::{Cause, Fault};
use crate::text::encoding::decode;
use crate::text::version::Versioned;

const BUILT_IN: &str = concat!(
    include_str!("../../exercises/languages.toml"),
    include_str!("../../exercises/functions.toml")
);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Languages {
    #[serde(rename = "version")]
    _version: u64,
    languages: BTreeMap<String, Language>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Language {
    pub name: String,
    pub extensions: Vec<String>,
    #[serde(default)]
    headers: Vec<String>,
    entry: Option<Pattern>,
    reads_input: Option<Pattern>,
    /// What `entry` and `reads_input` do not look at, such as comments.
    not_code: Option<Pattern>,
    imports: Option<Pattern>,
    coding_line: Option<Pattern>,
    #[serde(default)]
    pub python_packages: bool,
    #[serde(default)]
    pub java_classes: bool,
    #[serde(default)]
    pub compile: Vec<String>,
    pub run: Vec<String>,
    #[serde(default)]
    pub terminal: bool,
    #[serde(default)]
    pub env: BTreeMap<String, String>,
    #[serde(default)]
    pub pipe_env: BTreeMap<String, String>,
    #[serde(default)]
    pub out_of_memory: Vec<String>,
    pub missing_library: Option<Pattern>,
    /// Signs of a program that this machine cannot run, each with its message.
    #[serde(default)]
    pub cannot_run: Vec<(Pattern, String)>,
    /// A program that a working compiler accepts.
    pub sample: Option<String>,
    /// Further files and folders that a confined program may read.
    #[serde(default)]
    pub readable: Vec<PathBuf>,
    /// The template that `init` fills in.
    pub starter: Option<PathBuf>,
    #[serde(default)]
    tools: BTreeMap<String, Tool>,
    #[serde(default)]
    pub preload: Preload,
    pub function: Option<Harness>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Tool {
    names: Vec<String>,
    probe: Option<Vec<String>>,
    /// How the name of the tool's own file starts. A link to such a file needs no probe.
    real_name: Option<String>,
    #[serde(skip)]
    found: OnceLock<Option<PathBuf>>,
    #[serde(skip)]
    works_confined: OnceLock<()>,
}

impl Languages {
    /// The built-in table. A language in `extra` replaces one with its key, and takes over
    /// its extensions from any other.
    pub fn load(extra: Option<&Path>) -> anyhow::Result<Self> {
        let mut table = Self::parse(BUILT_IN, None).context("the built-in languages")?;
        if let Some(path) = extra {
            let read = || Self::parse(&decode(&std::fs::read(path)?).text, path.parent());
            let mut added = read().with_context(|| path.display().to_string())?;
            for language in table.languages.values_mut() {
                let is_free = |extension: &String| added.with_extension(extension).is_none();
                language.extensions.retain(is_free);
            }
            for language in added.languages.values_mut() {
                let folder = path.parent().unwrap_or(path);
                language.starter = language.starter.take().map(|file| folder.join(file));
                for granted in &mut language.readable {
                    *granted = match (granted.strip_prefix("~"), std::env::home_dir()) {
                        (Ok(rest), Some(home)) => home.join(rest),
                        _ => folder.join(&*granted),
                    };
                    ensure!(
                        granted.exists(),
                        "{}: `readable` names {}, which does not exist",
                        path.display(),
                        granted.display()
                    );
                }
            }
            table.languages.append(&mut added.languages);
        }
        Ok(table)
    }

    fn parse(text: &str, folder: Option<&Path>) -> anyhow::Result<Self> {
        toml::from_str::<Versioned>(text)?.check()?;
        let mut table: Self = toml::from_str(text)?;
        for (key, language) in &mut table.languages {
            if let Some(harness) = &mut language.function {
                let loaded = harness.load(folder);
                loaded.with_context(|| format!("languages.{key}.function"))?;
            }
            let loaded = language.preload.load(folder);
            loaded.with_context(|| format!("languages.{key}.preload"))?;
            ensure!(!language.run.is_empty(), "languages.{key}.run is empty");
            ensure!(
                !language.extensions.is_empty(),
                "languages.{key}.extensions is empty"
            );
        }
        Ok(table)
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &Language> {
        self.languages.values()
    }

    pub(super) fn keyed(&self) -> impl Iterator<Item = (&String, &Language)> {
        self.languages.iter()
    }

    pub fn key_of(&self, path: &Path) -> Option<&str> {
        let extension = path.extension()?.to_str()?;
        let (key, _) = self
            .keyed()
            .find(|(_, it)| lists(&it.extensions, extension))?;
        Some(key)
    }

    pub fn is_source(&self, path: &Path) -> bool {
        self.of_file(path).is_some() || self.all().any(|language| language.is_header(path))
    }

    /// Whether a source file tells its language that it is not UTF-8.
    pub(super) fn declares_encoding(&self, path: &Path, text: &str) -> bool {
        let pattern = self.of_file(path).and_then(|it| it.coding_line.as_ref());
        let found = pattern
            .filter(|_| !text.is_ascii())
            .and_then(|it| it.captures(text)?.get(1));
        found.is_some_and(|name| !name.as_str().to_lowercase().starts_with("utf"))
    }

    pub(super) fn of_file(&self, path: &Path) -> Option<&Language> {
        self.with_extension(path.extension()?.to_str()?)
    }

    /// Whether two files are in one language.
    pub(super) fn are_alike(&self, one: &File, other: &File) -> bool {
        let name = |file: &File| self.of_file(&file.path).map(|it| &it.name);
        name(one) == name(other)
    }

    /// The language of a file that is to start a program.
    pub(super) fn of_entry(&self, file: &File) -> Result<&Language, Fault> {
        self.of_file(&file.path)
            .ok_or_else(|| Cause::NotAProgram { name: file.name() }.into())
    }

    fn with_extension(&self, extension: &str) -> Option<&Language> {
        self.all()
            .find(|language| lists(&language.extensions, extension))
    }

    /// The language whose programs `command` runs, such as Python for `python3`.
    pub(super) fn run_by(&self, command: &OsStr) -> Option<&Language> {
        let name = Path::new(command).file_stem()?.to_str()?;
        self.all().find(|language| {
            let runner = &language.run[0];
            let tool = language.tools.get(runner);
            runner == name || tool.is_some_and(|tool| lists(&tool.names, name))
        })
    }
}

/// A file that a table names: the one in the table's `folder`, or else the one in `built_in`.
pub(super) fn read_named(
    name: &str,
    folder: Option<&Path>,
    built_in: &str,
) -> anyhow::Result<Option<String>> {
    let own = folder.map(|folder| folder.join(name));
    Ok(match own.filter(|path| path.exists()) {
        Some(path) => Some(read_text(&path)?),
        None => builtin::texts_under(built_in)
            .find_map(|(file, text)| (file == name).then(|| text.to_owned())),
    })
}

fn lists(names: &[String], wanted: &str) -> bool {
    names
        .iter()
        .any(|name| name.trim_start_matches('.').eq_ignore_ascii_case(wanted))
}

impl Language {
    pub fn is_entry(&self, source: &str) -> bool {
        self.has_in_code(self.entry.as_ref(), source)
    }

    pub fn reads_input(&self, source: &str) -> bool {
        self.has_in_code(self.reads_input.as_ref(), source)
    }

    fn has_in_code(&self, pattern: Option<&Pattern>, source: &str) -> bool {
        let code = self.not_code.as_ref().map(|it| it.replace_all(source, " "));
        pattern.is_none_or(|pattern| pattern.is_match(code.as_deref().unwrap_or(source)))
    }

    pub fn imported_names<'a>(&self, source: &'a str) -> Vec<&'a str> {
        let found = self.imports.iter().flat_map(|it| it.captures_iter(source));
        found
            .filter_map(|found| Some(found.get(1)?.as_str()))
            .collect()
    }

    /// Whether files are joined by a linker, so that a program need not name those it uses.
    pub fn is_linked(&self) -> bool {
        !self.java_classes && self.compile.iter().any(|word| word == "{sources}")
    }

    pub fn is_header(&self, path: &Path) -> bool {
        let extension = path.extension().and_then(OsStr::to_str);
        extension.is_some_and(|extension| lists(&self.headers, extension))
    }

    /// The tool's probe, unless it is known to work confined.
    pub fn untried_probe(&self, name: &str) -> Option<&[String]> {
        let tool = self.tools.get(name)?;
        tool.probe
            .as_deref()
            .filter(|_| tool.works_confined.get().is_none())
    }

    /// Spares a tool its confined probe, once it has done real work confined.
    pub fn trust_confined(&self, name: &str) {
        if let Some(tool) = self.tools.get(name) {
            let _ = tool.works_confined.set(());
        }
    }

    /// Where this machine has the tool that a command calls `name`.
    pub fn tool(&self, name: &str) -> Result<PathBuf, Fault> {
        let tool = self.tools.get(name);
        let found = match tool {
            Some(tool) => tool.found.get_or_init(|| tool.find()).clone(),
            None => process::find_executable(name.as_ref()),
        };
        Ok(found.ok_or_else(|| Cause::NoTool {
            language: self.name.clone(),
            tools: tool.map_or(vec![name.to_owned()], |it| it.names.clone()),
            is_in_page: process::IS_IN_PAGE,
        })?)
    }
}

impl Tool {
    fn is_real(&self, path: &Path) -> bool {
        let target = path.canonicalize().unwrap_or_default();
        let name = target.file_name().unwrap_or_default().to_string_lossy();
        cfg!(target_os = "linux")
            && path.is_symlink()
            && self
                .real_name
                .as_ref()
                .is_some_and(|it| name.starts_with(it))
    }

    fn find(&self) -> Option<PathBuf> {
        self.names.iter().find_map(|name| {
            let path = process::find_executable(name.as_ref())?;
            let Some(probe) = self
                .probe
                .as_ref()
                .filter(|_| !process::IS_IN_PAGE && !self.is_real(&path))
            else {
                return Some(path);
            };
            let output = Command::new(&path)
                .args(probe)
                .stdin(Stdio::null())
                .output()
                .ok()?;
            output
                .status
                .success()
                .then_some(behind_shim(name, &output).unwrap_or(path))
        })
    }
}

/// The tool itself, if its probe printed its path or the folder in which it is installed.
fn behind_shim(name: &str, probed: &Output) -> Option<PathBuf> {
    let [stdout, stderr] = [&probed.stdout, &probed.stderr].map(|it| String::from_utf8_lossy(it));
    let java_home = stderr
        .lines()
        .find_map(|line| line.trim().strip_prefix("java.home = "));
    let printed = Path::new(java_home.unwrap_or(stdout.trim()));
    [printed.to_owned(), printed.join("bin").join(name)]
        .into_iter()
        .find(|path| path.is_absolute() && path.is_file())
}
