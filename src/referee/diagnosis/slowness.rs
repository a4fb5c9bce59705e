//! Telling a program that is too slow from one that hangs.

use super::case::Case;
use crate::referee::Cause;
use crate::referee::examiner::MIN_SMALLER_ANSWERS;
use crate::referee::judge::Verdict;
use crate::referee::positions::work;

/// How the languages say that a recursion went too deep.
const TOO_DEEP: [&str; 4] = [
    "RecursionError",
    "StackOverflowError",
    "call stack size",
    "overflowed its stack",
];

fn is_exhausted(case: &Case) -> bool {
    matches!(case.exchange.verdict, Verdict::Timeout | Verdict::Memory) || is_too_deep(case)
}

pub fn is_too_deep(case: &Case) -> bool {
    let reply = case.exchange.reply.as_ref();
    reply.is_err_and(|fault| TOO_DEEP.iter().any(|sign| fault.output.contains(sign)))
}

/// The time for all the answers may run out in any position, even a tiny one.
fn is_overtaken(case: &Case) -> bool {
    let cause = (case.exchange.reply.as_ref().err()).and_then(|fault| fault.cause.as_deref());
    matches!(cause, Some(Cause::AnswersOverTime { .. }))
}

/// The positions that were too large for its time, memory or stack, and then the rest.
pub fn set_apart(cases: Vec<Case>) -> (Vec<Case>, Vec<Case>) {
    let answered = cases.iter().filter(|case| case.exchange.reply.is_ok());
    let answered: Vec<(u128, bool)> = answered
        .map(|case| (work(case.position()), case.is_lost()))
        .collect();
    let is_too_large = |case: &Case| {
        let size = work(case.position());
        let mut smaller = answered.iter().filter(|(other, _)| *other < size);
        // An endless loop strikes here and there, with many larger positions answered.
        let larger = answered.iter().filter(|(other, _)| *other > size).count();
        // A program that falls silent when lost also times out, but never finishes a lost position.
        smaller.clone().count() >= MIN_SMALLER_ANSWERS.max(answered.len() / 10)
            && larger <= answered.len() / 5
            && smaller.any(|&(_, is_lost)| is_lost == case.is_lost())
    };
    let has_played = answered.len() >= MIN_SMALLER_ANSWERS;
    let is_slow = |case: &Case| {
        (has_played && is_overtaken(case)) || (is_exhausted(case) && is_too_large(case))
    };
    cases.into_iter().partition(is_slow)
}
