//! Reshapes an expansion to suit the place where it lands.

use pulldown_cmark::{Options, Parser};

/// The same HTML on one line, where no list or quotation can cut it short.
pub fn on_one_line(html: &str) -> String {
    let mut line = String::with_capacity(html.len());
    let mut rest = html.trim();
    while !rest.is_empty() {
        let (length, newline) = match markup_length(rest) {
            Some(length) => (length, " "),
            // As a character reference, a line break still counts inside `<pre>`.
            None => {
                let next_tag = rest.bytes().skip(1).position(|byte| byte == b'<');
                (next_tag.map_or(rest.len(), |at| at + 1), "&#10;")
            }
        };
        line.push_str(&rest[..length].replace('\r', "").replace('\n', newline));
        rest = &rest[length..];
    }
    line
}

/// The length of the tag, comment, script or style sheet that `html` begins with.
pub fn markup_length(html: &str) -> Option<usize> {
    for (open, close) in [
        ("<!--", "-->"),
        ("<script", "</script>"),
        ("<style", "</style>"),
    ] {
        if html.starts_with(open) {
            return Some(html.find(close).map_or(html.len(), |at| at + close.len()));
        }
    }
    if !html
        .strip_prefix('<')?
        .starts_with(|next: char| next.is_ascii_alphabetic() || next == '/')
    {
        return None;
    }
    let mut quote = None;
    for (at, byte) in html.bytes().enumerate() {
        match (quote, byte) {
            (None, b'>') => return Some(at + 1),
            (None, b'"' | b'\'') => quote = Some(byte),
            (Some(open), _) if open == byte => quote = None,
            _ => {}
        }
    }
    Some(html.len())
}

/// Inline Markdown as HTML, for raw HTML blocks, in which mdBook reads no Markdown.
pub fn from_inline(markdown: &str, dialect: Options) -> String {
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, Parser::new_ext(markdown, dialect));
    let inner = html
        .strip_prefix("<p>")
        .and_then(|rest| rest.strip_suffix("</p>\n"));
    inner.unwrap_or(markdown).to_owned()
}
