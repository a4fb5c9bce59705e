//! What a console game's starter prints: the usual sentences, or ones in the teacher's words.

use serde::Serialize;

use crate::error::Result;
use crate::referee::{Dialogue, Patterns};
use crate::render::Templates;

/// These would end a string, or mean something in one, in some language.
const UNSAFE_IN_A_STRING: &str = "\\\"`%${}*";

/// Each may hold slots, such as `{take}`.
#[derive(Serialize)]
pub struct Sentences {
    start: String,
    computer_move: String,
    computer_wins: String,
    human_wins: String,
    turn: String,
    player_wins: String,
    /// Only if the computer is smart in some games and not in others.
    smart: Option<String>,
}

#[derive(Serialize)]
pub struct Setting {
    pub has_heaps: bool,
    pub has_names: bool,
}

impl Sentences {
    pub fn matching(dialogue: &Dialogue, setting: &Setting, templates: &Templates) -> Result<Self> {
        let says = |part: &str, patterns: &Patterns| {
            let usual = templates.phrase(&format!("starters/shared.txt#says-{part}"), setting);
            usual.map(|usual| sentence(patterns, &usual))
        };
        let has_modes = !dialogue.smart.is_empty();
        Ok(Self {
            start: says("start", &dialogue.start)?,
            computer_move: says("computer-move", &dialogue.computer_move)?,
            computer_wins: says("computer-wins", &dialogue.computer_wins)?,
            human_wins: says("human-wins", &dialogue.human_wins)?,
            turn: says("turn", &dialogue.turn)?,
            player_wins: says("player-wins", &dialogue.player_wins)?,
            smart: has_modes
                .then(|| says("smart", &dialogue.smart))
                .transpose()?,
        })
    }
}

/// The usual sentence if a pattern allows it, and otherwise the first pattern's first words.
fn sentence(patterns: &Patterns, usual: &str) -> String {
    match patterns.written().next() {
        Some(first) if !patterns.written().any(|pattern| allows(pattern, usual)) => {
            let words: Vec<String> = first.split_whitespace().map(plain_word).collect();
            words.join(" ")
        }
        _ => usual.to_owned(),
    }
}

fn allows(pattern: &str, sentence: &str) -> bool {
    let (pattern, sentence) = (pattern.to_lowercase(), sentence.to_lowercase());
    let mut words = sentence.split([' ', '!']);
    pattern.split_whitespace().all(|choices| {
        words.any(|word| {
            choices
                .split('|')
                .any(|choice| match choice.strip_suffix('*') {
                    Some(stem) => word.starts_with(stem),
                    None => word == choice,
                })
        })
    })
}

fn plain_word(choices: &str) -> String {
    let word = choices.split('|').next().unwrap_or(choices);
    let slot = word
        .split_once('{')
        .and_then(|(_, rest)| rest.split_once('}'));
    match slot {
        Some((name, _)) => format!("{{{name}}}"),
        None => word.replace(
            |it: char| it.is_control() || UNSAFE_IN_A_STRING.contains(it),
            "",
        ),
    }
}
