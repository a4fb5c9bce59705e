//! Users' text: decoding it, quoting it safely, and saying what was probably meant.

#[cfg(feature = "gradebook")]
pub mod encoding;
pub mod shell;
mod suggest;
pub mod toml_file;
pub mod version;
mod words;

pub use suggest::{closest, unknown};
pub use words::{has_word, words};

/// A user's text made safe to quote: one short line, with control characters spelt out.
pub fn excerpt(text: &str, most: usize) -> String {
    let mut shown = String::new();
    for (index, letter) in text.chars().enumerate() {
        if index == most {
            shown.push('…');
            break;
        }
        let reorders_text = matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if letter.is_control() || reorders_text {
            shown.extend(letter.escape_default());
        } else {
            shown.push(letter);
        }
    }
    shown
}

/// A teacher's paragraphs, made safe for a terminal.
pub fn printable(prose: &str) -> String {
    let safe = |line: &str| excerpt(&line.replace('\t', " "), usize::MAX);
    join(prose.lines().map(safe), "\n")
}

pub fn join<T: ToString>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    items
        .into_iter()
        .map(|item| item.to_string())
        .collect::<Vec<_>>()
        .join(separator)
}

/// What files and templates call a variant of an enum.
pub fn name_of(variant: impl serde::Serialize) -> String {
    let name = serde_json::json!(variant);
    name.as_str().unwrap_or_default().to_owned()
}
