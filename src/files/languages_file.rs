//! What must travel with a teacher's file of languages.

use std::collections::BTreeMap;
use std::path::{Component, Path};

use anyhow::{Result, ensure};
use serde_json::Value;

use super::{read_text, shown};

/// The text of each harness and preload that lies beside it, by name. `purpose` is for a refusal.
pub fn harnesses(path: &Path, purpose: &str) -> Result<BTreeMap<String, String>> {
    let table: Value = toml::from_str(&read_text(path)?)?;
    let mut found = BTreeMap::new();
    for (_, language) in table["languages"].as_object().into_iter().flatten() {
        let harness = language["function"]["harness"].as_array().into_iter();
        let preloaded = language["preload"]["files"].as_object().into_iter();
        let names = harness
            .flatten()
            .chain(preloaded.flat_map(|it| it.values()));
        for name in names.filter_map(Value::as_str) {
            let is_below = |part| matches!(part, Component::Normal(_));
            ensure!(
                Path::new(name).components().all(is_below),
                "{}: to be {purpose}, the harness {} must be in this file's folder",
                shown(path),
                shown(Path::new(name))
            );
            let file = path.with_file_name(name);
            if file.is_file() {
                found.insert(name.to_owned(), read_text(&file)?);
            }
        }
    }
    Ok(found)
}
