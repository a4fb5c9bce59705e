//! The flags with which `class` and `mark` keep a class's record.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use clap::Args;
use jiff::civil::DateTime;

use super::flags::GradebookFlags;
use crate::class::Settings;
use crate::gradebook::{Penalty, dates};

#[derive(Args)]
pub struct RecordFlags {
    #[command(flatten)]
    pub gradebooks: GradebookFlags,
    /// Start again, and move the earlier grades to kept/
    #[arg(long)]
    fresh: bool,
    /// When the work is due: 2027-01-15, "2027-01-15 17:00", or none
    #[arg(long, value_name = "DATE", value_parser = moments)]
    due: Option<Moments>,
    /// The share of the maximum that late work loses: 10%, or 10%/day
    #[arg(long, value_name = "SHARE", value_parser = penalty)]
    late_penalty: Option<Penalty>,
    /// One student's own due date. It may be repeated
    #[arg(long, value_name = "ID=DATE", value_parser = extension)]
    extension: Vec<(String, Moments)>,
    /// When the newest work came, if it does not say so itself
    #[arg(long, value_name = "DATE", value_parser = moments)]
    handed_in: Option<Moments>,
}

/// One, or a whole day's first and last, or none.
#[derive(Clone)]
struct Moments(Vec<DateTime>);

impl RecordFlags {
    pub fn settings(&self, folder: &Path) -> Result<Settings> {
        let last = |moments: &Moments| moments.0.last().copied();
        Ok(Settings {
            gradebooks: self.gradebooks.open(folder)?,
            is_fresh: self.fresh,
            due: self.due.as_ref().map(last),
            penalty: self.late_penalty,
            extensions: (self.extension.iter())
                .map(|(id, until)| (id.clone(), last(until)))
                .collect(),
            handed_in: self.handed_in.clone().map_or_else(Vec::new, |it| it.0),
            ..Settings::default()
        })
    }
}

fn moments(text: &str) -> Result<Moments> {
    let found = dates::readings(text);
    let is_one_day = found
        .first()
        .is_some_and(|first| found.iter().all(|it| it.date() == first.date()));
    ensure!(
        is_one_day || text == "none",
        "write the date as 2027-01-15, or with a time as \"2027-01-15 17:00\""
    );
    Ok(Moments(found))
}

fn extension(text: &str) -> Result<(String, Moments)> {
    let (id, until) = text
        .rsplit_once('=')
        .context("write it as ID=DATE, such as 9001=2027-01-22")?;
    Ok((id.trim().to_owned(), moments(until)?))
}

fn penalty(text: &str) -> Result<Penalty> {
    let daily = text.strip_suffix("/day");
    let percent = daily
        .unwrap_or(text)
        .strip_suffix('%')
        .and_then(|it| it.trim().replace(',', ".").parse().ok());
    let percent = percent
        .filter(|it| (0.0..=100.0).contains(it))
        .context("write it as 10% or 10%/day")?;
    Ok(Penalty {
        percent,
        is_daily: daily.is_some(),
    })
}
