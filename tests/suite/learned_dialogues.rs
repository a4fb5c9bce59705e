//! Console games whose dialogue nobody has described.

use serde_json::{Value, json};

use crate::support::{nim_check, repository, run, write};

fn grade(exercise: &str, program: &str, habits: &str) -> Value {
    let program = repository().join("tests/programs/dialogues").join(program);
    let folder = tempfile::tempdir().unwrap();
    // The habits go into the file, since a command's random numbers cannot be seeded.
    let source = std::fs::read_to_string(program).unwrap();
    let source = source.replace("sys.argv[1:]", &format!("{habits:?}.split()"));
    let file = write(folder.path(), "game.py", source);
    let flags = ["--interface", "console", "--format", "json"];
    run(nim_check().args(["run", exercise]).arg(file).args(flags)).json()
}

fn sticks(habits: &str) -> Value {
    grade("takeaway-3-misere", "sticks.py", habits)
}

#[test]
fn a_right_pile_game_gets_full_marks_however_it_talks() {
    for habits in [
        "menu words stops-at-one",
        "own-start drawn asks-age",
        "only-pile one-question",
        "only-takes",
    ] {
        let report = sticks(habits);
        assert_eq!(report["score"], 100, "{habits}: {report}");
        assert_eq!(report["reached"]["is_learned"], true);
    }
}

#[test]
fn a_right_game_of_heaps_gets_full_marks_however_it_talks() {
    for habits in [
        "letters drawn",
        "from-zero take-first",
        "shown-once",
        "letters upright",
        "may-start",
        "levels",
        "from-zero comma",
        "comma-space",
        "renumbers",
        "renumbers drawn from-zero",
        "types-what-is-left drawn ones",
        "empties-first",
        "two-menus",
        "with-nim-sum",
        "letters boxed",
        "ruled",
        "point",
        "sorts",
        "asks-to-play",
        "colours",
        "colours initials take-first",
        "drawn coin-by-coin",
        "typed-in-silence",
        "shown-before",
        "crosses",
        "keys",
        "long-keys",
        "labels-above",
        "example-above",
    ] {
        let report = grade("nim", "rows.py", habits);
        assert_eq!(report["score"], 100, "{habits}: {report}");
    }
}

#[test]
fn a_game_that_counts_up_is_graded_only_by_a_goal_that_is_certain() {
    let counting = |habits| grade("takeaway-3-misere", "counting.py", habits);
    for habits in ["", "one-line", "starts", "no-goal", "two-goals"] {
        let report = counting(habits);
        assert_eq!(report["score"], 100, "{habits}: {report}");
    }
    assert_eq!(counting("takes-one")["diagnosis"]["id"], "always-takes-one");
    for habits in [
        "no-goal thirty",
        "no-goal thirty starts",
        "no-goal thirty-two",
        "two-goals thirty",
    ] {
        let report = counting(habits);
        assert_eq!(report["verdict"], "unclear", "{habits}: {report}");
    }
}

#[test]
fn a_game_is_given_only_as_many_heaps_as_its_exercise_has() {
    let folder = tempfile::tempdir().unwrap();
    let stage =
        "kind = 'computer-strategy', points = 9, positions = [{ heaps = [3, 3], coins = [1, 7] }]";
    let text = format!("title = 'Three'\ngame = 'nim'\nstages = [{{ {stage} }}]\n[dialogue]");
    let exercise = write(folder.path(), "three.toml", text);
    let report = grade(
        exercise.to_str().unwrap(),
        "rows.py",
        "typed letters shown-once unchecked-heap",
    );
    assert_eq!(report["score"], 9, "{report}");
}

#[test]
fn lettered_heaps_are_learned_behind_an_exercises_own_setup() {
    let folder = tempfile::tempdir().unwrap();
    let text = "title = 'Three'\ngame = 'nim'
stages = [{ kind = 'computer-strategy', points = 9, positions = [{ heaps = [3, 3], coins = [1, 7] }] }]
[dialogue]\nsetup = ['Sesam', '{heaps}']\ncomputer-move = 'nehme {take} Reihe {heap}'";
    let exercise = write(folder.path(), "three.toml", text);
    let habits = "password typed letters shown-once";
    let report = grade(exercise.to_str().unwrap(), "rows.py", habits);
    assert_eq!(report["score"], 9, "{report}");
}

#[test]
fn a_stage_that_no_game_reached_is_not_passed() {
    let report = sticks("own-start");
    assert_eq!(report["stages"][5]["status"], "skipped");
    assert_eq!(report["stages"][5]["untested"], true);
    let unskilled = sticks("own-start takes-one");
    assert_eq!(unskilled["stages"][5]["score"], 0, "{unskilled}");
    let untested = report["reached"]["untested"].as_array().unwrap();
    assert!(untested.contains(&json!("other-positions")), "{report}");
}

#[test]
fn the_best_level_and_the_smart_games_are_the_ones_judged() {
    let levels = sticks("levels");
    assert_eq!(levels["score"], 100, "{levels}");
    assert_eq!(levels["reached"]["typed"][0], "difficile");
    assert_eq!(sticks("modes")["score"], 100);
    assert_eq!(sticks("secret-modes")["score"], 100);
}

#[test]
fn a_bug_is_found_and_named() {
    for (habits, verdict, cause) in [
        ("takes-one drawn", "wrong-move", "always-takes-one"),
        ("takes-two starts", "wrong-move", "always-takes-two"),
        ("zero-when-lost", "illegal-move", "takes-zero-when-lost"),
    ] {
        let report = sticks(habits);
        assert_eq!(report["verdict"], verdict, "{report}");
        assert_eq!(report["diagnosis"]["id"], cause);
    }
    let greedy = grade("nim", "rows.py", "greedy drawn");
    assert!(
        greedy["score"].as_u64().is_some_and(|it| it < 50),
        "{greedy}"
    );
    let lax = sticks("accepts-four");
    assert_eq!(lax["dialogue"]["problem"], "accepts-illegal");
    assert_eq!(lax["score"], 99);
    let forgetful = sticks("keeps-first");
    assert_eq!(forgetful["dialogue"]["problem"], "accepts-illegal");
}

#[test]
fn a_computer_that_takes_from_several_heaps_is_told_so() {
    let report = grade("nim", "rows.py", "no-break");
    assert_eq!(report["verdict"], "illegal-move", "{report}");
    assert_eq!(report["diagnosis"]["id"], "takes-from-several-heaps");
}

#[test]
fn a_computer_that_adds_coins_is_told_so() {
    let report = grade("nim", "rows.py", "drawn shown-twice wrong-heap");
    assert_eq!(report["verdict"], "illegal-move", "{report}");
    let message = report["diagnosis"]["message"].as_str().unwrap();
    assert!(message.contains("adds coins"), "{report}");
}

#[test]
fn a_crash_after_a_refusal_rules_out_full_marks() {
    let report = sticks("forgets-to-return");
    assert_eq!(report["score"], 99, "{report}");
    assert_eq!(report["dialogue"]["problem"], "fails-after-refusing");
}

#[test]
fn every_kind_of_illegal_move_that_is_mishandled_is_listed() {
    let lapse = &sticks("crashes-when-cheated")["dialogue"];
    let others = lapse["also"].as_array().unwrap();
    let all = Vec::from_iter(others.iter().chain([lapse]).map(|it| &it["tried"]));
    for tried in ["zero", "negative", "over-the-limit"] {
        assert_eq!(all.iter().filter(|it| **it == tried).count(), 1, "{lapse}");
    }
    assert!(sticks("forgets-to-return")["dialogue"]["also"].is_null());
}

#[test]
fn a_hang_when_lost_does_not_hide_the_wins() {
    let report = sticks("own-start hangs-when-lost");
    assert_eq!(report["diagnosis"]["id"], "gives-up-when-lost", "{report}");
    assert_eq!(report["stages"][4]["status"], "failed");
    assert!(
        report["stages"][4]["score"].as_u64() >= Some(15),
        "{report}"
    );
}

#[test]
fn a_crash_at_an_illegal_move_rules_out_full_marks() {
    let report = sticks("crashes-when-cheated");
    assert_eq!(report["dialogue"]["problem"], "stops-at-illegal");
    assert_eq!(report["score"], 99);
}

#[test]
fn an_illegal_move_that_passes_without_a_word_rules_out_full_marks() {
    let overdrawn = sticks("overdraws");
    assert_eq!(overdrawn["dialogue"]["tried"], "over-the-coins");
    for report in [overdrawn, sticks("mends only-pile"), sticks("asks-once")] {
        assert_eq!(report["dialogue"]["problem"], "accepts-illegal", "{report}");
        assert_eq!(report["score"], 99);
    }
    assert_eq!(sticks("mends-aloud only-pile")["score"], 100);
    assert_eq!(sticks("forfeits")["score"], 100);
}

#[test]
fn a_crash_at_a_heap_that_is_not_there_rules_out_full_marks() {
    let report = grade("nim", "rows.py", "unchecked-heap");
    assert_eq!(report["dialogue"]["tried"], "heap-after-the-last");
    assert_eq!(report["score"], 99);
}

#[test]
fn the_label_of_an_emptied_row_is_not_read_as_the_take() {
    let report = grade(
        "nim",
        "rows.py",
        "five-rows drawn ones shown-twice empties-any",
    );
    assert_eq!(report["stages"][1]["status"], "passed", "{report}");
}

#[test]
fn a_start_after_a_greeting_on_the_same_line_is_read() {
    let report = grade("nim", "rows.py", "asks-how-many");
    assert_eq!(report["score"], 100, "{report}");
}

#[test]
fn an_empty_heap_with_no_way_back_rules_out_full_marks() {
    let report = grade("nim", "rows.py", "checks-each traps");
    assert_eq!(report["dialogue"]["problem"], "traps-at-empty-heap");
    assert_eq!(report["score"], 99);
    for habits in ["checks-each", "checks-each traps way-back"] {
        assert_eq!(grade("nim", "rows.py", habits)["score"], 100, "{habits}");
    }
}

#[test]
fn a_computer_that_is_never_left_a_win_is_not_taken_to_have_missed_it() {
    let report = sticks("own-start won-start zero-when-lost");
    assert_eq!(report["stages"][3]["kind"], "perfect-opponent");
    assert_eq!(report["stages"][3]["score"], 15, "{report}");
}

#[test]
fn a_maximum_may_be_larger_than_a_stages_piles() {
    let folder = tempfile::tempdir().unwrap();
    let stages = [("legal", "1, 18"), ("every-position", "1, 200")].map(|(kind, coins)| {
        format!("{{ kind = '{kind}', points = 50, positions = [{{ coins = [{coins}] }}] }}")
    });
    let stages = stages.join(", ");
    let text = format!("title = 'Sweets'\ngame = 'takeaway max=28'\nstages = [{stages}]");
    let exercise = write(folder.path(), "sweets.toml", text);
    let report = grade(exercise.to_str().unwrap(), "sweets.py", "");
    assert_eq!(report["score"], 100, "{report}");
}

#[test]
fn two_people_at_several_heaps_are_no_computer() {
    for habits in ["two-people", "two-people drawn", "two-people renumbers"] {
        let report = grade("nim", "rows.py", habits);
        assert_eq!(report["verdict"], "unclear", "{habits}: {report}");
    }
}

#[test]
fn games_that_prove_nothing_get_no_score() {
    let cut_short = sticks("own-start may-hang");
    assert_eq!(cut_short["verdict"], "unclear", "{cut_short}");
    let garbled = sticks("own-start miscounts");
    assert_eq!(garbled["verdict"], "unclear", "{garbled}");
    assert!(garbled["score"].is_null());
    assert!(
        !garbled["unclear"]["transcript"]
            .as_array()
            .unwrap()
            .is_empty()
    );
}

#[test]
fn another_game_earns_no_credit_and_is_named() {
    let other_ending = grade("takeaway-3", "sticks.py", "");
    assert_eq!(other_ending["verdict"], "wrong-move");
    assert_eq!(other_ending["fits"], "takeaway-3-misere");
    let other_shape = grade("nim", "sticks.py", "");
    assert_eq!(other_shape["verdict"], "unclear");
    assert_eq!(other_shape["fits"], "takeaway-3-misere");
}
