//! The functions, variables and classes of C and C++, as far as they are plainly written.

use super::super::tokens::{Token, closing, is_name, word};
use super::declarator::{Declarator, has, outermost};
use super::directives;

const MAX_NESTING: usize = 8;
const PASSED_OVER: [&str; 5] = ["template", "friend", "using", "static_assert", "~"];

#[derive(Default)]
pub struct Declarations {
    pub functions: Vec<Routine>,
    pub variables: Vec<Variable>,
    pub classes: Vec<Class>,
    pub typedefs: Vec<Declarator>,
}

#[derive(Clone, Default)]
pub struct Scope {
    pub file: usize,
    /// As in `game::Board::`.
    pub path: String,
    pub class: Option<String>,
    depth: usize,
}

pub struct Routine {
    pub scope: Scope,
    /// Its name, with the type of its result.
    pub head: Declarator,
    pub parameters: Vec<Declarator>,
    pub is_defined: bool,
    /// The class of `Board::pick` that is defined outside it.
    pub belongs_to: Option<String>,
}

pub struct Variable {
    pub scope: Scope,
    pub declarator: Declarator,
}

pub struct Class {
    pub scope: Scope,
    pub name: String,
    /// As C writes it: `struct move`, or else the name of its `typedef`.
    pub spelling: String,
    pub bases: Vec<String>,
}

/// Where the first statement ends, and whether it does so with a block.
fn statement_end(tokens: &[Token]) -> (usize, bool) {
    let (mut has_parameters, mut has_initialisers, mut is_value) = (false, false, false);
    let mut at = 0;
    while at < tokens.len() {
        match word(tokens, at) {
            ";" => return (at, false),
            "=" => is_value |= word(tokens, at.wrapping_sub(1)) != "operator",
            ":" => has_initialisers = has_parameters,
            "(" => has_parameters = true,
            "{" => {
                let is_initialiser = has_initialisers && is_name(word(tokens, at.wrapping_sub(1)));
                let is_scope = word(tokens, 0) == "namespace" || word(tokens, 1) == "\"C\"";
                if is_scope || (has_parameters && !is_value && !is_initialiser) {
                    return (at, true);
                }
            }
            _ => {}
        }
        at = closing(tokens, at) + 1;
    }
    (tokens.len(), false)
}

fn inside(tokens: &[Token], open: usize) -> &[Token] {
    tokens
        .get(open + 1..closing(tokens, open))
        .unwrap_or_default()
}

impl Scope {
    fn inner(&self, name: &str, class: Option<&str>) -> Self {
        Self {
            path: if name.is_empty() {
                self.path.clone()
            } else {
                format!("{}{name}::", self.path)
            },
            class: class.map(str::to_owned),
            depth: self.depth + 1,
            ..*self
        }
    }
}

impl Declarations {
    pub fn read(&mut self, file: usize, text: &str) {
        self.read_scope(
            &directives::code(text),
            &Scope {
                file,
                ..Scope::default()
            },
        );
    }

    fn read_scope(&mut self, mut tokens: &[Token], scope: &Scope) {
        while !tokens.is_empty() && scope.depth < MAX_NESTING {
            if matches!(word(tokens, 0), "public" | "private" | "protected")
                && word(tokens, 1) == ":"
            {
                tokens = &tokens[2..];
                continue;
            }
            let (end, has_block) = statement_end(tokens);
            let head = &tokens[..end];
            match (word(head, 0), word(head, 1)) {
                ("namespace", name) if has_block => {
                    self.read_scope(inside(tokens, end), &scope.inner(name, None))
                }
                ("extern", "\"C\"") if has_block && end == 2 => {
                    self.read_scope(inside(tokens, end), &scope.inner("", None))
                }
                ("extern" | "namespace", _) if !has_block => {}
                (first, second) if PASSED_OVER.contains(&first) || second == "~" => {}
                _ => self.read_statement(head, has_block, scope),
            }
            tokens = tokens.get(closing(tokens, end) + 1..).unwrap_or_default();
        }
    }

    fn read_statement(&mut self, tokens: &[Token], has_block: bool, scope: &Scope) {
        let sign = outermost(tokens)
            .into_iter()
            .find(|&at| matches!(word(tokens, at), "(" | "=" | "{"));
        let at = sign.unwrap_or(tokens.len());
        let head = &tokens[..at];
        let keyword = head
            .iter()
            .position(|it| matches!(it.text.as_str(), "struct" | "class" | "enum" | "union"));
        let is_typedef = has(head, "typedef");
        let declared = match (word(tokens, at), keyword) {
            _ if has(head, "operator") || has(head, "~") => return,
            ("(", _) if has_block || scope.class.is_some() => {
                self.functions
                    .extend(Routine::read(tokens, at, has_block, scope).filter(|_| !is_typedef));
                return;
            }
            ("{", Some(keyword)) => {
                let after = tokens.get(closing(tokens, at) + 1..).unwrap_or_default();
                let alias = Some(word(after, 0)).filter(|it| is_typedef && is_name(it));
                let base = self.read_class(&head[keyword..], inside(tokens, at), alias, scope);
                Declarator::variables(after, Some(base))
            }
            _ => Declarator::variables(tokens, None),
        };
        for declarator in declared {
            match is_typedef {
                true => self.typedefs.push(declarator),
                false => self.variables.push(Variable {
                    scope: scope.clone(),
                    declarator,
                }),
            }
        }
    }

    /// Returns how its type is written.
    fn read_class(
        &mut self,
        head: &[Token],
        body: &[Token],
        alias: Option<&str>,
        scope: &Scope,
    ) -> String {
        let (keyword, tag) = (word(head, 0), Some(word(head, 1)).filter(|it| is_name(it)));
        let spelling = tag
            .map(|tag| format!("{keyword} {tag}"))
            .or(alias.map(str::to_owned));
        let (Some(name), Some(spelling)) = (tag.or(alias), spelling) else {
            return if keyword == "enum" { "int" } else { "" }.to_owned();
        };
        if matches!(keyword, "struct" | "class") {
            self.classes.push(Class {
                scope: scope.clone(),
                name: name.to_owned(),
                spelling: spelling.clone(),
                bases: head.iter().skip(2).map(|it| it.text.clone()).collect(),
            });
            self.read_scope(body, &scope.inner(name, Some(name)));
        }
        spelling
    }
}

impl Routine {
    fn read(tokens: &[Token], open: usize, has_block: bool, scope: &Scope) -> Option<Self> {
        let name = tokens.get(open.checked_sub(1)?)?;
        let is_qualified = word(tokens, open.wrapping_sub(2)) == "::";
        let head = match is_qualified {
            true => Declarator {
                name: name.text.clone(),
                ..Declarator::default()
            },
            false => Declarator::read(&tokens[..open], true)?,
        };
        Some(Self {
            scope: scope.clone(),
            parameters: Declarator::parameters(inside(tokens, open))?,
            is_defined: has_block || word(tokens, tokens.len() - 1) == "default",
            belongs_to: is_qualified.then(|| word(tokens, open.wrapping_sub(3)).to_owned()),
            head,
        })
        .filter(|it| it.head.name != "main")
    }

    /// What an entry says of it besides its types.
    pub fn words(&self, owner: &str, origin: &str) -> String {
        let names = self
            .parameters
            .iter()
            .map(|it| if it.name.is_empty() { "_" } else { &it.name });
        let words: Vec<&str> = [owner, &self.head.name, origin]
            .into_iter()
            .chain(names)
            .collect();
        format!("\"{}\"", words.join(" "))
    }
}
