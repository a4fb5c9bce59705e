//! The directives that know the book's questions, lesson by lesson: `progress`, `map` and `review`.

use std::path::Path;

use anyhow::Result;
use serde_json::{Value, json};

use super::{Page, data_script};
use crate::book::renumber::numbered;
use crate::files::slashed;
use crate::gradebook::{Lesson, LessonQuestion, QuestionName};
use crate::practice::Asked;
use crate::render::Templates;

/// Questions, where they stand in the book.
#[derive(Clone)]
pub struct Placed {
    /// Of their set.
    pub name: String,
    pub questions: Vec<Asked>,
    pub page: Page,
}

/// The lessons that hold these questions, as a page lists them.
fn listed(here: &Page, placed: &[Placed]) -> Vec<Value> {
    let entry = |(page, lesson): (&Page, Lesson)| {
        let names = Vec::from_iter(lesson.questions.iter().map(|it| &it.name));
        let (number, name) = numbered(&lesson.title).unwrap_or(("", &lesson.title));
        json!({
            "title": lesson.title,
            "number": number,
            "name": name,
            "link": link(&here.path, &page.path),
            "count": names.len(),
            "questions": json!(names).to_string(),
        })
    };
    lessons(placed).map(entry).collect()
}

pub fn progress(templates: &Templates, here: &Page, placed: &[Placed]) -> Result<String> {
    let lessons = listed(here, placed);
    Ok(templates.html("page/progress.html", &json!({ "lessons": lessons }))?)
}

pub fn map(templates: &Templates, here: &Page, placed: &[Placed]) -> Result<String> {
    let part =
        |sets: &[Placed]| json!({ "title": sets[0].page.part, "lessons": listed(here, sets) });
    let parts = placed.chunk_by(|one, next| one.page.part == next.page.part);
    let parts = Vec::from_iter(parts.map(part));
    Ok(templates.html("page/map.html", &json!({ "parts": parts }))?)
}

pub fn review(templates: &Templates, here: &Page, placed: &[Placed]) -> Result<String> {
    let lessons = lessons(placed)
        .map(|(page, lesson)| json!({ "link": link(&here.path, &page.path), "lesson": lesson }));
    let setup = data_script("nim-review-setup", &Vec::from_iter(lessons));
    Ok(templates.html("page/review.html", &())? + &setup)
}

pub fn lessons(placed: &[Placed]) -> impl Iterator<Item = (&Page, Lesson)> {
    placed
        .chunk_by(|one, next| one.page.path == next.page.path)
        .map(|sets| {
            let (page, title) = (&sets[0].page, sets[0].page.title.clone());
            let questions = sets.iter().flat_map(Placed::named).collect();
            (page, Lesson { title, questions })
        })
}

impl Placed {
    fn named(&self) -> impl Iterator<Item = LessonQuestion> {
        self.questions.iter().map(|asked| LessonQuestion {
            name: QuestionName {
                set: self.name.clone(),
                kind: asked.item.kind,
                position: asked.key(),
            },
            request: asked.request(),
        })
    }
}

fn link(from: &Path, to: &Path) -> String {
    "../".repeat(from.components().count() - 1) + &slashed(&to.with_extension("html"))
}
