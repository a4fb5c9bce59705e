//! Sheets that are answered on a screen: a student's own page, and a SCORM package.

use anyhow::Result;
use serde_json::json;

use crate::assignment::{Assignment, Dealer, OwnSheet, Plan, Sheet};
use crate::files::edited_templates;
use crate::files::web::{self, inert_json};
use crate::files::zipped::zipped;
use crate::random::fingerprint;
use crate::render::{Sources, Templates};

/// Boards need the engine, which adds most of a megabyte to each student's file.
const MAX_SHEETS_WITH_BOARDS: usize = 100;

/// What a page needs in its head before `assign/save.js` can bring its sheet to life.
pub struct SheetScripts(String);

impl SheetScripts {
    pub fn new(sheets: usize, overrides: &Sources) -> Self {
        let engine = match sheets <= MAX_SHEETS_WITH_BOARDS {
            true => web::engine_script(),
            false => web::wording_script(),
        };
        let (style, overrides, script) = (
            web::text("sheet.css"),
            inert_json(&edited_templates(overrides.clone())),
            web::text("sheet.js"),
        );
        Self(format!(
            "<style>{style}</style>\n<script class=\"nim-templates\" type=\"application/json\">{overrides}</script>\n\
             <script>{engine}</script>\n<script>{script}</script>\n"
        ))
    }

    /// Put in by text, so that a teacher's own template gets them too.
    fn added_to(&self, page: &str, setup: &str) -> String {
        let (top, rest) = page.split_at(page.find("</head>").unwrap_or(0));
        format!(
            "{top}{}<script class=\"nim-sheet-setup\" type=\"application/json\">{setup}</script>\n{rest}",
            self.0
        )
    }

    pub fn own_page(&self, page: &str, assignment: &Assignment, sheet: &Sheet) -> String {
        self.added_to(page, &inert_json(&OwnSheet::new(&assignment.title, sheet)))
    }
}

/// A SCORM 1.2 package, whose page deals each learner's sheet from their id on the platform.
pub fn scorm_package(
    plan: &Plan,
    seed: u64,
    templates: &Templates,
    overrides: &Sources,
) -> Result<Vec<u8>> {
    Dealer::new(plan, seed)?;
    let setup = inert_json(&json!({ "plan": plan.for_students(), "seed": seed.to_string() }));
    let data = json!({ "id": format!("nim{:016x}", fingerprint(&setup)), "title": plan.title });
    let page = templates.render("assign/scorm.html", &data)?;
    let page = SheetScripts::new(1, overrides).added_to(&page, &setup);
    let manifest = templates.render("assign/scorm.xml", &data)?;
    let files = [("imsmanifest.xml", manifest), ("index.html", page)];
    zipped(files.map(|(name, text)| Ok((name.to_owned(), text))))
}
