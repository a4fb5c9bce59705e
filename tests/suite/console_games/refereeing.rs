//! Illegal moves that get through only in a roundabout way, and games that end too soon.

use serde_json::Value;

use super::{GAME, RANDOM, RIGHT, grade, grade_files, grade_in, source};
use crate::support::write;

const CHECK: &str = "take = last = int(input('Your move: '))
        if not 1 <= take <= min(3, coins):
            continue";

#[test]
fn a_take_of_12_is_tried_on_a_game_that_looks_for_its_answer_in_123() {
    let asking = |answer: &str, test: &str| {
        let check = format!(
            "take = {answer}\n        if {test} or int(take) > coins:\n            continue\n        take = int(take)"
        );
        grade("", &GAME.replace(CHECK, &check), RIGHT)
    };
    for test in ["take not in '123'", "not '1' <= take <= '3'"] {
        let report = asking("input('Your move: ')", test);
        assert_eq!(report["dialogue"]["tried"], "over-the-limit", "{report}");
    }
    let first_character = asking("input('Your move: ')[0]", "take not in '123'");
    assert_eq!(first_character["score"], 100, "{first_character}");
}

#[test]
fn a_second_loop_that_forgets_the_first_rule_is_caught() {
    let loops = "take = int(input('Your move: '))
        while not 1 <= take <= 3:
            take = int(input('From 1 to 3: '))
        while take > coins:
            take = int(input('Not so many: '))";
    let game = GAME.replace("21, False", "int(input('Coins? ')), False");
    let report = grade("", &game.replace(CHECK, loops), RIGHT);
    assert_eq!(report["dialogue"]["tried"], "zero", "{report}");
    let mended = loops.replace("take > coins", "not 1 <= take <= coins");
    assert_eq!(
        grade("", &game.replace(CHECK, &mended), RIGHT)["score"],
        100
    );
}

#[test]
fn an_illegal_last_take_that_is_never_printed_is_not_called_an_exit() {
    let game = GAME.replace(
        "print('I take', take)",
        "take < coins and print('I take', take)",
    );
    let report = grade("", &game, &format!("4 if coins == 4 else {RIGHT}"));
    let message = report["fault"]["message"].as_str().unwrap_or_default();
    assert!(message.contains("takes too many"), "{report}");
}

#[test]
fn an_overdraw_that_could_not_be_tried_is_listed_as_untested() {
    let is_listed = |start| {
        let report = grade("", &GAME.replace("21, False", start), RIGHT);
        let untested = report["reached"]["untested"].as_array().unwrap();
        untested.contains(&"overdrawing".into())
    };
    assert!(is_listed("20, False") && !is_listed("int(input('Coins? ')), False"));
}

#[test]
fn a_random_move_that_is_seldom_illegal_is_found() {
    let game = (GAME.replace("21, False", "randint(55, 65), False")).replace("min(3,", "min(28,");
    let folder = tempfile::tempdir().unwrap();
    let exercise = "title = 'Sweets'\ngame = 'takeaway max=28'";
    let exercise = write(folder.path(), "sweets.toml", exercise);
    let score = |most: u8, seed: &str| {
        let game = source("", &game, &format!("coins % 29 or randint(1, {most})"));
        let files = [("game.py", &*game)];
        grade_in(exercise.to_str().unwrap(), &files, &["--seed", seed])["score"].clone()
    };
    assert_eq!(score(28, "1"), 100);
    for seed in ["1", "2", "3", "4"] {
        assert!(score(29, seed).as_u64().unwrap() < 100, "{seed}");
    }
}

#[test]
fn what_follows_a_last_move_in_other_words_is_no_illegal_move() {
    let with_ending = |ending: &str| {
        let turn = format!("if coins == 1:\n            {ending}\n        take = MOVE");
        source("", &GAME.replace("take = MOVE", &turn), RANDOM)
    };
    let again = with_ending("print('Well done! Again')\n            coins = 20");
    let stale = with_ending("print('Mine!')\n            is_mine = False\n            continue");
    for (exercise, game) in [("takeaway-3-misere", again), ("takeaway-3", stale)] {
        let report = grade_in(exercise, &[("game.py", &game)], &[]);
        assert_eq!(report["stages"][1]["status"], "passed", "{report}");
    }
}

#[test]
fn a_complaint_is_no_move_and_a_new_game_hides_no_overdraw() {
    let game = "coins = 10
while True:
    print('Your turn with', coins, 'sticks')
    take = int(input('How many? '))
    if not 1 <= take <= MOST:
        print('Bad! Take 1, 2 or 3 sticks')
    elif take >= coins:
        print('You lose. New game!')
        coins = 10
    else:
        coins -= take
        print('That leaves', coins, 'sticks')
        coins -= (coins - 1) % 4 or 1
        print('I leave', coins, 'sticks')
        coins = coins or print('You win. New game!') or 10
";
    let graded = |most| {
        let game = game.replace("MOST", most);
        grade_in("takeaway-3-misere", &[("game.py", &game)], &[])
    };
    let (right, careless) = (graded("min(3, coins)"), graded("3"));
    assert_eq!(right["score"], 100, "{right}");
    assert_eq!(
        careless["dialogue"]["tried"], "over-the-coins",
        "{careless}"
    );
}

#[test]
fn an_overdraw_is_judged_by_the_ending_that_a_legal_move_gets() {
    let lax = GAME.replace("min(3, coins)", "3").replace("21,", "41,");
    let choice = "coins % 4 or randint(1, 3)";
    for ending in ["", "print('Mine' if not is_mine else 'Yours')"] {
        let report = grade("", &format!("{lax}{ending}"), choice);
        assert_eq!(report["dialogue"]["tried"], "over-the-coins", "{report}");
    }
    let stop =
        "        if take > coins:\n            print('Too many')\n            break\n    coins -=";
    let report = grade("", &lax.replace("    coins -=", stop), choice);
    assert_eq!(report["score"], 100, "{report}");
}

#[test]
fn an_overdraw_is_tried_again_if_the_computer_seldom_leaves_so_few() {
    let lax = GAME.replace("min(3, coins)", "3") + "print('Over')";
    let program = source("", &lax, "coins % 4 or randint(1, 2)");
    for seed in 1..=12 {
        let report = grade_files(&[("game.py", &program)], &["--seed", &seed.to_string()]);
        assert_eq!(
            report["dialogue"]["tried"], "over-the-coins",
            "{seed}: {report}"
        );
    }
}

#[test]
fn a_retry_that_is_played_is_not_blamed_for_the_computers_crash() {
    let function = "def choose(coins):\n    return coins % 4 or None";
    let program = source(function, GAME, "choose(coins)");
    let report = grade_files(&[("game.py", &program)], &[]);
    assert_ne!(
        report["dialogue"]["problem"], "fails-after-refusing",
        "{report}"
    );
    assert!(
        report["score"].as_u64().is_some_and(|it| it < 100),
        "{report}"
    );
}

const REFUSAL: &str = "        if not 1 <= take <= min(3, coins):\n            continue\n";

/// The problem, and the illegal move if one was tried.
fn problem_with(check: &str) -> (Value, Value) {
    let report = grade("", &GAME.replace(REFUSAL, check), RIGHT);
    assert_eq!(report["score"], 99, "{check}: {report}");
    let lapse = &report["dialogue"];
    (lapse["problem"].clone(), lapse["tried"].clone())
}

#[test]
fn a_retry_that_never_ends_rules_out_full_marks() {
    let complaint = "        while not 1 <= take <= min(3, coins):\n            print('No')\n";
    assert_eq!(problem_with(complaint).0, "stops-at-illegal");
    for prompt in ["Your move: ", "Once more: "] {
        let unread = format!("{complaint}            other = int(input('{prompt}'))\n");
        assert_eq!(problem_with(&unread).0, "fails-after-refusing");
    }
}

#[test]
fn a_complaint_that_never_ends_is_shown_with_the_move_that_caused_it() {
    let complaint = "        while not 1 <= take <= 3:\n            print('No')\n";
    let lapse = &grade("", &GAME.replace(REFUSAL, complaint), RIGHT)["dialogue"];
    let said = lapse["transcript"].as_array().unwrap();
    assert!(said.iter().any(|it| it["typed"] == true), "{lapse}");
    let others = lapse["also"].as_array().unwrap();
    assert!(others.iter().any(|it| it["floods"] == true), "{lapse}");
}

#[test]
fn a_legal_take_that_is_refused_is_named_whatever_the_question_that_follows() {
    for allowed in [
        "1 <= take <= min(3, coins - 1)",
        "1 <= take <= min(2, coins)",
    ] {
        for prompt in ["No. Your move: ", "Once more: "] {
            let check = format!(
                "        while not {allowed}:\n            take = int(input('{prompt}'))\n"
            );
            assert_eq!(problem_with(&check), ("refuses-legal".into(), Value::Null));
        }
    }
}

#[test]
fn a_take_that_is_too_large_must_not_buy_a_pass() {
    let check = format!("        if take > 3:\n            is_mine = True\n{REFUSAL}");
    assert_eq!(problem_with(&check).0, "accepts-illegal");
}

#[test]
fn a_game_that_quits_at_a_legal_take_is_not_blamed_on_its_computer() {
    let game = GAME.replace(
        "min(3, coins):\n            continue",
        "min(3, coins) or coins == take + 9:\n            exit(print('No'))",
    );
    let report = grade("", &game, RIGHT);
    assert_eq!(report["dialogue"]["problem"], "refuses-legal", "{report}");
    assert_eq!(report["score"], 99, "{report}");
}

#[test]
fn a_limit_of_three_in_the_place_of_the_typed_one_is_found() {
    let opening = "start = int(input('How many coins? '))\nmost = int(input('How many at most? '))";
    let game = GAME.replace("21, False", "start, False");
    let program = source(opening, &game, "coins % (most + 1) or 1");
    let report = grade_in("takeaway", &[("game.py", &program)], &[]);
    assert_eq!(report["score"], 99, "{report}");
}
