//! The shape of the source, as docs/architecture.md gives it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use regex::Regex;

use crate::support::repository;

/// The modules in the order of `src/lib.rs`, and how many of them do no I/O.
fn layers() -> (Vec<String>, usize) {
    let source = fs::read_to_string(repository().join("src/lib.rs")).unwrap();
    let modules = |text: &str| -> Vec<String> {
        let declared = text.lines().filter_map(|line| {
            line.trim_start_matches("pub ")
                .strip_prefix("mod ")?
                .strip_suffix(';')
        });
        declared
            .filter(|&name| name != "tests")
            .map(String::from)
            .collect()
    };
    let (core, _) = source.split_once("// I/O starts here.").unwrap();
    (modules(&source), modules(core).len())
}

/// Each file of a module, with its code and without its comments and tests.
fn sources(module: &str) -> Vec<(PathBuf, String)> {
    let root = repository().join("src").join(module);
    let (mut found, mut pending) = (Vec::new(), vec![root.with_extension("rs"), root]);
    let is_test = |path: &Path| {
        path.file_stem()
            .is_some_and(|stem| stem == "tests" || stem == "fuzzing")
    };
    while let Some(path) = pending.pop() {
        if path.is_dir() && !is_test(&path) {
            pending.extend(path.read_dir().unwrap().map(|it| it.unwrap().path()));
        } else if path.is_file() && path.extension().is_some_and(|it| it == "rs") && !is_test(&path)
        {
            let text = fs::read_to_string(&path).unwrap();
            let lines = text.split("\nmod tests {").next().unwrap().lines();
            found.push((
                path,
                Vec::from_iter(lines.filter(|line| !line.trim_start().starts_with("//")))
                    .join("\n"),
            ));
        }
    }
    assert!(!found.is_empty(), "{module}");
    found
}

#[track_caller]
fn assert_avoids(module: &str, words: &[String], is_excused: impl Fn(&Path) -> bool) {
    for (path, code) in sources(module).iter().filter(|(path, _)| !is_excused(path)) {
        for word in words {
            assert!(!code.contains(word), "{} has `{word}`", path.display());
        }
    }
}

#[test]
fn no_import_runs_upward() {
    let (layers, _) = layers();
    for (at, module) in layers.iter().enumerate() {
        let later = layers[at + 1..]
            .iter()
            .map(|later| format!("crate::{later}"));
        // A group of imports would hide one.
        assert_avoids(
            module,
            &Vec::from_iter(later.chain(["crate::{".into()])),
            |_| false,
        );
    }
}

#[test]
fn the_core_does_no_io_and_only_cli_has_clap() {
    let (layers, pure) = layers();
    let io = [
        "std::fs",
        "std::process",
        "std::env",
        "std::net",
        "println!",
        "io::std",
    ]
    .map(String::from);
    for module in &layers[..pure] {
        assert_avoids(module, &io, |_| false);
    }
    for module in layers.iter().filter(|&module| module != "cli") {
        assert_avoids(module, &["clap".into()], |_| false);
    }
}

#[test]
fn only_games_and_misconceptions_tell_one_game_from_another() {
    let tests = [
        "Board::",
        "layouts::",
        "family.name == \"",
        "family.name != ",
        "family.name {",
        "layout().name() == \"",
    ]
    .map(String::from);
    let is_misconception = |path: &Path| path.iter().any(|part| part == "diagnosis");
    for module in layers().0.iter().filter(|&module| module != "games") {
        assert_avoids(module, &tests, is_misconception);
    }
}

/// A kind of board has its own drawing, in `pieces/kinds`. Everything else asks for a game's traits.
#[test]
fn no_script_or_template_compares_the_name_of_a_game_or_a_board() {
    let name = r"(\b(shape|family|game)|\b(board|part|first)\.kind|topic\(\)|\.notation)";
    let comparison = r#"\s*([!=]==?|(not )?in|is \w+\()\s*[\[(]?["']"#;
    let compared = Regex::new(&format!("{name}{comparison}")).unwrap();
    for sample in [r#"shape in ["heaps"]"#, r#"board.kind !== "sum""#] {
        assert!(compared.is_match(sample));
    }
    let mut pending = Vec::from(["src/web", "templates"].map(|it| repository().join(it)));
    while let Some(path) = pending.pop() {
        if path.is_file() {
            let text = fs::read_to_string(&path).unwrap();
            let found = compared.find(&text);
            assert!(found.is_none(), "{}: {found:?}", path.display());
        } else if !path.ends_with("web/dist") && !path.ends_with("pieces/kinds") {
            pending.extend(path.read_dir().unwrap().map(|it| it.unwrap().path()));
        }
    }
}

#[test]
fn each_refusal_has_its_line_and_fills_every_slot_in_it() {
    let text = fs::read_to_string(repository().join("templates/web/refusals.txt")).unwrap();
    let code = layers().0.into_iter().flat_map(|module| sources(&module));
    let code: String = code.map(|(_, code)| code).collect();
    let call = Regex::new(r#"(?:refuse|worded)!\(\s*"([\w-]+)"([^;]*)"#).unwrap();
    let slot = Regex::new(r"\{(\w+)\}").unwrap();
    let lines = BTreeMap::from_iter(text.lines().filter_map(|line| line.split_once(" = ")));
    let mut unused = lines.clone();
    let mut from = 0;
    while let Some(found) = call.captures_at(&code, from) {
        let (key, values) = (&found[1], &found[2]);
        for name in slot.captures_iter(lines[key]) {
            let given = Regex::new(&format!(r",\s*{}\b", &name[1])).unwrap();
            assert!(given.is_match(values), "{key}: {}", &name[1]);
        }
        unused.remove(key);
        from = found.get(1).unwrap().end();
    }
    assert!(
        unused.keys().all(|key| key.starts_with("field-")),
        "{unused:?}"
    );
}
