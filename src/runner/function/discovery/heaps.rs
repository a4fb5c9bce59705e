//! Whether a function that takes a list was written for a fixed number of heaps.

use super::super::Call;
use super::super::syntax::{Step, Term};
use super::super::trial::{Bench, Outcome};
use super::readings::Reading;
use super::search::{Search, Trial};
use crate::games::Variable;
use crate::referee::Fault;

const PROBES_PER_COUNT: usize = 20;
/// A function that picks any heap, even an empty one, seldom picks the last.
const LONE_TRIES: usize = 40;

/// How a function does with some number of heaps.
#[derive(Clone, Copy, PartialEq)]
enum Fares {
    Plays,
    IgnoresTheLast,
    Crashes,
}

impl Search {
    /// The call with its heaps spelt out, if it works only with so many.
    pub fn with_fixed_heaps(&mut self, bench: &mut Bench, trial: &Trial) -> Result<Call, Fault> {
        let call = &trial.call;
        let (Some(usual), None) = (trial.heaps, call.heap_count()) else {
            return Ok(call.clone());
        };
        let mut counts: Vec<usize> = self.setting.heap_counts().into_iter().flatten().collect();
        counts.sort_unstable();
        let mut with = |count: usize| -> Result<Fares, Fault> {
            let probes = self.probes(Some(count));
            let probes = &probes[..probes.len().min(PROBES_PER_COUNT)];
            let outcomes = self.heard_out(bench, call, probes)?;
            let mut moves = Reading::of(call).moves(call, probes, &outcomes);
            let fails = outcomes
                .iter()
                .filter(|it| matches!(it, Outcome::Failed | Outcome::Unfit))
                .count();
            // A bug of another kind would still take from the last heap when nothing else is left.
            let tries = if trial.play.is_random { LONE_TRIES } else { 1 };
            let mut lone = Vec::from_iter(probes.first().into_iter().cycle().take(tries).cloned());
            for probe in &mut lone {
                probe.state = [vec![0; count - 1], vec![3]].concat();
                let state = probe.state.iter().map(|it| it.unsigned_abs()).collect();
                probe.position = probe.position.with_state(state);
            }
            let outcomes_alone = self.heard_out(bench, call, &lone)?;
            moves.extend(Reading::of(call).moves(call, &lone, &outcomes_alone));
            let takes_from_last = moves
                .iter()
                .flatten()
                .any(|it| it.numbers()[0] == count as u64);
            Ok(match () {
                () if probes.is_empty() => Fares::Plays,
                () if 4 * fails > 3 * outcomes.len() => Fares::Crashes,
                () if !takes_from_last => Fares::IgnoresTheLast,
                () => Fares::Plays,
            })
        };
        let mut fixed = None;
        let largest = counts.last().copied().unwrap_or(usual);
        let fails_with_more = largest > usual && with(largest)? != Fares::Plays;
        let as_usual = with(usual)?;
        if fails_with_more && as_usual == Fares::Plays {
            let mut count = usual;
            while count + 1 < largest && with(count + 1)? == Fares::Plays {
                count += 1;
            }
            fixed = Some(count);
        } else if usual > 2 && counts.contains(&1) {
            let is_fixed = match as_usual {
                Fares::Plays => with(usual - 1)? != Fares::Plays && with(1)? != Fares::Plays,
                // Its bug may be in the branch for the last heap.
                Fares::IgnoresTheLast => fails_with_more && with(1)? == Fares::Crashes,
                Fares::Crashes => false,
            };
            fixed = is_fixed.then_some(usual);
        }
        let Some(count) = fixed else {
            return Ok(call.clone());
        };
        let heaps = (0..count).filter_map(|at| call.setting.term(Variable::Heap(at)));
        let heaps = Term::List(heaps.collect());
        let spelt_out = |step: &Step| Step {
            value: replaced(&step.value, &heaps, count),
            ..step.clone()
        };
        let steps = call.steps.iter().map(spelt_out).collect();
        Ok(Call::new(steps, call.returns, call.setting.clone()))
    }
}

fn replaced(term: &Term, heaps: &Term, count: usize) -> Term {
    let inner = |term: &Term| replaced(term, heaps, count);
    match term {
        Term::Position(Variable::List, _) => heaps.clone(),
        Term::Position(Variable::Length, _) => Term::Number(count.cast_signed() as i64),
        Term::Call(receiver, name, given) => {
            let receiver = receiver.as_deref().map(|it| inner(it).into());
            Term::Call(receiver, name.clone(), given.iter().map(inner).collect())
        }
        other => other.clone(),
    }
}
