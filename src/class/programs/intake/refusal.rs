//! Why a hand-in, or a file of it, cannot be graded. `templates/class/refusals.txt` words each.

use anyhow::Result;
use serde::Serialize;

use crate::render::Templates;

#[derive(Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum Refusal {
    Nothing,
    Unmatched,
    NoProgram,
    OnlyText,
    SameId { places: String },
    SeveralCopies { name: String },
    SeveralAttempts { dates: String },
    TooDeep { most: usize },
    TooLarge { megabytes: u64, files: usize },
    Unreadable { problems: Vec<String> },
}

#[derive(Clone, Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum Problem {
    Unusable { name: String, why: Unusable },
    SameNames,
    LeadsOut { name: String },
    TooDeep,
    More { count: usize },
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Unusable {
    Link,
    Special,
    Typed,
    Damaged,
    NoZip,
    Encrypted,
    TooLarge,
    Compression,
    UnfitName,
    OtherArchive,
    AlsoOutside,
    Twice,
}

impl Refusal {
    pub fn worded(&self, templates: &Templates) -> Result<String> {
        Ok(templates.phrase("class/refusals.txt#any", self)?)
    }
}

impl Problem {
    pub fn worded(&self, templates: &Templates) -> Result<String> {
        Ok(templates.phrase("class/refusals.txt#problem", self)?)
    }
}
