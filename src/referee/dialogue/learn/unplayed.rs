//! Finding out that the computer has left the pile as it was, whether or not it announced a take.

use super::game::{Stop, Table};
use super::opening::{Greeting, Opened};
use super::reader::Reply;
use super::rules::{heaps_of, is_nearly_over};
use super::screen::Screen;
use crate::error::Result;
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
    /// The fault that the computer seems to have, if the last screen ends with the pile `now`.
    pub fn seems_unplayed(&self, now: &Position) -> Option<Problem> {
        let (way, heaps) = (self.game.way, heaps_of(now));
        let lines = Vec::from_iter(self.screen.text.lines());
        let is_a_take = |line: &&str| {
            let line = Screen::new(line);
            (way.reader.takes.iter()).any(|it| it.on(&line, true) > Some(0))
        };
        let announced = lines.iter().rposition(is_a_take);
        let below = Screen::new(&lines[announced.map_or(0, |at| at + 1)..].join("\n"));
        let is_unchanged = !self.game.rules.has_heaps
            && !is_nearly_over(now)
            && way.reader.positions(&below, &heaps).last() == Some(&heaps)
            && self.run.wants_move(&way.prompts);
        is_unchanged
            .then_some(announced.map_or(Problem::IllegalComputerMove, |_| Problem::UnplayedMove))
    }

    /// The `suspected` fault counts only if the next turn does go on from that pile.
    pub fn stop_at_unplayed(&mut self, suspected: Problem) -> Result<Stop> {
        let transcript = self.run.talk.transcript.clone();
        let (screen, reply) = self.type_move(&self.typed(&[1]), &[1]);
        self.run.talk.transcript = transcript;
        let is_shown = (self.game.way.reader).shows(&self.heaps_around(&[1]).1, &screen);
        if !is_shown && reply.is_none_or(|it| it.confirmations == 0) {
            return Ok(Stop::DialogueFault(Problem::LostTrack));
        }
        self.judge_reply(&Reply::default())?;
        Ok(Stop::DialogueFault(suspected))
    }
}
