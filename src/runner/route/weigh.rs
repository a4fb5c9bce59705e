//! Grading a function that was found, and weighing it against the console game around it.
//!
//! A bug that either shows counts, unless the game itself shows that it never happens.

use anyhow::Result;

use super::Checker;
use super::flags::Route;
use super::spared::Spared;
use super::work::{Start, Work, shown};
use crate::referee::{
    Console, ConsoleGames, Doubt, Exchange, Gap, Interface, Level, Report, Said, Unclear, Verdict,
    ask_each,
};
use crate::runner::function::{Candidate, Evidence, Function};

/// This many more failures than the other route has, on the same positions, are not luck.
const FAILURES_BEYOND_LUCK: usize = 4;
/// A function that misses this much more of the wins beyond its game's range is not written for there.
const CLEARLY_WORSE: f64 = 0.2;
const MAX_COMPARED: usize = 200;

impl Work<'_> {
    pub fn by_function(&self, function: &Function, spared: Spared) -> Result<Report> {
        let narrowed = self.checker.narrowed_to(function)?;
        let exercise = narrowed.as_ref().unwrap_or(self.checker.graded());
        let player = || {
            let player = function.player(exercise.limits, self.checker.templates);
            spared.around(player, &exercise.game)
        };
        let mut report = self.examine(exercise, player(), &player)?;
        let (reached, file) = (&mut report.reached, shown(function.file()));
        reached.interface = Interface::Function;
        reached.call = Some(function.call_text());
        reached.flags = Some(self.pin(Some(&file), &function.flags()));
        reached.file = Some(file);
        let gaps = [
            narrowed.is_some().then_some(Gap::OtherPositions),
            (spared != Spared::default()).then_some(Gap::Spared),
        ];
        reached.untested.extend(gaps.into_iter().flatten());
        Ok(report)
    }

    /// No score for `graded`, which its flags would bring back.
    pub fn doubted(&self, graded: Report, doubt: Doubt, said: Option<Vec<Said>>) -> Result<Report> {
        if graded.score.is_none() {
            return Ok(graded);
        }
        let mut report = self.unclear(Unclear {
            candidates: Vec::from_iter(graded.reached.flags.clone()),
            ..Unclear::new(doubt, said.unwrap_or_default())
        })?;
        report.reached = graded.reached;
        Ok(report)
    }

    /// `games` have only been begun.
    pub fn weigh(
        &self,
        route: &Route,
        start: Start,
        mut games: ConsoleGames,
        console: &dyn Console,
        mut candidates: Vec<Candidate>,
    ) -> Result<Report> {
        let Checker {
            seed,
            templates,
            one_position,
            ..
        } = *self.checker;
        let exercise = self.checker.graded();
        // What the game never calls is not its player.
        candidates.retain(|it| it.is_used);
        let mut graded = Vec::new();
        for candidate in &candidates {
            let report = self.by_function(&candidate.function, Spared::default())?;
            if one_position.is_some() {
                return Ok(report);
            }
            graded.extend(report.score.is_some().then_some((candidate, report)));
        }
        games.try_overdrawing(console)?;
        // A staged call may be right only as we make it, as an opening move is.
        let is_right =
            |it: &(&Candidate, Report)| it.1.verdict == Verdict::Correct && !it.0.is_staged;
        if let Some(at) = graded
            .iter()
            .position(is_right)
            .filter(|_| games.is_flawless())
        {
            return self.with_games(graded.swap_remove(at).1, &games);
        }

        games.finish(exercise, console, seed)?;
        if exercise.needs_winning_moves() && self.names_a_level() {
            games.tell_modes_apart(console)?;
        }
        if games.is_flawless() && games.doubt(exercise).is_none() {
            games.try_openings(console)?;
        }
        if let Some(fault) = games.machine_fault() {
            return Ok(self.unrun(start, fault.clone()));
        }
        let is_pinned = matches!(route, Route::Console);
        let unclear = match games.doubt(exercise) {
            None if !is_pinned => self.doubt_unless_pinned(&games, console)?,
            unclear => unclear,
        };
        let mut played = match unclear {
            Some(unclear) => self.unclear(unclear)?,
            None => games.report(exercise, seed, templates)?,
        };
        let (file, words) = (
            self.name(start),
            ["--interface", "console"].map(String::from),
        );
        played.reached.interface = Interface::Console;
        played.reached.flags = Some(self.pin(file.as_deref(), &words));
        played.reached.file = file;
        let doubt = played.unclear.as_ref().map(|it| it.reason);

        let mut players = Vec::new();
        for (candidate, mut report) in graded {
            let spared = Spared::by(&games, &report.answers);
            if spared != Spared::default() {
                report = self.by_function(&candidate.function, spared)?;
            }
            // A staged call may lack what the game's earlier turns leave behind.
            let never_happens = |it: &Exchange| {
                games.never_reaches(&it.position)
                    || (candidate.is_staged && games.is_right_in(&it.position))
            };
            let is_followed = matches!(
                doubt,
                None | Some(Doubt::SmartByChance | Doubt::TooFewMoves)
            );
            if is_followed && fails_only(&report, never_happens) {
                continue;
            }
            let likeness = Likeness::of(candidate, spared, &games, self.checker)?;
            if likeness.is_the_player(candidate, &report, &games) {
                players.push((candidate, report, likeness));
            }
        }
        // A function that is named for the best level, and plays as the game does, vouches for it.
        let is_vouched_for = (players.iter()).any(|it| it.0.is_named_best() && it.2.is_same);
        let is_settled = doubt.is_some() || is_vouched_for || is_pinned;
        let is_better = |it: &(&Candidate, Report, Likeness)| it.0.has_skill() && !it.2.is_same;
        let may_hide_a_level =
            !games.asks_nothing() || self.reads_arguments() || players.iter().any(is_better);
        if !is_settled && games.may_hold_back() && self.may_have_levels() && may_hide_a_level {
            players.retain(is_better);
            let said = games.transcript();
            return match players.pop() {
                Some((_, function, _)) => self.doubted(function, Doubt::MayBeEasyLevel, Some(said)),
                None => {
                    let mut report = self.unclear(Unclear::new(Doubt::MayBeEasyLevel, said))?;
                    report.reached = played.reached;
                    Ok(report)
                }
            };
        }
        let scores: Vec<_> = players.iter().map(|it| it.1.score).collect();
        if scores.is_empty() || scores.iter().any(|it| *it != scores[0]) {
            return Ok(played);
        }
        let (candidate, mut function, likeness) = players.swap_remove(0);
        let plays_better = candidate.has_skill()
            && (2 * likeness.failures < likeness.game_failures || likeness.finds_more_wins)
            && !candidate.is_advice;
        if doubt.is_none() && plays_better && games.may_be_an_easy_level() {
            return self.doubted(function, Doubt::MayBeEasyLevel, Some(games.transcript()));
        }
        let shows_more = likeness.game_failures >= FAILURES_BEYOND_LUCK + 2 * likeness.failures
            || likeness.finds_more_wins
            || (likeness.game_failures > 0 && function.verdict == Verdict::Correct);
        // Failures beyond the game's own range would bury the bug that it really has.
        let won = function.answers.iter().filter(|it| !it.is_lost());
        let (beyond, within): (Vec<_>, Vec<_>) =
            won.partition(|it| games.never_reaches(&it.position));
        let (beyond, within) = (share_failed(&beyond), share_failed(&within));
        let is_truer = !games.is_flawless()
            && beyond > 0.0
            && (within == 0.0 || beyond > within + CLEARLY_WORSE);
        if doubt.is_none() && (is_truer || (shows_more && played.score <= function.score)) {
            played.reached.also = Some(Interface::Function);
            played.reached.call = function.reached.call;
            return Ok(played);
        }
        if doubt == Some(Doubt::SmartByChance) {
            function.reached.untested.push(Gap::DumbGames);
        }
        self.with_games(function, &games)
    }

    /// What a user may settle by asking for the console.
    fn doubt_unless_pinned(
        &self,
        games: &ConsoleGames,
        console: &dyn Console,
    ) -> Result<Option<Unclear>> {
        if let Some(said) = games.silent_pass() {
            return Ok(Some(Unclear::new(Doubt::MaySkipItsTurn, said)));
        }
        let exercise = self.checker.graded();
        // On one pile, the games reach every position.
        let is_unproven = exercise.method.is_none()
            && !exercise.game.layout().is_pile()
            && games.is_flawless()
            && self.trains_by_rewards();
        let doubt = match games.may_learn_between_games(console)? {
            true => Some(Doubt::SavesBetweenGames),
            false => is_unproven.then_some(Doubt::UnprovenLearner),
        };
        Ok(doubt.map(|it| Unclear::new(it, games.transcript())))
    }

    fn with_games(&self, mut report: Report, games: &ConsoleGames) -> Result<Report> {
        // Games that were misread are no evidence of how the human is refereed.
        if games.has_lost_track() {
            report.reached.untested.insert(0, Gap::UnfollowedGame);
            return Ok(report);
        }
        (report.reached.flags, report.reached.also) = (None, Some(Interface::Console));
        games.add_to(&mut report, self.checker.graded(), self.checker.templates)?;
        Ok(report)
    }
}

impl Candidate {
    pub fn has_skill(&self) -> bool {
        matches!(self.evidence, Evidence::Skilful | Evidence::OtherEnding)
    }

    pub fn is_named_best(&self) -> bool {
        Level::of(&self.function.call_text()) >= Some(Level::Strong)
    }
}

pub fn failures(answers: &[Exchange]) -> impl Iterator<Item = &Exchange> {
    answers.iter().filter(|it| it.verdict != Verdict::Correct)
}

fn share_failed(answers: &[&Exchange]) -> f64 {
    let failed = answers.iter().filter(|it| it.verdict != Verdict::Correct);
    failed.count() as f64 / answers.len().max(1) as f64
}

pub fn fails_only(report: &Report, is_such: impl Fn(&Exchange) -> bool) -> bool {
    report.verdict != Verdict::Correct
        && !report.answers.is_empty()
        && failures(&report.answers).all(is_such)
}

/// A function's answers beside the game's own moves, on the positions of the games.
struct Likeness {
    failures: usize,
    game_failures: usize,
    /// The game misses many wins that the function finds. Failures when lost would hide that.
    finds_more_wins: bool,
    /// The function breaks the rules far more often than the game does.
    is_less_legal: bool,
    /// The function never has a move when lost, and the game has made one.
    is_mended_when_lost: bool,
    is_same: bool,
}

impl Likeness {
    fn of(
        candidate: &Candidate,
        spared: Spared,
        games: &ConsoleGames,
        checker: &Checker,
    ) -> Result<Self> {
        let heaps = candidate.function.only_heaps().unwrap_or(usize::MAX);
        let played = games
            .exchanges()
            .filter(|it| it.position.state.len() <= heaps);
        let played: Vec<Exchange> = played.take(MAX_COMPARED).cloned().collect();
        let positions = played.iter().map(|it| it.position.clone()).collect();
        let exercise = checker.exercise;
        let player = (candidate.function).player(exercise.limits, checker.templates);
        let asked = ask_each(&mut *spared.around(player, &exercise.game), positions)?;
        let missed = |answers| failures(answers).filter(|it| !it.is_lost()).count();
        let has_a_lost_move =
            |answers: &[Exchange]| answers.iter().any(|it| it.is_lost() && it.made.is_some());
        let illegal = |answers: &[Exchange]| {
            let won = answers.iter().filter(|it| !it.is_lost());
            won.filter(|it| it.verdict == Verdict::IllegalMove).count()
        };
        Ok(Self {
            is_less_legal: illegal(&asked)
                >= FAILURES_BEYOND_LUCK + 2 * illegal(&played[..asked.len()]),
            is_mended_when_lost: has_a_lost_move(&played[..asked.len()])
                && !has_a_lost_move(&asked),
            finds_more_wins: missed(&played[..asked.len()])
                >= FAILURES_BEYOND_LUCK + 2 * missed(&asked),
            failures: failures(&asked).count(),
            game_failures: failures(&played[..asked.len()]).count(),
            is_same: asked
                .iter()
                .zip(&played)
                .all(|(one, other)| one.made == other.made),
        })
    }

    /// False if the game plays better than the function, which is then only a part of its player.
    fn is_the_player(&self, candidate: &Candidate, report: &Report, games: &ConsoleGames) -> bool {
        let is_slow = |it: &Exchange| it.verdict == Verdict::Timeout;
        let has_been_lost = games.exchanges().any(Exchange::is_lost);
        let may_be_mended = failures(&report.answers).any(Exchange::is_lost)
            && fails_only(report, |it| it.is_lost() || is_slow(it));
        match self.game_failures {
            _ if self.is_less_legal => false,
            // With no skill, only the very same moves tie a function to the game.
            _ if !candidate.has_skill() => self.is_same && games.exchanges().next().is_some(),
            _ if candidate.is_guarded && may_be_mended && !has_been_lost => false,
            _ if candidate.is_guarded && self.is_mended_when_lost => false,
            0 if candidate.is_guarded || candidate.is_staged => self.failures == 0,
            _ => self.failures < FAILURES_BEYOND_LUCK + 2 * self.game_failures,
        }
    }
}
