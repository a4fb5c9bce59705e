//! What the games that split their heaps share. A move is `heap take part`: it takes `take` from
//! that heap, and leaves a piece of `part` and a piece of whatever remains.

use serde::Serialize;

use super::working::Source;
use super::{Valued, hurdles};
use crate::error::{Error, Result};
use crate::games::values::Sequence;
use crate::games::{
    Board, Difficulty, Ending, Formulas, Game, Hurdle, Method, Move, MoveSet, Piece, Rules, Space,
    State, Teaching, total,
};
use crate::refusals::worded;
use crate::text::join;

/// The most splits that are tried in listing a position's winning moves.
const MAX_SPLITS_TRIED: u64 = 10_000_000;
/// A position with no more than this in all can be played out by hand.
const SMALL_TOTAL: u128 = 10;

/// What a move may do to one heap.
pub trait Splitting {
    /// Pins stand in a row, so a move and its mirror image are two. Coins lie in a heap, and a
    /// move names the smaller piece.
    const PIECE: Piece;
    const SOURCE: Source<'static> = Source::Table;

    /// The notation after the heaps, with a space before it.
    fn arguments(&self) -> String {
        String::new()
    }

    fn sequence(&self) -> Option<&Sequence> {
        None
    }

    fn add_moves(&self, number: u64, heap: u64, moves: &mut MoveSet);

    /// Refuses heaps whose values are out of reach.
    fn valued<'a>(&self, heaps: &'a [u64]) -> Result<Valued<'a>>;

    /// Adds the moves that leave, of heap `number`, pieces whose values have the nim-sum `aim`.
    fn add_moves_to(&self, valued: &Valued, number: u64, aim: u64, moves: &mut MoveSet);

    /// How many splits [`Splitting::add_moves_to`] tries.
    fn splits_tried(&self, valued: &Valued, heap: u64) -> u64;
}

#[derive(Serialize)]
pub struct Rows<S>(pub S);

pub fn question_spaces(difficulty: Difficulty, game: &Game) -> Result<Vec<Space>> {
    // Misère play is searched, and by the pupil too.
    let (two, three) = match game.ending {
        Ending::Normal => (14, 12),
        Ending::Misere => (9, 6),
    };
    Ok(vec![match difficulty {
        Difficulty::Easy => Space::coins(1, 10).in_heaps(1, 2),
        Difficulty::Medium => Space::coins(2, two).in_heaps(2, 2),
        Difficulty::Hard => Space::coins(2, three).in_heaps(3, 3),
    }])
}

/// What a legal move leaves of its heap, from left to right.
fn pieces(heaps: &[u64], legal: &[u64]) -> Vec<u64> {
    let rest = heaps[legal[0] as usize - 1] - legal[1];
    let pieces = [legal[2], rest - legal[2]].into_iter();
    pieces.filter(|&piece| piece > 0).collect()
}

impl<S: Splitting> Rules for Rows<S> {
    fn arguments(&self, heaps: &[u64]) -> String {
        join(heaps, " ") + &self.0.arguments()
    }

    fn moves(&self, heaps: &[u64]) -> MoveSet {
        let mut moves = MoveSet::default();
        for (number, &heap) in (1..).zip(heaps) {
            self.0.add_moves(number, heap, &mut moves);
        }
        moves
    }

    fn respell(&self, heaps: &[u64], given: Move) -> Move {
        let smaller_first = || {
            let &[number, take, part] = given.numbers() else {
                return None;
            };
            let heap = heaps.get(usize::try_from(number).ok()?.checked_sub(1)?)?;
            let other = heap.checked_sub(take)?.checked_sub(part)?;
            Some(Move(vec![number, take, part.min(other)]))
        };
        let respelt = smaller_first().filter(|_| S::PIECE == Piece::Coin);
        respelt.unwrap_or(given)
    }

    fn after(&self, heaps: &[u64], legal: &[u64]) -> State {
        let place = legal[0] as usize - 1;
        let left = [&heaps[..place], &pieces(heaps, legal), &heaps[place + 1..]].concat();
        // A line of the protocol is never empty.
        if left.is_empty() { vec![0] } else { left }
    }

    fn board(&self, heaps: &[u64]) -> Board {
        Board::Rows {
            rows: heaps.to_vec(),
            piece: S::PIECE,
        }
    }

    fn order_matters(&self) -> bool {
        false
    }
}

impl<S: Splitting> Formulas for Rows<S> {
    fn sequence(&self) -> Option<&Sequence> {
        self.0.sequence()
    }

    fn check_reach(&self, heaps: &[u64]) -> Result<()> {
        self.0.valued(heaps)?;
        if self.splits_tried(heaps) > MAX_SPLITS_TRIED {
            return Err(Error::TooLarge(worded!(
                "too-many-splits",
                most = MAX_SPLITS_TRIED
            )));
        }
        Ok(())
    }

    fn splits_tried(&self, heaps: &[u64]) -> u64 {
        self.0.valued(heaps).map_or(0, |valued| {
            heaps
                .iter()
                .map(|&heap| self.0.splits_tried(&valued, heap))
                .sum()
        })
    }

    fn grundy(&self, heaps: &[u64]) -> Option<u64> {
        Some(self.0.valued(heaps).ok()?.grundy())
    }

    fn moves_to(&self, heaps: &[u64], wanted: u64) -> Option<MoveSet> {
        let valued = self.0.valued(heaps).ok()?;
        let mut moves = MoveSet::default();
        for (number, _, aim) in valued.aims(wanted) {
            self.0.add_moves_to(&valued, number, aim, &mut moves);
        }
        Some(moves)
    }

    fn in_order(&self, moves: MoveSet) -> MoveSet {
        moves.sorted_if_few()
    }
}

impl<S: Splitting> Teaching for Rows<S> {
    fn method(&self, heaps: &[u64], ending: Ending) -> Option<Method> {
        let winning = self.in_order(self.winning_moves(heaps, ending)?);
        let valued = self.0.valued(heaps).ok()?;
        Some(valued.method(S::SOURCE, &winning, |won| pieces(heaps, &won.0)))
    }

    fn hurdles(&self, heaps: &[u64], ending: Ending, winning: &MoveSet) -> Vec<Hurdle> {
        let valued = self.0.valued(heaps).ok();
        let valued = valued.filter(|_| ending == Ending::Normal);
        hurdles(heaps, total(heaps) <= SMALL_TOTAL, valued, winning)
    }
}
