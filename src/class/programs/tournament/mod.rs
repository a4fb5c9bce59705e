//! A round robin among a class's programs.
//!
//! Entrants are split into groups, and two groups at a time meet at a table. Each program is started
//! once for a table, on that table's thread. So few are alive at once, and what a program is asked
//! does not depend on how many tables are played at the same time.

mod seat;
mod standings;

use std::ops::Range;

use anyhow::Result;

use self::seat::{Entry, Seat, qualify};
use super::intake::Student;
use super::run_jobs;
use crate::explain::Side;
use crate::games::{Move, Position};
use crate::referee::{Contest, Fault, FaultKind, Forfeit};
use crate::runner::{Checker, Submission};

pub use standings::{Standing, Standings};

pub const MAX_ENTRANTS: usize = 500;
const GROUP: usize = 8;
const MAX_REPLAY_LENGTH: usize = 60;

/// All the games of two entrants.
#[derive(Default)]
struct Pairing {
    players: [usize; 2],
    wins: [u32; 2],
    forfeits: [u32; 2],
    first_forfeits: [Option<Forfeit>; 2],
    replay: Option<Replay>,
}

struct Replay {
    start: usize,
    /// Which of the pairing's players moved first.
    first: usize,
    moves: Vec<Move>,
    winner: Side,
}

pub fn round_robin<'a>(
    students: &'a [Student],
    starts: &'a [Position],
    jobs: usize,
    checker: &Checker,
) -> Result<Standings<'a>> {
    let prepare = |student: &Student| match &student.work {
        Ok(path) => checker.entrant(&Submission::Path(path.clone())),
        Err(reason) => Ok(Err(Fault::told(FaultKind::NoProgram, reason.clone()))),
    };
    let mut entries = run_jobs(students, jobs, |student| qualify(prepare(student)?, starts))?;
    let groups: Vec<Range<usize>> = (0..students.len())
        .step_by(GROUP)
        .map(|first| first..students.len().min(first + GROUP))
        .collect();
    let mut pairings = Vec::new();
    for distance in 0..groups.len() {
        let tables: Vec<_> = groups.iter().zip(&groups[distance..]).collect();
        let round = run_jobs(&tables, jobs, |&(one, other)| {
            play_table(&entries, one, other, starts)
        })?;
        // Only between rounds, so that the order in which tables finish changes nothing.
        for table in round {
            pairings.extend(table.pairings);
            for (player, reason) in table.withdrawn {
                entries[player] = Err(reason);
            }
        }
    }
    let withdrawn = entries.into_iter().map(Result::err).collect();
    Ok(Standings::new(students, starts, pairings, withdrawn))
}

struct Table {
    pairings: Vec<Pairing>,
    withdrawn: Vec<(usize, Forfeit)>,
}

fn play_table(
    entries: &[Entry],
    one: &Range<usize>,
    other: &Range<usize>,
    starts: &[Position],
) -> Result<Table> {
    let mut seats: Vec<Option<Seat>> = entries.iter().map(|_| None).collect();
    for player in one.clone().chain(other.clone()) {
        seats[player] = entries[player].as_ref().ok().map(Seat::new);
    }
    let mut pairings = Vec::new();
    for low in one.clone() {
        for high in other.clone().filter(|&high| high > low) {
            let pair = seats.get_disjoint_mut([low, high])?;
            pairings.push(play_pairing([low, high], pair, starts)?);
        }
    }
    let gave_up =
        |(player, seat): (usize, &Option<Seat>)| Some((player, seat.as_ref()?.withdrawal()?));
    Ok(Table {
        pairings,
        withdrawn: seats.iter().enumerate().filter_map(gave_up).collect(),
    })
}

fn play_pairing(
    players: [usize; 2],
    seats: [&mut Option<Seat>; 2],
    starts: &[Position],
) -> Result<Pairing> {
    let mut pairing = Pairing {
        players,
        ..Pairing::default()
    };
    let [low, high] = match seats {
        [Some(low), Some(high)] => [low, high],
        seats => {
            let games = 2 * starts.len() as u32;
            for (side, seat) in seats.iter().enumerate() {
                match seat {
                    Some(_) => pairing.wins[side] = games,
                    None => pairing.forfeits[side] = games,
                }
            }
            return Ok(pairing);
        }
    };
    for (number, start) in starts.iter().enumerate() {
        for first in 0..2 {
            let contest = Contest::play(
                start,
                if first == 0 { [low, high] } else { [high, low] },
                |_| Ok(()),
            )?;
            let winner = first ^ usize::from(contest.winner == Side::Second);
            pairing.wins[winner] += 1;
            if let Some(forfeit) = contest.forfeit {
                pairing.forfeits[winner ^ 1] += 1;
                pairing.first_forfeits[winner ^ 1].get_or_insert(forfeit);
            } else if contest.moves.len() <= MAX_REPLAY_LENGTH {
                // Pairs take turns among the starts, so that the replays differ.
                let is_wanted = number == (players[0] + players[1]) % starts.len();
                if is_wanted || pairing.replay.is_none() {
                    pairing.replay = Some(Replay {
                        start: number,
                        first,
                        moves: contest.moves,
                        winner: contest.winner,
                    });
                }
            }
        }
    }
    Ok(pairing)
}
