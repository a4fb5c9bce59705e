//! Assignments: a teacher's file, a sheet for each student, and marking what comes back.

mod dealing;
mod group;
mod item;
mod marking;
mod own_sheet;
mod plan;
mod printing;
#[cfg(feature = "sheets")]
pub mod quiz;
pub mod replay_code;
#[cfg(test)]
mod tests;
#[cfg(feature = "sheets")]
mod values;
#[cfg(feature = "sheets")]
pub mod verifying;

use serde::{Deserialize, Serialize};

pub use dealing::Dealer;
pub use group::Group;
pub use item::{Item, Points};

pub use own_sheet::OwnSheet;
pub use plan::Plan;
pub use printing::{Paper, Printer, Printout};
pub use replay_code::{Flaw, Replay};

use crate::error::Result;
use crate::questions::Kind;
use crate::text::version::{VERSION, parse_json};

/// `assignment.json`. It holds the questions themselves, so marking never deals them again.
#[derive(Serialize, Deserialize)]
pub struct Assignment {
    version: u64,
    #[serde(default)]
    pub title: String,
    #[serde(default)]
    pub instructions: String,
    #[serde(default)]
    pub seed: u64,
    /// So that late students get the same.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub paper: Option<Paper>,
    /// The PDFs have no blank backs.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_one_sided: bool,
    /// For students who come by the class's link. b5298eb kept none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub plan: Option<Plan>,
    pub students: Vec<Sheet>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Sheet {
    pub id: String,
    pub name: String,
    /// Other ids of the same student, such as a login or an e-mail address.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub aliases: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub canvas_id: Option<String>,
    pub questions: Vec<Item>,
}

impl Assignment {
    pub fn new(plan: &Plan, seed: u64, students: Vec<Sheet>) -> Self {
        Self {
            version: VERSION,
            title: plan.title.clone(),
            instructions: plan.instructions.clone(),
            seed,
            paper: None,
            is_one_sided: false,
            plan: Some(plan.clone()),
            students,
        }
    }

    /// `name` is how the user knows the file.
    pub fn from_json(name: &str, text: &str) -> Result<Self> {
        let assignment: Self = parse_json(name, text)?;
        for sheet in &assignment.students {
            for item in &sheet.questions {
                item.validate().map_err(|error| {
                    error.at(format_args!(
                        "{name}, student {:?}, {:?}",
                        sheet.id, item.id
                    ))
                })?;
            }
        }
        Ok(assignment)
    }
}

impl Sheet {
    /// The same for two sheets exactly when their questions are.
    pub fn stamp(&self) -> String {
        format!(
            "{:016x}",
            crate::random::fingerprint(
                &self.questions.iter().map(Item::content).collect::<String>()
            )
        )
    }

    /// As a student's page deals it, with no model answers.
    pub fn without_solutions(&self) -> Self {
        let mut sheet = self.clone();
        sheet
            .questions
            .iter_mut()
            .for_each(|item| item.solution.clear());
        sheet
    }

    pub fn has_stamp(&self, stamp: &str) -> bool {
        self.stamp() == stamp || self.without_solutions().stamp() == stamp
    }

    /// What every sheet of one assignment has in common.
    pub fn outline(&self) -> Vec<(Kind, Points, Option<String>)> {
        self.questions
            .iter()
            .map(|item| {
                (
                    item.kind,
                    item.points,
                    item.position.as_ref().map(|position| position.rules_key()),
                )
            })
            .collect()
    }

    pub fn max_score(&self) -> Points {
        Points(self.questions.iter().map(|item| item.points.0).sum())
    }
}
