//! The `exercises` and `ask` directives.

use anyhow::{Context, Result, bail, ensure};
use serde_json::json;

use super::{Arguments, Draft, Expander, Page, Placed};
use crate::assignment::Group;
use crate::explain::Explainer;
use crate::practice::{Method, Set, deal};
use crate::random::{DEFAULT_SEED, fingerprint};
use crate::text::{toml_file, unknown};

impl Expander {
    pub(super) fn exercises(
        &self,
        explainer: &mut Explainer,
        page: &Page,
        mut arguments: Arguments,
    ) -> Result<Draft> {
        let seed = arguments.take_number("seed")?;
        let name = arguments.rest()?;
        let name = name.trim_end_matches(".toml");
        let Some(file) = self.sets.get(name) else {
            let names = self.sets.keys().map(String::as_str);
            bail!(unknown("exercise set", name, names));
        };
        let mut set = Set::parse(&file.label, &file.text)?;
        for (number, group) in (1..).zip(&mut set.questions) {
            group
                .fill_in_values(explainer)
                .with_context(|| format!("{}: [[questions]] number {number}", file.label))?;
        }
        let seed = seed.unwrap_or(set.seed);
        let questions = deal(&set.questions, set.method, seed, &self.generator)
            .map_err(|it| it.at(&file.label))?;
        let items = questions.iter().map(|it| it.html(explainer));
        let data = json!({
            "name": name,
            "title": set.title,
            "seed": seed,
            "requests": json!({ "groups": set.questions, "method": set.method }).to_string(),
            "questions": items.collect::<Result<Vec<_>, _>>().context(file.label.clone())?,
        });
        let block = explainer.templates.html("page/exercises.html", &data)?;
        Ok(Draft::Questions(
            block,
            Placed {
                name: name.to_owned(),
                questions,
                page: page.clone(),
            },
        ))
    }

    /// The first line is `KIND NAME`, and the rest is a `[[questions]]` table without its `kind`.
    pub(super) fn ask(&self, explainer: &mut Explainer, page: &Page, lines: &str) -> Result<Draft> {
        let (head, table) = lines.split_once('\n').unwrap_or((lines, ""));
        let mut arguments = Arguments::parse(head)?;
        let method = match arguments.take_choice("method", &["best", "backward"])? {
            "best" => Method::Best,
            _ => Method::Backward,
        };
        let head = arguments.rest()?;
        let is_word = |word: &str| word.chars().all(|it| it.is_alphanumeric() || it == '-');
        let Some((kind, name)) = head
            .split_once(' ')
            .filter(|(kind, name)| is_word(kind) && is_word(name))
        else {
            bail!(
                "give a kind and a name, as in `ask number missing-heap`, and then the question's keys, one to a line"
            );
        };
        // The kind stands where the first line did, so that errors count the lines rightly.
        let mut group: Group =
            toml_file::parse("its line", &format!("kind = \"{kind}\"\n{table}"))?;
        group.validate()?;
        ensure!(
            group.count() == 1,
            "`ask` is one question; for several, use `exercises`"
        );
        group.fill_in_values(explainer)?;
        let seed = DEFAULT_SEED.max(fingerprint(name) >> 32);
        let mut questions = deal(&[group], method, seed, &self.generator)?;
        questions[0].name = name.to_owned();
        let (item, set) = (questions[0].html(explainer)?, page.set_name());
        let data = json!({ "item": item, "name": name, "set": set });
        let block = explainer.templates.html("page/ask.html", &data)?;
        Ok(Draft::Questions(
            block,
            Placed {
                name: set,
                questions,
                page: page.clone(),
            },
        ))
    }
}
