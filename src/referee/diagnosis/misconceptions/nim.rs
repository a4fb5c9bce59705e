//! Wrong strategies for Nim.

use super::{Misconception, formula, known};
use crate::games::{Move, MoveSet};
use crate::referee::diagnosis::case::{Case, Fit};
use crate::referee::diagnosis::kinds::{is_misere_nim, is_nim};

pub static ALL: &[Misconception] = &[
    known("only-three-heaps", is_nim, |case, scratch| {
        // With fewer, it reads past the end of its list.
        if case.heaps().len() < 3 {
            return Fit::Unknown;
        }
        case.plays_as_in(
            &case
                .position()
                .with_state(case.heaps().into_iter().take(3).collect()),
            scratch,
        )
    }),
    formula("sum-for-xor", is_nim, |case, _| {
        balances(case, case.heaps().into_iter().fold(0, u64::wrapping_add))
    })
    .mended_in("many-heaps"),
    formula("or-for-xor", is_nim, |case, _| {
        balances(case, case.heaps().iter().fold(0, |sum, heap| sum | heap))
    })
    .mended_in("many-heaps"),
    formula("takes-the-nim-sum", is_nim, |case, _| {
        takes_the_nim_sum(case)
    })
    .mended_in("why-xor-works"),
    formula("largest-minus-nim-sum", is_nim, |case, _| {
        match nim_sum(case) {
            0 => Fit::AtALoss,
            sum => case.takes(case.coins().saturating_sub(sum)),
        }
    })
    .mended_in("why-xor-works"),
    formula("aims-for-nim-sum-one", is_misere_nim, |case, _| {
        balances(case, nim_sum(case) ^ 1)
    }),
    known("zero-is-always-lost", is_misere_nim, |case, _| {
        case.right_unless(nim_sum(case) == 0)
    }),
    known("largest-heap-only", is_nim, |case, _| {
        case.right_unless(case.coins() ^ nim_sum(case) > case.coins())
    })
    .mended_in("why-xor-works"),
    known("first-heap-only", is_nim, |case, _| {
        let first = (1..).zip(case.heaps()).find(|(_, heap)| *heap > 0);
        case.right_unless_all(|won| first.is_some_and(|(number, _)| won.0[0] != number))
    })
    .mended_in("why-xor-works"),
    known("skips-the-first-heap", is_nim, |case, _| {
        case.right_unless_all(|won| won.0[0] == 1)
    }),
    known("skips-the-last-heap", is_nim, |case, _| {
        case.right_unless_all(|won| won.0[0] == case.heaps().len() as u64)
    }),
    // In misère play, a wrong rule for the endgame looks the same.
    known(
        "never-empties-a-heap",
        |it| is_nim(it) && !it.is_misere(),
        |case, _| case.right_unless_all(|won| case.nth_number(won.0[0]) == Some(won.0[1])),
    ),
    known("tries-few-takes", is_nim, |case, _| {
        case.right_unless_all(|won| won.0[1] > 3)
    }),
    known("two-heaps-only", is_nim, |case, _| {
        case.right_unless(case.heaps().iter().filter(|&&heap| heap > 0).count() > 2)
    })
    .mended_in("many-heaps"),
    formula("takes-what-should-stay", is_nim, |case, _| {
        takes_what_should_stay(case)
    })
    .mended_in("why-xor-works"),
];

/// Where the heap should be emptied, that is a take of 0, which it may mend in any way.
fn takes_what_should_stay(case: &Case) -> Fit {
    let is_emptied = |won: Move| case.nth_number(won.0[0]) == Some(won.0[1]);
    match case.heap_and_take() {
        _ if case.is_lost() => Fit::AtALoss,
        Some((heap, take)) if take < heap && take == heap ^ nim_sum(case) => Fit::Predicts,
        _ if case.exchange.winning.spread().any(is_emptied) => Fit::Unknown,
        _ => Fit::Contradicts,
    }
}

fn nim_sum(case: &Case) -> u64 {
    crate::games::nim_sum(case.heaps())
}

/// The normal strategy, with `total` in place of the nim-sum.
fn balances(case: &Case, total: u64) -> Fit {
    let shrinking = (1..)
        .zip(case.heaps())
        .filter(|(_, heap)| heap ^ total < *heap);
    case.plays(
        &shrinking
            .map(|(number, heap)| Move(vec![number, heap - (heap ^ total)]))
            .collect::<MoveSet>(),
    )
}

fn takes_the_nim_sum(case: &Case) -> Fit {
    let sum = nim_sum(case);
    let is_cut_to_fit = case.take_is(|heap, take| take == heap && heap < sum);
    if is_cut_to_fit {
        Fit::Predicts
    } else {
        case.takes(sum)
    }
}
