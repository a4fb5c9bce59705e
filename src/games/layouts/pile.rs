//! One pile, and in some games the most that may be taken from it.

use super::first_move::attempt;
use super::shrinking::{halved, lowered};
use super::signature::Meant;
use super::{Charting, FirstMove, Layout, Meaning, Ranges, Signature, Typing};
use crate::error::Result;
use crate::games::space::{List, Span};
use crate::games::typed_move::clues::Clues;
use crate::games::typed_move::{Readings, Sentence};
use crate::games::{Game, Move, Position, Space, State, Variable};
use crate::random::Random;

pub struct Pile(pub Limit);

/// Where the most that may be taken comes from.
#[derive(PartialEq)]
pub enum Limit {
    /// It follows from the pile, which is the whole state.
    Implied,
    Max,
    TwiceLastTake,
}

impl Layout for Pile {
    fn name(&self) -> &'static str {
        if self.0 == Limit::Implied {
            "pile"
        } else {
            "limited-pile"
        }
    }

    fn is_pile(&self) -> bool {
        true
    }

    fn limit_key(&self) -> Option<&'static str> {
        match self.0 {
            Limit::Implied => None,
            Limit::Max => Some("max"),
            Limit::TwiceLastTake => Some("limit"),
        }
    }
}

impl Ranges for Pile {
    fn usable(&self, space: Space, game: &Game) -> Space {
        Space {
            max: space.limit_span(game),
            ..space.only_coins()
        }
    }

    fn sample(&self, space: Space, game: &Game, random: &mut Random) -> Result<State> {
        Ok(spans(space, game)
            .iter()
            .map(|span| span.draw(random))
            .collect())
    }

    fn list(&self, space: Space, game: &Game, list: &mut List) -> Result<()> {
        list.add_every(&spans(space, game), None);
        Ok(())
    }

    fn has_form(&self, space: Space, game: &Game, position: &Position) -> bool {
        let state = &position.state;
        match space.limit_span(game) {
            Some(span) => span.contains(state[1]),
            None => game
                .position(&state[..1])
                .is_ok_and(|usual| usual.state == *state),
        }
    }

    fn bounds(&self, space: Space, state: &[u64]) -> bool {
        let limits = state.get(1).zip(space.max);
        state[0] <= space.coins.1 && limits.is_none_or(|(&limit, span)| limit <= span.1)
    }

    fn widest(&self, _: Space, _: &Game) -> Result<usize> {
        Ok(1)
    }

    fn longest_game(&self, space: Space, _: &Game) -> Result<u128> {
        Ok(space.coins.1.into())
    }

    fn smaller(&self, position: &Position) -> Vec<State> {
        let state = &position.state;
        let mut lines = vec![halved(state, 0)];
        for line in lowered(state, 0, 0) {
            // Without its limit, a line is the opening of a game.
            let opening = self.limit_key().map(|_| vec![line[0]]);
            lines.extend([line].into_iter().chain(opening));
        }
        lines.extend((1..state.len()).flat_map(|place| lowered(state, place, 0)));
        lines
    }
}

impl Typing for Pile {
    fn read(&self, position: &Position, text: &str) -> Readings {
        let sentence = Sentence::read(position, text)?;
        if sentence.is_bare(1) {
            return Ok(vec![Move(sentence.numbers)]);
        }
        let takes = Clues::gather(&sentence.tokens)?
            .takes(position.heaps())?
            .into_iter();
        Ok(takes.map(|(_, take)| Move(vec![take])).collect())
    }
}

impl Charting for Pile {}

impl Signature for Pile {
    fn list_names(&self) -> &'static [&'static str] {
        &[]
    }

    fn number_names(&self) -> &'static [(&'static str, Variable)] {
        use Variable::{HalfLimit, LargestTake, Part};
        match self.0 {
            Limit::Implied => &[
                ("coins", Part(0)),
                ("max", LargestTake),
                ("limit", LargestTake),
            ],
            Limit::Max => &[("coins", Part(0)), ("max", Part(1)), ("limit", Part(1))],
            Limit::TwiceLastTake => &[
                ("coins", Part(0)),
                ("max", Part(1)),
                ("limit", Part(1)),
                ("max/2", HalfLimit),
                ("limit/2", HalfLimit),
            ],
        }
    }

    fn meanings(&self) -> &'static [Meaning] {
        &[Meaning::Take, Meaning::Left]
    }

    fn move_widths(&self, _: &Game) -> Vec<usize> {
        vec![1]
    }

    fn taking(&self, _: &[i64], _: i64, take: i64) -> Meant {
        Ok(vec![take])
    }

    fn own_starter(&self, _: &Game) -> Option<&'static str> {
        Some("starters/layouts/pile.txt")
    }

    fn starter_can_return(&self, meaning: Meaning) -> bool {
        self.meanings().contains(&meaning)
    }

    fn first_move(&self, _: &Game, search: &mut FirstMove) -> Result<()> {
        let (has_coins, may_take) = (search.is_filled(0), search.is_filled(1));
        search.last = vec![match self.0 {
            Limit::Implied => attempt(&[&has_coins], &["1"]),
            _ => attempt(&[&has_coins, &may_take], &["1"]),
        }];
        Ok(())
    }
}

fn spans(space: Space, game: &Game) -> Vec<Span> {
    [space.coins]
        .into_iter()
        .chain(space.limit_span(game))
        .collect()
}
