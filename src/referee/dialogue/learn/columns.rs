//! Heaps that are drawn upright, over or under a line of labels such as `A B C`.

use super::clues::Heaps;

const FRAMES: &str = "|[]│";
const TAB_WIDTH: usize = 8;

/// The characters of a line that are not blank, each with its column.
type Cells = Vec<(usize, char)>;

/// Each position that is drawn with `mark`, in order.
pub fn drawn_in_columns(text: &str, mark: char) -> Vec<Heaps> {
    let lines: Vec<Cells> = text.lines().map(|it| cells(it, mark)).collect();
    let is_drawn = |line: &&Cells| line.iter().all(|it| it.1 == mark);
    let mut positions = Vec::new();
    for (at, labels) in lines.iter().enumerate().filter(|it| are_labels(it.1)) {
        let above = lines[..at].iter().rev().take_while(is_drawn);
        let below = lines[at + 1..].iter().take_while(is_drawn);
        let mut heaps = vec![0; labels.len()];
        for (column, _) in above.chain(below).flatten() {
            let nearest = (0..labels.len()).min_by_key(|&heap| labels[heap].0.abs_diff(*column));
            heaps[nearest.unwrap_or(0)] += 1;
        }
        positions.push(heaps);
    }
    positions
}

fn cells(line: &str, mark: char) -> Cells {
    let (mut cells, mut column) = (Vec::new(), 0);
    for letter in line.chars() {
        let is_frame = letter != mark && FRAMES.contains(letter);
        cells.extend((!letter.is_whitespace() && !is_frame).then_some((column, letter)));
        column += match letter {
            '\t' => TAB_WIDTH - column % TAB_WIDTH,
            _ => 1,
        };
    }
    cells
}

fn are_labels(line: &Cells) -> bool {
    let are_from = |first: char| line.iter().zip(first..).all(|(it, label)| it.1 == label);
    line.len() > 1 && ['A', 'a', '0', '1'].into_iter().any(are_from)
}
