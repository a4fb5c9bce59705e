//! What names suggest. Play decides wherever it can; names only order the guesses, and vouch for
//! a function that shows no skill.

use crate::referee::{Level, names_a_computer};
use crate::text::{has_word as has, words};

const CHOOSING: &str = "choose* choice pick* best strateg* estrateg* optimal* smart expert escolh* elig* eleg* chois* choix scegl* waehl* wähl* decide* reply answer";
const MOVING: &str = "move* turn play player take jog* jug* coup joue* zug mossa hod tour action";
const OTHER_WORK: &str = "human* user* usuario* person input* ask* read* valid* legal* check* print* show* display* affich* msg message* test* update* apply undo is has can max* min limit* clamp* won wins winner score* possib* available";
const ADVICE: &str = "hint* advice advis* suggest* tip tipp conseil* dica pista";
const STRATEGY: &str = "xor nimsum minimax minmax negamax smart optimal perfect expert hard grundy";
const LEARNING: &str = "train* learn* qlearn* reward*";
const LIMIT: &str = "m k max* most limit* lim cap bound";
const LENGTH: &str = "n len* size count num* rows";
const POSITION: &str = "n coins* pile* heap* rows board state position sticks stones marbles matches tokens tiles pebbles rocks total remaining left pieces";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Suggests {
    OtherWork,
    Nothing,
    AMove,
    TheComputersMove,
}

/// `name` includes the class.
pub fn suggests(name: &str) -> Suggests {
    if has(name, OTHER_WORK) {
        Suggests::OtherWork
    } else if names_a_computer(name) || has(name, CHOOSING) {
        Suggests::TheComputersMove
    } else if has(name, MOVING) {
        Suggests::AMove
    } else {
        Suggests::Nothing
    }
}

pub fn is_weak_level(name: &str) -> bool {
    Level::of(name).is_some_and(|it| it < Level::Strong)
}

pub fn is_advice(name: &str) -> bool {
    has(name, ADVICE)
}

pub fn is_strategy(word: &str) -> bool {
    matches!(word, "^" | "^=") || has(word, STRATEGY) || words(word).concat().contains("nimsum")
}

pub fn reads_input(word: &str) -> bool {
    [
        "input", "cin", "scanf", "getchar", "nextLine", "readLine", "prompt", "question",
    ]
    .contains(&word)
}

pub fn is_learning(word: &str) -> bool {
    has(word, LEARNING)
}

pub fn is_limit(name: &str) -> bool {
    has(name, LIMIT)
}

pub fn is_length(name: &str) -> bool {
    has(name, LENGTH)
}

pub fn is_position(name: &str) -> bool {
    has(name, POSITION) && !is_limit(name)
}

/// What `pile1` and `pile2`, `heapA` and `heapB`, or `a` and `b` have in common.
pub fn stem(name: &str) -> String {
    let mut words = words(name);
    words.retain(|it| it.len() > 1 && !matches!(it.as_str(), "one" | "two" | "three" | "four"));
    words.concat()
}
