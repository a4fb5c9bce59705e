//! One game by an exercise's own patterns, with the checker as the human, or as both.

use super::fault::{DialogueFault, Problem};
use super::move_form::{MoveForm, numbers_of};
use super::pattern::Patterns;
use super::plan::Plan;
use super::played::{Played, is_last_coin};
use super::probe::Probe;
use super::reading::{COMPUTER, has_move, move_in, player_asked, winner_in};
use super::script::Dialogue;
use super::talk::Talk;
use super::text::Sentence;
use crate::error::{Error, Result};
use crate::explain::{Record, Side};
use crate::games::{Game, Move, Position};
use crate::random::Random;
use crate::referee::judge::{Exchange, Verdict};
use crate::referee::{Console, FaultKind};
use crate::solve::Solver;

enum Stop {
    DialogueFault(Box<DialogueFault>),
    Ours(Error),
}

type Step<T = ()> = std::result::Result<T, Stop>;

struct Table<'a> {
    dialogue: &'a Dialogue,
    plan: &'a Plan,
    form: MoveForm,
    talk: Talk<'a>,
    solver: Solver,
    random: Random,
    played: Played,
    /// The number that a game for two gave to the player now asked.
    player: Option<i64>,
    /// The words with which the human was last asked to move.
    prompt: Sentence,
    has_skipped_last_coin: bool,
}

pub fn play(
    dialogue: &Dialogue,
    game: &Game,
    console: &dyn Console,
    plan: &Plan,
) -> Result<Played> {
    let mut table = Table {
        dialogue,
        plan,
        form: dialogue.move_form(game.layout().is_plain_heaps()),
        talk: Talk::new(console.open(plan.seed)),
        prompt: Vec::new(),
        has_skipped_last_coin: false,
        solver: Solver::default(),
        random: plan.human(),
        played: Played::new(plan.opening.start.clone()),
        player: None,
    };
    match table.set_up(game).and_then(|()| table.play_on()) {
        Ok(()) => {}
        Err(Stop::DialogueFault(lapse)) => table.played.lapse = Some(*lapse),
        Err(Stop::Ours(error)) => return Err(error),
    }
    table.played.ending = table.talk.transcript;
    if table.played.problem() == Some(Problem::LostTrack) {
        table.played.exchanges.clear();
    }
    Ok(table.played)
}

impl Table<'_> {
    fn now(&self) -> &Position {
        self.played.record.now()
    }

    fn lapse(&self, problem: Problem, expected: &[&Patterns]) -> Stop {
        Stop::DialogueFault(Box::new(DialogueFault {
            problem,
            position: self.now().clone(),
            tried: self.plan.probe.filter(|_| problem.follows_a_probe()),
            expected: expected.iter().flat_map(|it| it.texts()).collect(),
            transcript: self.talk.transcript.clone(),
            fault: self.talk.end.clone().filter(|_| problem.is_a_stop()),
            also: Vec::new(),
        }))
    }

    fn is_listening(&self) -> Step {
        match self.talk.end {
            None => Ok(()),
            Some(_) if self.winner().is_some() && !self.played.record.moves().is_empty() => {
                Err(self.lapse(Problem::EndsEarly, &[]))
            }
            Some(_) => Err(self.lapse(Problem::Stopped, &[])),
        }
    }

    fn set_up(&mut self, game: &Game) -> Step {
        let (dialogue, opening) = (self.dialogue, &self.plan.opening);
        let is_computer_first = dialogue.sets("first") && !opening.is_human_first;
        let lines = dialogue.setup_lines(opening);
        self.talk.listen(&|_| true);
        let mut greeting = self.talk.heard.clone();
        let mut asked = Vec::new();
        for (number, line) in (1..).zip(&lines) {
            self.is_listening()?;
            asked.push(self.talk.heard.clone());
            let must_move = number == lines.len() && is_computer_first;
            self.talk
                .say(line, &|heard| !must_move || has_move(dialogue, heard));
            if !dialogue.sets("each-heap") && is_asked_again(&asked, &self.talk.heard) {
                return Err(self.lapse(Problem::RefusesStart, &[]));
            }
            greeting.extend_from_slice(&self.talk.heard);
        }
        self.played.is_dumb =
            !dialogue.smart.is_empty() && dialogue.smart.find(&greeting).is_empty();
        if !dialogue.start.is_empty() {
            let Some(start) = self.own_start(game, &greeting) else {
                self.is_listening()?;
                return Err(self.lapse(Problem::NoStart, &[&dialogue.start]));
            };
            self.played.record = Record::new(start);
        }
        (self.played.opening, self.played.has_known_start) = (self.talk.transcript.clone(), true);
        if dialogue.has_computer() {
            let has_begun = !dialogue.sets("first") && has_move(dialogue, &self.talk.heard);
            self.played.computer = Some(Side::at(usize::from(!is_computer_first && !has_begun)));
        } else {
            self.player = self.player_asked();
            if self.player.is_none() {
                self.is_listening()?;
                return Err(self.lapse(Problem::NoTurn, &[&dialogue.turn]));
            }
        }
        Ok(())
    }

    fn own_start(&self, game: &Game, greeting: &[Sentence]) -> Option<Position> {
        let found = self.dialogue.start.find(greeting).into_iter().next()?;
        let slots: &[&str] = match game.layout().limit_key() {
            Some(_) => &["coins", "max"],
            None if game.layout().is_plain_heaps() => &["heaps"],
            None => &["coins"],
        };
        let numbers = slots.iter().flat_map(|slot| found.all(slot));
        let mut line: Vec<u64> = numbers
            .map(|it| it.try_into().ok())
            .collect::<Option<_>>()?;
        if self.dialogue.sets("max") && line.len() == 1 {
            line.push(self.now().state[1]);
        }
        let start = game.position_from_line(&line).ok()?;
        let is_playable = start.size() <= super::MAX_COINS_IN_A_GAME.into();
        (is_playable && !start.is_finished()).then_some(start)
    }

    fn play_on(&mut self) -> Step {
        while !self.now().is_finished() {
            let is_computers_turn = self.played.computer == Some(self.played.record.to_move());
            let is_announced = is_computers_turn && has_move(self.dialogue, &self.talk.heard);
            let has_stopped = self.winner().is_some() || self.talk.has_exited_quietly;
            if has_stopped && !is_announced && self.played.settle_last_coin() {
                self.has_skipped_last_coin = true;
            } else if is_computers_turn {
                self.computer_moves()?;
            } else {
                self.human_moves()?;
            }
        }
        self.played.is_over = true;
        self.check_winner()
    }

    fn check_winner(&mut self) -> Step {
        let is_asked_to_move = !self.prompt.is_empty() && self.talk.prompt() == self.prompt;
        if !self.dialogue.start.is_empty()
            && self.talk.end.is_none()
            && self.winner().is_none()
            && is_asked_to_move
        {
            // The game goes on, so the start was misread.
            return Err(self.lapse(Problem::LostTrack, &[&self.dialogue.start]));
        }
        if !self.dialogue.names_the_winner() {
            return Ok(());
        }
        if self.winner().is_none() && self.talk.end.is_none() {
            let dialogue = self.dialogue;
            self.talk
                .listen(&|heard| winner_in(dialogue, heard).is_some());
        }
        let (dialogue, record) = (self.dialogue, &self.played.record);
        let has_last_mover_won =
            self.has_skipped_last_coin || record.winner() != Some(record.to_move());
        let (is_right, expected) = match (self.winner(), self.played.computer) {
            (said, None) => (
                said.map(|number| (Some(number) == self.player) == has_last_mover_won),
                &dialogue.player_wins,
            ),
            (said, computer) if computer == record.winner() => {
                (said.map(|it| it == COMPUTER), &dialogue.computer_wins)
            }
            (said, _) => (said.map(|it| it != COMPUTER), &dialogue.human_wins),
        };
        match is_right {
            Some(true) => {
                self.played.has_named_winner = true;
                Ok(())
            }
            Some(false) => Err(self.lapse(Problem::WrongWinner, &[expected])),
            None if self
                .talk
                .end
                .as_ref()
                .is_some_and(|end| end.kind != FaultKind::Crash) =>
            {
                Err(self.lapse(Problem::Stopped, &[]))
            }
            None => Err(self.lapse(Problem::NoWinner, &[expected])),
        }
    }

    fn computer_moves(&mut self) -> Step {
        let patterns = &self.dialogue.computer_move;
        self.played.is_dumb &= self.dialogue.smart.find(&self.talk.heard).is_empty();
        let reply = match (
            move_in(self.dialogue, &self.talk.heard, self.now()),
            &self.talk.end,
        ) {
            (Some(line), _) => Ok(line),
            (None, Some(fault)) if self.winner().is_none() => Err(fault.clone()),
            (None, _) => {
                // A program that has moved before can be understood, so it has not moved now.
                let problem = match (self.played.exchanges.is_empty(), self.winner()) {
                    (false, Some(_)) => Problem::EndsEarly,
                    (false, None) => Problem::RefusesLegal,
                    (true, _) => Problem::NoMove,
                };
                return Err(self.lapse(problem, &[patterns]));
            }
        };
        let winning = self.solver.winning_moves(self.played.record.now());
        let exchange = Exchange::judge(self.now().clone(), winning.map_err(Stop::Ours)?, reply);
        let (made, verdict) = (exchange.made.clone(), exchange.verdict);
        self.played.note(exchange);
        match made {
            Some(made) => self.played.record.push(made),
            None if verdict == Verdict::IllegalMove => {
                return Err(self.lapse(Problem::IllegalComputerMove, &[]));
            }
            None => return Err(self.lapse(Problem::Stopped, &[])),
        }
        Ok(())
    }

    fn human_moves(&mut self) -> Step {
        self.is_listening()?;
        self.prompt = self.talk.prompt();
        let chosen = self
            .plan
            .choose(&self.played.record, &mut self.solver, &mut self.random);
        let (dialogue, chosen) = (self.dialogue, chosen.map_err(Stop::Ours)?);
        self.try_illegal(&chosen)?;
        let numbers = numbers_of(&chosen);
        let next = self.now().after(&chosen);
        let is_last = next.is_finished();
        let is_enough = |heard: &[Sentence]| {
            is_last || has_move(dialogue, heard) || player_asked(dialogue, heard).is_some()
        };
        let lines = self.form.typed(&numbers);
        self.talk.make_move(&lines, &is_enough);
        let is_settled = is_last || (is_last_coin(&next) && self.winner().is_some());
        if !dialogue.has_computer() && !is_settled {
            self.is_listening()?;
            match self
                .player_asked()
                .filter(|next| Some(*next) != self.player)
            {
                Some(next) => self.player = Some(next),
                None if self.winner().is_some() => return Err(self.lapse(Problem::EndsEarly, &[])),
                None => return Err(self.lapse(Problem::RefusesLegal, &[&dialogue.turn])),
            }
        }
        self.played.record.push(chosen);
        Ok(())
    }

    fn try_illegal(&mut self, legal: &Move) -> Step {
        let is_opening = self.played.record.moves().is_empty();
        let lines = (self.plan.probe)
            .and_then(|probe| probe.spoil(self.now(), legal, is_opening))
            .map(|numbers| self.form.typed(&numbers));
        let Some(lines) = lines.filter(|lines| self.talk.can_try(lines)) else {
            return Ok(());
        };
        if !self.talk.has_distinct_prompts() {
            return Err(self.lapse(Problem::SameQuestions, &[]));
        }
        self.played.has_probed = true;
        let is_heap_bad = self.plan.probe.is_some_and(Probe::is_about_the_heap);
        self.talk.try_move(&lines, self.form.line_of(is_heap_bad));
        let asks_heap_first = self.form.line_of(true) == 0;
        if self.plan.probe == Some(Probe::EmptyHeap) && asks_heap_first && self.talk.is_trapped() {
            return Err(self.lapse(Problem::TrapsAtEmptyHeap, &[]));
        }
        let has_passed_on = self
            .player_asked()
            .is_some_and(|it| Some(it) != self.player);
        if has_passed_on || has_move(self.dialogue, &self.talk.heard) || self.winner().is_some() {
            return Err(self.lapse(Problem::AcceptsIllegal, &[]));
        }
        match self.talk.end {
            Some(_) => Err(self.lapse(Problem::StopsAtIllegal, &[])),
            None => Ok(()),
        }
    }

    fn player_asked(&self) -> Option<i64> {
        player_asked(self.dialogue, &self.talk.heard)
    }

    fn winner(&self) -> Option<i64> {
        winner_in(self.dialogue, &self.talk.heard)
    }
}

/// Whether `heard` ends in an earlier question of the set-up, after a complaint or out of turn.
fn is_asked_again(asked: &[Vec<Sentence>], heard: &[Sentence]) -> bool {
    let is_same =
        |earlier: &Vec<Sentence>| heard.last().is_some_and(|it| earlier.last() == Some(it));
    let has_complained = heard.len() > 1 && asked.last().is_some_and(|it| !it.ends_with(heard));
    asked.iter().any(is_same) && (has_complained || !asked.last().is_some_and(is_same))
}
