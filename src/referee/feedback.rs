//! A report, worded for the student.

use serde_json::json;

use super::{Exercise, Report};
use crate::error::Result;
use crate::explain::Explainer;
use crate::render::Document;
use crate::suggest::excerpt;

impl Report {
    pub fn feedback(&self, exercise: &Exercise, explainer: &mut Explainer) -> Result<Document> {
        let mut data = json!({
            "report": self,
            "title": excerpt(&exercise.title, 100),
            "example": null,
            "game": null,
            "output": self.fault.as_ref().map(|fault| printable_lines(&fault.output)),
            "fault_message": self.fault.as_ref().map(|fault| excerpt(&fault.message, 1000)),
        });
        if let Some(example) = &self.counterexample {
            let position = &example.position;
            let made = example.made.as_ref();
            let next = made.map(|made| position.after(made));
            let reply = match &next {
                Some(next) => explainer.solver.winning_moves(next)?.first(),
                None => None,
            };
            data["example"] = json!({
                "analysis": explainer.analyse(position)?,
                "brief": explainer.brief(position)?,
                "legal": explainer.game_phrase(position, "legal")?,
                "protocol": explainer.game_phrase(position, "protocol")?,
                "made": made.map(|made| explainer.describe_move(position, made)).transpose()?,
                "reply": next.zip(reply).map(|(next, reply)| explainer.describe_move(&next, &reply)).transpose()?,
            });
        }
        if let Some(game) = &self.lost_game {
            data["game"] = json!({ "side": game.side, "turns": explainer.review(&game.record)? });
        }
        explainer.templates.document("check/report.txt", &data)
    }
}

fn printable_lines(output: &str) -> Vec<String> {
    output
        .lines()
        .map(|line| excerpt(&line.replace('\t', "    "), 200))
        .collect()
}
