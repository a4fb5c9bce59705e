//! Telling a hang from a wait for input, on a system that shows neither.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

/// A game that reads its start without a prompt says something well within so many lines.
const MAX_UNBROKEN: usize = 16;

/// The silences of all a program's runs, each of which was taken for a wait.
#[derive(Default)]
pub struct Silences {
    count: AtomicUsize,
    is_broken: AtomicBool,
}

impl Silences {
    /// Notes one, and tells whether it is a hang after all.
    pub fn add(&self) -> bool {
        self.count.fetch_add(1, Relaxed) >= MAX_UNBROKEN && !self.is_broken.load(Relaxed)
    }

    /// The program spoke after one, so it does read without asking.
    pub fn note_broken(&self) {
        self.is_broken.store(true, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_program_that_never_speaks_after_a_silence_has_hung() {
        let (hung, terse) = (Silences::default(), Silences::default());
        terse.note_broken();
        assert_eq!((0..99).position(|_| hung.add()), Some(16));
        assert_eq!((0..99).position(|_| terse.add()), None);
    }
}
