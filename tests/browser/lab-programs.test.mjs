// Programs with odd habits and bad faults, graded in the page and by the command line.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { PYODIDE, QUICK, comparable, labOn, nimCheck, readProgram } from "./lab-support.mjs";
import { buildBook, newPage, scratch } from "./support.mjs";

/** Too large for a script to hold exactly. */
const SEED = "9007199254740993";
const site = buildBook(
  { "lab.md": `# Lab\n\n{{#nim lab quick seed=${SEED}}}\n` },
  { "exercises/programs/quick.toml": QUICK },
  ...["--pyodide", PYODIDE],
);
const exercise = path.join(scratch, "quick.toml");
writeFileSync(exercise, QUICK.replace("move-seconds = 0.5, start-seconds = 0.5, memory-mb = 64, ", ""));

const MOVE = `function move(line) {
  const heaps = String(line).trim().split(/ +/).map(Number);
  const total = heaps.reduce((sum, heap) => sum ^ heap);
  const from = heaps.findIndex((heap) => (total ? (heap ^ total) < heap : heap === Math.max(...heaps)));
  return [from + 1, total ? heaps[from] - (heaps[from] ^ total) : 1];
}
`;
const LINES = 'const lines = require("readline").createInterface({ input: process.stdin, output: process.stdout });\n';
const habit = (name) => readProgram("tests/programs/habits.py").replace("sys.argv[1]", `"${name}"`);
const python = (rest) => `${habit("").split("def prompts")[0]}${rest}\n`;

/** Each program's verdict, and its text. */
const HABITS = {
  javascript: {
    "imports and a listener": ["correct", readProgram("tests/programs/right/player.mjs")],
    "a question that asks itself": ["correct", `${MOVE}${LINES}(function ask() { lines.question("Heaps? ", (line) => { console.log(move(line)); ask(); }); })();`],
    "await at the top": ["correct", `import * as rl from "readline/promises"\n${MOVE}for await (const line of rl.createInterface(process.stdin)) console.log("%d %d", ...move(line));`],
    "chunks, and a timer": ["correct", `${MOVE}process.stdin.on("data", (chunk) => \`\${chunk}\`.trim().split("\\n").forEach((line) => setTimeout(() => process.stdout.write(move(line) + "\\n"))));`],
    "a timer that is let go": ["correct", `${MOVE}${LINES}setTimeout(() => {}, 1e6).unref();\nlines.on("line", (line) => console.log(...move(line)));`],
    "heaps from 0": ["illegal-move", `${MOVE}${LINES}lines.on("line", (line) => console.log(move(line)[0] - 1, move(line)[1]));`],
    "throws on four heaps": ["crash", `${MOVE}${LINES}lines.on("line", async (line) => console.log(...move(line.split(" ").length > 3 ? line.no.no : line)));`],
  },
  python: {
    prompts: ["correct", habit("prompts_and_dies_at_the_end")],
    "adds a line": ["correct", habit("always_adds_a_line")],
    "opens 0": ["correct", python("for line in open(0):\n    print(move(line), flush=True)\n    print('thinking', file=sys.stderr)")],
    "a deep, cached search": ["correct", python("sys.setrecursionlimit(9999)\n@functools.cache\ndef down(n):\n    return n and down(n - 1)\ndown(2000)\nfor line in sys.stdin:\n    print(move(line))")],
    "says None": ["bad-output", python("for line in sys.stdin:\n    print(None if '0' in line.split() else move(line))")],
    "raises on four heaps": ["crash", python("for line in sys.stdin:\n    assert len(line.split()) < 4\n    print(move(line))")],
    "never answers": ["timeout", "import sys\nfor line in sys.stdin:\n    pass\n"],
    "does not compile": ["compile-error", "def choose(heaps)\n    input()\n"],
  },
};

/** Right programs that must be started afresh for each question. */
const RESTARTED = {
  javascript: {
    "all the input first": `${MOVE}for (line of require("fs").readFileSync(0, "utf8").trim().split("\\n")) console.log(...move(line));`,
    "one answer, then exit": `${MOVE}${LINES}lines.once("line", (line) => { console.log(...move(line)); process.exit(0); });`,
  },
  python: {
    "answers once": habit("answers_once"),
    "omits the last newline": habit("omits_the_last_newline"),
  },
};
// They all make the same moves, and starting one so often is slow, so one stands for all in a terminal.
writeFileSync(path.join(scratch, "once.py"), habit("answers_once"));
const restarted = nimCheck("run", exercise, "once.py", "--seed", SEED);

/** Each program's verdict, what the page must say, and its text. */
const FAULTS = {
  javascript: {
    "endless printing": ["bad-output", /would not stop\. It was stopped at line 3\./, 'let n = 0;\nfor (;;)\n  console.log("# <u>", n++);'],
    "a list that grows": ["memory", /64 MB of memory\. It was stopped at line 2\./, "const all = [];\nwhile (true) all.push(Array(1e6));"],
    "an exception": ["crash", /Look at line 3\.[^]*ReferenceError: heap is not defined/, `${LINES}lines.on("line", () => {\n  console.log(heap);\n});`],
    "endless recursion": ["crash", /Look at line \d\.[^]*call stack size/, "function down(n) {\n  return 1 + down(n);\n}\ndown(1);"],
    "a syntax error": ["compile-error", /Look at line 2,[^]*SyntaxError/, "let a = 1;\nlet b = (a + ;\nlet c;\n"],
    "a syntax error in a module": ["compile-error", /Look at line 5,/, 'import {\n  EOL,\n} from "os";\nexport function f() {\n  return (1 + ;\n}\n'],
    "a bracket too many": ["compile-error", /Look at line 3\. A } on this line has no partner/, "function f() {\n}\n}\nlet c;\n"],
  },
  python: {
    "endless printing": ["bad-output", /would not stop\. It was stopped at line [12]\./, "while True:\n    print('# <u>')\n"],
    "a loop that catches": ["timeout", /stopped at line \d\./, "while True:\n    try:\n        n = int('x')\n    except:\n        pass\n"],
    "an exception": ["crash", /Look at line 2\.[^]*ZeroDivisionError/, "def choose():\n    return 1 // 0\ninput()\nchoose()\n"],
    "endless recursion": ["crash", /Look at line 2\.[^]*RecursionError/, "def down(n):\n    return max(map(down, [n + 1]))\ndown(1)\n"],
    "a syntax error": ["compile-error", /Look at line 1\. This line ends in a colon/, "if True:\nprint(1)\n"],
    "a list that grows": ["memory", /64 MB of memory\. It was stopped at line [23]\./, "all = []\nwhile True:\n    all.append(bytes(10**5))\n"],
  },
};

/** Right, except that in one position it runs `hang`. */
const HANGS = {
  javascript: (hang) => `${MOVE}${LINES}lines.on("line", (line) => { if (line === "9 9 9 9") ${hang}; console.log(...move(line)); });`,
  python: (hang) => python(`for line in sys.stdin:\n    if line.strip() == "9 9 9 9":\n        ${hang}\n    print(move(line))`),
};

/** A way to hang that the worker can stop, and one that it cannot. */
const WAYS_TO_HANG = {
  javascript: ["return setTimeout(() => {}, 1e6)", "for (;;)"],
  python: ["while True: pass", "sum(range(10**15))"],
};

for (const language of ["javascript", "python"]) {
  test(language, async (t) => {
    const page = await newPage(t, { offline: true });
    await page.goto(site.url("lab.html"));
    const lab = labOn(page);
    await lab.choose(language);

    for (const [name, [verdict, code]] of Object.entries(HABITS[language])) {
      await t.test(`${name}: as in a terminal`, async () => {
        await lab.editor.fill(code);
        const expected = nimCheck("run", exercise, await lab.download(), "--seed", SEED);
        const report = await lab.check();
        assert.equal(report.verdict, verdict, await lab.result.innerText());
        assert.deepEqual(comparable(report), comparable(await expected));
      });
    }

    for (const [name, code] of Object.entries(RESTARTED[language])) {
      await t.test(`${name}: asked fewer questions, as in a terminal`, async () => {
        const report = await lab.check(code);
        assert.deepEqual([report.score, report.pace], [100, "run-per-question"]);
        assert.deepEqual(report, await restarted);
      });
    }

    for (const [name, [verdict, message, code]] of Object.entries(FAULTS[language])) {
      await t.test(`${name}: told with its line`, async () => {
        assert.equal((await lab.check(code)).verdict, verdict);
        assert.match(await lab.result.innerText(), message);
        assert.equal(await lab.code(), code);
        assert.equal(await lab.result.locator("u").count(), 0);
        const marked = await lab.markedLine();
        await lab.press(`Go to line ${marked}`);
        assert.equal(await lab.caretLine(), marked);
      });
    }

    await t.test("after its worker is ended, the grading goes on to the same report", async () => {
      const [stoppable, unstoppable] = WAYS_TO_HANG[language].map(HANGS[language]);
      const stopped = await lab.check(stoppable);
      const killed = await lab.check(unstoppable);
      assert.deepEqual([killed.verdict, killed.counterexample.input, killed.stages[1].status], ["timeout", "9 9 9 9", "passed"]);
      assert.doesNotMatch(killed.fault.message, /line/);
      if (language === "python") assert.match(stopped.fault.message, /line/);
      assert.deepEqual(comparable(killed), comparable(stopped));
    });
  });
}

async function openJavaScript(t) {
  const page = await newPage(t, { offline: true });
  await page.goto(site.url("lab.html"));
  const lab = labOn(page);
  await lab.choose("javascript");
  return lab;
}

/** Programs whose text looks like code, and whose imports are oddly written. */
const PRINTERS = [
  "console.log(`a ${[1, 2].map((n) => `<${n} while (n) {} x => y>`).join(`${`for (;;) {`}`)}`);",
  'console.log(`\nimport fs from "fs";\nexport default ${`import("os")`}`, /import("x")/.source); // import "no"',
  'import fs, { // it\'s "here"\n  writeSync as put } from "node:fs"\nimport*as os from\'os\';/*\nimport "no"\n*/\nimport "fs"\n' +
    'export const text = \'export { a }; import "b"\';\nexport { os as system };\nput(1, text + os.EOL + typeof fs.readSync);',
  'const own = { import(name) { return name; } };\nasync function main() {\n  console.log(own.import("a"), `${(await import("os")).EOL.length}`);\n}\nmain();',
];

test("a JavaScript program prints what it prints in Node", async (t) => {
  const lab = await openJavaScript(t);
  for (const code of PRINTERS) {
    await lab.editor.fill(code);
    const inNode = execFileSync(process.execPath, [await lab.download()], { encoding: "utf8" });
    await lab.tryLine("1 2");
    assert.equal(await lab.result.locator(".nim-lab-text").last().textContent(), inNode);
  }
});

test("an endless loop in JavaScript is a timeout that keeps what was printed, and the lab works afterwards", async (t) => {
  const lab = await openJavaScript(t);
  const report = await lab.check('console.error("got this far");\nwhile (true) {}');
  assert.equal(report.verdict, "timeout");
  assert.match(await lab.result.textContent(), /gave no answer in 0\.5 seconds[^]*got this far/);
  assert.equal((await lab.check(HABITS.javascript["imports and a listener"][1])).score, 100);
});

test("a JavaScript answer that comes too late does not count", async (t) => {
  const lab = await openJavaScript(t);
  await lab.editor.fill(`${LINES}lines.on("line", () => { for (const end = Date.now() + 1200; Date.now() < end; ); console.log(1, 1); });`);
  assert.match(await lab.tryLine("1 2"), /gave no answer in 0\.5 seconds\. Is there a loop/);
  assert.match(await lab.status(), /no legal move/);
});
