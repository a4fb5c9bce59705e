//! The `figure` directive: pictures of the steps of a proof.

use anyhow::{Result, bail};
use serde_json::{Value, json};

use super::Arguments;
use crate::explain::Explainer;
use crate::games::{CATALOGUE, Family, Position, whole_number, zeckendorf};
use crate::solve::{Solver, Table};
use crate::text::{join, unknown};

type Compute = fn(&mut Solver, Arguments) -> Result<Value>;

/// Each is drawn by the template of its name in `figures/lessons`.
const FIGURES: &[(&str, Compute)] = &[
    ("terms", terms),
    ("splits", splits),
    ("queen-lines", queen_lines),
    ("beatty", beatty),
    ("reach", reach),
    ("shift", shift),
];

pub fn figure(explainer: &mut Explainer, text: &str) -> Result<String> {
    let text = text.trim();
    let (name, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    let Some((_, compute)) = FIGURES.iter().find(|(own, _)| *own == name) else {
        bail!(unknown("figure", name, FIGURES.iter().map(|row| row.0)));
    };
    let data = compute(&mut explainer.solver, Arguments::parse(rest)?)?;
    let template = format!("figures/lessons/{name}.html");
    let picture = explainer.templates.html(&template, &data)?;
    let steps = json!({ "steps": [picture] });
    Ok(explainer.templates.html("page/figure.html", &steps)?)
}

/// A position that `figure` can draw: of its own game, in normal play, and with small heaps.
fn drawable(arguments: Arguments, figure: &str, most: u64) -> Result<Position> {
    let position = arguments.position()?;
    let draws = |family: &Family| family.own_figures.contains(&figure);
    if !draws(position.family) || position.is_misere() {
        let game = join(
            CATALOGUE.iter().filter(|it| draws(it)).map(|it| it.name),
            "` or `",
        );
        bail!("this figure takes a position of `{game}`, in normal play");
    }
    if position.is_finished() || position.heaps().iter().any(|&heap| heap > most) {
        bail!("this figure takes heaps of up to {most}, with a move left to make");
    }
    Ok(position)
}

fn one_heap(position: &Position) -> Result<u64> {
    match position.heaps() {
        [heap] => Ok(*heap),
        _ => bail!("this figure takes a single heap"),
    }
}

/// The values of the heaps from 0 to `last`.
fn values(solver: &mut Solver, game: &Position, last: u64) -> Result<Vec<u64>> {
    let heaps = Vec::from_iter((0..=last).map(|heap| game.with_state(vec![heap])));
    Ok(solver.values_of(&heaps)?)
}

/// A Fibonacci pile in its Zeckendorf terms, before and after each move.
fn terms(_: &mut Solver, mut arguments: Arguments) -> Result<Value> {
    let mut moves = arguments
        .take_moves("takes")?
        .unwrap_or_default()
        .into_iter();
    let mut position = drawable(arguments, "terms", 54)?;
    let mut piles = Vec::new();
    loop {
        let (coins, limit, made) = (position.state[0], position.state[1], moves.next());
        let take = made.as_ref().map_or(0, |made| made.0[0]);
        piles.push(
            json!({ "coins": coins, "limit": limit, "terms": zeckendorf(coins), "take": take }),
        );
        let Some(made) = made else {
            return Ok(json!({ "piles": piles }));
        };
        match position.play(&made) {
            Some(next) => position = next,
            None => bail!("`{made}` is illegal at `{position}`"),
        }
    }
}

/// Every way to split a heap in Lasker's Nim.
fn splits(solver: &mut Solver, arguments: Arguments) -> Result<Value> {
    let position = drawable(arguments, "splits", 12)?;
    let heap = one_heap(&position)?;
    let values = values(solver, &position, heap)?;
    let own = values[heap as usize];
    let digits = (own.max(heap).ilog2() as usize + 1).max(2);
    let binary = |value: u64| format!("{value:0digits$b}");
    let split = |small: u64| {
        let pieces = [small, heap - small];
        let [one, other] = pieces.map(|piece| values[piece as usize]);
        json!({ "pieces": pieces, "values": [one, other], "value": one ^ other, "binary": binary(one ^ other) })
    };
    let splits = Vec::from_iter((1..=heap / 2).map(split));
    Ok(json!({ "heap": heap, "value": own, "binary": binary(own), "splits": splits }))
}

/// Wythoff's board, with the P-positions and the queen's three lines.
fn queen_lines(solver: &mut Solver, arguments: Arguments) -> Result<Value> {
    let queen = drawable(arguments, "queen-lines", 20)?;
    let side = queen.state[0].max(queen.state[1]) + 2;
    let mut losing = Vec::new();
    for square in (0..side * side).map(|number| vec![number / side, number % side]) {
        if !solver.is_won(&queen.with_state(square.clone()))? {
            losing.push(square);
        }
    }
    let winning = solver.winning_moves(&queen)?;
    let reached = Vec::from_iter(winning.iter().map(|made| queen.after(&made).state));
    Ok(json!({ "queen": queen.state, "side": side, "losing": losing, "reached": reached }))
}

/// The multiples of φ and of φ + 1 below a whole number, in hundredths, rounded down.
fn beatty(_: &mut Solver, arguments: Arguments) -> Result<Value> {
    let end = whole_number(&arguments.rest()?, 20)?;
    if end < 3 {
        bail!("this figure's line must go at least to 3");
    }
    let times_phi = |number: u64| (number + (5 * number * number).isqrt()) / 2;
    let stops = |extra: u64| {
        let all = (1..).map(|steps| times_phi(100 * steps) + 100 * steps * extra);
        Vec::from_iter(all.take_while(|&stop| stop < 100 * end))
    };
    // 1/φ is φ − 1, and 1/(φ + 1) is the rest of 1.
    let short = times_phi(100 * end) - 100 * end;
    Ok(json!({ "end": end, "stops": [stops(0), stops(1)], "fits": [short, 100 * end - short - 1] }))
}

/// A subtraction game's values, with the moves from the last heap.
fn reach(solver: &mut Solver, arguments: Arguments) -> Result<Value> {
    let position = drawable(arguments, "reach", 20)?;
    let heap = one_heap(&position)?;
    let moves = position.moves();
    let reached = Vec::from_iter(moves.iter().map(|made| position.after(&made).state[0]));
    Ok(json!({ "heap": heap, "values": values(solver, &position, heap)?, "reached": reached }))
}

/// One period of a game's values, above the values of the heaps that are `by=` larger.
fn shift(solver: &mut Solver, mut arguments: Arguments) -> Result<Value> {
    let Some(by @ 1..=99) = arguments.take_number("by")? else {
        bail!("`shift` needs a distance from 1 to 99, such as `by=5`");
    };
    let table = Table::with_period(&arguments.rest()?, None)?;
    let game = &table.rows[0].position;
    let period = table.period.filter(|_| !game.is_misere());
    let Some(width @ ..=20) = period.map(|period| period.start + period.length) else {
        bail!("`shift` takes a game of heaps whose values repeat within the first 20");
    };
    Ok(json!({ "by": by, "width": width, "values": values(solver, game, width + by)? }))
}
