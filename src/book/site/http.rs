//! Answers a browser. The site is held in memory, so no request ever reaches the disk.

use std::io::Write;
use std::sync::Arc;

use percent_encoding::percent_decode_str;
use serde_json::json;
use tiny_http::{Method, Request};

use super::Site;
use crate::files::has_extension;

const STATUS_PATH: &str = "/.nim-course/status.json";
const SCRIPT_PATH: &str = "/.nim-course/reload.js";
const SCRIPT: &str = include_str!("reload.js");

/// The last good build, and what has gone wrong since.
#[derive(Clone)]
pub struct LastBuild {
    pub site: Arc<Site>,
    pub id: String,
    pub error: Option<String>,
}

struct Reply {
    status: &'static str,
    header: String,
    body: Vec<u8>,
}

pub fn respond(request: Request, last_build: &LastBuild) {
    let reply = match request.method() {
        Method::Get | Method::Head => reply(request.url(), last_build),
        _ => bare("405 Method Not Allowed", "Allow: GET, HEAD".to_owned()),
    };
    // tiny_http can leave a new connection queued behind ones that are kept alive, and its
    // `Response` drops a `Connection` header. So we write the head ourselves.
    let (status, header, length) = (reply.status, reply.header, reply.body.len());
    let mut bytes = Vec::from(format!(
        "HTTP/1.1 {status}\r\n{header}\r\nContent-Length: {length}\r\nCache-Control: no-store\r\nConnection: close\r\n\r\n"
    ));
    if *request.method() != Method::Head {
        bytes.extend(reply.body);
    }
    let mut writer = request.into_writer();
    // A browser may hang up at any time.
    let _ = writer.write_all(&bytes).and_then(|()| writer.flush());
}

fn reply(url: &str, last_build: &LastBuild) -> Reply {
    let path = url.split_once('?').map_or(url, |(path, _)| path);
    if path == STATUS_PATH {
        let status = json!({"version": 1, "build": last_build.id, "error": last_build.error});
        return file("200 OK", path, status.to_string().into());
    }
    if path == SCRIPT_PATH {
        return file("200 OK", path, SCRIPT.into());
    }
    let mut name = percent_decode_str(path.strip_prefix('/').unwrap_or(path))
        .decode_utf8_lossy()
        .into_owned();
    if path.ends_with('/') {
        name.push_str("index.html");
    }
    let page = |status, name: &str| {
        let mut body = last_build.site.get(name)?.clone();
        if name.ends_with(".html") {
            add_reload(&mut body, &last_build.id);
        }
        Some(file(status, name, body))
    };
    if last_build.site.contains_key(&format!("{name}/index.html")) {
        return bare("302 Found", format!("Location: {path}/"));
    }
    page("200 OK", &name)
        .or_else(|| page("404 Not Found", "404.html"))
        .unwrap_or_else(|| file("404 Not Found", "404.txt", "Not found\n".into()))
}

fn bare(status: &'static str, header: String) -> Reply {
    Reply {
        status,
        header,
        body: Vec::new(),
    }
}

fn file(status: &'static str, name: &str, body: Vec<u8>) -> Reply {
    let media = mime_guess::from_path(name).first_or_octet_stream();
    let is_text = media.type_() == "text" || has_extension(name.as_ref(), &["java"]);
    let header = match media.subtype().as_str() {
        "html" | "css" | "javascript" => format!("Content-Type: {media}; charset=utf-8"),
        // So that a browser shows a program, and does not save it.
        _ if is_text => "Content-Type: text/plain; charset=utf-8".to_owned(),
        _ => format!("Content-Type: {media}"),
    };
    Reply {
        status,
        header,
        body,
    }
}

fn add_reload(page: &mut Vec<u8>, build: &str) {
    const END: &[u8] = b"</body>";
    let at = page.windows(END.len()).rposition(|it| it == END);
    let at = at.unwrap_or(page.len());
    let script = format!(
        r#"<script src="{SCRIPT_PATH}" data-build="{build}" data-status="{STATUS_PATH}"></script>"#
    );
    page.splice(at..at, script.bytes());
}
