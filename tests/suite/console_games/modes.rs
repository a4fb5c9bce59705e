//! Computers that are smart in some games and dumb in others.

use super::{GAME, HALF, HALF_GAME, MISERE, RANDOM, RIGHT, grade, grade_in, source};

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
fn a_secret_dumb_mode_is_noticed_where_positions_seldom_repeat() {
    let game = HALF_GAME.replace("START", "randint(10, 100), False");
    let choice = format!("{HALF} if is_awake else randint(1, coins // 2)");
    let program = source("is_awake = randint(0, 1)", &game, &choice);
    for seed in ["1", "10"] {
        let report = grade_in("half-misere", &[("game.py", &program)], &["--seed", seed]);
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
fn a_dumb_mode_that_breaks_the_rules_is_not_blamed_on_a_size_of_pile() {
    let opening = "is_awake = randint(0, 1)\nprint('I am', 'awake' if is_awake else 'dozing')";
    let dumb = format!("(0 if coins == 9 else {RANDOM})");
    let report = grade(opening, GAME, &format!("{RIGHT} if is_awake else {dumb}"));
    assert_eq!(report["diagnosis"]["id"], "illegal-when-dumb", "{report}");
}

#[test]
fn a_win_at_the_first_move_does_not_announce_a_smart_mode() {
    let game = "from random import randint
coins = randint(40, 400)
most = coins - 1
while True:
    print(coins, 'left')
    take = int(input('Your move: '))
    if not 1 <= take <= min(coins, most):
        continue
    coins -= take
    if coins == 0:
        break
    take = coins if coins <= 2 * take else max(1, min(coins // 4, 2 * take))
    print('I take', take)
    coins, most = coins - take, 2 * take
    if coins == 0:
        print('I win')
        break
";
    let report = grade_in("fibonacci", &[("game.py", game)], &[]);
    assert_eq!(report["verdict"], "wrong-move", "{report}");
}

#[test]
fn a_table_that_ends_is_no_dumb_mode() {
    let game = GAME.replace("21,", "int(input('How many coins? ')),");
    let choice = format!("{RIGHT} if coins <= 20 else {RANDOM}");
    let report = grade("", &game, &choice);
    assert_eq!(report["diagnosis"]["id"], "right-when-small", "{report}");
}

#[test]
fn a_learner_is_told_to_train_and_not_to_look_for_a_table() {
    let choice = format!("{RIGHT} if coins <= 11 else {RANDOM}");
    let learner = grade("def train(reward):\n    pass", GAME, &choice);
    assert_eq!(learner["diagnosis"]["id"], "learner", "{learner}");
    let idle = grade("def train(reward):\n    pass", GAME, RANDOM);
    assert_eq!(idle["diagnosis"]["id"], "no-better-than-chance", "{idle}");
    let other = grade("# train by reward", GAME, &choice);
    assert_eq!(other["diagnosis"]["id"], "right-when-small", "{other}");
}
