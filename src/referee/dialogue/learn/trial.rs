//! A few games by one set of answers, to compare it with another.

use super::Way;
use super::game::Game;
use super::training::{Outcome, Trainer};
use crate::error::Result;
use crate::explain::Side;
use crate::referee::dialogue::evidence::{skill_above_luck, trial_plans};
use crate::referee::dialogue::plan::Plan;
use crate::referee::dialogue::played::Played;
use crate::referee::dialogue::script::Dialogue;
use crate::referee::judge::Exchange;

pub const GAMES: usize = 6;

pub struct Trial {
    pub way: Way,
    pub skill: f64,
    pub is_clean: bool,
    /// Who started, if it was always the same side.
    pub computer: Option<Side>,
    /// The way was learned with these very answers, and not carried over from others.
    pub is_learned_afresh: bool,
}

pub fn play(trainer: &Trainer, way: &Way, plan: &Plan) -> Result<Played> {
    let game = Game {
        way,
        rules: trainer.rules,
        dialogue: &Dialogue::default(),
        console: trainer.console,
    };
    game.play(plan)
}

pub fn learn_afresh(
    trainer: &mut Trainer,
    way: &Way,
    is_of_interest: &dyn Fn(&Played) -> bool,
) -> Result<Option<Trial>> {
    let Outcome::Game(learned) = trainer.try_steps(&way.steps)? else {
        return Ok(None);
    };
    let trial = play_some(trainer, &learned, is_of_interest)?;
    Ok(trial.map(|it| Trial {
        is_learned_afresh: true,
        ..it
    }))
}

/// `None` if the games cannot be followed, or the first is of no interest.
pub fn play_some(
    trainer: &Trainer,
    way: &Way,
    is_of_interest: &dyn Fn(&Played) -> bool,
) -> Result<Option<Trial>> {
    let mut games = Vec::new();
    for plan in trial_plans(trainer.rules, GAMES) {
        let played = play(trainer, way, &plan)?;
        // Between two people, the computer seems to take nothing.
        let is_a_take = |it: &Exchange| {
            it.reply
                .as_ref()
                .is_ok_and(|it| !format!(" {it}").ends_with(" 0"))
        };
        let is_unfollowed = !played.exchanges.iter().any(is_a_take) && played.lapse.is_some();
        if played.is_stuck() || (games.is_empty() && (is_unfollowed || !is_of_interest(&played))) {
            return Ok(None);
        }
        games.push(played);
    }
    // A game between two people makes no mistakes.
    if 2 * games.iter().filter(|it| it.exchanges.is_empty()).count() > games.len() {
        return Ok(None);
    }
    let computer = games[0]
        .computer
        .filter(|_| games.iter().all(|it| it.computer == games[0].computer));
    Ok(Some(Trial {
        way: way.clone(),
        skill: skill_above_luck(games.iter().flat_map(|it| &it.exchanges)),
        is_clean: games.iter().all(Played::is_clean),
        computer,
        is_learned_afresh: false,
    }))
}
