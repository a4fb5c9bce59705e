//! Every starter runs and falls short, and every model solution is right.

use serde_json::Value;

use super::{Student, solution};
use crate::support::repository;

fn ladder() -> Vec<Value> {
    let listing = Student::new().types("list --format json").exits(0).json();
    listing["exercises"].as_array().unwrap().clone()
}

fn names() -> Vec<String> {
    let name = |exercise: &Value| exercise["name"].as_str().unwrap().to_owned();
    ladder().iter().map(name).collect()
}

/// Each console game starts the program anew, so a starter plays only a few.
fn with_few_console_games(exercise: &str) -> String {
    let file = repository().join(format!("exercises/programs/{exercise}.toml"));
    let text = std::fs::read_to_string(file).unwrap();
    // Rust's random numbers cannot be seeded, and with few games its computer may never be smart.
    let strategy_games = if exercise == "half-smart-game" { 12 } else { 4 };
    [
        ("dialogue", 2),
        ("accepts-legal", 3),
        ("refuses-illegal", 7),
        ("announces-winner", 2),
        ("chooses-who-starts", 4),
        ("computer-strategy", strategy_games),
    ]
    .iter()
    .fold(text, |text, (kind, count)| {
        let line = format!("kind = \"{kind}\"\n");
        text.replace(&line, &format!("{line}count = {count}\n"))
    })
}

fn starter_falls_short(exercise: &str, language: &str) {
    let student = Student::new();
    student
        .types(&format!("init {exercise} --lang {language}"))
        .exits(0);
    student.saves("short.toml", &with_few_console_games(exercise));
    let graded = student.types(&format!("run short.toml {exercise} --format json"));
    let report = graded.json();
    let stages = report["stages"].as_array().unwrap().iter();
    let failed = stages.filter(|stage| stage["status"] != "passed");
    let failed: Vec<_> = failed
        .map(|stage| stage["kind"].as_str().unwrap())
        .collect();
    let context = format!("{exercise} in {language}: {report}");
    match exercise {
        "random-player" => assert_eq!(failed, ["legal"], "{context}"),
        "takeaway-two-players" | "takeaway-named-players" => {
            assert_eq!(failed, ["refuses-illegal"], "{context}");
        }
        _ => {
            assert_eq!(report["verdict"], "wrong-move", "{context}");
            let is_strategy = |kind: &&str| {
                ["opponent", "position", "strategy", "starts"]
                    .iter()
                    .any(|word| kind.contains(word))
            };
            assert!(failed.iter().all(is_strategy), "{context}");
        }
    }
    graded.exits(1);
}

#[test]
fn each_rung_has_its_own_place_a_task_hints_and_a_lesson() {
    let ladder = ladder();
    assert!(ladder.len() >= 12);
    assert_eq!(ladder[0]["name"], "random-player");
    assert!(ladder.is_sorted_by(|one, next| one["rung"].as_u64() < next["rung"].as_u64()));
    for exercise in ladder {
        let [name, lesson] = ["name", "lesson"].map(|key| exercise[key].as_str().unwrap());
        let file = repository().join(format!("exercises/programs/{name}.toml"));
        let keys: toml::Table = std::fs::read_to_string(file).unwrap().parse().unwrap();
        assert!(!keys["task"].as_str().unwrap().is_empty(), "{name}");
        assert!(keys["hints"].as_array().unwrap().len() >= 2, "{name}");
        assert_eq!(exercise["max_score"], 100, "{name}");
        assert!(
            repository().join(format!("book/src/{lesson}.md")).is_file(),
            "{name}"
        );
    }
}

#[test]
fn every_model_solution_gets_full_marks_and_the_ladder_ends() {
    let student = Student::new();
    for name in names() {
        assert_eq!(student.types("list --format json").json()["next"], *name);
        student.saves("player.py", &solution(&name));
        let graded = student.types(&format!("run {name} player.py --format json"));
        let report = graded.exits(0).json();
        assert_eq!(report["score"], 100, "{name}");
        assert!(report["diagnosis"].is_null(), "{name}");
    }
    assert!(student.types("list --format json").json()["next"].is_null());
}

#[test]
fn model_solutions_are_not_built_in() {
    let program = std::fs::read(env!("CARGO_BIN_EXE_nim-check")).unwrap();
    let program = String::from_utf8_lossy(&program);
    assert!(program.contains("exercises/programs/nim.toml"));
    assert!(!program.contains(include_str!("../../../exercises/solutions/nim.py")));
}

#[test]
fn every_python_starter_falls_short() {
    for name in names() {
        starter_falls_short(&name, "python");
    }
}

fn each_shape_falls_short(language: &str) {
    for exercise in [
        "random-player",
        "half",
        "nim",
        "strip",
        "takeaway-named-players",
        "takeaway-chooser",
        "half-smart-game",
        "fibonacci-game",
        "nim-game",
    ] {
        starter_falls_short(exercise, language);
    }
}

#[test]
fn java_starters_fall_short() {
    each_shape_falls_short("java");
}

#[test]
fn c_starters_fall_short() {
    each_shape_falls_short("c");
}

#[test]
fn cpp_starters_fall_short() {
    each_shape_falls_short("cpp");
}

#[test]
fn javascript_starters_fall_short() {
    each_shape_falls_short("javascript");
}

#[test]
fn rust_starters_fall_short() {
    each_shape_falls_short("rust");
}
