//! Putting questions to a player, and knowing when to stop.
//!
//! What asks is `async` only so that it can pause for a player in a page. There is no runtime.

use std::future::poll_fn;
use std::task::Poll;

use super::judge::{Exchange, Verdict};
use super::positions::work;
use super::{Player, Reply};
use crate::error::Result;
use crate::explain::{Record, Side};
use crate::games::{MoveSet, Position};
use crate::random::Random;
use crate::solve::{Solver, Strength};

/// Each crash costs a restart, so a stage stops asking after this many. Lost and won positions
/// count apart: a program that crashes whenever it is lost still shows how it plays the rest.
const CRASHES_PER_STAGE: usize = 6;
/// Each slow fault ends its stage, and this many end the grading.
pub const MAX_SLOW_FAULTS: usize = 2;
/// Unless it has answered this many smaller positions: then it goes on, with positions well below.
pub const MIN_SMALLER_ANSWERS: usize = 10;
/// A program that hangs this often when lost, and has never answered then, is asked only the rest.
const MAX_HANGS_WHEN_LOST: usize = 2;

pub struct Examiner<'a> {
    pub player: &'a mut dyn Player,
    pub solver: Solver,
    /// Every question so far, in order.
    pub exchanges: Vec<Exchange>,
    crashes_when_won: usize,
    crashes_when_lost: usize,
    hangs_when_lost: usize,
    has_answered_when_lost: bool,
    slow_faults: usize,
    /// For a program that has proved too slow for more.
    max_work: Option<u128>,
    stage_is_over: bool,
}

impl<'a> Examiner<'a> {
    pub fn new(player: &'a mut dyn Player) -> Self {
        Self {
            player,
            solver: Solver::default(),
            exchanges: Vec::new(),
            crashes_when_won: 0,
            crashes_when_lost: 0,
            hangs_when_lost: 0,
            has_answered_when_lost: false,
            slow_faults: 0,
            max_work: None,
            stage_is_over: false,
        }
    }

    pub fn begin_stage(&mut self) {
        (self.crashes_when_won, self.crashes_when_lost) = (0, 0);
        self.stage_is_over = false;
    }

    pub fn has_given_up(&self) -> bool {
        self.slow_faults >= MAX_SLOW_FAULTS
    }

    pub fn is_within_reach(&self, position: &Position) -> bool {
        self.max_work.is_none_or(|most| work(position) <= most)
    }

    fn will_ask(&self, position: &Position, winning: &MoveSet) -> bool {
        let crashes = if winning.is_empty() {
            self.crashes_when_lost
        } else {
            self.crashes_when_won
        };
        let would_hang = winning.is_empty() && self.hangs_when_lost >= MAX_HANGS_WHEN_LOST;
        !self.stage_is_over
            && crashes < CRASHES_PER_STAGE
            && !would_hang
            && self.is_within_reach(position)
    }

    fn record(&mut self, exchange: Exchange) {
        match exchange.verdict {
            _ if exchange.reply.is_ok() => self.has_answered_when_lost |= exchange.is_lost(),
            Verdict::Crash if exchange.is_lost() => self.crashes_when_lost += 1,
            Verdict::Crash => self.crashes_when_won += 1,
            Verdict::Timeout | Verdict::Memory | Verdict::BadOutput
                if exchange.is_lost() && !self.has_answered_when_lost =>
            {
                self.hangs_when_lost += 1;
            }
            Verdict::Timeout | Verdict::Memory | Verdict::BadOutput => {
                self.slow_faults += 1;
                self.stage_is_over = true;
            }
            _ => (self.slow_faults, self.stage_is_over) = (MAX_SLOW_FAULTS, true),
        }
        let is_slow = matches!(exchange.verdict, Verdict::Timeout | Verdict::Memory);
        self.exchanges.push(exchange);
        if is_slow && self.has_given_up() && self.max_work.is_none() {
            self.max_work = self.reach();
            self.slow_faults -= usize::from(self.max_work.is_some());
        }
    }

    /// A search slows so steeply that two thirds of what it could not finish is quick.
    fn reach(&self) -> Option<u128> {
        let slow = (self.exchanges.iter())
            .filter(|it| matches!(it.verdict, Verdict::Timeout | Verdict::Memory));
        let most = slow.map(|it| work(&it.position)).min()? * 2 / 3;
        let answered =
            (self.exchanges.iter()).filter(|it| it.reply.is_ok() && work(&it.position) <= most);
        (answered.count() >= MIN_SMALLER_ANSWERS).then_some(most)
    }

    async fn wait_to_ask(&mut self, lines: &[String]) {
        poll_fn(|_| match self.player.is_ready_for(lines) {
            true => Poll::Ready(()),
            false => Poll::Pending,
        })
        .await;
    }

    async fn ask(&mut self, position: &Position) -> Reply {
        let lines = [position.line()];
        self.wait_to_ask(&lines).await;
        self.player.ask(&lines[0])
    }

    /// A question that counts for no stage, and is asked whatever has gone before.
    pub async fn ask_aside(&mut self, position: Position) -> Result<Exchange> {
        let winning = self.solver.winning_moves(&position)?;
        let reply = self.ask(&position).await;
        self.exchanges
            .push(Exchange::judge(position, winning, reply));
        Ok(self.exchanges[self.exchanges.len() - 1].clone())
    }

    /// Asks each position while there is a point, and returns how many of them all can be won.
    pub async fn ask_all(&mut self, positions: Vec<Position>) -> Result<usize> {
        let mut waiting = Vec::with_capacity(positions.len());
        for position in positions {
            waiting.push((self.solver.winning_moves(&position)?, position));
        }
        let winnable = waiting
            .iter()
            .filter(|(winning, _)| !winning.is_empty())
            .count();
        loop {
            waiting.retain(|(winning, position)| self.will_ask(position, winning));
            if waiting.is_empty() {
                return Ok(winnable);
            }
            let lines: Vec<String> = waiting
                .iter()
                .map(|(_, position)| position.line())
                .collect();
            self.wait_to_ask(&lines).await;
            let replies = self.player.ask_all(&lines);
            for ((winning, position), reply) in waiting.drain(..replies.len()).zip(replies) {
                self.record(Exchange::judge(position, winning, reply));
            }
        }
    }

    /// Plays on until the game ends, the player makes no legal move, or `most_moves` are made.
    pub async fn play(
        &mut self,
        record: &mut Record,
        side: Side,
        opponent: Strength,
        random: &mut Random,
        most_moves: usize,
    ) -> Result<()> {
        let seed = random.between(0, u64::MAX);
        while !record.now().is_finished() && record.moves().len() < most_moves {
            let position = record.now().clone();
            if record.to_move() != side {
                record.push(opponent.choose(&position, seed, &mut self.solver)?);
                continue;
            }
            let winning = self.solver.winning_moves(&position)?;
            if !self.will_ask(&position, &winning) {
                break;
            }
            let reply = self.ask(&position).await;
            let exchange = Exchange::judge(position, winning, reply);
            let made = exchange.made.clone();
            self.record(exchange);
            match made {
                Some(made) => record.push(made),
                None => break,
            }
        }
        Ok(())
    }

    pub fn can_start_game(&self) -> bool {
        !self.stage_is_over && self.crashes_when_won < CRASHES_PER_STAGE
    }
}
