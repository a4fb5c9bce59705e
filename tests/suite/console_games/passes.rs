//! A computer that leaves the pile as it was.

use super::{RIGHT, grade};

/// The computer opens, from a start that is typed.
const GAME: &str = "
coins = int(input('How many coins? '))
while coins > 0:
    take = MOVE
    print('I take', take)
    coins -= take
    print(coins, 'left')
    if coins > 0:
        take = 0
        while not 1 <= take <= min(3, coins):
            take = int(input('Your move: '))
        coins -= take
        print(coins, 'left')
";

#[test]
fn a_take_that_is_announced_and_not_subtracted_is_a_pass() {
    assert_eq!(grade("", GAME, RIGHT)["score"], 100);
    let game = GAME.replacen("coins -= take", "coins -= coins % 4", 1);
    let report = grade("", &game, RIGHT);
    assert_eq!(report["dialogue"]["problem"], "unplayed-move", "{report}");
    assert_eq!(report["verdict"], "illegal-move", "{report}");
}

#[test]
fn a_turn_that_is_skipped_in_silence_is_no_refusal_of_the_persons_move() {
    let own_turn = "    print('I take', take)\n    coins -= take\n    print(coins, 'left')\n";
    let small_only = format!(
        "    if coins < 100:\n{}",
        own_turn.replace("    ", "        ")
    );
    let report = grade("", &GAME.replace(own_turn, &small_only), RIGHT);
    assert_eq!(
        report["dialogue"]["problem"], "illegal-computer-move",
        "{report}"
    );
}

#[test]
fn a_game_is_shown_as_one_to_have_won_only_if_a_win_was_missed_in_it() {
    let game = super::GAME.replace("21, False", "22, True");
    let report = grade("", &game, "0 if coins == 22 else coins % 4 or 1");
    assert_eq!(report["verdict"], "illegal-move", "{report}");
    assert!(report["lost_game"].is_null(), "{report}");
}
