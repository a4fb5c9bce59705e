//! What a question of the set-up might want, the likeliest first, judged by its form alone.

use super::hardest::hardest;
use super::question::{MAX_CHOICES, asks_who_starts, first_and_second, menu, menu_of_numbers};
use super::rules::Rules;
use super::screen::{Prompt, Screen, is_label_or_drawing};
use crate::referee::{Level, names_a_computer};
use crate::text::{self, has_word};

pub const NAME: &str = "Ann";
const TWO_NAMES: &str = "Ann, Ben";
/// Of a screen, only the last lines belong to its question.
const LINES_OF_A_QUESTION: usize = 12;
/// For a question that asks for a level, and offers none.
const USUAL_LEVELS: [&str; 2] = ["hard", "3"];
const PLAYERS: &str = "players joueurs jugadores jogadores giocatori spelers graczy игроков";
const QUANTITIES: &str = "many number size combien cuantos cuántos cuantas cuántas quantos quantas quanti quante viele anzahl hoeveel ile сколько количество";
const NAMES: &str = "name nickname nom prénom prenom nome naam imię имя";

/// As in "Leave it blank to play the computer".
const BLANKS: &str = "blank empty instead vide vacío vazio leer";

const TRAINING: &str = "simulat* train training iterations episodes";
const GAMES_TO_TRAIN: &str = "10000";

/// One line of the set-up.
#[derive(Clone, Default)]
pub struct Step {
    /// What it answers. `None` for a line that the exercise gives, which is typed in its turn.
    pub prompt: Option<Prompt>,
    /// With the slots of a `[dialogue]`'s `setup`.
    pub line: String,
    /// The piles that the question seems to ask for.
    pub range: Option<(u64, u64)>,
    /// How many heaps `{each-heap}` types, where the questions do not show that.
    pub heap_count: Option<usize>,
    /// Other answers that it offers, which may choose a level or who starts.
    pub choices: Vec<String>,
    /// The answer that the question seems to offer for its best computer.
    pub hardest: Option<String>,
    pub speaks_of_levels: bool,
    /// Whether `line` is among the answers that the question shows.
    pub is_offered: bool,
    pub offers_choices: bool,
    pub offers_a_computer: bool,
    pub asks_who_starts: bool,
    /// It says for how many games the computer trains.
    pub sets_the_training: bool,
    /// A first move, made blind in a game that shows its pile only after one.
    pub is_move: bool,
}

impl Step {
    pub fn new(prompt: Option<Prompt>, line: &str) -> Self {
        Self {
            prompt,
            line: line.to_owned(),
            ..Self::default()
        }
    }

    /// A slot has none, unless it proves to be no part of the position.
    pub fn has_choices(&self) -> bool {
        !self.choices.is_empty() && !self.is_slot()
    }

    /// A choice between two, which may be of who starts in words that are not known.
    pub fn is_either_or(&self) -> bool {
        let is_one_of_two = match self.is_offered {
            true => self.choices.len() == 1,
            false => self
                .choices
                .first()
                .is_some_and(|it| it == "2" || it == "n"),
        };
        is_one_of_two && !self.speaks_of_levels
    }

    pub fn is_slot(&self) -> bool {
        self.line.starts_with('{')
    }

    /// A word that the question gave no reason to type.
    pub fn is_a_stray_word(&self) -> bool {
        self.line.starts_with(char::is_alphabetic) && !self.is_offered && !self.is_hardest()
    }

    pub fn is_hardest(&self) -> bool {
        (self.hardest.as_ref()).is_some_and(|it| it.eq_ignore_ascii_case(&self.line))
    }
}

pub fn answers(screen: &Screen, earlier: &[Step], rules: &Rules) -> Vec<Step> {
    let lines: Vec<&str> = screen
        .text
        .lines()
        .map(str::trim)
        .filter(|it| !it.is_empty())
        .collect();
    let lines = &lines[lines.len().saturating_sub(LINES_OF_A_QUESTION)..];
    let question = &lines[lines.len().saturating_sub(2)..];
    let (mut words, mut menu) = (offered_words(screen), menu(lines));
    // With heaps, such lines would be the board.
    if menu.is_empty() && !rules.has_heaps {
        menu = menu_of_numbers(lines);
    }
    // Numbered rules may stand above a question such as `Ready (y/n)?`.
    if words.len() > 1 && screen.question().contains(&words.join("/")) {
        menu.clear();
    }
    let computers: Vec<String> = (text::words(&question.join(" ")).into_iter())
        .filter(|it| names_a_computer(it))
        .collect();
    words.sort_by_key(|key| {
        !computers
            .iter()
            .any(|it| it.starts_with(&key.to_lowercase()))
    });
    // Where each seat has the same menu, one computer is enough.
    let is_same = |it: &&Step| it.prompt.as_ref() == Some(&screen.prompt());
    let is_repeat = earlier
        .iter()
        .filter(is_same)
        .any(|it| it.offers_a_computer);
    let offers_a_computer = menu.iter().any(|(_, line)| names_a_computer(line));
    menu.sort_by_key(|(_, line)| names_a_computer(line) == is_repeat);
    let menu: Vec<String> = menu.into_iter().map(|(key, _)| key).collect();
    // The line above a choice of 1 or 2 may be a greeting that speaks of 21 coins.
    let is_toss_up = |numbers: &[u64]| numbers.len() > 1 && numbers.iter().all(|&it| it <= 2);
    let numbers = Some(numbers_in(screen.question())).filter(|it| is_toss_up(it));
    let numbers = numbers.unwrap_or_else(|| numbers_in(&question.join("\n")));
    let digits: Vec<String> = numbers
        .iter()
        .filter(|&&it| it < 10)
        .map(u64::to_string)
        .collect();
    let is_toss_up = is_toss_up(&numbers);

    let asks_for_level = Level::is_asked_for(screen.question());
    let largest = numbers.iter().max().map(u64::to_string);
    let hardest = hardest(lines).or(largest.clone().filter(|_| asks_for_level));
    let lowered = hardest.as_ref().map(|it| it.to_lowercase());
    let best: Vec<&str> = hardest.iter().chain(&lowered).map(String::as_str).collect();
    let text = lines.join(" ");
    let speaks_of_levels = Level::is_asked_for(&text) || Level::of(&text).is_some();

    let is_used = |slot: &&str| earlier.iter().any(|step| step.line == *slot);
    let slots: &[&str] = match (rules.has_heaps, rules.has_max) {
        (true, _) if is_used(&"{heap-count}") => &["{each-heap}", "{heaps}", "7"],
        (true, _) => &["{heap-count}", "{each-heap}", "{heaps}", "7"],
        (false, true) => &["{coins}", "{max}"],
        (false, false) => &["{coins}"],
    };
    let (used, unused): (Vec<&str>, Vec<&str>) = slots.iter().copied().partition(is_used);
    let offered: Vec<&str> = menu
        .iter()
        .chain(&words)
        .chain(digits.iter().filter(|_| is_toss_up || asks_for_level))
        .map(String::as_str)
        .collect();
    let mut offered_digits = offered.clone();
    offered_digits.retain(|it| it.parse::<u8>().is_ok());
    // A question may shout answers that it knows only in small letters.
    let whispered = Vec::from_iter(words.iter().map(|it| it.to_lowercase()));
    let whispered = Vec::from_iter(whispered.iter().map(String::as_str));
    let in_question: Vec<&str> = digits.iter().map(String::as_str).collect();
    let seats = ["1", "2"].into_iter();
    let seats: Vec<&str> = seats
        .filter(|_| has_word(screen.question(), PLAYERS))
        .collect();
    // A name is tried first, since anything passes for one. But C and JavaScript let a name pass for a number.
    let wants_number = has_word(screen.question(), QUANTITIES)
        || (Screen::new(screen.question()).lines.iter()).any(|it| it.numbers.len() > 1);
    let training = [GAMES_TO_TRAIN].into_iter();
    let training = Vec::from_iter(training.filter(|_| has_word(screen.question(), TRAINING)));
    let speaks_of_starting = asks_who_starts(lines);
    let question = question.join(" ");
    let is_blank_offered = names_a_computer(&question) && has_word(&question, BLANKS);
    let mut all = [
        &best,
        &[""][..usize::from(is_blank_offered)],
        &offered,
        &training,
        &seats,
        &unused[..if wants_number { unused.len() } else { 0 }],
        &[NAME],
        &unused,
        &in_question,
        &used,
        &whispered,
        &["1", "2", "y", "n", "", "yes", TWO_NAMES],
    ]
    .concat();
    // Any name will do, so trying more would only repeat the search that follows.
    if has_word(screen.question(), NAMES) && !wants_number && numbers.len() < 2 {
        let is_a_name = |line: &&str| *line == NAME || (line.is_empty() && is_blank_offered);
        all.retain(|line| is_a_name(line) || best.contains(line) || offered.contains(line));
    }
    let mut seen = Vec::new();
    all.retain(|line| {
        !seen.contains(line) && {
            seen.push(*line);
            true
        }
    });

    let mut steps = Vec::new();
    for &line in &all {
        let mut step = Step {
            hardest: hardest.clone(),
            speaks_of_levels,
            is_offered: offered.contains(&line),
            offers_choices: offered.len() > 1,
            offers_a_computer,
            asks_who_starts: speaks_of_starting && !speaks_of_levels && offered.len() > 1,
            sets_the_training: training.contains(&line),
            ..Step::new(Some(screen.prompt()), line)
        };
        let others: &[&str] = match line {
            "{coins}" if largest.is_none() && !wants_number => &["2", "1"],
            "{coins}" => &Vec::from_iter(largest.as_deref()),
            _ if line.starts_with('{') || line.is_empty() || step.sets_the_training => &[],
            _ if offered_digits.len() > 1 && offered_digits.contains(&line) => &offered_digits,
            _ if offered.len() > 1 => &offered,
            _ if hardest.is_some() && in_question.is_empty() => &best,
            _ if asks_for_level && in_question.is_empty() => &USUAL_LEVELS,
            _ if in_question.len() > 1 && line != NAME => &in_question,
            "1" | "2" => &["1", "2", "3"],
            "y" | "n" => &["y", "n"],
            _ => &["y", "1"],
        };
        step.choices = others
            .iter()
            .filter(|other| **other != line)
            .take(MAX_CHOICES)
            .map(|it| (*it).to_owned())
            .collect();
        step.choices.dedup();
        let range = range(&numbers).filter(|_| line == "{coins}");
        steps.push(step.clone());
        steps.extend(range.map(|range| Step {
            range: Some(range),
            ..step
        }));
    }
    steps
}

fn numbers_in(text: &str) -> Vec<u64> {
    let lines = Screen::new(text).lines.into_iter();
    let numbers = lines.flat_map(|line| line.numbers);
    numbers.filter_map(|it| it.try_into().ok()).collect()
}

fn range(numbers: &[u64]) -> Option<(u64, u64)> {
    match *numbers {
        [.., low, high] if low < high && high >= 8 => Some((low.max(6), high)),
        [.., low] if (21..1000).contains(&low) => Some((low + 1, low + 20)),
        _ => None,
    }
}

/// The words of `(y/n)`, `[S]mart or [D]umb`, `'oui' ou 'non'` and `heads or tails?`.
pub fn offered_words(screen: &Screen) -> Vec<String> {
    const OR: [&str; 7] = ["or", "ou", "oder", "o", "eller", "lub", "или"];
    let lines: Vec<&str> = screen
        .text
        .lines()
        .filter(|it| it.chars().any(char::is_alphabetic))
        .collect();
    let question = lines[lines.len().saturating_sub(2)..]
        .join(" ")
        .replace('|', "/");
    let letters: Vec<char> = question.chars().collect();
    let pieces = letters.chunk_by(|one, next| one.is_alphanumeric() && next.is_alphanumeric());
    let pieces: Vec<String> = pieces
        .map(String::from_iter)
        .filter(|it| !it.trim().is_empty())
        .collect();
    let is_word = |piece: &str| piece.chars().all(char::is_alphabetic);
    let (mut marked, mut joined) = (Vec::new(), Vec::new());
    let mut is_in_brackets = false;
    for three in pieces.windows(3) {
        let [before, middle, after] = [0, 1, 2].map(|at| three[at].as_str());
        is_in_brackets = before == "(" || (is_in_brackets && before != ")");
        match (before, after) {
            _ if middle == "/" && is_word(before) && is_word(after) => {
                marked.extend([before, after])
            }
            ("'", "'") | ("\"", "\"") | ("[", "]") | ("<", ">")
                if is_word(middle) && !OR.contains(&middle) =>
            {
                marked.push(middle)
            }
            // Not the plural of "stick(s)".
            ("(", ")") if is_word(middle) && question.contains(&format!(" ({middle})")) => {
                marked.push(middle)
            }
            ("enter" | "type", _) if names_a_computer(middle) => marked.push(middle),
            // As in `(computer:c, you:p)`.
            (":", "," | ")") if is_in_brackets && middle.len() == 1 && is_word(middle) => {
                marked.push(middle)
            }
            (_, ")") if !is_in_brackets && middle.len() == 1 && is_word(middle) => {
                marked.push(middle)
            }
            _ if OR.contains(&middle) && is_word(before) && is_word(after) => {
                joined.extend([before, after])
            }
            _ => {}
        }
    }
    // As in `(easy, medium, hard)` or `(1player, 2players)`, and in `c for the computer, h for you`.
    let listed = question
        .split(['(', ')', '[', ']', ':', '?'])
        .map(|it| Vec::from_iter(it.split(',').map(str::trim)));
    let is_key =
        |word: &&str| word.contains(char::is_alphabetic) && word.chars().all(char::is_alphanumeric);
    let mut listed = listed.filter(|it| it.len() > 1 && it.iter().all(is_key));
    let letters = question
        .split_whitespace()
        .filter(|it| it.len() == 1 && is_word(it) && !"aI".contains(it));
    let letters: Vec<&str> = letters.collect();
    if marked.is_empty() {
        marked.extend(listed.next_back().into_iter().flatten());
    }
    // As in `Type SOLO (against me) or DUO`.
    let is_shouted = |word: &&str| {
        word.len() > 2 && word.chars().all(char::is_uppercase) && !is_label_or_drawing(word)
    };
    let shouted: Vec<&str> = pieces
        .iter()
        .map(String::as_str)
        .filter(is_shouted)
        .collect();
    if marked.is_empty() && shouted.len() > 1 && question.contains(char::is_lowercase) {
        joined.splice(..0, shouted);
    }
    // As in `in first or in second place`, where "in" is no answer.
    let places = first_and_second(&question).filter(|_| !joined.is_empty());
    if let Some([first, second]) = &places {
        joined.retain(|it| [first, second].contains(&&it.to_lowercase()));
        joined.extend([first.as_str(), second]);
    }
    match letters[..] {
        // As in `Press S to start`.
        [key] if key.chars().all(char::is_uppercase) && key != "A" => joined.insert(0, key),
        [_] => {}
        // As in `s for one player or m for two`, where "player" is no answer.
        [key, ..] if question.contains(&format!(" {key} for ")) => joined = letters,
        _ => joined.extend(letters),
    }
    // In `head/tail (h/t)`, the letters are what is typed.
    let keys = Vec::from_iter(marked.iter().copied().filter(|it| it.len() == 1));
    marked.retain(|word| word.len() == 1 || !keys.iter().any(|key| word.starts_with(key)));
    let mut words: Vec<String> = Vec::new();
    for word in if marked.is_empty() { joined } else { marked } {
        if !words.iter().any(|it| it == word) {
            words.push(word.to_owned());
        }
    }
    words.truncate(MAX_CHOICES);
    words
}
