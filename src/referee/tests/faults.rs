//! Every cause of a fault has its words.

use std::collections::BTreeSet;

use crate::files::builtin::templates_with;
use crate::referee::Cause::{self, *};
use crate::referee::Ending;
use crate::render::part_name;

#[rustfmt::skip]
fn causes() -> Vec<Cause> {
    let x = || "x".to_owned();
    vec![
        NoFiles, NoSuchFile { path: x() }, CannotRead { path: x(), error: x() }, TooManyFiles { most: 7 },
        TooLarge { megabytes: 7 }, UnknownEndings { files: x(), known: x() }, SeveralFiles { files: x() },
        NotAProgram { name: x() }, EmptyFile { name: x() }, DoesNotCompile, CompilerOverLimit,
        NoAnswerInTime { seconds: x() }, AnswersOverTime { seconds: x() }, GamesOverTime { seconds: x() },
        OverMemory { megabytes: 7 }, TooManyTasks { most: 7 }, FilledFolder { megabytes: 7, files: 7 },
        KeptPrinting, WaitedForInput, Cause::EXITED, EndedInGame { ending: Ending::Signal(7) }, EndedAtItsTurn,
        NoSuchFunction { name: x(), is_nested: false, nearest: vec![x()] }, UnfitCall { call: x() },
        FunctionExited, FunctionReadInput, UnsetGlobal { name: x(), detail: x(), call: x() },
        NoResult { reply: x() }, SeveralClasses { name: x(), calls: vec![x(), x()] },
        TooFewHeaps { taken: 2, asked: 3 }, NoPosition, NoOutParameters, OnlyPlainCalls { language: x() },
        NoHarness { language: x(), able: vec![x()] }, NoCommand { name: None },
        NoTool { language: x(), tools: vec![x()], is_in_page: false }, ToolFailsConfined { name: x() },
        BrokenCompiler { language: x() }, CannotStart { name: x(), error: x() }, CannotCopy { error: x() },
        DiskFull, NoLibrary { name: x() }, CannotRun { reason: "Own words.".into(), name: None },
        BeyondAPage { reason: "thread".into(), detail: x() }, CheckerFailed,
    ]
}

#[test]
fn each_cause_is_a_sentence_and_each_part_has_a_cause() {
    let templates = templates_with(Default::default());
    let source = include_str!("../../../templates/check/faults.txt");
    let mut unused = BTreeSet::from_iter(source.lines().filter_map(part_name));
    for cause in causes() {
        let message = cause.worded(&templates, false).unwrap();
        assert!(
            message.ends_with('.') && !message.contains(" ."),
            "{message}"
        );
        unused.remove(serde_json::json!(cause)["id"].as_str().unwrap());
    }
    assert_eq!(Vec::from_iter(unused), ["any", "ending", "no-move"]);
}

#[test]
fn a_function_is_named_as_one() {
    let cause = Ended {
        ending: Ending::ExitCode(3),
        was_waiting: true,
    };
    assert_eq!(
        cause
            .worded(&templates_with(Default::default()), true)
            .unwrap(),
        "The function waited for more input, and then failed with exit code 3 without answering."
    );
}
