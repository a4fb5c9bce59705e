//! The text of a call, such as `Game.limit = max; Game(coins).best()`, and its tree.

use std::fmt;

use anyhow::{Result, bail, ensure};
use regex::regex;

use crate::games::Variable;
use crate::text::{excerpt, join, unknown};

const MAX_ARGUMENTS: usize = 16;
const MAX_TOKENS: usize = 400;
const FORM: &str = "write the function's name and then its arguments, as in `pick(coins, max)`";

#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    /// With its spelling.
    Position(Variable, String),
    Number(i64),
    Flag(bool),
    Null,
    Text(String),
    Out(String),
    List(Vec<Term>),
    /// Keys and values in turn.
    Map(Vec<Term>),
    /// A global, a class, or a variable of the call's own.
    Name(String),
    Field(Box<Term>, String),
    /// The receiver, the name and the arguments.
    Call(Option<Box<Term>>, String, Vec<Term>),
}

/// An assignment, a call, or at the end a place to read.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub target: Option<Term>,
    pub value: Term,
}

impl Term {
    /// A flag, a null or a quoted text, as any of the languages writes it.
    pub fn constant(word: &str) -> Option<Self> {
        Some(match word {
            "true" | "True" => Self::Flag(true),
            "false" | "False" => Self::Flag(false),
            "null" | "None" | "NULL" | "nullptr" => Self::Null,
            _ => {
                let text = word.strip_prefix(['"', '\''])?.strip_suffix(['"', '\''])?;
                Self::Text(text.to_owned())
            }
        })
    }

    pub fn field(self, name: &str) -> Self {
        Self::Field(Box::new(self), name.to_owned())
    }

    /// Itself, and every term inside it.
    pub fn walk(&self) -> Vec<&Self> {
        let inner: Vec<&Self> = match self {
            Self::List(items) | Self::Map(items) => items.iter().collect(),
            Self::Field(owner, _) => vec![owner],
            Self::Call(owner, _, given) => owner.as_deref().into_iter().chain(given).collect(),
            _ => Vec::new(),
        };
        let inner = inner.into_iter().flat_map(Self::walk);
        [self].into_iter().chain(inner).collect()
    }

    pub fn variables(&self) -> impl Iterator<Item = Variable> {
        self.walk().into_iter().filter_map(|term| match term {
            Self::Position(variable, _) => Some(*variable),
            _ => None,
        })
    }

    /// Whether it has the coins or a heap in it, and not only a limit or a length.
    pub fn holds_position(&self) -> bool {
        use Variable::{Heap, List, Part};
        (self.variables()).any(|variable| matches!(variable, List | Part(0) | Heap(_)))
    }
}

impl Step {
    pub fn of(value: Term) -> Self {
        let target = None;
        Self { target, value }
    }

    pub fn is_call(&self) -> bool {
        matches!(self.value, Term::Call(..))
    }

    pub fn assignment(target: Term, value: Term) -> Self {
        let target = Some(target);
        Self { target, value }
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Position(_, name) | Self::Name(name) => f.write_str(name),
            Self::Number(number) => write!(f, "{number}"),
            Self::Flag(flag) => write!(f, "{flag}"),
            Self::Null => f.write_str("null"),
            Self::Text(text) if text.contains('"') => write!(f, "'{text}'"),
            Self::Text(text) => write!(f, "\"{text}\""),
            Self::Out(name) => write!(f, "&{name}"),
            Self::List(items) => write!(f, "[{}]", join(items, ", ")),
            Self::Map(items) => {
                let pairs = items.chunks(2).map(|pair| join(pair, ": "));
                write!(f, "{{{}}}", join(pairs, ", "))
            }
            Self::Field(owner, name) => write!(f, "{owner}.{name}"),
            Self::Call(None, name, given) => write!(f, "{name}({})", join(given, ", ")),
            Self::Call(Some(owner), name, given) => {
                write!(f, "{owner}.{name}({})", join(given, ", "))
            }
        }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.target {
            Some(target) => write!(f, "{target} = {}", self.value),
            None => self.value.fmt(f),
        }
    }
}

/// `known` gives the game's variables by their spellings.
pub fn parse(text: &str, known: &[(String, Variable)]) -> Result<Vec<Step>> {
    let pattern = regex!(r#""[^"]*"|'[^']*'|[-+]?[0-9]+|\w+|\S"#);
    let tokens: Vec<&str> = pattern.find_iter(text).map(|it| it.as_str()).collect();
    ensure!(tokens.len() <= MAX_TOKENS, "it is too long");
    ensure!(tokens.contains(&"("), FORM);
    let mut steps = Vec::new();
    let mut assigned = Vec::new();
    let statements = tokens.split(|&token| token == ";");
    for statement in statements.filter(|it| !it.is_empty()) {
        let (path, rest) = match statement.iter().position(|&token| token == "=") {
            Some(at) => (Some(&statement[..at]), &statement[at + 1..]),
            None => (None, statement),
        };
        let mut parser = Parser {
            rest,
            known,
            assigned: &assigned,
        };
        let value = parser.term(path.is_none())?;
        if let Some(extra) = parser.rest.first() {
            bail!("`{}` is out of place; {FORM}", excerpt(extra, 40));
        }
        let target = path.map(place).transpose()?;
        if let Some(Term::Name(name)) = &target {
            assigned.push(name.clone());
        }
        steps.push(Step { target, value });
    }
    let ends_well = steps.last().is_some_and(|last| last.target.is_none());
    ensure!(ends_well, "end with the call, and not with an assignment");
    Ok(steps)
}

fn is_name(token: &str) -> bool {
    token.len() <= 400 && super::tokens::is_name(token)
}

fn place(path: &[&str]) -> Result<Term> {
    match path {
        [name] if is_name(name) => Ok(Term::Name((*name).to_owned())),
        [owner @ .., ".", name] if is_name(name) => Ok(place(owner)?.field(name)),
        _ => bail!("write a global or a field before `=`, as in `Game.pile = coins`"),
    }
}

struct Parser<'a> {
    rest: &'a [&'a str],
    known: &'a [(String, Variable)],
    assigned: &'a [String],
}

impl Parser<'_> {
    /// Only a whole step may be a bare global, so that a misspelt variable is caught.
    fn term(&mut self, is_step: bool) -> Result<Term> {
        let mut term = self.first_part(is_step)?;
        while let [".", name, rest @ ..] = self.rest {
            ensure!(is_name(name), "write a name after the dot");
            self.rest = rest;
            term = match self.skip("(") {
                true => Term::Call(Some(term.into()), (*name).to_owned(), self.items(")")?),
                false => term.field(name),
            };
        }
        Ok(term)
    }

    fn first_part(&mut self, is_step: bool) -> Result<Term> {
        if let Some(variable) = self.variable() {
            return Ok(variable);
        }
        let Some((&token, rest)) = self.rest.split_first() else {
            bail!(FORM);
        };
        self.rest = rest;
        if let Some(constant) = Term::constant(token) {
            return Ok(constant);
        }
        let name = token.to_owned();
        Ok(match (token, rest) {
            ("[", _) => Term::List(self.items("]")?),
            ("{", _) => Term::Map(self.items("}")?),
            ("&", [name, rest @ ..]) if is_name(name) => {
                self.rest = rest;
                Term::Out((*name).to_owned())
            }
            ("new", [class, ..]) if is_name(class) => self.first_part(is_step)?,

            _ if is_name(token) && self.skip("(") => Term::Call(None, name, self.items(")")?),
            (_, [".", ..]) if is_name(token) => Term::Name(name),
            _ if is_name(token) && (is_step || self.assigned.contains(&name)) => Term::Name(name),
            _ => match token.parse() {
                Ok(number) => Term::Number(number),
                Err(_) => {
                    let names = self.known.iter().map(|(name, _)| name.as_str());
                    bail!("for this game, {}", unknown("variable", token, names))
                }
            },
        })
    }

    fn variable(&mut self) -> Option<Term> {
        let (length, mut name, mut variable) =
            (1..=self.rest.len().min(4)).rev().find_map(|length| {
                let text = self.rest[..length].concat();
                let (_, variable) = self.known.iter().find(|(name, _)| *name == text)?;
                Some((length, text, *variable))
            })?;
        let mut rest = &self.rest[length..];
        match rest {
            // A function or an object of the program's may have a variable's name.
            ["(" | ".", ..] => return None,
            ["[", index, "]", after @ ..] if variable == Variable::List => {
                let index: u8 = index.parse().ok()?;
                (variable, rest) = (Variable::Heap(index.into()), after);
                name = format!("{name}[{index}]");
            }
            _ => {}
        }
        self.rest = rest;
        Some(Term::Position(variable, name))
    }

    fn items(&mut self, end: &str) -> Result<Vec<Term>> {
        let mut items = Vec::new();
        while !self.skip(end) {
            if self.skip(",") {
                continue;
            }
            items.push(self.term(false)?);
            if end == "}" {
                ensure!(self.skip(":"), "write each key, a colon and its value");
                items.push(self.term(false)?);
            }
            let next = self.rest.first().copied();
            ensure!(
                next == Some(",") || next == Some(end),
                "a comma or `{end}` is missing"
            );
        }
        ensure!(
            items.len() <= MAX_ARGUMENTS,
            "a call may have at most {MAX_ARGUMENTS} arguments"
        );
        Ok(items)
    }

    fn skip(&mut self, token: &str) -> bool {
        let is_next = self.rest.first() == Some(&token);
        self.rest = &self.rest[usize::from(is_next)..];
        is_next
    }
}
