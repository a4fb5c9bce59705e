//! Any finite game, given as a graph: a move follows one arrow from the position.

mod drawing;
mod map;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

pub use drawing::{Drawing, Place, Sizes};
pub use map::map_text;

use super::family::Start;
use super::words::{from_word, to_word};
use super::{Board, Family, Formulas, Game, Move, MoveSet, Rules, Space, State, Teaching, layouts};
use crate::error::{Result, invalid};
use crate::refusals::refuse;
use crate::text::{excerpt, unknown};
use map::{Map, Node};

pub static FAMILY: Family = Family {
    name: "graph",
    keys: &["map"],
    example: "graph A map=A:B,C,D/B:D,E/C:E,F/D:F/E:G/F:E,G/G",
    start,
    layout: &layouts::Node,
    question_spaces: |_, _| Ok(vec![Space::coins(1, 1000)]),
    read_numbers,
    has_difficulties: false,
    ..Family::USUAL
};

/// A larger graph is drawn one move at a time.
const MAX_NODES_DRAWN: usize = 40;

/// The state is the number of the position.
#[derive(Serialize)]
struct Graph {
    /// Stands for the map, which is too long to be a key.
    fingerprint: String,
    #[serde(skip)]
    map: Arc<Map>,
}

/// A position on a graph's board. Every arrow points to a later column.
#[derive(Clone, Debug, Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Spot {
    pub name: String,
    pub number: u64,
    pub options: Vec<u64>,
    pub column: usize,
    pub row: usize,
    /// How many share its column.
    pub rows: usize,
}

fn map(game: &Game) -> Result<Arc<Map>> {
    thread_local! {
        /// Each position that is read brings the whole map with it.
        static RECENT: RefCell<Vec<(String, Arc<Map>)>> = const { RefCell::new(Vec::new()) };
    }
    let Some(text) = game.setting("map") else {
        refuse!("no-map", example = FAMILY.example);
    };
    RECENT.with_borrow_mut(|recent| {
        if let Some((_, map)) = recent.iter().find(|(known, _)| known == text) {
            return Ok(map.clone());
        }
        let map = Arc::new(Map::read(text)?);
        recent.insert(0, (text.to_owned(), map.clone()));
        recent.truncate(super::notation::MAX_PARTS);
        Ok(map)
    })
}

/// The number of every position, and the most moves that can follow it.
pub fn numbers(game: &Game) -> Result<Vec<(u64, u64)>> {
    Ok(map(game)?
        .nodes
        .iter()
        .map(|node| (node.number, node.height))
        .collect())
}

fn read_numbers(game: &Game, words: &[&str]) -> Result<Vec<u64>> {
    if words.is_empty() {
        return Ok(Vec::new());
    }
    let (map, typed) = (map(game)?, words.join(" "));
    let node = (map.named(&from_word(&typed)))
        .or_else(|| map.named(&typed))
        .or_else(|| map.numbered(typed.parse().ok()?));
    match node {
        Some(node) => Ok(vec![node.number]),
        None => {
            let names = map.nodes.iter().map(|node| node.name.as_str());
            invalid!(
                "{}",
                excerpt(&unknown("position", &from_word(&typed), names), 400)
            )
        }
    }
}

fn start(game: &Game, numbers: &[u64]) -> Result<Start> {
    let map = map(game)?;
    match numbers {
        [number] if map.numbered(*number).is_some() => {
            let fingerprint = map.fingerprint.to_string();
            Ok((Arc::new(Graph { fingerprint, map }), numbers.to_vec()))
        }
        _ => refuse!("graph-position"),
    }
}

impl Graph {
    fn node(&self, state: &[u64]) -> &Node {
        self.map
            .numbered(state[0])
            .expect("a state is a position of its graph")
    }

    fn moves_where(&self, state: &[u64], test: impl Fn(&Node) -> bool) -> MoveSet {
        let options = self.map.options(self.node(state)).filter(|next| test(next));
        options.map(|next| Move(vec![next.number])).collect()
    }
}

impl Rules for Graph {
    fn arguments(&self, state: &[u64]) -> String {
        format!("{} map={}", to_word(&self.node(state).name), self.map.text)
    }

    fn moves(&self, state: &[u64]) -> MoveSet {
        self.moves_where(state, |_| true)
    }

    fn after(&self, _: &[u64], legal: &[u64]) -> State {
        legal.to_vec()
    }

    fn size(&self, state: &[u64]) -> u128 {
        self.node(state).height.into()
    }

    fn board(&self, state: &[u64]) -> Board {
        let (map, here) = (&self.map, self.node(state));
        let is_whole = map.nodes.len() <= MAX_NODES_DRAWN;
        let mut columns: BTreeMap<u64, Vec<&Node>> = BTreeMap::new();
        if is_whole {
            for node in &map.nodes {
                columns.entry(node.height).or_default().push(node);
            }
        } else {
            columns.extend([(1, vec![here]), (0, map.options(here).collect())]);
        }
        let mut spots = Vec::new();
        for (column, nodes) in columns.values().rev().enumerate() {
            spots.extend(nodes.iter().enumerate().map(|(row, node)| {
                Spot {
                    name: node.name.clone(),
                    number: node.number,
                    options: (map.options(node).filter(|_| is_whole || column == 0))
                        .map(|next| next.number)
                        .collect(),
                    column,
                    row,
                    rows: nodes.len(),
                }
            }));
        }
        Board::Graph {
            at: here.number,
            name: here.name.clone(),
            spots,
            is_whole,
            drawing: None,
        }
    }
}

impl Formulas for Graph {
    fn grundy(&self, state: &[u64]) -> Option<u64> {
        Some(self.node(state).grundy)
    }

    fn moves_to(&self, state: &[u64], wanted: u64) -> Option<MoveSet> {
        Some(self.moves_where(state, |next| next.grundy == wanted))
    }
}

impl Teaching for Graph {
    fn chart_place(&self, state: &[u64]) -> (u64, String) {
        (0, self.node(state).name.clone())
    }
}
