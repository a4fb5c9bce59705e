//! Naming the exercise that fits a program which plainly plays another game. It earns no credit.

use anyhow::Result;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::work::Work;
use crate::files::builtin_toml;
use crate::games::{Game, Position};
use crate::referee::{ConsoleGames, Doubt, Exercise, Report, Verdict, ask_each, fits};
use crate::runner::console::ProcessConsole;
use crate::runner::function::Evidence;

const EXERCISES: &str = "exercises/programs";
/// One of each layout that students write, through which the program is asked for moves.
const PROBES: [&str; 3] = ["takeaway", "takeaway-3", "nim"];

#[derive(Deserialize)]
struct Outline {
    game: Game,
    dialogue: Option<IgnoredAny>,
}

pub fn fitting_exercise(work: &Work, report: &Report) -> Result<Option<String>> {
    let exercise = work.checker.exercise;
    // A search or a learner that plays another game has a slip, which its diagnosis names.
    if !exercise.needs_winning_moves() || exercise.method.is_some() {
        return Ok(None);
    }
    if matches!(report.verdict, Verdict::WrongMove | Verdict::IllegalMove) {
        let answers = report.answers.iter();
        let answers = answers.filter_map(|it| Some((it.position.clone(), it.reply.clone().ok()?)));
        let largest_take = report.answers.iter().filter_map(|it| it.take_before).max();
        return Ok(named(&Vec::from_iter(answers), exercise, largest_take));
    }
    let doubt = report.unclear.as_ref().map(|it| it.reason);
    if !matches!(
        doubt,
        Some(Doubt::NoWayIn | Doubt::UnknownDialogue | Doubt::LostTrack)
    ) {
        return Ok(None);
    }
    if work.has_hung.get() {
        return Ok(None);
    }
    let start = work.starts().ok().map(|tiers| tiers[0][0]);
    let program = start.and_then(|start| work.program(start).ok());
    let mut functions = work.functions(None).ok().flatten();
    for (name, text) in builtin_toml(EXERCISES).filter(|(name, _)| PROBES.contains(name)) {
        let other = Exercise::parse(name, name, text)?;
        if other.game.layout().name() == exercise.game.layout().name()
            && other.game.layout().limit_key() == exercise.game.layout().limit_key()
            && other.game.setting("max").is_some() == exercise.game.setting("max").is_some()
        {
            continue;
        }
        let found = functions.as_mut().and_then(|it| it.discover(&other).ok());
        let best = found.and_then(|it| it.candidates.into_iter().next());
        let mut answers = Vec::new();
        if let Some(best) =
            best.filter(|it| matches!(it.evidence, Evidence::Skilful | Evidence::OtherEnding))
        {
            let heaps = best.function.only_heaps().unwrap_or(usize::MAX);
            let positions = other.small_questions(work.checker.seed)?.into_iter();
            let positions = positions.filter(|it| it.state.len() <= heaps).collect();
            let asked = ask_each(
                &mut best
                    .function
                    .player(exercise.limits, work.checker.templates),
                positions,
            )?;
            answers.extend(
                asked
                    .into_iter()
                    .filter_map(|it| Some((it.position, it.reply.ok()?))),
            );
        } else if let Some(program) = &program {
            let console = ProcessConsole::new(program.clone(), exercise.limits);
            answers.extend(
                ConsoleGames::learn(&other, &console)?
                    .iter()
                    .flat_map(ConsoleGames::sample),
            );
        }
        if let Some(name) = named(&answers, exercise, None) {
            return Ok(Some(name));
        }
    }
    Ok(None)
}

/// `largest_take` is the most that its game has let the person take.
fn named(
    answers: &[(Position, String)],
    own: &Exercise,
    largest_take: Option<u64>,
) -> Option<String> {
    if fits(answers, &own.game) {
        return None;
    }
    let games = builtin_toml(EXERCISES).filter_map(|(name, text)| {
        let Outline { game, dialogue } = toml::from_str(text).ok()?;
        dialogue.is_none().then_some((name, game))
    });
    // Of exercises on one game, the one that is named after it is the plain one.
    let rank = |(name, game): &(&str, Game)| {
        (
            !name.starts_with(game.family.name),
            game.setting("max").is_none(),
            name.len(),
        )
    };
    let forbids_it = |game: &Game| {
        let max = game.setting("max").and_then(|it| it.parse().ok());
        max.is_some() && max < largest_take
    };
    games
        .filter(|(_, game)| !forbids_it(game) && fits(answers, game))
        .min_by_key(rank)
        .map(|(name, _)| name.to_owned())
}
