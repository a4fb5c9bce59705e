//! The names that Java's tools insist on, read from the source.

use std::sync::LazyLock;

use regex::Regex;

/// A comment, a text block, a string, a character, a dotted name, or a mark that gives structure.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let pattern =
        r#"(?s)//[^\n]*|/\*.*?\*/|""".*?"""|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[\w$.]+|[{}();]"#;
    Regex::new(pattern).expect("a valid pattern")
});

#[derive(Debug, Default, PartialEq)]
pub struct Names {
    /// The public type, after which the file must be named.
    pub public_type: Option<String>,
    /// The class with `main`, as `java` wants it: `game.Outer$Inner`.
    pub main_class: Option<String>,
}

pub fn names(source: &str) -> Names {
    let tokens = TOKEN.find_iter(source).map(|token| token.as_str());
    let tokens: Vec<&str> = tokens
        .filter(|token| !token.starts_with(['/', '"', '\'']))
        .collect();
    let mut names = Names::default();
    let mut package = String::new();
    // For each open brace, the type that it begins, if any.
    let mut open: Vec<Option<&str>> = Vec::new();
    let mut declared = None;
    let mut is_public = false;
    for at in 0..tokens.len() {
        match tokens[at..] {
            ["package", name, ..] => package = format!("{name}."),
            ["public", ..] if open.is_empty() => is_public = true,
            ["class" | "interface" | "enum", name, ..] | ["record", name, "(", ..] => {
                declared = Some(name);
                if std::mem::take(&mut is_public) {
                    names.public_type.get_or_insert_with(|| name.to_owned());
                }
            }
            ["{", ..] => open.push(declared.take()),
            ["}", ..] => drop(open.pop()),
            ["void", "main", "(", ..] => {
                let path: Vec<&str> = open.iter().flatten().copied().collect();
                let path = path.join("$");
                let is_preferred = names.public_type.as_ref() == Some(&path);
                if !path.is_empty() && (is_preferred || names.main_class.is_none()) {
                    names.main_class = Some(format!("{package}{path}"));
                }
            }
            _ => {}
        }
    }
    names
}

#[cfg(test)]
mod tests {
    use super::names;

    #[test]
    fn comments_and_strings_do_not_name_a_class() {
        let found = names(
            r#"/* public class Old { */ package a.b;
            class Helper { char c = '{'; String s = "\" void main("; Object o = Helper.class; }
            public final class Game { static class Inner { public static void main(String[] a) {} } }"#,
        );
        assert_eq!(found.public_type.as_deref(), Some("Game"));
        assert_eq!(found.main_class.as_deref(), Some("a.b.Game$Inner"));
    }
}
