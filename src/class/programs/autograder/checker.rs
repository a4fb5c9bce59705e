//! The compiled `nim-check` that an autograder carries.

use std::fs;
use std::io::Cursor;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use regex::bytes::Regex;

use crate::files::zipped::unzipped;
use crate::files::{read_up_to, shown};

const RELEASE: &str = env!("CARGO_PKG_VERSION");
/// Only `nim-check` links this module, so these bytes tell it and its version without running it.
const MARK: &str = concat!("<nim-check ", env!("CARGO_PKG_VERSION"), ">");
/// Ubuntu 22.04, which is Gradescope's image, has glibc 2.35.
const MAX_GLIBC: u32 = 35;
const USUAL_LOADER: &[u8] = b"/lib64/ld-linux-x86-64.so.2";
/// A program names its loader straight after its headers.
const HEADER_BYTES: usize = 4096;
const MAX_MEGABYTES: u64 = 1024;

pub struct CheckerProgram(pub(super) Vec<u8>);

impl CheckerProgram {
    pub fn own() -> Result<Self> {
        let bytes = std::env::current_exe().and_then(fs::read);
        let bytes = bytes.context("cannot read nim-check itself; try --source-only")?;
        Ok(Self(bytes))
    }

    /// A portable one of this version, from a wheel or from the program's own file.
    pub fn read(path: &Path) -> Result<Self> {
        let name = shown(path);
        let program = Self(unpacked(path)?);
        ensure!(
            program.is_for_linux_on_x86_64(),
            "{name} is no checker for Linux on x86-64; name the wheel with `manylinux` and `x86_64` in its name, or unpack that system's archive and name its nim-check"
        );
        ensure!(
            Regex::new(&regex::escape(MARK))?.is_match(&program.0),
            "{name} is not nim-check {RELEASE}; name the checker of that version"
        );
        ensure!(
            program.is_portable(),
            "{name} needs libraries that Ubuntu 22.04 lacks; name the wheel for Linux instead"
        );
        Ok(program)
    }

    /// Whether it runs on both platforms' usual systems.
    pub fn is_portable(&self) -> bool {
        let header = &self.0[..self.0.len().min(HEADER_BYTES)];
        let has_usual_loader = header
            .split(|&byte| byte == 0)
            .all(|word| word == USUAL_LOADER || !word.windows(4).any(|it| it == b"/ld-"));
        let versions = Regex::new(r"\x00GLIBC_2\.([0-9]+)").expect("a fixed pattern");
        let newest = versions
            .captures_iter(&self.0)
            .filter_map(|found| str::from_utf8(&found[1]).ok()?.parse().ok())
            .max();
        self.is_for_linux_on_x86_64() && has_usual_loader && newest <= Some(MAX_GLIBC)
    }

    fn is_for_linux_on_x86_64(&self) -> bool {
        self.0.starts_with(b"\x7fELF\x02") && self.0.get(18..20) == Some(&[0x3e, 0])
    }
}

/// The file, or the checker in it if it is a zip. Another system's wheel gives nothing.
fn unpacked(path: &Path) -> Result<Vec<u8>> {
    let bytes = read_up_to(path, (MAX_MEGABYTES << 20) as usize)?;
    if !bytes.starts_with(b"PK") {
        return Ok(bytes);
    }
    let is_checker = |name: &str| name.ends_with("/nim-check");
    let found = unzipped(Cursor::new(bytes), MAX_MEGABYTES, is_checker);
    let mut found = found.with_context(|| format!("cannot read {}", shown(path)))?;
    Ok(found.pop().unwrap_or_default().1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::zipped::zipped;

    const X86_64: u8 = 0x3e;
    const ARM: u8 = 0xb7;

    fn elf(processor: u8, strings: &[&str]) -> Vec<u8> {
        let mut bytes = b"\x7fELF\x02".to_vec();
        bytes.resize(64, 0);
        bytes[18] = processor;
        bytes.extend(strings.join("\0").bytes());
        bytes
    }

    #[test]
    fn portability_goes_by_processor_loader_and_newest_glibc() {
        let loader = str::from_utf8(USUAL_LOADER).unwrap();
        let is_portable =
            |processor, strings| CheckerProgram(elf(processor, strings)).is_portable();
        let old = [loader, "GLIBC_2.2.5", "GLIBC_2.35", "GLIBC_2.9"];
        let new = [loader, "GLIBC_2.2.5", "GLIBC_2.39", "GLIBC_2.9"];
        assert!(is_portable(X86_64, &old));
        assert!(is_portable(X86_64, &[]));
        assert!(!is_portable(ARM, &old));
        assert!(!is_portable(X86_64, &new));
        assert!(!is_portable(X86_64, &["/lib/ld-musl-x86_64.so.1"]));
    }

    #[test]
    fn a_wheel_gives_its_checker_if_that_would_serve() {
        let folder = tempfile::tempdir().unwrap();
        let read = |name: &str, program: &[u8]| {
            let files = [
                ("a.data/scripts/mdbook-nim", &b"other"[..]),
                (name, program),
            ];
            let wheel = zipped(files.map(|(name, bytes)| Ok((name.to_owned(), bytes))));
            let path = folder.path().join("a.whl");
            fs::write(&path, wheel.unwrap()).unwrap();
            CheckerProgram::read(&path).map_err(|error| error.to_string())
        };
        let (name, right) = ("a.data/scripts/nim-check", elf(X86_64, &[MARK]));
        assert_eq!(read(name, &right).unwrap().0, right);
        for (name, program, cause) in [
            ("a.data/scripts/nim-check.exe", right, "for Linux"),
            (name, elf(X86_64, &["<nim-check 0.0.0>"]), RELEASE),
            (name, elf(X86_64, &[MARK, "GLIBC_2.39"]), "libraries"),
        ] {
            let refusal = read(name, &program).err().unwrap();
            assert!(refusal.contains(cause), "{refusal}");
        }
    }
}
