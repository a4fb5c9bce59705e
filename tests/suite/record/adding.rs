//! A run adds to the record, and changes only those whose work it brings.

use super::*;

#[test]
fn one_regrade_changes_one_student_and_an_old_download_changes_nobody() {
    let desk = Desk::new();
    desk.put("all/1.py", RIGHT)
        .put("all/2.py", BROKEN)
        .put("again/2.py", LEGAL);
    desk.class("all --roster roster.csv");
    desk.class("again").says("Bo Birch (2) from 0 to 4");
    assert_eq!(desk.grades(), "1=10 2=4");
    desk.class("all");
    assert_eq!(desk.grades(), "1=10 2=4");
    assert!(desk.read("out/grades.csv").contains("given older work"));

    desk.put("empty/1.docx", "").class("empty");
    assert_eq!(desk.grades(), "1=10 2=4");
    assert!(
        desk.read("out/grades.csv")
            .contains("holds no program, so the earlier work counts")
    );
}

#[test]
fn a_file_that_goes_back_to_earlier_work_counts() {
    let desk = Desk::with_homework();
    for (answer, grades) in [("2", "1=1 2=0"), ("7", "1=0 2=0"), ("2", "1=1 2=0")] {
        desk.put("a.csv", format!("id,q1,q2\n1,{answer},\n"))
            .mark("a.csv");
        assert_eq!(desk.grades(), grades);
    }
    desk.put("b.csv", "id,q1,q2\n2,2,\n2,7,\n2,2,\n")
        .mark("b.csv");
    assert_eq!(desk.grades(), "1=1 2=1");
}

#[test]
fn a_changed_exercise_grades_everybody_again_from_the_kept_files() {
    let desk = Desk::new();
    desk.put("in/1/main.py", "import other")
        .put("in/1/other.py", RIGHT)
        .class("in");
    fs::remove_dir_all(desk.path("in")).unwrap();
    desk.edit("ex.toml", "points = 6", "points = 16");
    desk.class("");
    assert_eq!(desk.grades(), "1=20");
}

#[test]
fn the_newest_answer_counts_and_a_blank_replaces_nothing() {
    let desk = Desk::with_homework();
    desk.put("paper.csv", "id,q1,q2\n1,7,1 2\n")
        .put("form.csv", "email,q1,q2\nann@example.edu,2,\n");
    desk.mark("paper.csv form.csv")
        .says("repeated student")
        .says("left q2 blank, so the earlier answer still counts");
    assert_eq!(desk.grades(), "1=2 2=0");
    desk.put(
        "sorted.csv",
        "Timestamp,id,q1,q2\n2027-01-06 9:00,2,2,1 2\n2027-01-05 9:00,2,7,3 1\n",
    )
    .mark("sorted.csv");
    assert_eq!(desk.grades(), "1=2 2=2");
}

#[test]
fn the_second_download_of_saved_answers_counts_from_a_folder_a_list_or_a_zip() {
    let desk = Desk::with_homework();
    let (old, new) = (desk.saved("1", "7"), desk.saved("1", "2"));
    desk.put("in/answers-1 (1).json", &new)
        .put("in/answers-1.json", &old);
    desk.put_zip(
        "in.zip",
        &[
            ("ashann_101_6_answers-1-1.json", &new),
            ("ashann_101_5_answers-1.json", &old),
        ],
    );
    for input in ["in", "'in/answers-1 (1).json' in/answers-1.json", "in.zip"] {
        desk.mark(&format!("{input} --fresh"));
        assert_eq!(desk.grades(), "1=1 2=0", "{input}");
    }
}

#[test]
fn an_older_canvas_download_never_replaces_a_newer() {
    let desk = Desk::new();
    desk.put_zip("new.zip", &[("ashann_101_902_nim.py", RIGHT)])
        .class("new.zip");
    desk.put_zip("old.zip", &[("ashann_101_901_nim.py", BROKEN)])
        .class("old.zip");
    assert_eq!(desk.grades(), "101=10");
}

#[test]
fn questions_with_no_column_are_listed_in_order() {
    let desk = Desk::new();
    let plan = "title = 'Long'\n[[questions]]\ngame = 'nim'\nkind = 'move'\ncount = 10\n";
    desk.put("hw.toml", plan).assign("");
    desk.put("a.csv", "id,q1\n1,none\n")
        .mark("a.csv")
        .says("q8, q9, q10.");
}

#[test]
fn a_question_with_no_column_is_reported() {
    let desk = Desk::with_homework();
    desk.put("a.csv", "id,Q1,Your winning move (Q2)\n1,2,1 2\n")
        .mark("a.csv")
        .says("No column was found for q2");
    assert!(!desk.read("out/hand-back/1.html").contains("The solution"));
    desk.edit("a.csv", "Your winning move (Q2)", "Q2");
    assert!(!desk.mark("a.csv").stdout.contains("No column"));
    assert_eq!(desk.grades(), "1=2 2=0");
}
