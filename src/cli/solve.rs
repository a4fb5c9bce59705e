//! `nim-course solve` and `nim-course table`.

use anyhow::Result;
use clap::Args;
use serde::Serialize;

use super::{Format, print_json, show, templates};
use crate::explain::Explainer;
use crate::files::game_file;
use crate::games::Position;
use crate::solve::{Outcome, Row, Summary, Table};

#[derive(Args)]
pub struct Solve {
    /// A game and its numbers, such as `nim 3 4 5` or `takeaway 23 max=3 misere`
    #[arg(required = true, allow_negative_numbers = true)]
    position: Vec<String>,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

#[derive(Args)]
pub struct Tabulate {
    /// A game without its numbers, such as `takeaway max=3` or `strip`
    #[arg(required = true, allow_negative_numbers = true)]
    game: Vec<String>,
    /// The last pile [default: 20]
    #[arg(long, value_name = "N")]
    to: Option<u64>,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

#[derive(Serialize)]
struct Tabulated<'a> {
    values: Vec<Option<u64>>,
    outcomes: Vec<Outcome>,
    period: Option<u64>,
    preperiod: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    positions: Option<Vec<&'a Position>>,
}

pub fn solve(arguments: &Solve) -> Result<()> {
    let position: Position = game_file::here(|| arguments.position.join(" ").parse())?;
    if arguments.format == Format::Text {
        let templates = templates()?;
        return show(&Explainer::new(&templates).explain(&position)?, &templates);
    }
    print_json(&Summary::of(position)?)
}

pub fn table(arguments: &Tabulate) -> Result<()> {
    let table = game_file::here(|| Table::with_period(&arguments.game.join(" "), arguments.to))?;
    let rows = || table.rows.iter();
    if arguments.format == Format::Text {
        let templates = templates()?;
        let has_value = |row: &Row| row.grundy.is_some() && row.position.layout().shows_values();
        let shows_grundy = rows().all(has_value);
        let document = Explainer::new(&templates).table(&table, shows_grundy)?;
        return show(&document, &templates);
    }
    print_json(&Tabulated {
        values: rows().map(|row| row.grundy).collect(),
        outcomes: rows().map(|row| row.outcome).collect(),
        period: table.period.map(|period| period.length),
        preperiod: table.period.map(|period| period.start),
        positions: (!table.is_by_pile).then(|| rows().map(|row| &row.position).collect()),
    })
}
