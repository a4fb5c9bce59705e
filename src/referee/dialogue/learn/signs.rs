//! Reading from the screen what a program made of an illegal move.

use super::clues::Heaps;
use super::game::{Game, Table};
use super::reader::Turn;
use super::rules::heaps_of;
use super::screen::Screen;
use crate::referee::FaultKind;
use crate::referee::dialogue::probe::Probe;

/// What the screen shows after an illegal move.
pub struct Signs {
    pub is_accepted: bool,
    pub is_played_as_typed: bool,
    pub has_gone_on: bool,
    /// The computer took some, though the move changed nothing.
    pub has_replied: bool,
    /// Both its words and the pile show that, so the human has got a pass.
    pub has_passed: bool,
}

impl Table<'_> {
    pub fn type_illegal(&mut self, probe: Probe, numbers: &[i64]) -> Signs {
        self.type_illegal_as(probe, numbers, &self.typed(numbers))
    }

    pub fn type_illegal_as(&mut self, probe: Probe, numbers: &[i64], lines: &[String]) -> Signs {
        let (way, (before, after)) = (self.game.way, self.heaps_around(numbers));
        let asked = self.run.screen.text.clone();
        let (screen, reply) = self.type_move(lines, numbers);
        let goes_on = self.run.wants_move(&way.prompts);
        let shown = way.reader.positions(&screen, &before);
        // One position alone may be what a mended move and the computer's reply have left.
        let is_impossible = (after.iter().zip(&before)).any(|(has, had)| !(0..=*had).contains(has));
        let is_shown = after != before
            && way.reader.shows(&after, &screen)
            && (is_impossible || shown.last() != Some(&after) || !goes_on);
        // A complaint, such as "1 to 3 coins", may be worded like the pile that follows it.
        let is_as_it_was =
            goes_on && shown.len() > 1 && shown.last() == Some(&before) && shown[0] != before;
        let reply = reply.filter(|_| !is_as_it_was);
        let is_played_as_typed = !probe.is_about_the_heap()
            && (is_shown || reply.as_ref().is_some_and(|it| it.confirmations > 0));
        // The computer's last take may be shown again, beside a pile that has not changed.
        let is_redrawn = !way.reader.views.is_empty() && !shown.is_empty();
        let has_gone_on = (way.reader.announces(&screen) && !is_redrawn)
            || shown.iter().any(|heaps| *heaps != before);
        let is_overdrawn_pile = probe == Probe::OverTheCoins && !self.game.rules.has_heaps;
        let is_routine = way.routine.in_play.has_all_of(&screen);
        let is_unnoticed = match goes_on {
            // It has begun another game, or else raised a small start without a word.
            true if is_overdrawn_pile && shown.iter().any(|heaps| *heaps > before) => {
                !self.played.record.moves().is_empty() && way.routine.at_the_end.has_all_of(&screen)
            }
            true => has_gone_on && is_routine,
            // The computer was not written for the position that the move has left.
            false if self.run.has_ended(FaultKind::Timeout) => is_routine,
            false if probe == Probe::WholePile => way.routine.at_the_end.has_all_of(&screen),
            false => is_overdrawn_pile && self.ends_as_usual(&asked, &screen),
        };
        let is_unnoticed = is_unnoticed
            || (probe == Probe::HeapBeforeTheFirst && self.shows_the_last_heap_used(&screen));
        // A game that refuses the last coin too says the same of both.
        let is_unnoticed =
            is_unnoticed && !(is_overdrawn_pile && self.refuses_again(numbers, &screen));
        Signs {
            has_passed: goes_on && self.shows_a_pass(&screen, &shown),
            is_accepted: is_played_as_typed || is_unnoticed,
            is_played_as_typed,
            has_gone_on,
            has_replied: reply.is_some_and(|it| it.take > 0 && after == before),
        }
    }

    /// To Python, heap -1 is the last.
    fn shows_the_last_heap_used(&self, screen: &Screen) -> bool {
        let last = self.played.record.now().heaps().len() as i64;
        let after = self.heaps_around(&[last, 1]).1;
        let shown = self.game.way.reader.positions(screen, &after);
        shown.len() > 1 && shown[0] == after
    }

    /// Whether the computer has moved from the very position that the human had.
    fn shows_a_pass(&self, screen: &Screen, shown: &[Heaps]) -> bool {
        let now = self.played.record.now();
        let heaps = heaps_of(now);
        let unmoved = Turn {
            before: &heaps,
            after: &heaps,
            screen,
            goes_on: true,
        };
        self.game.way.reader.reply(&unmoved).is_some_and(|it| {
            it.is_announced && it.take > 0 && shown.last() == Some(&heaps_of(&it.played_in(now)))
        })
    }

    fn ends_as_usual(&self, asked: &str, overdrawn: &Screen) -> bool {
        self.game.way.routine.at_the_end.has_all_of(overdrawn)
            || (!self.run.has_failed() && self.ends_alike_when_legal(asked, overdrawn))
    }

    /// Plays the game again up to the screen `asked`, and takes just what is left. The games that it
    /// was learned from may never have let the human do that.
    fn ends_alike_when_legal(&self, asked: &str, overdrawn: &Screen) -> bool {
        let Game {
            way,
            rules,
            console,
            ..
        } = self.game;
        let (mut run, _) = way.open(console, rules, &self.plan.opening.start, self.plan.seed);
        for lines in &self.moves_typed[..self.moves_typed.len() - 1] {
            run.make_move(lines, &way.prompts);
        }
        if run.screen.text != asked {
            return false;
        }
        let ending = run.make_move(
            &self.typed(&heaps_of(self.played.record.now())),
            &way.prompts,
        );
        let wordings =
            |screen: &Screen| Vec::from_iter(screen.phrases.iter().map(|it| it.wording.clone()));
        !run.has_failed() && wordings(&ending) == wordings(overdrawn)
    }
}
