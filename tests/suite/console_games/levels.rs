//! Programs with several computer players, of which the best is the one to grade.

use super::{GAME, MISERE, RANDOM, RIGHT, grade, grade_files, source};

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
fn a_learner_whose_training_the_checker_chose_is_not_blamed_for_its_misses() {
    let opening = "games = int(input('How many games shall I train for? '))";
    let learns_in = |games| format!("{RIGHT} if games > {games} else {RANDOM}");
    assert_eq!(grade(opening, GAME, &learns_in(5000))["score"], 100);
    let report = grade(opening, GAME, &learns_in(50_000));
    assert_eq!(report["unclear"]["reason"], "may-be-easy-level", "{report}");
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
fn a_listed_answer_may_have_a_digit() {
    let ask = "while input('Mode (1player, 2players): ') != '1player':\n    print('No such mode')";
    let report = grade(ask, GAME, RIGHT);
    assert_eq!(report["score"], 100, "{report}");
}

#[test]
fn of_a_menu_of_starts_with_their_own_rules_the_one_that_fits_is_graded() {
    let opening = "print('1.21\\n2.26\\n3.29')
start, most = {1: (21, 3), 2: (26, 4), 3: (29, 6)}[int(input('Your choice: '))]";
    let game = GAME
        .replace("21, False", "start, False")
        .replace("min(3,", "min(most,");
    let report = grade(opening, &game, "coins % (most + 1) or 1");
    assert_eq!(report["score"], 100, "{report}");
}

#[test]
fn a_computer_may_be_asked_for_by_its_name() {
    let opening = "other = input('Player 2, your name (for the computer, enter AI): ')";
    let report = grade(
        opening,
        GAME,
        &format!("{RIGHT} if other == 'AI' else int(input('Your move: '))"),
    );
    assert_eq!(report["score"], 100, "{report}");
}
