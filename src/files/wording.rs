//! A teacher's own templates: the language that they are in, and names that would be ignored.

use std::collections::BTreeMap;
use std::path::Path;

use super::{TEMPLATE_EXTENSIONS, builtin, list, shown, slashed};
use crate::render::{LANGUAGE, Sources, part_name};
use crate::text::{closest, excerpt};

/// Copies from b5298eb have it.
const RETIRED: &str = "web/worksheets.txt";

/// Makes the book's language the code in `language.txt`, unless the teacher has changed that.
pub fn in_language(mut own: Sources, language: Option<&str>) -> Sources {
    let is_code = |it: &&str| it.chars().all(|it| it.is_ascii_alphanumeric() || it == '-');
    let Some(language) = language.filter(is_code).filter(|&it| it != "en") else {
        return own;
    };
    let text = own.entry(LANGUAGE.to_owned()).or_default();
    let usual = "--- code ---\nen\n";
    let rest = text.replace('\r', "").replace(usual, "");
    // Of two parts with one name, the first counts.
    *text = format!("{rest}\n--- code ---\n{language}\n");
    own
}

/// A warning for each file, part and key in `folder` that nothing would ever ask for.
pub fn misspellings(folder: &Path, own: &Sources) -> Vec<String> {
    let usual = BTreeMap::from_iter(builtin::texts_under("templates"));
    let is_mentioned = |name: &str| own.values().any(|text| text.contains(name));
    let mut found = Vec::new();
    for path in list(folder).unwrap_or_default() {
        let (name, place) = (slashed(&path), folder.join(&path));
        match (own.get(&name), usual.get(name.as_str())) {
            (Some(text), Some(ours)) if text != ours => {
                let faults = match name.starts_with("web/") {
                    true => unknown_keys(text, ours),
                    false => unknown_parts(text, &name, &usual, is_mentioned),
                };
                let placed = |(line, fault)| format!("{}:{line}: {fault}", shown(&place));
                found.extend(faults.into_iter().map(placed));
            }
            (text, None) if name != RETIRED && !is_mentioned(&name) => {
                let (stem, meant) = (
                    name.split('.').next().unwrap_or(""),
                    nearest_file(&name, &usual),
                );
                let figure = stem.strip_prefix("figures/");
                let is_drawn = figure.is_some_and(|it| is_mentioned(&format!("\"{it}\"")));
                // A backup or a picture is no template, unless it stands in for a missing one.
                let is_meant = text.is_some() || meant.is_some_and(|it| !own.contains_key(it));
                if is_meant && !is_drawn && !stem.is_empty() {
                    let advice = suggestion(meant);
                    found.push(format!(
                        "{}: no template has that name, so it is not used{advice}",
                        shown(&place)
                    ));
                }
            }
            _ => {}
        }
    }
    found.sort();
    found
}

fn suggestion(meant: Option<&str>) -> String {
    meant.map_or(String::new(), |it| format!("; did you mean `{it}`?"))
}

/// One of the same name in another folder, or else of a like name.
fn nearest_file<'a>(name: &str, usual: &BTreeMap<&'a str, &str>) -> Option<&'a str> {
    let is_template = |it: &&str| TEMPLATE_EXTENSIONS.iter().any(|end| it.ends_with(end));
    let names = || usual.keys().copied().filter(is_template);
    let file = |path: &str| path.rsplit('/').next().unwrap_or(path).to_lowercase();
    let moved = names().find(|it| file(it) == file(name));
    moved.or_else(|| closest(name, names()))
}

fn unknown_keys(text: &str, ours: &str) -> Vec<(usize, String)> {
    fn key(line: &str) -> Option<&str> {
        let key = line
            .trim_start_matches('\u{feff}')
            .split_once('=')?
            .0
            .trim_end();
        (!key.starts_with('#')).then_some(key)
    }
    let known = Vec::from_iter(ours.lines().filter_map(key));
    let keys = (1..)
        .zip(text.lines())
        .filter_map(|(line, it)| Some((line, key(it)?)));
    let fault = |key: &str| {
        let advice = suggestion(closest(key.trim(), known.iter().copied()));
        format!("no control asks for the key `{}`{advice}", excerpt(key, 40))
    };
    let unknown = keys.filter(|(_, key)| !known.contains(key));
    unknown.map(|(line, key)| (line, fault(key))).collect()
}

fn unknown_parts(
    text: &str,
    file: &str,
    usual: &BTreeMap<&str, &str>,
    is_mentioned: impl Fn(&str) -> bool,
) -> Vec<(usize, String)> {
    let parts_of = |file: &str| usual[file].lines().filter_map(part_name);
    // One game may word a part that so far only others do.
    let is_optional = |part: &str| {
        let mut games = usual.keys().filter(|it| it.starts_with("games/"));
        file.starts_with("games/") && games.any(|game| parts_of(game).any(|it| it == part))
    };
    let fault = |line: &str| {
        let Some(part) = part_name(line) else {
            let bare = line
                .trim()
                .strip_prefix('-')?
                .strip_suffix('-')?
                .trim_matches(['-', ' ']);
            let meant = parts_of(file).find(|it| *it == bare)?;
            return Some(format!(
                "this starts no part; did you mean `--- {meant} ---`?"
            ));
        };
        let is_used = parts_of(file).any(|it| it == part)
            || is_optional(part)
            || is_mentioned(&format!("#{part}\""));
        let advice = suggestion(closest(part, parts_of(file)));
        (!is_used).then(|| format!("nothing asks for the part `{}`{advice}", excerpt(part, 40)))
    };
    let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines());
    lines
        .filter_map(|(number, line)| Some((number, fault(line)?)))
        .collect()
}
