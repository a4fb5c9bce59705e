//! A name with its type, as in `const int *heaps[3]`.

use super::super::tokens::{Token, closing, is_name, word};

const MODIFIERS: [&str; 13] = [
    "static",
    "inline",
    "extern",
    "const",
    "constexpr",
    "volatile",
    "register",
    "restrict",
    "virtual",
    "explicit",
    "mutable",
    "typedef",
    "_Noreturn",
];
const TYPE_WORDS: [&str; 11] = [
    "void", "bool", "char", "short", "int", "long", "float", "double", "signed", "unsigned",
    "const",
];

#[derive(Clone, Default)]
pub struct Declarator {
    /// Empty for a parameter that has none.
    pub name: String,
    /// As in `unsigned long` or `struct Move`.
    pub base: String,
    pub pointers: usize,
    pub dimensions: usize,
    /// The whole type of a parameter.
    pub spelling: String,
    pub is_constant: bool,
}

pub fn has(tokens: &[Token], word: &str) -> bool {
    tokens.iter().any(|it| it.text == word)
}

/// The places that are inside no brackets, including each that opens one.
pub fn outermost(tokens: &[Token]) -> Vec<usize> {
    let (mut places, mut at, mut angles, mut is_value) = (Vec::new(), 0, 0, false);
    while let Some(token) = tokens.get(at) {
        places.extend((angles <= 0).then_some(at));
        match token.text.as_str() {
            "(" | "[" | "{" => at = closing(tokens, at),
            "=" => is_value = true,
            "," => is_value = false,
            "<" if !is_value => angles += 1,
            ">" if !is_value => angles -= 1,
            ">>" if !is_value => angles -= 2,
            _ => {}
        }
        at += 1;
    }
    places
}

fn between_commas(tokens: &[Token]) -> Vec<&[Token]> {
    let commas = outermost(tokens)
        .into_iter()
        .filter(|&at| tokens[at].text == ",");
    let mut start = 0;
    let piece = |end: usize| &tokens[std::mem::replace(&mut start, end + 1)..end];
    commas
        .chain([tokens.len()])
        .map(piece)
        .filter(|it| !it.is_empty())
        .collect()
}

impl Declarator {
    /// `None` for what is not understood, such as a pointer to a function or a bit-field.
    pub fn read(tokens: &[Token], has_name: bool) -> Option<Self> {
        let outermost = outermost(tokens);
        let first = |words: &[&str]| {
            (outermost.iter().copied()).find(|&at| words.contains(&word(tokens, at)))
        };
        let end = first(&["=", "{", "("]).unwrap_or(tokens.len());
        let is_made = |at: usize| word(tokens, at + 1).parse::<i64>().is_ok();
        if first(&[":", "."]).is_some_and(|at| at < end)
            || (first(&["("]) == Some(end) && !is_made(end))
        {
            return None;
        }
        let brackets = first(&["["]).unwrap_or(end).min(end);
        let mut words: Vec<&str> = tokens[..brackets]
            .iter()
            .map(|it| it.text.as_str())
            .collect();
        let is_named = match words[..] {
            [.., "::" | "struct" | "enum", _] | ["const", _] => false,
            [_] => has_name,
            [.., last] => is_name(last) && !TYPE_WORDS.contains(&last),
            [] => return None,
        };
        let name = words.pop_if(|_| is_named).unwrap_or_default().to_owned();
        let dimensions = outermost
            .iter()
            .filter(|&&at| at < end && tokens[at].text == "[")
            .count();
        let pointers = words.iter().filter(|&&it| it == "*").count();
        let spelling = words.join(" ") + &"*".repeat(dimensions.min(1));
        let is_constant = pointers == 0 && words.iter().any(|it| it.starts_with("const"));
        words.retain(|it| !MODIFIERS.contains(it) && !matches!(*it, "*" | "&" | "&&"));
        let base = words.join(" ");
        (is_named || !has_name).then_some(Self {
            name,
            base,
            pointers,
            dimensions,
            spelling,
            is_constant,
        })
    }

    pub fn parameters(tokens: &[Token]) -> Option<Vec<Self>> {
        match tokens {
            [only] if only.text == "void" => Some(Vec::new()),
            _ => between_commas(tokens)
                .into_iter()
                .map(|it| Self::read(it, false))
                .collect(),
        }
    }

    /// Those of `int a, *b, c[3]`. With `base`, the tokens are only what follows it.
    pub fn variables(tokens: &[Token], mut base: Option<String>) -> Vec<Self> {
        let mut found: Vec<Self> = Vec::new();
        for piece in between_commas(tokens) {
            let Some(mut next) = Self::read(piece, true) else {
                break;
            };
            next.base = base.get_or_insert(next.base).clone();
            next.is_constant |= found.first().is_some_and(|it| it.is_constant);
            found.push(next);
        }
        found.retain(|it| !it.base.is_empty());
        found
    }
}
