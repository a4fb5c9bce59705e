//! `nim-check match`: two programs, or a program and a person.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Args;
use serde_json::{Value, json};

use super::exercises::find_exercise;
use super::flags::{OptionalConfinement, ProgramFlags};
use super::person::Person;
use crate::cli::{Format, print, print_json, show, show_part};
use crate::explain::{Explainer, Record, Side};
use crate::files::{shown, write_page};
use crate::games::{Move, Position};
use crate::referee::{Contender, Contest, DescribedContest, Exercise, Player};
use crate::render::{Templates, With, with};
use crate::runner::Submission;

#[derive(Args)]
pub struct Match {
    /// A name from `nim-check list`, or the path of an exercise's TOML file
    exercise: String,
    /// A program's source file or folder
    program: PathBuf,
    /// The other program [default: you]
    opponent: Option<PathBuf>,
    /// How many starts two programs play, each from both sides
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u16).range(1..=500))]
    starts: u16,
    /// Start from this line, such as "3 4 5"
    #[arg(long, value_name = "LINE", conflicts_with = "starts")]
    position: Option<String>,
    /// Let the program move before you
    #[arg(long, conflicts_with = "opponent")]
    second: bool,
    #[command(flatten)]
    running: ProgramFlags,
    #[command(flatten)]
    confinement: OptionalConfinement,
    /// The student's id, where the exercise gives each student their own rules
    #[arg(long, value_name = "ID")]
    student: Option<String>,
    /// Also write the games as one web page, to replay
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[arg(
        long,
        value_enum,
        default_value = "text",
        requires_if("json", "opponent")
    )]
    format: Format,
}

/// A game, and which of the two players moved first in it.
type Played = (usize, Contest);

pub fn play(arguments: &Match) -> Result<()> {
    let exercise = find_exercise(&arguments.exercise, arguments.student.as_deref())?;
    if exercise.dialogue.is_some() && exercise.call.is_none() {
        bail!(
            "`{}` is a console game, which cannot play another; choose an exercise that uses the player protocol",
            exercise.name
        );
    }
    let setup = arguments.running.setup()?;
    let templates = &setup.templates;
    let starts = match &arguments.position {
        Some(line) => vec![
            exercise
                .game
                .position_from_line(line.parse::<Move>()?.numbers())?,
        ],
        None => exercise.starts(arguments.starts.into(), arguments.running.seed)?,
    };
    let mut private = vec![arguments.program.as_path()];
    private.extend(arguments.opponent.as_deref());
    let confinement = arguments.confinement.confinement(&private)?;
    let checker = setup.checker(&exercise, &confinement);
    let enter = |path: &Path| {
        if !path.exists() {
            bail!("there is no file or folder {}", shown(path));
        }
        match checker.entrant(&Submission::Path(path.to_owned()))? {
            Ok(entrant) => Ok(Contender::new(entrant.player())),
            Err(fault) => {
                let lines = [vec![fault.message.clone()], fault.printable_output()].concat();
                bail!("{}: {}", shown(path), lines.join("\n"))
            }
        }
    };
    let mut program = enter(&arguments.program)?;
    let mut names = [
        shown(&arguments.program),
        templates.phrase("check/match.txt#person", &())?,
    ];
    let mut played: Vec<Played> = Vec::new();
    if let Some(path) = &arguments.opponent {
        let mut opponent = enter(path)?;
        names[1] = shown(path);
        if *path == arguments.program {
            names[1] += " (2)";
        }
        for start in &starts {
            let as_first = Contest::play(start, [&mut program, &mut opponent], |_| Ok(()))?;
            let as_second = Contest::play(start, [&mut opponent, &mut program], |_| Ok(()))?;
            played.extend([(0, as_first), (1, as_second)]);
        }
    } else {
        played.extend(against_person(
            &exercise,
            &starts[0],
            &mut program,
            arguments.second,
            templates,
        )?);
    }
    report(arguments, &exercise, &names, &played, templates)
}

/// `None` if the person leaves before the end.
fn against_person(
    exercise: &Exercise,
    start: &Position,
    program: &mut Contender,
    is_second: bool,
    templates: &Templates,
) -> Result<Option<Played>> {
    let explainer = Explainer::new(templates);
    let say = |part: &str, data: Value| {
        show_part(&format!("check/match.txt#{part}"), &data, templates)?;
        print("")
    };
    show(&explainer.introduction(start)?, templates)?;
    print("")?;
    say(
        "welcome",
        json!({ "how_to_move": explainer.game_phrase(start, "how-to-move")? }),
    )?;
    let own_side = if is_second { Side::Second } else { Side::First };
    let watch = |record: &Record| match record
        .turns()
        .last()
        .filter(|_| record.to_move() == own_side)
    {
        Some((position, made)) => say(
            "program-moved",
            json!({ "made": explainer.describe_move(position, made)? }),
        )
        .map_err(|error| crate::Error::Invalid(format!("{error:#}"))),
        None => Ok(()),
    };
    let mut person = Person {
        game: &exercise.game,
        explainer: Explainer::new(templates),
        stopped: None,
    };
    let mut players: [&mut dyn Player; 2] = [&mut person, program];
    if is_second {
        players.reverse();
    }
    let contest = Contest::play(start, players, watch)?;
    match person.stopped {
        Some(reason) => reason.map(|()| None),
        None => Ok(Some((usize::from(!is_second), contest))),
    }
}

fn report(
    arguments: &Match,
    exercise: &Exercise,
    names: &[String; 2],
    played: &[Played],
    templates: &Templates,
) -> Result<()> {
    let winner = |(first, contest): &Played| first ^ usize::from(contest.winner == Side::Second);
    let wins = |player: usize| played.iter().filter(|game| winner(game) == player).count();
    let players = [0, 1].map(|player| json!({ "name": names[player], "wins": wins(player) }));
    let mut explainer = Explainer::new(templates);
    let mut games = Vec::new();
    for (number, (first, contest)) in (1..).zip(played) {
        let game = contest.describe([&names[*first], &names[first ^ 1]], &mut explainer)?;
        games.push(with(
            game,
            json!({ "number": number, "first": names[*first] }),
        ));
    }
    let worded = |shown: &[With<DescribedContest, Value>], is_page: bool| {
        let data = json!({ "title": exercise.title, "players": players, "games": games, "shown": shown, "is_page": is_page });
        templates.document("check/match.txt#result", &data)
    };
    match (arguments.format, &arguments.opponent, games.first()) {
        (_, _, None) => return Ok(()),
        (Format::Json, ..) => {
            let game = |game: &Played| json!({ "first": game.0, "winner": winner(game), "start": game.1.start, "moves": game.1.moves, "forfeit": game.1.forfeit });
            let games: Vec<Value> = played.iter().map(game).collect();
            print_json(
                &json!({ "version": 1, "exercise": exercise.name, "seed": arguments.running.seed, "players": players, "games": games }),
            )?;
        }
        (_, None, Some(game)) => {
            let data = json!({ "game": game, "person": names[1] });
            show_part("check/match.txt#person-result", &data, templates)?;
        }
        // The terminal has room for one game, and a forfeit is the one to learn from.
        _ => {
            let forfeited = played.iter().position(|game| game.1.forfeit.is_some());
            let game = &games[forfeited.unwrap_or(0)..][..1];
            show(&worded(game, false)?, templates)?;
        }
    }
    match &arguments.html {
        Some(path) => write_page(
            path,
            &templates.page(&exercise.title, &worded(&games, true)?)?,
        ),
        None => Ok(()),
    }
}
