//! What to call, read from the flags and the exercise.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::probes::Ranges;
use super::returns::Returns;
use super::syntax::{self, Step, Term};
use crate::games::{Game, Layout, Meaning, Variable};
use crate::referee::Exercise;
use crate::text::{excerpt, join};

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct CallFlags {
    pub call: Option<String>,
    pub returns: Option<String>,
    pub first_heap: Option<u8>,
}

#[derive(Clone)]
pub struct Call {
    /// As the user typed it. It is only ever shown.
    pub(in crate::runner) text: String,
    /// The function that makes the move.
    pub(in crate::runner) name: String,
    pub(super) steps: Vec<Step>,
    pub(super) returns: Returns,
    pub(super) setting: Arc<Setting>,
}

/// What a call needs to know of the exercise.
pub(super) struct Setting {
    pub game: Game,
    pub layout: &'static dyn Layout,
    /// How many numbers a move has: in a sum, a move in each of its games.
    pub widths: Vec<usize>,
    /// By their spellings, the most natural first.
    pub variables: Vec<(String, Variable)>,
    pub ranges: Ranges,
}

impl CallFlags {
    pub fn has_call(&self) -> bool {
        self.call.is_some()
    }
}

impl Call {
    /// `None` when the whole program is to be run.
    pub fn of(exercise: &Exercise, flags: &CallFlags) -> Result<Option<Self>> {
        let returns = flags.returns.as_ref().or(exercise.returns.as_ref());
        let first_heap = flags.first_heap.or(exercise.first_heap);
        let Some(text) = flags.call.as_ref().or(exercise.call.as_ref()) else {
            ensure!(
                returns.is_none() && first_heap.is_none(),
                "`returns` and `first-heap` describe a function, so name it too, as in --call 'pick(heaps)'"
            );
            return Ok(None);
        };
        let first_heap = first_heap.unwrap_or(1);
        ensure!(first_heap <= 1, "`first-heap` must be 0 or 1");
        let setting = Arc::new(Setting::of(exercise));
        ensure!(
            first_heap == 1
                || setting.layout.meanings().len() > 1
                || setting.layout.places_in_a_move() > 0,
            "`first-heap` does not apply to this game: return the move as the protocol writes it"
        );
        let text = text.trim();
        let steps = (setting.steps_of(text))
            .with_context(|| format!("the call `{}`", excerpt(text, 80)))?;
        let returns = Returns::parse(returns.map(String::as_str), first_heap, setting.layout)?;
        Ok(Some(Self {
            text: excerpt(text, 400),
            ..Self::new(steps, returns, setting)
        }))
    }

    pub(super) fn new(steps: Vec<Step>, returns: Returns, setting: Arc<Setting>) -> Self {
        let name = match move_step(&steps).map(|at| &steps[at].value) {
            Some(Term::Call(_, name, _)) => name.clone(),
            _ => String::new(),
        };
        Self {
            text: join(&steps, "; "),
            name,
            steps,
            returns,
            setting,
        }
    }

    pub(super) fn terms(&self) -> impl Iterator<Item = &Term> {
        let terms = (self.steps.iter()).flat_map(|step| step.target.iter().chain([&step.value]));
        terms.flat_map(Term::walk)
    }

    /// The arguments, if this is one call by name that a harness without `steps` can make.
    pub(super) fn plain_arguments(&self) -> Option<&[Term]> {
        let is_plain = |term: &Term| match term {
            Term::Position(variable, _) => *variable != Variable::HalfLimit,
            other => matches!(other, Term::Number(_) | Term::Flag(_) | Term::Out(_)),
        };
        let [step] = &self.steps[..] else { return None };
        match &step.value {
            Term::Call(None, _, given) if given.iter().all(is_plain) => Some(given),
            _ => None,
        }
    }

    /// How many heaps it takes, if it names them one by one.
    pub(super) fn heap_count(&self) -> Option<usize> {
        let counts = self.terms().filter_map(|term| match term {
            Term::Position(Variable::Heap(at), _) => Some(at + 1),
            _ => None,
        });
        counts.max()
    }

    /// How many numbers a harness is to read from a pointer or a struct.
    pub(super) fn width(&self) -> usize {
        let widest = self.setting.widths.iter().copied().max();
        widest
            .filter(|_| self.returns.meaning == Meaning::Move)
            .unwrap_or(2)
    }
}

/// The step that makes the move: the first bare call once the position has been given.
pub(super) fn move_step(steps: &[Step]) -> Option<usize> {
    let given = steps.iter().position(|step| step.value.holds_position())?;
    let mut calls = (given..steps.len()).filter(|&at| steps[at].is_call());
    let bare = calls.clone().find(|&at| steps[at].target.is_none());
    bare.or_else(|| calls.next_back())
}

impl Setting {
    pub fn of(exercise: &Exercise) -> Self {
        use Variable::{Length, List};
        let (game, layout) = (&exercise.game, exercise.game.layout());
        let lists = (layout.list_names().iter())
            .flat_map(|&name| [(name.to_owned(), List), (format!("len({name})"), Length)]);
        let numbers = layout
            .number_names()
            .iter()
            .map(|&(name, it)| (name.to_owned(), it));
        Self {
            game: game.clone(),
            layout,
            widths: layout.move_widths(game),
            variables: lists.chain(numbers).collect(),
            ranges: Ranges::of(exercise),
        }
    }

    pub fn is_sum(&self) -> bool {
        !self.game.parts.is_empty()
    }

    /// The variable in its most natural spelling, if this game has it.
    pub fn term(&self, variable: Variable) -> Option<Term> {
        let name = match variable {
            Variable::Heap(at) => format!("{}[{at}]", self.term(Variable::List)?),
            _ => (self.variables.iter().find(|(_, it)| *it == variable))?
                .0
                .clone(),
        };
        Some(Term::Position(variable, name))
    }

    fn steps_of(&self, text: &str) -> Result<Vec<Step>> {
        let steps = syntax::parse(text, &self.variables)?;
        ensure!(
            steps.iter().any(|step| step.value.holds_position()),
            "the function must be given the position, as `{}`",
            self.variables[0].0
        );
        ensure!(
            move_step(&steps).is_some(),
            "call a function once the position is given; to read a field of its result, write `it = pick({}); it.take`",
            self.variables[0].0
        );
        Ok(steps)
    }
}
