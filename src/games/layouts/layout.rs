//! What a kind of position must say about itself, by job.

use super::Signature;
use crate::error::Result;
use crate::games::graph::Spot;
use crate::games::space::List;
use crate::games::typed_move::Readings;
use crate::games::{Game, Move, Position, Space, State};
use crate::random::Random;

/// How the numbers of a state are arranged. Each default here is the answer that offers nothing.
pub trait Layout: Ranges + Typing + Charting + Signature + Sync {
    /// What templates call it.
    fn name(&self) -> &'static str;

    /// Whether a move takes from one pile, which is the first number.
    fn is_pile(&self) -> bool {
        false
    }

    /// The setting that gives the number after the pile: the most that may be taken.
    fn limit_key(&self) -> Option<&'static str> {
        None
    }

    /// Whether the state is any number of heaps.
    fn is_list_of_heaps(&self) -> bool {
        false
    }

    /// Whether, besides, a move only takes coins from one of them.
    fn is_plain_heaps(&self) -> bool {
        false
    }

    /// Whether a move can leave one heap in two pieces.
    fn splits_heaps(&self) -> bool {
        false
    }

    /// Whether any number of the state can be changed, and it is a position still.
    fn counts_coins(&self) -> bool {
        self.is_pile() || self.is_list_of_heaps()
    }

    /// Whether the position is several games, and so is typed as whole notation.
    fn has_parts(&self) -> bool {
        false
    }

    /// Whether the last number of every move is a count of coins.
    fn move_ends_with_a_take(&self) -> bool {
        self.is_pile() || self.is_plain_heaps()
    }

    /// Whether the words for a move already say which position it leaves.
    fn move_names_its_end(&self) -> bool {
        false
    }

    /// 1 where an empty heap leaves the line.
    fn least_heap(&self) -> u64 {
        0
    }

    /// The most coins that moves can gather in one place.
    fn most_gathered(&self, _position: &Position) -> u64 {
        0
    }
}

/// Drawing, listing and shrinking the positions of a [`Space`]. The defaults are for a list of
/// counts: `heaps` of them, each up to `coins`.
pub trait Ranges {
    /// The space without the keys that the game has no use for.
    fn usable(&self, space: Space, _game: &Game) -> Space {
        Space {
            heaps: space.heaps,
            ..space.only_coins()
        }
    }

    /// Refuses ranges that hold no position.
    fn check(&self, _space: Space, _game: &Game) -> Result<()> {
        Ok(())
    }

    /// The game's share of a sum's space.
    fn in_sum(&self, space: Space, game: &Game) -> Result<Space> {
        Ok(self.usable(space, game))
    }

    fn sample(&self, space: Space, _game: &Game, random: &mut Random) -> Result<State> {
        Ok(space.draw_heaps(random))
    }

    fn list(&self, space: Space, _game: &Game, list: &mut List) -> Result<()> {
        list.add_heaps(space, list.order);
        Ok(())
    }

    /// Whether the position has as many numbers, and such a limit, as those of the space.
    fn has_form(&self, space: Space, _game: &Game, position: &Position) -> bool {
        space.heap_counts().contains(position.state.len() as u64)
    }

    /// Whether no number of the state is above its range.
    fn bounds(&self, space: Space, state: &[u64]) -> bool {
        state.iter().all(|&heap| heap <= space.coins.1)
    }

    /// The most numbers that one of its positions has.
    fn widest(&self, space: Space, _game: &Game) -> Result<usize> {
        Ok(space.heap_counts().1 as usize)
    }

    /// At least as many moves as a game from here can last, unless its own board limits that.
    fn longest_game(&self, space: Space, _game: &Game) -> Result<u128> {
        Ok(space.most_coins())
    }

    /// Lines that may be smaller positions, the boldest first.
    fn smaller(&self, position: &Position) -> Vec<State> {
        super::shrinking::after_a_move(position)
    }

    /// The space cut down to positions that a search with no memory can solve.
    fn tiny(&self, space: Space) -> Space {
        space.cut_down()
    }
}

/// Moves as people type them.
pub trait Typing {
    /// What the text, in lower case, could mean, legal or not.
    fn read(&self, position: &Position, text: &str) -> Readings;

    /// Ways to type the move besides its numbers and our own words.
    fn spellings(&self, _position: &Position, _legal: &Move) -> Vec<String> {
        Vec::new()
    }
}

/// Tables of positions.
pub trait Charting {
    /// What a table covers, given a position's `numbers` or none, and `to=`. `None` is single piles.
    fn table(&self, _game: &Game, _numbers: &[u64], _to: Option<u64>) -> Result<Option<Space>> {
        Ok(None)
    }

    /// Whether a table shows Grundy values unasked.
    fn shows_values(&self) -> bool {
        true
    }

    /// The positions of a table whose sum the state is.
    fn cells_of(&self, state: State) -> Vec<State> {
        vec![state]
    }

    /// What a table to fill in calls the position.
    fn cell_label(&self, position: &Position) -> String {
        position.label()
    }

    fn arrangement(&self, _position: &Position) -> Result<Arrangement> {
        Ok(Arrangement::List)
    }
}

/// Where the boxes of a table to fill in stand.
pub enum Arrangement {
    List,
    Grid,
    Arrows(Vec<Spot>),
}
