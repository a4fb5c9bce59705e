//! Finding out whether the human can never go on: one line gets the same screen over and over.

use super::game::Table;
use super::rules::heaps_of;
use super::screen::Screen;
use crate::games::Move;
use crate::referee::dialogue::move_form::numbers_of;

impl Table<'_> {
    /// Types a legal move twice, and tells whether it went unplayed both times.
    pub fn keeps_refusing(&mut self, legal: &Move) -> bool {
        let numbers = numbers_of(legal);
        let (screen, _) = self.type_move(&self.typed(&numbers), &numbers);
        self.refuses_again(&numbers, &screen)
    }

    /// Whether `screen`, which these numbers got, shows no change, and they get it once more.
    pub fn refuses_again(&mut self, numbers: &[i64], screen: &Screen) -> bool {
        let (reader, before) = (&self.game.way.reader, heaps_of(self.played.record.now()));
        let is_unchanged = !reader.announces(screen)
            && (reader.positions(screen, &before).iter()).all(|it| *it == before);
        is_unchanged
            && !screen.text.trim().is_empty()
            && self.run.is_listening()
            && self.type_move(&self.typed(numbers), numbers).0.text == screen.text
            && self.run.is_listening()
    }
}
