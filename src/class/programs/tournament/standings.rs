//! Who came where, as data for the terminal, the page and `tournament.json`.

use std::cmp::Reverse;

use anyhow::Result;
use serde::Serialize;
use serde_json::{Value, json};

use super::Pairing;
use crate::class::programs::intake::Student;
use crate::explain::{Explainer, Record};
use crate::games::Position;
use crate::referee::{Contest, Forfeit};
use crate::render::with;
use crate::text::excerpt;

const MAX_IN_CROSS_TABLE: usize = 20;
/// Each pair of this many leaders has a replay.
const MAX_REPLAYED: usize = 6;

pub struct Standings<'a> {
    starts: &'a [Position],
    pairings: Vec<Pairing>,
    /// Best first.
    pub rows: Vec<Standing<'a>>,
}

#[derive(Serialize)]
pub struct Standing<'a> {
    #[serde(skip)]
    player: usize,
    place: usize,
    id: &'a str,
    name: String,
    wins: u32,
    forfeits: u32,
    /// Whether it was taken out of the tournament.
    withdrawn: bool,
    /// Why it was withdrawn, or else why it first forfeited a game.
    forfeit: Option<Forfeit>,
    /// Its wins against each row in turn, and null against itself.
    wins_against: Vec<Option<u32>>,
}

impl<'a> Standings<'a> {
    pub(super) fn new(
        students: &'a [Student],
        starts: &'a [Position],
        pairings: Vec<Pairing>,
        withdrawn: Vec<Option<Forfeit>>,
    ) -> Self {
        let row =
            |(player, (student, forfeit)): (usize, (&'a Student, Option<Forfeit>))| Standing {
                player,
                place: 0,
                id: &student.id,
                name: excerpt(&student.name, 60),
                wins: 0,
                forfeits: 0,
                withdrawn: forfeit.is_some(),
                forfeit,
                wins_against: vec![None; students.len()],
            };
        let mut rows: Vec<Standing> = students
            .iter()
            .zip(withdrawn)
            .enumerate()
            .map(row)
            .collect();
        for pairing in &pairings {
            for side in 0..2 {
                let row = &mut rows[pairing.players[side]];
                row.wins += pairing.wins[side];
                row.forfeits += pairing.forfeits[side];
                row.wins_against[pairing.players[side ^ 1]] = Some(pairing.wins[side]);
                if row.forfeit.is_none() {
                    row.forfeit.clone_from(&pairing.first_forfeits[side]);
                }
            }
        }
        rows.sort_by_key(|row| Reverse(row.wins));
        let order: Vec<(usize, u32)> = rows.iter().map(|row| (row.player, row.wins)).collect();
        for row in &mut rows {
            row.place = 1 + order.partition_point(|&(_, wins)| wins > row.wins);
            row.wins_against = order
                .iter()
                .map(|&(other, _)| row.wins_against[other])
                .collect();
        }
        Self {
            starts,
            pairings,
            rows,
        }
    }

    /// Data for the templates in `tournament/`.
    pub fn view(&self, title: &str, explainer: &mut Explainer) -> Result<Value> {
        let leaders: Vec<&Standing> = self.rows.iter().take(MAX_REPLAYED).collect();
        let mut replays = Vec::new();
        for (index, one) in leaders.iter().enumerate() {
            for other in &leaders[index + 1..] {
                replays.extend(self.replay(one, other, explainer)?);
            }
        }
        let mut rows = Vec::new();
        for row in &self.rows {
            let mut more = json!({});
            if row.forfeit.is_some() {
                let data = json!({ "row": row });
                let reason =
                    (explainer.templates).phrase("tournament/summary.txt#reason", &data)?;
                more["reason"] = excerpt(&reason, 400).into();
            }
            rows.push(with(row, more));
        }
        Ok(json!({ "title": title,
            "rows": rows,
            "starts": self.starts.len(),
            "crossed": self.rows.len().min(MAX_IN_CROSS_TABLE),
            "replays": replays,
        }))
    }

    fn replay(
        &self,
        one: &Standing,
        other: &Standing,
        explainer: &mut Explainer,
    ) -> Result<Option<Value>> {
        let mut pair = [one, other];
        pair.sort_by_key(|row| row.player);
        let players = pair.map(|row| row.player);
        let pairing = self.pairings.iter().find(|it| it.players == players);
        let Some(replay) = pairing.and_then(|pairing| pairing.replay.as_ref()) else {
            return Ok(None);
        };
        let start = self.starts[replay.start].clone();
        let record = Record::replay(start.clone(), replay.moves.clone())?;
        let contest = Contest {
            start,
            moves: replay.moves.clone(),
            winner: replay.winner,
            forfeit: None,
            record,
        };
        let names = [replay.first, replay.first ^ 1].map(|side| pair[side].name.as_str());
        let game = contest.describe(names, explainer)?;
        let figure = explainer.templates.html("figures/game.html", &game)?;
        Ok(Some(json!(with(game, json!({ "figure": figure })))))
    }
}
