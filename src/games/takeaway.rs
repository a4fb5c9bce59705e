//! Take-away: one pile, take from 1 to a maximum, which may slide by a step after each turn.

use std::sync::Arc;

use serde::Serialize;
use serde_json::{Value, json};

use super::family::{Start, powers_of_two_and_ten};
use super::losing_piles::ladder;
use super::numbers::MAX_LIMIT;
use super::values::{Period, Proof};
use super::{
    Board, Difficulty, Ending, Family, Formulas, Game, Hurdle, MAX_NUMBER, Method, MoveSet, Rules,
    Space, State, Teaching, layouts, whole_number,
};
use crate::error::Result;
use crate::refusals::refuse;

pub static FAMILY: Family = Family {
    name: "takeaway",
    keys: &["max", "step"],
    example: "takeaway 23 max=3",
    start,
    layout: &layouts::Pile(layouts::Limit::Max),
    question_spaces: |difficulty, _| {
        Ok(match difficulty {
            Difficulty::Easy => vec![Space::coins(3, 30).with_max(2, 5)],
            Difficulty::Medium => vec![Space::coins(12, 99).with_max(2, 7)],
            Difficulty::Hard => vec![Space::coins(20, 200).with_max(3, 9)],
        })
    },
    landmarks: powers_of_two_and_ten,
    ..Family::USUAL
};

const MAX_TERMS: u128 = 7;

/// The state is the coins and the maximum.
#[derive(Serialize)]
struct Takeaway {
    step: i64,
}

fn start(game: &Game, numbers: &[u64]) -> Result<Start> {
    let coins = game.pile(numbers)?;
    let Some(max) = game.positive("max", MAX_LIMIT)? else {
        refuse!("no-max");
    };
    let text = game.setting("step").unwrap_or("0");
    let size = whole_number(text.strip_prefix(['-', '+']).unwrap_or(text), MAX_NUMBER)
        .map_err(|error| error.at("`step=`"))? as i64;
    let step = if text.starts_with('-') { -size } else { size };
    Ok((Arc::new(Takeaway { step }), vec![coins, max]))
}

/// The losing piles when the maximum never falls. In a round of two moves the second player can
/// force any total from the first maximum plus 1 to the second maximum plus 1, so `k` rounds
/// before the end the losing piles form a band. With a fixed maximum each band is one number.
#[derive(Clone, Copy)]
struct Bands {
    base: u128,
    max: u128,
    step: u128,
}

impl Bands {
    fn band(self, k: u64) -> (u128, u128) {
        let k = u128::from(k);
        let growth = self.step.saturating_mul(k * k.saturating_sub(1));
        let low = growth.saturating_add(self.base + k * (self.max + 1));
        (low, low.saturating_add(k * self.step))
    }

    /// The last band that starts at or below `coins`.
    fn at_or_below(self, coins: u64) -> u64 {
        let (mut found, mut beyond) = (0, coins + 1);
        while beyond - found > 1 {
            let middle = found + (beyond - found) / 2;
            if self.band(middle).0 <= u128::from(coins) {
                found = middle;
            } else {
                beyond = middle;
            }
        }
        found
    }

    fn next_turn(self) -> Self {
        Self {
            max: self.max + self.step,
            ..self
        }
    }

    fn winning_takes(self, coins: u64) -> MoveSet {
        let next = self.next_turn();
        let (low, high) = next.band(next.at_or_below(coins - 1));
        let coins = u128::from(coins);
        let most = coins.saturating_sub(low).min(self.max);
        MoveSet::takes(coins.saturating_sub(high).max(1) as u64, most as u64)
    }

    fn ladder(self, coins: u64) -> Value {
        ladder(coins, self.at_or_below(coins), |k| self.band(k))
    }

    /// The last band that starts at or below `coins`, with the rounds that add up to each of its ends.
    fn rounds(self, coins: u64) -> Value {
        let count = self.at_or_below(coins);
        let (low, high) = self.band(count);
        let totals = |extra| abridged(count.into(), |k| self.max + 1 + extra + 2 * k * self.step);
        json!({
            "count": count,
            "low": low.to_string(),
            "high": high.to_string(),
            "smallest": totals(0),
            "largest": totals(self.step),
        })
    }

    /// From a pile in a band, a total for the first round that keeps the second player's plan.
    fn first_total(self, coins: u64) -> u64 {
        let beyond = u128::from(coins).saturating_sub(self.band(self.at_or_below(coins)).0);
        (self.max + 1 + beyond.min(self.step)) as u64
    }
}

/// The first `count` terms, without the middle of a long run.
fn abridged(count: u128, term: impl Fn(u128) -> u128) -> Vec<String> {
    let term = |index| term(index).to_string();
    if count <= MAX_TERMS {
        (0..count).map(term).collect()
    } else {
        vec![term(0), term(1), term(2), "…".into(), term(count - 1)]
    }
}

/// A falling limit ends at 1. Whoever has the last choice before that decides whether the pile is
/// odd or even, and so wins, if 2 coins are sure to be left for that turn.
fn last_choice(coins: u64, max: u64, fall: u64) -> Option<Method> {
    let (max, fall) = (u128::from(max), u128::from(fall));
    let choices = (max - 1).div_ceil(fall);
    let earlier = choices - 1;
    let most_gone = earlier * max - fall * (earlier * earlier.saturating_sub(1) / 2);
    let left = u128::from(coins).checked_sub(most_gone)?;
    (left >= 2).then(|| Method {
        name: "falling",
        working: json!({
            "choices": choices as u64,
            "limits": abridged(choices, |turn| max - turn * fall),
            "most_gone": most_gone as u64,
            "left": left as u64,
        }),
    })
}

impl Takeaway {
    fn bands(&self, max: u64, ending: Ending) -> Option<Bands> {
        let step = u128::try_from(self.step).ok().or((max == 1).then_some(0))?;
        Some(Bands {
            base: ending.last_pile().into(),
            max: max.into(),
            step,
        })
    }
}

impl Rules for Takeaway {
    fn arguments(&self, state: &[u64]) -> String {
        let step = if self.step == 0 {
            String::new()
        } else {
            format!(" step={}", self.step)
        };
        format!("{} max={}{step}", state[0], state[1])
    }

    fn moves(&self, state: &[u64]) -> MoveSet {
        MoveSet::takes(1, state[0].min(state[1]))
    }

    fn after(&self, state: &[u64], legal: &[u64]) -> State {
        let max = state[1]
            .saturating_add_signed(self.step)
            .clamp(1, MAX_LIMIT);
        vec![state[0] - legal[0], max]
    }

    fn size(&self, state: &[u64]) -> u128 {
        state[0].into()
    }

    fn board(&self, state: &[u64]) -> Board {
        Board::Pile {
            coins: state[0],
            limit: state[1],
        }
    }
}

impl Formulas for Takeaway {
    fn winning_moves(&self, state: &[u64], ending: Ending) -> Option<MoveSet> {
        Some(self.bands(state[1], ending)?.winning_takes(state[0]))
    }

    fn grundy(&self, state: &[u64]) -> Option<u64> {
        Some(state[0] % self.period(state, 0)?.length)
    }

    fn moves_to(&self, state: &[u64], wanted: u64) -> Option<MoveSet> {
        let round = self.period(state, 0)?.length;
        let above = state[0].checked_sub(wanted).filter(|_| wanted < round);
        let take = above.map_or(0, |above| above % round);
        Some(MoveSet::takes(take.max(1), take))
    }

    fn period(&self, state: &[u64], _: u64) -> Option<Period> {
        let max = state[1];
        (self.bands(max, Ending::Normal)?.step == 0)
            .then(|| Period::new(0, max + 1, Proof::Window, max))
    }

    fn misere_period(&self, state: &[u64]) -> Option<Period> {
        self.period(state, 0)
    }
}

impl Teaching for Takeaway {
    fn can_count_up(&self) -> bool {
        self.step == 0
    }

    fn method(&self, state: &[u64], ending: Ending) -> Option<Method> {
        let (coins, max) = (state[0], state[1]);
        let Some(bands) = self.bands(max, ending) else {
            return last_choice(coins, max, self.step.unsigned_abs());
        };
        if bands.step > 0 {
            let working = json!({
                "ladder": bands.ladder(coins),
                "next_ladder": bands.next_turn().ladder(coins - 1),
                "rounds": bands.rounds(coins),
                "next_rounds": bands.next_turn().rounds(coins - 1),
                "first_total": bands.first_total(coins),
            });
            return Some(Method {
                name: "bands",
                working,
            });
        }
        let counted = coins - ending.last_pile();
        let working = json!({
            "ladder": bands.ladder(coins),
            "round": max + 1,
            "counted": counted,
            "rounds": counted / (max + 1),
            "remainder": counted % (max + 1),
        });
        Some(Method {
            name: "mod",
            working,
        })
    }

    fn hurdles(&self, state: &[u64], ending: Ending, winning: &MoveSet) -> Vec<Hurdle> {
        let (coins, max) = (state[0], state[1]);
        let is_long = coins > 3 * (max + 1);
        let counted = coins - ending.last_pile();
        let is_lost_if_fixed = counted.is_multiple_of(max + 1);
        let (is_fixed, is_won) = (self.step == 0, !winning.is_empty());
        let is_lost_in_normal_play = coins.is_multiple_of(max + 1);
        Hurdle::among([
            (is_long, Hurdle::NEEDS_METHOD),
            // Dividing by the maximum, not by one more, makes these look lost.
            (
                is_long && is_fixed && is_won && counted.is_multiple_of(max),
                Hurdle::OBVIOUS_MOVE_FAILS,
            ),
            (
                is_long && is_fixed && is_won && is_lost_in_normal_play,
                Hurdle::ENDING_MATTERS,
            ),
            (is_lost_if_fixed == is_won, Hurdle::LIMIT_BITES),
        ])
    }

    fn chart_place(&self, state: &[u64]) -> (u64, String) {
        (state[1], state[0].to_string())
    }
}
