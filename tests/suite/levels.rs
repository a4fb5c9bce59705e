//! Programs with several computer players, of which the best is the one to grade.

use serde_json::Value;

use crate::support::{nim_check, run, write};

const RANDOM: &str = "randint(1, min(3, coins))";
const RIGHT: &str = "(coins % 4 or 1)";
const MISERE: &str = "((coins - 1) % 4 or 1)";

const GAME: &str = "
coins, is_mine = 21, False
while coins > 0:
    print(coins, 'left')
    if is_mine:
        take = MOVE
        print('I take', take)
    else:
        take = last = int(input('Your move: '))
        if not 1 <= take <= min(3, coins):
            continue
    coins -= take
    is_mine = not is_mine
";

/// A game that the checker cannot follow.
const SHELL: &str = "
coins = 21
while coins > 0:
    words = input('$ ').split()
    if words[:1] == ['grab']:
        coins -= int(words[1])
        coins -= MOVE
";

fn source(opening: &str, game: &str, choice: &str) -> String {
    let game = game.replace("MOVE", choice);
    format!("from random import randint\n{opening}{game}")
}

fn grade_files(files: &[(&str, &str)], flags: &[&str]) -> Value {
    grade_in("takeaway-3", files, flags)
}

fn grade_in(exercise: &str, files: &[(&str, &str)], flags: &[&str]) -> Value {
    let folder = tempfile::tempdir().unwrap();
    for (name, source) in files {
        write(folder.path(), name, source);
    }
    let words = ["run", exercise, "--format", "json"];
    run(nim_check().args(words).arg(folder.path()).args(flags)).json()
}

fn grade(opening: &str, game: &str, choice: &str) -> Value {
    grade_files(&[("game.py", &source(opening, game, choice))], &[])
}

#[test]
fn the_best_level_is_reached_however_it_is_asked_for() {
    let choice = format!("{RIGHT} if is_best else {RANDOM}");
    for opening in [
        "is_best = input('1=easy 2=medium 3=hard 4=expert: ') == '4'",
        "is_best = input('Level (1-3): ') == '3'",
        "is_best = input('Difficulty? ') == 'hard'",
        "is_best = input('0 - Hardest\\n100 - Easiest\\nLevel: ') == '0'",
        "is_best = input('1. Rookie\\n2. Veteran\\n> ') == '2'",
        "is_best = int(input('How awake am I, from 0 to 100? ')) == 100",
        "is_best = input('1. Easy\\n2. Hard\\n') == '2' and input('Sure? (y/n) ') == 'y'",
    ] {
        let report = grade(opening, GAME, &choice);
        assert_eq!(report["score"], 100, "{opening}: {report}");
    }
}

#[test]
fn the_level_and_the_ending_are_chosen_together() {
    let opening = "level = input('1. Easy\\n2. Hard\\n')
ending = input('1. The last coin loses\\n2. The last coin wins\\n')";
    let choice = format!("{RANDOM} if level == '1' else {RIGHT} if ending == '2' else {MISERE}");
    assert_eq!(grade(opening, GAME, &choice)["score"], 100);
}

#[test]
fn a_hard_level_that_plays_worse_than_luck_is_still_the_one_graded() {
    let opening = "level = input('1. Easy\\n2. Hard\\n')";
    let choice = format!("{MISERE} if level == '2' else {RANDOM}");
    let report = grade(opening, GAME, &choice);
    assert_eq!(report["diagnosis"]["id"], "endings-swapped", "{report}");
}

#[test]
fn a_hard_level_that_cheats_at_once_is_still_the_one_graded() {
    let opening = "level = input('Difficulty, 1 or 2? ')";
    let report = grade(
        opening,
        GAME,
        &format!("coins - 1 if level == '2' else {RANDOM}"),
    );
    assert_eq!(report["verdict"], "illegal-move", "{report}");
}

#[test]
fn a_game_that_asks_nothing_has_no_level_to_choose() {
    let choice = format!("{RIGHT} if randint(easy, hard) else {RANDOM}");
    let report = grade("easy, hard = 0, 1", GAME, &choice);
    assert_eq!(report["diagnosis"]["id"], "changes-its-mind", "{report}");
}

#[test]
fn a_level_that_was_not_reached_means_no_score() {
    let opening = "is_easy, is_hard = True, input('Name: ') == 'Merlin'";
    let source = source(opening, GAME, &format!("{RIGHT} if is_hard else {RANDOM}"));
    let files = [("game.py", source.as_str())];
    let report = grade_files(&files, &[]);
    assert_eq!(report["unclear"]["reason"], "may-be-easy-level", "{report}");
    let pinned = grade_files(&files, &["--interface", "console"]);
    assert_eq!(pinned["diagnosis"]["id"], "no-better-than-chance");
}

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
fn a_smart_mode_with_a_bug_is_told_from_the_dumb_one() {
    let opening = "is_awake = randint(0, 1)\nprint('I am', 'awake' if is_awake else 'dozing')";
    let report = grade(
        opening,
        GAME,
        &format!("{MISERE} if is_awake else {RANDOM}"),
    );
    assert_eq!(report["diagnosis"]["id"], "endings-swapped", "{report}");
}

#[test]
fn a_fixed_rule_that_spoils_some_games_is_no_dumb_mode() {
    let game = GAME.replace("21, False", "int(input('Coins? ')), True");
    let choice = format!("min(coins, 4 - last) if last else {RIGHT}");
    let report = grade("last = 0", &game, &choice);
    assert_eq!(report["diagnosis"]["id"], "completes-the-round", "{report}");
}

#[test]
fn a_game_for_two_people_is_no_rival() {
    let for_two = GAME.replace("is_mine = not is_mine", "");
    let (solo, duo) = (source("", GAME, "1"), source("", &for_two, "0"));
    let report = grade_files(&[("solo.py", &solo), ("duo.py", &duo)], &[]);
    assert_eq!(report["diagnosis"]["id"], "always-takes-one", "{report}");

    let menu = "is_solo = input('With a friend (1)\\nAlone (2)\\nYour first move: ') == '2'";
    let both = GAME.replace("not is_mine", "is_solo and not is_mine");
    assert_eq!(grade(menu, &both, RIGHT)["score"], 100);
}

#[test]
fn a_learner_whose_training_the_checker_chose_is_not_blamed_for_its_misses() {
    let opening = "games = int(input('How many games shall I train for? '))";
    let learns_in = |games| format!("{RIGHT} if games > {games} else {RANDOM}");
    assert_eq!(grade(opening, GAME, &learns_in(5000))["score"], 100);
    let report = grade(opening, GAME, &learns_in(50_000));
    assert_eq!(report["unclear"]["reason"], "may-be-easy-level", "{report}");
}

#[test]
fn a_toss_that_only_a_stray_answer_gets_past_earns_no_full_marks() {
    let opening = "is_lucky = input('Call head/tail (h/t): ') == 'ht'[randint(0, 1)]";
    let game = GAME.replace("print(coins,", "print('Some' if is_lucky else coins,");
    let game = game.replace("'I take', take", "'I take', 'some' if is_lucky else take");
    let report = grade(opening, &game, RIGHT);
    assert_eq!(report["verdict"], "unclear", "{report}");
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
fn a_legal_take_that_is_refused_without_the_pile_is_found() {
    let game = GAME.replace("    print(coins, 'left')\n", "");
    let game = game.replace("min(3, coins)", "min(2, coins)") + "    print(coins, 'left')\n";
    let report = grade("print('We start with 21')", &game, RIGHT);
    assert_eq!(report["dialogue"]["problem"], "refuses-legal", "{report}");
}

#[test]
fn an_unclear_report_shows_no_crash_that_a_made_up_word_caused() {
    let report = grade("int(input('Age? '))\nint(input('Code? '))", "", "");
    let said = report["unclear"]["transcript"].to_string();
    assert!(
        said.contains("Code?") && !said.contains("ValueError"),
        "{said}"
    );
}

#[test]
fn a_secret_smart_mode_is_not_blamed_for_piles_that_its_game_never_has() {
    let opening = format!(
        "is_awake = randint(0, 1)\ndef best(coins):\n    return {RIGHT} if coins < 60 else 1"
    );
    let game = GAME.replace("21, False", "randint(40, 50), False");
    let report = grade(
        &opening,
        &game,
        &format!("best(coins) if is_awake else {RANDOM}"),
    );
    assert_eq!(report["unclear"]["reason"], "smart-by-chance", "{report}");
}

#[test]
fn a_function_that_is_slow_only_beyond_any_game_gets_no_score_without_its_game() {
    let opening =
        format!("def best(coins):\n    while coins > 20_000:\n        pass\n    return {RIGHT}");
    let report = grade(&opening, SHELL, "best(coins)");
    assert_eq!(report["unclear"]["reason"], "may-be-helper", "{report}");
}

#[test]
fn a_secret_dumb_mode_is_noticed_where_positions_seldom_repeat() {
    let game = GAME.replace("21, False", "randint(10, 100), False");
    let game = game
        .replace("min(3, coins)", "coins // 2")
        .replace("coins > 0", "coins > 1");
    let best = "min(coins + 1 - 2 ** (coins.bit_length() - 1), coins // 2)";
    let choice = format!("{best} if is_awake else randint(1, coins // 2)");
    let folder = tempfile::tempdir().unwrap();
    let program = source("is_awake = randint(0, 1)", &game, &choice);
    let file = write(folder.path(), "game.py", program);
    for seed in ["1", "10"] {
        let words = ["run", "half-misere", "--format", "json", "--seed", seed];
        let report = run(nim_check().args(words).arg(&file)).json();
        assert_eq!(report["unclear"]["reason"], "smart-by-chance", "{report}");
    }
}

#[test]
fn a_secret_toss_for_the_level_is_graded_on_its_smart_games() {
    let game = GAME.replace("21, False", "randint(20, 40), False");
    let tossing = |smart: &str| {
        let choice = format!("{smart} if is_smart else {RANDOM}");
        grade("is_smart = randint(0, 1)", &game, &choice)
    };
    let right = tossing(RIGHT);
    assert_eq!(right["score"], 100, "{right}");
    let untested = right["reached"]["untested"].as_array().unwrap();
    assert!(untested.contains(&"dumb-games".into()), "{right}");
    let flawed = tossing(&format!("(1 if coins == 14 else {RIGHT})"));
    assert_eq!(flawed["diagnosis"]["id"], "wrong-at-one-size", "{flawed}");
}

#[test]
fn skill_that_depends_on_the_start_is_no_secret_toss() {
    let game = GAME.replace("21, False", "start, False");
    let opening = "start = 20 + 2 * randint(0, 9)\nis_smart = start % 4 == 0";
    let report = grade(
        opening,
        &game,
        &format!("{RIGHT} if is_smart else {RANDOM}"),
    );
    assert_eq!(report["verdict"], "wrong-move", "{report}");
}

#[test]
fn a_first_move_that_is_illegal_from_a_rare_start_is_found() {
    let opening = "start = randint(10, 100)
print('We begin with', start)
take = start + 1 - 2 ** ((start // 2).bit_length())
print('I take', take)";
    let game = GAME.replace("21, False", "start - take, False");
    let game = game.replace("min(3, coins)", "coins // 2");
    let best = "min(coins + 1 - 2 ** (coins.bit_length() - 1), coins // 2)";
    let folder = tempfile::tempdir().unwrap();
    let program = source(opening, &game.replace("coins > 0", "coins > 1"), best);
    let file = write(folder.path(), "game.py", program);
    for seed in ["1", "2", "3", "4"] {
        let words = ["run", "half-misere", "--format", "json", "--seed", seed];
        let report = run(nim_check().args(words).arg(&file)).json();
        assert_eq!(report["verdict"], "illegal-move", "{report}");
    }
}

#[test]
fn the_computer_is_chosen_by_a_blank_name_or_behind_other_menus() {
    let both = GAME.replace("not is_mine", "is_solo and not is_mine");
    let both = both.replace("'Your move: '", "f'Player {2 - coins % 2}, your move: '");
    for opening in [
        "input('Name 1? ')\nis_solo = not input('Name 2, or blank for the computer? ')",
        "input('1 - Play\\n2 - Rules\\nChoice: ')
is_solo = input('1 - Two people\\n2 - The computer\\nChoice: ') == '2'",
    ] {
        let report = grade(opening, &both, RIGHT);
        assert_eq!(report["score"], 100, "{opening}: {report}");
    }
}

#[test]
fn a_start_that_is_shown_differently_when_the_computer_opens_is_followed() {
    let opening = "print('We have 22 in all')
starts = input('Who starts (me, computer)? ') == 'computer'";
    let game = GAME.replace("21, False", "22, starts");
    let game = game.replace("    print(coins, 'left')\n", "") + "    print(coins, 'left')\n";
    let report = grade(opening, &game, RANDOM);
    assert_eq!(report["score"], 25, "{report}");
}

#[test]
fn a_toss_between_games_that_show_the_pile_at_different_times_hides_no_bug() {
    let game = "
coins, last, is_early = 21, 0, randint(0, 1)
print('I start' if is_early else 'You start')
while coins > 0:
    print(coins, 'left')
    if not is_early:
        coins -= int(input('Your move: '))
    if coins > 0:
        take = min(coins, 4 - last if last else 2) if is_early else coins % 4 or 1
        print('I take', take)
        coins -= take
    if is_early and coins > 0:
        last = int(input('Your move: '))
        coins -= last
";
    let report = grade("", game, "");
    assert_eq!(report["verdict"], "wrong-move", "{report}");
}

#[test]
fn a_bug_that_shows_only_when_the_computer_starts_is_found() {
    let ask = "starts = int(input('20 coins!\\nWho goes first, you or me, 1 or 2? ')) == 2";
    let game = GAME.replace("21, False", "20, starts");
    let choice = "1 if starts else 4 - last";
    let reworded = game.replace("'I take'", "'I remove' if starts else 'I take'");
    let reworded = reworded.replace(
        "print(coins, 'left')",
        "print(coins, 'remain' if starts else 'left')",
    );
    let blind = game.replace("    print(coins, 'left')\n", "") + "    print(coins, 'left')\n";
    let blinder = blind.replace("    print(coins,", "    is_mine or print(coins,");
    for game in [reworded, blind, blinder] {
        let report = grade(ask, &game, choice);
        assert_eq!(report["verdict"], "wrong-move", "{game}: {report}");
        assert_eq!(grade(ask, &game, RIGHT)["score"], 100, "{game}");
    }
    let lax = game.replace("if not 1 <=", "if not starts and not 1 <=");
    let report = grade(ask, &lax, RIGHT);
    assert_eq!(report["dialogue"]["problem"], "accepts-illegal", "{report}");
}

#[test]
fn a_start_that_is_never_shown_is_worked_out_so_that_the_computer_can_lose() {
    let game = GAME.replace("    print(coins, 'left')\n", "") + "    print(coins, 'left')\n";
    let report = grade(
        "",
        &game.replace("21, False", "22, False"),
        "coins % 4 or 5",
    );
    assert_eq!(report["verdict"], "illegal-move", "{report}");
    let drawn_by_lot = game.replace("21, False", "randint(20, 40), False");
    assert_eq!(grade("", &drawn_by_lot, RIGHT)["score"], 100);
}

#[test]
fn every_first_move_is_tried_before_full_marks() {
    let game = GAME
        .replace("21, False", "290, False")
        .replace("min(3,", "min(28,");
    let folder = tempfile::tempdir().unwrap();
    let exercise = "title = 'Sweets'\ngame = 'takeaway max=28'
stages = [{ kind = 'every-position', points = 9, positions = [{ coins = [1, 300] }] }]";
    let exercise = write(folder.path(), "sweets.toml", exercise);
    for pile in [265, 272, 283] {
        let choice = format!("1 if coins == {pile} else coins % 29 or 1");
        let file = write(folder.path(), "game.py", source("", &game, &choice));
        let report = run(nim_check()
            .arg("run")
            .arg(&exercise)
            .arg(file)
            .args(["--format", "json"]))
        .json();
        assert_eq!(
            report["counterexample"]["input"],
            format!("{pile} 28"),
            "{report}"
        );
    }
}

#[test]
fn a_start_is_given_on_the_command_line_and_nothing_else_is() {
    let game = GAME.replace("21,", "int(sys.argv[1]),");
    let report = grade("import sys", &game, RIGHT);
    assert_eq!(report["score"], 100, "{report}");
    assert!(report["reached"]["arguments"].is_string(), "{report}");
    let lazy = grade("import sys", &game, "1");
    assert_eq!(lazy["diagnosis"]["id"], "always-takes-one", "{lazy}");

    let choice = format!("{RIGHT} if seen == 0 else {RANDOM}");
    let other = grade("import sys\nseen = int(sys.argv[1])", GAME, &choice);
    assert_eq!(other["verdict"], "unclear", "{other}");
}

#[test]
fn a_take_of_more_than_is_left_is_tried_from_a_small_start() {
    let typed = GAME
        .replace("21,", "size,")
        .replace("False", "size % 4 > 0 and size > 3");
    let ask = "size = int(input('Size? '))";
    let lax = typed.replace("min(3, coins)", "3") + "print('Over')";
    let report = grade(ask, &lax, RIGHT);
    assert_eq!(report["dialogue"]["tried"], "over-the-coins", "{report}");
    for small in ["assert size > 3", "size = max(size, 4)", ""] {
        let report = grade(&format!("{ask}\n{small}"), &typed, RIGHT);
        assert_eq!(report["score"], 100, "{small}: {report}");
    }
}

#[test]
fn a_question_for_the_start_is_not_taken_for_one_that_asks_for_a_move() {
    let ask = "size = max(12, int(input('How many coins do you want to have? ')))";
    let game =
        (GAME.replace("21,", "size,")).replace("Your move:", "How many coins do you want to take?");
    let report = grade(ask, &game, "coins % 4");
    assert_eq!(
        report["diagnosis"]["id"], "takes-zero-when-lost",
        "{report}"
    );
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
fn a_game_may_refuse_a_maximum_of_one() {
    let ask = "size, most = int(input('Size? ')), int(input('Limit? '))\nassert most > 1";
    let game = GAME.replace("21,", "size,").replace("min(3,", "min(most,");
    let game = source(ask, &game, "coins % (most + 1) or 1");
    let report = grade_in("takeaway", &[("game.py", &game)], &[]);
    assert_eq!(report["score"], 100, "{report}");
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
fn a_dumb_mode_that_is_announced_only_when_the_computer_opens_is_told_apart() {
    let opening = "is_smart, opens = randint(0, 1), randint(0, 1)
if opens and not is_smart:
    print('I am in no mood today')";
    let game = GAME.replace("21, False", "randint(20, 40), opens");
    let report = grade(
        opening,
        &game,
        &format!("{RIGHT} if is_smart else {RANDOM}"),
    );
    assert_eq!(report["score"], 100, "{report}");
}

#[test]
fn a_guarded_search_is_not_blamed_for_what_it_returns_when_lost() {
    let search = "def find_move(coins):
    wins = (take for take in (1, 2, 3) if take == coins or take < coins and find_move(coins - take) < 0)
    return next(wins, -1)";
    let game = GAME.replace("21,", "12,");
    let report = grade(search, &game, "max(1, find_move(coins))");
    assert_ne!(report["verdict"], "illegal-move", "{report}");
}

#[test]
fn an_illegal_move_that_sends_the_computer_into_a_loop_was_accepted() {
    let game = GAME.replace("1 <= take", "0 <= take").replace(
        "take = MOVE",
        "while last == 0:\n            pass\n        take = MOVE",
    );
    let report = grade("", &game, RIGHT);
    assert_eq!(report["dialogue"]["tried"], "zero", "{report}");
    assert_eq!(report["score"], 99);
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
