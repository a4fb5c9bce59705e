//! The calls of a student's sheet. A `plan` or an `item` is JSON inside a string, since a script
//! would round its largest numbers.

use serde::{Deserialize, Serialize};

use super::{Page, parsed};
use crate::assignment::{Assignment, Dealer, Item, OwnSheet, Plan, Printer, Printout};
use crate::error::{Result, invalid};
use crate::questions::Status;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Dealing {
    plan: String,
    seed: String,
    id: String,
    name: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Dealt {
    sheet: OwnSheet,
    html: String,
}

pub fn deal(page: &mut Page, asked: Dealing) -> Result<Dealt> {
    let Ok(seed) = asked.seed.parse() else {
        invalid!("the seed is not a whole number");
    };
    let plan = parsed::<Plan>(asked.plan.as_bytes())?.checked()?;
    let sheet = Dealer::new(&plan, seed)?.deal(&asked.id, &asked.name)?;
    let assignment = Assignment::new(&plan, seed, Vec::new());
    Ok(Dealt {
        html: Printer::of_html(&assignment, page.templates).section(&sheet, Printout::Sheet)?,
        sheet: OwnSheet::new(&plan.title, &sheet),
    })
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SheetAnswer {
    item: String,
    answer: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SheetMark {
    status: Status,
    credit: f64,
    /// HTML, only for an answer that cannot be read.
    advice: String,
}

pub fn mark(page: &mut Page, given: SheetAnswer) -> Result<SheetMark> {
    let item: Item = parsed(given.item.as_bytes())?;
    let marked = item.mark(&given.answer, &mut page.explainer)?;
    Ok(SheetMark {
        status: marked.status,
        credit: marked.credit,
        advice: match marked.status {
            Status::Unclear => marked.feedback.html(page.templates)?,
            _ => String::new(),
        },
    })
}
