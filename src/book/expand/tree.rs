//! The `tree` directive: a game's tree, which the reader unfolds and labels.

use anyhow::{Result, ensure};
use serde::Serialize;
use serde_json::json;

use super::Arguments;
use crate::explain::Explainer;
use crate::explain::tree::GameGraph;

/// As many as anybody labels by hand.
const MAX_NODES: u64 = 100;

#[derive(Serialize)]
struct Branch {
    /// The same wherever the position occurs.
    id: usize,
    label: String,
    words: String,
    is_won: bool,
    branches: Vec<Branch>,
}

pub fn tree(explainer: &mut Explainer, mut arguments: Arguments) -> Result<String> {
    let has_memory = arguments.take_choice("memory", &["off", "on"])? == "on";
    let start = arguments.position()?;
    let rules = explainer.game_phrase(&start, "rules")?;
    let graph = GameGraph::of(start)?;
    let nodes = graph.counts()?.nodes;
    ensure!(
        nodes <= MAX_NODES,
        "that tree has {nodes} nodes, and `tree` draws at most {MAX_NODES}; choose a smaller start"
    );
    let root = branch(&graph, graph.start(), explainer)?;
    let tree = json!({ "root": root, "rules": rules, "nodes": nodes, "has_memory": has_memory });
    Ok((explainer.templates).html("figures/lessons/tree.html", &tree)?)
}

fn branch(graph: &GameGraph, id: usize, explainer: &Explainer) -> Result<Branch> {
    let node = &graph.nodes[id];
    let branches = (node.moves.iter()).map(|&(_, to)| branch(graph, to, explainer));
    Ok(Branch {
        id,
        label: node.position.label(),
        words: explainer.describe(&node.position)?.words,
        is_won: node.is_won,
        branches: branches.collect::<Result<_>>()?,
    })
}
