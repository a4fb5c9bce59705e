//! The ways to type a move that a question's own instructions lead to.

use crate::error::Result;
use crate::explain::Explainer;
use crate::games::{Move, Position, read_move};

/// The form that the question shows comes first. None could be taken for another move.
pub fn ways_to_type(
    position: &Position,
    legal: &Move,
    explainer: &Explainer,
) -> Result<Vec<String>> {
    let result = |made: &Move| position.after(made).canonical_state();
    let mut ways = candidates(position, legal, explainer)?;
    ways.retain(|way| read_move(position, way).is_ok_and(|read| result(&read) == result(legal)));
    Ok(ways)
}

fn candidates(position: &Position, legal: &Move, explainer: &Explainer) -> Result<Vec<String>> {
    let mut ways = position.layout().spellings(position, legal);
    if let Some((game, part, made)) = position.part_moved_in(legal) {
        let mut inner = candidates(&part, &made, explainer)?;
        // The question shows a move in words.
        inner.sort_by_key(|way| way.starts_with(|first: char| first.is_ascii_digit()));
        ways.extend(inner.iter().map(|way| format!("game {game}: {way}")));
    }
    ways.push(legal.to_string());
    ways.push(explainer.describe_move(position, legal)?.words);
    Ok(ways)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::builtin::templates_with;
    use crate::render::Sources;

    #[test]
    fn the_form_that_a_question_shows_comes_first() {
        let templates = templates_with(Sources::new());
        for (position, made, first, also, never) in [
            ("subtraction 9 set=1,4", "1 4", "4", "take 4", "5"),
            (
                "kayles 2 11",
                "2 2 3",
                "pins 4 and 5 of row 2",
                "leave 3 and 6",
                "pin 4 of row 2",
            ),
            (
                "dawson 10",
                "1 3 2",
                "pins 3 to 5 of row 1",
                "pin 4",
                "pin 3",
            ),
            (
                "grundy 4 13",
                "2 0 5",
                "split 13 into 5 and 8",
                "split 13 into 8 and 5",
                "5",
            ),
            ("lasker 14 3", "1 4 0", "take 4 from heap 1", "1 4 0", "4"),
            (
                "graph Falls map=Falls:Bridge,Sea/Bridge/Sea",
                "2",
                "Bridge",
                "move to Bridge",
                "Sea",
            ),
            (
                "nim 9 + kayles 3",
                "1 1 8",
                "game 1: take 8",
                "take 8 in game 1",
                "take 8",
            ),
        ] {
            let ways = ways_to_type(
                &position.parse().unwrap(),
                &made.parse().unwrap(),
                &Explainer::new(&templates),
            )
            .unwrap();
            let has = |way: &str| ways.iter().any(|own| own == way);
            assert!(
                ways[0] == first && has(also) && !has(never),
                "{position}: {ways:?}"
            );
        }
    }
}
