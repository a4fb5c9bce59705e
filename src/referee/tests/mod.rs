//! The referee against players that live in the test.

mod diagnosing;
mod faults;
mod few_positions;
#[cfg(all(feature = "course", feature = "check"))]
mod fuzzing;
mod grundy_value_mistakes;
mod methods;
mod slow_games;

use super::*;
use crate::explain::Explainer;
use crate::files::builtin::templates_with;
use crate::files::builtin_toml;
use crate::games::{Game, Move, MoveSet, Position};
use crate::random::Random;
use crate::render::Sources;
use crate::solve::Solver;

/// Answers by a rule that is told the position and its winning moves.
struct Scripted<F> {
    game: Game,
    solver: Solver,
    rule: F,
    asked: Vec<Position>,
}

impl<F: FnMut(&Position, MoveSet) -> Reply> Player for Scripted<F> {
    fn ask(&mut self, line: &str) -> Reply {
        let numbers: Vec<u64> = line.split(' ').map(|word| word.parse().unwrap()).collect();
        let position = self.game.position_from_line(&numbers).unwrap();
        self.asked.push(position.clone());
        (self.rule)(&position, self.solver.winning_moves(&position).unwrap())
    }
}

fn exercises() -> impl Iterator<Item = Exercise> {
    builtin_toml("exercises/programs")
        .map(|(name, text)| Exercise::parse(name, name, text).unwrap())
        .filter(|exercise| exercise.dialogue.is_none())
}

fn named(name: &str) -> Exercise {
    exercises().find(|exercise| exercise.name == name).unwrap()
}

fn graded(
    exercise: &Exercise,
    rule: impl FnMut(&Position, MoveSet) -> Reply,
) -> (Report, Vec<Position>) {
    let mut player = Scripted {
        game: exercise.game.clone(),
        solver: Solver::default(),
        rule,
        asked: Vec::new(),
    };
    let templates = templates_with(Sources::new());
    let report = grade(exercise, &mut player, 5, &templates).unwrap();
    assert_eq!(report.questions, player.asked.len());
    report
        .worded(
            exercise,
            Some("nim-check run"),
            &mut Explainer::new(&templates),
        )
        .unwrap()
        .text(&templates)
        .unwrap();
    (report, player.asked)
}

fn say(chosen: Option<Move>) -> Reply {
    Ok(chosen.unwrap().to_string())
}

fn best(position: &Position, winning: &MoveSet) -> Reply {
    say(winning.first().or(position.moves().first()))
}

fn fault(kind: FaultKind) -> Reply {
    Err(Fault::told(kind, "It failed.".into()))
}

#[test]
fn every_game_of_the_catalogue_has_an_exercise() {
    let played: Vec<&str> = exercises().map(|it| it.game.family.name).collect();
    for family in crate::games::CATALOGUE {
        assert!(
            played.contains(&family.name),
            "{} has no exercise",
            family.name
        );
    }
}

#[test]
fn any_choice_among_right_moves_gets_full_marks() {
    let mut random = Random::new(1, "player");
    for exercise in exercises() {
        let (report, asked) = graded(&exercise, |position, winning| {
            say(winning
                .choose(&mut random)
                .or(position.moves().choose(&mut random)))
        });
        assert_eq!(
            (report.score, report.verdict),
            (Some(100), Verdict::Correct),
            "{}",
            exercise.name
        );
        assert!(report.diagnosis.is_none() && report.counterexample.is_none());
        for position in asked {
            assert!(
                !position.is_finished()
                    && position.state.iter().all(|&number| number <= 1_000_000_000),
                "{position}"
            );
        }
    }
}

#[test]
fn a_random_legal_player_earns_about_a_quarter() {
    let mut scores = Vec::new();
    let mut random = Random::new(2, "player");
    for exercise in exercises().filter(Exercise::needs_winning_moves) {
        let (report, _) = graded(&exercise, |position, _| {
            say(position.moves().choose(&mut random))
        });
        scores.extend(report.score);
        // Where there are few positions, luck can earn several points.
        assert!(
            (25..=35).contains(&report.score.unwrap()),
            "{}: {:?}",
            exercise.name,
            report.score
        );
        assert_eq!(report.verdict, Verdict::WrongMove);
        assert!(report.lost_game.is_some());
    }
    assert!(
        scores.iter().sum::<u32>() < 26 * scores.len() as u32,
        "{scores:?}"
    );
}

#[test]
fn nim_asks_every_small_position_and_up_to_eight_heaps() {
    let (_, asked) = graded(&named("nim"), |position, winning| best(position, &winning));
    let is_small = |state: &&Vec<u64>| state.len() <= 4 && state.iter().all(|&heap| heap <= 7);
    let small: std::collections::BTreeSet<_> = asked
        .iter()
        .map(|position| &position.state)
        .filter(is_small)
        .collect();
    assert_eq!(small.len(), 7 + 63 + 511 + 4095);
    assert_eq!(
        asked.iter().map(|position| position.state.len()).max(),
        Some(8)
    );
    assert!(
        asked
            .iter()
            .any(|position| position.state.contains(&((1 << 29) - 1)))
    );
}

#[test]
fn one_wrong_answer_rules_out_full_marks_and_is_played_out() {
    let (report, _) = graded(&named("nim"), |position, winning| {
        if position.state == [7, 0, 6, 7] {
            Ok("1 1".into())
        } else {
            best(position, &winning)
        }
    });
    assert!((85..100).contains(&report.score.unwrap()));
    assert_eq!(report.counterexample.unwrap().input, "7 0 6 7");
    assert_eq!(
        report.lost_game.unwrap().record().unwrap().start().line(),
        "7 0 6 7"
    );

    let mut is_first = true;
    let (report, _) = graded(&named("nim"), |position, winning| {
        match std::mem::take(&mut is_first) {
            true => say(position
                .moves()
                .iter()
                .find(|legal| !winning.contains(legal))),
            false => best(position, &winning),
        }
    });
    assert_eq!(
        (report.score, report.verdict),
        (Some(99), Verdict::WrongMove)
    );
}

#[test]
fn failing_only_when_lost_keeps_the_credit_for_the_strategy() {
    for (reply, verdict) in [
        (Ok("1 0".into()), Verdict::IllegalMove),
        (Ok("None".into()), Verdict::BadOutput),
        (fault(FaultKind::Crash), Verdict::Crash),
    ] {
        let (report, _) = graded(&named("nim"), |position, winning| {
            if winning.is_empty() {
                reply.clone()
            } else {
                best(position, &winning)
            }
        });
        assert_eq!(report.verdict, verdict);
        assert!(
            (60..80).contains(&report.score.unwrap()),
            "{:?}",
            report.score
        );
        assert_eq!(report.counterexample.unwrap().input, "1 1");
    }
}

#[test]
fn a_player_that_never_answers_is_not_kept_waiting_for() {
    for (kind, most_questions) in [
        (FaultKind::Timeout, 1),
        (FaultKind::Flood, 1),
        (FaultKind::Crash, 40),
    ] {
        let (report, _) = graded(&named("nim"), |_, _| fault(kind));
        assert_eq!((report.score, report.verdict), (Some(0), kind.into()));
        assert!(report.questions <= most_questions);
    }
}
