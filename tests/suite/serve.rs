//! `nim-course serve`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::{Child, Stdio};
use std::time::Duration;
use std::{fs, thread};

use serde_json::Value;
use tempfile::TempDir;

use crate::site::course;
use crate::support::{nim_course, run, write};

struct Server {
    process: Child,
    address: String,
    temporary: TempDir,
}

impl Server {
    fn start(folder: &Path) -> Self {
        let temporary = tempfile::tempdir().unwrap();
        let mut command = nim_course();
        command
            .args(["serve", "--port", "0"])
            .current_dir(folder)
            .env("TMPDIR", temporary.path());
        let process = command
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut server = Self {
            process,
            address: String::new(),
            temporary,
        };
        let mut url = String::new();
        BufReader::new(server.process.stdout.take().unwrap())
            .read_line(&mut url)
            .unwrap();
        let port = url
            .strip_prefix("http://127.0.0.1:")
            .expect("a loopback URL on stdout");
        server.address = format!("127.0.0.1:{}", port.trim_end_matches(['/', '\n']));
        server
    }

    fn ask(&self, request: &str) -> String {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        write!(
            stream,
            "{request} HTTP/1.1\r\nHost: {}\r\nConnection: close\r\n\r\n",
            self.address
        )
        .unwrap();
        let mut reply = String::new();
        stream.read_to_string(&mut reply).unwrap();
        reply
    }

    fn status(&self) -> Value {
        let reply = self.ask("GET /.nim-course/status.json");
        serde_json::from_str(reply.split_once("\r\n\r\n").unwrap().1).unwrap()
    }

    /// Makes an edit, and returns the status once the server has reacted to it.
    fn after_edit(&self, folder: &Path, name: &str, content: &str) -> Value {
        let before = self.status();
        let target = folder.join(name);
        fs::create_dir_all(target.parent().unwrap()).unwrap();
        fs::rename(write(folder, "draft", content), target).unwrap();
        self.wait_for(|status| *status != before)
    }

    fn wait_for(&self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        for _ in 0..2400 {
            let status = self.status();
            if is_wanted(&status) {
                return status;
            }
            thread::sleep(Duration::from_millis(50));
        }
        panic!("the edit went unnoticed: {}", self.status());
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

#[test]
fn serves_the_built_in_course_and_keeps_no_temporary_files() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start(folder.path());
    assert!(server.ask("GET /").contains("mdbook-nim/nim-"));
    assert_eq!(fs::read_dir(server.temporary.path()).unwrap().count(), 0);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn serves_the_site_and_nothing_else() {
    let course = course("text");
    write(course.path(), "book/src/a é.svg", "<svg/>");
    write(course.path(), "book/src/part/index.html", "part");
    write(course.path(), "book/src/Nim.java", "class Nim {}");
    let private = write(course.path(), "grades.csv", "s1,100");
    let server = Server::start(course.path());
    for (request, expected) in [
        ("GET /one.html?search=x", "reload.js"),
        ("GET /.nim-course/reload.js", "text/javascript"),
        ("GET /a%20%C3%A9.svg", "image/svg+xml"),
        ("GET /one.html", "text/html; charset=utf-8"),
        ("GET /Nim.java", "text/plain; charset=utf-8"),
        ("GET /part", "Location: /part/"),
        ("GET /part/", "200 OK"),
        ("POST /", "405 Method"),
        ("GET /%", "404 Not Found"),
        ("GET /../../grades.csv", "404 Not Found"),
        ("GET /%2e%2e/book.toml", "404 Not Found"),
        ("GET /%2E%2E%2f%2E%2E%2fgrades.csv", "404 Not Found"),
        ("GET /%252e%252e/%252e%252e/grades.csv", "404 Not Found"),
        ("GET /..\\..\\grades.csv", "404 Not Found"),
        ("GET /part/..%5c..%5c..%5cgrades.csv", "404 Not Found"),
        ("GET /../../grades.csv%00.html", "404 Not Found"),
        ("GET /one.md", "404 Not Found"),
        (&format!("GET /{}", private.display()), "404 Not Found"),
    ] {
        let reply = server.ask(request);
        assert!(reply.contains(expected), "{request}: {reply}");
        assert!(!reply.contains("s1,100"), "{request}: {reply}");
    }
    assert!(server.ask("HEAD /").ends_with("\r\n\r\n"));
}

#[cfg(unix)]
#[test]
fn a_link_brings_nothing_in_from_outside_the_book() {
    use std::os::unix::fs::symlink;
    let course = course("text");
    let (folder, src) = (course.path(), course.path().join("book/src"));
    write(folder, "grades.csv", "s1,100");
    write(&src, "logo.svg", "<svg/>");
    symlink("logo.svg", src.join("same.svg")).unwrap();
    symlink("../../grades.csv", src.join("unlisted.md")).unwrap();
    let server = Server::start(folder);
    assert!(server.ask("GET /same.svg").ends_with("<svg/>"));
    for (target, link) in [
        ("../../grades.csv", "data.csv"),
        ("../..", "up"),
        (".", "loop"),
    ] {
        symlink(target, src.join(link)).unwrap();
        write(&src, "one.md", link);
        let refusal = format!("{link} is a link");
        server.wait_for(|status| status["error"].to_string().contains(&refusal));
        run(nim_course().arg("build").current_dir(folder)).refuses(&refusal);
        for path in ["data.csv", "up/grades.csv", "unlisted.md", "unlisted.html"] {
            assert!(
                server
                    .ask(&format!("GET /{path}"))
                    .contains("404 Not Found")
            );
        }
        fs::remove_file(src.join(link)).unwrap();
    }
}

#[test]
fn follows_edits_and_outlives_a_bad_one() {
    let course = course("first words");
    let (folder, server) = (course.path(), Server::start(course.path()));
    let first = server.status();

    let broken = server.after_edit(folder, "book/src/one.md", "{{#include ../../notes.txt}}");
    assert_eq!(broken["build"], first["build"]);
    assert!(
        broken["error"].as_str().unwrap().contains("one.md:1:"),
        "{broken}"
    );
    assert!(server.ask("GET /one.html").contains("first words"));

    let mended = server.after_edit(folder, "notes.txt", "second words");
    assert_eq!(mended["error"], Value::Null);
    let page = server.ask("GET /one.html");
    assert!(page.contains("second words") && page.contains(mended["build"].as_str().unwrap()));

    for name in ["templates/notes.txt", "exercises/notes.txt"] {
        server.after_edit(folder, name, "changed");
    }
}

#[test]
fn says_when_the_port_is_busy() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    run(nim_course().args(["serve", "--port", &port])).refuses(&format!("port {port} is busy"));
}

#[test]
fn does_not_start_on_a_broken_course() {
    let course = course("{{#nim}}");
    run(nim_course()
        .args(["serve", "--port", "0"])
        .arg(course.path()))
    .refuses("one.md:1:");
}
