//! One `[[questions]]` table, of an assignment or of a practice set.

use serde::{Deserialize, Serialize};

use super::Points;
use crate::checks::{
    Check, Choice, Counterexample, Need, Numbers, Offer, Order, Proof, Range, Rule, Says, Slip,
    Step,
};
use crate::error::{Result, invalid};
use crate::games::{Difficulty, Game, Position, Space};
use crate::questions::{Kind, Request};
use crate::text::name_of;

const KEYS_OF_EVERY_KIND: [&str; 5] = ["kind", "points", "prompt", "solution", "hints"];

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Group {
    pub kind: Kind,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game: Option<Game>,
    /// The same position for everybody, in place of `game`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position: Option<Position>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    difficulty: Option<Difficulty>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hurdle: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    positions: Option<Space>,
    #[serde(skip_serializing_if = "Option::is_none")]
    points: Option<Points>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub prompt: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub solution: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hints: Vec<String>,

    // The rest are for checks.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(super) answer: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    wrong: Vec<Slip>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    in_order: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    options: Vec<Offer>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    lines: Vec<Offer>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    steps: Vec<Step>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    checklist: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    needs: Vec<Need>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    names: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    range: Option<[u64; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    given: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    says: Option<Says>,
}

impl Group {
    pub fn count(&self) -> usize {
        self.count.unwrap_or(1)
    }

    pub fn count_in(groups: &[Self]) -> usize {
        groups
            .iter()
            .map(Self::count)
            .fold(0, usize::saturating_add)
    }

    pub fn points(&self) -> Points {
        self.points.unwrap_or(Points(1.0))
    }

    /// Where its positions come from, if they are drawn.
    pub fn request(&self) -> Option<Request> {
        Some(Request {
            game: self.game.clone().filter(|_| !self.kind.is_check())?,
            kind: if self.kind.is_about_one_position() {
                self.kind
            } else {
                Kind::Outcome
            },
            count: self.count(),
            difficulty: self.difficulty.unwrap_or(Difficulty::Medium),
            hurdle: self.hurdle.clone(),
            positions: self.positions,
        })
    }

    pub fn check(&self) -> Option<Check> {
        let own = self.clone();
        let (answer, is) = (own.answer, |kind| self.kind == kind);
        let range = Range {
            game: own.game,
            names: own.names,
            span: own.range,
            given: own.given,
        };
        Some(match self.kind {
            Kind::Number | Kind::List => Check::Numbers(Numbers {
                answer,
                wrong: own.wrong,
                is_list: is(Kind::List),
                in_order: own.in_order,
            }),
            Kind::Choice | Kind::FaultyLine => Check::Choice(Choice {
                offers: [own.options, own.lines].concat(),
                is_proof: is(Kind::FaultyLine),
                answer,
                range,
            }),
            Kind::Counterexample => Check::Counterexample(Counterexample {
                needs: own.needs,
                range,
            }),
            Kind::Rule => Check::Rule(Rule {
                answer,
                says: own.says.unwrap_or_default(),
                range,
            }),
            Kind::Order => Check::Order(Order { steps: own.steps }),
            Kind::Proof => Check::Proof(Proof {
                checklist: own.checklist,
            }),
            _ => return None,
        })
    }

    fn refuse_idle_keys(&self) -> Result<()> {
        let own: &[&str] = match self.kind {
            Kind::Number => &["position", "answer", "wrong"],
            Kind::List => &["position", "answer", "wrong", "in-order"],
            Kind::Choice => &[
                "position", "options", "answer", "game", "names", "range", "given",
            ],
            Kind::Counterexample => &["game", "names", "range", "needs"],
            Kind::Rule => &["game", "names", "range", "given", "answer", "says"],
            Kind::Order => &["position", "steps"],
            Kind::FaultyLine => &["position", "lines"],
            Kind::Proof => &["position", "checklist"],
            _ => &[
                "game",
                "position",
                "count",
                "difficulty",
                "hurdle",
                "positions",
            ],
        };
        let written = serde_json::json!(self);
        let mut keys = written.as_object().into_iter().flat_map(|it| it.keys());
        match keys.find(|key| !KEYS_OF_EVERY_KIND.iter().chain(own).any(|it| it == key)) {
            Some(key) => invalid!("the kind `{}` takes no `{key}`", name_of(self.kind)),
            None => Ok(()),
        }
    }

    /// Refuses keys that do not go together.
    pub fn validate(&self) -> Result<()> {
        if !(0.0..=1000.0).contains(&self.points().0) {
            invalid!("`points` must lie between 0 and 1000");
        }
        self.refuse_idle_keys()?;
        match self.kind.is_check() {
            true if self.prompt.trim().is_empty() => invalid!("the question needs a `prompt`"),
            true => return Ok(()),
            false => {}
        }
        let is_essay = self.kind == Kind::Essay;
        if !is_essay && self.game.is_some() && !self.solution.is_empty() {
            invalid!("a question that is drawn takes no `solution`; it is worked out for you");
        }
        let is_drawn = self.count() != 1
            || self.difficulty.is_some()
            || self.hurdle.is_some()
            || self.positions.is_some();
        match (&self.game, &self.position) {
            (None, None) if is_essay && self.prompt.trim().is_empty() => {
                invalid!("an essay needs a `prompt`")
            }
            (None, None) if !is_essay => {
                invalid!("give a `game`, such as \"nim\", or one `position`, such as \"nim 3 4 5\"")
            }
            (Some(_), _) | (_, Some(_)) if is_essay => {
                invalid!("an essay takes no `game` or `position`; put it in the `prompt`")
            }
            (Some(_), Some(_)) => invalid!("give a `game` or a `position`, not both"),
            (None, _) if is_drawn => invalid!(
                "this is one fixed question, so it takes no `count`, `difficulty`, `hurdle` or `positions`"
            ),
            (_, Some(position)) if position.is_finished() => {
                invalid!("the game `{position}` is over already")
            }
            (_, Some(position)) if self.kind.is_about_one_position() => self
                .kind
                .check_suits(&Game::with_numbers(&position.to_string())?.0),
            _ => Ok(()),
        }
    }
}
