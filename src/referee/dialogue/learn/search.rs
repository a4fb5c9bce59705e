//! Looking for the answers that lead from a program's first question to a game against its computer.
//!
//! The search is depth first. Each answer that is accepted and leads nowhere makes the next one to
//! that question cost more, so that one wrong turn early does not use up every run.

use std::cmp::Reverse;

use super::Way;
use super::answers::{Step, answers};
use super::question::has_a_menu;
use super::training::{Outcome, Trainer};
use crate::error::Result;
use crate::referee::dialogue::move_form::Calling;

const MAX_STEPS: usize = 10;
const MAX_DRAWS: u64 = 3;
const SEEDS_OF_A_DRAW: u64 = 100;
const RUNS_OF_A_SHORT_SEARCH: usize = 60;

/// Answers that were accepted, and those still to be tried for the question that follows.
struct Branch {
    cost: usize,
    steps: Vec<Step>,
    untried: Vec<Step>,
}

/// `given` is the exercise's own set-up, if it has one.
pub fn find_way(trainer: &mut Trainer, given: Vec<Step>) -> Result<Option<Way>> {
    // A start that is drawn by lot may be over before the human has a move.
    for lots in (0..MAX_DRAWS).map(|draw| draw * SEEDS_OF_A_DRAW) {
        trainer.lots = lots;
        if let Some(way) = search(trainer, given.clone())? {
            return Ok(Some(way));
        }
        if trainer.has_hung() || trainer.runs > RUNS_OF_A_SHORT_SEARCH {
            break;
        }
    }
    let may_call = !trainer.rules.has_heaps && trainer.form.is_none() && !trainer.has_hung();
    let transcript = trainer.transcript.clone();
    for calling in Calling::WAYS.into_iter().filter(|_| may_call) {
        (trainer.calling, trainer.runs) = (Some(calling), 0);
        if let Some(way) = search(trainer, given.clone())? {
            // The runs that are left are for its other levels.
            trainer.runs = 0;
            return Ok(Some(way));
        }
    }
    trainer.transcript = transcript;
    Ok(None)
}

fn search(trainer: &mut Trainer, given: Vec<Step>) -> Result<Option<Way>> {
    let mut branches: Vec<Branch> = Vec::new();
    let mut chokes_on_words = false;
    let mut next = Some((0, given, None));
    while let Some((cost, steps, parent)) = next.filter(|_| trainer.can_run()) {
        let (runs, hangs) = (trainer.runs, trainer.hangs);
        let outcome = trainer.try_steps(&steps)?;
        // `cin >> number` in a loop spins for ever on a word, which is no reason to give up.
        if trainer.hangs > hangs && steps.last().is_some_and(Step::is_a_stray_word) {
            (trainer.hangs, chokes_on_words) = (hangs, true);
        }
        let is_accepted = !matches!(outcome, Outcome::Refused) || trainer.runs > runs + 1;
        if let Some(parent) = parent.map(|at: usize| &mut branches[at]) {
            parent.cost += usize::from(is_accepted);
        }
        let mut untried = match outcome {
            Outcome::Game(way) => return Ok(Some(*way)),
            Outcome::Question(screen) if steps.len() < MAX_STEPS => {
                answers(&screen, &steps, trainer.rules)
            }
            Outcome::UnreadGame(screen) if steps.iter().all(|it| !it.is_move) => {
                let blind = Step {
                    is_move: true,
                    ..Step::new(Some(screen.prompt()), "1")
                };
                // It may be a menu that comes again, or a start that is asked for again.
                let is_menu = has_a_menu(&screen.text);
                let is_new_slot =
                    |it: &Step| it.is_slot() && steps.iter().all(|used| used.line != it.line);
                let mut others = answers(&screen, &steps, trainer.rules);
                others.retain(|it| (is_menu && it.is_offered) || is_new_slot(it));
                others.retain(|_| steps.len() < MAX_STEPS);
                others.insert(others.partition_point(|it| it.is_offered), blind);
                others
            }
            _ => Vec::new(),
        };
        untried.reverse();
        branches.push(Branch {
            cost,
            steps,
            untried,
        });
        for branch in branches.iter_mut().filter(|_| chokes_on_words) {
            branch.untried.retain(|it| !it.is_a_stray_word());
        }
        let open = branches
            .iter_mut()
            .enumerate()
            .filter(|(_, it)| !it.untried.is_empty());
        next = open
            .min_by_key(|(at, it)| (it.cost, Reverse(*at)))
            .map(|(at, branch)| {
                let steps = branch
                    .steps
                    .iter()
                    .cloned()
                    .chain(branch.untried.pop())
                    .collect();
                (branch.cost, steps, Some(at))
            });
    }
    Ok(None)
}
