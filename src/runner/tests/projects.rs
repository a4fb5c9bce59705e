//! Programs of several files, laid out as editors and build tools have them.

use super::preparing::{Files, folder, reply};
use crate::runner::{Languages, submission};

fn tiers(files: Files) -> String {
    let languages = Languages::load(None).unwrap();
    let files = submission::read(folder(files).path(), &languages).unwrap();
    let named =
        |tier: &Vec<usize>| Vec::from_iter(tier.iter().map(|&at| files[at].name())).join(" ");
    Vec::from_iter(submission::entries(&files, &languages).iter().map(named)).join(" > ")
}

#[test]
fn entry_points_are_ranked() {
    let cases: [(Files, &str); 5] = [
        (
            &[
                ("main.py", b"if __name__ == '__main__': print('Hi')"),
                ("game.py", b"def play(): input()"),
                ("play.py", b"from game import play\nplay()"),
                ("test_game.py", b"import game"),
                ("rules.py", b"# no input() here"),
                ("tools/pyvenv.cfg", b""),
                ("tools/bin/player.py", b"input()"),
            ],
            "play.py > game.py > main.py > test_game.py",
        ),
        (&[("a.py", b"input()"), ("b.py", b"input()")], "a.py b.py"),
        (
            &[
                ("Main.java", b"class Main { void main() { /* Game */ } }"),
                ("Game.java", b"class Game { void main() { new Human(); } }"),
                ("Human.java", b"class Human { Object keys = System.in; }"),
            ],
            "Game.java > Main.java",
        ),
        (
            &[
                ("game.c", b"int main() { ask(); }"),
                (
                    "ask.c",
                    b"// for main()\n#ifdef TEST\nint main() {}\n#endif",
                ),
            ],
            "game.c",
        ),
        (
            &[
                ("lib/game.js", b"process.stdin"),
                ("index.js", b"require('./lib/game')"),
            ],
            "index.js > game.js",
        ),
    ];
    for (files, expected) in cases {
        assert_eq!(tiers(files), expected);
    }
}

#[test]
fn python_imports_work_as_they_do_at_home() {
    for (entry, import) in [
        ("nim/__main__.py", "from .rules import TAKE"),
        ("nim/nim.py", "from nim.rules import TAKE"),
        ("nim/game.py", "from rules import TAKE"),
        ("nim/ui/game.py", "from ..rules import TAKE"),
        ("scripts/game.py", "from nim.rules import TAKE"),
    ] {
        let source = format!("{import}\nprint(TAKE, input())");
        let files: Files = &[
            ("nim/__init__.py", b""),
            ("nim/rules.py", b"TAKE = 1"),
            (entry, source.as_bytes()),
        ];
        assert_eq!(reply(files), Ok("1 3".into()), "{entry}: {import}");
    }
}

#[test]
fn a_coding_line_is_obeyed() {
    for source in [
        &b"# coding: cp1251\nprint(1, ord('\xff') - 1100)"[..],
        b"#!/usr/bin/python\n# coding=latin-1\nprint(1, len('\xe2\x82\xac'))",
        b"# coding: utf-8\nprint(1, ord('\xe9') - 230)",
    ] {
        assert_eq!(reply(&[("a.py", source)]), Ok("1 3".into()));
    }
}

#[test]
fn build_tools_layouts_are_understood() {
    let c: Files = &[
        ("src/main.c", b"#include <stdio.h>\n#include <nim/take.h>\n#include \"time.h\"\nint main() { printf(\"%d %d\", ONE, take()); }"),
        ("src/take.c", b"int take(void) { return 3; }"),
        ("old/take.c", b"int take(void) { return 2; }"),
        ("tests/checks.c", b"#include <unity.h>"),
        ("include/nim/take.h", b"int take(void);"),
        ("include/time.h", b"#define ONE 1"),
    ];
    let java: Files = &[
        ("src/main/java/app/Game.java", b"package app; import rules.*; public class Game { public static void main(String[] a) throws Exception { System.in.read(); System.out.println(Rules.MOVE); } }"),
        ("src/main/java/rules/Rules.java", b"package rules; public class Rules { public static String MOVE = Demo.MOVE; }"),
        ("src/main/java/rules/Demo.java", b"package rules; class Demo { static String MOVE = \"1 3\"; public static void main(String[] a) {} }"),
        ("src/main/java/app/Draft.java", b"package app; class Draft { int x = ; }"),
        ("src/test/java/app/Checks.java", b"package app; import org.junit.Test; class Checks {}"),
    ];
    assert_eq!(reply(c), Ok("1 3".into()));
    assert_eq!(reply(java), Ok("1 3".into()));
}

#[test]
fn a_global_that_is_defined_in_a_header_is_shared() {
    let files: Files = &[
        ("main.c", b"#include <stdio.h>\n#include \"game.h\"\nint main() { choose(); printf(\"1 %d\", take); }"),
        ("game.c", b"#include \"game.h\"\nvoid choose(void) { take = 3; }"),
        ("game.h", b"int take;\nvoid choose(void);"),
    ];
    assert_eq!(reply(files), Ok("1 3".into()));
}

#[test]
fn a_header_of_the_projects_own_may_be_named_in_angle_brackets() {
    let files: Files = &[
        (
            "src/app/main.c",
            b"#include <stdio.h>\n#include <game/take.h>\nint main() { printf(\"1 %d\", TAKE); }",
        ),
        ("src/game/take.h", b"#define TAKE 3"),
        ("src/stdio.h", b"#error hides the real one"),
    ];
    assert_eq!(reply(files), Ok("1 3".into()));
}
