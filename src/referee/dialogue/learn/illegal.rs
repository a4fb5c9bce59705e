//! Trying an illegal move in a learned game. The game ends there, whatever comes of it.

use super::game::{Stop, Table};
use super::reader::Reply;
use super::screen::Screen;
use crate::games::Move;
use crate::referee::FaultKind;
use crate::referee::dialogue::fault::Problem;
use crate::referee::dialogue::probe::Probe;

impl Table<'_> {
    /// `None` if the plan has no illegal move for this position.
    pub fn try_illegal(&mut self, legal: &Move) -> Option<Stop> {
        let (way, record, probe) = (self.game.way, &self.played.record, self.plan.probe?);
        let numbers = probe.spoil(record.now(), legal, record.moves().is_empty())?;
        let has_no_empty_heap = probe == Probe::EmptyHeap && way.reader.renumbers();
        if has_no_empty_heap || (probe.is_about_the_heap() && !self.game.rules.has_heaps) {
            return None;
        }
        let is_overdrawn_pile = probe == Probe::OverTheCoins && !self.game.rules.has_heaps;
        // One more than the limit may be refused for that alone, so it waits for a smaller pile.
        let is_over_the_limit = matches!(record.now().state[..], [coins, limit] if coins >= limit);
        if is_overdrawn_pile && is_over_the_limit && !self.plan.must_ask_again {
            return None;
        }
        let (before, after) = self.heaps_around(&numbers);
        let (screen, reply) = self.type_move(&self.typed(&numbers), &numbers);
        let shown = way.reader.positions(&screen, &before);
        // One position alone may be what a mended move and the computer's reply have left.
        let is_impossible = (after.iter().zip(&before)).any(|(has, had)| !(0..=*had).contains(has));
        let is_shown = after != before
            && way.reader.shows(&after, &screen)
            && (is_impossible
                || shown.last() != Some(&after)
                || !self.run.wants_move(&way.prompts));
        let is_played_as_typed = !probe.is_about_the_heap()
            && (is_shown || reply.as_ref().is_some_and(|it| it.confirmations > 0));
        let has_gone_on =
            way.reader.announces(&screen) || shown.iter().any(|heaps| *heaps != before);
        let is_unnoticed = match self.run.wants_move(&way.prompts) {
            true => has_gone_on && way.routine.has_all_of(&screen, false),
            false => is_overdrawn_pile && way.routine.has_all_of(&screen, true),
        };
        let problem = match () {
            () if is_played_as_typed || is_unnoticed => Problem::AcceptsIllegal,
            // It asks again, and then plays the first answer. Only a heap that grows proves that.
            () if probe == Probe::Negative
                && !self.plan.must_ask_again
                && !has_gone_on
                && self.run.is_listening() =>
            {
                let (screen, _) = self.type_instead(legal);
                if !way.reader.shows(&after, &screen) {
                    return Some(Stop::Left);
                }
                Problem::AcceptsIllegal
            }
            // Unless the exercise says to ask again, a program may say that it mends the move, or stop calmly.
            () if !self.plan.must_ask_again && self.has_crashed() && !has_gone_on => {
                Problem::StopsAtIllegal
            }
            () if !self.plan.must_ask_again => return Some(Stop::Left),
            () if has_gone_on || reply.is_some_and(|it| it.take > 0 && after == before) => {
                Problem::AcceptsIllegal
            }
            () if !self.run.is_listening() => Problem::StopsAtIllegal,
            () => {
                self.played.has_probed =
                    self.run.wants_move(&way.prompts) || self.type_instead(legal).1.is_some();
                return Some(Stop::Left);
            }
        };
        self.played.has_probed = true;
        Some(Stop::DialogueFault(problem))
    }

    fn has_crashed(&self) -> bool {
        let end = self.run.talk.end.as_ref();
        end.is_some_and(|it| it.kind == FaultKind::Crash) && !self.run.talk.has_exited_quietly
    }

    /// Answers a new question, such as "Try again", with a legal move in place of the illegal one.
    fn type_instead(&mut self, legal: &Move) -> (Screen, Option<Reply>) {
        let form = &self.game.way.form;
        let numbers: Vec<i64> = legal.0.iter().map(|&it| it as i64).collect();
        let bad_line = form.line_of(self.plan.probe.is_some_and(|it| it.is_about_the_heap()));
        self.type_move(&self.typed(&numbers)[bad_line..], &numbers)
    }
}
