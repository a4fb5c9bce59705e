//! Where a chapter's code, prose and raw HTML lie, as mdBook's parser sees them.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::book::HtmlConfig;

/// The Markdown that mdBook reads under this configuration.
pub fn dialect(html: &HtmlConfig) -> Options {
    let mut options = Options::ENABLE_TABLES
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_HEADING_ATTRIBUTES;
    options.set(Options::ENABLE_SMART_PUNCTUATION, html.smart_punctuation);
    options.set(Options::ENABLE_DEFINITION_LIST, html.definition_lists);
    options.set(Options::ENABLE_GFM, html.admonitions);
    options
}

/// A block that holds no other: a paragraph, a heading, a table or a run of raw HTML.
pub struct Leaf {
    pub span: Range<usize>,
    pub is_html: bool,
    /// How many quotations surround it.
    pub quotes: usize,
}

#[derive(Default)]
pub struct Layout {
    /// Code and comments, in order.
    verbatim: Vec<Range<usize>>,
    leaves: Vec<Leaf>,
}

impl Layout {
    pub fn of(text: &str, dialect: Options) -> Self {
        let mut layout = Self::default();
        let mut quotes = 0;
        let mut in_leaf = false;
        for (event, span) in Parser::new_ext(text, dialect).into_offset_iter() {
            let is_html = matches!(event, Event::Start(Tag::HtmlBlock));
            match &event {
                Event::Start(Tag::CodeBlock(_)) | Event::Code(_) => {
                    layout.verbatim.push(span.clone())
                }
                Event::Start(Tag::HtmlBlock) | Event::InlineHtml(_) => {
                    layout.add_comments(text, &span)
                }
                Event::Start(Tag::BlockQuote(_)) => quotes += 1,
                Event::End(TagEnd::BlockQuote(_)) => quotes -= 1,
                _ => {}
            }
            // A tight list has no paragraph events, so a leaf is whatever lies between borders.
            let (ends_leaf, is_content) = match &event {
                Event::Start(tag) => (is_block(tag.to_end()), !is_container(tag.to_end())),
                Event::End(tag) => (is_block(*tag), !is_block(*tag)),
                Event::Rule => (true, false),
                _ => (false, true),
            };
            in_leaf &= !ends_leaf;
            if !is_content {
                continue;
            }
            match layout.leaves.last_mut().filter(|_| in_leaf) {
                Some(leaf) => {
                    leaf.span = leaf.span.start.min(span.start)..leaf.span.end.max(span.end)
                }
                None => layout.leaves.push(Leaf {
                    span,
                    is_html,
                    quotes,
                }),
            }
            in_leaf = true;
        }
        layout
    }

    fn add_comments(&mut self, text: &str, html: &Range<usize>) {
        let mut from = html.start;
        while let Some(found) = text[from..html.end].find("<!--") {
            let start = from + found;
            from = text[start..html.end]
                .find("-->")
                .map_or(html.end, |length| start + length);
            self.verbatim.push(start..from);
        }
    }

    pub fn is_verbatim(&self, at: usize) -> bool {
        let index = self.verbatim.partition_point(|span| span.end <= at);
        self.verbatim
            .get(index)
            .is_some_and(|span| span.contains(&at))
    }

    pub fn leaf(&self, at: usize) -> Option<&Leaf> {
        let index = self.leaves.partition_point(|leaf| leaf.span.end <= at);
        self.leaves
            .get(index)
            .filter(|leaf| leaf.span.contains(&at))
    }
}

fn is_container(tag: TagEnd) -> bool {
    use TagEnd::*;
    matches!(
        tag,
        BlockQuote(_)
            | List(_)
            | Item
            | FootnoteDefinition
            | DefinitionList
            | DefinitionListDefinition
    )
}

fn is_block(tag: TagEnd) -> bool {
    use TagEnd::*;
    is_container(tag)
        || matches!(
            tag,
            Paragraph | Heading(_) | CodeBlock | HtmlBlock | Table | DefinitionListTitle
        )
}

impl Leaf {
    /// What a further line must begin with to stay in this leaf's lists, quotations and footnote.
    pub fn margin(&self, text: &str) -> String {
        let before = &text[..self.span.start];
        let mut markers = &before[before.rfind('\n').map_or(0, |at| at + 1)..];
        let mut margin = String::new();
        while let Some(marker) = markers.chars().next() {
            markers = &markers[marker.len_utf8()..];
            match marker {
                '>' if !markers.starts_with([' ', '\t']) => margin.push_str("> "),
                '>' | '\t' => margin.push(marker),
                // A footnote's body is indented by four, however long its label.
                '[' => {
                    markers = markers
                        .split_once("]:")
                        .map_or("", |(_, rest)| rest.trim_start());
                    margin.push_str("    ");
                }
                _ => margin.push(' '),
            }
        }
        margin
    }
}
