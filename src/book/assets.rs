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

/// How a page comes to load an asset.
#[derive(Clone, Copy, PartialEq)]
pub enum Registry {
    Styles,
    Scripts,
}

impl Registry {
    /// For one of [`all`].
    pub fn of(asset: &str) -> Self {
        match asset.ends_with(".css") {
            true => Self::Styles,
            false => Self::Scripts,
        }
    }

    /// Its key in `[output.html]`.
    pub fn key(self) -> &'static str {
        match self {
            Self::Styles => "additional-css",
            Self::Scripts => "additional-js",
        }
    }

    pub fn entries(self, html: &HtmlConfig) -> &[PathBuf] {
        match self {
            Self::Styles => &html.additional_css,
            Self::Scripts => &html.additional_js,
        }
    }

    pub fn lists(self, html: &HtmlConfig, asset: &str) -> bool {
        self.entries(html).iter().any(|entry| names(entry, asset))
    }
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
        let fault = match (fs::read(root.join(&asset)), Registry::of(&asset)) {
            (Err(_), _) => "is missing".to_owned(),
            (Ok(installed), _) if !is_current(&installed, content) => "is outdated".to_owned(),
            (_, list) if !list.lists(html, &asset) => format!("is not in `{}`", list.key()),
            _ => return None,
        };
        Some(format!(
            "{asset} {fault}; run `mdbook-nim install` in the book's folder"
        ))
    })
}
