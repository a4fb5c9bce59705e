//! The `bundles` directive: Nim's heaps in powers of 2, paired off.

use anyhow::{Result, bail};
use serde_json::json;

use super::Arguments;
use crate::explain::Explainer;
use crate::games::nim_sum;

/// What fits a phone.
const MAX_COINS: u64 = 31;
const MAX_HEAPS: usize = 6;

pub fn bundles(explainer: &mut Explainer, arguments: Arguments) -> Result<String> {
    let position = arguments.position()?;
    let heaps = &position.state;
    if !position.family.own_figures.contains(&"bundles") {
        bail!("`bundles` takes heaps of Nim, as in `bundles nim 3 4 5`");
    }
    if heaps.len() > MAX_HEAPS || heaps.iter().any(|heap| !(1..=MAX_COINS).contains(heap)) {
        bail!("`bundles` takes up to {MAX_HEAPS} heaps, each of 1 to {MAX_COINS} coins");
    }
    let largest = heaps.iter().max().map_or(0, |heap| heap.ilog2());
    let column = |power: u32| {
        let size = 1 << power;
        let holders = Vec::from_iter((1..=heaps.len()).filter(|heap| heaps[heap - 1] & size != 0));
        let pairs = holders.chunks_exact(2);
        json!({ "size": size, "holders": holders, "spare": pairs.remainder().first(), "pairs": Vec::from_iter(pairs) })
    };
    let columns = Vec::from_iter((0..=largest).rev().map(column));
    let data = json!({ "heaps": heaps, "columns": columns, "left": nim_sum(heaps) });
    Ok(explainer
        .templates
        .html("figures/lessons/bundles.html", &data)?)
}
