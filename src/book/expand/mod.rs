//! Turns one directive into HTML.

mod blocks;
mod bundles;
mod chart;
mod cups;
mod desk;
mod figure;
mod fill;
mod invent;
mod lab;
mod math;
mod play;
mod practice;
mod progress;
mod step;
mod tree;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use anyhow::{Result, bail};

use super::pyodide::Python;
use super::settings::Settings;
use super::splice::syntax::Directive;
use crate::explain::Explainer;
use crate::explain::arguments::Arguments;
use crate::explain::value;
use crate::files::builtin::templates_with;
use crate::files::course_file::CourseFile;
use crate::files::notices::warn;
use crate::files::web::inert_json;
use crate::files::wording::{in_language, misspellings};
use crate::files::{
    builtin, builtin_toml, edited_templates, read_folder, shown, template_overrides,
};

use crate::questions::Generator;
use crate::render::{Sources, Templates};
use crate::text::unknown;
use progress::Placed;

const KINDS: &[&str] = &[
    "example",
    "play",
    "playground",
    "progress",
    "table",
    "plot",
    "fill",
    "bundles",
    "figure",
    "invent",
    "value",
    "exercises",
    "ask",
    "map",
    "review",
    "board",
    "working",
    "math",
    "desk",
    "homework",
    "worksheets",
    "lab",
    "step",
    "tree",
    "cups",
];

/// What a directive becomes.
pub enum Expansion {
    /// Markdown for the middle of a sentence, on one line.
    Inline(String),
    /// HTML that must stand on a line of its own.
    Block(String),
}

/// The chapter that a directive stands in.
#[derive(Clone)]
pub struct Page {
    /// Below the book's `src`.
    pub path: PathBuf,
    pub title: String,
    /// The title of the part of the book that it is in, or empty.
    pub part: String,
}

impl Page {
    /// What stored progress calls the set of its `ask` questions.
    fn set_name(&self) -> String {
        format!(
            "ask:{}",
            self.path.file_stem().unwrap_or_default().display()
        )
    }
}

/// A directive, as far as it can be expanded without the rest of the book.
pub enum Draft {
    Done(Expansion),
    /// A block of HTML, and the questions in it.
    Questions(String, Placed),
    /// Shows the questions that come before it.
    Progress,
    // These know all the book's questions.
    Map,
    Review,
    Desk,
}

impl Draft {
    pub fn placed(&self) -> Option<Placed> {
        match self {
            Self::Questions(_, placed) => Some(placed.clone()),
            _ => None,
        }
    }
}

/// Expands the directives of one book.
pub struct Expander {
    templates: Templates,
    sets: BTreeMap<String, CourseFile>,
    steps: BTreeMap<String, CourseFile>,
    programs: BTreeMap<String, CourseFile>,
    python: Python,
    generator: Generator,
    /// The book's own assignments, programming exercises and games, for the desk.
    own_files: Sources,
    /// The book's own wording, in a script for the page's engine.
    overrides: Option<String>,
}

impl Expander {
    /// Files in the two folders, where these exist, override the built-in ones.
    pub fn load(settings: &Settings, python: Python) -> Result<Self> {
        let (templates, exercises) = (&settings.templates, &settings.exercises);
        let built_in = |folder: &'static str, what: &str| {
            BTreeMap::from_iter(builtin_toml(folder).map(|(name, text)| {
                let label = format!("the built-in {what} `{name}`");
                (name.to_owned(), CourseFile::built_in(name, label, text))
            }))
        };
        let mut sets = built_in("exercises/sets", "set");
        let mut steps = built_in("exercises/steps", "step");
        let mut programs = built_in("exercises/programs", "exercise");
        // The course keeps its sets in `sets/`, but a book with a few need not.
        let mut own_files = read_folder(exercises, &["toml"])?;
        for (file, text) in own_files.clone() {
            let name = file.trim_end_matches(".toml");
            let name = name.strip_prefix("sets/").unwrap_or(name);
            let path = exercises.join(&file);
            let add = |files: &mut BTreeMap<_, _>, name: &str| {
                let own = CourseFile {
                    name: name.to_owned(),
                    label: shown(&path),
                    path: path.clone(),
                    text: text.clone(),
                };
                files.insert(name.to_owned(), own);
            };
            if let Some(name) = name.strip_prefix("programs/") {
                add(&mut programs, name);
            } else if name != "languages" {
                // Before there were steps, a set could be kept in a folder of that name.
                add(&mut sets, name);
                if let Some(name) = name.strip_prefix("steps/") {
                    add(&mut steps, name);
                }
            }
        }
        let usual = BTreeMap::from_iter(builtin::texts_under("exercises"));
        own_files.retain(|name, text| {
            !name.starts_with("sets/") && usual.get(name.as_str()) != Some(&text.as_str())
        });
        let overrides = template_overrides(templates)?;
        misspellings(templates, &overrides).iter().for_each(warn);
        let overrides = in_language(edited_templates(overrides), settings.language.as_deref());
        Ok(Self {
            overrides: (!overrides.is_empty()).then(|| data_script("nim-templates", &overrides)),
            own_files,
            templates: templates_with(overrides),
            sets,
            steps,
            programs,
            python,
            generator: Generator::default(),
        })
    }

    pub fn draft(&self, page: &Page, directive: &Directive) -> Result<Draft> {
        let (kind, text) = (directive.kind.as_str(), directive.arguments.as_str());
        let explainer = &mut Explainer::new(&self.templates);
        let arguments = || Arguments::parse(text);
        let inline = |text: &str, also| Ok(Draft::Done(Expansion::Inline(inert(text, also))));
        let block = match kind {
            "value" => return inline(&value::value(explainer, text)?, "&<>"),
            "math" => return inline(&math::mathml(text)?, ""),
            "example" => blocks::example(explainer, arguments()?)?,
            "table" => blocks::table(explainer, arguments()?)?,
            "plot" => blocks::plot(explainer, arguments()?)?,
            "fill" => fill::fill(explainer, arguments()?)?,
            "bundles" => bundles::bundles(explainer, arguments()?)?,
            "tree" => tree::tree(explainer, arguments()?)?,
            "cups" => cups::cups(explainer, arguments()?)?,
            "step" => self.step(arguments()?)?,
            "figure" => figure::figure(explainer, text)?,
            "invent" => invent::invent(explainer, arguments()?)?,
            "board" => blocks::board(explainer, arguments()?)?,
            "working" => blocks::working(explainer, arguments()?)?,
            "play" | "playground" => play::play(explainer, arguments()?, kind == "playground")?,
            "lab" => self.lab(explainer, arguments()?)?,
            "progress" | "desk" | "worksheets" | "homework" | "map" | "review"
                if !text.trim().is_empty() =>
            {
                bail!("`{kind}` takes no arguments")
            }
            "progress" => return Ok(Draft::Progress),
            "desk" | "worksheets" => return Ok(Draft::Desk),
            "homework" => self.homework()?,
            "map" => return Ok(Draft::Map),
            "review" => return Ok(Draft::Review),
            "exercises" => return self.exercises(explainer, page, arguments()?),
            "ask" => return self.ask(explainer, page, &directive.lines),
            _ => bail!(unknown("directive", kind, KINDS.iter().copied())),
        };
        Ok(Draft::Done(Expansion::Block(block)))
    }

    /// Takes each page's drafts in reading order. `passed` counts those of `placed` that have been met.
    pub fn finish(
        &self,
        page: &Page,
        drafts: impl IntoIterator<Item = Result<Draft>>,
        placed: &[Placed],
        passed: &mut usize,
    ) -> Vec<Result<Expansion>> {
        let (mut overrides, mut names) = (self.overrides.as_ref(), BTreeSet::new());
        let finish = |draft: Result<Draft>| {
            let mut block = match draft? {
                Draft::Done(Expansion::Block(block)) => block,
                Draft::Done(inline) => return Ok(inline),
                Draft::Progress => progress::progress(&self.templates, page, &placed[..*passed])?,
                Draft::Map => progress::map(&self.templates, page, placed)?,
                Draft::Review => progress::review(&self.templates, page, placed)?,
                Draft::Desk => self.desk(placed)?,
                Draft::Questions(block, set) => {
                    *passed += 1;
                    let name = &set.questions[0].name;
                    if set.name == page.set_name() && !names.insert(name.clone()) {
                        bail!("this page has another question named `{name}`");
                    }
                    block
                }
            };
            if let Some(overrides) = overrides.take() {
                block += overrides;
            }
            Ok(Expansion::Block(block))
        };
        drafts.into_iter().map(finish).collect()
    }
}

/// Data for the page's scripts, which find it by its class.
fn data_script(class: &str, data: &impl serde::Serialize) -> String {
    let json = inert_json(data);
    format!("<script class=\"{class}\" type=\"application/json\">{json}</script>")
}

/// Writes as entities the characters that Markdown would act on, and those in `also`.
fn inert(text: &str, also: &str) -> String {
    let written = |letter: char| match letter {
        '\n' => " ".to_owned(),
        _ if "*_`[]\\|~".contains(letter) || also.contains(letter) => {
            format!("&#{};", u32::from(letter))
        }
        _ => letter.to_string(),
    };
    text.chars().map(written).collect()
}
