// A dummy translation: every word of every template is changed, and then no English may be left
// on a sheet, a board or a report.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { newPage, nimCourse, programs, repository, scratch } from "./support.mjs";

const course = path.join(scratch, "translated");
nimCourse("new", course);
const at = (name) => path.join(course, name);

const greek = (text) => text.replace(/[a-z]/gi, (letter) => String.fromCharCode(0x3b1 + ((letter.toLowerCase().charCodeAt(0) - 97) % 25)));

/** What a translator leaves alone: code, markup, names in braces, the names of parts and keys. */
const KEPT = /(\{#[^]*?#\}|\{%[^]*?%\}|\{\{[^]*?\}\}|<(?:style|script)[^]*?<\/(?:style|script)>|<(?:\{%.*?%\}|\{(?!%)|[^<>{])*>|&\w+;|\{\w+\}|^--- .* ---$|^[\w-]+ =)/m;

/** Quoted words that an expression shows, as in `count|counted("coin")`, and not those that it compares or looks up. */
const SHOWN = /(?<=(?:counted|listed)\((?:"[^"]*", )?|names=\[(?:"[^"]*", )?|(?:\{\{-?|else|~| =|":) \(?)"[^"#/_<]*"|(?<!= |attr\()"[^"#/_<]*"(?= (?:if|~) )/g;

function translated(text) {
  const inCode = (code) => (/^\{[%{]/.test(code) && !/^\{%-? (include|import|from)/.test(code) ? code.replace(SHOWN, greek) : code);
  return text.split(KEPT).map((piece, index) => (index % 2 ? inCode(piece) : greek(piece))).join("");
}

for (const name of readdirSync(at("templates"), { recursive: true })) {
  const isWording = /\.(txt|html)$/.test(name) && !name.startsWith("starters");
  const text = isWording && readFileSync(at(`templates/${name}`), "utf8");
  if (text) writeFileSync(at(`templates/${name}`), translated(name === "language.txt" ? text.slice(text.indexOf("--- and")) : text));
}
writeFileSync(at("book/book.toml"), '[book]\nlanguage = "el"\n');
writeFileSync(at("book/src/SUMMARY.md"), "[Α](index.md)\n[Β](lesson.md)\n[Γ](playground.md)\n");
writeFileSync(at("book/src/playground.md"), "{{#nim playground}}\n");
const POSITIONS = ["nim 3 4 5", "nim 1 1 3 misere", "takeaway 23 max=3", "fibonacci 15", "wythoff 4 9", "kayles 7", "staircase 1 2 3", "chomp 3 3", "subtraction 9 set=1,3,4", "half 20"];
const KINDS = ["move", "all-moves", "outcome", "first-or-second", "grundy", "nim-sum", "find-mistake", "win-game"];
writeFileSync(at("book/src/lesson.md"), `${POSITIONS.map((position) => `{{#nim example ${position}}}\n\n`).join("")}{{#nim exercises own}}\n`);
writeFileSync(at("exercises/sets/own.toml"), `title = "Α"\n${KINDS.map((kind) => `[[questions]]\ngame = "nim"\nkind = "${kind}"\n`).join("")}`);
writeFileSync(at("book/src/index.md"), "{{#nim play nim 1 2 4}}\n");
writeFileSync(at("work.toml"), `title = "Α"\n${["outcome", "move", "nim-sum"].map((kind) => `[[questions]]\ngame = "nim"\nkind = "${kind}"\n`).join("")}`);

function inCourse(program, line) {
  const { stderr, status } = spawnSync(path.join(programs, program), line.split(" "), { cwd: course, encoding: "utf8" });
  assert.ok(status < 2 && !stderr.includes("warning"), stderr);
}

async function open(t, name, options) {
  const page = await newPage(t, options);
  await page.goto(pathToFileURL(at(name)).href);
  assert.equal(await page.locator("html").getAttribute("lang"), "el");
  return page;
}

/** What is typed the same in any language. */
const TYPED = /\.py|\.zip|own\.toml|nim-check run|--[a-z]+( protocol| heaps)?|f\(heaps\)|takeaway \d+ max=\d+|\bnim\b/g;

/** The words that came from no template. */
async function untranslated(page) {
  await page.locator("details").evaluateAll((all) => all.forEach((fold) => (fold.open = true)));
  const text = (await page.locator("main").innerText()).replace(TYPED, "");
  assert.ok(text.match(/[α-ω]+/g).length > 10, text);
  return [...new Set(text.toLowerCase().match(/[a-z]{2,}/g))];
}

test("a sheet", async (t) => {
  inCourse("nim-course", "assign work.toml --variants 1 --out work");
  const [own] = readdirSync(at("work/sheets/students"));
  const page = await open(t, `work/sheets/students/${own}`);
  await page.locator(".nim-table").first().waitFor();
  assert.deepEqual(await untranslated(page), []);
});

test("a board, with its hints", async (t) => {
  inCourse("nim-course", "build");
  const page = await open(t, "site/index.html");
  await page.locator(".nim-board[data-phase=person]").waitFor();
  await page.getByRole("button", { name: greek("Hint"), exact: true }).click();
  assert.deepEqual(await untranslated(page), []);
});

test("a position that a board refuses", async (t) => {
  const page = await open(t, "site/playground.html");
  await page.locator(".nim-board[data-phase=person]").waitFor();
  await page.locator(".nim-board details").evaluateAll((all) => all.forEach((fold) => (fold.open = true)));
  const field = page.locator(".nim-board form input:visible").first();
  await field.fill("1,000");
  await field.press("Enter");
  await page.getByText(greek("commas separate numbers"), { exact: false }).waitFor();
  assert.deepEqual(await untranslated(page), []);
});

test("worked examples and practice, as they are printed", async (t) => {
  assert.deepEqual(await untranslated(await open(t, "site/lesson.html", { javaScriptEnabled: false })), []);
});

/** Copies an exercise to own.toml, with a title that needs no translating. */
function setExercise(name) {
  const exercise = readFileSync(at(`exercises/programs/${name}.toml`), "utf8");
  writeFileSync(at("own.toml"), exercise.replace(/^title = .*/m, 'title = "Α"'));
}

const REPORTS = [
  ["a wrong move", "nim-misere", readFileSync(path.join(repository, "tests/players/nim.py"))],
  ["an illegal move", "nim", "while input():\n    print(9, 9)"],
  ["a crash", "nim", "input()\nraise SystemExit(3)", "--interface protocol"],
  ["a calm end", "nim", "input()", "--interface protocol"],
  ["a flood", "nim", "while True:\n    print('#' * 999)", "--interface protocol"],
  ["an empty file", "nim", ""],
  ["a missing function", "nim", "def φ(σ):\n    return 1", "--call f(heaps)"],
  ["a function that reads", "nim", "def f(σ):\n    return input()", "--call f(heaps)"],
  ["a result that is no move", "nim", "def f(σ):\n    return σ", "--call f(heaps) --returns heaps"],
  ["a console game that crashes", "takeaway-game", "input('α')\nraise SystemExit(3)"],
];

for (const [what, exercise, program, flags = ""] of REPORTS) {
  test(`a report of ${what}`, async (t) => {
    setExercise(exercise);
    writeFileSync(at("α.py"), program);
    inCourse("nim-check", `run own.toml α.py --html report.html ${flags}`.trim());
    assert.deepEqual(await untranslated(await open(t, "report.html")), []);
  });
}

test("a class's reports of work that cannot be run", async (t) => {
  setExercise("nim");
  mkdirSync(at("class"));
  writeFileSync(at("class/α.zip"), "α");
  writeFileSync(at("roster.csv"), "id,name\nα,Α\nβ,Β\n");
  inCourse("nim-check", "class own.toml class --roster roster.csv --out results");
  const pages = readdirSync(at("results/feedback"));
  assert.equal(pages.length, 2);
  for (const page of pages) assert.deepEqual(await untranslated(await open(t, `results/feedback/${page}`)), []);
});
