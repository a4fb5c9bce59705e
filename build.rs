//! Embeds the course's data folders, so that the programs work far from the checkout.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// Each folder, and the features of which one must be on for it to be built in.
const FOLDERS: &[(&str, &[&str])] = &[
    ("templates", &["COURSE", "CHECK"]),
    ("exercises", &["COURSE", "CHECK"]),
    // An exported autograder builds the checker from its source.
    ("src", &["CHECK"]),
    ("book", &["COURSE"]),
];

/// The rest of the checker's source.
const PACKAGE: [&str; 3] = ["Cargo.toml", "Cargo.lock", "build.rs"];

/// These go with every copy of the course, and of the source.
const LICENCES: [&str; 2] = ["LICENSE-APACHE", "LICENSE-MIT"];

/// Model solutions stay out of the program that students are given, and the checker's source needs
/// neither its tests nor the site.
const LEFT_OUT: [&str; 7] = [
    "exercises/solutions",
    "src/tests",
    "src/book",
    "src/cli/copy",
    "src/desk",
    "src/runner/tests",
    "src/web",
];

/// What the main thread has on Linux and macOS. Windows gives it 1 or 2 MB unless told otherwise.
const STACK_BYTES: usize = 8 << 20;

fn main() -> io::Result<()> {
    if env::var_os("CARGO_CFG_WINDOWS").is_some() {
        let is_msvc = env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|it| it == "msvc");
        let option = if is_msvc { "/STACK:" } else { "-Wl,--stack," };
        println!("cargo::rustc-link-arg-bins={option}{STACK_BYTES}");
    }
    let root = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").expect("set by cargo"));
    let mut files = Vec::from(LICENCES.map(String::from));
    for (folder, features) in FOLDERS {
        let is_on = |feature| env::var_os(format!("CARGO_FEATURE_{feature}")).is_some();
        // So that editing a lesson compiles nothing, a debug build reads them where they are.
        let is_left_on_disk =
            *folder == "book" && env::var("PROFILE").is_ok_and(|it| it == "debug");
        if is_left_on_disk {
            println!(
                "cargo::rustc-env=NIM_COURSE_BOOK={}",
                root.join(folder).display()
            );
        } else if features.iter().any(is_on) {
            println!("cargo::rerun-if-changed={folder}");
            collect(&root, folder, &mut files)?;
        }
    }
    if env::var_os("CARGO_FEATURE_CHECK").is_some() {
        files.extend(PACKAGE.map(String::from));
    }
    files.sort();

    let rows = files.iter().map(|name| {
        format!(
            "({name:?}, include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {name:?}))),\n"
        )
    });
    let table = format!("&[\n{}]", String::from_iter(rows));
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("set by cargo"));
    fs::write(out.join("builtin.rs"), table)
}

fn collect(root: &Path, folder: &str, files: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(root.join(folder))? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with('.') || name.ends_with('~') || name == "__pycache__" {
            continue;
        }
        let path = format!("{folder}/{name}");
        if LEFT_OUT.contains(&path.as_str()) {
            continue;
        }
        if entry.file_type()?.is_dir() {
            collect(root, &path, files)?;
        } else {
            files.push(path);
        }
    }
    Ok(())
}
