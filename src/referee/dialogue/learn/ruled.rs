//! Heaps that are drawn a line each, with a rule such as `--------` under every one, or a label above.

use super::clues::Heaps;

const SHORTEST_RULE: usize = 5;

/// Each position of several heaps that is drawn with `mark`, in order.
pub fn drawn_between_rules(text: &str, mark: char) -> Vec<Heaps> {
    let lines: Vec<&str> = text.lines().map(str::trim).collect();
    let (mut positions, mut rest) = (Vec::new(), &lines[..]);
    while !rest.is_empty() {
        let pairs = || rest.chunks_exact(2);
        let ruled = pairs().map_while(|two| size(two[0], mark).filter(|_| is_rule(two[1], mark)));
        let labelled = (1..).zip(pairs());
        let labelled =
            labelled.map_while(|(nth, two)| size(two[1], mark).filter(|_| is_label(two[0], nth)));
        let heaps: Heaps = ruled.chain(labelled).collect();
        rest = &rest[(2 * heaps.len()).max(1)..];
        positions.extend((heaps.len() > 1).then_some(heaps));
    }
    positions
}

fn size(line: &str, mark: char) -> Option<i64> {
    let is_drawn = line.chars().all(|it| it == mark || it.is_whitespace());
    is_drawn.then(|| line.matches(mark).count() as i64)
}

fn is_rule(line: &str, mark: char) -> bool {
    let is_a_stroke = |it: char| it != mark && !it.is_alphanumeric() && line.starts_with(it);
    line.chars().count() >= SHORTEST_RULE && line.chars().all(is_a_stroke)
}

/// As in `2 :` and `Row 2:`.
fn is_label(line: &str, nth: usize) -> bool {
    let label = line.strip_suffix(':').unwrap_or_default();
    let mut numbers = label.trim_end().rsplit(|it: char| !it.is_ascii_digit());
    numbers.next() == Some(&nth.to_string())
}
