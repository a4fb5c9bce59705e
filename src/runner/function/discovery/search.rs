//! Trying the guesses at one function, and keeping the best.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use super::super::Call;
use super::super::call::Setting;
use super::super::probes::{OPENING, Probe};
use super::super::question::Question;
use super::super::returns::Returns;
use super::super::syntax::Term;
use super::super::trial::{Bench, Outcome};
use super::evidence::MOSTLY;
use super::guesses::{Guess, Guesser};
use super::play::Play;
use super::readings::Reading;
use crate::referee::Fault;

const MAX_SLOW_PER_CALL: usize = 3;
const MAX_SLOW_PER_FUNCTION: usize = 6;
/// Past this many in one search, a function is dropped at its first slow call.
const MAX_SLOW: usize = 12;
const MAX_GUESSES_THAT_READ: usize = 12;
/// Only so many of the likeliest guesses are tried again with other numbers of heaps.
const MAX_RECOUNTED: usize = 6;
const MAX_KEPT: usize = 3;
const MAX_EARLY_FAILURES: usize = 3;
/// So many of a function's guesses are heard out, even if they begin badly.
const NATURAL_GUESSES: usize = 4;
/// How many calls a likely function and any other may have, and any at all after `MAX_CALLS`.
const CALLS_IF_LIKELY: usize = 900;
const CALLS_OTHERWISE: usize = 120;
const CALLS_AT_LEAST: usize = 30;
const MAX_CALLS: usize = 3000;

/// What a guess's first answers must show for it to be asked the rest.
#[derive(Clone, Copy, PartialEq)]
enum Demand {
    Nothing,
    SomeLegalMoves,
    LegalMovesAtOnce,
    Wins,
}

/// One call of a function, and how it played.
#[derive(Clone)]
pub struct Trial {
    pub call: Call,
    pub heaps: Option<usize>,
    pub play: Play,
    pub cost: u32,
    pub is_invented: bool,
}

pub struct Search {
    pub setting: Arc<Setting>,
    probes: BTreeMap<Option<usize>, Rc<[Probe]>>,
    slow: usize,
    calls: usize,
}

impl Trial {
    pub fn has_skill(&self) -> bool {
        self.play.is_skilful() || self.play.has_other_ending()
    }

    /// Agreement with right play comes first. Without skill, the natural call is the best one:
    /// an invented maximum of 1 would make any function legal.
    pub fn merit(&self) -> i64 {
        let (play, cost) = (self.play, f64::from(self.cost));
        // One more right move in fifty may be luck, and does not pay for a far-fetched call.
        let merit = if play.is_perfect() {
            7000.0 - cost
        } else if play.is_skilful() {
            5000.0 + 1000.0 * play.right - 15.0 * cost
        } else if play.has_other_ending() {
            4900.0 + 1000.0 * play.right_otherwise - cost
        } else {
            let is_known =
                (play.has_classic_mistake && !play.is_mechanical) || play.has_some_skill();
            1000.0 * play.legal + 500.0 * f64::from(is_known) - 40.0 * cost
        };
        merit as i64
    }
}

impl Search {
    pub fn new(setting: Arc<Setting>) -> Self {
        Self {
            setting,
            probes: BTreeMap::new(),
            slow: 0,
            calls: 0,
        }
    }

    pub fn probes(&mut self, heaps: Option<usize>) -> Rc<[Probe]> {
        let probes = self.probes.entry(heaps);
        probes
            .or_insert_with(|| self.setting.probes(heaps).into())
            .clone()
    }

    /// The best few, best first.
    pub fn best_calls(
        &mut self,
        bench: &mut Bench,
        guesses: &[Guess],
        is_likely: bool,
    ) -> Result<Vec<Trial>, Fault> {
        let allowed = if is_likely {
            CALLS_IF_LIKELY
        } else {
            CALLS_OTHERWISE
        };
        let last_call = (self.calls + allowed)
            .min(MAX_CALLS)
            .max(self.calls + CALLS_AT_LEAST);
        let mut trials: Vec<Trial> = Vec::new();
        let (slow_before, mut reading) = (self.slow, 0);
        for (number, guess) in guesses.iter().enumerate() {
            let call = self.call_of(guess);
            let demand = match trials.iter().any(|it| it.play.legal >= MOSTLY) {
                _ if number < NATURAL_GUESSES && is_likely => Demand::SomeLegalMoves,
                true => Demand::Wins,
                false => Demand::LegalMovesAtOnce,
            };
            let mut counts = self.setting.heap_counts();
            counts.truncate(if number < MAX_RECOUNTED { 4 } else { 1 });
            for heaps in call.heap_count().map_or(counts, |it| vec![Some(it)]) {
                let probes = self.probes(heaps);
                let outcomes =
                    self.outcomes(bench, &call, Some(&guess.watched), &probes, demand)?;
                if outcomes.iter().any(|it| matches!(it, Outcome::ReadInput)) {
                    reading += 1;
                    break;
                }
                let trial = |reading: &Reading| Trial {
                    play: Play::of(
                        call.setting.layout,
                        &probes,
                        &reading.moves(&call, &probes, &outcomes),
                    ),
                    call: reading.call(guess, &call),
                    heaps,
                    cost: guess.cost + reading.cost(call.setting.layout),
                    is_invented: guess.is_invented,
                };
                // A few lucky answers are no trial.
                let is_heard =
                    outcomes.len() > 2 * OPENING || matches!(outcomes.last(), Some(Outcome::Slow));
                let mut readings = if is_heard {
                    promising(&call, &probes, &outcomes, Demand::SomeLegalMoves)
                } else {
                    Vec::new()
                };
                // A field that notes the move may be stale, so the move itself counts first.
                if readings
                    .iter()
                    .any(|it| it.is_direct() && trial(it).has_skill())
                {
                    readings.retain(Reading::is_direct);
                }
                trials.extend(readings.iter().map(trial).min_by_key(|it| -it.merit()));
                if outcomes
                    .iter()
                    .any(|it| matches!(it, Outcome::Shown(_) | Outcome::Slow))
                {
                    break;
                }
            }
            let most_slow = match self.slow > MAX_SLOW {
                true => 1,
                false => MAX_SLOW_PER_FUNCTION,
            };
            if trials.last().is_some_and(|it| it.play.is_perfect())
                || self.calls >= last_call
                || reading >= MAX_GUESSES_THAT_READ
                || self.slow - slow_before >= most_slow
            {
                break;
            }
        }
        trials.sort_by_key(|it| -it.merit());
        trials.truncate(MAX_KEPT);
        Ok(trials)
    }

    pub fn call_of(&self, guess: &Guess) -> Call {
        let returns = Returns::usual(self.setting.layout);
        Call::new(guess.steps.clone(), returns, self.setting.clone())
    }

    /// The same call as it will be graded. `None` if it reads input.
    pub fn again(&mut self, bench: &mut Bench, trial: &Trial) -> Result<Option<Trial>, Fault> {
        let (call, probes) = (&trial.call, self.probes(trial.heaps));
        let outcomes = self.heard_out(bench, call, &probes)?;
        let moves = Reading::of(call).moves(call, &probes, &outcomes);
        let play = Play::of(call.setting.layout, &probes, &moves);
        let reads = outcomes.iter().any(|it| matches!(it, Outcome::ReadInput));
        Ok((!reads).then(|| Trial {
            play,
            ..trial.clone()
        }))
    }

    /// The natural call of a function that plays no legal game, if it could only be meant as the move.
    pub fn as_broken(
        &mut self,
        bench: &mut Bench,
        guesser: &Guesser,
        guesses: &[Guess],
        mut trials: Vec<Trial>,
    ) -> Result<Vec<Trial>, Fault> {
        // One that does move legally has been turned down as a helper.
        let is_helper = trials
            .iter()
            .any(|it| it.play.legal >= MOSTLY && it.call.returns.meaning.is_position());
        let Some(guess) =
            (guesses.first()).filter(|it| !is_helper && guesser.could_only_be_the_move(it, &[]))
        else {
            return Ok(Vec::new());
        };
        let (call, heaps) = (self.call_of(guess), self.setting.heap_counts()[0]);
        let probes = self.probes(call.heap_count().or(heaps));
        let outcomes = self.heard_out(bench, &call, &probes[..probes.len().min(OPENING)])?;
        // It may have the odd legal move, which shows how to read it.
        trials.retain(|it| it.call.steps == call.steps);
        trials.push(Trial {
            call,
            heaps,
            play: Play::default(),
            cost: 0,
            is_invented: false,
        });
        trials.retain(|_| guesser.could_only_be_the_move(guess, &outcomes));
        Ok(trials)
    }

    pub fn heard_out(
        &mut self,
        bench: &mut Bench,
        call: &Call,
        probes: &[Probe],
    ) -> Result<Vec<Outcome>, Fault> {
        self.outcomes(bench, call, None, probes, Demand::Nothing)
    }

    /// It gives up as soon as no reading of the result meets the demand.
    fn outcomes(
        &mut self,
        bench: &mut Bench,
        call: &Call,
        watched: Option<&[Term]>,
        probes: &[Probe],
        demand: Demand,
    ) -> Result<Vec<Outcome>, Fault> {
        let question = Question::new(call, watched);
        let mut outcomes = Vec::new();
        let mut slow = 0;
        bench.reset()?;
        for probe in probes {
            outcomes.push(bench.ask(call, &question, probe)?);
            self.calls += 1;
            let has_answered = outcomes.iter().any(|it| matches!(it, Outcome::Shown(_)));
            let is_over = match outcomes.last() {
                Some(Outcome::ReadInput) => true,
                Some(Outcome::Slow) => {
                    (slow, self.slow) = (slow + 1, self.slow + 1);
                    slow == MAX_SLOW_PER_CALL || (slow == 2 && !has_answered)
                }
                _ if demand == Demand::Nothing => false,
                _ if outcomes.len() == MAX_EARLY_FAILURES && demand == Demand::SomeLegalMoves => {
                    !has_answered
                }
                _ if [MAX_EARLY_FAILURES, 2 * OPENING].contains(&outcomes.len()) => {
                    promising(call, probes, &outcomes, demand).is_empty()
                }
                _ => false,
            };
            if is_over {
                break;
            }
        }
        Ok(outcomes)
    }
}

/// The readings under which the first few answers meet the demand.
fn promising(call: &Call, probes: &[Probe], outcomes: &[Outcome], demand: Demand) -> Vec<Reading> {
    let first = &outcomes[..outcomes.len().min(2 * OPENING)];
    let mut readings = Reading::all(call, probes, first);
    readings.retain(|reading| {
        let moves = reading.moves(call, probes, first);
        let legal = probes
            .iter()
            .zip(&moves)
            .filter_map(|(probe, made)| Some((probe, made.as_ref()?)));
        let wins = legal
            .clone()
            .filter(|(it, made)| it.winning.contains(made) || it.otherwise_winning.contains(made));
        match demand {
            Demand::Wins => 2 * wins.count() + 1 >= first.len(),
            _ => legal.count() >= first.len().div_ceil(OPENING),
        }
    });
    readings
}
