//! What came of one game at the console.

use std::collections::BTreeSet;

use super::fault::{DialogueFault, Problem, Said};
use crate::explain::{Record, Side};
use crate::games::Position;
use crate::referee::judge::{Exchange, Verdict};
use crate::referee::{Doubt, FaultKind, Unclear};

pub struct Played {
    pub record: Record,
    /// `None` between two people, and until it is known who started.
    pub computer: Option<Side>,
    /// The set-up chose the second of two ways to start.
    pub is_other_start: bool,
    pub exchanges: Vec<Exchange>,
    pub lapse: Option<DialogueFault>,
    /// The illegal move of the plan was typed, and whether what came of it could be told.
    pub has_typed_illegal: bool,
    pub has_probed: bool,
    /// It was followed until the result was settled, which may be short of the last move.
    pub is_over: bool,
    /// The human was asked for a move with only the last coin left.
    pub asks_for_the_last_coin: bool,
    /// The human was asked for a move with nothing left, as the pile was read.
    pub outlasts_its_pile: bool,
    pub has_named_winner: bool,
    /// The computer played at random on purpose, so only the legality of its moves is judged.
    pub is_dumb: bool,
    /// The exercise's own `computer-move` was found in it.
    pub has_wording: bool,
    /// The wording of each sentence up to the computer's first move.
    pub greeting: BTreeSet<String>,
    /// The same, up to the human's first move.
    pub words_before_play: BTreeSet<String>,
    /// The lines that were typed before play, and whether it began where they said.
    pub setup: Vec<String>,
    pub has_typed_start: bool,
    /// What was typed was the plan's start, and not one that the program was known to accept.
    pub has_planned_start: bool,
    /// No move can have gone unseen before the start.
    pub has_known_start: bool,
    /// The last lines before play, and the last lines of all.
    pub opening: Vec<Said>,
    pub ending: Vec<Said>,
}

impl Played {
    pub fn new(start: Position) -> Self {
        Self {
            record: Record::new(start),
            computer: None,
            is_other_start: false,
            exchanges: Vec::new(),
            lapse: None,
            has_typed_illegal: false,
            has_probed: false,
            is_over: false,
            asks_for_the_last_coin: false,
            outlasts_its_pile: false,
            has_named_winner: false,
            is_dumb: false,
            has_wording: false,
            greeting: BTreeSet::new(),
            words_before_play: BTreeSet::new(),
            setup: Vec::new(),
            has_typed_start: false,
            has_planned_start: false,
            has_known_start: false,
            opening: Vec::new(),
            ending: Vec::new(),
        }
    }

    /// Notes the computer's answer, which is not yet in the record.
    pub fn note(&mut self, exchange: Exchange) {
        let before = self.record.moves().last();
        self.exchanges.push(Exchange {
            take_before: before.and_then(|it| it.0.last().copied()),
            ..exchange
        });
    }

    pub fn problem(&self) -> Option<Problem> {
        self.lapse.as_ref().map(|lapse| lapse.problem)
    }

    /// The computer's moves that count.
    pub fn judged(&self) -> impl Iterator<Item = &Exchange> {
        (self.exchanges.iter()).filter(|it| !self.is_dumb || it.made.is_none())
    }

    pub fn is_clean(&self) -> bool {
        self.judged().all(|it| it.verdict == Verdict::Correct)
    }

    /// After a hang or a flood, more games would only keep everybody waiting.
    pub fn is_stuck(&self) -> bool {
        let Some(lapse) = &self.lapse else {
            return false;
        };
        match (lapse.problem, lapse.fault.as_ref().map(|it| it.kind)) {
            // A complaint that is printed for ever is soon over, and needs an illegal move.
            (_, None) | (Problem::StopsAtIllegal, Some(FaultKind::Flood)) => false,
            _ => lapse.verdict() != Verdict::Crash,
        }
    }

    /// Ends the game if only the last coin of misère play is left, where many programs stop.
    pub fn settle_last_coin(&mut self) -> bool {
        let Some(forced) = self
            .record
            .now()
            .moves()
            .first()
            .filter(|_| is_last_coin(self.record.now()))
        else {
            return false;
        };
        self.record.push(forced);
        true
    }
}

/// No score, with the end of a game to show why.
pub fn unclear(doubt: Doubt, game: Option<&Played>) -> Unclear {
    Unclear::new(doubt, game.map(|it| it.ending.clone()).unwrap_or_default())
}

pub fn is_last_coin(position: &Position) -> bool {
    position.is_misere() && position.size() == 1
}
