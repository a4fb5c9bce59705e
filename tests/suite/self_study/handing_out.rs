//! The folder that `init` writes for a teacher's exercise.

use serde_json::Value;

use super::{SMALL_EXERCISE, Student};
use crate::support::run;

const FEW_GAMES: &str = "[[stages]]\nkind = 'dialogue'\npoints = 1\ncount = 2\n\
    [[stages]]\nkind = 'refuses-illegal'\npoints = 1\ncount = 7\n\
    [[stages]]\nkind = 'computer-strategy'\npoints = 1\ncount = 4\n";

/// What `watch` reports on the starter, once the teacher's computer is gone.
fn handed_out(exercise: &str, language: &str) -> Value {
    let (teacher, student) = (Student::new(), Student::new());
    teacher.saves("pebbles.toml", "subtraction = [2, 5]");
    teacher.saves("own.toml", &format!("version = 1\n{exercise}"));
    teacher
        .types(&format!("init own.toml --lang {language}"))
        .exits(0);
    for file in teacher.path("own").read_dir().unwrap() {
        let name = format!("own/{}", file.unwrap().file_name().display());
        let text = teacher.read(&name);
        assert!(!text.contains(teacher.folder.path().to_str().unwrap()));
        student.saves(&name, &text);
    }
    drop(teacher);
    let mut watch = student.command("watch --format json");
    run(watch.current_dir(student.path("own"))).exits(0).json()
}

/// The starter is right in all but its strategy.
#[track_caller]
fn fits(exercise: &str, language: &str) {
    let report = handed_out(exercise, language);
    assert_eq!(report["verdict"], "wrong-move", "{exercise}\n{report}");
    assert!(report["dialogue"].is_null(), "{exercise}\n{report}");
}

#[test]
fn a_folder_needs_neither_the_exercises_file_nor_the_games() {
    fits(SMALL_EXERCISE, "python");
    fits("title = 'Own'\ngame = 'pebbles.toml'", "python");
}

#[test]
fn a_function_starter_has_the_calls_names() {
    for call in [
        "pick(max, coins, true)",
        "Bot().pick(coins, max)",
        "train(5).pick(coins, max)",
    ] {
        fits(&format!("call = '{call}'\n{SMALL_EXERCISE}"), "python");
    }
    let exercise = format!("call = 'pick(coins)'\nentry = 'Nim.java'\n{SMALL_EXERCISE}");
    fits(&exercise, "java");
}

#[test]
fn a_console_starter_suits_a_whole_a_partial_or_an_empty_dialogue() {
    for (game, dialogue) in [
        ("takeaway", ""),
        ("nim misere", ""),
        ("takeaway max=3", "computer-move = 'robot nimmt {take}'"),
        ("takeaway max=3", "setup = ['{name}', '{coins}', '{first}']"),
        (
            "nim",
            "setup = ['{heaps}', '{first}']\nfirst-heap = 'A'\n\
             human-move = ['{heap}', '{take}']\ncomputer-move = 'row {heap} loses {take}'",
        ),
    ] {
        let exercise = format!("title = 'Own'\ngame = '{game}'\n[dialogue]\n{dialogue}\n");
        fits(&(exercise + FEW_GAMES), "python");
    }
}

#[test]
fn an_entry_that_cannot_be_written_is_refused() {
    let teacher = Student::new();
    for (entry, complaint) in [("Nim.java", "--lang"), ("../nim.py", "`entry`")] {
        teacher.saves("own.toml", &format!("entry = '{entry}'\n{SMALL_EXERCISE}"));
        teacher.types("init own.toml").refuses(complaint);
    }
    assert_eq!(teacher.path("").read_dir().unwrap().count(), 1);
}

#[test]
fn a_folder_has_the_preloads_that_its_languages_name() {
    let teacher = Student::new();
    teacher.saves("quick.py", "# Skips sleeps.\n");
    teacher.saves(
        "start.txt",
        "import sys\nfor _ in sys.stdin:\n    print(1, flush=True)\n",
    );
    teacher.saves(
        "languages.toml",
        "version = 1\n[languages.snake]\nname = 'Snake'\n\
         extensions = ['snake']\nrun = ['python3', '{entry}']\n\
         starter = 'start.txt'\npreload.files = { 'quick.py' = 'quick.py' }\n",
    );
    teacher
        .types("init takeaway --lang snake --languages languages.toml")
        .exits(0);
    let mut watch = teacher.command("watch --format json");
    let report = run(watch.current_dir(teacher.path("takeaway")))
        .exits(0)
        .json();
    assert_eq!(report["verdict"], "wrong-move", "{report}");

    let shared = format!("= '{}' }}", teacher.path("quick.py").display());
    let languages = std::fs::read_to_string(teacher.path("languages.toml")).unwrap();
    teacher.saves("shared.toml", &languages.replace("= 'quick.py' }", &shared));
    teacher
        .types("init nim --lang snake --languages shared.toml")
        .exits(0);
}
