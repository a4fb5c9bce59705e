//! The styles and scripts that expanded directives rely on.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::sync::LazyLock;

use data_encoding::BASE64;

use super::HtmlConfig;
use crate::files::{builtin, web};

/// Where the assets go, below a book's root and in its site.
const FOLDER: &str = "mdbook-nim";
const STYLES: &str = "additional-css";
const SCRIPTS: &str = "additional-js";

/// Each asset's path below the book's root, and its content, in the order that pages load them.
pub fn all() -> impl Iterator<Item = (String, &'static [u8])> {
    static ENGINE: LazyLock<String> = LazyLock::new(web::engine_script);
    [
        ("nim.css", include_str!("../web/dist/nim.css")),
        ("engine.js", ENGINE.as_str()),
        ("nim.js", include_str!("../web/dist/nim.js")),
    ]
    .into_iter()
    .map(|(name, text)| (format!("{FOLDER}/{name}"), text.as_bytes()))
}

/// Files of the site that a page loads only when it needs them, by their paths there.
pub fn for_the_desk() -> [(String, &'static [u8]); 3] {
    static ENGINE: LazyLock<String> = LazyLock::new(desk_engine);
    [
        ("desk.css", include_str!("../web/dist/desk.css")),
        ("desk.js", include_str!("../web/dist/desk.js")),
        ("desk-engine.js", ENGINE.as_str()),
    ]
    .map(|(name, text)| (format!("{FOLDER}/{name}"), text.as_bytes()))
}

/// The lab's editor, which a page loads only when a lab comes near the screen.
pub fn for_the_lab() -> [(String, &'static [u8]); 1] {
    let editor = include_str!("../web/dist/editor.js");
    [(format!("{FOLDER}/editor.js"), editor.as_bytes())]
}

fn desk_engine() -> String {
    let is_needed = |name: &str| {
        (name.starts_with("templates/") || name.starts_with("exercises/"))
            && !name.starts_with("exercises/sets/")
    };
    let mut files: BTreeMap<_, _> = builtin::files()
        .filter(|(name, _)| is_needed(name))
        .map(|(name, bytes)| (name, String::from_utf8_lossy(bytes)))
        .collect();
    files.insert("web/sheet.js", web::text("sheet.js").into());
    files.insert("web/sheet.css", web::text("sheet.css").into());
    let wasm = BASE64.encode(include_bytes!("../web/dist/desk.wasm.gz"));
    let engine = serde_json::json!({ "wasm": wasm, "files": files });
    format!("const NIM_DESK_ENGINE = {engine};\n")
}

/// The key in `[output.html]` that makes pages load one of [`all`].
pub fn key_for(asset: &str) -> &'static str {
    match asset.ends_with(".css") {
        true => STYLES,
        false => SCRIPTS,
    }
}

/// The two keys, each with its entries.
pub fn lists(html: &HtmlConfig) -> [(&'static str, &[PathBuf]); 2] {
    [
        (STYLES, &html.additional_css),
        (SCRIPTS, &html.additional_js),
    ]
}

pub fn is_listed(html: &HtmlConfig, asset: &str) -> bool {
    (lists(html).iter())
        .any(|(key, entries)| *key == key_for(asset) && entries.iter().any(|it| names(it, asset)))
}

/// Whether an entry of `book.toml` means this asset, with or without a leading `./`.
pub fn names(entry: &Path, asset: &str) -> bool {
    entry
        .components()
        .filter(|part| *part != Component::CurDir)
        .eq(Path::new(asset).components())
}

/// Whether an entry of `book.toml` means any of [`all`].
pub fn is_ours(entry: impl AsRef<Path>) -> bool {
    all().any(|(asset, _)| names(entry.as_ref(), &asset))
}

/// Git may have changed the line endings of an installed file, which does not make it outdated.
pub fn is_current(installed: &[u8], content: &[u8]) -> bool {
    let is_kept = |byte: &&u8| **byte != b'\r';
    installed
        .iter()
        .filter(is_kept)
        .eq(content.iter().filter(is_kept))
}

/// What is wrong with the assets installed in a book.
pub fn complaints(root: &Path, html: &HtmlConfig) -> impl Iterator<Item = String> {
    all().filter_map(move |(asset, content)| {
        let fault = match fs::read(root.join(&asset)) {
            Err(_) => "is missing".to_owned(),
            Ok(installed) if !is_current(&installed, content) => "is outdated".to_owned(),
            _ if !is_listed(html, &asset) => format!("is not in `{}`", key_for(&asset)),
            _ => return None,
        };
        Some(format!(
            "{asset} {fault}; run `mdbook-nim install` in the book's folder"
        ))
    })
}
