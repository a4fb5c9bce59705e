//! Why a program gave no answer.

use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::render::{Templates, with};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Fault {
    pub kind: FaultKind,
    /// One sentence for the student on what happened. Empty until it is worded.
    pub message: String,
    /// The end of what the program printed, such as a traceback. May be empty.
    pub output: String,
    /// `None` if the message came ready, from a page or a stored result.
    #[serde(skip)]
    pub cause: Option<Box<Cause>>,
    /// Whether only a function of the program was called.
    #[serde(skip)]
    pub is_function: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum FaultKind {
    Timeout,
    /// It crashed, or exited without answering.
    Crash,
    Memory,
    /// It printed past the output limit without answering.
    Flood,
    CompileError,
    NoProgram,
    /// Our fault or the machine's, such as a missing compiler: never the student's.
    Grader,
}

/// `templates/check/faults.txt` has a part for each, which sees its fields.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum Cause {
    // Finding the program.
    NoFiles,
    NoSuchFile {
        path: String,
    },
    CannotRead {
        path: String,
        error: String,
    },
    TooManyFiles {
        most: usize,
    },
    TooLarge {
        megabytes: u64,
    },
    UnknownEndings {
        files: String,
        known: String,
    },
    SeveralFiles {
        files: String,
    },
    NotAProgram {
        name: String,
    },
    EmptyFile {
        name: String,
    },
    // Building it.
    DoesNotCompile,
    CompilerOverLimit,
    // Running it.
    NoAnswerInTime {
        seconds: String,
    },
    AnswersOverTime {
        seconds: String,
    },
    GamesOverTime {
        seconds: String,
    },
    OverMemory {
        megabytes: u64,
    },
    TooManyTasks {
        most: usize,
    },
    FilledFolder {
        megabytes: u64,
        files: usize,
    },
    KeptPrinting,
    WaitedForInput,
    Ended {
        ending: Ending,
        was_waiting: bool,
    },
    EndedInGame {
        ending: Ending,
    },
    EndedAtItsTurn,
    // Calling its function.
    NoSuchFunction {
        name: String,
        is_nested: bool,
        nearest: Vec<String>,
    },
    UnfitCall {
        call: String,
    },
    FunctionExited,
    FunctionReadInput,
    UnsetGlobal {
        name: String,
        detail: String,
        call: String,
    },
    NoResult {
        reply: String,
    },
    SeveralClasses {
        name: String,
        calls: Vec<String>,
    },
    TooFewHeaps {
        taken: usize,
        asked: usize,
    },
    NoPosition,
    NoOutParameters,
    OnlyPlainCalls {
        language: String,
    },
    NoHarness {
        language: String,
        able: Vec<String>,
    },
    // The machine.
    NoCommand {
        name: Option<String>,
    },
    NoTool {
        language: String,
        tools: Vec<String>,
        is_in_page: bool,
    },
    ToolFailsConfined {
        name: String,
    },
    BrokenCompiler {
        language: String,
    },
    CannotStart {
        name: String,
        error: String,
    },
    CannotCopy {
        error: String,
    },
    DiskFull,
    NoLibrary {
        name: String,
    },
    /// A language file's own words, or its name for ours.
    CannotRun {
        reason: String,
        /// What the sign's group `name` matched.
        name: Option<String>,
    },
    BeyondAPage {
        reason: String,
        detail: String,
    },
    CheckerFailed,
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "how", content = "number", rename_all = "kebab-case")]
#[cfg_attr(not(unix), allow(dead_code, reason = "only Unix has signals"))]
pub enum Ending {
    Exited,
    ExitCode(i32),
    Segmentation,
    Arithmetic,
    NoReturn,
    FileTooLarge,
    Aborted,
    Signal(i32),
}

impl Cause {
    /// A program that ends calmly, with no answer.
    pub const EXITED: Self = Self::Ended {
        ending: Ending::Exited,
        was_waiting: false,
    };

    pub fn worded(&self, templates: &Templates, is_function: bool) -> Result<String> {
        #[derive(Serialize)]
        struct Subject {
            is_function: bool,
        }
        templates.phrase("check/faults.txt#any", &with(self, Subject { is_function }))
    }
}

impl From<Cause> for Fault {
    fn from(cause: Cause) -> Self {
        use Cause::*;
        let kind = match cause {
            NoFiles
            | NoSuchFile { .. }
            | TooManyFiles { .. }
            | TooLarge { .. }
            | UnknownEndings { .. }
            | SeveralFiles { .. }
            | NotAProgram { .. }
            | EmptyFile { .. }
            | NoSuchFunction { .. } => FaultKind::NoProgram,
            DoesNotCompile | CompilerOverLimit | UnfitCall { .. } => FaultKind::CompileError,
            NoAnswerInTime { .. }
            | AnswersOverTime { .. }
            | GamesOverTime { .. }
            | WaitedForInput => FaultKind::Timeout,
            OverMemory { .. } => FaultKind::Memory,
            TooManyTasks { .. } | FilledFolder { .. } | KeptPrinting => FaultKind::Flood,
            Ended { .. }
            | EndedInGame { .. }
            | EndedAtItsTurn
            | FunctionExited
            | FunctionReadInput
            | NoResult { .. } => FaultKind::Crash,
            _ => FaultKind::Grader,
        };
        Self {
            cause: Some(Box::new(cause)),
            ..Self::told(kind, String::new())
        }
    }
}

impl Fault {
    pub fn told(kind: FaultKind, message: String) -> Self {
        Self {
            kind,
            message,
            output: String::new(),
            cause: None,
            is_function: false,
        }
    }

    pub fn with_output(self, output: String) -> Self {
        Self { output, ..self }
    }

    /// A slip in a teacher's template is told in the sentence's place, since it changes no verdict.
    pub fn worded(mut self, templates: &Templates) -> Self {
        if let Some(cause) = &self.cause {
            let worded = cause.worded(templates, self.is_function);
            self.message = worded.unwrap_or_else(|error| error.to_string());
        }
        self
    }
}
