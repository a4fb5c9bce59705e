//! Finding the move function of a program, whatever its shape.

use std::path::Path;

use serde_json::Value;

use crate::support::{nim_check, repository, run, write};

fn grade(exercise: &str, path: &Path, flags: &[&str]) -> Value {
    let mut command = nim_check();
    command.args(["run", exercise, "--format", "json"]);
    run(command.arg(path).args(flags)).json()
}

fn discover(exercise: &str, source: &str) -> Value {
    let folder = tempfile::tempdir().unwrap();
    let file = write(folder.path(), "game.py", source);
    grade(exercise, &file, &["--interface", "function"])
}

/// The flags that the report prints must give the same grade.
#[track_caller]
fn assert_found(exercise: &str, path: &Path, name: &str) {
    let found = grade(exercise, path, &["--interface", "function"]);
    assert_eq!(found["score"], 100, "{found}");
    let flags = shlex::split(found["reached"]["flags"].as_str().unwrap()).unwrap();
    assert!(flags.concat().contains(name), "{flags:?}");
    let flags: Vec<&str> = flags.iter().map(String::as_str).collect();
    assert_eq!(grade(exercise, path, &flags)["score"], 100, "{flags:?}");
}

#[track_caller]
fn assert_found_in(exercise: &str, program: &str, name: &str) {
    let programs = repository().join("tests/programs/discovery");
    assert_found(exercise, &programs.join(program), name);
}

#[test]
fn python_functions_of_many_shapes_are_found() {
    let take = "max(1, n % (m + 1))";
    for source in [
        format!("def f(m, n):\n    return {take}\n"),
        format!("def f(name, n, m):\n    print(name)\n    return n - {take}\n"),
        format!("def f(n, m):\n    return 'I take ' + str({take})\n"),
        format!("def f(n, m):\n    return n % (m + 1) > 0, {take}\n"),
        format!("def f(pile, m):\n    n = pile[0]\n    pile[0] -= {take}\n"),
        format!(
            "def f():\n    global n\n    n -= {take}\nn = int(input())\nm = int(input())\nf()\n"
        ),
        format!(
            "class Game:\n    def __init__(self, n, m):\n        self.n, self.m = n, m\n    def f(self):\n        n, m = self.n, self.m\n        return {take}\n"
        ),
    ] {
        let folder = tempfile::tempdir().unwrap();
        assert_found("takeaway", &write(folder.path(), "game.py", source), "f(");
    }
}

#[test]
fn java_static_fields_and_subclasses_are_found() {
    assert_found_in("nim", "Statics.java", "respond(");
    assert_found_in("takeaway", "players", "Expert");
}

#[test]
fn a_java_position_may_be_known_only_by_its_interface() {
    let source = "interface Table { int left(); }
class Real implements Table {
    private final int coins;
    Real(int coins) { this.coins = coins; }
    public int left() { return coins; }
}
public class Expert { int choose(Table table) { return Math.max(1, table.left() % 4); } }
";
    let folder = tempfile::tempdir().unwrap();
    let file = write(folder.path(), "Expert.java", source);
    assert_found("takeaway-3", &file, "Real(coins)");
}

#[test]
fn c_globals_and_structs_are_found() {
    assert_found_in("nim", "globals.c", "respond(");
    assert_found_in("nim", "structs.c", "think(");
}

#[test]
fn cpp_references_and_methods_are_found() {
    assert_found_in("takeaway", "reference.cpp", "machine(");
    assert_found_in("nim", "objects", "advise(");
}

#[test]
fn a_cpp_class_may_have_a_name_from_the_standard_library() {
    let source = "#include <iostream>
using namespace std;
struct move { int take; };
void choose(int coins, struct move *made) { made->take = coins % 4 ? coins % 4 : 1; }
int main() {}
";
    let folder = tempfile::tempdir().unwrap();
    assert_found(
        "takeaway-3",
        &write(folder.path(), "game.cpp", source),
        "choose(",
    );
}

#[test]
fn javascript_globals_and_methods_are_found() {
    assert_found_in("takeaway", "globals.js", "respond(");
    assert_found_in("nim", "classes.js", "hint(");
}

#[test]
fn a_helper_is_not_taken_for_the_move() {
    let helper = "def largest_take(n, m):\n    return min(n, m)\n";
    let alone = discover("takeaway", &format!("{helper}print(largest_take(5, 3))\n"));
    assert_eq!(alone["verdict"], "unclear", "{alone}");
    let beside = format!("{helper}def f(n, m):\n    return n % (m + 1) or largest_take(n, m)\n");
    let report = discover("takeaway", &beside);
    assert_eq!(report["reached"]["call"], "f(coins, max)");
}

#[test]
fn the_other_ending_earns_no_credit() {
    let source = "def pick(coins):\n    return (coins - 1) % 4 or 1\n";
    assert_eq!(discover("takeaway-3-misere", source)["score"], 100);
    assert_eq!(discover("takeaway-3", source)["verdict"], "wrong-move");
}
