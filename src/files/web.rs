//! The built scripts that go into a page which stands alone, such as a student's own sheet.

use std::collections::BTreeMap;

use data_encoding::BASE64;
use serde::Serialize;
use serde_json::json;

use super::builtin;

/// Templates that only the commands and the desk use, which would add to every reader's download.
const NOT_FOR_PAGES: &[&str] = &[
    "assign/feedback.html",
    "assign/moodle.xml",
    "assign/print.typ",
    "assign/qti.xml",
    "assign/scorm.",
    "assign/summary.html",
    "assign/terminal.txt",
    "autograder/",
    "check/dialogue",
    "check/faults.txt",
    "check/list.txt",
    "check/match.txt",
    "check/page.",
    "check/replay.js",
    "check/sortable.js",
    "check/task.txt",
    "check/watch.txt",
    "class/",
    "figures/lessons/",
    "starters/",
    "tournament/",
    "web/desk.txt",
    "web/refusals.txt",
];

fn bytes(wanted: &str) -> &'static [u8] {
    #[cfg(not(target_os = "wasi"))]
    let mut files = [
        (
            "engine.wasm.gz",
            &include_bytes!("../web/dist/engine.wasm.gz")[..],
        ),
        ("sheet.css", include_bytes!("../web/dist/sheet.css")),
        ("sheet.js", include_bytes!("../web/dist/sheet.js")),
    ]
    .into_iter();
    #[cfg(target_os = "wasi")]
    let mut files = builtin::files_under("web");
    files
        .find(|(name, _)| *name == wanted)
        .expect("a built file")
        .1
}

pub fn text(name: &str) -> &'static str {
    str::from_utf8(bytes(name)).expect("a script or a style")
}

/// JSON that cannot close the script element that carries it.
pub fn inert_json(data: &impl Serialize) -> String {
    json!(data).to_string().replace('<', "\\u003c")
}

/// The core is inlined, since a page on file:// cannot fetch it.
pub fn engine_script() -> String {
    script(&BASE64.encode(bytes("engine.wasm.gz")), |name| {
        !NOT_FOR_PAGES.iter().any(|start| name.starts_with(start))
    })
}

/// In place of [`engine_script`], for a sheet with no boards.
pub fn wording_script() -> String {
    script("", |name| {
        ["web/board.txt", "web/practice.txt", "web/sheet.txt"].contains(&name)
    })
}

fn script(wasm: &str, is_wanted: impl Fn(&str) -> bool) -> String {
    let templates: BTreeMap<_, _> = builtin::texts_under("templates")
        .filter(|(name, _)| is_wanted(name))
        .collect();
    let engine = inert_json(&json!({ "wasm": wasm, "templates": templates }));
    format!("const NIM_ENGINE = {engine};\n")
}
