//! Two heaps, seen as a queen on a board. A move is how many to take from each.

use super::first_move::attempt;
use super::shrinking::{halved, lowered, sizes_below};
use super::signature::Meant;
use super::{Charting, FirstMove, Layout, Meaning, Ranges, Signature, Typing};
use crate::error::Result;
use crate::games::space::{Extent, List};
use crate::games::typed_move::clues::Clues;
use crate::games::typed_move::tokens::Token;
use crate::games::typed_move::{Readings, Sentence};
use crate::games::{Arrangement, Game, Misread, Move, Position, Space, State, Variable};
use crate::random::Random;
use crate::text::join;

pub struct Pair;

impl Layout for Pair {
    fn name(&self) -> &'static str {
        "pair"
    }

    fn counts_coins(&self) -> bool {
        true
    }
}

impl Ranges for Pair {
    fn usable(&self, space: Space, _: &Game) -> Space {
        space.only_coins()
    }

    fn sample(&self, space: Space, _: &Game, random: &mut Random) -> Result<State> {
        Ok(space.in_heaps(2, 2).draw_heaps(random))
    }

    fn list(&self, space: Space, _: &Game, list: &mut List) -> Result<()> {
        list.add_heaps(space.in_heaps(2, 2), list.order);
        Ok(())
    }

    fn has_form(&self, _: Space, _: &Game, _: &Position) -> bool {
        true
    }

    fn widest(&self, _: Space, _: &Game) -> Result<usize> {
        Ok(2)
    }

    fn longest_game(&self, space: Space, _: &Game) -> Result<u128> {
        Ok(space.in_heaps(2, 2).most_coins())
    }

    fn smaller(&self, position: &Position) -> Vec<State> {
        let heaps = &position.state;
        let smaller = heaps[0].min(heaps[1]);
        let mut lines = vec![halved(heaps, 0)];
        let along_diagonal = |size| vec![heaps[0] - smaller + size, heaps[1] - smaller + size];
        lines.extend(sizes_below(smaller).map(along_diagonal));
        lines.extend((0..2).flat_map(|place| lowered(heaps, place, 0)));
        lines
    }
}

impl Typing for Pair {
    fn read(&self, position: &Position, text: &str) -> Readings {
        let heaps = position.heaps();
        let sentence = Sentence::read(position, text)?;
        if sentence.is_bare(2) {
            return Ok(vec![Move(sentence.numbers)]);
        }
        use Token::{Number, Word};
        let verbs = sentence
            .tokens
            .iter()
            .take_while(|token| matches!(token, Word("take" | "move")));
        let said = &sentence.tokens[verbs.count()..];
        let to_both = |[one, other]: [u64; 2]| {
            Some(Move(vec![
                heaps[0].checked_sub(one)?,
                heaps[1].checked_sub(other)?,
            ]))
        };
        let is_here = |one, other| {
            [[one, other], [other, one]]
                .iter()
                .any(|pair| pair == heaps)
        };
        let leaving = |one, other| {
            Vec::from_iter([[one, other], [other, one]].into_iter().filter_map(to_both))
        };
        Ok(match *said {
            [Number(take), Word("from"), Word("both"), ref rest @ ..]
            | [Number(take), Word("both"), ref rest @ ..] => match *rest {
                [] | [Word("heap" | "heaps")] => vec![Move(vec![take, take])],
                [Word("leave"), Number(one), Number(other)]
                | [
                    Word("heap" | "heaps"),
                    Word("leave"),
                    Number(one),
                    Number(other),
                ] if is_here(one.saturating_add(take), other.saturating_add(take)) => {
                    vec![Move(vec![take, take])]
                }
                _ => return Err(Misread::Unreadable),
            },
            [Word("to" | "leave" | "make"), Number(one), Number(other)]
            | [
                Word("leave"),
                Word("heaps"),
                Word("of"),
                Number(one),
                Number(other),
            ] => leaving(one, other),
            [
                Number(was),
                Number(other_was),
                Word("to"),
                Number(one),
                Number(other),
            ]
            | [
                Word("from"),
                Number(was),
                Number(other_was),
                Word("to"),
                Number(one),
                Number(other),
            ] if is_here(was, other_was) => leaving(one, other),
            _ => {
                let from_one = |(heap, take)| {
                    Move(if heap == 1 {
                        vec![take, 0]
                    } else {
                        vec![0, take]
                    })
                };
                let takes = Clues::gather(&sentence.tokens)?.takes(heaps)?;
                takes.into_iter().map(from_one).collect()
            }
        })
    }
}

impl Charting for Pair {
    fn table(&self, game: &Game, numbers: &[u64], to: Option<u64>) -> Result<Option<Space>> {
        Ok(Some(Space::coins(
            0,
            Extent::of(game, numbers, to)?.last_or(10),
        )))
    }

    fn cell_label(&self, position: &Position) -> String {
        format!("({})", join(&position.state, ", "))
    }

    fn arrangement(&self, _: &Position) -> Result<Arrangement> {
        Ok(Arrangement::Grid)
    }
}

impl Signature for Pair {
    fn list_names(&self) -> &'static [&'static str] {
        &["heaps"]
    }

    fn number_names(&self) -> &'static [(&'static str, Variable)] {
        &[("first", Variable::Part(0)), ("second", Variable::Part(1))]
    }

    fn meanings(&self) -> &'static [Meaning] {
        &[Meaning::Move, Meaning::Heaps]
    }

    fn leaving(&self, state: &[i64], after: &[i64]) -> Meant {
        let pairs = state.iter().zip(after);
        Ok(pairs.map(|(old, new)| old.saturating_sub(*new)).collect())
    }

    fn first_move(&self, _: &Game, search: &mut FirstMove) -> Result<()> {
        search.last = vec![
            attempt(&[&search.is_filled(0)], &["1", "0"]),
            attempt(&[&search.is_filled(1)], &["0", "1"]),
        ];
        Ok(())
    }
}
