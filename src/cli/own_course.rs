//! The course in the current folder, whose templates and exercises take the place of ours.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::files::course_file::CourseFile;
use crate::files::notices::tell;
use crate::files::{
    builtin_toml, has_extension, is_hidden, list_where, read_text, shown, shown_stem,
};

const CONFIG: &str = "book/book.toml";

fn config() -> Result<Option<serde_json::Value>> {
    if !Path::new(CONFIG).is_file() {
        return Ok(None);
    }
    toml::from_str(&read_text(CONFIG.as_ref())?).context(CONFIG)
}

pub fn language() -> Result<Option<String>> {
    Ok(config()?.and_then(|it| Some(it["book"]["language"].as_str()?.to_owned())))
}

/// Where the book takes its `templates` or `exercises` from; `None` outside a course.
pub fn folder(key: &str) -> Result<Option<PathBuf>> {
    let Some(config) = config()? else {
        return Ok(None);
    };
    Ok(Some(match &config["preprocessor"]["nim"][key] {
        serde_json::Value::Null => key.into(),
        serde_json::Value::String(named) => match named.strip_prefix("../") {
            Some(beside) if !Path::new("book").is_symlink() => beside.into(),
            _ => Path::new("book").join(named),
        },
        _ => bail!("{CONFIG}: [preprocessor.nim]: `{key}` must name a folder in quotes"),
    }))
}

pub enum Source {
    BuiltIn(&'static str),
    /// A file of the course that is new, or differs from ours.
    Own(PathBuf),
}

pub struct Entry {
    pub name: String,
    pub source: Source,
}

impl Entry {
    pub fn read(&self) -> Result<CourseFile> {
        match &self.source {
            Source::BuiltIn(text) => Ok(CourseFile::built_in(&self.name, self.name.clone(), text)),
            Source::Own(path) => CourseFile::read(path),
        }
    }
}

/// The files of one kind that can be asked for by name, in any letter case.
pub struct ReadyFiles(BTreeMap<String, Entry>);

impl ReadyFiles {
    /// `kind` is a folder below `exercises`.
    pub fn of(kind: &str) -> Result<Self> {
        let mut ready = Self(BTreeMap::new());
        for (name, text) in builtin_toml(&format!("exercises/{kind}")) {
            ready.add(name, Source::BuiltIn(text));
        }
        if let Some(exercises) = folder("exercises")? {
            ready.add_own(&exercises.join(kind))?;
        }
        Ok(ready)
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.0.values()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.entries().map(|entry| entry.name.as_str())
    }

    pub fn get(&self, name: &str) -> Option<&Entry> {
        self.0.get(&name.to_lowercase())
    }

    /// As [`Self::get`], but says so if the file is not ours, since grades depend on it.
    pub fn choose(&self, name: &str) -> Option<&Entry> {
        let entry = self.get(name)?;
        if let Source::Own(path) = &entry.source {
            tell(format_args!("Using this course's {}", shown(path)));
        }
        Some(entry)
    }

    fn add(&mut self, name: &str, source: Source) {
        let name = name.to_owned();
        self.0.insert(name.to_lowercase(), Entry { name, source });
    }

    fn add_own(&mut self, folder: &Path) -> Result<()> {
        if let Ok(false) = folder.try_exists() {
            return Ok(());
        }
        let is_toml = |name: &Path| has_extension(name, &["toml"]) && folder.join(name).is_file();
        let mut files = list_where(folder, |name| is_toml(name) && !is_hidden(name))?;
        files.sort();
        for file in files {
            let (name, path) = (shown_stem(&file), folder.join(file));
            // A file that cannot be read is reported when it is asked for.
            match self.get(&name).map(|entry| &entry.source) {
                Some(Source::BuiltIn(ours)) if read_text(&path).is_ok_and(|own| own == *ours) => {}
                _ => self.add(&name, Source::Own(path)),
            }
        }
        Ok(())
    }
}
