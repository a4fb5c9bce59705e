//! Trying an illegal move in a learned game. The game ends there, whatever comes of it.

use std::collections::BTreeSet;

use super::game::{Stop, Table};
use super::reader::{Reply, Turn};
use super::rules::{allows, heaps_of, is_nearly_over};
use super::screen::Screen;
use crate::games::Move;
use crate::referee::FaultKind;
use crate::referee::dialogue::fault::Problem;
use crate::referee::dialogue::move_form::{Calling, numbers_of};
use crate::referee::dialogue::probe::Probe;
use crate::referee::dialogue::talk::WAYS_BACK;

/// `answer in "123"` and `answer <= "3"` both let this through.
const RUN_TOGETHER: i64 = 12;

impl Table<'_> {
    /// `None` if the plan has no illegal move for this position.
    pub fn try_illegal(&mut self, legal: &Move) -> Option<Stop> {
        let probe = self.plan.probe?;
        let smallest = self.take_from_the_smallest_heap();
        let legal = smallest
            .as_ref()
            .filter(|_| probe == Probe::OverTheCoins)
            .unwrap_or(legal);
        let numbers = self.spoiled(probe, legal)?;
        self.played.has_typed_illegal = true;
        let problem = match self.plan.must_ask_again {
            true => self.try_strictly(probe, &numbers, legal),
            false => self.try_leniently(probe, &numbers, legal),
        };
        self.played.has_probed |= problem.is_some();
        Some(problem.map_or(Stop::Left, Stop::DialogueFault))
    }

    /// A take may be checked against the largest heap, or against all the coins.
    fn take_from_the_smallest_heap(&self) -> Option<Move> {
        let heaps = (1..).zip(self.played.record.now().heaps());
        let (heap, _) = heaps.filter(|it| *it.1 > 0).min_by_key(|it| it.1)?;
        self.game.rules.has_heaps.then(|| Move(vec![heap, 1]))
    }

    /// For an exercise that says to ask again.
    fn try_strictly(&mut self, probe: Probe, numbers: &[i64], legal: &Move) -> Option<Problem> {
        let signs = self.type_illegal(probe, numbers);
        if signs.is_accepted || signs.has_gone_on || signs.has_replied {
            return Some(Problem::AcceptsIllegal);
        }
        if !self.run.is_listening() {
            return Some(Problem::StopsAtIllegal);
        }
        if self.asks_how_many_of_none(probe) {
            self.played.has_probed = true;
            return self.trap();
        }
        let asks_again = self.run.wants_move(&self.game.way.prompts);
        self.played.has_probed = asks_again || self.type_instead(legal).1.is_some();
        None
    }

    /// The program may also mend the move aloud, or stop calmly.
    fn try_leniently(&mut self, probe: Probe, numbers: &[i64], legal: &Move) -> Option<Problem> {
        let (way, question) = (self.game.way, self.run.screen.question().to_owned());
        let signs = self.type_illegal(probe, numbers);
        if signs.is_accepted || signs.has_gone_on {
            return (signs.is_accepted || signs.has_passed).then_some(Problem::AcceptsIllegal);
        }
        if !self.run.is_listening() || way.routine.is_over(&self.run.screen) {
            let has_failed = self.has_crashed() || self.run.has_ended(FaultKind::Flood);
            return has_failed.then_some(Problem::StopsAtIllegal);
        }
        if self.asks_how_many_of_none(probe) {
            return self.trap();
        }
        let is_asked_again = self.run.screen.question() == question;
        if probe == Probe::Negative {
            let starts_afresh = way.form.lines.len() == 1 || is_asked_again;
            return self.try_again(numbers, legal, starts_afresh);
        }
        let is_accepted_later = match way.form.lines.len() == 1 || is_asked_again {
            true => self.accepts_a_later_try(probe, legal),
            // Any other number may complete a legal move, since it is not known what is asked for.
            false => probe == Probe::Zero && self.accepts_another_amount(numbers),
        };
        if is_accepted_later {
            return Some(Problem::AcceptsIllegal);
        }
        // The answer to "Try again" may go into a variable that is never looked at.
        let now = self.played.record.now();
        let can_tell =
            !self.game.rules.has_heaps && !is_nearly_over(now) && self.run.is_listening();
        let smallest = now.moves().first().filter(|_| can_tell)?;
        self.keeps_refusing(&smallest)
            .then_some(Problem::FailsAfterRefusing)
    }

    /// An `if` in the place of a `while` lets the second try through, and a loop for each rule
    /// lets through what an earlier loop was for.
    fn accepts_a_later_try(&mut self, first: Probe, legal: &Move) -> bool {
        let question = self.run.screen.question().to_owned();
        let others = [Probe::Zero, Probe::OverTheLimit].into_iter();
        let others = others.filter(|it| *it != first);
        for probe in [first].into_iter().chain(others).chain([first]) {
            let Some(numbers) = self.spoiled(probe, legal) else {
                continue;
            };
            let signs = self.type_illegal(probe, &numbers);
            if signs.is_accepted {
                self.tried = Some(probe);
                return true;
            }
            let is_refused = !signs.has_gone_on && !signs.has_replied;
            if !is_refused || !self.run.is_listening() || self.run.screen.question() != question {
                return false;
            }
        }
        // C reads whatever lies before its array, and that may be 0 in the first place only.
        if first == Probe::HeapBeforeTheFirst {
            return self.type_illegal(first, &[-1, 1]).is_accepted;
        }
        // One character may be all that is read, so only the whole take counts here.
        let now = self.played.record.now();
        first == Probe::OverTheLimit
            && matches!(heaps_of(now)[..], [coins] if coins > RUN_TOGETHER)
            && !allows(now, 0, RUN_TOGETHER)
            && self.type_illegal(first, &[RUN_TOGETHER]).is_played_as_typed
    }

    /// `zero` has been refused, and a new question seems to ask for the amount alone.
    fn accepts_another_amount(&mut self, zero: &[i64]) -> bool {
        if self.game.way.form.line_of(false) == 0 {
            return false;
        }
        let question = self.run.screen.question().to_owned();
        if (self.type_illegal_as(Probe::Zero, zero, &self.typed(zero)[1..])).is_accepted {
            return true;
        }
        let many = [zero[0], RUN_TOGETHER];
        let is_accepted = self.run.screen.question() == question
            && self.run.is_listening()
            && !allows(self.played.record.now(), zero[0] - 1, RUN_TOGETHER)
            && (self.type_illegal_as(Probe::OverTheCoins, &many, &self.typed(&many)[1..]))
                .is_played_as_typed;
        self.tried = Some(Probe::OverTheCoins)
            .filter(|_| is_accepted)
            .or(self.tried);
        is_accepted
    }

    /// Follows a negative take, which was refused, with a legal move.
    fn try_again(&mut self, refused: &[i64], legal: &Move, starts_afresh: bool) -> Option<Problem> {
        let (way, numbers) = (self.game.way, numbers_of(legal));
        let (screen, reply) = match starts_afresh {
            true => self.type_move(&self.typed(&numbers), &numbers),
            false => self.type_instead(legal),
        };
        // It may play the first answer after all. Only a heap that grows proves that.
        if way.reader.shows(&self.heaps_around(refused).1, &screen) {
            return Some(Problem::AcceptsIllegal);
        }
        let next = self.played.record.now().after(legal);
        let goes_on = !is_nearly_over(&next);
        let shown = way.reader.positions(&screen, &heaps_of(&next));
        let is_as_expected =
            reply.is_some_and(|it| shown.contains(&heaps_of(&it.played_in(&next))));
        if goes_on && !is_as_expected && self.shows_both_played(&numbers, &screen) {
            return Some(Problem::AcceptsIllegal);
        }
        // A question that calls itself, and forgets to return the answer, crashes here.
        let is_unheard = self.run.is_listening() && screen.text.trim().is_empty();
        let is_played = way.reader.shows(&self.heaps_around(&numbers).1, &screen);
        (starts_afresh && goes_on && !is_played && (is_unheard || self.has_crashed()))
            .then_some(Problem::FailsAfterRefusing)
    }

    /// Whether the legal move was played, and then the take of -1 too.
    fn shows_both_played(&self, legal: &[i64], screen: &Screen) -> bool {
        let (way, mut both) = (self.game.way, legal.to_vec());
        both[legal.len() - 1] -= 1;
        let (before, after) = self.heaps_around(&both);
        let turn = Turn {
            before: &before,
            after: &after,
            screen,
            goes_on: self.run.wants_move(&way.prompts),
        };
        after != before
            && way
                .reader
                .reply(&turn)
                .is_some_and(|it| it.confirmations > 0)
    }

    fn spoiled(&self, probe: Probe, legal: &Move) -> Option<Vec<i64>> {
        let (record, has_heaps) = (&self.played.record, self.game.rules.has_heaps);
        let form = &self.game.way.form;
        let is_unfit = match probe {
            Probe::EmptyHeap if self.game.way.reader.renumbers() => true,
            Probe::HeapBeforeTheFirst => !form.numbers_its_heaps() || !form.allows_a_minus(),
            // There is no way to call out fewer than one number.
            Probe::Zero | Probe::Negative if form.calling() == Some(Calling::All) => true,
            // With a maximum, that is only one more take above it.
            Probe::WholePile if !self.plan.must_ask_again => self.game.rules.has_max,
            Probe::Negative => !form.allows_a_minus(),
            // One more than the limit may be refused for that alone, so it waits for a smaller pile.
            Probe::OverTheCoins if !has_heaps && !self.plan.must_ask_again => {
                matches!(record.now().state[..], [coins, limit] if coins >= limit)
            }
            _ => probe.is_about_the_heap() && !has_heaps,
        };
        (probe.spoil(record.now(), legal, record.moves().is_empty())).filter(|_| !is_unfit)
    }

    fn asks_how_many_of_none(&self, probe: Probe) -> bool {
        let way = self.game.way;
        // "How many from row 2?" can be much like "Which row?".
        let is_another_question = match way.form.lines.len() {
            1 => !self.run.wants_move(&way.prompts),
            _ => !way.prompts.are_absent && !way.prompts.moves.contains(&self.run.screen.prompt()),
        };
        probe == Probe::EmptyHeap && is_another_question
    }

    /// A fault if no answer leads away from the open question. The way back may be 0, -1 or a heap.
    fn trap(&mut self) -> Option<Problem> {
        let (way, prompt) = (self.game.way, self.run.screen.prompt());
        let heaps = 1..=self.played.record.now().heaps().len() as i64;
        let moves = heaps.flat_map(|heap| way.form.typed(&[heap, 1]));
        let answers: BTreeSet<String> = moves.chain(WAYS_BACK.map(String::from)).collect();
        let stays = |it: &String| self.run.say(it).prompt() == prompt && self.run.is_listening();
        (answers.iter().all(stays)).then_some(Problem::TrapsAtEmptyHeap)
    }

    fn has_crashed(&self) -> bool {
        self.run.has_ended(FaultKind::Crash) && self.run.has_failed()
    }

    /// Answers a new question, such as "Try again", with a legal move in place of the illegal one.
    fn type_instead(&mut self, legal: &Move) -> (Screen, Option<Reply>) {
        let (form, numbers) = (&self.game.way.form, numbers_of(legal));
        let bad_line = form.line_of(self.plan.probe.is_some_and(|it| it.is_about_the_heap()));
        self.type_move(&self.typed(&numbers)[bad_line..], &numbers)
    }
}
