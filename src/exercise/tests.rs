//! What every generated set must be like, over every game in the catalogue.

use std::collections::BTreeSet;

use super::*;
use crate::explain::Explainer;
use crate::games::CATALOGUE;
use crate::render::{Sources, Templates};
use crate::solve::{Outcome, Solver};

fn set(game: &str, kind: &str, difficulty: &str, count: usize) -> Set {
    let text = format!(
        "title = 't'\n[[questions]]\ngame = '{game}'\nkind = '{kind}'\ndifficulty = '{difficulty}'\ncount = {count}"
    );
    Set::parse("test", &text).unwrap()
}

fn questions(generator: &mut Generator, set: &Set, seed: u64) -> Vec<Question> {
    generator
        .questions(&set.questions, seed)
        .unwrap()
        .into_iter()
        .map(|(_, question)| question)
        .collect()
}

fn games() -> Vec<String> {
    let names = CATALOGUE
        .iter()
        .map(|family| family.name)
        .chain(["takeaway step=1", "takeaway step=-1"]);
    names
        .flat_map(|name| [name.to_owned(), format!("{name} misere")])
        .collect()
}

#[test]
fn sets_have_no_repeats_and_half_of_their_outcomes_lost() {
    let (mut generator, mut solver) = (Generator::default(), Solver::default());
    for game in games() {
        for difficulty in ["easy", "medium", "hard"] {
            for seed in 0..5 {
                let asked = questions(&mut generator, &set(&game, "outcome", difficulty, 6), seed);
                let sorted = |question: &Question| {
                    let mut state = question.position.state.clone();
                    if game.starts_with("nim") {
                        state.sort_unstable();
                    }
                    state
                };
                assert_eq!(asked.iter().map(sorted).collect::<BTreeSet<_>>().len(), 6);
                let lost = asked
                    .iter()
                    .filter(|question| solver.outcome(&question.position) == Ok(Outcome::P));
                assert_eq!(lost.count(), 3, "{game}, {difficulty}");
            }
        }
    }
}

#[test]
fn a_seed_fixes_the_questions_and_no_place_gives_the_answer_away() {
    let (mut generator, mut solver) = (Generator::default(), Solver::default());
    let set = set("takeaway max=3", "first-or-second", "medium", 4);
    let mut texts = |seed| format!("{:?}", questions(&mut generator, &set, seed));
    assert_eq!(texts(1), texts(1));
    assert_ne!(texts(1), texts(2));
    let mut lost_by_place = [0; 4];
    for seed in 0..400 {
        for (place, question) in questions(&mut generator, &set, seed).iter().enumerate() {
            lost_by_place[place] +=
                usize::from(solver.outcome(&question.position) == Ok(Outcome::P));
        }
    }
    assert!(
        lost_by_place.iter().all(|lost| (160..240).contains(lost)),
        "{lost_by_place:?}"
    );
}

#[test]
fn in_hard_nim_taking_the_nim_sum_from_the_largest_heap_loses() {
    let mut solver = Solver::default();
    for question in questions(
        &mut Generator::default(),
        &set("nim", "move", "hard", 100),
        1,
    ) {
        let mut heaps = question.position.state.clone();
        heaps.sort_unstable();
        let sum = heaps.iter().fold(0, |sum, heap| sum ^ heap);
        let largest = heaps.pop().unwrap();
        if (1..=largest).contains(&sum) {
            heaps.push(largest - sum);
            assert_eq!(
                solver.outcome(&question.position.with_state(heaps)),
                Ok(Outcome::N)
            );
        }
    }
}

#[test]
fn every_question_has_hints_and_a_solution_in_both_views() {
    let templates = Templates::with_overrides(Sources::new());
    let (mut explainer, mut generator) = (Explainer::new(&templates), Generator::default());
    let games = games();
    let kinds = games.iter().flat_map(|game| {
        ["outcome", "first-or-second", "move", "all-moves"].map(|kind| (game.as_str(), kind))
    });
    for (game, kind) in kinds.chain([("nim", "nim-sum"), ("fibonacci", "zeckendorf")]) {
        for difficulty in ["easy", "hard"] {
            for question in questions(&mut generator, &set(game, kind, difficulty, 4), 3) {
                let worded = question.word(&mut explainer).unwrap();
                for document in [worded.prompt, worded.hints, worded.answer, worded.solution] {
                    let text = document.text(&templates).unwrap();
                    assert!(
                        text.len() > 1 && !text.contains(" ,") && !text.contains("None"),
                        "{question:?}: {text}"
                    );
                    assert!(!document.html_steps(&templates).unwrap().is_empty());
                }
            }
        }
    }
}
