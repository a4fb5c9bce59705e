//! A programming exercise, as its TOML file gives it.

use serde::{Deserialize, Serialize};

use super::dialogue::Dialogue;
use super::positions::reachable;
use super::rubric::RubricRow;
use super::stage::StageResult;
use super::{Feedback, Interface, Limits};
use crate::error::{Error, Result, invalid};
use crate::games::{Game, HeapOrder, Move, Position, Space, weight};
use crate::refusals::{refuse, worded};
use crate::text::{excerpt, toml_file};

const MAX_STAGES: usize = 20;
pub(super) const MAX_TRIALS: usize = 100_000;
const MAX_GAMES: usize = 1000;
/// Every question is kept for the diagnosis, and one of many numbers counts as several.
const MAX_QUESTIONS: u64 = 1_000_000;
/// A game can last one move for each coin.
pub(super) const MAX_COINS_IN_A_GAME: u64 = 2000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Exercise {
    #[serde(skip)]
    pub name: String,
    /// The file's text.
    #[serde(skip)]
    pub source: String,
    #[serde(default, rename = "version")]
    _version: serde::de::IgnoredAny,
    /// Read before this, to choose the game.
    #[serde(default, rename = "personal")]
    _personal: serde::de::IgnoredAny,
    pub title: String,
    pub game: Game,
    /// The place on the ladder: a lower rung is taught earlier.
    pub rung: Option<u16>,
    /// What to do, in plain paragraphs.
    #[serde(default)]
    pub task: String,
    /// Each gives away more than the one before.
    #[serde(default)]
    pub hints: Vec<String>,
    /// The page of the course that teaches the strategy, without its extension.
    #[serde(default = "first_programming_lesson")]
    pub lesson: String,
    /// The way of playing that it teaches, which has its own starter and its own mistakes.
    pub method: Option<Method>,
    /// Where the students read the course.
    pub course_url: Option<String>,
    #[serde(default)]
    pub feedback: Feedback,
    #[serde(default)]
    pub limits: Limits,
    /// The function to call in place of the program, with what it returns and how it counts heaps.
    pub call: Option<String>,
    pub returns: Option<String>,
    pub first_heap: Option<u8>,
    // A lesson runs no console games, so its engine need not read one. The desk's does.
    #[cfg_attr(target_os = "unknown", serde(skip))]
    pub dialogue: Option<Dialogue>,
    /// How the program is reached, unless the command says.
    pub interface: Option<Interface>,
    /// The file that starts the program, or that holds the function.
    pub entry: Option<String>,
    #[serde(default)]
    pub stages: Vec<Stage>,
    #[serde(default)]
    pub rubric: Vec<RubricRow>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Method {
    Search,
    Learning,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stage {
    pub kind: StageKind,
    pub points: u16,
    /// How many positions are sampled, or games played.
    count: Option<usize>,
    #[serde(default)]
    pub positions: Vec<Space>,
    /// Particular positions to ask as well, as the protocol writes them.
    #[serde(default)]
    lines: Vec<String>,
    /// A start, from which every position that can arise is asked as well.
    #[serde(default)]
    within: Vec<u64>,
    /// The stage is passed when this share of its answers is right.
    pub share: Option<f64>,
}

fn first_programming_lesson() -> String {
    "write-a-player".to_owned()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum StageKind {
    Protocol,
    Legal,
    RandomOpponent,
    PerfectOpponent,
    EveryPosition,
    SampledPositions,
    Dialogue,
    AcceptsLegal,
    RefusesIllegal,
    AnnouncesWinner,
    ComputerStrategy,
    ChoosesWhoStarts,
}

impl StageKind {
    pub fn needs_winning_moves(self) -> bool {
        self == Self::ComputerStrategy
            || !(self.is_dialogue() || matches!(self, Self::Protocol | Self::Legal))
    }

    /// Whether the stage is played at the console.
    pub fn is_dialogue(self) -> bool {
        matches!(
            self,
            Self::Dialogue
                | Self::AcceptsLegal
                | Self::RefusesIllegal
                | Self::AnnouncesWinner
                | Self::ComputerStrategy
                | Self::ChoosesWhoStarts
        )
    }

    pub fn needs_a_computer(self) -> bool {
        matches!(self, Self::ComputerStrategy | Self::ChoosesWhoStarts)
    }

    pub fn plays_games(self) -> bool {
        self.is_dialogue() || matches!(self, Self::RandomOpponent | Self::PerfectOpponent)
    }
}

impl Exercise {
    /// `name` is what reports call the exercise, and `file` what errors call its file.
    pub fn parse(name: &str, file: &str, text: &str) -> Result<Self> {
        let mut exercise: Self = toml_file::parse(file, text)?;
        name.clone_into(&mut exercise.name);
        text.clone_into(&mut exercise.source);
        exercise.title = excerpt(&exercise.title, 200);
        (exercise
            .complete_console_stages()
            .and_then(|()| exercise.check()))
        .map_err(|error| error.at(file))?;
        Ok(exercise)
    }

    pub fn max_score(&self) -> u32 {
        self.stages
            .iter()
            .map(|stage| u32::from(stage.points))
            .sum()
    }

    /// Whether a legal move can be a wrong one.
    pub fn needs_winning_moves(&self) -> bool {
        self.stages
            .iter()
            .any(|stage| stage.kind.needs_winning_moves())
    }

    /// Whether the wrong moves that were made are within what a stage's `share` allows.
    pub(super) fn forgives_wrong_moves(&self, results: &[StageResult]) -> bool {
        self.stages.iter().any(|it| it.share.is_some())
            && results.iter().all(|it| it.score == it.max_score)
    }

    /// The start that a learner trains from: the first `within`.
    pub fn training_start(&self) -> Option<&[u64]> {
        let mut starts = self.stages.iter().map(|stage| &stage.within[..]);
        starts.find(|start| !start.is_empty())
    }

    /// Whether the program is only ever run as a console game.
    pub fn is_all_dialogue(&self) -> bool {
        self.stages.iter().all(|stage| stage.kind.is_dialogue())
    }

    /// The same exercise, cut down to one position.
    pub fn only(mut self, line: &str) -> Result<Self> {
        let kind = if self.is_all_dialogue() && self.needs_winning_moves() {
            StageKind::ComputerStrategy
        } else if self.is_all_dialogue() {
            StageKind::Dialogue
        } else if self.needs_winning_moves() {
            StageKind::EveryPosition
        } else {
            StageKind::Legal
        };
        self.stages = vec![Stage {
            lines: vec![line.to_owned()],
            ..Stage::new(kind, 1)
        }];
        self.stages[0].check(&self.game)?;
        Ok(self)
    }

    /// The same exercise for a function that takes only so many heaps. `None` if it asks no more.
    pub fn with_at_most_heaps(&self, most: usize) -> Result<Option<Self>> {
        let (mut narrowed, mut has_changed) =
            (Self::parse(&self.name, &self.name, &self.source)?, false);
        narrowed.stages.clone_from(&self.stages);
        for stage in &mut narrowed.stages {
            for heaps in stage
                .positions
                .iter_mut()
                .filter_map(|it| it.heaps.as_mut())
            {
                has_changed |= heaps.1 > most as u64;
                (heaps.0, heaps.1) = (heaps.0.min(most as u64), heaps.1.min(most as u64));
            }
            let count = stage.lines.len();
            if !stage.positions.is_empty() {
                stage
                    .lines
                    .retain(|line| line.split_whitespace().count() <= most);
            }
            has_changed |= stage.lines.len() < count;
        }
        Ok(has_changed.then_some(narrowed))
    }

    /// Whether a program written for this exercise must be ready for the position.
    pub(super) fn could_ask(&self, position: &Position) -> bool {
        self.stages
            .iter()
            .flat_map(|stage| &stage.positions)
            .any(|space| space.leads_to(&self.game, position))
    }

    /// A `[dialogue]` needs no stages, and a stage at the console needs no positions.
    fn complete_console_stages(&mut self) -> Result<()> {
        let Some(dialogue) = &self.dialogue else {
            return Ok(());
        };
        if self.stages.is_empty() {
            use StageKind::*;
            let points: &[u16] = if dialogue.has_computer() {
                &[5, 5, 15, 5, 70]
            } else {
                &[20, 20, 40, 20]
            };
            let kinds = [
                Dialogue,
                AcceptsLegal,
                RefusesIllegal,
                AnnouncesWinner,
                ComputerStrategy,
            ];
            self.stages = kinds
                .into_iter()
                .zip(points)
                .map(|(kind, &points)| Stage::new(kind, points))
                .collect();
        }
        for stage in self.stages.iter_mut().filter(|it| it.kind.is_dialogue()) {
            if stage.positions.is_empty() && stage.lines.is_empty() {
                // Only a small pile shows whether taking more than is left is refused.
                let fewest = if stage.kind == StageKind::RefusesIllegal {
                    2
                } else {
                    6
                };
                stage.positions.push(usual_starts(&self.game, fewest));
            }
        }
        Ok(())
    }

    fn check(&self) -> Result<()> {
        if self.stages.is_empty() {
            invalid!("missing key `stages`");
        }
        super::rubric::check(&self.rubric)?;
        if self.max_score() == 0 {
            invalid!("no stage is worth any points");
        }
        if self.stages.len() > MAX_STAGES {
            return Err(Error::TooLarge(format!(
                "an exercise may have at most {MAX_STAGES} stages"
            )));
        }
        let Limits {
            move_seconds,
            start_seconds,
            total_seconds,
            memory_mb,
            output_kb,
        } = self.limits;
        let limits = [
            ("move-seconds", move_seconds, 0.01, 3600.0),
            ("start-seconds", start_seconds, 0.0, 3600.0),
            ("total-seconds", total_seconds, 0.01, 86_400.0),
            ("memory-mb", memory_mb as f64, 16.0, 65_536.0),
            ("output-kb", output_kb as f64, 1.0, 65_536.0),
        ];
        for (key, value, low, high) in limits {
            if !(low..=high).contains(&value) {
                invalid!("[limits] `{key}` must lie between {low} and {high}");
            }
        }
        let mut questions = 0;
        for (number, stage) in (1..).zip(&self.stages) {
            let checked = stage.check(&self.game);
            questions += checked
                .and_then(|()| stage.most_questions(&self.game))
                .map_err(|error| error.at(format_args!("[[stages]] number {number}")))?;
            if questions > MAX_QUESTIONS {
                return Err(Error::TooLarge(format!(
                    "the stages could ask more than {MAX_QUESTIONS} questions, counting a long \
                     line once for every ten numbers; lower `count`, or narrow `positions`"
                )));
            }
        }
        match (
            &self.dialogue,
            self.stages.iter().any(|stage| stage.kind.is_dialogue()),
        ) {
            (Some(dialogue), true) => dialogue
                .check(&self.game, &self.stages)
                .map_err(|error| error.at("[dialogue]")),
            (Some(_), false) => invalid!("no stage uses the [dialogue] table"),
            (None, true) => {
                invalid!("a stage is played at the console, which needs a [dialogue] table")
            }
            (None, false) => Ok(()),
        }
    }
}

/// Where console games start unless a stage says.
pub(super) fn usual_starts(game: &Game, fewest: u64) -> Space {
    if game.layout().is_plain_heaps() {
        Space::coins(1, 7).in_heaps(3, 3)
    } else if game.layout().limit_key().is_some() && game.position(&[fewest]).is_err() {
        Space::coins(fewest, 22).with_max(2, 6)
    } else {
        Space::coins(fewest, 22)
    }
}

impl Stage {
    pub(super) fn new(kind: StageKind, points: u16) -> Self {
        Self {
            kind,
            points,
            count: None,
            positions: Vec::new(),
            lines: Vec::new(),
            within: Vec::new(),
            share: None,
        }
    }

    pub fn count(&self) -> usize {
        self.count.unwrap_or(match self.kind {
            StageKind::Protocol | StageKind::Dialogue => 5,
            StageKind::AcceptsLegal | StageKind::AnnouncesWinner => 8,
            StageKind::ChoosesWhoStarts => 16,
            StageKind::RefusesIllegal => 21,
            StageKind::ComputerStrategy => 32,
            StageKind::Legal => 100,
            StageKind::RandomOpponent | StageKind::PerfectOpponent => 24,
            StageKind::EveryPosition | StageKind::SampledPositions => 500,
        })
    }

    pub fn particular_positions(&self, game: &Game) -> Result<Vec<Position>> {
        let read = |line: &String| {
            let Move(numbers) = line.parse()?;
            let position = game.position_from_line(&numbers)?;
            if position.is_finished() {
                refuse!("nothing-to-ask");
            }
            Ok(position)
        };
        let mut positions: Vec<Position> = self
            .lines
            .iter()
            .map(|line| {
                read(line).map_err(|error| error.at(worded!("in-line", line = excerpt(line, 60))))
            })
            .collect::<Result<_>>()?;
        if !self.within.is_empty() {
            let start = game
                .position_from_line(&self.within)
                .or_else(|_| game.position(&self.within));
            positions.extend(
                start
                    .and_then(reachable)
                    .map_err(|error| error.at("`within`"))?,
            );
        }
        Ok(positions)
    }

    /// The ranges take turns, and in a game the program makes half of the moves.
    fn most_questions(&self, game: &Game) -> Result<u64> {
        let turns = self.count().div_ceil(self.positions.len().max(1)) as u64;
        let in_range = |space: &Space| {
            let asked = match self.kind {
                StageKind::EveryPosition => space.all_lines(game, HeapOrder::Matters)?.len() as u64,
                kind if kind.plays_games() => turns * (space.longest_game(game)? as u64 / 2).max(1),
                _ => turns,
            };
            Ok(asked * weight(space.widest(game)?) as u64)
        };
        self.positions.iter().map(in_range).sum()
    }

    fn check(&self, game: &Game) -> Result<()> {
        if self.kind.plays_games() && !self.kind.is_dialogue() && !self.lines.is_empty() {
            invalid!("this stage plays whole games, so it takes no `lines`");
        }
        if self.kind.plays_games() && !(self.within.is_empty() && self.share.is_none()) {
            invalid!("this stage plays whole games, so it takes neither `within` nor `share`");
        }
        if self
            .share
            .is_some_and(|share| !(0.01..=1.0).contains(&share))
        {
            invalid!("`share` must lie between 0.01 and 1, as 0.9 does for nine in ten");
        }
        let particular = self.particular_positions(game)?;
        if (self.positions.is_empty() && particular.is_empty()) || self.positions.len() > MAX_STAGES
        {
            invalid!(
                "`positions` needs from 1 to {MAX_STAGES} ranges, such as {{ coins = [1, 20] }}"
            );
        }
        if self.kind == StageKind::EveryPosition && self.count.is_some() {
            invalid!("this stage asks every position, so it takes no `count`");
        }
        let most = if self.kind.plays_games() {
            MAX_GAMES
        } else {
            MAX_TRIALS
        };
        if !(1..=most).contains(&self.count()) {
            invalid!("`count` must lie between 1 and {most}");
        }
        for space in &self.positions {
            space.check(game)?;
            if self.kind.plays_games() && space.longest_game(game)? > MAX_COINS_IN_A_GAME.into() {
                let message = format!(
                    "whole games may start with at most {MAX_COINS_IN_A_GAME} coins in all"
                );
                return Err(Error::TooLarge(message));
            }
        }
        Ok(())
    }
}
