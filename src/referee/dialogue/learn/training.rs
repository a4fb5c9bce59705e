//! Finding out whether a question asks for a move, by playing a few games from it.

use super::Way;
use super::answers::Step;
use super::blind::{Blind, blind_move, likely_forms};
use super::clues::Heaps;
use super::convincing::MIN_MOVES;
use super::fit::{Fit, Log, Logged, best_fit};
use super::question::Question;
use super::reader::{Reader, Turn};
use super::routine::Routine;
use super::rules::{Rules, USUAL_PILE, heap_and_take, heaps_of, resized};
use super::run::Run;
use super::screen::Screen;
use crate::error::Result;
use crate::games::Position;
use crate::random::Random;
use crate::referee::dialogue::fault::Said;
use crate::referee::dialogue::move_form::{Amount, Calling, MoveForm, numbers_of};
use crate::referee::dialogue::talk::last_words;
use crate::referee::{Console, Fault, FaultKind};

const MAX_RUNS: usize = 160;
/// Each question is then tried with many ways to type a move.
const MAX_RUNS_WITH_HEAPS: usize = 280;
/// These are a last resort.
const MAX_RUNS_OF_A_CALLING: usize = 20;
const MAX_HANGS: usize = 3;
const TRAINING_GAMES: usize = 4;
const MAX_TURNS: usize = 150;
/// Starts of different lengths, won and lost, and maxima on both sides of 3.
const PILES: [(i64, u64); TRAINING_GAMES] = [(27, 6), (18, 2), (24, 5), (23, 4)];
const HEAPS: [&[i64]; TRAINING_GAMES] = [&[5, 2, 7], &[2, 5, 6, 3], &[6, 4, 3], &[4, 7, 5]];

pub enum Outcome {
    /// The program asked again, or stopped.
    Refused,
    Question(Screen),
    /// It went round and round like a game, but no move of the computer's could be read.
    UnreadGame(Screen),
    Game(Box<Way>),
}

pub struct Trainer<'a> {
    pub console: &'a dyn Console,
    pub rules: &'a Rules,
    /// The exercise's own way to type a move.
    pub form: Option<MoveForm>,
    /// Tried in place of every `form`.
    pub calling: Option<Calling>,
    /// The first seed of the program's lots.
    pub lots: u64,
    pub runs: usize,
    pub hangs: usize,
    /// Of the run that got furthest, and how many lines it took.
    pub transcript: (usize, Vec<Said>),
    /// A fault of the machine's, which ends the learning.
    pub fault: Option<Fault>,
}

impl<'a> Trainer<'a> {
    pub fn new(console: &'a dyn Console, rules: &'a Rules, form: Option<MoveForm>) -> Self {
        Self {
            console,
            rules,
            form,
            calling: None,
            lots: 0,
            runs: 0,
            hangs: 0,
            transcript: (0, Vec::new()),
            fault: None,
        }
    }

    pub fn can_run(&self) -> bool {
        let most = match self.calling {
            Some(_) => MAX_RUNS_OF_A_CALLING,
            None if self.rules.has_heaps => MAX_RUNS_WITH_HEAPS,
            None => MAX_RUNS,
        };
        self.runs < most && self.hangs < MAX_HANGS && self.fault.is_none()
    }

    fn start(&mut self, seed: u64) -> Run<'a> {
        self.runs += 1;
        Run::new(self.console, self.lots + seed)
    }

    /// `progress` is how many lines the program has taken without asking again.
    fn finish(&mut self, run: Run, progress: usize) {
        match &run.talk.end {
            Some(fault) if fault.kind == FaultKind::Grader => self.fault = Some(fault.clone()),
            Some(fault) if fault.kind == FaultKind::Timeout => self.hangs += 1,
            _ => {}
        }
        if progress > self.transcript.0 || self.transcript.1.is_empty() {
            let mut transcript = run.talk.transcript;
            let error = run.talk.end.filter(|_| !run.talk.has_exited_quietly);
            transcript.extend(error.into_iter().flat_map(last_words));
            self.transcript = (progress, transcript);
        }
    }

    pub fn has_hung(&self) -> bool {
        self.hangs > 0
    }

    pub fn try_steps(&mut self, steps: &[Step]) -> Result<Outcome> {
        let mut run = self.start(0);
        let is_set_up = run.set_up(steps, &self.rules.usual) && run.is_listening();
        let was_typed = steps
            .last()
            .is_some_and(|it| !it.is_move && it.prompt.is_some());
        // A program with no prompts at all may read its start, a number at a time.
        let is_start = steps.len() < 3 && steps.iter().all(Step::is_slot);
        let open = Question::on(&run.screen);
        let is_asked =
            |it: &Question| was_typed && it.is_same(&open) && !(is_start && run.is_unprompted());
        // A question from further back may be the one that asks for each move, too.
        let is_again = run.answered.iter().any(is_asked);
        if !is_set_up || run.answered.last().is_some_and(is_asked) {
            // A crash at an answer that the checker made up is not worth showing.
            let is_made_up = |it: &Step| it.is_a_stray_word() || it.line.is_empty();
            let is_telling = run.has_failed() && !steps.last().is_some_and(is_made_up);
            let progress = usize::from(is_telling) * steps.len();
            self.finish(run, progress);
            return Ok(Outcome::Refused);
        }
        let screen = run.screen.clone();
        let mut blind = Vec::new();
        Ok(match self.find_typing(steps, run, &mut blind) {
            Some(way) => Outcome::Game(Box::new(way)),
            None if is_again => Outcome::Refused,
            None if blind.iter().any(Blind::is_a_loop) => Outcome::UnreadGame(screen),
            None => Outcome::Question(screen),
        })
    }

    /// Tries each way to type a move at the question that `run` has reached.
    fn find_typing(&mut self, steps: &[Step], run: Run<'a>, blind: &mut Vec<Blind>) -> Option<Way> {
        let forms = match &self.form {
            Some(given) => vec![given.clone()],
            None => likely_forms(&run.greeting, self.rules),
        };
        let amounts = match self.calling {
            Some(calling) => vec![Amount::Called(calling)],
            None if self.rules.has_heaps && self.form.is_none() => {
                vec![Amount::Take, Amount::WhatIsLeft]
            }
            None => vec![Amount::Take],
        };
        let rounds = amounts.into_iter().flat_map(|it| [(1, it), (2, it)]);
        let tries = rounds.flat_map(|it| forms.iter().map(move |form| (it, form)));
        let (mut run, mut flawed, mut unlucky) = (Some(run), Vec::new(), Vec::new());
        for ((nth, amount), form) in tries {
            if nth > 1 && !unlucky.contains(&(form, amount)) {
                continue;
            }
            let numbers = blind_move(self.rules, form, nth);
            let lines = (self.calling).map_or(form.typed(&numbers), |it| it.lines(0, 1));
            // Many forms type this move alike, and so share one run.
            if blind.iter().all(|it| it.typed != lines) && (run.is_some() || self.can_run()) {
                let mut run = run.take().unwrap_or_else(|| {
                    let mut run = self.start(nth as u64 - 1);
                    run.set_up(steps, &self.rules.usual);
                    run
                });
                blind.push(Blind::play(
                    &mut run,
                    lines.clone(),
                    self.calling,
                    self.rules,
                ));
                let is_loop = blind.iter().any(Blind::is_a_loop);
                self.finish(run, steps.len() + if is_loop { MAX_TURNS } else { 0 });
            }
            let Some(game) = blind.iter().find(|it| it.typed == lines) else {
                break;
            };
            let logs = vec![game.log_of(&numbers, amount)];
            let fit = best_fit(&logs, self.rules).filter(|it| it.lost == 0 && !it.is_trivial());
            let fit = fit.filter(|it| self.calling.is_none() || it.reader.counts_up());
            let Some(fit) = fit else {
                unlucky.extend(game.may_be_unlucky.then_some((form, amount)));
                continue;
            };
            let way = Way {
                steps: steps.to_vec(),
                form: MoveForm {
                    amount,
                    ..form.clone()
                },
                prompts: game.prompts.clone(),
                reader: Reader::default(),
                routine: Routine::default(),
                short_start: None,
                sample: Vec::new(),
            };
            match self.train(way, logs, fit) {
                Some((0, way)) => return Some(way),
                // The wrong form may half work, by overlooking a heap or swapping two numbers.
                other => flawed.extend(other),
            }
        }
        let best = flawed.into_iter().min_by_key(|(flaws, _)| *flaws);
        best.map(|(_, way)| way)
    }

    /// `None` unless one reading of the screens holds up through games with varied moves.
    /// The number is of its flaws.
    fn train(&mut self, mut way: Way, mut logs: Vec<Log>, mut fit: Fit) -> Option<(usize, Way)> {
        // A count is read against one goal, so that is the only one to type.
        if fit.reader.counts_up() {
            way.fix_the_pile(self.rules);
        }
        for game in 0..2 * TRAINING_GAMES {
            // A small start makes short games, so more are needed.
            let is_short = (3..MIN_MOVES).contains(&fit.moves.len()) && fit.flaws() == 0;
            if game >= TRAINING_GAMES && !is_short {
                break;
            }
            way.reader = fit.reader;
            logs.extend(self.play_guided(&mut way, game));
            fit = best_fit(&logs, self.rules)?;
            // A game that an earlier, wrong reading could not even open counts for nothing.
            let begun = logs.iter().filter(|it| !it.turns.is_empty()).count();
            let is_barren = game > usize::from(fit.confirmed() > 0) && fit.moves.len() <= begun;
            if fit.lost > usize::from(!fit.reader.views.is_empty() && game > 0)
                || (self.rules.has_heaps && is_barren)
                || fit.is_baseless()
                || fit.refusals > 2 * fit.moves.len()
                || self.fault.is_some()
            {
                return None;
            }
        }
        // Moves that were typed as set-up may have led to a position that only happens to fit.
        let is_a_move = |step: &Step| (step.prompt.iter()).any(|it| way.prompts.moves.contains(it));
        let is_midgame = self.rules.has_heaps && fit.flaws() > 0 && way.steps.iter().any(is_a_move);
        // Every way of calling types a count of 1 alike, so the wrong one half works.
        let is_miscalled = way.form.calling().is_some() && fit.refusals > 0;
        if is_midgame || is_miscalled || !fit.is_convincing(&logs, self.rules) {
            return None;
        }
        // A number that was typed as the pile may be something else, such as an age.
        let greetings = Vec::from_iter(logs.iter().map(|it| &it.greeting));
        if !fit.reader.heeds(&greetings, self.rules) {
            way.fix_the_pile(self.rules);
        }
        let flaws = fit.flaws();
        way.routine = fit.routine(&logs);
        way.sample = fit
            .moves
            .into_iter()
            .map(|seen| (seen.position, seen.reply))
            .collect();
        way.reader = fit.reader;
        // A good computer has seldom let the human take the last coin.
        way.try_short_start(self.console, self.rules);
        Some((flaws, way))
    }

    fn play_guided(&mut self, way: &mut Way, game: usize) -> Option<Log> {
        let (coins, max) = PILES[game % TRAINING_GAMES];
        let heaps: Heaps = if self.rules.has_heaps {
            resized(HEAPS[game % TRAINING_GAMES], self.rules.heap_counts)
        } else {
            vec![coins + (self.rules.usual.state[0].saturating_sub(USUAL_PILE)) as i64]
        };
        let start = self
            .rules
            .position(&heaps, Some(max))
            .unwrap_or(self.rules.usual.clone());
        let (mut run, is_ready) = way.open(self.console, self.rules, &start, game as u64 + 1);
        self.runs += 1;
        let mut log = Log {
            greeting: run.greeting.clone(),
            turns: Vec::new(),
        };
        let mut random = Random::new(game as u64, "training");
        let mut position: Option<Position> = way
            .reader
            .open(&log.greeting, self.rules)
            .filter(|_| is_ready)
            .map(|it| it.position());
        while let Some(now) = position.take().filter(|_| log.turns.len() < MAX_TURNS) {
            let moves = now.moves();
            // The largest take comes early, and small ones make the game long enough to learn from.
            let chosen = match log.turns.len() {
                0 if game == 0 && !self.rules.has_heaps => {
                    moves.nth(moves.count().min(5).saturating_sub(1))
                }
                _ => [moves.choose(&mut random), moves.choose(&mut random)]
                    .into_iter()
                    .flatten()
                    .min_by_key(|it| it.0.last().copied()),
            };
            let Some(chosen) = chosen else { break };
            let numbers = numbers_of(&chosen);
            let screen = run.make_move(&way.typed(&now, &numbers), &way.prompts);
            let next = now.after(&chosen);
            let mut turn = Turn {
                before: &heaps_of(&now),
                after: &heaps_of(&next),
                screen: &screen,
                goes_on: true,
            };
            // A legal take that is refused may be asked for again in other words.
            let asks_again = !self.rules.has_heaps
                && self.calling.is_none()
                && run.is_listening()
                && !run.repeats_the_set_up()
                && way.reader.seems_refused(&turn, &next);
            if asks_again && !run.wants_move(&way.prompts) {
                way.prompts.moves.push(run.screen.prompt());
            }
            let goes_on = run.wants_move(&way.prompts);
            turn.goes_on = goes_on;
            position = match way.reader.reply(&turn) {
                _ if !goes_on => None,
                Some(reply) => Some(reply.played_in(&next)),
                None => way.reader.seems_refused(&turn, &next).then_some(now),
            };
            let (heap, take) = heap_and_take(&numbers);
            log.turns.push(Logged {
                heap,
                take,
                is_what_is_left: false,
                screen,
                goes_on,
            });
        }
        // Many programs hang once the game is over, which is no reason to give up.
        let hangs = self.hangs;
        self.finish(run, 0);
        self.hangs = hangs;
        is_ready.then_some(log)
    }
}
