//! `nim-course assign` and `nim-course export`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use serde_json::json;

use super::new_files::{ensure_new, write_new};
use super::own_course::ReadyFiles;
use super::{Format, overrides, print, print_json, show_part};
use crate::assignment::{Assignment, Dealer, Paper, Plan};
use crate::class::sheets::{
    Outputs, RECORD, Takers, add_sheets, open_folder, paper_in, quiz_variants, read_assignment,
    scorm_package, taken_entry,
};
use crate::files::builtin::templates_with;
use crate::files::course_file::CourseFile;
use crate::files::{roster_if_given, shown, write_whole};
use crate::gradebook::Roster;
use crate::random::DEFAULT_SEED;
use crate::text::{excerpt, unknown};

#[derive(Args)]
pub struct Assign {
    /// An assignment's TOML file, or a name from --list
    #[arg(required_unless_present = "list")]
    assignment: Option<String>,
    /// The students: CSV, TSV or xlsx, with the columns id and name
    #[arg(long, value_name = "FILE", conflicts_with = "variants", required_unless_present_any = ["variants", "list", "copy"])]
    roster: Option<PathBuf>,
    /// Make this many numbered versions, with no roster
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    variants: Option<u16>,
    /// Where the sheets, keys and quizzes go
    #[arg(long, value_name = "DIR", required_unless_present_any = ["list", "copy"])]
    out: Option<PathBuf>,
    /// Another number gives other questions [default: the file's, or 1]
    #[arg(long)]
    seed: Option<u64>,
    /// [default: a4, or with --add the earlier size]
    #[arg(long, value_enum)]
    paper: Option<Paper>,
    /// Also make PDFs, which needs the `typst` program
    #[arg(long)]
    pdf: bool,
    /// Leave out the blank backs with which the PDFs start each sheet on a new leaf
    #[arg(long)]
    one_sided: bool,
    /// Add new students to the assignment in DIR, keeping every sheet that it has
    #[arg(long, conflicts_with = "force")]
    add: bool,
    /// Replace the assignment in DIR
    #[arg(long)]
    force: bool,
    /// A folder of templates that override the built-in ones
    #[arg(long, value_name = "DIR")]
    templates: Option<PathBuf>,
    /// List the ready assignments
    #[arg(long, exclusive = true)]
    list: bool,
    /// Write the assignment's TOML to a new file, for editing
    #[arg(long, value_name = "FILE", conflicts_with = "out")]
    copy: Option<PathBuf>,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

fn find(name: &str) -> Result<CourseFile> {
    let path = Path::new(name);
    if path.is_file() {
        return CourseFile::read(path);
    }
    let ready = ReadyFiles::of("assignments")?;
    match ready.choose(name) {
        Some(entry) => entry.read(),
        None if path.extension().is_some() => CourseFile::read(path),
        None => bail!(unknown("assignment", name, ready.names())),
    }
}

pub fn assign(arguments: &Assign) -> Result<()> {
    let Some(name) = &arguments.assignment else {
        for entry in ReadyFiles::of("assignments")?.entries() {
            let title = entry.read()?.plan()?.title;
            print(format_args!("{:20} {}", entry.name, excerpt(&title, 200)))?;
        }
        return Ok(());
    };
    let found = find(name)?;
    if let Some(copy) = &arguments.copy {
        let files = [(copy.clone(), found.text.as_bytes())];
        write_new(&files, "choose another name")?;
        print(shown(copy))?;
    } else if let Some(folder) = &arguments.out {
        generate(arguments, &found.plan()?, &found.label, folder)?;
    }
    Ok(())
}

fn generate(arguments: &Assign, plan: &Plan, file: &str, folder: &Path) -> Result<()> {
    let output = open_folder(folder)?;
    let earlier = arguments.add.then(|| read_assignment(folder)).transpose()?;
    if let Some(taken) = taken_entry(folder).filter(|_| !arguments.add) {
        let taken = shown(&taken);
        ensure!(
            arguments.force,
            "{taken} exists. Use --add for late students, --force to replace it, or another --out"
        );
        ensure!(
            folder.join(RECORD).exists(),
            "{taken} is not part of an assignment, so it will not be replaced; choose another --out"
        );
    }
    let seed = arguments
        .seed
        .or(earlier.as_ref().map(|earlier| earlier.seed))
        .or(plan.seed)
        .unwrap_or(DEFAULT_SEED);
    let mut dealer = Dealer::new(plan, seed).map_err(|error| error.at(file))?;
    let is_one_sided = arguments.one_sided || earlier.as_ref().is_some_and(|it| it.is_one_sided);
    let earlier_paper = earlier
        .as_ref()
        .map(|it| it.paper.unwrap_or_else(|| paper_in(folder)));
    let paper = arguments.paper.or(earlier_paper).unwrap_or_default();
    let mut students = earlier.map_or_else(Vec::new, |earlier| earlier.students);
    if let Some(sheet) = students.first()
        && dealer.deal("", "")?.outline() != sheet.outline()
    {
        bail!(
            "{file} does not have the questions of the assignment in {}, so --add would be unfair",
            shown(folder)
        );
    }
    let kept = students.len();
    let Roster { people, mut notes } = roster_if_given(arguments.roster.as_deref())?;
    let takers = match arguments.variants {
        Some(count) => Takers::Versions(count.into()),
        None => Takers::People(people),
    };
    notes.extend(add_sheets(&mut dealer, takers, &mut students).with_context(|| file.to_owned())?);
    if arguments.force && folder.join("marks").exists() {
        notes.push("The marks folder is from the assignment that was replaced. `mark` will refuse it if the questions differ.".into());
    }

    let overrides = overrides(arguments.templates.as_deref())?;
    let templates = templates_with(overrides.clone());
    let quiz_variants = quiz_variants(&mut dealer)?;
    let mut assignment = Assignment::new(plan, seed, students);
    (assignment.paper, assignment.is_one_sided) = (Some(paper), is_one_sided);
    let with_pdf = arguments.pdf
        || (arguments.add
            && ["keys/key.pdf", "keys/key-1.pdf"]
                .iter()
                .any(|it| folder.join(it).exists()));
    Outputs {
        assignment: &assignment,
        quiz_variants: &quiz_variants,
        templates: &templates,
        overrides: &overrides,
        with_pdf,
    }
    .write_to(output, arguments.force)?;
    let summary = json!({ "title": plan.title, "folder": shown(folder), "sheets": assignment.students.len(), "kept": kept, "notes": notes });
    match arguments.format {
        Format::Json => print_json(&summary),
        Format::Text => show_part("assign/terminal.txt#assigned", &summary, &templates),
    }
}

#[derive(Args)]
pub struct Export {
    #[arg(value_enum)]
    format: Package,
    /// An assignment's TOML file, or a name from `assign --list`
    assignment: String,
    /// The zip to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
    /// Another number gives other questions [default: the file's, or 1]
    #[arg(long)]
    seed: Option<u64>,
    /// A folder of templates that override the built-in ones
    #[arg(long, value_name = "DIR")]
    templates: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Package {
    /// SCORM 1.2, which most learning platforms take
    Scorm,
}

pub fn export(arguments: &Export) -> Result<()> {
    let (Package::Scorm, out) = (arguments.format, &arguments.out);
    ensure_new(out, arguments.force)?;
    let found = find(&arguments.assignment)?;
    let (plan, overrides) = (found.plan()?, overrides(arguments.templates.as_deref())?);
    let templates = templates_with(overrides.clone());
    let seed = arguments.seed.or(plan.seed).unwrap_or(DEFAULT_SEED);
    let package = scorm_package(&plan, seed, &templates, &overrides).context(found.label)?;
    write_whole(out, &package)?;
    let data = json!({ "title": plan.title, "file": shown(out) });
    show_part("assign/terminal.txt#exported", &data, &templates)
}
