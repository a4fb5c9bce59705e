//! One graded game by a learned dialogue. What cannot be read is never held against the program.

use super::Way;
use super::reader::{Reply, Turn};
use super::rules::{Rules, after_any, heap_and_take, heaps_of, is_nearly_over};
use super::run::Run;
use super::screen::Screen;
use crate::error::Result;
use crate::explain::{Record, Side};
use crate::games::{Move, Position};
use crate::referee::dialogue::fault::{DialogueFault, Problem};
use crate::referee::dialogue::move_form::numbers_of;
use crate::referee::dialogue::plan::Plan;
use crate::referee::dialogue::played::{Played, is_last_coin};
use crate::referee::dialogue::probe::Probe;
use crate::referee::dialogue::reading::{COMPUTER, has_move, winner_in};
use crate::referee::dialogue::script::Dialogue;
use crate::referee::dialogue::text::sentences;
use crate::referee::judge::Exchange;
use crate::referee::{self, Cause, Console};
use crate::solve::Solver;

#[derive(Clone, Copy)]
pub struct Game<'a> {
    pub way: &'a Way,
    pub rules: &'a Rules,
    /// For the patterns that the exercise does give.
    pub dialogue: &'a Dialogue,
    pub console: &'a dyn Console,
}

pub struct Table<'a> {
    pub game: Game<'a>,
    pub plan: &'a Plan,
    pub run: Run<'a>,
    pub played: Played,
    /// The illegal move to blame, which is the plan's unless another followed it.
    pub tried: Option<Probe>,
    /// The lines of each move that has been typed.
    pub moves_typed: Vec<Vec<String>>,
    solver: Solver,
    /// What followed the last move typed.
    pub screen: Screen,
}

/// How a game stops short of its last move.
pub enum Stop {
    DialogueFault(Problem),
    /// The result is settled, and the program does not spell the rest out.
    Settled,
    /// The game has shown what it was played for.
    Left,
}

impl Game<'_> {
    pub fn play(&self, plan: &Plan) -> Result<Played> {
        let (run, is_ready) =
            self.way
                .open(self.console, self.rules, &plan.opening.start, plan.seed);
        let screen = run.greeting.last.clone();
        let played = Played {
            is_dumb: !self.dialogue.smart.is_empty(),
            ..Played::new(plan.opening.start.clone())
        };
        let mut table = Table {
            game: *self,
            plan,
            run,
            played,
            tried: plan.probe,
            moves_typed: Vec::new(),
            solver: Solver::default(),
            screen,
        };
        let stop = match is_ready {
            true => table.play()?,
            false if table.run.has_failed() => Stop::DialogueFault(Problem::Stopped),
            false => Stop::DialogueFault(Problem::RefusesStart),
        };
        Ok(table.conclude(stop))
    }
}

impl Table<'_> {
    fn play(&mut self) -> Result<Stop> {
        let Game { way, rules, .. } = self.game;
        let Some(opened) = way.reader.open(&self.run.greeting, rules) else {
            return Ok(Stop::DialogueFault(Problem::LostTrack));
        };
        self.played.record = Record::new(opened.start.clone());
        self.played.has_typed_start = self.run.greeting.typed == Some(heaps_of(&opened.start));
        self.played.has_planned_start =
            heaps_of(&opened.start) == heaps_of(&self.plan.opening.start);
        self.played.has_known_start = self.played.has_typed_start || opened.reply.is_some();
        self.played.opening.clone_from(&self.run.talk.transcript);
        self.played.computer = Some(if opened.reply.is_some() {
            Side::First
        } else {
            Side::Second
        });
        self.note(&self.run.greeting.earlier.clone());
        self.note(&self.screen.clone());
        self.played.words_before_play = self.played.greeting.clone();
        if let Some(start) = opened.unchanged_start(&self.run.greeting)
            && let Some(suspected) = self.seems_unplayed(&start)
        {
            self.played.record = Record::new(start);
            return self.stop_at_unplayed(suspected);
        }
        if let Some(reply) = opened.reply {
            match self.judge_reply(&reply)? {
                // If that ended every game, nothing else would ever be seen.
                Some(_) if reply.take == 0 => self.played.computer = Some(Side::Second),
                Some(stop) => return Ok(stop),
                None => {}
            }
            self.played.exchanges.truncate(opened.is_certain.into());
        }
        let mut random = self.plan.human();
        loop {
            let now = self.played.record.now();
            self.played.outlasts_its_pile = now.is_finished()
                && self.run.wants_move(&way.prompts)
                && way.reader.positions(&self.screen, &[0]).last() == Some(&vec![0]);
            if now.is_finished() || (!self.run.wants_move(&way.prompts) && is_nearly_over(now)) {
                return Ok(Stop::Settled);
            }
            if !self.run.is_listening() {
                return Ok(Stop::DialogueFault(if self.run.has_failed() {
                    Problem::Stopped
                } else {
                    Problem::EndsEarly
                }));
            }
            self.played.asks_for_the_last_coin |= is_last_coin(now);
            let is_losing = self.played.exchanges.last().is_some_and(Exchange::is_lost);
            if self.played.exchanges.len() >= self.plan.max_turns && !is_losing {
                return Ok(Stop::Left);
            }
            let chosen = self
                .plan
                .choose(&self.played.record, &mut self.solver, &mut random)?;
            if let Some(stop) = self.try_illegal(&chosen) {
                return Ok(stop);
            }
            let chosen = match self.plan.spares_the_computer {
                true => self.harmless(chosen)?,
                false => Some(chosen),
            };
            let Some(chosen) = chosen else {
                return Ok(Stop::Left);
            };
            if let Some(stop) = self.take_turn(chosen)? {
                return Ok(stop);
            }
        }
    }

    /// `chosen` or another move, that leaves the computer a win.
    fn harmless(&mut self, chosen: Move) -> Result<Option<Move>> {
        let now = self.played.record.now();
        let winning = self.solver.winning_moves(now)?;
        let moves = now.moves();
        let mut all = [chosen].into_iter().chain(moves.spread());
        Ok(all.find(|it| !winning.contains(it)))
    }

    /// Keeps what tells a smart game from a dumb one, and whether the exercise's wording is used.
    fn note(&mut self, screen: &Screen) {
        let (dialogue, heard) = (self.game.dialogue, sentences(&screen.text));
        self.played.has_wording |= has_move(dialogue, &heard);
        self.played.is_dumb &= dialogue.smart.find(&heard).is_empty();
        if self.played.exchanges.is_empty() {
            self.played
                .greeting
                .extend(screen.phrases.iter().map(|it| it.wording.clone()));
        }
    }

    pub fn typed(&self, numbers: &[i64]) -> Vec<String> {
        self.game.way.typed(self.played.record.now(), numbers)
    }

    /// Types a move, legal or not, and reads the computer's reply to it.
    pub fn type_move(&mut self, lines: &[String], numbers: &[i64]) -> (Screen, Option<Reply>) {
        let way = self.game.way;
        let screen = self.run.make_move(lines, &way.prompts);
        self.moves_typed.push(lines.to_vec());
        let (before, after) = self.heaps_around(numbers);
        let goes_on = self.run.wants_move(&way.prompts);
        let reply = way.reader.reply(&Turn {
            before: &before,
            after: &after,
            screen: &screen,
            goes_on,
        });
        (screen, reply)
    }

    pub fn heaps_around(&self, numbers: &[i64]) -> (Vec<i64>, Vec<i64>) {
        let (before, (heap, take)) = (heaps_of(self.played.record.now()), heap_and_take(numbers));
        let after = (0..)
            .zip(&before)
            .map(|(at, size)| if at == heap { size - take } else { *size })
            .collect();
        (before, after)
    }

    fn take_turn(&mut self, chosen: Move) -> Result<Option<Stop>> {
        let dialogue = self.game.dialogue;
        let next = self.played.record.now().after(&chosen);
        let needs_the_end = dialogue.names_the_winner() || self.game.way.reader.guesses_the_goal();
        if next.is_finished() && !needs_the_end {
            // Where the last coin loses, a game may well keep the human from taking it with others.
            let now = self.played.record.now();
            let is_needed = !now.is_misere() || is_last_coin(now);
            if self.plan.types_the_last_move && is_needed && self.keeps_refusing(&chosen) {
                return Ok(Some(Stop::DialogueFault(Problem::RefusesLegal)));
            }
            self.played.record.push(chosen);
            return Ok(Some(Stop::Settled));
        }
        let numbers = numbers_of(&chosen);
        // Where a menu and a move are asked for in the same words, the game may not have begun.
        let may_be_a_menu = self.played.record.moves().is_empty() && self.run.repeats_the_set_up();
        let (screen, reply) = self.type_move(&self.typed(&numbers), &numbers);
        self.note(&screen);
        self.screen = screen;
        if reply.is_none() && !next.is_finished() && self.was_refused(&numbers) {
            return Ok(Some(Stop::DialogueFault(match may_be_a_menu {
                true => Problem::LostTrack,
                false => Problem::RefusesLegal,
            })));
        }
        let is_misread = (reply.as_ref()).is_some_and(|it| self.may_follow_the_end(it, &next));
        self.played.record.push(chosen);
        if is_misread {
            return Ok(Some(match is_last_coin(&next) {
                true => Stop::Settled,
                false => Stop::DialogueFault(Problem::LostTrack),
            }));
        }
        if reply.is_none() && self.run.talk.has_exited_quietly {
            // A last move is often left unprinted, so it may have moved after all.
            self.run.talk.end = Some(Cause::EndedAtItsTurn.into());
        }
        Ok(match (reply, self.run.talk.end.clone()) {
            _ if next.is_finished() => Some(Stop::Settled),
            (Some(reply), _) => self.judge_reply(&reply)?,
            (None, Some(fault)) if self.run.has_failed() || !is_nearly_over(&next) => {
                self.judge(Err(fault))?;
                Some(Stop::DialogueFault(Problem::Stopped))
            }
            _ if is_nearly_over(&next) => Some(Stop::Settled),
            _ => Some(match self.seems_unplayed(&next) {
                Some(suspected) => self.stop_at_unplayed(suspected)?,
                None => Stop::DialogueFault(Problem::LostTrack),
            }),
        })
    }

    /// Whether an illegal reply in `next` may be what comes after a last move in other words: the
    /// opening of another game, or the pile as it was.
    fn may_follow_the_end(&self, reply: &Reply, next: &Position) -> bool {
        let Game { way, rules, .. } = self.game;
        let before = heaps_of(self.played.record.now());
        let shown = way.reader.positions(&self.screen, &before);
        let begins_again = reply.take > 0 && shown.iter().any(|heaps| *heaps > before);
        let is_stale = reply.take == 0
            && !reply.is_announced
            && !way.reader.takes.is_empty()
            && !is_last_coin(next);
        !rules.has_heaps
            && is_nearly_over(next)
            && !reply.is_legal_in(next)
            && (begins_again || is_stale)
    }

    /// Whether a legal move was certainly not played: the position is shown as it was, or the
    /// smallest move leaves more coins than there would then be.
    fn was_refused(&mut self, numbers: &[i64]) -> bool {
        let (way, now) = (self.game.way, self.played.record.now().clone());
        let (before, after) = self.heaps_around(numbers);
        let (heap, take) = heap_and_take(numbers);
        if is_nearly_over(&after_any(&now, heap, take)) || !self.run.is_listening() {
            return false;
        }
        if way.reader.shows_refusal(&Turn {
            before: &before,
            after: &after,
            screen: &self.screen,
            goes_on: true,
        }) {
            return true;
        }
        if way.reader.shows(&after, &self.screen) {
            return false;
        }
        let ([taken], Some(Move(smallest))) = (numbers, now.moves().first()) else {
            return false;
        };
        let (smallest, transcript) = ([smallest[0] as i64], self.run.talk.transcript.clone());
        let (_, reply) = self.type_move(&self.typed(&smallest), &smallest);
        self.run.talk.transcript = transcript;
        reply.is_some_and(|it| {
            it.confirmations > 0 || (!way.reader.views.is_empty() && it.take <= taken + 1)
        })
    }

    pub fn judge_reply(&mut self, reply: &Reply) -> Result<Option<Stop>> {
        let line = reply.answer_in(self.played.record.now());
        Ok((!self.judge(Ok(line))?).then_some(Stop::DialogueFault(Problem::IllegalComputerMove)))
    }

    /// Whether the move was legal.
    fn judge(&mut self, reply: referee::Reply) -> Result<bool> {
        let now = self.played.record.now().clone();
        let exchange = Exchange::judge(now.clone(), self.solver.winning_moves(&now)?, reply);
        let made = exchange.made.clone();
        self.played.note(exchange);
        Ok(made.map(|made| self.played.record.push(made)).is_some())
    }

    fn conclude(mut self, stop: Stop) -> Played {
        let dialogue = self.game.dialogue;
        let mut expected = Vec::new();
        let problem = match stop {
            Stop::DialogueFault(problem) => Some(problem),
            Stop::Left => None,
            Stop::Settled
                if self.game.way.reader.guesses_the_goal()
                    && (!self.played.record.now().is_finished()
                        || self.run.wants_move(&self.game.way.prompts)) =>
            {
                Some(Problem::LostTrack)
            }
            Stop::Settled => {
                self.played.settle_last_coin();
                self.played.is_over = true;
                let winner = self
                    .played
                    .record
                    .winner()
                    .filter(|_| dialogue.names_the_winner());
                winner.and_then(|winner| {
                    let has_computer_won = Some(winner) == self.played.computer;
                    expected.extend(
                        if has_computer_won {
                            &dialogue.computer_wins
                        } else {
                            &dialogue.human_wins
                        }
                        .texts(),
                    );
                    let said = winner_in(dialogue, &sentences(&self.screen.text));
                    self.played.has_named_winner =
                        said.is_some_and(|it| (it == COMPUTER) == has_computer_won);
                    (!self.played.has_named_winner)
                        .then_some(said.map_or(Problem::NoWinner, |_| Problem::WrongWinner))
                })
            }
        };
        // With only takes to go by, every move since the start may have been misread.
        if problem.is_some_and(|it| matches!(it, Problem::LostTrack | Problem::EndsEarly))
            && self.game.way.reader.views.is_empty()
        {
            self.played.exchanges.clear();
        }
        (self.played.setup, self.played.ending) =
            (self.run.typed, self.run.talk.transcript.clone());
        self.played.lapse = problem.map(|problem| DialogueFault {
            problem,
            position: self.played.record.now().clone(),
            tried: self.tried.filter(|_| problem.follows_a_probe()),
            expected,
            transcript: self.run.talk.transcript,
            fault: self.run.talk.end.filter(|_| problem.is_a_stop()),
            also: Vec::new(),
        });
        self.played
    }
}
