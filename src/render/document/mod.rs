//! An explanation, worded once and shown in a terminal or a page.
//!
//! Templates write plain paragraphs, with `**bold**` and `` `code` ``. A line that starts with
//! `$ ` is a formula, one with `- ` is a list item, and `figure(…)` places a figure.

use serde::Serialize;
use serde_json::{Value, json};

use super::Templates;
use super::filters::figure_file;
use crate::error::Result;

/// A control character, which no quoted text can hold, so only `figure(…)` can start a figure.
pub const FIGURE_MARK: char = '\u{1}';

#[cfg(feature = "sheets")]
mod export;

#[derive(Clone, Debug, Default)]
pub struct Document {
    /// Each step is a paragraph with the formulas, lists and figures that follow it.
    steps: Vec<Vec<Block>>,
}

#[derive(Clone, Debug)]
enum Block {
    Paragraph(String),
    Formula(String),
    List(Vec<String>),
    Figure(String, Value),
}

/// A stretch of a paragraph or a formula, and the HTML or MathML element that it belongs in.
#[derive(Serialize)]
struct Piece<'a> {
    tag: &'static str,
    text: &'a str,
}

impl Document {
    pub fn parse(source: &str) -> Self {
        let mut steps: Vec<Vec<Block>> = Vec::new();
        // Plain text straight after a paragraph or a list item carries it on.
        let mut is_open = false;
        for line in source.lines().map(str::trim) {
            let was_open = std::mem::take(&mut is_open);
            if line.is_empty() {
                continue;
            }
            let block = Block::parse(line);
            is_open = matches!(block, Block::Paragraph(_) | Block::List(_));
            let starts_step = matches!(block, Block::Paragraph(_)) && !was_open;
            let Some(step) = steps.last_mut().filter(|_| !starts_step) else {
                steps.push(vec![block]);
                continue;
            };
            match (step.last_mut(), block) {
                (Some(Block::Paragraph(text)), Block::Paragraph(more)) => {
                    *text += &format!(" {more}")
                }
                (Some(Block::List(items)), Block::Paragraph(more)) => {
                    items
                        .last_mut()
                        .into_iter()
                        .for_each(|text| *text += &format!(" {more}"));
                }
                (Some(Block::List(items)), Block::List(more)) => items.extend(more),
                (_, block) => step.push(block),
            }
        }
        Self { steps }
    }

    /// A teacher's paragraphs, which can hold no figure and no control character.
    pub fn of_own_words(text: &str) -> Self {
        Self::parse(&crate::text::printable(text))
    }

    /// Its paragraphs, formulas and items, as the template wrote them.
    pub fn lines(&self) -> impl Iterator<Item = &String> {
        self.steps.iter().flatten().flat_map(|block| match block {
            Block::Paragraph(text) | Block::Formula(text) => std::slice::from_ref(text),
            Block::List(items) => items,
            Block::Figure(..) => &[],
        })
    }

    pub fn append(&mut self, more: Self) {
        self.steps.extend(more.steps);
    }

    pub fn html(&self, templates: &Templates) -> Result<String> {
        Ok(self.html_steps(templates)?.concat())
    }

    /// Each step as markup, in which all text is escaped.
    pub fn html_steps(&self, templates: &Templates) -> Result<Vec<String>> {
        let html = |block: &Block| match block {
            Block::Paragraph(text) => templates.html(
                "page/prose.html#paragraph",
                &json!({ "pieces": spans(text) }),
            ),
            Block::Formula(text) => templates.html(
                "page/prose.html#formula",
                &json!({ "pieces": symbols(text) }),
            ),
            Block::List(items) => {
                let items: Vec<_> = items.iter().map(|item| spans(item)).collect();
                templates.html("page/prose.html#list", &json!({ "items": items }))
            }
            Block::Figure(name, data) => drawn_in_html(name, data, templates),
        };
        let step = |blocks: &Vec<Block>| {
            let parts = blocks.iter().map(html).collect::<Result<Vec<_>>>()?;
            Ok(parts.join("\n"))
        };
        self.steps.iter().map(step).collect()
    }

    /// Each step as text for a terminal, with the codes for bold and colour.
    #[cfg(any(feature = "sheets", feature = "programs"))]
    pub fn styled_steps(&self, templates: &Templates) -> Result<Vec<String>> {
        const WIDTH: usize = 78;
        let fill = |text: &str, first: &'static str, later: &'static str| {
            let options = textwrap::Options::new(WIDTH)
                .initial_indent(first)
                .subsequent_indent(later);
            let options = options
                .break_words(false)
                .word_splitter(textwrap::WordSplitter::NoHyphenation);
            let styled = |Piece { tag, text }| match tag {
                "strong" => super::filters::paint(text, "bold"),
                "code" => format!("`{text}`"),
                _ => text.to_owned(),
            };
            textwrap::fill(
                &spans(text).into_iter().map(styled).collect::<String>(),
                options,
            )
        };
        let text = |block: &Block| match block {
            Block::Paragraph(text) => Ok(fill(text, "", "")),
            Block::Formula(text) => Ok(fill(text, "    ", "      ")),
            Block::List(items) => Ok(crate::text::join(
                items.iter().map(|item| fill(item, "  - ", "    ")),
                "\n",
            )),
            Block::Figure(name, data) => {
                let lines = drawn_in_text(name, data, templates)?.into_iter();
                Ok(crate::text::join(
                    lines.map(|line| format!("    {line}")),
                    "\n",
                ))
            }
        };
        let step = |blocks: &Vec<Block>| {
            let mut parts = blocks.iter().map(text).collect::<Result<Vec<_>>>()?;
            parts.retain(|part| !part.is_empty());
            Ok(parts.join("\n\n"))
        };
        self.steps.iter().map(step).collect()
    }

    #[cfg(any(feature = "sheets", feature = "programs"))]
    pub fn text(&self, templates: &Templates) -> Result<String> {
        Ok(anstream::adapter::strip_str(&self.styled_steps(templates)?.join("\n\n")).to_string())
    }
}

impl Block {
    fn parse(line: &str) -> Self {
        let figure = line.strip_prefix(FIGURE_MARK).and_then(|figure| {
            let (name, data) = figure.split_once(' ')?;
            Some(Self::Figure(
                name.to_owned(),
                serde_json::from_str(data).ok()?,
            ))
        });
        figure
            .or_else(|| Some(Self::Formula(line.strip_prefix("$ ")?.to_owned())))
            .or_else(|| Some(Self::List(vec![line.strip_prefix("- ")?.to_owned()])))
            .unwrap_or_else(|| Self::Paragraph(line.to_owned()))
    }
}

fn drawn_in_html(name: &str, data: &Value, templates: &Templates) -> Result<String> {
    let file = figure_file(&templates.environment, name, "html", data);
    templates.html(&file, data)
}

#[cfg(any(feature = "sheets", feature = "programs"))]
fn drawn_in_text(name: &str, data: &Value, templates: &Templates) -> Result<Vec<String>> {
    let file = figure_file(&templates.environment, name, "txt", data);
    let drawing = templates.render(&file, data)?;
    let lines = drawing.lines().map(|line| line.trim_end().to_owned());
    Ok(lines.filter(|line| !line.is_empty()).collect())
}

fn spans(text: &str) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    for (part, is_code) in text.split('`').zip([false, true].into_iter().cycle()) {
        if is_code {
            pieces.push(Piece {
                tag: "code",
                text: part,
            });
        } else {
            let tags = ["", "strong"].into_iter().cycle();
            pieces.extend(
                part.split("**")
                    .zip(tags)
                    .flat_map(|(text, tag)| with_italics(tag, text)),
            );
        }
    }
    pieces
}

/// Only a word such as `*n*` is set in italics, so that a product such as `a*b*c` stays as it is.
fn with_italics<'a>(tag: &'static str, mut text: &'a str) -> Vec<Piece<'a>> {
    let italic = |text: &'a str| {
        text.match_indices('*').find_map(|(at, _)| {
            let (before, (word, after)) = (&text[..at], text[at + 1..].split_once('*')?);
            let stands_apart = !before.ends_with(|it: char| it.is_ascii_alphabetic())
                && !after.starts_with(|it: char| it.is_ascii_alphanumeric());
            (stands_apart && !word.is_empty() && word.chars().all(char::is_alphabetic))
                .then_some((before, word, after))
        })
    };
    let mut pieces = Vec::new();
    while let Some((before, word, after)) = italic(text) {
        pieces.extend([
            Piece { tag, text: before },
            Piece {
                tag: "em",
                text: word,
            },
        ]);
        text = after;
    }
    pieces.push(Piece { tag, text });
    pieces
}

/// A formula's symbols stand apart, so each word of it is one MathML token.
fn symbols(formula: &str) -> Vec<Piece<'_>> {
    let tag = |word: &str| {
        if word.starts_with(|first: char| first.is_ascii_digit()) {
            "mn"
        } else {
            "mo"
        }
    };
    formula
        .split_whitespace()
        .map(|text| Piece {
            tag: tag(text),
            text,
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::builtin::templates_with;

    #[test]
    fn a_list_item_may_wrap() {
        let text = Document::parse("One\ntwo:\n- three\n  four\n- five\n\nSix.");
        let templates = templates_with(crate::render::Sources::new());
        assert_eq!(
            text.text(&templates).unwrap(),
            "One two:\n\n  - three four\n  - five\n\nSix."
        );
    }
}
