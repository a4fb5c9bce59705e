//! Learning a console game's dialogue from its numbers, whatever its words.
//!
//! `search` finds answers that lead to a game, `training` plays a few, and `fit` finds the clues on
//! the screen that account for them. `levels` then tries the other answers of each menu.

mod answers;
mod blind;
mod calling;
mod clues;
mod colours;
mod columns;
mod convincing;
mod counting;
mod fit;
mod game;
mod hardest;
mod hidden_start;
mod illegal;
mod levels;
mod opening;
mod other_start;
mod question;
mod reader;
mod renumbering;
mod routine;
mod ruled;
mod rules;
mod run;
mod screen;
mod search;
mod signs;
mod stuck;
mod training;
mod trial;
mod unplayed;
mod way;

use self::answers::Step;
use self::clues::View;
use self::game::Game;
use self::reader::Reply;
pub use self::rules::Rules;
use self::training::Trainer;
use self::way::Way;
use super::fault::Said;
use super::plan::Plan;
use super::played::Played;
use super::script::Dialogue;
use crate::error::Result;
use crate::explain::Side;
use crate::games::Position;
use crate::referee::{Console, Fault};

pub struct Learned {
    pub rules: Rules,
    /// One way to play, or one for each side that the computer can be given.
    ways: Vec<(Option<Side>, Way)>,
    /// A menu offered a weaker computer too.
    pub has_levels: bool,
    /// A question was seen to choose the level, and no better answer to it was left unplayed.
    pub is_at_its_best: bool,
    /// A question was passed by a stray answer, or by only one of the sides that may start. The
    /// games that its other answers lead to could not be followed, and may hide a bug.
    pub has_dodged_a_question: bool,
}

/// A program whose dialogue could not be learned.
#[derive(Default)]
pub struct Unlearned {
    pub has_hung: bool,
    /// Of the run that got furthest.
    pub transcript: Vec<Said>,
    /// A fault of the machine's.
    pub fault: Option<Fault>,
}

/// Whatever `dialogue` says of the set-up and of typing a move is taken as given.
pub fn learn(
    console: &dyn Console,
    rules: &Rules,
    dialogue: &Dialogue,
) -> Result<std::result::Result<Learned, Unlearned>> {
    let form = (!dialogue.human_move.is_empty()).then(|| dialogue.move_form(rules.has_heaps));
    let [first, second] = dialogue.first();
    let step = |line: &String| Step {
        choices: Vec::from_iter(
            line.contains("{first}")
                .then(|| line.replace("{first}", &second)),
        ),
        ..Step::new(None, &line.replace("{first}", &first))
    };
    let mut trainer = Trainer::new(console, rules, form);
    Ok(
        match search::find_way(
            &mut trainer,
            dialogue.named_setup().iter().map(step).collect(),
        )? {
            Some(way) => Ok(levels::choose_levels(&mut trainer, way)?),
            None => Err(Unlearned {
                has_hung: trainer.has_hung(),
                transcript: trainer.transcript.1,
                fault: trainer.fault,
            }),
        },
    )
}

impl Learned {
    pub fn has_set_up(&self) -> bool {
        !self.ways[0].1.steps.is_empty()
    }

    /// Whether the checker chose how long the computer trains.
    pub fn sets_the_training(&self) -> bool {
        self.ways[0].1.steps.iter().any(|it| it.sets_the_training)
    }

    pub fn short_start(&self) -> Option<Position> {
        self.ways[0].1.short_start.clone()
    }

    pub fn draws_every_coin(&self) -> bool {
        (self.ways[0].1.reader.all_views()).any(View::has_a_mark_for_each_coin)
    }

    /// Whether the pile is known only from a drawing.
    pub fn counts_marks(&self) -> bool {
        !self.rules.has_heaps
            && self.draws_every_coin()
            && (self.ways[0].1.reader.all_views()).all(View::has_a_mark_for_each_coin)
    }

    pub fn guesses_the_goal(&self) -> bool {
        self.ways[0].1.reader.guesses_the_goal()
    }

    pub fn lets_either_side_start(&self) -> bool {
        self.ways.len() > 1
    }

    pub fn has_menus(&self) -> bool {
        self.ways[0].1.steps.iter().any(Step::has_choices)
    }

    pub fn play(&self, console: &dyn Console, dialogue: &Dialogue, plan: &Plan) -> Result<Played> {
        let side = Side::at(plan.opening.is_human_first.into());
        let mut sides = self.ways.iter().map(|it| it.0);
        let at = sides.position(|it| it == Some(side)).unwrap_or(0);
        let game = Game {
            way: &self.ways[at].1,
            rules: &self.rules,
            dialogue,
            console,
        };
        Ok(Played {
            is_other_start: at > 0,
            ..game.play(plan)?
        })
    }

    /// Positions and the computer's answers, which go on past a move that these rules forbid.
    pub fn sample(&self) -> Vec<(Position, String)> {
        let answered =
            |(position, reply): &(Position, Reply)| (position.clone(), reply.answer_in(position));
        self.ways[0].1.sample.iter().map(answered).collect()
    }
}
