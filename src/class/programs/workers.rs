//! Work shared among threads, with a progress bar.

use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;

use crate::parallel::on_threads;

/// The results in the order of `items`. The first error stops the work.
pub fn run_jobs<T: Sync, R: Send>(
    items: &[T],
    jobs: usize,
    work: impl Fn(&T) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let advance = progress_bar(items.len())?;
    let has_failed = AtomicBool::new(false);
    let results = on_threads(jobs, items, |item| {
        let result = (!has_failed.load(Ordering::Relaxed)).then(|| work(item))?;
        has_failed.fetch_or(result.is_err(), Ordering::Relaxed);
        advance();
        Some(result)
    });
    results.into_iter().flatten().collect()
}

/// Returns what moves the bar on. Dropping that clears it.
#[cfg(not(target_os = "wasi"))]
fn progress_bar(length: usize) -> Result<impl Fn()> {
    let style = indicatif::ProgressStyle::with_template("{wide_bar} {pos}/{len}, {eta} left")?;
    let bar = indicatif::ProgressBar::new(length as u64).with_style(style);
    bar.tick();
    Ok(move || bar.inc(1))
}

/// The desk draws its bar from lines such as `3/30` on standard output.
#[cfg(target_os = "wasi")]
fn progress_bar(length: usize) -> Result<impl Fn()> {
    let done = std::sync::atomic::AtomicUsize::new(0);
    let advance = move || println!("{}/{length}", done.fetch_add(1, Ordering::Relaxed));
    advance();
    Ok(advance)
}
