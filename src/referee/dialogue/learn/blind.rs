//! The first game at a question: one small move, typed over and over before anything can be read.

use std::collections::BTreeSet;

use super::calling::count_on;
use super::clues::View;
use super::colours::heap_names;
use super::fit::{Log, Logged};
use super::opening::Greeting;
use super::rules::{Rules, heap_and_take};
use super::run::{Prompts, Run};
use crate::referee::dialogue::move_form::{Amount, Calling, FirstHeap, MoveForm};

const TURNS: usize = 6;
/// If every reply looks the same, only the game's end can show anything.
const STEADY_TURNS: usize = 50;
const LAYOUTS: [&[&str]; 7] = [
    &["{heap}", "{take}"],
    &["{take}", "{heap}"],
    &["{heap} {take}"],
    &["{take} {heap}"],
    &["{heap},{take}"],
    &["{take},{heap}"],
    &["{heap}, {take}"],
];
/// Tried only if the screen has an example, such as `2.3`.
const SHOWN_BY_EXAMPLE: [&[&str; 1]; 4] = [
    &["{heap}.{take}"],
    &["{heap}:{take}"],
    &["{heap};{take}"],
    &["{heap}-{take}"],
];
const WITH_LETTERS_ONLY: &[&str] = &["{heap}{take}"];

pub struct Blind {
    pub typed: Vec<String>,
    log: Log,
    pub prompts: Prompts,
    /// Another move might show more: the heap was empty, say, or the computer fails when it is lost.
    pub may_be_unlucky: bool,
}

impl Blind {
    pub fn play(
        run: &mut Run,
        typed: Vec<String>,
        calling: Option<Calling>,
        rules: &Rules,
    ) -> Self {
        let mut count = 0;
        let mut prompts = Prompts {
            moves: vec![run.screen.prompt()],
            pauses: Vec::new(),
            are_absent: run.is_unprompted(),
        };
        let mut turns: Vec<Logged> = Vec::new();
        let mut screen = run.make_move(&typed, &prompts);
        while run.is_listening() && !run.wants_move(&prompts) && prompts.pauses.len() < 2 {
            prompts.pauses.push(run.screen.prompt());
            screen.append(run.pass_pauses(&prompts));
        }
        loop {
            let goes_on = run.wants_move(&prompts);
            turns.push(Logged {
                screen,
                goes_on,
                ..Logged::default()
            });
            let is_steady = (turns.iter()).all(|it| it.screen.text == turns[0].screen.text);
            let enough = if is_steady { STEADY_TURNS } else { TURNS };
            if !goes_on || rules.has_heaps || turns.len() >= enough {
                break;
            }
            count = count_on(&run.screen, count + 1, &run.greeting.last);
            let lines = calling.map_or(typed.clone(), |it| it.lines(count, 1));
            screen = run.make_move(&lines, &prompts);
        }
        let may_be_unlucky = match rules.has_heaps {
            true => !run.has_failed(),
            false => run.has_failed() && turns.len() == 1,
        };
        let greeting = run.greeting.clone();
        Self {
            typed,
            log: Log { greeting, turns },
            prompts,
            may_be_unlucky,
        }
    }

    /// Whether it went round and round like a game, from this very question.
    pub fn is_a_loop(&self) -> bool {
        // The first screen may differ by being a complaint, but a complaint does not end the run.
        let has_ended = self.log.turns.last().is_some_and(|it| !it.goes_on);
        let mut pairs = self.log.turns.windows(2).skip((!has_ended).into());
        self.log.repeats_its_question()
            && pairs.any(|two| two[1].goes_on && two[0].screen.text != two[1].screen.text)
    }

    /// The game, if what was typed meant these numbers.
    pub fn log_of(&self, numbers: &[i64], amount: Amount) -> Log {
        let mut log = self.log.clone();
        for turn in &mut log.turns {
            (turn.heap, turn.take) = heap_and_take(numbers);
            turn.is_what_is_left = amount == Amount::WhatIsLeft;
        }
        log
    }
}

/// The smallest take from the heap that is typed as the `nth` number or letter, or from one pile
/// the `nth` smallest.
pub fn blind_move(rules: &Rules, form: &MoveForm, nth: usize) -> Vec<i64> {
    let moves = rules.usual.moves();
    let takes: BTreeSet<u64> = moves.iter().filter_map(|it| it.0.last().copied()).collect();
    let (heap, rank) = if rules.has_heaps { (nth, 1) } else { (1, nth) };
    let take = takes.into_iter().take(rank).next_back().unwrap_or(1);
    vec![
        heap as i64 + i64::from(form.first_heap == FirstHeap::Zero),
        take as i64,
    ]
}

/// The ways in which a move might be typed. There are none before any heaps are known.
pub fn likely_forms(greeting: &Greeting, rules: &Rules) -> Vec<MoveForm> {
    let form = |lines: &[&str], first_heap| MoveForm {
        lines: lines.iter().map(|it| (*it).to_owned()).collect(),
        first_heap,
        ..MoveForm::default()
    };
    if !rules.has_heaps {
        return vec![form(&["{take}"], FirstHeap::One)];
    }
    let screens = [&greeting.earlier, &greeting.last];
    let is_shown = |view: &View| (screens.iter()).any(|it| !view.positions(it, None).is_empty());
    let is_typed = greeting.typed.as_ref().is_some_and(|it| it.len() > 1);
    if !is_typed && !View::all_in(&screens, true).iter().any(is_shown) {
        return Vec::new();
    }
    let shown = greeting.last.text.as_bytes();
    let exemplified = SHOWN_BY_EXAMPLE.into_iter().filter(|[line]| {
        let joint = line.as_bytes()["{heap}".len()];
        let is_example =
            |it: &[u8]| it[0].is_ascii_digit() && it[1] == joint && it[2].is_ascii_digit();
        shown.windows(3).any(is_example)
    });
    let numbered = (LAYOUTS.into_iter().chain(exemplified.map(|it| &it[..])))
        .flat_map(|lines| [FirstHeap::One, FirstHeap::Zero].map(|first| form(lines, first)));
    // Without a board, nothing says whether the heaps have letters.
    let mut phrases = screens.iter().flat_map(|it| &it.phrases);
    let has_letters = is_typed || phrases.any(|it| it.letters.contains(&2));
    let lettered = [b'A', b'a']
        .into_iter()
        .filter(|_| has_letters)
        .flat_map(|letter| {
            let layouts = LAYOUTS.into_iter().chain([WITH_LETTERS_ONLY]);
            layouts.map(move |lines| form(lines, FirstHeap::Letter(letter)))
        });
    let named = heap_names(&screens).into_iter().flat_map(|names| {
        let layouts = LAYOUTS.into_iter().chain([WITH_LETTERS_ONLY]);
        layouts.map(move |lines| MoveForm {
            names: names.clone(),
            ..form(lines, FirstHeap::One)
        })
    });
    named.chain(numbered).chain(lettered).collect()
}
