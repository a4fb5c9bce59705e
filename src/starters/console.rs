//! What the starter of a console game must read and print, to suit the exercise's `[dialogue]`.

use anyhow::{Result, bail, ensure};
use serde::Serialize;

use super::sentences::{Sentences, Setting};
use crate::referee::{Dialogue, Exercise};
use crate::render::Templates;
use crate::text::excerpt;

/// Besides spaces, these may stand between the slots of a typed line.
const SEPARATORS: &str = ",;:=/|()[]";

#[derive(Serialize)]
pub struct ConsoleGame {
    /// The lines that are typed before play, and for one move.
    questions: Vec<TypedLine>,
    human_move: Vec<TypedLine>,
    separators: Vec<char>,
    /// The letter of the first heap, if heaps have letters.
    letter: Option<char>,
    /// The range from which the program draws its own pile or heaps, if it does.
    draws: Option<[u64; 2]>,
    has_heaps: bool,
    has_names: bool,
    says: Sentences,
}

#[derive(Serialize)]
struct TypedLine {
    text: String,
    slots: Vec<Slot>,
}

#[derive(Serialize)]
struct Slot {
    name: String,
    /// Which word of the line it is, counted from 0.
    place: usize,
}

impl ConsoleGame {
    pub fn of(
        exercise: &Exercise,
        dialogue: &Dialogue,
        chooses_who_starts: bool,
        templates: &Templates,
    ) -> Result<Self> {
        let has_heaps = exercise.game.layout().is_plain_heaps();
        ensure!(
            exercise.game.layout().own_starter(&exercise.game).is_some(),
            "no starter fits a subtraction game at the console; hand out your own, or leave out [dialogue]"
        );
        let has_own_start = !dialogue.start.is_empty();
        let mut setup = dialogue.setup.clone();
        let types = |slot: &&str| setup.concat().contains(slot);
        if !has_own_start && !["{coins}", "{heaps}", "{each-heap}"].iter().any(types) {
            let mut usual = usual_setup(exercise, chooses_who_starts);
            usual.retain(|slot| !types(slot));
            setup.extend(usual.into_iter().map(String::from));
        }
        let human_move = dialogue.move_form(has_heaps).lines;
        let typed = [setup.concat(), human_move.concat()].concat();
        let has_names = typed.matches("{name}").count() >= 2;
        let mut spaces = exercise.stages.iter().flat_map(|stage| &stage.positions);
        let range = spaces.next().map_or([10, 20], |space| space.coins.into());
        let read = |lines: &[String]| {
            lines
                .iter()
                .map(|it| TypedLine::read(it))
                .collect::<Result<_>>()
        };
        Ok(Self {
            questions: read(&setup)?,
            human_move: read(&human_move)?,
            separators: SEPARATORS
                .chars()
                .filter(|&it| typed.contains(it))
                .collect(),
            draws: has_own_start.then_some(range.map(|coins| coins.max(1))),
            says: Sentences::matching(
                dialogue,
                &Setting {
                    has_heaps,
                    has_names,
                },
                templates,
            )?,
            letter: dialogue.first_heap.letter(),
            has_heaps,
            has_names,
        })
    }
}

/// What a starter asks where the checker is left to learn the questions.
fn usual_setup(exercise: &Exercise, chooses_who_starts: bool) -> Vec<&'static str> {
    let (game, layout) = (&exercise.game, exercise.game.layout());
    let mut slots = if layout.is_plain_heaps() {
        vec!["{heap-count}", "{each-heap}"]
    } else if layout.limit_key() == Some("max") && game.setting("max").is_none() {
        vec!["{coins}", "{max}"]
    } else {
        vec!["{coins}"]
    };
    if !chooses_who_starts {
        slots.push("{first}");
    }
    slots
}

impl TypedLine {
    fn read(line: &str) -> Result<Self> {
        let text = excerpt(line, 100);
        let words =
            line.split(|letter: char| letter.is_whitespace() || SEPARATORS.contains(letter));
        let mut slots: Vec<Slot> = Vec::new();
        for (place, word) in words.filter(|word| !word.is_empty()).enumerate() {
            let name = word.strip_prefix('{').and_then(|it| it.strip_suffix('}'));
            let follows_a_list = slots.last().is_some_and(|slot| slot.name == "heaps");
            match name.filter(|name| !name.contains('{') && !follows_a_list) {
                Some(name) => slots.push(Slot {
                    name: name.to_owned(),
                    place,
                }),
                None if word.contains('{') => bail!(
                    "no starter can read the line `{text}`; put a space or a comma around each slot, and `{{heaps}}` last"
                ),
                None => {}
            }
        }
        Ok(Self { text, slots })
    }
}
