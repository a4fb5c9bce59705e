//! A graph of named positions, read from `a:b,c/b:c/c` and solved at once.

use std::collections::{BTreeMap, BTreeSet};

use crate::error::{Error, Result};
use crate::games::words::{from_word, to_word};
use crate::random::fingerprint;
use crate::refusals::{refuse, worded};
use crate::text::{closest, excerpt, join};

const MAX_POSITIONS: usize = 1000;
const MAX_NAME_LENGTH: usize = 40;
const MAX_NUMERAL: u64 = 1_000_000_000;

pub struct Node {
    pub name: String,
    /// What the player protocol calls it.
    pub number: u64,
    /// The places in the map of the positions that one move reaches.
    pub options: Vec<usize>,
    /// The most moves that the game can last from here.
    pub height: u64,
    pub grundy: u64,
}

pub struct Map {
    pub nodes: Vec<Node>,
    /// As we print it.
    pub text: String,
    pub fingerprint: u64,
    places: BTreeMap<u64, usize>,
}

/// A map's notation, from each position's name and the names of those that it leads to.
pub fn map_text<'a, Options: IntoIterator<Item = &'a str>>(
    positions: impl IntoIterator<Item = (&'a str, Options)>,
) -> String {
    let entries = positions.into_iter().map(|(name, options)| {
        match join(options.into_iter().map(to_word), ",") {
            options if options.is_empty() => to_word(name),
            options => format!("{}:{options}", to_word(name)),
        }
    });
    join(entries, "/")
}

impl Map {
    pub fn read(text: &str) -> Result<Self> {
        let entries: Vec<(&str, &str)> = text
            .split('/')
            .filter(|entry| !entry.is_empty())
            .map(|entry| entry.split_once(':').unwrap_or((entry, "")))
            .collect();
        if entries.is_empty() {
            refuse!("empty-graph");
        }
        if entries.len() > MAX_POSITIONS {
            let message = worded!("graph-too-large", most = MAX_POSITIONS);
            return Err(Error::TooLarge(message));
        }
        let names = entries.iter().map(|(word, _)| read_name(word));
        let names = names.collect::<Result<Vec<String>>>()?;
        let mut by_name = BTreeMap::new();
        for (place, name) in names.iter().enumerate() {
            if by_name.insert(name.to_lowercase(), place).is_some() {
                refuse!("name-twice", name);
            }
        }
        let mut nodes = Vec::new();
        for ((name, (_, words)), number) in names.iter().zip(&entries).zip(numbers(&names)) {
            let mut options = Vec::new();
            for target in words
                .split(',')
                .filter(|word| !word.is_empty())
                .map(from_word)
            {
                let Some(&place) = by_name.get(&target.to_lowercase()) else {
                    let advice = match closest(&target, by_name.keys().map(String::as_str)) {
                        Some(near) => worded!("meant-target", name = names[by_name[near]]),
                        None => worded!("list-target"),
                    };
                    let target = excerpt(&target, MAX_NAME_LENGTH);
                    refuse!("unknown-target", name, target, advice);
                };
                if !options.contains(&place) {
                    options.push(place);
                }
            }
            nodes.push(Node {
                name: name.clone(),
                number,
                options,
                height: 0,
                grundy: 0,
            });
        }
        solve(&mut nodes)?;
        let named = |place: &usize| names[*place].as_str();
        let entries = nodes
            .iter()
            .map(|node| (&*node.name, node.options.iter().map(named)));
        let text = map_text(entries);
        Ok(Self {
            fingerprint: fingerprint(&text),
            text,
            places: nodes.iter().map(|node| node.number).zip(0..).collect(),
            nodes,
        })
    }

    pub fn numbered(&self, number: u64) -> Option<&Node> {
        Some(&self.nodes[*self.places.get(&number)?])
    }

    pub fn named(&self, name: &str) -> Option<&Node> {
        let name = name.to_lowercase();
        self.nodes
            .iter()
            .find(|node| node.name.to_lowercase() == name)
    }

    pub fn options<'a>(&'a self, node: &'a Node) -> impl Iterator<Item = &'a Node> {
        node.options.iter().map(|&place| &self.nodes[place])
    }
}

fn read_name(word: &str) -> Result<String> {
    let name = from_word(word);
    let shown = excerpt(&name, MAX_NAME_LENGTH);
    if name.trim().is_empty() || name.trim() != name {
        refuse!("blank-name", shown);
    }
    if shown != name {
        refuse!("long-name", shown, most = MAX_NAME_LENGTH);
    }
    if name.contains(['*', '`', ';']) || crate::games::notation::is_misere(&name.to_lowercase()) {
        refuse!("unfit-name", shown);
    }
    Ok(name)
}

/// A position named by a numeral keeps that number. The others count up from 1, in order.
fn numbers(names: &[String]) -> Vec<u64> {
    let numeral = |name: &String| {
        let number = name.parse::<u64>().ok()?;
        (number <= MAX_NUMERAL && number.to_string() == *name).then_some(number)
    };
    let taken: BTreeSet<u64> = names.iter().filter_map(numeral).collect();
    let mut free = (1..).filter(|number| !taken.contains(number));
    names
        .iter()
        .filter_map(|name| numeral(name).or_else(|| free.next()))
        .collect()
}

/// Gives each position its height and value, after those that it leads to.
fn solve(nodes: &mut [Node]) -> Result<()> {
    let mut is_solved = vec![false; nodes.len()];
    for root in 0..nodes.len() {
        let mut path = vec![root];
        while let Some(&place) = path.last() {
            let options = &nodes[place].options;
            if let Some(&next) = options.iter().find(|&&next| !is_solved[next]) {
                if let Some(start) = path.iter().position(|&earlier| earlier == next) {
                    let cycle = path[start..].iter().chain([&next]);
                    let cycle = join(cycle.map(|&place| &nodes[place].name), " → ");
                    let cycle = excerpt(&cycle, 400);
                    refuse!("cycle", cycle);
                }
                path.push(next);
                continue;
            }
            let mut values = options.iter().map(|&next| nodes[next].grundy).collect();
            let height = options.iter().map(|&next| nodes[next].height + 1).max();
            nodes[place].grundy = crate::games::mex(&mut values);
            nodes[place].height = height.unwrap_or(0);
            is_solved[place] = true;
            path.pop();
        }
    }
    Ok(())
}
