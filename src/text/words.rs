//! The words in a name or a sentence.

/// In lower case: those of `pickBestMove`, `pick_best_move` or `Pick the best move!`.
pub fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let letters: Vec<char> = name.chars().collect();
    for (at, &letter) in letters.iter().enumerate() {
        let is_lower = |at: usize| letters.get(at).is_some_and(|it| it.is_lowercase());
        if letter.is_uppercase() && (is_lower(at.wrapping_sub(1)) || is_lower(at + 1)) {
            spaced.push(' ');
        }
        spaced.extend(letter.to_lowercase());
    }
    let words = spaced.split(|it: char| !it.is_alphabetic());
    words
        .filter(|it| !it.is_empty())
        .map(str::to_owned)
        .collect()
}

/// `list` has spaces between its words. One that ends in `*` stands for any that starts so.
pub fn has_word(name: &str, list: &str) -> bool {
    let fits = |word: &str, entry: &str| match entry.strip_suffix('*') {
        Some(start) => word.starts_with(start),
        None => word == entry,
    };
    words(name)
        .iter()
        .any(|word| list.split(' ').any(|entry| fits(word, entry)))
}
