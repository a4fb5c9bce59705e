//! Which course is meant, and the files that it is made of.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use mdbook_driver::MDBook;

use super::{Options, Site, render};
use crate::book::origin::{Include, Sources};
use crate::book::settings::Settings;
use crate::book::{Config, files, html_config, shown_relative};
use crate::files::{builtin, interrupt};

pub enum Course {
    BuiltIn,
    OnDisk(Folders),
}

pub struct Folders {
    /// Holds `book.toml`.
    pub root: PathBuf,
    /// Holds `templates` and `exercises`, unless `book.toml` says otherwise.
    home: PathBuf,
}

impl Course {
    /// The course in `folder`; or else the one in the current folder; or else the built-in one.
    pub fn find(folder: Option<&Path>) -> Result<Self> {
        match (Folders::of(folder.unwrap_or(Path::new("."))), folder) {
            (Some(folders), _) => Ok(Self::OnDisk(folders)),
            (None, None) => Ok(Self::BuiltIn),
            (None, Some(folder)) if folder.is_dir() => {
                bail!(
                    "{} holds no course: it has neither book/book.toml nor book.toml",
                    shown_relative(folder)
                )
            }
            (None, Some(folder)) => bail!("{} is not a folder", shown_relative(folder)),
        }
    }

    pub fn name(&self) -> String {
        match self {
            Self::BuiltIn => "the built-in course".to_owned(),
            Self::OnDisk(folders) => format!("the course in {}", shown_relative(&folders.home)),
        }
    }

    pub(super) fn render(&self, options: &Options) -> Result<Site> {
        interrupt::deferred(|| {
            let scratch = tempfile::Builder::new().prefix("nim-course-").tempdir();
            let scratch = scratch.context("cannot create a temporary folder")?;
            let folders = match self {
                Self::BuiltIn => &unpack(&scratch.path().join("course"))?,
                Self::OnDisk(folders) => folders,
            };
            render::render(folders, scratch.path(), options)
        })
    }

    /// The files and folders that a build reads, whether or not they exist.
    pub(super) fn inputs(&self) -> Vec<PathBuf> {
        let Self::OnDisk(folders) = self else {
            return Vec::new();
        };
        let root = &folders.root;
        // A fault here is the build's to report; what is known so far still needs watching.
        let config = folders.config().unwrap_or_default();
        let html = html_config(&config).unwrap_or_default();
        let mut inputs = vec![
            root.join("book.toml"),
            root.join(&config.book.src),
            html.theme_dir(root),
        ];
        let extras = [
            &html.additional_css,
            &html.additional_js,
            &config.build.extra_watch_dirs,
        ];
        inputs.extend(extras.into_iter().flatten().map(|path| root.join(path)));
        if let Ok(settings) = folders.settings(&config) {
            inputs.extend([settings.templates, settings.exercises]);
            inputs.extend(settings.pyodide);
        }
        if let Ok(book) = MDBook::load_with_config(root, config) {
            inputs.extend(includes(&book).map(|include| include.file));
        }
        inputs
    }
}

impl Folders {
    fn of(folder: &Path) -> Option<Self> {
        let home = std::path::absolute(folder).ok()?;
        let marks = [
            ("book.toml", ""),
            ("book/book.toml", "book"),
            ("src/SUMMARY.md", ""),
        ];
        let (_, root) = marks.iter().find(|(mark, _)| home.join(mark).is_file())?;
        Some(Self {
            root: home.join(root),
            home,
        })
    }

    pub fn config(&self) -> Result<Config> {
        let file = self.root.join("book.toml");
        let mut config = if file.exists() {
            Config::from_disk(&file).with_context(|| shown_relative(&file))?
        } else {
            Config::default()
        };
        config.update_from_env()?;
        // Or mdBook would write missing chapters into the source.
        config.build.create_missing = false;
        Ok(config)
    }

    pub fn settings(&self, config: &Config) -> Result<Settings> {
        Settings::read(config, &self.root, &self.home)
    }
}

pub fn includes(book: &MDBook) -> impl Iterator<Item = Include> {
    let chapters = book
        .book
        .chapters()
        .filter_map(|chapter| chapter.source_path.as_ref());
    chapters.flat_map(|chapter| Sources::read(&book.source_dir().join(chapter)).includes)
}

fn unpack(home: &Path) -> Result<Folders> {
    for (path, content) in builtin::book()? {
        files::write(&home.join(path), &content)?;
    }
    for folder in ["templates", "exercises"] {
        for (name, content) in builtin::files_under(folder) {
            files::write(&home.join(folder).join(name), content)?;
        }
    }
    Ok(Folders {
        root: home.join("book"),
        home: home.to_owned(),
    })
}
