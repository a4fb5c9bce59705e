//! Finding the misconception that fits all the answers.

use super::Finding;
use super::case::{Case, Fit, Scratch};
use super::circumstances::only_sizes;
use super::kinds::{has_coins, is_pile};
use super::misconceptions::{Misconception, all_misconceptions};
use super::skill::{count_positions, is_beyond_luck, may_be_luck, wins_beyond_luck};
use crate::referee::judge::Verdict;
use crate::solve::Solver;

/// Fewer failures than this, or in fewer positions, could fit a misconception by chance.
const MIN_FAILURES: usize = 4;
const MIN_FAILED_POSITIONS: usize = 3;
/// One answer may contradict a misconception for this many failures that it explains.
const FAILURES_PER_EXCEPTION: usize = 50;
/// Where a misconception only says that the program is at a loss, it must fail this often…
const SHARE_FAILED_WHEN_AT_A_LOSS: f64 = 0.4;
/// …and elsewhere be right this many times more than by luck.
const MIN_SKILFUL_ANSWERS: f64 = 6.0;
/// Console games give few such answers. In two positions or more, this chance of luck will do.
const MAX_CHANCE_OF_LUCK: f64 = 0.001;
/// With this much skill below its smallest failure, it sees further than the misconception says.
const MAX_LUCKY_START: f64 = 3.0;

/// How a misconception fares against all the answers.
#[derive(Default)]
struct Tally<'a> {
    /// The answers that it predicts exactly, wrong and right.
    predicted: Vec<&'a Case<'a>>,
    right: Vec<&'a Case<'a>>,
    /// Positions in which it leaves the program at a loss.
    at_a_loss: Vec<&'a Case<'a>>,
    /// Last moves of a game that are right in spite of it.
    mended: usize,
    /// Last moves that are wrong in some other way.
    botched: usize,
    contradictions: usize,
    unknown: usize,
}

impl<'a> Tally<'a> {
    fn of(misconception: &Misconception, cases: &'a [Case], solver: &mut Solver) -> Self {
        let mut tally = Self::default();
        let mut scratch = Scratch {
            solver,
            table: Vec::new(),
        };
        let failures = cases.iter().filter(|case| !case.is_right()).count();
        let is_about_lost = misconception.is_about_lost_positions;
        let is_a_piles_formula = misconception.is_a_formula && is_pile(cases[0].position());
        for case in cases {
            if tally.contradictions > failures / FAILURES_PER_EXCEPTION {
                break;
            }
            if case.exchange.verdict == Verdict::Timeout && !is_about_lost {
                continue;
            }
            match ((misconception.fit)(case, &mut scratch), case.is_right()) {
                (Fit::Unknown, _) => tally.unknown += 1,
                (Fit::Contradicts, true) if misconception.is_a_formula && case.is_endgame() => {
                    tally.mended += 1;
                }
                (Fit::Contradicts, false) if is_a_piles_formula && case.is_endgame() => {
                    tally.botched += 1;
                }
                // It may know a lost position when it sees one, and use its formula only elsewhere.
                (Fit::Contradicts, _) if misconception.is_a_formula && case.is_lost() => {
                    tally.unknown += 1;
                }
                (Fit::Predicts, false) => tally.predicted.push(case),
                (Fit::Predicts, true) => tally.right.push(case),
                // What a program falls back on when it really is lost says nothing of its strategy.
                (Fit::AtALoss, _) if case.is_lost() && !is_about_lost => {}
                (Fit::AtALoss, _) => tally.at_a_loss.push(case),
                (Fit::Contradicts, _) => tally.contradictions += 1,
            }
        }
        tally
    }

    fn excused(&self) -> usize {
        let failures = self.at_a_loss.iter().filter(|case| !case.is_right());
        failures.count()
    }

    fn explained(&self) -> usize {
        self.predicted.len() + self.excused()
    }

    fn is_strong(&self, misconception: &Misconception) -> bool {
        let is_shown = if misconception.is_about_lost_positions {
            // What a program does when lost is seen, not inferred, so once is enough.
            !self.predicted.is_empty()
        } else {
            // Many wrong strategies find the last move, so that alone shows none of them.
            let is_told_apart = misconception.is_vague
                || !self.predicted.is_empty()
                || self.right.iter().any(|case| !case.is_endgame());
            (self.is_exact() && !self.sees_further())
                || (is_told_apart && self.botched == 0 && self.fits_by_outline())
        };
        is_shown
            && self.botched < self.predicted.len().max(1)
            && self.contradictions <= self.explained() / FAILURES_PER_EXCEPTION
    }

    fn is_exact(&self) -> bool {
        // Last moves cannot be both its evidence and its exception.
        let has_exceptions = self.mended + self.botched > 0;
        let shown =
            (self.predicted.iter().copied()).filter(|case| !(has_exceptions && case.is_endgame()));
        shown.clone().count() >= MIN_FAILURES && count_positions(shown) >= MIN_FAILED_POSITIONS
    }

    /// Where the misconception sees no move, without the wins that a usual fallback would find.
    fn unaided(&self) -> impl Iterator<Item = &'a Case<'a>> + Clone {
        (self.at_a_loss.iter().copied())
            .filter(|case| !(case.is_right() && case.is_a_usual_fallback()))
    }

    /// Whether it finds so many wins there that it must have a better idea. Only in the
    /// simple games is it certain that the misconception sees none.
    fn sees_further(&self) -> bool {
        self.unaided().all(|case| has_coins(case.position()))
            && wins_beyond_luck(self.unaided()) >= MIN_SKILFUL_ANSWERS
            && !may_be_luck(self.unaided())
    }

    /// Skilful where the misconception sees a move, and only lucky where it sees none.
    fn fits_by_outline(&self) -> bool {
        let excused = self.excused();
        let unaided = self.unaided();
        let failures = unaided.clone().filter(|case| !case.is_right());
        let first_failure = failures.map(|case| case.position().size()).min();
        let before_it =
            (unaided.clone()).filter(|case| Some(case.position().size()) < first_failure);
        let right = || self.right.iter().copied();
        let is_skilful = wins_beyond_luck(right()) >= MIN_SKILFUL_ANSWERS
            || (self.contradictions == 0
                && is_beyond_luck(right(), MAX_CHANCE_OF_LUCK)
                && count_positions(right().filter(|case| !case.is_a_take_of_one())) > 1);
        excused >= MIN_FAILURES
            && excused as f64 >= SHARE_FAILED_WHEN_AT_A_LOSS * self.at_a_loss.len() as f64
            && is_skilful
            && wins_beyond_luck(before_it) < MAX_LUCKY_START
            && may_be_luck(unaided)
    }

    fn left_to_chance(&self) -> usize {
        self.at_a_loss.len() + self.contradictions + self.unknown + self.mended + self.botched
    }
}

/// Of the misconceptions that fit, the one that leaves least to chance. Missing wins is the
/// greater fault, so a fallback is blamed only in a program that misses none.
pub fn best_match(cases: &[Case], solver: &mut Solver) -> Option<Finding> {
    let position = cases.first()?.position();
    let misses_no_win = cases.iter().all(|case| case.is_right() || case.is_lost());
    if misses_no_win && cases.iter().all(Case::is_lost) {
        return None;
    }
    // With a move to fall back on, a program does not crash for want of a win.
    let only_crashes = (cases.iter()).all(|case| {
        case.is_right() || (case.exchange.verdict == Verdict::Crash && !case.is_lost())
    });
    if only_crashes && cases.iter().any(Case::is_lost) {
        return None;
    }
    let (tally, misconception) = all_misconceptions()
        .filter(|misconception| {
            misconception.is_about_lost_positions == misses_no_win
                && (misconception.applies)(position)
        })
        .map(|misconception| (Tally::of(misconception, cases, solver), misconception))
        .filter(|(tally, misconception)| tally.is_strong(misconception))
        .min_by_key(|(tally, misconception)| (misconception.is_vague, tally.left_to_chance()))?;
    Some(Finding {
        lesson: misconception.lesson,
        is_vague: misconception.is_vague,
        failures: tally.explained(),
        mends_the_endgame: tally.mended > 0
            && (cases.iter()).all(|case| case.is_right() || !case.is_endgame()),
        botches_the_endgame: tally.botched > 0,
        sizes: only_sizes(cases),
        threshold: super::pattern::threshold(cases, Case::coins).map(|it| it.size),
        ..Finding::cause(misconception.id)
    })
}
