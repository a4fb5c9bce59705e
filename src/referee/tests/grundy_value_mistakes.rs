//! The mistakes of Part II's games, each written as a student would write it.

use std::sync::LazyLock;

use super::diagnosing::{Student, balance, largest, perfect_in, spaced, student_report, xor};

/// A move in a game of heaps, and the pieces that it leaves of its heap.
type Options = fn(u64) -> Vec<(Vec<u64>, [u64; 2])>;

fn taking(set: &[u64], heap: u64) -> Vec<(Vec<u64>, [u64; 2])> {
    let takes = set.iter().filter(|&&take| take <= heap);
    takes.map(|&take| (vec![take], [0, heap - take])).collect()
}

fn knocking(takes: &[u64], row: u64) -> Vec<(Vec<u64>, [u64; 2])> {
    let places = |&take: &u64| {
        let lefts = 0..(row + 1).saturating_sub(take).min(90);
        lefts.map(move |left| (vec![take, left], [left, row - take - left]))
    };
    takes.iter().flat_map(places).collect()
}

fn splitting(last_part: u64, heap: u64) -> Vec<(Vec<u64>, [u64; 2])> {
    (1..=last_part)
        .map(|part| (vec![0, part], [part, heap - part]))
        .collect()
}

const ONE_THREE_SIX: Options = |heap| taking(&[1, 3, 6], heap);
const TWO_FOUR_SEVEN: Options = |heap| taking(&[2, 4, 7], heap);
const KAYLES: Options = |row| knocking(&[1, 2], row);
const KAYLES_AT_THE_LEFT: Options = |row| {
    KAYLES(row)
        .into_iter()
        .filter(|(_, left)| left[0] == 0)
        .collect()
};
const TWO_PINS: Options = |row| knocking(&[2], row);
const UNEQUAL: Options = |heap| splitting(heap.saturating_sub(1) / 2, heap);

/// The first move after which the values pass `seems_lost`, or else the first move of all.
fn search(
    heaps: &[u64],
    options: Options,
    value: impl Fn(u64) -> u64,
    seems_lost: fn(&[u64]) -> bool,
) -> String {
    let mut first = None;
    for (place, &heap) in heaps.iter().enumerate() {
        for (rest, pieces) in options(heap) {
            let after = [&heaps[..place], &pieces, &heaps[place + 1..]].concat();
            let answer = format!("{} {}", place + 1, spaced(&rest));
            if seems_lost(&after.into_iter().map(&value).collect::<Vec<_>>()) {
                return answer;
            }
            first.get_or_insert(answer);
        }
    }
    first.unwrap()
}

fn cancels(values: &[u64]) -> bool {
    xor(values) == 0
}

fn mex(values: &[u64]) -> u64 {
    (0..).find(|least| !values.contains(least)).unwrap()
}

fn table(
    last: u64,
    options: Options,
    join: fn(&[u64]) -> u64,
    rule: fn(&[u64]) -> u64,
) -> Vec<u64> {
    let mut values = Vec::new();
    for heap in 0..=last {
        let reached = options(heap).into_iter();
        let reached: Vec<u64> = reached
            .map(|(_, pieces)| join(&pieces.map(|piece| values[piece as usize])))
            .collect();
        values.push(rule(&reached));
    }
    values
}

/// A player with a table, which is filled once.
macro_rules! with_table {
    ($last:expr, $options:expr, $join:expr, $rule:expr, $place:expr) => {
        |n, _, _| {
            static VALUES: LazyLock<Vec<u64>> =
                LazyLock::new(|| table($last, $options, $join, $rule));
            search(n, $options, |heap| VALUES[$place(heap) as usize], cancels)
        }
    };
}

fn of_two_four_seven(heap: u64) -> u64 {
    [0, 0, 1, 1, 2, 2, 0, 3, 1, 0, 2][if heap < 8 { heap } else { 8 + (heap - 8) % 3 } as usize]
}

fn shifted(right: &[u64], place: usize, by: i64) -> String {
    let mut answer = right.to_vec();
    answer[place] = answer[place].strict_add_signed(by);
    spaced(&answer)
}

fn by_ratio(n: &[u64], right: &[u64], smaller: fn(f64) -> f64) -> String {
    let excess = n[0]
        .min(n[1])
        .saturating_sub(smaller(n[0].abs_diff(n[1]) as f64) as u64);
    if excess > 0 {
        spaced(&[excess, excess])
    } else {
        spaced(right)
    }
}

fn one_coin(n: &[u64]) -> String {
    if n[0] > 0 { "1 0" } else { "0 1" }.into()
}

fn on_stairs(n: &[u64], counts: impl Fn(usize) -> bool) -> String {
    let seen: Vec<u64> = (1..)
        .zip(n)
        .map(|(stair, &coins)| coins * u64::from(counts(stair)))
        .collect();
    balance(&seen, xor(&seen)).unwrap_or(format!("{} 1", largest(n).0))
}

fn on_gaps(n: &[u64], heap: impl Fn(usize, u64) -> u64) -> String {
    let gaps: Vec<u64> = n
        .iter()
        .zip([0].iter().chain(n))
        .map(|(coin, before)| coin - before - 1)
        .collect();
    let seen: Vec<u64> = (1..)
        .zip(&gaps)
        .map(|(coin, &gap)| heap(coin, gap))
        .collect();
    let slide = n
        .iter()
        .zip(&seen)
        .find(|&(_, heap)| heap ^ xor(&seen) < *heap);
    let (from, far) = slide.map_or((n[largest(&gaps).0 - 1], 1), |(&coin, heap)| {
        (coin, heap - (heap ^ xor(&seen)))
    });
    spaced(&[from, from - far])
}

pub const STUDENTS: &[(&str, &str, Student)] = &[
    ("takes-zero-when-lost", "wythoff", |_, right, lost| {
        if lost { "0 0".into() } else { spaced(right) }
    }),
    (
        "overreaches-when-lost",
        "subtraction-heaps",
        |_, right, lost| if lost { "1 2".into() } else { spaced(right) },
    ),
    ("gives-up-when-lost", "graph", |_, right, lost| {
        if lost { "None".into() } else { spaced(right) }
    }),
    ("gives-up-when-lost", "sum", |_, right, lost| {
        if lost { "None".into() } else { spaced(right) }
    }),
    ("heaps-from-zero", "kayles", |_, right, _| {
        shifted(right, 0, -1)
    }),
    ("heaps-from-zero", "staircase", |_, right, _| {
        shifted(right, 0, -1)
    }),
    ("games-from-zero", "sum", |_, right, _| {
        shifted(right, 0, -1)
    }),
    ("games-from-zero", "sum", |_, right, _| {
        shifted(right, 1, 2 - right.len() as i64)
    }),
    ("pair-swapped", "silver-dollar", |_, right, _| {
        spaced(&[right[1], right[0]])
    }),
    ("says-what-is-left", "subtraction", |n, right, _| {
        spaced(&[1, n[0] - right[1]])
    }),
    ("prints-the-position", "wythoff", |n, right, _| {
        spaced(&[n[0] - right[0], n[1] - right[1]])
    }),
    ("leaves-out-the-heap", "subtraction", |_, right, _| {
        spaced(&right[1..])
    }),
    ("leaves-out-the-zero", "grundy", |n, right, _| {
        spaced(&[right[0], n[right[0] as usize - 1] - right[2]])
    }),
    ("names-the-first-pin", "dawson", |_, right, _| {
        shifted(right, 2, 1)
    }),
    ("forgets-the-order", "wythoff", |n, right, _| {
        if n[0] <= n[1] {
            spaced(right)
        } else {
            spaced(&[right[1], right[0]])
        }
    }),
    ("says-how-far", "silver-dollar", |_, right, _| {
        spaced(&[right[0], right[0] - right[1]])
    }),
    ("names-the-coin", "silver-dollar", |n, right, _| {
        spaced(&[n.binary_search(&right[0]).unwrap() as u64 + 1, right[1]])
    }),
    ("always-takes-most", "subtraction", |n, _, _| {
        format!("1 {}", ONE_THREE_SIX(n[0]).pop().unwrap().0[0])
    }),
    ("endings-swapped", "graph", |n, right, _| {
        static GAME: LazyLock<String> = LazyLock::new(|| super::named("graph").game.to_string());
        perfect_in(format!("{} {} misere", *GAME, n[0])).unwrap_or(spaced(right))
    }),
    ("lasker-as-nim", "lasker", |n, _, _| {
        balance(n, xor(n)).unwrap_or("1 1".into()) + " 0"
    }),
    ("xor-of-sizes", "subtraction-heaps", |n, _, _| {
        search(n, TWO_FOUR_SEVEN, |heap| heap, cancels)
    }),
    ("xor-of-sizes", "subtraction-heaps", |n, right, _| {
        balance(n, xor(n)).unwrap_or(spaced(right))
    }),
    ("xor-of-sizes", "kayles", |n, _, _| {
        search(
            n,
            |row| {
                (1..=row.min(2))
                    .flat_map(|take| {
                        (0..=row - take)
                            .map(move |left| (vec![take, left], [left, row - take - left]))
                    })
                    .collect()
            },
            |row| row,
            cancels,
        )
    }),
    ("remainder-for-a-set", "subtraction", |n, _, _| {
        format!("1 {}", (n[0] % 7).max(1))
    }),
    ("remainder-for-a-set", "subtraction-heaps", |n, _, _| {
        search(n, TWO_FOUR_SEVEN, |heap| heap % 8, cancels)
    }),
    ("adds-the-values", "subtraction-heaps", |n, _, _| {
        search(n, TWO_FOUR_SEVEN, of_two_four_seven, |values| {
            values.iter().sum::<u64>() == 0
        })
    }),
    ("labels-for-values", "subtraction-heaps", |n, _, _| {
        search(
            n,
            TWO_FOUR_SEVEN,
            |heap| of_two_four_seven(heap).min(1),
            cancels,
        )
    }),
    (
        "wins-each-part-alone",
        "subtraction-heaps",
        |n, right, _| {
            let won = n.iter().position(|&heap| of_two_four_seven(heap) > 0);
            won.map_or(spaced(right), |place| {
                let alone = search(
                    &n[place..=place],
                    TWO_FOUR_SEVEN,
                    of_two_four_seven,
                    cancels,
                );
                format!("{}{}", place + 1, &alone[1..])
            })
        },
    ),
    (
        "takes-the-value-difference",
        "subtraction-heaps",
        |n, right, _| {
            let values: Vec<u64> = n.iter().map(|&heap| of_two_four_seven(heap)).collect();
            balance(&values, xor(&values)).unwrap_or(spaced(right))
        },
    ),
    // With one heap, several wrong tables would play just so.
    ("endgame-only", "subtraction", |n, _, _| {
        let takes = [6, 3, 1].into_iter().filter(|take| *take <= n[0]);
        let any = takes.clone().cycle().nth((n[0] / 2 % 3) as usize);
        let last = takes.clone().find(|take| *take == n[0]);
        format!("1 {}", last.or(any).unwrap_or(1))
    }),
    ("largest-plus-one", "subtraction-heaps", |n, _, _| {
        search(n, TWO_FOUR_SEVEN, |heap| heap / 2, cancels)
    }),
    (
        "largest-plus-one",
        "grundy",
        with_table!(
            1000,
            UNEQUAL,
            xor,
            |all| all.iter().max().map_or(0, |most| most + 1),
            |row| row
        ),
    ),
    (
        "adds-the-pieces",
        "kayles",
        with_table!(300, KAYLES, |both| both[0] + both[1], mex, |heap| heap),
    ),
    (
        "forgets-splits",
        "kayles",
        with_table!(300, KAYLES_AT_THE_LEFT, xor, mex, |row| row),
    ),
    ("forgets-splits", "lasker", |n, _, _| {
        let value = |heap: u64| [heap.saturating_sub(1), heap, heap, heap + 1][heap as usize % 4];
        let total = n.iter().fold(0, |total, &heap| total ^ value(heap));
        let lefts = n
            .iter()
            .map(|&heap| heap.saturating_sub(value(value(heap) ^ total)));
        let (number, take) = (1..)
            .zip(lefts)
            .find(|&(_, take)| take > 0)
            .unwrap_or((1, 1));
        spaced(&[number, take, 0])
    }),
    (
        "splits-equally",
        "grundy",
        with_table!(1000, |heap| splitting(heap / 2, heap), xor, mex, |heap| {
            heap
        }),
    ),
    (
        "trusts-a-pattern",
        "grundy",
        with_table!(12, UNEQUAL, xor, mex, |heap: u64| if heap < 3 {
            heap
        } else {
            3 + heap % 3
        }),
    ),
    (
        "ignores-the-preperiod",
        "subtraction-heaps",
        with_table!(3, TWO_FOUR_SEVEN, xor, mex, |heap| heap % 3),
    ),
    (
        "ignores-the-preperiod",
        "octal",
        with_table!(34, TWO_PINS, xor, mex, |row| row % 34),
    ),
    (
        "ignores-the-preperiod",
        "octal",
        with_table!(200, TWO_PINS, xor, mex, |row| if row <= 200 {
            row
        } else {
            row % 34
        }),
    ),
    ("wythoff-as-nim", "wythoff", |n, _, _| {
        match n[0].min(n[1]) {
            _ if n[0] == n[1] => one_coin(n),
            smaller => spaced(&[n[0] - smaller, n[1] - smaller]),
        }
    }),
    ("forgets-the-diagonal", "wythoff", |n, right, _| {
        if right[0] == right[1] {
            one_coin(n)
        } else {
            spaced(right)
        }
    }),
    ("only-the-diagonal", "wythoff", |n, _, _| {
        let difference = n[0].abs_diff(n[1]);
        match n[0]
            .min(n[1])
            .saturating_sub((difference + (5 * difference * difference).isqrt()) / 2)
        {
            0 => one_coin(n),
            excess => spaced(&[excess, excess]),
        }
    }),
    ("fibonacci-pairs-only", "wythoff", |n, _, _| {
        let pairs = std::iter::successors(Some((1, 2)), |&(a, b)| Some((a + b, a + 2 * b)));
        let pairs = [(0, 0)]
            .into_iter()
            .chain(pairs.take(22))
            .flat_map(|(a, b)| [(a, b), (b, a)]);
        let mut takes =
            pairs.filter_map(|(a, b)| Some([n[0].checked_sub(a)?, n[1].checked_sub(b)?]));
        let legal = takes.find(|&[a, b]| a + b > 0 && (a == 0 || b == 0 || a == b));
        legal.map_or(one_coin(n), |take| spaced(&take))
    }),
    ("rounds-to-nearest", "wythoff", |n, right, _| {
        by_ratio(n, right, |d| (d * (1.0 + 5f64.sqrt()) / 2.0).round())
    }),
    ("rounded-golden-ratio", "wythoff", |n, right, _| {
        by_ratio(n, right, |d| d * 1.618)
    }),
    ("rounded-golden-ratio", "wythoff", |n, right, _| {
        by_ratio(n, right, |d| d * ((1.0 + 5f64.sqrt()) / 2.0))
    }),
    ("counts-every-stair", "staircase", |n, _, _| {
        on_stairs(n, |_| true)
    }),
    ("counts-even-stairs", "staircase", |n, _, _| {
        on_stairs(n, |stair| stair % 2 == 0)
    }),
    ("counts-from-the-top", "staircase", |n, _, _| {
        on_stairs(n, |stair| (n.len() - stair).is_multiple_of(2))
    }),
    ("pairs-from-the-near-end", "silver-dollar", |n, _, _| {
        on_gaps(n, |coin, gap| if coin % 2 == 0 { gap } else { 0 })
    }),
    ("pairs-from-the-near-end", "silver-dollar", |n, _, _| {
        on_gaps(n, |coin, gap| if coin % 2 == 1 { gap } else { 0 })
    }),
    ("counts-every-gap", "silver-dollar", |n, _, _| {
        on_gaps(n, |_, gap| gap)
    }),
    ("gap-off-by-one", "silver-dollar", |n, _, _| {
        on_gaps(
            n,
            |coin, gap| if coin % 2 == n.len() % 2 { gap + 1 } else { 0 },
        )
    }),
    ("squares-for-gaps", "silver-dollar", |n, _, _| {
        on_gaps(n, |coin, _| n[coin - 1])
    }),
    ("endgame-only", "wythoff", |n, _, _| {
        if n[0] == n[1] || n.contains(&0) {
            spaced(n)
        } else {
            one_coin(n)
        }
    }),
];

/// Wrong whenever a number of the line is 5,000 or more.
#[test]
fn a_failure_among_large_numbers_is_shrunk_in_every_shape() {
    for exercise in [
        "subtraction-heaps",
        "sum",
        "lasker",
        "octal",
        "wythoff",
        "staircase",
        "silver-dollar",
    ] {
        let report = student_report(exercise, |n, right, _| {
            if n.iter().all(|&number| number < 5000) {
                spaced(right)
            } else {
                shifted(right, 0, 2_000_000_000)
            }
        });
        let example = report.counterexample.unwrap();
        let mut large = example.position.state.iter().filter(|&&number| number > 3);
        assert_eq!(
            (large.next(), large.next()),
            (Some(&5000), None),
            "{exercise}: {}",
            example.input
        );
        assert!(
            example.position.state.len() <= if exercise == "sum" { 7 } else { 2 },
            "{}",
            example.input
        );
    }
}
