//! Plays Nim perfectly.

fn main() {
    for line in std::io::stdin().lines().map(Result::unwrap) {
        let heaps: Vec<u32> = line.split(' ').map(|word| word.parse().unwrap()).collect();
        let total = heaps.iter().fold(0, |sum, heap| sum ^ heap);
        let left = |heap: u32| if total == 0 { heap.saturating_sub(1) } else { heap ^ total };
        let from = heaps.iter().position(|&heap| left(heap) < heap).unwrap();
        println!("{} {}", from + 1, heaps[from] - left(heaps[from]));
    }
}
