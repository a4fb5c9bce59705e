//! Keeps a copy of the course whole when a teacher drops or moves lessons in `SUMMARY.md`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};

use anyhow::Result;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use regex::{Captures, regex};

use crate::files::builtin;

pub struct Renumbering {
    pages: BTreeSet<PathBuf>,
    /// What a lesson is now called in a sentence: its new number or, if it was dropped, its title.
    by_page: BTreeMap<PathBuf, String>,
    by_old_number: BTreeMap<String, String>,
}

impl Renumbering {
    /// Renumbers the chapters' titles. `None` for another book, or for a course with nothing to mend.
    pub fn of<'a>(
        chapters: impl Iterator<Item = (&'a Path, &'a mut String)>,
    ) -> Result<Option<Self>> {
        let mut chapters = Vec::from_iter(chapters);
        let mut book = BTreeMap::from_iter(builtin::book()?);
        let summary = book.remove(Path::new("book/src/SUMMARY.md"));
        let summary = String::from_utf8(summary.unwrap_or_default())?;
        let entry = regex!(r"\[(?:(\d+)\. )?(.*)\]\((.*)\)");
        let ours = Vec::from_iter(entry.captures_iter(&summary));
        let is_our_lesson = |(page, title): &(&Path, &mut String)| {
            let is_it = |it: &Captures| it.get(1).is_some() && Path::new(&it[3]) == *page;
            numbered(title).is_some() && ours.iter().any(is_it)
        };
        if !chapters.iter().any(is_our_lesson) {
            return Ok(None);
        }
        let mut renumbering = Self {
            pages: chapters.iter().map(|(page, _)| page.into()).collect(),
            by_page: BTreeMap::new(),
            by_old_number: BTreeMap::new(),
        };
        let (mut count, mut has_moved) = (0, false);
        for (page, title) in &mut chapters {
            if let Some((old, name)) = numbered(title) {
                count += 1;
                has_moved |= old != count.to_string();
                renumbering.call(page, old, count.to_string());
                **title = format!("{count}. {name}");
            }
        }
        let mut has_dropped = false;
        for entry in &ours {
            let page = Path::new(&entry[3]);
            if !renumbering.pages.contains(page) {
                has_dropped = true;
                let old = entry.get(1).map_or("", |it| it.as_str());
                renumbering.call(page, old, format!("“{}”", &entry[2]));
            }
        }
        Ok((has_moved || has_dropped).then_some(renumbering))
    }

    fn call(&mut self, page: &Path, old_number: &str, name: String) {
        self.by_page.insert(page.into(), name.clone());
        (self.by_old_number.entry(old_number.to_owned())).or_insert(name);
    }

    /// The text of the chapter at `here`. Pages whose links became plain text are added to `unlinked`.
    pub fn mend(
        &self,
        here: &Path,
        text: &str,
        dialect: Options,
        unlinked: &mut BTreeSet<PathBuf>,
    ) -> String {
        let (mut mended, mut done) = (String::new(), 0);
        let mut events = Parser::new_ext(text, dialect).into_offset_iter();
        while let Some((event, span)) = events.next() {
            let Event::Start(Tag::Link { dest_url, .. }) = event else {
                continue;
            };
            let inside = events
                .by_ref()
                .take_while(|(it, _)| *it != Event::End(TagEnd::Link));
            let spans = inside.map(|(_, span)| span);
            let label = spans.reduce(|one, next| one.start..one.end.max(next.end));
            let (Some(label), Some(page)) = (label, page_at(here, &dest_url)) else {
                continue;
            };
            mended += &self.mentions_in(&text[done..span.start]);
            let words = self.label_for(&page, &text[label.clone()]);
            if self.pages.contains(&page) {
                mended += &[
                    &text[span.start..label.start],
                    &words,
                    &text[label.end..span.end],
                ]
                .concat();
            } else {
                mended += &words;
                unlinked.insert(page);
            }
            done = span.end;
        }
        mended + &self.mentions_in(&text[done..])
    }

    fn label_for(&self, page: &Path, label: &str) -> String {
        let Some(name) = self.by_page.get(page) else {
            return self.mentions_in(label);
        };
        match numbered(label) {
            Some((_, title)) if !self.pages.contains(page) => title.to_owned(),
            _ => {
                let renamed = |it: &Captures| regex!(r"\d+").replace(&it[0], name).into_owned();
                // The text of a link such as `5`, `5. Many heaps` or `Lesson 5`.
                let naming = regex!(r"^\d+(?:$|[.,] )|[Ll]esson\s\d+\b");
                naming.replace(label, renamed).into_owned()
            }
        }
    }

    fn mentions_in(&self, text: &str) -> String {
        let name = |old: &Captures| {
            self.by_old_number
                .get(&old[0])
                .map_or(&old[0], |it| it)
                .to_owned()
        };
        let renamed = |it: &Captures| regex!(r"\d+").replace_all(&it[0], name).into_owned();
        let mention = regex!(r"\b[Ll]esson\s\d+\b|\b[Ll]essons\s\d+((,|,? and| to| or)\s\d+)*\b");
        mention.replace_all(text, renamed).into_owned()
    }
}

/// The number and the name in a title such as `5. Many heaps`.
pub fn numbered(title: &str) -> Option<(&str, &str)> {
    (title.split_once(". ")).filter(|(number, _)| number.parse::<u16>().is_ok())
}

/// The chapter that a link leads to, if it is a link to one.
fn page_at(here: &Path, address: &str) -> Option<PathBuf> {
    let file = address.split(['#', '?']).next()?;
    if !file.ends_with(".md") || file.contains(':') {
        return None;
    }
    let file = percent_encoding::percent_decode_str(file).decode_utf8_lossy();
    let mut page = here.parent()?.to_owned();
    for part in Path::new(&*file).components() {
        match part {
            Component::Normal(name) => page.push(name),
            Component::ParentDir if page.pop() => {}
            Component::CurDir => {}
            _ => return None,
        }
    }
    Some(page)
}
