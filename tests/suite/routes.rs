//! Finding the way into a program that comes with no flags.

use std::path::Path;

use serde_json::{Value, json};

use crate::support::{Run, nim_check, run, write};

const RIGHT: &str = "def pick(coins):\n    return coins % 4 or 1\n";
const ZERO_WHEN_LOST: &str = "def pick(coins):\n    return coins % 4\n";
const PROTOCOL: &str = "\
import sys
for line in sys.stdin:
    coins = line.split()[0]
    print(pick(int(coins)), flush=True)
";

/// A game around `pick`, in which the computer chooses who starts and so never loses.
const GAME: &str = "\
coins = int(input('Coins? '))
is_mine = coins % 4 != 0
while coins > 0:
    if is_mine:
        take = pick(coins)
        print('I take', take)
    else:
        take = int(input('Your move: '))
        if not 1 <= take <= min(3, coins):
            continue
    coins -= take
    print(coins, 'left')
    is_mine = not is_mine
";

/// With no function to vouch for it, a game must say that it chooses who starts.
fn game_without_a_function() -> String {
    GAME.replace("pick(coins)", "coins % 4").replace(
        "while coins",
        "print('I begin' if is_mine else 'You begin')\nwhile coins",
    )
}

fn check(path: &Path, flags: &[&str]) -> Run {
    run(nim_check()
        .args(["run", "takeaway-3"])
        .arg(path)
        .args(flags))
}

fn grade_files(files: &[(&str, &str)], flags: &[&str]) -> Value {
    let folder = tempfile::tempdir().unwrap();
    for (name, source) in files {
        write(folder.path(), name, source);
    }
    check(folder.path(), &[flags, &["--format", "json"]].concat()).json()
}

fn grade(source: &str, flags: &[&str]) -> Value {
    grade_files(&[("game.py", source)], flags)
}

fn error_output(report: &Value) -> &str {
    report["fault"]["output"].as_str().unwrap()
}

#[test]
fn a_program_that_answers_the_protocol_is_graded_by_it_even_when_wrong() {
    for (answer, verdict) in [
        ("pick(int(coins))", "correct"),
        ("'Take', pick(int(coins))", "bad-output"),
        ("pick(coins)", "crash"),
        ("pick(int(coins)) + 3", "illegal-move"),
    ] {
        let report = grade(
            &(RIGHT.to_owned() + &PROTOCOL.replace("pick(int(coins))", answer)),
            &[],
        );
        assert_eq!(report["verdict"], verdict);
        assert_eq!(
            report["reached"],
            json!({ "interface": "protocol", "file": "game.py" })
        );
    }
}

#[test]
fn a_report_has_the_students_own_name_for_a_java_file() {
    let source = "public class A { public static void main(String[] a) {
        var in = new java.util.Scanner(System.in);
        while (in.hasNextInt()) System.out.println(Math.max(1, in.nextInt() % 4));
    } }";
    let report = grade_files(&[("src/hw.java", source)], &[]);
    assert_eq!(report["reached"]["file"], "src/hw.java");
}

#[test]
fn a_function_is_found_and_its_flags_give_the_same_grade() {
    let found = grade(ZERO_WHEN_LOST, &[]);
    assert_eq!(found["reached"]["flags"], "--call \"pick(coins)\"");
    assert_eq!(found["reached"]["untested"], json!(["rest-of-program"]));
    assert_eq!(found["verdict"], "illegal-move");
    assert_eq!(
        found["score"],
        grade(ZERO_WHEN_LOST, &["--call", "pick(coins)"])["score"]
    );
    assert_eq!(grade(RIGHT, &["--interface", "protocol"])["score"], 0);
}

#[test]
fn a_bug_that_either_route_shows_counts() {
    let right = grade(&format!("{RIGHT}{GAME}"), &[]);
    assert_eq!(right["score"], 100);
    assert_eq!(right["reached"]["interface"], "function");
    assert_eq!(right["reached"]["also"], "console");

    let never_lost = format!("{ZERO_WHEN_LOST}{GAME}");
    assert_eq!(
        grade(&never_lost, &["--interface", "console"])["score"],
        100
    );
    assert_eq!(
        grade(&never_lost, &[])["diagnosis"]["id"],
        "takes-zero-when-lost"
    );

    let inline =
        "coins = coins - pick(coins)\n        take = 0\n        if coins == 0:\n            break";
    let inline = never_lost.replace("take = pick(coins)\n        print('I take', take)", inline);
    assert_eq!(grade(&inline, &[])["verdict"], "illegal-move");

    let lax = format!("{RIGHT}{}", GAME.replace("1 <= take", "0 <= take"));
    assert_eq!(grade(&lax, &[])["dialogue"]["problem"], "accepts-illegal");

    let misused = format!("{RIGHT}{}", GAME.replace("pick(coins)", "pick(coins + 1)"));
    let misused = grade(&misused, &[]);
    assert_eq!(misused["reached"]["interface"], "console");
    assert!(
        misused["score"].as_u64().is_some_and(|it| it < 50),
        "{misused}"
    );
}

#[test]
fn a_function_that_the_game_mends_or_never_calls_is_not_its_player() {
    let game = GAME.replace("is_mine = coins % 4 != 0", "is_mine = True");
    let mended = game.replace("pick(coins)", "pick(coins) or 1");
    assert_eq!(
        grade(&format!("{ZERO_WHEN_LOST}{mended}"), &[])["score"],
        100
    );
    let unused = grade(&format!("{RIGHT}{}", game.replace("pick(coins)", "1")), &[]);
    assert_eq!(unused["diagnosis"]["id"], "always-takes-one");
}

#[test]
fn a_game_with_the_other_ending_is_not_taken_for_an_easy_level() {
    let misere = RIGHT.replace("coins % 4", "(coins - 1) % 4");
    let menu = "while input('1. Play\\n2. Help\\nChoose: ') != '1':\n    pass\n";
    let report = grade(&format!("{misere}{menu}{GAME}"), &[]);
    assert_eq!(report["verdict"], "wrong-move", "{report}");
    assert_eq!(report["fits"], "takeaway-3-misere");
}

#[test]
fn files_that_would_score_differently_are_not_chosen_between() {
    let (right, wrong) = (
        format!("{RIGHT}{PROTOCOL}"),
        format!("{ZERO_WHEN_LOST}{PROTOCOL}"),
    );
    let files = [("one.py", right.as_str()), ("two.py", wrong.as_str())];
    let report = grade_files(&files, &[]);
    assert_eq!(report["verdict"], "unclear");
    assert!(report["score"].is_null());
    assert_eq!(
        report["unclear"]["candidates"],
        json!(["--entry one.py", "--entry two.py"])
    );
    assert_eq!(grade_files(&files, &["--entry", "one.py"])["score"], 100);
    assert_eq!(
        grade_files(&[files[0], ("copy.py", &right)], &[])["score"],
        100
    );

    let spare = ("main.py", "if __name__ == '__main__':\n    print('Hi')\n");
    assert_eq!(
        grade_files(&[spare, files[0]], &[])["reached"]["file"],
        "one.py"
    );
}

#[test]
fn a_program_with_no_way_in_is_unclear_and_shows_what_was_tried() {
    let folder = tempfile::tempdir().unwrap();
    let source =
        "def greet(name):\n    print('Hello', name)\nwhile True:\n    greet(input('Command? '))\n";
    let file = write(folder.path(), "shell.py", source);
    check(&file, &[])
        .exits(1)
        .says("unclear, so no score")
        .says("none of these played this game. | greet")
        .says("| Command? | >>> ")
        .says("--call \"pick(coins, max)\"");
}

#[test]
fn a_shell_that_repeats_what_is_typed_is_no_game() {
    let shell = "while True:\n    print(repr(input('$ ')), 'is not a valid command.')\n";
    assert_eq!(grade(shell, &[])["verdict"], "unclear");
}

#[test]
fn a_function_that_fails_only_as_we_call_it_gets_no_score() {
    let lister = "\
class NimAI:
    def possible_actions(self, state):
        return list(range(1, state + 1))
    def actions(self, state):
        return [(take, 0, 0, 0, 0, 0) for take in range(state)]
    def train(self):
        pass
";
    let staged = "\
class Duel:
    def __init__(self, hero):
        self.hero, self.coins = hero, int(input())
    def computer_move(self):
        self.coins -= self.coins % 4 or 1
        if self.coins == 0:
            self.hero.lives = 0
";
    let variant = "\
class Misere:
    def pick(self, coins):
        return (coins - 1) % 4 or 1
class Normal:
    def pick(self, table):
        return table.coins % 4 or table.rules.smallest()
";
    let opener = "\
class Match:
    def __init__(self):
        self.left = 0
    def start(self, coins, most):
        if coins < most:
            print('The maximum is above the pile')
        else:
            self.left = coins - coins % (most + 1)
";
    for source in [lister, staged, variant, opener] {
        let report = grade(source, &[]);
        assert_eq!(report["verdict"], "unclear", "{report}");
    }
}

#[test]
fn a_function_for_three_heaps_is_asked_three_whatever_its_bug() {
    let source = "\
def computer_move(heaps):
    total = heaps[0] ^ heaps[1] ^ sum(heaps[2:3])
    for at in 0, 1:
        if heaps[at] ^ total < heaps[at]:
            return at + 1, heaps[at] - (heaps[at] ^ total)
    if total:
        return 3, forgotten
    return heaps.index(max(heaps[:3])) + 1, 1
";
    let folder = tempfile::tempdir().unwrap();
    let file = write(folder.path(), "game.py", source);
    let graded = |flags: &[&str]| {
        let words = ["run", "nim", "--format", "json"];
        run(nim_check().args(words).arg(&file).args(flags)).json()
    };
    let report = graded(&[]);
    let pinned = graded(&["--call", report["reached"]["call"].as_str().unwrap()]);
    assert_eq!(pinned["stages"], report["stages"]);
    assert_eq!(pinned["reached"]["untested"], report["reached"]["untested"]);
    assert_eq!(report["diagnosis"]["id"], "right-or-crashes", "{report}");
    assert!(error_output(&report).contains("forgotten"));
}

#[test]
fn a_game_that_always_crashes_near_its_end_is_still_followed() {
    let game = GAME
        .replace("int(input('Coins? '))", "61\nprint(coins, 'left')")
        .replace("pick(coins)", "pick(coins) if coins > 12 else forgotten");
    let report = grade(&format!("{RIGHT}{game}"), &["--interface", "console"]);
    assert_eq!(report["verdict"], "crash", "{report}");
    assert!(error_output(&report).contains("forgotten"));
}

#[test]
fn a_bug_behind_the_second_choice_of_a_menu_is_found() {
    let menu = "is_mine = int(input('Escolha o modo do jogo o da vez: 1 - Eu / 2 - Ele ')) == 2\nis_bad = is_mine";
    let game = GAME
        .replace("is_mine = coins % 4 != 0", menu)
        .replace("pick(coins)", "1 if is_bad else pick(coins)");
    let report = grade(&format!("{RIGHT}{game}"), &["--interface", "console"]);
    assert_eq!(report["verdict"], "wrong-move", "{report}");
}

#[test]
fn the_games_own_bug_comes_before_a_table_that_it_never_outgrows() {
    let table = "def pick(coins):\n    return coins % 4 if coins < 30 else 1\n";
    let game = GAME
        .replace(
            "int(input('Coins? '))",
            "__import__('random').randint(12, 25)\nprint(coins, 'left')",
        )
        .replace("coins % 4 != 0", "False");
    let report = grade(&format!("{table}{game}"), &[]);
    assert_eq!(
        report["diagnosis"]["id"], "takes-zero-when-lost",
        "{report}"
    );
}

#[test]
fn a_method_is_not_blamed_for_lacking_what_earlier_turns_leave_behind() {
    let player = "\
class Computer:
    def __init__(self):
        self.take, self.seen = 0, []
    def move(self, coins):
        self.take = (coins - 1) % 4 or int(coins > 1 or len(self.seen) > 1 and self.seen[-1] > 4)
        self.seen.append(coins)
computer = Computer()
";
    let game = GAME
        .replace(
            "take = pick(coins)",
            "computer.move(coins); take = computer.take",
        )
        .replace("int(input('Coins? '))", "22\nprint(coins, 'left')")
        .replace("coins % 4 != 0", "False");
    let folder = tempfile::tempdir().unwrap();
    let file = write(folder.path(), "game.py", format!("{player}{game}"));
    let words = ["run", "takeaway-3-misere", "--format", "json"];
    let report = run(nim_check().args(words).arg(file)).json();
    assert_eq!(report["score"], 100, "{report}");
}

#[test]
fn a_key_may_be_offered_alone_or_in_brackets() {
    for (question, key) in [("Play (y or n)? ", "y"), ("Press S to start. ", "S")] {
        let gate = format!("assert input('{question}') == '{key}'\n");
        let report = grade(&format!("{RIGHT}{gate}{GAME}"), &["--interface", "console"]);
        assert_eq!(report["reached"]["typed"][0], key, "{report}");
    }
}

#[test]
fn a_menu_may_want_a_word_in_capitals_or_two_names() {
    let menu = "\
one, other = input('Who plays? ').split(',')
while input('Type SOLO (against me) or DUO: ') != 'SOLO':
    pass
";
    let report = grade(&format!("{RIGHT}{menu}{GAME}"), &["--interface", "console"]);
    assert_eq!(report["score"], 100, "{report}");
}

#[test]
fn a_game_with_no_prompts_is_not_taken_for_the_protocol() {
    let game = game_without_a_function().replace("input('Coins? ')", "input()");
    let report = grade(&game.replace("input('Your move: ')", "input()"), &[]);
    assert_eq!(report["score"], 100, "{report}");
}

#[test]
fn a_game_that_nothing_calls_is_played_and_the_report_says_so() {
    let body = game_without_a_function().replace('\n', "\n    ");
    let game = |name: &str| format!("def {name}():\n    {body}\n");
    let report = grade(&game("play"), &[]);
    assert_eq!(report["score"], 100, "{report}");
    assert_eq!(report["reached"]["call"], "play()");
    assert_eq!(report["reached"]["untested"][0], "start");
    assert_eq!(
        grade(&game("play"), &["--interface", "console"])["score"],
        100
    );
    assert_eq!(
        grade(&(game("old") + &game("new")), &[])["verdict"],
        "unclear"
    );
}

#[test]
fn a_first_move_with_its_own_wording_does_not_hide_the_refereeing() {
    let opening = "if is_mine:\n    coins -= pick(coins)\n    print('To begin with', coins, 'left')\n    print(coins, 'left')\n    is_mine = False\nwhile";
    let game = GAME
        .replace("while", opening)
        .replace("not 1 <= take", "not take");
    let report = grade(&format!("{RIGHT}{game}"), &[]);
    assert_eq!(report["dialogue"]["problem"], "accepts-illegal", "{report}");
}

#[test]
fn choosing_a_plural_mends_no_move() {
    let plural = "if take == 1:\n            print('I take one')\n        elif take > 1:\n            print('I take', take)";
    let game = GAME.replace("print('I take', take)", plural);
    let report = grade(&format!("{ZERO_WHEN_LOST}{game}"), &[]);
    assert_eq!(
        report["diagnosis"]["id"], "takes-zero-when-lost",
        "{report}"
    );
}

#[test]
fn a_table_that_an_unfollowed_game_may_never_outgrow_gets_no_score() {
    let table = "def pick(coins):\n    return coins % 4 or 1 if coins < 200 else 1\n";
    let shell = "while input('$ ') != 'play now':\n    pass\nprint(pick(21))\n";
    let report = grade(&format!("{table}{shell}"), &[]);
    assert_eq!(report["unclear"]["reason"], "may-be-helper", "{report}");
    assert_eq!(grade(table, &[])["verdict"], "wrong-move");
}

#[test]
fn a_function_may_leak_memory_and_an_editor_may_leave_scraps() {
    let leak = "kept = []\ndef pick(coins):\n    kept.append(b'x' * 1_000_000)\n    return coins % 4 or 1\n";
    assert_eq!(grade(leak, &[])["score"], 100);
    let player = "#include <stdio.h>\nint main() { long n, m;
        while (scanf(\"%ld %ld\", &n, &m) == 2) printf(\"%ld\\n\", n % 4 ? n % 4 : 1); }";
    let files = [("game.c", player), ("tempCodeRunnerFile.c", "n % 4 ?")];
    assert_eq!(grade_files(&files, &[])["score"], 100);
}

#[test]
fn a_question_that_spins_on_a_word_does_not_end_the_search() {
    // As `cin >> number` does in a loop.
    let number = "def number(question):
    word = input(question)
    while not word:
        word = input()
    while not word.isdigit():
        pass
";
    let questions: String = ["Age", "Shoe size", "Floor", "Lucky number"]
        .map(|it| format!("number('{it}? ')\n"))
        .concat();
    let game = GAME
        .replace("pick(coins)", "coins % 4")
        .replace("int(input('Coins? '))", "22");
    let report = grade(
        &format!("{number}{questions}{game}"),
        &["--interface", "console"],
    );
    assert_eq!(report["score"], 100, "{report}");
}

#[test]
fn a_complaint_that_ends_in_a_number_is_no_move() {
    let source = "if not input('Games to train? ').isdigit():\n    print('Try one like: 20000')\n";
    assert_eq!(grade(source, &[])["verdict"], "unclear");
}

#[test]
fn flags_that_cannot_hold_together_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    let file = write(folder.path(), "game.py", RIGHT);
    check(&file, &["--call", "pick(coins)", "--interface", "console"])
        .refuses("leave out --interface");
    check(&file, &["--entry", "other.py"]).refuses("has no file other.py");
    run(nim_check()
        .args(["run", "nim-game", "--interface", "protocol"])
        .arg(&file))
    .refuses("played at the console");
}

#[test]
fn run_says_when_it_is_not_confining() {
    let folder = tempfile::tempdir().unwrap();
    let file = write(folder.path(), "game.py", format!("{RIGHT}{PROTOCOL}"));
    assert!(check(&file, &[]).stderr.contains("add --confine"));
    assert!(
        !check(&file, &["--confine", "--allow-unconfined"])
            .stderr
            .contains("add --confine")
    );
}

#[test]
fn a_class_needs_only_the_exercise_and_the_folder() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("asked.txt");
    let recorder = format!(
        "{RIGHT}{}    open({log:?}, 'a').write(coins + '\\n')\n",
        PROTOCOL
    );
    check(&write(folder.path(), "recorder.py", recorder), &[]).exits(0);
    let asked = std::fs::read_to_string(log).unwrap();
    let answers = asked
        .lines()
        .map(|it| format!("{it}: {}", (it.parse::<u64>().unwrap() % 4).max(1)));
    let table = format!(
        "TABLE = {{{}}}\ndef pick(coins):\n    return TABLE.get(coins, 1)\n{PROTOCOL}",
        answers.collect::<Vec<_>>().join(", ")
    );
    for (name, source) in [
        ("ada", format!("{RIGHT}{GAME}")),
        ("bo", RIGHT.to_owned()),
        ("cy", "while True:\n    input('Command? ')\n".to_owned()),
        ("di", table),
    ] {
        write(folder.path(), &format!("work/{name}.py"), source);
    }
    for _ in 0..2 {
        let class = ["class", "takeaway-3", "work", "--allow-unconfined"];
        run(nim_check().current_dir(folder.path()).args(class))
            .exits(0)
            .says("2 got full marks")
            .says("1 is unclear")
            .says("di was right on the usual positions and wrong on new ones");
    }
    let grades = std::fs::read_to_string(folder.path().join("work-graded/grades.csv")).unwrap();
    assert!(grades.contains("cy,cy,,100,unclear"), "{grades}");
}

#[test]
fn a_match_takes_a_function_with_no_flags() {
    let folder = tempfile::tempdir().unwrap();
    let game = write(folder.path(), "game.py", format!("{RIGHT}{GAME}"));
    let player = write(folder.path(), "player.py", format!("{RIGHT}{PROTOCOL}"));
    let flags = ["match", "takeaway-3", "--format", "json"];
    let played = run(nim_check().args(flags).arg(game).arg(player)).json();
    assert_eq!([0, 1].map(|at| &played["players"][at]["wins"]), [4, 4]);
}
