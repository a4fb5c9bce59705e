//! Finding out whether a question asks for a move, by playing a few games from it.

use super::Way;
use super::answers::Step;
use super::clues::{Heaps, View};
use super::fit::{BEYOND_DOUBT, Fit, Log, Logged, Seen, best_fit};
use super::reader::{Reader, Turn};
use super::rules::{Rules, after_any, heap_and_take, heaps_of, resized};
use super::run::{Prompts, Run};
use super::screen::Screen;
use crate::error::Result;
use crate::games::Position;
use crate::random::Random;
use crate::referee::dialogue::fault::Said;
use crate::referee::dialogue::move_form::{FirstHeap, MoveForm};
use crate::referee::dialogue::talk::last_words;
use crate::referee::{Console, Fault, FaultKind};

const MAX_RUNS: usize = 160;
const MAX_HANGS: usize = 3;
const TRAINING_GAMES: usize = 4;
/// The first game is played blind: briefly, or to its end if every reply looks the same.
const BLIND_TURNS: usize = 6;
const MAX_TURNS: usize = 150;
const MIN_MOVES: usize = 6;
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
    pub runs: usize,
    hangs: usize,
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
            runs: 0,
            hangs: 0,
            transcript: (0, Vec::new()),
            fault: None,
        }
    }

    pub fn can_run(&self) -> bool {
        self.runs < MAX_RUNS && self.hangs < MAX_HANGS && self.fault.is_none()
    }

    fn start(&mut self, seed: u64) -> Run<'a> {
        self.runs += 1;
        Run::new(self.console, seed)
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
        let is_asked = |it: &String| was_typed && it == run.screen.question();
        // A question from further back may be the one that asks for each move, too.
        let is_again = run.answered.iter().any(is_asked);
        if !is_set_up || run.answered.last().is_some_and(is_asked) {
            let has_crashed = !run.is_listening() && !run.talk.has_exited_quietly;
            self.finish(run, usize::from(has_crashed) * steps.len());
            return Ok(Outcome::Refused);
        }
        let screen = run.screen.clone();
        let (mut run, mut is_loop) = (Some(run), false);
        let mut blind: Vec<(Vec<String>, Log, Prompts)> = Vec::new();
        let forms = self.forms(run.as_ref());
        let mut flawed = Vec::new();
        for form in forms {
            let numbers = self.blind_move(&form);
            let lines = form.typed(&numbers);
            // Many forms type this move alike, and so share one run.
            if blind.iter().all(|(typed, ..)| *typed != lines) && (run.is_some() || self.can_run())
            {
                let mut run = run.take().unwrap_or_else(|| {
                    let mut run = self.start(0);
                    run.set_up(steps, &self.rules.usual);
                    run
                });
                let (log, prompts) = self.play_blind(&mut run, &lines);
                is_loop |= (log.turns.windows(2).skip(1))
                    .any(|two| two[1].goes_on && two[0].screen.text != two[1].screen.text);
                let progress = steps.len() + if is_loop { MAX_TURNS } else { 0 };
                self.finish(run, progress);
                blind.push((lines.clone(), log, prompts));
            }
            let Some((_, log, prompts)) = blind.iter().find(|(typed, ..)| *typed == lines) else {
                break;
            };
            let mut log = log.clone();
            for turn in &mut log.turns {
                (turn.heap, turn.take) = heap_and_take(&numbers);
            }
            let way = Way {
                steps: steps.to_vec(),
                form,
                prompts: prompts.clone(),
                reader: Reader::default(),
                sample: Vec::new(),
            };
            match self.train(way, log) {
                Some((0, way)) => return Ok(Outcome::Game(Box::new(way))),
                // The wrong form may half work, by overlooking a heap or swapping two numbers.
                other => flawed.extend(other),
            }
        }
        let best = flawed.into_iter().min_by_key(|(flaws, _)| *flaws);
        Ok(if let Some((_, way)) = best {
            Outcome::Game(Box::new(way))
        } else if is_again {
            Outcome::Refused
        } else if is_loop {
            Outcome::UnreadGame(screen)
        } else {
            Outcome::Question(screen)
        })
    }

    fn forms(&self, run: Option<&Run>) -> Vec<MoveForm> {
        let form = |lines: &[&str], first_heap| MoveForm {
            lines: lines.iter().map(|it| (*it).to_owned()).collect(),
            first_heap,
        };
        if self.form.is_some() || !self.rules.has_heaps {
            return vec![
                self.form
                    .clone()
                    .unwrap_or(form(&["{take}"], FirstHeap::One)),
            ];
        }
        let Some(greeting) = run.map(|run| &run.greeting) else {
            return Vec::new();
        };
        let screens = [&greeting.earlier, &greeting.last];
        let is_shown = |view: &View| {
            screens
                .iter()
                .any(|it| !view.positions(it, None).is_empty())
        };
        if greeting.typed.is_none() && !View::all_in(&screens, true).iter().any(is_shown) {
            return Vec::new();
        }
        let layouts: [&[&str]; 7] = [
            &["{heap}", "{take}"],
            &["{take}", "{heap}"],
            &["{heap} {take}"],
            &["{take} {heap}"],
            &["{heap},{take}"],
            &["{take},{heap}"],
            &["{heap}{take}"],
        ];
        let numbered = layouts[..6]
            .iter()
            .flat_map(|lines| [FirstHeap::One, FirstHeap::Zero].map(|first| form(lines, first)));
        // Without a board, nothing says whether the heaps have letters.
        let has_letters = greeting.typed.is_some()
            || screens
                .iter()
                .flat_map(|it| &it.phrases)
                .any(|it| it.letters.contains(&2));
        let letters = [b'A', b'a'].into_iter().filter(|_| has_letters);
        numbered
            .chain(
                letters
                    .flat_map(|letter| layouts.map(|lines| form(lines, FirstHeap::Letter(letter)))),
            )
            .collect()
    }

    /// The smallest take, from the heap that is typed as `1` or `A`.
    fn blind_move(&self, form: &MoveForm) -> Vec<i64> {
        let smallest = self
            .rules
            .usual
            .moves()
            .iter()
            .filter_map(|it| it.0.last().copied())
            .min();
        vec![
            1 + i64::from(form.first_heap == FirstHeap::Zero),
            smallest.unwrap_or(1) as i64,
        ]
    }

    fn play_blind(&self, run: &mut Run, lines: &[String]) -> (Log, Prompts) {
        let mut prompts = Prompts {
            moves: vec![run.screen.prompt()],
            pauses: Vec::new(),
        };
        let mut turns: Vec<Logged> = Vec::new();
        let mut screen = run.make_move(lines, &prompts);
        while run.is_listening() && !run.wants_move(&prompts) && prompts.pauses.len() < 2 {
            prompts.pauses.push(run.screen.prompt());
            screen.append(run.pass_pauses(&prompts));
        }
        loop {
            let goes_on = run.wants_move(&prompts);
            turns.push(Logged {
                heap: 0,
                take: 0,
                screen,
                goes_on,
            });
            let is_steady = turns
                .iter()
                .all(|it| it.screen.text == turns[0].screen.text);
            let enough = if is_steady {
                MAX_TURNS / 3
            } else {
                BLIND_TURNS
            };
            if !goes_on || self.rules.has_heaps || turns.len() >= enough {
                return (
                    Log {
                        greeting: run.greeting.clone(),
                        turns,
                    },
                    prompts,
                );
            }
            screen = run.make_move(lines, &prompts);
        }
    }

    /// `None` unless one reading of the screens holds up through games with varied moves.
    /// The number is of its flaws.
    fn train(&mut self, mut way: Way, blind: Log) -> Option<(usize, Way)> {
        let mut logs = vec![blind];
        let mut fit = best_fit(&logs, self.rules).filter(|it| it.lost == 0)?;
        for game in 0..2 * TRAINING_GAMES {
            // A small start makes short games, so more are needed.
            let is_short = (3..MIN_MOVES).contains(&fit.moves.len()) && fit.flaws(self.rules) == 0;
            if game >= TRAINING_GAMES && !is_short {
                break;
            }
            way.reader = fit.reader;
            logs.extend(self.play_guided(&way, game));
            fit = best_fit(&logs, self.rules)?;
            if fit.lost > usize::from(!fit.reader.views.is_empty() && game > 0)
                || self.fault.is_some()
            {
                return None;
            }
        }
        if !self.is_convincing(&fit) {
            return None;
        }
        // A number that was typed as the pile may be something else, such as an age.
        let is_heeded = |log: &&Log| {
            let opened = fit.reader.open(&log.greeting, self.rules);
            opened.map(|it| heaps_of(&it.start)) == log.greeting.typed
        };
        if 2 * logs.iter().filter(is_heeded).count() <= logs.len() {
            for step in way
                .steps
                .iter_mut()
                .filter(|it| it.prompt.is_some() && it.range.is_none())
            {
                step.line = step
                    .line
                    .replace("{coins}", &self.rules.usual.state[0].to_string());
            }
        }
        let flaws = fit.flaws(self.rules);
        way.sample = fit
            .moves
            .into_iter()
            .map(|seen| (seen.position, seen.reply))
            .collect();
        way.reader = fit.reader;
        Some((flaws, way))
    }

    fn is_convincing(&self, fit: &Fit) -> bool {
        let moves = fit.moves.iter().filter(|it| it.reply.take > 0).count();
        // A number that was typed as the maximum may be something else, such as a level.
        let heeds_max = !self.rules.varies_max || fit.moves.iter().any(|it| it.taken_before() > 3);
        // "3 is not a command" is no pile of 3.
        let is_echo = |it: &&Seen| it.position.size() as i64 - it.reply.take == it.taken_before();
        let echoes = fit.moves.iter().filter(is_echo).count();
        // With no position shown, a few numbers may fit by chance.
        let fewest = MIN_MOVES * (1 + usize::from(fit.reader.views.is_empty()));
        moves >= fewest
            && 2 * moves >= fit.moves.len()
            && 4 * echoes < 3 * moves
            && (fit.ended >= 2 || fit.confirmed() >= BEYOND_DOUBT)
            && heeds_max
    }

    fn play_guided(&mut self, way: &Way, game: usize) -> Option<Log> {
        let (coins, max) = PILES[game % TRAINING_GAMES];
        let heaps: Heaps = if self.rules.has_heaps {
            resized(HEAPS[game % TRAINING_GAMES], self.rules.heap_counts)
        } else {
            vec![coins]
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
            let numbers: Vec<i64> = chosen.0.iter().map(|&it| it as i64).collect();
            let screen = run.make_move(&way.form.typed(&numbers), &way.prompts);
            let (next, goes_on) = (now.after(&chosen), run.wants_move(&way.prompts));
            let turn = Turn {
                before: &heaps_of(&now),
                after: &heaps_of(&next),
                screen: &screen,
                goes_on,
            };
            position = match way.reader.reply(&turn) {
                _ if !goes_on => None,
                Some(reply) => Some(after_any(&next, reply.heap, reply.take)),
                None => way.reader.shows_refusal(&turn).then_some(now),
            };
            let (heap, take) = heap_and_take(&numbers);
            log.turns.push(Logged {
                heap,
                take,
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
