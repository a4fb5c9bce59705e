//! Finding out whether a program answers the protocol, rightly or wrongly.

use std::collections::VecDeque;

use crate::error::Result;
use crate::games::Position;
use crate::referee::protocol::{self, Line};
use crate::referee::{
    Console, Exchange, Fault, FaultKind, Heard, Pace, Player, Reply, Said, Verdict, transcript_of,
};
use crate::solve::Solver;

const LINES_TYPED: usize = 3;
const LINES_OF_A_SHOW: usize = 3;

pub enum Manner {
    Protocol,
    /// It may be a game with few words. If no game is found, it is the protocol gone wrong.
    LikeProtocol,
    /// It talks to a person.
    Talks,
    /// It ended before it read anything, with this fault if it crashed.
    NeverReads(Option<Fault>, Vec<Said>),
}

/// A player that has been asked a grading's first questions, and is not asked them twice.
pub struct Probed {
    player: Box<dyn Player>,
    known: VecDeque<(String, Reply)>,
    /// It answers once, and in a sentence, so it was not written for the protocol.
    pub says_one_sentence: bool,
}

impl Player for Probed {
    fn ask(&mut self, line: &str) -> Reply {
        self.recall(line).unwrap_or_else(|| self.player.ask(line))
    }

    fn ask_all(&mut self, lines: &[String]) -> Vec<Reply> {
        let mut replies: Vec<Reply> = lines.iter().map_while(|it| self.recall(it)).collect();
        if replies.iter().all(Reply::is_ok) {
            replies.extend(self.player.ask_all(&lines[replies.len()..]));
        }
        replies
    }

    fn pace(&self) -> Pace {
        self.player.pace()
    }
}

impl Probed {
    fn recall(&mut self, line: &str) -> Option<Reply> {
        self.known.front().filter(|(known, _)| known == line)?;
        self.known.pop_front().map(|(_, reply)| reply)
    }
}

pub fn probe(
    mut player: Box<dyn Player>,
    console: &dyn Console,
    positions: &[Position],
) -> Result<(Manner, Probed)> {
    let lines: Vec<String> = positions.iter().map(Position::line).collect();
    let replies = player.ask_all(&lines);
    let (mut solver, mut asked) = (Solver::default(), Vec::new());
    for (position, reply) in positions.iter().zip(&replies) {
        let winning = solver.winning_moves(position)?;
        asked.push(Exchange::judge(position.clone(), winning, reply.clone()));
    }
    let is_legal = asked.iter().all(|it| it.made.is_some());
    let is_right = asked.iter().all(|it| it.verdict == Verdict::Correct);
    let is_plain = is_legal && (is_right || replies.iter().flatten().all(|it| is_bare(it)));
    let is_ours = asked.iter().any(|it| it.verdict == Verdict::GraderError);
    let manner = match is_ours || (is_plain && player.pace() == Pace::Resident) {
        true => Manner::Protocol,
        false => converse(console, &lines, &asked, is_plain),
    };
    let is_a_sentence = |it: &Exchange| {
        it.verdict == Verdict::BadOutput && it.reply.as_deref().is_ok_and(|it| !is_bare(it))
    };
    let probed = Probed {
        says_one_sentence: player.pace() == Pace::RunPerQuestion && asked.iter().all(is_a_sentence),
        known: lines.into_iter().zip(replies).collect(),
        player,
    };
    Ok((manner, probed))
}

/// Looks at the shape of the talk: a protocol program greets nobody, and says one thing to each line.
fn converse(console: &dyn Console, lines: &[String], asked: &[Exchange], is_plain: bool) -> Manner {
    let mut conversation = console.open(0);
    let greeting = conversation.listen(&|_| true);
    match greeting.end {
        Some(fault) if fault.kind == FaultKind::Crash => {
            let crash = Some(fault).filter(|_| !greeting.is_quiet_exit);
            return Manner::NeverReads(crash, transcript_of(&greeting.text));
        }
        Some(fault) if fault.kind == FaultKind::Grader => return Manner::Protocol,
        // It may be a learner in training, or two computers that play for ever.
        Some(fault) => return Manner::NeverReads(Some(fault), transcript_of(&greeting.text)),
        None if is_plain => return Manner::Protocol,
        None => {}
    }
    let is_silent = greeting.text.lines().all(is_comment);
    if is_silent && asked.iter().any(|it| it.verdict == Verdict::Timeout) {
        return Manner::LikeProtocol;
    }
    let mut heard: Vec<Heard> = Vec::new();
    for line in lines.iter().take(LINES_TYPED) {
        if heard.last().is_none_or(|it| it.end.is_none()) {
            conversation.type_line(line);
            heard.push(conversation.listen(&|_| true));
        }
    }
    let is_move = |it: &&Exchange| it.made.is_some() || it.verdict == Verdict::IllegalMove;
    // A complaint such as "Try a number like: 20" reads as one illegal move, whatever was asked.
    let is_a_complaint = (asked.iter()).all(|it| it.made.is_none() && it.reply == asked[0].reply);
    let moves = asked
        .iter()
        .filter(|it| is_move(it) && !is_a_complaint)
        .count();
    let asks_again = |it: &Heard| {
        let prompt = greeting.text.lines().next_back().unwrap_or_default();
        it.end.is_some() || it.text.trim_end().ends_with(prompt.trim())
    };
    // A game that ends after one move looks much the same, but greets with a start of its own.
    let greets_alike = || console.open(1).listen(&|_| true).text == greeting.text;
    // It may read a start, and show a whole game between two computers.
    let is_a_show = moves == 0 && heard.iter().any(|it| said(&it.text) >= LINES_OF_A_SHOW);
    if is_silent && heard.iter().all(|it| said(&it.text) == 1) && heard.len() > 1 {
        Manner::Protocol
    } else if is_a_show {
        Manner::Talks
    } else if is_silent
        || (moves > 0
            && heard.iter().all(|it| asks_again(it) && said(&it.text) < 3)
            && greets_alike())
    {
        Manner::LikeProtocol
    } else {
        Manner::Talks
    }
}

fn is_bare(reply: &str) -> bool {
    !protocol::without_colours(reply).contains(char::is_alphabetic)
}

fn is_comment(line: &str) -> bool {
    line.trim().is_empty() || line.trim_start().starts_with('#')
}

/// How many of its lines could be taken for an answer.
fn said(text: &str) -> usize {
    let lines = text.lines().map(protocol::read);
    lines.filter(|it| *it != Line::Ignored).count()
}
