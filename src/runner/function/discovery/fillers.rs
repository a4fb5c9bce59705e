//! Values for the parameters, fields and globals that do not hold the position.

use super::super::outline::{Kind, Member, Role};
use super::super::source::HUGE;
use super::super::syntax::Term;
use super::guesses::{Guesser, Place, Slot, Value};
use super::names;
use crate::games::Variable;

const MAX_FILLERS: usize = 9;
/// Deeper than any game that is played to the end.
const FULL_DEPTH: i64 = 100;

impl Guesser<'_> {
    pub fn fillers(&self, slot: &Slot) -> Vec<Value> {
        let left_out = Value::default();
        let mut values = Vec::new();
        match slot.place {
            // A constant is the student's own choice, and may be the bug.
            Place::Variable(_)
                if !self.source.varies(&slot.name) || self.reach.sets_first(&slot.name) =>
            {
                return vec![left_out];
            }
            // What a search remembers may hold for one game only.
            Place::Variable(_) if slot.kind == Kind::Map(Vec::new()) => {
                return vec![left_out, Value::of(Term::Map(Vec::new()), 3)];
            }
            Place::Variable(_) => values.push(Value {
                cost: 4 * u32::from(!slot.is_optional),
                ..left_out
            }),
            Place::Argument(..) if !self.reach.uses_parameter(&slot.name) && !slot.is_optional => {
                return vec![Value::of(self.placeholder(slot), 0)];
            }
            _ => values.extend(slot.is_optional.then_some(left_out)),
        }
        let compared = self.reach.compared_with(&slot.name);
        values.extend(self.derived(slot, !compared.is_empty()));
        let is_limit = names::is_limit(&slot.name) && self.limit().is_some() && compared.is_empty();
        let is_constructor = matches!(slot.place, Place::OfConstructor(..));
        // Another number for the maximum might hide a wrong formula.
        if !(slot.kind.takes_number()
            && !is_constructor
            && (is_limit || self.reach.divides_by(&slot.name)))
            || values.is_empty()
        {
            values.extend(self.constants(slot, compared));
        }
        values.sort_by_key(|it| it.cost);
        let mut seen = Vec::new();
        values.retain(|it| {
            !seen.contains(&it.term) && {
                seen.push(it.term.clone());
                true
            }
        });
        values.truncate(MAX_FILLERS);
        values
    }

    /// A limit that is left out is as odd as one that is given twice.
    pub fn cost_of_limit(&self, values: &[&Value]) -> u32 {
        let terms = values.iter().flat_map(|it| {
            it.term
                .iter()
                .chain(it.before.iter().map(|step| &step.value))
        });
        let variables = terms.flat_map(Term::variables);
        let uses = variables
            .filter(|it| matches!(it, Variable::Part(1) | Variable::HalfLimit))
            .count();
        3 * u32::from(self.setting.layout.limit_key().is_some() && uses != 1)
    }

    pub fn limit(&self) -> Option<Term> {
        let variables = [Variable::Part(1), Variable::LargestTake];
        let limit = variables.into_iter().find_map(|it| self.setting.term(it));
        limit.filter(|_| self.setting.layout.is_pile())
    }

    fn placeholder(&self, slot: &Slot) -> Term {
        let is_number =
            slot.kind == Kind::Number || (slot.kind == Kind::Any && names::is_limit(&slot.name));
        match slot.kind {
            _ if is_number => self
                .limit()
                .or(self.setting.term(Variable::Length))
                .unwrap_or(Term::Number(0)),
            Kind::Reference => Term::Number(0),
            Kind::Flag => Term::Flag(false),
            Kind::Text => Term::Text(String::new()),
            _ => Term::Null,
        }
    }

    /// What follows from the position.
    fn derived(&self, slot: &Slot, is_compared: bool) -> Vec<Value> {
        let setting = self.setting;
        let mut terms = Vec::new();
        let holds_move = match &slot.kind {
            Kind::Class(class) => self
                .outline
                .of_class(class, Role::Field)
                .all(|it| it.kind == Kind::Number),
            kind => kind.takes_number(),
        };
        let is_out = slot.is_indirect && holds_move && matches!(slot.place, Place::Argument(..));
        terms.push((
            is_out.then(|| Term::Out(slot.name.clone())),
            u32::from(setting.layout.is_pile()),
        ));
        if slot.kind.takes_number() && slot.kind != Kind::Pointer {
            // What is tested against constants is a level or a player, unless its name says otherwise.
            let mut offer = |term: Option<Term>, fits: bool, extra: u32| {
                let is_turn = is_compared && slot.is_variable() && !fits;
                let cost = if fits {
                    0
                } else {
                    2 + 2 * u32::from(is_compared)
                };
                terms.push((term.filter(|_| !is_turn), cost + extra));
            };
            offer(self.limit(), names::is_limit(&slot.name), 0);
            offer(setting.term(Variable::HalfLimit), false, 1);
            offer(
                setting.term(Variable::Length),
                names::is_length(&slot.name),
                u32::from(slot.is_optional),
            );
        }
        let mut values: Vec<Value> = (terms.into_iter())
            .filter_map(|(term, cost)| Some(Value::of(term?, cost)))
            .collect();
        if let (Some(list), true) = (setting.term(Variable::List), slot.kind.takes_number()) {
            let is_nim_sum = |it: &&Member| {
                let reach = self.source.reach(it.owner.as_deref(), &it.name);
                it.name != self.function.name
                    && it.takes(1)
                    && it.kind.takes_number()
                    && (reach.mentions("^") || reach.mentions("^=") || reach.mentions("xor"))
                    && !reach.mentions(&self.function.name)
            };
            if let Some(helper) = self.outline.callables().find(is_nim_sum) {
                values.push(Value {
                    is_invented: true,
                    ..Value::of(helper.called_with(vec![list]), 3)
                });
            }
        }
        // The position again, as when a function is given the pile and also reads it elsewhere.
        let again = match slot.place {
            Place::Variable(_) => self.plain_forms(&slot.kind),
            Place::Argument(..) => self.boxed_forms(&slot.kind),
            Place::OfConstructor(..) => Vec::new(),
        };
        let again = again.into_iter().filter(|it| it.before.is_empty()).take(1);
        values.extend(again.map(|it| Value {
            cost: it.cost + 3,
            ..it
        }));
        values
    }

    /// Levels, players and bounds: those that the program itself passes, or else likely ones.
    fn constants(&self, slot: &Slot, compared: Vec<Term>) -> Vec<Value> {
        let passed = match &slot.place {
            Place::Argument(name, at) | Place::OfConstructor(name, at) => {
                self.source.passed(name, *at)
            }
            Place::Variable(_) => Vec::new(),
        };
        let fits = |term: &Term| match (term, &slot.kind) {
            (_, Kind::Any) | (Term::Flag(_), Kind::Flag) => true,
            (Term::Text(_), kind) => *kind == Kind::Text,
            (Term::Number(_) | Term::Flag(_), kind) => kind.takes_number(),
            (_, kind) => matches!(kind, Kind::Class(_) | Kind::Other | Kind::Pointer),
        };
        let is_settled =
            !passed.is_empty() && passed.iter().all(|it| it.as_ref().is_some_and(fits));
        let mut terms: Vec<(Term, u32)> = passed.into_iter().flatten().map(|it| (it, 1)).collect();
        if !is_settled {
            let is_tested = !compared.is_empty();
            terms.extend(compared.into_iter().map(|it| (it, 2)));
            terms.extend(match slot.name.to_lowercase().as_str() {
                "alpha" => Some((Term::Number(-HUGE), 1)),
                "beta" => Some((Term::Number(HUGE), 1)),
                name => name
                    .contains("depth")
                    .then_some((Term::Number(FULL_DEPTH), 2)),
            });
            if slot.kind == Kind::Flag {
                terms.extend([(Term::Flag(true), 3), (Term::Flag(false), 3)]);
            }
            if !slot.is_variable() || is_tested || !slot.is_optional {
                terms.extend(
                    [(1, 3), (0, 4), (2, 4), (-1, 5)].map(|(it, cost)| (Term::Number(it), cost)),
                );
                terms.extend([(Term::Text(String::new()), 5), (Term::Null, 5)]);
            }
        }
        terms.retain(|(term, _)| fits(term));
        if let Kind::Class(class) = &slot.kind {
            terms.extend(
                self.outline
                    .of_class(class, Role::Constant)
                    .map(|it| (it.place(), 2)),
            );
        }
        if !slot.is_variable() {
            let plain = self.classes(&slot.kind).filter(|it| it.takes(0));
            terms.extend(plain.map(|it| (Term::Call(None, it.name.clone(), Vec::new()), 3)));
            terms.extend(terms.is_empty().then(|| (self.placeholder(slot), 5)));
        }
        // A name, or a Scanner, decides nothing.
        let value = |(term, cost): (Term, u32)| Value {
            is_invented: matches!(term, Term::Number(_))
                && !matches!(slot.place, Place::OfConstructor(..)),
            ..Value::of(term, cost)
        };
        terms.into_iter().map(value).collect()
    }
}
