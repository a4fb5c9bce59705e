use super::{SMALL_EXERCISE, Student};

#[test]
fn the_tasks_examples_are_right_and_its_command_grades_the_starter() {
    let student = Student::new();
    student.saves("four.toml", SMALL_EXERCISE);
    student
        .types("init four.toml --out work")
        .exits(0)
        .says("nim-check watch four.toml work");
    let task = student.read("work/TASK.txt");
    let examples: Vec<_> = task
        .lines()
        .filter_map(|line| line.strip_prefix("  - `"))
        .collect();
    assert_eq!(examples.len(), 3, "{task}");
    for example in examples {
        let coins: u64 = example.split(' ').next().unwrap().parse().unwrap();
        let expected = match coins % 5 {
            0 => "no move wins".to_owned(),
            take => format!("answer `{take}`"),
        };
        assert!(example.contains(&expected), "{example}");
    }
    let command = task
        .lines()
        .last()
        .unwrap()
        .trim()
        .strip_prefix("nim-check ")
        .unwrap();
    let mut command = student.command(command);
    crate::support::run(command.current_dir(student.path("work")))
        .exits(1)
        .says("Take 1 to 4");
}

#[test]
fn a_task_gives_away_no_more_than_the_feedback_does() {
    let student = Student::new();
    student.saves(
        "four.toml",
        &format!("feedback = 'position'\n{SMALL_EXERCISE}"),
    );
    student.types("init four.toml").exits(0);
    let task = student.read("four/TASK.txt");
    assert!(task.contains("the rules allow"), "{task}");
    assert!(
        !task.contains("no move wins") && !task.contains("hint"),
        "{task}"
    );
}

#[test]
fn a_refusal_writes_nothing() {
    let student = Student::new();
    student.saves("nim/player.py", "mine");
    student
        .types("init nim")
        .refuses("player.py is already there");
    student
        .types("init nim --out nim/player.py/below")
        .refuses("cannot make the folder");
    student
        .types("init half --lang pyton")
        .refuses("did you mean `python`?");
    student.types("init hlaf").refuses("did you mean `half`?");
    student
        .types("init takeaway-project --lang rust")
        .refuses("calls a function");
    assert_eq!(student.read("nim/player.py"), "mine");
    for folder in ["", "nim"] {
        assert_eq!(student.path(folder).read_dir().unwrap().count(), 1);
    }
}

#[test]
fn a_language_is_known_by_its_name_or_extension_too() {
    let student = Student::new();
    for (language, file) in [
        ("C++", "player.cpp"),
        ("js", "player.js"),
        ("JAVA", "Player.java"),
    ] {
        student
            .types(&format!("init nim --lang {language} --out {language}"))
            .exits(0);
        assert!(student.path(language).join(file).is_file());
    }
}

#[test]
fn a_teachers_language_can_name_a_starter() {
    let student = Student::new();
    let language = "version = 1\n[languages.shell]\nname = 'Shell'\nextensions = ['sh']\nrun = ['sh', '{entry}']\n";
    let init = "init takeaway-3 --lang shell --languages class/languages.toml";
    student.saves("class/languages.toml", language);
    student
        .types(init)
        .refuses("languages.shell has no starter");
    student.saves(
        "class/languages.toml",
        &format!("{language}starter = 'shell.txt'"),
    );
    student.types(init).refuses("cannot read");
    student.saves(
        "class/shell.txt",
        "# {{ shape }}\nwhile read -r line; do echo 1; done\n",
    );
    student
        .types(init)
        .exits(0)
        .says("--languages class/languages.toml");
    assert!(
        student
            .read("takeaway-3/player.sh")
            .starts_with("# limited-pile\n")
    );
    let graded =
        student.types("run takeaway-3 takeaway-3 --languages class/languages.toml --format json");
    assert_eq!(graded.json()["verdict"], "wrong-move");
}

#[test]
fn a_function_starter_follows_the_exercises_conventions() {
    let exercise = "title = 'Pick'\ngame = 'nim'\ncall = 'pick(heaps, len(heaps))'\nreturns = 'take,heap'\nfirst-heap = 0\n\
        [[stages]]\nkind = 'every-position'\npoints = 1\npositions = [{ heaps = [2, 2], coins = [0, 3] }]\n";
    let student = Student::new();
    student.saves("pick.toml", exercise);
    for language in ["python", "java", "c", "cpp", "javascript"] {
        student
            .types(&format!(
                "init pick.toml --lang {language} --out {language}"
            ))
            .exits(0);
        let report = student
            .types(&format!("run pick.toml {language} --format json"))
            .json();
        assert_eq!(report["verdict"], "wrong-move", "{language}: {report}");
        assert_eq!(
            report["counterexample"]["answer"], "2 1",
            "{language}: {report}"
        );
    }
}
