//! Which failures are the machine's, and which the student's.

use super::message;
use super::preparing::{folder, languages, reply};
use crate::referee::FaultKind::{CompileError, Crash, Grader};
use crate::runner::{Program, Submission};

#[test]
fn only_the_machines_faults_go_without_a_score() {
    for (name, source, kind, words) in [
        (
            "a.py",
            "print('Hi')\nimport absent.part\ninput()",
            Grader,
            "library absent,",
        ),
        ("a.py", "import stratgey\ninput()", Crash, "exit code 1"),
        ("a.py", "import os.absent\ninput()", Crash, "exit code 1"),
        (
            "a.js",
            "require('absent-one'); process.stdin",
            Grader,
            "library absent-one,",
        ),
        (
            "a.mjs",
            "import 'absent'; process.stdin",
            Grader,
            "library absent,",
        ),
        (
            "a.js",
            "require('./absent'); process.stdin",
            Crash,
            "exit code 1",
        ),
        (
            "a.c",
            "#include <absent.h>\nint main() {}",
            Grader,
            "library absent.h,",
        ),
        (
            "a.c",
            "#include \"strategy.h\"\nint main() {}",
            CompileError,
            "not compile",
        ),
        (
            "a.cpp",
            "#include \"stdafx.h\"\n#include <conio.h>\nint main() { getch(); return 3; }",
            Crash,
            "exit code 3",
        ),
        #[cfg(unix)]
        (
            "a.cpp",
            "#include <windows.h>\nint main() { COORD at = {1, 2}; }",
            Grader,
            "Windows console",
        ),
        #[cfg(unix)]
        (
            "a.c",
            "#include <windows.h>
            int main() { HANDLE out = GetStdHandle(STD_OUTPUT_HANDLE); SetConsoleTextAttribute(out, 2); return 3; }",
            Crash,
            "exit code 3",
        ),
        #[cfg(unix)]
        ("a.cpp", "#include <tchar.h>\nint _tmain(int n, _TCHAR *a[]) { return 3; }", Crash, "exit code 3"),
        #[cfg(unix)]
        ("a.cpp", "#include <cstdlib>\nvoid main() { exit(3); }", Crash, "exit code 3"),
        #[cfg(unix)]
        ("a.cpp", "int main() { char a[9]; strcpy_s(a, \"b\"); }", Grader, "Windows compilers"),
        #[cfg(target_os = "linux")]
        ("a.cpp", "int main() { return INT_MAX; }", Grader, "Add `#include <climits>`"),
        ("A.java", "class A { public static void main(String[] a) { StdIn.readInt(); } }", Grader, "library StdIn,"),
        ("A.java", "class A { public static void main(String[] a) { Maths.abs(1); } }", CompileError, "not compile"),
        (
            "A.java",
            "import org.absent.Part; class A { public static void main(String[] a) {} }",
            Grader,
            "library org.absent,",
        ),
        (
            "A.java",
            "import jdk.internal.misc.VM; class A { public static void main(String[] a) {} }",
            Grader,
            "internal part",
        ),
        ("a.py", "print raw_input()\nprint 1", Grader, "Python 2"),
        ("a.py", "print(raw_input())", Grader, "Python 2"),
        (
            "a.py",
            "print(input())\nprint 1",
            CompileError,
            "not compile",
        ),
        (
            "a.py",
            "input()\nraise OSError(28, 'No space left on device')",
            Grader,
            "is full",
        ),
    ] {
        let fault = reply(&[(name, source.as_bytes()), ("strategy.py", b"")]).unwrap_err();
        assert_eq!(fault.kind, kind, "{source}: {fault:?}");
        assert!(message(&fault).contains(words), "{source}: {fault:?}");
    }
}

#[test]
fn syntax_that_a_newer_python_reads_is_no_compile_error() {
    let newer = "pile = {'a': input()}\nprint(f'{pile['a']}')";
    if let Err(fault) = reply(&[("a.py", newer.as_bytes())]) {
        assert_eq!(fault.kind, Grader, "{fault:?}");
        assert!(message(&fault).contains("Python 3.12"), "{fault:?}");
    }
    let wrong = reply(&[("a.py", b"print(f'{input()[0}')")]).unwrap_err();
    assert_eq!(wrong.kind, CompileError);
}

#[test]
fn a_main_that_only_a_newer_java_starts_is_no_crash() {
    for main in ["static void main()", "public void main(String[] words)"] {
        let source = format!("public class A {{ {main} {{ System.out.println(1); }} }}");
        let answer = reply(&[("A.java", source.as_bytes())]);
        let is_explained =
            |it: &crate::referee::Fault| it.kind == Grader && message(it).contains("Java 25");
        assert!(
            answer == Ok("1".into()) || answer.as_ref().is_err_and(is_explained),
            "{answer:?}"
        );
    }
    let no_main = reply(&[("A.java", b"public class A {}")]);
    assert_eq!(no_main.unwrap_err().kind, Crash);
}

#[test]
fn a_compiler_that_refuses_everything_is_at_fault() {
    let languages = languages(
        r#"version = 1
        [languages.broken]
        name = "Broken"
        extensions = ["broken"]
        compile = ["python3", "-c", "exit(1)"]
        run = ["python3"]
        sample = "fine""#,
    );
    let folder = folder(&[("a.broken", b"fine")]);
    let submission = Submission::Path(folder.path().into());
    let fault = Program::prepare(&submission, &languages.unwrap(), &Default::default());
    assert_eq!(fault.err().unwrap().kind, Grader);
}
