//! Programs with no strategy yet, or with one for other rules.

use super::{Misconception, formula, known};
use crate::games::{Board, Position};
use crate::referee::diagnosis::case::{Case, Fit, Scratch};
use crate::referee::diagnosis::kinds::{
    always, has_coins, is_nim, is_pile, is_staircase, is_strip, is_subtraction, is_takeaway,
};

/// Misère play is searched in most games, so it is imagined only up to this size.
const MAX_SEARCHED: u128 = 20;

pub static ALL: &[Misconception] = &[
    formula(
        "always-takes-one",
        |it| has_coins(it) || is_staircase(it),
        |case, _| case.takes(1),
    ),
    known("always-takes-most", has_coins, |case, _| {
        case.take_is(|heap, take| take == heap.min(case.limit()))
            .into()
    }),
    known("always-takes-most", is_subtraction, |case, _| {
        takes_most_of_the_set(case)
    }),
    formula("always-takes-two", is_pile, |case, _| case.takes(2)),
    known("takes-half", has_coins, |case, _| takes_half(case)),
    formula("takes-a-fixed-share", has_coins, |case, _| {
        takes_a_share(case, 2)
    }),
    formula("takes-a-fixed-share", has_coins, |case, _| {
        takes_a_share(case, 3)
    }),
    formula("takes-a-fixed-share", has_coins, |case, _| {
        takes_a_share(case, 4)
    }),
    formula("takes-a-fixed-share", has_coins, |case, _| {
        takes_a_share(case, 5)
    }),
    formula("endings-swapped", always, plays_for_the_other_ending),
    known("ignores-the-corners", is_strip, |case, scratch| {
        without_corners(case.position()).map_or(Fit::Contradicts, |straight| {
            case.plays_as_in(&straight, scratch)
        })
    }),
];

pub static LAST_RESORT: &[Misconception] = &[
    formula("completes-the-round", is_takeaway, |case, _| {
        replies(case, |taken| (case.limit() + 1).saturating_sub(taken))
    })
    .mended_in("one-pile"),
    formula("completes-a-short-round", is_takeaway, |case, _| {
        match case.limit() {
            // That is only taking 1.
            ..=2 => Fit::Unknown,
            limit => replies(case, |taken| limit.saturating_sub(taken)),
        }
    })
    .mended_in("one-pile"),
    formula("copies-the-last-take", is_pile, |case, _| {
        replies(case, |taken| taken)
    }),
    known(
        "endgame-only",
        |it| has_coins(it) || !it.is_misere(),
        |case, _| case.right_unless(!case.is_endgame()),
    )
    .vague()
    .mended_in("working-backwards"),
    known("plays-by-parity", is_nim, |case, _| leaves_parity(case, 0)).vague(),
    known("plays-by-parity", is_nim, |case, _| leaves_parity(case, 1)).vague(),
    formula("plays-by-parity", is_pile, |case, _| leaves_parity(case, 0)).vague(),
    formula("plays-by-parity", is_pile, |case, _| leaves_parity(case, 1)).vague(),
    formula("plays-by-parity", is_pile, |case, _| {
        case.takes(case.coins() % 2)
    })
    .vague(),
    formula("plays-by-parity", is_pile, |case, _| {
        case.takes(1 - case.coins() % 2)
    })
    .vague(),
];

/// A program that answers the person's last take, and not the pile.
fn replies(case: &Case, to: impl Fn(u64) -> u64) -> Fit {
    (case.exchange.take_before).map_or(Fit::Unknown, |taken| case.takes(to(taken)))
}

/// Whenever the rules allow, it leaves a number of coins that has this remainder by 2.
fn leaves_parity(case: &Case, remainder: u64) -> Fit {
    let least = 2 - (case.coins_in_all() % 2 + remainder) % 2;
    match case.heap_and_take() {
        _ if least > case.limit().min(case.coins()) => Fit::AtALoss,
        _ if case.takes_more_than_the_limit() => Fit::Contradicts,
        Some((_, take)) => (take % 2 == least % 2).into(),
        None => Fit::Contradicts,
    }
}

fn takes_a_share(case: &Case, divisor: u64) -> Fit {
    let Some((heap, take)) = case.heap_and_take() else {
        return Fit::Contradicts;
    };
    let shares = [heap / divisor, heap.div_ceil(divisor)];
    let is_cut_to_fit = |share: &u64| take == (*share).min(case.limit()).max(1);
    if take > 1 && take < case.limit() && shares.contains(&take) {
        Fit::Predicts
    } else if shares.contains(&take) || shares.iter().any(is_cut_to_fit) {
        // Always taking 1, or the limit, would look the same.
        Fit::Unknown
    } else {
        Fit::Contradicts
    }
}

fn plays_for_the_other_ending(case: &Case, scratch: &mut Scratch) -> Fit {
    let imagined = Position {
        ending: case.position().ending.other(),
        ..case.position().clone()
    };
    let is_quick = !imagined.is_misere() || has_coins(&imagined) || is_strip(&imagined);
    if is_quick || imagined.size() <= MAX_SEARCHED {
        case.plays_as_in(&imagined, scratch)
    } else {
        Fit::Unknown
    }
}

fn takes_most_of_the_set(case: &Case) -> Fit {
    let is_most = |heap: u64, take: u64| {
        let takes = case.position().with_state(vec![heap]).moves();
        takes.iter().last().is_some_and(|most| most.0[1] == take)
    };
    case.take_is(is_most).into()
}

fn takes_half(case: &Case) -> Fit {
    let is_half = |heap: u64, take: u64| {
        [heap / 2, heap.div_ceil(2)]
            .iter()
            .any(|&half| take == half || take == half.max(1).min(case.limit()))
    };
    case.take_is(is_half).into()
}

fn without_corners(position: &Position) -> Option<Position> {
    let Board::Strip { length, .. } = position.board() else {
        return None;
    };
    let ending = if position.is_misere() { "misere" } else { "" };
    format!(
        "strip {} length={length} corners=none {ending}",
        position.line()
    )
    .parse()
    .ok()
}
