//! Heaps that have colours for names, as in "3 green, 7 yellow and 5 orange".

use super::screen::Screen;

const COLOURS: &str = "red orange yellow green blue purple pink brown black white \
    rouge jaune vert bleu rojo amarillo verde azul rot gelb grün blau rosso giallo blu";

pub fn is_colour(word: &str) -> bool {
    COLOURS.split(' ').any(|it| it.eq_ignore_ascii_case(word))
}

/// The ways in which the heaps of the last board might be named in a move, the likeliest first.
pub fn heap_names(screens: &[&Screen]) -> Vec<Vec<String>> {
    let Some(shown) = screens.iter().rev().find_map(|it| last_board(it)) else {
        return Vec::new();
    };
    let spellings: [fn(&str) -> String; 4] = [
        str::to_lowercase,
        |name| name[..1].to_uppercase(),
        str::to_owned,
        |name| name[..1].to_lowercase(),
    ];
    let spelled = |spell: fn(&str) -> String| Vec::from_iter(shown.iter().map(|it| spell(it)));
    spellings.map(spelled).into()
}

/// The colours of a line that has a number for each, or of lines in a row that have one each.
fn last_board(screen: &Screen) -> Option<Vec<&str>> {
    let lines = screen.text.lines().zip(&screen.lines);
    let lines = lines.filter(|(text, _)| !text.trim().is_empty());
    let (mut board, mut rows) = (None, Vec::new());
    for (text, line) in lines {
        let words = text.split(|it: char| !it.is_alphabetic());
        let colours = Vec::from_iter(words.filter(|it| is_colour(it)));
        match colours[..] {
            [colour] if !rows.contains(&colour) => rows.push(colour),
            _ => rows.clear(),
        }
        if rows.len() > 1 {
            board = Some(rows.clone());
        } else if colours.len() > 1 && colours.len() == line.numbers.len() {
            board = Some(colours);
        }
    }
    board
}
