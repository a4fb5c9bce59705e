//! An exercise's starter in one language, and recognising one that was handed in unchanged.

use std::path::Path;

use anyhow::{Result, ensure};

use super::Languages;
use super::submission::File;
use crate::referee::{Diagnosis, Exercise, Feedback, Report, Verdict};
use crate::render::Templates;
use crate::starters::Task;

pub struct StarterFile {
    pub name: String,
    pub text: String,
}

impl Languages {
    /// `wanted` is a language's key, its name or one of its extensions.
    pub fn starter_file(&self, wanted: &str, task: &Task) -> Result<StarterFile> {
        let starter = self.starter(wanted)?;
        ensure!(
            starter.can_call || !task.is_a_function(),
            "this exercise calls a function, which the checker cannot do in that language; choose another with --lang"
        );
        let name = task.file_name(&starter.file_name)?;
        let text = task.starter(&starter.template, starter.source.as_deref())?;
        Ok(StarterFile { name, text })
    }
}

/// Names the cause `unchanged-starter` if the submission holds no other source. The score stays.
pub fn note_unchanged_starter(
    exercise: &Exercise,
    files: &[File],
    languages: &Languages,
    templates: &Templates,
    report: &mut Report,
) -> Result<()> {
    let has_no_fault = matches!(report.verdict, Verdict::Correct | Verdict::GraderError);
    let sources = Vec::from_iter(files.iter().filter(|it| languages.is_source(&it.path)));
    let is_unchanged =
        |file: &&File| is_starter(exercise, templates, languages, &file.path, file.text());
    if !has_no_fault
        && report.feedback == Feedback::Full
        && !sources.is_empty()
        && sources.iter().all(is_unchanged)
    {
        report.diagnosis = Some(Diagnosis::unchanged_starter(&exercise.lesson, templates)?);
    }
    Ok(())
}

/// Whether `text` is the starter that `init` writes in the file's language, apart from white space.
fn is_starter(
    exercise: &Exercise,
    templates: &Templates,
    languages: &Languages,
    file_name: &Path,
    text: &str,
) -> bool {
    let letters = |text: &str| text.replace(|it: char| it.is_whitespace() || it == '\u{feff}', "");
    // Most programs have lost the mark that our starters have, and then none need be written.
    let could_be_one = |key: &&str| {
        text.contains("CHANGE THIS") || languages.starter(key).is_ok_and(|it| it.source.is_some())
    };
    let starter = || {
        let language = languages.key_of(file_name).filter(could_be_one)?;
        let task = Task::of(exercise, templates).ok()?;
        languages.starter_file(language, &task).ok()
    };
    starter().is_some_and(|starter| letters(&starter.text) == letters(text))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::builtin::templates_with;
    use crate::referee::FaultKind;
    use crate::render::Sources;

    #[test]
    fn a_starter_is_known_until_its_code_changes() {
        let text = include_str!("../../exercises/programs/takeaway-3.toml");
        let exercise = Exercise::parse("takeaway-3", "takeaway-3", text).unwrap();
        let templates = templates_with(Sources::new());
        let languages = Languages::load(None).unwrap();
        let task = Task::of(&exercise, &templates).unwrap();
        let starter = languages.starter_file("java", &task).unwrap().text;
        let is_it = |name: &str, text: &str| {
            is_starter(&exercise, &templates, &languages, name.as_ref(), text)
        };
        assert!(is_it("Ann.java", &starter.replace('\n', "\r\n\t")));
        assert!(!is_it("Ann.java", &starter.replace("return 1", "return 2")));
        assert!(!is_it("ann.py", &starter) && !is_it("ann.txt", &starter));

        let cause = |files: &[(&str, &str)]| {
            let files = Vec::from_iter(files.iter().map(|&(path, text)| File::new(path, text)));
            let mut report = Report::unrun(
                &exercise,
                0,
                crate::referee::Fault::told(FaultKind::Crash, String::new()),
            );
            note_unchanged_starter(&exercise, &files, &languages, &templates, &mut report).unwrap();
            report.diagnosis.map(|it| it.id)
        };
        let (own, task) = (("Player.java", &*starter), ("TASK.txt", "Play."));
        assert_eq!(cause(&[own, task]).as_deref(), Some("unchanged-starter"));
        assert_eq!(cause(&[own, ("Mine.java", "class Mine {}")]), None);
        assert_eq!(cause(&[task]), None);
    }
}
