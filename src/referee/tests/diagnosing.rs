//! Each catalogued mistake, written as a student would write it, must be diagnosed as itself.

use std::collections::BTreeSet;

use super::*;
use crate::games::zeckendorf;
use crate::referee::diagnosis::all_misconceptions;
use crate::text::join;

/// From the line's numbers, a right move (any legal one when lost) and whether the game is lost.
pub type Student = fn(&[u64], &[u64], bool) -> String;

pub fn xor(heaps: &[u64]) -> u64 {
    heaps.iter().fold(0, |sum, heap| sum ^ heap)
}

pub fn spaced(numbers: &[u64]) -> String {
    join(numbers, " ")
}

pub fn largest(heaps: &[u64]) -> (usize, u64) {
    (1..)
        .zip(heaps.iter().copied())
        .max_by_key(|&(_, heap)| heap)
        .unwrap()
}

fn one_from_largest(heaps: &[u64]) -> String {
    format!("{} 1", largest(heaps).0)
}

pub fn balance(heaps: &[u64], total: u64) -> Option<String> {
    (1..)
        .zip(heaps)
        .find(|&(_, heap)| heap ^ total < *heap)
        .map(|(number, heap)| format!("{number} {}", heap - (heap ^ total)))
}

/// A winning move that the program sees, by its heap's number and its take.
fn balance_if(heaps: &[u64], is_seen: impl Fn(usize, u64) -> bool) -> String {
    let takes = heaps
        .iter()
        .map(|heap| heap.saturating_sub(heap ^ xor(heaps)));
    let seen = (1..)
        .zip(takes)
        .find(|&(number, take)| take > 0 && is_seen(number, take));
    seen.map_or(one_from_largest(heaps), |(number, take)| {
        format!("{number} {take}")
    })
}

fn or_one(take: u64, line: &[u64]) -> String {
    if take == 0 || line.iter().any(|&most| take > most) {
        1
    } else {
        take
    }
    .to_string()
}

pub fn perfect_in(notation: String) -> Option<String> {
    crate::solve(&notation.parse().unwrap())
        .unwrap()
        .winning_moves()
        .next()
        .map(|won| won.to_string())
}

const STUDENTS: &[(&str, &str, Student)] = &[
    ("takes-zero-when-lost", "takeaway", |n, _, _| {
        (n[0] % (n[1] + 1)).to_string()
    }),
    ("takes-zero-when-lost", "nim", |_, right, lost| {
        if lost { "1 0".into() } else { spaced(right) }
    }),
    ("ignores-the-limit", "fibonacci", |n, _, _| {
        zeckendorf(n[0]).pop().unwrap().to_string()
    }),
    ("gives-up-when-lost", "nim", |n, _, _| {
        balance(n, xor(n)).unwrap_or("None".into())
    }),
    ("gives-up-when-lost", "half-misere", |_, right, lost| {
        if lost { "-1".into() } else { spaced(right) }
    }),
    (
        "overreaches-when-lost",
        "takeaway-misere",
        |_, right, lost| if lost { "2".into() } else { spaced(right) },
    ),
    ("overreaches-when-lost", "nim", |n, _, _| {
        balance(n, xor(n)).unwrap_or("1 1".into())
    }),
    ("heaps-from-zero", "nim", |_, right, _| {
        spaced(&[right[0] - 1, right[1]])
    }),
    ("pair-swapped", "nim-misere", |_, right, _| {
        spaced(&[right[1], right[0]])
    }),
    ("pair-swapped", "strip", |_, right, _| {
        spaced(&[right[1], right[0]])
    }),
    ("says-what-is-left", "takeaway", |n, right, _| {
        (n[0] - right[0]).to_string()
    }),
    ("says-what-is-left", "nim", |n, right, _| {
        spaced(&[right[0], n[right[0] as usize - 1] - right[1]])
    }),
    ("prints-the-position", "nim", |n, right, _| {
        join(
            (1..)
                .zip(n)
                .map(|(at, heap)| heap - if at == right[0] { right[1] } else { 0 }),
            " ",
        )
    }),
    ("always-takes-one", "fibonacci", |_, _, _| "1".into()),
    ("always-takes-one", "nim", |n, _, _| one_from_largest(n)),
    ("always-takes-most", "takeaway", |n, _, _| {
        n[0].min(n[1]).to_string()
    }),
    ("takes-half", "takeaway", |n, _, _| {
        (n[0] / 2).clamp(1, n[1]).to_string()
    }),
    ("endings-swapped", "takeaway-misere", |n, _, _| {
        or_one(n[0] % (n[1] + 1), n)
    }),
    ("fixed-maximum", "takeaway", |n, _, _| {
        // It knows a lost pile, and goes wrong only in the others.
        let is_lost = n[0] % (n[1] + 1) == 0;
        if is_lost { 1 } else { (n[0] % 4).max(1) }.to_string()
    }),
    ("endings-swapped", "nim-misere", |n, _, _| {
        balance(n, xor(n)).unwrap_or(one_from_largest(n))
    }),
    ("endings-swapped", "half", |n, _, _| {
        perfect_in(format!("half {} misere", n[0])).unwrap_or("1".into())
    }),
    ("fixed-maximum", "takeaway", |n, _, _| {
        (n[0] % 4).max(1).to_string()
    }),
    ("ignores-the-step", "sliding-misere", |n, _, _| {
        or_one((n[0] - 1) % (n[1] + 1), n)
    }),
    ("only-three-heaps", "nim", |n, _, _| {
        let three = &n[..n.len().min(3)];
        balance(three, xor(three)).unwrap_or(one_from_largest(n))
    }),
    ("ignores-the-corners", "strip", |n, right, _| {
        perfect_in(format!("strip {} corners=none", spaced(n))).unwrap_or(spaced(right))
    }),
    ("divides-by-the-maximum", "takeaway", |n, _, _| {
        or_one(n[0] % n[1], n)
    }),
    ("divides-by-the-maximum", "takeaway", |n, _, _| {
        or_one((n[0] - 1) % n[1], n)
    }),
    ("always-takes-one", "takeaway-3-misere", |n, _, _| {
        if n[0] < 5 { 1 + n[0] % 3 } else { 1 }.to_string()
    }),
    ("divides-by-the-maximum", "takeaway-misere", |n, _, _| {
        ((n[0] - 1) % n[1]).to_string()
    }),
    ("aims-for-the-wrong-piles", "takeaway", |n, _, _| {
        or_one((n[0] + 1) % (n[1] + 1), n)
    }),
    ("knows-one-losing-pile", "takeaway", |n, _, _| {
        let above = n[0].checked_sub(n[1] + 1);
        or_one(above.unwrap_or(n[0]).min(n[1]), n)
    }),
    ("takes-just-under-a-third", "fibonacci", |n, _, _| {
        let safe = ((n[0] - 1) / 3).min(n[1]);
        or_one(if n[0] <= n[1] { n[0] } else { safe }, n)
    }),
    ("sum-for-xor", "nim", |n, _, _| {
        balance(n, n.iter().sum()).unwrap_or(one_from_largest(n))
    }),
    ("or-for-xor", "nim", |n, _, _| {
        balance(n, n.iter().fold(0, |all, heap| all | heap)).unwrap()
    }),
    ("takes-the-nim-sum", "nim", |n, _, _| {
        format!("{} {}", largest(n).0, xor(n).clamp(1, largest(n).1))
    }),
    ("largest-minus-nim-sum", "nim", |n, _, lost| {
        format!(
            "{} {}",
            largest(n).0,
            if lost {
                1
            } else {
                largest(n).1.saturating_sub(xor(n)).max(1)
            }
        )
    }),
    ("aims-for-nim-sum-one", "nim-misere", |n, _, _| {
        balance(n, xor(n) ^ 1).unwrap_or(one_from_largest(n))
    }),
    ("leaves-a-power-of-two", "half-misere", |n, _, _| {
        or_one(n[0] - (1 << n[0].ilog2()), n)
    }),
    ("leaves-a-fibonacci-number", "fibonacci", |n, _, _| {
        or_one(n[0] - zeckendorf(n[0])[0], n)
    }),
    ("takes-the-largest-term", "fibonacci", |n, _, _| {
        or_one(zeckendorf(n[0])[0], n)
    }),
    ("zero-is-always-lost", "nim-misere", |n, right, lost| {
        if xor(n) == 0 && !lost {
            "None".into()
        } else {
            spaced(right)
        }
    }),
    ("largest-heap-only", "nim", |n, _, _| {
        let (number, heap) = largest(n);
        format!("{number} {}", heap.saturating_sub(heap ^ xor(n)).max(1))
    }),
    ("fibonacci-pile-is-lost", "fibonacci", |n, right, _| {
        if zeckendorf(n[0]).len() == 1 {
            "1".into()
        } else {
            spaced(right)
        }
    }),
    ("limit-off-by-one", "fibonacci", |n, right, _| {
        if right[0] < n[1] {
            spaced(right)
        } else {
            "1".into()
        }
    }),
    ("limit-off-by-one", "takeaway", |n, right, _| {
        if right[0] < n[1] {
            spaced(right)
        } else {
            "1".into()
        }
    }),
    ("tries-few-takes", "takeaway", |_, right, _| {
        if right[0] <= 3 {
            spaced(right)
        } else {
            "1".into()
        }
    }),
    ("tries-the-largest-takes", "takeaway", |n, right, _| {
        if right[0] + 1 >= n[0].min(n[1]) {
            spaced(right)
        } else {
            "1".into()
        }
    }),
    (
        "remainder-for-a-changing-limit",
        "half-misere",
        |n, _, _| ((n[0] - 1) % (n[0] / 2 + 1)).max(1).to_string(),
    ),
    ("takes-a-fixed-share", "fibonacci", |n, _, _| {
        if n[0] <= n[1] {
            n[0]
        } else {
            (n[0] / 3).clamp(1, n[1])
        }
        .to_string()
    }),
    ("plays-by-parity", "takeaway", |n, _, _| {
        or_one(2 - n[0] % 2, n)
    }),
    ("endings-swapped", "takeaway-misere", |n, _, _| {
        or_one(
            if n[0] <= n[1] {
                n[0] - 1
            } else {
                n[0] % (n[1] + 1)
            },
            n,
        )
    }),
    ("takes-more-than-is-left", "takeaway", |n, right, _| {
        if n[0] <= n[1] { n[1] } else { right[0] }.to_string()
    }),
    ("takes-more-than-the-limit", "half-misere", |n, _, _| {
        if n[0] > 3 { n[0] - 3 } else { 1 }.to_string()
    }),
    (
        "takes-more-than-the-limit",
        "half-misere",
        |n, right, lost| {
            let is_beside = (lost || n[0].is_power_of_two()) && n[0] > 1;
            if is_beside { n[0] / 2 + 1 } else { right[0] }.to_string()
        },
    ),
    ("always-takes-two", "takeaway-3", |n, _, _| {
        n[0].min(2).to_string()
    }),
    ("always-takes-one", "takeaway-3", |n, _, _| {
        if n[0] <= 3 { n[0] } else { 1 }.to_string()
    }),
    ("missing-brackets", "takeaway", |n, _, _| {
        or_one(n[0] % n[1] + 1, n)
    }),
    ("counts-up-to-a-losing-pile", "takeaway", |n, _, _| {
        or_one(n[1] + 1 - n[0] % (n[1] + 1), n)
    }),
    ("first-heap-only", "nim", |n, _, _| {
        let at = n.iter().position(|&heap| heap > 0).unwrap();
        format!("{} {}", at + 1, n[at].saturating_sub(n[at] ^ xor(n)).max(1))
    }),
    ("skips-the-first-heap", "nim", |n, _, _| {
        balance_if(n, |number, _| number > 1)
    }),
    ("skips-the-last-heap", "nim", |n, _, _| {
        balance_if(n, |number, _| number < n.len())
    }),
    ("never-empties-a-heap", "nim", |n, _, _| {
        balance_if(n, |number, take| take < n[number - 1])
    }),
    ("tries-few-takes", "nim", |n, _, _| {
        balance_if(n, |_, take| take <= 3)
    }),
    ("two-heaps-only", "nim", |n, _, _| {
        balance_if(n, |_, _| n.iter().filter(|&&heap| heap > 0).count() <= 2)
    }),
    ("takes-what-should-stay", "nim", |n, right, _| {
        spaced(&[right[0], (n[right[0] as usize - 1] - right[1]).max(1)])
    }),
    ("returns-nothing", "nim", |_, _, _| "None".into()),
    ("never-readable", "nim", |_, right, _| {
        format!("take {}", right[1])
    }),
    ("never-legal", "takeaway", |_, _, _| "-1".into()),
    ("endgame-only", "takeaway", |n, _, _| {
        if n[0] <= n[1] {
            n[0]
        } else {
            n[0] * 7 / 3 % n[1] + 1
        }
        .to_string()
    }),
    ("short-fibonacci-table", "fibonacci", |n, right, _| {
        if n[0] < 141_422_324 {
            spaced(right)
        } else {
            "1".into()
        }
    }),
    // Mistakes that are in no catalogue must only be described.
    ("right-when-small", "nim", |n, _, _| {
        balance(n, xor(n) % 16).unwrap_or(one_from_largest(n))
    }),
    ("right-when-small", "nim", |n, _, _| {
        balance(n, xor(n) % 64).unwrap_or(one_from_largest(n))
    }),
    ("right-with-few-heaps", "nim", |n, right, _| {
        if n.len() <= 5 {
            spaced(right)
        } else {
            one_from_largest(n)
        }
    }),
    ("trips-on-empty-heaps", "nim", |n, right, _| {
        spaced(&[
            right[0]
                - n[..right[0] as usize]
                    .iter()
                    .filter(|&&heap| heap == 0)
                    .count() as u64,
            right[1],
        ])
    }),
    ("wrong-at-one-size", "takeaway-3", |n, right, _| {
        if n[0] == 2 { 1 } else { right[0] }.to_string()
    }),
    ("misses-the-last-move", "takeaway", |n, right, _| {
        if n[0] <= n[1] { 1 } else { right[0] }.to_string()
    }),
    (
        "wrong-beside-a-losing-pile",
        "half-misere",
        |n, right, _| {
            if n[0].is_power_of_two() {
                n[0].div_ceil(2)
            } else {
                right[0]
            }
            .to_string()
        },
    ),
    (
        "wrong-in-the-misere-endgame",
        "nim-misere",
        |n, right, _| {
            if n.iter().filter(|&&heap| heap > 1).count() == 1 {
                one_from_largest(n)
            } else {
                spaced(right)
            }
        },
    ),
    ("right-near-the-end", "nim", |n, right, _| {
        if n.iter().sum::<u64>() < 10 {
            spaced(right)
        } else {
            one_from_largest(n)
        }
    }),
    ("skilful-at-the-end", "takeaway", |n, right, _| {
        let guess = (n[0] * n[0] / 7 + n[1]) % n[1].min(n[0]) + 1;
        let is_known = n[0] <= 2 * n[1] && n[0] != n[1];
        if is_known { right[0] } else { guess }.to_string()
    }),
    ("chance-and-illegal", "takeaway", |n, _, _| {
        (n[0] * n[0] / 7 % 5 + 1).to_string()
    }),
    ("fails-when-lost", "strip", |_, right, lost| {
        if lost { "1 9".into() } else { spaced(right) }
    }),
    ("partly-right", "takeaway", |n, right, _| {
        if n[0] % 7 == 3 {
            "1".into()
        } else {
            spaced(right)
        }
    }),
];

pub fn student_report(exercise: &str, student: Student) -> Report {
    let answer = |position: &Position, winning: MoveSet| {
        let right = winning.first().or(position.moves().first()).unwrap();
        Ok(student(
            &position.state,
            right.numbers(),
            winning.is_empty(),
        ))
    };
    graded(&named(exercise), answer).0
}

#[test]
fn every_catalogued_mistake_is_diagnosed_as_itself() {
    let mut misdiagnosed = Vec::new();
    let students = || STUDENTS.iter().chain(grundy_value_mistakes::STUDENTS);
    for (id, exercise, student) in students() {
        let diagnosis = student_report(exercise, *student).diagnosis;
        let lesson = diagnosis
            .as_ref()
            .map(|diagnosis| format!("book/src/{}", diagnosis.lesson.replace(".html", ".md")));
        assert!(
            lesson.is_none_or(|lesson| std::path::Path::new(&lesson).exists()),
            "{diagnosis:?}"
        );
        if diagnosis
            .as_ref()
            .is_none_or(|diagnosis| diagnosis.id != *id)
        {
            misdiagnosed.push(format!(
                "{id} in {exercise}: {:?}",
                diagnosis.map(|diagnosis| diagnosis.id)
            ));
        }
    }
    assert_eq!(misdiagnosed, [""; 0]);
    let replies = few_positions::REPLIES.iter().map(|(id, _)| *id);
    let tested: BTreeSet<&str> = students().map(|(id, ..)| *id).chain(replies).collect();
    assert!(all_misconceptions().all(|misconception| tested.contains(misconception.id)));
}

#[test]
fn a_pattern_of_missed_wins_does_not_hide_illegal_moves_when_lost() {
    let report = student_report("half-misere", |n, right, lost| match n[0] {
        4 => "2".into(),
        7.. if lost || n[0].is_power_of_two() => (n[0] / 2 + 1).to_string(),
        _ => spaced(right),
    });
    let words = report.diagnosis.unwrap().message;
    assert!(words.contains("Besides, when no move wins"), "{words}");
    assert!(words.ends_with("more than the limit."), "{words}");
}

#[test]
fn another_cause_does_not_hide_that_large_positions_take_too_long() {
    let (report, _) = graded(&named("takeaway-3"), |position, winning| {
        match position.size() {
            40.. => Err(Cause::NoAnswerInTime {
                seconds: "2".into(),
            }
            .into()),
            _ if winning.is_empty() => Ok("0".into()),
            _ => best(position, &winning),
        }
    });
    let diagnosis = report.diagnosis.unwrap();
    assert_eq!(diagnosis.id, "takes-zero-when-lost");
    assert!(
        diagnosis.message.ends_with("such as one of size 40."),
        "{}",
        diagnosis.message
    );
}

#[test]
fn running_out_of_all_the_time_in_a_lost_position_is_no_second_fault() {
    let out_of_time = || {
        let seconds = "60".into();
        Err(Cause::AnswersOverTime { seconds }.into())
    };
    let (report, _) = graded(&named("nim"), |position, winning| match position.size() {
        2 if position.state == [1, 1] => out_of_time(),
        ..9 => best(position, &winning),
        _ => say(position.moves().iter().last()),
    });
    let words = report.diagnosis.unwrap().message;
    assert!(!words.contains("Besides, when no move wins"), "{words}");
    let (report, _) = graded(&named("nim"), |_, _| out_of_time());
    assert_eq!(report.diagnosis.unwrap().id, "never-answers");
}

#[test]
fn a_program_that_errs_at_random_is_accused_of_nothing() {
    let mut random = Random::new(3, "player");
    for exercise in exercises().filter(Exercise::needs_winning_moves) {
        for slips_in_100 in [1, 30, 100] {
            let (report, _) = graded(&exercise, |position, winning| {
                let slips = winning.is_empty() || random.chance(slips_in_100, 100);
                say(if slips { position.moves() } else { winning }.choose(&mut random))
            });
            let diagnosis = report.diagnosis;
            assert!(
                diagnosis.as_ref().is_none_or(|found| !found.known),
                "{}: {diagnosis:?}",
                exercise.name
            );
            assert!(
                slips_in_100 < 100 || diagnosis.unwrap().id == "no-better-than-chance",
                "{}",
                exercise.name
            );
        }
    }
}

#[test]
fn a_slow_search_is_told_from_a_wrong_one_and_from_silence_when_lost() {
    let diagnosed = |rule: fn(&Position, MoveSet) -> Reply| {
        graded(&named("takeaway"), rule).0.diagnosis.unwrap().id
    };
    assert_eq!(
        diagnosed(|position, winning| if position.size() > 30 {
            fault(FaultKind::Timeout)
        } else {
            best(position, &winning)
        }),
        "slow-search"
    );
    assert_eq!(
        diagnosed(|position, _| if position.size() > 30 {
            fault(FaultKind::Timeout)
        } else {
            Ok("1".into())
        }),
        "always-takes-one"
    );
    assert_eq!(
        diagnosed(|position, winning| if winning.is_empty() {
            fault(FaultKind::Timeout)
        } else {
            best(position, &winning)
        }),
        "gives-up-when-lost"
    );
    assert_eq!(
        diagnosed(|position, winning| {
            if position.state[..] == [14, 9] {
                fault(FaultKind::Timeout)
            } else {
                best(position, &winning)
            }
        }),
        "right-or-hangs"
    );
    // A loop down from the limit is slow even on a small pile.
    assert_eq!(
        diagnosed(|position, winning| if position.state[1] > 50 {
            fault(FaultKind::Timeout)
        } else {
            best(position, &winning)
        }),
        "slow-search"
    );
    // Hanging when lost does not hide a wrong formula.
    assert_eq!(
        diagnosed(|position, winning| if winning.is_empty() {
            fault(FaultKind::Timeout)
        } else {
            Ok(or_one(
                position.state[0] % position.state[1],
                &position.state,
            ))
        }),
        "divides-by-the-maximum"
    );
    assert_eq!(diagnosed(|_, _| fault(FaultKind::Timeout)), "never-answers");
    assert_eq!(diagnosed(|_, _| fault(FaultKind::Crash)), "always-crashes");
}

#[test]
fn a_search_that_is_slow_even_on_small_heaps_is_still_asked_what_it_can_answer() {
    let too_slow = |position: &Position| position.size() > 13;
    let (report, asked) = graded(&named("nim"), |position, winning| {
        match too_slow(position) {
            true => fault(FaultKind::Timeout),
            false => best(position, &winning),
        }
    });
    assert_eq!(report.diagnosis.unwrap().id, "slow-search");
    assert!(report.stages[4].passed > 500 && report.stages[4].score > 0);
    // Two stages, and the confirmation.
    assert_eq!(asked.iter().filter(|it| too_slow(it)).count(), 3);

    // Its mistake lies in positions that only the late stages ask.
    let (report, _) = graded(&named("nim-misere"), |position, winning| {
        match position.state.len() {
            _ if too_slow(position) => fault(FaultKind::Timeout),
            5.. => say(position.moves().first()),
            _ => best(position, &winning),
        }
    });
    assert_eq!(report.verdict, Verdict::WrongMove);
}

#[test]
fn a_failure_among_large_numbers_is_shrunk_and_confirmed() {
    let shrunk = |exercise, student| {
        let example = student_report(exercise, student).counterexample.unwrap();
        assert_eq!(example.confirmed, Some(true));
        example.input
    };
    assert_eq!(
        shrunk("nim", |n, _, _| balance(n, xor(n) % 4096)
            .unwrap_or(one_from_largest(n))),
        "4096"
    );
    let input = shrunk("takeaway", |n, right, _| {
        if n[0] < 70_000 {
            spaced(right)
        } else {
            "1".into()
        }
    });
    let numbers: Vec<u64> = input
        .split(' ')
        .map(|number| number.parse().unwrap())
        .collect();
    assert!(
        (70_000..70_004).contains(&numbers[0]) && numbers[1] <= 6,
        "{input}"
    );
}
