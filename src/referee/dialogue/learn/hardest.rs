//! The answer with which a screen offers its best computer.

use crate::referee::Level;

/// From `2. Hard`, `1=easy 2=hard`, `easy (0) or hard (1)`, `(E)asy, (H)ard` or `easy/hard`.
pub fn hardest(lines: &[&str]) -> Option<String> {
    let lines: Vec<Vec<String>> = lines.iter().map(|it| pieces(it)).collect();
    let mut named = Vec::new();
    for line in &lines {
        let levels = (0..line.len()).filter_map(|at| Some((Level::of(&line[at])?, line, at)));
        named.extend(levels);
    }
    let weakest = named.iter().map(|it| it.0).min()?;
    // The rules may name the levels too, but the menu comes last.
    let (level, line, at) = named.into_iter().max_by_key(|it| it.0)?;
    let digits = line.iter().filter(|it| it.parse::<u8>().is_ok());
    let is_numbered = line[0].parse::<u8>().is_ok();
    let is_an_option = digits.count() == 1 && (level == Level::Strong || is_numbered);
    if level < Level::Strong || (level == weakest && !is_an_option) {
        return None;
    }
    let is_key = |place: &usize| {
        let piece = &line[*place];
        let is_initial = |word: &String| {
            Level::of(word).is_some() && word.to_lowercase().starts_with(&piece.to_lowercase())
        };
        let is_first = *place == 0 && piece != "I";
        piece.len() == 1 && (piece.parse::<u8>().is_ok() || is_first || line.iter().any(is_initial))
    };
    let levels = Vec::from_iter((0..line.len()).filter(|&it| Level::of(&line[it]).is_some()));
    let keys = Vec::from_iter((0..line.len()).filter(is_key));
    let key = if keys.first() < levels.first() {
        keys.into_iter().rfind(|&it| it < at)
    } else if keys.len() == levels.len() {
        // In the same order, even if all the keys come last, as in `easy or hard (e/h)`.
        keys.into_iter().nth(levels.partition_point(|&it| it < at))
    } else {
        keys.into_iter().find(|&it| it > at)
    };
    Some(line[key.unwrap_or(at)].clone())
}

/// Words and numbers. `(H)ard` gives both `H` and `Hard`.
fn pieces(line: &str) -> Vec<String> {
    let mut pieces: Vec<String> = Vec::new();
    for piece in line.split(|it: char| !it.is_alphanumeric()) {
        let joined = pieces.last().filter(|it| it.len() == 1).cloned();
        let joined = joined.map(|initial| initial + piece);
        let joined = joined.filter(|it| Level::of(piece).is_none() && Level::of(it).is_some());
        pieces.extend(joined.or((!piece.is_empty()).then(|| piece.to_owned())));
    }
    pieces
}

#[cfg(test)]
mod tests {
    use super::hardest;

    #[test]
    fn the_best_level_is_found_however_it_is_offered() {
        for (screen, answer) in [
            ("1. Easy\n2. Hard\n3. Impossible\n4. Quit", Some("3")),
            ("a) Difficile\nb) Facile", Some("a")),
            ("1=easy 2=medium 3=hard", Some("3")),
            ("Schwer (0) oder leicht (1)?", Some("0")),
            ("(E)asy or (H)ard?", Some("H")),
            ("Easy or Difficult [e / d]:", Some("d")),
            ("Easy, medium or hard? (1/2/3)", Some("3")),
            ("S)mart N)ovice", Some("S")),
            ("I can play easy or hard.\nWhich?", Some("hard")),
            ("A friend (1)\nThe trained computer (2)", Some("2")),
            ("That is impossible. Your move?", None),
            ("| 1 - Normale |\n| 2 - Impossible |", Some("2")),
            ("Impossible, take 1. Your move?", None),
            ("1. Play\n2. Quit", None),
        ] {
            let lines: Vec<&str> = screen.lines().collect();
            assert_eq!(hardest(&lines).as_deref(), answer, "{screen}");
        }
    }
}
