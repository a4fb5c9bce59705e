//! Naming what a program gets wrong: a plain truth, a known misconception, or else the pattern.

mod aims;
mod case;
mod circumstances;
mod kinds;
mod learning;
mod matching;
mod misconceptions;
mod no_move;
mod one_move_ahead;
mod pattern;
mod remainders;
mod searching;
mod skill;
mod slowness;

use serde::{Deserialize, Serialize};

#[cfg(test)]
pub(super) use misconceptions::all_misconceptions;

use super::Method;
use super::judge::{Exchange, Verdict};
use crate::error::Result;
use crate::explain::{Explainer, Side};
use crate::render::Templates;
use crate::text::join;
use case::Case;
use skill::count_positions;

/// A habit may well be right on every pile below this.
const SMALL_PILE: u64 = 10;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Diagnosis {
    pub id: String,
    /// True for a misconception from the catalogue, false for a pattern that is only described.
    pub known: bool,
    pub title: String,
    pub message: String,
    /// The page of the course that mends it.
    pub lesson: String,
}

impl Diagnosis {
    /// The first line of `words` is the title.
    fn new(id: &str, known: bool, words: &str, lesson: &str) -> Self {
        let (title, message) = words.trim().split_once('\n').unwrap_or((words, ""));
        Self {
            id: id.to_owned(),
            known,
            title: title.trim().to_owned(),
            message: join(message.split_whitespace(), " "),
            lesson: format!("{lesson}.html"),
        }
    }

    /// The one cause that is seen in the source, and not in the answers.
    pub fn unchanged_starter(lesson: &str, templates: &Templates) -> Result<Self> {
        let id = "unchanged-starter";
        let part = format!("check/misconceptions.txt#{id}");
        let words = templates.render(&part, &Finding::cause(id))?;
        Ok(Self::new(id, true, &words, lesson))
    }

    /// Says that it was made from the games in which the computer had this side.
    pub(super) fn only_on(mut self, side: Side, templates: &Templates) -> Result<Self> {
        let part = match side {
            Side::First => "check/patterns.txt#only-when-it-starts",
            Side::Second => "check/patterns.txt#only-when-the-person-starts",
        };
        self.message = format!("{} {}", templates.phrase(part, &self)?, self.message);
        Ok(self)
    }

    /// The same for a program whose source shows that it learns. Its misses fall anywhere, so a
    /// pattern in them would send its author astray.
    pub fn of_a_learner(
        self,
        exchanges: &[Exchange],
        lesson: &str,
        templates: &Templates,
    ) -> Result<Self> {
        let is_legal = exchanges.iter().all(|it| it.made.is_some());
        // More training is no cure for one that has learned nothing.
        match is_legal && !self.known && self.id != pattern::NO_SKILL {
            true => described("learner", exchanges, lesson, templates),
            false => Ok(self),
        }
    }
}

/// What was found, before it is worded. A template uses those of the figures that it needs.
#[derive(Default, Serialize)]
struct Finding {
    id: &'static str,
    known: bool,
    lesson: Option<&'static str>,
    is_vague: bool,
    /// The answers that a misconception explains.
    failures: usize,
    /// Whether it departs from the misconception to get the game's last move right.
    mends_the_endgame: bool,
    /// Whether it departs from it there, and is wrong too.
    botches_the_endgame: bool,
    /// Whether its own words go through the illegal moves.
    lists_broken_rules: bool,
    /// Whether it is only ever the stack that runs out.
    is_too_deep: bool,
    /// The size from which it goes wrong.
    threshold: Option<u64>,
    /// The only sizes or remainders at which it goes wrong, if they are few.
    sizes: Vec<u64>,
    /// How far apart the piles lie that it aims for, and how far the losing ones do.
    period: u64,
    right_period: u64,
    /// The most heaps with which it is right.
    heaps: usize,
}

impl Finding {
    fn cause(id: &'static str) -> Self {
        Self {
            known: true,
            ..Self::pattern(id)
        }
    }

    fn pattern(id: &'static str) -> Self {
        Self {
            id,
            ..Self::default()
        }
    }
}

/// All that the words may speak of.
#[derive(Serialize)]
struct Facts<'a> {
    #[serde(flatten)]
    finding: &'a Finding,
    misere: bool,
    heap: &'static str,
    has_heaps: bool,
    has_values: bool,
    /// The answers that it finished, and the smallest position that it could not finish.
    answered: usize,
    size: Option<u64>,
    /// Answers where a move wins and where none does, and how many of each were right.
    won: usize,
    won_right: usize,
    lost: usize,
    lost_right: usize,
    /// How many different positions were asked, and how many of those could be won.
    positions: usize,
    won_positions: usize,
    /// Answers that were no legal move, and those among them that broke each rule.
    illegal: usize,
    above_the_heap: usize,
    above_the_limit: usize,
    takes_of_nothing: usize,
    negative_takes: usize,
    crashes: usize,
    /// Whether it ever gave two different answers in one position.
    varies: bool,
}

impl<'a> Facts<'a> {
    fn of(finding: &'a Finding, cases: &[Case], size: Option<u64>) -> Self {
        let position = cases[0].position();
        let count = |test: fn(&Case) -> bool| cases.iter().filter(|case| test(case)).count();
        Self {
            finding,
            misere: position.is_misere(),
            heap: kinds::heap_word(position),
            has_heaps: !position.heaps().is_empty(),
            has_values: kinds::has_values(position),
            answered: cases.len(),
            size,
            won: count(|case| !case.is_lost()),
            won_right: count(|case| !case.is_lost() && case.is_right()),
            lost: count(|case| case.is_lost()),
            lost_right: count(|case| case.is_lost() && case.is_right()),
            positions: count_positions(cases),
            won_positions: count_positions(cases.iter().filter(|case| !case.is_lost())),
            illegal: count(|case| case.exchange.made.is_none()),
            above_the_heap: count(|case| case.takes_more_than_is_left()),
            above_the_limit: count(|case| case.takes_more_than_the_limit()),
            takes_of_nothing: count(|case| case.takes_nothing()),
            negative_takes: count(|case| case.adds_coins()),
            crashes: count(|case| case.exchange.verdict == Verdict::Crash),
            varies: pattern::varies(cases, |case| case.said.clone()),
        }
    }
}

/// `exchanges` must hold a failure. `lesson` is the exercise's own.
pub fn diagnose(
    exchanges: &[Exchange],
    lesson: &str,
    method: Option<Method>,
    explainer: &mut Explainer,
) -> Result<Option<Diagnosis>> {
    // Running out of time says nothing of the strategy, so the strategy is judged without it.
    let (too_slow, cases) = slowness::set_apart(exchanges.iter().map(Case::new).collect());
    let slow_size = too_slow.iter().map(|it| it.position().size() as u64).min();
    let is_only_slow = cases.iter().all(Case::is_right);
    let finding = if is_only_slow {
        slow_size.map(|_| Finding {
            is_too_deep: too_slow.iter().all(slowness::is_too_deep),
            ..Finding::cause("slow-search")
        })
    } else {
        let is_legal = cases.iter().all(|case| case.exchange.made.is_some());
        no_move::never_answers(&cases)
            .or_else(|| no_move::takes_from_several_heaps(&cases))
            .or_else(|| match method.filter(|_| is_legal)? {
                Method::Search => searching::mistake(&cases, &mut explainer.solver),
                Method::Learning => learning::mistake(&cases, &mut explainer.solver),
            })
            .or_else(
                || match matching::best_match(&cases, &mut explainer.solver) {
                    Some(finding) if !finding.is_vague => Some(finding),
                    // Aiming for the last pile of a short table keeps one parity too.
                    Some(finding)
                        if finding.id == "plays-by-parity"
                            && finding.threshold > Some(SMALL_PILE) =>
                    {
                        None
                    }
                    vague => remainders::wrong_period(&cases)
                        .or_else(|| remainders::wrong_table(&cases))
                        .or_else(|| one_move_ahead::only_plays_safe(&cases))
                        .or(vague),
                },
            )
            .or_else(|| no_move::never_legal(&cases))
            .or_else(|| pattern::describe(&cases))
    };
    let Some(finding) = finding else {
        return Ok(None);
    };
    let Finding { id, known, .. } = finding;
    let file = if known { "misconceptions" } else { "patterns" };
    let (templates, facts) = (explainer.templates, Facts::of(&finding, &cases, slow_size));
    let mut words = templates.render(&format!("check/{file}.txt#{id}"), &facts)?;
    let additions = [
        (finding.mends_the_endgame, "mends-the-endgame"),
        (finding.botches_the_endgame, "botches-the-endgame"),
        (fails_when_lost_too(&finding, &cases), "fails-when-lost-too"),
        (slow_size.is_some() && !is_only_slow, "too-slow-too"),
    ];
    for (_, part) in additions.iter().filter(|(applies, _)| *applies) {
        words += "\n";
        words += &templates.render(&format!("check/misconceptions.txt#{part}"), &facts)?;
    }
    let lesson = finding.lesson.unwrap_or(lesson);
    Ok(Some(Diagnosis::new(id, known, &words, lesson)))
}

/// For a computer whose only failures are illegal moves in the games that it plays at random.
/// Its other moves in those are not judged, so no pattern can be read from where it fails.
pub fn illegal_when_dumb(
    exchanges: &[Exchange],
    lesson: &str,
    templates: &Templates,
) -> Result<Diagnosis> {
    described("illegal-when-dumb", exchanges, lesson, templates)
}

fn described(
    id: &'static str,
    exchanges: &[Exchange],
    lesson: &str,
    templates: &Templates,
) -> Result<Diagnosis> {
    let cases = Vec::from_iter(exchanges.iter().map(Case::new));
    let part = format!("check/patterns.txt#{id}");
    let words = templates.render(&part, &Facts::of(&Finding::pattern(id), &cases, None))?;
    Ok(Diagnosis::new(id, false, &words, lesson))
}

/// Whether it misses wins and, as the finding does not yet say, fails when lost as well.
fn fails_when_lost_too(finding: &Finding, cases: &[Case]) -> bool {
    let won = || cases.iter().filter(|case| !case.is_lost());
    // A known slip that makes winning moves illegal spoils the others in the same way.
    let is_told = finding.lists_broken_rules
        || (finding.known && won().any(|case| case.exchange.made.is_none()));
    !is_told && won().any(|case| !case.is_right()) && circumstances::fails_when_lost(cases)
}
