//! A console game that uses up the time for all its runs.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::*;

/// A perfect player from 21 coins, with time for so many runs.
struct Slow(AtomicUsize);

struct Pile {
    coins: u64,
    taken: u64,
    is_in_time: bool,
}

impl Console for Slow {
    fn open(&self, _: u64) -> Box<dyn Conversation + '_> {
        let order = Ordering::Relaxed;
        let runs_left = self.0.fetch_update(order, order, |it| it.checked_sub(1));
        Box::new(Pile {
            coins: 21,
            taken: 0,
            is_in_time: runs_left.is_ok(),
        })
    }

    fn games_at_once(&self) -> usize {
        1
    }

    fn side_by_side(&self, count: usize, game: &(dyn Fn(usize) + Sync)) {
        (0..count).for_each(game);
    }
}

impl Conversation for Pile {
    fn listen(&mut self, _: &dyn Fn(&str) -> bool) -> Heard {
        let Self {
            coins,
            taken,
            is_in_time,
        } = *self;
        let end = match is_in_time {
            true => (coins == 0).then(|| Fault::told(FaultKind::Crash, "It ended.".into())),
            false => Some(
                Cause::GamesOverTime {
                    seconds: "60".into(),
                }
                .into(),
            ),
        };
        let said = if taken > 0 {
            format!("I take {taken}\n")
        } else {
            String::new()
        };
        Heard {
            text: format!("{said}{coins} left\nYour move: "),
            end,
            is_quiet_exit: is_in_time,
        }
    }

    fn type_line(&mut self, line: &str) {
        self.taken = 0;
        if let Ok(take @ 1..=3) = line.parse::<u64>()
            && take <= self.coins
        {
            self.coins -= take;
            self.taken = (self.coins % 4).max(1).min(self.coins);
            self.coins -= self.taken;
        }
    }
}

#[test]
fn a_few_right_games_earn_no_score_when_there_is_no_time_for_more() {
    let exercise = named("takeaway-3");
    let doubt = |runs| {
        let console = Slow(AtomicUsize::new(runs));
        let mut games = ConsoleGames::begin(&exercise, &console, 1)
            .unwrap()
            .ok()
            .unwrap();
        games.finish(&exercise, &console, 1).unwrap();
        assert!(games.is_flawless());
        games.doubt(&exercise).map(|it| it.reason)
    };
    assert!(doubt(22) == Some(Doubt::TooFewMoves));
    assert!(doubt(200).is_none());
}
