//! The directives that stand on a line of their own.

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use serde_json::json;

use super::{Arguments, SetFile};
use crate::exercise::{Generator, Set};
use crate::explain::Explainer;
use crate::render::Document;
use crate::solve::Table;
use crate::suggest::unknown;

const MOST_CELLS_IN_A_PAGE: usize = 2000;

pub fn example(explainer: &mut Explainer, mut arguments: Arguments) -> Result<String> {
    let replies = arguments.take_moves("replies")?;
    let position = arguments.position()?;
    let mut document = explainer.explain(&position)?;
    if let Some(replies) = &replies {
        document.append(explainer.follow_game(&position, replies)?);
    }
    let steps = document.html_steps(explainer.templates)?;
    let data = json!({ "position": position, "title": explainer.game_phrase(&position, "title")?, "steps": steps });
    Ok(explainer.templates.html("page/example.html", &data)?)
}

pub fn board(explainer: &mut Explainer, arguments: Arguments) -> Result<String> {
    let position = explainer.describe(&arguments.position()?)?;
    figure(
        explainer,
        &explainer
            .templates
            .document("explanation.txt#board", &json!({ "position": position }))?,
    )
}

pub fn working(explainer: &mut Explainer, arguments: Arguments) -> Result<String> {
    let document = explainer.method_part(&arguments.position()?, "working")?;
    figure(explainer, &document)
}

pub fn table(explainer: &mut Explainer, mut arguments: Arguments) -> Result<String> {
    let to = arguments.take_number("to")?;
    let shows_grundy = match arguments.take("show")?.as_deref() {
        None | Some("outcome") => false,
        Some("grundy") => true,
        Some(other) => bail!(unknown("`show=`", other, ["outcome", "grundy"])),
    };
    let table = Table::of(&arguments.rest()?, to)?;
    if table.rows.len() > MOST_CELLS_IN_A_PAGE {
        bail!("a table in a page may have at most {MOST_CELLS_IN_A_PAGE} positions");
    }
    figure(explainer, &explainer.table(&table, shows_grundy)?)
}

fn figure(explainer: &Explainer, document: &Document) -> Result<String> {
    let steps = document.html_steps(explainer.templates)?;
    Ok(explainer
        .templates
        .html("page/figure.html", &json!({ "steps": steps }))?)
}

pub fn exercises(
    explainer: &mut Explainer,
    generator: &mut Generator,
    sets: &BTreeMap<String, SetFile>,
    mut arguments: Arguments,
) -> Result<String> {
    let seed = arguments.take_number("seed")?;
    let name = arguments.rest()?;
    let name = name.trim_end_matches(".toml");
    let Some(file) = sets.get(name) else {
        bail!(unknown(
            "exercise set",
            name,
            sets.keys().map(String::as_str)
        ));
    };
    let set = Set::parse(&file.path, &file.text)?;
    let generated = generator
        .questions(&set.questions, seed.unwrap_or(set.seed))
        .map_err(|error| error.at(&file.path))?;
    let templates = explainer.templates;
    let mut questions = Vec::new();
    for (request, question) in generated {
        let worded = question.word(explainer)?;
        questions.push(json!({
            "kind": question.kind,
            "position": question.position,
            "difficulty": request.difficulty,
            "prompt": worded.prompt.html_steps(templates)?,
            "hints": worded.hints.html_steps(templates)?,
            "answer": worded.answer.html_steps(templates)?,
            "solution": worded.solution.html_steps(templates)?,
        }));
    }
    Ok(templates.html(
        "page/exercises.html",
        &json!({ "name": name, "title": set.title, "questions": questions }),
    )?)
}
