//! Keeps folded answers out of mdBook's search index, though not out of the page.
//!
//! The indexer skips only what lies inside `<script>` or `<style>`. So each answer is fenced with
//! tags that mdBook reads as a script and a browser does not: to a browser, the content of
//! `<noembed>` is hidden text, and stray end tags mean nothing.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag};

use super::splice::html::markup_length;

const CLASSES: [&str; 4] = ["nim-answer", "nim-notes", "nim-hint", "nim-solution"];

const OPEN: &str = "<noembed><script></noembed>";
/// `<col>`, which a browser ignores here, lets the line still begin a block of HTML.
const CLOSE: &str = "<col></script></noembed>";

/// A chapter's Markdown, with the content of each answer fenced.
pub fn fence(text: &str, dialect: Options) -> String {
    let mut fenced = String::with_capacity(text.len());
    let mut copied = 0;
    for content in answers(text, dialect) {
        fenced.extend([
            &text[copied..content.start],
            OPEN,
            &text[content.clone()],
            CLOSE,
        ]);
        copied = content.end;
    }
    fenced + &text[copied..]
}

/// A rendered page without the fences, which have done their work by then.
pub fn unfence(page: &str) -> String {
    page.replace(OPEN, "").replace(CLOSE, "")
}

/// The content of each outermost answer.
fn answers(text: &str, dialect: Options) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    // For each open `<details>`, where its content begins if it is to be fenced.
    let mut open: Vec<Option<usize>> = Vec::new();
    for span in block_tags(text, dialect) {
        let tag = text[span.clone()].to_ascii_lowercase();
        let mut words =
            tag.split(|letter: char| letter.is_whitespace() || "\"'=>".contains(letter));
        match words.next() {
            Some("<details") => {
                let is_outermost = open.iter().all(Option::is_none);
                let is_answer = words.any(|word| CLASSES.contains(&word));
                open.push((is_outermost && is_answer).then_some(span.end));
            }
            Some("</details") => found.extend(open.pop().flatten().map(|start| start..span.start)),
            _ => {}
        }
    }
    found
}

/// The tags in blocks of raw HTML, so none in code.
fn block_tags(text: &str, dialect: Options) -> Vec<Range<usize>> {
    let mut tags = Vec::new();
    for (event, block) in Parser::new_ext(text, dialect).into_offset_iter() {
        if event != Event::Start(Tag::HtmlBlock) {
            continue;
        }
        let mut at = block.start;
        while let Some(gap) = text[at..block.end].find('<') {
            let start = at + gap;
            at = start + markup_length(&text[start..block.end]).unwrap_or(1);
            tags.push(start..at);
        }
    }
    tags
}

#[cfg(test)]
mod tests {
    use super::*;

    fn marked(text: &str) -> String {
        let fenced = fence(text, Options::empty());
        assert_eq!(unfence(&fenced), text);
        fenced.replace(OPEN, "[").replace(CLOSE, "]")
    }

    #[test]
    fn only_the_outermost_answer_is_fenced() {
        assert_eq!(
            marked(
                "<details><DETAILS class='x nim-notes'>\n\n<details class=nim-answer>a</details>\n\n</details></details>"
            ),
            "<details><DETAILS class='x nim-notes'>[\n\n<details class=nim-answer>a</details>\n\n]</details></details>"
        );
    }

    #[test]
    fn code_comments_and_unclosed_answers_are_left_alone() {
        for text in [
            "```\n<details class=\"nim-answer\">a</details>\n```",
            "<!-- <details class=\"nim-answer\">a</details> -->",
            "<details class=\"nim-answers\">a < b</details>",
            "<details class=\"nim-answer\">a",
        ] {
            assert_eq!(marked(text), text);
        }
    }
}
