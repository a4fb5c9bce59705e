//! The `[dialogue]` table of an exercise file: what to type, and what to look for.

use serde::Deserialize;

use super::move_form::{FirstHeap, MoveForm};
use super::pattern::Patterns;
use super::text::tokens;
use crate::error::{Error, Result, invalid};
use crate::games::{Game, Move, Position};
use crate::referee::exercise::{Stage, StageKind};
use crate::text::{excerpt, join, unknown};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Dialogue {
    /// The lines typed before play.
    pub setup: Vec<String>,
    /// What `{first}` stands for, when the human goes first and when second.
    first: Option<[String; 2]>,
    /// What `{name}` stands for, each time that it comes.
    names: Option<[String; 2]>,
    /// The lines typed for one move.
    pub(super) human_move: Vec<String>,
    pub first_heap: FirstHeap,
    /// How a program that chooses its own start position announces it.
    pub start: Patterns,
    pub computer_move: Patterns,
    pub computer_wins: Patterns,
    pub human_wins: Patterns,
    /// In a game for two people: who is asked to move, and who has won.
    pub turn: Patterns,
    pub player_wins: Patterns,
    /// What a computer that is smart only in some games says in those.
    pub smart: Patterns,
}

/// How a game begins.
#[derive(Clone)]
pub struct Opening {
    pub start: Position,
    pub is_human_first: bool,
    pub first_move: Option<Move>,
}

impl Opening {
    pub fn new(start: Position, is_human_first: bool) -> Self {
        Self {
            start,
            is_human_first,
            first_move: None,
        }
    }
}

impl Dialogue {
    /// What a starter has to ask for.
    pub fn outline(&self) -> serde_json::Value {
        let setup: Vec<_> = self.setup.iter().map(|line| excerpt(line, 100)).collect();
        serde_json::json!({
            "setup": setup,
            "yes": excerpt(&self.first()[0], 100).replace('\\', "\\\\").replace('"', "\\\""),
            "move_lines": self.human_move.len().max(1),
            "is_take_first": self.human_move.concat().split("{heap}").next().is_some_and(|it| it.contains("{take}")),
            "first_heap": u8::from(self.first_heap != FirstHeap::Zero),
            "has_letters": self.first_heap.letter().is_some(),
            "two_players": !self.has_computer(),
            "has_names": self.typed_names().is_some(),
            "has_own_start": !self.start.is_empty(),
            "has_modes": !self.smart.is_empty(),
        })
    }

    pub(in crate::referee) fn has_computer(&self) -> bool {
        self.turn.is_empty()
    }

    /// Whether it says enough to play by. Otherwise the rest is learned from the program.
    pub(super) fn is_complete(&self) -> bool {
        let has_start = !self.start.is_empty() || self.sets_size();
        !self.has_computer() || (has_start && !self.computer_move.is_empty())
    }

    pub(super) fn with_setup(line: String, first: Option<[&str; 2]>) -> Self {
        Self {
            setup: vec![line],
            first: first.map(|it| it.map(String::from)),
            ..Self::default()
        }
    }

    /// Without the patterns, and without the way to type a move.
    pub(super) fn only_setup(&self) -> Self {
        Self {
            setup: self.setup.clone(),
            first: self.first.clone(),
            names: self.names.clone(),
            ..Self::default()
        }
    }

    pub(super) fn names_the_winner(&self) -> bool {
        !self.computer_wins.is_empty() || !self.player_wins.is_empty()
    }

    fn sets_size(&self) -> bool {
        ["coins", "heaps", "each-heap"]
            .iter()
            .any(|slot| self.sets(slot))
    }

    pub(super) fn first(&self) -> [String; 2] {
        self.first.clone().unwrap_or(["y", "n"].map(String::from))
    }

    pub(super) fn typed_names(&self) -> Option<[String; 2]> {
        self.sets("name").then(|| {
            self.names
                .clone()
                .unwrap_or(["Ann", "Ben"].map(String::from))
        })
    }

    /// The set-up with its names filled in.
    pub(super) fn named_setup(&self) -> Vec<String> {
        let names = self.typed_names().unwrap_or_default();
        let mut names = names.iter().cycle();
        let fill = |line: &String| match line.contains("{name}").then(|| names.next()).flatten() {
            Some(name) => line.replace("{name}", name),
            None => line.clone(),
        };
        self.setup.iter().map(fill).collect()
    }

    pub fn move_form(&self, has_heaps: bool) -> MoveForm {
        let usual = if has_heaps { "{heap} {take}" } else { "{take}" };
        let lines = match &self.human_move[..] {
            [] => vec![usual.to_owned()],
            lines => lines.to_vec(),
        };
        MoveForm {
            lines,
            first_heap: self.first_heap,
            ..MoveForm::default()
        }
    }

    pub(in crate::referee) fn sets(&self, slot: &str) -> bool {
        let slot = format!("{{{slot}}}");
        self.setup.iter().any(|line| line.contains(&slot))
    }

    pub(super) fn setup_lines(&self, opening: &Opening) -> Vec<String> {
        let state = &opening.start.state;
        let first = &self.first()[usize::from(!opening.is_human_first)];
        let mut lines = Vec::new();
        for line in self.named_setup() {
            let line = with_position(&line, state).replace("{first}", first);
            if line.contains("{each-heap}") {
                let each = |size: &u64| line.replace("{each-heap}", &size.to_string());
                lines.extend(state.iter().map(each));
            } else {
                lines.push(line);
            }
        }
        lines
    }

    /// An opening after which the computer faces `position`, if the set-up allows one.
    pub(super) fn opening_for(&self, game: &Game, position: &Position) -> Option<Opening> {
        if !self.start.is_empty() || !self.sets("first") {
            return None;
        }
        let opening = |start, first_move: Option<Move>| Opening {
            start,
            is_human_first: first_move.is_some(),
            first_move,
        };
        if self.sets("max") || game.layout().limit_key().is_none() {
            return Some(opening(position.clone(), None));
        }
        // The limit cannot be typed, so a move has to bring it about.
        (0..=position.state[1].min(2000)).find_map(|take| {
            let start = game.position(&[position.state[0] + take]).ok()?;
            let first_move = (take > 0).then(|| Move(vec![take]));
            let reached = match &first_move {
                Some(made) => start.play(made)?,
                None => start.clone(),
            };
            (reached.state == position.state).then(|| opening(start, first_move))
        })
    }

    pub(in crate::referee) fn check(&self, game: &Game, stages: &[Stage]) -> Result<()> {
        let (setup_slots, move_slots): (&[&str], &[&str]) = match game.layout() {
            layout if layout.is_plain_heaps() => (
                &["heaps", "each-heap", "heap-count", "first", "name"],
                &["heap", "take"],
            ),
            layout if layout.limit_key().is_some() => {
                (&["coins", "max", "first", "name"], &["take"])
            }
            layout if layout.is_pile() => (&["coins", "first", "name"], &["take"]),
            _ => invalid!(
                "only nim, subtraction, takeaway, half and fibonacci can be played at the console; grade {} with the other kinds of stage",
                game.family.name
            ),
        };
        check_slots(&self.setup, setup_slots).map_err(|error| error.at("`setup`"))?;
        check_slots(&self.human_move, move_slots).map_err(|error| error.at("`human-move`"))?;
        let size = setup_slots[0];
        if !self.start.all_have(size) && !self.start.is_empty() {
            invalid!("each pattern of `start` needs `{{{size}}}`");
        }
        if !self.computer_move.all_have_one_of(&[move_slots, &[size]]) {
            invalid!(
                "each pattern of `computer-move` needs `{{{}}}`, or `{{{size}}}` for what the move leaves",
                move_slots.join("}` and `{")
            );
        }
        for slot in move_slots {
            let typed = format!("{{{slot}}}");
            if !self.human_move.is_empty() && !self.human_move.concat().contains(&typed) {
                invalid!("`human-move` needs `{typed}`");
            }
        }
        if self.human_move.len() > move_slots.len() {
            invalid!("`human-move` is one line, or a line each for `{{heap}}` and `{{take}}`");
        }
        if self.computer_wins.is_empty() != self.human_wins.is_empty() {
            invalid!("give both `computer-wins` and `human-wins`, or neither");
        }
        self.check_players(size)?;
        for stage in stages.iter().filter(|stage| stage.kind.is_dialogue()) {
            if stage.kind.needs_a_computer() && !self.has_computer() {
                invalid!(
                    "a stage judges the computer, but `turn` makes this a game between two people"
                );
            }
            if stage.kind == StageKind::ChoosesWhoStarts && self.sets("first") {
                invalid!(
                    "in a `chooses-who-starts` stage the program chooses, so `setup` cannot type `{{first}}`"
                );
            }
            let varies_max = stage.positions.iter().any(|space| space.max.is_some());
            if varies_max && self.is_complete() && !self.sets("max") && !self.start.all_have("max")
            {
                invalid!("a stage varies the maximum, so `setup` must type `{{max}}`");
            }
        }
        Ok(())
    }

    fn check_players(&self, size: &str) -> Result<()> {
        if let Some(names) = &self.names {
            let [one, other] = names.each_ref().map(|name| tokens(name));
            if !self.sets("name") {
                invalid!("`names` are typed by `{{name}}` lines, and `setup` has none");
            }
            if one.len() != 1 || other.len() != 1 || one == other || names.concat().contains('\n') {
                invalid!("`names` must be two different words");
            }
        }
        if self.has_computer() && self.player_wins.is_empty() {
            return Ok(());
        }
        if !self.computer_move.is_empty() {
            invalid!("give either `computer-move`, or `turn` for a game between two people");
        }
        for (key, patterns) in [("turn", &self.turn), ("player-wins", &self.player_wins)] {
            if !patterns.all_have("player") {
                invalid!(
                    "a game between two people needs `{key}`, with `{{player}}` in each pattern"
                );
            }
        }
        if self.start.is_empty() && !self.sets_size() {
            invalid!("`setup` must type `{{{size}}}`, or `start` must find it");
        }
        Ok(())
    }
}

/// A line of the set-up, with the slots filled in that stand for the start.
pub fn with_position(line: &str, state: &[u64]) -> String {
    line.replace("{coins}", &state[0].to_string())
        .replace("{max}", &state[state.len() - 1].to_string())
        .replace("{heaps}", &join(state, " "))
        .replace("{heap-count}", &state.len().to_string())
}

fn check_slots(lines: &[String], known: &[&str]) -> Result<()> {
    for line in lines {
        if line.contains('\n') {
            invalid!("give each line as its own entry of the list");
        }
        for rest in line.split('{').skip(1) {
            match rest.split_once('}') {
                Some((name, _)) if known.contains(&name) => {}
                Some((name, _)) => {
                    return Err(Error::Invalid(unknown("slot", name, known.iter().copied())));
                }
                None => invalid!("`{}` lacks a `}}`", excerpt(line, 60)),
            }
        }
    }
    Ok(())
}
