//! Runs that are copies of one started Python, and must behave as fresh ones do.

use std::time::Duration;

use super::preparing::prepare;
use crate::referee::Limits;
use crate::runner::Program;
use crate::runner::process::Waiting;
use crate::runner::session::{Event, Limit, Session};

fn program(source: &str) -> Program {
    prepare(&[("a.py", source.as_bytes())]).unwrap()
}

fn copy(program: &Program) -> Session {
    program
        .start_unbuffered(&[], &Limits::default(), 7)
        .unwrap()
}

fn await_question(session: &mut Session) {
    session.begin_turn(Duration::from_secs(10));
    while session.waiting() != Waiting::Yes {
        let event = session.next(Duration::from_millis(5));
        assert!(matches!(event, Event::Quiet));
    }
}

/// Its lines, its errors and its exit code, given this line.
fn outcome(mut session: Session, line: &str) -> (Vec<String>, String, Option<i32>) {
    session.begin_turn(Duration::from_secs(10));
    session.send(line);
    session.close_input();
    let mut lines = Vec::new();
    loop {
        match session.next(Duration::from_millis(5)) {
            Event::Line(line) => lines.push(line),
            Event::Quiet => {}
            Event::Ended(status) => {
                let errors = String::from_utf8_lossy(session.stderr_end());
                return (lines, errors.into(), status.code());
            }
            Event::Over(_) => panic!("over a limit after {lines:?}"),
        }
    }
}

#[test]
fn a_copy_ends_as_a_fresh_run_does() {
    for source in [
        "import random, sys\nprint(input(), random.random(), sys.stdout.isatty(), __name__)",
        "def move(): return 1 / 0\nprint(input(), end='')\nmove()",
        "exit(int(input()))",
        "out = open(1, 'w', 9999)\nout.write(input())",
        "import atexit, threading\natexit.register(print, 2)\nthreading.Timer(0.05, print, [1]).start()",
        "import os\nos.abort()",
    ] {
        let program = program(source);
        let fresh = outcome(program.start(&Limits::default(), 7).unwrap(), "3");
        for _ in 0..2 {
            assert_eq!(outcome(copy(&program), "3"), fresh, "{source}");
        }
    }
}

#[test]
fn a_copy_shows_a_prompt_that_was_not_flushed() {
    let program = program("import sys\nsys.stdout.write('Take? ')\nsys.stdin.readline()");
    let mut session = copy(&program);
    await_question(&mut session);
    assert_eq!(session.unfinished_line(), b"Take? ");
}

#[test]
fn a_parent_outlasts_a_hang_and_passes_nothing_on() {
    let program = program(
        "import os, random
while input() == 'spin':
    random.mark = 1
    while True: pass
print(os.getppid(), hasattr(random, 'mark'))",
    );
    let first = outcome(copy(&program), "go");
    assert_ne!(first.0, [format!("{} False", std::process::id())]);

    let mut session = copy(&program);
    await_question(&mut session);
    session.send("spin");
    session.begin_turn(Duration::from_millis(200));
    while !matches!(
        session.next(Duration::from_millis(5)),
        Event::Over(Limit::Time)
    ) {}
    drop(session);
    assert_eq!(outcome(copy(&program), "go"), first);
}
