//! One program in a tournament, kept from slowing the others.

use std::collections::HashMap;

use anyhow::Result;

use crate::games::Position;
use crate::referee::{Contest, Fault, FaultKind, Forfeit, Pace, Player, Reply};
use crate::runner::Entrant;

/// A program that hangs or floods this often at one table plays no more.
const MAX_SLOW_FAULTS: usize = 2;

/// A program that has made a legal move, or why it cannot take part.
pub type Entry = Result<Entrant, Forfeit>;

pub fn qualify(prepared: Result<Entrant, Fault>, starts: &[Position]) -> Result<Entry> {
    let entrant = match prepared {
        Ok(entrant) => entrant,
        Err(fault) => return Ok(Err(forfeit(fault))),
    };
    let (mut seat, mut failure) = (Seat::new(&entrant), None);
    for start in starts {
        let contest = Contest::play(start, [&mut seat, &mut OneMoveOpponent], |_| Ok(()))?;
        if !contest.moves.is_empty() {
            return Ok(Ok(entrant));
        }
        failure = failure.or(contest.forfeit);
    }
    Ok(failure.map_or(Ok(entrant), Err))
}

pub struct Seat {
    player: Box<dyn Player>,
    /// Replies that cost a start of the program, which are not asked for twice.
    costly: HashMap<String, Reply>,
    slow_faults: Vec<Fault>,
}

impl Seat {
    pub fn new(entrant: &Entrant) -> Self {
        Self {
            player: entrant.player(),
            costly: HashMap::new(),
            slow_faults: Vec::new(),
        }
    }

    pub fn withdrawal(&self) -> Option<Forfeit> {
        self.slow_faults
            .get(MAX_SLOW_FAULTS - 1)
            .cloned()
            .map(forfeit)
    }
}

impl Player for Seat {
    fn ask(&mut self, line: &str) -> Reply {
        if let Some(fault) = self.slow_faults.get(MAX_SLOW_FAULTS - 1) {
            return Err(fault.clone());
        }
        if let Some(reply) = self.costly.get(line) {
            return reply.clone();
        }
        let reply = self.player.ask(line);
        match &reply {
            Err(fault) if fault.kind != FaultKind::Crash => self.slow_faults.push(fault.clone()),
            Ok(_) if self.player.pace() == Pace::Resident => {}
            _ => drop(self.costly.insert(line.to_owned(), reply.clone())),
        }
        reply
    }
}

/// Ends a game after its first move.
struct OneMoveOpponent;

impl Player for OneMoveOpponent {
    fn ask(&mut self, _: &str) -> Reply {
        Ok(String::new())
    }
}

fn forfeit(fault: Fault) -> Forfeit {
    Forfeit {
        verdict: fault.kind.into(),
        answer: None,
        fault: Some(fault),
    }
}
