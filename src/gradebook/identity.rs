//! The columns that say who a row is about.

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};

use super::dates::readings;
use super::delimited::FORMULA_SIGNS;
use super::moodle;
use super::table::{Row, heading_key};
use crate::text::excerpt;

// Headings as `heading_key` gives them. Within a list, the earlier is preferred.
const IDS: &str = "id studentid identifier studentnumber studentno idnumber userid orgdefinedid sisuserid sisid sid \
    yourstudentid yourid matrikelnummer identifiant identificador identificativo matricule matricola matrícula \
    username login loginid sisloginid netid integrationid \
    email emailaddress youremail youremailaddress mail emailadresse adressedecourriel direccióndecorreo";
const NAMES: &str = "fullname studentname name student yourname yourfullname whatisyourname name1 name2 vollständigername nomcomplet nombrecompleto nomecompleto nom nombre nome naam";
const FIRST_NAMES: &str = "firstname givenname forename first vorname prénom voornaam nombre nome";
const LAST_NAMES: &str = "lastname surname familyname last nachname nomdefamille achternaam apellidos apellido cognome sobrenome name nom";

const GROUPS: &str = "group groupname team teamname gruppe groupe grupo gruppo groep";

/// A student on a roster, or whoever a submission says that it is from.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Person {
    pub id: String,
    pub name: String,
    /// Other ids of the same student, such as a login or an e-mail address.
    pub aliases: Vec<String>,
    /// Only an id that is known to be Canvas's own may stand in its `ID` column.
    pub canvas_id: Option<String>,
    pub group: String,
}

impl Person {
    pub fn new(id: &str, name: &str) -> Self {
        Self {
            id: id.to_owned(),
            name: if name.is_empty() { id } else { name }.to_owned(),
            ..Self::default()
        }
    }

    pub fn ids(&self) -> impl Iterator<Item = &str> {
        let all = [&self.id]
            .into_iter()
            .chain(&self.aliases)
            .chain(&self.canvas_id);
        all.map(String::as_str).filter(|id| !id.is_empty())
    }

    /// Adds what a later list says of the same student. The id stays.
    pub(super) fn learn_from(&mut self, later: &Self) {
        let more = later.ids().filter(|id| {
            self.ids()
                .all(|own| own.to_lowercase() != id.to_lowercase())
        });
        let more = Vec::from_iter(more.map(str::to_owned));
        self.aliases.splice(..0, more);
        self.canvas_id = later.canvas_id.clone().or(self.canvas_id.take());
        if later.is_named() {
            self.name.clone_from(&later.name);
        }
        if !later.group.is_empty() {
            self.group.clone_from(&later.group);
        }
    }

    pub fn email(&self) -> &str {
        self.ids().find(|id| id.contains('@')).unwrap_or_default()
    }

    /// Whether it has a name besides its id.
    pub fn is_named(&self) -> bool {
        !self.name.is_empty() && self.name != self.id
    }

    /// For messages.
    pub fn label(&self) -> String {
        let (id, name) = (excerpt(&self.id, 80), excerpt(&self.name, 80));
        match (self.id.is_empty(), self.is_named()) {
            (true, _) => name,
            (false, true) => format!("{name} ({id})"),
            (false, false) => id,
        }
    }
}

pub struct Identity {
    ids: Vec<usize>,
    names: Vec<usize>,
    group: Option<usize>,
    pub is_moodle: bool,
    pub is_canvas: bool,
}

impl Identity {
    /// `None` where no column holds an id or a name.
    pub fn find(header: &Row, rows: &[Row]) -> Option<Self> {
        let keys = Vec::from_iter(header.cells.iter().map(|cell| heading_key(cell)));
        let columns = |known: &str| -> Vec<usize> {
            known
                .split(' ')
                .filter_map(|known| keys.iter().position(|key| key == known))
                .collect()
        };
        let mut ids = columns(IDS);
        // In Microsoft Forms, `ID` numbers the responses.
        ids.retain(|&column| column != 0 || !is_microsoft_form(header, rows));
        let mut whole_names = columns(NAMES);
        whole_names.sort_by_key(|&column| rows.iter().all(|row| row.cell(column).is_empty()));
        let mut names = match (columns(FIRST_NAMES).first(), columns(LAST_NAMES).first()) {
            (Some(&first), Some(&last)) if keys[last] != "name" || keys[first] == "vorname" => {
                vec![first, last]
            }
            (first, last) => whole_names
                .first()
                .or(first)
                .or(last)
                .copied()
                .into_iter()
                .collect(),
        };
        let is_moodle = moodle::is_worksheet(header, rows);
        if is_moodle {
            // With anonymous marking, the status follows the id.
            if ids.is_empty()
                && names.is_empty()
                && rows.iter().any(|row| row.cell(1) != rows[0].cell(1))
            {
                names.push(1);
            }
            ids.retain(|&column| column != 0);
            ids.insert(0, 0);
        }
        let is_canvas = ["student", "lastname"].contains(&keys.first()?.as_str())
            && columns("id section").len() == 2;
        (ids.len() + names.len() > 0).then_some(Self {
            ids,
            names,
            group: columns(GROUPS).first().copied(),
            is_moodle,
            is_canvas,
        })
    }

    pub fn holds(&self, column: usize) -> bool {
        self.group == Some(column) || self.ids.contains(&column) || self.names.contains(&column)
    }

    /// Canvas's row of maximums, or Google Classroom's.
    pub fn is_points_possible(row: &Row) -> bool {
        ["pointspossible", "points"].contains(&heading_key(row.cell(0)).as_str())
    }

    /// Whether a platform writes the row although it is about no student.
    pub fn is_filler(&self, row: &Row) -> bool {
        let person = self.claim(row);
        let is_heading = Self::is_points_possible(row) || heading_key(row.cell(0)) == "date";
        let has_own_id = !person.id.is_empty() && person.id != row.cell(0);
        (is_heading && !has_own_id)
            || (self.is_canvas
                && ["Student, Test", "Test Student", ""].contains(&person.name.as_str()))
    }

    /// Whatever the row says of who it is about. Without a column of ids, the name is the id.
    pub fn claim(&self, row: &Row) -> Person {
        let parts = (self.names.iter()).flat_map(|&at| unguarded(row.cell(at)).split_whitespace());
        let name = parts.collect::<Vec<_>>().join(" ");
        let ids = self.ids.iter().map(|&at| plain_id(row.cell(at)));
        // Microsoft Forms writes this for an e-mail address that it did not collect.
        let mut ids = ids.filter(|id| !["", "anonymous"].contains(id));
        let id = ids
            .next()
            .unwrap_or(if self.ids.is_empty() { &name } else { "" });
        let mut person = Person::new(id, &name);
        person.aliases = ids
            .filter(|alias| *alias != id && !is_rounded(alias))
            .map(str::to_owned)
            .collect();
        person.aliases.dedup();
        if let Some(number) = moodle::participant(id).filter(|_| self.is_moodle) {
            person
                .aliases
                .push(std::mem::replace(&mut person.id, number.to_owned()));
        }
        person.canvas_id =
            (self.is_canvas && id == plain_id(row.cell(self.ids[0])) && is_digits(id))
                .then(|| id.to_owned());
        person.group = self.group.map_or("", |at| row.cell(at)).to_owned();
        person
    }

    /// A roster's student, who must have a whole id. `None` for a row that is about nobody.
    pub fn person(&self, row: &Row) -> Result<Option<Person>> {
        let person = self.claim(row);
        if person.name.is_empty() {
            return Ok(None);
        }
        if person.id.is_empty() {
            bail!(
                "line {}: `{}` has no id",
                row.line,
                excerpt(&person.name, 60)
            );
        }
        if is_rounded(&person.id) {
            bail!(
                "line {}: a spreadsheet has rounded the id `{}`; format the column as text and enter the ids again",
                row.line,
                excerpt(&person.id, 60)
            );
        }
        Ok(Some(person))
    }
}

/// Its first columns are `ID` and two times, in any language.
pub fn is_microsoft_form(header: &Row, rows: &[Row]) -> bool {
    let has_times = |row: &Row| {
        [1, 2]
            .iter()
            .all(|&at| row.cell(at).contains(':') && !readings(row.cell(at)).is_empty())
    };
    heading_key(header.cell(0)) == "id"
        && (heading_key(header.cell(1)) == "starttime" || rows.first().is_some_and(has_times))
}

/// Without the apostrophe that keeps a cell from being a formula or a number.
pub fn unguarded(cell: &str) -> &str {
    let is_guarded = |rest: &&str| rest.starts_with(FORMULA_SIGNS) || is_digits(rest);
    cell.strip_prefix('\'').filter(is_guarded).unwrap_or(cell)
}

/// Exports write `="007"` to keep zeros, `#007` (Brightspace), or `7.0`.
pub fn plain_id(cell: &str) -> &str {
    let wrapped = cell
        .strip_prefix("=\"")
        .and_then(|rest| rest.strip_suffix('"'));
    let whole = cell.strip_suffix(".0").filter(|rest| is_digits(rest));
    wrapped
        .or(whole)
        .or(cell.strip_prefix('#'))
        .unwrap_or(unguarded(cell))
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Such as `1.23457E+11`.
fn is_rounded(id: &str) -> bool {
    id.to_uppercase()
        .split_once("E+")
        .is_some_and(|(digits, power)| moodle::number(digits).is_some() && is_digits(power))
}
