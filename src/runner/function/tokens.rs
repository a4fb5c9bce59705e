//! A program's text as words and signs, in any of the languages.

use std::sync::LazyLock;

use regex::Regex;

const MAX_TOKENS: usize = 200_000;
const TOKEN: &str = r#""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|[0-9A-Za-z_[^\x00-\x7f]]+|[-+*/%^|&=!<>]=+|=>|->|::|\+\+|--|>>|<<|\|\||&&|[!-~]"#;
static INDENTED: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = format!(r#"#[^\n]*|(?s:""".*?"""|'''.*?''')|{TOKEN}"#);
    Regex::new(&pattern).expect("a valid pattern")
});
static BRACED: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(&format!(r"//[^\n]*|(?s:/\*.*?\*/)|{TOKEN}")).expect("a valid pattern")
});

pub struct Token {
    pub text: String,
    /// Counted through all the files.
    pub line: usize,
    pub column: usize,
}

/// Without comments.
pub fn tokens(text: &str, is_indented: bool, mut line: usize) -> Vec<Token> {
    let (pattern, comments): (&Regex, &[&str]) = match is_indented {
        true => (&INDENTED, &["#", "\"\"\"", "'''"]),
        false => (&BRACED, &["//", "/*"]),
    };
    let (mut seen, mut line_start) = (0, 0);
    let mut tokens = Vec::new();
    for found in pattern.find_iter(text).take(MAX_TOKENS) {
        for (at, _) in text[seen..found.start()].match_indices('\n') {
            (line, line_start) = (line + 1, seen + at + 1);
        }
        seen = found.start();
        if !comments.iter().any(|it| found.as_str().starts_with(it)) {
            let (text, column) = (found.as_str().to_owned(), seen - line_start);
            tokens.push(Token { text, line, column });
        }
    }
    tokens
}

/// Empty past either end.
pub fn word(tokens: &[Token], at: usize) -> &str {
    tokens.get(at).map_or("", |it| &it.text)
}

/// The bracket that closes the one at `open`, or else the end.
pub fn closing(tokens: &[Token], open: usize) -> usize {
    let mut depth = 0;
    let closes = |at: &usize| {
        match tokens[*at].text.as_str() {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth -= 1,
            _ => {}
        }
        depth <= 0
    };
    (open..tokens.len()).find(closes).unwrap_or(tokens.len())
}

pub fn is_name(word: &str) -> bool {
    word.starts_with(|letter: char| letter == '_' || letter.is_alphabetic())
}
