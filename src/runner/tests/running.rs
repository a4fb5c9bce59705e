//! Habits and faults, on the programs in `tests/programs`.

use std::path::Path;

use super::prepared;
use crate::referee::protocol::without_colours;
use crate::referee::{FaultKind, Limits, Pace, Player};
use crate::runner::Submission;

fn player(file: &str, way: &str, limits: Limits) -> impl Player + use<> {
    let file = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/programs")
        .join(file);
    let command = Submission::Command(vec!["python3".into(), file.into(), way.into()]);
    prepared(&command).unwrap().player(limits)
}

fn tight() -> Limits {
    Limits {
        move_seconds: 1.0,
        memory_mb: 64,
        output_kb: 64,
        ..Limits::default()
    }
}

/// Positions that each have one winning move, and those moves.
fn questions(count: usize) -> (Vec<String>, Vec<String>) {
    let question = |take: usize| match take % 50 {
        0 => ("7 7 8".to_owned(), "3 8".to_owned()),
        _ => (format!("{} 1", take + 1), format!("1 {take}")),
    };
    (1..=count).map(question).unzip()
}

#[test]
fn a_program_that_stays_gets_every_answer_through() {
    let (lines, answers) = questions(160);
    for habit in [
        "logs",
        "greets_in_colour",
        "logs_invalid_text",
        "always_adds_a_line",
        "rarely_adds_a_move",
    ] {
        let mut player = player("habits.py", habit, Limits::default());
        let replies = player.ask_all(&lines).into_iter();
        let replies: Vec<_> = replies
            .map(|reply| without_colours(reply.unwrap().trim()).into_owned())
            .collect();
        assert_eq!(replies, answers, "{habit}");
        // Only Linux shows when the extra lines have ended.
        let stays = cfg!(target_os = "linux") || !habit.contains("adds");
        assert_eq!(player.pace() == Pace::Resident, stays, "{habit}");
    }
}

#[test]
fn a_program_that_cannot_stay_is_run_for_each_question() {
    let (lines, answers) = questions(3);
    for (habit, pace) in [
        ("answers_once", Pace::RunPerQuestion),
        ("reads_everything_first", Pace::RunPerBatch),
        ("omits_the_last_newline", Pace::RunPerBatch),
    ] {
        let mut player = player("habits.py", habit, Limits::default());
        let replies: Vec<_> = lines.iter().map(|line| player.ask(line).unwrap()).collect();
        assert_eq!(replies, answers, "{habit}");
        assert_eq!(player.pace(), pace, "{habit}");
    }
}

#[test]
fn a_fault_costs_only_its_own_question() {
    for (way, kind) in [
        ("spins", FaultKind::Timeout),
        ("sleeps", FaultKind::Timeout),
        ("closes_its_input", FaultKind::Timeout),
        ("closes_its_output", FaultKind::Timeout),
        ("crashes", FaultKind::Crash),
        ("exits", FaultKind::Crash),
        ("floods_with_lines", FaultKind::Flood),
        ("floods_one_line", FaultKind::Flood),
        ("floods_stderr", FaultKind::Flood),
        ("waits", FaultKind::Timeout),
        #[cfg(target_os = "linux")]
        ("hogs_memory", FaultKind::Memory),
        #[cfg(target_os = "linux")]
        ("asks_for_too_much_memory", FaultKind::Memory),
    ] {
        let mut player = player("faults.py", way, tight());
        let replies = player.ask_all(&["1", "1 2", "1 2 3", "1"].map(String::from));
        assert_eq!(replies[..2], [Ok("1 1".into()), Ok("2 1".into())], "{way}");
        assert_eq!(
            replies[2].as_ref().unwrap_err().kind,
            kind,
            "{way}: {replies:?}"
        );
        assert_eq!(replies.len(), 3, "{way}");
        assert_eq!(player.ask("1 2"), Ok("2 1".into()), "{way}");
    }
}

#[test]
fn a_crash_on_the_second_question_is_not_taken_for_a_habit() {
    let mut player = player("faults.py", "crashes", tight());
    assert_eq!(player.ask("1"), Ok("1 1".into()));
    let fault = player.ask("1 2 3").unwrap_err();
    assert_eq!(fault.kind, FaultKind::Crash);
    assert!(
        fault.output.ends_with("ValueError: three heaps"),
        "{fault:?}"
    );
    assert_eq!(player.pace(), Pace::Resident);
}

#[test]
fn the_total_time_runs_out_across_restarts() {
    let mut player = player(
        "faults.py",
        "sleeps",
        Limits {
            total_seconds: 0.3,
            start_seconds: 0.0,
            ..tight()
        },
    );
    assert_eq!(player.ask("1 2 3").unwrap_err().kind, FaultKind::Timeout);
    assert!(super::message(&player.ask("1").unwrap_err()).contains("for all the answers"));
}

#[test]
fn a_batch_that_goes_wrong_blames_the_right_question() {
    let lines = Vec::from_iter((1..=90).map(|number| number.to_string()));
    for (slip, kind) in [
        ("1 / 0", FaultKind::Crash),
        ("continue", FaultKind::Crash),
        ("print('# ' + 'x' * 99999)", FaultKind::Flood),
    ] {
        let source = format!(
            "print('Hello', 1)\nfor line in open(0).read().split():\n if line == '70': {slip}\n print(line)"
        );
        let program = super::preparing::prepare(&[("a.py", source.as_bytes())]).unwrap();
        let mut player = program.player(tight());
        let mut replies = player.ask_all(&lines);
        assert_eq!(replies.pop().unwrap().unwrap_err().kind, kind, "{slip}");
        assert_eq!(Vec::from_iter(replies.into_iter().flatten()), lines[..69]);
        assert_eq!(player.pace(), Pace::RunPerBatch);
    }
}

#[test]
fn sleep_that_cannot_be_skipped_does_not_use_up_the_total() {
    let source = "import time\nfor line in open(0): time.sleep(0.1); print(1)";
    let command = Submission::Command(["python3", "-c", source].map(Into::into).into());
    let program = prepared(&command);
    let mut player = program.unwrap().player(Limits {
        total_seconds: 0.3,
        ..tight()
    });
    for _ in 0..14 {
        assert_eq!(player.ask("1"), Ok("1".into()));
    }
}
