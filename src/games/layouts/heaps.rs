//! Any number of heaps. A move is a heap and how many to take from it.

use super::first_move::{attempt, by_size};
use super::shrinking::smaller_heaps;
use super::{Charting, FirstMove, Layout, Meaning, Ranges, Signature, Typing};
use crate::error::Result;
use crate::games::typed_move::clues::Clues;
use crate::games::typed_move::leaving::leading_to;
use crate::games::typed_move::{Readings, Sentence};
use crate::games::values::Recipe;
use crate::games::{Game, Move, Position, State, total};

pub struct Heaps;

impl Layout for Heaps {
    fn name(&self) -> &'static str {
        "heaps"
    }

    fn is_list_of_heaps(&self) -> bool {
        true
    }

    fn is_plain_heaps(&self) -> bool {
        true
    }
}

impl Ranges for Heaps {
    fn smaller(&self, position: &Position) -> Vec<State> {
        smaller_heaps(&position.state, 0)
    }
}

impl Typing for Heaps {
    fn read(&self, position: &Position, text: &str) -> Readings {
        let heaps = position.heaps();
        let sentence = Sentence::read(position, text)?;
        if sentence.is_bare(2) {
            return Ok(vec![Move(sentence.numbers)]);
        }
        if sentence.lists_all && heaps.len() > 1 {
            return Ok(heaps_leading_to(position, &sentence.numbers));
        }
        let takes = Clues::gather(&sentence.tokens)?.takes(heaps)?.into_iter();
        Ok(takes.map(|(heap, take)| Move(vec![heap, take])).collect())
    }

    fn spellings(&self, position: &Position, legal: &Move) -> Vec<String> {
        match position.heaps() {
            [_] => vec![legal.0[1].to_string()],
            _ => Vec::new(),
        }
    }
}

impl Charting for Heaps {}

impl Signature for Heaps {
    fn list_names(&self) -> &'static [&'static str] {
        &["heaps"]
    }

    fn meanings(&self) -> &'static [Meaning] {
        use Meaning::{HeapLeft, HeapTake, Heaps, Left, LeftHeap, Move, Take, TakeHeap};
        &[
            HeapTake, TakeHeap, Heaps, Move, HeapLeft, LeftHeap, Take, Left,
        ]
    }

    fn places_in_a_move(&self) -> usize {
        1
    }

    fn own_starter(&self, game: &Game) -> Option<&'static str> {
        // It takes 1, which a subtraction game may not allow.
        game.setting("set")
            .is_none()
            .then_some("starters/layouts/heaps.txt")
    }

    fn starter_can_return(&self, meaning: Meaning) -> bool {
        use Meaning::{HeapLeft, HeapTake, Heaps, TakeHeap};
        matches!(meaning, HeapTake | TakeHeap | Heaps | HeapLeft)
    }

    fn first_move(&self, game: &Game, search: &mut FirstMove) -> Result<()> {
        let position = game.position(&[1])?;
        let Some(Recipe::Subtraction(takes)) = position.rules.recipe() else {
            return by_size(game, search);
        };
        let least = format!("TAKES{}[0]", search.suffix);
        let is_enough = format!("{} >= {least}", search.item());
        search.each = vec![attempt(&[&is_enough], &[search.heap, &least])];
        search.takes = Some(takes.clone());
        Ok(())
    }
}

fn heaps_leading_to(position: &Position, left: &[u64]) -> Vec<Move> {
    let taken = position.size().checked_sub(total(left));
    let Some(taken) = taken.and_then(|taken| u64::try_from(taken).ok()) else {
        return Vec::new();
    };
    let legal = position.moves();
    let moves = (1..=left.len() as u64).map(|heap| Move(vec![heap, taken]));
    leading_to(
        position,
        moves.filter(|candidate| legal.contains(candidate)),
        left,
    )
}
