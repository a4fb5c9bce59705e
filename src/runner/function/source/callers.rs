//! How the rest of a program uses a function.

use super::super::syntax::Term;
use super::super::tokens::{closing, is_name};
use super::{GUARD_LINES, Source};

const BRANCH_LINES: usize = 3;
const RANDOM: [&str; 4] = ["random", "Random", "rand", "randint"];

impl Source {
    /// Where other code than the function's own names it.
    fn uses(&self, name: &str) -> Vec<usize> {
        let own = self.definitions_named(name);
        let is_declared = |at: usize| {
            let before = self.before(at, 1);
            let is_typed = is_name(before) && !matches!(before, "return" | "else" | "await" | "do");
            is_typed && self.word(closing(&self.tokens, at + 1) + 1) == ";"
        };
        let is_use = |at: &usize| !own.iter().any(|it| it.tokens.contains(at)) && !is_declared(*at);
        self.places(name).filter(is_use).collect()
    }

    /// The places before `from` on its line, the nearest first.
    fn back_along_line(&self, from: usize) -> impl Iterator<Item = usize> {
        let line = self.tokens[from].line;
        (0..from)
            .rev()
            .take_while(move |&at| self.tokens[at].line == line)
    }

    pub fn is_used(&self, class: Option<&str>, name: &str) -> bool {
        let is_shared = self.definitions_named(name).len() > 1;
        let is_class_used = class.is_none_or(|it| {
            let is_made = |at: usize| matches!(self.word(at + 1), "(" | "." | "::" | "," | "}");
            self.places(it)
                .any(|at| is_made(at) && self.before(at, 1) != "class")
        });
        !self.uses(name).is_empty() && (!is_shared || is_class_used)
    }

    /// The functions of no class and no parameter that read input, and that nothing calls.
    pub fn uncalled_games(&self) -> impl Iterator<Item = &str> {
        let games = self.definitions.iter().filter(|it| {
            it.class.is_none()
                && self.word(it.tokens.start + 2) == ")"
                && self.uses(&it.name).is_empty()
                && self.reach(None, &it.name).mentions("input")
        });
        games.map(|it| it.name.as_str())
    }

    /// Whether a caller seems to test or mend the function's result.
    pub fn is_guarded(&self, name: &str) -> bool {
        self.uses(name).into_iter().any(|call| {
            let tokens = &self.tokens;
            let line = tokens[call].line;
            let mut before = Vec::from_iter(self.back_along_line(call).map(|at| self.word(at)));
            before.reverse();
            let end = closing(tokens, call + 1);
            let is_tested = |at: usize| {
                let at = match self.word(at + 1) {
                    "[" => closing(tokens, at + 1),
                    "." => at + 2,
                    _ => at,
                };
                let is_compared = matches!(
                    self.word(at + 1),
                    "==" | "===" | "!=" | "!==" | "<" | "<=" | ">" | ">=" | "is"
                );
                // That only chooses between "coin" and "coins".
                let is_for_plural = matches!(self.word(at + 1), "==" | "===" | "!=" | ">")
                    && self.word(at + 2) == "1";
                if is_for_plural {
                    return false;
                }
                is_compared || matches!(self.word(at + 1), "or" | "||" | "?")
            };
            let is_mending =
                |word: &str| matches!(word, "max" | "min" | "if" | "not" | "!" | "while");
            let assigned = before
                .iter()
                .position(|&it| it == "=")
                // In `coins = coins - pick(coins)`, what is tested later is the pile.
                .filter(|&at| !before[at..].contains(&"-"))
                .map_or(&[][..], |at| &before[..at]);
            let is_soon = |at: &usize| tokens[*at].line <= line + GUARD_LINES;
            let is_result = |at: usize| is_name(self.word(at)) && assigned.contains(&self.word(at));
            // As where the human's move is read into the same variable.
            let is_replaced = |at: usize| {
                let mut rest =
                    (at + 1..tokens.len()).take_while(|&it| tokens[it].line == tokens[at].line);
                is_result(at) && self.word(at + 1) == "=" && !rest.any(is_result)
            };
            let mut later =
                (end + 1..tokens.len()).take_while(|at| is_soon(at) && !is_replaced(*at));
            // As in `if (find_win(heaps, &move))`.
            let is_a_condition =
                before.ends_with(&["if", "("]) || before.ends_with(&["if", "(", "!"]);
            is_tested(end)
                || is_a_condition
                || before.iter().any(|it| matches!(*it, "max" | "min"))
                || later.any(|at| {
                    let is_wrapped = (1..=4).any(|back| is_mending(self.before(at, back)))
                        && self.word(at + 2) != "1";
                    is_result(at) && (is_tested(at) || is_wrapped)
                })
        })
    }

    /// Whether the branch beside its call makes a random move, as a game does when no move wins.
    pub fn has_a_fallback(&self, name: &str) -> bool {
        let is_near = |one: usize, other: usize| {
            self.tokens[one].line.abs_diff(self.tokens[other].line) <= BRANCH_LINES
        };
        let is_random = |at: usize| {
            let (word, reach) = (self.word(at), self.reach(None, self.word(at)));
            word != name && RANDOM.iter().any(|it| *it == word || reach.mentions(it))
        };
        self.uses(name).into_iter().any(|call| {
            self.places("else")
                .filter(|&at| is_near(at, call))
                .any(|fork| {
                    let beside = if fork < call {
                        0..fork
                    } else {
                        fork..self.tokens.len()
                    };
                    beside.filter(|&at| is_near(at, fork)).any(is_random)
                })
        })
    }

    /// Whether its result goes to a variable that has just been given another function's.
    pub fn follows_another(&self, name: &str) -> bool {
        let assigned = |call: usize| {
            let sign = self.back_along_line(call).find(|&at| self.word(at) == "=");
            sign.map(|at| self.before(at, 1))
        };
        self.uses(name).into_iter().any(|call| {
            let is_near =
                |at: &usize| self.tokens[*at].line + GUARD_LINES >= self.tokens[call].line;
            let is_other = |at: &usize| {
                self.word(*at) != name && !self.definitions_of(None, self.word(*at)).is_empty()
            };
            let mut others = (0..call).rev().take_while(is_near).filter(is_other);
            assigned(call).is_some() && others.any(|at| assigned(at) == assigned(call))
        })
    }

    /// What each caller passes as that argument, where it is a constant.
    pub fn passed(&self, function: &str, place: usize) -> Vec<Option<Term>> {
        let argument = |call: usize| {
            let end = closing(&self.tokens, call + 1);
            let (mut at, mut commas) = (call + 2, 0);
            while at < end && commas < place {
                commas += usize::from(self.word(at) == ",");
                at = closing(&self.tokens, at) + 1;
            }
            // Past a keyword, as in `epsilon=False`.
            let start = at + if self.word(at + 1) == "=" { 2 } else { 0 };
            (at < end).then(|| self.constant_at(start))
        };
        let is_call = |&at: &usize| {
            let is_header = self.definitions.iter().any(|it| it.tokens.start == at);
            self.word(at + 1) == "(" && !is_header && self.before(at, 1) != "class"
        };
        self.uses(function)
            .into_iter()
            .filter(is_call)
            .filter_map(argument)
            .collect()
    }
}
