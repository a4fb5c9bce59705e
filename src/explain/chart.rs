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

    /// Data for the `chart` figure.
    pub(super) fn chart(&self, solved: &[Row], current: Option<&Position>) -> Result<Value> {
        let rows = self.chart_rows(solved, |row| cell(row, row.position.label(), current))?;
        Ok(json!({ "rows": rows }))
    }

    /// Rows and cells keep the order in which they first come.
    pub fn chart_rows(&self, solved: &[Row], cell: impl Fn(&Row) -> Value) -> Result<Vec<Value>> {
        let rows = gathered(solved.iter().map(|row| (row.position.chart_row(), row)));
        let titled = |(_, row): &(u64, Vec<&Row>)| {
            let title = (rows.len() > 1).then(|| self.game_phrase(&row[0].position, "chart-row"));
            let cells = Vec::from_iter(row.iter().map(|it| cell(it)));
            Ok(json!({ "title": title.transpose()?, "cells": cells }))
        };
        rows.iter().map(titled).collect()
    }
}

/// The values under each key, with the keys in the order in which they first come.
pub fn gathered<K: Ord + Clone, V>(pairs: impl IntoIterator<Item = (K, V)>) -> Vec<(K, Vec<V>)> {
    let (mut groups, mut places) = (Vec::new(), BTreeMap::new());
    for (key, value) in pairs {
        let place = places.entry(key.clone()).or_insert_with(|| {
            groups.push((key, Vec::new()));
            groups.len() - 1
        });
        groups[*place].1.push(value);
    }
    groups
}

pub(super) fn cell(row: &Row, label: String, current: Option<&Position>) -> Value {
    let is_current = current.is_some_and(|current| current.canonical_state() == row.position.state);
    json!({ "label": label, "outcome": row.outcome, "grundy": row.grundy, "current": is_current })
}
