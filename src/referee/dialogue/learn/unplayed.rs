//! Finding out that the computer has left the pile as it was, whether or not it announced a take.

use super::game::Table;
use super::opening::{Greeting, Opened};
use super::reader::Turn;
use super::rules::{heaps_of, is_nearly_over};
use super::screen::Screen;
use crate::games::Position;
use crate::referee::dialogue::fault::Problem;

impl Opened {
    /// The start, if the pile after the computer's first take is the very one that the game began with.
    pub fn unchanged_start(&self, greeting: &Greeting) -> Option<Position> {
        let mut lines = greeting.earlier.lines.iter();
        let told = lines
            .rfind(|it| !it.numbers.is_empty())
            .map(|it| &it.numbers);
        let now = self.position();
        let is_unchanged = greeting.typed.as_ref().or(told) == Some(&heaps_of(&now));
        (is_unchanged && !self.is_certain).then_some(now)
    }
}

impl Table<'_> {
    /// The fault, if `screen` ends with the pile `now` and play goes on from there.
    pub fn unplayed_turn(&mut self, screen: &Screen, now: &Position) -> Option<Problem> {
        let (way, heaps) = (self.game.way, heaps_of(now));
        let lines = Vec::from_iter(screen.text.lines());
        let is_a_take = |line: &&str| {
            let line = Screen::new(line);
            (way.reader.takes.iter()).any(|it| it.on(&line, true) > Some(0))
        };
        let announced = lines.iter().rposition(is_a_take);
        let below = Screen::new(&lines[announced.map_or(0, |at| at + 1)..].join("\n"));
        let can_tell = !self.game.rules.has_heaps
            && !is_nearly_over(now)
            && way.reader.positions(&below, &heaps).last() == Some(&heaps)
            && self.run.wants_move(&way.prompts);
        if !can_tell {
            return None;
        }
        let (after, transcript) = ([heaps[0] - 1], self.run.talk.transcript.clone());
        let lines = way.typed(now, &[1]);
        let screen = self.run.make_move(&lines, &way.prompts);
        self.moves_typed.push(lines);
        self.run.talk.transcript = transcript;
        let reply = way.reader.reply(&Turn {
            before: &heaps,
            after: &after,
            screen: &screen,
            goes_on: self.run.wants_move(&way.prompts),
        });
        let is_borne_out =
            way.reader.shows(&after, &screen) || reply.is_some_and(|it| it.confirmations > 0);
        is_borne_out.then_some(match announced {
            Some(_) => Problem::UnplayedMove,
            None => Problem::IllegalComputerMove,
        })
    }
}
