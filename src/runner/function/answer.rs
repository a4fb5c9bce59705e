//! From what a function returns to a line of the player protocol.

use super::Call;
use super::reply::{Part, Shown};
use super::returns::Returns;
use crate::games::Meaning;
use crate::games::{Meant, NoMove};

impl Call {
    /// The parts that hold the move: the result, or the position if that was changed in place.
    pub(super) fn source_of_move<'a>(
        &self,
        returns: Returns,
        state: &[i64],
        shown: &'a Shown,
    ) -> &'a [Part] {
        let Shown { result, holder, .. } = shown;
        if !returns.meaning.is_position() || holder.is_empty() || result.len() > 1 {
            return result;
        }
        let before = if self.setting.layout.is_pile() {
            &state[..1]
        } else {
            state
        };
        let is_changed = (returns.numbers(holder)).is_some_and(|after| {
            let after = unpadded(&after, before);
            after.len() == before.len() && after != before
        });
        let is_void = result.iter().all(Part::is_nothing)
            && (returns.meaning == Meaning::Heaps || self.plain_arguments().is_none());
        if is_changed || is_void {
            holder
        } else {
            result
        }
    }

    /// Nothing is checked here: a slip must reach the referee as the move that it would be.
    pub(super) fn answer(&self, returns: Returns, state: &[i64], result: &[i64]) -> Meant {
        let layout = self.setting.layout;
        let from_one = |heap: i64| heap.saturating_add(1 - returns.first_heap);
        match (returns.meaning, result) {
            (Meaning::Take, &[take]) => layout.taking(state, 1, take),
            (Meaning::Left, &[left]) => layout.taking(state, 1, state[0].saturating_sub(left)),
            (Meaning::HeapTake, &[heap, take]) | (Meaning::TakeHeap, &[take, heap]) => {
                layout.taking(state, from_one(heap), take)
            }
            (Meaning::HeapLeft, &[heap, left]) | (Meaning::LeftHeap, &[left, heap]) => {
                let size = (1..).zip(state).find(|(at, _)| *at == from_one(heap));
                let take = size.map_or(0, |(_, size)| size.saturating_sub(left));
                layout.taking(state, from_one(heap), take)
            }
            (Meaning::Heaps, _) => match unpadded(result, state) {
                after if after.len() == state.len() => layout.leaving(state, after),
                // It took from one of the empty heaps that were added to fill its list.
                after if self.heap_count() == Some(after.len()) => {
                    let mut padded = state.to_vec();
                    padded.resize(after.len(), 0);
                    layout.leaving(&padded, after)
                }
                after => Err(NoMove::WrongLength {
                    after: after.into(),
                    length: state.len(),
                }),
            },
            // In C, each move of a sum fills an array that is as long as the longest.
            (Meaning::Move, [game, ..])
                if self.setting.is_sum() && result.len() == self.width() =>
            {
                let own = (1..)
                    .zip(&self.setting.widths)
                    .find(|(number, _)| number == game);
                Ok(result[..own.map_or(result.len(), |(_, &width)| width)].to_vec())
            }
            (Meaning::Move, _) => {
                let (places, rest) = result.split_at(layout.places_in_a_move().min(result.len()));
                Ok(places
                    .iter()
                    .copied()
                    .map(from_one)
                    .chain(rest.iter().copied())
                    .collect())
            }
            _ => Ok(result.to_vec()),
        }
    }
}

/// An array of fixed size has empty heaps after those of the position.
fn unpadded<'a>(after: &'a [i64], before: &[i64]) -> &'a [i64] {
    match after.split_at_checked(before.len()) {
        Some((own, rest)) if rest.iter().all(|&size| size == 0) => own,
        _ => after,
    }
}
