//! One answer, as a misconception looks at it.

use super::kinds::names_a_take;
use crate::games::{Board, Move, MoveSet, Position};
use crate::referee::judge::{Exchange, Verdict};
use crate::referee::protocol::{self, Line};
use crate::solve::Solver;

/// Of a position's moves, a program's search is followed through this many, and a spread of the rest.
const MAX_MOVES_TRIED: usize = 150;

/// What a misconception makes of one answer.
#[derive(Clone, Copy, PartialEq)]
pub enum Fit {
    Predicts,
    Contradicts,
    /// A program with this idea finds no move here, so it might do anything.
    AtALoss,
    /// The position is too large to tell what such a program would do.
    Unknown,
}

impl From<bool> for Fit {
    fn from(is_as_predicted: bool) -> Self {
        if is_as_predicted {
            Self::Predicts
        } else {
            Self::Contradicts
        }
    }
}

/// What a misconception keeps from one answer to the next.
pub struct Scratch<'a> {
    pub solver: &'a mut Solver,
    /// The values that the program gives to heaps of 0, 1, 2, …
    pub table: Vec<u64>,
}

/// Every heap, pile or square, in each game of a sum.
pub fn sizes(position: &Position) -> Vec<u64> {
    match position.board() {
        Board::Sum { .. } => position.parts().iter().flat_map(sizes).collect(),
        Board::Slide { coins } => coins,
        _ => position.heaps().to_vec(),
    }
}

pub struct Case<'a> {
    pub exchange: &'a Exchange,
    /// The numbers that the program printed; none if it printed something else, or nothing.
    pub said: Vec<i64>,
}

impl<'a> Case<'a> {
    pub fn new(exchange: &'a Exchange) -> Self {
        let said = match exchange.reply.as_deref().map(protocol::read) {
            Ok(Line::Numbers(numbers)) => numbers,
            _ => Vec::new(),
        };
        Self { exchange, said }
    }

    pub fn position(&self) -> &Position {
        &self.exchange.position
    }

    pub fn is_right(&self) -> bool {
        self.exchange.verdict == Verdict::Correct
    }

    pub fn is_lost(&self) -> bool {
        self.exchange.is_lost()
    }

    /// The heaps, or the pile as the one heap.
    pub fn heaps(&self) -> Vec<u64> {
        self.position().heaps().to_vec()
    }

    /// A number of the line, counted from 1.
    pub fn nth_number(&self, number: u64) -> Option<u64> {
        let place = usize::try_from(number).ok()?.checked_sub(1)?;
        self.position().state.get(place).copied()
    }

    /// The position that a legal answer leaves.
    pub fn left(&self) -> Option<Position> {
        Some(self.position().after(self.exchange.made.as_ref()?))
    }

    /// The largest heap, pile or square.
    pub fn coins(&self) -> u64 {
        sizes(self.position()).into_iter().max().unwrap_or(0)
    }

    pub fn coins_in_all(&self) -> u64 {
        self.heaps().into_iter().fold(0, u64::saturating_add)
    }

    /// Whether one move can decide the game.
    pub fn is_endgame(&self) -> bool {
        let mut winning = self.exchange.winning.spread();
        winning.any(|won| {
            let next = self.position().after(&won);
            if next.is_misere() {
                next.size() == 1
            } else {
                next.is_finished()
            }
        })
    }

    /// On one pile.
    pub fn smallest_winning_take(&self) -> Option<u64> {
        self.exchange.winning.first().map(|won| won.numbers()[0])
    }

    /// The pile that matters: under misère play, without its last coin.
    pub fn in_play(&self) -> u64 {
        self.coins() - self.position().ending.last_pile()
    }

    /// The limit on a pile, as it was sent.
    pub fn limit(&self) -> u64 {
        match self.position().board() {
            Board::Pile { limit, .. } => limit,
            _ => u64::MAX,
        }
    }

    /// In Fibonacci Nim, the most after which the opponent cannot end the game at once.
    pub fn largest_safe_take(&self) -> u64 {
        (self.in_play().saturating_sub(1) / 3).min(self.limit())
    }

    /// The answer as a move, legal or not.
    pub fn as_move(&self) -> Option<Move> {
        protocol::as_move(&self.said).filter(|said| !said.0.is_empty())
    }

    /// The size of the heap that the answer names, and how many it takes.
    pub fn heap_and_take(&self) -> Option<(u64, u64)> {
        match self.as_move()?.numbers() {
            [take] => Some((self.coins(), *take)),
            [heap, take, ..] => Some((
                *self
                    .heaps()
                    .get(usize::try_from(*heap).ok()?.checked_sub(1)?)?,
                *take,
            )),
            _ => None,
        }
    }

    /// Whether the answer names a heap and a take, and they pass the test.
    pub fn take_is(&self, test: impl Fn(u64, u64) -> bool) -> bool {
        self.heap_and_take()
            .is_some_and(|(heap, take)| test(heap, take))
    }

    pub fn takes_more_than_is_left(&self) -> bool {
        names_a_take(self.position()) && self.take_is(|heap, take| take > heap)
    }

    pub fn takes_from_several_heaps(&self) -> bool {
        let left = |answer| protocol::left_by_several_takes(answer, self.position().heaps());
        self.position().layout().is_plain_heaps()
            && (self.exchange.reply.as_deref()).is_ok_and(|it| left(it).is_some())
    }

    pub fn takes_nothing(&self) -> bool {
        names_a_take(self.position()) && self.take_is(|_, take| take == 0)
    }

    pub fn adds_coins(&self) -> bool {
        names_a_take(self.position()) && self.said.last().is_some_and(|take| *take < 0)
    }

    /// Although the coins are there.
    pub fn takes_more_than_the_limit(&self) -> bool {
        self.take_is(|heap, take| take > self.limit() && take <= heap)
    }

    /// Programs that see no win take 1, or all that they may, and sometimes that wins.
    pub fn is_a_usual_fallback(&self) -> bool {
        self.take_is(|heap, take| take <= 1 || take == heap.min(self.limit()))
    }

    pub fn is_a_take_of_one(&self) -> bool {
        self.take_is(|_, take| take == 1)
    }

    /// A program that works out a take, and looks for something else if that is 0 or too many.
    pub fn takes(&self, take: u64) -> Fit {
        let is_taken = self.take_is(|_, taken| taken == take);
        let is_legal = (1..=self.limit().min(self.coins())).contains(&take);
        if is_taken || is_legal {
            is_taken.into()
        } else {
            Fit::AtALoss
        }
    }

    /// A program that plays one of these moves if there are any.
    pub fn plays(&self, moves: &MoveSet) -> Fit {
        if moves.is_empty() {
            Fit::AtALoss
        } else {
            (self.exchange.made.clone().or_else(|| self.as_move()))
                .is_some_and(|made| moves.contains(&made))
                .into()
        }
    }

    /// A program that plays perfectly, but in another position or by other rules.
    pub fn plays_as_in(&self, imagined: &Position, scratch: &mut Scratch) -> Fit {
        scratch
            .solver
            .winning_moves(imagined)
            .map_or(Fit::Contradicts, |winning| self.plays(&winning))
    }

    /// A program that is right, except that it sees no move where `is_blind`.
    pub fn right_unless(&self, is_blind: bool) -> Fit {
        if is_blind || self.is_lost() {
            Fit::AtALoss
        } else {
            self.is_right().into()
        }
    }

    /// A program that never makes some kind of move, and is right whenever another wins.
    pub fn never_makes(&self, is_of_the_kind: impl Fn(&Move) -> bool) -> Fit {
        if self.exchange.made.as_ref().is_some_and(&is_of_the_kind) {
            Fit::Contradicts
        } else {
            self.right_unless_all(is_of_the_kind)
        }
    }

    /// A program that is right, except that it never sees some kind of move.
    pub fn right_unless_all(&self, is_unseen: impl Fn(&Move) -> bool) -> Fit {
        self.right_unless(self.exchange.winning.spread().all(|won| is_unseen(&won)))
    }

    /// A program that looks among the legal moves for one to a position that it believes lost.
    pub fn aims_for(&self, seems_lost: impl Fn(&Position) -> bool) -> Fit {
        if self.left().is_some_and(|next| seems_lost(&next)) {
            return Fit::Predicts;
        }
        let (position, moves) = (self.position(), self.position().moves());
        let mut tried = moves.iter().take(MAX_MOVES_TRIED).chain(moves.spread());
        if !seems_lost(position) && tried.any(|legal| seems_lost(&position.after(&legal))) {
            Fit::Contradicts
        } else {
            Fit::AtALoss
        }
    }

    pub fn would_be_right(&self, meant: &Move) -> bool {
        let legal = self.position().legal(meant.clone());
        legal.is_some_and(|legal| self.is_lost() || self.exchange.winning.contains(&legal))
    }

    /// A program that chooses well, and means `meant` by what it prints.
    pub fn means(&self, meant: Option<Move>) -> Fit {
        match meant.is_some_and(|meant| self.would_be_right(&meant)) {
            false if self.is_lost() => Fit::AtALoss,
            is_right => is_right.into(),
        }
    }

    /// A program that is right whenever it can win, and when lost does what `fit` says.
    pub fn when_lost(&self, fit: impl Into<Fit>) -> Fit {
        if self.is_lost() {
            fit.into()
        } else {
            self.is_right().into()
        }
    }
}
