//! The directives that stand on a line of their own.

use anyhow::{Result, bail};
use serde_json::json;

use super::Arguments;
use crate::explain::Explainer;
use crate::render::Document;
use crate::solve::Table;

const MAX_CELLS_IN_A_PAGE: usize = 2000;
const MAX_DOTS_IN_A_PAGE: usize = 5000;

pub fn example(explainer: &mut Explainer, mut arguments: Arguments) -> Result<String> {
    let replies = arguments.take_moves("replies")?;
    let position = arguments.position()?;
    let form = position.form_fields();
    let data = json!({
        "position": position,
        "title": explainer.game_phrase(&position, "title")?,
        "steps": explainer.example(&position, replies.as_deref())?.html_steps(explainer.templates)?,
        "settings": json!(form.settings).to_string(),
        "form": form,
        "board": position.board(),
        "misere": position.is_misere(),
        "replies": replies.map(|replies| json!(replies).to_string()),
    });
    Ok(explainer.templates.html("page/example.html", &data)?)
}

pub fn board(explainer: &mut Explainer, arguments: Arguments) -> Result<String> {
    figure(explainer, &explainer.board(&arguments.position()?)?)
}

pub fn working(explainer: &mut Explainer, arguments: Arguments) -> Result<String> {
    let document = explainer.method_part(&arguments.position()?, "working")?;
    figure(explainer, &document)
}

pub fn table(explainer: &mut Explainer, mut arguments: Arguments) -> Result<String> {
    let shows_grundy = arguments.take_choice("show", &["outcome", "grundy"])? == "grundy";
    let table = arguments.table(Table::with_period)?;
    if table.rows.len() > MAX_CELLS_IN_A_PAGE {
        bail!("a table in a page may have at most {MAX_CELLS_IN_A_PAGE} positions");
    }
    figure(explainer, &explainer.table(&table, shows_grundy)?)
}

pub fn plot(explainer: &mut Explainer, arguments: Arguments) -> Result<String> {
    let table = arguments.table(Table::with_period)?;
    if table.rows.len() > MAX_DOTS_IN_A_PAGE + 1 {
        bail!("a plot goes up to a heap of {MAX_DOTS_IN_A_PAGE} at most");
    }
    figure(explainer, &explainer.plot(&table)?)
}

fn figure(explainer: &Explainer, document: &Document) -> Result<String> {
    let steps = document.html_steps(explainer.templates)?;
    Ok(explainer
        .templates
        .html("page/figure.html", &json!({ "steps": steps }))?)
}
