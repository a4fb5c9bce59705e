//! The number of a position in a graph. A move is the number of the next.

use super::first_move::{Arrows, attempt};
use super::{Charting, FirstMove, Layout, Ranges, Signature, Typing};
use crate::error::{Result, invalid};
use crate::games::space::List;
use crate::games::typed_move::tokens::Token;
use crate::games::typed_move::{ARROWS, Readings, Sentence};
use crate::games::{
    Arrangement, Board, Game, HeapOrder, MAX_NUMBER, Misread, Move, Position, Space, Spot, State,
    Variable, graph,
};
use crate::random::Random;

pub struct Node;

impl Layout for Node {
    fn name(&self) -> &'static str {
        "node"
    }

    fn move_names_its_end(&self) -> bool {
        true
    }
}

impl Ranges for Node {
    fn usable(&self, space: Space, _: &Game) -> Space {
        space.only_coins()
    }

    fn in_sum(&self, _: Space, _: &Game) -> Result<Space> {
        Ok(Space::coins(0, MAX_NUMBER))
    }

    fn sample(&self, space: Space, game: &Game, random: &mut Random) -> Result<State> {
        let nodes = nodes(space, game)?;
        Ok(vec![nodes[random.index(nodes.len())]])
    }

    fn list(&self, space: Space, game: &Game, list: &mut List) -> Result<()> {
        nodes(space, game)?
            .into_iter()
            .for_each(|node| list.add(vec![node]));
        Ok(())
    }

    fn has_form(&self, _: Space, _: &Game, _: &Position) -> bool {
        true
    }

    fn bounds(&self, _: Space, _: &[u64]) -> bool {
        true
    }

    fn widest(&self, _: Space, _: &Game) -> Result<usize> {
        Ok(1)
    }

    fn longest_game(&self, _: Space, _: &Game) -> Result<u128> {
        Ok(0)
    }

    fn tiny(&self, space: Space) -> Space {
        space
    }
}

impl Typing for Node {
    fn read(&self, position: &Position, text: &str) -> Readings {
        let spots = spots(position);
        let names = spots.iter().map(|spot| (spot.name.as_str(), spot.number));
        Ok(vec![Move(vec![destination(names, position, text)?])])
    }

    fn spellings(&self, position: &Position, legal: &Move) -> Vec<String> {
        vec![position.after(legal).label()]
    }
}

impl Charting for Node {
    fn table(&self, _: &Game, _: &[u64], to: Option<u64>) -> Result<Option<Space>> {
        if to.is_some() {
            invalid!("a graph's table has every position, so it has no last pile");
        }
        Ok(Some(Space::coins(0, MAX_NUMBER)))
    }

    fn arrangement(&self, position: &Position) -> Result<Arrangement> {
        match position.board() {
            Board::Graph {
                is_whole: true,
                spots,
                ..
            } => Ok(Arrangement::Arrows(spots)),
            _ => invalid!(
                "this graph has too many positions to draw; use `table` with `show=grundy`"
            ),
        }
    }
}

impl Signature for Node {
    fn list_names(&self) -> &'static [&'static str] {
        &[]
    }

    fn number_names(&self) -> &'static [(&'static str, Variable)] {
        &[("position", Variable::Part(0))]
    }

    fn move_widths(&self, _: &Game) -> Vec<usize> {
        vec![1]
    }

    fn first_move(&self, game: &Game, search: &mut FirstMove) -> Result<()> {
        let at = match search.suffix.as_str() {
            "" => search.name.clone(),
            _ => format!("{}[0]", search.name),
        };
        let positions = Space::coins(0, MAX_NUMBER).all(game, HeapOrder::Matters)?;
        search.spots.extend(positions.iter().map(|position| Arrows {
            number: position.state[0],
            name: position.label(),
            options: position.moves().iter().map(|legal| legal.0[0]).collect(),
        }));
        if search.spots.iter().any(|spot| !spot.options.is_empty()) {
            let arrows = format!("ARROWS{}", search.suffix);
            let leaves_here = format!("{arrows}[index][0] == {at}");
            search.each = vec![attempt(&[&leaves_here], &[&format!("{arrows}[index][1]")])];
            search.over = Some(arrows);
        }
        Ok(())
    }
}

fn spots(position: &Position) -> Vec<Spot> {
    match position.board() {
        Board::Graph { spots, .. } => spots,
        _ => Vec::new(),
    }
}

/// The positions that are as many moves from the end as the space's `coins` allow.
fn nodes(space: Space, game: &Game) -> Result<Vec<u64>> {
    let mut numbers = graph::numbers(game)?;
    numbers.retain(|&(_, height)| space.coins.contains(height));
    if numbers.is_empty() {
        invalid!("no position of the graph is that many `moves` from the end");
    }
    Ok(numbers.into_iter().map(|(number, _)| number).collect())
}

/// A position of a graph, by its name or its number.
fn destination<'a>(
    names: impl Iterator<Item = (&'a str, u64)> + Clone,
    position: &Position,
    text: &str,
) -> std::result::Result<u64, Misread> {
    let here = position.label().to_lowercase();
    // What stands before the name may only say "move from here to".
    let is_lead = |lead: &str| {
        let lead = format!(" {} ", lead.trim_end_matches(['-', '=', '>', '→', '⇒']))
            .replacen(&format!(" {here} "), " ", 1)
            .replace("position", "");
        let lead = Sentence::read(position, &lead);
        let is_idle = |token: &Token| {
            matches!(token, Token::Word("move" | "from" | "to"))
                || *token == Token::Number(position.state[0])
        };
        lead.is_ok_and(|lead| lead.tokens.iter().all(is_idle))
    };
    let marks = ARROWS.iter().chain(&["to ", "position "]);
    let cuts = marks.flat_map(|mark| text.match_indices(mark).map(|(at, mark)| at + mark.len()));
    let cuts = cuts.filter(|&cut| is_lead(&text[..cut]));
    let ends = [0].into_iter().chain(cuts).map(|cut| text[cut..].trim());
    ends.flat_map(|end| [end, end.trim_matches(['.', '"', '“', '”'])])
        .flat_map(|end| [end, end.strip_prefix("the ").unwrap_or(end)])
        .find_map(|end| {
            let named = names.clone().find(|(name, _)| name.to_lowercase() == end);
            named.map(|(_, number)| number).or(end.parse().ok())
        })
        .ok_or(Misread::Unreadable)
}
