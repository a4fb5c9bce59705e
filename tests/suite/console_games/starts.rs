//! Where a game starts and who moves first, which must hide no bug.

use super::{GAME, HALF, HALF_GAME, RANDOM, RIGHT, grade, grade_in, source};
use crate::support::{nim_check, run, write};

#[test]
fn a_first_move_that_is_illegal_from_a_rare_start_is_found() {
    let opening = "start = randint(10, 100)
print('We begin with', start)
take = start + 1 - 2 ** ((start // 2).bit_length())
print('I take', take)";
    let game = HALF_GAME.replace("START", "start - take, False");
    let program = source(opening, &game, HALF);
    for seed in ["1", "2", "3", "4"] {
        let report = grade_in("half-misere", &[("game.py", &program)], &["--seed", seed]);
        assert_eq!(report["verdict"], "illegal-move", "{report}");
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
    let ask = "size = int(input('Size? '))\nprint('I begin' if size % 4 else 'You begin')";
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
fn a_game_may_refuse_a_maximum_of_one() {
    let ask = "size, most = int(input('Size? ')), int(input('Limit? '))\nassert most > 1";
    let game = GAME.replace("21,", "size,").replace("min(3,", "min(most,");
    let game = source(ask, &game, "coins % (most + 1) or 1");
    let report = grade_in("takeaway", &[("game.py", &game)], &[]);
    assert_eq!(report["score"], 100, "{report}");
}

#[test]
fn heaps_that_were_typed_as_mere_answers_are_varied_too() {
    let game = "heaps = [int(input(f'Stones in row {row} (0 will do): ')) for row in (1, 2, 3)]
while any(heaps):
    print('Heaps:', *heaps)
    at, take = map(int, input('Heap and take: ').split())
    if not (1 <= at <= 3 and 1 <= take <= heaps[at - 1]):
        continue
    heaps[at - 1] -= take
    assert sum(heaps) < 10
    total = heaps[0] ^ heaps[1] ^ heaps[2]
    wins = [at for at in range(3) if heaps[at] ^ total < heaps[at]]
    if any(heaps):
        at = wins[0] if wins else heaps.index(max(heaps))
        take = heaps[at] - (heaps[at] ^ total) if wins else 1
        print('I take', take, 'from', at + 1)
        heaps[at] -= take
";
    let report = grade_in("nim", &[("game.py", game)], &[]);
    assert_eq!(report["verdict"], "crash", "{report}");
}

#[test]
fn a_rare_start_that_the_computer_loses_is_played_to_its_end() {
    let opening = format!("def pick(coins):\n    return {HALF} if coins < 128 else 1");
    let game = HALF_GAME.replace("START", "randint(10, 100), True");
    let game = game.replace("coins > 1", "coins > 1 or is_mine");
    let game = source(&opening, &game, "pick(coins) if coins > 1 else 1 // 0");
    for seed in ["1", "2"] {
        let report = grade_in("half-misere", &[("game.py", &game)], &["--seed", seed]);
        assert_eq!(report["counterexample"]["input"], "1", "{report}");
        assert_eq!(report["reached"]["interface"], "console", "{report}");
    }
}

#[test]
fn only_answers_that_the_program_wants_are_typed_before_a_game() {
    let ask = "line = input('OOO OOOO\\nPile: ')
while not line.isdigit():
    line = input('Digits, please! ')
size = int(line)
first = input(\"You first ('y' or 'n')? \") == 'y'";
    let game = GAME.replace("21, False", "size, not first");
    let report = grade(ask, &game, RIGHT);
    let typed = report["reached"]["typed"].as_array().unwrap();
    assert_eq!(
        (typed.len(), &report["score"]),
        (2, &100.into()),
        "{report}"
    );
    assert!(typed[1] == "y" || typed[1] == "n", "{report}");
}

#[test]
fn always_taking_the_most_does_not_beat_the_perfect_opponent() {
    let game = GAME.replace("False", "True").replace("21,", "23,");
    let report = grade("", &game, "min(3, coins)");
    assert_eq!(report["stages"][3]["kind"], "perfect-opponent");
    assert!(report["stages"][3]["score"].as_u64() < Some(5), "{report}");
}

#[test]
fn a_computer_that_counts_aloud_is_judged_from_its_first_number() {
    let game = "count = 0
def say(take):
    global count
    for _ in range(take):
        count += 1
        print('Said', count)
        if count == 21:
            exit()
while True:
    say(MOVE)
    take = 0
    while not 1 <= take <= min(3, 21 - count):
        take = int(input('How far? '))
    say(take)
";
    let graded = |choice| {
        let game = source("", game, choice);
        grade_in("takeaway-3-misere", &[("game.py", &game)], &[])
    };
    let report = graded("4 - count % 4");
    assert_eq!(report["counterexample"]["input"], "21 3", "{report}");
    assert_eq!(report["counterexample"]["answer"], "4", "{report}");
    let report = graded("-count % 4 or min(2, 21 - count)");
    assert_eq!(report["score"], 100, "{report}");
}

/// Right, except in the position `GAP`.
const HEAPS_GAME: &str = "
from random import randint
heaps = START
while any(heaps):
    print('Heaps:', *heaps)
    at, take = int(input('Heap? ')) - 1, int(input('Take? '))
    if at not in range(len(heaps)) or not 1 <= take <= heaps[at]:
        continue
    heaps[at] -= take
    total = 0
    for heap in heaps:
        total ^= heap
    wins = [(at, heap - (heap ^ total)) for at, heap in enumerate(heaps) if heap ^ total < heap]
    if any(heaps):
        at, take = wins[0] if wins and heaps != GAP else (heaps.index(max(heaps)), 1)
        heaps[at] -= take
        print('I take', take, 'from heap', at + 1)";

fn grade_heaps(opening: &str, start: &str, gap: &str) -> serde_json::Value {
    let game = HEAPS_GAME.replace("START", start).replace("GAP", gap);
    grade_in("nim", &[("game.py", &format!("{opening}{game}"))], &[])
}

#[test]
fn a_game_with_one_start_is_steered_to_the_positions_that_seldom_come_up() {
    for gap in [[0, 0, 3, 5], [0, 3, 5, 2], [0, 2, 4, 0], [0, 3, 0, 7]] {
        let report = grade_heaps("", "[1, 3, 5, 7]", &format!("{gap:?}"));
        assert_eq!(report["verdict"], "wrong-move", "{gap:?}: {report}");
    }
    assert_eq!(grade_heaps("", "[1, 3, 5, 7]", "None")["score"], 100);
}

#[test]
fn a_start_that_is_sometimes_over_at_once_is_drawn_again() {
    let start = "[3, 4, 5] if randint(1, 3) > 1 else []";
    let report = grade_heaps("input('Name? ')", start, "None");
    assert_eq!(report["score"], 100, "{report}");
}

#[test]
fn a_count_up_to_a_goal_that_is_typed_is_followed() {
    let game = "
goal = int(input('Count to what? '))
total = 0
while total < goal:
    print('Total:', total)
    step = int(input('Add: '))
    if not 1 <= step <= min(3, goal - total):
        continue
    total += step
    if total < goal:
        step = MOVE
        print('I add', step)
        total += step";
    assert_eq!(grade("", game, "(goal - total) % 4 or 1")["score"], 100);
    assert_eq!(grade("", game, "1")["diagnosis"]["id"], "always-takes-one");
}

#[test]
fn a_start_that_is_asked_for_again_in_the_words_of_a_move_is_no_overdraw() {
    let opening = "coins, most = 0, 0
while coins <= most:
    coins, most = int(input('How many coins? ')), int(input('And the limit? '))";
    let game = GAME
        .replace("21, False", "coins, False")
        .replace("min(3,", "min(most,");
    let game = game.replace("Your move: ", "How many coins? ");
    let game = game.replace("    print(coins, 'left')\n", "") + "    print(coins, 'left')\n";
    let program = source(opening, &game, "coins % (most + 1) or 1");
    let report = grade_in("takeaway", &[("game.py", &program)], &[]);
    assert_eq!(report["score"], 100, "{report}");
}

#[test]
fn a_heap_before_the_first_must_be_refused() {
    let game = HEAPS_GAME.replace("at not in range(len(heaps))", "at >= len(heaps)");
    let game = game.replace("START", "[3, 4, 5]").replace("GAP", "None");
    let report = grade_in("nim", &[("game.py", &game)], &[]);
    assert_eq!(report["score"], 99, "{report}");
    assert_eq!(report["dialogue"]["tried"], "heap-before-the-first");
}

#[test]
fn a_run_that_starts_while_another_is_saving_is_started_again() {
    let opening = "import os
with open('runs', 'a') as runs:
    runs.write('.')
assert os.path.getsize('runs') != 20";
    assert_eq!(grade(opening, GAME, RIGHT)["score"], 100);
}

#[test]
fn a_choice_of_first_or_second_is_played_both_ways() {
    let game = GAME
        .replace("21, False", "20, starts")
        .replace("'I take'", "'I remove' if starts else 'I take'")
        .replace("'left'", "'remain' if starts else 'left'");
    for ask in [
        "input('Enter F for the first turn\\nEnter S for the second\\n> ') == 'S'",
        "input('Ficas em primeiro ou em segundo? ') == 'segundo'",
        "input('Would you like to begin? (y/n) ') == 'n'",
    ] {
        let report = grade(
            &format!("starts = {ask}"),
            &game,
            "1 if starts else 4 - last",
        );
        assert_eq!(report["verdict"], "wrong-move", "{ask}: {report}");
    }
}

#[test]
fn mistakes_from_the_other_start_that_cannot_be_confirmed_rule_out_a_score() {
    let game = "from random import randint
starts, count = input('Do you want to go first (y/n)? ') == 'n', 0
print('Whoever says 21 loses')
is_mine = starts
while count < 20:
    take = min(randint(1, 3), 20 - count) if starts else -count % 4 or 1
    if is_mine:
        count += take
        print('I count to', count)
    else:
        said = int(input('Count to: '))
        if not count < said <= count + 3:
            continue
        count = said
    is_mine = not is_mine
";
    let report = super::grade_in("takeaway-3-misere", &[("game.py", game)], &[]);
    assert!(
        report["score"].as_u64().is_none_or(|it| it < 60),
        "{report}"
    );
    let right = game.replace("min(randint(1, 3), 20 - count) if starts else ", "");
    let report = super::grade_in("takeaway-3-misere", &[("game.py", &right)], &[]);
    assert_eq!(report["score"], 100, "{report}");
}

#[test]
fn a_count_whose_computer_opens_at_random_starts_from_its_goal() {
    let game = "count = 0
def say(who, take):
    global count
    for _ in range(take):
        count += 1
        print(who, count)
        if count == 31:
            exit()
while True:
    say('Computer:', MOVE)
    take = 0
    while not 1 <= take <= min(3, 31 - count):
        take = int(input('How far? '))
    say('Player:', take)
";
    let game = source("", game, "randint(1, 3)");
    let report = grade_in("takeaway-3-misere", &[("game.py", &game)], &[]);
    assert_eq!(report["score"], 25, "{report}");
}

#[test]
fn the_other_start_is_played_whatever_the_question_and_the_steps_after_it() {
    let reworded = GAME.replace("21, False", "22, starts");
    let reworded = reworded
        .replace("'I take'", "'I remove' if starts else 'I take'")
        .replace("'left'", "'remain' if starts else 'left'")
        .replace("'Your move: '", "'And now? ' if starts else 'Your move: '");
    let in_finnish = "starts = input('Kumpi aloittaa (a/b)? ') == 'b'";
    let first_apart = "starts = input('Will you go first (y/n)? ') == 'n'
first = 0 if starts else int(input('Pick a number, 1 to 3: '))";
    let after_the_first = reworded.replace("22, starts", "22 - first, True");
    for (ask, game) in [(in_finnish, reworded), (first_apart, after_the_first)] {
        let report = grade(ask, &game, &format!("1 if starts else {RIGHT}"));
        assert_eq!(report["verdict"], "wrong-move", "{ask}: {report}");
        assert_eq!(grade(ask, &game, RIGHT)["score"], 100, "{ask}");
    }
}

#[test]
fn a_start_that_leads_to_a_game_which_cannot_be_played_rules_out_full_marks() {
    let ask = "if input('Who goes first (me/you)? ') == 'you':
    while input('Say the word: ') != 'abracadabra':
        pass";
    assert_eq!(grade(ask, GAME, RIGHT)["verdict"], "unclear");
}

#[test]
fn a_mode_in_which_the_computer_opens_a_broken_game_rules_out_full_marks() {
    let ask = "if input('1. Normal\\n2. Special\\n3. Quit\\n') == '2':
    print('I take', 1)
    while True:
        input('Well? ')";
    let game = GAME.replace("21,", "20,");
    assert_eq!(grade(ask, &game, RIGHT)["verdict"], "unclear");
}

#[test]
fn a_banner_is_not_taken_for_the_start() {
    let game = "
coins = 20
while coins > 0:
    last = int(input('Your move: '))
    if not 1 <= last <= 3:
        continue
    print('That leaves', coins - last)
    coins -= 4
    print(f'I take {4 - last}, and there remain {coins}')";
    for dashes in 17..24 {
        let report = grade(&format!("print('-' * {dashes})"), game, "");
        assert_eq!(report["score"], 100, "{dashes}: {report}");
    }
}

#[test]
fn a_computer_that_always_opens_with_nothing_is_judged_on_its_other_moves_too() {
    let report = grade("", &GAME.replace("21, False", "20, True"), "coins % 4");
    assert_eq!(
        report["diagnosis"]["id"], "takes-zero-when-lost",
        "{report}"
    );
    assert_eq!(report["stages"][4]["kind"], "every-position");
    assert!(report["stages"][4]["score"].as_u64() > Some(0), "{report}");
}

#[test]
fn a_computer_that_lets_the_person_start_without_a_word_gets_no_guessed_score() {
    let game = GAME.replace("21, False", "start, start % 4 > 0");
    let opening = "start = int(input('How many coins? '))\n";
    let silent = source(opening, &game, RIGHT);
    let report = grade_in("takeaway-3", &[("game.py", &silent)], &[]);
    assert_eq!(report["unclear"]["reason"], "may-skip-its-turn", "{report}");
    let settled = grade_in(
        "takeaway-3",
        &[("game.py", &silent)],
        &["--interface", "console"],
    );
    assert_eq!(settled["score"], 100, "{settled}");
    let aloud = format!("{opening}print('I begin' if start % 4 else 'After you')");
    assert_eq!(grade(&aloud, &game, RIGHT)["score"], 100);
}

#[test]
fn a_hang_at_a_large_start_is_not_called_a_misread_game() {
    let opening = "start = int(input('How many coins? '))\nwhile start > 300: pass";
    let report = grade(opening, &GAME.replace("21, False", "start, False"), RIGHT);
    assert_eq!(report["unclear"]["reason"], "hangs", "{report}");
}

#[test]
fn an_answer_that_is_offered_in_capitals_may_be_wanted_in_small_letters() {
    let opening = "if input('Shall we (SURE / NEVER)? ') != 'sure': exit()";
    assert_eq!(grade(opening, GAME, RIGHT)["score"], 100);
}

#[test]
fn the_other_start_is_played_though_its_question_offers_no_answers() {
    let opening = "coins = 22\nsecond = int(input('Which player would you be? ')) == 2";
    let game = GAME.replace("21, False", "coins, second");
    let game = game.replace("'I take'", "'Mine:' if second else 'I take'");
    let game = game.replace("coins, 'left'", "coins, 'remain' if second else 'left'");
    let report = grade(opening, &game, &format!("1 if second else {RIGHT}"));
    assert_eq!(report["verdict"], "wrong-move", "{report}");
}

#[test]
fn a_mistake_on_one_side_is_not_called_a_toss() {
    let opening = "second = input('Who starts (me, computer)? ') == 'computer'";
    let game = GAME.replace("21, False", "23, second");
    let report = grade(opening, &game, &format!("1 if second else {RIGHT}"));
    let diagnosis = &report["diagnosis"];
    assert_eq!(diagnosis["id"], "always-takes-one", "{report}");
    let message = diagnosis["message"].as_str().unwrap();
    assert!(message.contains("the computer moves first"), "{message}");
}

#[test]
fn who_moves_first_may_come_before_the_start_on_the_command_line() {
    let opening = "import sys\nflag, start = map(int, sys.argv[1:])";
    let game = GAME.replace("21, False", "start, flag == 0");
    assert_eq!(grade(opening, &game, RIGHT)["score"], 100);
    let levelled = GAME.replace("21, False", "start, False");
    let report = grade(opening, &levelled, &format!("{RIGHT} if flag > 5 else 1"));
    assert_eq!(report["verdict"], "unclear", "{report}");
    let said = report["unclear"]["transcript"].to_string();
    assert!(said.contains("not enough values"), "{report}");
}

#[test]
fn a_maximum_of_one_is_tried_unless_the_game_changes_it() {
    let game = GAME
        .replace("21, False", "start, True")
        .replace("min(3,", "min(most,");
    let opening = "start = int(input('How many coins? '))\nmost = int(input('How many at most? '))";
    let graded = |opening: &str| {
        let program = source(opening, &game, "coins % (most + 1) or 2");
        grade_in("takeaway", &[("game.py", &program)], &[])
    };
    assert_eq!(graded(opening)["verdict"], "illegal-move");
    let mended = format!("{opening}\nif most < 2:\n    print('Let us say two')\n    most = 2");
    assert_eq!(graded(&mended)["score"], 100);
    let program = source(opening, &game, "min(coins, (coins - 1) % (most + 1) or 2)");
    let from_two = grade_in("takeaway-range-misere", &[("game.py", &program)], &[]);
    assert_eq!(from_two["score"], 100, "{from_two}");
}

#[test]
fn a_start_that_is_shown_only_after_both_have_moved_is_worked_out() {
    let game = GAME
        .replace("    print(coins, 'left')\n", "")
        .replace("21,", "23,")
        + "    is_mine or print(coins, 'left')\n";
    assert_eq!(grade("", &game, RIGHT)["score"], 100);
    let report = grade("", &game, "coins % 4");
    assert_eq!(report["verdict"], "illegal-move", "{report}");
}

#[test]
fn a_game_that_refuses_a_large_start_is_tried_near_its_largest() {
    let opening = "start = 0
while not 10 <= start <= 100:
    start = int(input('How many coins (10 - 100)? '))";
    let game = GAME.replace("21, False", "start, False");
    let report = grade(opening, &game, &format!("{RIGHT} if coins < 50 else 1"));
    assert_eq!(report["verdict"], "wrong-move", "{report}");
}
