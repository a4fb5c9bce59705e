//! Finding the answer of a menu that lets the other side move first.

use super::Way;
use super::training::Trainer;
use super::trial::{Trial, learn_afresh};
use crate::error::Result;
use crate::explain::Side;

#[derive(Default)]
pub struct OtherStart {
    /// With the step whose answer leads to it.
    found: Option<(usize, Trial)>,
    can_computer_open: bool,
}

/// What is known of one answer before its games are played.
pub struct Suspect {
    /// Where the computer's first move goes unread, only the question shows who started.
    asks_who_starts: bool,
    /// The computer's side in the games so far.
    known: Option<Side>,
    /// The other start has been seen for certain, so no more need be looked for.
    pub is_needless: bool,
    pub is_likely: bool,
}

impl Suspect {
    pub fn is_confirmed_by(&self, computer: Option<Side>) -> bool {
        self.asks_who_starts || are_opposite(computer, self.known)
    }
}

fn are_opposite(one: Option<Side>, other: Option<Side>) -> bool {
    one.is_some() && other == one.map(Side::other)
}

impl OtherStart {
    /// `other` differs from the `known` way at the step `at`.
    pub fn suspect(&mut self, trainer: &Trainer, known: &Trial, other: &Way, at: usize) -> Suspect {
        let step = &known.way.steps[at];
        let opens = |way: &Way| way.announces_a_move_after(at, trainer.console, trainer.rules);
        let lets_the_computer_open = !step.speaks_of_levels && opens(other) && !opens(&known.way);
        self.can_computer_open |= lets_the_computer_open;
        let asks_who_starts = step.asks_who_starts || lets_the_computer_open;
        let is_needless =
            (self.found.as_ref()).is_some_and(|it| are_opposite(it.1.computer, known.computer));
        Suspect {
            asks_who_starts,
            known: known.computer,
            is_needless,
            is_likely: asks_who_starts
                || (step.is_either_or() && !is_needless && known.computer.is_some()),
        }
    }

    pub fn note(&mut self, suspect: &Suspect, at: usize, trial: Trial) {
        if !suspect.is_needless {
            self.found = Some((at, trial));
        }
    }

    /// The other start at `best`'s level, and whether there is one that could not be followed.
    pub fn conclude(self, trainer: &mut Trainer, best: &Way) -> Result<(Option<Way>, bool)> {
        let has_erred = self.found.as_ref().is_some_and(|it| !it.1.is_clean);
        let way = match self.found {
            Some((at, found)) => borne_out(trainer, best, at, found)?,
            None => None,
        };
        let is_missing = way.is_none() && (has_erred || self.can_computer_open);
        Ok((way, is_missing))
    }
}

/// Its mistakes count only by a reading that was learned in it.
fn borne_out(trainer: &mut Trainer, best: &Way, at: usize, found: Trial) -> Result<Option<Way>> {
    let mut way = found.way;
    let mut steps = best.steps.clone();
    steps.truncate(way.steps.len());
    steps[at].line.clone_from(&way.steps[at].line);
    let is_same_level = (steps.iter().map(|it| &it.line)).eq(way.steps.iter().map(|it| &it.line));
    if is_same_level && (found.is_clean || found.is_learned_afresh) {
        return Ok(Some(way));
    }
    way.steps = steps;
    Ok(learn_afresh(trainer, &way, &|_| true)?.map(|it| it.way))
}
