//! Where labs get Python: Pyodide's public distribution, or a copy in the site.

use std::path::Path;

use anyhow::{Result, bail, ensure};
use serde::Serialize;
use serde_json::json;

use super::{files, shown_relative};
use crate::files::resolved;

/// As in `package.json`, which gives the tests their copy.
const VERSION: &str = "314.0.8";
/// What Python needs to start, and the size of each in this version, for the progress display.
const FILES: [(&str, usize); 5] = [
    ("pyodide.mjs", 17_758),
    ("pyodide.asm.mjs", 1_250_259),
    ("pyodide.asm.wasm", 9_597_892),
    ("python_stdlib.zip", 2_545_550),
    ("pyodide-lock.json", 119_077),
];
const FOLDER: &str = "pyodide/";
const NOTICE: &str = "\
Pyodide, unchanged, under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/
Its source is at https://github.com/pyodide/pyodide
";
const BYTES_IN_A_SCRIPT: usize = 1 << 20;

#[derive(Clone, Serialize)]
pub struct Python {
    /// With a final slash: absolute, or from the site's top folder.
    address: String,
    files: [&'static str; FILES.len()],
    bytes: usize,
    /// How many scripts hold the files again, for a page on file://, which can fetch nothing.
    scripts: usize,
}

impl Python {
    pub fn public() -> Self {
        Self::at(format!("https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"))
    }

    fn at(address: String) -> Self {
        Self {
            address,
            files: FILES.map(|(name, _)| name),
            bytes: FILES.iter().map(|(_, size)| size).sum(),
            scripts: 0,
        }
    }

    /// A preprocessor can add no file to the site, but mdBook copies whatever lies in `src`.
    pub fn under_mdbook(folder: Option<&Path>, src: &Path) -> Result<Self> {
        let Some(folder) = folder else {
            return Ok(Self::public());
        };
        check(folder)?;
        let real = resolved(folder);
        let Ok(below) = real.strip_prefix(resolved(src)) else {
            bail!(
                "mdBook copies Pyodide only from inside {}; move {} there, or build with `nim-course build`",
                shown_relative(src),
                shown_relative(folder)
            );
        };
        let parts = below.iter().map(|part| format!("{}/", part.display()));
        Ok(Self::at(parts.collect()))
    }
}

fn check(folder: &Path) -> Result<()> {
    for (name, _) in FILES {
        ensure!(
            folder.join(name).is_file(),
            "{} is not Pyodide {VERSION}: it has no {name}. `npm install pyodide@{VERSION}` puts a copy in node_modules/pyodide",
            shown_relative(folder)
        );
    }
    Ok(())
}

/// A file of the site, by its path there.
type SiteFile = (String, Vec<u8>);

/// The files that give a site its own copy. `for_disk` adds the scripts that file:// needs.
pub fn copy(folder: &Path, for_disk: bool) -> Result<(Python, Vec<SiteFile>)> {
    check(folder)?;
    let mut python = Python::at(FOLDER.to_owned());
    let mut copies = Vec::new();
    for (name, _) in FILES {
        let content = files::read(&folder.join(name))?;
        for part in content.chunks(BYTES_IN_A_SCRIPT).filter(|_| for_disk) {
            let detail = json!({ "name": name, "base64": data_encoding::BASE64.encode(part) });
            let script = format!(
                "document.currentScript.dispatchEvent(new CustomEvent(\"nim-part\", {{ detail: {detail} }}));\n"
            );
            copies.push((format!("{FOLDER}part-{}.js", python.scripts), script.into()));
            python.scripts += 1;
        }
        copies.push((format!("{FOLDER}{name}"), content));
    }
    copies.push((format!("{FOLDER}NOTICE.txt"), NOTICE.into()));
    Ok((python, copies))
}
