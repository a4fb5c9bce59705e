//! Folders and platforms' archives, as `nim-check class` takes them in.

use std::io::{Cursor, Write};
use std::path::Path;

use serde_json::Value;
use tempfile::TempDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::support::{Run, nim_check, run, write};

const HELPER: &str = "def move(heaps):
    total = 0
    for heap in heaps:
        total ^= heap
    for at, heap in enumerate(heaps):
        if heap and (heap ^ total < heap or not total):
            return at + 1, heap - (heap ^ total) or 1
";
const LOOP: &str = "import sys
for line in sys.stdin:
    print(*move([int(word) for word in line.split()]), flush=True)
";
const WRONG: &[u8] = b"print('no')\n";

fn right() -> Vec<u8> {
    format!("{HELPER}{LOOP}").into_bytes()
}

fn importing() -> Vec<u8> {
    format!("from helper import move\n{LOOP}").into_bytes()
}

fn zip(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        writer
            .start_file(*name, SimpleFileOptions::default())
            .unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn places(bytes: &[u8], wanted: &[u8]) -> Vec<usize> {
    (0..bytes.len())
        .filter(|&at| bytes[at..].starts_with(wanted))
        .collect()
}

/// Overwrites a field of every entry, given its place in the central header.
fn with_field(mut archive: Vec<u8>, offset: usize, value: &[u8]) -> Vec<u8> {
    for (signature, offset) in [(b"PK\x01\x02", offset), (b"PK\x03\x04", offset - 2)] {
        for at in places(&archive, signature) {
            archive[at + offset..][..value.len()].copy_from_slice(value);
        }
    }
    archive
}
const FLAGS: usize = 8;
const METHOD: usize = 10;
const CHECKSUM: usize = 16;
const SIZE: usize = 24;

struct Class(TempDir);

impl Class {
    fn folder(entries: &[(&str, &[u8])]) -> Self {
        let class = Self(TempDir::new().unwrap());
        for (name, bytes) in entries {
            write(&class.path().join("in"), name, bytes);
        }
        class
    }

    fn archive(bytes: &[u8]) -> Self {
        let class = Self::folder(&[]);
        write(class.path(), "in", bytes);
        class
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    fn with_roster(self, text: &str) -> Self {
        write(self.path(), "roster.csv", text);
        self
    }

    fn run(&self, format: &str) -> Run {
        let temporary = self.path().join("temporary");
        std::fs::create_dir_all(&temporary).unwrap();
        let mut command = nim_check();
        command.current_dir(self.path()).env("TMPDIR", &temporary);
        command.args(["class", "nim", "in", "--out", "out", "--format", format]);
        if self.path().join("roster.csv").exists() {
            command.args(["--roster", "roster.csv"]);
        }
        let run = run(&mut command);
        assert_eq!(
            temporary.read_dir().unwrap().count(),
            0,
            "files were left behind"
        );
        assert!(!run.stdout.contains(temporary.to_str().unwrap()), "{run:?}");
        run
    }

    /// Each student's id, verdict, and a part of their name, notes or reason.
    #[track_caller]
    fn gives(&self, expected: &[(&str, &str, &str)]) {
        let results = self.run("json").exits(0).json();
        let students = results["students"].as_array().unwrap();
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        let ids: Vec<_> = students.iter().map(|it| text(&it["id"])).collect();
        assert_eq!(ids, expected.iter().map(|it| it.0).collect::<Vec<_>>());
        for (student, (_, verdict, part)) in students.iter().zip(expected) {
            let result = &student["result"];
            let said = format!(
                "{} {} {}",
                student["name"], student["notes"], result["fault"]["message"]
            );
            assert_eq!(result["verdict"], *verdict, "{said}");
            assert!(said.contains(part), "no {part:?} in {said}");
        }
    }
}

#[test]
fn a_plain_folder_lists_everyone() {
    Class::folder(&[
        (".DS_Store", b""),
        ("ada.py", &right()),
        ("ada.pdf", b""),
        ("bo.b/player.py", &importing()),
        ("bo.b/helper.py", HELPER.as_bytes()),
        (
            "cy.zip",
            &zip(&[
                ("__MACOSX/hw/._nim.py", b""),
                ("hw/in.zip", &zip(&[("nim.py", &right())])),
            ]),
        ),
        ("dee.docx", b""),
        ("eve.tar.gz", b""),
        ("Zoe\u{308}.py", WRONG),
        ("Zo\u{eb}/nim.py", WRONG),
    ])
    .gives(&[
        ("Zoë", "no-program", "Several submissions"),
        ("ada", "correct", "only ada.py holds a program"),
        ("bo.b", "correct", ""),
        ("cy", "correct", ""),
        ("dee", "no-program", "dee.docx"),
        ("eve", "no-program", "is not a zip"),
    ]);
}

#[test]
fn canvas_files_get_their_own_names_back() {
    let class = Class::archive(&zip(&[
        ("oneada_LATE_11_501_player-2.py", &importing()),
        ("oneada_LATE_11_502_helper-1.py", HELPER.as_bytes()),
        ("oneada_LATE_11_400_helper.py", WRONG),
        ("two_bo_12_503_my_1_2_nim game.py", &right()),
        ("threecy_13_text.html", b""),
        ("LATE_anon_aB3x9_504_work.rar", b""),
        ("dee.py", WRONG),
        ("stray.txt", b""),
    ]));
    class.gives(&[
        ("11", "correct", "\"late\",\"helper.py gave way"),
        ("12", "correct", "two_bo"),
        ("13", "no-program", "online text"),
        ("anon_aB3x9", "no-program", "late"),
        ("dee", "bad-output", "not named as Canvas"),
    ]);
    class
        .run("text")
        .exits(0)
        .says("stray.txt was not graded")
        .says("5 needed no grading again");
}

#[test]
fn moodle_has_folders_or_flat_names_zipped_or_not() {
    let entries: &[(&str, &[u8])] = &[
        ("Week 3/Ada One_21_assignsubmission_file_/nim.py", &right()),
        (
            "Week 3/Ada One_21_assignsubmission_onlinetext_/onlinetext.html",
            b"",
        ),
        (
            "Week 3/Bo Two_22_assignsubmission_file_my_work.zip",
            &zip(&[("nim.py", &right())]),
        ),
        (
            "Week 3/Cy Three_23_assignsubmission_onlinetext/onlinetext.html",
            b"",
        ),
        ("Week 3/Dee Four_24_assignsubmission_file/nim.py", WRONG),
    ];
    let twice = zip(&[("download.zip", &zip(entries))]);
    for class in [Class::folder(entries), Class::archive(&twice)] {
        class.gives(&[
            ("21", "correct", "Ada One"),
            ("22", "correct", "Bo Two"),
            ("23", "no-program", "online text"),
            ("24", "bad-output", ""),
        ]);
    }
}

#[test]
fn blackboard_gives_usernames_and_the_latest_attempt() {
    Class::archive(&zip(&[
        ("Lab_1_ada_x_attempt_2025-10-01-09-00-00_nim.py", WRONG),
        (
            "Lab_1_ada_x_attempt_2025-10-02-08-00-00_my_nim.py",
            &right(),
        ),
        (
            "Lab_1_ada_x_attempt_2025-10-02-08-00-00.txt",
            b"Name: Ada One (ada_x)\r\n",
        ),
        ("Lab_1_bo_x_attempt_2025-10-02-08-00-00.txt", b""),
    ]))
    .gives(&[
        (
            "ada_x",
            "correct",
            "Ada One\" [\"graded the latest of 2 attempts",
        ),
        ("bo_x", "no-program", "online text"),
    ]);
}

#[test]
fn brightspace_attempts_go_by_date() {
    Class::archive(&zip(&[
        (
            "31-900 - Ada One-Two - Sep 30, 2025 1159 PM - nim.py",
            WRONG,
        ),
        (
            "31-900 - Ada One-Two - Oct 2, 2025 905 AM - nim - final.py",
            &right(),
        ),
        ("32-900 - Bo Two - Oct 2, 2025 905 AM/nim.py", WRONG),
        ("33-900 - Cy Three - 2 okt 2025 0905/nim.py", WRONG),
        ("33-900 - Cy Three - 3 okt 2025 0905/nim.py", WRONG),
        ("index.html", b""),
    ]))
    .gives(&[
        ("31", "correct", "Oct 2, 2025"),
        ("32", "bad-output", "Bo Two"),
        ("33", "no-program", "cannot be told"),
    ]);
}

#[test]
fn one_students_folder_is_not_taken_for_a_class() {
    for (names, ids) in [
        (&["ada/nim.py"][..], &["ada"][..]),
        (&["ada/hw/nim.py", "ada/report.pdf"], &["ada"]),
        (&["ada/main.py", "ada/other.py"], &["ada"]),
        (&["ada/nim.py", "ada/helper.py"], &["ada"]),
        (&["oneada_11_501_nim.py"], &["11"]),
        (&["all/ada.py", "all/bo.py"], &["ada", "bo"]),
        (
            &["all/week/ada/nim.py", "all/week/bo/nim.py"],
            &["ada", "bo"],
        ),
        (&["ada/a.py", "ada/b.py", "bo.pdf"], &["ada", "bo"]),
        (
            &["ada_25_10_nim.py", "bo_25_10_nim.py"],
            &["ada_25_10_nim", "bo_25_10_nim"],
        ),
    ] {
        let entries: Vec<_> = names
            .iter()
            .map(|&name| (name, &b"import helper\nexit()"[..]))
            .collect();
        let results = Class::archive(&zip(&entries)).run("json").exits(0).json();
        let found: Vec<_> = results["students"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| &it["id"])
            .collect();
        assert_eq!(found, ids, "{names:?}");
    }
}

#[test]
fn old_encodings_of_names_and_source_cost_nothing() {
    let windows = String::from_utf8(right()).unwrap().replace('\n', "\r\n");
    let mut archive = zip(&[
        (
            "Ren#e\\nim.py",
            &[b"# caf\xe9 \x93\r\n", windows.as_bytes()].concat(),
        ),
        ("Zoe\u{308} B.py", format!("\u{feff}{windows}").as_bytes()),
    ]);
    for at in places(&archive, b"Ren#e") {
        archive[at + 3] = 0x82;
    }
    Class::archive(&with_field(archive, FLAGS, &[0, 0]))
        .gives(&[("Renée", "correct", ""), ("Zoë B", "correct", "")]);
}

#[test]
fn a_bad_zip_costs_only_its_sender() {
    let small = zip(&[("nim.py", WRONG)]);
    let large = zip(&[("nim.py", &vec![b'#'; 51 << 20])]);
    let names: Vec<_> = (0..2001).map(|number| format!("{number}.py")).collect();
    let many: Vec<_> = names.iter().map(|name| (name.as_str(), &b""[..])).collect();
    let deep = (0..3).fold(small.clone(), |inner, _| zip(&[("in.zip", &inner)]));
    Class::archive(&zip(&[
        ("cut.zip", &small[..small.len() / 2]),
        ("deep.zip", &deep),
        ("fine.py", &right()),
        (
            "flipped.zip",
            &with_field(small.clone(), CHECKSUM, &[1, 2, 3, 4]),
        ),
        ("large.zip", &large),
        ("locked.zip", &with_field(small.clone(), FLAGS, &[1, 0])),
        (
            "long.zip",
            &zip(&[(&format!("{}.py", "n".repeat(300)), WRONG)]),
        ),
        ("lying.zip", &with_field(large.clone(), SIZE, &[9, 0, 0, 0])),
        ("many.zip", &zip(&many)),
        ("method.zip", &with_field(small.clone(), METHOD, &[12, 0])),
    ]))
    .gives(&[
        ("cut", "no-program", "cut.zip is damaged"),
        ("deep", "no-program", "nested more than 3"),
        ("fine", "correct", ""),
        ("flipped", "no-program", "nim.py is damaged"),
        ("large", "no-program", "over 50 MB"),
        ("locked", "no-program", "password"),
        ("long", "no-program", "a name that no file can have"),
        ("lying", "no-program", "nim.py is damaged"),
        ("many", "no-program", "2000 files"),
        ("method", "no-program", "Deflate"),
    ]);
}

#[test]
fn entries_stay_in_their_folder() {
    let class = Class::folder(&[]);
    let outside = write(class.path(), "outside.py", right());
    let absolute = class.path().join("absolute.py");
    let mut link = ZipWriter::new(Cursor::new(Vec::new()));
    link.add_symlink(
        "nim.py",
        outside.to_str().unwrap(),
        SimpleFileOptions::default(),
    )
    .unwrap();
    let archive = zip(&[
        ("ada/../bo/player.py", WRONG),
        ("bo/nim.py", &right()),
        ("bo/nim.py/clash.txt", b""),
        (
            "cy.zip",
            &zip(&[("..\\..\\..\\..\\up.py", WRONG), ("C:\\nim.py", WRONG)]),
        ),
        ("dee.zip", &link.finish().unwrap().into_inner()),
        (absolute.to_str().unwrap(), WRONG),
    ]);
    write(class.path(), "in", archive);
    class.gives(&[
        ("ada", "no-program", "leads out of its folder"),
        ("bo", "correct", "clashes"),
        ("cy", "no-program", "C:/nim.py leads out"),
        ("dee", "no-program", "is a link"),
    ]);
    class.run("text").exits(0).says("leads out of its folder");
    assert!(!absolute.exists() && !class.path().join("up.py").exists());
}

#[test]
fn a_class_that_cannot_be_read_is_refused() {
    let pair = zip(&[("ada.py", WRONG), ("bo.py", WRONG)]);
    let deep = (0..4).fold(pair.clone(), |inner, _| zip(&[("in.zip", &inner)]));
    for (bytes, reason) in [
        (b"text".to_vec(), "not a zip archive"),
        (zip(&[("__MACOSX/._ada.py", b"")]), "holds no submissions"),
        (with_field(pair.clone(), FLAGS, &[1, 0]), "password"),
        (with_field(pair, SIZE, &[0, 0, 0, 0xf0]), "over 4 GB"),
        (deep, "nested more than 3"),
    ] {
        Class::archive(&bytes).run("text").refuses(reason);
    }
    Class::folder(&[]).run("text").refuses("cannot read");
}

#[test]
fn the_roster_is_matched_without_guessing() {
    let roster = "id,name,email\n1,Ada One,ada@example.org\n2,Zoë van Two,\n3,Sam Twin,\n4,Sam Twin,\n5,Dee Five,\n";
    Class::folder(&[
        ("ADA@example.org.py", WRONG),
        ("van_two_zoe.py", WRONG),
        ("Sam Twin.py", WRONG),
        ("guest.py", WRONG),
    ])
    .with_roster(roster)
    .gives(&[
        ("1", "bad-output", "Ada One"),
        ("2", "bad-output", "by name"),
        ("3", "no-program", "Sam Twin.py may be"),
        ("4", "no-program", "Sam Twin.py may be"),
        ("5", "no-program", "Nothing was handed in"),
        ("Sam Twin", "bad-output", "leaves doubt"),
        ("guest", "bad-output", "not on the roster"),
    ]);
    Class::archive(&zip(&[("oneada_77_501_nim.py", WRONG)]))
        .with_roster("id,name\n1,Ada One\n")
        .gives(&[("77", "bad-output", "Ada One")]);
}
