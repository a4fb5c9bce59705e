//! One way to play a program: its set-up, how a move is typed, and how the reply is read.

use super::answers::Step;
use super::reader::{Reader, Reply};
use super::routine::Routine;
use super::rules::{Rules, heaps_of};
use super::run::{Prompts, Run};
use super::screen::Screen;
use crate::games::Position;
use crate::referee::Console;
use crate::referee::dialogue::move_form::MoveForm;

/// A program that draws lots during its set-up may need a few runs to ask the known questions.
const OPENING_TRIES: u64 = 6;

#[derive(Clone)]
pub struct Way {
    pub steps: Vec<Step>,
    pub form: MoveForm,
    /// A move gives the heap's new size, in the place of the take.
    pub types_what_is_left: bool,
    pub prompts: Prompts,
    pub reader: Reader,
    pub routine: Routine,
    /// The computer's moves in the games that it was learned from.
    pub sample: Vec<(Position, Reply)>,
}

impl Way {
    /// `numbers` are those of a protocol answer, legal or not.
    pub fn typed(&self, position: &Position, numbers: &[i64]) -> Vec<String> {
        let mut numbers = numbers.to_vec();
        if let [heap, take] = &mut numbers[..]
            && self.types_what_is_left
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

    /// `None` unless the start is typed, and the screen shows what became of it.
    pub fn short_start(&self, rules: &Rules) -> Option<Position> {
        let is_typed = |it: &Step| it.line.contains("{coins}") && it.range.is_none();
        let can_tell = !self.reader.views.is_empty() && self.steps.iter().any(is_typed);
        rules.short_start().filter(|_| can_tell)
    }

    /// What follows when the human takes the whole of a short start.
    pub fn short_ending(&self, console: &dyn Console, rules: &Rules) -> Option<Screen> {
        let start = self.short_start(rules)?;
        let (mut run, is_ready) = self.open(console, rules, &start, 0);
        let opened = self.reader.open(&run.greeting, rules)?;
        let all = self.typed(&start, &heaps_of(&start));
        (is_ready && opened.position().state == start.state)
            .then(|| run.make_move(&all, &self.prompts))
            .filter(|_| !run.wants_move(&self.prompts) && !run.has_failed())
    }

    /// A run, and whether it asks for the human's first move. It may not be at `start`.
    pub fn open<'a>(
        &self,
        console: &'a dyn Console,
        rules: &Rules,
        start: &Position,
        seed: u64,
    ) -> (Run<'a>, bool) {
        let mut attempt = 0;
        loop {
            let mut run = Run::new(console, seed.wrapping_add(attempt << 20));
            let start = if attempt == 0 { start } else { &rules.usual };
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
