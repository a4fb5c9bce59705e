//! `nim-course build`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::support::{Run, nim_course, run, write};

pub fn course(chapter: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), "book/book.toml", "[book]\ntitle = 'Mine'\n");
    write(folder.path(), "book/src/SUMMARY.md", "- [One](one.md)\n");
    write(folder.path(), "book/src/one.md", chapter);
    folder
}

/// With an empty PATH, as nothing else need be installed.
fn build(folder: &Path, arguments: &[&str]) -> Run {
    run(nim_course()
        .arg("build")
        .args(arguments)
        .current_dir(folder)
        .env("PATH", ""))
}

fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut files = BTreeMap::new();
    for path in fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        if path.is_dir() {
            files.extend(contents(&path));
        }
        files.insert(path.clone(), fs::read(path).unwrap_or_default());
    }
    files
}

fn page(folder: &Path, name: &str) -> String {
    fs::read_to_string(folder.join(name)).unwrap()
}

#[test]
fn builds_the_built_in_course_anywhere() {
    let folder = tempfile::tempdir().unwrap();
    let built = build(folder.path(), &[]).exits(0).says("index.html");
    assert!(
        built.stderr.starts_with("Built the built-in course"),
        "{}",
        built.stderr
    );
    let index = page(folder.path(), "site/index.html");
    let style = index
        .split('"')
        .find(|part| part.starts_with("mdbook-nim/nim-"))
        .unwrap();
    assert!(page(&folder.path().join("site"), style).contains(".nim-example"));
}

#[test]
fn builds_a_course_without_writing_into_it() {
    let course =
        course("{{#title Tab}}\n{{#nim example nim 3 4 5}}\n\n{{#include ../../exercises/a.py}}");
    write(course.path(), "exercises/a.py", "included words");
    let before = contents(course.path());
    let elsewhere = tempfile::tempdir().unwrap();
    build(
        elsewhere.path(),
        &[course.path().to_str().unwrap(), "--out", "a/b"],
    )
    .exits(0);
    let page = page(elsewhere.path(), "a/b/one.html");
    for piece in [
        "<title>Tab",
        "class=\"nim-example",
        "included words",
        "mdbook-nim/nim-",
        "searchindex",
    ] {
        assert!(page.contains(piece), "no {piece} in {page}");
    }
    assert_eq!(contents(course.path()), before);
}

#[test]
fn keeps_a_plain_books_theme_styles_and_edit_links() {
    let course = course("text");
    let root = &course.path().join("book");
    let config = "[preprocessor.nim]\n[output.html]\nedit-url-template = 'edit/{path}'\n\
        additional-css = ['./mdbook-nim/nim.css', 'css/own.css']\n";
    write(root, "book.toml", config);
    write(root, "css/own.css", "p {}");
    write(root, "theme/head.hbs", "<meta name=\"themed\">");
    write(root, "src/img/a.svg", "<svg/>");
    build(root, &[]).exits(0);
    let one = page(root, "site/one.html");
    for piece in [
        "css/own-",
        "name=\"themed\"",
        "\"edit/src/one.md\"",
        "mdbook-nim/nim.css",
        "src=\"mdbook-nim/nim",
    ] {
        assert_eq!(one.matches(piece).count(), 1, "{piece} in {one}");
    }
    assert_eq!(page(root, "site/img/a.svg"), "<svg/>");
}

#[test]
fn a_failed_build_says_why_and_changes_nothing() {
    for (file, content, message) in [
        (
            "book/src/one.md",
            "\n{{#nim exmaple}}",
            "one.md:2: unknown directive",
        ),
        (
            "book/src/one.md",
            "\n\n{{#include gone.md}}",
            "one.md:3: Error updating",
        ),
        ("book/src/one.md", "{{#include one.md}}", "cyclic includes"),
        ("book/src/SUMMARY.md", "- [New](new.md)", "new.md"),
        ("book/book.toml", "[book", "book.toml"),
        (
            "book/book.toml",
            "[output.html]\nno-such-key = 1",
            "no-such-key",
        ),
        (
            "book/book.toml",
            "output.html.additional-js = ['gone.js']",
            "gone.js",
        ),
        (
            "book/book.toml",
            "output.html.additional-css = ['../a.css']",
            "must lie inside",
        ),
    ] {
        let course = course("good");
        build(course.path(), &[]).exits(0);
        write(course.path(), file, content);
        let before = contents(course.path());
        build(course.path(), &[]).refuses(message);
        assert!(contents(course.path()) == before, "{content}");
    }
}

#[test]
fn refuses_an_output_folder_that_is_not_its_own() {
    let course = course("text");
    write(course.path(), "thesis/draft.txt", "years of work");
    write(
        course.path(),
        "odd/.nim-course-site.json",
        r#"{"version": 1, "files": ["../thesis/draft.txt"]}"#,
    );
    let before = contents(course.path());
    for (out, message) in [
        ("thesis", "not a site that nim-course built"),
        ("thesis/draft.txt", "as a folder"),
        ("odd", "is damaged"),
        (".", "the course's source"),
        ("book", "the course's source"),
        ("new/../book/src/site", "the course's source"),
        ("templates", "the course's source"),
    ] {
        build(course.path(), &["--out", out]).refuses(message);
    }
    assert_eq!(contents(course.path()), before);
}

#[test]
fn a_rebuild_removes_stale_pages_and_nothing_else() {
    let course = course("first");
    let picture = write(course.path(), "book/src/img/a.svg", "<svg/>");
    build(course.path(), &[]).exits(0);
    write(course.path(), "site/.git/HEAD", "mine");
    fs::remove_dir_all(picture.parent().unwrap()).unwrap();
    write(course.path(), "book/src/one.md", "second edition");
    build(course.path(), &[]).exits(0);
    assert!(page(course.path(), "site/one.html").contains("second edition"));
    assert!(!course.path().join("site/img").exists());
    assert_eq!(page(course.path(), "site/.git/HEAD"), "mine");
}

#[test]
fn refuses_a_folder_without_a_course() {
    let folder = tempfile::tempdir().unwrap();
    build(folder.path(), &["."]).refuses("holds no course");
    build(folder.path(), &["gone"]).refuses("gone is not a folder");
}

#[cfg(unix)]
#[test]
fn an_interrupted_build_leaves_no_temporary_folder() {
    use std::os::unix::process::ExitStatusExt;

    let course = course("text");
    // A preprocessor runs in mid-build, so it can stop the build at a known moment.
    let config = "[preprocessor.stop]\ncommand = \"sh -c 'kill $PPID; exit 1'\"";
    write(course.path(), "book/book.toml", config);
    let temporary = tempfile::tempdir().unwrap();
    let mut command = nim_course();
    command
        .arg("build")
        .current_dir(course.path())
        .env("TMPDIR", temporary.path());
    assert_eq!(command.status().unwrap().signal(), Some(15));
    assert_eq!(fs::read_dir(temporary.path()).unwrap().count(), 0);
    assert!(!course.path().join("site").exists());
}
