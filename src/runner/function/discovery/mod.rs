//! Finding a program's move function when no call is given.
//!
//! A harness lists what the program defines. `guesses` makes calls of each function, `search`
//! tries them on tiny solved positions, and `evidence` says which are the program's move.

mod evidence;
mod fillers;
mod guesses;
mod heaps;
mod loading;
mod names;
mod play;
mod readings;
mod search;
mod seats;

use std::sync::Arc;

pub use evidence::Evidence;
pub use loading::Functions;

use self::guesses::Guesser;
use self::names::Suggests;
use self::search::{Search, Trial};
use super::Function;
use super::call::Setting;
use super::outline::{Member, Origin};
use super::trial::Bench;
use super::unit::Unit;
use crate::referee::{Exercise, Fault};
use crate::runner::prefer;

const MAX_CANDIDATES: usize = 4;
const MAX_FINALISTS: usize = 6;
const MAX_FUNCTIONS: usize = 150;
/// Two imperfect functions whose shares of right moves are this close cannot be told apart.
const CLOSE: f64 = 0.05;
const CLOSE_COST: u32 = 3;
/// While it guesses, a Python program's top-level statements that print are not run.
const WHILE_GUESSING: &str = "print";

#[derive(Default)]
pub struct Discovery {
    /// Best first. There are several only if they cannot be told apart.
    pub candidates: Vec<Candidate>,
    /// The name of every function that was tried.
    pub tried: Vec<String>,
}

pub struct Candidate {
    pub function: Function,
    pub evidence: Evidence,
    /// Whether other code of the program calls it.
    pub is_used: bool,
    /// Whether a caller seems to test or mend its result.
    pub is_guarded: bool,
    /// Whether a caller sometimes moves at random in its place.
    pub has_a_fallback: bool,
    /// Whether the call makes up values, or sets what the game itself would set.
    pub is_staged: bool,
    /// Whether a parameter is given the number of heaps only because that happens to work.
    pub guesses_a_count: bool,
    /// Whether another class has a method of the same name.
    pub has_namesake: bool,
    /// Whether its name says that it advises the person.
    pub is_advice: bool,
}

struct Finalist<'a> {
    unit: &'a Unit,
    guesser: Guesser<'a>,
    /// Best first.
    trials: Vec<Trial>,
    evidence: Evidence,
}

impl Functions {
    pub fn discover(&mut self, exercise: &Exercise) -> Result<Discovery, Fault> {
        let setting = Arc::new(Setting::of(exercise));
        let mut search = Search::new(setting.clone());
        let mut guessers = self.guessers(&setting);
        let mut tried = Vec::new();
        for name in guessers.iter().map(|(_, it)| it.function.full_name()) {
            if !tried.contains(&name) {
                tried.push(name);
            }
        }
        guessers.sort_by_cached_key(|(_, it)| std::cmp::Reverse(it.promise()));
        let programs = self.units.iter().map(|(unit, _)| &unit.program);
        let mut benches = Vec::from_iter(programs.map(|it| Bench::new(it, WHILE_GUESSING)));
        let (mut finalists, mut broken) = (Vec::<Finalist>::new(), Vec::new());
        for (at, guesser) in guessers {
            let has_rival = finalists.iter().any(|it| it.trials[0].has_skill());
            let is_likely = !has_rival && guesser.promise().0 > Suggests::OtherWork;
            let guesses = guesser.guesses();
            let trials = search.best_calls(&mut benches[at], &guesses, is_likely)?;
            let (list, trials, evidence) = match trials.first().and_then(|it| guesser.evidence(it))
            {
                Some(evidence) => (&mut finalists, trials, evidence),
                None => {
                    let trials = search.as_broken(&mut benches[at], &guesser, &guesses, trials)?;
                    (&mut broken, trials, Evidence::Broken)
                }
            };
            if !trials.is_empty() {
                list.push(Finalist {
                    unit: &self.units[at].0,
                    guesser,
                    trials,
                    evidence,
                });
            }
        }
        drop(benches);
        if let Some(pinned) = &self.pinned {
            prefer(&mut finalists, |it| it.guesser.file() == Some(pinned));
        }
        let is_only_broken = finalists.is_empty() && broken.len() == 1;
        let chosen = if is_only_broken {
            broken
        } else {
            best(confirmed(finalists, &mut search)?)
        };
        let candidates = chosen
            .iter()
            .map(|it| it.candidate(&mut search))
            .collect::<Result<_, _>>()?;
        Ok(Discovery { candidates, tried })
    }

    /// One for each function, with the number of its unit.
    fn guessers<'a>(&'a self, setting: &'a Setting) -> Vec<(usize, Guesser<'a>)> {
        let is_wanted = |it: &&Member| {
            it.name != "main" && (it.origin != Origin::Imported || self.pinned.is_some())
        };
        let mut guessers = Vec::new();
        for (at, (_, outline)) in self.units.iter().enumerate() {
            for function in outline.callables().filter(is_wanted).take(MAX_FUNCTIONS) {
                let (source, class) = (&self.source, function.owner.as_deref());
                let reach = source.reach(class, &function.name);
                guessers.push((
                    at,
                    Guesser {
                        function,
                        outline,
                        source,
                        reach,
                        setting,
                    },
                ));
            }
        }
        guessers
    }
}

/// Tries each again in a fresh process, where no other guess has left anything behind.
fn confirmed<'a>(
    mut finalists: Vec<Finalist<'a>>,
    search: &mut Search,
) -> Result<Vec<Finalist<'a>>, Fault> {
    finalists.sort_by_key(|it| -it.trials[0].merit());
    finalists.truncate(MAX_FINALISTS);
    let mut kept: Vec<Finalist> = Vec::new();
    for mut finalist in finalists {
        let is_beaten = |it: &Finalist| it.trials[0].has_skill() && !finalist.trials[0].has_skill();
        if kept.iter().any(is_beaten) {
            break;
        }
        for trial in std::mem::take(&mut finalist.trials) {
            let mut bench = Bench::new(&finalist.unit.program, &trial.call.name);
            let Some(again) = search.again(&mut bench, &trial)? else {
                break;
            };
            let has_held = again.has_skill() == trial.has_skill();
            if let Some(evidence) = finalist
                .guesser
                .evidence(&again)
                .filter(|_| has_held || !trial.play.is_perfect())
            {
                kept.push(Finalist {
                    trials: vec![again],
                    evidence,
                    ..finalist
                });
                break;
            }
        }
    }
    Ok(kept)
}

/// The best, and any that play cannot tell from it.
fn best(mut finalists: Vec<Finalist>) -> Vec<Finalist> {
    finalists.sort_by_key(|it| -it.trials[0].merit());
    let Some((top, evidence)) = finalists.first().map(|it| (it.trials[0].play, it.evidence)) else {
        return finalists;
    };
    finalists.retain(|it| {
        let play = it.trials[0].play;
        it.evidence == evidence
            && match evidence {
                Evidence::Skilful if top.is_perfect() => play.is_perfect(),
                Evidence::Skilful => top.right - play.right <= CLOSE,
                Evidence::OtherEnding => top.right_otherwise - play.right_otherwise <= CLOSE,
                _ => play.has_classic_mistake || !top.has_classic_mistake || top.is_mechanical,
            }
    });
    prefer(&mut finalists, |it| it.guesser.is_used());
    prefer(&mut finalists, |it| !it.guesser.may_read_input());
    // A subclass that only inherits the method adds nothing.
    prefer(&mut finalists, |it| {
        it.guesser.function.origin != Origin::Inherited
    });
    // A caller that needs much more said to it is a turn of the game, which may be the human's.
    let costs = finalists.iter().map(|it| it.trials[0].cost);
    let most = costs.min().unwrap_or(0) + CLOSE_COST;
    prefer(&mut finalists, |it| it.trials[0].cost <= most);
    // A level that we made up may be perfect only in the tiny positions that were tried.
    prefer(&mut finalists, |it| !it.trials[0].is_invented);
    // Of a function and one that calls it, the caller shows more of what the game does.
    let is_called = |name: &&String| {
        let mut all = finalists.iter().map(|it| &it.guesser);
        all.any(|other| other.function.name != **name && other.reach.mentions(name))
    };
    let names = finalists.iter().map(|it| &it.guesser.function.name);
    let called = Vec::from_iter(names.filter(is_called));
    prefer(&mut finalists, |it| {
        !called.contains(&&it.guesser.function.name)
    });
    finalists.truncate(MAX_CANDIDATES);
    finalists
}

impl Finalist<'_> {
    fn candidate(&self, search: &mut Search) -> Result<Candidate, Fault> {
        let trial = &self.trials[0];
        let mut bench = Bench::new(&self.unit.program, &trial.call.name);
        let call = search.with_fixed_heaps(&mut bench, trial)?;
        let Guesser {
            function, outline, ..
        } = self.guesser;
        let is_namesake = |it: &Member| it.name == function.name && it.owner != function.owner;
        Ok(Candidate {
            has_namesake: outline.callables().any(is_namesake),
            guesses_a_count: self.guesser.guesses_a_count(&call),
            is_advice: names::is_advice(&function.name),
            is_guarded: self.guesser.source.is_guarded(&call.name),
            has_a_fallback: self.guesser.source.has_a_fallback(&call.name),
            is_staged: trial.is_invented || call.steps.len() > 1,
            function: Function::new(self.unit, call, self.guesser.file()),
            evidence: self.evidence,
            is_used: self.guesser.is_used(),
        })
    }
}
