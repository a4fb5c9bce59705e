//! The names that learning platforms give to what students hand in.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::{Captures, Regex, regex};
use serde::{Deserialize, Serialize};

use super::dates::readings;
use super::{Origin, Person, brightspace};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Platform {
    Canvas,
    Blackboard,
    Brightspace,
    Moodle,
}

/// In the order of `Platform`. Each takes the first id in a name, since a student chooses the rest.
static NAMES: LazyLock<[Regex; 4]> = LazyLock::new(|| {
    [
        r"(?:(?<name>\w*?)_)??(?<late>LATE_)?(?<id>anon_[0-9A-Za-z]+|[0-9]+)_(?:(?<upload>[0-9]+)_(?<file>.+)|(?<typed>text|link)\.html)",
        r"(?<id>.+?_.+?)_[^_]+_(?<date>[0-9]{4}(?:-[0-9]{2}){5})(?:_(?<file>.+)|(?<receipt>\.txt))",
        r"(?<id>[0-9]+)-[0-9]+ - (?<name>.+?) - (?<date>[^-]*[0-9]{4}(?:-[0-9]{2}-[0-9]{2})?[^-]*?)(?: - (?<file>.+))?",
        r"(?<name>[^_]*)_(?<id>[0-9]+)_assignsubmission_(?:file|(?<typed>[a-z]+))(?:_(?<file>.+)?)?",
    ]
    .map(|pattern| Regex::new(&format!("(?s)^{pattern}$")).expect("a valid pattern"))
});

impl Platform {
    /// The platform that gave at least half of the names.
    pub fn of(names: &[&str]) -> Option<Self> {
        let count = |platform: Self| {
            let mut people = HashMap::new();
            let mut count = 0;
            for found in names.iter().filter_map(|name| platform.parse(name)) {
                // `ada_2025_10_nim.py` and `bob_2025_10_nim.py` are not one Canvas user.
                let name = part(&found, "name");
                if platform == Self::Canvas
                    && *people.entry(part(&found, "id")).or_insert(name) != name
                {
                    return 0;
                }
                count += 1;
            }
            count
        };
        let all = [
            Self::Canvas,
            Self::Blackboard,
            Self::Brightspace,
            Self::Moodle,
        ];
        let (count, platform) = all
            .map(|it| (count(it), it))
            .into_iter()
            .max_by_key(|it| it.0)?;
        (count > 0 && count * 2 >= names.len()).then_some(platform)
    }

    pub fn parse(self, name: &str) -> Option<Captures<'_>> {
        // `team_7_108_9010_nim.py`: no student's id is as small as a group's number, and below its upload's.
        let numbered_group = regex!(
            r"(?s)^(?<name>[^\W0-9]+_[0-9]{1,2})_(?<late>LATE_)?(?<id>[0-9]{3,})_(?<upload>[0-9]{3,})_(?<file>.+)$"
        );
        let group = numbered_group
            .captures(name)
            .filter(|_| self == Self::Canvas);
        group.or_else(|| NAMES[self as usize].captures(name))
    }

    pub fn claim(self, id: &str, name: &str) -> Person {
        let is_canvas_id = self == Self::Canvas && !id.starts_with("anon_");
        Person {
            canvas_id: is_canvas_id.then(|| id.to_owned()),
            ..Person::new(id, name)
        }
    }

    /// What a name says about when the work came, and how feedback goes back.
    pub fn origin(self, found: &Captures) -> Origin {
        let [name, id, upload, date] = ["name", "id", "upload", "date"].map(|key| part(found, key));
        let time = match self {
            Self::Blackboard => Some(format!("{} {}", &date[..10], &date[11..])),
            _ => brightspace::sortable(date),
        };
        // Each finds the student by the first numbers between underscores.
        let name = name.replace(|letter: char| !letter.is_alphabetic() && letter != ' ', "");
        let feedback_name = match self {
            Self::Canvas if !upload.is_empty() => {
                Some(format!("{name}_{id}_{upload}_feedback.html"))
            }
            Self::Moodle => Some(format!("{name}_{id}_assignsubmission_file_/feedback.html")),
            _ => None,
        };
        Origin {
            platform: Some(self),
            stamped: time.as_deref().map(readings).unwrap_or_default(),
            upload: upload.parse().ok(),
            is_late: found.name("late").is_some(),
            feedback_name,
            ..Origin::default()
        }
    }
}

pub fn part<'a>(found: &Captures<'a>, name: &str) -> &'a str {
    found.name(name).map_or("", |it| it.as_str())
}

/// The sender and the file's own name, if this is Google's `file - Full Name.ext`. Students write
/// `Full Name - Homework.py` too, so only a roster can confirm it.
pub fn google_upload(name: &str) -> Option<(&str, String)> {
    let upload = regex!(r"(?s)^(.+) - (.+?)(?: ?\([0-9]+\))?(\.[^. ]+)$");
    let (_, [stem, sender, extension]) = upload.captures(name)?.extract();
    Some((sender, format!("{stem}{extension}")))
}
