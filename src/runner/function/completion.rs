//! What a bare call leaves open: whose method it is, and any global that the game would have set.

use std::cell::LazyCell;

use super::Call;
use super::outline::{Member, Origin, Outline, Role};
use super::probes::Probe;
use super::question::Question;
use super::source::Source;
use super::syntax::{Step, Term};
use super::trial::{Bench, Outcome};
use crate::games::Variable;
use crate::referee::{Cause, Fault};
use crate::runner::{Program, prefer};

/// One reading beats another only by this many more right moves, since fewer may be luck.
const CLEAR_LEAD: usize = 6;
const MAX_SLOW_CALLS: usize = 2;
const MAX_GLOBALS_TRIED: usize = 4;

/// The call in full, and the class of its function. Its text shows whatever was chosen.
pub fn completed(
    call: &Call,
    program: &Program,
    outline: &Outline,
    source: &Source,
) -> Result<(Call, Option<String>), Fault> {
    let Some(at) = super::call::move_step(&call.steps) else {
        return Ok((call.clone(), None));
    };
    let Term::Call(receiver, _, given) = &call.steps[at].value else {
        return Ok((call.clone(), None));
    };
    let receiver = receiver.as_deref();
    let mut members: Vec<&Member> = outline
        .callables()
        .filter(|it| it.name == call.name)
        .collect();
    if let Some(Term::Name(class) | Term::Call(None, class, _)) = receiver {
        prefer(&mut members, |it| it.owner.as_ref() == Some(class));
    }
    prefer(&mut members, |it| it.owner.is_none() && receiver.is_none());
    prefer(&mut members, |it| it.takes(given.len()));
    prefer(&mut members, |it| it.origin != Origin::Inherited);
    members.dedup_by_key(|it| it.owner.clone());
    let with_steps = |steps| Call::new(steps, call.returns, call.setting.clone());
    let of_member = |member: &Member| {
        let mut steps = call.steps.clone();
        if receiver.is_none() {
            steps[at].value = member.called_with(given.clone());
        }
        with_steps(steps)
    };
    let heaps = call.heap_count().or(call.setting.heap_counts()[0]);
    let probes = LazyCell::new(|| call.setting.probes(heaps));
    let judge = |call: &Call| tally(call, program, &probes);
    let (member, mut chosen) = match members[..] {
        [] => return Ok((call.clone(), None)),
        [only] => (
            only,
            Call {
                text: call.text.clone(),
                ..of_member(only)
            },
        ),
        [first, ..] if receiver.is_some() => (first, call.clone()),
        _ => {
            let mut ranked = Vec::new();
            for member in members {
                ranked.push((judge(&of_member(member))?, member));
            }
            ranked.sort_by_key(|(tally, _)| std::cmp::Reverse(tally.right));
            if !ranked[0].0.beats(ranked[1].0) {
                return Err(Cause::SeveralClasses {
                    name: call.name.clone(),
                    calls: Vec::from_iter(ranked.iter().map(|(_, it)| of_member(it).text)),
                }
                .into());
            }
            (ranked[0].1, of_member(ranked[0].1))
        }
    };
    let assignments = assignments(call, member, outline, source);
    if call.steps.len() == 1 && !assignments.is_empty() {
        let (bare, mut best) = (chosen.steps.clone(), judge(&chosen)?);
        for assignment in assignments {
            if best.right == best.asked {
                break;
            }
            let fuller = with_steps([vec![assignment], bare.clone()].concat());
            let tally = judge(&fuller)?;
            if tally.beats(best) {
                (chosen, best) = (fuller, tally);
            }
        }
    }
    Ok((chosen, member.owner.clone()))
}

/// Each way to give a part of the position to a global that the function reads and the game sets.
fn assignments(call: &Call, member: &Member, outline: &Outline, source: &Source) -> Vec<Step> {
    use Variable::{LargestTake, Length, Part};
    let reach = source.reach(member.owner.as_deref(), &member.name);
    let is_wanted = |it: &&Member| {
        let is_visible =
            it.role == Role::Global || (it.role == Role::Field && it.owner == member.owner);
        is_visible
            && it.kind.takes_number()
            && member.parameters.iter().all(|own| own.name != it.name)
            && reach.mentions(&it.name)
            && source.varies(&it.name)
            && !reach.sets_first(&it.name)
    };
    let globals = outline.0.iter().filter(is_wanted).take(MAX_GLOBALS_TRIED);
    let values = [Part(1), LargestTake, Length, Part(0)].map(|it| call.setting.term(it));
    let each = |global: &Member| {
        let values = values.iter().flatten().cloned();
        Vec::from_iter(values.map(|value| Step::assignment(global.place(), value)))
    };
    globals.flat_map(each).collect()
}

#[derive(Clone, Copy, Default)]
struct Tally {
    asked: usize,
    right: usize,
}

impl Tally {
    fn beats(self, other: Self) -> bool {
        self.right >= other.right + CLEAR_LEAD
            || (self.right == self.asked && other.right < self.right)
    }
}

/// In a process of its own, so that no reading gains from what another has set.
fn tally(call: &Call, program: &Program, probes: &[Probe]) -> Result<Tally, Fault> {
    let question = Question::new(call, None);
    let mut bench = Bench::new(program, &call.name);
    let (mut right, mut slow) = (0, 0);
    for probe in probes {
        match bench.ask(call, &question, probe)? {
            Outcome::Shown(shown) => {
                let made = call.legal_move(call.returns, probe, &shown);
                right += usize::from(made.is_some_and(|it| probe.is_right(&it)));
            }
            Outcome::Slow | Outcome::ReadInput if slow == MAX_SLOW_CALLS => break,
            Outcome::Slow | Outcome::ReadInput => slow += 1,
            Outcome::Failed | Outcome::Unfit => {}
        }
    }
    Ok(Tally {
        asked: probes.len(),
        right,
    })
}
