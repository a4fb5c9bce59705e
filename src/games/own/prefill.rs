//! The form in which a reader invents a game, filled in with one to start from.

use super::draft::{Draft, DraftKind};
use crate::error::{Result, invalid};
use crate::games::heaps::octal::code_of;
use crate::games::values::Recipe;
use crate::games::{Board, Game, Position, from_word, graph};
use crate::refusals::worded;
use crate::text::join;

impl Default for Draft {
    fn default() -> Self {
        Self {
            title: worded!("usual-title"),
            kind: DraftKind::Subtraction,
            set: "1, 3, 4".into(),
            heaps: "20".into(),
            code: "0.77".into(),
            rows: "12".into(),
            length: "10".into(),
            corners: "5, 6".into(),
            coins: "1, 2, 3".into(),
            graph: "A: B, C\nB: C, D\nC: D, E\nD: E".into(),
            token: String::new(),
            misere: false,
        }
    }
}

impl Draft {
    /// The draft, and one of the game's positions.
    pub fn of(notation: &str) -> Result<(Self, Position)> {
        let (game, mut numbers) = Game::with_numbers(notation)?;
        if numbers.is_empty() {
            numbers = game.usual_start()?;
        }
        let position = match (game.family.name, numbers.as_slice()) {
            ("graph", []) => game.position(&[graph::numbers(&game)?[0].0])?,
            ("subtraction" | "octal" | "kayles" | "dawson" | "strip", []) => game.position(&[1])?,
            ("subtraction" | "octal" | "kayles" | "dawson" | "strip" | "graph", _) => {
                game.position(&numbers)?
            }
            (name, _) => invalid!(
                "`invent` starts from a subtraction or octal game, a strip or a graph, and not from `{name}`"
            ),
        };
        let (mut draft, mut typed) = (Self::default(), join(&numbers, ", "));
        let start = match (position.rules.recipe(), position.board()) {
            (Some(Recipe::Subtraction(takes)), _) => {
                (draft.kind, draft.set) = (DraftKind::Subtraction, join(takes, ", "));
                &mut draft.heaps
            }
            (Some(Recipe::Octal(digits)), _) => {
                (draft.kind, draft.code) = (DraftKind::Octal, code_of(digits));
                &mut draft.rows
            }
            (
                _,
                Board::Strip {
                    length, corners, ..
                },
            ) => {
                (draft.kind, draft.length) = (DraftKind::Strip, length.to_string());
                draft.corners = join(corners, ", ");
                &mut draft.coins
            }
            _ => {
                (draft.kind, draft.graph, typed) =
                    (DraftKind::Graph, graph_lines(&game), position.label());
                &mut draft.token
            }
        };
        if !numbers.is_empty() {
            *start = typed;
        }
        draft.misere = position.is_misere();
        draft.title = game.title().unwrap_or(draft.title);
        Ok((draft, position))
    }
}

fn graph_lines(game: &Game) -> String {
    let line = |entry: &str| {
        let (name, options) = entry.split_once(':').unwrap_or((entry, ""));
        let options = join(options.split(',').map(from_word), ", ");
        format!("{}: {options}", from_word(name))
            .trim_end()
            .to_owned()
    };
    let entries = game.setting("map").unwrap_or_default().split('/');
    join(entries.filter(|entry| !entry.is_empty()).map(line), "\n")
}
