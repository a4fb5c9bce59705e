//! `nim-course update`: our fixes, in a teacher's copy.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use clap::Args;
use similar::{ChangeTag, TextDiff};

use super::original::{ARCHIVE, Original};
use super::plan::{Kept, Plan};
use crate::cli::print;
use crate::files::{shown, write_whole};

#[derive(Args)]
pub struct Update {
    /// A copy that `nim-course new` made [default: the current folder]
    dir: Option<PathBuf>,
    /// Say what would be done, and change nothing
    #[arg(long)]
    dry_run: bool,
}

pub fn update(Update { dir, dry_run }: &Update) -> Result<()> {
    let dir = dir.as_deref().unwrap_or(Path::new("."));
    env::set_current_dir(dir).with_context(|| format!("cannot open the folder {}", shown(dir)))?;
    let (earlier, current) = (Original::of_this_copy()?, Original::of_this_release()?);
    let plan = Plan::between(&earlier, &current)?;
    ensure!(
        plan.is_a_copy || Path::new(ARCHIVE).is_file(),
        "{} holds no copy of the course; give the folder that `nim-course new` made",
        shown(dir)
    );
    let changes: String = plan.kept.iter().map(Kept::diff).collect();
    let changes_file = (!changes.is_empty()).then(|| place_for(&changes));
    if !dry_run {
        for (path, content) in plan.added.iter().chain(&plan.replaced) {
            write(path, content)?;
        }
        for path in &plan.removed {
            fs::remove_file(path).with_context(|| format!("cannot remove {}", shown(path)))?;
        }
        if let Some(path) = &changes_file {
            write(path, changes.as_bytes())?;
        }
        // Last, so that a run that was cut short can simply be repeated.
        write(Path::new(ARCHIVE), &current.zipped()?)?;
    }
    print(summary(&plan, changes_file.as_deref(), *dry_run)?)
}

fn write(path: &Path, content: &[u8]) -> Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", shown(folder)))?;
    write_whole(path, content)
}

/// The list from an earlier update may still be in use.
fn place_for(changes: &str) -> PathBuf {
    let name = |number| match number {
        1 => PathBuf::from("our-changes.txt"),
        _ => format!("our-changes-{number}.txt").into(),
    };
    let is_free = |path: &PathBuf| {
        path.symlink_metadata().is_err() || fs::read(path).is_ok_and(|it| it == changes.as_bytes())
    };
    (1..).map(name).find(is_free).expect("the names never end")
}

fn summary(plan: &Plan, changes_file: Option<&Path>, is_dry: bool) -> Result<String> {
    let counts = [plan.replaced.len(), plan.added.len(), plan.removed.len()];
    let [replaced, added, removed] = counts;
    let mut text = match (counts, is_dry) {
        ([0, 0, 0], _) if plan.kept.is_empty() => "This copy is up to date.".to_owned(),
        (_, true) => format!(
            "Nothing has been changed. Of the files that you have not edited, an update would replace {replaced}, add {added} and remove {removed}."
        ),
        (_, false) => format!(
            "Brought up to date. Of the files that you had not edited: {replaced} replaced, {added} added, {removed} removed."
        ),
    };
    if let Some(file) = changes_file {
        text += "\n\nThese are yours, and stay as they are. Ours have changed too:\n";
        for kept in &plan.kept {
            write!(text, "\n    {}: {}", shown(&kept.path), kept.extent())?;
        }
        let verb = if is_dry { "would be" } else { "are" };
        write!(
            text,
            "\n\nOur changes to them {verb} in {}, for you to copy those that you want.",
            shown(file)
        )?;
    }
    Ok(text)
}

impl Kept<'_> {
    fn texts(&self) -> [String; 2] {
        let text = |bytes| String::from_utf8_lossy(bytes).replace("\r\n", "\n");
        [self.before, self.now].map(|it| text(it.unwrap_or_default()))
    }

    fn extent(&self) -> String {
        let [before, now] = self.texts();
        let diff = TextDiff::from_lines(&before, &now);
        let count = |tag| diff.iter_all_changes().filter(|it| it.tag() == tag).count();
        let (added, removed) = (count(ChangeTag::Insert), count(ChangeTag::Delete));
        match (self.before, self.now) {
            (None, _) => "we now have a file of that name too".to_owned(),
            (_, None) => "we no longer use it".to_owned(),
            _ => format!("lines added {added}, taken out {removed}"),
        }
    }

    fn diff(&self) -> String {
        let ([before, now], name) = (self.texts(), shown(&self.path));
        let diff = TextDiff::from_lines(&before, &now);
        let mut unified = diff.unified_diff();
        format!("{}\n", unified.header(&name, &name))
    }
}
