//! The names that Java's tools insist on, read from the source.

use std::collections::BTreeSet;

use regex::regex;

use super::submission::File;

#[derive(Debug, Default, PartialEq)]
pub struct Names {
    /// The public type, after which the file must be named.
    pub public_type: Option<String>,
    /// The class with `main`, as `java` wants it: `game.Outer$Inner`.
    pub main_class: Option<String>,
    /// Whether a `main` has the form that Java demanded before version 25.
    pub has_old_main: bool,
    /// With a dot at its end, or else empty.
    pub package: String,
    /// The types at the top level.
    pub types: BTreeSet<String>,
    /// Every name that it uses, split at the dots.
    pub words: BTreeSet<String>,
}

impl Names {
    /// Whether this file can be naming the types of `package`.
    pub fn sees(&self, package: &str) -> bool {
        let mut parts = package.split_terminator('.');
        self.package == package
            || (!package.is_empty() && parts.all(|part| self.words.contains(part)))
    }
}

/// Whether a file can be compiled without a build tool, which brings modules and JUnit.
pub fn stands_alone(file: &File) -> bool {
    file.stem() != "module-info" && !file.text().contains("org.junit")
}

/// Whether there is a `main`, but none of the form that Java demanded before version 25.
pub fn has_only_new_mains(files: &[File]) -> bool {
    let all = Vec::from_iter(files.iter().map(|it| names(it.text())));
    all.iter().any(|it| it.main_class.is_some()) && !all.iter().any(|it| it.has_old_main)
}

pub fn names(source: &str) -> Names {
    // A comment, a text block, a string, a character, a dotted name, or a mark that gives structure.
    let pattern = regex!(
        r#"(?s)//[^\n]*|/\*.*?\*/|""".*?"""|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[\w$.]+|[{}();]"#
    );
    let tokens = pattern.find_iter(source).map(|token| token.as_str());
    let mut tokens: Vec<&str> = tokens.filter(|token| !token.starts_with('/')).collect();
    let mut names = Names::default();
    // A class that is loaded by its name in a string must be compiled too.
    let loads_by_name = source.contains("forName");
    let named = tokens
        .iter()
        .filter(|it| loads_by_name || !it.starts_with('"'));
    let words = named.flat_map(|token| token.trim_matches('"').split('.'));
    names.words = words.map(str::to_owned).collect();
    tokens.retain(|token| !token.starts_with(['"', '\'']));
    // For each open brace, the type that it begins, if any.
    let mut open: Vec<Option<&str>> = Vec::new();
    let mut declared = None;
    let mut is_public = false;
    for at in 0..tokens.len() {
        match tokens[at..] {
            ["package", name, ..] => names.package = format!("{name}."),
            ["public", ..] if open.is_empty() => is_public = true,
            ["class" | "interface" | "enum", name, ..] | ["record", name, "(", ..] => {
                declared = Some(name);
                if open.is_empty() {
                    names.types.insert(name.to_owned());
                }
                if std::mem::take(&mut is_public) {
                    names.public_type.get_or_insert_with(|| name.to_owned());
                }
            }
            ["{", ..] => open.push(declared.take()),
            ["}", ..] => drop(open.pop()),
            ["void", "main", "(", next, ..] => {
                let before = tokens[..at]
                    .rsplit(|it| ["{", "}", ";"].contains(it))
                    .next();
                let has = |word| before.is_some_and(|it| it.contains(&word));
                names.has_old_main |= has("public") && has("static") && next != ")";
                let path: Vec<&str> = open.iter().flatten().copied().collect();
                let path = path.join("$");
                let is_preferred = names.public_type.as_ref() == Some(&path);
                if !path.is_empty() && (is_preferred || names.main_class.is_none()) {
                    names.main_class = Some(format!("{}{path}", names.package));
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
