// A built site and a real Chromium, for the tests beside this file.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const repository = fileURLToPath(new URL("../..", import.meta.url));
export const programs =
  process.env.NIM_PROGRAMS ?? path.resolve(repository, process.env.CARGO_TARGET_DIR ?? "target", "debug");

export const scratch = mkdtempSync(path.join(tmpdir(), "nim-browser-"));
let browser;
after(async () => {
  await (await browser)?.close();
  rmSync(scratch, { recursive: true });
});

/** Runs `nim-course`, and returns its stdout. It throws unless the exit code is 0. */
export function nimCourse(...words) {
  const options = { cwd: repository, encoding: "utf8", stdio: "pipe" };
  return execFileSync(path.join(programs, "nim-course"), words, options);
}

function build(course, flags) {
  const folder = mkdtempSync(path.join(scratch, "site-"));
  nimCourse("build", course, "--out", folder, ...flags);
  return { folder, url: (page) => `${pathToFileURL(folder)}/${page}` };
}

/** The real course, as `{folder, url(page)}`. */
export const buildCourse = (...flags) => build(repository, flags);

/** A course of the given chapters, `{"name.md": text}`, and other files by their paths. */
export function buildBook(chapters, files = {}, ...flags) {
  const course = mkdtempSync(path.join(scratch, "course-"));
  const summary = Object.keys(chapters).map((name) => `- [${name}](${name})\n`);
  const all = { "book/book.toml": "", "book/src/SUMMARY.md": summary.join(""), ...files };
  for (const [name, text] of Object.entries(chapters)) all[`book/src/${name}`] = text;
  for (const [name, text] of Object.entries(all)) {
    mkdirSync(path.dirname(path.join(course, name)), { recursive: true });
    writeFileSync(path.join(course, name), text);
  }
  return build(course, flags);
}

/** The figure in a row of `docs/limits.md`. */
export function statedLimit(row) {
  const table = readFileSync(path.join(repository, "docs/limits.md"), "utf8");
  return Number(table.split(`| ${row} | `)[1].split(" ")[0].replaceAll(",", ""));
}

function findChromium() {
  const names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];
  const folders = process.env.PATH.split(path.delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  const found = process.env.CHROMIUM ?? candidates.find(existsSync);
  assert.ok(found, "Chromium is needed: put it on the PATH, or name it in CHROMIUM");
  return found;
}

/**
 * A page in a fresh profile, closed when the test `t` ends. The test fails if the page logs an
 * error or asks anything of another origin, unless that matches `expected`. The other options are
 * Playwright's for a context.
 */
export async function newPage(t, { expected, ...options } = {}) {
  browser ??= chromium.launch({ executablePath: findChromium() });
  const context = await (await browser).newContext({ reducedMotion: "reduce", ...options });
  const page = await context.newPage();
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.stack));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on("request", (request) => {
    const isOwn = /^(file:|blob:|data:|http:\/\/127\.0\.0\.1:)/.test(request.url());
    if (!isOwn) problems.push(`asked for ${request.url()}`);
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(problems.filter((problem) => !expected?.test(problem)), []);
  });
  return page;
}

/** For `addInitScript`: the page and its workers cannot wait inside WebAssembly, as in WebKit. */
export function withoutJspi() {
  const removal = "delete WebAssembly.Suspending; delete WebAssembly.promising;";
  (0, eval)(removal);
  globalThis.Blob = new Proxy(Blob, {
    construct: (Real, [parts, options]) => new Real(options?.type === "text/javascript" ? [removal, ...parts] : parts, options),
  });
}
