//! Solved positions, laid out in rows to play from.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::Explainer;
use super::plot::Plot;
use crate::error::{Error, Result, invalid};
use crate::games::Position;
use crate::games::values::Proof;
use crate::render::Document;
use crate::solve::{Row, Table};

const MAX_CHARTED: usize = 100_000;

impl Explainer<'_> {
    pub fn table(&self, table: &Table, shows_grundy: bool) -> Result<Document> {
        // The empty pile is not counted.
        if table.rows.len() > MAX_CHARTED + 1 {
            return Err(Error::TooLarge(format!(
                "a table in text may have at most {MAX_CHARTED} positions; add --format json"
            )));
        }
        let last = &table.rows.last().expect("a table has a row").position;
        if shows_grundy && last.is_misere() {
            invalid!("misère play has no Grundy values; show the outcomes instead");
        }
        let period = match table.period {
            Some(period) if !shows_grundy && period.proof == Proof::Window => table.label_period(),
            period => period,
        };
        let data = json!({
            "chart": self.chart(&table.rows, None)?,
            "shows_grundy": shows_grundy,
            "period": period,
            "count": table.rows.len(),
            "losing_count": table.losing().count(),
        });
        self.templates.document("explanation.txt#table", &data)
    }

    /// The Grundy values of single heaps, as dots.
    pub fn plot(&self, table: &Table) -> Result<Document> {
        let values: Option<Vec<u64>> = table.rows.iter().map(|row| row.grundy).collect();
        let Some(values) = values.filter(|_| table.is_by_pile) else {
            invalid!("a plot needs the Grundy value of each single heap, under normal play");
        };
        let data = json!({ "plot": Plot::of(values, table.period) });
        self.templates.document("explanation.txt#plot", &data)
    }

    /// Data for the `chart` figure. Rows and cells keep the order in which they first come.
    pub(super) fn chart(&self, solved: &[Row], current: Option<&Position>) -> Result<Value> {
        let mut rows: Vec<(&Position, Vec<Value>)> = Vec::new();
        let mut places = BTreeMap::new();
        for row in solved {
            let position = &row.position;
            let (number, label) = position.rules.chart_place(&position.state);
            let cell = cell(row, label, current);
            let place = *places.entry(number).or_insert(rows.len());
            match rows.get_mut(place) {
                Some((_, cells)) => cells.push(cell),
                None => rows.push((position, vec![cell])),
            }
        }
        let has_titles = rows.len() > 1;
        let titled = |(first, cells): (&Position, Vec<Value>)| {
            let title = || self.game_phrase(first, "chart-row");
            Ok(json!({ "title": has_titles.then(title).transpose()?, "cells": cells }))
        };
        Ok(json!({ "rows": rows.into_iter().map(titled).collect::<Result<Vec<_>>>()? }))
    }
}

pub(super) fn cell(row: &Row, label: String, current: Option<&Position>) -> Value {
    let is_current = current.is_some_and(|current| current.canonical_state() == row.position.state);
    json!({ "label": label, "outcome": row.outcome, "grundy": row.grundy, "current": is_current })
}
