//! Reading the computer's moves from screens, by clues that have been borne out in earlier games.
//!
//! A move is accepted when every clue that shows it shows the same one, or two whole boards show it.

use std::collections::BTreeSet;

use super::clues::{Heaps, Slot, View};
use super::renumbering::{place_when_sorted, place_without_empty};
use super::rules::{after_any, allows, answer, is_nearly_over};
use super::screen::Screen;
use crate::games::Position;
use crate::referee::protocol;
use crate::text::join;

#[derive(Clone, Default)]
pub struct Reader {
    pub start: Start,
    /// What shows the position after the computer's move, and how often it comes in a turn.
    pub views: Vec<(View, usize)>,
    /// What shows only the position after the human's move.
    pub echoes: Vec<View>,
    pub takes: Vec<Announced>,
    /// With the name of the first heap.
    pub heaps: Vec<(Announced, i64)>,
}

#[derive(Clone, Default)]
pub enum Start {
    /// In the same way as later positions.
    #[default]
    Shown,
    Typed,
    /// In a way of its own.
    Told(View),
    /// Not at all, but it is always this.
    Fixed(Heaps),
}

/// The `nth` of the `count` numbers that a slot holds in a turn.
#[derive(Clone)]
pub struct Announced {
    pub slot: Slot,
    pub nth: usize,
    pub count: usize,
}

/// The human's move, and what the program made of it.
pub struct Turn<'a> {
    pub before: &'a [i64],
    pub after: &'a [i64],
    pub screen: &'a Screen,
    /// The program asks for another move.
    pub goes_on: bool,
}

/// The computer's move, legal or not.
#[derive(Clone, Default)]
pub struct Reply {
    /// Counted from 0.
    pub heap: i64,
    pub take: i64,
    pub is_announced: bool,
    /// How many further signs there are that it is this move, from this position.
    pub confirmations: usize,
    /// The heaps that it left, if it took from several.
    pub left: Option<Heaps>,
}

impl Reply {
    pub fn is_legal_in(&self, position: &Position) -> bool {
        self.left.is_none() && allows(position, self.heap, self.take)
    }

    pub fn played_in(&self, position: &Position) -> Position {
        match &self.left {
            Some(left) => position.with_state(left.iter().map(|it| it.unsigned_abs()).collect()),
            None => after_any(position, self.heap, self.take),
        }
    }

    /// As a line of the protocol.
    pub fn answer_in(&self, position: &Position) -> String {
        match &self.left {
            Some(left) => protocol::no_move(&format!("[{}]", join(left, ", "))),
            None => answer(position, self.heap, self.take),
        }
    }
}

impl Announced {
    pub fn on(&self, screen: &Screen, goes_on: bool) -> Option<i64> {
        let values = self.slot.values(screen);
        values
            .get(self.nth)
            .copied()
            .filter(|_| !goes_on || values.len() == self.count)
    }
}

/// The heap and the take that lead from one position to the other, if one move can.
pub fn difference(from: &[i64], to: &[i64]) -> Option<(i64, i64)> {
    let takes = (0..).zip(
        from.iter()
            .zip(to)
            .map(|(had, has)| had.saturating_sub(*has)),
    );
    match takes.filter(|(_, take)| *take != 0).collect::<Vec<_>>()[..] {
        [(heap, take)] if take > 0 && from.len() == to.len() => Some((heap, take)),
        _ => None,
    }
}

/// The moves that a view shows. Once a game is over, a later position is no longer the computer's.
pub fn moves_shown(view: &View, turn: &Turn) -> BTreeSet<(i64, i64)> {
    let shown = view.positions_like(turn.screen, turn.after);
    let moves = shown
        .iter()
        .filter_map(|heaps| difference(turn.after, heaps));
    let mut moves = Vec::from_iter(moves);
    moves.dedup();
    // The board may be drawn again as each coin goes, or each number be called out.
    let is_one_by_one = (1..)
        .zip(&moves)
        .all(|(take, it)| *it == (moves[0].0, take));
    if is_one_by_one && (view.is_drawn() || view.goal().is_some()) {
        return moves.pop().into_iter().collect();
    }
    moves
        .into_iter()
        .take(if turn.goes_on || view.may_slip() {
            usize::MAX
        } else {
            1
        })
        .collect()
}

/// `None` if there are several.
fn at_most_one<T>(values: BTreeSet<T>) -> Option<Option<T>> {
    (values.len() < 2).then(|| values.into_iter().next())
}

impl Reader {
    pub fn reply(&self, turn: &Turn) -> Option<Reply> {
        // A start that was never shown must be borne out by the first turn.
        let is_assumed =
            !self.counts_up() && matches!(&self.start, Start::Fixed(start) if start == turn.before);
        (self.several_takes(turn))
            .or_else(|| self.one_take(turn))
            .or_else(|| self.between_two_boards(turn))
            .filter(|reply| !is_assumed || reply.confirmations > 0)
    }

    /// Boards from just before and after the move outweigh a clue that had agreed only by chance.
    fn between_two_boards(&self, turn: &Turn) -> Option<Reply> {
        let (view, _) = self.views.first().filter(|it| it.0.is_exact())?;
        let [before, after] = &view.positions_like(turn.screen, turn.after)[..] else {
            return None;
        };
        // An XOR with the wrong heap makes it grow.
        let grown = difference(after, before).map(|(heap, gain)| (heap, -gain));
        let (heap, take) = difference(before, after).or(grown)?;
        (before == turn.after && before.len() > 1).then(|| Reply {
            heap,
            take,
            confirmations: 1,
            ..Reply::default()
        })
    }

    /// A loop with no `break` takes from every heap that would do.
    fn several_takes(&self, turn: &Turn) -> Option<Reply> {
        let (view, count) = self.views.first()?;
        let shown = view.positions_like(turn.screen, turn.after);
        let left = shown
            .last()
            .filter(|_| !view.may_slip() || shown.len() == *count)?;
        let takes = || turn.after.iter().zip(left).map(|(had, has)| had - has);
        let is_plain = left.iter().all(|&size| size >= 0)
            && takes().all(|take| take >= 0)
            && moves_shown(view, turn).is_empty()
            // Otherwise a nim-sum that is printed beside the heaps could pass for one.
            && shown.iter().any(|heaps| heaps == turn.after);
        (is_plain && takes().filter(|&take| take > 0).count() > 1).then(|| Reply {
            take: takes().sum(),
            confirmations: 1,
            left: Some(left.clone()),
            ..Reply::default()
        })
    }

    fn one_take(&self, turn: &Turn) -> Option<Reply> {
        let (screen, after) = (turn.screen, turn.after);
        let shown = at_most_one(
            self.views
                .iter()
                .flat_map(|(view, _)| moves_shown(view, turn))
                .collect(),
        )?;
        let take = at_most_one(
            self.takes
                .iter()
                .filter_map(|it| it.on(screen, turn.goes_on))
                .collect(),
        )?;
        let is_unchanged = self.views.iter().any(|(view, count)| {
            let shown = view.positions_like(screen, after);
            turn.goes_on
                && !view.may_slip()
                && shown.len() >= *count
                && shown.last().is_some_and(|it| it == after)
        });
        let mut confirmations = usize::from(shown.is_some() && take.is_some());
        let is_announced = take.is_some();
        let (heap, take) = match (shown, take) {
            (Some(shown), None) => shown,
            // A program may stop the pile at 0, though it says that it takes more.
            (Some((heap, gone)), Some(take))
                if take == gone || (take > gone && gone == after[heap as usize]) =>
            {
                (heap, take)
            }
            (Some(_), Some(_)) => return None,
            (None, Some(take)) if is_unchanged && take > 0 && after.len() == 1 => return None,
            (None, Some(take)) => (self.heap_named(turn).or((take == 0).then_some(0))?, take),
            (None, None) if is_unchanged => (0, 0),
            (None, None) => return None,
        };
        let mut echoed = self.echoes.iter().filter_map(|view| {
            let mut shown = view.positions_like(screen, after).into_iter();
            // Each of the human's numbers may be called out.
            match view.goal() {
                Some(_) => shown.next_back(),
                None => shown.next(),
            }
        });
        if turn.before != after && echoed.any(|heaps| heaps != after) {
            return None;
        }
        confirmations += usize::from(take != 0 && self.shows(after, screen));
        Some(Reply {
            heap,
            take,
            is_announced,
            confirmations,
            left: None,
        })
    }

    pub fn heap_named(&self, turn: &Turn) -> Option<i64> {
        if turn.after.len() == 1 {
            return Some(0);
        }
        let named = self.heaps.iter().filter_map(|(it, first)| {
            Some(it.on(turn.screen, turn.goes_on)?.saturating_sub(*first))
        });
        at_most_one(named.collect())?
    }

    pub fn goal(&self) -> Option<i64> {
        self.views.first()?.0.goal()
    }

    pub fn counts_up(&self) -> bool {
        self.goal().is_some()
    }

    pub fn guesses_the_goal(&self) -> bool {
        matches!(self.views.first(), Some((View::Count { is_named, .. }, _)) if !is_named)
    }

    /// Whether heaps are numbered afresh during a game.
    pub fn renumbers(&self) -> bool {
        let first = self.views.first();
        matches!(first, Some((View::WithoutEmpty(_) | View::Sorted(_), _)))
    }

    /// What the program calls `heap` by now. Both count from 1.
    pub fn place_of(&self, heap: i64, heaps: &[i64]) -> i64 {
        match self.views.first() {
            Some((View::WithoutEmpty(_), _)) => place_without_empty(heap, heaps),
            Some((View::Sorted(_), _)) => place_when_sorted(heap, heaps),
            _ => heap,
        }
    }

    pub fn all_views(&self) -> impl Iterator<Item = &View> {
        self.views.iter().map(|(view, _)| view).chain(&self.echoes)
    }

    /// Every position on the screen that can be read for certain, of a game that stood at `known`.
    pub fn positions(&self, screen: &Screen, known: &[i64]) -> Vec<Heaps> {
        self.all_views()
            .filter(|view| !view.may_slip() || known.len() == 1)
            .flat_map(|view| view.positions_like(screen, known))
            .collect()
    }

    pub fn shows(&self, heaps: &[i64], screen: &Screen) -> bool {
        self.positions(screen, heaps)
            .iter()
            .any(|shown| shown == heaps)
    }

    /// Whether the screen shows the position as it was before the human's move, and no other.
    pub fn shows_refusal(&self, turn: &Turn) -> bool {
        let shown = self.positions(turn.screen, turn.before);
        !shown.is_empty()
            && shown.iter().all(|heaps| heaps == turn.before)
            && !self.announces(turn.screen)
    }

    /// A complaint about a take above 1 may come without the pile. Only later turns bear this out.
    pub fn seems_refused(&self, turn: &Turn, next: &Position) -> bool {
        let may_be_a_complaint = turn.goes_on
            && !is_nearly_over(next)
            && matches!((turn.before, turn.after), ([had], [has]) if had - has > 1)
            && !self.views.is_empty()
            && self.positions(turn.screen, turn.before).is_empty()
            && !self.announces(turn.screen);
        may_be_a_complaint || self.shows_refusal(turn)
    }

    pub fn announces(&self, screen: &Screen) -> bool {
        self.takes.iter().any(|it| it.on(screen, true).is_some())
    }
}
