//! Diagnosis from what console games give: a few small positions, each met many times.

use super::*;
use crate::files::builtin::templates_with;
use crate::referee::diagnosis::{Diagnosis, diagnose};

const GAMES: usize = 40;
const SEEDS: u64 = 10;

/// From the position's numbers, a right move and a source of chance.
type Computer = fn(&[u64], &[u64], &mut Random) -> Vec<u64>;

/// The computer's answers in games against a person who is right half of the time.
fn diagnosed(start: &str, computer: Computer, seed: u64) -> Option<Diagnosis> {
    diagnosed_with(start, seed, |state, right, _, dice| {
        computer(state, right, dice)
    })
}

/// This computer is also told the person's last take.
fn diagnosed_with(
    start: &str,
    seed: u64,
    computer: impl Fn(&[u64], &[u64], Option<u64>, &mut Random) -> Vec<u64>,
) -> Option<Diagnosis> {
    let (mut solver, mut random) = (Solver::default(), Random::new(seed, "games"));
    let mut exchanges = Vec::new();
    for game in 0..GAMES {
        let mut position: Position = start.parse().unwrap();
        let mut is_computers_turn = game % 2 == 0;
        let mut take_before = None;
        while !position.is_finished() {
            let winning = solver.winning_moves(&position).unwrap();
            let any = position.moves().choose(&mut random).unwrap();
            let right = winning.first().unwrap_or(any.clone());
            let made = if is_computers_turn {
                let answer = Move(computer(
                    &position.state,
                    right.numbers(),
                    take_before,
                    &mut random,
                ));
                let exchange = Exchange {
                    take_before,
                    ..Exchange::judge(position.clone(), winning, say(Some(answer)))
                };
                exchanges.push(exchange.clone());
                exchange.made
            } else {
                Some(if random.chance(1, 2) { right } else { any })
            };
            let Some(made) = made else { break };
            take_before = made.0.last().copied();
            (position, is_computers_turn) = (position.after(&made), !is_computers_turn);
        }
    }
    let templates = templates_with(Sources::new());
    diagnose(
        &exchanges,
        "one-pile",
        None,
        &mut Explainer::new(&templates),
    )
    .unwrap()
}

fn any_take(line: &[u64], random: &mut Random) -> Vec<u64> {
    vec![random.between(1, line[0].min(line[1]))]
}

fn any_heap(heaps: &[u64], random: &mut Random) -> Vec<u64> {
    let filled: Vec<usize> = (0..heaps.len()).filter(|&at| heaps[at] > 0).collect();
    let at = filled[random.index(filled.len())];
    vec![at as u64 + 1, random.between(1, heaps[at])]
}

fn balancing(heaps: &[u64], total: u64, random: &mut Random) -> Vec<u64> {
    match (1..).zip(heaps).find(|&(_, heap)| heap ^ total < *heap) {
        Some((number, heap)) => vec![number, heap - (heap ^ total)],
        None => any_heap(heaps, random),
    }
}

const MISERE: &str = "takeaway 21 max=3 misere";
const NORMAL: &str = "takeaway 21 max=3";

const COMPUTERS: &[(&str, &str, Computer)] = &[
    ("no-better-than-chance", MISERE, |n, _, dice| {
        any_take(n, dice)
    }),
    ("no-better-than-chance", "nim 3 4 5", |n, _, dice| {
        any_heap(n, dice)
    }),
    ("chance-and-illegal", NORMAL, |_, _, dice| {
        vec![dice.between(1, 3)]
    }),
    ("chance-and-illegal", "takeaway 100 max=9", |_, _, dice| {
        vec![dice.between(1, 10)]
    }),
    ("wrong-period", "takeaway 100 max=10", |n, _, _| {
        vec![(n[0] % 7).max(1)]
    }),
    ("wrong-table", NORMAL, |n, _, _| {
        vec![[3, 2, 1, 3][n[0] as usize % 4].min(n[0])]
    }),
    ("always-takes-one", NORMAL, |_, _, _| vec![1]),
    (
        "plays-by-parity",
        "takeaway 21 max=4 misere",
        |n, right, _| match n[0] {
            ..=5 => right.to_vec(),
            _ => vec![2 - n[0] % 2],
        },
    ),
    ("endgame-only", MISERE, |n, right, dice| match n[0] {
        2..=4 => right.to_vec(),
        _ => vec![dice.between(1, 3)],
    }),
    (
        "wrong-in-the-misere-endgame",
        "nim 3 5 7 misere",
        |n, right, _| match n.iter().filter(|&&heap| heap > 1).count() {
            1 => vec![
                diagnosing::largest(n).0 as u64,
                diagnosing::largest(n).1 - 1,
            ],
            _ => right.to_vec(),
        },
    ),
    ("right-when-small", NORMAL, |n, right, dice| match n[0] {
        ..=10 => right.to_vec(),
        _ => any_take(n, dice),
    }),
    (
        "overreaches-when-lost",
        "takeaway 9 max=3 misere",
        |n, right, dice| match n[0] % 4 {
            1 => vec![dice.between(1, 3)],
            _ => right.to_vec(),
        },
    ),
    ("endings-swapped", MISERE, |n, right, dice| match n[0] {
        ..=3 => right.to_vec(),
        coins if coins % 4 == 0 => vec![dice.between(1, 2)],
        coins => vec![coins % 4],
    }),
    ("endings-swapped", "nim 1 3 5 7 misere", |n, _, dice| {
        balancing(n, diagnosing::xor(n), dice)
    }),
    ("only-three-heaps", "nim 2 3 5 7", |n, _, dice| {
        balancing(n, diagnosing::xor(&n[..3]), dice)
    }),
    ("always-takes-most", "nim 3 4 5", |n, _, dice| {
        let heap = any_heap(n, dice)[0];
        vec![heap, n[heap as usize - 1]]
    }),
    ("divides-by-the-maximum", NORMAL, |n, _, _| {
        vec![(n[0] % 3).max(1)]
    }),
    ("divides-by-the-maximum", "takeaway 22 max=4", |n, _, _| {
        vec![(n[0] % 4).max(1)]
    }),
    ("plays-by-parity", "takeaway 20 max=2", |n, _, _| {
        vec![(1 + n[0] % 2).min(n[0])]
    }),
    (
        "aims-for-the-wrong-piles",
        "takeaway 23 max=3 misere",
        |n, right, _| {
            vec![if n[0] <= 4 {
                right[0]
            } else {
                ((n[0] + 1) % 4).max(1)
            }]
        },
    ),
    ("only-plays-safe", "fibonacci 40", |n, _, dice| {
        let safe = ((n[0] - 1) / 3).clamp(1, n[1]);
        vec![if n[0] <= n[1] {
            n[0]
        } else {
            dice.between(1, safe)
        }]
    }),
    ("wrong-at-one-size", NORMAL, |n, right, _| {
        vec![if n[0] == 3 { 2 } else { right[0] }]
    }),
    ("changes-its-mind", "takeaway 30 max=3", |n, right, dice| {
        if dice.chance(1, 3) {
            any_take(n, dice)
        } else {
            right.to_vec()
        }
    }),
];

#[test]
fn a_console_games_mistake_is_named_whatever_the_seed() {
    let mut misdiagnosed = Vec::new();
    for (id, start, computer) in COMPUTERS {
        for seed in 0..SEEDS {
            let found = diagnosed(start, *computer, seed).map(|found| found.id);
            if found.as_deref() != Some(id) {
                misdiagnosed.push(format!("{id} from {start}, seed {seed}: {found:?}"));
            }
        }
    }
    assert_eq!(misdiagnosed, [""; 0]);
}

/// From the person's last take.
type Replier = fn(u64) -> u64;

pub const REPLIES: &[(&str, Replier)] = &[
    ("completes-the-round", |taken| 4 - taken),
    ("completes-a-short-round", |taken| (3 - taken).max(1)),
    ("copies-the-last-take", |taken| taken),
];

#[test]
fn a_computer_that_answers_the_last_take_is_named() {
    for (id, reply) in REPLIES {
        for seed in 0..SEEDS {
            let found = diagnosed_with("takeaway 23 max=3", seed, |n, _, taken, _| {
                vec![taken.map_or(1, reply).min(n[0])]
            });
            assert_eq!(found.unwrap().id, *id, "seed {seed}");
        }
    }
}

#[test]
fn a_random_first_move_is_told_from_random_slips() {
    for seed in 0..SEEDS {
        let found = diagnosed_with(NORMAL, seed, |n, right, taken, dice| match taken {
            None => any_take(n, dice),
            Some(_) => right.to_vec(),
        });
        assert_eq!(found.unwrap().id, "wrong-opening", "seed {seed}");
    }
}

#[test]
fn the_words_claim_only_what_was_seen() {
    let words = |start, computer| diagnosed(start, computer, 0).unwrap().message;
    let overdraws = words(NORMAL, |_, _, dice| vec![dice.between(1, 3)]);
    assert!(overdraws.contains("more than is left"), "{overdraws}");
    assert!(!overdraws.contains("the limit"), "{overdraws}");
    let passes = words(NORMAL, |n, _, dice| vec![dice.between(0, n[0].min(3))]);
    assert!(passes.contains(". It can take 0. Make"), "{passes}");
    let falls_back = words(NORMAL, |n, right, dice| match n[0] % 4 {
        0 => vec![dice.between(0, 3)],
        _ => right.to_vec(),
    });
    assert!(falls_back.contains("It can take 0."), "{falls_back}");
    let both = words(MISERE, |n, right, dice| match n[0] {
        2..=4 => right.to_vec(),
        _ => vec![dice.between(1, 3)],
    });
    assert!(
        both.contains("Besides, when no move wins") && both.ends_with("more than is left."),
        "{both}"
    );
    assert!(!words(NORMAL, |_, _, _| vec![1]).contains("Besides, when no move wins"));
    let at_the_top = words("takeaway 23 max=3", |n, right, _| {
        vec![if n[0] == 23 { 1 } else { right[0] }]
    });
    assert!(!at_the_top.contains("every other size"), "{at_the_top}");
    let few_wins = words("takeaway 5 max=3", |n, _, _| vec![n[0] % 4]);
    assert!(
        few_wins.contains("in all 4 positions that had one. When"),
        "{few_wins}"
    );
    let patched = words(MISERE, |n, right, _| {
        vec![if n[0] <= 4 {
            right[0]
        } else {
            (n[0] % 4).max(1)
        }]
    });
    assert!(patched.contains("decides the game at once"), "{patched}");
}
