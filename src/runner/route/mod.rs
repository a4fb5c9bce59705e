//! From a submission to its report, by whichever way in the program has.
//!
//! `probe` tells a protocol program from the rest, `search` tries each file and each way in, and
//! `weigh` settles what a function and a console game show between them. `function_alone` has only
//! the function to go by.

mod arguments;
mod flags;
mod function_alone;
mod other_game;
mod probe;
mod search;
mod spared;
mod uncalled;
mod unfollowed;
mod weigh;
mod work;

use anyhow::{Result, bail};

use self::flags::Route;
pub use self::flags::RouteFlags;
use self::probe::Manner;
use self::work::{Start, Work, shown};
use super::console::ProcessConsole;
use super::function::{Call, Function};
use super::unchanged::note_unchanged_starter;
use super::{Confinement, Entrant, Languages, Submission, prefer};
use crate::random::fingerprint;
use crate::referee::{
    Diagnosis, Doubt, Exercise, Fault, Gap, Interface, Player, Report, Unclear, Verdict, grade,
};
use crate::render::Templates;

pub struct Checker<'a> {
    pub exercise: &'a Exercise,
    /// The exercise cut down to one position. The way in is still found by the whole of it.
    pub one_position: Option<&'a Exercise>,
    pub flags: &'a RouteFlags,
    pub languages: &'a Languages,
    pub confinement: &'a Confinement,
    pub templates: &'a Templates,
    pub seed: u64,
    /// Whether full marks must hold on positions that the student could not have seen.
    pub asks_fresh_positions: bool,
}

impl Checker<'_> {
    /// An error is a mistake in the flags or the exercise, and never a verdict.
    pub fn grade(&self, submission: &Submission) -> Result<Report> {
        let route = self.route(submission)?;
        let mut report = match Work::read(self, submission) {
            Ok(work) => {
                let mut report = work.grade(&route)?;
                if self.one_position.is_none() {
                    report.fits = other_game::fitting_exercise(&work, &report)?;
                    work.note_a_learner(&mut report)?;
                    let Self {
                        exercise,
                        languages,
                        templates,
                        ..
                    } = self;
                    note_unchanged_starter(
                        exercise,
                        &work.files,
                        languages,
                        templates,
                        &mut report,
                    )?;
                }
                report
            }
            Err(fault) => Report::unrun(self.graded(), self.seed, fault),
        };
        report.confinement = self.confinement.protections();
        Ok(report.with_faults_worded(self.templates))
    }

    /// For games between programs, which need the protocol or a function.
    pub fn entrant(&self, submission: &Submission) -> Result<Result<Entrant, Fault>> {
        let route = self.route(submission)?;
        if matches!(route, Route::Console) {
            bail!("a console game cannot play another program; leave out --interface");
        }
        let entrant = match Work::read(self, submission) {
            Ok(work) => work.entrant(&route)?,
            Err(fault) => Err(fault),
        };
        Ok(entrant.map_err(|fault| fault.worded(self.templates)))
    }

    /// In a class, `--entry` is passed over for those who lack the file. For one program it is a slip.
    pub fn check_entry(&self, submission: &Submission) -> Result<()> {
        match (&self.flags.entry, Work::read(self, submission)) {
            (Some(entry), Ok(work)) if work.pinned.is_none() => {
                bail!("--entry: the program has no file {}", shown(entry.as_ref()))
            }
            _ => Ok(()),
        }
    }

    fn route(&self, submission: &Submission) -> Result<Route> {
        let wanted = "give the program's file or folder in place of `-- COMMAND`";
        match (self.flags.route(self.exercise)?, submission) {
            (Route::Call(call), Submission::Command(_)) => {
                bail!("to call `{}`, {wanted}", call.text)
            }
            (Route::Discovery, Submission::Command(_)) => bail!("to call a function, {wanted}"),
            (route, _) => Ok(route),
        }
    }

    fn graded(&self) -> &Exercise {
        self.one_position.unwrap_or(self.exercise)
    }

    /// The exercise cut down, if the function is written for fewer heaps than it asks about.
    fn narrowed_to(&self, function: &Function) -> Result<Option<Exercise>> {
        Ok(match function.only_heaps() {
            Some(most) => self.graded().with_at_most_heaps(most)?,
            None => None,
        })
    }
}

impl Work<'_> {
    fn grade(&self, route: &Route) -> Result<Report> {
        let tiers = match self.starts() {
            Ok(tiers) => tiers,
            Err(fault) => return Ok(self.unrun(None, fault)),
        };
        let call = match route {
            Route::Whole => None,
            Route::Call(call) if self.checker.exercise.dialogue.is_none() => {
                return self.grade_as_told(None, Some(call));
            }
            Route::Call(call) => Some(call),
            _ => return search::search(self, route, &tiers),
        };
        let reports = tiers[0]
            .iter()
            .map(|&start| self.grade_as_told(start, call));
        let mut reports = reports.collect::<Result<Vec<_>>>()?;
        // A file that cannot play at all is no rival to one that can.
        prefer(&mut reports, |it| it.score.is_some_and(|score| score > 0));
        self.agreed(reports, Doubt::SeveralFiles)
    }

    fn note_a_learner(&self, report: &mut Report) -> Result<()> {
        let Checker {
            exercise,
            templates,
            ..
        } = self.checker;
        if exercise.method.is_none() && report.diagnosis.is_some() && self.trains_by_rewards() {
            let adapt =
                |it: Diagnosis| it.of_a_learner(&report.answers, &exercise.lesson, templates);
            report.diagnosis = report.diagnosis.take().map(adapt).transpose()?;
        }
        Ok(())
    }

    fn prepare(&self, start: Start, call: Option<&Call>) -> Result<Entrant, Fault> {
        let exercise = self.checker.exercise;
        let function = call.map(|call| self.function(call)).transpose()?;
        let is_run = function.is_none() || exercise.dialogue.is_some();
        let program = is_run.then(|| self.program(start)).transpose()?;
        Ok(Entrant::new(program, function, self.checker))
    }

    fn grade_as_told(&self, start: Start, call: Option<&Call>) -> Result<Report> {
        let entrant = match self.prepare(start, call) {
            Ok(entrant) => entrant,
            Err(fault) => return Ok(self.unrun(start, fault)),
        };
        let narrowed = entrant.function().map(|it| self.checker.narrowed_to(it));
        let narrowed = narrowed.transpose()?.flatten();
        let exercise = narrowed.as_ref().unwrap_or(self.checker.graded());
        let mut report = self.examine(exercise, entrant.player(), &|| entrant.player())?;
        let (reached, has_dialogue) = (&mut report.reached, exercise.dialogue.is_some());
        reached.file = self.name(start);
        reached.interface = match entrant.function() {
            _ if exercise.is_all_dialogue() => Interface::Console,
            Some(function) => {
                reached.file = Some(shown(function.file()));
                reached.call = Some(function.call_text());
                reached
                    .untested
                    .extend((!has_dialogue).then_some(Gap::RestOfProgram));
                Interface::Function
            }
            None => Interface::Protocol,
        };
        reached
            .untested
            .extend(narrowed.is_some().then_some(Gap::OtherPositions));
        reached.also =
            Some(Interface::Console).filter(|it| has_dialogue && *it != reached.interface);
        Ok(report)
    }

    /// `another` starts the same player afresh.
    fn examine(
        &self,
        exercise: &Exercise,
        mut player: Box<dyn Player>,
        another: &dyn Fn() -> Box<dyn Player>,
    ) -> Result<Report> {
        let Checker {
            seed,
            templates,
            asks_fresh_positions,
            ..
        } = *self.checker;
        let report = grade(exercise, &mut *player, seed, templates)?;
        if !asks_fresh_positions || report.verdict != Verdict::Correct {
            return Ok(report);
        }
        // No table can hold the answers for a seed that depends on the table itself.
        let text: String = self.files.iter().map(|it| it.text()).collect();
        let fresh = u64::from((seed ^ fingerprint(&text)) as u32);
        if !exercise.fails_fresh_positions(&mut *player, fresh)? {
            return Ok(report);
        }
        drop(player);
        let mut again = grade(exercise, &mut *another(), fresh, templates)?;
        again.fails_fresh_positions = true;
        Ok(if again.verdict == Verdict::Correct {
            report
        } else {
            again
        })
    }

    /// The first report if the choice makes no difference to the score, and else no score at all.
    fn agreed(&self, mut reports: Vec<Report>, doubt: Doubt) -> Result<Report> {
        let is_ours = |it: &Report| it.verdict == Verdict::GraderError;
        if let Some(at) = reports.iter().position(is_ours) {
            return Ok(reports.swap_remove(at));
        }
        if reports.iter().all(|it| it.score == reports[0].score) {
            return Ok(reports.swap_remove(0));
        }
        let pin = |it: &Report| match (&it.reached.flags, doubt) {
            (Some(flags), Doubt::SeveralFunctions) => flags.clone(),
            _ => self.pin(it.reached.file.as_deref(), &[]),
        };
        self.unclear(Unclear {
            candidates: reports.iter().map(pin).collect(),
            ..Unclear::new(doubt, Vec::new())
        })
    }

    fn unclear(&self, unclear: Unclear) -> Result<Report> {
        let Checker {
            seed, templates, ..
        } = *self.checker;
        Ok(Report::unclear(
            self.checker.graded(),
            seed,
            unclear,
            templates,
        )?)
    }

    fn probe(&self, program: &super::Program) -> Result<(Manner, probe::Probed)> {
        let Checker { exercise, seed, .. } = *self.checker;
        let console = ProcessConsole::new(program.clone(), exercise.limits);
        let player = Box::new(program.player(exercise.limits));
        Ok(probe::probe(
            player,
            &console,
            &exercise.first_questions(seed)?,
        )?)
    }

    fn entrant(&self, route: &Route) -> Result<Result<Entrant, Fault>> {
        let exercise = self.checker.exercise;
        let start = match self.starts() {
            Ok(tiers) => tiers[0][0],
            Err(fault) => return Ok(Err(fault)),
        };
        if let Route::Call(call) = route {
            return Ok(self.prepare(start, Some(call)));
        }
        let program = self.program(start);
        let has_protocol = match (route, &program) {
            (Route::Whole, _) => true,
            (Route::Auto, Ok(program)) => {
                matches!(
                    self.probe(program)?.0,
                    Manner::Protocol | Manner::LikeProtocol
                )
            }
            _ => false,
        };
        let found = (!has_protocol)
            .then(|| self.discover(None, exercise).ok())
            .flatten();
        Ok(
            match found.and_then(|it| it.candidates.into_iter().next()) {
                Some(best) => Ok(Entrant::new(None, Some(best.function), self.checker)),
                None => program.map(|it| Entrant::new(Some(it), None, self.checker)),
            },
        )
    }
}
