//! `nim-check init`: a folder with the task and a starter.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use serde_json::{Value, json};

use super::exercises::{find_file, ready_exercises};
use super::task_folder::{Contents, Home, Kit, TASK_FILE, write_files};
use crate::cli::own_course::Source;
use crate::cli::{Format, print, print_json, templates};
use crate::files::exercise_file::ExerciseFile;
use crate::files::notices::tell;
use crate::files::{roster_at, shown};
use crate::gradebook::file_names;
use crate::runner::Languages;

const OWN_EXERCISE: &str = "exercise.toml";
const ADVICE: &str = "choose another folder with --out";

#[derive(Args)]
pub struct Init {
    /// A name from `nim-check list`, or the path of an exercise's TOML file
    exercise: String,
    /// python, java, c, cpp, javascript or rust, or one from --languages
    #[arg(long, value_name = "LANGUAGE", default_value = "python")]
    lang: String,
    /// The student's id, where the exercise gives each student their own rules
    #[arg(long, value_name = "ID")]
    student: Option<String>,
    /// Write a folder for each student of this list, with their own copy of the exercise
    #[arg(long, value_name = "FILE", conflicts_with = "student")]
    roster: Option<PathBuf>,
    /// The folder to write in [default: the exercise's name]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// A TOML file of further languages
    #[arg(long, value_name = "FILE")]
    languages: Option<PathBuf>,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

pub fn init(arguments: &Init) -> Result<()> {
    let file = find_file(&arguments.exercise)?;
    let kit = Kit {
        language: &arguments.lang,
        languages: &Languages::load(arguments.languages.as_deref())?,
        languages_file: arguments.languages.as_deref(),
        templates: &templates()?,
    };
    let folder = (arguments.out.clone()).unwrap_or_else(|| file.name.clone().into());
    let (written, part) = match &arguments.roster {
        Some(roster) => (
            for_a_class(&file, roster, &kit, &folder)?,
            "written-for-a-class",
        ),
        None => (for_one(&file, arguments, &kit, &folder)?, "written"),
    };
    if arguments.format == Format::Json {
        return print_json(&written);
    }
    let name = format!("check/task.txt#{part}");
    let document = kit.templates.document(&name, &written)?;
    print(document.text(kit.templates)?)
}

fn for_a_class(file: &ExerciseFile, roster: &Path, kit: &Kit, folder: &Path) -> Result<Value> {
    let roster = roster_at(roster)?;
    roster.notes.iter().for_each(tell);
    let stems = file_names(roster.people.iter().map(|person| person.id.as_str()));
    let (mut files, mut students) = (Vec::new(), Vec::new());
    for (person, stem) in roster.people.iter().zip(stems) {
        let (exercise, own) = (file.for_student(Some(&person.id))?, folder.join(stem));
        files.extend(kit.files(&exercise, Home::Copy(OWN_EXERCISE), &own)?.1);
        students.push(json!({ "id": person.id, "folder": shown(&own), "game": exercise.game }));
    }
    write_files(files, ADVICE)?;
    Ok(
        json!({ "version": 1, "exercise": file.name, "folder": shown(folder), "students": students }),
    )
}

fn for_one(file: &ExerciseFile, arguments: &Init, kit: &Kit, folder: &Path) -> Result<Value> {
    let student = arguments.student.as_deref();
    let exercise = file.for_student(student)?;
    let path = match ready_exercises()?
        .get(&arguments.exercise)
        .map(|entry| &entry.source)
    {
        Some(Source::BuiltIn(_)) => None,
        // Outside the course's folder, the name would mean our exercise or none.
        Some(Source::Own(path)) => Some(path.clone()),
        None => Some(PathBuf::from(&arguments.exercise)),
    };
    let name = path
        .as_deref()
        .and_then(Path::file_name)
        .unwrap_or_default();
    let (copy, name) = (folder.join(name), &*name.to_string_lossy());
    let home = match &path {
        None => Home::BuiltIn,
        Some(path) if copy.canonicalize().ok() == path.canonicalize().ok() => {
            Home::There { name, student }
        }
        Some(_) => Home::Copy(name),
    };
    let (contents, files) = kit.files(&exercise, home, folder)?;
    write_files(files, ADVICE)?;

    let text = |path: &Path| path.to_string_lossy().into_owned();
    let program = folder.join(contents.program);
    let from_here = Contents {
        student: arguments.student.clone(),
        languages: arguments.languages.as_deref().map(text),
        ..Contents::new(
            path.as_deref().map_or(exercise.name.clone(), text),
            text(&program),
        )
    };
    Ok(json!({
        "version": 1,
        "exercise": exercise.name,
        "task": shown(&folder.join(TASK_FILE)),
        "program": shown(&program),
        "command": format!("nim-check watch {}", from_here.target()),
    }))
}
