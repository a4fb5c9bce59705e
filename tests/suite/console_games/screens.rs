//! Games whose screens are easily misread.

use super::{GAME, RIGHT, grade, grade_files, grade_in, source};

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
fn a_toss_that_only_a_stray_answer_gets_past_earns_no_full_marks() {
    let opening = "is_lucky = input('Call head/tail (h/t): ') == 'ht'[randint(0, 1)]";
    let game = GAME.replace("print(coins,", "print('Some' if is_lucky else coins,");
    let game = game.replace("'I take', take", "'I take', 'some' if is_lucky else take");
    let report = grade(opening, &game, RIGHT);
    assert_eq!(report["verdict"], "unclear", "{report}");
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
fn a_person_who_types_the_numbers_that_they_call_out_is_followed() {
    let game = "
print('Whoever says 22 wins.')
count = 0
while count < 22:
    ASK
    if not 1 <= len(said) <= 3 or said != list(range(count + 1, 23))[:len(said)]:
        print('No.')
        continue
    count = said[-1]
    if count < 22:
        count += MOVE
        print('I count on to', count)";
    let ways = [
        "said = [int(it) for it in input('Your numbers: ').split()]",
        "said = list(range(count + 1, int(input('Your last number: ')) + 1))",
        "said = list(range(count + 1, int(input('Up to? ').split()[0]) + 1))",
        "said = [int(input('Next: ')) for _ in range(int(input('How many? ')))]",
    ];
    for ask in ways {
        let game = game.replace("ASK", ask);
        let right = grade("", &game, "(22 - count) % 4 or 1");
        assert_eq!(right["score"], 100, "{ask}: {right}");
        let wrong = grade("", &game, "1");
        assert_eq!(wrong["diagnosis"]["id"], "always-takes-one", "{ask}");
    }
}

#[test]
fn a_pause_that_waits_for_more_than_enter_is_passed() {
    let pause = "print('I take', take)
        print('Type 1 to continue')
        while not input():
            pass";
    let game = GAME.replace("print('I take', take)", pause);
    assert_eq!(grade("", &game, RIGHT)["score"], 100);
}

#[test]
fn a_count_that_must_pass_21_is_not_read_as_one_that_must_reach_it() {
    let game = "from random import randint
total, is_mine = 0, randint(0, 1)
while total <= 21:
    add = randint(1, 3) if is_mine else int(input('Add: '))
    is_mine and print('I add', add)
    total, is_mine = total + add, not is_mine
    print('Total', total)
";
    let report = grade_in("takeaway-3-misere", &[("game.py", game)], &[]);
    assert_eq!(report["verdict"], "unclear", "{report}");
}
