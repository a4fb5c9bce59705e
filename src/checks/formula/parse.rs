//! The grammar of formulas. What could be read in two ways is refused.

use super::Formula::{self, Free, IsFibonacci, Name, Not, Number, Solved, Two};
use super::Operator::{self, *};
use super::tokens::Token::{self, Word};
use super::{Fact, Fault};

type Parsed = Result<Formula, Fault>;

/// Words that say something of a subject, which may have been left out.
const PREDICATES: [&str; 12] = [
    "is",
    "is-not",
    "odd",
    "even",
    "multiple",
    "power-of",
    "fibonacci",
    "square",
    "less",
    "more",
    "at-most",
    "at-least",
];

pub fn parse(mut tokens: Vec<Token>, names: usize) -> Parsed {
    tokens.reverse();
    let mut parser = Parser {
        rest: tokens,
        names,
        subject: (names == 1).then_some(Name(0)),
        has_bare_mod: false,
    };
    let formula = parser.either()?;
    let is_loose = has_free(&formula) && !formula.is_condition();
    match parser.rest.is_empty() && !is_loose {
        true => Ok(formula),
        false => Err(Fault::NoFormula),
    }
}

fn two(operator: Operator, left: Formula, right: Formula) -> Parsed {
    let is_suited = match operator {
        And | Or => left.is_condition() && right.is_condition(),
        Equal => left.is_condition() == right.is_condition(),
        _ => !left.is_condition() && !right.is_condition(),
    };
    let misplaces_free = matches!(operator, Less | Equal) && (has_free(&left) || has_free(&right));
    match is_suited && !misplaces_free {
        true => Ok(Two(operator, left.into(), right.into())),
        false => Err(Fault::NoFormula),
    }
}

/// One part or more, with the operator between each two.
fn joined(operator: Operator, mut parts: impl Iterator<Item = Parsed>) -> Parsed {
    let first = parts.next().ok_or(Fault::NoFormula)??;
    parts.try_fold(first, |whole, next| two(operator, whole, next?))
}

fn not(condition: Formula) -> Parsed {
    Some(condition)
        .filter(Formula::is_condition)
        .map(|it| Not(it.into()))
        .ok_or(Fault::NoFormula)
}

fn has_free(formula: &Formula) -> bool {
    !formula.is_condition() && formula.has(&|part| matches!(part, Free))
}

fn equal(left: Formula, right: Formula) -> Parsed {
    match (has_free(&left), has_free(&right), right) {
        (false, true, right) => two(OfTheForm, left, right),
        (true, false, right) => two(OfTheForm, right, left),
        // "n = 1 mod 4" is a congruence.
        (.., Two(Mod, remainder, divisor)) if matches!(*remainder, Number(_)) => {
            let [left, right] = [left, *remainder].map(|it| two(Mod, it, (*divisor).clone()));
            two(Equal, left?, right?)
        }
        (.., right) => two(Equal, left, right),
    }
}

struct Parser {
    /// The next is the last.
    rest: Vec<Token>,
    names: usize,
    /// What "and not even" would be about.
    subject: Option<Formula>,
    /// Whether the last product read had a `mod` outside any bracket.
    has_bare_mod: bool,
}

impl Parser {
    fn ahead(&self, by: usize) -> Option<Token> {
        self.rest.iter().rev().nth(by).copied()
    }

    fn is_at(&self, words: &[&str]) -> bool {
        matches!(self.ahead(0), Some(Word(word)) if words.contains(&word))
    }

    fn eat(&mut self, word: &'static str) -> bool {
        self.rest.pop_if(|next| *next == Word(word)).is_some()
    }

    fn expect(&mut self, word: &'static str) -> Result<(), Fault> {
        self.eat(word).then_some(()).ok_or(Fault::NoFormula)
    }

    fn chain(
        &mut self,
        joints: &[(&'static str, Operator)],
        part: fn(&mut Self) -> Parsed,
    ) -> Parsed {
        let mut whole = part(self)?;
        while let Some(&(_, operator)) = joints.iter().find(|(word, _)| self.eat(word)) {
            whole = two(operator, whole, part(self)?)?;
        }
        Ok(whole)
    }

    fn of_all_names(&self, operator: Operator) -> Parsed {
        joined(operator, (0..self.names).map(Name).map(Ok))
    }

    fn either(&mut self) -> Parsed {
        self.chain(&[("or", Or)], |parser| {
            parser.chain(&[("and", And)], Self::statement)
        })
    }

    fn statement(&mut self) -> Parsed {
        if self.eat("not") {
            return not(self.statement()?);
        }
        let names_both = [Token::Name(0), Word("and"), Token::Name(1), Word("is")];
        if self.names == 2 && (0..4).all(|at| self.ahead(at) == Some(names_both[at])) {
            self.rest.truncate(self.rest.len() - 3);
            return self.about_each();
        }
        let is_about_each = |at| matches!(self.ahead(at), Some(Word("each" | "equal")));
        if is_about_each(0) || (self.is_at(&["is", "is-not"]) && self.names > 1 && is_about_each(1))
        {
            return self.about_each();
        }
        let states_remainder = self.is_at(&["remainder"])
            && matches!(self.ahead(1), Some(Token::Number(_) | Word("is")));
        let is_offset = matches!(
            [0, 1, 2].map(|at| self.ahead(at)),
            [Some(Token::Number(_)), Some(Word("more" | "less")), Some(Word(next))] if PREDICATES.contains(&next)
        );
        if self.is_at(&PREDICATES) || states_remainder || is_offset {
            return self.predicate(self.subject.clone().ok_or(Fault::NeedsSubject)?);
        }
        let left = self.xor()?;
        if self.is_at(&PREDICATES) {
            self.subject = Some(left.clone()).filter(|it| !matches!(it, Number(_)));
            self.predicate(left)
        } else if has_free(&left) && !self.is_at(&[")"]) {
            equal(self.subject.clone().ok_or(Fault::NeedsSubject)?, left)
        } else {
            Ok(left)
        }
    }

    /// "Both are even", "the heaps are equal".
    fn about_each(&mut self) -> Parsed {
        let is_denied = self.eat("is-not");
        while self.eat("each") || self.eat("is") {}
        let (rest, mut whole) = (self.rest.clone(), equal(Name(0), Name(0))?);
        for index in 0..self.names {
            self.rest.clone_from(&rest);
            let one = match self.eat("equal") {
                true => equal(Name(0), Name(index)),
                false => self.predicate(Name(index)),
            };
            whole = two(And, whole, one?)?;
        }
        match (self.names, is_denied) {
            (0, _) => Err(Fault::NoFormula),
            (_, true) => not(whole),
            _ => Ok(whole),
        }
    }

    fn predicate(&mut self, subject: Formula) -> Parsed {
        let leaves =
            |subject, divisor, remainder| equal(two(Mod, subject, divisor)?, Number(remainder));
        let next = self.rest.pop();
        match next {
            Some(Word("is")) => self.predicate(subject),
            Some(Word("not" | "is-not")) => not(self.predicate(subject)?),
            Some(Word("odd")) => leaves(subject, Number(2), 1),
            Some(Word("even")) => leaves(subject, Number(2), 0),
            Some(Word("multiple")) => leaves(subject, self.sum()?, 0),
            Some(Word("power-of")) => equal(subject, two(Power, self.atom()?, Free)?),
            Some(Word("square")) => equal(subject, two(Times, Free, Free)?),
            Some(Word("fibonacci")) if !subject.is_condition() => Ok(IsFibonacci(subject.into())),
            Some(Word("remainder")) if !matches!(self.ahead(0), Some(Token::Name(_))) => {
                self.remainder(subject)
            }
            Some(Word(relation @ ("less" | "more" | "at-most" | "at-least"))) => {
                let other = self.xor()?;
                let (one, two_) = (subject, other.clone());
                let first = match relation {
                    "less" => two(Less, one, two_),
                    "more" => two(Less, two_, one),
                    "at-most" => not(two(Less, two_, one)?),
                    _ => not(two(Less, one, two_)?),
                };
                self.and_so_on(first?, other)
            }
            _ => {
                self.rest.extend(next);
                let other = self.xor()?;
                for (word, operator) in [("more", Minus), ("less", Plus)] {
                    if matches!(other, Number(_)) && self.eat(word) {
                        return self.predicate(two(operator, subject, other)?);
                    }
                }
                let others = self.more_numbers(other.clone());
                let first = any_of(&subject, others)?;
                self.and_so_on(first, other)
            }
        }
    }

    /// "a = b = c", "2 < n < 9".
    fn and_so_on(&mut self, first: Formula, last: Formula) -> Parsed {
        match self.is_at(&["is", "less", "more", "at-most", "at-least"]) {
            true => two(And, first, self.predicate(last)?),
            false => Ok(first),
        }
    }

    /// "0, 2 or 5", where a number does not begin a statement of its own.
    fn more_numbers(&mut self, first: Formula) -> Vec<Formula> {
        let mut all = vec![first];
        while let [
            Some(Word("or" | ",")),
            Some(Token::Number(number)),
            None | Some(Word("or" | "," | "and" | ")" | "over" | "mod")),
        ] = [0, 1, 2].map(|at| self.ahead(at))
        {
            self.rest.truncate(self.rest.len() - 2);
            all.push(Number(number.into()));
        }
        all
    }

    /// "… remainder 1 when divided by 4", or "n divided by 4 has remainder 1".
    fn remainder(&mut self, subject: Formula) -> Parsed {
        self.eat("is");
        let first = self.atom()?;
        let remainders = self.more_numbers(first);
        let divided = match (self.eat("over") || self.eat("mod"), subject) {
            (true, subject) => two(Mod, subject, self.sum()?)?,
            (false, Two(Over, subject, divisor)) => Two(Mod, subject, divisor),
            _ => return Err(Fault::NoFormula),
        };
        any_of(&divided, remainders)
    }

    fn xor(&mut self) -> Parsed {
        self.chain(&[("xor", Xor)], Self::sum)
    }

    fn sum(&mut self) -> Parsed {
        let mut whole = self.product()?;
        while let Some((_, operator)) = [("plus", Plus), ("minus", Minus)]
            .into_iter()
            .find(|(word, _)| self.eat(word))
        {
            let had_bare_mod = self.has_bare_mod;
            whole = two(operator, whole, self.product()?)?;
            // "n - 1 mod 4" is meant both ways.
            if had_bare_mod || self.has_bare_mod {
                return Err(Fault::NeedsBrackets);
            }
        }
        Ok(whole)
    }

    fn product(&mut self) -> Parsed {
        let (mut whole, mut has_mod) = (self.power()?, false);
        loop {
            let is_implied = matches!(
                self.ahead(0),
                Some(Token::Name(_) | Token::Free | Word("("))
            ) && matches!(whole, Number(_) | Free);
            let joints = [
                ("times", Times),
                ("over", Over),
                ("floor", Floor),
                ("mod", Mod),
            ];
            let joint = joints.into_iter().find(|(word, _)| self.eat(word));
            let Some(operator) = joint.map(|it| it.1).or(is_implied.then_some(Times)) else {
                self.has_bare_mod = has_mod;
                return Ok(whole);
            };
            has_mod |= operator == Mod;
            whole = two(operator, whole, self.power()?)?;
        }
    }

    fn power(&mut self) -> Parsed {
        let base = self.atom()?;
        match self.eat("power") {
            true => two(Power, base, self.power()?),
            false => Ok(base),
        }
    }

    fn atom(&mut self) -> Parsed {
        match self.rest.pop().ok_or(Fault::NoFormula)? {
            Token::Number(number) => Ok(Number(number.into())),
            Token::Name(index) => Ok(Name(index)),
            Token::Free => Ok(Free),
            Word("(") => {
                let inner = self.either()?;
                self.expect(")").map(|()| inner)
            }
            Word("twice") => two(Times, Number(2), self.atom()?),
            Word("nim-sum") => self.of_all_names(Xor),
            Word("total") => self.of_all_names(Plus),
            Word("remainder") => {
                let divided = self.atom()?;
                self.eat("is");
                self.expect("over")?;
                two(Mod, divided, self.atom()?)
            }
            Word("min") => joined(Min, self.arguments()?.into_iter().map(Ok)),
            Word("max") => joined(Max, self.arguments()?.into_iter().map(Ok)),
            Word("abs") => {
                let inner = self.atom()?;
                two(Max, inner.clone(), two(Minus, Number(0), inner)?)
            }
            Word("loses") => Ok(Solved(Fact::Loses, self.arguments()?)),
            Word("wins") => not(Solved(Fact::Loses, self.arguments()?)),
            Word("value") => Ok(Solved(Fact::Value, self.arguments()?)),
            Word("moves") => Ok(Solved(Fact::Moves, self.arguments()?)),
            Word(_) => Err(Fault::NoFormula),
        }
    }

    /// With no brackets, the position's own numbers.
    fn arguments(&mut self) -> Result<Vec<Formula>, Fault> {
        if !self.eat("(") {
            return Ok((0..self.names).map(Name).collect());
        }
        let mut all = vec![self.xor()?];
        while self.eat(",") {
            all.push(self.xor()?);
        }
        self.expect(")").map(|()| all)
    }
}

fn any_of(subject: &Formula, others: Vec<Formula>) -> Parsed {
    let is_equal = |other| equal(subject.clone(), other);
    joined(Or, others.into_iter().map(is_equal))
}
