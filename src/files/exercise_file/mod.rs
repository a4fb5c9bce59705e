//! A teacher's exercise file, completed into one that needs no other file and no student's id.

mod stages;

use anyhow::{Result, bail, ensure};
use serde::Deserialize;
use serde::de::IgnoredAny;
use toml::Table;

use super::course_file::CourseFile;
use super::game_file;
use crate::games::own::Personal;
use crate::games::{Game, own};
use crate::referee::Exercise;
use crate::text::toml_file;

/// Where a game of a teacher's own is taught.
const LESSON: &str = "invent-a-game";

pub struct ExerciseFile {
    pub name: String,
    /// What errors call it.
    file: String,
    text: String,
    table: Table,
    rules: Rules,
}

enum Rules {
    Shared(Game),
    Personal(Personal),
}

/// The keys that decide what kind of file it is.
#[derive(Deserialize)]
struct Outline {
    game: Option<Game>,
    personal: Option<Personal>,
    stages: Option<IgnoredAny>,
}

impl ExerciseFile {
    /// An exercise's file, or a game's, which is an exercise with the usual stages.
    pub fn of(file: CourseFile) -> Result<Self> {
        game_file::beside(&file.path, || Self::parse(file.name, file.label, file.text))
    }

    pub fn parse(name: String, file: String, text: String) -> Result<Self> {
        let table: Table = toml_file::parse(&file, &text)?;
        let outline: Outline = toml_file::parse(&file, &text)?;
        let rules = match (outline.game, outline.personal) {
            (Some(_), Some(_)) => {
                bail!("{file}: [personal] chooses the game, so remove the key `game`")
            }
            (Some(game), None) => Rules::Shared(game),
            (None, Some(personal)) => Rules::Personal(personal),
            _ if outline.stages.is_none() && own::is_a_game(&table) => {
                let game = own::notation(&file, &text)?.parse()?;
                return Ok(Self::of_game(name, file, game));
            }
            _ => bail!("{file}: missing key `game`; add a line such as `game = \"nim\"`"),
        };
        // Only the teacher's own text has the right line numbers. Keys that are filled in later
        // are missed last of all, so they hide no other fault.
        let is_filled_in = |error: &String| {
            ["game", "stages"]
                .iter()
                .any(|key| error.contains(&format!("missing key `{key}`")))
        };
        match toml_file::parse::<Exercise>(&file, &text).map_err(|error| error.to_string()) {
            Err(error) if !is_filled_in(&error) => bail!(error),
            _ => Ok(Self {
                name,
                file,
                text,
                table,
                rules,
            }),
        }
    }

    pub fn of_game(name: String, file: String, game: Game) -> Self {
        let title = game.title().unwrap_or_else(|| name.clone());
        let table = Table::from_iter([
            ("title".into(), title.into()),
            ("lesson".into(), LESSON.into()),
        ]);
        Self {
            name,
            file,
            text: String::new(),
            table,
            rules: Rules::Shared(game),
        }
    }

    pub fn is_personal(&self) -> bool {
        matches!(self.rules, Rules::Personal(_))
    }

    /// Whatever their rules, the students share the title, the points and the limits.
    pub fn for_anybody(&self) -> Result<Exercise> {
        self.for_student(Some("anybody"))
    }

    pub fn for_student(&self, id: Option<&str>) -> Result<Exercise> {
        let Self { name, file, .. } = self;
        let game = match (&self.rules, id.map(str::trim)) {
            (Rules::Shared(game), _) => game.clone(),
            (Rules::Personal(personal), Some(id)) => {
                ensure!(!id.is_empty(), "the student's id is empty");
                personal
                    .game(id)
                    .map_err(|error| error.at(format_args!("{file}: [personal]")))?
            }
            (Rules::Personal(_), None) => {
                bail!(
                    "{file} gives each student their own rules; add --student and the student's id"
                )
            }
        };
        let mut table = self.table.clone();
        let written = table.insert("game".into(), game.to_string().into());
        let names_a_file = |game: toml::Value| game.to_string().to_lowercase().contains(".toml");
        if table.contains_key("stages") && written.is_some_and(|game| !names_a_file(game)) {
            return Ok(Exercise::parse(name, file, &self.text)?);
        }
        if table.remove("personal").is_some() {
            table.entry("lesson").or_insert(LESSON.into());
        }
        let mut place = file.clone();
        let is_console_game = table.contains_key("dialogue") && !table.contains_key("call");
        if !table.contains_key("stages") && !is_console_game {
            table.insert(
                "stages".into(),
                stages::usual(&game).map_err(|error| error.at(file))?,
            );
            place += " has no [[stages]], and the usual ones do not suit it";
        }
        table.entry("version").or_insert(1.into());
        Ok(Exercise::parse(name, &place, &toml::to_string(&table)?)?)
    }
}
