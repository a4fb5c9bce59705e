//! Rows of squares, none longer than the one above. A move is a row and a column.

use super::first_move::attempt;
use super::{Charting, FirstMove, Layout, Ranges, Signature, Typing};
use crate::error::{Result, invalid};
use crate::games::space::{Extent, List, Span};
use crate::games::typed_move::tokens::{Token, lists_what_is_left};
use crate::games::typed_move::{Readings, Sentence};
use crate::games::{Game, HeapOrder, Misread, Move, Position, Space, State};
use crate::random::Random;

/// Past this, the game is too large to search, so a bite is not looked for by what it leaves.
const MAX_BITES_TRIED: usize = 10_000;

pub struct Bar;

impl Layout for Bar {
    fn name(&self) -> &'static str {
        "bar"
    }
}

impl Ranges for Bar {
    fn check(&self, space: Space, _: &Game) -> Result<()> {
        if space.coins.0 == 0 {
            invalid!("`coins` counts the squares of a row, from 1");
        }
        Ok(())
    }

    fn in_sum(&self, space: Space, _: &Game) -> Result<Space> {
        // One row would be a heap of Nim.
        let Span(fewest, most) = space.heaps.unwrap_or(Span(2, 2));
        Ok(Space::coins(space.coins.0.max(1), space.coins.1.max(1)).in_heaps(fewest, most))
    }

    fn sample(&self, space: Space, _: &Game, random: &mut Random) -> Result<State> {
        let mut rows = space.draw_heaps(random);
        rows.sort_unstable_by(|one, other| other.cmp(one));
        Ok(rows)
    }

    fn list(&self, space: Space, _: &Game, list: &mut List) -> Result<()> {
        list.add_heaps(space, HeapOrder::Ignored);
        list.lines.iter_mut().for_each(|rows| rows.reverse());
        list.lines.sort_unstable();
        Ok(())
    }

    fn has_form(&self, space: Space, _: &Game, position: &Position) -> bool {
        position.state.len() as u64 <= space.heap_counts().1
    }

    fn tiny(&self, space: Space) -> Space {
        Space::coins(1, space.coins.1.min(4)).in_heaps(1, space.heap_counts().1.min(3))
    }
}

impl Typing for Bar {
    fn read(&self, position: &Position, text: &str) -> Readings {
        use Token::{Number, Ordinal, Word};
        let Sentence {
            mut tokens,
            numbers,
            ..
        } = Sentence::read(position, text)?;
        if matches!(tokens[..], [Word(_), Number(_), ..]) && lists_what_is_left(&tokens) {
            let left = Vec::from_iter(numbers.into_iter().filter(|&row| row > 0));
            let moves = position.moves();
            let bites = moves.iter().take(MAX_BITES_TRIED);
            return Ok(bites
                .filter(|bite| position.after(bite).state == left)
                .collect());
        }
        tokens.retain(|token| !matches!(token, Word("take" | "square" | "in" | "of" | "from")));
        let bite = match tokens[..] {
            [Number(row), Number(column)]
            | [Word("row"), Number(row), Word("column"), Number(column)]
            | [Word("column"), Number(column), Word("row"), Number(row)]
            | [Ordinal(row), Word("row"), Ordinal(column), Word("column")]
            | [Ordinal(column), Word("column"), Ordinal(row), Word("row")] => {
                Move(vec![row, column])
            }
            _ if numbers.len() > 2 && numbers.len() == tokens.len() => return Ok(Vec::new()),
            _ => return Err(Misread::Unreadable),
        };
        // Two numbers are always a bite: `1 1` is the poison, and not the rows that are left.
        Ok(vec![position.legal(bite).ok_or(Misread::Illegal)?])
    }

    fn spellings(&self, _: &Position, legal: &Move) -> Vec<String> {
        let (row, column) = (legal.0[0], legal.0[1]);
        vec![
            legal.to_string(),
            format!("row {row} column {column}"),
            format!("row {row}, column {column}"),
        ]
    }
}

impl Charting for Bar {
    fn table(&self, game: &Game, numbers: &[u64], to: Option<u64>) -> Result<Option<Space>> {
        let extent = Extent::of(game, numbers, to)?;
        Ok(Some(
            Space::coins(1, extent.last_or(4).max(1)).in_heaps(1, extent.count),
        ))
    }
}

impl Signature for Bar {
    fn list_names(&self) -> &'static [&'static str] {
        &["rows"]
    }

    fn places_in_a_move(&self) -> usize {
        2
    }

    fn first_move(&self, _: &Game, search: &mut FirstMove) -> Result<()> {
        // The first square of row 2, or else the second of row 1.
        let [first, second] = if search.heap == "index" {
            ["0", "1"]
        } else {
            ["1", "2"]
        };
        let is_long = format!("{}[0] > 1", search.name);
        search.last = vec![
            attempt(&["COUNT > 1"], &[second, first]),
            attempt(&[&is_long], &[first, second]),
        ];
        Ok(())
    }
}
