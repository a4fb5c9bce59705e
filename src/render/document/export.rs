//! A document for other programs: Typst, and a learning platform's quiz.

use serde_json::{Value, json};

use super::{Block, Document, drawn_in_html, drawn_in_text, spans};
use crate::error::Result;
use crate::render::Templates;

/// Each SVG picture in the markup, as a file of its own, with its width.
fn pictures(markup: &str) -> Vec<Value> {
    let picture = |opened: &str| {
        let (inside, _) = opened.split_once("</svg>")?;
        let (_, width) = inside.split_once(" width=\"")?;
        let width: f64 = width.split('"').next()?.parse().ok()?;
        let svg = format!("<svg xmlns=\"http://www.w3.org/2000/svg\"{inside}</svg>");
        Some(json!({ "svg": svg, "width": width }))
    };
    markup.split("<svg").skip(1).filter_map(picture).collect()
}

impl Document {
    /// The blocks as data. A figure is a picture, or one for each game of a sum, or else text.
    pub fn blocks(&self, templates: &Templates) -> Result<Value> {
        let data = |block: &Block| {
            Ok(match block {
                Block::Paragraph(text) => json!({ "paragraph": spans(text) }),
                Block::Formula(text) => json!({ "formula": text }),
                Block::List(items) => {
                    json!({ "list": items.iter().map(|item| spans(item)).collect::<Vec<_>>() })
                }
                Block::Figure(name, data) => {
                    let markup = drawn_in_html(name, data, templates)?;
                    let mut pictures = pictures(&markup);
                    if data["parts"].as_array().map(Vec::len) == Some(pictures.len()) {
                        json!({ "games": pictures })
                    } else if markup.starts_with("<svg") && pictures.len() == 1 {
                        pictures.remove(0)
                    } else {
                        json!({ "text": drawn_in_text(name, data, templates)?.join("\n") })
                    }
                }
            })
        };
        self.steps.iter().flatten().map(data).collect()
    }

    /// HTML with no SVG or MathML, which the platforms strip out.
    pub fn plain_html(&self, templates: &Templates) -> Result<String> {
        let plain = |block: &Block| {
            Ok(match block {
                Block::Formula(text) => Block::Paragraph(text.clone()),
                Block::Figure(name, data) => Block::Figure(
                    "lines".into(),
                    json!({ "lines": drawn_in_text(name, data, templates)? }),
                ),
                other => other.clone(),
            })
        };
        let blocks = self.steps.iter().flatten().map(plain);
        let steps = vec![blocks.collect::<Result<_>>()?];
        Self { steps }.html(templates)
    }
}
