//! The positions over which a claim is tried.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::formula::{Formula, Subject};
use super::worded;
use crate::error::{Error, Result, invalid};
use crate::explain::Explainer;
use crate::games::{Game, Position, total};
use crate::render::Document;
use crate::solve::Solver;

const MAX_POSITIONS: u128 = 20_000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Range {
    pub game: Option<Game>,
    /// What a formula calls the position's numbers.
    pub names: Vec<String>,
    /// The least and the most that each may be.
    pub span: Option<[u64; 2]>,
    /// Positions of which this is false are left out.
    pub given: Option<String>,
}

impl Range {
    pub fn position(&self, numbers: &[u64]) -> Result<Position> {
        match &self.game {
            Some(game) if !self.names.is_empty() => game.position_from_line(numbers),
            _ => invalid!("give a `game`, the `names` of its numbers, and their `range`"),
        }
    }

    /// The smallest first. With no names, there is one with no numbers.
    pub fn all(&self) -> Result<Vec<Vec<u64>>> {
        let mut all = vec![Vec::new()];
        if let Some(name) = self
            .names
            .iter()
            .find(|it| it.is_empty() || !it.chars().all(char::is_alphabetic))
        {
            invalid!("a name is made of letters, and `{name}` is not");
        }
        for _ in &self.names {
            let Some([low, high]) = self.span.filter(|[low, high]| low <= high) else {
                invalid!("give the `range` of the numbers, such as [1, 40]")
            };
            if all.len() as u128 * (u128::from(high - low) + 1) > MAX_POSITIONS {
                return Err(Error::TooLarge(format!(
                    "a `range` may hold at most {MAX_POSITIONS} positions"
                )));
            }
            let longer =
                |start: Vec<u64>| (low..=high).map(move |last| [&start[..], &[last]].concat());
            all = all.into_iter().flat_map(longer).collect();
        }
        all.sort_by_key(|numbers| total(numbers));
        all.retain(|numbers| {
            numbers.is_empty() || self.game.is_none() || self.position(numbers).is_ok()
        });
        if let Some(given) = &self.given {
            let (given, solver) = (
                Formula::condition(given, &self.names)?,
                &mut Solver::default(),
            );
            all.retain(|numbers| given.holds(&mut self.subject(numbers, solver)) == Ok(true));
        }
        if all.is_empty() {
            invalid!("the `range` holds no position of this game; check the `names` and `given`");
        }
        Ok(all)
    }

    pub fn subject<'a>(&'a self, numbers: &'a [u64], solver: &'a mut Solver) -> Subject<'a> {
        Subject {
            numbers,
            game: self.game.as_ref(),
            solver,
        }
    }

    pub fn smallest(
        &self,
        solver: &mut Solver,
        mut is_wanted: impl FnMut(&mut Subject) -> Result<bool>,
    ) -> Result<Option<Vec<u64>>> {
        for numbers in self.all()? {
            if is_wanted(&mut self.subject(&numbers, solver))? {
                return Ok(Some(numbers));
            }
        }
        Ok(None)
    }

    /// Such as "a = 1" and "b = 3".
    pub fn named(&self, numbers: &[u64]) -> Vec<String> {
        let pairs = self.names.iter().zip(numbers);
        Vec::from_iter(pairs.map(|(name, number)| format!("{name} = {number}")))
    }

    /// Who wins, shown by a move and by no theory, which the reader may not have met.
    pub fn facts(&self, numbers: &[u64], explainer: &mut Explainer) -> Result<Value> {
        let position = self.position(numbers)?;
        let winning = explainer.solver.winning_moves(&position)?;
        let first = winning
            .first()
            .map(|won| explainer.describe_move(&position, &won));
        let (named, described) = (self.named(numbers), explainer.describe(&position)?);
        // A pile's own words may leave out its limit.
        let has_limit = position.layout().is_pile() && numbers.len() > 1;
        Ok(json!({
            "which": if has_limit { named.join(", ") } else { described.words.clone() },
            "position": described,
            "named": named,
            "won": explainer.solver.is_won(&position)?,
            "move": first.transpose()?,
            "moves": winning.count().to_string(),
            "value": explainer.solver.grundy(&position).ok().flatten(),
        }))
    }

    /// The game's rules, unless they depend on the position.
    pub fn rules(&self, explainer: &Explainer) -> Result<Document> {
        let all = self.all()?;
        let rules = |numbers: &[u64]| explainer.game_phrase(&self.position(numbers)?, "rules");
        let (middle, last) = (rules(&all[all.len() / 2])?, rules(&all[all.len() - 1])?);
        let rules = if middle == last { last } else { String::new() };
        worded("rules", &json!({ "rules": rules }), explainer)
    }
}
