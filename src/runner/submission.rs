//! The files of a submission.

use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};

use super::languages::Languages;
pub use super::project::{entries, entry, sources};
use super::python;
use crate::referee::{Cause, Fault};
use crate::text::encoding::decode;

pub const MAX_ENTRIES: usize = 2000;
pub const MAX_MEGABYTES: u64 = 50;
/// Left by archivers, interpreters and build tools.
const CLUTTER: [&str; 7] = [
    "__MACOSX",
    "__pycache__",
    "node_modules",
    "venv",
    "site-packages",
    "target",
    "CMakeFiles",
];

#[derive(Clone)]
pub struct File {
    /// Relative to the submission.
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    /// The student's own bytes, if the file names the code page that they are in.
    pub declared: Option<Vec<u8>>,
}

/// Every file that counts, in order of name, with source files as plain UTF-8.
pub fn read(path: &Path, languages: &Languages) -> Result<Vec<File>, Fault> {
    let mut reader = Reader::default();
    match path.file_name() {
        Some(name) if path.is_file() => reader.file(path, name.into()),
        _ => reader.folder(path, Path::new("")),
    }?;
    let mut files = reader.files;
    files.sort_by(|one, other| one.path.cmp(&other.path));
    for file in &mut files {
        if languages.is_source(&file.path) {
            let decoded = decode(&file.bytes);
            let is_declared =
                decoded.is_guessed() && languages.declares_encoding(&file.path, &decoded.text);
            let own = std::mem::replace(
                &mut file.bytes,
                decoded.text.replace("\r\n", "\n").into_bytes(),
            );
            file.declared = is_declared.then_some(own);
        }
    }
    let whole = path.canonicalize().unwrap_or_default();
    if let Some(name) = whole.file_name().and_then(OsStr::to_str)
        && python::is_inside_package(&files, name)
    {
        for file in &mut files {
            file.path = Path::new(name).join(&file.path);
        }
    }
    Ok(files)
}

pub fn is_ignored(name: &OsStr) -> bool {
    // Visual Studio Code saves the lines that were last selected and run.
    let starts = |start: &str| name.as_encoded_bytes().starts_with(start.as_bytes());
    starts(".") || starts("tempCodeRunnerFile.") || CLUTTER.iter().any(|&it| name == it)
}

/// Whether a folder is a virtual environment, whatever its name.
pub fn is_environment(folder: &Path) -> bool {
    folder.join("pyvenv.cfg").is_file() || folder.join("conda-meta").is_dir()
}

#[derive(Default)]
struct Reader {
    files: Vec<File>,
    entries: usize,
    bytes: u64,
}

impl Reader {
    fn folder(&mut self, folder: &Path, relative: &Path) -> Result<(), Fault> {
        for entry in folder.read_dir().map_err(unreadable(folder))? {
            let entry = entry.map_err(unreadable(folder))?;
            let name = entry.file_name();
            if is_ignored(&name) {
                continue;
            }
            self.entries += 1;
            if self.entries > MAX_ENTRIES {
                return Err(Cause::TooManyFiles { most: MAX_ENTRIES }.into());
            }
            // Links are passed over, since they may lead out of the submission.
            let kind = entry.file_type().map_err(unreadable(folder))?;
            if kind.is_dir() && !is_environment(&entry.path()) {
                self.folder(&entry.path(), &relative.join(name))?;
            } else if kind.is_file() {
                self.file(&entry.path(), relative.join(name))?;
            }
        }
        Ok(())
    }

    fn file(&mut self, file: &Path, path: PathBuf) -> Result<(), Fault> {
        self.bytes += file.metadata().map_err(unreadable(file))?.len();
        if self.bytes > MAX_MEGABYTES << 20 {
            return Err(Cause::TooLarge {
                megabytes: MAX_MEGABYTES,
            }
            .into());
        }
        let bytes = std::fs::read(file).map_err(unreadable(file))?;
        self.files.push(File::new(path, bytes));
        Ok(())
    }
}

impl File {
    pub fn new(path: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) -> Self {
        Self {
            path: path.into(),
            bytes: bytes.into(),
            declared: None,
        }
    }

    /// The text of a source file.
    pub fn text(&self) -> &str {
        str::from_utf8(&self.bytes).unwrap_or_default()
    }

    pub fn name(&self) -> String {
        self.path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned()
    }

    pub fn stem(&self) -> String {
        self.path
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned()
    }

    /// The bytes that the language's tools are given.
    pub fn to_save(&self) -> &[u8] {
        self.declared.as_ref().unwrap_or(&self.bytes)
    }
}

fn unreadable(path: &Path) -> impl Fn(io::Error) -> Fault {
    move |failure| {
        let (path, error) = (path.display().to_string(), failure.to_string());
        match failure.kind() {
            io::ErrorKind::NotFound => Cause::NoSuchFile { path }.into(),
            _ => Cause::CannotRead { path, error }.into(),
        }
    }
}
