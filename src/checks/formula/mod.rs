//! Conditions and sums about a position, as a reader or an author writes them: `n mod 4 = 1`.

mod parse;
mod tokens;

use serde::Serialize;

use crate::error::{Result, invalid};
use crate::games::{Game, zeckendorf};
use crate::solve::Solver;

/// How far the search for `k` in `n = 4k + 1` goes.
const MAX_FREE: i128 = 2000;

/// Why a text is not a formula. Each is a part of `templates/checks.txt`.
#[derive(Debug, PartialEq, Serialize)]
#[serde(tag = "fault", content = "word", rename_all = "kebab-case")]
pub enum Fault {
    UnknownWord(String),
    NeedsBrackets,
    NeedsSubject,
    AsksTheSolver,
    NoFormula,
}

#[derive(Clone, Debug)]
pub enum Formula {
    Number(i128),
    /// One of the position's numbers.
    Name(usize),
    /// The `k` of `n = 4k + 1`.
    Free,
    Two(Operator, Box<Formula>, Box<Formula>),
    Not(Box<Formula>),
    IsFibonacci(Box<Formula>),
    /// Of the position with these numbers.
    Solved(Fact, Vec<Formula>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Plus,
    Minus,
    Times,
    Over,
    Floor,
    Mod,
    Xor,
    Power,
    Min,
    Max,
    // The rest are true or false.
    Equal,
    /// For some whole `k` on the right.
    OfTheForm,
    Less,
    And,
    Or,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fact {
    Loses,
    Value,
    Moves,
}

/// What a formula is about.
pub struct Subject<'a> {
    pub numbers: &'a [u64],
    pub game: Option<&'a Game>,
    pub solver: &'a mut Solver,
}

impl Formula {
    /// A reader's, which may not ask the solver.
    pub fn read(text: &str, names: &[String]) -> std::result::Result<Self, Fault> {
        let formula = parse::parse(tokens::of_a_reader(text, names)?, names.len())?;
        match formula.has(&|part| matches!(part, Self::Solved(..))) {
            true => Err(Fault::AsksTheSolver),
            false => Ok(formula),
        }
    }

    /// An author's, which must be true or false.
    pub fn condition(text: &str, names: &[String]) -> Result<Self> {
        let read = tokens::of(text, names).and_then(|tokens| parse::parse(tokens, names.len()));
        match read {
            Ok(formula) if formula.is_condition() => Ok(formula),
            Err(Fault::UnknownWord(word)) => {
                invalid!(
                    "in `{text}`, `{word}` is not one of the `names`, nor a word of conditions"
                )
            }
            Err(Fault::NeedsBrackets) => invalid!("`{text}` needs brackets around each `mod`"),
            _ => invalid!("`{text}` is not a condition, such as `a + b = c` or `n mod 4 = 1`"),
        }
    }

    pub fn is_condition(&self) -> bool {
        use Operator::{And, Equal, Less, OfTheForm, Or};
        matches!(
            self,
            Self::Two(Equal | OfTheForm | Less | And | Or, ..)
                | Self::Not(_)
                | Self::IsFibonacci(_)
                | Self::Solved(Fact::Loses, _)
        )
    }

    /// Whether it asks this of the position itself, and not of another.
    pub fn asks(&self, wanted: Fact) -> bool {
        let is_own = |numbers: &[Self]| {
            (0..)
                .zip(numbers)
                .all(|(at, it)| matches!(it, Self::Name(name) if *name == at))
        };
        self.has(&|part| matches!(part, Self::Solved(fact, numbers) if *fact == wanted && is_own(numbers)))
    }

    fn has(&self, is_wanted: &dyn Fn(&Self) -> bool) -> bool {
        is_wanted(self)
            || match self {
                Self::Two(_, left, right) => left.has(is_wanted) || right.has(is_wanted),
                Self::Not(inner) | Self::IsFibonacci(inner) => inner.has(is_wanted),
                Self::Solved(_, numbers) => numbers.iter().any(|it| it.has(is_wanted)),
                _ => false,
            }
    }

    pub fn holds(&self, subject: &mut Subject) -> Result<bool> {
        Ok(self.value(subject)? == Some(1))
    }

    /// A condition's is 0 or 1. There is none where a division is not exact, or a number too large.
    pub fn value(&self, subject: &mut Subject) -> Result<Option<i128>> {
        self.given(0, subject)
    }

    fn given(&self, free: i128, subject: &mut Subject) -> Result<Option<i128>> {
        let truth = |holds: bool| Some(i128::from(holds));
        Ok(match self {
            Self::Number(number) => Some(*number),
            Self::Name(index) => Some(subject.numbers[*index].into()),
            Self::Free => Some(free),
            Self::Not(inner) => truth(!inner.holds(subject)?),
            Self::IsFibonacci(inner) => {
                let number = inner.value(subject)?.and_then(|it| u64::try_from(it).ok());
                truth(number.is_some_and(|it| zeckendorf(it).len() == 1))
            }
            Self::Two(Operator::And, left, right) => {
                truth(left.holds(subject)? && right.holds(subject)?)
            }
            Self::Two(Operator::Or, left, right) => {
                truth(left.holds(subject)? || right.holds(subject)?)
            }
            Self::Two(Operator::OfTheForm, left, right) => {
                truth(right.reaches(left.value(subject)?, subject)?)
            }
            Self::Two(operator, left, right) => {
                let both = left.given(free, subject)?.zip(right.given(free, subject)?);
                let result = both.and_then(|(left, right)| operator.apply(left, right));
                result.or(truth(false).filter(|_| self.is_condition()))
            }
            Self::Solved(fact, formulas) => {
                let mut numbers = Vec::new();
                for formula in formulas {
                    numbers.push(
                        formula
                            .value(subject)?
                            .and_then(|it| u64::try_from(it).ok()),
                    );
                }
                fact.of(numbers.into_iter().collect(), subject)?
            }
        })
    }

    /// Whether some `k` gives the target.
    fn reaches(&self, target: Option<i128>, subject: &mut Subject) -> Result<bool> {
        let mut last = None;
        for free in (0..=MAX_FREE).take_while(|_| target.is_some()) {
            let value = self.given(free, subject)?;
            if value == target {
                return Ok(true);
            }
            if value > target && last.is_some() && value > last {
                break;
            }
            last = value;
        }
        Ok(false)
    }
}

impl Operator {
    fn apply(self, left: i128, right: i128) -> Option<i128> {
        match self {
            Self::Plus => left.checked_add(right),
            Self::Minus => left.checked_sub(right),
            Self::Times => left.checked_mul(right),
            Self::Over => left.checked_div(right).filter(|_| left % right == 0),
            Self::Floor => left.checked_div_euclid(right),
            Self::Mod => left.checked_rem_euclid(right),
            Self::Xor => Some(left ^ right),
            Self::Power => left.checked_pow(right.try_into().ok()?),
            Self::Min => Some(left.min(right)),
            Self::Max => Some(left.max(right)),
            Self::Less => Some((left < right).into()),
            _ => Some((left == right).into()),
        }
    }
}

impl Fact {
    fn of(
        self,
        numbers: Option<Vec<u64>>,
        Subject { game, solver, .. }: &mut Subject,
    ) -> Result<Option<i128>> {
        let Some(game) = game else {
            invalid!("a condition that asks the solver needs a `game`")
        };
        let Some(position) = numbers.and_then(|it| game.position_from_line(&it).ok()) else {
            return Ok(None);
        };
        Ok(match self {
            Self::Loses => Some((!solver.is_won(&position)?).into()),
            Self::Moves => solver.winning_moves(&position)?.count().try_into().ok(),
            Self::Value => match solver.grundy(&position)? {
                Some(value) => Some(value.into()),
                None => invalid!("`{position}` has no Grundy value within reach"),
            },
        })
    }
}
