//! Whose each item is, by the names that the platforms give, and which attempt counts.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use regex::{Captures, regex};

use super::blackboard::Accounts;
use super::items::{Item, Kind, listed, shortened};
use super::refusal::{Refusal, Unusable};
use crate::gradebook::platforms::{Platform, google_upload, part};
use crate::gradebook::{Directory, Origin, Person, brightspace};
use crate::render::Templates;
use crate::runner::Languages;

/// Canvas puts `-1` to `-7`, and then a UUID, before the first dot.
fn without_copy_number(name: &str) -> String {
    let copy = regex!(
        r"^([^.]+?)(?:-[0-9]{1,3}|-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}| ?\([0-9]+\))+(\..+)$|^(.+?)(?:-[0-9]{1,3}| ?\([0-9]+\))+(\.[^.]+)$"
    );
    copy.replace(name, "$1$2$3$4").into_owned()
}

pub fn platform_of(items: &[Item]) -> Option<Platform> {
    let named = items
        .iter()
        .filter(|it| !matches!(it.kind, Kind::Remark(_)));
    Platform::of(&Vec::from_iter(named.map(|it| it.name.as_str())))
}

/// One student's items, under the names that the student gave them.
#[derive(Default)]
pub struct HandIn {
    pub claim: Person,
    /// Its place is what the teacher sees in the folder or archive.
    pub origin: Origin,
    pub items: Vec<Item>,
    pub notes: Vec<String>,
    pub refusal: Option<Refusal>,
}

struct Upload {
    item: Item,
    date: String,
    /// Canvas numbers uploads in the order of their arrival.
    number: u64,
    origin: Origin,
}

pub fn hand_ins(
    items: Vec<Item>,
    languages: &Languages,
    templates: &Templates,
    directory: &Directory,
    notes: &mut Vec<String>,
) -> Result<Vec<HandIn>> {
    let platform = platform_of(&items);
    let accounts = Accounts::read(if platform == Some(Platform::Blackboard) {
        &items
    } else {
        &[]
    });
    let mut plain = Vec::new();
    let mut students: BTreeMap<String, (HandIn, Vec<Upload>)> = BTreeMap::new();
    for item in &items {
        let Some((its, found)) = platform.and_then(|it| Some((it, it.parse(&item.name)?))) else {
            match (&item.kind, platform) {
                (Kind::Remark(problem), _) => notes.push(format!("In the archive: {}.", problem.worded(templates)?)),
                (_, Some(Platform::Brightspace)) if item.name == "index.html" => {}
                (_, Some(platform)) if !item.may_hold_program(languages) => notes.push(format!(
                    "{} was not graded: it is no program, and is not named as {platform:?} names a submission.",
                    shortened(&item.name)
                )),
                _ => add_plain(&mut plain, item, platform, directory),
            }
            continue;
        };
        let (id, name) = match platform {
            Some(Platform::Blackboard) => accounts.find(part(&found, "id")),
            _ => (part(&found, "id"), part(&found, "name")),
        };
        let (hand_in, uploads) = students.entry(id.to_owned()).or_default();
        hand_in.claim = its.claim(id, name);
        if found.name("late").is_some() && hand_in.notes.is_empty() {
            hand_in.notes.push("late".into());
        }
        uploads.push(upload(item, its, &found));
    }
    plain.extend(students.into_values().map(|(mut hand_in, mut uploads)| {
        keep_latest_attempt(&mut hand_in, &mut uploads, platform);
        let newest = uploads.iter().max_by_key(|it| it.number);
        hand_in.origin = newest.map(|it| it.origin.clone()).unwrap_or_default();
        hand_in.origin.is_late = uploads.iter().any(|it| it.origin.is_late);
        if platform == Some(Platform::Canvas) {
            restore_names(&mut uploads, languages, &mut hand_in.notes);
        }
        hand_in.items = uploads.into_iter().map(|it| it.item).collect();
        hand_in
    }));
    Ok(plain)
}

/// A file or folder under the student's id, or one of the files that Google names after its sender.
fn add_plain(
    hand_ins: &mut Vec<HandIn>,
    item: &Item,
    platform: Option<Platform>,
    directory: &Directory,
) {
    let is_sender =
        |(sender, _): &(&str, String)| directory.knows(sender) && !directory.knows(item.stem());
    let (id, name) = google_upload(&item.name)
        .filter(is_sender)
        .unwrap_or((item.stem(), item.name.clone()));
    // A browser adds ` (1)` to a second download of a lab's file.
    let first_copy = id.strip_suffix(')').and_then(|it| it.rsplit_once(" ("));
    let is_copy = |(stem, number): &(&str, &str)| {
        number.parse::<u8>().is_ok() && directory.knows(stem) && !directory.knows(id)
    };
    let id = first_copy.filter(is_copy).map_or(id, |it| it.0);
    let (own, is_google) = (Item::new(&name, item.kind.clone()), name != item.name);
    let is_same =
        |it: &&mut HandIn| is_google && it.claim.id == id && it.items[0].name != it.origin.place;
    if let Some(hand_in) = hand_ins.iter_mut().find(is_same) {
        let plain = |item: &Item| without_copy_number(&item.name);
        if hand_in
            .items
            .iter()
            .any(|other| plain(other) == plain(&own))
        {
            hand_in.refusal = Some(Refusal::SeveralCopies {
                name: shortened(&plain(&own)),
            });
        }
        hand_in.items.push(own);
        return;
    }
    let note = platform
        .map(|it| format!("not named as {it:?} names a submission, so the id is the file's name"));
    hand_ins.push(HandIn {
        claim: Person::new(id, ""),
        origin: Origin {
            place: item.name.clone(),
            ..Origin::default()
        },
        items: vec![own],
        notes: note.into_iter().collect(),
        ..HandIn::default()
    });
}

fn upload(item: &Item, platform: Platform, found: &Captures) -> Upload {
    let origin = Origin {
        place: item.name.clone(),
        ..platform.origin(found)
    };
    let item = if found.name("typed").is_some() {
        Item::new(&item.name, Kind::Unusable(Unusable::Typed))
    } else if found.name("receipt").is_some() {
        // It counts as an attempt, but is not the student's file.
        Item::new("", Kind::Listed(Vec::new()))
    } else {
        Item::new(
            found.name("file").map_or(&item.name, |it| it.as_str()),
            item.kind.clone(),
        )
    };
    Upload {
        item,
        origin,
        date: part(found, "date").to_owned(),
        number: part(found, "upload").parse().unwrap_or_default(),
    }
}

fn keep_latest_attempt(
    hand_in: &mut HandIn,
    uploads: &mut Vec<Upload>,
    platform: Option<Platform>,
) {
    let dates: BTreeSet<_> = uploads.iter().map(|it| it.date.clone()).collect();
    if dates.len() > 1 {
        let in_order = |date: &String| match platform {
            Some(Platform::Brightspace) => Some((brightspace::sortable(date)?, date.clone())),
            _ => Some((date.clone(), date.clone())),
        };
        let sorted: Option<BTreeSet<_>> = dates.iter().map(in_order).collect();
        let Some((_, latest)) = sorted.and_then(|mut it| it.pop_last()) else {
            let dates = listed(dates.iter().map(String::as_str));
            hand_in.refusal = Some(Refusal::SeveralAttempts { dates });
            return;
        };
        hand_in.notes.push(format!(
            "graded the latest of {} attempts, {}",
            dates.len(),
            shortened(&latest)
        ));
        uploads.retain(|it| it.date == latest);
    }
    if uploads.iter().all(|it| it.item.name.is_empty()) {
        hand_in.refusal = Some(Refusal::OnlyText);
    }
}

/// Canvas renames a second `helper.py` to `helper-1.py`, under which nothing imports it.
fn restore_names(uploads: &mut Vec<Upload>, languages: &Languages, notes: &mut Vec<String>) {
    let texts: Vec<_> = match uploads.len() {
        1 => Vec::new(),
        _ => uploads
            .iter()
            .filter(|it| it.item.is_source(languages))
            .map(|it| (it.number, it.item.peek()))
            .collect(),
    };
    uploads.sort_by_key(|it| std::cmp::Reverse(it.number));
    let mut taken = BTreeSet::new();
    uploads.retain_mut(|Upload { item, number, .. }| {
        let real = without_copy_number(&item.name);
        let is_used_as_named = real != item.name
            && texts
                .iter()
                .any(|(other, text)| other != number && text.contains(item.stem()));
        let real = if is_used_as_named {
            item.name.clone()
        } else {
            real
        };
        let is_latest = taken.insert(real.clone());
        if is_latest {
            item.name = real;
        } else {
            notes.push(format!(
                "{} gave way to a later upload",
                shortened(&item.name)
            ));
        }
        is_latest
    });
}
