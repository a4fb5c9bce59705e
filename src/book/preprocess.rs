//! Expands the directives of a whole book, under the `mdbook` program or in-process.

use std::collections::{BTreeSet, HashMap};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use mdbook_preprocessor::book::{Book, BookItem};
use mdbook_preprocessor::{MDBOOK_VERSION, Preprocessor, PreprocessorContext};
use pulldown_cmark::Options;

use super::expand::{Draft, Expander, Expansion, Page};
use super::origin::{Origin, Sources};
use super::pyodide::Python;
use super::renumber::Renumbering;
use super::settings::Settings;
use super::splice::syntax::{self, Directive};
use super::splice::{self, Scan};
use super::{assets, html_config, shown_relative, unindexed};
use crate::files::notices::warn;
use crate::files::{game_file, shown};
use crate::parallel::in_parallel;
use crate::text::{excerpt, join};

pub struct Directives(pub Settings, pub Python);

impl Preprocessor for Directives {
    fn name(&self) -> &str {
        "nim"
    }

    fn run(&self, context: &PreprocessorContext, mut book: Book) -> Result<Book> {
        self.0.warnings.iter().for_each(warn);
        let pass = Pass {
            expander: Expander::load(&self.0, self.1.clone())?,
            src: &context.root.join(&context.config.book.src),
            game_folders: vec![
                context.root.join(&context.config.book.src),
                context.root.clone(),
                self.0.exercises.clone(),
                self.0.exercises.join("games"),
                self.0.exercises.join("sets"),
                self.0.exercises.join("programs"),
            ],
            is_for_html: context.renderer == "html",
            dialect: splice::dialect(&html_config(&context.config)?),
        };
        let mut chapters = Vec::new();
        in_reading_order(&mut book.items, String::new(), &mut chapters);
        let titles = chapters
            .iter_mut()
            .map(|it| (&*it.page.path, &mut *it.title));
        let renumbering = Renumbering::of(titles.filter(|_| self.0.renumbers))?;
        (chapters.iter_mut()).for_each(|it| it.page.title.clone_from(it.title));
        let (mut problems, mut unlinked) = (Vec::new(), BTreeSet::new());
        for (expanded, chapter) in pass.expand_all(&chapters).into_iter().zip(chapters) {
            match (expanded, &renumbering) {
                (Ok(text), None) => *chapter.text = text,
                (Ok(text), Some(renumbering)) => {
                    let here = &chapter.page.path;
                    *chapter.text = renumbering.mend(here, &text, pass.dialect, &mut unlinked);
                }
                (Err(more), _) => problems.extend(more),
            }
        }
        if !unlinked.is_empty() {
            let pages = join(unlinked.iter().map(|it| shown(it)), ", ");
            warn(format_args!(
                "SUMMARY.md leaves out {pages}, so links there are plain text"
            ));
        }
        match &problems[..] {
            [] => Ok(book),
            [only] => bail!("{only}"),
            all => bail!(
                "{} directives need fixing\n\n{}",
                all.len(),
                all.join("\n\n")
            ),
        }
    }
}

struct Pass<'a> {
    expander: Expander,
    src: &'a Path,
    /// Where a game file is looked for, after the chapter's own folder.
    game_folders: Vec<PathBuf>,
    is_for_html: bool,
    dialect: Options,
}

struct Chapter<'a> {
    page: Page,
    /// Below the book's `src`.
    source: PathBuf,
    /// As the sidebar shows it.
    title: &'a mut String,
    text: &'a mut String,
}

/// A chapter whose directives have been found.
struct Scanned<'a> {
    chapter: &'a Chapter<'a>,
    file: PathBuf,
    origins: HashMap<usize, Origin>,
    scan: Scan<'a>,
}

/// A chapter's text, or what is wrong with it.
type Expanded = Result<String, Vec<String>>;

/// mdBook's own walk takes a chapter after its sections.
fn in_reading_order<'a>(
    items: &'a mut [BookItem],
    mut part: String,
    chapters: &mut Vec<Chapter<'a>>,
) {
    for item in items {
        if let BookItem::PartTitle(title) = item {
            part.clone_from(title);
        }
        let BookItem::Chapter(chapter) = item else {
            continue;
        };
        if let Some(path) = &chapter.path {
            chapters.push(Chapter {
                page: Page {
                    path: path.clone(),
                    title: chapter.name.clone(),
                    part: part.clone(),
                },
                source: chapter.source_path.as_ref().unwrap_or(path).clone(),
                title: &mut chapter.name,
                text: &mut chapter.content,
            });
        }
        in_reading_order(&mut chapter.sub_items, part.clone(), chapters);
    }
}

impl Pass<'_> {
    fn expand_all(&self, chapters: &[Chapter]) -> Vec<Expanded> {
        let scanned = in_parallel(chapters, |chapter| self.scan(chapter));
        // Directives are shared out, not chapters, since one chapter may hold half the work.
        let directives = scanned
            .iter()
            .flat_map(|own| own.scan.directives().map(move |it| (own, it)));
        let drafts = in_parallel(directives, |(own, directive)| self.draft(own, directive));
        let placed = Vec::from_iter(drafts.iter().flatten().filter_map(Draft::placed));
        let (mut drafts, mut passed) = (drafts.into_iter(), 0);
        let finished = scanned.iter().map(|own| {
            let drafts = drafts.by_ref().take(own.scan.directives().count());
            (
                own,
                self.expander
                    .finish(&own.chapter.page, drafts, &placed, &mut passed),
            )
        });
        in_parallel(finished, |(own, expansions)| self.splice(own, expansions))
    }

    fn scan<'a>(&self, chapter: &'a Chapter) -> Scanned<'a> {
        let file = self.src.join(&chapter.source);
        let origins = Sources::read(&file).origins(chapter.text);
        let was_escaped = |at| origins.get(&at).is_some_and(|origin| origin.is_escaped);
        Scanned {
            scan: Scan::of(chapter.text, self.dialect, was_escaped),
            chapter,
            file,
            origins,
        }
    }

    fn draft(
        &self,
        Scanned { chapter, file, .. }: &Scanned,
        directive: &Directive,
    ) -> Result<Draft> {
        let mut folders = vec![file.parent().unwrap_or(self.src)];
        folders.extend(self.game_folders.iter().map(PathBuf::as_path));
        game_file::looking_in(&folders, || self.expander.draft(&chapter.page, directive))
    }

    fn splice(&self, scanned: &Scanned, expansions: Vec<Result<Expansion>>) -> Expanded {
        let placed = |problem: &splice::Problem| {
            let place = match scanned.origins.get(&problem.at) {
                Some(origin) => origin.place.to_string(),
                None => format!(
                    "{} (as another preprocessor left it)",
                    shown_relative(&scanned.file)
                ),
            };
            let written = excerpt(syntax::as_written(scanned.chapter.text, problem.at), 120);
            format!("{place}: {}\n    {written}", problem.message)
        };
        match scanned.scan.splice(expansions) {
            Ok(text) if self.is_for_html => Ok(unindexed::fence(&text, self.dialect)),
            Ok(text) => Ok(text),
            Err(problems) => Err(problems.iter().map(placed).collect()),
        }
    }
}

/// mdBook's preprocessor protocol: a context and a book in, as JSON, and the book out.
pub fn answer_mdbook(mut input: impl Read, mut output: impl Write) -> Result<()> {
    let mut json = Vec::new();
    input
        .read_to_end(&mut json)
        .context("cannot read the book from mdBook")?;
    let (context, book): (PreprocessorContext, Book) =
        serde_json::from_slice(&json).with_context(|| {
            format!("the input is not a book from mdBook {MDBOOK_VERSION} or a like version")
        })?;

    let settings = Settings::read(&context.config, &context.root, &context.root)?;
    if context.renderer == "html" {
        assets::complaints(&context.root, &html_config(&context.config)?).for_each(warn);
    }
    let src = context.root.join(&context.config.book.src);
    let python = Python::under_mdbook(settings.pyodide.as_deref(), &src)?;
    let book = Directives(settings, python).run(&context, book)?;
    output
        .write_all(&serde_json::to_vec(&book)?)
        .and_then(|()| output.flush())
        .context("cannot hand the book back to mdBook")
}
