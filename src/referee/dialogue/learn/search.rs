//! Looking for the answers that lead from a program's first question to a game against its computer.
//!
//! The search is depth first. Each answer that is accepted and leads nowhere makes the next one to
//! that question cost more, so that one wrong turn early does not use up every run.

use std::cmp::Reverse;

use super::Way;
use super::answers::{Step, answers, has_a_menu};
use super::training::{Outcome, Trainer};
use crate::error::Result;

const MAX_STEPS: usize = 10;

/// Answers that were accepted, and those still to be tried for the question that follows.
struct Branch {
    cost: usize,
    steps: Vec<Step>,
    untried: Vec<Step>,
}

/// `given` is the exercise's own set-up, if it has one.
pub fn find_way(trainer: &mut Trainer, given: Vec<Step>) -> Result<Option<Way>> {
    let mut branches: Vec<Branch> = Vec::new();
    let mut next = Some((0, given, None));
    while let Some((cost, steps, parent)) = next.filter(|_| trainer.can_run()) {
        let runs = trainer.runs;
        let outcome = trainer.try_steps(&steps)?;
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
                // It may be a menu, worded like the moves of the game for two that it led to.
                let mut others = answers(&screen, &steps, trainer.rules);
                others.retain(|it| it.is_offered && it.line != "1" && steps.len() < MAX_STEPS);
                others.retain(|_| has_a_menu(&screen.text));
                [vec![blind], others].concat()
            }
            _ => Vec::new(),
        };
        untried.reverse();
        branches.push(Branch {
            cost,
            steps,
            untried,
        });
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
