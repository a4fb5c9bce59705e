//! A second solver, which shares no code with the first: every rule again, and plain recursion.

use std::collections::{BTreeSet, HashMap};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Plain {
    Nim(Vec<u64>),
    Takeaway {
        coins: u64,
        max: u64,
        step: i64,
    },
    Half(u64),
    Fibonacci {
        coins: u64,
        limit: u64,
    },
    Strip {
        coins: BTreeSet<u64>,
        length: u64,
        corners: Vec<u64>,
    },
}

fn spaced(numbers: impl IntoIterator<Item = u64>, separator: &str) -> String {
    numbers
        .into_iter()
        .map(|number| number.to_string())
        .collect::<Vec<_>>()
        .join(separator)
}

impl Plain {
    pub fn notation(&self, misere: bool) -> String {
        let game = match self {
            Self::Nim(heaps) => format!("nim {}", spaced(heaps.clone(), " ")),
            Self::Takeaway { coins, max, step } => {
                format!("takeaway {coins} max={max} step={step}")
            }
            Self::Half(coins) => format!("half {coins}"),
            Self::Fibonacci { coins, limit } => format!("fibonacci {coins} limit={limit}"),
            Self::Strip {
                coins,
                length,
                corners,
            } => {
                let corners = if corners.is_empty() {
                    "none".into()
                } else {
                    spaced(corners.clone(), ",")
                };
                format!(
                    "strip {} length={length} corners={corners}",
                    spaced(coins.clone(), " ")
                )
            }
        };
        if misere { game + " misere" } else { game }
    }

    /// Each move as the protocol writes it, with the position that it leaves.
    pub fn options(&self) -> Vec<(String, Self)> {
        let takes = |most: u64, left: &dyn Fn(u64) -> Self| {
            (1..=most)
                .map(|take| (take.to_string(), left(take)))
                .collect()
        };
        match *self {
            Self::Takeaway { coins, max, step } => takes(max.min(coins), &|take| Self::Takeaway {
                coins: coins - take,
                max: (max as i64 + step).max(1) as u64,
                step,
            }),
            Self::Half(1) => takes(1, &|_| Self::Half(0)),
            Self::Half(coins) => takes(coins / 2, &|take| Self::Half(coins - take)),
            Self::Fibonacci { coins, limit } => takes(limit.min(coins), &|take| Self::Fibonacci {
                coins: coins - take,
                limit: take * 2,
            }),
            Self::Nim(ref heaps) => {
                let mut options = Vec::new();
                for (index, &heap) in heaps.iter().enumerate() {
                    for take in 1..=heap {
                        let mut left = heaps.clone();
                        left[index] -= take;
                        options.push((format!("{} {take}", index + 1), Self::Nim(left)));
                    }
                }
                options
            }
            Self::Strip {
                ref coins,
                length,
                ref corners,
            } => {
                let mut options = Vec::new();
                for (from, to) in coins
                    .iter()
                    .flat_map(|&from| [(from, from + 1), (from, from + 2)])
                {
                    let may_jump = coins.contains(&(from + 1)) && !corners.contains(&(from + 1));
                    if to <= length && !coins.contains(&to) && (to == from + 1 || may_jump) {
                        let coins = coins ^ &BTreeSet::from([from, to]);
                        options.push((
                            format!("{from} {to}"),
                            Self::Strip {
                                coins,
                                length,
                                corners: corners.clone(),
                            },
                        ));
                    }
                }
                options
            }
        }
    }
}

#[derive(Default)]
pub struct BruteForce {
    wins: HashMap<(Plain, bool), bool>,
    values: HashMap<Plain, u64>,
}

impl BruteForce {
    pub fn wins(&mut self, game: &Plain, misere: bool) -> bool {
        if let Some(&known) = self.wins.get(&(game.clone(), misere)) {
            return known;
        }
        let wins = if game.options().is_empty() {
            misere
        } else {
            !self.winning_moves(game, misere).is_empty()
        };
        self.wins.insert((game.clone(), misere), wins);
        wins
    }

    pub fn winning_moves(&mut self, game: &Plain, misere: bool) -> Vec<String> {
        game.options()
            .into_iter()
            .filter(|(_, left)| !self.wins(left, misere))
            .map(|(made, _)| made)
            .collect()
    }

    pub fn grundy(&mut self, game: &Plain) -> u64 {
        if let Some(&known) = self.values.get(game) {
            return known;
        }
        let seen: BTreeSet<u64> = game
            .options()
            .iter()
            .map(|(_, left)| self.grundy(left))
            .collect();
        let value = (0..).find(|value| !seen.contains(value)).unwrap();
        self.values.insert(game.clone(), value);
        value
    }
}
