//! Variations on one small console game, graded with no flags.

mod functions;
mod heaps;
mod levels;
mod modes;
mod passes;
mod refereeing;
mod screens;
mod starts;

use serde_json::Value;

use crate::support::{nim_check, run, write};

const RANDOM: &str = "randint(1, min(3, coins))";
const RIGHT: &str = "(coins % 4 or 1)";
const MISERE: &str = "((coins - 1) % 4 or 1)";
const HALF: &str = "min(coins + 1 - 2 ** (coins.bit_length() - 1), coins // 2)";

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

/// It stops at the last coin.
const HALF_GAME: &str = "
coins, is_mine = START
while coins > 1:
    print(coins, 'left')
    if is_mine:
        take = MOVE
        print('I take', take)
    else:
        take = int(input('Your move: '))
        if not 1 <= take <= coins // 2:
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
