//! Trying each file that could be the program, and each way in, until one gives evidence.

use anyhow::Result;

use super::arguments;
use super::flags::Route;
use super::function_alone::Surroundings;
use super::probe::{Manner, Probed};
use super::uncalled::{self, Uncalled};
use super::unfollowed::is_for_two_people;
use super::work::{Start, Work};
use crate::referee::{
    Console, ConsoleGames, Doubt, Fault, FaultKind, Gap, Interface, Report, Said, Tried, Unclear,
    Verdict, last_words,
};
use crate::runner::console::ProcessConsole;
use crate::runner::function::Candidate;
use crate::runner::{Program, prefer};

/// What came of running one file as a whole program.
enum Run {
    Protocol(Program, Probed),
    Game(Box<ConsoleGames>, Box<dyn Console>),
    /// It talks to a person, but no game could be followed.
    Unfollowed(Vec<Said>),
    /// It reads nothing, so it may only hold functions.
    Idle(Program, Vec<Said>),
    /// It cannot be built, and need not be if it only holds functions.
    Unbuilt(Fault),
    Failed(Fault),
}

impl Run {
    fn plays(&self) -> bool {
        matches!(self, Self::Protocol(..) | Self::Game(..))
    }

    fn idle_program(&self) -> Option<&Program> {
        match self {
            Self::Idle(program, _) => Some(program),
            _ => None,
        }
    }
}

pub fn search(work: &Work, route: &Route, tiers: &[Vec<Start>]) -> Result<Report> {
    let mut runs: Vec<(Start, Run)> = Vec::new();
    for tier in tiers.iter().filter(|_| !matches!(route, Route::Discovery)) {
        let is_first = runs.is_empty();
        for &start in tier {
            runs.push((start, run(work, route, start, is_first && tier.len() == 1)?));
        }
        let is_ours = |run: &Run| matches!(run, Run::Failed(it) if it.kind == FaultKind::Grader);
        let has_failed = is_first && runs.iter().all(|it| matches!(it.1, Run::Failed(_)));
        let failed = runs.iter().find(|it| has_failed || is_ours(&it.1));
        if let Some((start, Run::Failed(fault))) = failed {
            return Ok(work.unrun(*start, fault.clone()));
        }
        if runs.iter().any(|it| it.1.plays()) {
            return grade_players(work, route, runs);
        }
    }
    let is_idle = |run: &Run| match run {
        Run::Unfollowed(said) => said.iter().all(|it| !it.typed),
        _ => matches!(run, Run::Idle(..)),
    };
    if let [(Some(entry), only)] = &runs[..]
        && is_idle(only)
        && let Some(Uncalled {
            call,
            games,
            console,
        }) = uncalled::find(work, *entry)?
    {
        let game = Run::Game(Box::new(games), Box::new(console));
        let mut report = grade_players(work, route, vec![(Some(*entry), game)])?;
        report.reached.call.get_or_insert(call);
        report.reached.untested.insert(0, Gap::Start);
        return Ok(report);
    }
    if let [(start, only)] = &runs[..]
        && is_idle(only)
        && work.reads_arguments()
        && let Some((games, console)) = arguments::find(work, *start, only.idle_program())?
    {
        let game = Run::Game(Box::new(games), Box::new(console));
        let mut report = grade_players(work, route, vec![(*start, game)])?;
        let reached = &mut report.reached;
        reached.arguments = (!reached.typed.is_empty()).then(|| reached.typed.remove(0));
        return Ok(report);
    }
    grade_functions(work, route, runs)
}

/// `is_the_one` is for a file with no rival, whose faults are then the student's.
fn run(work: &Work, route: &Route, start: Start, is_the_one: bool) -> Result<Run> {
    let exercise = work.checker.graded();
    let program = match work.program(start) {
        Ok(program) => program,
        Err(fault) if fault.kind == FaultKind::CompileError && !work.is_meant_to_run(start) => {
            return Ok(Run::Unbuilt(fault));
        }
        Err(fault) => return Ok(Run::Failed(fault)),
    };
    let mut fallback = None;
    if matches!(route, Route::Auto) {
        match work.probe(&program)? {
            (Manner::Protocol, probed) => return Ok(Run::Protocol(program, probed)),
            (Manner::LikeProtocol, probed) => fallback = Some(probed).filter(|_| is_the_one),
            (Manner::Talks, _) => {}
            (Manner::NeverReads(Some(fault), _), probed)
                if is_the_one
                    && fault.kind == FaultKind::Crash
                    && work.is_meant_to_run(start)
                    && work.reads_input() =>
            {
                return Ok(Run::Protocol(program, probed));
            }
            (Manner::NeverReads(fault, mut said), _) => {
                // It may have said which arguments it wants.
                let usage = fault.filter(|_| work.reads_arguments());
                said.extend(usage.into_iter().flat_map(last_words));
                return Ok(Run::Idle(program, said));
            }
        }
    }
    let console = ProcessConsole::new(program.clone(), exercise.limits);
    let unlearned = match ConsoleGames::begin(exercise, &console, work.checker.seed)? {
        Ok(games) => return Ok(Run::Game(Box::new(games), Box::new(console))),
        Err(unlearned) => unlearned,
    };
    Ok(match (unlearned.fault, fallback) {
        (Some(fault), _) => Run::Failed(fault),
        (None, Some(probed)) => Run::Protocol(program, probed),
        (None, None) => {
            work.has_hung.set(unlearned.has_hung);
            Run::Unfollowed(unlearned.transcript)
        }
    })
}

fn by_protocol(
    work: &Work,
    start: Start,
    program: &Program,
    probed: Option<Probed>,
) -> Result<Report> {
    let exercise = work.checker.graded();
    let another = || Box::new(program.player(exercise.limits)) as _;
    let player = probed.map_or_else(another, |it| Box::new(it) as _);
    let mut report = work.examine(exercise, player, &another)?;
    (report.reached.interface, report.reached.file) = (Interface::Protocol, work.name(start));
    Ok(report)
}

/// For a program whose zero by the protocol would say nothing of a move function that it may have.
fn by_skilful_function(work: &Work, start: Start) -> Result<Option<Report>> {
    let found = (work.discover(start, work.checker.exercise)).unwrap_or_default();
    if !found.candidates.iter().any(Candidate::has_skill) {
        return Ok(None);
    }
    let around = Surroundings {
        talk: None,
        functions: found.tried.len(),
    };
    let by_function = work.by_function_alone(&found.candidates, &around)?;
    Ok(Some(match by_function.verdict {
        Verdict::Correct => by_function,
        // Its sentences may name a move where the function has none.
        _ => work.doubted(by_function, Doubt::MayBeHelper, None)?,
    }))
}

fn grade_players(work: &Work, route: &Route, mut runs: Vec<(Start, Run)>) -> Result<Report> {
    prefer(&mut runs, |it| matches!(it.1, Run::Protocol(..)));
    let has_rival = runs
        .iter()
        .filter(|it| it.1.plays() || matches!(it.1, Run::Unfollowed(_)))
        .count()
        > 1;
    let (mut reports, mut unfollowed) = (Vec::new(), Vec::new());
    for (start, run) in runs {
        match run {
            Run::Protocol(program, probed) => {
                let by_function = match probed.says_one_sentence {
                    true => by_skilful_function(work, start)?,
                    false => None,
                };
                reports.push(match by_function {
                    Some(report) => report,
                    None => by_protocol(work, start, &program, Some(probed))?,
                });
            }
            Run::Game(games, console) => {
                let found = match route {
                    Route::Auto => {
                        work.discover(start.filter(|_| has_rival), work.checker.exercise)
                    }
                    _ => Ok(Default::default()),
                };
                reports.push(match found {
                    Err(fault) if fault.kind == FaultKind::Grader => work.unrun(start, fault),
                    // The program runs, so a harness that it does not suit is no fault of its own.
                    found => work.weigh(
                        route,
                        start,
                        *games,
                        &*console,
                        found.unwrap_or_default().candidates,
                    )?,
                });
            }
            Run::Unfollowed(said)
                if !start.is_some_and(|at| is_for_two_people(&work.files[at], &said)) =>
            {
                unfollowed.push((start, said))
            }
            _ => {}
        }
    }
    // The file that could not be followed may be the finished work, and this one a draft.
    let falls_short = reports
        .iter()
        .all(|it| it.score.is_some_and(|score| score < it.max_score));
    if let Some((_, said)) = unfollowed.first().filter(|_| falls_short) {
        let graded = reports.iter().map(|it| it.reached.file.clone());
        let files = graded.chain(unfollowed.iter().map(|it| work.name(it.0)));
        return work.unclear(Unclear {
            candidates: files.map(|file| work.pin(file.as_deref(), &[])).collect(),
            ..Unclear::new(Doubt::SeveralFiles, said.clone())
        });
    }
    work.agreed(reports, Doubt::SeveralFiles)
}

/// For a submission in which no file plays as a whole.
fn grade_functions(work: &Work, route: &Route, runs: Vec<(Start, Run)>) -> Result<Report> {
    let first = runs.first().and_then(|it| it.0);
    let talk = runs.iter().find_map(|(start, run)| match run {
        Run::Unfollowed(said) => Some((*start, said.clone())),
        _ => None,
    });
    let mut tried = Vec::new();
    let files: Vec<String> = runs.iter().filter_map(|it| work.name(it.0)).collect();
    if matches!(route, Route::Auto) {
        tried.push(Tried {
            interface: Interface::Protocol,
            on: files.clone(),
        });
    }
    if !matches!(route, Route::Console) {
        let found = match work.discover(None, work.checker.exercise) {
            Err(fault) if fault.kind == FaultKind::Grader || runs.is_empty() => {
                return Ok(work.unrun(first, fault));
            }
            Err(fault) if matches!(runs[0].1, Run::Unbuilt(_)) => {
                return Ok(work.unrun(first, fault));
            }
            found => found.unwrap_or_default(),
        };
        if !found.candidates.is_empty() {
            let around = Surroundings {
                talk: talk.map(|it| it.1),
                functions: found.tried.len(),
            };
            return work.by_function_alone(&found.candidates, &around);
        }
        tried.extend((!work.is_command()).then_some(Tried {
            interface: Interface::Function,
            on: found.tried,
        }));
    }
    let has_functions = tried
        .iter()
        .any(|it| it.interface == Interface::Function && !it.on.is_empty());
    let (start, doubt, said) = match (talk, runs.into_iter().next()) {
        (Some((start, said)), _) => {
            tried.push(Tried {
                interface: Interface::Console,
                on: files,
            });
            let doubt = if matches!(route, Route::Console) {
                Doubt::UnknownDialogue
            } else {
                Doubt::NoWayIn
            };
            (start, doubt, said)
        }
        (_, Some((start, Run::Unbuilt(fault) | Run::Failed(fault)))) if !has_functions => {
            return Ok(work.unrun(start, fault));
        }
        // It has nothing but its output, so there is nothing that we could have missed.
        (_, Some((start, Run::Idle(program, said))))
            if !has_functions && said.len() < 3 && !work.may_do_more() =>
        {
            return by_protocol(work, start, &program, None);
        }
        (_, Some((start, Run::Idle(_, said)))) => (start, Doubt::NoWayIn, said),
        _ => (first, Doubt::NoWayIn, Vec::new()),
    };
    let mut report = work.unclear(Unclear {
        tried,
        ..Unclear::new(doubt, said)
    })?;
    report.reached.file = work.name(start);
    Ok(report)
}
