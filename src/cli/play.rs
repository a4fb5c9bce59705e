//! `nim-course play`: a game in the terminal.

use anyhow::Result;
use clap::Args;
use serde_json::{Value, json};

use super::{print, prompt, show, templates};
use crate::explain::{Explainer, Record, Side};
use crate::files::game_file;
use crate::games::{Move, Position};
use crate::random::DEFAULT_SEED;
use crate::render::{Document, With, with};
use crate::solve::Strength;

#[derive(Args)]
pub struct Play {
    /// Where to start
    #[arg(default_values = ["takeaway", "15", "max=3", "misere"], allow_negative_numbers = true)]
    position: Vec<String>,
    /// How well the computer plays
    #[arg(long, value_enum, default_value = "perfect")]
    opponent: Strength,
    /// Let the computer move first
    #[arg(long)]
    second: bool,
    /// Play a friend at the same keyboard
    #[arg(long, conflicts_with_all = ["opponent", "second"])]
    friend: bool,
    /// Another number makes the computer choose differently
    #[arg(long, default_value_t = DEFAULT_SEED)]
    seed: u64,
}

struct Table<'a> {
    explainer: Explainer<'a>,
    record: Record,
    /// The computer's side, unless two people play.
    computer: Option<Side>,
    hints_given: usize,
}

pub fn play(arguments: &Play) -> Result<()> {
    let start: Position = game_file::here(|| arguments.position.join(" ").parse())?;
    let templates = templates()?;
    let computer = (!arguments.friend).then_some(if arguments.second {
        Side::First
    } else {
        Side::Second
    });
    let mut table = Table {
        explainer: Explainer::new(&templates),
        record: Record::new(start.clone()),
        computer,
        hints_given: 0,
    };
    // A game past the solver's limit is refused now, not in the middle.
    table.explainer.solver.winning_moves(&start)?;
    table.show(&table.explainer.introduction(&start)?)?;
    table.say(
        "welcome",
        json!({ "how_to_move": table.explainer.game_phrase(&start, "how-to-move")? }),
    )?;
    while !table.record.now().is_finished() {
        if computer == Some(table.record.to_move()) {
            let chosen = arguments.opponent.choose(
                table.record.now(),
                arguments.seed,
                &mut table.explainer.solver,
            )?;
            table.make(chosen)?;
        } else if !table.take_turn()? {
            return table.say("stopped", json!({}));
        }
    }
    let turns = table.explainer.review(&table.record)?;
    let winner = table.record.winner();
    table.say("result", json!({ "winner": winner, "turns": turns }))
}

impl Table<'_> {
    fn show(&self, document: &Document) -> Result<()> {
        show(document, self.explainer.templates)?;
        print("")
    }

    fn with_sides(&self, data: Value) -> With<Value, Value> {
        with(
            data,
            json!({ "computer": self.computer, "side": self.record.to_move() }),
        )
    }

    fn say(&self, part: &str, data: Value) -> Result<()> {
        let (name, data) = (format!("play.txt#{part}"), self.with_sides(data));
        self.show(&self.explainer.templates.document(&name, &data)?)
    }

    fn make(&mut self, legal: Move) -> Result<()> {
        self.say(
            "moved",
            json!({ "made": self.explainer.describe_move(self.record.now(), &legal)? }),
        )?;
        self.record.push(legal);
        self.hints_given = 0;
        Ok(())
    }

    /// Acts on one line of input. False when the person has left.
    fn take_turn(&mut self) -> Result<bool> {
        let templates = self.explainer.templates;
        let position = self.record.now().clone();
        let Some(line) =
            prompt(&templates.phrase("play.txt#prompt", &self.with_sides(json!({})))?)?
        else {
            return Ok(false);
        };
        match line.trim().to_lowercase().as_str() {
            "quit" | "exit" | "q" => return Ok(false),
            "hint" => {
                let hints = self
                    .explainer
                    .method_part(&position, "hints")?
                    .styled_steps(templates)?;
                let hint = hints.get(self.hints_given).or(hints.last());
                print(hint.cloned().unwrap_or_default() + "\n")?;
                self.hints_given += 1;
            }
            "why" => {
                let solution = self.explainer.solution(&position)?;
                self.show(&solution)?;
            }
            "undo" => {
                let kept = self
                    .record
                    .moves()
                    .len()
                    .checked_sub(if self.computer.is_some() { 2 } else { 1 });
                kept.inspect(|&kept| self.record.rewind(kept));
                self.hints_given = 0;
                self.say("undone", json!({ "undone": kept.is_some(), "position": self.explainer.describe(self.record.now())? }))?;
            }
            text => match self.explainer.read_move(&position, text) {
                Ok(legal) => self.make(legal)?,
                Err(misread) => self.show(&Document::parse(
                    &self.explainer.advise(&position, &misread)?,
                ))?,
            },
        }
        Ok(true)
    }
}
