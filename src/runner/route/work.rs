//! One submission, and the programs and functions that can be made of it.

use std::cell::Cell;
use std::path::Path;

use regex::regex;

use super::Checker;
use crate::referee::{Exercise, Fault, Level, Report};
use crate::runner::function::{Call, Discovery, Function, Functions, without_comments};
use crate::runner::submission::{self, File};
use crate::runner::{Program, Submission};
use crate::text::shell::quoted;
use crate::text::{excerpt, has_word, join};

/// How many of a folder's files are started, in search of the program.
const MAX_STARTS: usize = 6;
/// Signs that a program reads its command line, and of functions that discovery may not see.
const ARGUMENTS: [&str; 5] = ["sys.argv", "process.argv", "argv[1", "args[0", "argparse"];
const HIDDEN_FUNCTIONS: [&str; 4] = ["exports", "export ", "lambda", "pub fn"];

/// A file's place in [`Work::files`]. A command has none.
pub type Start = Option<usize>;

pub struct Work<'a> {
    pub checker: &'a Checker<'a>,
    submission: &'a Submission,
    pub files: Vec<File>,
    /// The file that the flags or the exercise name, if the submission has it.
    pub pinned: Start,
    /// Whether a run has hung, so that further searches would keep everybody waiting.
    pub has_hung: Cell<bool>,
}

impl<'a> Work<'a> {
    pub fn read(checker: &'a Checker, submission: &'a Submission) -> Result<Self, Fault> {
        let files = match submission {
            Submission::Path(path) => submission::read(path, checker.languages)?,
            Submission::Command(_) => Vec::new(),
        };
        let wanted = (checker.flags.entry.as_ref()).or(checker.exercise.entry.as_ref());
        let plain = |path: &str| path.to_lowercase().replace('\\', "/");
        let pinned = wanted.and_then(|wanted| {
            let wanted = plain(wanted.trim_start_matches("./"));
            let is_it =
                |file: &File| Path::new(&plain(&file.path.to_string_lossy())).ends_with(&wanted);
            let named = (0..files.len()).filter(|&at| is_it(&files[at]));
            named.min_by_key(|&at| files[at].path.iter().count())
        });
        Ok(Self {
            checker,
            submission,
            files,
            pinned,
            has_hung: Cell::new(false),
        })
    }

    pub fn is_command(&self) -> bool {
        matches!(self.submission, Submission::Command(_))
    }

    /// The files that could start the program, in tiers of equal likelihood, best first.
    pub fn starts(&self) -> Result<Vec<Vec<Start>>, Fault> {
        if self.is_command() || self.pinned.is_some() {
            return Ok(vec![vec![self.pinned]]);
        }
        let mut tiers = submission::entries(&self.files, self.checker.languages);
        if tiers.is_empty() {
            submission::entry(&self.files, self.checker.languages)?;
        }
        let mut left = MAX_STARTS;
        for tier in &mut tiers {
            tier.truncate(left);
            left -= tier.len();
        }
        let tiers = tiers.into_iter().filter(|tier| !tier.is_empty());
        Ok(tiers.map(|it| it.into_iter().map(Some).collect()).collect())
    }

    pub fn program(&self, start: Start) -> Result<Program, Fault> {
        let (languages, confinement) = (self.checker.languages, self.checker.confinement);
        match start {
            Some(at) => Program::of_file(self.files.clone(), at, languages, confinement),
            None => Program::prepare(self.submission, languages, confinement),
        }
    }

    pub fn function(&self, call: &Call) -> Result<Function, Fault> {
        let (languages, confinement) = (self.checker.languages, self.checker.confinement);
        match self.pinned {
            Some(at) => Function::prepare_in(self.files.clone(), at, call, languages, confinement),
            None => Function::prepare(self.files.clone(), call, languages, confinement),
        }
    }

    /// `start` keeps the search to one of several programs.
    pub fn functions(&self, start: Start) -> Result<Option<Functions>, Fault> {
        let (languages, confinement) = (self.checker.languages, self.checker.confinement);
        match self.is_command() {
            true => Ok(None),
            false => Functions::load(&self.files, start.or(self.pinned), languages, confinement),
        }
    }

    pub fn discover(&self, start: Start, exercise: &Exercise) -> Result<Discovery, Fault> {
        match self.functions(start)? {
            Some(mut functions) => functions.discover(exercise),
            None => Ok(Discovery::default()),
        }
    }

    /// Whether the file is meant to be run as it is, and to read what is typed.
    pub fn is_meant_to_run(&self, start: Start) -> bool {
        let Some(file) = start.map(|at| &self.files[at]) else {
            return true;
        };
        let language = self.checker.languages.of_file(&file.path);
        language.is_some_and(|it| it.is_entry(file.text())) && !mentions(file, &ARGUMENTS)
    }

    pub fn reads_input(&self) -> bool {
        let reads = |file: &File| {
            let language = self.checker.languages.of_file(&file.path);
            language.is_some_and(|it| it.reads_input(file.text()))
        };
        self.is_command() || self.files.iter().any(reads)
    }

    /// Whether a program that ends at once may play when it is started or called in another way.
    pub fn may_do_more(&self) -> bool {
        (self.sources()).any(|it| mentions(it, &ARGUMENTS) || mentions(it, &HIDDEN_FUNCTIONS))
    }

    pub fn reads_arguments(&self) -> bool {
        self.is_command() || self.files.iter().any(|it| mentions(it, &ARGUMENTS))
    }

    pub fn may_have_levels(&self) -> bool {
        Level::are_several_in(&self.code())
    }

    pub fn names_a_level(&self) -> bool {
        Level::of(&self.code()).is_some()
    }

    pub fn trains_by_rewards(&self) -> bool {
        let code = self.code();
        has_word(&code, "train*") && has_word(&code, "reward* epsilon")
    }

    /// Each list of numbers in the source, such as `{1, 3, 5, 7}`.
    pub fn listed_numbers(&self) -> Vec<Vec<u64>> {
        let code = self.code();
        let lists = regex!(r"[\[{]([\d\s]+(?:,[\d\s]+)+)[\]}]").captures_iter(&code);
        let numbers = |list: &str| list.split(',').map(|it| it.trim().parse().ok()).collect();
        lists.filter_map(|it| numbers(&it[1])).collect()
    }

    fn code(&self) -> String {
        join(self.sources().map(without_comments), " ")
    }

    fn sources(&self) -> impl Iterator<Item = &File> {
        (self.files.iter()).filter(|it| self.checker.languages.is_source(&it.path))
    }

    pub fn name(&self, start: Start) -> Option<String> {
        start.map(|at| shown(&self.files[at].path))
    }

    /// The flags that choose `file`, if there is a choice, and then `words`.
    pub fn pin(&self, file: Option<&str>, words: &[String]) -> String {
        let languages = self.checker.languages;
        let count = self
            .files
            .iter()
            .filter(|it| languages.of_file(&it.path).is_some())
            .count();
        let entry = file.filter(|_| count > 1).map(|file| ["--entry", file]);
        let words = entry
            .into_iter()
            .flatten()
            .chain(words.iter().map(String::as_str));
        words.map(quoted).collect::<Vec<_>>().join(" ")
    }

    pub fn unrun(&self, start: Start, fault: Fault) -> Report {
        let mut report = Report::unrun(self.checker.graded(), self.checker.seed, fault);
        report.reached.file = self.name(start);
        report
    }
}

fn mentions(file: &File, words: &[&str]) -> bool {
    words.iter().any(|word| file.text().contains(word))
}

pub fn shown(path: &Path) -> String {
    excerpt(
        &path
            .to_string_lossy()
            .replace(std::path::MAIN_SEPARATOR, "/"),
        200,
    )
}
