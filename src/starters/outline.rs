//! What a starter must contain: its function, and the way in which it is asked.

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::callee::{Callee, REMEDY};
use crate::games::FirstMove;
use crate::referee::Exercise;
use crate::render::with;

/// The function that chooses a move: the one that the exercise calls, or else `choose`.
pub fn function(exercise: &Exercise) -> Result<(Callee, Value)> {
    let layout = exercise.game.layout();
    let variable = layout.list_names().first().copied().unwrap_or("position");
    let usual_call = match layout.limit_key() {
        Some(_) => "choose(coins, max)".to_owned(),
        None if layout.is_pile() => "choose(coins)".to_owned(),
        None => format!("choose({variable})"),
    };
    let own = layout.own_starter(&exercise.game);
    // A subtraction game has the general starter, but returns what Nim does.
    let usual_result = layout.meanings()[0].name();
    let call = exercise.call.as_deref().unwrap_or(&usual_call).trim();
    let returns = exercise
        .returns
        .as_deref()
        .unwrap_or(usual_result)
        .replace(' ', "");
    let is_general = own.is_none();
    let is_a_pair = matches!(&*returns, "heap,take" | "take,heap");
    let meaning = layout.meanings().iter().find(|it| it.name() == returns);
    let fits = match (is_general, layout.is_plain_heaps()) {
        (true, true) => is_a_pair || returns == "move",
        (false, true) if exercise.dialogue.is_some() => is_a_pair,
        _ => meaning.is_some_and(|&meaning| layout.starter_can_return(meaning)),
    };
    ensure!(
        fits,
        "no starter fits this exercise's `returns`; hand out a starter of your own, or use `{usual_result}`"
    );
    let callee = Callee::read(call, &returns, &exercise.game)?;
    let has_room_for_outs = !is_general && returns != "heaps" && returns != "from,to";
    ensure!(
        callee.outs.is_empty() || has_room_for_outs,
        "no starter has out-parameters for this game and `returns`; {REMEDY}"
    );
    let first_heap = exercise.first_heap.unwrap_or(1);
    let mut games = Vec::new();
    if is_general {
        games = FirstMove::all(&exercise.game, variable, first_heap)?;
    }
    if returns == "take,heap" {
        let attempts = games.iter_mut().flat_map(FirstMove::attempts);
        attempts.for_each(|attempt| attempt.answer.reverse());
    }
    let widths = layout.move_widths(&exercise.game);
    // Where any legal move is right, the starter's must not be.
    let guess: Vec<usize> = (1..=widths[0]).collect();
    let facts = json!({
        "is_called": exercise.call.is_some(),
        "returns": returns,
        "first_heap": first_heap,
        "variable": variable,
        "is_number": layout.list_names().is_empty() && !layout.is_pile(),
        "is_sum": !exercise.game.parts.is_empty(),
        "own": own,
        "widths": widths,
        "games": games,
        "guess": guess,
    });
    let facts = json!(with(&callee, facts));
    Ok((callee, facts))
}
