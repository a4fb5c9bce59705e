//! Coins on a strip with no far end, which slide toward square 1.

use super::first_move::attempt;
use super::shrinking::{after_a_move, without};
use super::signature::Meant;
use super::squares::{check_coins, few_coins, list_placings, moved_back};
use super::stairs::fewer_coins;
use super::{Charting, FirstMove, Layout, Meaning, Ranges, Signature, Typing};
use crate::error::Result;
use crate::games::space::{Extent, List, Span};
use crate::games::typed_move::leaving::{leaving_exactly, sorted};
use crate::games::typed_move::tokens::from_and_to;
use crate::games::typed_move::{Readings, Sentence};
use crate::games::{Game, Misread, Move, Position, Space, State};
use crate::random::Random;

const USUAL_SQUARES: u64 = 15;

pub struct Slide;

impl Layout for Slide {
    fn name(&self) -> &'static str {
        "slide"
    }
}

impl Ranges for Slide {
    fn usable(&self, space: Space, _: &Game) -> Space {
        Space {
            squares: space.squares,
            ..space.only_coins()
        }
    }

    fn check(&self, space: Space, _: &Game) -> Result<()> {
        check_coins(space, last_square(space))
    }

    fn in_sum(&self, space: Space, _: &Game) -> Result<Space> {
        Ok(Space {
            squares: space.squares,
            ..few_coins(last_square(space))
        })
    }

    fn sample(&self, space: Space, _: &Game, random: &mut Random) -> Result<State> {
        let count = space.coins.draw(random);
        let free = last_square(space).saturating_sub(count);
        let mut ahead: State = (0..count).map(|_| Span(0, free).draw(random)).collect();
        ahead.sort_unstable();
        Ok((1..).zip(ahead).map(|(nth, empty)| nth + empty).collect())
    }

    fn list(&self, space: Space, _: &Game, list: &mut List) -> Result<()> {
        list_placings(space, last_square(space), list);
        Ok(())
    }

    fn has_form(&self, space: Space, _: &Game, position: &Position) -> bool {
        space.coins.contains(position.state.len() as u64)
    }

    fn bounds(&self, space: Space, state: &[u64]) -> bool {
        state.iter().all(|&square| square <= last_square(space))
    }

    fn widest(&self, space: Space, _: &Game) -> Result<usize> {
        Ok(space.coins.1 as usize)
    }

    fn longest_game(&self, space: Space, _: &Game) -> Result<u128> {
        Ok(u128::from(space.coins.1) * u128::from(last_square(space)))
    }

    fn smaller(&self, position: &Position) -> Vec<State> {
        let coins = &position.state;
        let neighbours = coins.iter().zip([0].iter().chain(coins));
        let gaps: State = neighbours.map(|(coin, before)| coin - before - 1).collect();
        let squares = |gaps: State| {
            let mut square = 0;
            gaps.iter()
                .map(|gap| {
                    square += gap + 1;
                    square
                })
                .collect()
        };
        // Narrowing a gap brings along the coins behind it, and so keeps the other gaps.
        let narrowed = fewer_coins(&gaps).into_iter().map(squares);
        narrowed
            .chain((0..coins.len()).map(|place| without(coins, place)))
            .chain(after_a_move(position))
            .collect()
    }
}

impl Typing for Slide {
    fn read(&self, position: &Position, text: &str) -> Readings {
        let coins = &position.state;
        let sentence = Sentence::read(position, text)?;
        if sentence.lists_all && !sentence.is_bare(2) {
            let left = sorted(&sentence.numbers);
            let moved = coins.iter().zip(&left).find(|(was, is)| was != is);
            let moved = moved.map(|(was, is)| Move(vec![*was, *is]));
            Ok(leaving_exactly(position, moved, &left))
        } else if let Some((from, Some(to))) = from_and_to(&sentence.tokens) {
            Ok(vec![Move(vec![from, to])])
        } else {
            Err(Misread::Unreadable)
        }
    }
}

impl Charting for Slide {
    fn table(&self, game: &Game, numbers: &[u64], to: Option<u64>) -> Result<Option<Space>> {
        let extent = Extent::of(game, numbers, to)?;
        Ok(Some(
            Space::coins(extent.count, extent.count).on_squares(extent.last_or(8)),
        ))
    }
}

impl Signature for Slide {
    fn list_names(&self) -> &'static [&'static str] {
        &["coins", "squares", "heaps"]
    }

    fn meanings(&self) -> &'static [Meaning] {
        use Meaning::{FromTo, HeapLeft, HeapTake, Heaps, Move, TakeHeap};
        &[Move, FromTo, HeapTake, TakeHeap, Heaps, HeapLeft]
    }

    fn taking(&self, state: &[i64], heap: i64, take: i64) -> Meant {
        moved_back(state, heap, take)
    }

    fn starter_can_return(&self, meaning: Meaning) -> bool {
        matches!(meaning, Meaning::Move | Meaning::FromTo)
    }

    fn first_move(&self, _: &Game, search: &mut FirstMove) -> Result<()> {
        let item = search.item();
        let is_free = format!("{item} > index + 1");
        search.each = vec![attempt(&[&is_free], &[&item, &format!("{item} - 1")])];
        Ok(())
    }
}

fn last_square(space: Space) -> u64 {
    space.squares.unwrap_or(USUAL_SQUARES)
}
