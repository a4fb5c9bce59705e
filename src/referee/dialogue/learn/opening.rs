//! Where a learned game starts, and whether the computer has moved first.

use super::clues::Heaps;
use super::counting::counted_aloud;
use super::reader::{Announced, Reader, Reply, Start, Turn, difference};
use super::rules::{Rules, allows, heaps_of};
use super::screen::Screen;
use crate::games::Position;
use crate::text::has_word;

const LAST: &str = "last previous dernier* últim* ultim* letzte* laatste последн*";

/// What was typed and printed before the human's first move.
#[derive(Clone, Default)]
pub struct Greeting {
    pub typed: Option<Heaps>,
    pub max: Option<u64>,
    pub earlier: Screen,
    /// What followed the last answer.
    pub last: Screen,
    /// The last answer was a small number, and so may have been a move.
    pub may_have_moved: bool,
}

pub struct Opened {
    pub start: Position,
    pub reply: Option<Reply>,
    /// False if `start` is only inferred from the reply, which then proves nothing.
    pub is_certain: bool,
}

impl Opened {
    fn new(start: Position, reply: Option<Reply>) -> Self {
        Self {
            start,
            reply,
            is_certain: true,
        }
    }

    pub fn position(&self) -> Position {
        (self.reply.as_ref()).map_or(self.start.clone(), |it| it.played_in(&self.start))
    }
}

impl Reader {
    pub fn open(&self, greeting: &Greeting, rules: &Rules) -> Option<Opened> {
        let told = match &self.start {
            Start::Shown => return self.open_as_shown(greeting, rules),
            Start::Typed => greeting.typed.clone()?,
            Start::Fixed(heaps) => heaps.clone(),
            Start::Told(view) => {
                let count = (!rules.has_heaps).then_some(1);
                let mut last = view.positions(&greeting.last, count).into_iter();
                last.next()
                    .or(view.positions(&greeting.earlier, count).pop())?
            }
        };
        let start = rules.position(&told, greeting.max)?;
        let reply = self.first_reply(&told, &greeting.last);
        // A start that the program changed without a word is not a move.
        let is_plausible =
            (reply.as_ref()).is_none_or(|it| it.is_announced || it.is_legal_in(&start));
        is_plausible.then_some(Opened::new(start, reply))
    }

    /// Whether the games began from what was typed.
    pub fn heeds(&self, greetings: &[&Greeting], rules: &Rules) -> bool {
        let (mut same, mut one_move_on) = (0, 0);
        for greeting in greetings {
            let Some((opened, typed)) = self.open(greeting, rules).zip(greeting.typed.as_ref())
            else {
                continue;
            };
            let start = heaps_of(&opened.start);
            let first_move = rules
                .position(typed, greeting.max)
                .zip(difference(typed, &start));
            same += usize::from(start == *typed);
            // A first move with a wording of its own goes unread.
            one_move_on +=
                usize::from(first_move.is_some_and(|(at, (heap, take))| allows(&at, heap, take)));
        }
        2 * same > greetings.len() || same + one_move_on == greetings.len()
    }

    fn first_reply(&self, start: &[i64], screen: &Screen) -> Option<Reply> {
        let reply = self.reply(&Turn {
            before: start,
            after: start,
            screen,
            goes_on: true,
        });
        // "Computer's last take: 0" is no move, and nor is "You took 0, I took 0".
        let is_a_record = (screen.text.lines().zip(&screen.lines)).any(|(text, line)| {
            let zeros = line.numbers.iter().filter(|it| **it == 0).count();
            (zeros > 0 && has_word(text, LAST)) || (zeros > 1 && start.len() == 1)
        });
        reply.filter(|it| it.take != 0 || (it.is_announced && !is_a_record))
    }

    fn open_as_shown(&self, greeting: &Greeting, rules: &Rules) -> Option<Opened> {
        let (view, in_a_turn) = self.views.first()?;
        let aloud = counted_aloud(view, *in_a_turn, &greeting.last);
        if let Some((goal, take)) = aloud.filter(|_| !greeting.may_have_moved) {
            let reply = Reply {
                take,
                ..Reply::default()
            };
            return Some(Opened::new(
                rules.position(&[goal], greeting.max)?,
                Some(reply),
            ));
        }
        let count = (!rules.has_heaps).then_some(1);
        let (earlier, last) = (
            view.positions(&greeting.earlier, count),
            view.positions(&greeting.last, count),
        );
        let position = |heaps: &Heaps| rules.position(heaps, greeting.max);
        // A game may show its pile only once somebody has moved.
        let first = last
            .first()
            .or(earlier.last())
            .or(greeting.typed.as_ref())?;
        let now = last.last().unwrap_or(first);
        let announced = self.takes.iter().find_map(|it| it.on(&greeting.last, true));
        // The computer may have moved before any position was shown on this screen.
        let mut befores = earlier.last().into_iter().chain(&greeting.typed);
        let since_earlier = befores.find_map(|before| {
            let (start, (heap, take)) = (position(before)?, difference(before, now)?);
            let is_plausible =
                self.takes.is_empty() && !greeting.may_have_moved && allows(&start, heap, take);
            let reply = Reply {
                heap,
                take,
                is_announced: announced.is_some(),
                ..Reply::default()
            };
            announced
                .map_or(is_plausible, |it| it == take)
                .then_some(Opened::new(start, Some(reply)))
        });
        if announced.is_some() && since_earlier.is_some() {
            return since_earlier;
        }
        if let (Some(start), Some(reply)) =
            (position(first), self.first_reply(first, &greeting.last))
        {
            let left = heaps_of(&reply.played_in(&start));
            // A take from a heap that is shown empty is the one that emptied it.
            let is_stale = reply.take > 0 && left == *first;
            let is_shown = last.is_empty() || (left == *now && !is_stale) || view.may_slip();
            let says_each = |it: &Announced| it.slot.values(&greeting.last).len() > 1;
            let is_several = reply.left.is_some() && self.takes.iter().any(says_each);
            if is_shown && (reply.is_announced || is_several || reply.is_legal_in(&start)) {
                return Some(Opened::new(start, Some(reply)));
            }
        }
        let inferred = announced
            .filter(|take| !rules.has_heaps && *take > 0)
            .and_then(|take| {
                let start =
                    position(&vec![now[0].checked_add(take)?]).filter(|it| allows(it, 0, take))?;
                let reply = Reply {
                    heap: 0,
                    take,
                    is_announced: true,
                    ..Reply::default()
                };
                Some(Opened {
                    start,
                    reply: Some(reply),
                    is_certain: false,
                })
            });
        since_earlier
            .or(inferred)
            .or_else(|| Some(Opened::new(position(now)?, None)))
    }
}
