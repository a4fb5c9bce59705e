//! Console games made for a human.

use std::fs::read_to_string;
use std::path::PathBuf;

use serde_json::{Value, json};

use crate::support::{Run, nim_check, repository, run, write};

fn fixture(name: &str) -> PathBuf {
    repository().join("tests/programs/dialogues").join(name)
}

/// A built-in exercise with fewer games, and with only the stages named, if any are.
fn short(name: &str, kinds: &[&str]) -> String {
    let text = read_to_string(repository().join(format!("exercises/programs/{name}.toml")));
    let text = text.unwrap();
    let mut parts = text.split("[[stages]]");
    let mut kept = parts.next().unwrap().to_owned();
    for stage in parts.filter(|it| kinds.is_empty() || kinds.iter().any(|kind| it.contains(kind))) {
        let count = match kinds {
            [] if stage.contains("refuses-illegal") => 7,
            [] => 2,
            _ => 10,
        };
        kept += &format!("[[stages]]\ncount = {count}{stage}");
    }
    kept
}

fn check(exercise: &str, arguments: &[&str]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let file = write(folder.path(), "exercise.toml", exercise);
    run(nim_check().arg("run").arg(file).args(arguments))
}

fn pile_with(exercise: &str, options: &[&str], habits: &str) -> Run {
    let program = fixture("pile.py");
    let mut arguments = options.to_vec();
    arguments.extend(["--", "python3", "-S", program.to_str().unwrap()]);
    arguments.extend(habits.split_whitespace());
    check(exercise, &arguments)
}

fn pile(exercise: &str, habits: &str) -> Value {
    pile_with(exercise, &["--format", "json"], habits).json()
}

#[test]
fn right_games_get_full_marks_in_any_language() {
    for (name, file) in [
        ("nim-game", "nim.c"),
        ("takeaway-game", "Takeaway.java"),
        ("takeaway-game", "takeaway.mjs"),
    ] {
        check(&short(name, &[]), &[fixture(file).to_str().unwrap()])
            .exits(0)
            .says("100 of 100");
    }
}

#[test]
fn right_games_get_full_marks_whatever_their_habits() {
    let takeaway = short("takeaway-game", &[]);
    let misere = takeaway.replace("game = \"takeaway\"", "game = \"takeaway misere\"");
    let own_start = takeaway
        .replace("game = \"takeaway\"", "game = \"takeaway max=3\"")
        .replace(", max = [2, 6]", "")
        .replace(
            r#"setup = ["{coins}", "{max}", "{first}"]"#,
            r#"start = "{coins} coins""#,
        );
    for (exercise, habits) in [
        (takeaway, "chatty sleeps"),
        (misere, "misere"),
        (own_start, "own-start"),
        (short("fibonacci-game", &[]), "fibonacci"),
        (short("takeaway-two-players", &[]), "two"),
    ] {
        pile_with(&exercise, &[], habits)
            .exits(0)
            .says("100 of 100");
    }
}

#[test]
fn each_illegal_move_that_is_accepted_is_named() {
    for (name, habits, tried) in [
        ("takeaway-game", "zero", "zero"),
        ("takeaway-game", "negative", "negative"),
        ("takeaway-game", "over-the-limit", "over-the-limit"),
        ("takeaway-game", "over-the-coins", "over-the-coins"),
        (
            "fibonacci-game",
            "fibonacci over-the-coins",
            "over-the-coins",
        ),
        ("fibonacci-game", "fibonacci whole-pile", "whole-pile"),
        ("takeaway-two-players", "two zero", "zero"),
        (
            "takeaway-two-players",
            "two over-the-coins",
            "over-the-coins",
        ),
    ] {
        let report = pile(&short(name, &["refuses-illegal"]), habits);
        assert_eq!(report["dialogue"]["problem"], "accepts-illegal", "{habits}");
        assert_eq!(report["dialogue"]["tried"], tried, "{habits}");
        assert_eq!(report["verdict"], "illegal-move");
        assert!(report["score"].as_u64() > Some(0), "{habits}");
    }
}

#[test]
fn a_missing_or_empty_heap_must_be_refused() {
    let source = read_to_string(fixture("nim.c")).unwrap();
    let folder = tempfile::tempdir().unwrap();
    for (switch, words) in [
        ("EMPTY_HEAPS", "an empty heap"),
        ("HEAP_NUMBERS", "names a heap"),
    ] {
        let source = source.replace(&format!("{switch} 1"), &format!("{switch} 0"));
        let file = write(folder.path(), "nim.c", source);
        let exercise = short("nim-game", &["refuses-illegal"]).replace("count = 10", "count = 21");
        check(&exercise, &[file.to_str().unwrap()])
            .exits(1)
            .says("let an illegal move count as a turn")
            .says(words);
    }
}

#[test]
fn an_empty_heap_must_leave_a_way_back() {
    let game = "heaps = [int(size) for size in input('Heaps? ').split()]
is_mine = input('First? ') != 'y'
while any(heaps):
    heap, take = heaps.index(max(heaps)) + 1, 1
    if is_mine:
        print('Computer takes 1 from heap', heap)
    else:
        while not 1 <= (heap := int(input('Which heap? '))) <= len(heaps):
            pass
        while not 1 <= (take := int(input('How many? '))) <= heaps[heap - 1] and STAYS:
            pass
    if 1 <= take <= heaps[heap - 1]:
        heaps[heap - 1] -= take
        is_mine = not is_mine
print('You win!' if is_mine else 'Computer wins!')";
    let folder = tempfile::tempdir().unwrap();
    let exercise = short("nim-game", &["refuses-illegal"]).replace("count = 10", "count = 21");
    let checked = |stays| {
        let file = write(folder.path(), "nim.py", game.replace("STAYS", stays));
        check(&exercise, &[file.to_str().unwrap(), "--format", "json"]).json()
    };
    let trapped = checked("True");
    assert_eq!(
        trapped["dialogue"]["problem"], "traps-at-empty-heap",
        "{trapped}"
    );
    assert_eq!(trapped["stages"][0]["status"], "failed");
    let freed = checked("(take != 0 or heaps[heap - 1])");
    assert_eq!(freed["stages"][0]["status"], "passed", "{freed}");
}

#[test]
fn two_questions_in_the_same_words_are_pointed_out() {
    let source = read_to_string(fixture("nim.c")).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let file = write(
        folder.path(),
        "nim.c",
        source.replace("Sticks from that row", "Row"),
    );
    check(
        &short("nim-game", &["refuses-illegal"]),
        &[file.to_str().unwrap()],
    )
    .exits(1)
    .says("cannot tell your two questions apart");
}

#[test]
fn a_dialogue_and_a_function_are_graded_together() {
    let exercise = short("takeaway-project", &["\"dialogue\"", "sampled-positions"]);
    let source =
        read_to_string(repository().join("exercises/solutions/takeaway-project.py")).unwrap();
    let folder = tempfile::tempdir().unwrap();
    for (right, wrong, statuses) in [
        ("or 1", "or 1", ["passed", "passed"]),
        ("or 1", "or 1 if coins < 50 else 1", ["passed", "failed"]),
        ("Computer takes", "Minus", ["failed", "passed"]),
    ] {
        let file = write(folder.path(), "game.py", source.replace(right, wrong));
        let report = check(&exercise, &[file.to_str().unwrap(), "--format", "json"]).json();
        assert_eq!(
            [0, 1].map(|at| &report["stages"][at]["status"]),
            statuses,
            "{report}"
        );
    }
}

#[test]
fn other_lapses_are_told_apart() {
    for (name, stage, habits, problem) in [
        (
            "fibonacci-game",
            "accepts-legal",
            "fibonacci refuses-the-limit",
            "refuses-legal",
        ),
        (
            "takeaway-two-players",
            "accepts-legal",
            "two refuses-the-limit",
            "refuses-legal",
        ),
        (
            "takeaway-two-players",
            "announces-winner",
            "two wrong-winner",
            "wrong-winner",
        ),
        (
            "takeaway-game",
            "announces-winner",
            "wrong-winner",
            "wrong-winner",
        ),
        (
            "takeaway-game",
            "announces-winner",
            "no-winner",
            "no-winner",
        ),
        (
            "takeaway-game",
            "refuses-illegal",
            "quits",
            "stops-at-illegal",
        ),
    ] {
        let report = pile(&short(name, &[stage]), habits);
        assert_eq!(report["dialogue"]["problem"], problem, "{habits}");
        assert_eq!(report["stages"][0]["status"], "failed", "{habits}");
    }
}

#[test]
fn a_legal_random_computer_earns_a_modest_and_steady_share() {
    let exercise = short("takeaway-game", &[]).replace(
        "count = 2\nkind = \"computer-strategy\"",
        "count = 16\nkind = \"computer-strategy\"",
    );
    let report = pile(&exercise, "random");
    assert!(
        (30..=45).contains(&report["score"].as_u64().unwrap()),
        "{report}"
    );
    assert_eq!(report["verdict"], "wrong-move");
    assert_eq!(report["counterexample"]["confirmed"], true);
    assert!(report["lost_game"].is_object());
    assert_eq!(report, pile(&exercise, "random"));

    let line = report["counterexample"]["input"].as_str().unwrap();
    pile_with(&exercise, &["--position", line], "random").exits(1);
    pile_with(&exercise, &["--position", line], "").exits(0);
}

#[test]
fn the_computers_mistakes_are_diagnosed() {
    let exercise =
        short("takeaway-game", &["computer-strategy"]).replace("count = 10", "count = 24");
    for (habit, verdict, id) in [
        ("zero-when-lost", "illegal-move", "takes-zero-when-lost"),
        ("crashes-when-lost", "crash", "gives-up-when-lost"),
    ] {
        let report = pile(&exercise, habit);
        assert_eq!(report["verdict"], verdict);
        assert_eq!(report["diagnosis"]["id"], id);
    }
}

#[test]
fn a_hang_or_a_flood_ends_the_grading() {
    let exercise = short("takeaway-game", &[]) + "[limits]\nmove-seconds = 0.5\n";
    for (habit, verdict) in [("hangs", "timeout"), ("floods", "bad-output")] {
        let report = pile(&exercise, habit);
        assert_eq!(report["verdict"], verdict);
        assert_eq!(report["questions"], 1);
    }
}

#[test]
fn unknown_wording_is_shown_with_what_was_expected() {
    let exercise = short("takeaway-game", &[]);
    pile_with(&exercise, &[], "german")
        .exits(1)
        .says("found no move")
        .says("You first? | >>> ")
        .says("Der Rechner nimmt")
        .says("computer|cpu|I take*");
    let lapse = &pile(&exercise, "german")["dialogue"];
    assert_eq!(
        lapse["transcript"][0],
        json!({ "typed": false, "text": "Coins:" })
    );
    let hidden = pile_with(
        &exercise,
        &["--feedback", "score", "--format", "json"],
        "german",
    );
    assert!(hidden.json()["dialogue"].is_null());
}

#[test]
fn a_bad_dialogue_is_pointed_at() {
    let exercise = short("takeaway-game", &[]);
    for (right, wrong, message) in [
        ("grab* {take}", "grab* {taek}", "`take`"),
        ("grab* {take}", r"grab* (\\d+)", "cannot be in a pattern"),
        ("grab* {take}", "grab*", "`computer-move` needs `{take}`"),
        ("\"{max}\", ", "", "must type `{max}`"),
        ("\"{coins}\"", "\"{heaps}\"", "`setup`"),
    ] {
        pile_with(&exercise.replace(right, wrong), &[], "").refuses(message);
    }
}
