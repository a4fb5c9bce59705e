//! A sum: for each game, how many numbers it has and then those numbers.

use super::{Charting, FirstMove, Layout, Ranges, Signature, Typing};
use crate::error::{Result, invalid};
use crate::games::space::List;
use crate::games::sum::packed;
use crate::games::typed_move::vocabulary::VOCABULARY;
use crate::games::typed_move::{Readings, legal_meanings};
use crate::games::{Game, Misread, Position, Space, State};
use crate::random::Random;

pub struct Parts;

impl Layout for Parts {
    fn name(&self) -> &'static str {
        "parts"
    }

    fn has_parts(&self) -> bool {
        true
    }

    fn most_gathered(&self, position: &Position) -> u64 {
        let parts = position.parts();
        parts
            .iter()
            .map(|part| part.layout().most_gathered(part))
            .max()
            .unwrap_or(0)
    }
}

impl Ranges for Parts {
    fn usable(&self, space: Space, _: &Game) -> Space {
        space
    }

    fn check(&self, space: Space, game: &Game) -> Result<()> {
        shares(space, game)?
            .iter()
            .try_for_each(|(part, space)| space.check(part))
    }

    fn sample(&self, space: Space, game: &Game, random: &mut Random) -> Result<State> {
        let parts = shares(space, game)?.into_iter();
        let lines = parts.map(|(part, space)| part.layout().sample(space, part, random));
        Ok(packed(lines.collect::<Result<Vec<_>>>()?))
    }

    fn list(&self, space: Space, game: &Game, list: &mut List) -> Result<()> {
        let mut sums = vec![State::new()];
        for (part, space) in shares(space, game)? {
            let Some(lines) = space.lines(part, list.order, list.room / sums.len().max(1))? else {
                list.overflows = true;
                return Ok(());
            };
            let longer = |sum: &State| -> Vec<State> {
                let added = |line| [sum.as_slice(), &packed([line])].concat();
                lines.iter().map(added).collect()
            };
            sums = sums.iter().flat_map(longer).collect();
        }
        list.lines = sums;
        Ok(())
    }

    fn has_form(&self, space: Space, game: &Game, position: &Position) -> bool {
        shares(space, game).is_ok_and(|shares| {
            let mut parts = shares.iter().zip(position.parts());
            parts.all(|((game, space), part)| space.leads_to(game, &part))
        })
    }

    fn bounds(&self, _: Space, _: &[u64]) -> bool {
        true
    }

    fn widest(&self, space: Space, game: &Game) -> Result<usize> {
        let parts = shares(space, game)?.into_iter();
        parts.map(|(part, space)| space.widest(part)).sum()
    }

    fn longest_game(&self, space: Space, game: &Game) -> Result<u128> {
        let parts = shares(space, game)?.into_iter();
        parts.map(|(part, space)| space.longest_game(part)).sum()
    }

    fn smaller(&self, position: &Position) -> Vec<State> {
        let (state, mut lines, mut start) = (&position.state, Vec::new(), 0);
        for part in position.parts() {
            let end = start + 1 + part.state.len();
            for own in part.layout().smaller(&part) {
                lines.push([&state[..start], &packed([own]), &state[end..]].concat());
            }
            start = end;
        }
        lines
    }
}

impl Typing for Parts {
    fn read(&self, position: &Position, text: &str) -> Readings {
        let mut words: Vec<&str> = text
            .split(|letter: char| letter.is_whitespace() || letter == ':')
            .filter(|word| !word.is_empty())
            .collect();
        // "in the second game" becomes "in game second".
        let is_game = |word: &str| {
            VOCABULARY
                .list
                .has("game", word.trim_end_matches(['.', ',']))
        };
        if let Some(place) = words
            .windows(2)
            .position(|pair| VOCABULARY.ordinal(pair[0]).is_some() && is_game(pair[1]))
        {
            words.swap(place, place + 1);
        }
        let number_at = |place: usize| {
            let word = words.get(place)?.trim_matches(['(', ')', ',', '.', '[']);
            word.parse::<u64>().ok().or(VOCABULARY.ordinal(word))
        };
        let named = (0..words.len())
            .rfind(|&place| is_game(words[place]) && number_at(place + 1).is_some());
        let (number, rest) = match named {
            Some(place) => {
                let before = match &words[..place] {
                    [before @ .., "in" | "of", "the"] | [before @ .., "in" | "of"] | before => {
                        before
                    }
                };
                (
                    number_at(place + 1),
                    [before, &words[place + 2..]].concat().join(" "),
                )
            }
            None => {
                let text = text.trim_start_matches(['(', '[', ' ']);
                let (first, rest) = text
                    .split_once([' ', ',', ':'])
                    .ok_or(Misread::Unreadable)?;
                (first.parse().ok(), rest.to_owned())
            }
        };
        let number = number.ok_or(Misread::Unreadable)?;
        let part = (1..).zip(position.parts()).find(|(own, _)| *own == number);
        let meant = legal_meanings(&part.ok_or(Misread::Illegal)?.1, &rest)?;
        Ok(meant
            .into_iter()
            .map(|inner| inner.led_by(number))
            .collect())
    }
}

impl Charting for Parts {
    fn table(&self, _: &Game, _: &[u64], _: Option<u64>) -> Result<Option<Space>> {
        invalid!("a sum has no table; make one for each of its games")
    }
}

impl Signature for Parts {
    fn list_names(&self) -> &'static [&'static str] {
        &["numbers", "position"]
    }

    fn move_widths(&self, game: &Game) -> Vec<usize> {
        let width = |part: &Game| 1 + part.layout().move_widths(part)[0];
        game.parts.iter().map(width).collect()
    }

    fn first_move(&self, _: &Game, _: &mut FirstMove) -> Result<()> {
        unreachable!("each game of a sum is searched by itself")
    }
}

/// Each game, with the ranges that it has a use for.
fn shares(space: Space, sum: &Game) -> Result<Vec<(&Game, Space)>> {
    let share = |part| Ok((part, Game::layout(part).in_sum(space, part)?));
    sum.parts.iter().map(share).collect()
}
