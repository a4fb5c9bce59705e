//! Every meaning that a guessed call's result may have.

use super::super::Call;
use super::super::probes::Probe;
use super::super::reply::{Part, Shown};
use super::super::returns::Returns;
use super::super::syntax::{Step, Term};
use super::super::trial::Outcome;
use super::guesses::Guess;
use crate::games::{Layout, Meaning, Move};

/// How many parts a result may have besides the move.
const MAX_BLANKS: usize = 4;

#[derive(Clone, PartialEq)]
pub struct Reading {
    /// Which of the watched places hold the move. With none, the result does.
    places: Vec<usize>,
    pub returns: Returns,
}

impl Reading {
    /// The one that a finished call states.
    pub fn of(call: &Call) -> Self {
        Self {
            places: Vec::new(),
            returns: call.returns,
        }
    }

    /// Those that fit the number of parts in any of the outcomes.
    pub fn all(call: &Call, probes: &[Probe], outcomes: &[Outcome]) -> Vec<Self> {
        let mut found = Vec::new();
        for (probe, outcome) in probes.iter().zip(outcomes) {
            let Outcome::Shown(shown) = outcome else {
                continue;
            };
            let count = shown.watched.len();
            let mut sources = vec![
                (Vec::new(), shown.result.clone()),
                (Vec::new(), shown.holder.clone()),
            ];
            sources.extend((0..count).map(|at| (vec![at], shown.watched[at].clone())));
            for first in (0..count).filter(|_| !call.setting.layout.is_pile()) {
                for second in first + 1..count {
                    let parts = [&shown.watched[first][..], &shown.watched[second]].concat();
                    if parts.len() == 2 {
                        sources.push((vec![first, second], parts));
                    }
                }
            }
            for (places, parts) in sources {
                for returns in meanings(call, probe, &parts) {
                    let reading = Self {
                        places: places.clone(),
                        returns,
                    };
                    if !found.contains(&reading) {
                        found.push(reading);
                    }
                }
            }
        }
        found
    }

    pub fn moves(&self, call: &Call, probes: &[Probe], outcomes: &[Outcome]) -> Vec<Option<Move>> {
        let made = |(probe, outcome): (&Probe, &Outcome)| match outcome {
            Outcome::Shown(shown) if self.is_direct() => {
                call.legal_move(self.returns, probe, shown)
            }
            Outcome::Shown(shown) => {
                let places = self.places.iter().filter_map(|&at| shown.watched.get(at));
                let result = places.flatten().cloned().collect();
                call.legal_move(
                    self.returns,
                    probe,
                    &Shown {
                        result,
                        ..Shown::default()
                    },
                )
            }
            _ => None,
        };
        probes.iter().zip(outcomes).map(made).collect()
    }

    /// Whether the move is in the result or the changed position, and in no other variable.
    pub fn is_direct(&self) -> bool {
        self.places.is_empty()
    }

    /// How far-fetched it is.
    pub fn cost(&self, layout: &dyn Layout) -> u32 {
        let is_unusual = self.returns.meaning != layout.meanings()[0];
        let blanks: usize = self.returns.blanks.iter().sum();
        u32::from(is_unusual) + 2 * (self.places.len() + blanks.min(2)) as u32
    }

    /// The call that says the guess and this reading of it.
    pub fn call(&self, guess: &Guess, tried: &Call) -> Call {
        let mut steps = guess.steps.clone();
        let mut places: Vec<Term> = self
            .places
            .iter()
            .map(|&at| guess.watched[at].clone())
            .collect();
        if places.len() > 1 {
            places = vec![Term::List(places)];
        }
        steps.extend(places.into_iter().map(Step::of));
        // `it = Table(coins); it.best()` is more simply `Table(coins).best()`.
        if let [
            ..,
            Step {
                target: Some(name),
                value: made,
            },
            Step {
                value: Term::Call(Some(receiver), ..),
                ..
            },
        ] = steps.as_mut_slice()
            && **receiver == *name
        {
            **receiver = made.clone();
            steps.remove(steps.len() - 2);
        }
        Call::new(steps, self.returns, tried.setting.clone())
    }
}

fn meanings(call: &Call, probe: &Probe, parts: &[Part]) -> Vec<Returns> {
    let setting = &call.setting;
    let mut found = Vec::new();
    for &meaning in setting.layout.meanings() {
        let is_number = matches!(meaning, Meaning::Take | Meaning::Left);
        let has_heap = !is_number && meaning != Meaning::Heaps;
        let count: usize = parts
            .iter()
            .map(|it| it.numbers(has_heap.then_some(0)).len())
            .sum();
        let width = match meaning {
            Meaning::Move if setting.layout.is_plain_heaps() => continue,
            _ if is_number && !setting.layout.is_pile() && probe.state.len() > 1 => continue,
            _ if is_number => 1,
            Meaning::Heaps => probe.state.len(),
            Meaning::Move if setting.is_sum() => count,
            Meaning::Move => setting.widths[0],
            _ => 2,
        };
        let counts_heaps = has_heap
            && meaning != Meaning::FromTo
            && (meaning != Meaning::Move || setting.layout.places_in_a_move() > 0);
        // An array of fixed size may hold the heaps and then zeros.
        let mut layouts =
            Vec::from_iter((meaning == Meaning::Heaps && count > width).then_some([0; 3]));
        if let Some(blanks) = count.checked_sub(width).filter(|&it| it <= MAX_BLANKS) {
            layouts.extend((0..=blanks).map(|before| [before, 0, blanks - before]));
            layouts.extend((blanks == 1 && has_heap && width == 2).then_some([0, 1, 0]));
        }
        for blanks in layouts {
            let firsts = [1, 0].into_iter().take(1 + usize::from(counts_heaps));
            found.extend(firsts.map(|first_heap| Returns {
                meaning,
                blanks,
                first_heap,
            }));
        }
    }
    found
}
