//! `mdbook-nim install`: sets a book up for the stock `mdbook` program.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};
use toml_edit::{Array, DocumentMut, Item, Table, TableLike, Value};

use super::assets;
use super::{Config, files, shown_relative};
use crate::files::write_whole;

/// Returns the files that it had to write, relative to `root`.
pub fn install(root: &Path) -> Result<Vec<String>> {
    let path = root.join("book.toml");
    if !path.is_file() {
        let advice = if root.join("book/book.toml").is_file() {
            format!(
                "did you mean `mdbook-nim install {}`?",
                shown_relative(&root.join("book"))
            )
        } else {
            "name the folder of a book, or start one with `mdbook init`".to_owned()
        };
        bail!("there is no {}; {advice}", shown_relative(&path));
    }
    let before = fs::read_to_string(&path)
        .with_context(|| format!("cannot read {}", shown_relative(&path)))?;
    let after = configured(&before).with_context(|| shown_relative(&path))?;

    let mut written = Vec::new();
    // mdBook would put a listed script in every page, but only copies what lies in `src`.
    let src = after
        .parse::<Config>()
        .map_or("src".into(), |it| it.book.src);
    let on_demand = assets::for_the_desk()
        .into_iter()
        .chain(assets::for_the_lab())
        .map(|(name, content)| (format!("{}/{name}", src.display()), content));
    for (asset, content) in assets::all().chain(on_demand) {
        let file = root.join(&asset);
        if !fs::read(&file).is_ok_and(|installed| assets::is_current(&installed, content)) {
            files::write(&file, content)?;
            written.push(asset);
        }
    }
    if after != before {
        write_whole(&path, after.as_bytes())?;
        written.push("book.toml".to_owned());
    }
    Ok(written)
}

fn configured(original: &str) -> Result<String> {
    let mut document: DocumentMut = original.parse()?;
    let untouched = document.to_string();

    // HTML is mdBook's default only while no output is named, and adding it beside another
    // output would move that one's files.
    let outputs = document.get("output").and_then(Item::as_table_like);
    let makes_html =
        outputs.is_none_or(|outputs| outputs.is_empty() || outputs.contains_key("html"));

    let nim = table(table(document.as_table_mut(), "preprocessor")?, "nim")?;
    add(nim, "after", "links", |entry| entry == "links")?;
    for (asset, _) in assets::all().filter(|_| makes_html) {
        let html = table(table(document.as_table_mut(), "output")?, "html")?;
        let is_same = |entry: &str| assets::names(Path::new(entry), &asset);
        add(html, assets::key_for(&asset), &asset, is_same)?;
    }

    let edited = document.to_string();
    if edited == untouched {
        return Ok(original.to_owned());
    }
    let newline = if original.contains("\r\n") {
        "\r\n"
    } else {
        "\n"
    };
    Ok(edited.replace("\r\n", "\n").replace('\n', newline))
}

fn table<'a>(parent: &'a mut dyn TableLike, key: &str) -> Result<&'a mut dyn TableLike> {
    if !parent.contains_key(key) {
        let mut table = Table::new();
        table.set_implicit(true);
        parent.insert(key, Item::Table(table));
    }
    let table = parent.get_mut(key).and_then(Item::as_table_like_mut);
    table.with_context(|| format!("`{key}` must be a table"))
}

fn add(
    table: &mut dyn TableLike,
    key: &str,
    entry: &str,
    is_same: impl Fn(&str) -> bool,
) -> Result<()> {
    let list = table
        .entry(key)
        .or_insert(Item::Value(Value::Array(Array::new())));
    let list = list
        .as_array_mut()
        .with_context(|| format!("`{key}` must be a list, as in {key} = [\"{entry}\"]"))?;
    if !list.iter().filter_map(Value::as_str).any(is_same) {
        // First, so that the author's own styles come later and win.
        let own = |value: &Value| value.as_str().is_some_and(assets::is_ours);
        let index = list.iter().take_while(|value| own(value)).count();
        if let Some(next) = list
            .get_mut(index)
            .filter(|next| next.decor().prefix().and_then(|space| space.as_str()) == Some(""))
        {
            next.decor_mut().set_prefix(" ");
        }
        list.insert_formatted(index, entry.into());
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::book::{Config, html_config};

    #[test]
    fn configures_every_style_of_toml_once() {
        for original in [
            "",
            "\u{feff}[book]\r\ntitle = 'A' # mine\r\n",
            "output.html.additional-css = ['a.css']",
            "preprocessor = { other = {} }\noutput = { html = {} }\n",
            "[output.html.fold]\nenable = true\n[preprocessor.nim]\nafter = ['index']\n",
            "[output.html]\nadditional-css = [\n  'a.css', # mine\n]\n",
        ] {
            let edited = configured(original).unwrap();
            let config: Config = edited.parse().unwrap();
            let after: Vec<String> = config.get("preprocessor.nim.after").unwrap().unwrap();
            assert_eq!(after[0], "links", "{edited}");
            assert!(assets::is_listed(
                &html_config(&config).unwrap(),
                "mdbook-nim/nim.css"
            ));
            assert_eq!(edited.contains("# mine"), original.contains("# mine"));
            assert_eq!(
                edited.contains("[preprocessor.nim]\r\n"),
                original.contains('\r')
            );
            assert_eq!(configured(&edited).unwrap(), edited);
        }
    }

    #[test]
    fn adds_no_html_output_beside_another() {
        assert!(!configured("[output.markdown]\n").unwrap().contains("html"));
    }
}
