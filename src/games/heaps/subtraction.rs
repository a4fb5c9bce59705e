//! Subtraction games: take from one heap a number that is in the set.

use std::sync::Arc;

use serde::Serialize;

use super::working::Source;
use super::{Valued, hurdles};
use crate::error::{Error, Result};
use crate::games::family::powers_of_two_and_ten;
use crate::games::nim::Nim;
use crate::games::numbers::number_list;
use crate::games::values::{Period, Proof, Recipe, Sequence};
use crate::games::{
    Board, Difficulty, Ending, Family, Formulas, Game, Hurdle, Method, MoveSet, Rules, Space,
    State, Teaching, layouts,
};
use crate::refusals::{refuse, worded};
use crate::text::join;

pub static FAMILY: Family = Family {
    name: "subtraction",
    keys: &["set"],
    example: "subtraction 20 set=1,3,4",
    start: |game, heaps| Ok((Arc::new(Subtraction::read(game)?), heaps.to_vec())),
    layout: &layouts::Heaps,
    question_spaces,
    landmarks: powers_of_two_and_ten,
    own_figures: &["reach"],
    ..Family::USUAL
};

const MAX_SET_SIZE: usize = 100;
const MAX_TAKE: u64 = 100_000;
/// The heaps whose outcomes are searched for a period of misère play.
const MISERE_HEAPS: u64 = 10_000;

#[derive(Serialize)]
struct Subtraction {
    #[serde(rename = "set")]
    takes: Vec<u64>,
    #[serde(skip)]
    sequence: Arc<Sequence>,
}

fn question_spaces(difficulty: Difficulty, game: &Game) -> Result<Vec<Space>> {
    let small = Subtraction::read(game)?.largest_small_heap();
    Ok(match difficulty {
        Difficulty::Easy => vec![Space::coins(2, small)],
        Difficulty::Medium => vec![
            Space::coins(small, 2 * small),
            Space::coins(2, small).in_heaps(2, 2),
        ],
        Difficulty::Hard => vec![Space::coins(2, small).in_heaps(2, 3)],
    })
}

impl Subtraction {
    fn read(game: &Game) -> Result<Self> {
        let Some(list) = game.setting("set") else {
            refuse!("no-set");
        };
        let list = list.trim_matches(['{', '}', '[', ']']);
        let mut takes = number_list(list, MAX_TAKE).map_err(|error| error.at("`set=`"))?;
        takes.sort_unstable();
        takes.dedup();
        match takes.first() {
            None => refuse!("empty-set"),
            Some(0) => refuse!("zero-in-set"),
            _ if takes.len() > MAX_SET_SIZE => Err(Error::TooLarge(worded!(
                "set-too-large",
                most = MAX_SET_SIZE
            ))),
            _ => Ok(Self {
                sequence: Sequence::of(Recipe::Subtraction(takes.clone())),
                takes,
            }),
        }
    }

    /// Up to here a pupil can label every heap by hand.
    fn largest_small_heap(&self) -> u64 {
        self.takes.last().map_or(0, |take| 2 * take).max(18)
    }

    fn takes_from(&self, heap: u64) -> impl Iterator<Item = u64> {
        let takes = self.takes.iter().copied();
        takes.take_while(move |&take| take <= heap)
    }
}

impl Rules for Subtraction {
    fn arguments(&self, heaps: &[u64]) -> String {
        format!("{} set={}", join(heaps, " "), join(&self.takes, ","))
    }

    fn moves(&self, heaps: &[u64]) -> MoveSet {
        let mut moves = MoveSet::default();
        for (number, &heap) in (1..).zip(heaps) {
            for take in self.takes_from(heap) {
                moves.add(&[number, take]);
            }
        }
        moves
    }

    fn after(&self, heaps: &[u64], legal: &[u64]) -> State {
        Nim.after(heaps, legal)
    }

    fn board(&self, heaps: &[u64]) -> Board {
        Nim.board(heaps)
    }

    fn order_matters(&self) -> bool {
        false
    }
}

impl Formulas for Subtraction {
    fn sequence(&self) -> Option<&Sequence> {
        Some(&self.sequence)
    }

    fn check_reach(&self, heaps: &[u64]) -> Result<()> {
        Valued::by_table(&self.sequence, heaps).map(drop)
    }

    fn grundy(&self, heaps: &[u64]) -> Option<u64> {
        Some(Valued::by_table(&self.sequence, heaps).ok()?.grundy())
    }

    fn moves_to(&self, heaps: &[u64], wanted: u64) -> Option<MoveSet> {
        let valued = Valued::by_table(&self.sequence, heaps).ok()?;
        let mut moves = MoveSet::default();
        for (number, heap, aim) in valued.aims(wanted) {
            for take in self.takes_from(heap) {
                if (valued.value)(heap - take) == aim {
                    moves.add(&[number, take]);
                }
            }
        }
        Some(moves)
    }

    fn misere_period(&self, _: &[u64]) -> Option<Period> {
        let mut wins: Vec<u32> = Vec::new();
        for heap in 0..MISERE_HEAPS {
            let options = self.takes_from(heap).map(|take| (heap - take) as usize);
            let worst = options.map(|left| wins[left]).min();
            wins.push(u32::from(worst != Some(1)));
        }
        Period::proved_by(&wins, Proof::Window, *self.takes.last()?)
    }
}

impl Teaching for Subtraction {
    fn method(&self, heaps: &[u64], ending: Ending) -> Option<Method> {
        let winning = self.winning_moves(heaps, ending)?;
        let valued = Valued::by_table(&self.sequence, heaps).ok()?;
        Some(valued.method(Source::Takes(&self.takes), &winning, |won| {
            vec![heaps[won.0[0] as usize - 1] - won.0[1]]
        }))
    }

    fn hurdles(&self, heaps: &[u64], ending: Ending, winning: &MoveSet) -> Vec<Hurdle> {
        let is_small = matches!(heaps, &[heap] if heap <= self.largest_small_heap());
        let valued = Valued::by_table(&self.sequence, heaps)
            .ok()
            .filter(|_| ending == Ending::Normal);
        hurdles(heaps, is_small, valued, winning)
    }
}
