//! Coins on different squares of a strip, in rising order. A move is from a square to a square.

use super::first_move::attempt;
use super::signature::{Meant, NoMove};
use super::{Charting, FirstMove, Layout, Meaning, Ranges, Signature, Typing};
use crate::error::{Result, invalid};
use crate::games::notation::MAX_NUMBERS;
use crate::games::space::{Extent, List, Span};
use crate::games::typed_move::leaving::leading_to;
use crate::games::typed_move::tokens::from_and_to;
use crate::games::typed_move::{Readings, Sentence};
use crate::games::{Game, Misread, Move, Position, Space, State, strip};
use crate::random::Random;

/// In a sum, `coins` is about heaps, so a strip has up to this many coins.
const MAX_COINS_IN_A_SUM: u64 = 3;

pub struct Squares;

impl Layout for Squares {
    fn name(&self) -> &'static str {
        "squares"
    }
}

impl Ranges for Squares {
    fn usable(&self, space: Space, _: &Game) -> Space {
        space.only_coins()
    }

    fn check(&self, space: Space, game: &Game) -> Result<()> {
        check_coins(space, strip::length(game)?)
    }

    fn in_sum(&self, _: Space, game: &Game) -> Result<Space> {
        Ok(few_coins(strip::length(game)?))
    }

    fn sample(&self, space: Space, game: &Game, random: &mut Random) -> Result<State> {
        let mut squares: State = (1..=strip::length(game)?).collect();
        random.shuffle(&mut squares);
        squares.truncate(space.coins.draw(random) as usize);
        Ok(squares)
    }

    fn list(&self, space: Space, game: &Game, list: &mut List) -> Result<()> {
        list_placings(space, strip::length(game)?, list);
        Ok(())
    }

    fn has_form(&self, space: Space, _: &Game, position: &Position) -> bool {
        space.coins.contains(position.state.len() as u64)
    }

    fn bounds(&self, _: Space, _: &[u64]) -> bool {
        true
    }

    fn widest(&self, space: Space, _: &Game) -> Result<usize> {
        Ok(space.coins.1 as usize)
    }

    fn longest_game(&self, _: Space, _: &Game) -> Result<u128> {
        Ok(0)
    }
}

impl Typing for Squares {
    fn read(&self, position: &Position, text: &str) -> Readings {
        let sentence = Sentence::read(position, text)?;
        let moves = position.moves();
        Ok(match from_and_to(&sentence.tokens) {
            Some((from, Some(to))) => vec![Move(vec![from, to])],
            Some((from, None)) => moves.iter().filter(|legal| legal.0[0] == from).collect(),
            None if sentence.lists_all => leading_to(position, moves.iter(), &sentence.numbers),
            None => return Err(Misread::Unreadable),
        })
    }
}

impl Charting for Squares {
    fn table(&self, game: &Game, numbers: &[u64], to: Option<u64>) -> Result<Option<Space>> {
        let count = Extent::of(game, numbers, to)?.count;
        if to.is_some() {
            invalid!(
                "a strip's table has every position, so it has no last pile; set `length=` instead"
            );
        }
        Ok(Some(Space::coins(count, count)))
    }

    fn shows_values(&self) -> bool {
        false
    }
}

impl Signature for Squares {
    fn list_names(&self) -> &'static [&'static str] {
        &["coins", "squares", "heaps"]
    }

    fn meanings(&self) -> &'static [Meaning] {
        use Meaning::{FromTo, HeapLeft, HeapTake, Heaps, TakeHeap};
        &[FromTo, HeapTake, TakeHeap, Heaps, HeapLeft]
    }

    fn taking(&self, state: &[i64], heap: i64, take: i64) -> Meant {
        moved_back(state, heap, take)
    }

    fn own_starter(&self, _: &Game) -> Option<&'static str> {
        Some("starters/layouts/squares.txt")
    }

    fn starter_can_return(&self, meaning: Meaning) -> bool {
        meaning == Meaning::FromTo
    }

    fn first_move(&self, game: &Game, search: &mut FirstMove) -> Result<()> {
        let (name, item) = (&search.name, search.item());
        let is_free = format!("{item} + 1 < {name}[index + 1]");
        let front = format!("{name}[COUNT - 1]");
        let has_room = format!("{front} < {}", strip::length(game)?);
        search.each = vec![attempt(
            &["index + 1 < COUNT", &is_free],
            &[&item, &format!("{item} + 1")],
        )];
        search.last = vec![attempt(&[&has_room], &[&front, &format!("{front} + 1")])];
        Ok(())
    }
}

pub fn check_coins(space: Space, length: u64) -> Result<()> {
    let most = length.min(MAX_NUMBERS as u64);
    if space.coins.0 == 0 || space.coins.1 > most {
        invalid!("`coins` counts the coins on the strip, from 1 to {most}");
    }
    Ok(())
}

pub fn few_coins(length: u64) -> Space {
    Space::coins(1, MAX_COINS_IN_A_SUM.min(length).max(1))
}

pub fn list_placings(space: Space, length: u64, list: &mut List) {
    for count in space.coins.0..=space.coins.1.min(length) {
        let spans = (1..=count).map(|nth| Span(nth, length - count + nth));
        list.add_every(&Vec::from_iter(spans), Some(1));
    }
}

/// A program may treat the squares as heaps, and "take" from the coin with this number.
pub fn moved_back(squares: &[i64], coin: i64, steps: i64) -> Meant {
    match (1..).zip(squares).find(|(number, _)| *number == coin) {
        Some((_, &from)) => Ok(vec![from, from.saturating_sub(steps)]),
        None => Err(NoMove::NoCoin { coin }),
    }
}
