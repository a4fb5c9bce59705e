//! A reader's own game: its rules in words, its values and its game file.

use serde::Serialize;
use serde_json::{Value, json};

use super::Explainer;
use crate::error::{Error, Result};
use crate::games::Position;
use crate::games::own::{Draft, DraftFault, Invention, in_field};
use crate::games::values::{MAX_VALUES, MAX_WORK_FOR_A_PERIOD, Period, Sequence};
use crate::refusals::refuse;
use crate::render::{Document, Templates};
use crate::solve::Table;

/// How hard to look. The first must keep up with typing.
const EFFORTS: [Effort; 3] = [
    Effort {
        work: 2_000_000,
        last_dot: 200,
        last_misere_heap: 20,
    },
    Effort {
        work: 40_000_000,
        last_dot: 1000,
        last_misere_heap: 30,
    },
    Effort {
        work: MAX_WORK_FOR_A_PERIOD,
        last_dot: 5000,
        last_misere_heap: 40,
    },
];
const MIN_DOTS: u64 = 30;
const LAST_NUMBER: u64 = 100;

const MAX_FILE_STEM_LENGTH: usize = 40;

#[derive(Clone, Copy)]
struct Effort {
    work: u64,
    last_dot: u64,
    last_misere_heap: u64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum Studied {
    Faulty { fault: DraftFault },
    Sound(Box<InventedGame>),
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct InventedGame {
    pub start: Position,
    title: String,
    rules: String,
    #[cfg_attr(test, ts(type = "{ digits?: number[] }"))]
    settings: Value,
    /// HTML.
    values: String,
    /// HTML: the first values of a plot, as a chart.
    numbers: Option<String>,
    can_look_further: bool,
    file: String,
    file_name: String,
}

/// How far the values of single heaps are known.
struct Search {
    period: Option<Period>,
    last_heap: u64,
}

/// `looks` is how many times the reader has asked to look further.
pub fn study(templates: &Templates, draft: &Draft, looks: usize) -> Result<Studied> {
    let invention = match draft.read() {
        Ok(invention) => invention,
        Err(fault) => return Ok(Studied::Faulty { fault }),
    };
    let effort = EFFORTS[looks.min(EFFORTS.len() - 1)];
    let search = Search::of(&invention.start, effort);
    let mut explainer = Explainer::new(templates);
    if let Err(error) = check_start(&mut explainer, &invention.start, search.as_ref()) {
        let fault = in_field(draft.start().0)(error);
        return Ok(Studied::Faulty { fault });
    }
    let values = match &search {
        Some(search) => plot(&explainer, &invention, search, effort),
        None => chart(&explainer, &invention, effort),
    };
    let (values, has_more) = match values {
        Err(Error::TooLarge(_)) => (templates.document("invent.txt#too-many", &())?, false),
        values => values?,
    };
    let numbers = search.map(|search| numbers(&explainer, &invention, &search));
    let Invention { start, file, .. } = invention;
    Ok(Studied::Sound(Box::new(InventedGame {
        title: explainer.game_phrase(&start, "title")?,
        rules: explainer.game_phrase(&start, "rules")?,
        settings: start.rules.settings(),
        values: values.html(templates)?,
        numbers: numbers.transpose()?,
        can_look_further: has_more && looks + 1 < EFFORTS.len(),
        file_name: file_name(&draft.title),
        file,
        start,
    })))
}

impl Search {
    /// `None` for a game that has no Grundy values of single heaps.
    fn of(start: &Position, effort: Effort) -> Option<Self> {
        let recipe = start.rules.recipe().filter(|_| !start.is_misere())?;
        let values = Sequence::of(recipe.clone()).with_period(effort.work);
        Some(Self {
            period: values.period,
            last_heap: values.count() - 1,
        })
    }

    /// Far enough for three periods, and for the heaps of the start that are at most `most`.
    fn last_of_interest(&self, start: &Position, most: u64) -> u64 {
        let Some(period) = self.period else {
            return self.last_heap;
        };
        let heaps = start.state.iter().copied().filter(|&heap| heap <= most);
        heaps.fold(MIN_DOTS.max(period.start + 3 * period.length), u64::max)
    }
}

/// A file is offered only if its start can be solved, and without a long wait.
fn check_start(explainer: &mut Explainer, start: &Position, search: Option<&Search>) -> Result<()> {
    if let Some(Search {
        period: None,
        last_heap,
    }) = search
        && start.state.iter().any(|heap| heap > last_heap)
    {
        refuse!("no-period", last_heap);
    }
    explainer.solver.winning_moves(start).map(drop)
}

/// The values, and whether more effort would show more.
fn plot(
    explainer: &Explainer,
    invention: &Invention,
    search: &Search,
    effort: Effort,
) -> Result<(Document, bool)> {
    let wanted = search.last_of_interest(&invention.start, effort.last_dot);
    let last = wanted.min(effort.last_dot);
    let table = Table::with_effort(&invention.game.to_string(), Some(last), effort.work)?;
    let mut document = explainer.plot(&table)?;
    let is_open = table.period.is_none();
    if is_open {
        let data = json!({ "last_heap": search.last_heap });
        document.append(
            explainer
                .templates
                .document("invent.txt#no-period", &data)?,
        );
    }
    let can_search_on = is_open && search.last_heap + 1 < MAX_VALUES;
    Ok((document, last < wanted || can_search_on))
}

fn numbers(explainer: &Explainer, invention: &Invention, search: &Search) -> Result<String> {
    let last = search.last_of_interest(&invention.start, LAST_NUMBER);
    let table = Table::of(&invention.game.to_string(), Some(last.min(LAST_NUMBER)))?;
    explainer.table(&table, true)?.html(explainer.templates)
}

fn chart(explainer: &Explainer, invention: &Invention, effort: Effort) -> Result<(Document, bool)> {
    if invention.has_many_positions() {
        return Err(Error::TooLarge(String::new()));
    }
    let Invention { game, start, .. } = invention;
    let last = start.rules.recipe().map(|_| effort.last_misere_heap);
    let table = Table::with_effort(&game.to_string(), last, effort.work)?;
    let mut document = explainer.table(&table, !start.is_misere())?;
    if last.is_some() && table.period.is_none() {
        let data = json!({ "last_heap": last });
        document.append(explainer.templates.document("invent.txt#misere", &data)?);
    }
    Ok((document, last.is_some()))
}

/// A name that needs no quoting in a command, and that every system allows.
fn file_name(title: &str) -> String {
    let title: String = title.chars().take(MAX_FILE_STEM_LENGTH).collect();
    let title = title.to_lowercase().replace(['\'', '’'], "");
    let words = title.split(|letter: char| !letter.is_alphanumeric());
    match crate::text::join(words.filter(|word| !word.is_empty()), "-") {
        stem if stem.is_empty() => "my-game.toml".to_owned(),
        stem => format!("{stem}.toml"),
    }
}
