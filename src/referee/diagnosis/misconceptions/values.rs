//! Wrong strategies for the games that are solved by Grundy values.

use super::{Misconception, known};
use crate::games::values::{Period, Recipe};
use crate::games::{Move, Position, nim_sum};
use crate::referee::diagnosis::case::{Case, Fit, Scratch, sizes};
use crate::referee::diagnosis::kinds::{
    has_a_table, has_pins, has_values, is_grundys_game, is_lasker, is_subtraction, is_sum,
    is_wythoff, splits,
};

/// A program's wrong table is followed only this far.
const LAST_IN_A_TABLE: u64 = 60;
/// A heap of such a size may lie inside a program's table, or past it.
const PERHAPS_IN_A_TABLE: std::ops::Range<u64> = 20..2000;
const WORK_FOR_A_PERIOD: u64 = 1_000_000;

pub static ALL: &[Misconception] = &[
    known(
        "lasker-as-nim",
        |it| has_values(it) && is_lasker(it),
        |case, _| xors_the_sizes(case),
    ),
    known("xor-of-sizes", has_values, |case, _| xors_the_sizes(case)).mended_in("adding-games"),
    known(
        "remainder-for-a-set",
        |it| has_values(it) && is_subtraction(it),
        |case, _| takes_the_remainder(case),
    )
    .mended_in("subtraction-games"),
    // Right values, combined the wrong way.
    known("adds-the-values", has_values, |case, _| {
        by_values(case, |_, after| after.iter().all(|&value| value == 0))
    })
    .mended_in("adding-games"),
    known("labels-for-values", has_values, |case, _| {
        by_values(case, |_, after| {
            after.iter().filter(|&&value| value != 0).count() % 2 == 0
        })
    })
    .mended_in("adding-games"),
    known("wins-each-part-alone", has_values, |case, _| {
        by_values(case, |before, after| {
            let change = nim_sum(before) ^ nim_sum(after);
            change != 0 && before.contains(&change)
        })
    })
    .mended_in("adding-games"),
    known(
        "takes-the-value-difference",
        |it| has_a_table(it) && !is_grundys_game(it),
        |case, _| takes_the_value_difference(case),
    )
    .mended_in("adding-games"),
    // The wrong values.
    known("largest-plus-one", has_a_table, |case, scratch| {
        by_table(case, scratch, |options| {
            options
                .iter()
                .map(|pieces| nim_sum(pieces) + 1)
                .max()
                .unwrap_or(0)
        })
    })
    .mended_in("grundy-values"),
    known(
        "forgets-splits",
        |it| has_a_table(it) && has_pins(it),
        takes_from_the_ends,
    )
    .mended_in("games-that-split"),
    known(
        "forgets-splits",
        |it| splits(it) && !is_grundys_game(it),
        |case, _| case.never_makes(|won| is_a_split(case.position(), won)),
    )
    .mended_in("games-that-split"),
    known("splits-equally", is_grundys_game, |case, _| {
        splits_equally(case)
    }),
    known(
        "trusts-a-pattern",
        |it| has_a_table(it) && is_grundys_game(it),
        |case, _| {
            by_heap(case, |heap| {
                if heap < 3 {
                    0
                } else {
                    [1, 0, 2][(heap % 3) as usize]
                }
            })
        },
    )
    .mended_in("periods"),
    known(
        "adds-the-pieces",
        |it| has_a_table(it) && splits(it),
        |case, scratch| {
            by_table(case, scratch, |options| {
                mex(options.iter().map(|pieces| pieces.iter().sum()))
            })
        },
    )
    .mended_in("games-that-split"),
    known("ignores-the-preperiod", has_a_preperiod, |case, _| {
        by_remainder_from(case, 0)
    }),
    known("ignores-the-preperiod", has_a_preperiod, |case, _| {
        if case
            .heaps()
            .iter()
            .any(|heap| PERHAPS_IN_A_TABLE.contains(heap))
        {
            return Fit::Unknown;
        }
        by_remainder_from(case, PERHAPS_IN_A_TABLE.end / 2)
    }),
];

fn mex(values: impl Iterator<Item = u64>) -> u64 {
    crate::games::mex(&mut values.collect())
}

fn value(position: &Position, heap: u64) -> u64 {
    position.rules.grundy(&[heap]).unwrap_or(0)
}

/// The value of each heap, and of each game of a sum that has no heaps.
fn values(position: &Position) -> Option<Vec<u64>> {
    if is_sum(position) {
        let parts: Option<Vec<_>> = position.parts().iter().map(values).collect();
        Some(parts?.concat())
    } else if position.rules.order_matters() || is_wythoff(position) {
        Some(vec![position.rules.grundy(&position.state)?])
    } else {
        position
            .state
            .iter()
            .map(|&heap| position.rules.grundy(&[heap]))
            .collect()
    }
}

/// A program that likes a move by the values before and after it.
fn by_values(case: &Case, likes: fn(&[u64], &[u64]) -> bool) -> Fit {
    match values(case.position()) {
        Some(before) => {
            case.aims_for(|next| values(next).is_some_and(|after| likes(&before, &after)))
        }
        None => Fit::Unknown,
    }
}

/// A program that leaves a nim-sum of 0, by its own values.
fn by_heap(case: &Case, value: impl Fn(u64) -> u64) -> Fit {
    case.aims_for(|next| nim_sum(next.state.iter().map(|&heap| value(heap))) == 0)
}

/// A heap's value, from the values of the pieces that each of its moves leaves.
type Rule = fn(&[Vec<u64>]) -> u64;

/// Whether the program's table, filled by `rule`, reaches the position.
fn fill_table(case: &Case, table: &mut Vec<u64>, rule: Rule) -> bool {
    for heap in table.len() as u64..=case.coins().min(LAST_IN_A_TABLE) {
        let alone = case.position().with_state(vec![heap]);
        let pieces = |made: Move| {
            let left = alone.after(&made).state.into_iter();
            left.map(|piece| table[piece as usize]).collect()
        };
        let options: Vec<Vec<u64>> = alone.moves().iter().map(pieces).collect();
        table.push(rule(&options));
    }
    case.coins() <= LAST_IN_A_TABLE
}

fn by_table(case: &Case, scratch: &mut Scratch, rule: Rule) -> Fit {
    if fill_table(case, &mut scratch.table, rule) {
        by_heap(case, |heap| scratch.table[heap as usize])
    } else {
        Fit::Unknown
    }
}

fn is_a_split(position: &Position, legal: &Move) -> bool {
    position.after(legal).state.len() > position.state.len()
}

/// Both its table and its moves are those of the game in which no row may split.
fn takes_from_the_ends(case: &Case, scratch: &mut Scratch) -> Fit {
    let of_ends: Rule = |options| {
        mex(options
            .iter()
            .filter(|pieces| pieces.len() == 1)
            .map(|pieces| pieces[0]))
    };
    if case
        .exchange
        .made
        .as_ref()
        .is_some_and(|made| is_a_split(case.position(), made))
    {
        return Fit::Contradicts;
    }
    if !fill_table(case, &mut scratch.table, of_ends) {
        return Fit::Unknown;
    }
    case.aims_for(|next| {
        next.state.len() <= case.position().state.len()
            && nim_sum(next.state.iter().map(|&row| scratch.table[row as usize])) == 0
    })
}

/// It looks for a legal move to a nim-sum of 0, or makes Nim's move whether that is legal or not.
fn xors_the_sizes(case: &Case) -> Fit {
    let total = nim_sum(case.heaps());
    let is_nims_move =
        |heap: u64, take: u64| take > 0 && heap.checked_sub(take) == Some(heap ^ total);
    if !is_sum(case.position()) && case.take_is(is_nims_move) {
        return Fit::Predicts;
    }
    case.aims_for(|next| nim_sum(sizes(next)) == 0)
}

fn takes_the_remainder(case: &Case) -> Fit {
    let largest = match case.position().rules.recipe() {
        Some(Recipe::Subtraction(takes)) => takes.last().copied(),
        _ => None,
    };
    let round = largest.unwrap_or(0) + 1;
    match case.heap_and_take() {
        Some((heap, take)) if case.heaps().len() == 1 && take == heap % round => Fit::Predicts,
        _ => by_heap(case, |heap| heap % round),
    }
}

/// It plays Nim on the values, and takes as many coins as the value should fall.
fn takes_the_value_difference(case: &Case) -> Fit {
    let total = nim_sum(values(case.position()).unwrap_or_default());
    let is_difference = |heap: u64, take: u64| {
        let value = value(case.position(), heap);
        value.checked_sub(take) == Some(value ^ total)
    };
    match total {
        0 => Fit::AtALoss,
        _ => case.take_is(is_difference).into(),
    }
}

fn splits_equally(case: &Case) -> Fit {
    match (case.heap_and_take(), case.said.as_slice()) {
        _ if case.exchange.made.is_some() => Fit::AtALoss,
        (Some((heap, 0)), &[_, _, part]) => {
            (heap > 0 && u64::try_from(part) == Ok(heap / 2) && heap % 2 == 0).into()
        }
        _ => Fit::Contradicts,
    }
}

fn period(position: &Position) -> Option<Period> {
    position.rules.period(&position.state, WORK_FOR_A_PERIOD)
}

fn has_a_preperiod(position: &Position) -> bool {
    has_a_table(position) && period(position).is_some_and(|period| period.start > 0)
}

/// From the heap `first` on, it looks up the heap's remainder by the period.
fn by_remainder_from(case: &Case, first: u64) -> Fit {
    let position = case.position();
    let Some(Period { length, .. }) = period(position) else {
        return Fit::Unknown;
    };
    by_heap(case, |heap| {
        value(position, if heap < first { heap } else { heap % length })
    })
}
