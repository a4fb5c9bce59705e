//! Which file of a submission starts the program, and which others belong to it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::languages::{Language, Languages};
use super::submission::File;
use super::{java, prefer, python};
use crate::referee::{Cause, Fault};
use crate::text::join;

const MAX_NAMES_SHOWN: usize = 8;
/// Names that mark the entry point when several files could be it, best first.
const ENTRY_NAMES: [&str; 3] = ["player", "main", "__main__"];

/// Every file that could start the program, in tiers of equal likelihood, best first.
pub fn entries(files: &[File], languages: &Languages) -> Vec<Vec<usize>> {
    let programs = files.iter().enumerate();
    let programs = programs.filter_map(|(at, file)| Some((at, languages.of_file(&file.path)?)));
    let mut found: Vec<(usize, &Language)> = programs.collect();
    if found.len() < 2 {
        return found.iter().map(|&(at, _)| vec![at]).collect();
    }
    let uses = Uses::new(files, languages);
    let reached: Vec<_> = (0..files.len()).map(|at| uses.reached_from(at)).collect();
    let matching = |test: fn(&Language, &str) -> bool| -> BTreeSet<usize> {
        let matching = found.iter().filter(|(at, it)| test(it, files[*at].text()));
        matching.map(|&(at, _)| at).collect()
    };
    let (starting, reading) = (
        matching(Language::is_entry),
        matching(Language::reads_input),
    );

    // A script may do no more than import the game and call it.
    let can_start = |&(at, language): &(usize, &Language)| match language.java_classes {
        true => starting.contains(&at),
        false => !reached[at].is_disjoint(&starting),
    };
    prefer(&mut found, can_start);
    let is_aside = |at: usize| {
        let file = &files[at];
        is_named_test(file) || is_in_tests(file) || file.stem() == "__init__"
    };
    let rank = |&(at, language): &(usize, &Language)| {
        let mut parts = reached[at].clone();
        if language.is_linked() {
            parts.extend(sources(files, at, languages));
        }
        let is_importer = |&(other, _): &(usize, &Language)| {
            !is_aside(other) && reached[other].contains(&at) && !reached[at].contains(&other)
        };
        let stem = files[at].stem().to_lowercase();
        let name = ENTRY_NAMES.iter().position(|&name| name == stem);
        (
            is_aside(at),
            parts.is_disjoint(&reading),
            found.iter().any(is_importer),
            name.unwrap_or(ENTRY_NAMES.len()),
        )
    };
    let mut ranked: Vec<_> = found.iter().map(|it| (rank(it), it.0)).collect();
    ranked.sort();
    let tiers = ranked.chunk_by(|one, other| one.0 == other.0);
    tiers
        .map(|tier| tier.iter().map(|&(_, at)| at).collect())
        .collect()
}

/// The index of the file that starts the program.
pub fn entry(files: &[File], languages: &Languages) -> Result<usize, Fault> {
    let best = entries(files, languages).into_iter().next();
    let found = best.unwrap_or_default();
    Err(Fault::from(match found[..] {
        [only] => return Ok(only),
        [] if files.is_empty() => Cause::NoFiles,
        [] => {
            let known = languages.all().flat_map(|language| &language.extensions);
            Cause::UnknownEndings {
                files: listed(files.iter()),
                known: join(known.map(|extension| format!(".{extension}")), " "),
            }
        }
        _ => Cause::SeveralFiles {
            files: listed(found.iter().map(|&at| &files[at])),
        },
    }))
}

/// The entry point and the files to compile with it: not other programs, tests, spare copies, or
/// files that are included by name.
pub fn sources(files: &[File], entry: usize, languages: &Languages) -> Vec<usize> {
    let main = &files[entry];
    let Some(language) = languages.of_file(&main.path) else {
        return vec![entry];
    };
    let used = match language.java_classes || language.is_linked() {
        true => used_by(files, entry, languages),
        false => BTreeSet::new(),
    };
    let is_companion = |&at: &usize| {
        let file = &files[at];
        let is_helper = || {
            let is_apart = is_in_tests(file) && !is_in_tests(main);
            !(language.is_entry(file.text()) || is_named_test(file) || is_apart)
        };
        languages.are_alike(main, file)
            && match language.java_classes {
                // A class may have a `main` of its own and still be used by another.
                true => used.contains(&at) || (is_helper() && java::stands_alone(file)),
                false => !used.contains(&at) && is_helper(),
            }
    };
    let all = (0..files.len()).filter(|at| *at == entry || is_companion(at));
    let all: Vec<usize> = all.collect();
    let is_spare = |at: usize| {
        all.iter().any(|&other| {
            files[other].path.file_name() == files[at].path.file_name()
                && nearness(main, &files[other]) > nearness(main, &files[at])
                && !(language.java_classes && used.contains(&at))
        })
    };
    all.iter().copied().filter(|&at| !is_spare(at)).collect()
}

/// `entry`, and every file that it imports, includes or names, directly or through others.
pub fn used_by(files: &[File], entry: usize, languages: &Languages) -> BTreeSet<usize> {
    Uses::new(files, languages).reached_from(entry)
}

/// The folders in which to look for headers, those nearest to the entry point first.
pub fn header_folders(files: &[File], entry: usize, language: &Language) -> Vec<PathBuf> {
    let mut headers = Vec::from_iter(files.iter().filter(|it| language.is_header(&it.path)));
    headers.sort_by_key(|header| std::cmp::Reverse(nearness(&files[entry], header)));
    let mut seen = BTreeSet::new();
    let folders = headers.iter().flat_map(|it| it.path.ancestors().skip(1));
    let folders = folders.filter(|&folder| seen.insert(folder));
    folders.map(Path::to_owned).collect()
}

/// For each file, the others that it imports, includes or names.
struct Uses(Vec<Vec<usize>>);

impl Uses {
    fn new(files: &[File], languages: &Languages) -> Self {
        let types_of = |file: &File| match languages.of_file(&file.path) {
            Some(language) if language.java_classes => java::names(file.text()),
            _ => java::Names::default(),
        };
        let java: Vec<_> = files.iter().map(types_of).collect();
        let of_file = |(at, file): (usize, &File)| {
            let nearest = |fits: &dyn Fn(usize) -> bool| {
                let fitting = (0..files.len()).filter(|&other| fits(other));
                fitting.max_by_key(|&other| nearness(file, &files[other]))
            };
            let is_header = |language: &&Language| language.is_header(&file.path);
            let language = languages.of_file(&file.path);
            match language.or_else(|| languages.all().find(is_header)) {
                None => Vec::new(),
                Some(language) if language.python_packages => python::imports(file.text())
                    .iter()
                    .filter_map(|import| import.file(file, files))
                    .collect(),
                Some(language) if language.java_classes => {
                    let named = java.iter().flat_map(|names| {
                        let types = names.types.iter().filter(|it| java[at].words.contains(*it));
                        types.map(move |name| (&names.package, name))
                    });
                    let visible = named.filter(|(package, _)| java[at].sees(package));
                    let declaring = |(package, name): (&String, &String)| {
                        nearest(&|it| java[it].package == *package && java[it].types.contains(name))
                            .filter(|_| !java[at].types.contains(name))
                    };
                    visible.filter_map(declaring).collect()
                }
                Some(language) => (language.imported_names(file.text()).into_iter())
                    .filter_map(|name| nearest(&|other| answers_to(&files[other], name)))
                    .collect(),
            }
        };
        Self(files.iter().enumerate().map(of_file).collect())
    }

    fn reached_from(&self, start: usize) -> BTreeSet<usize> {
        let (mut reached, mut unvisited) = (BTreeSet::new(), vec![start]);
        while let Some(at) = unvisited.pop() {
            if reached.insert(at) {
                unvisited.extend(&self.0[at]);
            }
        }
        reached
    }
}

/// Whether an import of `name`, such as `../rules` or `rules.h`, can mean `file`.
fn answers_to(file: &File, name: &str) -> bool {
    let name = name.trim_start_matches(['.', '/']);
    file.path.ends_with(name) || file.path.with_extension("").ends_with(name)
}

/// Greater for a file that shares more of `from`'s path, and then for one in the same folder.
fn nearness(from: &File, file: &File) -> (usize, bool) {
    let pairs = from.path.iter().zip(&file.path);
    let shared = pairs.take_while(|(one, other)| one == other).count();
    (shared, from.path.parent() == file.path.parent())
}

fn is_named_test(file: &File) -> bool {
    let stem = file.stem();
    stem.to_lowercase().starts_with("test")
        || ["_test", ".test", ".spec", "Test", "Tests"]
            .iter()
            .any(|end| stem.ends_with(end))
}

fn is_in_tests(file: &File) -> bool {
    let mut folders = file.path.iter();
    folders.any(|name| name == "test" || name == "tests" || name == "__tests__")
}

fn listed<'a>(mut files: impl Iterator<Item = &'a File>) -> String {
    let name = |file: &File| file.path.to_string_lossy().replace(char::is_control, "?");
    let mut names: Vec<_> = files.by_ref().take(MAX_NAMES_SHOWN).map(name).collect();
    names.extend(files.next().map(|_| "…".to_owned()));
    names.join(", ")
}
