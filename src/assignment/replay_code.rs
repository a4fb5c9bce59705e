//! A finished game against the computer, as a code that can be handed in and checked.

use data_encoding::BASE32_NOPAD;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result, invalid};
use crate::explain::{Record, Side};
use crate::games::{Move, Position, weight};
use crate::random::fingerprint;
use crate::refusals::worded;
use crate::solve::{Solver, Strength};
use crate::text::{excerpt, join};

const PREFIX: &str = "NIM";
const VERSION: &str = "1";
const MAX_NAME_LENGTH: usize = 80;
const MAX_CODE_LENGTH: usize = 256 * 1024;
/// A game's review holds every position, and one of many numbers counts as several.
const MAX_MOVES: usize = 5000;
const CHECK_BYTES: usize = 4;

#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Replay {
    pub start: Position,
    pub name: String,
    /// The person's side.
    pub side: Side,
    #[serde(rename(serialize = "opponent"))]
    #[cfg_attr(test, ts(rename = "strength"))]
    pub strength: Strength,
    pub seed: u64,
    /// Whether the page saw a hint, the maths or undo being used.
    pub helped: bool,
    pub moves: Vec<Move>,
}

/// Why a code does not verify.
#[derive(Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Flaw {
    /// It was mistyped, cut short or altered.
    Damaged,
    IllegalMove {
        number: usize,
    },
    NotTheComputersMove {
        number: usize,
        expected: Move,
    },
    Unfinished,
}

type Fields = (String, String, Side, Strength, u64, u8, String);

fn check_bytes(payload: &str) -> [u8; CHECK_BYTES] {
    let hash = fingerprint(payload);
    ((hash ^ (hash >> 32)) as u32).to_be_bytes()
}

pub fn sealed(payload: &str) -> String {
    let bytes = [payload.as_bytes(), &check_bytes(payload)].concat();
    format!("{PREFIX}{VERSION}-{}", BASE32_NOPAD.encode(&bytes))
}

impl Replay {
    /// Letters and digits only, so that no form, chat or spreadsheet alters it.
    pub fn code(&self) -> Result<String> {
        let name = excerpt(self.name.trim(), MAX_NAME_LENGTH);
        let moves = join(&self.moves, ",");
        let fields: Fields = (
            self.start.to_string(),
            name,
            self.side,
            self.strength,
            self.seed,
            self.helped.into(),
            moves,
        );
        let code = sealed(&serde_json::json!(fields).to_string());
        if code.len() > MAX_CODE_LENGTH {
            return Err(Error::TooLarge(worded!("replay-too-long")));
        }
        Ok(code)
    }

    /// `None` for a code that is damaged, and an error for text that is no code at all.
    pub fn read(code: &str) -> Result<Option<Self>> {
        if code.len() > 2 * MAX_CODE_LENGTH {
            return Err(Error::TooLarge(format!(
                "a replay code has at most {MAX_CODE_LENGTH} characters"
            )));
        }
        let kept = code
            .chars()
            .filter(|letter| letter.is_alphanumeric() || *letter == '-');
        let code = kept.collect::<String>().to_uppercase();
        let Some((version, body)) = code
            .strip_prefix(PREFIX)
            .and_then(|rest| rest.split_once('-'))
        else {
            invalid!("that is not a replay code; one starts with `{PREFIX}{VERSION}-`");
        };
        if !["1", "I", "L"].contains(&version) {
            invalid!(
                "this program reads replay codes of version {VERSION}, not {}",
                excerpt(version, 10)
            );
        }
        // The alphabet has no 0, 1 or 8, so somebody copying from a picture meant the letter.
        let body = body
            .replace('-', "")
            .replace('0', "O")
            .replace('1', "I")
            .replace('8', "B");
        Ok(Self::decode(&body))
    }

    fn decode(body: &str) -> Option<Self> {
        let bytes = BASE32_NOPAD.decode(body.as_bytes()).ok()?;
        let (payload, check) = bytes.split_last_chunk::<CHECK_BYTES>()?;
        let payload = str::from_utf8(payload)
            .ok()
            .filter(|payload| check_bytes(payload) == *check)?;
        let (start, name, side, strength, seed, helped, moves): Fields =
            serde_json::from_str(payload).ok()?;
        let moves = moves
            .split_terminator(',')
            .map(|text| text.parse().ok())
            .collect::<Option<_>>()?;
        let name = excerpt(&name, MAX_NAME_LENGTH + 1);
        Some(Self {
            start: start.parse().ok()?,
            name,
            side,
            strength,
            seed,
            helped: helped != 0,
            moves,
        })
    }

    /// The game, if every move is legal, every reply is the computer's own, and it was played out.
    pub fn verify(&self, solver: &mut Solver) -> Result<std::result::Result<Record, Flaw>> {
        let mut record = Record::new(self.start.clone());
        let mut length = 0;
        for (number, made) in (1..).zip(&self.moves) {
            length += weight(record.now().state.len());
            if length > MAX_MOVES {
                return Err(Error::TooLarge(format!(
                    "a replay may have at most {MAX_MOVES} moves, and fewer if it has many heaps"
                )));
            }
            if !record.now().moves().contains(made) {
                return Ok(Err(Flaw::IllegalMove { number }));
            }
            if record.to_move() != self.side {
                let expected = self.strength.choose(record.now(), self.seed, solver)?;
                if expected != *made {
                    return Ok(Err(Flaw::NotTheComputersMove { number, expected }));
                }
            }
            record.push(made.clone());
        }
        Ok(if record.winner().is_some() {
            Ok(record)
        } else {
            Err(Flaw::Unfinished)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn played(notation: &str, strength: Strength) -> Replay {
        let (mut record, mut solver) = (Record::new(notation.parse().unwrap()), Solver::default());
        while record.winner().is_none() {
            let mover = if record.to_move() == Side::First {
                Strength::Perfect
            } else {
                strength
            };
            record.push(mover.choose(record.now(), 7, &mut solver).unwrap());
        }
        let (start, moves) = (record.start().clone(), record.moves().to_vec());
        Replay {
            start,
            name: "Zoë \"=1\"".into(),
            side: Side::First,
            strength,
            seed: 7,
            helped: false,
            moves,
        }
    }

    fn flaw(replay: &Replay) -> Option<Flaw> {
        let read = Replay::read(&replay.code().unwrap()).unwrap().unwrap();
        read.verify(&mut Solver::default()).unwrap().err()
    }

    /// Codes that have been handed in depend on these replies, so they may never change.
    #[test]
    fn the_computers_replies_are_fixed_for_ever() {
        let mut games = String::new();
        for family in [
            "nim 9 14 21 30",
            "takeaway 60 max=5 misere",
            "half 900",
            "fibonacci 100",
            "strip 1 2 4",
            "subtraction 30 17 set=2,5,7",
            "kayles 9 14",
            "dawson 20",
            "octal 12 5 code=4.37",
            "grundy 19",
            "lasker 5 11",
            "wythoff 20 31",
            "staircase 3 1 4 2",
            "silver-dollar 3 8 9 15",
            "graph A map=A:B,C,D/B:C,D/C:D/D",
            "takeaway 9 max=3 + kayles 5 misere",
        ] {
            for strength in [
                Strength::Random,
                Strength::Beginner,
                Strength::Strong,
                Strength::Perfect,
            ] {
                let replay = played(family, strength);
                assert_eq!(flaw(&replay), None);
                games += &replay.code().unwrap();
            }
        }
        assert_eq!(fingerprint(&games), 3_065_086_656_153_546_333);
    }

    #[test]
    fn a_made_up_game_does_not_verify() {
        let edited = |edit: fn(&mut Vec<Move>)| {
            let mut replay = played("fibonacci 36", Strength::Perfect);
            edit(&mut replay.moves);
            flaw(&replay)
        };
        assert_eq!(edited(|moves| moves.truncate(3)), Some(Flaw::Unfinished));
        assert_eq!(
            edited(|moves| moves[0].0[0] = 36),
            Some(Flaw::IllegalMove { number: 1 })
        );
        let other_reply = edited(|moves| moves[1].0[0] = moves[1].0[0] % 4 + 1);
        assert!(matches!(
            other_reply,
            Some(Flaw::NotTheComputersMove { number: 2, .. })
        ));
    }

    #[test]
    fn copying_by_hand_is_forgiven_and_any_other_change_is_noticed() {
        let code = played("nim 3 4 5", Strength::Strong).code().unwrap();
        let copied = format!(" {}\n {}.", &code[..20], &code[20..])
            .replace('O', "0")
            .to_lowercase();
        assert_eq!(Replay::read(&copied).unwrap().unwrap().name, "Zoë \"=1\"");
        for place in 5..code.len() {
            let mut changed = code.clone();
            changed.replace_range(
                place..=place,
                if &code[place..=place] == "A" {
                    "C"
                } else {
                    "A"
                },
            );
            assert!(Replay::read(&changed).unwrap().is_none(), "{changed}");
            assert!(Replay::read(&code[..place]).unwrap().is_none());
        }
    }
}
