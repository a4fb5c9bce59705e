//! Choosing among a program's menus: its best level, and both ways of starting.

use super::answers::Step;
use super::hidden_start::without_a_blind_move;
use super::other_start::OtherStart;
use super::training::Trainer;
use super::trial::{GAMES, learn_afresh, play, play_some};
use super::{Learned, Way};
use crate::error::Result;
use crate::explain::Side;
use crate::referee::dialogue::evidence::trial_plans;
use crate::referee::dialogue::fault::Problem;
use crate::referee::dialogue::modes::SMART;
use crate::referee::dialogue::played::Played;

/// Another level must be better by this much, since a few games are partly luck.
const MARGIN: f64 = 0.1;

pub fn choose_levels(trainer: &mut Trainer, mut way: Way) -> Result<Learned> {
    way.drop_refused_words(trainer.console, trainer.rules);
    if trainer.rules.has_heaps && way.steps.len() > 1 {
        way = (way.with_any_heaps(trainer.console, trainer.rules)).unwrap_or(way);
    }
    let mut learned = Learned {
        rules: trainer.rules.clone(),
        ways: Vec::new(),
        has_levels: false,
        is_at_its_best: false,
        has_dodged_a_question: false,
    };
    let choices = way
        .steps
        .iter()
        .enumerate()
        .filter(|(_, step)| step.has_choices())
        .flat_map(|(at, step)| step.choices.iter().map(move |line| (at, line.clone())));
    let choices: Vec<(usize, String)> = choices.collect();
    let mut best = if choices.is_empty() {
        None
    } else {
        play_some(trainer, &way, &|_| true)?
    };
    let (mut other_start, mut unplayed) = (OtherStart::default(), Vec::new());
    for (at, line) in choices {
        let Some(known) = &best else { break };
        let mut other = way.clone();
        other.steps[at].line = line;
        let suspect = other_start.suspect(trainer, known, &other, at);
        // Against a computer that makes no mistake, only who starts is still of interest.
        let is_of_interest = |game: &Played| {
            !known.is_clean || (!suspect.is_needless && suspect.is_confirmed_by(game.computer))
        };
        let mut found = play_some(trainer, &other, &is_of_interest)?;
        // Another level, or the other start, may word its moves in another way.
        if found.is_none() && (!known.is_clean || suspect.is_likely) {
            found = learn_afresh(trainer, &other, &is_of_interest)?;
        }
        // The human's first move may have been typed as a last step, which the other start lacks.
        if found.is_none() && suspect.is_likely && other.steps.len() == at + 2 {
            other.steps.pop();
            found = learn_afresh(trainer, &other, &is_of_interest)?;
        }
        unplayed.extend(found.is_none().then_some(at));
        // A bug can make the best level play worse than luck, and it is still the one to grade.
        let least = if way.steps[at].is_hardest() {
            known.skill.max(SMART)
        } else {
            known.skill
        };
        match found {
            Some(found) if suspect.is_confirmed_by(found.computer) => {
                other_start.note(&suspect, at, found);
            }
            Some(found)
                if !known.is_clean
                    && (found.is_clean || found.skill > known.skill + MARGIN)
                    && found.skill > least =>
            {
                // Between two answers that choose nothing, luck makes one seem a little better.
                learned.has_levels |= way.steps[at].speaks_of_levels || found.skill >= SMART;
                (way, best) = (found.way.clone(), Some(found));
            }
            Some(found) if found.way.steps[at].is_hardest() && known.skill < SMART => {
                (way, best) = (found.way.clone(), Some(found));
            }
            _ => {}
        }
    }
    learned.has_levels |= way.steps.iter().any(Step::is_hardest);
    learned.is_at_its_best = way.steps.iter().enumerate().any(|(at, step)| {
        let has_tried_all =
            step.speaks_of_levels && step.is_offered && best.is_some() && !unplayed.contains(&at);
        step.is_hardest() || has_tried_all
    });
    let other_way;
    (other_way, learned.has_dodged_a_question) = other_start.conclude(trainer, &way)?;
    for (at, step) in way.steps.iter().enumerate() {
        let is_stray = !step.is_offered && step.offers_choices;
        let lacks_a_side = step.asks_who_starts && other_way.is_none();
        if step.has_choices() && (is_stray || lacks_a_side) {
            learned.has_dodged_a_question |= do_others_go_astray(trainer, &way, at)?;
        }
    }
    let side = best.and_then(|it| it.computer);
    let other_side = Some(side.map_or(Side::First, Side::other));
    for (side, way) in [(side, way)]
        .into_iter()
        .chain(other_way.map(|it| (other_side, it)))
    {
        learned
            .ways
            .push((side, without_a_blind_move(trainer, way)?));
    }
    Ok(learned)
}

/// Whether every other answer at a step leads to a game that cannot be followed.
fn do_others_go_astray(trainer: &Trainer, way: &Way, at: usize) -> Result<bool> {
    for line in &way.steps[at].choices {
        let mut other = way.clone();
        other.steps[at].line.clone_from(line);
        let mut is_astray = way.steps[at].asks_who_starts && asks_something_new(trainer, &other);
        for plan in trial_plans(trainer.rules, GAMES) {
            is_astray =
                is_astray || play(trainer, &other, &plan)?.problem() == Some(Problem::LostTrack);
        }
        if !is_astray {
            return Ok(false);
        }
    }
    Ok(true)
}

fn asks_something_new(trainer: &Trainer, way: &Way) -> bool {
    let (run, is_ready) = way.open(trainer.console, trainer.rules, &trainer.rules.usual, 0);
    !is_ready && run.is_listening() && !run.repeats_the_set_up()
}
