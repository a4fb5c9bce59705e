//! Whether a function is the program's move. A false find is worse than none.

use std::path::Path;

use super::super::call::{Call, move_step};
use super::super::outline::{Kind, Origin};
use super::super::reply::Part;
use super::super::syntax::Term;
use super::super::trial::Outcome;
use super::guesses::{Guess, Guesser};
use super::names::{self, Suggests};
use super::search::Trial;
use crate::games::{Meaning, Variable};

pub const MOSTLY: f64 = 0.6;

/// In order of weight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evidence {
    /// It wins far more often than luck would.
    Skilful,
    /// It is skilful for the other ending: that is its bug.
    OtherEnding,
    /// It makes mostly legal moves with no skill, and is plainly meant as a move.
    Legal,
    /// It is the only function that could be the move, but it crashes, returns nothing or moves illegally.
    Broken,
}

fn arguments(call: &Call) -> &[Term] {
    match move_step(&call.steps).map(|at| &call.steps[at].value) {
        Some(Term::Call(_, _, given)) => given,
        _ => &[],
    }
}

impl Guesser<'_> {
    pub fn evidence(&self, trial: &Trial) -> Option<Evidence> {
        let play = trial.play;
        // A type that holds only whole numbers cannot be told an odd limit as its half.
        let mut variables = trial.call.terms().flat_map(Term::variables);
        let is_halved = variables.any(|it| it == Variable::HalfLimit);
        let is_typed = self.function.kind != Kind::Any;
        if (is_halved && is_typed) || (!play.is_perfect() && self.is_untrained()) {
            return None;
        }
        if play.has_other_ending() {
            // A misère player may try its endgame first, and only then the ordinary strategy.
            let is_a_part = play.legal < 1.0 && self.source.follows_another(&self.function.name);
            return (!is_a_part).then_some(Evidence::OtherEnding);
        }
        if play.is_skilful() {
            return Some(Evidence::Skilful);
        }
        let suggests = names::suggests(&self.function.full_name());
        let is_in_place = trial.call.returns.meaning == Meaning::Left;
        let is_meant = if play.is_mechanical {
            // A helper that takes what it is told to looks the same.
            let is_named = suggests == Suggests::TheComputersMove || self.stands_alone();
            is_named && !trial.is_invented && !(is_in_place && play.takes_the_most)
        } else if play.has_classic_mistake {
            suggests > Suggests::OtherWork
        } else if trial.is_invented && !play.is_random {
            suggests == Suggests::TheComputersMove
        } else {
            let gives_pair = self.setting.widths[0] > 1 && !trial.is_invented;
            let is_telling = gives_pair || play.has_some_skill() || self.stands_alone();
            suggests >= Suggests::AMove
                || (suggests == Suggests::Nothing && is_telling && !trial.is_invented)
        };
        let is_legal = play.legal >= MOSTLY || (play.has_classic_mistake && !play.is_mechanical);
        (is_meant && is_legal && !self.is_swapped(trial) && !self.has_better_elsewhere())
            .then_some(Evidence::Legal)
    }

    /// A learner that was never trained shows nothing of the student's work.
    fn is_untrained(&self) -> bool {
        self.reach.words_outside().any(names::is_learning)
    }

    /// Whether the limit comes before the pile with no name to say so. That is often legal by luck.
    fn is_swapped(&self, trial: &Trial) -> bool {
        let (given, parameters) = (arguments(&trial.call), &self.function.parameters);
        let limit = given
            .iter()
            .position(|it| Some(it) == self.limit().as_ref());
        limit
            .zip(given.iter().position(Term::holds_position))
            .is_some_and(|(limit, pile)| {
                let is_named = names::is_limit(&parameters[limit].name)
                    || names::is_position(&parameters[pile].name);
                limit < pile && !is_named && !trial.play.has_classic_mistake
            })
    }

    /// A list knows its own length, so a parameter that is not named for it may mean anything.
    pub fn guesses_a_count(&self, call: &Call) -> bool {
        let parameters = &self.function.parameters;
        let length = self.setting.term(Variable::Length);
        let mut given = parameters.iter().zip(arguments(call));
        parameters.iter().all(|it| it.kind != Kind::Pointer)
            && given.any(|(it, term)| {
                Some(term) == length.as_ref()
                    && !names::is_length(&it.name)
                    && self.reach.uses_parameter(&it.name)
            })
    }

    /// Likelier functions are tried first, and for longer.
    pub fn promise(&self) -> (Suggests, bool) {
        let has_strategy = self.reach.words().any(names::is_strategy);
        (names::suggests(&self.function.full_name()), has_strategy)
    }

    pub fn is_used(&self) -> bool {
        (self.source).is_used(self.function.owner.as_deref(), &self.function.name)
    }

    pub fn file(&self) -> Option<&Path> {
        (self.source).file_of(self.function.owner.as_deref(), &self.function.name)
    }

    pub fn may_read_input(&self) -> bool {
        self.reach.words().any(names::reads_input)
    }

    /// Whether its parameters alone say that it is the move, so that failing is its own fault.
    pub fn could_only_be_the_move(&self, guess: &Guess, outcomes: &[Outcome]) -> bool {
        let function = self.function;
        let needs_state = self
            .variables()
            .any(|it| it.origin == Origin::Unset || self.source.varies(&it.name));
        let is_named = names::suggests(&function.full_name()) == Suggests::TheComputersMove
            && function
                .parameters
                .iter()
                .any(|it| names::is_position(&it.name));
        let is_excused = |outcome: &Outcome| match outcome {
            Outcome::ReadInput => true,
            // The game may well pass it something else than we do.
            Outcome::Unfit => self.is_used(),
            Outcome::Shown(shown) => shown.result.iter().any(|it| match it {
                Part::Other(text) => {
                    text.eq_ignore_ascii_case("true") || text.eq_ignore_ascii_case("false")
                }
                other => matches!(other, Part::Text(_)),
            }),
            Outcome::Failed | Outcome::Slow => false,
        };
        guess.steps.len() == 1
            && !guess.is_invented
            && !needs_state
            && (is_named || self.stands_alone())
            && !outcomes.iter().any(is_excused)
            && !self.has_better_elsewhere()
            && !self.is_untrained()
    }

    /// Whether it is the program's only function, and is there only to be called by others.
    fn stands_alone(&self) -> bool {
        let functions = self.outline.callables().filter(|it| it.name != "main");
        functions.count() == 1 && !self.is_used()
    }

    /// Whether the program seems to have a strategy that this function never reaches.
    fn has_better_elsewhere(&self) -> bool {
        let name = self.function.full_name();
        let is_elsewhere = |word: &str| names::is_strategy(word) && !name.contains(word);
        names::is_weak_level(&name) || self.reach.words_outside().any(is_elsewhere)
    }
}
