//! The `cups` directive: a learner made of cups and slips, which the reader trains.

use anyhow::{Result, ensure};
use serde::Serialize;
use serde_json::json;

use super::Arguments;
use crate::explain::Explainer;
use crate::explain::tree::GameGraph;

/// What fits a screen.
const MAX_CUPS: usize = 40;

#[derive(Serialize)]
struct Cup {
    label: String,
    words: String,
    is_won: bool,
    moves: Vec<Slip>,
}

#[derive(Serialize)]
struct Slip {
    label: String,
    words: String,
    /// The place of the cup that it leads to.
    to: usize,
    /// The learner has no slip for a move that loses at once.
    is_in_cup: bool,
}

pub fn cups(explainer: &mut Explainer, arguments: Arguments) -> Result<String> {
    let start = arguments.position()?;
    ensure!(!start.is_finished(), "that game is over already");
    let graph = GameGraph::of(start.clone())?;
    let needed = graph.nodes.iter().filter(|it| !it.moves.is_empty()).count();
    ensure!(
        needed <= MAX_CUPS,
        "that game needs {needed} cups, and `cups` draws at most {MAX_CUPS}; choose a smaller start"
    );
    let mut cups = Vec::new();
    for node in &graph.nodes {
        let mut moves = Vec::new();
        for (legal, to) in &node.moves {
            let left = &graph.nodes[*to];
            moves.push(Slip {
                label: legal.to_string(),
                words: explainer.describe_move(&node.position, legal)?.words,
                to: *to,
                is_in_cup: !(left.moves.is_empty() && left.is_won),
            });
        }
        cups.push(Cup {
            label: node.position.label(),
            words: explainer.describe(&node.position)?.words,
            is_won: node.is_won,
            moves,
        });
    }
    // The start is the last cup. The page's script reads them from `setup`.
    let table = json!({
        "setup": serde_json::to_string(&cups)?,
        "cups": cups,
        "rules": explainer.game_phrase(&start, "rules")?,
        "start": explainer.describe(&start)?.words,
    });
    Ok((explainer.templates).html("figures/lessons/cups.html", &table)?)
}
