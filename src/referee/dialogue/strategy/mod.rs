//! Grading a console game in an exercise that has no `[dialogue]`.
//!
//! The checker cannot choose the computer's positions, so each stage is judged on those moves of
//! the games that lie in its ranges. A stage with none is untested.

mod command_line;
mod doubts;

use std::collections::BTreeSet;

use super::evidence::{ENOUGH_STRENGTH, add_findings, lost_track, play_all, strength};
use super::fault::Problem;
use super::learn::{Learned, Rules, Unlearned, learn};
use super::played::{Played, is_last_coin, unclear};
use super::probe::Probe;
use super::refusals::note_legal_moves_refused;
use super::script::Dialogue;
use super::strategy_plans::{
    GAMES_OF_A_STYLE, Plans, Purpose, further_rounds, large_games, more_overdraws, usual_games,
};
use super::strategy_stages::positions_stage;
use super::{Console, modes, openings};
use crate::error::Result;
use crate::games::Position;
use crate::referee::exercise::{Stage, StageKind};
use crate::referee::judge::{Exchange, Verdict};
use crate::referee::stage::{StageResult, skill, total_score};
use crate::referee::{Cause, Doubt, Exercise, Fault, Gap, Report};
use crate::render::Templates;

/// Each costs a wait, but the games before the first may show too little.
const MAX_HANGS: usize = 3;
const ROUNDS_OF_OVERDRAWS: usize = 3;
/// A game that draws every coin is not written for more than this.
const MAX_DRAWN: u128 = 100_000;

pub struct ConsoleGames {
    learned: Learned,
    games: Vec<Played>,
    /// One for each game.
    plans: Plans,
    unplayed: Plans,
    is_out_of_time: bool,
}

impl ConsoleGames {
    /// Learns the dialogue, and plays the first few games.
    pub fn begin(
        exercise: &Exercise,
        console: &dyn Console,
        seed: u64,
    ) -> Result<std::result::Result<Self, Unlearned>> {
        match Self::learn(exercise, console)? {
            Ok(all) => all.with_first_games(exercise, console, seed).map(Ok),
            unfollowed => Ok(unfollowed),
        }
    }

    fn with_first_games(
        mut self,
        exercise: &Exercise,
        console: &dyn Console,
        seed: u64,
    ) -> Result<Self> {
        let (first, rest) = usual_games(exercise, &self.learned, seed)?;
        self.unplayed = rest;
        self.add(console, first)?;
        Ok(self)
    }

    /// Plays as many games as a grade needs that rests on them alone.
    pub fn finish(&mut self, exercise: &Exercise, console: &dyn Console, seed: u64) -> Result<()> {
        let rest = std::mem::take(&mut self.unplayed);
        self.add(console, rest)?;
        if self.games.iter().any(|it| it.has_typed_start) {
            self.add(console, large_games(exercise, seed)?)?;
        }
        modes::mark_announced(&mut self.games);
        Ok(())
    }

    /// For a program that is meant to toss for its level in secret. A seed settles the toss, so
    /// each is played again, and the games of the seeds that show no skill are marked as dumb.
    pub fn tell_modes_apart(&mut self, console: &dyn Console) -> Result<()> {
        if !modes::may_be_tossed_for(&self.games) || !self.repeats_its_lots(console)? {
            return Ok(());
        }
        self.add(console, further_rounds(&self.plans))?;
        let seeds = Vec::from_iter(self.plans.iter().map(|it| it.1.seed));
        modes::mark_by_seed(&mut self.games, &seeds);
        Ok(())
    }

    /// Before full marks, plays what the games so far may have missed.
    pub fn try_openings(&mut self, console: &dyn Console) -> Result<()> {
        let has_modes = self.games.iter().any(|it| it.is_dumb);
        for batch in 0..openings::MAX_BATCHES {
            let plans = openings::missing(&self.games, &self.plans, batch);
            if plans.is_empty() || !self.is_flawless() {
                break;
            }
            let known = self.games.len();
            self.add(console, plans)?;
            // So short a game does not show its mode.
            for game in &mut self.games[known..] {
                game.is_dumb = has_modes;
            }
        }
        Ok(())
    }

    /// Further games, if the human has not yet been left fewer coins than the limit, and may be.
    pub fn try_overdrawing(&mut self, console: &dyn Console) -> Result<()> {
        for _ in 0..ROUNDS_OF_OVERDRAWS {
            if self.lacks_an_overdraw() {
                self.add(console, more_overdraws(&self.games, &self.plans))?;
            }
        }
        Ok(())
    }

    fn lacks_an_overdraw(&self) -> bool {
        let mut games = self.games.iter().zip(&self.plans);
        let has_overdrawn = games.any(|(game, (_, plan))| {
            plan.probe == Some(Probe::OverTheCoins) && game.has_typed_illegal
        });
        !has_overdrawn && self.learned.rules.short_start().is_some()
    }

    /// Whether its worst game goes the same way a second time.
    fn repeats_its_lots(&self, console: &dyn Console) -> Result<bool> {
        let misses = |it: &Played| {
            it.exchanges
                .iter()
                .filter(|it| it.verdict != Verdict::Correct)
                .count()
        };
        let worst = (0..self.games.len()).max_by_key(|&at| misses(&self.games[at]));
        worst.map_or(Ok(false), |at| self.goes_the_same_way(at, console))
    }

    fn goes_the_same_way(&self, game: usize, console: &dyn Console) -> Result<bool> {
        let again = (self.learned).play(console, &Dialogue::default(), &self.plans[game].1)?;
        Ok(again.record.moves() == self.games[game].record.moves())
    }

    pub fn machine_fault(&self) -> Option<&Fault> {
        let mut faults = self
            .games
            .iter()
            .filter_map(|it| it.lapse.as_ref()?.fault.as_ref());
        faults.find(|it| Verdict::from(it.kind) == Verdict::GraderError)
    }

    pub fn has_lost_track(&self) -> bool {
        lost_track(&self.games).is_some()
    }

    /// Whether the computer has moved, and never wrongly.
    pub fn is_flawless(&self) -> bool {
        self.exchanges().next().is_some() && self.games.iter().all(Played::is_clean)
    }

    /// With no game played yet but those that the dialogue was learned from.
    pub fn learn(
        exercise: &Exercise,
        console: &dyn Console,
    ) -> Result<std::result::Result<Self, Unlearned>> {
        Self::learn_by(exercise, console, &Dialogue::default())
    }

    fn learn_by(
        exercise: &Exercise,
        console: &dyn Console,
        dialogue: &Dialogue,
    ) -> Result<std::result::Result<Self, Unlearned>> {
        let Some(rules) = Rules::of(exercise)? else {
            return Ok(Err(Unlearned::default()));
        };
        Ok(learn(console, &rules, dialogue)?.map(|learned| Self {
            learned,
            games: Vec::new(),
            plans: Vec::new(),
            unplayed: Vec::new(),
            is_out_of_time: false,
        }))
    }

    /// Whether the time ran out before half of the ordinary games were played.
    fn lacks_games(&self) -> bool {
        let ordinary = self.plans.iter().filter(|it| it.0.is_ordinary());
        self.is_out_of_time && ordinary.count() < GAMES_OF_A_STYLE
    }

    fn is_cut_short(&self) -> bool {
        self.games.iter().filter(|it| it.is_stuck()).count() >= MAX_HANGS
    }

    fn add(&mut self, console: &dyn Console, planned: Plans) -> Result<()> {
        let (purposes, mut plans): (Vec<_>, Vec<_>) = planned.into_iter().unzip();
        let mut done = 0;
        while done < plans.len() && !self.is_cut_short() && !self.is_out_of_time {
            let hung_when_lost =
                |it: &Played| it.is_stuck() && it.exchanges.last().is_some_and(Exchange::is_lost);
            for plan in &mut plans {
                plan.spares_the_computer = self.games.iter().any(hung_when_lost);
            }
            let mut games = play_all(console, &plans[done..], &|plan| {
                self.learned.play(console, &Dialogue::default(), plan)
            })?;
            // Running out of the time for all the games is no fault of one that never began.
            let is_unplayed = |it: &mut Played| {
                it.lapse
                    .iter()
                    .flat_map(|it| &it.fault)
                    .any(|it| matches!(it.cause.as_deref(), Some(Cause::GamesOverTime { .. })))
            };
            self.is_out_of_time = games.pop_if(is_unplayed).is_some();
            let played = purposes.iter().copied().zip(plans.iter().cloned());
            self.plans.extend(played.skip(done).take(games.len()));
            done += games.len();
            self.games.extend(games);
        }
        self.drop_doubtful_findings();
        note_legal_moves_refused(&mut self.games, self.plans.iter().map(|it| it.1.probe));
        Ok(())
    }

    fn drop_doubtful_findings(&mut self) {
        let games = self.games.iter().zip(&self.plans);
        let ordinary = games.filter(|it| it.1.0.is_ordinary());
        let usual = BTreeSet::from_iter(ordinary.flat_map(|it| it.0.words_before_play.clone()));
        for (game, (purpose, _)) in self.games.iter_mut().zip(&self.plans) {
            let is_taken = game.has_typed_start && game.words_before_play.is_subset(&usual);
            if *purpose == Purpose::MaximumOfOne && !is_taken {
                (game.exchanges, game.lapse) = (Vec::new(), None);
            }
            // The exercise says nothing of how a game ends.
            game.lapse.take_if(|it| it.problem == Problem::EndsEarly);
            if *purpose == Purpose::ShortOfCoins {
                game.exchanges.clear();
                game.lapse.take_if(|it| !it.problem.follows_a_probe());
            }
        }
    }

    /// Positions and the computer's answers, for finding out which game it plays.
    pub fn sample(&self) -> Vec<(Position, String)> {
        let answers = self
            .exchanges()
            .filter_map(|it| Some((it.position.clone(), it.reply.clone().ok()?)));
        self.learned
            .sample()
            .into_iter()
            .filter(|_| self.games.iter().all(|it| !it.is_dumb))
            .chain(answers)
            .collect()
    }

    /// The computer's moves that count.
    pub fn exchanges(&self) -> impl Iterator<Item = &Exchange> {
        self.games.iter().flat_map(Played::judged)
    }

    /// Whether the position is too large for the game to draw, or the program chooses its own start,
    /// and never one that leads to so large a position, or to a list of just so many heaps.
    pub fn never_reaches(&self, position: &Position) -> bool {
        if self.learned.draws_every_coin() && position.size() > MAX_DRAWN {
            return true;
        }
        let extent = |position: &Position| {
            let heaps = position.heaps().iter().filter(|&&size| size > 0);
            (heaps.clone().count(), heaps.copied().max())
        };
        let (count, size) = extent(position);
        let faced = || self.exchanges().map(|it| extent(&it.position));
        !self.games.iter().any(|it| it.has_typed_start)
            && (faced().all(|it| it.0 < count)
                || faced().all(|it| it.1 < size)
                || (self.exchanges()).all(|it| it.position.state.len() != position.state.len()))
    }

    /// Whether the computer has faced this position, and has never gone wrong anywhere.
    pub fn is_right_in(&self, position: &Position) -> bool {
        self.is_flawless() && (self.exchanges()).any(|it| it.position.state == position.state)
    }

    /// Whether the game is over once one coin is left, so that the computer never takes it.
    pub fn stops_at_last_coin(&self) -> bool {
        let moves = || self.games.iter().flat_map(|it| &it.exchanges);
        // A computer that is never lost shows nothing, but how the human is treated does.
        let goes_on = self.games.iter().any(|it| it.asks_for_the_last_coin)
            && !moves().any(Exchange::is_lost);
        !goes_on && !moves().any(|it| is_last_coin(&it.position))
    }

    pub fn report(&self, exercise: &Exercise, seed: u64, templates: &Templates) -> Result<Report> {
        let mut exchanges: Vec<Exchange> = self.exchanges().cloned().collect();
        let mut report = Report::blank(exercise, seed);
        for stage in &exercise.stages {
            report.stages.push(match stage.kind {
                StageKind::RandomOpponent => self.games_stage(stage, Purpose::RandomHuman),
                StageKind::PerfectOpponent => self.games_stage(stage, Purpose::PerfectHuman),
                _ => positions_stage(exercise, stage, &exchanges)?,
            });
        }
        let is_judged = |it: &StageResult| {
            it.kind.needs_winning_moves() == exercise.needs_winning_moves() && !it.untested
        };
        if !report.stages.iter().any(is_judged) && self.games.iter().all(Played::is_clean) {
            let unclear = unclear(Doubt::TooFewMoves, self.games.first());
            return Report::unclear(exercise, seed, unclear, templates);
        }
        report.score = Some(total_score(&mut report.stages));
        if exercise.forgives_wrong_moves(&report.stages) {
            exchanges.retain(|it| it.verdict != Verdict::WrongMove);
        }
        add_findings(
            &mut report,
            exercise,
            &Vec::from_iter(&self.games),
            &exchanges,
            templates,
        )?;
        self.describe(&mut report);
        if report.stages.iter().any(|it| it.untested) {
            report.reached.untested.push(Gap::OtherPositions);
        }
        Ok(report)
    }

    /// Adds how the human is refereed to the report on a function.
    pub fn add_to(
        &self,
        report: &mut Report,
        exercise: &Exercise,
        templates: &Templates,
    ) -> Result<()> {
        let is_probed = |it: &Played| it.problem().is_some_and(Problem::follows_a_probe);
        let refereed = (self.games.iter()).filter(|it| it.is_clean() || is_probed(it));
        add_findings(report, exercise, &Vec::from_iter(refereed), &[], templates)?;
        self.describe(report);
        report
            .reached
            .untested
            .retain(|it| *it != Gap::LostPositions);
        Ok(())
    }

    fn describe(&self, report: &mut Report) {
        report
            .reached
            .note_games(&self.games, self.learned.has_levels);
        report.reached.is_learned = true;
        if self.lacks_an_overdraw() {
            report.reached.untested.push(Gap::Overdrawing);
        }
        report.reached.untested.push(Gap::Winner);
    }

    fn games_stage(&self, stage: &Stage, purpose: Purpose) -> StageResult {
        let games = self
            .games
            .iter()
            .zip(&self.plans)
            .filter(|(_, it)| it.0 == purpose)
            .map(|(game, _)| game);
        let has_stopped = |game: &Played| game.problem() == Some(Problem::Stopped);
        let games: Vec<&Played> = games
            .filter(|it| it.judged().next().is_some() || has_stopped(it))
            .collect();
        let judged: Vec<Exchange> = games.iter().flat_map(|it| it.judged()).cloned().collect();
        let mut result = StageResult::skipped(stage);
        (result.trials, result.planned) = (games.len(), games.len());
        result.passed = games
            .iter()
            .filter(|it| it.is_clean() && !has_stopped(it))
            .count();
        if result.passed < result.trials || strength(judged.iter()) >= ENOUGH_STRENGTH {
            // From its own start, a perfect human may never leave the computer a win to find.
            let merit = match judged.iter().all(Exchange::is_lost) {
                true => skill(stage.kind, &Vec::from_iter(self.exchanges().cloned())),
                false => skill(stage.kind, &judged),
            };
            result.conclude(result.passed == result.trials, merit);
        } else {
            result.untested = !self.is_cut_short();
        }
        result
    }
}
