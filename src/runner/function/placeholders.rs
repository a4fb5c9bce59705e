//! A plain call, as the words of a harness's commands.

use regex::{Regex, regex};

use super::syntax::Term;
use super::{Call, Harness};
use crate::games::Variable;
use crate::runner::submission::File;
use crate::text::join;

impl Call {
    /// The placeholders that a harness's commands may use.
    pub(in crate::runner) fn placeholders(
        &self,
        harness: &Harness,
        files: &[File],
    ) -> Vec<(&'static str, String)> {
        let arguments = self.plain_arguments().unwrap_or_default();
        let types = match harness.is_compiled() {
            true => self.parameter_types(files, arguments.len()),
            false => Vec::new(),
        };
        let arguments = arguments.iter().enumerate().map(|(at, argument)| {
            let kind = match argument {
                Term::Position(Variable::List, _) => "LIST",
                Term::Out(_) => "OUT",
                _ => "NUMBER",
            };
            format!(
                "{kind}({at},{})",
                types.get(at).map_or("int", String::as_str)
            )
        });
        vec![
            ("{function}", self.name.clone()),
            ("{returns}", self.returns.meaning.name().to_owned()),
            ("{width}", self.width().to_string()),
            ("{arguments}", join(arguments, ",")),
        ]
    }

    /// The types in a C or C++ definition, without `const`, `*`, `&` or `[]`.
    fn parameter_types(&self, files: &[File], count: usize) -> Vec<String> {
        let comment = regex!(r"(?s)//[^\n]*|/\*.*?\*/");
        let name = regex::escape(&self.name);
        let definition = Regex::new(&format!(r"\b{name}\s*\(([^(){{}};]*)\)[\w\s:<>,-]*\{{"))
            .expect("a valid pattern");
        let parameter = regex!(r"(?:[^,<]|<[^>]*>)+");
        let decoration = regex!(r"\b(const|register|restrict)\b|[*&]|\[[^\]]*\]|=.*");
        let typed = regex!(r"^([\w\s:<>,]*[\s>])\w+$");
        let type_of = |found: regex::Match| {
            let bare = decoration.replace_all(found.as_str(), " ");
            let named = typed.captures(bare.trim());
            named.map_or("int".to_owned(), |it| join(it[1].split_whitespace(), " "))
        };
        let mut overloads = Vec::new();
        for file in files {
            for found in definition.captures_iter(&comment.replace_all(file.text(), " ")) {
                overloads.push(Vec::from_iter(parameter.find_iter(&found[1]).map(type_of)));
            }
        }
        overloads.retain(|types| types.len() >= count);
        overloads
            .into_iter()
            .min_by_key(Vec::len)
            .unwrap_or_default()
    }
}
