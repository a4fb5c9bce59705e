//! A graph laid out down the page, in pixels. Figures, boards and tables to fill in all use it.

use serde::Serialize;

use crate::games::Spot;

const LETTER_WIDTH: i64 = 9;
const ARROWHEAD: i64 = 9;
const SWEEPS: usize = 4;

#[derive(Clone, Copy)]
pub struct Sizes {
    node_height: i64,
    level_height: i64,
    /// Of a position, without its name.
    width: i64,
    gap: i64,
}

impl Sizes {
    pub const FIGURE: Self = Self {
        node_height: 30,
        level_height: 66,
        width: 22,
        gap: 24,
    };
    /// Room for a finger.
    pub const BOARD: Self = Self {
        node_height: 40,
        level_height: 76,
        width: 31,
        gap: 24,
    };
    /// Room for a reader to type in each position.
    pub const WITH_BOXES: Self = Self {
        node_height: 44,
        level_height: 92,
        width: 62,
        gap: 14,
    };
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Drawing {
    width: i64,
    height: i64,
    arrows: Vec<Arrow>,
    /// In the order of the spots.
    pub places: Vec<Place>,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Place {
    left: i64,
    top: i64,
    width: i64,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Arrow {
    from: u64,
    to: u64,
    /// SVG paths.
    line: String,
    head: String,
}

/// The positions come first. An arrow that passes a level has a slot of no width there, so that it
/// never runs behind a position.
struct Slots {
    sizes: Sizes,
    places: Vec<Place>,
    levels: Vec<Vec<usize>>,
    /// The slots that each arrow joins, from the top.
    routes: Vec<Vec<usize>>,
    /// For each slot, those that are joined to it from above (side 0) and from below (side 1).
    joined: Vec<[Vec<usize>; 2]>,
}

impl Drawing {
    pub fn of(spots: &[Spot], sizes: Sizes) -> Self {
        let mut slots = Slots::of(spots, sizes);
        Self {
            width: slots.untangle(),
            height: (slots.levels.len() as i64 - 1) * sizes.level_height + sizes.node_height,
            arrows: slots
                .routes
                .iter()
                .map(|route| slots.arrow(route, spots))
                .collect(),
            places: slots.places[..spots.len()].to_vec(),
        }
    }
}

impl Place {
    fn middle(self) -> i64 {
        self.left + self.width / 2
    }
}

impl Slots {
    fn of(spots: &[Spot], sizes: Sizes) -> Self {
        let mut slots = Self {
            sizes,
            joined: Vec::new(),
            places: Vec::new(),
            levels: vec![Vec::new(); spots.last().map_or(0, |spot| spot.column + 1)],
            routes: Vec::new(),
        };
        for spot in spots {
            let letters = spot.name.chars().count() as i64;
            slots.add(spot.column, sizes.width + LETTER_WIDTH * letters);
        }
        for (from, spot) in spots.iter().enumerate() {
            for (to, next) in spots.iter().enumerate() {
                if spot.options.contains(&next.number) {
                    let mut route = vec![from];
                    route.extend((spot.column + 1..next.column).map(|level| slots.add(level, 0)));
                    route.push(to);
                    for step in route.windows(2) {
                        slots.joined[step[0]][1].push(step[1]);
                        slots.joined[step[1]][0].push(step[0]);
                    }
                    slots.routes.push(route);
                }
            }
        }
        slots
    }

    fn add(&mut self, level: usize, width: i64) -> usize {
        self.levels[level].push(self.places.len());
        self.joined.push(Default::default());
        self.places.push(Place {
            left: 0,
            top: level as i64 * self.sizes.level_height,
            width,
        });
        self.places.len() - 1
    }

    /// Moves each slot toward those that it is joined to, so that few arrows cross. Gives the width.
    fn untangle(&mut self) -> i64 {
        let count = self.levels.len();
        let widths = (0..count).map(|level| self.level_width(level));
        let width = widths.max().unwrap_or(0);
        (0..count).for_each(|level| self.spread(level, width));
        for _ in 0..SWEEPS {
            let up = (0..count).rev().map(|level| (level, 1));
            for (level, side) in up.chain((0..count).map(|level| (level, 0))) {
                let mut slots = std::mem::take(&mut self.levels[level]);
                slots.sort_by_cached_key(|&slot| self.pull(slot, side));
                self.levels[level] = slots;
                self.spread(level, width);
            }
        }
        width
    }

    fn level_width(&self, level: usize) -> i64 {
        let slots = self.levels[level].iter();
        slots
            .map(|&slot| self.places[slot].width + self.sizes.gap)
            .sum()
    }

    fn spread(&mut self, level: usize, width: i64) {
        let spare = (width - self.level_width(level)) / self.levels[level].len() as i64;
        let mut left = (self.sizes.gap + spare) / 2;
        for &slot in &self.levels[level] {
            self.places[slot].left = left;
            left += self.places[slot].width + self.sizes.gap + spare;
        }
    }

    fn pull(&self, slot: usize, side: usize) -> i64 {
        let middle = |other: usize| self.places[other].middle();
        let joined = &self.joined[slot][side];
        let total: i64 = joined.iter().copied().map(middle).sum();
        total
            .checked_div(joined.len() as i64)
            .unwrap_or(middle(slot))
    }

    /// Where the arrow between two slots meets `slot`. Its arrows on one side are spread along it.
    fn port(&self, slot: usize, side: usize, other: usize) -> i64 {
        let joined = &self.joined[slot][side];
        let is_earlier = |&&rival: &&usize| self.places[rival].left < self.places[other].left;
        let rank = joined.iter().filter(is_earlier).count() as i64;
        let Place { left, width, .. } = self.places[slot];
        left + width * (rank + 1) / (joined.len() as i64 + 1)
    }

    fn arrow(&self, route: &[usize], spots: &[Spot]) -> Arrow {
        let (mut line, mut head) = (String::new(), String::new());
        for step in route.windows(2) {
            let (upper, lower) = (step[0], step[1]);
            let (x1, y1) = (
                self.port(upper, 1, lower),
                self.places[upper].top + self.sizes.node_height,
            );
            let (x2, y2) = (
                self.port(lower, 0, upper),
                self.places[lower].top - ARROWHEAD,
            );
            let verb = if line.is_empty() { 'M' } else { 'L' };
            let (first_pull, second_pull) = (y1 + 14, y2 - 14);
            line += &format!("{verb}{x1} {y1}C{x1} {first_pull} {x2} {second_pull} {x2} {y2}");
            head = format!("M{} {y2}h8l-4 {ARROWHEAD}z", x2 - 4);
        }
        let [from, to] = [route[0], route[route.len() - 1]].map(|end| spots[end].number);
        Arrow {
            from,
            to,
            line,
            head,
        }
    }
}
