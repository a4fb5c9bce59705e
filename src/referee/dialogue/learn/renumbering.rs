//! Games whose heaps change places. The checker's own record keeps each where it began.

use super::clues::Heaps;

/// `list` in the places of `known`'s heaps, of which it may lack one more.
pub fn with_empty_heaps(list: &[i64], known: &[i64]) -> Option<Heaps> {
    let mut places: Vec<usize> = (0..known.len()).filter(|&at| known[at] != 0).collect();
    if list.len() + 1 == places.len() {
        let same = (list.iter().zip(&places)).take_while(|(size, at)| **size == known[**at]);
        places.remove(same.count());
    }
    let mut heaps = vec![0; known.len()];
    for (at, size) in places.iter().zip(list) {
        heaps[*at] = *size;
    }
    (list.len() == places.len() && !list.contains(&0)).then_some(heaps)
}

/// The sorted `list` in the places of `known`'s heaps, of which one may have changed.
pub fn unsorted(list: &[i64], known: &[i64]) -> Option<Heaps> {
    let (mut unmatched, mut changed) = (list.to_vec(), Vec::new());
    for (at, size) in known.iter().enumerate() {
        match unmatched.iter().position(|it| it == size) {
            Some(found) => drop(unmatched.remove(found)),
            None => changed.push(at),
        }
    }
    let mut heaps = known.to_vec();
    for (at, size) in changed.iter().zip(unmatched) {
        heaps[*at] = size;
    }
    (list.is_sorted() && changed.len() < 2).then_some(heaps)
}

/// What a game that drops its empty heaps calls `heap`. Both count from 1.
pub fn place_without_empty(heap: i64, heaps: &[i64]) -> i64 {
    let earlier = (1..heap).zip(heaps);
    heap - earlier.filter(|(_, size)| **size == 0).count() as i64
}

/// What a game that sorts its heaps calls `heap`. Both count from 1.
pub fn place_when_sorted(heap: i64, heaps: &[i64]) -> i64 {
    let own = (1..).zip(heaps).find(|(at, _)| *at == heap);
    own.map_or(heap, |(_, own)| {
        1 + heaps.iter().filter(|size| *size < own).count() as i64
    })
}
