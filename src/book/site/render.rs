//! Runs mdBook in-process.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use mdbook_driver::MDBook;
use mdbook_html::HtmlHandlebars;
use mdbook_renderer::{RenderContext, Renderer};

use super::course::{self, Folders};
use super::{Options, Site, log};
use crate::book::assets;
use crate::book::preprocess::Directives;
use crate::book::pyodide::{self, Python};
use crate::book::{Config, files, html_config, shown_relative, unindexed};
use crate::files::{list, list_where, resolved, shown, slashed, stays_inside};
use crate::parallel::in_parallel;

/// Writes nothing outside `scratch`.
pub fn render(folders: &Folders, scratch: &Path, options: &Options) -> Result<Site> {
    let mut config = folders.config()?;
    if options.is_served {
        config.set("output.html.site-url", "/")?;
    }
    let settings = folders.settings(&config)?;
    let (python, python_files) = match options.pyodide.as_ref().or(settings.pyodide.as_ref()) {
        Some(folder) => pyodide::copy(folder, !options.is_served)?,
        None => (Python::public(), Vec::new()),
    };
    refuse_stray_links(&folders.root.join(&config.book.src))?;
    let (stage, out) = (scratch.join("stage"), scratch.join("site"));
    let staged_config = stage_root(&folders.root, &config, &stage)?;

    let (book, _) = log::capture(|| MDBook::load_with_config(&folders.root, config));
    let mut book =
        book.with_context(|| format!("cannot load the book in {}", shown_relative(&folders.root)))?;
    book.with_preprocessor(Directives(settings, python));
    let (outcome, logged) = log::capture(|| {
        let renderer = HtmlHandlebars::new();
        let (chapters, preprocessed) = book.preprocess_book(&renderer)?;
        let mut context = RenderContext::new(stage, chapters, staged_config, &out);
        context.chapter_titles = preprocessed.chapter_titles.into_inner();
        renderer.render(&context)
    });
    if !logged.is_empty() {
        let mut errors = with_places(logged, &book);
        errors.extend(outcome.err().map(|error| format!("{error:#}")));
        bail!("{}", errors.join("\n\n"));
    }
    outcome?;

    let entry = |file: PathBuf| {
        let (name, mut content) = (slashed(&file), files::read(&out.join(&file))?);
        if let (true, Ok(page)) = (name.ends_with(".html"), str::from_utf8(&content)) {
            content = unindexed::unfence(page).into_bytes();
        }
        Ok((name, content))
    };
    let pages = in_parallel(list(&out)?, entry).into_iter();
    let mut site: Site = pages
        .chain(python_files.into_iter().map(Ok))
        .collect::<Result<_>>()?;
    let uses = |mark: &str| {
        (site.iter()).any(|(name, page)| {
            name.ends_with(".html") && str::from_utf8(page).is_ok_and(|it| it.contains(mark))
        })
    };
    // The desk's engine grades a lab's console game, and the homework page makes a lab of its own.
    let needs_desk = uses("<script class=\"nim-desk-setup\"") || uses("&quot;desk_exercise&quot;");
    let needs_editor = needs_desk || uses("class=\"nim-lab\"") || uses("class=\"nim-code-step\"");
    if needs_editor {
        site.extend(assets::for_the_lab().map(|(name, content)| (name, content.to_vec())));
    }
    if needs_desk {
        site.extend(assets::for_the_desk().map(|(name, content)| (name, content.to_vec())));
    }
    Ok(site)
}

/// mdBook copies whatever a link leads to into the site, and follows a loop of links for ever.
/// A chapter may be a link, since it is published only if the summary names it.
fn refuse_stray_links(src: &Path) -> Result<()> {
    let mut links = Vec::new();
    // A missing folder is mdBook's to report.
    if src.is_dir() {
        list_where(src, |name| {
            let is_link = src.join(name).is_symlink();
            links.extend(is_link.then(|| src.join(name)));
            !is_link
        })?;
    }
    for link in links {
        let is_chapter = link.extension().is_some_and(|own| own == "md");
        let stays = is_chapter || resolved(&link).starts_with(resolved(src));
        ensure!(
            stays && !link.is_dir(),
            "{} is a link to a folder, or to a file outside {}; put a copy in its place",
            shown(&link),
            shown_relative(src)
        );
    }
    Ok(())
}

/// mdBook takes styles and scripts only from below the book's root, where we must not write.
/// So it renders from a stand-in root that holds ours and the author's.
fn stage_root(root: &Path, original: &Config, stage: &Path) -> Result<Config> {
    let mut config = original.clone();
    let html = html_config(original)?;
    let copy = |file: &Path| files::write(&stage.join(file), &files::read(&root.join(file))?);

    let src = &original.book.src;
    if html.edit_url_template.is_some() && stays_inside(src) {
        // The edit links spell out this path, so it has to stay as it is.
        list(&root.join(src))?
            .iter()
            .try_for_each(|file| copy(&src.join(file)))?;
    } else {
        config.book.src = root.join(src);
    }
    if html.theme.is_some() || html.theme_dir(root).is_dir() {
        config.set("output.html.theme", html.theme_dir(root))?;
    }

    for (key, own) in assets::lists(&html) {
        let is_lacking = |it: &String| assets::key_for(it) == key && !assets::is_listed(&html, it);
        let ours = assets::all().map(|(asset, _)| asset).filter(is_lacking);
        for entry in own {
            let config_file = || shown_relative(&root.join("book.toml"));
            let place = || format!("`{key}` in {}", config_file());
            ensure!(
                stays_inside(entry),
                "{}: {entry:?} must lie inside the book's folder",
                place()
            );
            if !assets::is_ours(entry) {
                copy(entry).with_context(place)?;
            }
        }
        let entries = Vec::from_iter(ours.map(PathBuf::from).chain(own.to_vec()));
        config.set(format!("output.html.{key}"), entries)?;
    }
    for (asset, content) in assets::all() {
        files::write(&stage.join(asset), content)?;
    }
    Ok(config)
}

/// mdBook quotes an include that it cannot read, but does not say where it stands.
fn with_places(errors: Vec<String>, book: &MDBook) -> Vec<String> {
    let is_broken = |file: &Path| std::fs::read_to_string(file).is_err();
    let mut broken: Vec<_> = course::includes(book)
        .filter(|include| is_broken(&include.file))
        .collect();
    let place = |error: String| match broken
        .iter()
        .position(|include| error.contains(&include.written))
    {
        Some(index) => format!("{}: {error}", broken.remove(index).place),
        None => error,
    };
    errors.into_iter().map(place).collect()
}
