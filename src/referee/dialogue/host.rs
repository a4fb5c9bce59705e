//! The stages that are played at the console, and what they add to the report.

use super::evidence::{ENOUGH_STRENGTH, add_findings, lost_track, play_all, strength};
use super::fault::{DialogueFault, Problem};
use super::learn::{Learned, Rules, Unlearned, learn};
use super::plan::{Plan, Style, plans};
use super::play::play;
use super::played::{Played, unclear};
use super::script::Dialogue;
use super::{Console, modes};
use crate::error::{Result, invalid};
use crate::explain::Side;
use crate::random::Random;
use crate::referee::exercise::{Stage, StageKind};
use crate::referee::judge::{Exchange, Verdict};
use crate::referee::stage::{StageResult, skill};
use crate::referee::{Doubt, Exercise, Fault, Gap, Report, Unclear};
use crate::render::Templates;
use crate::solve::{Outcome, Solver};

/// A program that chooses at random may need a few games to repeat itself.
const CONFIRMING_GAMES: u64 = 5;
/// With this share of games unread, it is more likely the patterns that fail than the program.
const SHARE_MISREAD: f64 = 0.15;

/// The console stages of one grading.
pub struct Host<'a> {
    exercise: &'a Exercise,
    dialogue: &'a Dialogue,
    /// `None` if the exercise's own patterns were used.
    learned: Option<Learned>,
    /// Each game, and the place in the exercise of the stage that it was played for.
    games: Vec<Played>,
    stage_of: Vec<usize>,
    planned: Vec<usize>,
    unlearned: Option<Unlearned>,
}

pub fn play_stages<'a>(
    exercise: &'a Exercise,
    console: Option<&dyn Console>,
    seed: u64,
) -> Result<Host<'a>> {
    let (Some(dialogue), Some(console), Some(rules)) =
        (&exercise.dialogue, console, Rules::of(exercise)?)
    else {
        invalid!("{}: its stages need a console game", exercise.name);
    };
    let new = |learned| Host {
        exercise,
        dialogue,
        learned,
        games: Vec::new(),
        stage_of: Vec::new(),
        planned: vec![0; exercise.stages.len()],
        unlearned: None,
    };
    let mut scripted = new(None);
    if dialogue.is_complete() {
        scripted.play(console, seed)?;
        if !dialogue.has_computer() || !scripted.may_have_misread() {
            return Ok(scripted);
        }
    }
    let given = if dialogue.is_complete() {
        &Dialogue::default()
    } else {
        dialogue
    };
    let mut learned = learn(console, &rules, given)?;
    let is_worth_more = |it: &Unlearned| !it.has_hung && it.fault.is_none();
    // The search may run out before it finds a set-up that the exercise gives.
    if dialogue.is_complete() && learned.as_ref().is_err_and(is_worth_more) {
        learned = learn(console, &rules, &dialogue.only_setup())?;
    }
    let mut host = match learned {
        Ok(learned) => new(Some(learned)),
        Err(unlearned) => {
            return Ok(Host {
                unlearned: Some(unlearned),
                ..scripted
            });
        }
    };
    host.play(console, seed)?;
    if !dialogue.is_complete() {
        return Ok(host);
    }
    if host.may_have_misread() && scripted.has_understood() {
        return Ok(scripted);
    }
    // The wording that the exercise asks for is still missing, which costs the `dialogue` stage.
    if !host.games.iter().any(|it| it.has_wording) {
        let lapse = scripted.games.into_iter().find_map(|it| it.lapse);
        let is_dialogue = |at: &usize| exercise.stages[*at].kind == StageKind::Dialogue;
        for (game, _) in host
            .games
            .iter_mut()
            .zip(&host.stage_of)
            .filter(|(_, at)| is_dialogue(at))
        {
            game.lapse.clone_from(&lapse);
        }
    }
    Ok(host)
}

impl Host<'_> {
    fn play(&mut self, console: &dyn Console, seed: u64) -> Result<()> {
        let (exercise, dialogue) = (self.exercise, self.dialogue);
        for (at, stage) in exercise
            .stages
            .iter()
            .enumerate()
            .filter(|(_, it)| it.kind.is_dialogue())
        {
            let place = |error: crate::Error| {
                error.at(format_args!(
                    "{}: [[stages]] number {}",
                    exercise.name,
                    at + 1
                ))
            };
            let plans = plans(
                dialogue,
                &exercise.game,
                stage,
                Random::new(seed, &format!("stage {}", at + 1)),
            )
            .map_err(place)?;
            let learned = self.learned.as_ref();
            let games = play_all(console, &plans, &|plan| match learned {
                Some(learned) => learned.play(console, dialogue, plan),
                None => play(dialogue, &exercise.game, console, plan),
            });
            self.planned[at] = plans.len();
            for mut played in games.map_err(place)? {
                self.review(&mut played, stage)?;
                self.games.push(played);
                self.stage_of.push(at);
            }
            let is_mute = stage.kind == StageKind::Dialogue && self.result(at).passed == 0;
            if is_mute || self.games.last().is_some_and(Played::is_stuck) {
                break;
            }
        }
        if self.learned.is_some() && dialogue.smart.is_empty() {
            modes::mark_announced(&mut self.games);
        }
        Ok(())
    }

    fn review(&self, played: &mut Played, stage: &Stage) -> Result<()> {
        let has_human_moved = !played.record.moves().is_empty();
        if let Some(lapse) = &mut played.lapse
            && lapse.problem == Problem::NoMove
            && has_human_moved
            && self.has_understood()
        {
            lapse.problem = Problem::RefusesLegal;
        }
        if stage.kind == StageKind::ChoosesWhoStarts && shows_who_starts(played) {
            let start = played.record.start();
            if (Solver::default().outcome(start)? == Outcome::N)
                != (played.computer == Some(Side::First))
            {
                let transcript = played.opening.clone();
                played.lapse = Some(DialogueFault {
                    problem: Problem::WrongStarter,
                    position: start.clone(),
                    tried: None,
                    expected: Vec::new(),
                    transcript,
                    fault: None,
                    also: Vec::new(),
                });
            }
        }
        Ok(())
    }

    fn has_understood(&self) -> bool {
        self.games
            .iter()
            .flat_map(|it| &it.exchanges)
            .any(|it| it.reply.is_ok())
    }

    /// Whether many games went wrong in a way that a wording unknown to the patterns would cause.
    fn may_have_misread(&self) -> bool {
        use Problem::*;
        let is_unread = |game: &&Played| match game.problem() {
            Some(NoStart | NoMove | RefusesLegal | EndsEarly | LostTrack) => true,
            Some(IllegalComputerMove) => game.exchanges.last().is_some_and(|it| !it.is_lost()),
            Some(Stopped) => !self.has_understood() && !game.is_stuck(),
            _ => false,
        };
        self.games.iter().filter(is_unread).count() as f64 > SHARE_MISREAD * self.games.len() as f64
    }

    fn games_of(&self, at: usize) -> impl Iterator<Item = &Played> {
        self.games
            .iter()
            .zip(&self.stage_of)
            .filter(move |(_, stage)| **stage == at)
            .map(|(game, _)| game)
    }

    /// The result of the stage at this place in the exercise.
    pub fn result(&self, at: usize) -> StageResult {
        let stage = &self.exercise.stages[at];
        let mut result = StageResult::skipped(stage);
        let verdicts: Vec<Option<bool>> = self
            .games_of(at)
            .map(|game| has_passed(game, stage.kind))
            .collect();
        if verdicts.is_empty() {
            return result;
        }
        result.trials = verdicts.iter().flatten().count();
        result.passed = verdicts.iter().flatten().filter(|&&it| it).count();
        result.planned = self.planned[at] - (verdicts.len() - result.trials);
        if result.planned == 0 {
            // A stage that the program's own faults kept from being tried is not let off.
            result.untested = self
                .games_of(at)
                .all(|it| it.problem().is_none_or(Problem::is_ours));
            return result;
        }
        let share = match stage.kind {
            StageKind::ComputerStrategy => {
                let judged: Vec<Exchange> = self
                    .games_of(at)
                    .flat_map(Played::judged)
                    .cloned()
                    .collect();
                skill(stage.kind, &judged) * result.trials as f64
            }
            // Tossing a coin is right half the time.
            StageKind::ChoosesWhoStarts => (2 * result.passed).saturating_sub(result.trials) as f64,
            _ => result.passed as f64,
        };
        result.conclude(
            result.passed == result.planned,
            share / result.planned as f64,
        );
        result
    }

    pub fn faults(&self) -> impl Iterator<Item = &Fault> {
        let in_games = self
            .games
            .iter()
            .filter_map(|it| it.lapse.as_ref()?.fault.as_ref());
        in_games.chain(self.unlearned.iter().filter_map(|it| it.fault.as_ref()))
    }

    /// Why the games do not support a grade, if they do not.
    pub fn doubt(&self, results: &[StageResult]) -> Option<Unclear> {
        let is_unread = |game: &Played| {
            matches!(
                game.problem(),
                Some(Problem::NoStart | Problem::NoMove | Problem::NoTurn | Problem::LostTrack)
            )
        };
        if self.learned.is_none() && !self.games.is_empty() && self.games.iter().all(is_unread) {
            let expected = self
                .games
                .iter()
                .find_map(|it| it.lapse.as_ref())
                .map(|it| it.expected.clone());
            return Some(Unclear {
                expected: expected.unwrap_or_default(),
                ..unclear(Doubt::UnknownDialogue, self.games.first())
            });
        }
        if let Some(unlearned) = self.unlearned.as_ref().filter(|_| self.games.is_empty()) {
            return Some(Unclear::new(
                Doubt::UnknownDialogue,
                unlearned.transcript.clone(),
            ));
        }
        if let Some(game) = lost_track(&self.games) {
            return Some(unclear(Doubt::LostTrack, Some(game)));
        }
        let strategies =
            self.exercise.stages.iter().enumerate().filter(|(_, it)| {
                it.kind == StageKind::ComputerStrategy && !it.positions.is_empty()
            });
        for (at, stage) in strategies {
            let result = self.result(at);
            let needed = ENOUGH_STRENGTH.min(stage.count() as f64 / 10.0);
            if (result.untested || result.score == result.max_score)
                && strength(self.games_of(at).flat_map(Played::judged)) < needed
            {
                let doubt = if self.games.iter().all(|it| it.is_dumb) {
                    Doubt::NeverSmart
                } else {
                    Doubt::TooFewMoves
                };
                return Some(unclear(doubt, self.games_of(at).next()));
            }
            if self.dialogue.smart.is_empty()
                && self.learned.is_some()
                && modes::are_unannounced(&self.games)
            {
                return Some(unclear(
                    Doubt::SmartByChance,
                    self.games.iter().find(|it| !it.is_clean()),
                ));
            }
        }
        results
            .iter()
            .all(|it| it.untested)
            .then(|| unclear(Doubt::TooFewMoves, self.games.first()))
    }

    /// Adds to a report that holds the result of every stage.
    pub fn conclude(
        &self,
        console: Option<&dyn Console>,
        report: &mut Report,
        templates: &Templates,
    ) -> Result<()> {
        let had_failure = report.counterexample.is_some();
        let exchanges: Vec<Exchange> = self
            .games
            .iter()
            .flat_map(Played::judged)
            .cloned()
            .collect();
        add_findings(
            report,
            self.exercise,
            &Vec::from_iter(&self.games),
            &exchanges,
            templates,
        )?;
        report.reached.note_games(
            &self.games,
            self.learned.as_ref().is_some_and(|it| it.has_levels),
        );
        report.reached.is_learned = self.learned.is_some();
        if !self.dialogue.names_the_winner() {
            report.reached.untested.push(Gap::Winner);
        }
        match console.filter(|_| !had_failure && self.learned.is_none()) {
            Some(console) => self.confirm(console, report),
            None => Ok(()),
        }
    }

    /// Plays the counterexample again, if the set-up can bring it about.
    fn confirm(&self, console: &dyn Console, report: &mut Report) -> Result<()> {
        let (game, dialogue) = (&self.exercise.game, self.dialogue);
        let Some(example) = &mut report.counterexample else {
            return Ok(());
        };
        let opening = dialogue.opening_for(game, &example.position);
        report.is_repeatable = opening.is_some() && self.exercise.is_all_dialogue();
        let Some(opening) = opening.filter(|_| !self.games.iter().any(Played::is_stuck)) else {
            return Ok(());
        };
        for attempt in 0..CONFIRMING_GAMES {
            let plan = Plan::new(
                opening.clone(),
                Style::Perfect,
                report.seed.wrapping_add(attempt),
            );
            let again = play(dialogue, game, console, &plan)?;
            report.questions += again.exchanges.len();
            example.confirmed = again
                .judged()
                .next()
                .map(|it| it.verdict != Verdict::Correct);
            if example.confirmed == Some(true) {
                break;
            }
        }
        Ok(())
    }
}

/// A computer's first move that went unseen would look like the human starting elsewhere.
fn shows_who_starts(played: &Played) -> bool {
    played.has_known_start && played.computer.is_some() && !played.exchanges.is_empty()
}

/// `None` for a game that says nothing on what the stage is about.
fn has_passed(game: &Played, kind: StageKind) -> Option<bool> {
    let problem = game.problem().filter(|it| !it.is_ours());
    match kind {
        _ if problem.is_some_and(|it| it.stage().is_none_or(|blamed| blamed == kind)) => {
            Some(false)
        }
        StageKind::ComputerStrategy if !game.is_clean() => Some(false),
        StageKind::ComputerStrategy => {
            (game.is_over && game.judged().next().is_some()).then_some(true)
        }
        StageKind::RefusesIllegal => game.has_probed.then_some(true),
        StageKind::AnnouncesWinner => game.has_named_winner.then_some(true),
        StageKind::ChoosesWhoStarts => shows_who_starts(game).then_some(true),
        StageKind::Dialogue => (game.is_over || !game.exchanges.is_empty()).then_some(true),
        _ => game.is_over.then_some(true),
    }
}
