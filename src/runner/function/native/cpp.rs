//! Entries in C++, whose templates need only be told the names.

use super::Entry;
use super::declarations::{Class, Declarations, Routine, Scope};
use crate::text::join;

const MAX_BASES: usize = 8;

pub fn entries(all: &Declarations) -> Vec<Entry> {
    let mut entries = Vec::new();
    for class in &all.classes {
        // In full, since `using namespace std` makes a class called `move` ambiguous.
        let (name, path) = (&class.name, format!("::{}{}", class.scope.path, class.name));
        entries.push(entry(
            &class.scope,
            name,
            &format!("name<{path}>(\"{name}\")"),
        ));
        let makers = Vec::from_iter(all.members(class).filter(|it| it.head.name == *name));
        if makers.is_empty() {
            let code = format!("Constructor<{path}>::add(#, \"{name} {name} own\")");
            entries.push(entry(&class.scope, name, &code));
        }
        for maker in makers.into_iter().filter_map(|it| all.definition(it)) {
            let types: String = maker
                .parameters
                .iter()
                .map(|it| [", ", &it.spelling].concat())
                .collect();
            let code = format!(
                "Constructor<{path}{types}>::add(#, {})",
                maker.words(name, "own")
            );
            entries.push(entry(&class.scope, name, &code));
        }
        // A name hides any that is the same in a base.
        let mut hidden: Vec<&String> = Vec::new();
        for base in all.lineage(class) {
            let origin = if base.name == *name {
                "own"
            } else {
                "inherited"
            };
            hidden.push(&base.name);
            let methods = Vec::from_iter(
                all.members(base)
                    .filter(|it| !hidden.contains(&&it.head.name)),
            );
            for method in &methods {
                let Some(defined) = all.definition(method) else {
                    continue;
                };
                let address = address(method, &format!("{path}::"), &methods);
                let code = format!(
                    "Function<{path}, {address}>::add(#, {})",
                    defined.words(name, origin)
                );
                entries.push(entry(&class.scope, &method.head.name, &code));
            }
            hidden.extend(methods.iter().map(|it| &it.head.name));
            let fields = all
                .variables
                .iter()
                .filter(|it| it.scope.class.as_ref() == Some(&base.name));
            for field in fields
                .map(|it| &it.declarator)
                .filter(|it| !it.is_constant && !it.spelling.ends_with('&'))
            {
                let field = &field.name;
                let code =
                    format!("Variable<{path}, &{path}::{field}>::add(#, \"{name} {field} own\")");
                entries.push(entry(&class.scope, field, &code));
            }
        }
    }
    for global in all
        .variables
        .iter()
        .filter(|it| it.scope.class.is_none() && !it.declarator.is_constant)
    {
        let (name, path) = (&global.declarator.name, &global.scope.path);
        let code = format!("Variable<void, &::{path}{name}>::add(#, \"- {name} own\")");
        entries.push(entry(&global.scope, name, &code));
    }
    let free = Vec::from_iter(
        all.functions
            .iter()
            .filter(|it| it.scope.class.is_none() && it.belongs_to.is_none()),
    );
    for function in &free {
        let address = address(function, &format!("::{}", function.scope.path), &free);
        let code = format!(
            "Function<void, {address}>::add(#, {})",
            function.words("-", "own")
        );
        entries.push(entry(&function.scope, &function.head.name, &code));
    }
    entries
}

fn entry(scope: &Scope, name: &str, code: &str) -> Entry {
    let code = format!("static int nim_entry_# = nim_harness::{code};");
    Entry::new(scope, name, code)
}

fn address(function: &Routine, path: &str, others: &[&Routine]) -> String {
    let name = &function.head.name;
    match others.iter().filter(|it| it.head.name == *name).count() {
        1 => format!("&{path}{name}"),
        _ => {
            let types = join(function.parameters.iter().map(|it| &it.spelling), ", ");
            format!("nim_harness::Overload<{types}>::of(&{path}{name})")
        }
    }
}

impl Declarations {
    fn members<'a>(&'a self, class: &'a Class) -> impl Iterator<Item = &'a Routine> {
        self.functions
            .iter()
            .filter(|it| it.scope.class.as_ref() == Some(&class.name))
    }

    /// Only a definition can be linked with, and its parameters have the names that its body uses.
    fn definition<'a>(&'a self, member: &'a Routine) -> Option<&'a Routine> {
        let defines = |it: &&Routine| {
            it.belongs_to == member.scope.class
                && it.head.name == member.head.name
                && it.parameters.len() == member.parameters.len()
        };
        let bases = |it: &'a Routine| it.parameters.iter().map(|it| &it.base);
        let outside = self
            .functions
            .iter()
            .filter(defines)
            .min_by_key(|it| !bases(it).eq(bases(member)));
        Some(member).filter(|it| it.is_defined).or(outside)
    }

    /// The class, and then its bases.
    fn lineage<'a>(&'a self, class: &'a Class) -> impl Iterator<Item = &'a Class> {
        let base = |it: &&Class| {
            self.classes
                .iter()
                .find(|base| base.name != it.name && it.bases.contains(&base.name))
        };
        std::iter::successors(Some(class), base).take(MAX_BASES)
    }
}
