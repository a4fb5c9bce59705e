//! A function as a player: positions become arguments, and results become moves.

use super::Function;
use super::question::Question;
use super::reply::{self, Part, Shown};
use crate::games::NoMove;
use crate::referee::protocol::{self, Line};
use crate::referee::{Cause, Fault, Limits, Player, Reply};
use crate::render::Templates;
use crate::runner::player::ProcessPlayer;
use crate::text::{excerpt, join};

pub struct FunctionPlayer {
    harness: ProcessPlayer,
    function: Function,
    question: Question,
    templates: Templates,
}

impl Function {
    pub fn player(&self, limits: Limits, templates: &Templates) -> FunctionPlayer {
        FunctionPlayer {
            harness: ProcessPlayer::of_harness(self.program.clone(), limits),
            function: self.clone(),
            question: Question::new(&self.call, None),
            templates: templates.clone(),
        }
    }
}

impl FunctionPlayer {
    fn state(&self, line: &str) -> Result<Vec<i64>, Fault> {
        let Line::Numbers(state) = protocol::read(line) else {
            return Err(Cause::NoPosition.into());
        };
        let asked = state.len();
        match self.function.only_heaps() {
            Some(taken) if taken < asked => Err(Cause::TooFewHeaps { taken, asked }.into()),
            _ => Ok(state),
        }
    }

    fn line(&self, state: &[i64]) -> String {
        let call = &self.function.call;
        match call.plain_arguments() {
            Some(given) if !self.function.takes_steps => call.setting.plain_line(given, state),
            _ => self.question.line(&call.setting, state),
        }
    }

    fn read(&mut self, state: &[i64], reply: Reply) -> Reply {
        let reply = reply.map_err(|fault| Fault {
            is_function: true,
            ..fault
        })?;
        let Some(values) = reply::values(&reply) else {
            self.harness.retire();
            return Err(self.explain(reply.trim()));
        };
        let call = &self.function.call;
        let shown = match self.function.takes_steps {
            true => self.question.shown(values),
            false => Shown {
                result: values.concat(),
                ..Shown::default()
            },
        };
        let parts = call.source_of_move(call.returns, state, &shown);
        let meant = (call.returns.numbers(parts)).map(|it| call.answer(call.returns, state, &it));
        // It may end the game after its move. Before that, an unchanged position is no take of 0.
        let has_moved = matches!(&meant, Some(Ok(numbers)) if !matches!(numbers[..], [0] | [_, 0]));
        if shown.result == [Part::Exit] && !has_moved {
            return Err(Cause::FunctionExited.into());
        }
        if let Some(meant) = meant {
            return Ok(meant.map_or_else(|why| self.no_move(&why), |it| join(it, " ")));
        }
        // Neither a prompt nor brackets may make a move of what is none.
        let text = excerpt(&reply::described(parts), 200);
        Ok(match protocol::read(&text) {
            Line::Numbers(_) => self.no_move(&NoMove::NotWhole { text }),
            _ => text,
        })
    }

    /// Stands for the answer.
    fn no_move(&self, why: &NoMove) -> String {
        let words = self.templates.phrase("check/faults.txt#no-move", why);
        let words = words.unwrap_or_else(|error| error.to_string());
        match why {
            NoMove::NotWhole { .. } | NoMove::WrongLength { .. } => words,
            _ => protocol::no_move(&words),
        }
    }

    fn explain(&self, reply: &str) -> Fault {
        let (call, callable_names) = (&self.function.call, &self.function.callable_names);
        let (word, digits) = reply.split_once(' ').unwrap_or((reply, ""));
        let text = excerpt(&reply::from_hex(digits), 200);
        match word {
            "input" => Cause::FunctionReadInput.into(),
            "missing" if text.is_empty() => super::defined::missing(&call.name, callable_names),
            "missing" => super::defined::missing(&text, callable_names),
            "unfit" => call.unfit(text),
            "unset" => Cause::UnsetGlobal {
                name: text.split(' ').next().unwrap_or_default().to_owned(),
                detail: text,
                call: call.text.clone(),
            }
            .into(),
            _ => Cause::NoResult {
                reply: excerpt(reply, 80),
            }
            .into(),
        }
    }
}

impl Player for FunctionPlayer {
    fn returns(&self) -> Option<&'static str> {
        Some(self.function.call.returns.meaning.name())
    }

    fn ask(&mut self, line: &str) -> Reply {
        let state = self.state(line)?;
        let reply = self.harness.ask(&self.line(&state));
        self.read(&state, reply)
    }

    fn ask_all(&mut self, lines: &[String]) -> Vec<Reply> {
        let states = Vec::from_iter(lines.iter().map_while(|line| self.state(line).ok()));
        let questions = Vec::from_iter(states.iter().map(|state| self.line(state)));
        let mut replies = Vec::with_capacity(lines.len());
        for (at, state) in states.iter().enumerate() {
            self.harness.send_ahead(&questions[at..]);
            let reply = self.harness.ask(&questions[at]);
            replies.push(self.read(state, reply));
            if replies[at].is_err() {
                self.harness.retire();
                return replies;
            }
        }
        replies.extend(lines.get(states.len()).map(|unfit| self.ask(unfit)));
        replies
    }
}
