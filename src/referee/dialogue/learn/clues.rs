//! The places on a screen where a number or a position may be shown.

use std::collections::BTreeSet;

use super::columns::drawn_in_columns;
use super::renumbering::{unsorted, with_empty_heaps};
use super::ruled::drawn_between_rules;
use super::screen::{Line, Phrase, Screen};

/// The heaps, or the pile as the one heap. A faulty program can make one negative.
pub type Heaps = Vec<i64>;

/// Where one number stands. The kinds are in order of trust.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slot {
    Number {
        wording: String,
        index: usize,
    },
    Letter {
        wording: String,
        index: usize,
    },
    /// Beside these words, in a sentence whose other words vary.
    After(String),
    Before(String),
}

/// Where a whole position stands.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum View {
    Pile(Slot),
    /// One pile: the goal, less the last number on a line.
    Count {
        words: BTreeSet<String>,
        goal: i64,
        is_named: bool,
    },
    /// Every heap on one line: of its numbers, each `step`th from the `first`.
    Line {
        words: BTreeSet<String>,
        first: usize,
        step: usize,
        has_header: bool,
        /// The last number is no heap, but their sum or nim-sum.
        has_total: bool,
    },
    /// A line for each heap.
    Rows(Row),
    /// One pile, drawn over several lines.
    Block(Row),
    /// A column of this mark for each heap.
    Columns(char),
    /// A line of this mark for each heap, with a rule under it or a label above it.
    Ruled(char),
    /// The same, in a game that drops a heap once it is empty.
    WithoutEmpty(Box<View>),
    /// The same, in a game that keeps its heaps in order, the smallest first.
    Sorted(Box<View>),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Row {
    words: BTreeSet<String>,
    numbers: usize,
    size: Size,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Size {
    Number(usize),
    Drawn {
        mark: char,
        decoration: BTreeSet<char>,
    },
}

impl Slot {
    pub fn all_in<'a>(screens: impl Iterator<Item = &'a Screen>) -> BTreeSet<Self> {
        let mut slots = BTreeSet::new();
        for phrase in screens.flat_map(|screen| &screen.phrases) {
            let wording = || phrase.wording.clone();
            for (index, number) in phrase.numbers.iter().enumerate() {
                slots.insert(Self::Number {
                    wording: wording(),
                    index,
                });
                slots.extend((number.before.len() > 1).then(|| Self::After(number.before.clone())));
                slots.extend((number.after.len() > 1).then(|| Self::Before(number.after.clone())));
            }
            slots.extend((0..phrase.letters.len()).map(|index| Self::Letter {
                wording: wording(),
                index,
            }));
        }
        slots
    }

    pub fn wording(&self) -> Option<&str> {
        match self {
            Self::Number { wording, .. } | Self::Letter { wording, .. } => Some(wording),
            Self::After(_) | Self::Before(_) => None,
        }
    }

    pub fn has_words(&self) -> bool {
        (self.wording()).is_some_and(|it| it.contains(char::is_alphabetic))
    }

    pub fn is_letter(&self) -> bool {
        matches!(self, Self::Letter { .. })
    }

    pub fn values(&self, screen: &Screen) -> Vec<i64> {
        let worded = |phrase: &&Phrase| self.wording() == Some(&phrase.wording);
        let phrases = screen.phrases.iter().filter(worded);
        let numbers = screen.phrases.iter().flat_map(|phrase| &phrase.numbers);
        match self {
            Self::Number { index, .. } => phrases
                .filter_map(|it| Some(it.numbers.get(*index)?.value))
                .collect(),
            Self::Letter { index, .. } => phrases
                .filter_map(|it| it.letters.get(*index).copied())
                .collect(),
            Self::After(words) => numbers
                .filter(|it| it.before == *words)
                .map(|it| it.value)
                .collect(),
            Self::Before(words) => numbers
                .filter(|it| it.after == *words)
                .map(|it| it.value)
                .collect(),
        }
    }
}

impl View {
    pub fn all_in(screens: &[&Screen], has_heaps: bool) -> BTreeSet<Self> {
        let mut views = BTreeSet::new();
        if !has_heaps {
            let slots = Slot::all_in(screens.iter().copied()).into_iter();
            views.extend(slots.filter(|slot| !slot.is_letter()).map(Self::Pile));
        }
        for line in screens.iter().flat_map(|screen| &screen.lines) {
            let row = |size| Row {
                words: line.words.clone(),
                numbers: line.numbers.len(),
                size,
            };
            // A grid of 0s and 1s has no words, and "Pile 1: 1" is no drawing.
            let is_drawn = |mark: &char| !mark.is_numeric() || line.words.is_empty();
            for (&mark, _) in line
                .marks
                .iter()
                .filter(|(it, count)| **count > 1 && is_drawn(it))
            {
                let mut row = row(Size::Drawn {
                    mark,
                    decoration: line.decoration(mark),
                });
                row.numbers *= usize::from(!mark.is_numeric());
                views.extend((!has_heaps).then(|| Self::Block(row.clone())));
                views.insert(Self::Rows(row));
            }
            if has_heaps {
                views.extend(
                    (0..line.numbers.len().min(3))
                        .map(|index| Self::Rows(row(Size::Number(index)))),
                );
                let ways = [
                    (0, 1, false, false),
                    (0, 1, true, false),
                    (1, 1, false, false),
                    (1, 2, false, false),
                    (0, 1, false, true),
                ];
                let ways = ways
                    .into_iter()
                    .filter(|(first, step, ..)| line.numbers.len() > first + step);
                views.extend(ways.map(|(first, step, has_header, has_total)| Self::Line {
                    words: line.words.clone(),
                    first,
                    step,
                    has_header,
                    has_total,
                }));
            }
        }
        for screen in screens.iter().filter(|_| has_heaps) {
            let drawings = screen.lines.iter().filter(|it| it.marks.len() <= 2);
            let marks: BTreeSet<char> = drawings.flat_map(|it| it.marks.keys()).copied().collect();
            let is_drawn = |mark: &char| {
                let positions = drawn_in_columns(&screen.text, *mark);
                positions.iter().flatten().any(|&size| size > 1)
            };
            views.extend(marks.iter().copied().filter(is_drawn).map(Self::Columns));
            let is_ruled = |mark: &char| {
                let positions = drawn_between_rules(&screen.text, *mark);
                positions.iter().flatten().any(|&size| size > 1)
            };
            views.extend(marks.into_iter().filter(is_ruled).map(Self::Ruled));
        }
        let is_list = |it: &&Self| match it {
            Self::Line { has_header, .. } => !has_header,
            _ => has_heaps && !it.may_slip(),
        };
        let lists = Vec::from_iter(views.iter().filter(is_list).cloned().map(Box::new));
        let is_sorted = |view: &View| {
            let mut shown = screens.iter().flat_map(|it| view.positions(it, None));
            shown.all(|heaps| heaps.is_sorted())
        };
        views.extend((lists.iter().filter(|it| is_sorted(it)).cloned()).map(Self::Sorted));
        views.extend(lists.into_iter().map(Self::WithoutEmpty));
        views
    }

    /// Whether an empty heap is a blank line, so that what is read may have slipped by a line.
    pub fn may_slip(&self) -> bool {
        matches!(self, Self::Rows(row) if row.may_be_blank())
    }

    /// Whether it is a drawing, in which every heap can be read for certain.
    pub fn is_drawn(&self) -> bool {
        let has_marks = |row: &Row| matches!(row.size, Size::Drawn { .. });
        matches!(self, Self::Rows(row) if has_marks(row) && !row.may_be_blank())
    }

    pub fn has_a_mark_for_each_coin(&self) -> bool {
        match self {
            Self::Rows(row) | Self::Block(row) => matches!(row.size, Size::Drawn { .. }),
            Self::Columns(_) | Self::Ruled(_) => true,
            Self::WithoutEmpty(view) | Self::Sorted(view) => view.has_a_mark_for_each_coin(),
            Self::Pile(_) | Self::Count { .. } | Self::Line { .. } => false,
        }
    }

    pub fn goal(&self) -> Option<i64> {
        match self {
            Self::Count { goal, .. } => Some(*goal),
            _ => None,
        }
    }

    /// Whether it is tied to one wording, and so can stand beside another view.
    pub fn is_exact(&self) -> bool {
        match self {
            Self::Pile(slot) => slot.wording().is_some(),
            Self::WithoutEmpty(_) | Self::Sorted(_) => false,
            _ => !self.may_slip(),
        }
    }

    /// Each position that is shown, of a game that stood at `known` at most one move before.
    pub fn positions_like(&self, screen: &Screen, known: &[i64]) -> Vec<Heaps> {
        match self {
            Self::WithoutEmpty(view) => (view.lists(screen, None, 1).iter())
                .filter_map(|list| with_empty_heaps(list, known))
                .collect(),
            Self::Sorted(view) => (view.positions(screen, Some(known.len())).iter())
                .filter_map(|list| unsorted(list, known))
                .collect(),
            _ => self.positions(screen, Some(known.len())),
        }
    }

    /// Each position that is shown, in order. `count` is the number of heaps, once it is known.
    pub fn positions(&self, screen: &Screen, count: Option<usize>) -> Vec<Heaps> {
        let mut shown = self.lists(screen, count, 2);
        shown.retain(|heaps| count.map_or(heaps.len() > 1, |count| heaps.len() == count));
        shown
    }

    /// A line is passed over if it has fewer than `fewest` heaps.
    fn lists(&self, screen: &Screen, count: Option<usize>, fewest: usize) -> Vec<Heaps> {
        match self {
            Self::WithoutEmpty(view) | Self::Sorted(view) => view.lists(screen, count, fewest),
            Self::Pile(slot) => slot
                .values(screen)
                .into_iter()
                .map(|coins| vec![coins])
                .collect(),
            Self::Count { words, goal, .. } => (screen.lines.iter())
                .filter(|it| it.words == *words)
                .filter_map(|it| Some(vec![goal.saturating_sub(*it.numbers.last()?)]))
                .collect(),
            Self::Line {
                words,
                first,
                step,
                has_header,
                has_total,
            } => {
                let lines = screen.lines.iter().filter(|it| {
                    it.is_worded(words) && it.numbers.len() > first + step * (fewest - 1)
                });
                let lines = lines
                    .skip((*has_header).into())
                    .step_by(1 + usize::from(*has_header));
                lines
                    .map(|it| {
                        it.numbers[*first..it.numbers.len() - usize::from(*has_total)]
                            .iter()
                            .step_by(*step)
                            .copied()
                            .collect()
                    })
                    .collect()
            }
            Self::Block(row) => (row.runs(screen, true).iter())
                .map(|run| vec![run.iter().sum()])
                .collect(),
            Self::Columns(mark) => drawn_in_columns(&screen.text, *mark),
            Self::Ruled(mark) => drawn_between_rules(&screen.text, *mark),
            Self::Rows(row) => match count {
                None => row.runs(screen, row.may_be_blank()),
                Some(count) if row.may_be_blank() => (row.runs(screen, false).iter())
                    .flat_map(|run| {
                        run.windows(count)
                            .filter(|it| it.iter().any(|&size| size > 0))
                            .map(Vec::from)
                    })
                    .collect(),
                Some(count) => (row.runs(screen, false).iter())
                    .filter(|run| run.len() % count == 0)
                    .flat_map(|run| run.chunks(count).map(Vec::from))
                    .collect(),
            },
        }
    }
}

impl Row {
    fn may_be_blank(&self) -> bool {
        let is_bare = matches!(&self.size, Size::Drawn { decoration, .. } if decoration.is_empty());
        is_bare && self.words.is_empty() && self.numbers == 0
    }

    fn size_on(&self, line: &Line) -> Option<i64> {
        let has_numbers = line.numbers.len() == self.numbers;
        match &self.size {
            _ if line.words != self.words => None,
            Size::Number(index) => line.numbers.get(*index).copied().filter(|_| has_numbers),
            Size::Drawn { mark, decoration } => {
                let fits = (has_numbers || mark.is_numeric())
                    && line.decoration(*mark).is_subset(decoration)
                    && (!line.is_blank() || self.may_be_blank());
                fits.then(|| line.marks.get(mark).copied().unwrap_or(0))
            }
        }
    }

    /// The sizes on each run of such rows. Blank lines between labelled rows do not end a run.
    fn runs(&self, screen: &Screen, ends_at_zero: bool) -> Vec<Heaps> {
        let lines = (screen.lines.iter()).filter(|it| self.may_be_blank() || !it.is_blank());
        let sizes = lines.map(|line| {
            self.size_on(line)
                .filter(|&size| size != 0 || !ends_at_zero)
        });
        let sizes: Vec<Option<i64>> = sizes.collect();
        let runs = sizes.split(Option::is_none).filter(|run| !run.is_empty());
        runs.map(|run| run.iter().flatten().copied().collect())
            .collect()
    }
}
