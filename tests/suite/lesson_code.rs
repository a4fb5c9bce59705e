//! The programs that the lessons show do what the lessons say.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use crate::support::{Run, nim_check, repository, run, write};

const FORMULA: &str = "(coins - 1) % (most + 1)";

fn program(name: &str) -> PathBuf {
    repository().join("book/src/code").join(name)
}

/// A lesson's program with the change that one of its problems describes.
fn edited(folder: &Path, name: &str, from: &str, to: &str) -> PathBuf {
    let source = fs::read_to_string(program(name)).unwrap();
    assert!(source.contains(from), "no {from:?} in {name}");
    write(folder, name, source.replace(from, to))
}

fn grade(exercise: &str, file: &Path) -> Value {
    run(nim_check()
        .args(["run", "--format", "json", exercise])
        .arg(file))
    .json()
}

fn chart(file: &Path) -> Vec<String> {
    let printed = run(Command::new("python3").arg(file).arg("chart")).exits(0);
    printed.stdout.lines().map(String::from).collect()
}

fn play_game(typed: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let input = File::open(write(folder.path(), "typed", typed)).unwrap();
    run(Command::new("python3").arg(program("game.py")).stdin(input)).exits(0)
}

#[test]
fn the_random_player_passes_two_stages_and_falls_short() {
    for name in ["random_player.py", "random_player.js"] {
        let report = grade("takeaway-misere", &program(name));
        for (index, kind) in ["protocol", "legal"].into_iter().enumerate() {
            let stage = &report["stages"][index];
            assert_eq!([&stage["kind"], &stage["status"]], [kind, "passed"]);
        }
        assert_eq!(report["verdict"], "wrong-move");
        assert!(report["score"].as_f64().unwrap() < 100.0);
        assert!(report["counterexample"]["winning_moves"][0].is_string());
    }
}

#[test]
fn the_strategy_and_the_strip_program_score_100() {
    for (exercise, name) in [
        ("takeaway-misere", "strategy_player.py"),
        ("takeaway-misere", "strategy_player.js"),
        ("strip", "strip_player.py"),
    ] {
        assert_eq!(grade(exercise, &program(name))["score"], 100, "{name}");
    }
}

#[test]
fn forgetting_the_last_coin_plays_the_other_ending() {
    let folder = tempfile::tempdir().unwrap();
    let slip = "coins % (most + 1)";
    let file = edited(folder.path(), "strategy_player.py", FORMULA, slip);
    assert_eq!(grade("takeaway-misere", &file)["verdict"], "wrong-move");
    assert_eq!(grade("takeaway", &file)["score"], 100);
}

#[test]
fn the_strip_program_prints_the_articles_table() {
    let table = repository().join("tests/data/bent-strip-p-positions.txt");
    let table = fs::read_to_string(table).unwrap();
    let listed: Vec<_> = table.lines().filter(|row| !row.starts_with('#')).collect();
    assert_eq!(chart(&program("strip_player.py")), listed);
}

#[test]
fn the_strip_program_without_corners_changes_three_labels() {
    let folder = tempfile::tempdir().unwrap();
    let bent = chart(&program("strip_player.py"));
    let straight = chart(&edited(folder.path(), "strip_player.py", "[5, 6]", "[]"));
    let mut changed: Vec<_> = bent.iter().chain(&straight).collect();
    changed.retain(|row| bent.contains(row) != straight.contains(row));
    changed.sort();
    assert_eq!(changed, ["5 6 10", "5 6 7", "5 6 8"]);
}

#[test]
fn the_game_refuses_illegal_moves_and_punishes_a_slip() {
    let game = play_game("two\n0\n4\n\n1\n1\n1\n1\n1\n").says("I win!");
    assert_eq!(game.stdout.matches("not allowed").count(), 4);
}

#[test]
fn the_game_in_javascript_does_the_same() {
    let script = "const typed = ['two', '0', '4', '', '1', '1', '1', '1', '1'];
        globalThis.prompt = () => typed.shift();
        require(process.argv[1]);";
    let game = run(Command::new("node")
        .args(["-e", script])
        .arg(program("game.js")));
    let game = game.exits(0).says("I win!");
    assert_eq!(game.stdout.matches("not allowed").count(), 4);
}
