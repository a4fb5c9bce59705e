//! A call as the line that a harness reads. docs/harnesses.md explains each word.

use data_encoding::HEXLOWER;

use super::Call;
use super::call::{Setting, move_step};
use super::reply::{Part, Shown};
use super::syntax::{Step, Term};
use crate::games::{Meaning, Variable};
use crate::text::join;

/// A call's steps in postfix order, with the position still to be filled in.
pub struct Question {
    words: Vec<Word>,
    outs: usize,
    holders: usize,
    /// `None` for as many numbers as the position has.
    width: Option<usize>,
}

enum Word {
    Fixed(String),
    Position(Variable),
}

impl Question {
    /// With `watched`, the position's holder is shown too, whatever the call returns.
    pub fn new(call: &Call, watched: Option<&[Term]>) -> Self {
        let steps = &call.steps;
        let mut question = Self {
            words: vec![Word::Fixed(format!("for:{}", call.name))],
            outs: 0,
            holders: 0,
            width: (call.returns.meaning != Meaning::Heaps).then(|| call.width()),
        };
        let uses_position = |step: &Step| step.value.variables().next().is_some();
        let set_up = steps.iter().position(uses_position).unwrap_or(0);
        let mut holders: Vec<Term> = (steps.iter().filter(|step| step.value.holds_position()))
            .filter_map(|step| step.target.clone())
            .collect();
        let mut outs = Vec::new();
        for (at, step) in steps.iter().enumerate() {
            let mut value = step.value.clone();
            if let Term::Call(_, _, given) = &mut value {
                // An argument that may be changed gets a name, by which it is read afterwards.
                for (place, argument) in given.iter_mut().enumerate() {
                    let (places, start) = match argument {
                        Term::Out(_) => (&mut outs, Term::Number(0)),
                        _ if argument.holds_position() && move_step(steps) == Some(at) => {
                            (&mut holders, argument.clone())
                        }
                        _ => continue,
                    };
                    let name = format!("${at}_{place}");
                    question.term(&start, &steps[..at]);
                    question.push(format!("set:{name}"));
                    *argument = Term::Name(name);
                    places.push(argument.clone());
                }
            }
            if let Some(Term::Field(owner, _)) = &step.target {
                question.term(owner, &[]);
            }
            let fills = |other: &Step| matches!(&other.target, Some(Term::Field(owner, _)) if step.target.as_ref() == Some(owner));
            match at < set_up && step.is_call() && !steps.iter().any(fills) {
                true => question.once(&value, &steps[..at]),
                false => question.term(&value, &steps[..at]),
            }
            question.push(match &step.target {
                Some(Term::Field(_, name)) => format!("put:{name}"),
                Some(name) => format!("set:{name}"),
                None if at + 1 == steps.len() => "show".to_owned(),
                None => "drop".to_owned(),
            });
        }
        let ends_in_call = steps.last().is_some_and(Step::is_call);
        if !ends_in_call || (watched.is_none() && !call.returns.meaning.is_position()) {
            holders.clear();
        }
        (question.outs, question.holders) = (outs.len(), holders.len());
        for place in outs
            .iter()
            .chain(&holders)
            .chain(watched.unwrap_or_default())
        {
            question.term(place, &[]);
            question.push("show");
        }
        question
    }

    pub fn line(&self, setting: &Setting, state: &[i64]) -> String {
        let mut line = format!("width:{}", self.width.unwrap_or(state.len()));
        for word in &self.words {
            line.push(' ');
            match word {
                Word::Fixed(text) => line.push_str(text),
                Word::Position(Variable::List) => {
                    line.push_str(&format!("{} list::{}", join(state, " "), state.len()));
                }
                Word::Position(variable) => line.push_str(&setting.number(*variable, state)),
            }
        }
        line
    }

    /// Sorts the values of a reply.
    pub fn shown(&self, values: Vec<Vec<Part>>) -> Shown {
        let mut values = values.into_iter();
        let mut result = values.next().unwrap_or_default();
        let is_status = |part: &Part| !matches!(part, Part::Number(_) | Part::Text(_));
        if self.outs > 1 || (self.outs == 1 && result.iter().all(is_status)) {
            result.clear();
        }
        result.extend(values.by_ref().take(self.outs).flatten());
        Shown {
            result,
            holder: values.by_ref().take(self.holders).flatten().collect(),
            watched: values.collect(),
        }
    }

    fn push(&mut self, word: impl Into<String>) {
        self.words.push(Word::Fixed(word.into()));
    }

    /// Works the term out for the first position, and keeps it for the rest.
    fn once(&mut self, term: &Term, earlier: &[Step]) {
        let key = self.words.len();
        self.term(term, earlier);
        self.push(format!("keep:{key}"));
        let skip = format!("kept:{key}:{}", self.words.len() - key);
        self.words.insert(key, Word::Fixed(skip));
    }

    fn term(&mut self, term: &Term, earlier: &[Step]) {
        match term {
            Term::Position(variable, _) => self.words.push(Word::Position(*variable)),
            Term::Number(_) | Term::Flag(_) | Term::Null => self.push(term.to_string()),
            Term::Out(_) => self.push("0"),
            Term::Text(text) => self.push(format!("text:{}", HEXLOWER.encode(text.as_bytes()))),
            Term::List(items) | Term::Map(items) => {
                items.iter().for_each(|item| self.term(item, earlier));
                let kind = if matches!(term, Term::List(_)) {
                    "list"
                } else {
                    "map"
                };
                self.push(format!("{kind}::{}", items.len()));
            }
            Term::Name(name) => self.push(format!("get:{name}")),
            Term::Field(owner, name) => {
                self.term(owner, earlier);
                self.push(format!("field:{name}"));
            }
            Term::Call(None, name, given) => {
                given.iter().for_each(|it| self.term(it, earlier));
                self.push(format!("call:{name}:{}", given.len()));
                self.set_fields_of_new(name, earlier);
            }
            Term::Call(Some(owner), name, given) => {
                let is_assigned = |it: &Term| {
                    let mut targets = earlier.iter().flat_map(|step| &step.target);
                    targets.any(|target| match (it, target) {
                        (Term::Call(None, class, _), Term::Field(of, _)) => {
                            of.to_string() == *class
                        }
                        _ => it == target,
                    })
                };
                let varies = |it: &&Term| matches!(it, Term::Position(..)) || is_assigned(it);
                match matches!(**owner, Term::Call(..)) && !owner.walk().iter().any(varies) {
                    true => self.once(owner, earlier),
                    false => self.term(owner, earlier),
                }
                given.iter().for_each(|it| self.term(it, earlier));
                self.push(format!("method:{name}:{}", given.len()));
            }
        }
    }

    /// `Game.limit = max` also holds for each `Game(...)` that is made after it.
    fn set_fields_of_new(&mut self, class: &str, earlier: &[Step]) {
        for step in earlier {
            if let Some(Term::Field(owner, field)) = &step.target
                && owner.to_string() == class
            {
                self.push("set:$new");
                self.push("get:$new");
                self.term(&step.value, &[]);
                self.push(format!("put:{field}"));
                self.push("get:$new");
            }
        }
    }
}

impl Setting {
    fn number(&self, variable: Variable, state: &[i64]) -> String {
        match variable {
            Variable::List | Variable::Length => state.len().to_string(),
            Variable::Part(at) | Variable::Heap(at) => state.get(at).unwrap_or(&0).to_string(),
            Variable::HalfLimit if state[1] % 2 == 0 => (state[1] / 2).to_string(),
            Variable::HalfLimit => format!("{}.5", state[1] / 2),
            Variable::LargestTake => {
                let position = self.game.position(&[state[0].unsigned_abs()]);
                let moves = position.map(|it| it.moves()).unwrap_or_default();
                let largest = moves.nth(moves.count().saturating_sub(1));
                largest.map_or(0, |it| it.numbers()[0]).to_string()
            }
        }
    }

    /// The arguments for a position, as a harness without `steps` reads them.
    pub fn plain_line(&self, arguments: &[Term], state: &[i64]) -> String {
        let word = |argument: &Term| match argument {
            Term::Position(Variable::List, _) => format!("[{}]", join(state, ",")),
            Term::Position(variable, _) => self.number(*variable, state),
            Term::Out(_) => "0".to_owned(),
            constant => constant.to_string(),
        };
        join(arguments.iter().map(word), " ")
    }
}
