//! One run of a program by a dialogue that has been learned, or is being learned.

use super::answers::Step;
use super::opening::Greeting;
use super::question::{Question, has_a_menu};
use super::rules::heaps_of;
use super::screen::{Prompt, Screen};
use crate::games::Position;
use crate::referee::dialogue::script::with_position;
use crate::referee::dialogue::talk::Talk;
use crate::referee::{Console, FaultKind};
use crate::text::has_word;

/// A program that asks for this many heaps is waiting for a 0.
const MAX_HEAPS_TYPED: usize = 6;
const MAX_PAUSES: usize = 3;
const GO_ON: &str = "continu* weiter fortfahren";

/// The prompts that come during play.
#[derive(Clone, Default)]
pub struct Prompts {
    pub moves: Vec<Prompt>,
    /// Those that only wait for Enter.
    pub pauses: Vec<Prompt>,
    /// The program reads without asking, so whenever it waits it wants a move.
    pub are_absent: bool,
}

pub struct Run<'a> {
    pub talk: Talk<'a>,
    pub greeting: Greeting,
    /// The question that is open, and those that have been answered.
    pub screen: Screen,
    pub answered: Vec<Question>,
    /// The lines of the set-up, as they were typed.
    pub typed: Vec<String>,
}

impl<'a> Run<'a> {
    pub fn new(console: &'a dyn Console, seed: u64) -> Self {
        let mut talk = Talk::new(console.open(seed));
        talk.listen(&|_| true);
        // A run beside this one may have been halfway through saving a file.
        if (talk.end.as_ref()).is_some_and(|it| it.kind == FaultKind::Crash)
            && !talk.has_exited_quietly
        {
            talk = Talk::new(console.open(seed));
            talk.listen(&|_| true);
        }
        let screen = Screen::new(&talk.text);
        let greeting = Greeting {
            last: screen.clone(),
            ..Greeting::default()
        };
        Self {
            talk,
            greeting,
            screen,
            answered: Vec::new(),
            typed: Vec::new(),
        }
    }

    pub fn say(&mut self, line: &str) -> Screen {
        self.talk.say(line, &|_| true);
        self.screen = Screen::new(&self.talk.text);
        self.screen.clone()
    }

    pub fn is_listening(&self) -> bool {
        self.talk.end.is_none()
    }

    /// Whether it has crashed, hung or flooded.
    pub fn has_failed(&self) -> bool {
        !self.is_listening() && !self.talk.has_exited_quietly
    }

    pub fn has_ended(&self, kind: FaultKind) -> bool {
        (self.talk.end.as_ref()).is_some_and(|it| it.kind == kind)
    }

    /// Whether the open question has been answered before play.
    pub fn repeats_the_set_up(&self) -> bool {
        (self.answered.iter()).any(|it| it.text == self.screen.question())
    }

    pub fn is_unprompted(&self) -> bool {
        !self.answered.is_empty() && self.answered.iter().all(|it| it.text.is_empty())
    }

    /// Answers each question by its step, and tells whether the last step was reached. A program
    /// that tosses a coin may pass over some.
    pub fn set_up(&mut self, mut steps: &[Step], start: &Position) -> bool {
        while let Some(next) = steps.first() {
            let prompt = self.screen.prompt();
            let exact = steps
                .iter()
                .position(|step| step.prompt.as_ref().is_none_or(|it| *it == prompt));
            let is_again = self.repeats_the_set_up();
            let is_next = !is_again && next.prompt.as_ref().is_some_and(|it| it.is_like(&prompt));
            let Some(at) = exact
                .or(is_next.then_some(0))
                .filter(|_| self.is_listening())
            else {
                return false;
            };
            self.answer(&steps[at], start);
            steps = &steps[at + 1..];
        }
        true
    }

    fn answer(&mut self, step: &Step, start: &Position) {
        let mut state = start.state.clone();
        if let Some((low, high)) = step
            .range
            .filter(|(low, high)| !(low..=high).contains(&&state[0]))
        {
            state[0] = low + state[0] % (high - low + 1);
        }
        if step.line.contains("{each-heap}") {
            let (prompt, mut typed) = (self.screen.prompt(), Vec::new());
            let sizes = state
                .iter()
                .chain(&[2, 6, 1, 7, 3])
                .take(MAX_HEAPS_TYPED.max(state.len()));
            for size in sizes.chain([&0]) {
                typed.extend((*size > 0).then_some(*size as i64));
                self.type_line(&step.line.replace("{each-heap}", &size.to_string()));
                // One question may ask for them all, and then read them in silence.
                let is_next_heap = self.screen.text.trim().is_empty()
                    || (self.screen.prompt().is_like(&prompt) && !has_a_menu(&self.screen.text));
                let wants_more = step.heap_count.map_or(is_next_heap, |it| typed.len() < it);
                if !self.is_listening() || !wants_more {
                    break;
                }
            }
            // What is asked only once may be the number of heaps, and is no start.
            self.greeting.typed = Some(typed).filter(|it| it.len() > 1 || state.len() == 1);
            return;
        }
        if step.is_hardest() || step.sets_the_training {
            self.talk.allow_training();
        }
        self.type_line(&with_position(&step.line, &state));
        if step.line.contains("{coins}") || step.line.contains("{heaps}") {
            self.greeting.typed = Some(heaps_of(&start.with_state(state.clone())));
        }
        if step.line.contains("{max}") {
            self.greeting.max = state.last().copied();
        }
        self.greeting.may_have_moved = step.line.parse::<u8>().is_ok();
        if step.is_move {
            (self.greeting.earlier, self.greeting.typed) = (Screen::default(), None);
        }
    }

    fn type_line(&mut self, line: &str) {
        self.answered.push(Question::on(&self.screen));
        self.typed.push(line.to_owned());
        let screen = self.say(line);
        if line.is_empty() {
            self.greeting.last.append(screen);
        } else {
            let last = std::mem::replace(&mut self.greeting.last, screen);
            self.greeting.earlier.append(last);
        }
    }

    /// Whether a move is asked for, and not an answer of the set-up again.
    pub fn wants_move(&self, prompts: &Prompts) -> bool {
        let prompt = self.screen.prompt();
        let is_setup = self.repeats_the_set_up();
        let fits = |known: &Prompt| *known == prompt || (!is_setup && known.is_like(&prompt));
        self.is_listening() && (prompts.are_absent || prompts.moves.iter().any(fits))
    }

    /// All that is printed until the program asks for something other than Enter.
    pub fn pass_pauses(&mut self, prompts: &Prompts) -> Screen {
        let mut printed = Screen::default();
        for _ in 0..MAX_PAUSES {
            let prompt = self.screen.prompt();
            if !self.is_listening()
                || self.wants_move(prompts)
                || !prompts.pauses.iter().any(|it| it.is_like(&prompt))
            {
                break;
            }
            let wants_a_key = has_word(self.screen.question(), GO_ON);
            printed.append(self.say(""));
            // `nextInt` and `cin` wait on through an empty line.
            if wants_a_key && self.is_listening() && self.screen.text.trim().is_empty() {
                printed.append(self.say("1"));
            }
        }
        printed
    }

    /// Types a move, and stops short if its first line is refused.
    pub fn make_move(&mut self, lines: &[String], prompts: &Prompts) -> Screen {
        let question = self.screen.question().to_owned();
        let mut printed = self.say(&lines[0]);
        for line in &lines[1..] {
            if self.screen.question() != question {
                printed = self.say(line);
            }
        }
        printed.append(self.pass_pauses(prompts));
        printed
    }
}
