//! `nim-check tournament`.

use std::fs;
use std::path::Path;

use serde_json::Value;
use tempfile::tempdir;

use crate::support::{Run, nim_check, run, write};

fn player(answer: &str) -> String {
    format!(
        "import random\nrandom.seed(1)\nwhile True:\n    coins, most = map(int, input().split())\n    print({answer})\n"
    )
}

fn play(folder: &Path, exercise: &str, more: &[&str]) -> Run {
    run(nim_check()
        .current_dir(folder)
        .args([
            "tournament",
            exercise,
            "class",
            "--out",
            "cup",
            "--allow-unconfined",
        ])
        .args(more))
}

fn row<'a>(results: &'a Value, id: &str) -> &'a Value {
    results["standings"]
        .as_array()
        .unwrap()
        .iter()
        .find(|row| row["id"] == id)
        .unwrap()
}

#[test]
fn broken_programs_forfeit_and_the_jobs_change_nothing() {
    let folder = tempdir().unwrap();
    let root = folder.path();
    let perfect = player("coins % (most + 1) or 1");
    let programs = [
        ("best.py", perfect.clone()),
        ("twin.py", perfect),
        ("dice.py", player("random.randint(1, min(coins, most))")),
        ("greedy.py", player("min(coins, most)")),
        ("one.py", player("1")),
        ("gives-up.py", player("coins % (most + 1) or exit(1)")),
        ("markup.py", player("'<img src=x'")),
        ("syntax.py", "def (".to_owned()),
        ("R&D/essay.txt", String::new()),
    ];
    for (name, program) in programs {
        write(root, &format!("class/{name}"), program);
    }
    let results = play(root, "takeaway", &["-j", "1", "--format", "json"])
        .exits(0)
        .json();
    let page = fs::read_to_string(root.join("cup/tournament.html")).unwrap();
    play(root, "takeaway", &[]).refuses("--force");
    play(root, "takeaway", &["-j", "8", "--force"])
        .exits(0)
        .says("Withdrawn.");
    let again: Value =
        serde_json::from_slice(&fs::read(root.join("cup/tournament.json")).unwrap()).unwrap();
    assert_eq!(results, again);

    // Two perfect players split their games, since each gets both sides of every start.
    let best = row(&results, "best");
    assert_eq!([&best["place"], &row(&results, "twin")["place"]], [1, 1]);
    assert_eq!(best["wins_against"][1], 4);
    assert!(row(&results, "one")["place"].as_u64() > Some(2));
    assert_eq!(row(&results, "gives-up")["withdrawn"], false);
    assert_eq!(row(&results, "gives-up")["forfeit"]["verdict"], "crash");
    for (id, verdict) in [
        ("markup", "bad-output"),
        ("syntax", "compile-error"),
        ("R&D", "no-program"),
    ] {
        let row = row(&results, id);
        assert_eq!(row["forfeit"]["verdict"], verdict);
        assert_eq!([&row["wins"], &row["forfeits"], &row["place"]], [0, 64, 7]);
    }
    assert!(page.contains("R&amp;D") && page.contains("&lt;img") && !page.contains("<img"));
    assert!(page.contains("class=\"replay\""));
}

#[test]
fn a_program_that_hangs_later_is_withdrawn() {
    let folder = tempdir().unwrap();
    let root = folder.path();
    let exercise = include_str!("../../exercises/programs/takeaway.toml");
    let (head, rest) = exercise.split_once("[limits]").unwrap();
    let stages = &rest[rest.find("[[stages]]").unwrap()..];
    write(
        root,
        "quick.toml",
        format!("{head}[limits]\nmove-seconds = 0.3\nstart-seconds = 1\n{stages}"),
    );
    write(root, "class/one.py", player("1"));
    write(
        root,
        "class/stuck.py",
        player("1 if coins > 2 else all(iter(lambda: 1, 0))"),
    );
    let results = play(root, "quick.toml", &["--format", "json"])
        .exits(0)
        .json();
    assert_eq!(row(&results, "stuck")["withdrawn"], true);
    assert_eq!(row(&results, "stuck")["forfeit"]["verdict"], "timeout");
    assert_eq!(row(&results, "one")["wins"], 8);
}

#[test]
fn a_tournament_needs_two_players_of_the_protocol() {
    let folder = tempdir().unwrap();
    write(folder.path(), "class/one.py", player("1"));
    play(folder.path(), "takeaway", &[]).refuses("from 2 to 500");
    play(folder.path(), "nim-game", &[]).refuses("console game");
}
