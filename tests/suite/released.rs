//! What users stored with b5298eb still opens, whole.

use std::fs::{self, File};
use std::path::Path;

use serde_json::{Value, json};
use tempfile::TempDir;
use zip::ZipArchive;

use crate::support::{Run, copy_folder, nim_check, nim_course, repository, run, write};

struct Stored(TempDir);

impl Stored {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        copy_folder(&repository().join("tests/released/b5298eb"), folder.path());
        Self(folder)
    }

    /// With the teacher's copy of the course around the files, so that its templates apply.
    fn in_their_course() -> Self {
        let stored = Self::new();
        let zip = File::open(stored.path().join("course.zip")).unwrap();
        let mut zip = ZipArchive::new(zip).unwrap();
        zip.extract(stored.path()).unwrap();
        stored
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path().join(name)).unwrap()
    }

    fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    fn course(&self, line: &str) -> Run {
        run(nim_course().current_dir(self.path()).args(line.split(' ')))
    }

    fn check(&self, line: &str) -> Run {
        run(nim_check()
            .current_dir(self.path())
            .env("NIM_CHECK_DATA", "scores")
            .args(line.split(' ')))
    }
}

/// A later release may add fields, but none may go or change.
#[track_caller]
fn assert_keeps(old: &Value, new: &Value) {
    match (old, new) {
        (Value::Object(old), _) => old.iter().for_each(|(key, old)| {
            let new = new.get(key).unwrap_or_else(|| panic!("no {key} in {new}"));
            assert_keeps(old, new);
        }),
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            (old.iter().zip(new)).for_each(|(old, new)| assert_keeps(old, new));
        }
        _ => assert_eq!(old, new),
    }
}

#[test]
fn a_game_file_and_a_set() {
    let stored = Stored::new();
    let solved = stored.course("solve game.toml --format json").json();
    assert_eq!(solved["winning_moves"][0]["move"], "1 4");
    write(stored.path(), "book/book.toml", "");
    write(stored.path(), "book/src/SUMMARY.md", "- [A](a.md)\n");
    write(stored.path(), "book/src/a.md", "{{#nim exercises set}}\n");
    for name in ["set.toml", "game.toml"] {
        let text = stored.read(name);
        write(stored.path(), &format!("exercises/sets/{name}"), text);
    }
    stored.course("build").exits(0);
    let page = stored.read("site/a.html");
    assert_eq!(page.matches("class=\"nim-question\"").count(), 2);
}

#[test]
fn an_assignment_deals_the_same_sheets() {
    let stored = Stored::new();
    let line = "assign assignment.toml --roster roster.csv --out again";
    stored.course(line).exits(0);
    assert_keeps(
        &stored.json("homework/assignment.json"),
        &stored.json("again/assignment.json"),
    );
}

#[test]
fn saved_answers_and_hand_marks_give_the_same_grades() {
    for stored in [Stored::new(), Stored::in_their_course()] {
        let results = stored.json("homework/marks/results.json");
        let grades = stored.read("homework/marks/grades.csv");
        assert!(grades.contains("007,Zoë A,5.5,7"));
        stored.course("mark homework answers").exits(0);
        assert_keeps(&results, &stored.json("homework/marks/results.json"));
        assert_eq!(stored.read("homework/marks/grades.csv"), grades);
    }
}

#[test]
fn a_graded_class_with_its_exercise_and_languages() {
    for stored in [Stored::new(), Stored::in_their_course()] {
        let mut results = stored.json("graded/results.json");
        let line = "class exercise.toml programs --languages languages.toml --out graded";
        stored.check(&format!("{line} --allow-unconfined")).exits(0);
        for student in results["students"].as_array_mut().unwrap() {
            // These depend on the system, or are ours to improve.
            let result = student["result"].as_object_mut().unwrap();
            for key in ["confinement", "diagnosis", "questions"] {
                result.remove(key);
            }
        }
        assert_keeps(&results, &stored.json("graded/results.json"));
    }
}

#[test]
fn an_autograders_settings() {
    let stored = Stored::new();
    let program = stored.read("programs/007.snake");
    write(stored.path(), "submission/player.py", program);
    let graded = stored.check("autograde autograder submission --allow-unconfined");
    assert_eq!(graded.exits(0).json()["score"], 100);
}

#[test]
fn best_scores_and_a_replay_code() {
    let stored = Stored::new();
    let listed = stored.check("list --format json").json();
    let mut exercises = listed["exercises"].as_array().unwrap().iter();
    let nim = exercises.find(|it| it["name"] == "nim").unwrap();
    assert_eq!(nim["best_score"], 100);
    let code = stored.read("replay-code.txt");
    let verified = stored.course(&format!("verify {} --format json", code.trim()));
    assert_keeps(&json!({ "verified": true, "won": true }), &verified.json());
}

#[test]
fn a_teachers_copy_builds_with_its_edits() {
    let stored = Stored::in_their_course();
    stored.course("build").exits(0);
    let page = stored.read("site/many-heaps.html");
    assert!(page.contains("number of shells") && page.contains("Our solution"));
    for lesson in ["grundy-values", "periods"] {
        let page = stored.read(&format!("site/{lesson}.html"));
        let lesson_text = page.split("<main>").nth(1).unwrap();
        assert!(lesson_text.contains("fill=\"#44aa99\""), "{lesson}");
    }
}

#[test]
fn a_teachers_templates_word_the_commands() {
    let stored = Stored::in_their_course();
    stored.course("solve nim 3 4 5").says("number of shells");
    let line = "assign many-heaps --variants 2 --out sheets";
    stored.course(line).exits(0);
    assert!(stored.read("sheets/keys/solutions.html").contains("shells"));
    stored
        .check("run exercise.toml programs/12.snake --languages languages.toml")
        .exits(1)
        .says("The tiniest position that it got wrong");
    for exercise in ["nim", "nim-game", "graph", "sum", "subtraction"] {
        for language in ["python", "c", "cpp", "java", "javascript", "rust"] {
            let line = format!("init {exercise} --lang {language} --out {exercise}-{language}");
            stored.check(&line).exits(0);
        }
    }
    assert!(stored.read("sum-python/player.py").contains("You get"));
}

#[test]
fn a_teachers_starter_may_replace_or_include_the_general_one() {
    let stored = Stored::new();
    write(stored.path(), "book/book.toml", "");
    let including = "# Ours\n{% include 'starters/any/python.txt' %}";
    write(stored.path(), "templates/starters/python.txt", including);
    write(stored.path(), "templates/starters/any/c.txt", "// Ours");
    for (exercise, language, file, is_ours, has_function) in [
        ("kayles", "python", "player.py", true, true),
        ("kayles", "c", "player.c", true, false),
        ("nim", "c", "player.c", false, true),
    ] {
        let out = format!("{exercise}-{language}");
        let line = format!("init {exercise} --lang {language} --out {out}");
        stored.check(&line).exits(0);
        let starter = stored.read(&format!("{out}/{file}"));
        assert_eq!(starter.contains("Ours"), is_ours, "{starter}");
        assert_eq!(starter.contains("choose("), has_function, "{starter}");
    }
}
