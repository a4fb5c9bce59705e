//! Every plausible way to call one function, the most natural first.

use super::super::call::Setting;
use super::super::outline::{Kind, Member, Origin, Outline, Parameter, Role};
use super::super::source::{Reach, Source};
use super::super::syntax::{Step, Term};

const MAX_GUESSES: usize = 120;
/// For each way to give the position, how many ways to fill the other places are kept.
const MAX_FILLINGS: usize = 32;
const MAX_VARIABLES: usize = 12;
const MAX_WATCHED: usize = 8;
const MAX_CONSTRUCTORS: usize = 3;

#[derive(Clone)]
pub struct Guess {
    pub steps: Vec<Step>,
    /// The globals and fields in which the function may leave its move.
    pub watched: Vec<Term>,
    /// How far-fetched it is.
    pub cost: u32,
    /// Whether it passes a value that matters, and that the position does not give.
    pub is_invented: bool,
}

/// Somewhere that a value can go.
pub struct Slot {
    pub place: Place,
    pub name: String,
    pub kind: Kind,
    /// Whether it may be left without a value.
    pub is_optional: bool,
    /// Whether a result may come back through it.
    pub is_indirect: bool,
}

pub enum Place {
    /// The function or constructor, and the parameter's number.
    Argument(String, usize),
    OfConstructor(String, usize),
    Variable(Term),
}

/// What goes in a slot.
#[derive(Clone, Default)]
pub struct Value {
    pub term: Option<Term>,
    /// The steps that make it.
    pub before: Vec<Step>,
    pub cost: u32,
    pub is_invented: bool,
}

pub struct Guesser<'a> {
    pub function: &'a Member,
    pub outline: &'a Outline,
    pub source: &'a Source,
    pub reach: Reach<'a>,
    pub setting: &'a Setting,
}

impl Value {
    pub fn of(term: Term, cost: u32) -> Self {
        Self {
            term: Some(term),
            cost,
            ..Self::default()
        }
    }
}

impl Slot {
    /// One for each parameter of a function or a constructor.
    pub fn all_of(member: &Member) -> Vec<Self> {
        let slot = |(at, parameter): (usize, &Parameter)| Self {
            place: match member.role {
                Role::Constructor => Place::OfConstructor(member.name.clone(), at),
                _ => Place::Argument(member.name.clone(), at),
            },
            name: parameter.name.clone(),
            kind: parameter.kind.clone(),
            is_optional: parameter.is_optional,
            is_indirect: parameter.is_indirect,
        };
        member.parameters.iter().enumerate().map(slot).collect()
    }

    pub fn is_variable(&self) -> bool {
        matches!(self.place, Place::Variable(_))
    }
}

impl Guesser<'_> {
    pub fn guesses(&self) -> Vec<Guess> {
        let class = self
            .function
            .owner
            .as_deref()
            .filter(|_| self.function.role == Role::Method);
        let constructors = class
            .iter()
            .flat_map(|it| self.outline.of_class(it, Role::Constructor));
        let mut guesses = self.with_receiver(None);
        for constructor in constructors.take(MAX_CONSTRUCTORS) {
            guesses.extend(self.with_receiver(Some(constructor)));
        }
        guesses.sort_by_key(|it| it.cost);
        if let Some(step) = self.set_up() {
            let prepare = |guess: &Guess| Guess {
                steps: [vec![step.clone()], guess.steps.clone()].concat(),
                cost: guess.cost + 3,
                ..guess.clone()
            };
            guesses.extend(Vec::from_iter(
                guesses.iter().take(MAX_FILLINGS / 4).map(prepare),
            ));
        }
        guesses.sort_by_key(|it| it.cost);
        guesses.truncate(MAX_GUESSES);
        guesses
    }

    /// A name for an object of the class, which the program does not use.
    pub fn name_for(&self, class: &str) -> Term {
        let mut name = format!("the_{}", class.to_lowercase());
        while self.source.has(&name) {
            name.push('_');
        }
        Term::Name(name)
    }

    /// The globals, and the fields of its class, that the function may use.
    pub fn variables(&self) -> impl Iterator<Item = &Member> {
        let is_visible = |it: &&Member| {
            let is_own = self.function.role == Role::Method && it.owner == self.function.owner;
            let is_hidden = self
                .function
                .parameters
                .iter()
                .any(|own| own.name == it.name);
            (it.role == Role::Global && !is_hidden) || (it.role == Role::Field && is_own)
        };
        let is_used = |it: &&Member| it.kind != Kind::Other && self.reach.mentions(&it.name);
        self.outline
            .0
            .iter()
            .filter(is_visible)
            .filter(is_used)
            .take(MAX_VARIABLES)
    }

    /// A call that fills a table which the function only reads, as `main` would have done.
    fn set_up(&self) -> Option<Step> {
        let is_table = |it: &&Member| {
            matches!(it.kind, Kind::List | Kind::Map(_)) || it.origin == Origin::Unset
        };
        let tables = self
            .variables()
            .filter(is_table)
            .filter(|it| !self.reach.changes(&it.name));
        let tables: Vec<&Member> = tables.collect();
        let fills = |it: &&Member| {
            let reach = self.source.reach(it.owner.as_deref(), &it.name);
            !reach.mentions(&self.function.name)
                && tables.iter().any(|table| reach.changes(&table.name))
        };
        let filler = self
            .outline
            .callables()
            .filter(|it| it.takes(0))
            .find(fills)?;
        Some(Step::of(filler.called_with(Vec::new())))
    }

    /// Without a constructor, a method's class stands for one instance that every call shares.
    fn with_receiver(&self, constructor: Option<&Member>) -> Vec<Guess> {
        let function = self.function;
        let receiver = match constructor {
            Some(constructor) => Some(self.name_for(&constructor.name)),
            None => function.owner.clone().map(Term::Name),
        };
        let place_of = |variable: &Member| match (&receiver, variable.role) {
            (Some(receiver), Role::Field) => receiver.clone().field(&variable.name),
            _ => variable.place(),
        };
        let mut slots = Vec::from_iter(
            constructor
                .into_iter()
                .chain([function])
                .flat_map(Slot::all_of),
        );
        slots.extend(self.variables().map(|it| Slot {
            place: Place::Variable(place_of(it)),
            name: it.name.clone(),
            kind: it.kind.clone(),
            is_optional: it.origin != Origin::Unset,
            is_indirect: false,
        }));
        let may_change = |it: &&Member| {
            self.reach.changes(&it.name)
                || matches!(it.kind, Kind::Class(_))
                || it.role == Role::Field
        };
        // A call cannot read back a global that has the name of one of its own variables.
        let is_readable = |place: &Term| {
            self.setting
                .variables
                .iter()
                .all(|(name, _)| *name != place.to_string())
        };
        let watched = self.variables().filter(may_change).map(place_of);
        let watched: Vec<Term> = watched.filter(is_readable).take(MAX_WATCHED).collect();
        let fillers: Vec<Vec<Value>> = slots.iter().map(|slot| self.fillers(slot)).collect();
        let mut guesses = Vec::new();
        for seating in self.seatings(&slots) {
            let mut choices = fillers.clone();
            for (at, value) in seating {
                choices[at] = vec![value];
            }
            for values in cheapest(&choices) {
                let Some(steps) = self.steps(constructor, receiver.as_ref(), &slots, &values)
                else {
                    continue;
                };
                let own: u32 = values.iter().map(|it| it.cost).sum();
                // A class that needs arguments is better made with them.
                let is_bare = function.role == Role::Method && constructor.is_none();
                let maker = match constructor {
                    Some(it) if it.parameters.is_empty() => 2,
                    _ => u32::from(
                        constructor.is_some() || (is_bare && !self.has_plain_constructor()),
                    ),
                };
                guesses.push(Guess {
                    cost: own + maker + self.cost_of_limit(&values),
                    is_invented: values.iter().any(|it| it.is_invented),
                    watched: watched.clone(),
                    steps,
                });
            }
        }
        guesses
    }

    fn has_plain_constructor(&self) -> bool {
        let class = self.function.owner.as_deref().unwrap_or_default();
        self.outline
            .of_class(class, Role::Constructor)
            .any(|it| it.takes(0))
    }

    /// `None` if an argument is left out before one that is given.
    fn steps(
        &self,
        constructor: Option<&Member>,
        receiver: Option<&Term>,
        slots: &[Slot],
        values: &[&Value],
    ) -> Option<Vec<Step>> {
        let mut steps: Vec<Step> = values.iter().flat_map(|it| it.before.clone()).collect();
        let (made_with, rest) = values.split_at(constructor.map_or(0, |it| it.parameters.len()));
        if let (Some(constructor), Some(receiver)) = (constructor, receiver) {
            let made = Term::Call(None, constructor.name.clone(), arguments(made_with)?);
            steps.push(Step::assignment(receiver.clone(), made));
        }
        for (slot, value) in slots.iter().zip(values) {
            if let (Place::Variable(place), Some(term)) = (&slot.place, &value.term) {
                steps.push(Step::assignment(place.clone(), term.clone()));
            }
        }
        let given = arguments(&rest[..self.function.parameters.len()])?;
        let receiver = receiver.cloned().map(Box::new);
        steps.push(Step::of(Term::Call(
            receiver,
            self.function.name.clone(),
            given,
        )));
        Some(steps)
    }
}

pub fn arguments(values: &[&Value]) -> Option<Vec<Term>> {
    let count = values
        .iter()
        .rposition(|it| it.term.is_some())
        .map_or(0, |at| at + 1);
    values[..count].iter().map(|it| it.term.clone()).collect()
}

/// The cheapest ways to take one value from each list.
pub fn cheapest(choices: &[Vec<Value>]) -> Vec<Vec<&Value>> {
    let mut ways: Vec<(u32, Vec<&Value>)> = vec![(0, Vec::new())];
    for values in choices {
        let mut longer = Vec::new();
        for (cost, way) in &ways {
            longer.extend(
                values
                    .iter()
                    .map(|it| (cost + it.cost, [way.as_slice(), &[it]].concat())),
            );
        }
        longer.sort_by_key(|(cost, _)| *cost);
        longer.truncate(MAX_FILLINGS);
        ways = longer;
    }
    ways.into_iter().map(|(_, way)| way).collect()
}
