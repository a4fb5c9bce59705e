//! A practice set: its file, and the questions that a seed gives.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::Asked;
use crate::assignment::{Dealer, Group, Item};
use crate::checks::{Check, Proof};
use crate::error::{Error, Result, invalid};
use crate::questions::{Generator, Kind, in_group, sameness};
use crate::random::DEFAULT_SEED;
use crate::text::toml_file;

const MAX_QUESTIONS: usize = 500;
/// For a question that is not like one just asked.
const MAX_DEALS: u64 = 8;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Set {
    #[serde(default, rename = "version")]
    _version: serde::de::IgnoredAny,
    pub title: String,
    #[serde(default = "default_seed")]
    pub seed: u64,
    #[serde(default)]
    pub method: Method,
    pub questions: Vec<Group>,
}

/// How hints and solutions reason.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PracticeMethod"))]
#[serde(rename_all = "kebab-case")]
pub enum Method {
    /// The game's own.
    #[default]
    Best,
    /// Through a chart, for a reader who has met no formula.
    Backward,
}

fn default_seed() -> u64 {
    DEFAULT_SEED
}

impl Set {
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        let set: Self = toml_file::parse(name, text)?;
        for (number, group) in (1..).zip(&set.questions) {
            let checked = group.validate().map_err(in_group(number));
            checked.map_err(|error| error.at(name))?;
        }
        match Group::count_in(&set.questions) {
            0 => invalid!("{name}: the set has no questions"),
            1..=MAX_QUESTIONS => Ok(set),
            _ => Err(Error::TooLarge(format!(
                "{name}: a set may have at most {MAX_QUESTIONS} questions"
            ))),
        }
    }
}

/// Those that need only a position are drawn together, so that the lost ones are fairly shared out.
pub fn deal(
    groups: &[Group],
    method: Method,
    seed: u64,
    generator: &Generator,
) -> Result<Vec<Asked>> {
    let is_drawn_together =
        |group: &Group| group.kind.is_about_one_position() && group.game.is_some();
    let requests = Vec::from_iter(
        groups
            .iter()
            .map(|group| group.request().filter(|_| is_drawn_together(group))),
    );
    let taken = groups
        .iter()
        .filter_map(|it| it.position.as_ref())
        .map(sameness)
        .collect();
    let mut drawn = generator.questions(&requests, seed, taken)?.into_iter();
    let mut asked = Vec::new();
    for (index, group) in groups.iter().enumerate() {
        let dealt = || dealt_as_on_a_sheet(group, seed, &index.to_string(), generator);
        let items = match is_drawn_together(group) {
            true => drawn
                .by_ref()
                .take(group.count())
                .map(|it| Item::of(group, Some(it.position)))
                .collect(),
            false if groups.len() == 1 => dealt()?,
            false => dealt().map_err(in_group(index + 1))?,
        };
        asked.extend(
            items
                .into_iter()
                .map(|item| Asked::new(item, group, method)),
        );
    }
    Ok(asked)
}

fn dealt_as_on_a_sheet(
    group: &Group,
    seed: u64,
    id: &str,
    generator: &Generator,
) -> Result<Vec<Item>> {
    let mut items = Dealer::deal_alone(group, seed, id, generator.pools())?;
    // No teacher is there to mark it.
    for essay in items.iter_mut().filter(|it| it.kind == Kind::Essay) {
        (essay.kind, essay.check) = (
            Kind::Proof,
            Some(Check::Proof(Proof {
                checklist: Vec::new(),
            })),
        );
    }
    Ok(items)
}

/// One more from the same group, unlike those `used` while it can be. A fixed question comes again.
pub fn another(
    like: Asked,
    seed: u64,
    used: &mut BTreeSet<String>,
    generator: &Generator,
) -> Result<Asked> {
    let Some((group, request)) = like.group.as_ref().and_then(|it| Some((it, it.request()?)))
    else {
        return Ok(like);
    };
    if group.kind.is_about_one_position() {
        let position = generator.another(&request, seed, used)?.position;
        return Ok(Asked::new(
            Item::of(group, Some(position)),
            group,
            like.method,
        ));
    }
    let mut item = like.item.clone();
    for turn in 0..MAX_DEALS {
        item = dealt_as_on_a_sheet(group, seed, &turn.to_string(), generator)?.swap_remove(0);
        if used.insert(sameness(item.start()?)) {
            break;
        }
    }
    Ok(Asked::new(item, group, like.method))
}
