//! `nim-check class`: what it writes, and that it is fair and durable.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

use crate::support::{Run, nim_check, run, write};

const EXERCISE: &str = "title = 'Quick'\ngame = 'takeaway'\nlesson = 'one-pile'\n[limits]\nmove-seconds = 0.5\nstart-seconds = 1\n\
    [[stages]]\nkind = 'protocol'\npoints = 2\npositions = [{ coins = [4, 9], max = [3, 3] }]\n\
    [[stages]]\nkind = 'every-position'\npoints = 18\npositions = [{ coins = [1, 40], max = [1, 6] }]\n";

fn player(take: &str) -> String {
    format!(
        "import sys\nfor line in sys.stdin:\n    n, m = map(int, line.split())\n    print({take})\n"
    )
}

fn class_of(students: &[(&str, String)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), "quick.toml", EXERCISE);
    for (name, program) in students {
        write(folder.path(), &format!("in/{name}"), program);
    }
    folder
}

fn mixed_class() -> TempDir {
    class_of(&[
        ("ada.py", player("n % (m + 1) or 1")),
        ("bo/src/main.py", player("n % m or 1")),
        ("cy.py", player("n % m or 1")),
        ("<b>di.py", player("n % (m + 1)")),
        ("ed.py", "while True: pass\n".into()),
        ("flo.py", "def (\n".into()),
        ("gus.txt", "Sorry, no program.".into()),
    ])
}

fn command(folder: &Path, out: &str) -> Command {
    let mut command = nim_check();
    command
        .args(["class", "quick.toml", "in", "--out", out])
        .current_dir(folder);
    command
}

fn grade(folder: &Path, out: &str, more: &[&str]) -> Run {
    run(command(folder, out).args(more)).exits(0)
}

fn read(folder: &Path, file: &str) -> String {
    fs::read_to_string(folder.join(file)).unwrap()
}

fn results(folder: &Path, out: &str) -> Vec<Value> {
    let results: Value =
        serde_json::from_str(&read(folder, &format!("{out}/results.json"))).unwrap();
    assert_eq!(results["version"], 1);
    results["students"].as_array().unwrap().clone()
}

#[test]
fn a_class_is_graded_the_same_with_one_job_or_eight() {
    let class = mixed_class();
    let folder = class.path();
    grade(folder, "one", &["--jobs", "1"])
        .says("7 students")
        .says("Divides by the maximum, not by one more: 2 students");
    grade(folder, "eight", &["--jobs", "8"]);
    let students = results(folder, "one");
    assert_eq!(students, results(folder, "eight"));
    let verdicts: Vec<&Value> = students
        .iter()
        .map(|student| &student["result"]["verdict"])
        .collect();
    assert_eq!(
        verdicts,
        [
            "illegal-move",
            "correct",
            "wrong-move",
            "wrong-move",
            "timeout",
            "compile-error",
            "no-program"
        ]
    );
    assert!(read(folder, "one/grades.csv").contains("ada,ada,20,20"));

    let report = read(folder, "one/report.html");
    assert!(
        report.contains("&lt;b&gt;di")
            && !report.contains("<b>di")
            && report.contains("Before you upload")
    );
    for student in students {
        let page = read(
            folder,
            &format!("one/{}", student["page"].as_str().unwrap()),
        );
        assert!(
            page.contains(&format!("{} of 20 points", student["result"]["score"]))
                && !page.contains("<b>di")
        );
    }
}

#[test]
fn a_games_refereeing_fault_is_named_for_the_teacher_and_in_the_comment() {
    let game = "n = 22\nwhile n > 0:\n    print('Left', n)\n    n -= int(input('Take? '))\n    \
        if n > 0:\n        take = n % 4 or 1\n        print('I take', take)\n        n -= take\n";
    let folder = class_of(&[
        ("ada.py", game.into()),
        ("bo.py", game.into()),
        ("cy.py", player("1")),
    ]);
    let folder = folder.path();
    write(
        folder,
        "quick.toml",
        "title = 'Quick'\ngame = 'takeaway max=3'",
    );
    let (said, fault) = (grade(folder, "out", &[]), "Lets an illegal move count");
    let group = format!("{fault}: 2 students");
    let places = [&group, "Always takes 1: 1 student"].map(|it| said.stdout.find(it));
    assert!(
        places[0].is_some() && places[0] < places[1],
        "{}",
        said.stdout
    );
    let report = read(folder, "out/report.html");
    assert!(report.contains(&group) && !report.contains("No mistake was diagnosed"));
    assert!(report.contains(&format!("<td>{fault}</td>")));
    assert!(read(folder, "out/mail-merge.csv").contains(&format!("{fault}.")));
}

#[test]
fn only_what_changed_is_graded_again() {
    let class = class_of(&[
        ("ada.py", player("1")),
        ("bo.py", player("1")),
        ("cy.py", player("1")),
    ]);
    let folder = class.path();
    grade(folder, "out", &[]);
    grade(folder, "out", &[]).says("3 needed no grading again");
    write(folder, "in/ada.py", player("n % (m + 1) or 1"));
    write(
        folder,
        "out/.nim-check/bo.json",
        "{\"version\": 1, \"finger",
    );
    grade(folder, "out", &[])
        .says("1 needed no grading again")
        .says("1 got full marks");
    for change in [&["--seed", "2"], &["--feedback", "score"]] {
        assert!(!grade(folder, "out", change).stdout.contains("needed no"));
    }
    assert!(
        !read(folder, "out/feedback/bo.html").contains("Always takes 1")
            && read(folder, "out/report.html").contains("Always takes 1")
    );
    write(
        folder,
        "quick.toml",
        EXERCISE.replace("points = 2", "points = 3"),
    );
    assert!(
        !grade(folder, "out", &["--feedback", "score"])
            .stdout
            .contains("needed no")
    );
}

#[test]
fn a_killed_run_resumes_and_a_second_at_once_is_refused() {
    let class = class_of(&[
        ("ada.py", player("1")),
        (
            "bo.py",
            "import threading\nthreading.Event().wait(900)\n".into(),
        ),
    ]);
    let folder = class.path();
    write(
        folder,
        "quick.toml",
        EXERCISE.replace("start-seconds = 1", "start-seconds = 900"),
    );
    let mut first = command(folder, "out")
        .args(["--jobs", "1"])
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    while !folder.join("out/.nim-check/ada.json").exists() {
        assert!(first.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    let second = run(&mut command(folder, "out"));
    first.kill().unwrap();
    first.wait().unwrap();
    second.refuses("another run is grading");
    write(folder, "in/bo.py", player("1"));
    grade(folder, "out", &[]).says("2 students, of whom 1 needed no grading again");
}

#[test]
fn our_own_fault_is_no_zero_and_is_tried_again() {
    let class = class_of(&[("ada.py", player("1")), ("bo.xyz", "anything".into())]);
    let folder = class.path();
    write(
        folder,
        "more.toml",
        "version = 1\n[languages.xyz]\nname = 'Xyz'\nextensions = ['xyz']\nrun = ['no-such-tool', '{entry}']\n",
    );
    let more = ["--languages", "more.toml"];
    grade(folder, "out", &more).says("1 could not be graded");
    let result = &results(folder, "out")[1]["result"];
    assert!(result["verdict"] == "grader-error" && result["score"].is_null());
    assert!(read(folder, "out/grades.csv").contains("bo,bo,,20"));
    assert!(!read(folder, "out/feedback/bo.html").contains("None of 20"));
    grade(folder, "out", &more).says("of whom 1 needed no grading again");
}

#[test]
fn the_teachers_own_files_are_never_overwritten() {
    let class = class_of(&[("ada.py", player("1"))]);
    write(class.path(), "mine/grades.csv", "precious");
    run(&mut command(class.path(), "mine")).refuses("was not written by");
    run(&mut command(class.path(), "in/out")).refuses("taken for a student");
}
