//! A game that ends at a move which it refuses looks like one whose computer gives up.

use super::fault::Problem;
use super::played::Played;
use super::probe::Probe;
use crate::referee::Cause;

fn final_lines(game: &Played) -> Vec<String> {
    let lines = game.ending.iter().rev().take_while(|it| !it.typed);
    lines.map(|it| it.text.clone()).collect()
}

/// Blames the refereeing where a legal move ended the game in the very words that a take of 0 does.
pub fn note_legal_moves_refused(games: &mut [Played], probes: impl Iterator<Item = Option<Probe>>) {
    let is_a_refusal = |(game, probe): &(&Played, Option<Probe>)| {
        *probe == Some(Probe::Zero) && game.has_typed_illegal && game.lapse.is_none()
    };
    let refusal = games.iter().zip(probes).find(is_a_refusal);
    let Some(complaint) = refusal
        .map(|it| final_lines(it.0))
        .filter(|it| !it.is_empty())
    else {
        return;
    };
    for game in games.iter_mut().filter(|it| final_lines(it) == complaint) {
        let fault = game.lapse.as_ref().and_then(|it| it.fault.as_ref());
        let has_quit = fault.and_then(|it| it.cause.as_deref()) == Some(&Cause::EndedAtItsTurn);
        if let Some(lapse) = game.lapse.as_mut().filter(|_| has_quit) {
            game.exchanges.pop();
            game.record.rewind(game.record.moves().len() - 1);
            (lapse.problem, lapse.fault) = (Problem::RefusesLegal, None);
            lapse.position = game.record.now().clone();
        }
    }
}
