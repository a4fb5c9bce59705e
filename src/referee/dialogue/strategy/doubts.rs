//! Whether the games that were played support a grade.

use std::collections::BTreeSet;

use super::ConsoleGames;
use crate::error::Result;
use crate::explain::Side;
use crate::referee::dialogue::evidence::{ENOUGH_STRENGTH, lost_track, skill_above_luck, strength};
use crate::referee::dialogue::fault::{Problem, Said};
use crate::referee::dialogue::modes;
use crate::referee::dialogue::played::{Played, unclear};
use crate::referee::{Console, Doubt, Exchange, Exercise, Unclear, Verdict};
use crate::solve::{Outcome, Solver};

const GAMES_REPLAYED: usize = 8;

impl ConsoleGames {
    /// Whether the computer showed no skill after a question that may have chosen its level.
    pub fn may_be_an_easy_level(&self) -> bool {
        self.learned.has_menus() && skill_above_luck(self.exchanges()) < modes::DUMB.end
    }

    /// A border puts the count of a drawing out, and so does a last coin that is drawn or counted apart.
    fn may_be_miscounted(&self) -> bool {
        let is_outlasted = self.games.iter().any(|it| it.outlasts_its_pile);
        (self.learned.counts_marks() || is_outlasted)
            && !self.games.iter().any(|it| it.has_typed_start)
            && [1, -1, 2, -2].into_iter().any(|it| self.is_right_with(it))
    }

    /// Whether every take would be right if the pile had so many more coins than were read.
    fn is_right_with(&self, extra: i64) -> bool {
        let mut solver = Solver::default();
        let shifted = Vec::from_iter(self.exchanges().filter_map(|it| {
            let mut state = it.position.state.clone();
            state[0] = state[0]
                .checked_add_signed(extra)
                .filter(|coins| *coins > 0)?;
            let position = it.position.with_state(state);
            let winning = solver.winning_moves(&position).ok()?;
            Some(Exchange::judge(position, winning, it.reply.clone()))
        }));
        shifted.iter().all(|it| it.verdict == Verdict::Correct)
            && strength(shifted.iter()) >= ENOUGH_STRENGTH
    }

    fn misses_a_win(&self) -> bool {
        self.exchanges().any(|it| it.verdict == Verdict::WrongMove)
    }

    /// Whether the computer's mistakes could be meant, and nothing shows that it was at its best.
    pub fn may_hold_back(&self) -> bool {
        let is_announced = self.games.iter().any(|it| it.is_dumb);
        let is_skilful = skill_above_luck(self.exchanges()) >= modes::SMART;
        self.misses_a_win()
            && !(self.learned.is_at_its_best || is_announced)
            && (!is_skilful || modes::changes_its_mind(self.exchanges()))
    }

    /// The start of a game that a perfect computer left to the human without a word, though it opens
    /// from others.
    pub fn silent_pass(&self) -> Option<Vec<Said>> {
        let typed = || self.games.iter().filter(|it| it.has_typed_start);
        let on = |side| typed().filter(move |it| it.computer == Some(side) && !it.is_other_start);
        let usual = BTreeSet::from_iter(on(Side::First).flat_map(|it| &it.words_before_play));
        let is_silent = |it: &Played| it.words_before_play.iter().all(|it| usual.contains(it));
        let mut solver = Solver::default();
        let mut is_lost = |it: &Played| matches!(solver.outcome(it.record.start()), Ok(Outcome::P));
        let is_telling = self.is_flawless()
            && !self.exchanges().any(Exchange::is_lost)
            && on(Side::Second).all(|it| is_silent(it) && is_lost(it));
        let passed = on(Side::Second)
            .next()
            .filter(|_| is_telling && !usual.is_empty());
        passed.map(|it| it.opening.clone())
    }

    /// A file that is only written, such as a log, lets a game go the same way a second time.
    pub fn may_learn_between_games(&self, console: &dyn Console) -> Result<bool> {
        let is_suspect = console.has_saved_files()
            && skill_above_luck(self.exchanges()) >= modes::DUMB.end
            && modes::changes_its_mind(self.exchanges());
        let flawed = (0..self.games.len()).filter(|&at| is_suspect && !self.games[at].is_clean());
        for at in flawed.take(GAMES_REPLAYED) {
            if !self.goes_the_same_way(at, console)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether play begins with no question, which could have chosen a level.
    pub fn asks_nothing(&self) -> bool {
        !self.learned.has_set_up()
    }

    pub fn transcript(&self) -> Vec<Said> {
        let game = self.games.iter().find(|it| !it.exchanges.is_empty());
        game.map(|it| it.opening.clone()).unwrap_or_default()
    }

    /// Why the games do not support a grade, if they do not.
    pub fn doubt(&self, exercise: &Exercise) -> Option<Unclear> {
        let unclear = |doubt, game| Some(unclear(doubt, game));
        let is_flawless = self.games.iter().all(|it| it.is_clean() && !it.is_stuck());
        // A hang that no move accounts for may hide any bug.
        let stuck = self.games.iter().find(|it| it.is_stuck());
        let unexplained = stuck.filter(|_| self.games.iter().all(Played::is_clean));
        // One end that misses a guessed goal puts every position in doubt.
        let is_astray = |it: &&Played| it.problem() == Some(Problem::LostTrack);
        let astray =
            (self.games.iter().find(is_astray)).filter(|_| self.learned.guesses_the_goal());
        let miscounted =
            (self.games.iter().find(|it| !it.is_clean())).filter(|_| self.may_be_miscounted());
        if let Some(game) = lost_track(&self.games).or(astray).or(miscounted) {
            unclear(Doubt::LostTrack, Some(game))
        } else if unexplained.is_some() {
            unclear(Doubt::Hangs, unexplained)
        } else if self.learned.sets_the_training() && self.misses_a_win() {
            unclear(Doubt::MayBeEasyLevel, self.games.first())
        } else if self.learned.has_dodged_a_question && is_flawless {
            unclear(Doubt::UnknownDialogue, self.games.first())
        } else if exercise.needs_winning_moves() && modes::are_unannounced(&self.games) {
            unclear(
                Doubt::SmartByChance,
                self.games.iter().find(|it| !it.is_clean()),
            )
        } else if exercise.needs_winning_moves()
            && is_flawless
            && (strength(self.exchanges()) < ENOUGH_STRENGTH || self.lacks_games())
        {
            unclear(Doubt::TooFewMoves, self.games.first())
        } else {
            None
        }
    }
}
