//! Wrong strategies for the games on one pile.

use super::{Misconception, formula, known};
use crate::games::zeckendorf;
use crate::referee::diagnosis::case::{Case, Fit};
use crate::referee::diagnosis::kinds::{is_fibonacci, is_half, is_pile, is_sliding, is_takeaway};

pub static ALL: &[Misconception] = &[
    formula("ignores-the-step", is_sliding, |case, _| {
        case.takes(case.in_play() % (case.limit() + 1))
    }),
    formula("divides-by-the-maximum", is_takeaway, |case, _| {
        case.takes(case.in_play() % case.limit())
    })
    .mended_in("one-pile"),
    formula("divides-by-the-maximum", is_takeaway, |case, _| {
        let other_ending = case.position().ending.other();
        match case.limit() {
            // That is only playing by odd and even.
            ..=2 => Fit::Unknown,
            limit => case.takes((case.coins() - other_ending.last_pile()) % limit),
        }
    })
    .mended_in("one-pile"),
    formula("fixed-maximum", is_takeaway, |case, _| {
        case.takes(case.in_play() % 4)
    }),
    formula("aims-for-the-wrong-piles", is_takeaway, |case, _| {
        leaves_above_a_lost_pile(case, 1)
    }),
    formula("aims-for-the-wrong-piles", is_takeaway, |case, _| {
        leaves_above_a_lost_pile(case, 2)
    }),
    formula("aims-for-the-wrong-piles", is_takeaway, |case, _| {
        leaves_above_a_lost_pile(case, 3)
    }),
    formula("aims-for-the-wrong-piles", is_takeaway, |case, _| {
        leaves_above_a_lost_pile(case, case.limit())
    }),
    formula("missing-brackets", is_takeaway, |case, _| {
        match case.limit() {
            // That is only playing by odd and even.
            ..=2 => Fit::Unknown,
            limit => case.takes(case.in_play() % limit + 1),
        }
    })
    .mended_in("one-pile"),
    formula("counts-up-to-a-losing-pile", is_takeaway, |case, _| {
        let round = case.limit().saturating_add(1);
        case.takes(round - case.in_play() % round)
    })
    .mended_in("one-pile"),
    known("knows-one-losing-pile", is_takeaway, |case, _| {
        let is_far = case.in_play() / 2 > case.limit();
        // Any other win from there may come of knowing many more piles.
        if is_far && case.is_right() && !case.is_lost() && !case.is_a_usual_fallback() {
            return Fit::Contradicts;
        }
        case.right_unless(is_far)
    }),
    formula(
        "remainder-for-a-changing-limit",
        |it| is_half(it) || is_fibonacci(it),
        |case, _| case.takes(case.in_play() % (case.limit() + 1)),
    ),
    formula("leaves-a-power-of-two", is_half, |case, _| {
        case.takes(case.coins() - (1 << case.coins().ilog2()))
    }),
    formula("leaves-a-fibonacci-number", is_fibonacci, |case, _| {
        case.takes(zeckendorf(case.in_play()).iter().skip(1).sum())
    }),
    formula("takes-the-largest-term", is_fibonacci, |case, _| {
        case.takes(zeckendorf(case.in_play()).first().copied().unwrap_or(0))
    }),
    formula("takes-just-under-a-third", is_fibonacci, |case, _| {
        case.takes(case.largest_safe_take())
    }),
    known("fibonacci-pile-is-lost", is_fibonacci, |case, _| {
        case.right_unless(zeckendorf(case.in_play()).len() == 1)
    }),
    known("limit-off-by-one", is_pile, |case, _| {
        case.right_unless(case.smallest_winning_take() == Some(case.limit()))
    }),
    known("tries-few-takes", is_pile, |case, _| tries_up_to(case, 3)),
    known("tries-few-takes", is_pile, |case, _| tries_up_to(case, 2)),
    known("tries-few-takes", is_pile, |case, _| tries_up_to(case, 1)),
    known("tries-the-largest-takes", is_pile, |case, _| {
        let most = case.limit().min(case.coins());
        case.right_unless_all(|won| won.numbers()[0] + 1 < most)
    }),
];

fn tries_up_to(case: &Case, most: u64) -> Fit {
    case.right_unless(case.smallest_winning_take() > Some(most))
}

/// The right method, aimed at piles that are all `offset` too large.
fn leaves_above_a_lost_pile(case: &Case, offset: u64) -> Fit {
    let round = case.limit().saturating_add(1);
    match case.in_play().checked_sub(offset % round) {
        Some(above) => case.takes(above % round),
        None => Fit::AtALoss,
    }
}
