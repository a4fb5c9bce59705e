// Console games and one-function exercises in a lab: played, shared, and graded as the command grades them.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { seriousFindings } from "./axe.mjs";
import { PYODIDE, labOn, nimCheck, readProgram } from "./lab-support.mjs";
import { buildBook, newPage, scratch, withoutJspi } from "./support.mjs";

// Each game starts the program anew, so there are few.
const GAME = readProgram("exercises/programs/takeaway-game.toml").replace(/kind = ".*"/g, "$&\ncount = 7");
const FUNCTION = `
title = "Pick"
game = "takeaway"
call = "pick(coins, max)"
returns = "left"
stages = [{ kind = "every-position", points = 100, positions = [{ coins = [1, 15], max = [2, 4] }] }]
`;
const files = { "exercises/programs/game.toml": GAME, "exercises/programs/pick.toml": FUNCTION };
const site = buildBook({ "game.md": "# Game\n\n{{#nim lab game}}\n", "pick.md": "# Pick\n\n{{#nim lab pick}}\n" }, files, "--pyodide", PYODIDE);
writeFileSync(path.join(scratch, "game.toml"), GAME);
writeFileSync(path.join(scratch, "pick.toml"), FUNCTION);

async function open(t, name, language, prepare) {
  const page = await newPage(t, { offline: true, viewport: { width: 360, height: 740 } });
  if (prepare) await page.addInitScript(prepare);
  await page.goto(site.url(`${name}.html`));
  const lab = labOn(page);
  await lab.choose(language);
  return lab;
}

/** Types each line, and gives all that the terminal then shows. */
async function type(lab, ...lines) {
  for (const line of lines) {
    await lab.settle();
    await lab.node.getByLabel("Type your answer").fill(line);
    await lab.page.keyboard.press("Enter");
  }
  await lab.settle();
  return lab.node.getByRole("group", { name: "What your program has printed" }).textContent();
}

const play = (lab, ...lines) => lab.press("Play my game").then(() => type(lab, ...lines));

async function agreesWithTheCommand(lab, exercise) {
  const { reached, ...report } = await lab.check();
  assert.ok(reached.file.startsWith("player."));
  assert.deepEqual(report, await nimCheck("run", `${exercise}.toml`, await lab.download()));
  return report;
}

/** With a pause, dice, a name, and a `try` that swallows everything. */
const HABITS = {
  python: `import random, time
random.seed(time.time())
name = input("Name? ")
time.sleep(0.2)
while True:
    print(name, "rolls", random.randint(1, 10**9))
    while True:
        try:
            more = int(input("More? "))
            break
        except:
            print("A number!")
    if more == 0:
        break
print("Bye", 1 // more)
`,
  javascript: `const name = prompt("Name?");
let more;
do {
  console.log(name, "rolls", Math.floor(Math.random() * 1e9));
  more = Number(prompt("More?"));
  while (Number.isNaN(more)) {
    console.log("A number!");
    more = Number(prompt("More?"));
  }
} while (more !== 0);

console.log("Bye");


consol.log(1);
`,
};

for (const language of ["python", "javascript"]) {
  const or = language === "python" ? "or" : "||";

  test(`a console game in ${language} is played, mended and graded`, async (t) => {
    const lab = await open(t, "game", language);
    assert.match(await play(lab, "5", "3", "y", "9", "1", "3"), /9\n[^]*Computer takes 1[^]*You win/);
    assert.match(await lab.status(), /has ended/);
    assert.deepEqual(await seriousFindings(lab.page), []);

    await lab.change("return 1", `return (coins % most) ${or} 1`);
    assert.equal((await agreesWithTheCommand(lab, "game")).verdict, "wrong-move");
    assert.equal(await lab.result.locator(".nim-table").count(), 1);

    await lab.change("coins % most", "coin % (most + 1)");
    assert.equal((await lab.check()).verdict, "crash");
    assert.equal(await lab.markedLine(), (await lab.code()).split("\n").findIndex((line) => line.includes("coin %")) + 1);
    assert.match(await lab.result.innerText(), /Did you mean coins\?/);

    await lab.change("coin %", "coins %");
    assert.equal((await agreesWithTheCommand(lab, "game")).score, 100);

    await lab.node.getByText("Share this program").click();
    const friend = labOn(await newPage(t, { offline: true }));
    await friend.page.goto(await lab.node.getByLabel("Link to this program").inputValue());
    await friend.press("Put it in my editor");
    assert.match(await play(friend, "5", "3", "n", "2"), /Computer takes 1[^]*Computer takes 2[^]*Computer wins/);
  });

  test(`a game in ${language} keeps its dice from line to line, where the browser cannot wait`, async (t) => {
    const lab = await open(t, "game", language, withoutJspi);
    await lab.editor.fill(HABITS[language]);
    const first = await play(lab, "Zoë <b>");
    assert.match(first, /^Name\? Zoë <b>\nZoë <b> rolls \d+\nMore\? $/);
    const later = await type(lab, "x", "1");
    assert.ok(later.startsWith(`${first}x\nA number!`), later);
    assert.equal(new Set(later.match(/rolls \d+/g)).size, 2);
    await type(lab, "0");
    assert.equal(await lab.markedLine(), 15);
    assert.notEqual(await play(lab, "Zoë <b>"), first, "a new game has new dice");

    await lab.editor.fill(language === "python" ? "while True:\n    print('again')" : "for (;;) console.log('again');");
    await play(lab);
    assert.match(await lab.result.innerText(), /kept printing/);
  });

  test(`a game and a function in ${language} get the command's report, where the browser cannot wait`, async (t) => {
    const game = await open(t, "game", language, withoutJspi);
    await game.change("return 1", `return (coins % most) ${or} 1`);
    assert.equal((await agreesWithTheCommand(game, "game")).verdict, "wrong-move");
    await game.change("coins % most", "coins % (most + 1)");
    assert.equal((await agreesWithTheCommand(game, "game")).score, 100);

    const pick = await open(t, "pick", language, withoutJspi);
    await pick.change("coins - 1", `coins - ((coins % (most + 1)) ${or} 1)`);
    assert.equal((await agreesWithTheCommand(pick, "pick")).score, 100);
    await pick.tryLine("10 3");
    assert.match(await pick.status(), /move is to take 2/);
  });

  test(`a function in ${language} is tried, mended and graded`, async (t) => {
    const lab = await open(t, "pick", language);
    await lab.change("coins - 1", `(coins % (most + 1)) ${or} 1`);
    assert.equal((await agreesWithTheCommand(lab, "pick")).diagnosis.id, "says-what-is-left");
    await lab.change(/return (.*?)(;?)$/m, "return coins - ($1)$2");
    assert.equal((await agreesWithTheCommand(lab, "pick")).score, 100);
    await lab.tryLine("10 3");
    assert.match(await lab.status(), /move is to take 2/);
  });
}

test("a game that goes by the clock is told so", async (t) => {
  const lab = await open(t, "game", "javascript");
  await lab.editor.fill('console.log(Date.now());\nprompt("?");\nprompt("?");');
  await play(lab, "1");
  await lab.node.getByText("What was printed earlier has changed").waitFor();
});

test("a game that goes by the clock gets no score where it must be run again for each line", async (t) => {
  const lab = await open(t, "game", "python", withoutJspi);
  await lab.editor.fill(`import time\nprint("Now", hex(time.time_ns()))\n${await lab.code()}`);
  assert.equal((await lab.check()).score, null);
  assert.match(await lab.result.innerText(), /does not print the same each time\. A current Chrome/);
});

test("a game that fails only when it is run again is not told that it crashed", async (t) => {
  const lab = await open(t, "game", "python", withoutJspi);
  await lab.editor.fill(`open("scores.txt", "x").close()\n${await lab.code()}`);
  assert.equal((await lab.check()).score, null);
  assert.match(await lab.result.innerText(), /must be run again for each line/);
});

test("a game that uses readline-sync is played as it is checked", async (t) => {
  const lab = await open(t, "game", "javascript");
  await lab.editor.fill('const typed = require("readline-sync");\nconsole.log(2 * typed.questionInt("Coins? "));');
  assert.match(await play(lab, "many", "21"), /^Coins\? many\nInput valid number, please\.\nCoins\? 21\n42/);
});
