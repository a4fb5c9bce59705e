use std::fs;

use serde_json::{Value, json};

use super::{SMALL_EXERCISE, Student, solution};
use crate::support::{run, write};

fn student() -> Student {
    let student = Student::new();
    student.saves("right.py", &solution("random-player"));
    student.saves("wrong.py", "while True: print(input().split()[1])");
    student
}

fn best_of_first(student: &Student) -> Value {
    student.types("list --format json").exits(0).json()["exercises"][0]["best_score"].take()
}

#[test]
fn the_best_score_is_kept_outside_the_students_folder() {
    let student = student();
    assert!(best_of_first(&student).is_null());
    let report = student
        .types("run random-player wrong.py --format json")
        .exits(1)
        .json();
    assert_eq!(best_of_first(&student), report["score"]);
    student.types("run Random-Player right.py").exits(0);
    student.types("run random-player wrong.py").exits(1);
    student
        .types("list")
        .says("done 100 random-player")
        .says("next - takeaway-3-misere");
    assert_eq!(student.path("").read_dir().unwrap().count(), 2);
}

#[test]
fn one_position_or_a_teachers_file_counts_for_nothing() {
    let student = student();
    run(student
        .command("run random-player right.py --position")
        .arg("2 5"))
    .exits(0);
    student.saves("random-player.toml", SMALL_EXERCISE);
    student.types("run random-player.toml wrong.py").exits(1);
    assert_eq!(student.data.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_file_that_cannot_be_used_is_left_alone_and_grading_goes_on() {
    let student = student();
    for (content, complaint) in [
        ("{\"version\": 1, \"best_sc", "is damaged"),
        ("[]", "is damaged"),
        ("{\"version\": 2}", "newer release"),
    ] {
        let file = write(student.data.path(), "progress.json", content);
        for command in ["run random-player right.py", "list"] {
            let stderr = student.types(command).exits(0).stderr;
            assert!(stderr.contains(complaint), "{stderr}");
        }
        assert_eq!(fs::read_to_string(file).unwrap(), content);
    }
    let mut command = student.command("run random-player right.py");
    let graded = run(command.env("NIM_CHECK_DATA", student.path("wrong.py"))).exits(0);
    assert!(graded.stderr.contains("not saved"), "{graded:?}");
}

#[test]
fn a_save_keeps_what_it_does_not_know() {
    let student = student();
    let mut saved = json!({ "version": 1, "best_scores": { "other": 7 }, "streak": 3 });
    let file = write(student.data.path(), "progress.json", saved.to_string());
    student.types("run random-player right.py").exits(0);
    saved["best_scores"]["random-player"] = 100.into();
    assert_eq!(
        serde_json::from_slice::<Value>(&fs::read(file).unwrap()).unwrap(),
        saved
    );
}
