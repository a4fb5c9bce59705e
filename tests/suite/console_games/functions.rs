//! A function beside a game, which may or may not be its player.

use super::{GAME, RANDOM, RIGHT, SHELL, grade, grade_files, grade_in, source};
use crate::support::{nim_check, run, write};

#[test]
fn a_function_that_may_not_be_the_best_player_gets_no_score() {
    let hint = format!(
        "def hint(coins):\n    return {RIGHT}\nif input('Help? ') == '?':\n    print(hint(9))"
    );
    let unused = format!("def pick(coins):\n    return {RIGHT}");
    let lesser = format!(
        "def pick(coins):\n    return {RIGHT} if coins < 12 else {RANDOM}\nlevel = input('Difficulty? ')"
    );
    let inline = format!("{RIGHT} if level == '2' else pick(coins)");
    for (opening, choice) in [(&hint, RANDOM), (&unused, RANDOM), (&lesser, &inline)] {
        let report = grade(opening, SHELL, choice);
        assert_eq!(report["unclear"]["reason"], "may-not-be-player", "{report}");
    }
    let followed = grade(&hint, GAME, RANDOM);
    assert_eq!(followed["diagnosis"]["id"], "no-better-than-chance");
}

#[test]
fn a_function_that_finds_wins_which_the_game_misses_does_not_set_the_score() {
    let opening = "def best(coins):\n    if coins % 4 and coins != 10:\n        return coins % 4";
    let game = GAME.replace("21, False", "20, False");
    let report = grade(
        opening,
        &game,
        &format!("best(coins) if coins > 99 else {RANDOM}"),
    );
    assert_eq!(report["score"], 25, "{report}");
}

#[test]
fn a_function_that_is_slow_only_beyond_any_game_gets_no_score_without_its_game() {
    let opening =
        format!("def best(coins):\n    while coins > 20_000:\n        pass\n    return {RIGHT}");
    let report = grade(&opening, SHELL, "best(coins)");
    assert_eq!(report["unclear"]["reason"], "may-be-helper", "{report}");
}

#[test]
fn a_function_of_a_count_is_not_graded_as_one_of_a_pile() {
    let game = "def computer_move(count):
    return [1, 3, 2, 1][(count + 2) % 4]
count = 0
while count < 50:
    count += int(input('Add: '))
    count += computer_move(count)
    print('Now', count)";
    let report = grade_files(&[("game.py", game)], &[]);
    assert_eq!(report["unclear"]["reason"], "may-not-be-player", "{report}");
}

#[test]
fn a_function_is_not_blamed_for_a_count_that_the_checker_guessed() {
    let source = "def computer_move(heaps, bits):
    total = 0
    for heap in heaps:
        total ^= heap % 2 ** (bits + 1)
    for at, heap in enumerate(heaps):
        if heap ^ total < heap:
            return at, heap - (heap ^ total)
    return heaps.index(max(heaps)), 1";
    let report = grade_in("nim", &[("game.py", source)], &[]);
    assert!(
        report["score"].is_null() || report["score"] == 100,
        "{report}"
    );
}

#[test]
fn a_function_that_exits_when_lost_is_not_said_to_take_nothing() {
    let source = "class Game {
    static int computerMove(int coins) {
        if (coins % 4 == 0) System.exit(0);
        return coins - coins % 4;
    }
}";
    let report = grade_files(&[("Game.java", source)], &[]);
    assert_eq!(report["verdict"], "crash", "{report}");
    assert_eq!(report["counterexample"]["input"], "4 3");
}

#[test]
fn a_function_that_picks_empty_heaps_is_not_given_more_of_them() {
    let function = "import random
def computer_move(heaps):
    at = random.randrange(len(heaps))
    return at, random.randint(1, heaps[at])
";
    let report = grade_in("nim", &[("game.py", function)], &[]);
    assert_eq!(
        report["reached"]["call"], "computer_move(heaps)",
        "{report}"
    );
    assert_eq!(report["counterexample"]["input"], "0 1", "{report}");
}

#[test]
fn a_take_from_a_heap_that_only_fills_the_list_is_an_illegal_move() {
    let function = "def computer_move(heaps):
    total = heaps[0] ^ heaps[1] ^ heaps[2]
    for at in range(3):
        if heaps[at] ^ total < heaps[at]:
            heaps[at] ^= total
            return
    heaps[2] -= 1
";
    let report = grade_in("nim", &[("game.py", function)], &[]);
    assert_eq!(report["verdict"], "illegal-move", "{report}");
    assert_eq!(report["counterexample"]["answer"], "3 1", "{report}");
}

#[test]
fn a_function_that_is_called_only_when_a_move_wins_is_not_blamed_when_none_does() {
    let opening = "def best(coins):\n    return coins % 4";
    let branches = "if coins % 4 == 0:
            coins -= randint(1, 3)
        else:
            coins -= best(coins)";
    let report = grade(opening, &SHELL.replace("coins -= MOVE", branches), "");
    assert_eq!(report["unclear"]["reason"], "may-be-helper", "{report}");
    let report = grade(opening, SHELL, "best(coins)");
    assert_eq!(
        report["diagnosis"]["id"], "takes-zero-when-lost",
        "{report}"
    );
}

#[test]
fn a_recursion_that_remembers_but_goes_too_deep_is_not_called_slow() {
    let source = "from functools import cache
@cache
def wins(coins):
    return any(not wins(coins - take) for take in range(1, min(3, coins) + 1))
def pick(coins):
    return next((take for take in range(1, min(3, coins) + 1) if not wins(coins - take)), 1)";
    let report = grade_files(&[("game.py", source)], &["--call", "pick(coins)"]);
    let title = report["diagnosis"]["title"].as_str().unwrap();
    assert!(title.contains("recursion goes too deep"), "{report}");
}

#[test]
fn a_game_that_mends_one_slip_of_its_function_does_not_excuse_another() {
    let game = "def pick(coins, most):
    return MOVE if coins > most else most
coins, most = int(input('Coins? ')), int(input('Maximum? '))
is_mine = coins % (most + 1) > 0
while coins > 0:
    most = min(most, coins)
    print(coins, 'left')
    if is_mine:
        take = pick(coins, most)
        print('I take', take)
    else:
        take = int(input('Your move: '))
        if not 1 <= take <= most:
            continue
    coins -= take
    is_mine = not is_mine
";
    let with = |choice| {
        grade_in(
            "takeaway",
            &[("game.py", &game.replace("MOVE", choice))],
            &[],
        )
    };
    let report = with("coins % (most + 1)");
    assert_eq!(
        report["diagnosis"]["id"], "takes-zero-when-lost",
        "{report}"
    );
    assert_eq!(with("(coins % (most + 1) or 1)")["score"], 100);
}

#[test]
fn a_function_that_draws_the_pile_is_not_blamed_for_piles_too_large_to_draw() {
    let opening =
        format!("def pick(coins):\n    print('|' * (coins - {RIGHT}))\n    return {RIGHT}");
    let game = GAME
        .replace("21, False", "int(input('Coins? ')), False")
        .replace("print(coins, 'left')", "is_mine and print('|' * coins)");
    let report = grade(&opening, &game, "pick(coins)");
    assert_eq!(report["score"], 100, "{report}");
}

#[test]
fn a_function_is_spared_the_last_coin_only_if_its_game_stops_there() {
    let opening =
        "from random import randint\ndef pick(coins):\n    return (coins - 1) % 4 or randint(1, 3)";
    let game = GAME.replace("21, False", "18, True");
    let with = |game: &str| {
        let program = format!("{opening}{}", game.replace("MOVE", "pick(coins)"));
        grade_in("takeaway-3-misere", &[("game.py", &program)], &[])
    };
    let report = with(&game);
    assert_eq!(report["counterexample"]["input"], "1 3", "{report}");
    let spared = with(&game.replace("coins > 0", "coins > 1"));
    assert_eq!(spared["score"], 100);
    assert_eq!(spared["reached"]["untested"][0], "spared");
}

#[test]
fn a_program_that_answers_once_in_a_sentence_is_graded_by_its_function() {
    let with = |pick: &str| {
        let program = format!(
            "def pick(coins):\n    return {pick}\ncoins = int(input().split()[0])\nprint('Of', coins, 'take', pick(coins), 'and leave', coins - pick(coins))"
        );
        grade_files(&[("game.py", &program)], &[])
    };
    assert_eq!(with(RIGHT)["score"], 100);
    assert_eq!(with("1")["verdict"], "bad-output");
    assert_eq!(with("coins % 4")["unclear"]["reason"], "may-be-helper");
}

#[test]
fn a_function_that_its_game_mends_is_not_blamed_for_the_games_own_bug() {
    let opening = "def find(coins):\n    return coins % 4 or -1";
    let mended = "find(coins)\n        if take == -1:\n            take = 4 if coins % 8 else 1";
    let report = grade(opening, &GAME.replace("21", "17"), mended);
    assert_eq!(report["counterexample"]["answer"], "4", "{report}");
}

#[test]
fn a_function_is_not_blamed_for_what_its_unfollowed_game_may_do_or_avoid() {
    let graded = |body: &str| {
        let game = format!(
            "def computer_move(heaps):\n{body}\nheaps = [3, 5, 7]\nwhile any(heaps):\n    if input('$ ') == 'your turn':\n        print(computer_move(heaps))"
        );
        grade_in("nim", &[("game.py", &game)], &[])
    };
    let nim_sum = "    total = 0
    for heap in heaps:
        total ^= heap & BITS
    wins = [(at, heap - (heap ^ total)) for at, heap in enumerate(heaps) if heap ^ total < heap]
    return wins[0] if wins else (heaps.index(max(heaps)), 1)";
    let only_small = graded(&nim_sum.replace("BITS", "7"));
    assert_eq!(
        only_small["unclear"]["reason"], "may-be-helper",
        "{only_small}"
    );
    assert_eq!(
        graded(&nim_sum.replace("BITS", "3"))["verdict"],
        "wrong-move"
    );
    let only_the_heap = graded("    return heaps.index(max(heaps)) + 1");
    assert_eq!(only_the_heap["verdict"], "unclear", "{only_the_heap}");
}

#[test]
fn a_function_that_breaks_rules_which_the_game_keeps_is_not_its_player() {
    let function = "def computer_move(coins):
    return (coins % 4 or 1) if coins < 14 else 7
computer_move(5)";
    let report = grade(function, GAME, RANDOM);
    assert_eq!(report["verdict"], "wrong-move", "{report}");
    assert_eq!(report["reached"].get("call"), None, "{report}");
}

#[test]
fn a_report_says_that_the_game_around_a_function_was_not_followed() {
    let function = format!("def computer_move(coins):\n    return {RIGHT}");
    let report = grade(&function, SHELL, "computer_move(coins)");
    assert_eq!(
        report["reached"]["untested"][0], "unfollowed-game",
        "{report}"
    );
}

#[test]
fn a_teacher_is_told_whose_games_were_not_played() {
    let function = format!("def computer_move(coins):\n    return {RIGHT}");
    let folder = tempfile::tempdir().unwrap();
    for (name, game) in [("work/ann.py", SHELL), ("work/ben.py", GAME)] {
        write(
            folder.path(),
            name,
            source(&function, game, "computer_move(coins)"),
        );
    }
    let mut class = nim_check();
    class
        .current_dir(folder.path())
        .args(["class", "takeaway-3", "work", "--out", "out"]);
    run(&mut class);
    let page = std::fs::read_to_string(folder.path().join("out/report.html")).unwrap();
    assert!(
        page.contains("Play these games once yourself: ann. "),
        "{page}"
    );
}

#[test]
fn a_function_is_not_blamed_for_a_heap_that_its_game_never_has() {
    let program = "
def computer_move(heaps):
    total = 0
    for size in heaps[:3]:
        total ^= size
    for at, size in enumerate(heaps):
        if size ^ total < size:
            return at + 1, size - (size ^ total)
    return next((at + 1, 1) for at, size in enumerate(heaps) if size)

heaps = [5, 6, 7]
while any(heaps):
    print('Heaps:', *heaps)
    heap, take = int(input('Heap? ')), int(input('How many? '))
    if heap in (1, 2, 3) and 1 <= take <= heaps[heap - 1]:
        heaps[heap - 1] -= take
        if any(heaps):
            heap, take = computer_move(heaps)
            print('I take', take, 'from heap', heap)
            heaps[heap - 1] -= take
";
    let report = grade_in("nim", &[("game.py", program)], &[]);
    assert_eq!(report["score"], 100, "{report}");
}

#[test]
fn a_very_short_game_does_not_make_its_function_answer_for_huge_piles() {
    let function =
        format!("def computer_move(coins):\n    assert coins < 5000\n    return {RIGHT}");
    let report = grade(
        &function,
        &GAME.replace("21,", "7,"),
        "computer_move(coins)",
    );
    assert_eq!(report["verdict"], "unclear", "{report}");
}
