//! The coins on each stair, from the bottom. A move is a stair and how many go down from it.

use super::shrinking::{each_heap, halved};
use super::signature::{Meant, NoMove, losses, taken_from_one};
use super::{Charting, Layout, Meaning, Ranges, Signature, Typing};
use crate::error::Result;
use crate::games::space::{Extent, List};
use crate::games::typed_move::clues::Clues;
use crate::games::typed_move::leaving::leaving_exactly;
use crate::games::typed_move::tokens::Token;
use crate::games::typed_move::{Readings, Sentence};
use crate::games::{Game, HeapOrder, Move, Position, Space, State};

pub struct Stairs;

impl Layout for Stairs {
    fn name(&self) -> &'static str {
        "stairs"
    }

    fn move_ends_with_a_take(&self) -> bool {
        true
    }

    fn is_list_of_heaps(&self) -> bool {
        true
    }

    fn most_gathered(&self, position: &Position) -> u64 {
        position.state.iter().sum()
    }
}

impl Ranges for Stairs {
    fn list(&self, space: Space, _: &Game, list: &mut List) -> Result<()> {
        list.add_heaps(space, HeapOrder::Matters);
        Ok(())
    }

    fn longest_game(&self, space: Space, _: &Game) -> Result<u128> {
        Ok(space.most_coins() * u128::from(space.heap_counts().1 + 1) / 2)
    }

    fn smaller(&self, position: &Position) -> Vec<State> {
        fewer_coins(&position.state)
    }
}

impl Typing for Stairs {
    fn read(&self, position: &Position, text: &str) -> Readings {
        let stairs = position.heaps();
        let sentence = Sentence::read(position, text)?;
        if sentence.is_bare(2) {
            return Ok(vec![Move(sentence.numbers)]);
        }
        if sentence.lists_all {
            let highest = (1..)
                .zip(stairs.iter().zip(&sentence.numbers))
                .filter(|(_, (was, is))| was > is)
                .last();
            let moved = highest.map(|(stair, (was, is))| Move(vec![stair, was - is]));
            return Ok(leaving_exactly(position, moved, &sentence.numbers));
        }
        let (said, landing) = match sentence.tokens.as_slice() {
            [
                said @ ..,
                Token::Word("to"),
                Token::Word("heap" | "step"),
                Token::Number(landing),
            ] => (said, Some(landing)),
            all => (all, None),
        };
        let mut takes = Clues::gather(said)?.takes(stairs)?;
        takes.retain(|(stair, _)| landing.is_none_or(|&landing| landing == stair - 1));
        let takes = takes.into_iter();
        Ok(takes
            .map(|(stair, count)| Move(vec![stair, count]))
            .collect())
    }
}

impl Charting for Stairs {
    fn table(&self, game: &Game, numbers: &[u64], to: Option<u64>) -> Result<Option<Space>> {
        let extent = Extent::of(game, numbers, to)?;
        Ok(Some(
            Space::coins(0, extent.last_or(3)).in_heaps(extent.count, extent.count),
        ))
    }
}

impl Signature for Stairs {
    fn list_names(&self) -> &'static [&'static str] {
        &["stairs", "heaps"]
    }

    fn meanings(&self) -> &'static [Meaning] {
        &[
            Meaning::Move,
            Meaning::HeapTake,
            Meaning::TakeHeap,
            Meaning::Heaps,
        ]
    }

    fn places_in_a_move(&self) -> usize {
        1
    }

    fn leaving(&self, state: &[i64], after: &[i64]) -> Meant {
        match losses(state, after)[..] {
            [(below, gain), (stair, lost)]
                if below + 1 == stair && gain.checked_neg() == Some(lost) =>
            {
                Ok(vec![stair, lost])
            }
            [(2.., _)] => Err(NoMove::NothingBelow {
                after: after.into(),
            }),
            _ => taken_from_one(self, state, after),
        }
    }
}

pub fn fewer_coins(stairs: &[u64]) -> Vec<State> {
    let mut lines = vec![halved(stairs, 0)];
    // Dropping two at once keeps the odd stairs odd.
    lines.extend((2..=stairs.len()).map(|end| [&stairs[..end - 2], &stairs[end..]].concat()));
    lines.extend(each_heap(stairs, 0));
    lines
}
