//! What a program says after legal moves. If it says no more after an illegal one, it has not noticed.

use std::collections::BTreeSet;

use super::screen::Screen;

#[derive(Clone, Default)]
pub struct Routine {
    in_play: BTreeSet<String>,
    /// After the human has taken the last coin.
    at_the_end: BTreeSet<String>,
}

impl Routine {
    pub fn note(&mut self, screen: &Screen, is_last_move: bool) {
        let known = match is_last_move {
            true => &mut self.at_the_end,
            false => &mut self.in_play,
        };
        known.extend(screen.phrases.iter().map(|it| it.wording.clone()));
    }

    /// Whether the screen ends as a finished game's does, as in "Play again?".
    pub fn is_over(&self, screen: &Screen) -> bool {
        let last = screen.phrases.last().map(|it| &it.wording);
        last.is_some_and(|it| self.at_the_end.contains(it) && !self.in_play.contains(it))
    }

    pub fn has_all_of(&self, screen: &Screen, is_last_move: bool) -> bool {
        let known = match is_last_move {
            true => &self.at_the_end,
            false => &self.in_play,
        };
        !screen.phrases.is_empty() && screen.phrases.iter().all(|it| known.contains(&it.wording))
    }
}
