//! Drawing practice questions, so that no two in a set turn on one idea.

use std::collections::BTreeSet;

use serde::Serialize;

use super::pool::{sameness, shuffle_heaps};
use super::pools::Pools;
use super::{Kind, Question};
use crate::error::{Error, Result};
use crate::games::{Difficulty, Game, Position, Space};
use crate::random::Random;
use crate::solve::Solver;

/// A small pool has few ideas, and then one may come twice.
const MAX_DRAWS: usize = 40;

/// What to draw.
#[derive(Clone, Serialize)]
pub struct Request {
    pub game: Game,
    pub kind: Kind,
    pub count: usize,
    pub difficulty: Difficulty,
    /// Only positions that are hard in this way.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hurdle: Option<String>,
    /// Where to look, in place of the game's usual sizes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub positions: Option<Space>,
}

/// Says in which of a file's tables an error lies, counted from 1.
pub fn in_group(number: usize) -> impl Fn(Error) -> Error + Copy {
    move |error| error.at(format_args!("[[questions]] number {number}"))
}

#[derive(Default)]
pub struct Generator {
    pools: Pools,
}

/// What a set has asked so far.
#[derive(Default)]
struct Drawn {
    positions: BTreeSet<String>,
    ideas: BTreeSet<String>,
    solver: Solver,
}

impl Generator {
    pub fn pools(&self) -> &Pools {
        &self.pools
    }

    /// The questions of each request in turn. No position comes twice, nor one that is `taken`.
    pub fn questions(
        &self,
        requests: &[Option<Request>],
        seed: u64,
        taken: BTreeSet<String>,
    ) -> Result<Vec<Question>> {
        let mut random = Random::new(seed, "questions");
        let mut wishes = lost_wishes(requests, &mut random).into_iter();
        let mut drawn = Drawn {
            positions: taken,
            ..Drawn::default()
        };
        let mut questions = Vec::new();
        for (number, request) in (1..).zip(requests) {
            let Some(request) = request else { continue };
            for wish_lost in wishes.by_ref().take(request.count) {
                let question = self.question(request, wish_lost, &mut drawn, &mut random);
                questions.push(question.map_err(in_group(number))?);
            }
        }
        Ok(questions)
    }

    /// One more question. When all have been `used`, they come round again.
    pub fn another(
        &self,
        request: &Request,
        seed: u64,
        used: &mut BTreeSet<String>,
    ) -> Result<Question> {
        let mut random = Random::new(seed, "another");
        let wish_lost = random.chance(1, request.kind.one_lost_in());
        let mut drawn = Drawn {
            positions: std::mem::take(used),
            ..Drawn::default()
        };
        let question = self.question(request, wish_lost, &mut drawn, &mut random);
        *used = drawn.positions;
        question.or_else(|_| self.question(request, wish_lost, &mut Drawn::default(), &mut random))
    }

    fn question(
        &self,
        request: &Request,
        wish_lost: bool,
        drawn: &mut Drawn,
        random: &mut Random,
    ) -> Result<Question> {
        request.kind.check_suits(&request.game)?;
        let pool = self.pools.get(request)?;
        let (mut tried, mut candidates) = (drawn.positions.clone(), Vec::new());
        while candidates.len() < MAX_DRAWS
            && let Some(position) = pool.draw(wish_lost, &mut tried, random)
        {
            let (is_lost, ideas) = ideas(request.kind, &position, &mut drawn.solver)?;
            let faults = [
                !position.can_occur(),
                is_lost != wish_lost,
                ideas.iter().any(|it| drawn.ideas.contains(it)),
            ];
            candidates.push((faults, position, ideas));
            if !faults[0] && !faults[2] {
                break;
            }
        }
        let best = candidates.into_iter().min_by_key(|it| it.0);
        let (_, position, ideas) = best.ok_or_else(|| pool.too_small(request))?;
        drawn.positions.insert(sameness(&position));
        drawn.ideas.extend(ideas);
        Ok(Question {
            kind: request.kind,
            position: shuffle_heaps(position, random),
        })
    }
}

/// Whether it is lost, and what would make another question feel like this one: the same values
/// in its parts, or the same position to aim for.
fn ideas(kind: Kind, position: &Position, solver: &mut Solver) -> Result<(bool, Vec<String>)> {
    if kind == Kind::Zeckendorf {
        return Ok((false, Vec::new()));
    }
    let aim = solver
        .winning_moves(position)?
        .first()
        .map(|won| position.after(&won));
    let mut ideas = Vec::from_iter(aim.iter().map(|it| format!("to {}", sameness(it))));
    let mut parts = position.parts();
    if parts.is_empty() && position.layout().is_plain_heaps() {
        parts.extend(
            position
                .state
                .iter()
                .map(|&heap| position.with_state(vec![heap])),
        );
    } else if parts.is_empty() && (aim.is_some() || kind == Kind::Grundy) {
        parts.push(position.clone());
    }
    let values: Option<Vec<u64>> = parts
        .iter()
        .map(|it| solver.grundy(it).ok().flatten())
        .collect();
    if let Some(mut values) = values
        .filter(|it| it.len() > 1 || it.iter().any(|&value| value > 0 || kind == Kind::Grundy))
    {
        values.sort_unstable();
        // Two sums of lost games are alike, whatever the games.
        let game = if values.len() > 1 {
            String::new()
        } else {
            position.rules_key()
        };
        ideas.push(format!("{game} {values:?}"));
    }
    Ok((aim.is_none(), ideas))
}

/// Which questions should be about lost positions: a fair share, in places that cannot be guessed.
fn lost_wishes(requests: &[Option<Request>], random: &mut Random) -> Vec<bool> {
    let shares: Vec<u64> = requests
        .iter()
        .flatten()
        .flat_map(|request| std::iter::repeat_n(request.kind.one_lost_in(), request.count))
        .collect();
    let mut wishes = vec![false; shares.len()];
    for share in shares.iter().copied().collect::<BTreeSet<_>>() {
        let mut places: Vec<usize> = (0..shares.len())
            .filter(|&place| shares[place] == share)
            .collect();
        random.shuffle(&mut places);
        let lost = (places.len() as u64 + random.between(0, share - 1)) / share;
        for &place in &places[..lost as usize] {
            wishes[place] = true;
        }
    }
    wishes
}
