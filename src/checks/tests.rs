use super::formula::{Fault, Formula, Subject};
use crate::assignment::{Group, Item};
use crate::explain::Explainer;
use crate::files::builtin::templates_with;
use crate::questions::Status::{self, PartlyRight, Right, Unclear, Wrong};
use crate::random::Random;
use crate::render::Sources;
use crate::solve::Solver;
use crate::text::toml_file;

fn item(table: &str) -> anyhow::Result<Item> {
    let mut group: Group = toml_file::parse("test", &format!("prompt = 'Well?'\n{table}"))?;
    group.validate()?;
    group.fill_in_values(&mut Explainer::new(&templates_with(Sources::new())))?;
    let item = Item::of(&group, None);
    item.validate()?;
    Ok(item)
}

#[track_caller]
fn assert_marks(table: &str, cases: &[(&str, Status, &str)]) {
    let (item, templates) = (item(table).unwrap(), templates_with(Sources::new()));
    let explainer = &mut Explainer::new(&templates);
    let key = item
        .check
        .as_ref()
        .unwrap()
        .judge()
        .key(&mut explainer.solver)
        .unwrap();
    for &(answer, status, words) in cases
        .iter()
        .chain(&[(key.as_str(), Right, ""), ("", Unclear, "")])
    {
        let marked = item.mark_in_practice(answer, explainer).unwrap();
        let feedback = marked.feedback.text(&templates).unwrap().replace('\n', " ");
        assert!(
            marked.status == status && feedback.contains(words),
            "{answer:?}: {:?}, {feedback}",
            marked.status
        );
    }
    let worded = item.word(explainer).unwrap();
    assert!(worded.answer.text(&templates).unwrap().len() > 1);
}

fn names(names: &str) -> Vec<String> {
    names.split(' ').map(String::from).collect()
}

fn holds(formula: &Formula, numbers: &[u64]) -> bool {
    formula
        .holds(&mut Subject {
            numbers,
            game: None,
            solver: &mut Solver::default(),
        })
        .unwrap()
}

#[test]
fn a_rule_about_one_number_is_read_as_it_is_meant() {
    type Meaning = fn(u64) -> bool;
    let meanings: [(Meaning, &str); 9] = [
        (
            |n| n % 4 == 0,
            "multiples of 4|n is a multiple of four|N % 4 == 0|n is divisible by 4.|4k|The multiples of 4 lose|n loses when n mod 4 is 0",
        ),
        (
            |n| n % 4 == 1,
            "n = 4k+1|4k + 1|n = 1 mod 4|n ≡ 1 (mod 4)|(n - 1) mod 4 = 0|one more than a multiple of 4|n is 3 less than a multiple of 4|\
             n - 1 is a multiple of 4|remainder 1 when divided by 4|n leaves a remainder of 1 when divided by 4|\
             the remainder when n is divided by 4 is 1|n divided by 4 has remainder 1|piles that are 1 more than a multiple of 4",
        ),
        (
            |n| n % 2 == 1,
            "odd|odd numbers|n isn't even|not even|n is not a multiple of 2|n mod 2 != 0",
        ),
        (
            |n| [0, 2].contains(&(n % 7)),
            "n mod 7 = 0 or 2|n mod 7 is 0 or n mod 7 is 2|n = 7k or n = 7k + 2|remainder 0 or 2 when divided by 7",
        ),
        (
            |n| (n + 1).is_power_of_two(),
            "n + 1 is a power of 2|1 less than a power of two|n = 2^k - 1",
        ),
        (
            |n| [1, 2, 3, 5, 8, 13, 21, 34, 55].contains(&n),
            "Fibonacci numbers|n is a fibonacci number",
        ),
        (
            |n| n % 2 == 1 && n % 3 != 0,
            "n is odd and not a multiple of 3|odd but not divisible by 3",
        ),
        (
            |n| n > 2 && n <= 9,
            "2 < n <= 9|n is more than 2 and at most 9",
        ),
        (
            |n| n == 1 || n % 3 == 0,
            "n = 1 or n mod 3 = 0|n is 1 or a multiple of 3",
        ),
    ];
    for (meaning, texts) in meanings {
        for text in texts.split('|') {
            let formula = Formula::read(text, &names("n"))
                .unwrap_or_else(|fault| panic!("{text}: {fault:?}"));
            assert!(
                (1..60).all(|n| holds(&formula, &[n]) == meaning(n)),
                "{text}: {formula:?}"
            );
        }
    }
}

#[test]
fn a_rule_about_two_numbers_is_read_as_it_is_meant() {
    type Meaning = fn(u64, u64) -> bool;
    let meanings: [(Meaning, &str); 5] = [
        (
            |a, b| a == b,
            "a = b|the heaps are equal|a and b are the same|a xor b = 0|a^b == 0|the nim-sum is 0|a is equal to b",
        ),
        (
            |a, b| a == b + 1,
            "a = b + 1|a is one more than b|a - b = 1|b is 1 less than a",
        ),
        (
            |a, b| a % 2 == 0 && b % 2 == 0,
            "both are even|a and b are both even|a is even and b is even",
        ),
        (|a, b| a == 2 * b, "a = 2b|a is twice b|b = a / 2"),
        (
            |a, b| a % 3 == b % 3,
            "a mod 3 = b mod 3|abs(a - b) is a multiple of 3",
        ),
    ];
    for (meaning, texts) in meanings {
        for text in texts.split('|') {
            let formula = Formula::read(text, &names("a b"))
                .unwrap_or_else(|fault| panic!("{text}: {fault:?}"));
            assert!(
                (0..144)
                    .all(|at| holds(&formula, &[at / 12, at % 12]) == meaning(at / 12, at % 12)),
                "{text}: {formula:?}"
            );
        }
    }
}

#[test]
fn what_could_mean_two_things_is_refused() {
    for (text, fault) in [
        ("n - 1 mod 4 = 0", Fault::NeedsBrackets),
        ("n mod 3 + 1 = 2", Fault::NeedsBrackets),
        ("every fourth pile", Fault::UnknownWord("fourth".into())),
        ("1, 5, 9", Fault::NoFormula),
        ("n = 1.5", Fault::NoFormula),
        ("n < 4k", Fault::NoFormula),
        ("not wins", Fault::AsksTheSolver),
        (&"(".repeat(5000), Fault::NoFormula),
    ] {
        assert_eq!(
            Formula::read(text, &names("n")).unwrap_err(),
            fault,
            "{text}"
        );
    }
    assert_eq!(
        Formula::read("odd", &names("a b")).unwrap_err(),
        Fault::NeedsSubject
    );
}

#[test]
fn no_string_of_words_panics_or_hangs() {
    let words = "a b k 0 2 9999999999999999999 ( ) , = < + - * / // mod ^ xor is not and or both equal odd remainder min abs twice total square \
                 fibonacci multiples~of powers~of more~than";
    let (words, mut random, mut read) = (
        Vec::from_iter(words.split_whitespace()),
        Random::new(1, "formulas"),
        0,
    );
    for _ in 0..20_000 {
        let text = crate::text::join(
            (0..random.between(1, 7)).map(|_| words[random.index(words.len())]),
            " ",
        );
        if let Ok(formula) = Formula::read(&text.replace('~', " "), &names("a b")) {
            holds(&formula, &[random.between(0, 9), u64::MAX]);
            read += 1;
        }
    }
    assert!(read > 500, "{read}");
}

#[test]
fn a_number_or_a_list_has_a_reason_for_each_likely_slip() {
    assert_marks(
        "kind = 'number'\nanswer = '{nim-sum 1100 600}'\nwrong = [{ answer = '{calc 1100 + 600}', why = 'You carried.' }]",
        &[
            ("1,556", Right, ""),
            ("it is 1556", Right, ""),
            ("1700", Wrong, "You carried."),
            ("7", Wrong, "again"),
            ("1556 or 7", Unclear, "one whole number"),
        ],
    );
    let losing = "kind = 'list'\nanswer = '{losing takeaway max=3 misere from=1 to=15}'";
    assert_marks(
        losing,
        &[
            ("13 9 5 and 1", Right, ""),
            ("1, 5", Wrong, "more to find"),
            ("1, 5, 8, 13", Wrong, "8 does not belong"),
            ("1 - 13", Unclear, "commas"),
        ],
    );
    assert_marks(
        "kind = 'list'\nanswer = '{losing takeaway max=2 step=1 misere from=1 to=10}'",
        &[
            ("1, 4 to 5, 9 to 10", Right, ""),
            ("5 to 1", Unclear, ""),
            ("1 to 99999999", Unclear, ""),
        ],
    );
    assert_marks(
        &format!("{losing}\nin-order = true"),
        &[("1 5 13 9", Wrong, "The first 2 are right")],
    );
}

#[test]
fn a_choice_is_settled_by_a_value_or_by_trying_each_claim() {
    assert_marks(
        "kind = 'choice'\nanswer = '{winner nim 1 2 3}'\noptions = [{ text = 'First', why = 'No.' }, { text = 'The other', is = 'second', why = 'Yes.' }]",
        &[
            ("b", Right, "Yes."),
            ("first", Wrong, "No."),
            ("A or B", Unclear, "A and B"),
        ],
    );
    assert_marks(
        "kind = 'choice'\ngame = 'nim'\nnames = ['a', 'b']\nrange = [0, 6]\n\
         options = [{ text = 'Even', when = 'loses = (total is even)', why = 'No.' }, { text = 'Equal', when = 'loses = (a = b)', why = 'Yes.' }]",
        &[("B", Right, ""), ("A", Wrong, "")],
    );
}

#[test]
fn a_proof_is_ordered_faulted_or_marked_by_its_writer() {
    assert_marks(
        "kind = 'faulty-line'\nlines = [{ text = 'x', why = 'Given.' }, { text = 'y', why = 'Too hasty.', faulty = true }]",
        &[
            ("line 2", Right, "Too hasty."),
            ("1", Wrong, "That line is sound. Given."),
            ("3", Unclear, "1 and 2"),
        ],
    );
    assert_marks(
        "kind = 'proof'\nchecklist = ['One.', 'Two.']",
        &[
            (
                "I copy each move that they make.\n[2]",
                PartlyRight,
                "1 of 2",
            ),
            ("Obvious.\n[1 2]", Unclear, "Write your answer first"),
        ],
    );
    let order = "kind = 'order'\nsteps = [{ text = 'x' }, { text = 'y', after = [] }, { text = 'z', after = [1, 2], why = 'It needs both.' }]";
    let key = item(order)
        .unwrap()
        .check
        .unwrap()
        .judge()
        .key(&mut Solver::default())
        .unwrap();
    let [x, y, z] = [0, 2, 4].map(|at| &key[at..=at]);
    assert_marks(
        order,
        &[
            (&format!("{y}{x}{z}"), Right, ""),
            (&format!("{x}, {z}, {y}"), Wrong, "It needs both."),
            ("A B C", Wrong, "too soon"),
            ("A A B", Unclear, "once"),
        ],
    );
}

#[test]
fn a_counterexample_is_judged_wherever_it_lies() {
    assert_marks(
        "kind = 'counterexample'\ngame = 'nim'\nnames = ['a', 'b', 'c']\nrange = [1, 7]\n\
         needs = [{ that = 'a + b = c', else = 'They must add up.' }, { that = 'wins', else = 'It fits the guess.' }]",
        &[
            (
                "heaps of 1000, 3000 and 4000",
                Right,
                "The player to move wins",
            ),
            ("c=4, a=1, b=3", Right, ""),
            (
                "1 2 3",
                Wrong,
                "It fits the guess. The player to move loses",
            ),
            ("1 2 4", Wrong, "They must add up."),
            ("1 3", Unclear, "3 numbers"),
            ("1 -3 4", Unclear, ""),
        ],
    );
}

#[test]
fn numbers_that_are_no_position_are_told_so() {
    assert_marks(
        "kind = 'counterexample'\ngame = 'fibonacci'\nnames = ['n', 'limit']\nrange = [1, 9]\n\
         needs = [{ that = 'wins', else = 'It is lost.' }]",
        &[(
            "7, 0",
            Unclear,
            "No position of this game has n = 7 and limit = 0.",
        )],
    );
}

#[test]
fn a_guess_is_shown_the_smallest_position_on_which_it_fails() {
    let rule = "kind = 'rule'\ngame = 'takeaway max=3'\nnames = ['n']\nrange = [1, 60]";
    assert_marks(
        &format!("{rule}\nanswer = 'n mod 4 = 0'"),
        &[
            ("multiples of 4", Right, "all 60 positions"),
            (
                "even",
                Wrong,
                "fails at n = 2. Your rule says that the player to move loses, but that is not so. The player to move wins: they can take 2",
            ),
            ("n = 4 or 8", Wrong, "fails at n = 12"),
            ("n mod 4", Unclear, "Write a rule"),
            ("loses", Unclear, "not with who wins"),
        ],
    );
    assert_marks(
        &format!("{rule}\nsays = 'value'\nanswer = 'n mod 4'"),
        &[(
            "n mod 5",
            Wrong,
            "n = 4. Your formula gives 4, but the value is 0",
        )],
    );
}

#[test]
fn a_question_with_no_true_answer_is_refused() {
    let about = "game = 'nim'\nnames = ['a', 'b']\nrange = [1, 9]";
    for (table, cause) in [
        ("kind = 'number'\nanswer = '13'", "let the solver compute"),
        (
            "kind = 'number'\nanswer = '{nimsum 1 2}'",
            "did you mean `nim-sum`",
        ),
        (
            "kind = 'number'\nanswer = '{outcome nim 1}'",
            "must be one number",
        ),
        (
            "kind = 'number'\nanswer = '{calc 3}'\nwrong = [{ answer = '3', why = '' }]",
            "is the right answer",
        ),
        (
            "kind = 'number'\nanswer = '{calc 3}'\nsteps = [{ text = 'x' }]",
            "takes no `steps`",
        ),
        (
            &format!("kind = 'rule'\n{about}\nanswer = 'total is even'"),
            "fails at `nim 1 3`",
        ),
        (
            &format!(
                "kind = 'rule'\n{}\nanswer = 'a = b'",
                about.replace('9', "999")
            ),
            "at most 20000",
        ),
        (
            &format!(
                "kind = 'counterexample'\n{about}\nneeds = [{{ that = 'a = b and wins', else = '' }}]"
            ),
            "no position in the `range`",
        ),
        (
            &format!("kind = 'counterexample'\n{about}\nneeds = [{{ that = 'z = 1', else = '' }}]"),
            "`z` is not one of the `names`",
        ),
        (
            "kind = 'choice'\noptions = [{ text = 'x', when = '1 = 1', why = '' }, { text = 'y', when = '2 = 2', why = '' }]",
            "and 2 are",
        ),
        (
            "kind = 'order'\nsteps = [{ text = 'x', after = [2] }, { text = 'y' }, { text = 'z' }]",
            "only the steps above it",
        ),
    ] {
        let refusal = format!("{:#}", item(table).unwrap_err());
        assert!(refusal.contains(cause), "{table}: {refusal}");
    }
}
