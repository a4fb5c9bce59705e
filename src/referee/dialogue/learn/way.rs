//! One way to play a program: its set-up, how a move is typed, and how the reply is read.

use super::answers::Step;
use super::reader::{Announced, Reader, Reply};
use super::routine::Routine;
use super::rules::{Rules, heaps_of};
use super::run::{Prompts, Run};
use crate::games::Position;
use crate::referee::Console;
use crate::referee::dialogue::move_form::{Amount, MoveForm};

/// A program that draws lots during its set-up may need a few runs to ask the known questions.
const OPENING_TRIES: u64 = 6;

#[derive(Clone)]
pub struct Way {
    pub steps: Vec<Step>,
    pub form: MoveForm,
    pub prompts: Prompts,
    pub reader: Reader,
    pub routine: Routine,
    /// A start with fewer coins than the limit, if the program can be given one.
    pub short_start: Option<Position>,
    /// The computer's moves in the games that it was learned from.
    pub sample: Vec<(Position, Reply)>,
}

impl Way {
    /// `numbers` are those of a protocol answer, legal or not.
    pub fn typed(&self, position: &Position, numbers: &[i64]) -> Vec<String> {
        if let (Some(calling), Some(goal), &[take]) =
            (self.form.calling(), self.reader.goal(), numbers)
        {
            return calling.lines(goal - heaps_of(position)[0], take);
        }
        let mut numbers = numbers.to_vec();
        if let [heap, take] = &mut numbers[..]
            && self.form.amount == Amount::WhatIsLeft
        {
            let size = (1..).zip(heaps_of(position)).find(|(at, _)| at == heap);
            *take = size.map_or(0, |(_, size)| size - *take);
        }
        if let [heap, _] = &mut numbers[..] {
            *heap = self.reader.place_of(*heap, &heaps_of(position));
        }
        self.form.typed(&numbers)
    }

    /// The same way with any start, if numbers that were typed as mere answers proved to be the heaps.
    pub fn with_any_heaps(&self, console: &dyn Console, rules: &Rules) -> Option<Self> {
        let begin = |way: &Self| {
            let (run, is_ready) = way.open(console, rules, &rules.usual, 0);
            let opened = way.reader.open(&run.greeting, rules).filter(|_| is_ready)?;
            Some((heaps_of(&opened.start), run.typed, run.greeting.typed))
        };
        let (heaps, lines, _) = begin(self).filter(|it| it.1.len() == self.steps.len())?;
        let sizes = Vec::from_iter(heaps.iter().map(i64::to_string));
        let at = lines.windows(sizes.len()).rposition(|it| it == sizes)?;
        let step = Step {
            heap_count: Some(sizes.len()),
            ..Step::new(self.steps[at].prompt.clone(), "{each-heap}")
        };
        let mut way = self.clone();
        way.steps.splice(at..at + sizes.len(), [step]);
        let (start, _, typed) = begin(&way)?;
        (typed == Some(start)).then_some(way)
    }

    /// Whether the computer speaks of a take as soon as the step at `last` is typed.
    pub fn announces_a_move_after(
        &self,
        last: usize,
        console: &dyn Console,
        rules: &Rules,
    ) -> bool {
        if self.reader.takes.is_empty() {
            return false;
        }
        let mut run = Run::new(console, 0);
        let is_set_up = run.set_up(&self.steps[..=last], &rules.usual);
        let is_worded = |it: &Announced| it.slot.has_words() && it.on(&run.screen, true).is_some();
        is_set_up && run.is_listening() && self.reader.takes.iter().any(is_worded)
    }

    /// Types the usual pile in every game.
    pub fn fix_the_pile(&mut self, rules: &Rules) {
        let is_ours = |it: &&mut Step| it.prompt.is_some() && it.range.is_none();
        for step in self.steps.iter_mut().filter(is_ours) {
            step.line = step
                .line
                .replace("{coins}", &rules.usual.state[0].to_string());
        }
    }

    /// Leaves out the words that the program only complained of.
    pub fn drop_refused_words(&mut self, console: &dyn Console, rules: &Rules) {
        for at in (1..self.steps.len()).rev() {
            if !self.steps[at - 1].is_a_stray_word() {
                continue;
            }
            let mut way = self.clone();
            way.steps[at - 1].prompt = way.steps.remove(at - 1).prompt;
            let begin = |way: &Self| {
                let (run, is_ready) = way.open(console, rules, &rules.usual, 0);
                is_ready.then_some((run.typed.len(), run.greeting.last.text))
            };
            let shorter = begin(&way).map(|(lines, screen)| (lines + 1, screen));
            if shorter.is_some() && shorter == begin(self) {
                *self = way;
            }
        }
    }

    /// Finds out whether the human can take the whole of a short start, and what then follows.
    /// A program that refuses the start may ask for another in the very words of a move.
    pub fn try_short_start(&mut self, console: &dyn Console, rules: &Rules) {
        let is_typed = |it: &Step| it.line.contains("{coins}") && it.range.is_none();
        let can_tell = !self.reader.views.is_empty() && self.steps.iter().any(is_typed);
        let Some(start) = rules.short_start().filter(|_| can_tell) else {
            return;
        };
        let (mut run, is_ready) = self.open(console, rules, &start, 0);
        let opened = self.reader.open(&run.greeting, rules).filter(|_| is_ready);
        if opened.is_some_and(|it| it.position().state == start.state) {
            let ending = run.make_move(&self.typed(&start, &heaps_of(&start)), &self.prompts);
            let is_set_up_again = run.answered.iter().any(|it| it.text == ending.text.trim());
            if run.wants_move(&self.prompts) || (is_set_up_again && run.is_listening()) {
                return;
            }
            let ending = Some(&ending).filter(|_| !run.has_failed());
            self.routine.at_the_end.add(ending.into_iter());
        }
        self.short_start = Some(start);
    }

    /// A run, and whether it asks for the human's first move. It may not be at `start`.
    pub fn open<'a>(
        &self,
        console: &'a dyn Console,
        rules: &Rules,
        start: &Position,
        seed: u64,
    ) -> (Run<'a>, bool) {
        let (starts, mut attempt) = (rules.with_smaller_starts(start), 0);
        loop {
            let mut run = Run::new(console, seed.wrapping_add(attempt << 20));
            let start = starts.get(attempt as usize).unwrap_or(&rules.usual);
            let is_answered = run.set_up(&self.steps, start);
            let paused = run.pass_pauses(&self.prompts);
            run.greeting.last.append(paused);
            let is_ready = run.wants_move(&self.prompts);
            // A program may be written for just so many heaps, and crash on others.
            let is_fair = is_answered && start.state.len() == rules.usual.state.len();
            let has_failed = is_fair && run.has_failed();
            attempt += 1;
            if is_ready || has_failed || attempt == OPENING_TRIES {
                return (run, is_ready);
            }
        }
    }
}
