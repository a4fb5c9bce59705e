//! Finding and compiling a program.

use std::fs;

use tempfile::TempDir;

use super::{message, prepared};
use crate::referee::{Fault, FaultKind, Limits, Pace, Player, Reply};
use crate::runner::{Languages, Program, Submission};

pub type Files<'a> = &'a [(&'a str, &'a [u8])];

pub fn folder(files: Files) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

pub fn prepare(files: Files) -> Result<Program, Fault> {
    let folder = folder(files);
    prepared(&Submission::Path(folder.path().into()))
}

pub fn reply(files: Files) -> Reply {
    prepare(files)?.player(Limits::default()).ask("3")
}

pub fn languages(text: &str) -> anyhow::Result<Languages> {
    let folder = folder(&[("extra.toml", text.as_bytes())]);
    Languages::load(Some(&folder.path().join("extra.toml")))
}

#[test]
fn the_entry_point_is_found_among_clutter_and_nothing_is_written_beside_it() {
    let folder = folder(&[
        ("__MACOSX/hw 1/game.py", b"input("),
        ("hw 1/._game.py", b"input("),
        ("hw 1/test_game.py", b"input("),
        ("hw 1/rules.py", b"\xef\xbb\xbfTAKE = 3\r\n"),
        (
            "hw 1/game.py",
            b"# caf\xe9\r\nimport rules\r\ninput()\r\nopen('log', 'w')\r\nprint(1, rules.TAKE)",
        ),
    ]);
    let submission = Submission::Path(folder.path().into());
    let program = prepared(&submission).unwrap();
    assert_eq!(program.player(Limits::default()).ask("3"), Ok("1 3".into()));
    assert_eq!(fs::read_dir(folder.path().join("hw 1")).unwrap().count(), 4);
}

#[test]
fn a_program_may_have_several_files() {
    let c: [(&str, &[u8]); 4] = [
        ("game.c", b"#include <stdio.h>\n#include \"one.c\"\n#include \"take.h\"\nint main() { printf(\"%d %d\", one(), take()); }"),
        ("one.c", b"int one(void) { return 1; }"),
        ("take.h", b"int take(void);"),
        ("take.c", b"int take(void) { return 3; }"),
    ];
    let java: [(&str, &[u8]); 2] = [
        ("src/Game (1).java", b"\xef\xbb\xbfpublic class Game { public static void main(String[] a) { System.out.println(Rules.MOVE); } }"),
        ("src/rules.java", b"// caf\xe9\npublic class Rules { static String MOVE = \"1 3\"; }"),
    ];
    assert_eq!(reply(&c), Ok("1 3".into()));
    assert_eq!(reply(&java), Ok("1 3".into()));
}

#[test]
fn an_unclear_submission_is_refused_with_the_reason() {
    let cases: [(Files, &str); 4] = [
        (&[], "no files"),
        (&[("essay.docx", b"")], "essay.docx"),
        (&[("game.py", b"\n")], "game.py is empty"),
        (
            &[("a.py", b"input()"), ("b.c", b"int main() { getchar(); }")],
            "a.py, b.c",
        ),
    ];
    for (files, reason) in cases {
        let fault = reply(files).unwrap_err();
        assert_eq!(fault.kind, FaultKind::NoProgram);
        assert!(message(&fault).contains(reason), "{fault:?}");
    }
}

#[test]
fn errors_name_the_students_own_file_and_line() {
    let throws = "public class A {\npublic static void main(String[] a) { main(a); } }";
    for (name, source, kind, place) in [
        (
            "my game.py",
            "\nif x\n",
            FaultKind::CompileError,
            "\"my game.py\", line 2",
        ),
        (
            "-game.c",
            "int main() {\nreturn x; }",
            FaultKind::CompileError,
            "-game.c:2",
        ),
        (
            "hw.java",
            "public class A {\nint x = ; }",
            FaultKind::CompileError,
            "hw.java:2",
        ),
        (
            "game.js",
            "\nlet = = 1;",
            FaultKind::CompileError,
            "game.js:2",
        ),
        (
            "my game.rs",
            "fn main() {\nx }",
            FaultKind::CompileError,
            "my game.rs:2",
        ),
        (
            "game.py",
            "\n1 / 0",
            FaultKind::Crash,
            "\"game.py\", line 2",
        ),
        (
            "hw.java",
            throws,
            FaultKind::Crash,
            "StackOverflowError\n\tat A.main(hw.java:2)",
        ),
    ] {
        let fault = reply(&[(name, source.as_bytes())]).unwrap_err();
        assert_eq!(fault.kind, kind, "{fault:?}");
        assert!(fault.output.contains(place), "{fault:?}");
        assert!(!fault.output.contains("nim-check-"), "{fault:?}");
    }
}

#[test]
fn other_runtimes_are_seen_to_read_all_their_input_first() {
    for (name, source) in [
        (
            "a.js",
            "process.stdin.resume().on('end', () => console.log(1, 3));",
        ),
        ("b.js", "require('fs').readFileSync(0); console.log(1, 3);"),
        (
            "A.java",
            "class A { public static void main(String[] a) throws Exception { System.in.readAllBytes(); System.out.print(\"1 3\"); } }",
        ),
    ] {
        let mut player = prepare(&[(name, source.as_bytes())])
            .unwrap()
            .player(Limits::default());
        assert_eq!(player.ask("3"), Ok("1 3".into()), "{name}");
        assert_eq!(player.pace(), Pace::RunPerQuestion, "{name}");
    }
}

#[test]
fn other_runtimes_run_out_of_memory_as_such() {
    for (name, source) in [
        (
            "a.js",
            "const all = []; for (;;) all.push(new Array(1e5).fill(1));",
        ),
        (
            "A.java",
            "class A { public static void main(String[] a) { var all = new java.util.ArrayList<int[]>(); for (;;) all.add(new int[100000]); } }",
        ),
    ] {
        let program = prepare(&[(name, source.as_bytes())]).unwrap();
        let fault = program
            .player(Limits {
                memory_mb: 128,
                ..Limits::default()
            })
            .ask("3");
        assert_eq!(fault.unwrap_err().kind, FaultKind::Memory, "{name}");
    }
}

#[test]
fn a_teacher_adds_a_language_and_a_missing_tool_is_our_fault() {
    let languages = languages(
        r#"version = 1
        languages.snake = { name = "Snake", extensions = ["snake"], run = ["python3", "{entry}"] }
        languages.other = { name = "Other", extensions = ["py"], run = ["no-such-tool"] }"#,
    )
    .unwrap();
    let folder = folder(&[("a.snake", b"print(1, 3)"), ("a.py", b"print(1, 3)")]);
    let file = |name| Submission::Path(folder.path().join(name));
    let program = Program::prepare(&file("a.snake"), &languages, &Default::default()).unwrap();
    assert_eq!(program.player(Limits::default()).ask("3"), Ok("1 3".into()));
    for missing in [
        file("a.py"),
        Submission::Command(vec!["no-such-tool".into()]),
    ] {
        let fault = Program::prepare(&missing, &languages, &Default::default())
            .err()
            .unwrap();
        assert_eq!(fault.kind, FaultKind::Grader);
        assert!(message(&fault).contains("no-such-tool"), "{fault:?}");
    }
}

#[test]
fn a_bad_table_of_languages_names_the_file_and_the_cause() {
    for (text, cause) in [
        ("version = 2\nnovelty = 1", "not 2"),
        (
            "version = 1\n[languages.a]\nname = 'A'\nextensions = ['a']\nrun = []",
            "a.run is empty",
        ),
        ("version = 1\n[languages.a]\nentry = '('", "line 3"),
        ("version = 1\n[languages.a]\nrnu = []", "rnu"),
    ] {
        let error = format!("{:#}", languages(text).err().unwrap());
        assert!(
            error.contains("extra.toml") && error.contains(cause),
            "{error}"
        );
    }
}

#[test]
fn a_pending_timer_is_not_taken_for_waiting() {
    // As a command, so that its timer takes real time.
    let source = "process.stdin.on('end', process.exit)
        .on('data', () => setTimeout(() => console.log('1 3'), 150));";
    let command = Submission::Command(["node", "-e", source].map(Into::into).into());
    let program = prepared(&command).unwrap();
    let mut player = program.player(Limits::default());
    for _ in 0..3 {
        assert_eq!(player.ask("3"), Ok("1 3".into()));
    }
    assert_eq!(player.pace(), Pace::Resident);
}
