//! Telling a reading of the screens from a coincidence. A false one would give a false grade.

use super::clues::View;
use super::fit::{BEYOND_DOUBT, Fit, Log, Logged, SMALLEST_START, Seen};
use super::reader::{Announced, Start};
use super::rules::{Rules, allows};

pub const MIN_MOVES: usize = 6;

/// Whether a pile goes down by what is typed and no more. The 2 of "Player 2" is then no take.
pub fn falls_by_typing(view: &View, logs: &[Log]) -> bool {
    let pile = |turn: &Logged| Some(view.positions(&turn.screen, Some(1)).pop()?[0]);
    let fall = |two: &[Logged]| Some((pile(&two[0])?.saturating_sub(pile(&two[1])?), two[1].take));
    let turns = logs.iter().flat_map(|log| log.turns.windows(2));
    let falls = Vec::from_iter(turns.filter(|two| two[1].goes_on).filter_map(fall));
    falls.len() >= MIN_MOVES
        && falls.iter().all(|(fall, take)| fall == take)
        && falls.iter().any(|it| *it != falls[0])
}

impl Fit {
    /// A board that is shown only before the computer moves gives each move away one turn later.
    /// A toss may choose between such a game and another.
    pub fn is_a_turn_late(&self, logs: &[Log], announcements: &[Announced]) -> bool {
        let was_said_before = |announced: &Announced| {
            let said = |game: &[Seen], delay: usize| -> Vec<(i64, i64)> {
                let pair = |seen: &Seen| {
                    let turn = &logs[seen.log].turns[seen.turn.checked_sub(delay)?];
                    Some((announced.on(&turn.screen, true)?, seen.reply.take))
                };
                game.iter().filter_map(pair).collect()
            };
            let agree = |pairs: &[(i64, i64)]| pairs.iter().all(|(said, take)| said == take);
            let games = self.moves.chunk_by(|one, next| one.log == next.log);
            let (timely, others): (Vec<_>, Vec<_>) = games.partition(|it| agree(&said(it, 0)));
            let late = Vec::from_iter(others.iter().flat_map(|game| said(game, 1)));
            let in_time = timely.iter().flat_map(|game| said(game, 0)).count();
            late.len() + in_time >= MIN_MOVES
                && agree(&late)
                && late.iter().any(|it| *it != late[0])
                && (others.iter().copied().flatten()).all(|it| it.reply.confirmations == 0)
        };
        announcements.iter().any(was_said_before)
    }

    /// Whether the number that it passes over as a label is a heap: the computer takes from it,
    /// or it only ever falls, and is not the total.
    fn skips_a_heap(&self, logs: &[Log]) -> bool {
        let Some((
            View::Line {
                words,
                first: 1,
                step: 1,
                ..
            },
            _,
        )) = self.reader.views.first()
        else {
            return false;
        };
        let is_total = |list: &[i64]| {
            list[1..]
                .iter()
                .fold(list[0], |rest, it| rest.saturating_sub(*it))
                == 0
        };
        let falls = |log: &Log| {
            let lines = (log.greeting.last.lines.iter())
                .chain(log.turns.iter().flat_map(|it| &it.screen.lines));
            let lists = lines
                .filter(|it| it.is_worded(words) && it.numbers.len() > 2 && !is_total(&it.numbers));
            let labels = Vec::from_iter(lists.map(|it| it.numbers[0]));
            labels.len() > 2 && labels.iter().rev().is_sorted() && labels.first() != labels.last()
        };
        self.count(|it| it.reply.heap < 0) > 0 || logs.iter().any(falls)
    }

    /// A line of dashes in the greeting can pass for the start, at the cost of a few first moves.
    pub fn starts_from_a_banner(&self) -> bool {
        let is_drawn =
            matches!(&self.reader.start, Start::Told(it) if it.has_a_mark_for_each_coin());
        let mut firsts = self.moves.iter().filter(|it| it.turn == 0);
        is_drawn && (self.lost > 0 || firsts.any(|it| !it.is_legal()))
    }

    /// Takes alone bear out a start that is wrong, though `view` is off by the same in every turn.
    pub fn is_offset_from(&self, view: &View, logs: &[Log]) -> bool {
        let pair = |seen: &Seen| {
            let shown = view
                .positions(&logs[seen.log].turns[seen.turn].screen, Some(1))
                .pop()?[0];
            let before = seen.position.size() as i64;
            Some(
                [before, before.saturating_sub(seen.reply.take)].map(|it| shown.saturating_sub(it)),
            )
        };
        let offsets = Vec::from_iter(self.moves.iter().filter_map(pair));
        let is_steady = |at: usize| offsets.iter().all(|it| it[at] == offsets[0][at]);
        let is_true = |at: usize| offsets.iter().all(|it| it[at] == 0);
        self.reader.views.is_empty()
            && offsets.len() >= MIN_MOVES
            && (is_steady(0) || is_steady(1))
            && !(is_true(0) || is_true(1))
    }

    /// Whether its heaps may be the "1 and 3" of a question or a complaint.
    pub fn is_trivial(&self) -> bool {
        let first = self.moves.first().map_or(&[][..], |it| &it.before);
        let is_a_range = self.reader.views.is_empty() && matches!(first, [1, _]);
        first.len() > 1 && (is_a_range || first.iter().sum::<i64>() < SMALLEST_START)
    }

    /// Whether nothing shows a position, and as much has gone amiss as there are moves.
    pub fn is_baseless(&self) -> bool {
        self.reader.views.is_empty() && self.flaws() >= 1000
    }

    pub fn is_convincing(&self, logs: &[Log], rules: &Rules) -> bool {
        let moves = self.count(|it| it.reply.take != 0);
        // A number that was typed as the maximum may be something else, such as a level.
        let is_large = |it: &Seen| {
            it.taken_before() > 3
                || (it.reply.take > 3 && it.is_legal() && it.reply.confirmations > 0)
        };
        let heeds_max = !rules.varies_max || self.count(is_large) > 0;
        // "3 is not a command" is no pile of 3.
        let echoes =
            self.count(|it| it.position.size() as i64 - it.reply.take == it.taken_before());
        // The pile and the take add up just as well the wrong way round.
        let swapped = self.count(|it| {
            let left = it.position.size() as i64 - it.reply.take;
            !rules.has_heaps && !it.is_legal() && allows(&it.position, 0, left)
        });
        // Any constant can pass for a take, but is then mostly illegal and never borne out.
        let sound = self.count(|it| it.is_legal() || it.reply.confirmations > 0);
        // With no position shown, a few numbers may fit by chance.
        let fewest = MIN_MOVES * (1 + usize::from(self.reader.views.is_empty()));
        // Any marks can pass for a small pile, if the game need not end with it.
        let is_borne_out = self.stopped > 0
            || self.confirmed() > 0
            || (self.flaws() == 0 && moves >= BEYOND_DOUBT);
        moves >= fewest
            && is_borne_out
            && 2 * sound > self.moves.len()
            && 2 * moves >= self.moves.len()
            && 4 * echoes < 3 * moves
            && 2 * swapped < moves
            && (self.ended >= 2 || self.confirmed() >= BEYOND_DOUBT)
            && heeds_max
            // Every count is borne out, whatever its goal.
            && (!self.reader.counts_up() || (self.ended >= 2 && self.lost == 0))
            && !(rules.has_heaps && self.has_strange_heaps(moves, logs))
    }

    fn has_strange_heaps(&self, moves: usize, logs: &[Log]) -> bool {
        let games = logs.len();
        // Labels and blank lines can pass for a few tiny heaps, which one move then empties.
        let is_brief = 2 * moves < 3 * games;
        // "From 1 to 6" can pass for a take of 1 from heap 6.
        let is_unfounded = self.reader.views.is_empty()
            && (self.ended + 2 < games
                || self.count(|it| it.reply.heap != self.moves[0].reply.heap) == 0);
        // A game may hide its empty heaps, and still keep their numbers.
        let keeps_numbers = self.reader.renumbers() && self.lost + self.refusals > 0;
        is_brief
            || is_unfounded
            || keeps_numbers
            || self.skips_a_heap(logs)
            || 3 * self.count(|it| it.reply.left.is_some()) > 2 * moves
    }

    fn count(&self, is_such: impl Fn(&Seen) -> bool) -> usize {
        self.moves.iter().filter(|it| is_such(it)).count()
    }
}

#[cfg(test)]
mod tests {
    use super::super::reader::Reply;
    use super::*;
    use crate::referee::Exercise;

    #[test]
    fn the_pile_and_the_take_are_not_read_the_wrong_way_round() {
        let text = "title = 'Ours'\ngame = 'takeaway max=3'\n[dialogue]";
        let exercise = Exercise::parse("ours", "ours", text);
        let rules = Rules::of(&exercise.unwrap()).unwrap().unwrap();
        let is_convincing = |take: fn(i64) -> i64| {
            let seen = |coins: i64| Seen {
                log: 0,
                turn: 0,
                before: vec![coins + 1],
                position: rules.position(&[coins], None).unwrap(),
                reply: Reply {
                    take: take(coins),
                    confirmations: 1,
                    ..Reply::default()
                },
            };
            let mut fit = Fit::default();
            fit.moves.extend((10..30).map(seen));
            fit.is_convincing(&[], &rules)
        };
        assert!(is_convincing(|_| 2) && is_convincing(|_| 4));
        assert!(!is_convincing(|coins| coins - 2));
    }
}
