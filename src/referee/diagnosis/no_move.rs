//! Programs whose answers are no moves. That is plain from very few answers.

use super::Finding;
use super::case::Case;
use super::skill::count_positions;
use crate::referee::Cause;
use crate::referee::judge::Verdict;

/// How the languages show the result of a function that returns none.
const NOTHING: [&str; 7] = ["", "none", "null", "undefined", "nothing", "nil", "void"];

pub fn never_answers(cases: &[Case]) -> Option<Finding> {
    let all = |test: fn(&Case) -> bool| cases.iter().all(test);
    let id = if all(is_silent) {
        // One timeout ends the questions, so there may be no second position.
        "never-answers"
    } else if count_positions(cases) < 2 {
        return None;
    } else if all(|case| case.exchange.verdict == Verdict::Crash) {
        "always-crashes"
    } else if all(is_nothing) {
        "returns-nothing"
    } else {
        return None;
    };
    Some(plain(id))
}

/// Seen, and not inferred, so twice is enough.
pub fn takes_from_several_heaps(cases: &[Case]) -> Option<Finding> {
    let failures = cases
        .iter()
        .filter(|it| it.takes_from_several_heaps())
        .count();
    (failures > 1).then(|| Finding {
        failures,
        ..Finding::cause("takes-from-several-heaps")
    })
}

/// It comes after the misconceptions, since a slip of convention can make every move illegal.
pub fn never_legal(cases: &[Case]) -> Option<Finding> {
    let never_moves = cases.iter().all(|case| case.exchange.made.is_none());
    let id = if cases.iter().any(is_illegal) {
        "never-legal"
    } else {
        "never-readable"
    };
    (never_moves && count_positions(cases) >= 2).then(|| plain(id))
}

fn plain(id: &'static str) -> Finding {
    Finding {
        lesson: Some("write-a-player"),
        ..Finding::cause(id)
    }
}

fn is_illegal(case: &Case) -> bool {
    case.exchange.verdict == Verdict::IllegalMove
}

fn is_silent(case: &Case) -> bool {
    case.exchange.reply.as_ref().is_err_and(|fault| {
        // A crash is also the verdict on a program that ends calmly.
        case.exchange.verdict != Verdict::Crash || fault.cause.as_deref() == Some(&Cause::EXITED)
    })
}

fn is_nothing(case: &Case) -> bool {
    let reply = case.exchange.reply.as_ref();
    reply.is_ok_and(|text| NOTHING.contains(&text.trim().to_lowercase().as_str()))
}
