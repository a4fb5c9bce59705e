//! Real programs, graded from the command line.

use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;

use crate::support::{nim_check, repository, run};

fn fixture(name: &str) -> PathBuf {
    repository().join("tests/programs").join(name)
}

fn grading() -> Command {
    let mut command = nim_check();
    command.args(["run", "nim", "--format", "json"]);
    command
}

fn grading_python(file: &str, way: &str) -> Command {
    let mut command = grading();
    command.args(["--", "python3"]).arg(fixture(file)).arg(way);
    command
}

#[track_caller]
fn full_marks(command: &mut Command) -> Value {
    let result = run(command).exits(0).json();
    assert_eq!(
        (&result["score"], &result["verdict"]),
        (&100.into(), &"correct".into())
    );
    result
}

macro_rules! cases {
    ($check:ident: $($name:ident $(= $value:literal)?),+ $(,)?) => {
        $(#[test]
        fn $name() {
            super::$check(stringify!($name) $(, $value)?);
        })+
    };
}

fn is_right(_language: &str, file: &str) {
    let result = full_marks(grading().arg(fixture("right").join(file)));
    assert!(result["questions"].as_u64().unwrap() > 4000, "{result}");
}

mod a_right_program_scores_100_in {
    cases!(is_right:
        python = "player.py",
        java = "player.java",
        c = "player.c",
        cpp = "player.cpp",
        javascript = "player.mjs",
        rust = "player.rs",
    );
}

fn is_forgiven(habit: &str) {
    full_marks(&mut grading_python("habits.py", habit));
}

mod a_right_program_scores_100_though_it {
    cases!(is_forgiven:
        prompts_and_dies_at_the_end,
        logs,
        logs_invalid_text,
        starts_slowly,
        always_adds_a_line,
        answers_once,
        reads_everything_first,
        omits_the_last_newline,
    );
}

fn is_judged(way: &str, verdict: &str) {
    let result = run(&mut grading_python("faults.py", way)).exits(1).json();
    assert_eq!(result["verdict"], verdict, "{result}");
}

mod the_verdict_fits_a_program_that {
    cases!(is_judged:
        spins = "timeout",
        sleeps = "timeout",
        waits = "timeout",
        crashes = "crash",
        exits = "crash",
        floods_one_line = "bad-output",
        floods_stderr = "bad-output",
    );
    #[cfg(target_os = "linux")]
    cases!(is_judged: hogs_memory = "memory");
}

#[cfg(target_os = "linux")]
mod no_child_outlives {
    use std::path::Path;
    use std::process::Stdio;
    use std::time::Duration;
    use std::{fs, thread};

    use super::*;

    fn eventually(what: &str, is_done: impl Fn() -> bool) {
        let is_done_after_a_pause = |_| {
            thread::sleep(Duration::from_millis(10));
            is_done()
        };
        assert!((0..6000).any(is_done_after_a_pause), "never saw {what}");
    }

    fn assert_child_ends(note: &Path) {
        let stat = format!("/proc/{}/stat", fs::read_to_string(note).unwrap().trim());
        eventually("the child end", || {
            fs::read_to_string(&stat).map_or(true, |stat| stat.contains(") Z"))
        });
    }

    #[test]
    fn the_program() {
        let folder = tempfile::tempdir().unwrap();
        let note = folder.path().join("child");
        run(grading_python("faults.py", "leaves_a_child_and_exits").arg(&note)).exits(1);
        assert_child_ends(&note);
    }

    #[test]
    fn an_interrupted_checker() {
        let folder = tempfile::tempdir().unwrap();
        let note = folder.path().join("child");
        let mut command = grading_python("faults.py", "leaves_a_child_and_sleeps");
        let checker = command.arg(&note).stdout(Stdio::piped()).spawn().unwrap();
        eventually("the child start", || {
            fs::read(&note).is_ok_and(|id| id.ends_with(b"\n"))
        });
        // A background job ignores Ctrl-C's own signal, and both take the same path.
        let interrupt = format!("kill -TERM {}", checker.id());
        run(Command::new("sh").args(["-c", &interrupt])).exits(0);
        let output = checker.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stdout), (None, Vec::new()));
        assert_child_ends(&note);
    }
}
