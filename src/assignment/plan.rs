//! An assignment as the teacher writes it.

use serde::{Deserialize, Serialize};

use super::Group;
use crate::error::{Error, Result, invalid};
use crate::questions::{Kind, in_group};
use crate::text::{excerpt, toml_file};

const MAX_QUESTIONS: usize = 200;
const MAX_TEXT_LENGTH: usize = 10_000;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plan {
    #[serde(default, rename = "version", skip_serializing)]
    _version: serde::de::IgnoredAny,
    pub title: String,
    /// Printed under the title of every sheet.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub instructions: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    pub(super) questions: Vec<Group>,
}

impl Plan {
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        toml_file::parse::<Self>(name, text)?
            .checked()
            .map_err(|error| error.at(name))
    }

    /// The plan as JSON for a student's page, which gets no model answers.
    pub fn for_students(&self) -> String {
        let mut plan = self.clone();
        plan.questions
            .iter_mut()
            .for_each(|group| group.solution.clear());
        serde_json::json!(plan).to_string()
    }

    /// On one sheet.
    pub fn question_count(&self) -> usize {
        Group::count_in(&self.questions)
    }

    /// For a plan that was not read by [`Plan::parse`].
    pub fn checked(mut self) -> Result<Self> {
        self.title = excerpt(self.title.trim(), 200);
        match self.question_count() {
            0 => invalid!("there are no questions"),
            1..=MAX_QUESTIONS => {}
            _ => {
                return Err(Error::TooLarge(format!(
                    "a sheet may have at most {MAX_QUESTIONS} questions"
                )));
            }
        }
        let texts = self
            .questions
            .iter()
            .flat_map(|group| [&group.prompt, &group.solution]);
        if texts
            .chain([&self.instructions])
            .any(|text| text.chars().count() > MAX_TEXT_LENGTH)
        {
            return Err(Error::TooLarge(format!(
                "a text may have at most {MAX_TEXT_LENGTH} characters"
            )));
        }
        for (number, group) in (1..).zip(&self.questions) {
            let refusal = "nobody would see a `proof`'s own marking; on a sheet, use an `essay`";
            let is_suited = match group.kind {
                Kind::Proof => Err(Error::Invalid(refusal.into())),
                _ => group.validate(),
            };
            is_suited.map_err(in_group(number))?;
        }
        Ok(self)
    }
}
