//! What a program says after legal moves. If it says no more after an illegal one, it has not noticed.

use std::collections::BTreeSet;

use super::screen::{Phrase, Screen};

#[derive(Clone, Default)]
pub struct Routine {
    pub in_play: Wordings,
    /// After the human has taken the last coin.
    pub at_the_end: Wordings,
}

#[derive(Clone, Default)]
pub struct Wordings(BTreeSet<String>);

impl Routine {
    /// Whether the screen ends as a finished game's does, as in "Play again?".
    pub fn is_over(&self, screen: &Screen) -> bool {
        let last = screen.phrases.last().map(Phrase::words);
        last.is_some_and(|it| self.at_the_end.0.contains(&it) && !self.in_play.0.contains(&it))
    }
}

impl Wordings {
    pub fn on<'a>(screens: impl Iterator<Item = &'a Screen>) -> Self {
        let mut wordings = Self::default();
        wordings.add(screens);
        wordings
    }

    pub fn add<'a>(&mut self, screens: impl Iterator<Item = &'a Screen>) {
        let phrases = screens.flat_map(|it| &it.phrases);
        self.0.extend(phrases.map(Phrase::words));
    }

    pub fn has_all_of(&self, screen: &Screen) -> bool {
        !screen.phrases.is_empty() && screen.phrases.iter().all(|it| self.0.contains(&it.words()))
    }
}
