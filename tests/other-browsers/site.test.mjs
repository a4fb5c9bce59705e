// A reader's and a teacher's main paths through the real course. scripts/check-browsers.sh runs this.

import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { KEYS, startBrowser } from "./webdriver.mjs";

const { NIM_SITE, NIM_BROWSER } = process.env;
const GRADING_MS = 240_000;
const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml" };

/** @param {string} name */
const solution = (name) => readFileSync(new URL(`../../exercises/solutions/${name}.py`, import.meta.url), "utf8");

const PROGRAMS = {
  python: {
    file: "Ann Ash.py",
    player: solution("takeaway-misere"),
    game: solution("takeaway-game"),
    step: "def last(heaps):\n    return heaps[-1]\n",
  },
  javascript: {
    file: "Zoë Birch.js",
    player: `require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const [coins, most] = line.split(" ").map(Number);
  console.log((coins - 1) % (most + 1) || 1);
});
`,
    game: `let coins = Number(prompt("How many coins?"));
const most = Number(prompt("What is the maximum?"));
let isHuman = prompt("Do you go first (y/n)?") === "y";
while (coins > 0) {
  const take = isHuman ? Number(prompt("How many do you take?")) : coins % (most + 1) || 1;
  if (!(Number.isInteger(take) && take >= 1 && take <= Math.min(coins, most))) {
    console.log("That is not allowed.");
    continue;
  }
  if (!isHuman) console.log("Computer takes " + take);
  coins -= take;
  isHuman = !isHuman;
}
console.log(isHuman ? "Computer wins!" : "You win!");
`,
    step: "function last(heaps) {\n  return heaps.at(-1);\n}\n",
  },
};

const scratch = mkdtempSync(path.join(tmpdir(), "nim-handed-in-"));
const server = createServer(async (request, response) => {
  const file = path.join(NIM_SITE, new URL(request.url, "http://site").pathname);
  const content = await readFile(file).catch(() => null);
  response.writeHead(content ? 200 : 404, { "content-type": TYPES[path.extname(file)] ?? "application/octet-stream" }).end(content);
}).listen(0, "127.0.0.1");
await once(server, "listening");

const browser = await startBrowser(NIM_BROWSER);
const { choose, click, find, press, read, run, type } = browser;
const hasJspi = await run(() => "Suspending" in WebAssembly);
console.log(`${NIM_BROWSER} ${browser.version}, ${hasJspi ? "with" : "without"} JSPI`);
after(async () => {
  server.close().closeAllConnections();
  rmSync(scratch, { recursive: true });
  await browser.close();
});

/** Pastes, since the editor would indent what is typed. @param {string} lab @param {string} language @param {string} code */
async function write(lab, language, code) {
  await choose(lab, language);
  await browser.reach(`${lab} .nim-editor`);
  await type(`${lab} .cm-content`, KEYS.selectAll);
  const paste = (box, code) => {
    const event = new Event("paste", { cancelable: true });
    box.dispatchEvent(Object.assign(event, { clipboardData: { getData: () => code } }));
  };
  await run(paste, await find(`${lab} .cm-content`), code);
}

/** Presses Check, and gives what the lab then says. @param {string} lab */
async function check(lab) {
  await press(lab, "Check");
  await find(`${lab}[data-state=idle]`, "", GRADING_MS);
  return run((node) => node.querySelector(".nim-lab-status").textContent, await find(lab));
}

/** @param {string} root @param {string} source @param {string} name */
async function setWork(root, source, name) {
  await browser.open(`${root}/worksheets.html`);
  await press(".nim-desk", "Set new work");
  await type(".nim-desk textarea", `Ann Ash${KEYS.enter}Zoë Birch`);
  await choose(".nim-desk", source);
  await choose(".nim-desk", name);
  if (source === "ready") await type(".nim-desk [placeholder='a new set']", "1");
  await press(".nim-desk", "Set this work");
  await find(".nim-desk-tabs");
}

/** Waits until the desk has marked what it was given, and gives each pupil's score. @param {number} count Of those who handed in. */
async function scores(count) {
  await find(".nim-desk [role=status]", `Handed in: ${count} of 2.`, GRADING_MS);
  return run(() => [...document.querySelectorAll(".nim-desk-pupil > summary > b")].map((score) => score.textContent));
}

for (const [how, root] of [["over HTTP", `http://127.0.0.1:${server.address().port}`], ["from file://", `${pathToFileURL(NIM_SITE)}`]]) {
  /** @param {string} name @param {() => Promise<void>} action */
  const trial = (name, action) =>
    test(`${how}, ${name}`, async () => {
      await action();
      assert.deepEqual(await browser.errors(), []);
    });

  trial("a reader beats the computer on a board", async () => {
    await browser.open(`${root}/one-pile.html`);
    const board = ".nim-play .nim-board";
    let position;
    for (let left = 21; left >= 1; left -= 4) {
      const node = await find(`${board}[data-phase=person]:not([data-position="${position}"])`);
      position = await run((node) => node.dataset.position, node);
      await click(await run((node, left) => node.querySelectorAll(".nim-place:not([data-state=empty])")[left], node, left));
    }
    await find(`${board}[data-phase=over]`, "You win");
  });

  trial("a question is marked, and remembered", async () => {
    const question = ".nim-question[data-position=round]";
    await browser.open(`${root}/one-pile.html`);
    await type(`${question} input`, `2${KEYS.enter}`);
    await find(`${question} .nim-feedback[data-status=wrong]`, "What if they take 3?");
    await type(`${question} input`, KEYS.selectAll);
    await type(`${question} input`, `4${KEYS.enter}`);
    await find(`${question} .nim-feedback[data-status=right]`);
    await browser.open(`${root}/one-pile.html`);
    await find(`${question}[data-state=solved]`);
  });

  for (const [language, { player, game, step }] of Object.entries(PROGRAMS)) {
    trial(`the lab checks a wrong and a right player in ${language}`, async () => {
      const lab = ".nim-lab[data-exercise=takeaway-misere]";
      await browser.open(`${root}/write-a-player.html`);
      await write(lab, language, player.replace("coins - 1", "coins"));
      assert.match(await check(lab), /\d+ of 100 points\. The report is below/);
      await find(`${lab} .nim-lab-result svg`);
      await write(lab, language, player);
      assert.match(await check(lab), /Full marks: 100 of 100/);
    });

    trial(`a console game in ${language} is played and checked`, async () => {
      const lab = ".nim-lab[data-exercise=takeaway-game]";
      await browser.open(`${root}/write-a-player.html`);
      await write(lab, language, game);
      await press(lab, "Play my game");
      for (const [asked, answer] of [["coins?", 4], ["maximum?", 3], ["first", "y"], ["you take?", 9], ["not allowed", 1]]) {
        await find(`${lab} .nim-lab-console[data-phase=waiting]`, asked, GRADING_MS);
        await type(`${lab} .nim-lab-console input`, `${answer}${KEYS.enter}`);
      }
      await find(`${lab} .nim-lab-console[data-phase=over]`, "Computer takes 3\nComputer wins!");
      assert.match(await check(lab), /Full marks: 100 of 100/);
    });

    trial(`a step is checked in ${language}`, async () => {
      const lab = "[data-step=lists]";
      await browser.open(`${root}/many-heaps.html`);
      await click("summary", "Three steps first");
      await write(lab, language, step);
      assert.match(await check(lab), /All 4 are right/);
    });
  }

  trial("the desk sets an assignment, and marks a pupil's code", async () => {
    await setWork(root, "ready", "one-pile");
    const piece = await run(() => location.href);
    await press(".nim-desk", "1. Hand out");
    await browser.open(await read(".nim-desk input[readonly]", "value"));
    await type(".nim-board-fields input", `Zoë Birch${KEYS.enter}`);
    // Four questions of 2 points ask for a move. The last gets an illegal one.
    for (const name of ["q3", "q4", "q5", "q6"]) {
      const [most, coins] = /(?:to|or) (\d+) coins.*from (\d+) coins/s.exec(await read(`article:has([name=${name}])`)).slice(1).map(Number);
      await type(`[name=${name}]`, `${name === "q6" ? most + 1 : (coins - 1) % (most + 1) || "none"}`);
    }
    await press(".nim-hand-in", "Get a code to paste");
    const code = await read(".nim-hand-in input", "value");

    await browser.open(piece);
    await press(".nim-desk", "2. Collect");
    await click(".nim-desk summary", "Paste codes");
    await type(".nim-desk textarea", code);
    await press(".nim-desk", "Take them in");
    assert.deepEqual(await scores(1), ["–", "6 / 16"]);
    await press(".nim-desk", "3. Results");
    await press(".nim-desk", "Open the class report");
    await browser.inFrame(".nim-desk-viewer iframe", () => find("table", "Zoë Birch"));
  });

  trial("the desk grades programs in both languages", async () => {
    await setWork(root, "exercise", "takeaway-misere");
    await press(".nim-desk", "2. Collect");
    for (const { file, player } of Object.values(PROGRAMS)) writeFileSync(path.join(scratch, file), player);
    await browser.giveFiles("input[aria-label='Choose files']", Object.values(PROGRAMS).map(({ file }) => path.join(scratch, file)));
    assert.deepEqual(await scores(2), Array(2).fill("100 / 100"));
  });

  trial("the desk finds a bare function, and grades it", async () => {
    const file = path.join(scratch, PROGRAMS.python.file);
    await setWork(root, "exercise", "takeaway-3");
    await press(".nim-desk", "2. Collect");
    writeFileSync(file, "def choose(coins):\n    return coins % 4 or 1\n");
    await browser.giveFiles("input[aria-label='Choose files']", [file]);
    assert.deepEqual(await scores(1), ["100 / 100", "–"]);
  });
}
