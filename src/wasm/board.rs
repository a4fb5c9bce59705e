//! The calls of a board on which a game is played.

use serde::{Deserialize, Serialize};

use super::Page;
use crate::assignment::Replay;
use crate::error::{Error, Result, invalid};
use crate::explain::{Described, DescribedMove, Record, Side, Turn};
use crate::games::{CATALOGUE, FormFields, Move, MoveSet, Position, Traits};
use crate::refusals::{refuse, worded};
use crate::solve::Strength;

/// A script's numbers are exact only below 2^53, and a Fibonacci limit may double.
const MAX_ON_A_BOARD: u64 = 1_000_000_000_000_000;

pub fn check_fits_a_board(start: &Position) -> Result<()> {
    let is_too_large = |&number: &u64| number > MAX_ON_A_BOARD;
    if start.state.iter().any(is_too_large) {
        return Err(Error::TooLarge(worded!("board-limit")));
    }
    if is_too_large(&start.layout().most_gathered(start)) {
        return Err(Error::TooLarge(worded!("stairs-limit")));
    }
    Ok(())
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Nothing {}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ListedGame {
    game: &'static str,
    title: String,
    example: &'static str,
    playground_start: &'static str,
    deals_heaps: bool,
    keys: &'static [&'static str],
    traits: Traits,
}

pub fn catalogue(page: &mut Page, _: Nothing) -> Result<Vec<ListedGame>> {
    let mut games = Vec::new();
    for family in CATALOGUE {
        games.push(ListedGame {
            game: family.name,
            title: page
                .explainer
                .game_phrase(&family.example.parse()?, "title")?,
            example: family.example,
            playground_start: family.playground_start.unwrap_or(family.example),
            deals_heaps: family.deals_heaps,
            keys: family.keys,
            traits: family.traits(),
        });
    }
    Ok(games)
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Played {
    start: Position,
    moves: Vec<Move>,
}

impl Played {
    fn record(self) -> Result<Record> {
        check_fits_a_board(&self.start)?;
        Record::replay(self.start, self.moves)
    }
}

/// A game in progress, with all that a board needs.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Shown {
    #[serde(flatten)]
    form: FormFields,
    position: Described,
    legal: MoveSet,
    can_count_up: bool,
    title: String,
    rules: String,
    how_to_move: String,
    to_move: Side,
    winner: Option<Side>,
    last: Option<DescribedMove>,
}

pub fn game(Page { explainer, .. }: &mut Page, played: Played) -> Result<Shown> {
    let record = played.record()?;
    let now = record.now();
    // A game past the solver's limit is refused at the start, not in the middle.
    explainer.solver.winning_moves(now)?;
    let last =
        (record.turns().last()).map(|(position, made)| explainer.describe_move(position, made));
    Ok(Shown {
        form: now.form_fields(),
        position: explainer.describe(now)?.laid_out(),
        legal: now.moves(),
        can_count_up: now.rules.can_count_up(),
        title: explainer.game_phrase(now, "title")?,
        rules: explainer.game_phrase(now, "rules")?,
        how_to_move: explainer.game_phrase(now, "how-to-move")?,
        to_move: record.to_move(),
        winner: record.winner(),
        last: last.transpose()?,
    })
}

pub fn review(page: &mut Page, played: Played) -> Result<Vec<Turn>> {
    page.explainer.review(&played.record()?)
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TypedMove {
    position: Position,
    text: String,
}

/// Fails with advice.
pub fn read_typed_move(page: &mut Page, typed: TypedMove) -> Result<DescribedMove> {
    match page.explainer.read_move(&typed.position, &typed.text) {
        Ok(legal) => page.explainer.describe_move(&typed.position, &legal),
        Err(misread) => invalid!("{}", page.explainer.advise(&typed.position, &misread)?),
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ComputersTurn {
    position: Position,
    strength: Strength,
    seed: u64,
}

pub fn reply(Page { explainer, .. }: &mut Page, turn: ComputersTurn) -> Result<DescribedMove> {
    if turn.position.is_finished() {
        refuse!("game-over");
    }
    let chosen = turn
        .strength
        .choose(&turn.position, turn.seed, &mut explainer.solver)?;
    explainer.describe_move(&turn.position, &chosen)
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct At {
    pub position: Position,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Hints {
    /// HTML.
    steps: Vec<String>,
    winning: Vec<DescribedMove>,
}

pub fn hints(page: &mut Page, At { position }: At) -> Result<Hints> {
    let analysis = page.explainer.analyse(&position)?;
    Ok(Hints {
        steps: page
            .explainer
            .part_of(&analysis, "hints")?
            .html_steps(page.templates)?,
        winning: analysis.winning,
    })
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Maths {
    /// HTML.
    working: String,
    brief: String,
}

pub fn maths(page: &mut Page, At { position }: At) -> Result<Maths> {
    let working = page.explainer.method_part(&position, "working")?;
    Ok(Maths {
        working: working.html(page.templates)?,
        brief: page.explainer.brief(&position)?,
    })
}

pub fn replay_code(_: &mut Page, game: Replay) -> Result<String> {
    game.code()
}
