//! Positions that a game deals with itself, whatever its move function would say there.

use super::weigh::failures;
use crate::games::{Game, Move, Position};
use crate::referee::{ConsoleGames, Exchange, Player, Reply, is_last_coin};
use crate::solve::Solver;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Spared {
    /// The game is over when one coin is left.
    last_coin: bool,
    /// The game wins from a pile below the limit, by lowering the limit or by a case of its own.
    short_pile: bool,
}

impl Spared {
    /// `answers` are the function's.
    pub fn by(games: &ConsoleGames, answers: &[Exchange]) -> Self {
        let is_mended = |it: &Exchange| {
            it.position.is_below_its_limit() && !it.is_lost() && games.is_right_in(&it.position)
        };
        Self {
            last_coin: games.stops_at_last_coin()
                && failures(answers).any(|it| is_last_coin(&it.position)),
            short_pile: failures(answers).any(is_mended),
        }
    }

    /// `player`, with the right move in the positions that it is spared.
    pub fn around(self, player: impl Player + 'static, game: &Game) -> Box<dyn Player> {
        if self == Self::default() {
            return Box::new(player);
        }
        Box::new(Sparing {
            player,
            game: game.clone(),
            spared: self,
        })
    }

    fn answer(self, position: &Position) -> Option<Move> {
        if self.last_coin && is_last_coin(position) {
            position.moves().first()
        } else if self.short_pile && position.is_below_its_limit() {
            Solver::default().winning_moves(position).ok()?.first()
        } else {
            None
        }
    }
}

struct Sparing<P> {
    player: P,
    game: Game,
    spared: Spared,
}

impl<P: Player> Player for Sparing<P> {
    fn ask(&mut self, line: &str) -> Reply {
        let position = line
            .parse::<Move>()
            .and_then(|it| self.game.position_from_line(it.numbers()));
        match position.ok().and_then(|it| self.spared.answer(&it)) {
            Some(right) => Ok(right.to_string()),
            None => self.player.ask(line),
        }
    }

    fn returns(&self) -> Option<&'static str> {
        self.player.returns()
    }
}
