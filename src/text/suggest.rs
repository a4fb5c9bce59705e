//! "Did you mean …?" for every name that a user can misspell.

use super::excerpt;
use crate::refusals::worded;

/// Longer words are no slip of the finger, and comparing them is slow.
const MAX_WORD_LENGTH: usize = 80;

/// The known name that `word` is most likely a slip for.
pub fn closest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if word.len() > MAX_WORD_LENGTH {
        return None;
    }
    let word = word.to_lowercase();
    known
        .into_iter()
        .map(|name| {
            let is_prefix = word.len() >= 3 && name.starts_with(&word);
            let distance = strsim::damerau_levenshtein(&word, name);
            (if is_prefix { distance.min(1) } else { distance }, name)
        })
        .filter(|&(distance, name)| distance <= name.len().div_ceil(3))
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, name)| name)
}

/// The whole complaint: "unknown game `nmi`; did you mean `nim`?", or else the choices.
pub fn unknown<'a>(what: &str, word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    let shown = excerpt(word, 40);
    match closest(word, known.iter().copied()) {
        Some(name) => worded!("unknown-near", what, shown, name),
        None if known.is_empty() => worded!("unknown-none", what, shown),
        None => worded!("unknown", what, shown, known = known.join(", ")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn suggests_only_near_names() {
        let games = ["nim", "takeaway", "fibonacci"];
        assert_eq!(closest("Take-away", games), Some("takeaway"));
        assert_eq!(closest("fib", games), Some("fibonacci"));
        assert_eq!(closest("chess", games), None);
    }

    #[test]
    fn excerpts_cannot_drive_a_terminal() {
        assert_eq!(excerpt("a\u{1b}[2Jbcdef", 6), "a\\u{1b}[2Jb…");
    }
}
