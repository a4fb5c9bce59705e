//! What programs call their computer and its levels. These words say which answer to try first, and
//! when a low score may be the wrong level's. They never earn a mark.

use std::collections::BTreeSet;

use crate::text::has_word;

const COMPUTER: &str = "comp computer* computad* cpu bot robot* machine* maquina* máquina* macchina ordi* ai ia pc ki rechner* opponent* enemy gegner* agent* komp*";
const WEAK: &str = "easy easiest dumb stupid naive novice rookie beginner facil* fácil naif naïf debutant débutant leicht dumm makkelijk łatwy latwy легк* лёгк*";
const MIDDLE: &str = "medium intermediate moyen* medio médio mittel średni средн*";
const STRONG: &str = "hard smart clever trained veteran advanced intelligent intelligente inteligente difficult difficile dificil difícil schwer moeilijk trudny сложный";
const STRONGEST: &str =
    "expert* hardest impossible imposible unbeatable invincible imbattable insane";
const DIFFICULTY: &str =
    "difficulty difficulte difficulté difficolt* dificultad dificuldade schwierigkeit* сложност*";
/// In a source, these may as well be the levels of a tree.
const LEVEL: &str = "level niveau nivel nível livello stufe poziom уровень";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Weak,
    Middle,
    Strong,
    Strongest,
}

impl Level {
    /// Weakest first.
    pub fn all_in(text: &str) -> impl Iterator<Item = Self> {
        let lists = [
            (Self::Weak, WEAK),
            (Self::Middle, MIDDLE),
            (Self::Strong, STRONG),
            (Self::Strongest, STRONGEST),
        ];
        let named = lists.into_iter().filter(|(_, list)| has_word(text, list));
        named.map(|(level, _)| level)
    }

    pub fn of(name: &str) -> Option<Self> {
        Self::all_in(name).last()
    }

    pub fn is_asked_for(question: &str) -> bool {
        has_word(question, DIFFICULTY) || has_word(question, LEVEL)
    }

    /// Whether a program with these names and strings seems to have several levels.
    pub fn are_several_in(source: &str) -> bool {
        let levels = BTreeSet::from_iter(Self::all_in(source));
        let has_lesser = levels.first().is_some_and(|&it| it < Self::Strong);
        (has_lesser && levels.len() > 1) || has_word(source, DIFFICULTY)
    }
}

pub fn names_a_computer(text: &str) -> bool {
    has_word(text, COMPUTER)
}
