//! Games on several heaps, where a move has two parts to get wrong.

use serde_json::Value;

use super::grade_in;

const TWO_HEAPS: &str = "
heaps = [3, 9]
while any(heaps):
    print('Heaps:', *heaps)
    heap, take = int(input('Heap? ')) - 1, int(input('How many? '))
    if not (CHECK):
        print('No')
        continue
    heaps[heap] -= take
    print('Heaps:', *heaps)
    heap, take = heaps.index(max(heaps)), max(heaps) - min(heaps) or 1
    if any(heaps):
        print('I take', take, 'from heap', heap + 1)
        heaps[heap] -= take
";

#[test]
fn a_move_is_tried_against_the_smallest_heap_and_further_before_the_first() {
    let tried = |check| {
        let program = TWO_HEAPS.replace("CHECK", check);
        grade_in("nim", &[("game.py", &program)], &[])["dialogue"]["tried"].clone()
    };
    assert!(tried("heap in (0, 1) and 1 <= take <= heaps[heap]").is_null());
    assert_eq!(
        tried("heap in (0, 1) and 1 <= take <= max(heaps) * (heaps[heap] > 0)"),
        "over-the-coins"
    );
    assert_eq!(
        tried("heap in (-2, 0, 1) and 1 <= take <= heaps[heap]"),
        "heap-before-the-first"
    );
}

#[test]
fn a_learner_on_heaps_is_not_given_full_marks_for_a_sample() {
    let game = TWO_HEAPS.replace("CHECK", "heap in (0, 1) and 1 <= take <= heaps[heap]");
    let program = format!("trained, reward = True, 1{game}");
    let report = grade_in("nim", &[("game.py", &program)], &[]);
    assert_eq!(report["unclear"]["reason"], "unproven-learner", "{report}");
}

const ASKED_APART: &str = "
def ask():
    heap = int(input('From which row do you want to take stars? ')) - 1
    while heap not in (0, 1, 2) or not heaps[heap]:
        heap = int(input('Not there. Again: ')) - 1
    take = int(input(f'How many stars do you want to take from row {heap + 1}? '))
    while not 1 <= take <= heaps[heap]:
        take = int(input('Not so. Once more: '))
    heaps[heap] -= take

heaps = [3, 4, 5]
while any(heaps):
    print('Rows:', *heaps)
    ask()
    print('Rows:', *heaps)
    total = heaps[0] ^ heaps[1] ^ heaps[2]
    wins = [(at, size - (size ^ total)) for at, size in enumerate(heaps) if size ^ total < size]
    if any(heaps):
        heap, take = (wins or [(heaps.index(max(heaps)), 1)])[0]
        print('I take', take, 'from row', heap + 1)
        heaps[heap] -= take
";

fn problem_after(edits: &[(&str, &str)]) -> Value {
    let edit = |program: String, (old, new): &(&str, &str)| {
        assert!(program.contains(old), "{old}");
        program.replace(old, new)
    };
    let program = edits.iter().fold(ASKED_APART.to_owned(), edit);
    let report = grade_in("nim", &[("game.py", &program)], &[]);
    assert_eq!(
        report["score"],
        if edits.is_empty() { 100 } else { 99 },
        "{report}"
    );
    report["dialogue"]["problem"].clone()
}

#[test]
fn a_retry_in_other_words_is_tried_too() {
    assert!(problem_after(&[]).is_null());
    assert_eq!(
        problem_after(&[("while not 1 <=", "if not 1 <=")]),
        "accepts-illegal"
    );
}

#[test]
fn a_refused_take_that_is_played_after_the_retry_is_found() {
    let recursion = [
        ("while not 1 <=", "if not 1 <="),
        ("take = int(input('Not so. Once more: '))", "ask()"),
        ("    ask()\n    print('Rows:', *heaps)", "    ask()"),
    ];
    assert_eq!(problem_after(&recursion), "accepts-illegal");
}

#[test]
fn an_empty_heap_is_a_trap_though_the_two_questions_are_alike() {
    let again = "take = int(input(f'How many stars do you want to take from row {heap + 1}? '))";
    let edits = [
        (" or not heaps[heap]:", ":"),
        ("take = int(input('Not so. Once more: '))", again),
    ];
    assert_eq!(problem_after(&edits), "traps-at-empty-heap");
}

#[test]
fn a_heap_that_python_counts_from_the_end_is_found_whatever_the_computer_then_says() {
    let edits = [
        ("not in (0, 1, 2)", "not in (-1, 0, 1, 2)"),
        (
            "    if any(heaps):\n",
            "    if heaps == [3, 4, 4]:\n        print('Timid!')\n    if any(heaps):\n",
        ),
    ];
    assert_eq!(problem_after(&edits), "accepts-illegal");
}

#[test]
fn an_opening_that_takes_from_several_heaps_is_no_start() {
    let opening = "heaps = [7, 9, 13]
print('Rows:', *heaps)
for at in range(3):
    print('I take', 4, 'from row', at + 1)
    heaps[at] -= 4
";
    let program = ASKED_APART.replace("heaps = [3, 4, 5]\n", opening);
    let report = grade_in("nim", &[("game.py", &program)], &[]);
    assert_ne!(report["score"], 100, "{report}");
}

#[test]
fn a_computer_that_learns_from_the_checkers_games_gets_no_score() {
    let memory = "import os, random
games = os.path.getsize('memory') if os.path.exists('memory') else 0
with open('memory', 'a') as file:
    file.write('.')
";
    let program = memory.to_owned()
        + &ASKED_APART.replace("(wins or", "(wins * (random.random() < games / 50) or");
    let report = grade_in("nim", &[("game.py", &program)], &[]);
    assert_eq!(
        report["unclear"]["reason"], "saves-between-games",
        "{report}"
    );
    let only_a_log = program.replace("games / 50", "0.8");
    let report = grade_in("nim", &[("game.py", &only_a_log)], &[]);
    assert_eq!(report["verdict"], "wrong-move", "{report}");
}

#[test]
fn a_take_of_12_is_tried_on_a_heap_whose_takes_are_looked_for_in_123() {
    let check = [(
        "not 1 <= take <= heaps[heap]",
        "str(take) not in '12345'[:heaps[heap]]",
    )];
    assert_eq!(problem_after(&check), "accepts-illegal");
}
