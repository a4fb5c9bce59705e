//! The ways in which a function may be given the position.

use super::super::outline::{Kind, Member, Role};
use super::super::syntax::{Step, Term};
use super::guesses::{Guesser, Place, Slot, Value, arguments, cheapest};
use super::names;
use crate::games::Variable;

const MAX_BOXES: usize = 8;
const MAX_SEPARATE_HEAPS: usize = 5;

/// The slots that hold the position, each with its share of it.
pub type Seating = Vec<(usize, Value)>;

impl Guesser<'_> {
    pub fn seatings(&self, slots: &[Slot]) -> Vec<Seating> {
        let is_usable = |slot: &Slot| match slot.place {
            Place::Argument(..) => self.reach.uses_parameter(&slot.name),
            Place::OfConstructor(..) => true,
            Place::Variable(_) => !self.reach.sets_first(&slot.name),
        };
        let has_arguments = slots
            .iter()
            .any(|it| matches!(it.place, Place::Argument(..)));
        let cost_of = |at: usize| {
            let slot = &slots[at];
            let of_name = match (names::is_position(&slot.name), names::is_limit(&slot.name)) {
                (true, _) => 0,
                (_, true) => 5,
                _ => 1,
            };
            of_name
                + match slot.place {
                    Place::Argument(_, number) => u32::from(number > 0),
                    Place::OfConstructor(_, number) => {
                        u32::from(number > 0) + 2 * u32::from(has_arguments)
                    }
                    Place::Variable(_) => {
                        1 + 2 * u32::from(has_arguments)
                            + 4 * u32::from(!self.source.varies(&slot.name))
                    }
                }
        };
        let mut seatings = Vec::new();
        for (at, slot) in slots.iter().enumerate().filter(|(_, it)| is_usable(it)) {
            let mut values = self.plain_forms(&slot.kind);
            values.extend(self.boxed_forms(&slot.kind));
            seatings.extend(values.into_iter().map(|it| vec![(at, it)]));
            for count in 2..=MAX_SEPARATE_HEAPS {
                let is_alike = |other: &usize| {
                    let other = &slots[*other];
                    std::mem::discriminant(&other.place) == std::mem::discriminant(&slot.place)
                        && self.takes_number(&other.kind)
                        && is_usable(other)
                        && (!slot.is_variable()
                            || names::stem(&other.name) == names::stem(&slot.name))
                };
                let run: Vec<usize> = (at..slots.len()).filter(is_alike).take(count).collect();
                if let Some(heaps) = self
                    .heaps(count)
                    .filter(|_| run.len() == count && run[0] == at)
                {
                    // All that are alike are the likeliest.
                    let cost = u32::from((0..slots.len()).filter(is_alike).count() > count);
                    let values = heaps.into_iter().map(|it| Value::of(it, cost));
                    seatings.push(run.into_iter().zip(values).collect());
                }
            }
        }
        for (at, value) in seatings
            .iter_mut()
            .filter_map(|it: &mut Seating| it.first_mut())
        {
            value.cost += cost_of(*at);
        }
        seatings
    }

    /// Each heap by itself, if the exercise asks about that many.
    fn heaps(&self, count: usize) -> Option<Vec<Term>> {
        let variable = match self.setting.layout {
            layout if !layout.is_pile() && layout.number_names().len() == count && count > 1 => {
                Variable::Part
            }
            layout if layout.is_plain_heaps() && self.setting.ranges.has_heaps(count) => {
                Variable::Heap
            }
            _ => return None,
        };
        (0..count)
            .map(|at| self.setting.term(variable(at)))
            .collect()
    }

    /// Java and C++ wrap a number in a class that holds nothing else.
    fn takes_number(&self, kind: &Kind) -> bool {
        match kind {
            Kind::Class(class) => {
                let fields = self.outline.of_class(class, Role::Field);
                fields
                    .map(|it| &it.kind)
                    .filter(|it| **it != Kind::Other)
                    .eq([&Kind::Number])
            }
            _ => kind.takes_number(),
        }
    }

    /// The position as a number, a list or a dictionary.
    pub fn plain_forms(&self, kind: &Kind) -> Vec<Value> {
        let mut values = Vec::new();
        let list = self.setting.term(Variable::List);
        let has_one_heap = self.setting.heap_counts() == [Some(1)];
        let number = match &list {
            Some(_) => self
                .setting
                .term(Variable::Heap(0))
                .filter(|_| has_one_heap),
            None => self.setting.term(Variable::Part(0)),
        };
        if let Some(number) = number {
            values.extend(kind.takes_number().then(|| Value::of(number.clone(), 0)));
            let is_listed = list.is_none() && matches!(kind, Kind::Any | Kind::List);
            values.extend(is_listed.then(|| Value::of(Term::List(vec![number]), 4)));
        }
        values.extend(
            list.filter(|_| kind.takes_list())
                .map(|it| Value::of(it, 0)),
        );
        let is_quoted = |key: &&str| {
            ['"', '\'']
                .iter()
                .any(|it| self.source.has(&format!("{it}{key}{it}")))
        };
        let letters = |all: [&'static str; 5]| -> Vec<String> {
            all.into_iter()
                .take_while(is_quoted)
                .map(str::to_owned)
                .collect()
        };
        let lists_of_keys = match kind {
            Kind::Map(keys) if !keys.is_empty() => vec![keys.clone()],
            Kind::Map(_) | Kind::Any => vec![
                letters(["A", "B", "C", "D", "E"]),
                letters(["a", "b", "c", "d", "e"]),
            ],
            _ => Vec::new(),
        };
        for keys in lists_of_keys.into_iter().filter(|it| it.len() > 1) {
            let key = |key: String| key.parse().map_or(Term::Text(key), Term::Number);
            if let Some(heaps) = self.heaps(keys.len()) {
                let pairs = keys
                    .into_iter()
                    .zip(heaps)
                    .flat_map(|(name, heap)| [key(name), heap]);
                values.push(Value::of(Term::Map(pairs.collect()), 2));
            }
        }
        values
    }

    /// The classes whose objects a slot may want.
    pub fn classes<'a>(&'a self, kind: &'a Kind) -> impl Iterator<Item = &'a Member> {
        self.outline
            .with_role(Role::Constructor)
            .filter(move |it| match kind {
                Kind::Class(class) => it.name == *class || it.kind == *kind,
                Kind::Any => {
                    let members = self
                        .outline
                        .0
                        .iter()
                        .filter(|member| member.owner == it.owner);
                    let mut used = members.filter(|member| member.role != Role::Constructor);
                    it.owner != self.function.owner
                        && used.any(|member| self.reach.mentions(&member.name))
                }
                _ => false,
            })
    }

    /// Gives the limit, or the number of heaps, to the likeliest field beside the position's.
    fn beside(&self, seat: &Member, object: &Term) -> Vec<Step> {
        let (value, is_named): (_, fn(&str) -> bool) = match self.limit() {
            Some(limit) => (Some(limit), names::is_limit),
            None => (self.setting.term(Variable::Length), names::is_length),
        };
        let fields = self
            .outline
            .of_class(seat.owner.as_deref().unwrap_or_default(), Role::Field);
        let is_read = |it: &&Member| {
            it.name != seat.name && it.kind.takes_number() && self.reach.mentions(&it.name)
        };
        let field = fields
            .filter(is_read)
            .filter(|it| !self.source.is_constant(&it.name));
        // In a game whose line has no limit, few programs keep one.
        let has_no_limit = self.setting.term(Variable::LargestTake).is_some();
        let field = field.filter(|it| !has_no_limit || is_named(&it.name));
        let field = field.min_by_key(|it| !is_named(&it.name));
        Vec::from_iter(
            field
                .zip(value)
                .map(|(it, value)| Step::assignment(object.clone().field(&it.name), value)),
        )
    }

    /// The position inside an object, put there by a constructor or else into a field.
    pub fn boxed_forms(&self, kind: &Kind) -> Vec<Value> {
        let mut found = Vec::new();
        for constructor in self.classes(kind) {
            let slots = Slot::all_of(constructor);
            let fillers: Vec<Vec<Value>> = slots.iter().map(|slot| self.fillers(slot)).collect();
            let made = |values: &[&Value], extra: u32| {
                let term = Term::Call(None, constructor.name.clone(), arguments(values)?);
                Some(Value::of(
                    term,
                    values.iter().map(|it| it.cost).sum::<u32>() + extra,
                ))
            };
            for (at, slot) in slots.iter().enumerate() {
                let mut choices = fillers.clone();
                choices[at] = self.plain_forms(&slot.kind);
                let extra = 1 + u32::from(at > 0);
                found.extend(
                    cheapest(&choices)
                        .iter()
                        .take(3)
                        .filter_map(|it| made(it, extra)),
                );
            }
            let Some(empty) = cheapest(&fillers).first().and_then(|it| made(it, 2)) else {
                continue;
            };
            let name = self.name_for(&format!("{}_given", constructor.name));
            let fields = self.outline.of_class(&constructor.name, Role::Field);
            for field in fields.filter(|it| !self.source.is_constant(&it.name)) {
                for inner in self.plain_forms(&field.kind) {
                    let (Some(object), Some(position)) = (empty.term.clone(), inner.term) else {
                        continue;
                    };
                    let before = vec![
                        Step::assignment(name.clone(), object),
                        Step::assignment(name.clone().field(&field.name), position),
                    ];
                    let cost =
                        empty.cost + inner.cost + u32::from(!names::is_position(&field.name));
                    let others = self.beside(field, &name);
                    if !others.is_empty() {
                        let before = [before.clone(), others].concat();
                        found.push(Value {
                            before,
                            ..Value::of(name.clone(), cost)
                        });
                    }
                    found.push(Value {
                        before,
                        ..Value::of(name.clone(), cost + 1)
                    });
                }
            }
        }
        found.sort_by_key(|it| it.cost);
        found.truncate(MAX_BOXES);
        found
    }
}
