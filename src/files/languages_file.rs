//! What must travel with a teacher's file of languages.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, ensure};
use serde_json::Value;

use super::{read_text, shown, stays_inside};

/// The text of each harness and preload that lies beside it, by name. A student may share the
/// teacher's machine, and so reach a preload by its absolute path; a platform's server does not.
pub fn harnesses(path: &Path, is_for_a_student: bool) -> Result<BTreeMap<String, String>> {
    let purpose = if is_for_a_student {
        "handed out"
    } else {
        "exported"
    };
    let table: Value = toml::from_str(&read_text(path)?)?;
    let mut found = BTreeMap::new();
    for (_, language) in table["languages"].as_object().into_iter().flatten() {
        let harness = language["function"]["harness"].as_array().into_iter();
        let preloaded = language["preload"]["files"].as_object().into_iter();
        let stays = |name: &str| is_for_a_student && Path::new(name).is_absolute();
        let preloaded = (preloaded.flat_map(|it| it.values())).filter_map(Value::as_str);
        let harness = harness.flatten().filter_map(Value::as_str);
        for name in harness.chain(preloaded.filter(|it| !stays(it))) {
            ensure!(
                stays_inside(Path::new(name)),
                "{}: to be {purpose}, the file {} must be in this file's folder",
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
