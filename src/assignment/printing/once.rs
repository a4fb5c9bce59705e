//! Rules and advice, each said once on a sheet: at the first question that needs it.

use serde_json::json;

use crate::assignment::Item;
use crate::error::Result;
use crate::explain::gathered;
use crate::games::Position;
use crate::render::{Document, Templates};

/// What one question may have in common with others.
pub struct Shared {
    pub rules: String,
    pub advice: String,
}

/// What is printed at one question.
#[derive(Clone, Default)]
pub struct Said {
    /// For this question and later ones.
    pub rules: Document,
    /// What only this question's rules say, and where to find the rest if that is not plain.
    pub own_rules: Document,
    pub advice: Document,
}

/// Words, and the indexes of the questions that they are for.
type Passage = (String, Vec<usize>);

pub fn say(items: &[Item], shared: &[&Shared], templates: &Templates) -> Result<Vec<Said>> {
    let mut said = vec![Said::default(); items.len()];
    let worded =
        |part: &str, data| templates.document(&format!("questions/shared.txt#{part}"), &data);
    let (passages, own) = rules(items, shared);
    for (text, questions) in &passages {
        let has_more = questions.iter().any(|index| !own[*index].is_empty());
        let data = json!({ "text": text, "runs": runs(questions), "has_more": has_more });
        said[questions[0]].rules = worded("rules", data)?;
    }
    let mut latest = None;
    for (index, own) in own.iter().enumerate() {
        let passage = passages
            .iter()
            .find(|(_, questions)| questions.contains(&index));
        let first = passage.map(|(_, questions)| questions[0]);
        if first == Some(index) {
            latest = first;
        }
        let earlier = first.filter(|_| first != latest).map(|first| first + 1);
        if earlier.is_some() || !own.is_empty() {
            said[index].own_rules =
                worded("own-rules", json!({ "text": own, "earlier": earlier }))?;
        }
    }
    for (text, questions) in advice(shared) {
        let data = json!({ "text": text, "runs": runs(&questions) });
        said[questions[0]].advice.append(worded("advice", data)?);
    }
    Ok(said)
}

/// The rules that questions share, and what is left of each question's own.
fn rules(items: &[Item], shared: &[&Shared]) -> (Vec<Passage>, Vec<String>) {
    let text = |index: usize| shared[index].rules.as_str();
    let games = (0..items.len())
        .filter(|index| !text(*index).is_empty())
        .map(|index| (items[index].position.as_ref().map(game), index));
    let (mut passages, mut own) = (Vec::new(), vec![String::new(); items.len()]);
    for (_, questions) in gathered(games) {
        // Such as a limit that is drawn afresh for each question.
        let varies = questions.windows(2).any(|pair| {
            items[pair[0]].group == items[pair[1]].group && text(pair[0]) != text(pair[1])
        });
        let all = Vec::from_iter(questions.iter().map(|index| sentences(text(*index))));
        let has_one_ending = all.iter().all(|one| one.last() == all[0].last());
        if !(varies && has_one_ending) {
            passages.extend(
                questions
                    .iter()
                    .map(|index| (text(*index).to_owned(), *index)),
            );
            continue;
        }
        // A sentence in between may lean on the one before it, so only the ends are shared.
        let is_common = |nth: &usize| {
            all.iter()
                .all(|one| nth + 1 < one.len() && one[*nth] == all[0][*nth])
        };
        let start = (0..).take_while(is_common).count();
        for (index, mut common) in questions.into_iter().zip(all) {
            own[index] = Vec::from_iter(common.drain(start..common.len() - 1)).join(" ");
            passages.push((common.join(" "), index));
        }
    }
    (gathered(passages), own)
}

/// The same for positions whose rules differ only in their settings.
fn game(position: &Position) -> (Vec<&'static str>, bool) {
    let mut names = vec![position.family.name];
    names.extend(position.parts().iter().map(|part| part.family.name));
    (names, position.is_misere())
}

/// Each sentence once, joined to the others that are for the same questions.
fn advice(shared: &[&Shared]) -> Vec<Passage> {
    let each = shared.iter().enumerate().flat_map(|(index, shared)| {
        sentences(&shared.advice)
            .into_iter()
            .map(move |sentence| (sentence, index))
    });
    let by_questions = gathered(each)
        .into_iter()
        .map(|(sentence, questions)| (questions, sentence));
    gathered(by_questions)
        .into_iter()
        .map(|(questions, sentences)| (sentences.join(" "), questions))
        .collect()
}

/// A full stop ends none inside bold or code, or before a small letter as in "e.g. two".
fn sentences(text: &str) -> Vec<&str> {
    let (text, mut sentences, mut start) = (text.trim(), Vec::new(), 0);
    for (stop, _) in text.match_indices(". ") {
        let sentence = &text[start..=stop];
        let is_closed = |mark: &&str| sentence.matches(*mark).count().is_multiple_of(2);
        if ["`", "**"].iter().all(is_closed) && text[stop + 2..].starts_with(char::is_uppercase) {
            sentences.push(sentence);
            start = stop + 2;
        }
    }
    sentences.extend(Some(&text[start..]).filter(|rest| !rest.is_empty()));
    sentences
}

/// The first and last number of each run of questions, counted from 1.
fn runs(questions: &[usize]) -> Vec<[usize; 2]> {
    questions
        .chunk_by(|one, next| next - one <= 1)
        .map(|run| [run[0] + 1, run[run.len() - 1] + 1])
        .collect()
}
