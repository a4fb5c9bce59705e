//! `nim-check list` and `run`, from the command line.

use serde_json::json;

use crate::support::{Run, nim_check, repository, run, write};

fn check(line: &str) -> Run {
    run(nim_check()
        .args(line.split(' '))
        .current_dir(repository().join("tests/players")))
}

#[test]
fn a_right_program_gets_full_marks() {
    let report = check("run nim nim.py --format json").exits(0).json();
    assert_eq!(
        [&report["version"], &report["score"], &report["max_score"]],
        [1, 100, 100]
    );
    assert_eq!(
        [&report["exercise"], &report["verdict"]],
        ["nim", "correct"]
    );
    assert!(report["questions"].as_u64().unwrap() > 4676);
    assert!(report["counterexample"].is_null() && report["diagnosis"].is_null());
}

#[test]
fn a_wrong_program_is_shown_a_lost_game_and_its_smallest_mistake() {
    check("run nim -- python3 nim.py wrong")
        .exits(1)
        .says("could have won, and lost")
        .says("<-- went wrong");
    let report = || {
        check("run nim --format json --seed 9 -- python3 nim.py wrong")
            .exits(1)
            .json()
    };
    let first = report();
    let example = &first["counterexample"];
    assert_eq!(
        [&first["verdict"], &example["input"], &example["answer"]],
        ["wrong-move", "1 2", "2 2"]
    );
    assert_eq!(example["winning_moves"], json!(["2 1"]));
    assert_eq!(first, report());
}

#[test]
fn every_game_has_an_exercise_under_both_endings() {
    let listing = check("list --format json").exits(0).json();
    let exercises = listing["exercises"].as_array().unwrap();
    for game in ["nim", "takeaway", "half", "fibonacci", "strip", "sliding"] {
        for name in [game.to_owned(), format!("{game}-misere")] {
            let exercise = exercises
                .iter()
                .find(|exercise| exercise["name"] == name)
                .unwrap();
            assert_eq!(exercise["max_score"], 100);
        }
    }
    check("list").says("nim-misere");
}

#[test]
fn a_teachers_file_sets_the_stages_and_its_mistakes_are_pointed_at() {
    let folder = tempfile::tempdir().unwrap();
    let file = "title = \"Two heaps\"\ngame = \"nim\"\n[[stages]]\nkind = \"every-position\"\npoints = 7\n\
                positions = [{ heaps = [2, 2], coins = [1, 3] }]\n";
    let grade = |text: &str| {
        let exercise = write(folder.path(), "two.toml", text);
        run(nim_check()
            .arg("run")
            .arg(exercise)
            .arg(repository().join("tests/players/nim.py")))
    };
    grade(file)
        .exits(0)
        .says("7 of 7 points")
        .says("9 of 9 positions");
    grade(&file.replace("points", "pionts"))
        .refuses("two.toml:5: unknown key `pionts`; did you mean `points`?");
    grade(&file.replace("[1, 3]", "[3, 1]")).refuses("the smaller number comes first");
    grade(&file.replace("[1, 3]", "[1, 9999]")).refuses("too many to list");
    grade(&file.replace("\"nim\"", "\"half\"")).refuses("half has no `heaps`");
    grade(&format!("{file}[limits]\nmove-seconds = -1\n"))
        .refuses("`move-seconds` must lie between");
}

#[test]
fn slips_on_the_command_line_are_explained() {
    check("run nmi nim.py").refuses("did you mean `nim`?");
    check("run nim.py nim").refuses("the exercise comes before the program");
    check("run nim nosuch.py").refuses("there is no file or folder nosuch.py");
    let report = check("run nim --format json -- no-such-program")
        .refuses("not graded")
        .json();
    assert_eq!(
        [&report["verdict"], &report["score"]],
        [&json!("grader-error"), &json!(null)]
    );
}
