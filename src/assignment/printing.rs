//! Sheets, keys and solutions as pages, for the command line and the book alike.

mod once;

use std::collections::HashMap;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Assignment, Item, Sheet};
use crate::error::{Error, Result};
use crate::explain::Explainer;
use crate::games::Position;
use crate::random::fingerprint;
use crate::render::{Document, Sources, Templates};
use crate::text::{join, name_of};

/// In questions, each of which may take 20 KB.
const MAX_REMEMBERED: usize = 10_000;
const SECTIONS_MARK: &str = "<!-- sections -->";

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Paper {
    #[default]
    A4,
    Letter,
}

/// The three things that are printed. Each is a part of `templates/assign/print.html`.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Printout {
    Sheet,
    Key,
    Solutions,
}

/// How a document reaches the template: as HTML, or as data.
pub type Form = fn(&Document, &Templates) -> Result<Value>;

pub struct Printer<'a> {
    explainer: Explainer<'a>,
    assignment: &'a Assignment,
    form: Form,
    /// The built-in templates, if the teacher has reworded any.
    usual: Option<Templates>,
    /// Kept, since many students share a question.
    worded: HashMap<String, Rc<Words>>,
}

/// One question's documents, in the printer's form.
struct Words {
    prompt: Value,
    task: Value,
    advice: Value,
    answer: Value,
    key: Value,
    solution: Value,
    shared: once::Shared,
}

impl<'a> Printer<'a> {
    pub fn new(assignment: &'a Assignment, templates: &'a Templates, form: Form) -> Self {
        Self {
            explainer: Explainer::new(templates),
            assignment,
            form,
            usual: (templates.is_reworded).then(|| templates.overridden_by(Sources::new())),
            worded: HashMap::new(),
        }
    }

    pub fn of_html(assignment: &'a Assignment, templates: &'a Templates) -> Self {
        Self::new(assignment, templates, |document, templates| {
            Ok(document.html(templates)?.into())
        })
    }

    /// One student's part. A sheet's data holds no answer, so no template can give one away.
    pub fn data(&mut self, sheet: &Sheet, printout: Printout) -> Result<Value> {
        let templates = self.explainer.templates;
        let words = (sheet.questions.iter())
            .map(|item| self.words(item))
            .collect::<Result<Vec<_>>>()?;
        let is_sheet = printout == Printout::Sheet;
        let mut questions = Vec::new();
        for (item, words) in sheet.questions.iter().zip(&words) {
            questions.push(json!({
                "id": item.id,
                "kind": item.kind,
                "position": item.position.as_ref().map(short_notation),
                "points": item.points,
                "prompt": (printout != Printout::Key).then_some(&words.prompt),
                "task": (printout != Printout::Key).then_some(&words.task),
                "advice": is_sheet.then_some(&words.advice),
                "answer": (!is_sheet).then_some(&words.answer),
                "key": (!is_sheet).then_some(&words.key),
                "solution": (printout == Printout::Solutions).then_some(&words.solution),
            }));
        }
        if printout != Printout::Key {
            let shared = Vec::from_iter(words.iter().map(|words| &words.shared));
            let said = once::say(&sheet.questions, &shared, templates)?;
            for (question, said) in questions.iter_mut().zip(said) {
                question["rules"] = (self.form)(&said.rules, templates)?;
                question["own_rules"] = (self.form)(&said.own_rules, templates)?;
                question["new_advice"] = (self.form)(&said.advice, templates)?;
            }
        }
        Ok(json!({
            "title": self.assignment.title,
            "instructions": (self.form)(&Document::of_own_words(&self.assignment.instructions), templates)?,
            "id": sheet.id,
            "name": sheet.name,
            "css": {
                "page": format!("sheet-{:x}", fingerprint(&sheet.id)),
                "id": in_css_string(&sheet.id),
                "name": in_css_string(&sheet.name),
            },
            "stamp": sheet.stamp(),
            "max_score": sheet.max_score(),
            "questions": questions,
        }))
    }

    fn words(&mut self, item: &Item) -> Result<Rc<Words>> {
        let content = item.content();
        if let Some(words) = self.worded.get(&content) {
            return Ok(Rc::clone(words));
        }
        if self.worded.len() == MAX_REMEMBERED {
            self.worded.clear();
        }
        let worded = item.word(&mut self.explainer)?;
        let task = item.task(&worded.prompt, &mut self.explainer)?;
        let advice = item.how_to_answer(&self.explainer)?;
        let mut key = item.key(&mut self.explainer)?;
        if self.is_reworded(item, &worded.answer)? {
            key.append(worded.answer.clone());
        }
        let formed = |document: &Document| (self.form)(document, self.explainer.templates);
        let words = Rc::new(Words {
            prompt: formed(&worded.prompt)?,
            task: formed(&task.prompt)?,
            advice: formed(&Document::parse(&advice))?,
            answer: formed(&worded.answer)?,
            key: formed(&key)?,
            solution: formed(&worded.solution)?,
            shared: once::Shared {
                rules: task.rules,
                advice: format!("{} {advice}", task.definition),
            },
        });
        self.worded.insert(content, Rc::clone(&words));
        Ok(words)
    }

    /// Whether `answer` is in a teacher's own words, which a key then gives too.
    fn is_reworded(&mut self, item: &Item, answer: &Document) -> Result<bool> {
        let Some(templates) = &self.usual else {
            return Ok(false);
        };
        let solver = std::mem::take(&mut self.explainer.solver);
        let mut explainer = Explainer {
            solver,
            ..Explainer::new(templates)
        };
        let usual = item.word(&mut explainer);
        self.explainer.solver = explainer.solver;
        Ok(usual?.answer.lines().ne(answer.lines()))
    }

    pub fn section(&mut self, sheet: &Sheet, printout: Printout) -> Result<String> {
        let name = format!("assign/print.html#{}", name_of(printout));
        self.explainer
            .templates
            .html(&name, &self.data(sheet, printout)?)
    }

    /// A whole page. With `is_personal`, the student can type in it and save their answers.
    pub fn page(
        &self,
        sections: &str,
        printout: Printout,
        paper: Paper,
        is_personal: bool,
    ) -> Result<String> {
        let data = json!({ "title": self.assignment.title, "printout": printout, "paper": paper, "is_personal": is_personal, "is_one_sided": self.assignment.is_one_sided, "sections": sections });
        self.explainer
            .templates
            .render("assign/print.html#page", &data)
    }

    /// What stands before and after the sections of a class's page, which can be too long to hold.
    pub fn class_frame(&self, printout: Printout, paper: Paper) -> Result<[String; 2]> {
        let page = self.page(SECTIONS_MARK, printout, paper, false)?;
        let (before, after) = page.split_once(SECTIONS_MARK).ok_or_else(|| {
            Error::Template("template assign/print.html#page: it must print `sections|safe`".into())
        })?;
        Ok([before, after].map(str::to_owned))
    }

    pub fn whole_class(&mut self, printout: Printout, paper: Paper) -> Result<String> {
        let [mut page, end] = self.class_frame(printout, paper)?;
        for sheet in &self.assignment.students {
            page += &self.section(sheet, printout)?;
        }
        Ok(page + &end)
    }
}

/// Without a game file's title and map, which would crowd a key.
fn short_notation(position: &Position) -> String {
    let notation = position.to_string();
    let is_short = |word: &&str| !word.starts_with("map=") && !word.starts_with("title=");
    join(notation.split(' ').filter(is_short), " ")
}

/// Escaped so that it can end neither the string nor the `<style>` around it.
fn in_css_string(text: &str) -> String {
    let escaped = |letter: char| match letter.is_alphanumeric() || letter == ' ' {
        true => letter.to_string(),
        false => format!("\\{:x} ", u32::from(letter)),
    };
    text.chars().map(escaped).collect()
}
