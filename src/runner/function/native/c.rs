//! Entries in C, which must spell out every type.

use super::Entry;
use super::declarations::{Declarations, Routine, Variable};
use super::declarator::Declarator;

const MAX_TYPEDEFS: usize = 4;

pub fn entries(all: &Declarations) -> Vec<Entry> {
    let mut entries = Vec::new();
    for class in all.classes.iter().filter(|it| it.scope.class.is_none()) {
        let name = &class.name;
        let made = all.type_of(&Declarator {
            base: class.spelling.clone(),
            ..Declarator::default()
        });
        let code = format!("NIM_ENTRY(#, \"constructor\", \"{name} {name} own\", , {made})");
        entries.push(Entry::new(&class.scope, name, code));
    }
    entries.extend(all.variables.iter().filter_map(|it| all.variable(it)));
    let is_typed = |it: &&Routine| !it.head.base.is_empty() && it.scope.class.is_none();
    entries.extend(
        all.functions
            .iter()
            .filter(is_typed)
            .map(|it| all.function(it)),
    );
    entries
}

impl Declarations {
    fn function(&self, function: &Routine) -> Entry {
        let (mut arguments, mut types) = (Vec::new(), vec![self.type_of(&function.head)]);
        for (at, parameter) in function.parameters.iter().enumerate() {
            // An array is passed as a pointer.
            let mut plain = self.without_typedefs(parameter);
            (plain.pointers, plain.dimensions) = (plain.pointers + plain.dimensions, 0);
            let spelling = if plain.pointers > 0 {
                "void *"
            } else {
                &parameter.base
            };
            arguments.push(format!("NIM_GIVEN({at}, {spelling})"));
            types.push(self.type_of(&plain));
        }
        let name = &function.head.name;
        let call = format!("({name})({})", arguments.join(", "));
        let is_void = function.head.base == "void" && function.head.pointers == 0;
        let body = if is_void {
            call
        } else {
            format!("NIM_RETURN({call})")
        };
        let (words, types) = (function.words("-", "own"), types.join(", "));
        let code = format!("NIM_ENTRY(#, \"function\", {words}, {body}, {types})");
        Entry::new(&function.scope, name, code)
    }

    fn variable(&self, Variable { scope, declarator }: &Variable) -> Option<Entry> {
        let name = declarator.name.clone();
        let (role, owner, place, sample) = match &scope.class {
            None if declarator.is_constant => return None,
            None => ("global", "-", name.clone(), name.clone()),
            Some(owner) => {
                let class = self
                    .classes
                    .iter()
                    .find(|it| it.name == *owner && it.scope.class.is_none())?;
                let of = |object: &str| format!("(({} *){object})->{name}", class.spelling);
                ("field", owner.as_str(), of("nim_self"), of("0"))
            }
        };
        let plain = self.without_typedefs(declarator);
        let kind = match plain.dimensions {
            0 => self.type_of(&plain),
            1 => format!(
                "nim_type(NIM_ARRAY, sizeof {sample}, {}, 0)",
                self.type_of(&plain)
            ),
            _ => "nim_type(NIM_OTHER, 0, 0, 0)".to_owned(),
        };
        let code = format!(
            "NIM_ENTRY(#, \"{role}\", \"{owner} {name} own\", NIM_RETURN(&{place}), {kind})"
        );
        Some(Entry::new(scope, &name, code))
    }

    fn without_typedefs(&self, declarator: &Declarator) -> Declarator {
        let mut plain = declarator.clone();
        for _ in 0..MAX_TYPEDEFS {
            if let Some(meaning) = self.typedefs.iter().find(|it| it.name == plain.base) {
                plain.base.clone_from(&meaning.base);
                plain.pointers += meaning.pointers;
                plain.dimensions += meaning.dimensions;
            }
        }
        plain
    }

    /// The code that describes its type, or for an array that of an item.
    fn type_of(&self, declarator: &Declarator) -> String {
        let Declarator { base, pointers, .. } = self.without_typedefs(declarator);
        let plain = match self.classes.iter().find(|it| it.spelling == base) {
            Some(class) => format!(
                "nim_type(NIM_STRUCT, sizeof({base}), 0, \"{}\")",
                class.name
            ),
            None => format!("NIM_PLAIN({base})"),
        };
        (0..pointers).fold(plain, |item, _| {
            format!("nim_type(NIM_POINTER, sizeof(void *), {item}, 0)")
        })
    }
}
