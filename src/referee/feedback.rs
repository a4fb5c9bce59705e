//! A report, worded for the student, and no more of it than the teacher allows.

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::report::Counterexample;
use super::{Exercise, Fault, Report, Verdict, protocol};
use crate::error::Result;
use crate::explain::{Analysis, Described, Explainer, Refutation};
use crate::games::Meaning;
use crate::render::Document;
use crate::text::excerpt;

/// Where `nim-course serve` shows the lessons.
const LOCAL_COURSE: &str = "http://127.0.0.1:3000/";

/// How much a student is told, from least to most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Feedback {
    /// The stages and the score, and any compile error.
    Score,
    /// Also a position that went wrong, but not its answer or the cause.
    Position,
    /// Everything.
    #[default]
    Full,
}

/// The counterexample, worded as far as the feedback allows.
#[derive(Serialize)]
struct Example {
    position: Described,
    legal: String,
    protocol: String,
    /// Whether the position's words leave out a maximum that its line gives.
    shows_max: bool,
    left_by_several_takes: Option<Vec<i64>>,
    #[serde(flatten)]
    refutation: Option<Refutation>,
    analysis: Option<Analysis>,
    #[serde(skip_serializing_if = "Option::is_none")]
    brief: Option<String>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
enum Remedy {
    CountFromOne,
    Swap { or_returns: Option<&'static str> },
    Change { or_returns: &'static str },
    NewPosition,
    FollowProtocol,
}

impl Exercise {
    /// Where the lessons are, with a final slash.
    pub fn course_address(&self) -> String {
        let url = self.web_address().unwrap_or(LOCAL_COURSE);
        format!("{}/", excerpt(url.trim_end_matches('/'), 300))
    }

    pub fn is_local_course(&self) -> bool {
        self.web_address().is_none()
    }

    fn web_address(&self) -> Option<&str> {
        // Anything else could be a script, once it is a link in a page.
        let is_web = |url: &&str| url.starts_with("https://") || url.starts_with("http://");
        self.course_url.as_deref().filter(is_web)
    }
}

impl Report {
    /// Removes, from every view, what `level` does not give away.
    pub fn limited_to(mut self, level: Feedback) -> Self {
        self.feedback = self.feedback.min(level);
        if level < Feedback::Full {
            (self.diagnosis, self.lost_game) = (None, None);
            self.fits.take_if(|_| self.unclear.is_none());
            if let Some(example) = &mut self.counterexample {
                example.winning_moves = None;
            }
        }
        if level < Feedback::Position && (self.counterexample.is_some() || self.dialogue.is_some())
        {
            // A traceback can quote the position.
            (self.counterexample, self.dialogue, self.fault) = (None, None, None);
        }
        self
    }

    /// `command` is the one that graded the program, if the student can run it again.
    pub fn worded(
        &self,
        exercise: &Exercise,
        command: Option<&str>,
        explainer: &mut Explainer,
    ) -> Result<Document> {
        self.worded_for(exercise, command, None, explainer)
    }

    /// For a lab in a page of the course. `root` leads from there to the lessons.
    pub fn worded_in_page(
        &self,
        exercise: &Exercise,
        root: &str,
        explainer: &mut Explainer,
    ) -> Result<Document> {
        self.worded_for(exercise, None, Some(root), explainer)
    }

    fn worded_for(
        &self,
        exercise: &Exercise,
        command: Option<&str>,
        root: Option<&str>,
        explainer: &mut Explainer,
    ) -> Result<Document> {
        let example = self
            .counterexample
            .as_ref()
            .map(|example| self.describe(example, explainer));
        let game = self.lost_game.as_ref().map(|game| {
            Ok(json!({ "side": game.side, "turns": explainer.review(&game.record()?)? }))
        });
        let said = self.dialogue.iter().flat_map(|lapse| &lapse.transcript);
        let said = said.chain(self.unclear.iter().flat_map(|it| &it.transcript));
        let transcript: Vec<String> = said
            .map(|said| format!("{}{}", if said.typed { ">>> " } else { "" }, said.text))
            .collect();
        // A fault that is not the counterexample's is shown beside its transcript.
        let other_fault = (self.dialogue.as_ref())
            .and_then(|lapse| lapse.fault.as_ref())
            .filter(|fault| self.fault.as_ref() != Some(fault))
            .map(|fault| [vec![excerpt(&fault.message, 200)], fault.printable_output()].concat());
        let can_run = command.is_some();
        let command = command.filter(|_| self.is_repeatable);
        let data = json!({
            "report": self,
            "transcript": transcript,
            "other_fault": other_fault,
            "title": exercise.title,
            "example": example.transpose()?,
            "game": game.transpose()?,
            "remedy": self.remedy(),
            "output": self.fault.as_ref().map(Fault::printable_output),
            "fault_message": self.fault.as_ref().map(|fault| excerpt(&fault.message, 1000)),
            "command": command.map(|command| excerpt(command, 2000)),
            "can_run": can_run,
            "is_in_page": root.is_some(),
            "is_local_course": exercise.is_local_course() && root.is_none(),
            "course_url": match root.filter(|_| exercise.is_local_course()) {
                Some(root) => root.to_owned(),
                None => exercise.course_address(),
            },
        });
        explainer.templates.document("check/report.txt", &data)
    }

    fn describe(&self, example: &Counterexample, explainer: &mut Explainer) -> Result<Example> {
        let (position, is_full) = (&example.position, self.feedback == Feedback::Full);
        let losing = example
            .made
            .as_ref()
            .filter(|_| self.verdict == Verdict::WrongMove);
        let mut refutation = losing
            .map(|made| explainer.refute(position, made))
            .transpose()?;
        if let Some(refutation) = refutation.as_mut().filter(|_| !is_full) {
            refutation.reply = None;
        }
        Ok(Example {
            position: explainer.describe(position)?,
            legal: explainer.game_phrase(position, "legal")?,
            protocol: explainer.game_phrase(position, "protocol")?,
            shows_max: position.layout().limit_key() == Some("max")
                && position.form_fields().settings.len() == 1,
            left_by_several_takes: (example.answer.as_deref())
                .filter(|_| position.layout().is_plain_heaps())
                .and_then(|it| protocol::left_by_several_takes(it, position.heaps())),
            refutation,
            analysis: is_full.then(|| explainer.analyse(position)).transpose()?,
            brief: is_full.then(|| explainer.brief(position)).transpose()?,
        })
    }

    /// For a function whose strategy is right, but whose result means something else.
    fn remedy(&self) -> Option<Remedy> {
        let (returns, example) = (self.returns.as_deref()?, self.counterexample.as_ref());
        let has_new_position =
            example.is_none_or(|it| it.position.layout().meanings().contains(&Meaning::Heaps));
        Some(match (self.diagnosis.as_ref()?.id.as_str(), returns) {
            ("heaps-from-zero", _) => Remedy::CountFromOne,
            ("pair-swapped", "heap,take") => Remedy::Swap {
                or_returns: Some("take,heap"),
            },
            ("pair-swapped", "take,heap") => Remedy::Swap {
                or_returns: Some("heap,take"),
            },
            ("pair-swapped", _) => Remedy::Swap { or_returns: None },
            (id, _) if !["says-what-is-left", "prints-the-position"].contains(&id) => return None,
            (_, "take") => Remedy::Change { or_returns: "left" },
            (_, "left") => Remedy::Change { or_returns: "take" },
            _ if has_new_position => Remedy::NewPosition,
            _ => Remedy::FollowProtocol,
        })
    }
}

impl Fault {
    pub fn printable_output(&self) -> Vec<String> {
        self.output
            .lines()
            .map(|line| excerpt(&line.replace('\t', "    "), 200))
            .collect()
    }
}
