//! Games whose screens are easily misread.

use super::{GAME, MISERE, RANDOM, RIGHT, grade, grade_files, grade_in, source};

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

#[test]
fn a_question_may_want_a_yes_that_it_does_not_offer() {
    let opening = "if input('Shall we play? ') != 'yes':\n    exit()";
    let report = grade(opening, GAME, RANDOM);
    assert_eq!(report["reached"]["typed"][0], "yes", "{report}");
}

#[test]
fn a_game_that_is_over_after_one_move_is_not_graded_by_the_protocol() {
    let game = "print('The pile has', randint(10, 99))
print('How many?')
print('Now there are', 3 - int(input()))
";
    let report = grade_in("half-misere", &[("game.py", &source("", game, ""))], &[]);
    assert_eq!(report["verdict"], "unclear", "{report}");
}

#[test]
fn a_computer_that_breaks_another_games_limit_is_not_said_to_play_that_game() {
    let fits = |most: u8| {
        let player = format!("def pick(coins):\n    return (coins - 1) % 4 or min({most}, coins)");
        grade_in("takeaway-5-misere", &[("game.py", &player)], &[])["fits"].clone()
    };
    assert_eq!(fits(3), "takeaway-3-misere");
    assert!(fits(4).is_null());
}

#[test]
fn a_right_rule_for_the_end_is_not_claimed_of_a_computer_that_misses_a_last_move() {
    let message = |choice: &str| {
        let player = format!("def pick(coins):\n    return {choice}");
        grade_files(&[("game.py", &player)], &[])["diagnosis"]["message"].to_string()
    };
    assert!(message("coins if coins < 4 else 2").contains("a right rule"));
    assert!(!message("min(coins, 2)").contains("a right rule"));
}

#[test]
fn a_first_heap_that_the_person_cannot_choose_is_not_taken_for_a_label() {
    let game = "from random import choice, randint
heaps = [3, 4, 5]
while any(heaps):
    print('Heaps', heaps)
    at, take = int(input('Heap? ')), int(input('Take? '))
    if not (0 < at < 3 and 0 < take <= heaps[at]):
        continue
    heaps[at] -= take
    at = 0
    while at == 0 and any(heaps):
        at = choice([it for it in range(3) if heaps[it]])
        take = randint(1, heaps[at]) if at else heaps[0]
        heaps[at] -= take
        print('I take', take, 'from heap', at)
";
    let report = grade_in("nim", &[("game.py", game)], &[]);
    assert_eq!(report["verdict"], "unclear", "{report}");
}

#[test]
fn a_pile_that_is_drawn_several_times_hides_no_computer_in_a_game_for_two() {
    let game = "coins = 12
while coins > 0:
    print(('| ' * coins + '\\n') * 4)
    coins -= int(input('How many? '))
    print(coins, 'left')";
    assert_eq!(grade("", game, "")["verdict"], "unclear");
}

#[test]
fn a_show_between_two_computers_is_not_the_protocol_gone_wrong() {
    let show = "coins = int(input().split()[0])
print('Here we go')
while coins > 0:
    print('Taken')
    coins -= 1
print('Over')";
    assert_eq!(grade("", show, "")["verdict"], "unclear");
}

#[test]
fn a_record_of_the_last_take_is_no_move_before_the_first() {
    let game = "
coins, mine = 23, 0
while coins > 0:
    print('My last take:', mine)
    print('Left:', coins)
    take = int(input('Your move: '))
    if 1 <= take <= min(3, coins):
        coins -= take
        mine = MOVE
        coins -= mine";
    assert_eq!(grade("", game, RIGHT)["score"], 100);
}

#[test]
fn a_drawing_that_may_be_miscounted_costs_no_marks() {
    let poisoned = GAME.replace("coins, 'left'", "'o ' * (coins - 1) + 'X'");
    let program = source("", &poisoned.replace("coins > 0", "coins > 1"), MISERE);
    let report = grade_in("takeaway-3-misere", &[("game.py", &program)], &[]);
    assert_eq!(report["verdict"], "unclear", "{report}");
    let drawn = GAME.replace("coins, 'left'", "'o ' * coins");
    assert_eq!(grade("", &drawn, RANDOM)["score"], 25);
}

#[test]
fn a_last_coin_that_is_counted_apart_costs_no_marks() {
    let game = GAME.replace("coins, 'left'", "coins - 1, 'sweets and a chilli'");
    let program = source("", &game, MISERE);
    let report = grade_in("takeaway-3-misere", &[("game.py", &program)], &[]);
    assert_eq!(report["verdict"], "unclear", "{report}");
    let other_ending = source("", GAME, RIGHT);
    let report = grade_in("takeaway-3-misere", &[("game.py", &other_ending)], &[]);
    assert_eq!(report["fits"], "takeaway-3", "{report}");
}

#[test]
fn a_panel_that_opens_with_two_takes_of_nothing_shows_no_move() {
    let game = "
coins, yours, mine = 23, 0, 0
while coins > 0:
    print('You took', yours, '- I took', mine)
    print('Left:', coins)
    take = int(input('Your move: '))
    if 1 <= take <= min(3, coins):
        yours, coins = take, coins - take
        mine = min(MOVE, coins)
        coins -= mine
";
    assert_eq!(grade("", game, RIGHT)["score"], 100);
}

#[test]
fn games_that_share_a_scratch_file_are_played_one_at_a_time() {
    let round_trip = "    with open('pile.txt', 'w') as file:
        print(coins, file=file)
    sum(range(100_000))
    coins = int(open('pile.txt').read())
    is_mine = not";
    let game = GAME.replace("    is_mine = not", round_trip);
    assert_eq!(grade("", &game, RIGHT)["score"], 100);
}

#[test]
fn a_game_that_lets_the_person_take_more_is_not_said_to_be_one_with_less() {
    let game = GAME
        .replace("21, False", "20, False")
        .replace("min(3,", "min(5,");
    let program = source("", &game, MISERE);
    let report = grade_in("takeaway-5-misere", &[("game.py", &program)], &[]);
    assert_eq!(report["verdict"], "wrong-move", "{report}");
    assert!(report["fits"].is_null(), "{report}");
}

#[test]
fn a_random_move_in_the_place_of_the_largest_take_is_named() {
    let program = source(
        "",
        &super::HALF_GAME.replace("START", "randint(10, 100), True"),
        "aim(coins)",
    );
    let aim = "def aim(coins):
    take = coins + 1 - 2 ** (coins.bit_length() - 1)
    return take if take < coins / 2 else randint(1, max(1, coins // 2))\n";
    let report = grade_in(
        "half-misere",
        &[("game.py", &(aim.to_owned() + &program))],
        &[],
    );
    assert_eq!(report["diagnosis"]["id"], "limit-off-by-one", "{report}");
}
