//! Choosing among a program's menus: its best level, and both ways of starting.

use super::answers::Step;
use super::training::Trainer;
use super::trial::{GAMES, Trial, learn_afresh, play, play_some};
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
    let (mut other_start, mut unplayed) = (None::<(usize, Trial)>, Vec::new());
    let mut can_computer_open = false;
    for (at, line) in choices {
        let Some(known) = &best else { break };
        let mut other = way.clone();
        other.steps[at].line = line;
        let opens = |way: &Way| way.announces_a_move_after(at, trainer.console, trainer.rules);
        let lets_the_computer_open =
            !way.steps[at].speaks_of_levels && opens(&other) && !opens(&way);
        can_computer_open |= lets_the_computer_open;
        // Where the computer's first move goes unread, only the question shows who started.
        let asks_who_starts = way.steps[at].asks_who_starts || lets_the_computer_open;
        let is_opposite =
            |side: Option<Side>| side.is_some() && known.computer == side.map(Side::other);
        let is_other_start = |side| asks_who_starts || is_opposite(side);
        let has_both = (other_start.as_ref()).is_some_and(|it| is_opposite(it.1.computer));
        let may_be_the_other_start = asks_who_starts
            || (way.steps[at].is_either_or() && !has_both && known.computer.is_some());
        // Against a computer that makes no mistake, only who starts is still of interest.
        let is_of_interest =
            |game: &Played| !known.is_clean || (!has_both && is_other_start(game.computer));
        let mut found = play_some(trainer, &other, &is_of_interest)?;
        // Another level, or the other start, may word its moves in another way.
        if found.is_none() && (!known.is_clean || may_be_the_other_start) {
            found = learn_afresh(trainer, &other, &is_of_interest)?;
        }
        // The human's first move may have been typed as a last step, which the other start lacks.
        if found.is_none() && may_be_the_other_start && other.steps.len() == at + 2 {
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
            Some(found) if is_other_start(found.computer) => {
                other_start = other_start.filter(|_| has_both).or(Some((at, found)));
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
    let other_way = match other_start {
        Some((at, found)) => {
            let has_erred = !found.is_clean;
            let other_way = borne_out(trainer, &way, at, found)?;
            learned.has_dodged_a_question = has_erred && other_way.is_none();
            other_way
        }
        None => None,
    };
    learned.has_dodged_a_question |= can_computer_open && other_way.is_none();
    for (at, step) in way.steps.iter().enumerate() {
        let is_stray = !step.is_offered && step.offers_choices;
        let lacks_a_side = step.asks_who_starts && other_way.is_none();
        if step.has_choices() && (is_stray || lacks_a_side) {
            learned.has_dodged_a_question |= do_others_go_astray(trainer, &way, at)?;
        }
    }
    let side = best.and_then(|it| it.computer);
    let other_side = Some(side.map_or(Side::First, Side::other));
    learned.ways.push((side, way));
    learned.ways.extend(other_way.map(|it| (other_side, it)));
    Ok(learned)
}

/// The other start at `best`'s level. Its mistakes count only by a reading that was learned in it.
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

/// Whether every other answer at a step leads to a game that cannot be followed.
fn do_others_go_astray(trainer: &Trainer, way: &Way, at: usize) -> Result<bool> {
    for line in &way.steps[at].choices {
        let mut other = way.clone();
        other.steps[at].line.clone_from(line);
        let (run, is_ready) = other.open(trainer.console, trainer.rules, &trainer.rules.usual, 0);
        let asks_something_new = !is_ready && run.is_listening() && !run.repeats_the_set_up();
        let mut is_astray = way.steps[at].asks_who_starts && asks_something_new;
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
