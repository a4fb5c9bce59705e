//! Finding the clues that account best for the games played so far.

use std::collections::BTreeSet;

use super::clues::{Heaps, Slot, View};
use super::convincing::falls_by_typing;
use super::counting::counts_in;
use super::opening::Greeting;
use super::reader::{Announced, Reader, Reply, Start, Turn, moves_shown};
use super::routine::{Routine, Wordings};
use super::rules::{Rules, heaps_of, is_nearly_over, legal};
use super::screen::Screen;
use crate::games::Position;
use crate::referee::dialogue::played::is_last_coin;

/// How many single clues are followed up, by looking for others that bear them out.
const FINALISTS: usize = 5;
/// A smaller number in a greeting is no start.
pub const SMALLEST_START: i64 = 5;
/// What comes more often in a turn is the rows of a board, and not boards.
const MAX_BOARDS: usize = 3;
const MAX_STARTS: usize = 12;
/// So many confirmed moves prove a reading, even if no game reaches its end.
pub const BEYOND_DOUBT: usize = 12;

type ShownAndTrue = (Heaps, Heaps);

/// One game, as it was typed and printed.
#[derive(Clone)]
pub struct Log {
    pub greeting: Greeting,
    pub turns: Vec<Logged>,
}

#[derive(Clone, Default)]
pub struct Logged {
    pub heap: i64,
    pub take: i64,
    /// `take` was typed blind, and is what the heap is left with.
    pub is_what_is_left: bool,
    pub screen: Screen,
    pub goes_on: bool,
}

/// How a reader fares on the logs.
#[derive(Default)]
pub struct Fit {
    pub reader: Reader,
    score: i64,
    pub moves: Vec<Seen>,
    /// Games that were followed to their end, and games in which the reader went astray.
    pub ended: usize,
    pub lost: usize,
    /// Those of the ended games after which the program asked for no further move.
    pub stopped: usize,
    /// Moves of the human's that seemed legal, and were refused.
    pub refusals: usize,
    /// The logs and turns in which the human took the last coin.
    last_moves: Vec<(usize, usize)>,
}

/// A move of the computer's, and where in the logs it is.
pub struct Seen {
    pub log: usize,
    pub turn: usize,
    pub before: Heaps,
    pub position: Position,
    pub reply: Reply,
}

impl Log {
    /// "How many to start with?" is much like "How many to take?", but it is asked only once.
    pub fn repeats_its_question(&self) -> bool {
        let first = self.greeting.last.prompt();
        self.turns.iter().any(|it| it.screen.prompt() == first)
    }
}

impl Logged {
    fn turn<'a>(&'a self, before: &'a [i64], after: &'a [i64]) -> Turn<'a> {
        Turn {
            before,
            after,
            screen: &self.screen,
            goes_on: self.goes_on,
        }
    }
}

impl Seen {
    pub fn is_legal(&self) -> bool {
        self.reply.is_legal_in(&self.position)
    }

    /// How many the human had just taken.
    pub fn taken_before(&self) -> i64 {
        self.before.iter().sum::<i64>() - self.position.size() as i64
    }
}

pub fn best_fit(logs: &[Log], rules: &Rules) -> Option<Fit> {
    let screens: Vec<&Screen> = logs
        .iter()
        .flat_map(|log| &log.turns)
        .map(|it| &it.screen)
        .collect();
    let counts = match rules.has_heaps {
        true => Vec::new(),
        false => counts_in(&logs[0]),
    };
    let goals = BTreeSet::from_iter(counts.iter().filter_map(View::goal));
    let views = (View::all_in(&screens, rules.has_heaps).into_iter()).chain(counts);
    let views: Vec<(View, usize)> = views
        .filter_map(|view| {
            let count = usual_count(logs, |screen| {
                view.positions(screen, (!rules.has_heaps).then_some(1))
                    .len()
            })?;
            (!rules.has_heaps || count <= MAX_BOARDS || view.is_drawn()).then_some((view, count))
        })
        .collect();
    if !rules.has_heaps && views.iter().any(|it| falls_by_typing(&it.0, logs)) {
        return None;
    }
    let announcements = announcements(logs, &screens);
    let mut fits = Vec::new();
    let unshown = unshown_starts(&logs[0], &views, rules);
    let goals = goals.into_iter().map(|goal| Start::Fixed(vec![goal]));
    for start in starts(logs, rules).into_iter().chain(unshown).chain(goals) {
        // Almost any list fits heaps that may change places, so it must show the start too.
        let is_tied = |it: &Reader| !it.renumbers() || matches!(start, Start::Shown);
        let readers = single_clues(&views, &announcements, rules).into_iter();
        for reader in readers.filter(is_tied) {
            let fit = Fit::of(
                Reader {
                    start: start.clone(),
                    ..reader
                },
                logs,
                rules,
            );
            fits.extend(Some(fit).filter(|fit| fit.moves.iter().any(|it| it.reply.take > 0)));
        }
    }
    // The sorts are stable, so a tie goes to the more trusted kind of clue.
    fits.sort_by_key(|fit| -fit.score);
    let (shown, announced): (Vec<_>, Vec<_>) =
        fits.into_iter().partition(|it| !it.reader.views.is_empty());
    let finalists = shown
        .into_iter()
        .take(FINALISTS)
        .chain(announced.into_iter().take(FINALISTS));
    let finalists = finalists.map(|fit| {
        let fuller = Fit::of(
            fit.with_further_clues(logs, &views, &announcements),
            logs,
            rules,
        );
        if fuller.score >= fit.score {
            fuller
        } else {
            fit
        }
    });
    let finalists = finalists.filter(|fit| {
        let is_offset = !rules.has_heaps && views.iter().any(|it| fit.is_offset_from(&it.0, logs));
        !(is_offset || fit.is_a_turn_late(logs, &announcements) || fit.starts_from_a_banner())
    });
    // A constant take can seem borne out by a pile that is one move off, until the game ends.
    let is_astray = |fit: &Fit| fit.lost > 0 && fit.reader.views.is_empty();
    finalists.min_by_key(|fit| (is_astray(fit), -fit.score))
}

/// The commonest count but 0, in the turns after which the game went on.
fn usual_count(logs: &[Log], count: impl Fn(&Screen) -> usize) -> Option<usize> {
    let turns = logs
        .iter()
        .flat_map(|log| &log.turns)
        .filter(|it| it.goes_on);
    let mut counts: Vec<usize> = turns
        .map(|it| count(&it.screen))
        .filter(|&it| it > 0)
        .collect();
    counts.sort_unstable();
    counts
        .chunk_by(usize::eq)
        .max_by_key(|same| same.len())
        .map(|same| same[0])
}

fn announcements(logs: &[Log], screens: &[&Screen]) -> Vec<Announced> {
    let mut found = Vec::new();
    for slot in Slot::all_in(screens.iter().copied()) {
        if let Some(count @ 1..=3) = usual_count(logs, |screen| slot.values(screen).len()) {
            found.extend((0..count).map(|nth| Announced {
                slot: slot.clone(),
                nth,
                count,
            }));
        }
    }
    found
}

fn starts(logs: &[Log], rules: &Rules) -> Vec<Start> {
    let Greeting {
        earlier,
        last,
        typed,
        ..
    } = &logs[0].greeting;
    let is_start = |view: &View| {
        let mut shown = [earlier, last]
            .into_iter()
            .flat_map(|it| view.positions(it, (!rules.has_heaps).then_some(1)));
        view.is_exact()
            && shown
                .any(|it| it.iter().fold(0, |sum, size| size.saturating_add(sum)) >= SMALLEST_START)
    };
    let told = View::all_in(&[earlier, last], rules.has_heaps).into_iter();
    let told = told.filter(is_start).take(MAX_STARTS);
    let known = [Start::Shown]
        .into_iter()
        .chain(typed.as_ref().map(|_| Start::Typed));
    known.chain(told.map(Start::Told)).collect()
}

/// A pile that is first shown after the human's move was larger by that take.
fn unshown_starts(log: &Log, views: &[(View, usize)], rules: &Rules) -> Vec<Start> {
    let is_unknown = !rules.has_heaps && log.greeting.typed.is_none();
    let Some(Logged { take, screen, .. }) = log.turns.first().filter(|_| is_unknown) else {
        return Vec::new();
    };
    // A count starts from its goal.
    let repeated = (views.iter()).filter(|(view, count)| *count > 1 && view.goal().is_none());
    let shown = repeated.filter_map(|it| Some(it.0.positions(screen, Some(1)).first()?[0]));
    let piles = BTreeSet::from_iter(shown.filter(|pile| *pile >= SMALLEST_START));
    let start = |pile: i64| Start::Fixed(vec![pile.saturating_add(*take)]);
    piles.into_iter().take(MAX_STARTS).map(start).collect()
}

fn single_clues(
    views: &[(View, usize)],
    announcements: &[Announced],
    rules: &Rules,
) -> Vec<Reader> {
    let mut readers: Vec<Reader> = views
        .iter()
        .map(|view| Reader {
            views: vec![view.clone()],
            ..Reader::default()
        })
        .collect();
    for take in announcements.iter().filter(|it| !it.slot.is_letter()) {
        let reader = Reader {
            takes: vec![take.clone()],
            ..Reader::default()
        };
        if !rules.has_heaps {
            readers.push(reader);
            continue;
        }
        // A board is no announcement, though any two of its numbers would make a move.
        let is_short = |it: &str| it.matches('#').count() <= 3;
        if !take.slot.has_words() || !take.slot.wording().is_some_and(is_short) {
            continue;
        }
        let is_beside = |it: &&Announced| {
            it.slot != take.slot
                && it.nth == take.nth
                && it
                    .slot
                    .wording()
                    .is_some_and(|words| Some(words) == take.slot.wording())
        };
        for heap in announcements.iter().filter(is_beside) {
            readers.extend([1, 0].map(|first| Reader {
                heaps: vec![(heap.clone(), first)],
                ..reader.clone()
            }));
        }
    }
    readers
}

impl Fit {
    fn of(reader: Reader, logs: &[Log], rules: &Rules) -> Self {
        let mut fit = Self {
            reader,
            ..Self::default()
        };
        for (number, log) in logs.iter().enumerate() {
            match fit.follow(number, log, rules) {
                Some(has_ended) => {
                    let has_stopped = log.turns.last().is_some_and(|it| !it.goes_on);
                    fit.ended += usize::from(has_ended);
                    fit.stopped += usize::from(has_ended && has_stopped);
                }
                None => fit.lost += 1,
            }
        }
        let worth = |seen: &Seen| {
            i64::from(seen.reply.take > 0)
                + i64::from(seen.is_legal())
                + 2 * seen.reply.confirmations as i64
        };
        fit.score +=
            fit.moves.iter().map(worth).sum::<i64>() + 2 * fit.ended as i64 - 4 * fit.lost as i64;
        fit
    }

    /// How many moves were shown in more than one way.
    pub fn confirmed(&self) -> usize {
        let moves = self.moves.iter();
        moves.filter(|it| it.reply.confirmations > 0).count()
    }

    /// What went amiss in a thousand moves. It may be the program's fault, or a misreading.
    pub fn flaws(&self) -> usize {
        let illegal = self.moves.iter().filter(|it| !it.is_legal());
        let flaws = illegal.count() + self.lost + self.refusals;
        (1000 * flaws).div_ceil(self.moves.len().max(1))
    }

    pub fn routine(&self, logs: &[Log]) -> Routine {
        let screen = |log: usize, turn: usize| &logs[log].turns[turn].screen;
        Routine {
            in_play: Wordings::on(self.moves.iter().map(|it| screen(it.log, it.turn))),
            at_the_end: Wordings::on(self.last_moves.iter().map(|it| screen(it.0, it.1))),
        }
    }

    /// Whether the game ended where it should. `None` if the reader went astray.
    fn follow(&mut self, number: usize, log: &Log, rules: &Rules) -> Option<bool> {
        // With only takes or a count to go by, the one check is that the game ends at the right moment.
        let is_shown = !self.reader.views.is_empty() && !self.reader.counts_up();
        let may_stop_short = !self.reader.guesses_the_goal();
        let opened = self.reader.open(&log.greeting, rules)?;
        let is_announced = opened.reply.as_ref().is_some_and(|it| it.is_announced);
        // A start that is only inferred would hide a wrong first move.
        self.score += i64::from(is_shown && is_announced && opened.is_certain);
        let mut position = opened.position();
        for (index, logged) in log.turns.iter().enumerate() {
            let goes_on = logged.goes_on;
            let take = match logged.is_what_is_left {
                true => heaps_of(&position).get(logged.heap as usize)? - logged.take,
                false => logged.take,
            };
            let next = position.after(&legal(&position, logged.heap, take)?);
            if next.is_finished() {
                self.last_moves.push((number, index));
                return (is_shown || !goes_on).then_some(true);
            }
            let (before, after) = (heaps_of(&position), heaps_of(&next));
            let turn = logged.turn(&before, &after);
            let Some(reply) = self.reader.reply(&turn) else {
                if self.reader.seems_refused(&turn, &next) {
                    if index == 0 && !log.repeats_its_question() {
                        return None;
                    }
                    self.refusals += 1;
                    continue;
                }
                if is_nearly_over(&next) && (is_shown || !goes_on) {
                    return may_stop_short.then_some(true);
                }
                // With its moves so far borne out, it is the program that broke off.
                return (!goes_on && self.confirmed() >= BEYOND_DOUBT).then_some(false);
            };
            position = reply.played_in(&next);
            self.moves.push(Seen {
                log: number,
                turn: index,
                before,
                position: next,
                reply,
            });
            if position.is_finished() {
                return (is_shown || !goes_on).then_some(true);
            }
            if !goes_on {
                let is_settled = is_last_coin(&position) || (is_shown && is_nearly_over(&position));
                return (is_settled && may_stop_short).then_some(true);
            }
        }
        Some(false)
    }

    /// The reader, with every other clue that has always agreed with it.
    fn with_further_clues(
        &self,
        logs: &[Log],
        views: &[(View, usize)],
        announcements: &[Announced],
    ) -> Reader {
        let afters: Vec<Heaps> = self
            .moves
            .iter()
            .map(|seen| heaps_of(&seen.position))
            .collect();
        let turns = self.moves.iter().zip(&afters).map(|(seen, after)| {
            let logged = &logs[seen.log].turns[seen.turn];
            (logged.turn(&seen.before, after), &seen.reply)
        });
        let turns: Vec<(Turn, &Reply)> = turns.filter(|it| it.1.left.is_none()).collect();
        // A constant proves nothing: it may be the 1 of "take 1 to 3".
        let always = |read: &dyn Fn(&Turn, &Reply) -> Option<ShownAndTrue>| {
            let pairs: Vec<_> = turns
                .iter()
                .filter_map(|(turn, reply)| read(turn, reply))
                .collect();
            pairs.iter().all(|(shown, truth)| shown == truth)
                && pairs.iter().any(|it| *it != pairs[0])
        };
        let mut reader = self.reader.clone();
        let is_new = |view: &&(View, usize)| {
            !self.reader.views.contains(view) && view.0.is_exact() && !self.reader.renumbers()
        };
        for (view, count) in views.iter().filter(is_new) {
            let shown = |turn: &Turn| view.positions_like(turn.screen, turn.after);
            if always(&|turn, _| Some((shown(turn).pop()?, turn.after.to_vec()))) {
                reader.echoes.push(view.clone());
            } else if !self.reader.views.is_empty()
                && always(&|turn, reply| {
                    let moves = moves_shown(view, turn)
                        .into_iter()
                        .flat_map(|(heap, take)| [heap, take]);
                    (!shown(turn).is_empty())
                        .then(|| (moves.collect(), vec![reply.heap, reply.take]))
                })
            {
                reader.views.push((view.clone(), *count));
            }
        }
        for announced in announcements
            .iter()
            .filter(|it| it.slot.wording().is_some())
        {
            let said = |turn: &Turn| Some(vec![announced.on(turn.screen, turn.goes_on)?]);
            // A drawing cannot show a take of more than was there.
            let take = |turn: &Turn, reply: &Reply| {
                let had = turn
                    .after
                    .get(reply.heap as usize)
                    .copied()
                    .unwrap_or(i64::MAX);
                Some((vec![said(turn)?[0].min(had)], vec![reply.take.min(had)]))
            };
            // The label of a row that has just been emptied is no take.
            let is_a_label =
                self.moves.iter().any(|it| it.before.len() > 1) && !announced.slot.has_words();
            if !announced.slot.is_letter() && !is_a_label && always(&take) {
                reader.takes.push(announced.clone());
            }
            for first in [0, 1].into_iter().filter(|_| !self.reader.renumbers()) {
                if always(&|turn, reply| Some((said(turn)?, vec![reply.heap + first]))) {
                    reader.heaps.push((announced.clone(), first));
                }
            }
        }
        reader
    }
}
