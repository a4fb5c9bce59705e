//! A folder made by `init`: writing one that needs nothing outside it, and knowing one again.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};

use crate::cli::new_files::write_new;
use crate::files::languages_file::harnesses;
use crate::files::{read_text, shown};
use crate::referee::Exercise;
use crate::render::Templates;
use crate::runner::Languages;
use crate::starters::Task;
use crate::text::shell::quoted;
use crate::text::{excerpt, join, toml_file};

pub const TASK_FILE: &str = "TASK.txt";
const CONTENTS_FILE: &str = "nim-check.toml";
/// Hidden, so that a harness in it is never taken for the student's program.
const LANGUAGES_FOLDER: &str = ".languages";
const LANGUAGES_FILE: &str = "languages.toml";

/// What `watch` grades in the folder. Its paths start from there.
#[derive(Serialize, Deserialize)]
pub struct Contents {
    pub version: u32,
    /// A built-in name, or a TOML file.
    pub exercise: String,
    pub program: String,
    pub student: Option<String>,
    pub languages: Option<String>,
}

/// What a folder is written from, besides its exercise.
pub struct Kit<'a> {
    pub language: &'a str,
    pub languages: &'a Languages,
    pub languages_file: Option<&'a Path>,
    pub templates: &'a Templates,
}

/// How a folder comes by its exercise.
pub enum Home<'a> {
    BuiltIn,
    /// A copy with this name, which needs no other file and no student's id.
    Copy(&'a str),
    /// The teacher's file is in the folder already.
    There {
        name: &'a str,
        student: Option<&'a str>,
    },
}

/// Files that are not yet written.
pub type Files = Vec<(PathBuf, String)>;

impl Kit<'_> {
    pub fn files(
        &self,
        exercise: &Exercise,
        home: Home,
        folder: &Path,
    ) -> Result<(Contents, Files)> {
        let task = Task::of(exercise, self.templates)?;
        let starter = self.languages.starter_file(self.language, &task)?;
        let mut files = vec![(folder.join(&starter.name), starter.text)];
        let (name, student) = match home {
            Home::BuiltIn => (exercise.name.as_str(), None),
            Home::There { name, student } => (name, student),
            Home::Copy(name) => {
                files.push((folder.join(name), exercise.source.clone()));
                (name, None)
            }
        };
        if let Some(file) = self.languages_file {
            files.extend(copy_of_languages(file, &folder.join(LANGUAGES_FOLDER))?);
        }
        let contents = Contents {
            version: 1,
            exercise: name.to_owned(),
            program: starter.name,
            student: student.map(String::from),
            languages: (self.languages_file)
                .map(|_| format!("{LANGUAGES_FOLDER}/{LANGUAGES_FILE}")),
        };
        let sheet = task.text(&contents.program, &contents.target())?;
        files.push((folder.join(TASK_FILE), sheet));
        files.push((folder.join(CONTENTS_FILE), toml::to_string(&contents)?));
        Ok((contents, files))
    }

    /// Writes a named exercise's folder, unless work was begun there. Returns its contents as they
    /// are reached from outside, and whether it is new.
    pub fn take_up(&self, exercise: &Exercise, folder: &Path) -> Result<(Contents, bool)> {
        let name = &exercise.name;
        let advice = format!("rename it, or run `nim-check init {name} --out DIR`");
        if let Some(contents) = Contents::read(folder)? {
            if contents.exercise.trim_end_matches(".toml") != name {
                bail!("{} holds another exercise; {advice}", shown(folder));
            }
            return Ok((contents.seen_from_outside(folder), false));
        }
        let (contents, files) = self.files(exercise, Home::BuiltIn, folder)?;
        write_files(files, &advice)?;
        Ok((contents.seen_from_outside(folder), true))
    }
}

pub fn write_files(files: Files, advice: &str) -> Result<()> {
    let tidy = |(path, text): (PathBuf, String)| (path, format!("{}\n", text.trim()));
    write_new(&Vec::from_iter(files.into_iter().map(tidy)), advice)
}

impl Contents {
    /// `None` in a folder that `init` did not make.
    pub fn read(folder: &Path) -> Result<Option<Self>> {
        let (own, task) = (folder.join(CONTENTS_FILE), folder.join(TASK_FILE));
        if own.is_file() {
            return Ok(Some(toml_file::parse(&shown(&own), &read_text(&own)?)?));
        }
        if !task.is_file() {
            return Ok(None);
        }
        // Earlier releases wrote only the task, which gives the command.
        let task = read_text(&task)?;
        let mut commands = task
            .lines()
            .filter_map(|line| line.trim().strip_prefix("nim-check run "));
        let words = Vec::from_iter(commands.next_back().unwrap_or_default().split(' '));
        let (exercise, program, student) = match words[..] {
            [exercise, program] => (exercise, program, None),
            [exercise, program, flag] if flag.starts_with("--student=") => {
                (exercise, program, flag.strip_prefix("--student="))
            }
            _ => return Ok(None),
        };
        Ok(Some(Self {
            student: student.map(String::from),
            ..Self::new(exercise.to_owned(), program.to_owned())
        }))
    }

    /// The same, as it is reached from outside `folder`.
    fn seen_from_outside(self, folder: &Path) -> Self {
        let locate = |name: String| folder.join(name).to_string_lossy().into_owned();
        let is_a_file = self.exercise.to_lowercase().ends_with(".toml");
        Self {
            exercise: if is_a_file {
                locate(self.exercise)
            } else {
                self.exercise
            },
            program: locate(self.program),
            languages: self.languages.map(locate),
            ..self
        }
    }

    pub fn new(exercise: String, program: String) -> Self {
        Self {
            version: 1,
            exercise,
            program,
            student: None,
            languages: None,
        }
    }

    /// The arguments with which `run` grades the program.
    pub fn arguments(&self) -> Vec<String> {
        let path = |path: &String| match path.starts_with('-') {
            true => format!("./{path}"),
            false => path.clone(),
        };
        let mut words = vec![path(&self.exercise), path(&self.program)];
        words.extend(self.student.iter().map(|id| format!("--student={id}")));
        if let Some(file) = &self.languages {
            words.extend(["--languages".to_owned(), path(file)]);
        }
        words
    }

    /// The same, to be pasted in a terminal.
    pub fn target(&self) -> String {
        let words = join(self.arguments().iter().map(|word| quoted(word)), " ");
        excerpt(&words, 2000)
    }
}

/// A file of languages, with its starters, harnesses and preloads.
fn copy_of_languages(file: &Path, folder: &Path) -> Result<Files> {
    let mut table: toml::Table = toml::from_str(&read_text(file)?)?;
    let Some(languages) = table.get_mut("languages").and_then(|it| it.as_table_mut()) else {
        bail!("{} has no [languages]", shown(file));
    };
    let mut files = Files::new();
    let languages = languages.iter_mut().filter_map(|(_, it)| it.as_table_mut());
    for (number, language) in (1..).zip(languages) {
        // These are folders of the teacher's machine, and only confinement needs them.
        language.remove("readable");
        if let Some(starter) = language.get_mut("starter") {
            let path = file.with_file_name(starter.as_str().unwrap_or_default());
            let name = format!("starter-{number}.txt");
            if path.is_file() {
                files.push((folder.join(&name), read_text(&path)?));
            }
            *starter = name.into();
        }
    }
    for (name, text) in harnesses(file, true)? {
        files.push((folder.join(name), text));
    }
    files.push((folder.join(LANGUAGES_FILE), toml::to_string(&table)?));
    Ok(files)
}
