//! Grades as the files that a spreadsheet or a learning platform takes.

use std::path::Path;

use anyhow::Result;
use clap::Args;

pub struct Grade {
    pub id: String,
    pub name: String,
    /// `None` leaves the cell empty: the student has not been graded.
    pub score: Option<f64>,
    pub max_score: f64,
    /// One or two sentences for the student.
    pub comment: String,
    /// Further columns for `grades.csv`, the same for every student.
    pub details: Vec<(String, String)>,
}

#[derive(Args)]
pub struct Gradebooks {}

impl Gradebooks {
    /// Finds any fault in the teacher's files before the work begins.
    pub fn check(&self) -> Result<()> {
        todo!()
    }

    /// Writes every gradebook into `folder`, and returns what the teacher should be told.
    pub fn write(&self, _folder: &Path, _title: &str, _grades: &[Grade]) -> Result<Vec<String>> {
        todo!()
    }
}
