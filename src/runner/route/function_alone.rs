//! Grading a function whose game could not be followed, and so cannot vouch for it.

use anyhow::Result;

use super::spared::Spared;
use super::unfollowed::counts_up;
use super::weigh::{fails_only, failures};
use super::work::Work;
use crate::referee::{Doubt, Exchange, Gap, Report, Said, Verdict, is_last_coin};
use crate::runner::function::{Candidate, Evidence};

/// A program with no more functions than this has nowhere to hide a better player.
const FEW_FUNCTIONS: usize = 3;
/// A game that chooses its own start may never go above this, so a table may end here.
const LARGEST_USUAL_START: u128 = 100;
/// So many wins are no luck.
const WINS_OF_A_GAME: usize = 20;

/// What is known of the rest of the program.
pub struct Surroundings {
    /// What it said, if it talks to a person.
    pub talk: Option<Vec<Said>>,
    pub functions: usize,
}

impl Work<'_> {
    pub fn by_function_alone(
        &self,
        candidates: &[Candidate],
        around: &Surroundings,
    ) -> Result<Report> {
        let mut reports = Vec::new();
        for candidate in candidates {
            let mut report = self.by_function(&candidate.function, Spared::default())?;
            if self.may_be_miscalled(candidate, &report)
                || may_be_spared(candidate, &report, around)
                || self.may_be_written_for_one_start(candidate, &report)
            {
                report = self.doubted(report, Doubt::MayBeHelper, around.talk.clone())?;
            } else if self.may_not_be_the_player(candidate, &report, around) {
                report = self.doubted(report, Doubt::MayNotBePlayer, around.talk.clone())?;
            }
            let gap = match around.talk {
                Some(_) => Gap::UnfollowedGame,
                None => Gap::RestOfProgram,
            };
            report.reached.untested.insert(0, gap);
            reports.push(report);
        }
        self.agreed(reports, Doubt::SeveralFunctions)
    }

    /// Whether its failures may come of the way in which we call it.
    fn may_be_miscalled(&self, candidate: &Candidate, report: &Report) -> bool {
        // The crash may come of what we left out, unless it is the usual one in lost positions.
        let may_lack_context = candidate.is_staged
            && fails_only(report, |it| it.verdict == Verdict::Crash)
            && !fails_only(report, Exchange::is_lost);
        // A method that starts a game may rightly refuse a maximum above the pile.
        let is_refusable = |it: &Exchange| it.position.is_below_its_limit();
        let may_only_open = candidate.is_staged
            && !candidate.is_used
            && failures(&report.answers).any(|it| is_refusable(it) && it.made.is_none())
            && fails_only(report, |it| is_refusable(it) || it.is_lost());
        may_lack_context
            || may_only_open
            || (candidate.guesses_a_count && report.verdict != Verdict::Correct)
    }

    /// Whether it misses no win within some heaps that the source lists, from which its game may start.
    fn may_be_written_for_one_start(&self, candidate: &Candidate, report: &Report) -> bool {
        let won = || report.answers.iter().filter(|it| !it.is_lost());
        let is_right_within = |start: Vec<u64>| {
            let is_within = |it: &&Exchange| {
                let heaps = it.position.heaps();
                heaps.len() <= start.len()
                    && heaps.iter().zip(&start).all(|(has, most)| has <= most)
            };
            won().filter(is_within).count() >= WINS_OF_A_GAME
                && won()
                    .filter(is_within)
                    .all(|it| it.verdict == Verdict::Correct)
        };
        let misses_a_win = won().any(|it| it.verdict == Verdict::WrongMove);
        let has_heaps = self.checker.exercise.game.layout().is_plain_heaps();
        misses_a_win
            && has_heaps
            && candidate.is_used
            && self.reads_input()
            && self.listed_numbers().into_iter().any(is_right_within)
    }

    fn may_not_be_the_player(
        &self,
        candidate: &Candidate,
        report: &Report,
        around: &Surroundings,
    ) -> bool {
        let may_be_a_lesser_level = failures(&report.answers)
            .any(|it| it.verdict == Verdict::WrongMove)
            && !candidate.is_named_best()
            && (around.talk.is_some() || self.reads_input())
            && self.may_have_levels();
        let may_be_a_bystander = around.talk.is_some()
            && (!candidate.is_used
                || candidate.is_advice
                || (!candidate.has_skill() && around.functions > FEW_FUNCTIONS));
        // A program may offer both endings, with a class for each.
        let may_be_a_variant =
            candidate.evidence == Evidence::OtherEnding && candidate.has_namesake;
        let may_take_a_count =
            report.verdict != Verdict::Correct && around.talk.as_deref().is_some_and(counts_up);
        may_be_a_lesser_level || may_be_a_bystander || may_be_a_variant || may_take_a_count
    }
}

/// Whether its game may never ask where it fails, or may mend its answer.
fn may_be_spared(candidate: &Candidate, report: &Report, around: &Surroundings) -> bool {
    let is_huge = |it: &Exchange| around.talk.is_some() && it.position.size() > LARGEST_USUAL_START;
    let may_not_arise = |it: &Exchange| is_last_coin(&it.position) || is_huge(it);
    let is_too_slow = |it: &Exchange| it.verdict == Verdict::Timeout;
    let may_stop_early = fails_only(report, may_not_arise)
        || (failures(&report.answers).any(|it| may_not_arise(it) && !is_too_slow(it))
            && fails_only(report, |it| may_not_arise(it) || is_too_slow(it)));
    let may_be_mended = candidate.is_guarded && fails_only(report, |it| it.made.is_none());
    // A function that is called only when a move wins may have a legal move by luck when none does.
    let lost = || report.answers.iter().filter(|it| it.is_lost());
    let may_only_win = candidate.has_a_fallback
        && 2 * lost().filter(|it| it.made.is_none()).count() > lost().count();
    // It may choose only the heap, say, and leave the rest of the move to its caller.
    let may_be_a_part = around.talk.is_some()
        && !report.answers.is_empty()
        && (report.answers.iter()).all(|it| it.verdict == Verdict::BadOutput);
    candidate.is_used && (may_be_a_part || may_stop_early || may_be_mended || may_only_win)
}
