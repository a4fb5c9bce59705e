//! One run of a console game: typing, listening, and keeping the transcript.

use super::Conversation;
use super::fault::Said;
use super::text::{Reading, Sentence, plain, sentences};
use crate::referee::{Fault, FaultKind};
use crate::text::excerpt;

const LINES_KEPT: usize = 24;
/// More would push out what was typed.
const LINES_OF_A_FLOOD: usize = 6;
/// Of one turn's output. A flood or a log of training is far longer than any announcement.
const MAX_LINES_READ: usize = 400;

/// What may lead from "How many?" back to "Which heap?".
pub const WAYS_BACK: [&str; 2] = ["0", "-1"];

pub struct Talk<'a> {
    conversation: Box<dyn Conversation + 'a>,
    pub transcript: Vec<Said>,
    /// What was printed since the last line typed.
    pub heard: Vec<Sentence>,
    /// The same, as it was printed.
    pub text: String,
    /// Why the program no longer listens.
    pub end: Option<Fault>,
    pub has_exited_quietly: bool,
    /// The prompts for the lines of a move, as far as they are known.
    prompts: Vec<Sentence>,
    /// The line of a move that the program waits for.
    line: usize,
}

impl<'a> Talk<'a> {
    pub fn new(conversation: Box<dyn Conversation + 'a>) -> Self {
        Self {
            conversation,
            transcript: Vec::new(),
            heard: Vec::new(),
            text: String::new(),
            end: None,
            has_exited_quietly: false,
            prompts: Vec::new(),
            line: 0,
        }
    }

    /// Reads until the program wants input. `is_enough` is for where that cannot be seen.
    pub fn listen(&mut self, is_enough: &dyn Fn(&[Sentence]) -> bool) {
        let heard = self
            .conversation
            .listen(&|text| is_enough(&sentences(text)));
        let mut lines = transcript_of(&heard.text);
        if (heard.end.as_ref()).is_some_and(|it| it.kind == FaultKind::Flood) {
            lines.truncate(LINES_OF_A_FLOOD);
        }
        self.note(lines);
        let text = plain(last_lines(&heard.text));
        self.heard.extend(sentences(&text));
        self.text.push_str(&text);
        (self.end, self.has_exited_quietly) = (heard.end, heard.is_quiet_exit);
    }

    pub fn say(&mut self, line: &str, is_enough: &dyn Fn(&[Sentence]) -> bool) {
        self.heard.clear();
        self.text.clear();
        if self.end.is_none() {
            self.note(vec![said(true, line)]);
            self.conversation.type_line(line);
            self.listen(is_enough);
        }
    }

    pub fn allow_training(&mut self) {
        self.conversation.allow_training();
    }

    pub fn make_move(&mut self, lines: &[String], is_enough: &dyn Fn(&[Sentence]) -> bool) {
        for (number, line) in lines.iter().enumerate().skip(self.line) {
            if self.prompts.len() == number {
                self.prompts.push(self.prompt());
            }
            let is_last = number + 1 == lines.len();
            self.say(line, if is_last { is_enough } else { &|_| true });
        }
        self.line = 0;
    }

    /// A move of two lines can be tried only once both prompts are known: a program may refuse
    /// the heap at once or after the amount, and ask again for one line or for both.
    pub fn can_try(&self, lines: &[String]) -> bool {
        self.prompts.len() == lines.len() || lines.len() == 1
    }

    pub fn has_distinct_prompts(&self) -> bool {
        !matches!(&self.prompts[..], [heap, amount] if heap == amount || heap.is_empty() || amount.is_empty())
    }

    pub fn try_move(&mut self, lines: &[String], bad_line: usize) {
        for (number, line) in lines.iter().enumerate() {
            self.say(line, &|_| true);
            let prompt = self.prompt();
            // "How many from heap 2?" also ends like "Heap?", so the longest fit counts.
            let known = (0..self.prompts.len())
                .filter(|&line| prompt.ends_with(&self.prompts[line]))
                .max_by_key(|&line| self.prompts[line].len());
            self.line = known.unwrap_or(bad_line.min(number));
            if self.line <= number {
                break;
            }
        }
    }

    /// Whether a move's second question stays open, even after the usual ways back to its first.
    pub fn is_trapped(&mut self) -> bool {
        for answer in WAYS_BACK {
            if self.line == 1 {
                self.say(answer, &|_| true);
                self.line = usize::from(self.prompt().ends_with(&self.prompts[1]));
            }
        }
        self.line == 1 && self.end.is_none()
    }

    /// The words of the last sentence, without the numbers, which change from turn to turn.
    pub fn prompt(&self) -> Sentence {
        let tokens = self.heard.last().into_iter().flatten();
        tokens
            .filter(|token| token.number(Reading::English).is_none())
            .cloned()
            .collect()
    }

    fn note(&mut self, lines: Vec<Said>) {
        self.transcript.extend(lines);
        let surplus = self.transcript.len().saturating_sub(LINES_KEPT);
        self.transcript.drain(..surplus);
    }
}

/// The end of what a program printed.
pub fn transcript_of(text: &str) -> Vec<Said> {
    let text = plain(last_lines(text));
    let lines = text.lines().filter(|line| !line.trim().is_empty());
    let lines: Vec<Said> = lines.map(|line| said(false, line)).collect();
    lines[lines.len().saturating_sub(LINES_KEPT)..].to_vec()
}

/// What a run that failed printed last, and a line for its fault.
pub fn last_words(fault: Fault) -> Vec<Said> {
    let mut lines = transcript_of(&fault.output);
    lines.push(Said {
        typed: false,
        text: fault.message.clone(),
        end: Some(fault),
    });
    lines
}

fn said(typed: bool, line: &str) -> Said {
    let text = excerpt(line.replace('\t', "    ").trim_end(), 200);
    Said {
        typed,
        text,
        end: None,
    }
}

fn last_lines(text: &str) -> &str {
    let cut = text.rmatch_indices('\n').nth(MAX_LINES_READ);
    cut.map_or(text, |(at, _)| &text[at + 1..])
}
