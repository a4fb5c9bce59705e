//! How a starter finds a legal move, as data that `templates/starters/languages/` writes in each language.
//!
//! Its expressions are valid in all of them, except that `COUNT` stands for the length of the list.

use serde::Serialize;

use crate::error::Result;
use crate::games::{Game, Position};

/// Past this size, no game that splits its heaps offers a new move.
const MAX_HEAP_TRIED: u64 = 40;

/// The search in one game: `each` for every `index` of the list `over`, and then `last`.
#[derive(Default, Serialize)]
pub struct FirstMove {
    family: &'static str,
    /// The variable that holds the game's numbers.
    pub(super) name: String,
    /// What its constants' names end with. It is empty outside a sum.
    pub(super) suffix: String,
    /// How an answer names the heap at `index`.
    #[serde(skip)]
    pub(super) heap: &'static str,
    pub(super) takes: Option<Vec<u64>>,
    pub(super) spots: Vec<Arrows>,
    pub(super) over: Option<String>,
    pub(super) each: Vec<Attempt>,
    pub(super) last: Vec<Attempt>,
}

/// A position of a graph, and those that it leads to.
#[derive(Serialize)]
pub struct Arrows {
    pub number: u64,
    pub name: String,
    pub options: Vec<u64>,
}

/// If all of `when` hold, `answer` is legal.
#[derive(Serialize)]
pub struct Attempt {
    when: Vec<String>,
    pub answer: Vec<String>,
}

pub fn attempt(when: &[&str], answer: &[&str]) -> Attempt {
    let owned = |texts: &[&str]| texts.iter().map(|&text| text.to_owned()).collect();
    Attempt {
        when: owned(when),
        answer: owned(answer),
    }
}

impl FirstMove {
    /// One for each game of a sum, or one for any other game, whose position is in `variable`.
    pub fn all(game: &Game, variable: &str, first_heap: u8) -> Result<Vec<Self>> {
        if game.parts.is_empty() {
            let heap = if first_heap == 0 {
                "index"
            } else {
                "index + 1"
            };
            return Ok(vec![Self::of(game, variable, "", heap)?]);
        }
        let in_sum = |(number, part): (u64, &Game)| {
            let (name, suffix) = (format!("game{number}"), format!("_{number}"));
            let mut search = Self::of(part, &name, &suffix, "index + 1")?;
            for attempt in search.attempts() {
                attempt.answer.insert(0, number.to_string());
            }
            Ok(search)
        };
        (1..).zip(&game.parts).map(in_sum).collect()
    }

    pub fn attempts(&mut self) -> impl Iterator<Item = &mut Attempt> {
        self.each.iter_mut().chain(&mut self.last)
    }

    fn of(game: &Game, name: &str, suffix: &str, heap: &'static str) -> Result<Self> {
        let mut search = Self {
            family: game.family.name,
            name: name.to_owned(),
            suffix: suffix.to_owned(),
            heap,
            ..Self::default()
        };
        game.layout().first_move(game, &mut search)?;
        if search.over.is_none() && !search.each.is_empty() {
            search.over = Some(name.to_owned());
        }
        Ok(search)
    }

    /// The number at `index`.
    pub(super) fn item(&self) -> String {
        format!("{}[index]", self.name)
    }

    pub(super) fn is_filled(&self, place: usize) -> String {
        format!("{}[{place}] > 0", self.name)
    }
}

/// Asks the rules for a move in each small heap, until one also suits every larger heap.
pub fn by_size(game: &Game, search: &mut FirstMove) -> Result<()> {
    let (item, heap) = (search.item(), search.heap);
    let sizes = (1..=MAX_HEAP_TRIED).map(|size| game.position(&[size]));
    let alone = sizes.collect::<Result<Vec<Position>>>()?;

    for (place, position) in alone.iter().enumerate() {
        let moves = position.moves();
        let lasting = (moves.iter()).find(|legal| {
            alone[place..]
                .iter()
                .all(|larger| larger.play(legal).is_some())
        });
        let Some(legal) = lasting.clone().or(moves.first()) else {
            continue;
        };
        let test = if lasting.is_some() { ">=" } else { "==" };
        let mut found = attempt(&[&format!("{item} {test} {}", position.line())], &[heap]);
        found
            .answer
            .extend(legal.numbers()[1..].iter().map(u64::to_string));
        search.each.push(found);
        if lasting.is_some() {
            break;
        }
    }
    Ok(())
}
